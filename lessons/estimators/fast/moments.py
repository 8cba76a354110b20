"""The moments of a one-dimensional sample within equal cells."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.chunks import NUMBERS_AT_ONCE, chunks
from lessons.estimators.fast.ordered import in_order
from lessons.estimators.sample import Sample

TERMS = 14  # powers; across a cell of up to 7 h / 3, they fix a Gaussian to 3e-9 of its peak
_SLICES = 1024  # per cell; two moments per slice then fix a Gaussian to 3e-7 of its peak
_FEWEST_FOR_SLICES = 30_000  # samples; measured: with fewer, sorting is quicker
_SAMPLES_PER_CELL = 700  # measured: to sort so many takes as long as the slices of one cell
_MOST_MERGES = 4  # measured: more take as long as to start from the samples
_LAST_CELL = 2**40  # up to here, a slice's number is exact in a float


def powers_of(t: Array, terms: int, factor: Array | float = 1.0) -> Array:
    """factor * t^j for j from 0 to terms - 1, along a new first axis."""
    powers = np.empty((terms, *t.shape))
    powers[0] = factor
    for j in range(1, terms):
        np.multiply(powers[j - 1], t, out=powers[j])
    return powers


def products(first: Array, second: Array) -> Array:
    """Each row of the first times each row of the second."""
    return (first[:, None] * second).reshape(len(first) * len(second), *first.shape[1:])


def chebyshev_nodes(terms: int) -> tuple[Array, Array]:
    """Nodes from -1/2 to 1/2, and the matrix from values there to the factors of t^j."""
    nodes = np.polynomial.chebyshev.chebpts1(terms) / 2
    return nodes, np.linalg.inv(np.vander(nodes, increasing=True)).astype(float)


def run_starts(values: Array | Indices) -> Indices:
    """Where each run of equal values starts."""
    is_new = np.empty(len(values), dtype=bool)
    is_new[0], is_new[1:] = True, values[1:] != values[:-1]
    return is_new.nonzero()[0]


def batches(least: Array, octaves: int, queries: int) -> Iterator[tuple[float, Indices, slice]]:
    """A cell, some of the widths that share it, and some queries; from the narrowest cell up.

    Each width needs a cell of at least its `least`, and allows one 2^octaves times as wide.
    A cell is a power of 2, so that dividing by it is exact.
    """
    groups, cell = defaultdict(list), math.inf
    for row, size in sorted(enumerate(least.tolist()), key=lambda pair: -pair[1]):
        if cell >= 2**octaves * size:
            cell = 2.0 ** math.ceil(math.log2(size))
        groups[cell].append(row)
    for cell, same in sorted(groups.items()):
        for some in chunks(len(same), 7 * queries):  # measured: more at once leave the cache
            yield from ((cell, np.array(same[some]), rows) for rows in chunks(queries, 5))


def cell_moments(sample: Sample, cell: float) -> tuple[Array, Array]:
    """Ascending cell numbers floor(x / cell), and a row for each: the sums of share * t^j.

    t runs from -1/2 to 1/2 across a cell, and j from 0 to TERMS - 1. One more row, of zeros,
    stands for every empty cell. `cell` must be a power of 2.
    """
    known, cells, moments = sample.memo.get("moments", (math.inf, None, None))
    if not cell / 2**_MOST_MERGES <= known <= cell:
        known, (cells, moments) = cell, _from_samples(sample, cell)
    while known < cell:
        known, (cells, moments) = 2 * known, _by_merging(cells, moments)
    sample.memo["moments"] = cell, cells, moments
    return cells, np.concatenate([moments, np.zeros((1, TERMS))])


def _from_samples(sample: Sample, cell: float) -> tuple[Array, Array]:
    """By slices in the bulk of a large sample, and by sorting elsewhere."""
    if sample.n < _FEWEST_FOR_SLICES or "in order" in sample.memo:
        return _by_sorting(in_order(sample), cell)
    low, high = (math.floor(end / cell) for end in sample.extent[0])
    if (high - low) * _SAMPLES_PER_CELL < sample.n and abs(low) < _LAST_CELL:
        return _by_slices(sample, cell, low, high, clip=False)
    step = sample.n // 1000
    some, half = np.floor(np.sort(sample.points[::step, 0]) / cell), sample.n // step // 2
    # What slices save from one of these cells to another is the rise of `saved`, in samples.
    saved = step * np.arange(len(some)) - _SAMPLES_PER_CELL * (some - some[half])
    start, stop = saved[:half].argmin(), half + saved[half:].argmax()
    first, last = int(some[start]), int(some[stop])
    if abs(first) > _LAST_CELL or saved[stop] - saved[start] < sample.n / 5:
        return _by_sorting(in_order(sample), cell)
    values = sample.points[:, 0]
    beyond = sample.part(np.flatnonzero((values < first * cell) | (values >= (last + 1) * cell)))
    cells, sums = _by_sorting(in_order(beyond), cell)
    bulk, bulk_sums = _by_slices(sample, cell, first, last, clip=True)
    gap = cells.searchsorted(first)
    return np.insert(cells, gap, bulk), np.insert(sums, gap, bulk_sums, axis=0)


def _by_merging(halves: Array, moments: Array) -> tuple[Array, Array]:
    """From the moments in cells half as wide, as a sweep has them from its last h."""
    own = np.floor(halves / 2)
    as_left, as_right = moments @ _HALVES_TO_CELL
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
    return cells, sums / ordered.total


def _by_slices(
    sample: Sample, cell: float, first: int, last: int, clip: bool
) -> tuple[Array, Array]:
    """Without sorting: two moments in each thin slice stand in for its samples."""
    size = (last - first + 1) * _SLICES
    sums = np.zeros(size + 1, dtype=complex)  # two sums for the price of one scattered addition
    terms = np.ones(min(sample.n, NUMBERS_AT_ONCE // 2), dtype=complex)
    for rows in chunks(sample.n, 2):
        position = sample.points[rows, 0] * (_SLICES / cell)
        own, some = np.floor(position), terms[: len(position)]
        np.subtract(position, own, out=some.imag)
        own -= first * _SLICES
        if clip:  # into the last place, which is also place -1
            own.clip(-1, size, out=own)
        if sample.weights is not None:
            some.real = sample.weights[rows]
            some.imag *= sample.weights[rows]
        np.add.at(sums, own.astype(np.intp), some)
    moments = sums[:size].view(float).reshape(-1, 2 * _SLICES) @ _SLICES_TO_CELL
    return np.arange(first, last + 1.0), moments / sample.total


def in_parts(parts: int, terms: int, start: float = -0.5) -> Array:
    """[part, i, j]: across that part of a cell, t^j has this factor of s^i, or nearly so.

    s runs from `start` to `start` + 1 across the part.
    """
    nodes = chebyshev_nodes(terms)[0] + 0.5
    t = (np.arange(parts)[:, None] + nodes) / parts - 0.5
    powers = np.vander(t.ravel(), TERMS, increasing=True).reshape(parts, terms, TERMS)
    return np.linalg.inv(np.vander(nodes + start, increasing=True)) @ powers


_SLICES_TO_CELL = in_parts(_SLICES, 2, start=0).reshape(-1, TERMS)
_HALVES_TO_CELL = in_parts(2, TERMS)
