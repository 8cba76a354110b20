"""Where to look for a width, and how to find a root or a minimum there."""

import math
from collections.abc import Callable

import numpy as np
import scipy

from lessons.estimators.arrays import Array
from lessons.estimators.rules.column import Column

STRIDE = 2**0.25  # the ratio between neighbouring widths in a search


def plausible_widths(column: Column, least: float = 0.0) -> tuple[float, float]:
    """The least and the greatest h worth trying, for a Gaussian kernel.

    Even where the data are densest, a kernel should span about sqrt(N) samples. That holds for
    tight clusters far apart too, as a fraction of the sd would not.
    """
    if column.has_ties:
        ranks = np.cumsum(column.counts)
        ends = ranks.searchsorted(ranks + math.isqrt(int(ranks[-1])))
        ends = ends[ends < len(ranks)]
        spans = column.values[ends] - column.values[: len(ends)]
    else:
        count = math.isqrt(len(column.values))
        spans = column.values[count:] - column.values[:-count]
    shortest = float(spans.min(where=spans > column.tolerance, initial=column.range))
    high = min(2 * column.sd, 4 * column.spread * column.size ** (-1 / 5))
    low = max(min(shortest, high) / 4, least)
    return low, max(low, high)


def fixed_point(
    update: Callable[[float], float], start: float, low: float, high: float
) -> float | None:
    """The first h = update(h) met on walking from `start` the way that `update` points.

    The walk stops at `low`. If it passes `high`, there is no answer.
    """

    def pull(log_h: float) -> float:
        return math.log(update(math.exp(log_h))) - log_h

    here, bottom, top = (math.log(h) for h in (max(start, low), low, high))
    force = pull(here)
    while True:
        # An increasing update never jumps over a fixed point, so its own step is safe.
        there = max(here + math.copysign(max(abs(force), math.log(STRIDE)), force), bottom)
        if there == here:
            return low
        if here > top and force > 0:
            return None
        next_force = pull(there)
        if force * next_force <= 0:
            root = math.exp(scipy.optimize.brentq(pull, here, there, xtol=1e-9))
            return root if root <= high else None
        here, force = there, next_force


def ladder(low: float, high: float) -> Array:
    """Widths STRIDE apart, from `high` down past `low`: an even number, and at least four."""
    pairs = math.ceil(math.log(high / low, STRIDE) / 2) + 1
    return high / STRIDE ** np.arange(2 * max(pairs, 2))


def lowest_dip(widths: Array, scores: Array) -> float:
    """The width at the lowest local minimum of a smooth score, given on a ladder.

    An end of the ladder wins only if there is no dip: ties can drag a score down towards h = 0.
    """
    inner = scores[1:-1]
    dips = 1 + np.flatnonzero((inner < scores[:-2]) & (inner <= scores[2:]))
    if len(dips) == 0:
        return float(widths[scores.argmin()])
    best = dips[scores[dips].argmin()]
    curve = scipy.interpolate.CubicSpline(np.arange(len(scores)), scores - scores[best])
    turns = curve.derivative().roots(extrapolate=False)
    turns = np.append(turns[np.abs(turns - best) < 1], best)
    return float(widths[0] / STRIDE ** turns[curve(turns).argmin()])
