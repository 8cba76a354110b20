"""Kernels that are polynomials on a window, in one dimension, by prefix sums.

The sum of a polynomial in x - x_i over a run of sorted samples needs only the sums of the powers
of x_i over that run. Powers of large numbers would cancel, so the line is cut into cells at least
as wide as the window, and each sample is measured from the centre of its own cell.
"""

import math
from functools import cache, partial

import numpy as np
from numpy.polynomial import Polynomial

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.moments import powers_of
from lessons.estimators.fast.ordered import between, in_order, share_of_first
from lessons.estimators.profiles import Compact, Profile
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample

# Running sums are slow. With few queries, it pays to keep them only at every 16th sample.
_STRIDE = 16
_SAMPLES_PER_QUERY = 1000  # measured: above this, that is quicker for a sweep too


def add_up(bumps: Bumps, x: Queries, cumulative: bool) -> Array:
    ordered, profile, h = in_order(bumps.sample), bumps.kernel.profile, bumps.width
    if bumps.is_window and not cumulative:
        radii = profile.radius + bumps.margins(x.points, x.epsilon)
        start, stop = between(ordered.points[:, 0], x.points[:, 0], h, radii)
        return (share_of_first(ordered, stop) - share_of_first(ordered, start)) / bumps.volume
    sums = np.zeros(len(x.points))
    for some in chunks(ordered.n, 1 / 16):  # bounds the memory and the rounding of the prefix sums
        part = ordered if some == slice(0, ordered.n) else ordered.part(some)
        for rows in chunks(len(sums), 16):
            sums[rows] += _over_windows(part, profile, h, x, rows, cumulative)
    return sums / (bumps.kernel.volume() if cumulative else bumps.volume)


def _over_windows(
    ordered: Sample, profile: Profile, h: float, queries: Queries, rows: slice, cumulative: bool
) -> Array:
    x = queries.points[rows, 0]
    values = ordered.points[:, 0]
    pieces = pieces_of(profile, cumulative)
    start, stop = between(values, x, h, profile.radius)
    ends = [start, stop] if len(pieces) == 1 else [start, values.searchsorted(x), stop]

    terms = len(pieces[0])
    # A power of 2, so that dividing by it is exact. Low powers cancel less, and allow wider cells,
    # which more widths in a sweep can share.
    octaves = max(1, 8 // (terms - 1))
    cell = 2.0 ** (octaves * math.ceil(math.log2(2 * h * profile.radius) / octaves))
    stride = _STRIDE if ordered.n > _SAMPLES_PER_QUERY * len(queries.points) else 1
    split, offsets = ordered.recall(
        ("borders", terms),
        lambda: _nearest_borders(values, x, cell, terms),
        (cell, queries, rows.start),
    )

    sums = (
        2 * profile.moment(1) * share_of_first(ordered, start) if cumulative else np.zeros(len(x))
    )
    scales = (cell / h) ** np.arange(terms)
    in_units_of_h = scales * scales[:, None]
    for piece, first, last in zip(pieces, ends, ends[1:], strict=False):
        middle = np.minimum(np.maximum(split, first), last)
        running = _sums_before(ordered, cell, terms, stride, np.concatenate([first, middle, last]))
        factors = (piece * in_units_of_h) @ offsets
        factors *= running[:, len(x) :] - running[:, : -len(x)]
        sums += factors.reshape(-1, len(x)).sum(axis=0)
    return sums


def _nearest_borders(values: Array, x: Array, cell: float, terms: int) -> tuple[Indices, Array]:
    """A window meets only the two cells at the nearest border.

    Returns the number of samples below that border, and the powers of (x - centre) / cell: for
    the left cells, then for the right ones.
    """
    border = np.rint(x / cell)
    offset = x / cell - border
    from_centres = np.concatenate([offset + 0.5, offset - 0.5])
    return values.searchsorted(border * cell), powers_of(from_centres, terms)


def _sums_before(ordered: Sample, cell: float, terms: int, stride: int, ends: Indices) -> Array:
    """Row j: the sum of share * t^j over the samples before each end."""
    add_up = partial(_prefix_sums, ordered, cell, terms, stride)
    prefix = ordered.recall(("prefix", terms), add_up, (cell, stride))
    if stride == 1:
        return prefix.take(ends, axis=1, mode="clip")  # the quickest mode
    rows = ends // stride * stride + np.arange(stride)[:, None]
    rest = _powers(ordered, cell, terms, np.minimum(rows, ordered.n - 1)) * (rows < ends)
    return prefix.take(ends // stride, axis=1) + rest.sum(axis=1)


def _prefix_sums(ordered: Sample, cell: float, terms: int, stride: int) -> Array:
    """Row j: the running sum of share * t^j, before every stride-th sample."""
    prefix = np.zeros((terms, ordered.n // stride + 1))  # the sums start from nothing
    for some in chunks(ordered.n // stride, terms * stride):
        powers = _powers(ordered, cell, terms, slice(some.start * stride, some.stop * stride))
        sums = powers if stride == 1 else powers.reshape(terms, -1, stride) @ np.ones(stride)
        running = sums.cumsum(axis=1, out=prefix[:, some.start + 1 : some.stop + 1])
        running += prefix[:, some.start, None]
    return prefix


def _powers(ordered: Sample, cell: float, terms: int, rows: slice | Indices) -> Array:
    """share * t^j, where t is measured from the centre of the sample's cell."""
    t = ordered.points[rows, 0] / cell
    t -= np.floor(t)
    t -= 0.5
    return powers_of(t, terms, ordered.shares[rows])


@cache
def pieces_of(profile: Profile, cumulative: bool) -> list[Array]:
    """For u = q - t above and below 0 (or both at once): [j, m] is the factor of t^j q^m."""
    assert isinstance(profile, Compact)
    above = profile.polynomial()
    below = above(Polynomial([0, -1]))
    sides = [above] if above == below else [above, below]
    if cumulative:
        sides = [side.integ(k=profile.moment(1)) for side in sides]
    terms = len(sides[0].coef)
    pieces = [np.zeros((terms, terms)) for _ in sides]
    for piece, side in zip(pieces, sides, strict=True):
        for j in range(terms):  # Taylor's series of the side about q
            piece[j, : terms - j] = side.deriv(j).coef * (-1) ** j / math.factorial(j)
    return pieces
