"""The moments of a one-dimensional sample within equal cells."""

import math

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.ordered import in_order
from lessons.estimators.sample import Sample

TERMS = 14  # powers; across a cell of up to 7 h / 3, they fix a Gaussian to 3e-9 of its peak
_SLICES = 256  # per cell; three moments per slice then fix a Gaussian to 3e-8 of its peak
_PER_SLICE = 2  # samples; measured: with fewer, sorting is quicker
_LAST_CELL = 2**40  # up to here, a slice's number is exact in a float


def powers_of(t: Array, terms: int, factor: Array | float = 1.0) -> Array:
    """factor * t^j for j from 0 to terms - 1, along a new first axis."""
    powers = np.empty((terms, *t.shape))
    powers[0] = factor
    for j in range(1, terms):
        np.multiply(powers[j - 1], t, out=powers[j])
    return powers


def chebyshev_nodes(terms: int) -> tuple[Array, Array]:
    """Nodes from -1/2 to 1/2, and the matrix from values there to the factors of t^j."""
    nodes = np.polynomial.chebyshev.chebpts1(terms) / 2
    return nodes, np.linalg.inv(np.vander(nodes, increasing=True)).astype(float)


def run_starts(values: Array | Indices) -> Indices:
    """Where each run of equal values starts."""
    is_new = np.empty(len(values), dtype=bool)
    is_new[0], is_new[1:] = True, values[1:] != values[:-1]
    return is_new.nonzero()[0]


def cell_moments(sample: Sample, cell: float) -> tuple[Array, Array]:
    """Ascending cell numbers floor(x / cell), and a row for each: the sums of share * t^j.

    t runs from -1/2 to 1/2 across a cell, and j from 0 to TERMS - 1. One more row, of zeros,
    stands for every empty cell. `cell` must be a power of 2.
    """
    known = sample.recall("moments", dict[float, tuple[Array, Array]])
    if cell not in known:
        if cell / 2 in known:
            cells, moments = _by_merging(*known[cell / 2])
        else:
            cells, moments = _from_samples(sample, cell)
        known.clear()
        known[cell] = cells, np.concatenate([moments, np.zeros((1, TERMS))])
    return known[cell]


def _from_samples(sample: Sample, cell: float) -> tuple[Array, Array]:
    first, last = (math.floor(end / cell) for end in sample.extent[0])
    if _PER_SLICE * (last - first + 1) * _SLICES < sample.n and max(-first, last) < _LAST_CELL:
        cells, sums = np.arange(first, last + 1.0), _by_slices(sample, cell, first, last)
    else:
        cells, sums = _by_sorting(in_order(sample), cell)
    return cells, sums / sample.total


def _by_merging(halves: Array, moments: Array) -> tuple[Array, Array]:
    """From the moments in cells half as wide, as a sweep has them from its last h."""
    own = np.floor(halves / 2)
    as_left, as_right = moments[:-1] @ _HALVES_TO_CELL
    moved = np.where((halves == 2 * own)[:, None], as_left, as_right)
    starts = run_starts(own)
    return own[starts], np.add.reduceat(moved, starts)


def _by_sorting(ordered: Sample, cell: float) -> tuple[Array, Array]:
    own = np.floor(ordered.points[:, 0] / cell)
    cells = own[run_starts(own)]
    sums = np.zeros((len(cells), TERMS))
    for rows in chunks(ordered.n, 8):
        t = ordered.points[rows, 0] / cell - own[rows] - 0.5
        powers = powers_of(t, TERMS, 1.0 if ordered.weights is None else ordered.weights[rows])
        starts, row = run_starts(own[rows]), cells.searchsorted(own[rows.start])
        sums[row : row + len(starts)] += np.add.reduceat(powers, starts, axis=1).T
    return cells, sums


def _by_slices(sample: Sample, cell: float, first: int, last: int) -> Array:
    """Without sorting: three moments in each thin slice stand in for its samples."""
    size = (last - first + 1) * _SLICES
    mass = np.zeros(size)
    higher = np.zeros(size, dtype=complex)  # two sums for the price of one scattered addition
    for rows in chunks(sample.n, 2):
        position = sample.points[rows, 0] * (_SLICES / cell)
        own = np.floor(position)
        terms = np.empty(len(own), dtype=complex)
        np.subtract(position, own, out=position)
        weighted = position if sample.weights is None else position * sample.weights[rows]
        terms.real = weighted
        np.multiply(weighted, position, out=terms.imag)
        own -= first * _SLICES
        slices = own.astype(np.intp)
        np.add.at(mass, slices, 1.0 if sample.weights is None else sample.weights[rows])
        np.add.at(higher, slices, terms)
    sums = np.stack([mass, higher.real, higher.imag], axis=1)
    return sums.reshape(-1, 3 * _SLICES) @ _SLICES_TO_CELL


def _slices_to_cell() -> Array:
    """Across each slice, t^j as the parabola through three Chebyshev nodes."""
    nodes = (np.polynomial.chebyshev.chebpts1(3) + 1) / 2
    t = (np.arange(_SLICES)[:, None] + nodes) / _SLICES - 0.5
    powers = np.vander(t.ravel(), TERMS, increasing=True).reshape(_SLICES, 3, TERMS)
    return (np.linalg.inv(np.vander(nodes, increasing=True)) @ powers).reshape(-1, TERMS)


def _half_to_cell(centre: float) -> Array:
    """[i, j]: the factor of t^i in (centre + t / 2)^j."""
    terms = range(TERMS)
    return np.array([[math.comb(j, i) * centre ** (j - i) / 2**i for j in terms] for i in terms])


_SLICES_TO_CELL = _slices_to_cell()
_HALVES_TO_CELL = np.array([_half_to_cell(-0.25), _half_to_cell(0.25)])
