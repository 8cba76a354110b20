"""The distance from each query to its k-th nearest sample, by three routes."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import scipy

from lessons.estimators.arrays import Array, Indices, wrap
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.ordered import in_order
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample

# Measured times, in units of one distance computed and ranked.
_TREE_PER_SAMPLE = 50
_TREE_PER_NEIGHBOUR_AND_AXIS = 15
_NUMBERS_PER_NEIGHBOUR = 3  # for `chunks`: a part is then a few milliseconds, and worth a thread


def radii(sample: Sample, ks: Indices, x: Queries) -> Array:
    """A row for each k. One search serves them all."""
    ordered, places = x.ascending if sample.d == 1 else (x, slice(None))
    return choose(sample, int(ks.max()), len(x.points))(sample, ks, ordered.points)[:, places]


def choose(sample: Sample, k: int, queries: int) -> Callable[[Sample, Indices, Array], Array]:
    """The quickest route. Each takes the sample, some k and x of shape (M, d)."""
    if sample.d == 1:
        return along_a_line
    searches = _TREE_PER_NEIGHBOUR_AND_AXIS * sample.d * k * sample.n / sample.size * queries
    if _TREE_PER_SAMPLE * sample.n + searches < sample.n * queries:
        return by_tree
    return by_all_distances


def along_a_line(sample: Sample, ks: Indices, x: Array) -> Array:
    ordered, x = in_order(sample), x[:, 0]
    if sample.period:
        x, ordered = wrap(x, *sample.period), _three_turns(ordered)
    return np.array([_to_end_of_run(ordered, k, x) for k in ks.tolist()])


def _to_end_of_run(ordered: Sample, k: int, x: Array) -> Array:
    """The k nearest are consecutive, and the run moves on when x passes (first + next) / 2."""
    values = ordered.points[:, 0]
    if ordered.weights is None:
        firsts, lasts = values[: len(values) - k + 1], values[k - 1 :]
    else:  # a run may as well start at the first copy of a value
        through = ordered.weights.cumsum()
        ends = through.searchsorted(through - ordered.weights + k)
        lasts = values[ends[ends < len(values)]]
        firsts = values[: len(lasts)]
    centre = values[len(values) // 2]  # keeps the midpoints exact on data far from 0
    midpoints = firsts[:-1] - centre
    midpoints += lasts[1:] - centre
    midpoints /= 2
    run = midpoints.searchsorted(x - centre)
    return np.maximum(abs(x - firsts[run]), abs(lasts[run] - x))


def by_tree(sample: Sample, ks: Indices, x: Array) -> Array:
    tree = sample.recall(
        "tree",
        lambda: scipy.spatial.KDTree(sample.points, compact_nodes=False, balanced_tree=False),
    )
    counts, k = sample.weights, int(ks.max())
    enough = k if counts is None else min(int(-(-k // counts.min())), sample.n)

    def search(rows: slice) -> Array:
        if counts is None:
            return tree.query(x[rows], ks)[0].T
        distances, nearest = tree.query(x[rows], range(1, enough + 1))
        return _where_k_are_held(distances, counts.take(nearest, mode="clip"), ks)

    parts = list(chunks(len(x), _NUMBERS_PER_NEIGHBOUR * enough))
    if len(parts) < 2:
        return search(slice(None))
    # Not SciPy's own workers: they outlive a KeyboardInterrupt, and then crash Python.
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return np.hstack(list(threads.map(search, parts)))


def by_all_distances(sample: Sample, ks: Indices, x: Array) -> Array:
    if sample.period:
        x = wrap(x, *sample.period)
        sample = _three_turns(sample)
    squares = np.empty((len(ks), len(x)))
    for rows in chunks(len(x), sample.n):
        table = scipy.spatial.distance.cdist(x[rows], sample.points, "sqeuclidean")
        if sample.weights is None:
            table.partition(ks.max() - 1)
            if len(ks) > 1:
                table[:, : ks.max()].sort()
            squares[:, rows] = table[:, ks - 1].T
        else:
            counts = sample.weights[table.argsort()]
            squares[:, rows] = _where_k_are_held(np.sort(table), counts, ks)
    return np.sqrt(squares)


def _where_k_are_held(ascending: Array, counts: Array, ks: Indices) -> Array:
    """[k, row]: the first distance in the row at which the counts add up to k."""
    held = counts.cumsum(axis=1)
    return ascending[np.arange(len(counts)), np.array([(held >= k).argmax(axis=1) for k in ks])]


def _three_turns(sample: Sample) -> Sample:
    """The circle rolled out, so that the nearest copy of every sample is on the line."""
    assert sample.period is not None
    low, high = sample.period
    points = np.concatenate([sample.points + turn * (high - low) for turn in (-1, 0, 1)])
    weights = None if sample.weights is None else np.tile(sample.weights, 3)
    return replace(sample, points=points, weights=weights, period=None)
