"""What to know about one column before drawing it: how it was recorded, and where to look."""

import math
from dataclasses import dataclass
from functools import cached_property

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules import describe_recording
from lessons.estimators.rules.column import Column, sorted_column
from lessons.estimators.rules.recording import Pile, Recording
from lessons.estimators.sample import Sample
from lessons.figures import colors
from lessons.figures.explore.quantity import Quantity
from lessons.figures.layers import Axes, curve

Range = tuple[float, float]

MAIN, ALL, MIDDLE, LOG = "without far values", "all values", "the middle", "log scale"
STRAY_SHARE, FEW_STRAYS = 0.005, 3  # at each end; any more are a group, and stay in view
FEW_VALUES = 25  # such as marks, months or hours; each must be seen five times, on average
SMALL_PILE = 0.02  # of the samples; a smaller one among the other values changes no picture
CODE_DISTANCE = 3  # in ranges of the other values; a pile nearer than that may be a measurement
SQUASHED = 0.25  # of the view; in less than that, a panel has too few pixels to show a shape


@dataclass(frozen=True, eq=False)
class Survey:
    quantity: Quantity
    whole: Sample  # one column

    @cached_property
    def is_discrete(self) -> bool:
        """Whether there are so few different values that each should get a bar of its own."""
        different = len(sorted_column(self.whole).values)
        return 1 < different <= min(FEW_VALUES, self.whole.size / 5)

    @cached_property
    def recording(self) -> Recording:
        found = describe_recording(self.whole)
        values = sorted_column(self.whole).values
        ends = values[: len(found.piles)], values[len(values) - len(found.piles) :]
        piles = (p for p in found.piles if p.share >= SMALL_PILE or np.isin(p.value, ends))
        found = found._replace(piles=tuple(piles))
        if not self.is_discrete:
            return found
        if found.step:
            return found._replace(grain=found.step)
        gap = max(np.diff(values).min(), np.median(np.diff(values)) / 4)
        return found._replace(grain=gap, edge=values[len(values) // 2] - gap / 2)

    @cached_property
    def piles(self) -> list[Pile]:
        """Values that have a probability and no density. Smoothing would smear them."""
        values, found = sorted_column(self.whole).values, self.recording.piles
        others = values[~np.isin(values, [pile.value for pile in found])] if found else values
        if len(others) < 2:
            return []
        if not self.recording.grain:
            return list(found)
        # Among rounded values a common one is only a tall bar, and without it there is a hole.
        reach = 1.5 * np.diff(others).max() if self.is_discrete else 0
        return [p for p in found if not others[0] - reach <= p.value <= others[-1] + reach]

    @cached_property
    def rest(self) -> Sample:
        """The samples that are on no pile."""
        if not self.piles:
            return self.whole
        return rows_of(self.whole, ~self.on_a_pile(self.whole.points[:, 0]))

    def on_a_pile(self, values: Array) -> NDArray[np.bool_]:
        return np.isin(values, [pile.value for pile in self.piles])

    @cached_property
    def column(self) -> Column:
        """The rest's distinct values in order. A circle is cut where the user cut it."""
        if not self.rest.period:
            return sorted_column(self.rest)
        return sorted_column(as_sample(self.rest.points, counts=self.rest.weights))

    def quantiles(self, levels: ArrayLike) -> Array:
        ranks = np.round(np.multiply(levels, self.rest.size - 1))
        return self.column.values[self._ranks.searchsorted(ranks, "right")]

    @cached_property
    def _ranks(self) -> Array:
        return np.cumsum(self.column.counts)

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """The stretches that are worth a view. The first leaves out only codes and strays."""
        everything, size = self.whole.extent[0], self.rest.size
        if self.whole.period:
            return {ALL: everything}
        spare = max(min(FEW_STRAYS, size // 10), math.floor(STRAY_SHARE * size)) / (size - 1)
        low, first, third, high = self.quantiles([spare, 0.25, 0.75, 1 - spare])
        main = self._within(low, high, (high - low) / 2 + self.recording.step) or everything
        reach = CODE_DISTANCE * np.ptp(main)
        shown = [
            *main,
            *(p.value for p in self.piles if main[0] - reach < p.value < main[1] + reach),
        ]
        main = min(shown), max(shown)
        ranges = {MAIN: main, ALL: everything} if main != everything else {ALL: everything}
        middle = self._within(first, third, 3 * (third - first))
        if middle and np.ptp(middle) < SQUASHED * np.ptp(main):
            ranges[MIDDLE] = middle
        return ranges

    def _within(self, low: float, high: float, reach: float) -> Range | None:
        """The least and greatest value within `reach` of a stretch, unless they are the same."""
        values = sorted_column(self.whole).values
        near = values[values.searchsorted(low - reach) : values.searchsorted(high + reach, "right")]
        return (float(near[0]), float(near[-1])) if len(near) > 1 else None

    @cached_property
    def is_skewed(self) -> bool:
        """Whether the values span orders of magnitude, with most of them at the small end."""
        if self.quantity.start or self.whole.period or self.column.values[0] < 0:
            return False
        low, middle, high = self.quantiles([0.05, 0.5, 0.95])
        is_lopsided = high - middle > 3 * (middle - low) and high > 5 * low
        return bool(middle > 0 and is_lopsided and high > 20 * self.recording.step)

    @property
    def wants_log(self) -> bool:
        """Whether to open on the log scale: a plain one is squashed, and few values are lost."""
        zeros = self.column.shares[0] * (self.column.values[0] == 0)
        low, high = next(iter(self.ranges.values()))
        lost = zeros + sum(pile.share for pile in self.piles if low <= pile.value <= high)
        return self.is_skewed and MIDDLE in self.ranges and lost <= STRAY_SHARE

    def bin_width(self, wanted: float) -> float:
        """Near `wanted`, and a whole number of steps, or the bars would alternate."""
        grain = self.recording.grain
        return max(1, round(wanted / grain)) * grain if grain else short(wanted)

    def findings(self) -> list[str]:
        quantity, (step, grain, *_) = self.quantity, self.recording
        low, high = next(iter(self.ranges.values()))
        found = [f"rounded to {quantity.length(step)}"] if step else []
        if self.is_discrete:
            found.append(f"only {len(sorted_column(self.whole).values)} different values")
        elif grain > 1.5 * step:
            found.append(f"many in steps of {quantity.length(grain)}")
        found += [self.pile_text(pile) for pile in self.recording.piles]
        values = self.column.values
        if strays := int(self.column.counts[(values < low) | (values > high)].sum()):
            ends = " to ".join(quantity.value(end, high - low) for end in values[[0, -1]])
            found.append(f"{strays:,} far from the others (the full range is {ends})")
        return found

    def pile_text(self, pile: Pile) -> str:
        share = f"{pile.share:.0%}" if 0.01 <= pile.share <= 0.99 else f"{pile.count:,}"
        span = float(np.ptp(next(iter(self.ranges.values()))))
        return f"{share} are exactly {self.quantity.value(pile.value, span)}"


def pile_line(x: ArrayLike, y: ArrayLike, label: str, axes: Axes) -> hv.Curve:
    return curve(x, y, label, colors.REGION, axes, line_dash="dashed")


def rows_of(sample: Sample, keep: NDArray[np.bool_]) -> Sample:
    """A sample of its own, made of some rows."""
    counts = None if sample.weights is None else sample.weights[keep]
    return as_sample(sample.points[keep], counts=counts, period=sample.period)


def short(value: float) -> float:
    """Rounded to two digits, so that a slider shows the very number in use."""
    return float(f"{value:.2g}")


def edges_over(window: Range, h: float, origin: float) -> Array:
    """Edges h apart that cover the window with two bins or more, one of them at `origin`."""
    low, high = (math.floor((end - origin) / h) for end in window)
    return origin + h * np.arange(low, max(high, low + 1) + 2)
