"""The Gaussian kernel in one dimension, in time N + M.

The line is cut into cells about as wide as h. Between any two cells the kernel is so smooth that
its values at a few Chebyshev nodes in each fix it to 3e-9. So a cell's samples act only through
their moments, and the estimate within a cell is one polynomial. Only occupied cells are kept,
so outliers cost nothing. This is a fast Gauss transform (Greengard and Strain, 1991).
"""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import scipy

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.moments import TERMS, cell_moments, chebyshev_nodes, powers_of
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample

_LEAST_CELL = 7 / 6  # in units of h
_STEPS = np.arange(-6.0, 7.0)  # to the cells in reach; 7 h away the kernel has fallen to 2e-11
_NOISE = 1e-9  # of the mass within reach: smaller sums would be mostly error, and become 0

_NODES, _TO_POWERS = chebyshev_nodes(TERMS)
_GAPS = _NODES - (_STEPS[:, None, None] + _NODES[:, None])  # [step, that cell's node, own node]


class _Layout(NamedTuple):
    """The queries among the cells: all that is the same for every h within an octave."""

    around: Array  # a row per cell with queries: the moments of the cells in reach
    places: Indices  # each query's row
    powers: Array  # of each query, measured from its cell's centre
    further_left: Array  # per row: the mass out of reach on its left
    noise: Array  # per query


def add_up(bumps: Bumps, x: Queries, cumulative: bool) -> Array:
    sample, h = bumps.sample, bumps.width
    cell = 2.0 ** math.ceil(math.log2(_LEAST_CELL * h))  # dividing by it is exact
    transfer = _transfer(cell / h, cumulative)
    sums = np.empty(len(x.points))
    for rows in chunks(len(sums), 4):
        lay_out = partial(_lay_out, sample, cell, x.points[rows, 0])
        layout = sample.recall("layout", lay_out, (cell, x, rows.start))
        polynomials = layout.around @ transfer
        if cumulative:
            polynomials[:, 0] += layout.further_left
        factors = polynomials.T.take(layout.places, axis=1, mode="clip")  # the quickest mode
        values = np.einsum("jm,jm->m", factors, layout.powers, out=sums[rows])
        if not cumulative:
            values[abs(values) <= layout.noise] = 0
    return sums if cumulative else sums / bumps.volume


@lru_cache(maxsize=256)  # a figure asks for the same widths with each data set
def _transfer(cell_over_h: float, cumulative: bool) -> Array:
    """From the moments of the cells in reach, to the polynomial in the cell at their centre."""
    u = _GAPS * cell_over_h
    at_nodes = scipy.special.ndtr(u) if cumulative else np.exp(-0.5 * u * u)
    return (_TO_POWERS @ at_nodes).reshape(-1, TERMS) @ _TO_POWERS.T


def _lay_out(sample: Sample, cell: float, x: Array) -> _Layout:
    occupied, moments = cell_moments(sample, cell)
    own = np.floor(x / cell)
    cells, places = _distinct(own)
    found = occupied.searchsorted(cells + _STEPS[:, None])
    there = occupied.take(found, mode="clip") - cells == _STEPS[:, None]
    neighbours = np.where(there, found, -1)
    return _Layout(
        moments.take(neighbours.T, axis=0).reshape(len(cells), -1),
        places,
        powers_of(x / cell - own - 0.5, TERMS),
        (moments[:, 0].cumsum() - moments[:, 0]).take(found[0]),
        _NOISE * abs(moments[:, 0]).take(neighbours).sum(axis=0).take(places),
    )


def _distinct(cells: Array) -> tuple[Array, Indices]:
    """Ascending cells that include all the given ones, and where each given one is among them."""
    first = cells.min()
    span = cells.max() - first
    if span < len(cells):
        return first + np.arange(span + 1), (cells - first).astype(np.intp)
    return np.unique(cells, return_inverse=True)
