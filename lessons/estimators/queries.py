"""The check on query points, and the way back from their values to the query's shape."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array, Indices, extremes
from lessons.estimators.labels import Names, by_column_names
from lessons.estimators.reals import as_numbers


@dataclass(frozen=True, eq=False)
class Queries:
    """Checked query points, with what it takes to give answers their shape and order back."""

    points: Array  # the finite ones, shape (M, d)
    everything: Array  # infinite and NaN ones too
    shape: tuple[int, ...]
    epsilon: float
    memo: dict[str, Any] = field(default_factory=dict, init=False, repr=False)  # for a sweep

    @classmethod
    def at(cls, points: Array, epsilon: float) -> "Queries":
        """Points of shape (M, d) that need no check."""
        return cls(points, points, (len(points),), epsilon)

    @cached_property
    def magnitude(self) -> float:
        low, high = extremes(self.points.ravel())
        return max(-low, high)

    @cached_property
    def ascending(self) -> tuple["Queries", Indices | slice]:
        """On a line: the points in order, and the place of each of these points among them.

        A binary search is several times as quick for many points if they come in order.
        """
        x = self.points[:, 0]
        if (x[:-1] <= x[1:]).all():
            return Queries.at(self.points, self.epsilon), slice(None)
        order, places = x.argsort(), np.empty(len(x), np.intp)
        places[order] = np.arange(len(x))
        return Queries.at(x.take(order)[:, None], self.epsilon), places

    def answer(self, values: Array, at_infinity: ArrayLike = 0.0) -> Array:
        """Lay out a value per finite point, or rows of them, like the query.

        A scalar query gets a scalar.
        """
        rows = values.shape[:-1]
        if len(self.points) < len(self.everything):
            others = np.where(np.isnan(self.everything).any(axis=1), np.nan, at_infinity)
            filled = np.tile(others, (*rows, 1))
            filled[..., np.isfinite(self.everything).all(axis=1)] = values
            values = filled
        return values.reshape(rows + self.shape)[()]


def as_queries(x: ArrayLike | Queries, d: int, names: Names | None = None) -> Queries:
    """Check query points: any shape in one dimension, (..., d) in more."""
    if isinstance(x, Queries):
        return x
    values, epsilon = as_numbers(by_column_names(x, names, "x"), "x")
    shape = values.shape
    if d > 1 and shape != (0,):
        if shape[-1:] != (d,):
            raise ValueError(
                f"The samples have {d} columns (rows are observations), so x needs shape ({d},) "
                f"or (..., {d}), not {shape}. Join coordinates with np.stack([x, y], axis=-1)."
            )
        shape = shape[:-1]
    everything = values.reshape(-1, d)
    finite = np.isfinite(everything)
    points = everything if finite.all() else everything[finite.all(axis=1)]
    return Queries(points, everything, shape, epsilon)
