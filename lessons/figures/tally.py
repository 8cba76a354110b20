"""One column as a frequency table: its quantiles, and where it lies apart from its strays."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import EPSILON, Array, Mask

Range = tuple[float, float]

DUST = 4 * EPSILON  # of a value: what arithmetic loses, as between 0.1 + 0.2 and 0.3
FEW_STRAYS = 3  # at each end, even of a small sample


@dataclass(frozen=True, eq=False)
class Tally:
    """
    >>> tally = Tally.of([0.3, 0.1 + 0.2, 7, 2], counts=[1, 2, 1, 1])
    >>> tally.values, tally.counts, tally.quantiles([0.5, 0.75])
    (array([0.3, 2. , 7. ]), array([3., 1., 1.]), array([0.3, 2. ]))
    """

    values: Array  # different and ascending
    counts: Array

    @classmethod
    def of(cls, values: ArrayLike, counts: ArrayLike | None = None) -> "Tally":
        values = np.asarray(values, dtype=float)
        if counts is None:
            values, counts = np.sort(values), np.ones(len(values))
        else:
            order = values.argsort()
            values, counts = values[order], np.asarray(counts, dtype=float)[order]
        firsts = np.flatnonzero(np.diff(values, prepend=-np.inf) > DUST * np.abs(values))
        return cls(values[firsts], np.add.reduceat(counts, firsts))

    @cached_property
    def _ranks(self) -> Array:
        return np.cumsum(self.counts)

    @property
    def size(self) -> int:
        return int(self._ranks[-1])

    @property
    def has_ties(self) -> bool:
        return self.size > len(self.values)

    @property
    def extent(self) -> Range:
        return float(self.values[0]), float(self.values[-1])

    def part(self, keep: Mask) -> "Tally":
        return Tally(self.values[keep], self.counts[keep])

    def quantiles(self, levels: ArrayLike) -> Array:
        ranks = np.round(np.multiply(levels, self.size - 1))
        return self.values[self._ranks.searchsorted(ranks, "right")]

    def near(self, low: float, high: float, reach: float) -> Range:
        """The least and greatest value within `reach` of a stretch; of all, if those are equal."""
        first = self.values.searchsorted(low - reach)
        last = self.values.searchsorted(high + reach, "right") - 1
        return (
            (float(self.values[first]), float(self.values[last])) if last > first else self.extent
        )

    def radius(self, centre: float, count: int) -> float:
        """How far from `centre` one must go to hold so many samples."""
        distances = np.abs(self.values - centre)
        order = distances.argsort(kind="stable")
        return float(distances[order[np.cumsum(self.counts[order]).searchsorted(count)]])

    def without_strays(self, share: float) -> Range:
        """The extent, less the far values that would squeeze the others into under half of it.

        At each end, they are at most `share` of the samples, or a very few. Any more are a group.
        """
        spare = max(min(FEW_STRAYS, self.size // 10), math.floor(share * self.size))
        low, high = self.quantiles(np.array([spare, self.size - 1 - spare]) / (self.size - 1))
        main = self.near(low, high, (high - low) / 2)
        return main if 2 * np.ptp(main) < np.ptp(self.extent) else self.extent
