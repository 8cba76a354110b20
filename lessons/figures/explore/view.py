"""One way of looking at one column: a stretch of an axis, and the widths that suit it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lessons.estimators.rules import Pile
from lessons.figures.explore.estimates import Estimates
from lessons.figures.explore.quantity import Axis
from lessons.figures.explore.survey import LOG, MOST_BINS, Survey, short
from lessons.figures.tally import Range

FINEST = 400  # the view over the default h: a narrower bump is thinner than a pixel
ROUND_PARTS = 720  # its divisors cut 24 hours and 360 degrees into round bins


@dataclass(frozen=True, eq=False)
class View:
    estimates: Estimates
    values: Range  # the least and the greatest in view
    piles: dict[Pile, float]  # in view, each with its place
    is_log: bool = False

    @cached_property
    def h(self) -> float:
        return short(max(self.estimates.h, np.ptp(self.values) / FINEST))

    @cached_property
    def window(self) -> Range:
        """The values, with room for the tails of their bumps."""
        survey, (low, high) = self.estimates.survey, self.values
        room = 0.03 * (high - low)
        if survey.period:
            start = survey.step_around(survey.period[0])[0]
            return start, start + survey.period[1] - survey.period[0]
        margin = max(2.5 * self.h, room)
        ends = list(np.clip([low - margin, high + margin], *self.estimates.ends))
        # A pile needs room for its line, and a code such as -999 may lie past a bound.
        ends += [place + side * room for place in self.piles.values() for side in (-1, 1)]
        return min(ends), max(ends)

    @cached_property
    def axis(self) -> Axis:
        quantity = self.estimates.survey.quantity
        return Axis(quantity, is_log=True) if self.is_log else Axis.over(quantity, *self.window)

    @cached_property
    def bin_width(self) -> float:
        return self.fitted(max(self.estimates.bin_width, np.ptp(self.values) / MOST_BINS))

    def fitted(self, width: float) -> float:
        """The nearest bin width that holds whole steps, and goes round a circle evenly."""
        survey = self.estimates.survey
        if not survey.period:
            return survey.bin_width(width)
        turn, step = np.ptp(survey.period), survey.step
        parts = round(turn / step) if step > turn / MOST_BINS else ROUND_PARTS
        widths = [turn / count for count in range(2, parts + 1) if parts % count == 0] or [turn]
        return float(min(widths, key=lambda choice: abs(np.log(choice / width))))

    @cached_property
    def origin(self) -> float:
        """A good place for an edge: between two steps, at a bound, or at a round number."""
        survey = self.estimates.survey
        if survey.period:
            return self.window[0]
        first = survey.rest.values[survey.rest.values.searchsorted(self.values[0])]
        if survey.recording.grain:
            return survey.recording.edge_below(first)
        ends = (end for end in self.estimates.ends if self.window[0] <= end <= self.window[1])
        return next(ends, self.bin_width * np.floor(first / self.bin_width))


def views_of(survey: Survey, bounds: Range | None) -> dict[str, View]:
    """Each view that the column needs, starting with the one to open on."""
    estimates = Estimates.of(survey, bounds)

    def piles_in(low: float, high: float) -> dict[Pile, float]:
        return {pile: pile.value for pile in survey.piles if low <= pile.value <= high}

    views = {name: View(estimates, ends, piles_in(*ends)) for name, ends in survey.ranges.items()}
    if not survey.is_skewed:
        return views
    logs = estimates.of_logarithms()
    piles = {pile: np.log10(pile.value) for pile in piles_in(*survey.main) if pile.value > 0}
    log = {LOG: View(logs, logs.survey.whole.extent, piles, is_log=True)}
    return log | views if survey.wants_log else views | log
