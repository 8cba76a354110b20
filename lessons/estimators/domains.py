"""Where bumps live: in all of space, between mirrors at the bounds, or on a circle.

What a bump spills over a bound comes back as its mirror image. What it spills over the end of a
period comes back at the other end. Bumps are symmetric, so the images of the samples add at x what
the samples add at the images of x.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons.estimators.arrays import Array, wrap
from lessons.estimators.bumps import Bumps, log_sum_exp
from lessons.estimators.chunks import chunks
from lessons.estimators.edges import within
from lessons.estimators.queries import Queries

Sum = Callable[[Queries], Array]  # a sum over the bumps, as if they lived in all of space

MAX_WIDTH_OVER_RANGE = 100  # the estimate is flat by then, and each x has up to 7000 images


class Domain:
    """All of space: every sum stands as it is."""

    def density(self, unbounded: Sum, x: Queries) -> Array:
        return unbounded(x)

    def log_density(self, unbounded: Sum, x: Queries) -> Array:
        return unbounded(x)

    def mass_below(self, unbounded: Sum, x: Queries) -> Array:
        return unbounded(x)

    def fold(self, x: Array) -> Array:
        """Bring points from all of space into the domain."""
        return x


@dataclass(frozen=True)
class _Folded(Domain, ABC):
    """The line folded onto the range from `low` to `high`."""

    low: float
    high: float
    turns: int  # how often a bump can run through the whole pattern of images

    def density(self, unbounded: Sum, x: Queries) -> Array:
        inside, held = self._locate(x)
        return held * self._over_images(unbounded, inside, x.epsilon, lambda v: v.sum(axis=-1))

    def log_density(self, unbounded: Sum, x: Queries) -> Array:
        inside, held = self._locate(x)
        return np.where(held, self._over_images(unbounded, inside, x.epsilon, log_sum_exp), -np.inf)

    def mass_below(self, unbounded: Sum, x: Queries) -> Array:
        """The mass over every image of the stretch from `low` to x."""
        signs, _, _ = self._images()
        ends = np.append(
            x.points.clip(self.low, self.high), max(self.low, -np.finfo(float).max / 2)
        )
        sums = self._over_images(unbounded, ends, x.epsilon, lambda values: values @ signs)
        return sums[:-1] - sums[-1]

    def _over_images(
        self, unbounded: Sum, x: Array, epsilon: float, combine: Callable[[Array], Array]
    ) -> Array:
        signs, pivots, shifts = self._images()[:, :, None]
        values = []
        for rows in chunks(len(x), len(signs) / 16):  # large, since each may pass over the sample
            images = pivots + signs * x[rows] + shifts
            found = unbounded(Queries.at(images.reshape(-1, 1), epsilon))  # a sweep has many rows
            values.append(combine(found.reshape(*found.shape[:-1], *images.shape).swapaxes(-1, -2)))
        return np.concatenate(values, axis=-1) if values else np.empty(0)

    @abstractmethod
    def _locate(self, x: Queries) -> tuple[Array, Any]:
        """Each x as a point of the range, and whether the domain holds it."""

    @abstractmethod
    def _images(self) -> Array:
        """Rows of signs, pivots and shifts: the images of x are pivots + signs * x + shifts."""


class Mirrors(_Folded):
    """Mirrors at `low` and `high`. Between two, the images go on without end."""

    def fold(self, x: Array) -> Array:
        period = 2 * (self.high - self.low)
        if period < math.inf:
            x = wrap(x, self.low, self.low + period)
        x = np.where(x < self.low, 2 * self.low - x, np.where(x > self.high, 2 * self.high - x, x))
        return x.clip(self.low, self.high)

    def _locate(self, x: Queries) -> tuple[Array, Any]:
        values = x.points[:, 0]
        return values.clip(self.low, self.high), within(values, self.low, self.high, x.epsilon)

    def _images(self) -> Array:
        images = [(1.0, 0.0, 0.0)]
        images += [(-1.0, 2 * end, 0.0) for end in (self.low, self.high) if math.isfinite(end)]
        for turn in range(1, self.turns + 1):
            shift = turn * 2 * (self.high - self.low)
            images += [(1, 0, -shift), (1, 0, shift)]
            images += [(-1, 2 * self.low, -shift), (-1, 2 * self.high, shift)]
        return np.array(images).T


class Circle(_Folded):
    """`low` and `high` are one point."""

    def fold(self, x: Array) -> Array:
        return wrap(x, self.low, self.high)

    def _locate(self, x: Queries) -> tuple[Array, Any]:
        return self.fold(x.points[:, 0]), True

    def _images(self) -> Array:
        turns = range(-self.turns, self.turns + 1)
        return np.array([(1.0, 0.0, turn * (self.high - self.low)) for turn in turns]).T


EVERYWHERE = Domain()


def domain_of(bumps: Bumps, bounds: tuple[float, float] | None) -> Domain:
    """The sample's circle if it has one, or else the range between the bounds."""
    ends = bumps.sample.period or bounds
    if ends is None or ends == (-math.inf, math.inf):
        return EVERYWHERE
    low, high = ends
    width = bumps.width * bumps.widest
    if width > MAX_WIDTH_OVER_RANGE * (high - low):
        raise ValueError(
            f"A kernel of width {width:g} is over {MAX_WIDTH_OVER_RANGE} times as wide as the "
            f"range from {low:g} to {high:g}, where the estimate is long since flat. "
            "Use a smaller h."
        )
    ranges = bumps.reaches[0] / (high - low)
    if bumps.sample.period:
        return Circle(low, high, math.ceil(ranges))
    return Mirrors(low, high, math.ceil(ranges / 2))
