"""Every bump at every query: the formula itself, with fewer passes over the numbers."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps, log_sum_exp
from lessons.estimators.chunks import chunks
from lessons.estimators.queries import Queries


def density(bumps: Bumps, x: Queries) -> Array:
    sums = np.empty(len(x.points))
    for rows, table in _tables(bumps, x, log=False):
        sums[rows] = bumps.heights @ table
    return sums


def log_density(bumps: Bumps, x: Queries) -> Array:
    sums = np.empty(len(x.points))
    for rows, table in _tables(bumps, x, log=True):
        sums[rows] = log_sum_exp(table.T + bumps.log_heights)
    return sums


def mass_below(bumps: Bumps, x: Queries) -> Array:
    sums = np.empty(len(x.points))
    widths = bumps.width * (1 if bumps.stretches is None else bumps.stretches)
    for rows in chunks(len(sums), bumps.sample.n):
        with np.errstate(over="ignore"):
            u = (x.points[rows] - bumps.sample.points.T) / widths
        sums[rows] = bumps.kernel.mass_below(u) @ bumps.sample.shares
    return sums


def shapes(bumps: Bumps, squares: Array, scales: Array | None, log: bool) -> Array:
    """The bumps' shapes, or their logarithms, in place of |u|^2."""
    if scales is not None:
        squares *= scales**-2
    return bumps.kernel.profile.log(squares) if log else bumps.kernel.profile(squares)


def _tables(bumps: Bumps, x: Queries, log: bool) -> Iterator[tuple[slice, Array]]:
    """Some queries, and the shapes there: one row per sample, one column per query."""
    columns = bumps.sample.points.T[:, :, None]
    scales = bumps.scales(x.epsilon)
    for rows in chunks(len(x.points), bumps.sample.points.size):
        some = x.points[rows]
        with np.errstate(over="ignore", invalid="ignore"):  # queries may be anywhere
            u = bumps.standardise(np.subtract(some.T[:, None], columns, order="C"))
            squares = reduce(bumps.kernel.join, np.square(u, out=u))
            if bumps.cholesky is not None:
                np.fmin(squares, np.inf, out=squares)  # where whitening took inf from inf
            table = shapes(bumps, squares, None if scales is None else scales[:, None], log)
        yield rows, table
