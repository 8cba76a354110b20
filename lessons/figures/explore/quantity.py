"""What a column measures, and how its numbers are written and put on an axis."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lessons.estimators.arrays import Array
from lessons.estimators.reals import as_numbers

SECONDS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1, "millisecond": 1e-3}
PLAIN = 1e-3, 1e5  # between these, a tick needs at most five digits
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str | None = None  # of time, in which dates and durations are counted
    start: pd.Timestamp | None = None  # the date that is counted as 0
    is_clock: bool = False

    @classmethod
    def read(cls, name: str, values: Any) -> tuple["Quantity", Array]:
        """The quantity, and its values as numbers, with NaN where a cell is empty."""
        if isinstance(getattr(values, "dtype", None), pd.CategoricalDtype):
            values = np.asarray(values)
        kind = pd.api.types.infer_dtype(values)
        if kind == "time":
            hours = pd.to_timedelta(pd.Series(values).map(str, "ignore")) / pd.Timedelta(hours=1)
            return cls(name, "hour", is_clock=True), hours.to_numpy()
        if kind.startswith("timedelta"):
            start, durations = None, pd.TimedeltaIndex(values)
        elif kind.startswith(("date", "period")):
            dates = pd.PeriodIndex(values).start_time if kind == "period" else _dates(values)
            start = dates.min().normalize()
            durations = dates - start
        else:
            return cls(name), as_numbers(values, "samples")[0]
        seconds = np.asarray(durations / pd.Timedelta(seconds=1))
        span = np.ptp(np.nanquantile(seconds, [0.05, 0.95])) or np.nanmax(np.abs(seconds))
        # The largest unit of which most of the data span several.
        unit = next((unit for unit in SECONDS if span >= 4 * SECONDS[unit]), "millisecond")
        return cls(name, unit, start), seconds / SECONDS[unit]

    def number(self, end: Any) -> float:
        """A bound of dates or durations, in the column's unit."""
        assert self.unit
        if self.is_clock:
            duration = pd.Timedelta(hours=end) if isinstance(end, Real) else pd.Timedelta(str(end))
        elif isinstance(end, Real) and (end or self.start):
            raise TypeError(
                f"{self.name} holds dates or durations, so {end} has no clear meaning. Give a date "
                'such as "2024-01-31", or a duration such as "24h".'
            )
        else:
            duration = _dates([end])[0] - self.start if self.start else pd.Timedelta(end)
        return float(duration.total_seconds() / SECONDS[self.unit])

    def dates(self, values: ArrayLike) -> NDArray[np.datetime64]:
        assert self.unit and self.start
        micros = np.round(np.multiply(values, 1e6 * SECONDS[self.unit])).astype("timedelta64[us]")
        return np.asarray(np.datetime64(self.start, "us") + micros)

    def length(self, value: float, digits: int = 3) -> str:
        """A width, with its unit."""
        text = written(value, digits)
        return f"{text} {self.unit}{'' if text == '1' else 's'}" if self.unit else text

    def value(self, value: float, span: float) -> str:
        """A position, finely enough to tell it from the others within `span`."""
        if self.start:
            date = pd.Timestamp(self.dates(value)[()])
            return str(date.round("min" if self.unit in ("day", "hour") else "ms")).removesuffix(
                " 00:00:00"
            )
        return self.length(value, 5 + max(0, math.floor(math.log10(abs(value) / span or 1))))


@dataclass(frozen=True)
class Axis:
    """A quantity on a plot. A number t stands at (t - offset) / scale, or at 10^t if `is_log`."""

    quantity: Quantity
    offset: float = 0.0
    scale: float = 1.0
    is_log: bool = False

    @classmethod
    def over(cls, quantity: Quantity, low: float, high: float) -> "Axis":
        """An axis from low to high whose ticks are short, and differ in their first digits."""
        if quantity.start:
            return cls(quantity)
        offset, span = 0.0, high - low
        if abs(low) > 1e4 * span:
            unit = 10.0 ** math.ceil(math.log10(span))
            offset = round(low / unit) * unit
        size = max(abs(low - offset), abs(high - offset))
        power = 0 if PLAIN[0] <= size < PLAIN[1] else 3 * math.floor(math.log10(size / 2) / 3)
        return cls(quantity, offset, 10.0**power)

    @property
    def label(self) -> str:
        label = self.quantity.name
        if self.offset:
            label += f" {'−' if self.offset > 0 else '+'} {abs(self.offset):,.15g}"
        notes = [f"{self.quantity.unit}s"] if self.quantity.unit and not self.quantity.start else []
        notes += [f"in units of {written(self.scale)}"] * (self.scale != 1)
        notes += ["log scale"] * self.is_log
        return f"{label} ({', '.join(notes)})" if notes else label

    @property
    def density_label(self) -> str:
        if self.is_log:
            return "density (per factor of 10)"
        per = self.quantity.unit if self.scale == 1 else self.quantity.length(self.scale)
        return f"density (per {per})" if per else "density"

    def place(self, t: ArrayLike) -> NDArray[Any]:
        if self.quantity.start:
            return self.quantity.dates(t)
        return np.power(10.0, t) if self.is_log else np.subtract(t, self.offset) / self.scale

    def length(self, width: float) -> str:
        return f"{written(width)} in log₁₀" if self.is_log else self.quantity.length(width)

    def value(self, t: float, span: float) -> str:
        return self.quantity.length(10**t) if self.is_log else self.quantity.value(t, span)


def written(value: float, digits: int = 3) -> str:
    """A number as a person would write it.

    >>> written(38123), written(0.25), written(3.8e-9), written(1e12), written(-999, 5)
    ('38,100', '0.25', '3.8 × 10⁻⁹', '10¹²', '-999')
    """
    rounded = float(f"{value:z.{digits}g}")
    if rounded == 0 or 1e-4 <= abs(rounded) < 10.0 ** (7 + digits):
        return f"{rounded:,.15g}"
    first, power = f"{rounded:.{digits - 1}e}".split("e")
    return f"{float(first):.15g} × 10{str(int(power)).translate(_RAISED)}".removeprefix("1 × ")


def _dates(values: Any) -> pd.DatetimeIndex:
    """As the clock showed them where they were recorded."""
    return pd.DatetimeIndex(values).tz_localize(None)
