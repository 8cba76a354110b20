"""Two columns, in the forms that the estimates in the plane need."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from lessons.estimators import select_bandwidth
from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules import Recording
from lessons.estimators.sample import Sample
from lessons.figures.explore.quantity import Axis, Quantity
from lessons.figures.explore.rows import rows_of, written_out
from lessons.figures.explore.spread import even_offsets, spread_in_plane
from lessons.figures.explore.survey import Survey
from lessons.figures.tally import Tally

MOST_DOTS = 400
MOST_ROWS = 100_000  # of a frequency table, for k-NN: a search among uneven counts is slow

Part = tuple[bool, bool]  # whether the rows' x and their y lie on a pile


@dataclass(frozen=True, eq=False)
class Pair:
    sample: Sample
    surveys: list[Survey]
    recorded: Sample  # for the dots: the sample, unless that had to be spread
    share: float = 1.0  # of all the observations

    @classmethod
    def of(cls, sample: Sample, quantities: list[Quantity]) -> "Pair":
        tallies = (Tally.of(values, sample.weights) for values in sample.points.T)
        return cls(sample, list(map(Survey, quantities, tallies)), sample)

    def of_logarithms(self) -> "Pair | None":
        """Of the skewed columns, if any. Steps are uneven there, so the values are spread first."""
        skewed = [survey.is_skewed for survey in self.surveys]
        is_positive = self.sample.points[:, skewed].min(axis=1, initial=np.inf) > 0
        if not any(skewed) or not is_positive.any():
            return None
        kept = rows_of(self.sample, is_positive)
        if not np.ptp(kept.points, axis=0).all():
            return None

        def logarithms(sample: Sample) -> Sample:
            points = np.array(sample.points)
            points[:, skewed] = np.log10(np.abs(points[:, skewed]))
            return as_sample(points, counts=sample.weights)

        steps = [s.recording if s.is_skewed else Recording() for s in self.surveys]
        quantities = [
            Quantity(f"log₁₀ of {Axis(s.quantity).label}") if s.is_skewed else s.quantity
            for s in self.surveys
        ]
        logs = Pair.of(logarithms(spread_in_plane(kept, steps)), quantities)
        return replace(logs, recorded=logarithms(kept), share=kept.size / self.sample.size)

    @cached_property
    def h(self) -> Array:
        given, least = np.transpose([(s.class_h, s.step / 2) for s in self.surveys])
        if given.all():
            return given
        return np.where(given, given, np.maximum(least, select_bandwidth(self.sample)))

    @cached_property
    def parts(self) -> dict[Part, Sample]:
        on_x, on_y = map(Survey.on_a_pile, self.surveys, self.sample.points.T)
        kinds = product((False, True), repeat=2)
        rows = {(x, y): (on_x == x) & (on_y == y) for x, y in kinds}
        return {kind: rows_of(self.sample, keep) for kind, keep in rows.items() if keep.any()}

    @cached_property
    def spread(self) -> Sample:
        return self._spread(self.sample)

    def _spread(self, sample: Sample) -> Sample:
        return spread_in_plane(sample, [survey.recording for survey in self.surveys])

    @property
    def off_the_piles(self) -> Sample:
        """All the rows, if each is on a pile."""
        return self.parts.get((False, False), self.sample)

    @cached_property
    def scaled(self) -> Sample:
        """For k-NN, which would spread a pile over the empty space beside it.

        In units of h, or the axis with the larger numbers would decide the neighbours.
        """
        rows = written_out(self.off_the_piles, MOST_ROWS)
        spread = self.spread if rows is self.sample else self._spread(rows)
        # Ties with no step would make poles, and a tree would have to look at every copy.
        is_tied = [s.whole.has_ties and not s.recording.step for s in self.surveys]
        return as_sample(spread.points / self.h + even_offsets(spread.n) * is_tied)

    @cached_property
    def dots(self) -> Array:
        """Some rows at random, and the outermost, so that a rare value is seen."""
        sample, random = self.recorded, np.random.default_rng(0)
        if sample.n <= MOST_DOTS:
            return sample.points
        shares = None if sample.weights is None else sample.shares
        rows = random.choice(sample.n, MOST_DOTS, replace=False, p=shares)
        ends = [end(values) for values in sample.points.T for end in (np.argmin, np.argmax)]
        return sample.points[np.union1d(rows, ends)]
