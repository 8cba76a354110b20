"""The three estimates of one column, within the bounds that it has."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lessons.estimators import KNN, Histogram, Parzen, select_bandwidth, select_bin_width
from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.sample import Sample
from lessons.figures.explore.rows import rows_of
from lessons.figures.explore.spread import centred, spread_on_line
from lessons.figures.explore.survey import WHOLE_SHARES, Survey, edges_over
from lessons.figures.tally import Range, Tally

OPEN = -np.inf, np.inf
SEEN_SPILL = 0.01  # of the area; less cannot be seen in a panel
COMMON_END = SEEN_SPILL / 0.16  # of the samples; a bump of half a bar spills 16% past its bar
FEWEST_PARTS = 4000  # of a rounded sample in all; with fewer, the k-NN curve has teeth


@dataclass(frozen=True, eq=False)
class Estimates:
    """Of the samples that are on no pile. Their area is `share`, those samples' part of all."""

    survey: Survey
    share: float
    limits: Range  # that no value can pass
    with_ties: Sample | None = None  # for the rules, if the survey's values were already spread

    @classmethod
    def of(cls, survey: Survey, bounds: Range | None) -> "Estimates":
        """Without `bounds`, reflected at each natural limit that Parzen would spill over."""
        estimates = cls(survey, survey.rest.size / survey.whole.size, bounds or OPEN)
        if bounds or survey.period:
            return estimates
        limits = _natural_limits(survey)
        spills = np.greater(estimates.spilt(replace(estimates, limits=limits).ends), SEEN_SPILL)
        low, high = np.where(spills, limits, OPEN)
        return replace(estimates, limits=(low, high)) if spills.any() else estimates

    @cached_property
    def ends(self) -> Range:
        """The limits, moved to the ends of steps: a count of 0 reaches down to -0.5."""
        survey, (low, high) = self.survey, self.limits
        if not survey.step:
            return self.limits
        least, greatest = survey.rest.extent
        # The step of a pile at a limit has no other values, so the estimates stop before it.
        on_low, on_high = survey.on_a_pile(self.limits)
        low = survey.step_around(low)[1] if on_low else low
        high = survey.step_around(high)[0] if on_high else high
        return min(low, survey.step_around(least)[0]), max(high, survey.step_around(greatest)[1])

    @property
    def bounds(self) -> tuple[float | None, float | None] | None:
        low, high = (end if np.isfinite(end) else None for end in self.ends)
        return None if self.ends == OPEN else (low, high)

    @cached_property
    def h(self) -> float:
        h: float = self.survey.class_h or select_bandwidth(self._ruled, bounds=self.bounds)
        return max(h, self.survey.recording.grain / 2)

    @cached_property
    def bin_width(self) -> float:
        survey = self.survey
        return survey.step if survey.is_discrete else select_bin_width(self._ruled, "auto")

    @property
    def _ruled(self) -> Sample:
        return self.with_ties or self.survey.rest_sample

    @cached_property
    def sample(self) -> Sample:
        survey = self.survey
        if not survey.recording.step:
            return survey.rest_sample
        values = np.clip(centred(survey.rest.values, survey.recording), *self.ends)
        return survey.sample_of(Tally.of(values, survey.rest.counts))

    @cached_property
    def _parts(self) -> int:
        """Into how many each sample is cut, when it is spread."""
        return math.ceil(FEWEST_PARTS / self.sample.size) if self.survey.recording.grain else 1

    @cached_property
    def _over_steps(self) -> Sample:
        return spread_on_line(self.sample, self.survey.recording.step, self._parts)

    @cached_property
    def _for_neighbours(self) -> Sample:
        """Spread over heaps too, and mirrored, so that a ball which crosses a bound fills up."""
        spread = spread_on_line(self.sample, self.survey.recording.grain or self.h, self._parts)
        images = [2 * end - spread.points for end in self.ends if np.isfinite(end)]
        if not images:
            return spread
        counts = None if spread.weights is None else np.tile(spread.weights, 1 + len(images))
        return as_sample(np.concatenate([spread.points, *images]), counts=counts)

    @property
    def least_k(self) -> int:
        """Enough to smooth over the places among which a value is spread."""
        counts = self._for_neighbours.weights
        return 2 if counts is None else max(2, 8 * int(counts.max()) // self._parts)

    def histogram(self, h: float, origin: float, window: Range) -> tuple[Array, Array]:
        """The edges that cover the window, and the bars' heights."""
        edges, (low, high) = edges_over(window, h, origin), self.ends
        # A sliver of a bin beside a bound would be all noise, so it joins its neighbour.
        inner = edges[(edges > low + h / 3) & (edges < high - h / 3)]
        edges = np.union1d(inner, np.clip(edges[[0, -1]], low, high))
        if self.survey.period:
            edges = edges[edges < window[1] + 0.999 * h]  # the next bar is the first again
            heights = Histogram(self._over_steps, h=h, x0=origin).pdf(edges[:-1] + h / 2)
        else:
            heights = Histogram(self._over_steps, bins=edges).density
        return edges, self.share * heights

    def neighbours(self, k: int, x: Array) -> Array:
        size = self.sample.size
        k = min(k, size)
        radius = KNN(self._for_neighbours, k=k * self._parts).radius(x)
        # A sample on a bound meets its own image, and the radius may be 0.
        return self.share * k / (size * 2 * np.maximum(radius, 1e-3 * self.h / size))

    def parzen(self, sample: Sample, h: float, kernel: str, x: Array) -> Array:
        """`sample` is this one's, which a view may have pooled."""
        return self.share * Parzen(sample, h=h, kernel=kernel, bounds=self.bounds).pdf(x)

    def spilt(self, ends: Range) -> tuple[float, float]:
        """The area of the default Parzen estimate past each end."""
        if ends == OPEN:
            return 0, 0
        below, up_to = Parzen(self.sample, h=self.h, bounds=self.bounds).cdf(ends)
        return below, 1 - up_to

    def of_logarithms(self) -> "Estimates":
        """Zeros have no logarithm, and are left out."""
        survey, step = self.survey, self.survey.recording.step

        def logarithms(sample: Sample) -> Sample:
            return as_sample(np.log10(np.abs(sample.points)), counts=sample.weights)

        zeros_reach = step / 2 if survey.rest.values[0] == 0 else 0
        positive = rows_of(survey.rest_sample, survey.rest_sample.points[:, 0] > zeros_reach)
        logs = logarithms(spread_on_line(positive, step))
        low, high = (np.log10(end) if end > 0 else -np.inf for end in self.ends)
        tally = Tally.of(logs.points[:, 0], logs.weights)
        return Estimates(
            Survey(survey.quantity, tally, keeps_piles=True),
            positive.size / survey.whole.size,
            (min(low, tally.extent[0]), max(high, tally.extent[1])),
            logarithms(positive) if step else None,
        )


def _natural_limits(survey: Survey) -> Range:
    """The nearest floor and ceiling that no value passes.

    Only these are taken for one: 0, a share of 1 or 100%, a pile at the end of the data, and the
    last of a few different values, unless it is rare.
    """
    least, greatest = survey.rest.extent
    limits = [pile.value for pile in survey.piles]
    if survey.is_discrete:
        is_common = survey.rest.counts[[0, -1]] > COMMON_END * survey.rest.size
        limits += np.compress(is_common, (least, greatest)).tolist()
    is_amount = least >= 0 and not survey.quantity.start
    floor = max(end for end in (*limits, *[0.0] * is_amount, -np.inf) if end <= least)
    ceiling = min(end for end in (*limits, *WHOLE_SHARES * is_amount, np.inf) if end >= greatest)
    return floor, ceiling
