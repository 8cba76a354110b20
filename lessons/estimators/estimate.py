"""What the three estimators have in common."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.queries import Queries, as_queries
from lessons.estimators.sample import Sample


class Estimate:
    """A density estimate: made from its sample, and never changed afterwards."""

    _sample: Sample

    @property
    def samples(self) -> Array:
        """The observations in use, shape (N,) or (N, d); for a frequency table, its values."""
        return self._without_lone_axis(self._sample.points)

    @property
    def n(self) -> int:
        """N, the number of observations in use; for a frequency table, the sum of its counts."""
        return self._sample.size

    @property
    def period(self) -> tuple[float, float] | None:
        """The ends (low, high) that meet, if the samples lie on a circle."""
        return self._sample.period

    @property
    def d(self) -> int:
        """The number of dimensions."""
        return self._sample.d

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        raise AttributeError(f"An estimate never changes. Make a new {type(self).__name__}.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name)

    def _set(self, **attributes: Any) -> None:
        vars(self).update(attributes)

    def _queries(self, x: ArrayLike | Queries) -> Queries:
        return as_queries(x, self._sample.d, self._sample.names)

    def _without_lone_axis(self, points: Array) -> Array:
        return points[:, 0] if self.d == 1 else points

    def _require_one_dimension(self) -> None:
        if self.d > 1:
            raise ValueError("cdf works in one dimension only. Estimate from a single column.")

    def _describe(self, **settings: Any) -> str:
        shown = {
            "N": self.n,
            "d": self.d if self.d > 1 else None,
            **settings,
            "period": self.period,
        }
        parts = (f"{name}={_short(value)}" for name, value in shown.items() if value is not None)
        return f"{type(self).__name__}({', '.join(parts)})"


def _short(value: Any) -> str:
    if isinstance(value, np.ndarray | tuple):
        return f"({', '.join(map(_short, value))})"
    return f"{value:.4g}" if isinstance(value, float) else repr(value)
