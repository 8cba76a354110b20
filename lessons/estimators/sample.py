"""Observations that have passed the checks in `inputs`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from lessons.estimators.arrays import EPSILON, Array, Indices, extremes, frozen, repeated
from lessons.estimators.labels import Names

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Sample:
    """Checked observations: finite, read-only, and without masked or weightless rows."""

    points: Array  # shape (N, d)
    weights: Array | None = None  # shape (N,), positive, as given; None if all count alike
    epsilon: float = EPSILON  # the relative precision of the dtype that the points came in
    counted: bool = False  # whether the weights count copies of each row: a frequency table
    period: tuple[float, float] | None = None  # a circle, with every point in [low, high)
    names: Names | None = None  # of the columns, if they came with names
    memo: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def n(self) -> int:
        """The number of rows."""
        return self.points.shape[0]

    @property
    def size(self) -> int:
        """The number of observations: a frequency table has more of them than it has rows."""
        return int(self.total) if self.counted else self.n

    @property
    def d(self) -> int:
        return self.points.shape[1]

    @cached_property
    def extent(self) -> list[tuple[float, float]]:
        """The least and the greatest value along each axis."""
        return [extremes(column) for column in self.points.T]

    @cached_property
    def total(self) -> float:
        """The sum of the weights; N without them."""
        return float(self.n if self.weights is None else self.weights.sum())

    @cached_property
    def shares(self) -> Array:
        """Each point's part of the whole; they sum to 1."""
        if self.weights is None:
            return repeated(1 / self.total, self.n)
        return frozen(self.weights / self.total)

    @property
    def effective_size(self) -> float:
        """Kish's effective sample size, (sum w)^2 / sum w^2; N without weights."""
        return float(
            self.size if self.weights is None or self.counted else 1 / np.sum(self.shares**2)
        )

    def part(self, rows: Indices | slice) -> "Sample":
        """Some of the rows, whose shares are still those of the whole."""
        weights = None if self.weights is None else self.weights[rows]
        points = self.points[rows] if isinstance(rows, slice) else self.points.take(rows, axis=0)
        return self.with_rows(points, weights)

    def with_rows(self, points: Array, weights: Array | None) -> "Sample":
        """Other rows of the same kind, as shares of the same total."""
        part = Sample(points, weights, self.epsilon, self.counted, self.period, self.names)
        vars(part)["total"] = self.total
        return part

    def with_shares(self, shares: Array) -> "Sample":
        """The same points with other shares, which may have any sum and either sign."""
        sample = replace(self, weights=shares, counted=False)
        vars(sample).update(total=1.0, extent=self.extent)
        return sample

    def require_plain_weights(self) -> None:
        """Refuse weights that may be a frequency table, since a rule needs to know N."""
        weights = self.weights
        if weights is None or self.counted or weights.max() == 1 or (weights % 1).any():
            return
        if len(np.unique(self.points[:, 0] if self.d == 1 else self.points, axis=0)) == self.n:
            raise ValueError(
                "Whole-number weights on distinct values are ambiguous: a rule cannot tell "
                f"whether N is {self.n:,} or {self.total:,.0f}. If they say how often each value "
                "was seen, give them as counts=. If not, give weights=weights / np.sum(weights)."
            )

    def recall(self, key: Hashable, make: Callable[[], T], version: Hashable = None) -> T:
        """`make()`, done once for all estimates on this sample; a key keeps its last version."""
        if key not in self.memo or self.memo[key][0] != version:
            self.memo.pop(key, None)  # first, so that the new one reuses its memory
            self.memo[key] = version, make()
        return self.memo[key][1]
