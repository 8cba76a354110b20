"""Counting samples into a histogram's cells, and finding the cells of queries.

Bin j holds cuts[j] <= x < cuts[j + 1].
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lessons.estimators.arrays import Array, Indices, Mask, wrap
from lessons.estimators.chunks import NUMBERS_AT_ONCE, chunks
from lessons.estimators.edges import equal_bins, slack
from lessons.estimators.fast.ordered import FEW_TO_PLACE, in_order, is_worth_sorting, searcher
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample

_EVEN = 0.5  # bins; cuts this near to equal steps let arithmetic miss by one bin at most
_RECOUNTS_PER_SORT = 6  # measured: so many take the time that single precision saves

Period = tuple[float, float] | None


def look_up(table: Array, cuts: list[Array], points: Array, period: Period) -> Array:
    """The table's value in each point's cell; 0 for a point in no cell."""
    points = _from_first_cut(points, cuts, period)
    if len(cuts) == 1 and len(table) < len(points) < FEW_TO_PLACE:
        padded = np.zeros(len(table) + 2)
        padded[1:-1] = table
        return padded.take(cuts[0].searchsorted(points[:, 0], side="right"))
    values = np.empty(len(points))
    for rows, cells, inside in _cells_in_chunks(points, cuts):
        values[rows] = table.take(cells, mode="clip") * inside
    return values


def count_cells(sample: Sample, cuts: list[Array]) -> Array | Indices:
    """The number of samples in each cell, or the sum of their weights."""
    return choose(sample, cuts)(sample, cuts)


def choose(sample: Sample, cuts: list[Array]) -> Callable[[Sample, list[Array]], Array | Indices]:
    if sample.d > 1 or sample.period:
        return one_by_one
    if sample.n < FEW_TO_PLACE or is_worth_sorting(sample):
        return by_sorting
    is_uneven = sample.weights is None and _unevenness(cuts[0]) > _EVEN
    return by_sorting_parts if is_uneven else one_by_one


def by_sorting(sample: Sample, cuts: list[Array]) -> Array | Indices:
    """On a line: find the cuts among the sorted samples."""
    ordered = in_order(sample)
    starts = ordered.points[:, 0].searchsorted(cuts[0])
    counts = starts[1:] - starts[:-1]
    if ordered.weights is None:
        return counts
    # Bin by bin, not as differences of a running sum, which would lose 1 beside 1e17.
    sums, occupied = np.zeros(len(counts)), counts > 0
    sums[occupied] = np.add.reduceat(ordered.weights[: starts[-1]], starts[:-1][occupied])
    return sums


def by_sorting_parts(sample: Sample, cuts: list[Array]) -> Array | Indices:
    """For one pass without weights. Small parts in single precision sort twice as quickly.

    Rounding keeps the order, so only a cut that rounds to the same as a sample needs a recount.
    """
    (exact,), below = cuts, np.zeros(len(cuts[0]), int)
    with np.errstate(over="ignore"):
        keys: NDArray[np.floating] = exact.astype(np.float32)
        for rows in chunks(sample.n, min(1, NUMBERS_AT_ONCE / 16 / len(keys))):  # 16 for a search
            values = sample.points[rows, 0]
            rounded = values.astype(keys.dtype)
            rounded.sort()
            starts = rounded.searchsorted(keys)
            tied = np.flatnonzero(rounded.take(starts, mode="clip") == keys)
            if len(tied) > _RECOUNTS_PER_SORT:  # the other parts will be no better
                keys, starts = exact, np.sort(values).searchsorted(exact)
            else:
                starts[tied] = [np.count_nonzero(values < cut) for cut in exact[tied]]
            below += starts
    return np.diff(below)


def one_by_one(sample: Sample, cuts: list[Array]) -> Array | Indices:
    """Find each sample's cell, and add it there."""
    shape = [len(axis) - 1 for axis in cuts]
    counts = np.zeros(math.prod(shape), dtype=int if sample.weights is None else float)
    points = _from_first_cut(sample.points, cuts, sample.period)
    extents = zip(cuts, sample.extent, strict=True)
    covered = not sample.period and all(c[0] <= low and high < c[-1] for c, (low, high) in extents)
    for rows, cells, inside in _cells_in_chunks(points, cuts, covered):
        each = 1 if sample.weights is None else sample.weights[rows]
        np.add.at(counts, cells, each if covered else each * inside)
    return counts.reshape(shape)


def many_histograms(
    sample: Sample, settings: list[tuple[float, float]], x: Queries, out: Array
) -> None:
    """A row of `out` for each h and x0: the density at x, on a line and without weights."""
    values, (in_line, places) = in_order(sample).points[:, 0], x.ascending
    ascending, m = in_line.points[:, 0], len(x.points)
    bins = [(h, x0, *equal_bins(*sample.extent[0], h, x0, sample.epsilon)) for h, x0 in settings]
    h, x0, start, first, last = np.array(bins).T[..., None]
    by_size = (last - first)[:, 0].argsort()
    for some in chunks(len(bins), max((last - first).max(), m)):
        rows = by_size[some]  # each gets as many bins as the largest; the last ones are empty
        edges = start[rows] + (first[rows] + np.arange((last - first)[rows].max() + 2)) * h[rows]
        cuts = edges - slack(edges, h[rows], sample.epsilon, x0[rows])
        heights = np.zeros((len(rows), edges.shape[1] + 1))
        heights[:, 1:-1] = np.diff(values.searchsorted(cuts)) / sample.total / np.diff(edges)
        if x.epsilon > sample.epsilon:
            cuts = edges - slack(edges, h[rows], x.epsilon, x0[rows])
        held = np.diff(ascending.searchsorted(cuts), prepend=0, append=m)
        out[rows] = heights.ravel().repeat(held.ravel()).reshape(len(rows), m)[:, places]


def bin_finder(cuts: Array, count: int) -> Callable[[Array], Indices]:
    """The quickest way to the bins of so many values, which lie from the first cut to the last."""
    if count >= FEW_TO_PLACE and (unevenness := _unevenness(cuts)) < _EVEN:
        return partial(_by_arithmetic, cuts, unevenness)
    search = searcher(cuts[1:-1], count)
    return lambda values: search(values, "right")


def _from_first_cut(points: Array, cuts: list[Array], period: Period) -> Array:
    """On a circle, the points moved by whole turns to where the bins are."""
    if period is None:
        return points
    start, turn = cuts[0][0], period[1] - period[0]
    return wrap(points, start, start + turn)


def _cells_in_chunks(
    points: Array, cuts: list[Array], covered: bool = False
) -> Iterator[tuple[slice, Indices, Mask]]:
    """Some rows, their cells as numbered row by row, and whether they have one at all."""
    finders = [bin_finder(axis, len(points)) for axis in cuts]
    for rows in chunks(len(points), 2 * len(cuts)):
        cells, inside = np.empty(0, np.intp), np.ones(1, bool)
        columns = np.asfortranarray(points[rows]).T
        for j, (column, axis, find) in enumerate(zip(columns, cuts, finders, strict=True)):
            if not covered:
                held = column.clip(axis[0], math.nextafter(axis[-1], -math.inf))
                column, inside = held, (held == column) & inside if j else held == column
            cells = cells * (len(axis) - 1) + find(column) if j else find(column)
        yield rows, cells, inside


def _by_arithmetic(cuts: Array, unevenness: float, values: Array) -> Indices:
    """A guess that is the right bin or the next one. A comparison then makes it exact."""
    steps = _steps(values, cuts)
    steps += unevenness
    bins = steps.astype(np.intp)
    too_high = values < cuts.take(bins, mode="clip")  # the quickest mode
    return bins - too_high if too_high.any() else bins


def _unevenness(cuts: Array) -> float:
    """How far the cuts are from equal steps, at most, in bins; 1e-8 covers the rounding."""
    return float(abs(_steps(cuts, cuts) - np.arange(len(cuts))).max()) + 1e-8


def _steps(values: Array, cuts: Array) -> Array:
    """From 0 at the first cut to the number of bins at the last."""
    steps = values - cuts[0]
    steps *= (len(cuts) - 1) / (cuts[-1] - cuts[0])
    return steps
