"""Kernels that are polynomials on a window, in one dimension, by prefix sums.

The sum of a polynomial in x - x_i over a run of sorted samples needs only the sums of the powers
of x_i over that run. Powers of large numbers would cancel, so the line is cut into cells at least
as wide as the window, and each sample is measured from the centre of its own cell.
"""

import math
from collections.abc import Iterable
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial

from lessons.estimators.arrays import WHOLE, Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import NUMBERS_AT_ONCE, chunks
from lessons.estimators.fast.cell_counts import bin_finder
from lessons.estimators.fast.moments import batches, powers_of
from lessons.estimators.fast.ordered import Search, around, in_order, is_worth_sorting, searcher
from lessons.estimators.profiles import Compact, Profile
from lessons.estimators.queries import Queries
from lessons.estimators.sample import Sample

_SAMPLES_PER_QUERY = 100  # measured: with fewer, it is quicker to sort them
_FEW_QUERIES = 5000  # one batch, so that one pass over an unsorted sample will do
_SORTED_AT_ONCE = 2**20  # samples; bounds the memory of the prefix sums
_SIDES = np.array([-1.0, 1.0])[:, None, None]


class _Prefix(NamedTuple):
    """The sums of share * t^j over the samples before each key."""

    search: Search  # among the keys
    sums: Indices  # [j, key], with one more column for all the samples
    cell: float
    unit: float  # the share that a sum of 1 stands for


def add_up(bumps: Bumps, widths: Array, x: Queries, cumulative: bool) -> Array:
    sample, profile, m = bumps.sample, bumps.kernel.profile, len(x.points)
    pieces = pieces_of(profile, cumulative)
    terms = len(pieces[0])
    few = len(widths) == 1 and m < min(_FEW_QUERIES, sample.n / _SAMPLES_PER_QUERY)
    sort = not few or is_worth_sorting(sample)
    # Low powers cancel less, and allow wider cells, which more widths in a sweep can share.
    octaves = max(2, 12 // max(terms - 1, 2))
    sums, (x, places) = np.zeros((len(widths), m)), x.ascending
    for part in _in_ordered_parts(sample) if sort else [sample]:
        for cell, same, rows in batches(2.02 * profile.radius * widths, octaves, m):
            h, points = widths[same, None], x.points[rows, 0]
            steps = _SIDES * (profile.radius * h)
            if terms == 1:  # a window: the edge rule, for a sample at either end of it
                steps = steps + _SIDES * bumps.slack(points + steps, h, x.epsilon)
            low, high = around(points, steps, x.magnitude / h.min())
            if sort:
                make = partial(_by_sample, part, cell, terms, 2 * sums.size)
                prefix = part.recall(("prefix", cumulative), make, (terms, terms > 1 and cell))
            else:
                keys = low[0], np.nextafter(high[0], np.inf), np.rint(points / cell) * cell, points
                prefix = _by_interval(part, cell, terms, np.unique(keys[: len(pieces) + 2]))
            start, stop = prefix.search(low, "left"), prefix.search(high, "right")
            found = _over_windows(pieces, prefix, points, h, start, stop)
            if cumulative:
                found = found / bumps.kernel.volume() + prefix.sums[0].take(start)
            sums[same, rows] += found * prefix.unit
            del prefix  # so that the next one reuses its memory
    return sums[:, places]


def _in_ordered_parts(sample: Sample) -> Iterable[Sample]:
    ordered, parts = in_order(sample), chunks(sample.n, NUMBERS_AT_ONCE / _SORTED_AT_ONCE)
    return [ordered] if sample.n <= _SORTED_AT_ONCE else map(ordered.part, parts)


def _over_windows(
    pieces: list[Array], prefix: _Prefix, x: Array, h: Array, start: Indices, stop: Indices
) -> Array:
    """[width, query]. A window meets only the two cells at the border that is nearest to x."""
    (search, running, cell, _), terms = prefix, len(prefix.sums)
    if terms == 1:
        return np.subtract(running[0].take(stop), running[0].take(start)).astype(float)
    border = np.rint(x / cell)
    split = search(border * cell, "left")
    from_centres = powers_of(2 * (x / cell - border) - _SIDES[:, 0], terms).swapaxes(0, 1)
    scales = (cell / 2 / h) ** np.arange(terms)
    both_scales = scales * scales.T[..., None]  # [power of t, width, power of q]
    ends = [start, stop] if len(pieces) == 1 else [start, search(x, "left"), stop]
    sums, bounds = np.zeros(start.shape), np.empty((3, *start.shape), np.intp)
    for piece, (first, last) in zip(pieces, pairwise(ends), strict=True):
        bounds[0], bounds[1], bounds[2] = first, np.minimum(np.maximum(split, first), last), last
        for row, factors in zip(running, piece[:, None] * both_scales, strict=True):
            at_bounds = row.take(bounds, mode="clip")  # the quickest mode
            in_cells = factors @ from_centres  # [cell, width, query]
            in_cells *= at_bounds[1:] - at_bounds[:-1]
            sums += in_cells[0]
            sums += in_cells[1]
    return sums


def _by_sample(ordered: Sample, cell: float, terms: int, searches: int) -> _Prefix:
    """With the samples themselves as the keys."""
    search = ordered.recall("search", partial(searcher, ordered.points[:, 0], searches))
    prefix = np.zeros((terms, ordered.n + 1), np.int64)
    mass = ordered.n if ordered.weights is None else float(ordered.weights.sum())  # of this part
    for some in chunks(ordered.n, terms):
        weights = 1.0 if ordered.weights is None else ordered.weights[some]
        t = _from_centres(ordered.points[some, 0], cell)
        prefix[:, 1:][:, some] = powers_of(t, terms, weights / mass * WHOLE)
    return _Prefix(search, prefix.cumsum(axis=1, out=prefix), cell, mass / ordered.total / WHOLE)


def _by_interval(sample: Sample, cell: float, terms: int, keys: Array) -> _Prefix:
    """Without sorting, for a few keys."""
    below, above = np.nextafter([keys[0] - cell, keys[-1] + cell], [-np.inf, np.inf])
    find = bin_finder(np.hstack([below, keys, above]), sample.n)
    sums = np.zeros((terms, len(keys) + 1))
    for some in chunks(sample.n, 2):
        values = sample.points[some, 0].clip(below, keys[-1])
        bins, term = find(values), None if sample.weights is None else sample.weights[some]
        np.add.at(sums[0], bins, 1.0 if term is None else term)
        t = _from_centres(values, cell) if terms > 1 else values
        for row in sums[1:]:
            term = t if term is None else term * t
            np.add.at(row, bins, term)
    prefix = (sums / sample.total * WHOLE).astype(np.int64).cumsum(axis=1)
    return _Prefix(keys.searchsorted, prefix, cell, 1 / WHOLE)


def _from_centres(values: Array, cell: float) -> Array:
    """t: each value as seen from the centre of its cell, from -1 to 1."""
    t = values * (1 / cell)
    t -= np.floor(t)
    t *= 2
    t -= 1
    return t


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
