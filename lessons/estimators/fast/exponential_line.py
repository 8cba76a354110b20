"""The exponential kernel in one dimension, in time N + M log M after sorting.

What reaches one query from its left reaches the next one too, times exp(-step / h). So each
sample need only be added to the nearest query on either side.
"""

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.fast.ordered import in_order, share_of_first
from lessons.estimators.queries import Queries

_NOTHING = -300  # exp and products are slow where they underflow
_TINY = np.exp(_NOTHING)


def add_up(bumps: Bumps, widths: Array, queries: Queries, cumulative: bool) -> Array:
    ordered = in_order(bumps.sample)
    values, shares = ordered.points[:, 0], ordered.shares
    x, places = np.unique(queries.points[:, 0], return_inverse=True)
    below = values.searchsorted(x)
    mirrored = -values[::-1], shares[::-1], -x[::-1], len(values) - below[::-1]
    left = np.array([_from_the_left(values, shares, x, below, h) for h in widths])
    right = np.array([_from_the_left(*mirrored, h)[::-1] for h in widths])
    sums = share_of_first(ordered, below) + (right - left) / 2 if cumulative else left + right
    return sums.take(places, axis=1)


def _from_the_left(values: Array, shares: Array, x: Array, stops: Indices, h: float) -> Array:
    """For each ascending x[j], the sum over values[:stops[j]]."""
    counts = np.diff(stops, prepend=0)
    terms = _decay(values[: stops[-1]] - x.repeat(counts), h)
    terms *= shares[: stops[-1]]
    sums = np.zeros(len(x))
    sums[counts > 0] = np.add.reduceat(terms, (stops - counts)[counts > 0])
    step = 1
    factors = _decay(x[:-1] - x[1:], h)
    while step < len(x):  # each round doubles the number of queries that a sum has heard from
        sums[step:] += sums[:-step] * factors
        factors = factors[step:] * factors[:-step]
        factors *= factors > _TINY
        step *= 2
    return sums


def _decay(steps: Array, h: float) -> Array:
    """exp(steps / h), in place."""
    steps /= h
    near = steps > _NOTHING
    np.exp(steps.clip(_NOTHING, out=steps), out=steps)
    steps *= near
    return steps
