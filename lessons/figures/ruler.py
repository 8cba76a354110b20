"""Axes, grids, slider values and number formats that follow the data."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsFloat

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons.estimators.rules import describe_recording
from lessons.figures.sliders import control
from lessons.figures.tally import Tally
from lessons.language import tr

STRAY_SHARE = 0.05  # at each end: a lesson's figure has no other view, so the middle must be large
FINE = 1 / 50  # of the spread: every width in a figure spans more than one such step
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def round_number(length: float, digits: Iterable[float] = (1, 2, 2.5, 5)) -> float:
    """The nearest number, by ratio, that is one of `digits` times a power of ten.

    >>> round_number(0.0043), round_number(870)
    (0.005, 1000.0)
    """
    power = math.floor(math.log10(length))
    near = [float(f"{digit}e{power + more}") for digit in digits for more in (0, 1)]
    return min(near, key=lambda number: abs(math.log(number / length)))


def shown(value: SupportsFloat, digits: int = 3, *, sign: bool = False, zeros: bool = True) -> str:
    """A number to so many significant digits, with a power of ten only if it is extreme.

    Closing `zeros` keep a readout the same length as a slider moves.

    >>> shown(0.44), shown(38_123.4), shown(2e-9, 2), shown(0), shown(0.5, 2, sign=True)
    ('0.440', '38,100', '2.0 × 10⁻⁹', '0', '+0.50')
    >>> shown(0.25, zeros=False), shown(1e12, zeros=False), shown(-999, 5, zeros=False)
    ('0.25', '10¹²', '-999')
    """
    value = float(value)
    if value == 0 or not math.isfinite(value):
        return f"{value:zg}"
    scientific = f"{value:{'+' * sign}.{digits - 1}e}"
    text, power = scientific.split("e")
    is_plain = -5 <= int(power) < 7 + digits
    if is_plain:
        text = f"{float(scientific):{'+' * sign},.{max(0, digits - 1 - int(power))}f}"
    if not zeros and "." in text:
        text = text.rstrip("0").removesuffix(".")
    if is_plain:
        return text
    return f"{text} × 10{str(int(power)).translate(_RAISED)}".removeprefix("1 × ")


def setting(name: str, given: Any, values: Iterable[Any], default: Any) -> hv.Dimension:
    """A `control` that obeys a figure function's keyword, `given`.

    A list replaces `values`. One value joins them, and the control opens on it. Otherwise the
    control opens on the value nearest to `default`.

    >>> h = setting("h", 0.7, [0.5, 1, 2], 1)
    >>> print(*h.values, "from", h.default)
    0.5 0.7 1.0 2.0 from 0.7
    """
    listed = list(values)
    menu = isinstance(default, str)
    if np.ndim(given):
        listed = list(given)
    elif given is not None:
        listed, default = [*listed, given], given
    if not listed:
        raise ValueError(tr("Give at least one value for {name}.").format(name=name))
    if menu:
        listed = list(dict.fromkeys(listed))
        return control(name, listed, default if default in listed else listed[0])
    if not all(isinstance(v, int | float | np.number) and math.isfinite(v) for v in listed):
        raise ValueError(tr("{name} must be a number, or a list of numbers.").format(name=name))
    listed = sorted({_clean(value) if value % 1 else np.asarray(value).item() for value in listed})
    return control(name, listed, min(listed, key=lambda value: abs(value - default)))


@dataclass(frozen=True)
class Ruler:
    """Where samples lie, and in what lengths to measure them.

    Attributes
    ----------
    low, high : the ends of the samples, without far strays
    centre : their median
    spread : their sd, or less where a long tail inflates it
    step : 1 for whole numbers that repeat, 0.1 for tenths, and so on; 0 if few samples are tied
    """

    low: float
    high: float
    centre: float
    spread: float
    step: float

    @classmethod
    def of(cls, samples: ArrayLike) -> "Ruler":
        """The ruler of samples on a line, not all equal."""
        values = np.asarray(samples, dtype=float)
        lower, centre, upper = np.percentile(values, [25, 50, 75])
        spread = min(values.std(), (upper - lower) / 1.349 or np.inf)
        low, high = Tally.of(values).without_strays(STRAY_SHARE)
        step = describe_recording(values).step
        if 0 < step < FINE * spread and step != round_number(step):
            step = 0  # round widths are worth more than whole sixtieths, say
        return cls(low, high, float(centre), float(spread), step)

    @property
    def unit(self) -> float:
        """A round length near the spread: 1 for the standard normal."""
        return round_number(self.spread)

    def view(self, margin: float | None = None) -> tuple[float, float]:
        """Round limits for the axis, about `margin` beyond the samples; by default an eighth."""
        margin = (self.high - self.low) / 8 if margin is None else margin
        low, high = self.low - margin, self.high + margin
        tick = round_number((high - low) / 20)
        return _clean(math.floor(low / tick) * tick), _clean(math.ceil(high / tick) * tick)

    def grid(self, points: int = 201, margin: float | None = None) -> NDArray:
        """Evenly spaced points across `view(margin)`."""
        return np.linspace(*self.view(margin), points)

    def positions(self, about: int, margin: float = 0, *, whole_steps: bool = False) -> list[float]:
        """About so many round, evenly spaced places, from `low - margin` to `high + margin`.

        With `whole_steps`, they are a whole number of steps apart.
        """
        low, high = self.low - margin, self.high + margin
        gap = round_number((high - low) / about)
        if whole_steps and self.step:
            gap = max(1, round(gap / self.step)) * self.step
        return [_clean(j * gap) for j in range(round(low / gap), round(high / gap) + 1)]

    def widths(self, multiples: Iterable[float], *, whole_steps: bool = False) -> list[float]:
        """So many units each. With `whole_steps`, they hold a whole number of steps, as bins must.

        >>> Ruler.of([3, 4, 4, 5, 5, 5, 6, 6, 7]).widths([0.25, 1, 2.4], whole_steps=True)
        [1.0, 2.0]
        """
        lengths = [multiple * self.unit for multiple in multiples]
        if whole_steps and self.step:
            lengths = [max(1, round(length / self.step)) * self.step for length in lengths]
        return sorted({_clean(length) for length in lengths})

    def nearest_value(self, x: float) -> float:
        """The nearest value that a sample can take."""
        if not self.step:
            return float(x)
        return _clean(self.low + round((x - self.low) / self.step) * self.step)

    def place(self, x: SupportsFloat) -> str:
        """A position as text, to about a hundredth of the spread.

        >>> Ruler.of([99_998.2, 100_000.4, 100_003.1]).place(100_000.123456)
        '100000.12'
        """
        decimals = max(0, 2 - math.floor(math.log10(self.unit)))
        return f"{round(float(x), decimals) + 0:.{decimals}f}"


def _clean(value: float) -> float:
    """Without the dust of a product such as 3 * 0.1."""
    return float(f"{value:.12g}")
