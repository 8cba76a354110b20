"""Every bump at every query: the formula itself, with fewer passes over the numbers."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
import scipy

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps, log_sum_exp
from lessons.estimators.chunks import chunks
from lessons.estimators.fast import square_factors
from lessons.estimators.profiles import Decay
from lessons.estimators.queries import Queries

_CLOSE = 3  # in units of u; so near to the centre, |u|^2 cancels by less than the edge rule's slack


def density(bumps: Bumps, x: Queries, centre: Array | None = None) -> Array:
    sums = np.empty(len(x.points))
    for rows, squares in _squares(bumps, x, centre):
        sums[rows] = bumps.kernel.profile(squares) @ bumps.heights
    return sums


def log_density(bumps: Bumps, x: Queries, centre: Array | None = None) -> Array:
    profile, sums = bumps.kernel.profile, np.empty(len(x.points))
    if not isinstance(profile, Decay):  # it has no tails to underflow
        with np.errstate(divide="ignore"):
            return np.log(density(bumps, x, centre))
    for rows, squares in _squares(bumps, x, centre):
        sums[rows] = log_sum_exp(profile.log(squares) + bumps.log_heights)
    return sums


def mass_below(bumps: Bumps, x: Queries) -> Array:
    sums = np.empty(len(x.points))
    widths = bumps.width * (1 if bumps.stretches is None else bumps.stretches)
    for rows in chunks(len(sums), bumps.sample.n):
        with np.errstate(over="ignore"):
            u = (x.points[rows] - bumps.sample.points.T) / widths
        sums[rows] = bumps.kernel.mass_below(u) @ bumps.sample.shares
    return sums


def _squares(bumps: Bumps, x: Queries, centre: Array | None) -> Iterator[tuple[slice, Array]]:
    """Some queries, and |u|^2 by [query, bump]. It is quicker if they are all near a `centre`."""
    points, scales, join = bumps.sample.points, bumps.scales(x.epsilon), bumps.kernel.join
    if centre is not None:
        q, p = bumps.seen_from(centre, x.points), bumps.seen_from(centre, points)
        ends = bumps.kernel.radius < np.inf
        if join is np.add and ends and bumps.kernel.length(q).max() < _CLOSE * bumps.narrowest:
            left, right = square_factors.of_queries(q).T, square_factors.of_bumps(p, scales)
            yield from ((rows, left[rows] @ right) for rows in chunks(len(left), len(points)))
            return
        points = np.ascontiguousarray(p.T)
    for rows in chunks(len(x.points), points.size if centre is None else len(points)):
        with np.errstate(over="ignore", invalid="ignore"):  # queries may be anywhere
            if centre is None:
                steps = np.subtract(x.points[rows].T[:, None], points.T[..., None], order="C")
                u = bumps.standardise(steps)
                squares = reduce(join, np.square(u, out=u)).T
                if bumps.cholesky is not None:
                    np.fmin(squares, np.inf, out=squares)  # where whitening took inf from inf
            elif join is np.add:
                squares = scipy.spatial.distance.cdist(q.T[rows], points, "sqeuclidean")
            else:
                squares = scipy.spatial.distance.cdist(q.T[rows], points, "chebyshev") ** 2
            if scales is not None:
                squares /= scales * scales
        yield rows, squares
