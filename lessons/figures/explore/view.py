"""One way of looking at one column: a stretch of an axis, and the three estimates on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lessons.estimators import KNN, Histogram, Parzen, select_bandwidth, select_bin_width
from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.sample import Sample
from lessons.figures.explore.quantity import Axis
from lessons.figures.explore.spread import centred, spread_on_line
from lessons.figures.explore.survey import LOG, Range, Survey, edges_over, rows_of, short

OPEN = -np.inf, np.inf
MOST_BINS = 100  # at the default width: a panel is about 300 pixels wide
FINEST = 400  # the view over the default h: a narrower bump is thinner than a pixel
SEEN_SPILL = 0.01  # of the area; less cannot be seen in a panel
ROUND_PARTS = 720  # its divisors cut 24 hours and 360 degrees into round bins


@dataclass(frozen=True, eq=False)
class Estimates:
    """Of the samples that are on no pile. Their area is `share`, those samples' part of all."""

    survey: Survey
    share: float
    ends: Range
    with_ties: Sample | None = None  # for the rules, if the survey's values were already spread

    @cached_property
    def bounds(self) -> tuple[float | None, float | None] | None:
        low, high = (end if np.isfinite(end) else None for end in self.ends)
        return None if self.ends == OPEN else (low, high)

    @cached_property
    def h(self) -> float:
        rule = 0 if self.survey.is_discrete else select_bandwidth(self._ruled, bounds=self.bounds)
        return max(rule, self.survey.recording.grain / 2)

    @cached_property
    def bin_width(self) -> float:
        survey = self.survey
        return (
            survey.recording.grain if survey.is_discrete else select_bin_width(self._ruled, "auto")
        )

    @property
    def _ruled(self) -> Sample:
        return self.with_ties or self.survey.rest

    @cached_property
    def rest(self) -> Sample:
        rest, recording = self.survey.rest, self.survey.recording
        if not recording.step:
            return rest
        values = np.clip(centred(self.survey.column.values, recording), *self.ends)
        return as_sample(values, counts=self.survey.column.counts, period=rest.period)

    @cached_property
    def spread(self) -> Sample:
        return spread_on_line(self.rest, self.survey.column, self.survey.recording, self.h)

    @cached_property
    def mirrored(self) -> Sample:
        """With its image in each bound, so that a ball which crosses one still fills up."""
        points, counts = self.spread.points, self.spread.weights
        images = [points, *(2 * end - points for end in self.ends if np.isfinite(end))]
        if len(images) == 1:
            return self.spread
        counts = None if counts is None else np.tile(counts, len(images))
        return as_sample(np.concatenate(images), counts=counts)

    @property
    def least_k(self) -> int:
        """Enough to smooth over the parts into which a value is spread."""
        return 2 if self.spread.weights is None else 8 * int(self.spread.weights.max())

    def histogram(self, h: float, origin: float, window: Range) -> tuple[Array, Array]:
        """The edges that cover the window, and the bars' heights."""
        edges, (low, high) = edges_over(window, h, origin), self.ends
        # A sliver of a bin beside a bound would be all noise, so it joins its neighbour.
        inner = edges[(edges > low + h / 3) & (edges < high - h / 3)]
        edges = np.union1d(inner, np.clip(edges[[0, -1]], low, high))
        counted = self.spread if self.survey.recording.step else self.rest
        if counted.period:
            heights = Histogram(counted, h=h, x0=origin).pdf(edges[:-1] + h / 2)
        else:
            heights = Histogram(counted, bins=edges).density
        return edges, self.share * heights

    def neighbours(self, k: int, x: Array) -> Array:
        k = min(k, self.spread.size)
        # A sample on a bound meets its own image, and the volume may be 0.
        volume = 2 * np.maximum(KNN(self.mirrored, k=k).radius(x), 1e-3 * self.h / self.rest.size)
        return self.share * k / (self.spread.size * volume)

    def parzen(self, h: float, kernel: str, x: Array) -> Array:
        return self.share * Parzen(self.rest, h=h, kernel=kernel, bounds=self.bounds).pdf(x)

    def of_logarithms(self) -> "Estimates":
        """Zeros have no logarithm, and are left out."""
        survey = self.survey
        step = survey.recording.step
        zeros_reach = step / 2 if survey.column.values[0] == 0 else 0

        def logarithms(sample: Sample) -> Sample:
            positive = rows_of(sample, sample.points[:, 0] > zeros_reach)
            return as_sample(np.log10(positive.points), counts=positive.weights)

        logs = logarithms(self.spread if step else survey.rest)
        low, high = (np.log10(end) if end > 0 else -np.inf for end in self.ends)
        share = self.share * logs.size / self.spread.size
        return Estimates(
            Survey(survey.quantity, logs),
            share,
            (low, high),
            logarithms(survey.rest) if step else None,
        )


@dataclass(frozen=True, eq=False)
class View:
    estimates: Estimates
    values: Range  # the least and the greatest in view
    is_log: bool = False

    @cached_property
    def h(self) -> float:
        return short(max(self.estimates.h, np.ptp(self.values) / FINEST))

    @cached_property
    def window(self) -> Range:
        """The values, with room for the tails of their bumps."""
        survey, (low, high) = self.estimates.survey, self.values
        if period := survey.whole.period:
            start = survey.recording._replace(grain=survey.recording.step).edge_below(period[0])
            return start, start + period[1] - period[0]
        margin = max(2.5 * self.h, 0.03 * (high - low))
        first, last = np.clip([low - margin, high + margin], *self.estimates.ends)
        # A pile needs room for its line, and a code such as -999 may lie past a bound.
        room = 0.03 * (high - low) * survey.on_a_pile(np.array(self.values))
        return min(first, low - room[0]), max(last, high + room[1])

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
        if not survey.whole.period:
            return survey.bin_width(width)
        turn, step = np.ptp(survey.whole.period), survey.recording.step
        parts = round(turn / step) if step > turn / MOST_BINS else ROUND_PARTS
        widths = [turn / count for count in range(2, parts + 1) if parts % count == 0] or [turn]
        return float(min(widths, key=lambda choice: abs(np.log(choice / width))))

    @property
    def origin(self) -> float:
        """A good place for an edge: between two steps, at a bound, or at a round number."""
        survey = self.estimates.survey
        if survey.whole.period:
            return self.window[0]
        if survey.recording.grain:
            return survey.recording.edge_below(self.values[0])
        ends = (end for end in self.estimates.ends if self.window[0] <= end <= self.window[1])
        return next(ends, self.bin_width * np.floor(self.values[0] / self.bin_width))


def views_of(survey: Survey, bounds: Range | None) -> dict[str, View]:
    """Each view that the column needs, starting with the one to open on."""
    ends = _natural_bounds(survey) if bounds is None else _widened(bounds, survey)
    estimates = Estimates(survey, survey.rest.size / survey.whole.size, ends)
    views = {name: View(estimates, values) for name, values in survey.ranges.items()}
    if not survey.is_skewed:
        return views
    logs = estimates.of_logarithms()
    log = {LOG: View(logs, logs.survey.whole.extent[0], is_log=True)}
    return log | views if survey.wants_log else views | log


def spilt(estimates: Estimates, ends: Range) -> tuple[float, float]:
    """The area of the default Parzen estimate past each end."""
    below, up_to = Parzen(estimates.rest, h=estimates.h, bounds=estimates.bounds).cdf(ends)
    return below, 1 - up_to


def _widened(bounds: Range, survey: Survey) -> Range:
    """A recorded value stands for its whole step, so a count of 0 reaches down to -0.5."""
    recording = survey.recording
    step = recording.grain if survey.is_discrete else recording.step
    if not step:
        return bounds
    least, greatest = map(recording._replace(grain=step).edge_below, survey.column.values[[0, -1]])
    return min(bounds[0], least), max(bounds[1], greatest + step)


def _natural_bounds(survey: Survey) -> Range:
    """A floor or a ceiling that no value passes, and that a Parzen estimate would spill over.

    Only these are taken for one: 0, a share of 1 or 100%, a pile at the end of the data, and the
    last of a few different values.
    """
    if survey.whole.period:
        return OPEN
    least, greatest = survey.column.values[[0, -1]]
    limits = [pile.value for pile in survey.piles] + [least, greatest] * survey.is_discrete
    is_amount = bool(least >= 0 and not survey.quantity.start)
    floor = max(end for end in (*limits, *[0.0] * is_amount, -np.inf) if end <= least)
    ceiling = min(end for end in (*limits, *[1.0, 100.0] * is_amount, np.inf) if end >= greatest)
    ends = _widened((floor, ceiling), survey)
    below, above = spilt(Estimates(survey, 1, OPEN), ends)
    return ends[0] if below > SEEN_SPILL else -np.inf, ends[1] if above > SEEN_SPILL else np.inf
