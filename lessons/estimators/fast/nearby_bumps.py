"""Any bumps in any dimension: the direct sum, without the bumps that cannot matter.

The queries are halved again and again into compact groups. Each group drops the bumps that, at
every one of its queries, are 0 or dwarfed by another bump. So even far tails stay exact.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast import all_pairs, square_factors
from lessons.estimators.fast.ordered import in_order
from lessons.estimators.profiles import Decay
from lessons.estimators.queries import Queries

_DWARFED = 18  # all dropped bumps together are below exp(-18) = 2e-8 of the sum
_GROUP = 64  # queries that are summed together; measured
_FEW_NARROW_PAIRS = 2**19  # measured: to halve a group with fewer costs more than it saves
_FEW_WIDE_PAIRS = 2**14
_NARROW = 30  # in units of h: a group's own coordinates are precise within this radius
_ROOM = 0.01  # in units of h, for the edge rule
_LEAST_EXPONENT = -60  # its exp is still a normal float32
_FARTHEST = 1e12  # in units of h; bumps are held to this distance, whose square fits in a float32


def nanoseconds(n: int, m: int, in_reach: float) -> float:
    """The measured time for n Gaussians at m queries, if so large a share of the pairs matters."""
    return 2.5 * n * m * in_reach + 500 * (n + m)


def density(bumps: Bumps, x: Queries, log: bool = False) -> Array:
    sums = np.full(len(x.points), -np.inf if log else 0.0)
    for rows, group, near, centre in _groups(bumps, x):
        if centre is not None and bumps.kernel.name == "gaussian":
            sums[rows] = (_gaussian_log_density if log else _gaussian_density)(near, group, centre)
        else:
            sums[rows] = (all_pairs.log_density if log else all_pairs.density)(near, group, centre)
    return sums


log_density = partial(density, log=True)


def _groups(
    bumps: Bumps, queries: Queries
) -> Iterator[tuple[Indices, Queries, Bumps, Array | None]]:
    """A group's rows and its queries, the bumps that matter there, and its centre if narrow."""
    x = queries.points
    on_a_line = bumps.sample.d == 1 and bumps.stretches is None
    if on_a_line and len(x):
        bumps = replace(bumps, sample=in_order(bumps.sample))
    pending = [(np.arange(len(x)), bumps)] if len(x) else []
    while pending:
        rows, near = pending.pop()
        with np.errstate(over="ignore", invalid="ignore"):  # queries may be anywhere
            group = x.take(rows, axis=0)
            centre = np.array([column.min() / 2 + column.max() / 2 for column in group.T])
            u = near.seen_from(centre, group)
            radius = near.kernel.length(u).max()
            near = _run_near(near, group) if on_a_line else _that_matter(near, centre, radius)
            widest = np.ptp(u, axis=1).argmax()
        if near.sample.n == 0:
            continue
        if radius == 0 and (group == group[0]).all():  # tied queries share one sum
            group = group[:1]
        narrow = radius <= _NARROW
        few_pairs = len(group) * near.sample.n <= (_FEW_NARROW_PAIRS if narrow else _FEW_WIDE_PAIRS)
        if few_pairs or len(group) <= (_GROUP if narrow else 1):
            yield rows, Queries.at(group, queries.epsilon), near, centre if narrow else None
        else:
            half = len(rows) // 2
            order = u[widest].argpartition(half)
            pending += [(rows[order[:half]], near), (rows[order[half:]], near)]


def _that_matter(bumps: Bumps, centre: Array, radius: float) -> Bumps:
    """The bumps that matter somewhere within `radius` of `centre`."""
    u, profile = bumps.seen_from(centre, bumps.sample.points), bumps.kernel.profile
    r, stretches = bumps.kernel.length(u), 1 if bumps.stretches is None else bumps.stretches
    if isinstance(profile, Decay):
        logs = profile.log((r / stretches) ** 2) + bumps.log_heights  # at the centre
        top = logs.argmax()
        steepness = np.power(stretches, -float(profile.a))
        of_top = steepness.take(top, mode="clip")
        # The most that a bump's log can gain on the top one's, for each step from the centre.
        if profile.a == 2:  # two parabolas
            gain = bumps.kernel.length(u * steepness - u[:, top, None] * of_top)
            gain += radius / 2 * np.maximum(of_top - steepness, 0)
        else:
            gain = steepness + of_top
        drop = logs * (1 - 1e-12) + radius * gain < logs[top] - _DWARFED - np.log(len(r))
    else:
        drop = r - radius * (1 + 1e-12) - _ROOM > profile.radius * stretches
    return bumps.only(np.flatnonzero(~drop)) if drop.any() else bumps


def _run_near(bumps: Bumps, x: Array) -> Bumps:
    """The same for ascending samples and one width, without a pass over them."""
    values, profile = bumps.sample.points[:, 0], bumps.kernel.profile
    ends, beyond = np.array([x.min(), x.max()]), np.full(2, profile.radius)
    if isinstance(profile, Decay):  # what is dwarfed at an end is even more so farther in
        sides = (values[:-1].searchsorted(ends) - np.array([[1], [0]])).clip(0)
        lead = 0 if bumps.are_alike else bumps.log_heights.max() - bumps.log_heights[sides]
        drop, a = _DWARFED + np.log(len(values)) + lead, profile.a
        beyond = ((abs(values[sides] - ends) / bumps.width) ** a + a * drop).min(axis=0) ** (1 / a)
    low, high = ends + (beyond * (1 + 1e-12) + _ROOM) * [-bumps.width, bumps.width]
    return bumps.only(slice(values.searchsorted(low), values.searchsorted(high, "right")))


def _gaussian_density(bumps: Bumps, x: Queries, centre: Array) -> Array:
    highest = abs(bumps.heights).max() or 1.0
    heights = (bumps.heights / highest).astype(np.float32)
    sums = np.zeros(len(x.points))
    for some, logs in _gaussian_logs(bumps, x, centre):
        terms = _quick_exp(logs)
        if not bumps.are_alike:
            terms *= heights[some]
        sums += terms.sum(axis=1)
    tails = abs(sums) < np.exp(_LEAST_EXPONENT + _DWARFED) * len(heights)  # where its clip shows
    sums *= highest
    if tails.any():
        sums[tails] = all_pairs.density(bumps, Queries.at(x.points[tails], x.epsilon), centre)
    return sums


def _gaussian_log_density(bumps: Bumps, x: Queries, centre: Array) -> Array:
    sums = np.full(len(x.points), -np.inf)
    for some, logs in _gaussian_logs(bumps, x, centre):
        logs += bumps.log_heights[some].clip(-(_FARTHEST**2))  # a height may be 0
        top = logs.max(axis=1)
        logs -= top[:, None]
        sums = np.logaddexp(sums, top + np.log(_quick_exp(logs).sum(axis=1, dtype=float)))
    return sums if sums.min() > -_FARTHEST else all_pairs.log_density(bumps, x, centre)


def _gaussian_logs(bumps: Bumps, x: Queries, centre: Array) -> Iterator[tuple[slice, Array]]:
    """Some bumps, and -|u|^2 / 2 by [query, bump]."""
    p = bumps.seen_from(centre, bumps.sample.points).clip(-_FARTHEST, _FARTHEST)
    left = square_factors.of_queries(bumps.seen_from(centre, x.points)).T / -2
    right = square_factors.of_bumps(p, bumps.stretches)
    return ((some, left @ right[:, some]) for some in chunks(bumps.sample.n, len(left)))


def _quick_exp(logs: Array) -> NDArray[np.float32]:
    """A single term needs only single precision, in which exp is thrice as quick."""
    terms = logs.astype(np.float32)
    return np.exp(terms.clip(_LEAST_EXPONENT, 0, out=terms), out=terms)
