"""Any bumps in any dimension: the direct sum, without the bumps that cannot matter.

The queries are halved again and again into compact groups. Each group drops the bumps that, at
every one of its queries, are 0 or dwarfed by another bump. So even far tails stay exact.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast import all_pairs
from lessons.estimators.fast.ordered import in_order
from lessons.estimators.profiles import Decay
from lessons.estimators.queries import Queries

_DWARFED = 18  # all dropped bumps together are below exp(-18) = 2e-8 of the sum
_GROUP = 64  # queries that are summed together; measured
_FEW_NARROW_PAIRS = 2**19  # measured: to halve a group with fewer costs more than it saves
_FEW_WIDE_PAIRS = 2**14
_NARROW = 30  # in units of h: a group's own coordinates are precise within this radius
_LEAST_EXPONENT = -60  # times any height that counts, its exp is still a normal float32


def nanoseconds(n: int, m: int, in_reach: float) -> float:
    """The measured time for n Gaussians at m queries, if so large a share of the pairs matters."""
    return 2.5 * n * m * in_reach + 500 * (n + m)


def density(bumps: Bumps, x: Queries) -> Array:
    sums = np.zeros(len(x.points))
    for rows, group, near, centre in _groups(bumps, x):
        if centre is not None and bumps.kernel.name == "gaussian":
            sums[rows] = _gaussian_density(near, group, centre)
        else:
            sums[rows] = all_pairs.density(near, group, centre)
    return sums


def log_density(bumps: Bumps, x: Queries) -> Array:
    sums = np.full(len(x.points), -np.inf)
    for rows, group, near, centre in _groups(bumps, x):
        sums[rows] = all_pairs.log_density(near, group, centre)
    return sums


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
            near = (_run_that_matters if on_a_line else _that_matter)(near, centre, radius)
            widest = np.ptp(u, axis=1).argmax()
        if near.sample.n == 0:
            continue
        narrow = radius <= _NARROW
        few_pairs = len(rows) * near.sample.n <= (_FEW_NARROW_PAIRS if narrow else _FEW_WIDE_PAIRS)
        if few_pairs or (narrow and len(rows) <= _GROUP) or len(rows) == 1:
            yield rows, Queries.at(group, queries.epsilon), near, centre if narrow else None
        else:
            half = len(rows) // 2
            order = u[widest].argpartition(half)
            pending += [(rows[order[:half]], near), (rows[order[half:]], near)]


def _that_matter(bumps: Bumps, centre: Array, radius: float) -> Bumps:
    """The bumps that matter somewhere within `radius` of `centre`."""
    r = bumps.kernel.length(bumps.seen_from(centre, bumps.sample.points))
    stretches = 1 if bumps.stretches is None else bumps.stretches
    nearest = np.fmax(r - radius * (1 + 1e-12) - 0.01, 0) / stretches  # 0.01: the edge rule
    if bumps.kernel.radius < np.inf:
        keep = nearest <= bumps.kernel.radius
    else:
        log = bumps.kernel.profile.log
        assured = np.max(log(((r + radius) / stretches) ** 2) + bumps.log_heights)
        keep = log(nearest**2) + bumps.log_heights >= assured - _DWARFED - np.log(len(r))
    return bumps if keep.all() else bumps.only(np.flatnonzero(keep))


def _run_that_matters(bumps: Bumps, centre: Array, radius: float) -> Bumps:
    """The same for ascending samples and one width, without a pass over them."""
    values, profile, beyond = bumps.sample.points[:, 0], bumps.kernel.profile, bumps.kernel.radius
    if isinstance(profile, Decay):
        after = values[:-1].searchsorted(centre[0])
        nearest = min(max(after - 1, 0), after, key=lambda i: abs(values[i] - centre[0]))
        lead = 0 if bumps.are_alike else bumps.log_heights.max() - bumps.log_heights[nearest]
        farthest = abs(values[nearest] - centre[0]) / bumps.width + radius
        drop = _DWARFED + np.log(len(values)) + lead
        beyond = (farthest**profile.a + profile.a * drop) ** (1 / profile.a)
    reach = ((radius + beyond) * (1 + 1e-12) + 0.01) * bumps.width  # 0.01: the edge rule
    ends = values.searchsorted(centre[0] - reach), values.searchsorted(centre[0] + reach, "right")
    return bumps.only(slice(*ends))


def _gaussian_density(bumps: Bumps, x: Queries, centre: Array) -> Array:
    """-|q - p|^2 / 2 = q.p - |q|^2 / 2 - |p|^2 / 2, by one matrix product per chunk."""
    q = bumps.seen_from(centre, x.points)
    p = bumps.seen_from(centre, bumps.sample.points).clip(-1e12, 1e12)
    queries = np.vstack([q, (q * q).sum(axis=0) / -2, np.ones(q.shape[1])]).T
    points = np.vstack([p, np.ones(bumps.sample.n), (p * p).sum(axis=0) / -2])
    if bumps.stretches is not None:
        points /= bumps.stretches**2
    highest = abs(bumps.heights).max() or 1.0
    heights = (bumps.heights / highest).astype(np.float32)
    sums = np.zeros(len(queries))
    for some in chunks(bumps.sample.n, len(queries)):
        # A single term needs only single precision, in which exp is thrice as quick.
        terms = (queries @ points[:, some]).astype(np.float32)
        np.exp(terms.clip(_LEAST_EXPONENT, 0, out=terms), out=terms)
        if not bumps.are_alike:
            terms *= heights[some]
        sums += terms.sum(axis=1)
    tails = abs(sums) < np.exp(_LEAST_EXPONENT + _DWARFED) * len(heights)  # where that clip shows
    sums *= highest
    if tails.any():
        sums[tails] = all_pairs.density(bumps, Queries.at(x.points[tails], x.epsilon), centre)
    return sums
