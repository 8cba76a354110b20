"""What to know about one column before drawing it: how it was recorded, and where to look."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array, Mask
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules import Pile, Recording, describe_recording, select_bin_width
from lessons.estimators.rules.spikes import MOST_CLASSES
from lessons.estimators.sample import Sample
from lessons.figures.explore.quantity import Quantity
from lessons.figures.tally import Range, Tally

MAIN, ALL, MIDDLE, LOG = "without far values", "all values", "the middle", "log scale"
STRAY_SHARE = 0.005  # at each end; any more are a group, and stay in view
FEW_VALUES = 25  # such as marks, months or hours; each must be seen five times, on average
CODE_DISTANCE = 3  # in ranges of the other values; a pile nearer than that may be a measurement
WHOLE_SHARES = 1.0, 100.0  # as a fraction and in percent
UNSEEN_HOLE = 8  # steps in a bin; one less lowers its bar by about as much as chance does
MOST_BINS = 100  # at the default width: a panel is about 300 pixels wide
SQUASHED = 0.25  # of the view; in less than that, a panel has too few pixels to show a shape


@dataclass(frozen=True, eq=False)
class Survey:
    quantity: Quantity
    whole: Tally
    period: Range | None = None
    keeps_piles: bool = False  # whether they stay among the other values in any case

    def sample_of(self, tally: Tally) -> Sample:
        counts = tally.counts if tally.has_ties else None
        return as_sample(tally.values, counts=counts, period=self.period)

    @cached_property
    def _whole_sample(self) -> Sample:
        return self.sample_of(self.whole)

    @cached_property
    def is_discrete(self) -> bool:
        """Whether there are so few different values that each should get a bar of its own."""
        return 1 < len(self.whole.values) <= min(FEW_VALUES, self.whole.size / 5)

    @property
    def class_h(self) -> float:
        """The h that keeps the shape of a few classes, such as ratings; 0 to ask a rule."""
        if not self.is_discrete:
            return 0
        if len(self.piles) < len(self.recording.piles):  # a rule would ignore it, and smear it
            return self.step / 2
        usual_gap = np.quantile(np.diff(self.rest.values), 0.5, method="lower")
        return float(max(usual_gap, self.step)) / 2 * (len(self.rest.values) <= MOST_CLASSES)

    @cached_property
    def recording(self) -> Recording:
        """As the rules read it. For a few different values, the grain is the width of a bar."""
        found, values = describe_recording(self._whole_sample), self.whole.values
        if not self.is_discrete:
            return found
        if found.step:
            return found._replace(grain=found.step)
        # The closest values may share a bar, or all the bars would be too thin to see.
        least, span = np.diff(values).min(), np.ptp(self.whole.without_strays(STRAY_SHARE))
        gap = least * math.ceil(span / MOST_BINS / least)
        return found._replace(grain=gap, edge=values[self.whole.counts.argmax()] - gap / 2)

    @property
    def step(self) -> float:
        """How wide a stretch one value stands for."""
        return self.recording.grain if self.is_discrete else self.recording.step

    def step_around(self, value: float) -> Range:
        start = self.recording._replace(grain=self.step).edge_below(value)
        return start, start + self.step

    @cached_property
    def piles(self) -> list[Pile]:
        """The recording's piles that get a line, because a bar or a bump would smear them.

        A pile with a bar to itself is not smeared, and taking one from a wide step leaves a hole.
        """
        found = [] if self.keeps_piles else list(self.recording.piles)
        others = self.whole.part(~self._are_on(self.whole.values, found))
        if not found or len(others.values) < 2:
            return []
        steps_in_a_bin = self._steps_in_a_bin(others)
        if steps_in_a_bin >= UNSEEN_HOLE:
            return found
        low, high = self.period or others.extent
        if steps_in_a_bin < 1.5:
            return [pile for pile in found if _is_code(pile.value, low, high)]
        return [pile for pile in found if not low <= pile.value <= high]

    def _steps_in_a_bin(self, others: Tally) -> float:
        if self.is_discrete or not self.step:
            return 1 if self.step else np.inf
        thinnest = np.ptp(others.without_strays(STRAY_SHARE)) / MOST_BINS
        return float(max(select_bin_width(self._whole_sample, "auto"), thinnest) / self.step)

    def on_a_pile(self, values: ArrayLike) -> Mask:
        return self._are_on(values, self.piles)

    def _are_on(self, values: ArrayLike, piles: list[Pile]) -> Mask:
        """A pile's samples may differ in their last digits, if they came from arithmetic."""
        is_on = np.zeros(np.shape(values), dtype=bool)
        for pile in piles:
            is_on |= np.abs(np.subtract(values, pile.value)) <= self._radii[pile]
        return is_on

    @cached_property
    def _radii(self) -> dict[Pile, float]:
        return {pile: self.whole.radius(pile.value, pile.count) for pile in self.recording.piles}

    @cached_property
    def rest(self) -> Tally:
        """The values that are on no pile."""
        return self.whole.part(~self.on_a_pile(self.whole.values)) if self.piles else self.whole

    @cached_property
    def rest_sample(self) -> Sample:
        return self.sample_of(self.rest) if self.piles else self._whole_sample

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """The stretches that are worth a view. The first leaves out only codes and strays."""
        everything = self.whole.extent
        if self.period or np.ptp(everything) <= FEW_VALUES * self.step:
            return {ALL: everything}
        main = self.rest.without_strays(STRAY_SHARE)
        # From the middle outwards, since piles may follow one another along a long tail.
        for value in sorted((pile.value for pile in self.piles), key=lambda v: abs(v - main[0])):
            if not _is_code(value, *main):
                main = min(main[0], value), max(main[1], value)
        ranges = {MAIN: main, ALL: everything} if main != everything else {ALL: everything}
        first, third = self.rest.quantiles([0.25, 0.75])
        middle = self.rest.near(first, third, 3 * (third - first))
        if np.ptp(middle) < SQUASHED * np.ptp(main):
            ranges[MIDDLE] = middle
        return ranges

    @property
    def main(self) -> Range:
        return next(iter(self.ranges.values()))

    @cached_property
    def is_skewed(self) -> bool:
        """Whether the values span orders of magnitude, with most of them at the small end."""
        if self.quantity.start or self.period or self.rest.values[0] < 0:
            return False
        low, middle, high = self.rest.quantiles([0.05, 0.5, 0.95])
        is_lopsided = high - middle > 3 * (middle - low) and high > 5 * low
        return bool(middle > 0 and is_lopsided and high > 20 * self.step)

    @property
    def wants_log(self) -> bool:
        """Whether to open on the log scale: a plain one is squashed, and few values are lost."""
        (low, high), median = self.main, self.rest.quantiles(0.5)
        is_squashed = bool(median - low < SQUASHED**2 * (high - low))
        zeros = self.whole.counts[self.whole.values == 0].sum()
        return self.is_skewed and is_squashed and bool(zeros <= STRAY_SHARE * self.whole.size)

    def bin_width(self, wanted: float) -> float:
        """Near `wanted`, and a whole number of steps, or the bars would alternate."""
        grain = self.recording.grain
        return max(1, round(wanted / grain)) * grain if grain else short(wanted)


def _is_code(value: float, low: float, high: float) -> bool:
    """Whether a pile is too far from the other values to be a measurement, or a whole share."""
    reach = CODE_DISTANCE * (high - low)
    is_whole_share = value in WHOLE_SHARES and 0 <= low <= high <= value
    return not (low - reach <= value <= high + reach or is_whole_share)


def short(value: float) -> float:
    """Rounded to two digits, so that a slider shows the very number in use."""
    return float(f"{value:.2g}")


def edges_over(window: Range, h: float, origin: float) -> Array:
    """Edges h apart that cover the window with two bins or more, one of them at `origin`."""
    low, high = (math.floor((end - origin) / h) for end in window)
    return origin + h * np.arange(low, max(high, low + 1) + 2)
