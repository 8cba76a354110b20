"""The Gaussian kernel in one dimension, in time N + M.

The line is cut into cells about as wide as h. Between any two cells the kernel is so smooth that
its values at a few Chebyshev nodes in each fix it to 3e-9. So a cell's samples act only through
their moments, and the estimate within a cell is one polynomial. Only occupied cells are kept,
so outliers cost nothing. This is a fast Gauss transform (Greengard and Strain, 1991).
"""

from functools import lru_cache

import numpy as np
import scipy

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.fast.moments import (
    TERMS,
    batches,
    cell_moments,
    chebyshev_nodes,
    in_parts,
    powers_of,
)
from lessons.estimators.queries import Queries

_LEAST_CELL = 7 / 6  # in units of h
_STEPS = np.arange(-6.0, 7.0)  # to the cells in reach; 7 h away the kernel has fallen to 2e-11
_NOISE = 1e-9  # of the mass within reach: smaller sums would be mostly error, and become 0
_CELLS_PER_QUERY = 4  # measured: with more, it is quicker to find the used ones by sorting
_PARTS, _PART_TERMS = 16, 6  # within each part of a cell, so few powers fix the estimate to 1e-10

_NODES, _TO_POWERS = chebyshev_nodes(TERMS)
_GAPS = _NODES[:, None, None] - _STEPS[:, None] - _NODES  # [own node, step, that cell's node]
_CELL_TO_PARTS = in_parts(_PARTS, _PART_TERMS).transpose(1, 0, 2).reshape(-1, TERMS)


def add_up(bumps: Bumps, widths: Array, x: Queries, cumulative: bool) -> Array:
    sums = np.empty((len(widths), len(x.points)))
    for cell, same, rows in batches(_LEAST_CELL * widths, 1, len(x.points)):
        occupied, moments = cell_moments(bumps.sample, cell)
        t = x.points[rows, 0] * (1 / cell)
        own = np.floor(t)
        t -= own
        cells, places = _distinct(own)
        found = occupied.searchsorted(cells + _STEPS[:, None])
        there = occupied.take(found, mode="clip") - cells == _STEPS[:, None]
        around = np.where(there, found, -1).T  # [cell, step]
        transfers = np.concatenate([_transfer(cell / h, cumulative) for h in widths[same].tolist()])
        polynomials = transfers @ moments.take(around, axis=0).reshape(len(cells), -1).T
        polynomials = polynomials.reshape(len(same), TERMS, -1)
        if cumulative:  # the mass out of reach on the left
            polynomials[:, 0] += (moments[:, 0].cumsum() - moments[:, 0]).take(found[0])
        values = _evaluate(polynomials, places, t)
        if not cumulative:
            values *= abs(values) > (_NOISE * abs(moments[around, 0]).sum(axis=1)).take(places)
        sums[same, rows] = values
    return sums


def _evaluate(polynomials: Array, places: Indices, t: Array) -> Array:
    """From [width, power, cell] to [width, query], where t runs from 0 to 1 across a cell."""
    widths, terms, cells = polynomials.shape
    if len(t) > _PARTS / 2 * cells + 2000 / widths:  # measured
        parts = np.minimum(t * _PARTS, _PARTS - 1).astype(np.intp)  # -1e-20 + 1 rounds to 1
        t, places, terms = t * _PARTS - parts, places + parts * cells, _PART_TERMS
        polynomials = (_CELL_TO_PARTS @ polynomials).reshape(widths, terms, -1)
    factors = polynomials.take(places, axis=2, mode="clip")  # the quickest mode
    return np.einsum("wjm,jm->wm", factors, powers_of(t - 0.5, terms))


@lru_cache(maxsize=256)  # a figure asks for the same widths with each data set
def _transfer(cell_over_h: float, cumulative: bool) -> Array:
    """From the moments of the cells in reach, to the polynomial in the cell at their centre."""
    u = _GAPS * cell_over_h
    at_nodes = scipy.special.ndtr(u) if cumulative else np.exp(-0.5 * u * u)
    return _TO_POWERS @ (at_nodes.reshape(-1, TERMS) @ _TO_POWERS.T).reshape(TERMS, -1)


def _distinct(cells: Array) -> tuple[Array, Indices]:
    """The distinct cells, ascending, and where each given one is among them."""
    first = cells.min()
    if cells.max() - first > _CELLS_PER_QUERY * len(cells):
        return np.unique(cells, return_inverse=True)
    places = (cells - first).astype(np.intp)
    is_used = np.bincount(places) > 0
    return first + is_used.nonzero()[0], (is_used.cumsum() - 1).take(places)
