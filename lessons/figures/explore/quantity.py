"""What a column measures, and how its numbers are written and put on an axis."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lessons.estimators.arrays import Array
from lessons.estimators.reals import as_numbers
from lessons.figures.ruler import shown
from lessons.figures.tally import Range

SECONDS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1, "millisecond": 1e-3}
PLAIN = 1e-3, 2e4  # between these, the ticks of a narrow panel do not touch
_DATE = re.compile(
    r"\d+([-/.])(\d\d?|\D+)\1\d+(\s.*|T.*)?|\d{4}-\d\d|.*\b[A-Z][a-z]{2}\w*\b.* \d{4}"
)
_TIME = re.compile(r"\d+:\d\d.*")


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
        if np.all(pd.isna(values)):
            return cls(name), np.full(len(values), np.nan)
        kind = pd.api.types.infer_dtype(values)
        if kind == "string":
            values, kind = _written_dates(name, pd.Series(values)), "date"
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
            return cls(name), as_numbers(values, name)[0]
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
        text = shown(value, digits, zeros=False)
        return f"{text} {self.unit}{'' if text == '1' else 's'}" if self.unit else text

    def value(self, value: float, span: float) -> str:
        """A position, finely enough to tell it from the others within `span`."""
        if self.start:
            date = pd.Timestamp(self.dates(value)[()])
            text = str(date.round("min" if self.unit in ("day", "hour") else "ms"))
            return text.removesuffix(":00").removesuffix(" 00:00")
        if abs(value) < 1e-12 * span:  # the dust of a subtraction
            return self.length(0)
        return self.length(value, int(np.clip(5 + math.log10(abs(value) / span), 5, 14)))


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
        notes += [f"in units of {shown(self.scale, zeros=False)}"] * (self.scale != 1)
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

    def options(self, window: Range) -> dict[str, Any]:
        """For a plot. Over under two powers of ten, Bokeh's ticks would all crowd to the right."""
        low, high = self.place(window)
        options = {"xlim": (low, high), "logx": self.is_log}
        if self.is_log and high < 100 * low:
            ticks = np.outer(10 ** np.floor(window[0]), [1, 3, 10, 30, 100, 300]).ravel().tolist()
            options["xticks"] = tuple((tick, shown(tick, zeros=False)) for tick in ticks)
        elif not (self.is_log or self.quantity.start):
            # A narrow panel asks for three ticks, and from 10 to 99 would get only the one at 50.
            five = 5 * 10.0 ** math.floor(math.log10(high - low))
            if high - low > 1.7 * five and high // five - low // five < 2:
                options["xticks"] = 4
        return options

    def length(self, width: float) -> str:
        if self.is_log:
            return f"{shown(width, zeros=False)} in log₁₀"
        return self.quantity.length(width)

    def value(self, t: float, span: float) -> str:
        return self.quantity.length(10**t) if self.is_log else self.quantity.value(t, span)


def _written_dates(name: str, texts: pd.Series) -> pd.Series:
    """Text is read only in the one form that has a single meaning: year, month and day."""
    stripped = texts.str.strip()
    first = next(filter(None, stripped.dropna()), "")
    if _TIME.fullmatch(first):
        raise TypeError(
            f"{name} holds text such as {first[:40]!r}. Convert clock times with "
            'pd.to_datetime(column, format="mixed").dt.time, and durations with pd.to_timedelta.'
        )
    if not _DATE.fullmatch(first):
        as_numbers(texts, name)  # it names the fault
    with suppress(ValueError):
        return pd.to_datetime(stripped, format="ISO8601")
    raise TypeError(
        f"{name} holds dates as text, and not all in the form 2024-01-31. Convert them with "
        'pd.to_datetime(column). Add dayfirst=True if the day comes first, errors="coerce" if '
        "some cells are no dates, and utc=True if their time zones differ."
    )


def _dates(values: Any) -> pd.DatetimeIndex:
    """As the clock showed them where they were recorded."""
    return pd.DatetimeIndex(values).tz_localize(None)
