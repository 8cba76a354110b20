"""One axis of a sample as a frequency table, with the statistics that rules are made of.

Rows and their frequency table become the same `Column`, so no rule can tell them apart.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lessons.estimators.arrays import EPSILON, Array, Indices
from lessons.estimators.fast.ordered import in_order
from lessons.estimators.sample import Sample

FAR_OUT = 3  # IQRs beyond the quartiles: Tukey's outer fences
TIED_WITHIN = 1e-11  # of the IQR: what arithmetic loses, and far below any instrument's precision
BUNCHED_WITHIN = 1e-4  # of the IQR: what float32 loses on values 1000 times as large
TIGHT = 0.01  # a bunch's width over the gap to the next: less than a line on a plot
FEWEST_BUNCHES = 3  # between the quartiles; fewer are a density's own narrow peaks


@dataclass(frozen=True, eq=False)
class Column:
    values: Array  # distinct and ascending
    shares: Array  # of the whole weight, at each value; they sum to 1
    counts: Array  # of the samples at each value
    size: float  # the effective sample size
    period: float = 0.0  # the length of the circle on which the values lie; 0 on a line

    @classmethod
    def untied(cls, values: Array, weights: Array | None = None, period: float = 0.0) -> "Column":
        """One sample at each of the ascending values."""
        ones = np.broadcast_to(1.0, len(values))
        if weights is None:
            return cls(
                values, np.broadcast_to(1 / len(values), len(values)), ones, len(ones), period
            )
        shares = weights / weights.sum()
        # Rounded, so that equal weights give exactly N.
        return cls(values, shares, ones, round(1 / float(shares @ shares), 6), period)

    def merged(self, tolerance: float) -> "Column":
        """With each value that is within `tolerance` of the one before it joined to that one."""
        is_new = np.diff(self.values) > tolerance
        if is_new.all():
            return self
        starts = np.flatnonzero(np.append(True, is_new))
        shares, counts = (np.add.reduceat(each, starts) for each in (self.shares, self.counts))
        return replace(self, values=self.values[starts], shares=shares, counts=counts)

    def with_near_ties_joined(self) -> "Column":
        """With values joined that only arithmetic or a trace of noise has parted.

        Such values come in tight bunches, so many gaps are tiny and yet add up to nothing.
        Chance cannot do both.
        """
        first, last = self.values.searchsorted(self.quartiles[::2])
        gaps = np.diff(self.values[first : last + 1])
        is_near = gaps < BUNCHED_WITHIN * self.iqr
        wide = gaps[~is_near]
        if FEWEST_BUNCHES <= len(wide) <= 3 * is_near.sum():
            bunch = gaps[is_near].sum() / len(wide)
            if bunch < TIGHT * np.median(wide):
                return self.merged(BUNCHED_WITHIN * self.iqr)
        return self.merged(self.tolerance) if self.has_ties else self

    def thinned(self, counts: Array) -> "Column":
        """With only `counts` of the samples at each value, and without the values that have 0."""
        kept = np.flatnonzero(counts)
        counts, shares = counts[kept], (self.shares * counts / self.counts)[kept]
        shares /= shares.sum()
        change = (self.shares**2 / self.counts).sum() / (shares**2 / counts).sum()
        return Column(self.values[kept], shares, counts, self.size * float(change), self.period)

    @cached_property
    def has_ties(self) -> bool:
        return bool(self.counts.strides[0] and self.counts.max() > 1)  # a stride of 0: all are 1

    @property
    def crowding(self) -> float:
        """How many samples share a sample's value on average, itself included."""
        return float(self.shares @ self.shares) * self.size

    @property
    def range(self) -> float:
        return float(self.values[-1] - self.values[0])

    @property
    def median(self) -> float:
        return self.quartiles[1]

    @cached_property
    def distinct_pairs(self) -> float:
        """The weight of all pairs i != j. With one overwhelming weight, 1 - 1 / size cancels."""
        if self.size >= 2:
            return 1 - 1 / self.size
        apart = 2 * float(self.shares[1:] @ np.cumsum(self.shares[:-1]))
        return max(apart, 1 - 1 / self.size) if self.has_ties else apart

    @cached_property
    def sd(self) -> float:
        """The standard deviation, with N - 1."""
        deviations = self.values - self.median
        deviations /= self.range  # so that squares neither overflow nor vanish
        deviations -= np.einsum("i,i", self.shares, deviations)
        squares = np.einsum("i,i,i", self.shares, deviations, deviations)
        return self.range * math.sqrt(squares / self.distinct_pairs)

    @cached_property
    def quartiles(self) -> list[float]:
        """The quantile function's mean over one sample's share of probability at each quartile.

        With equal weights, that is NumPy's and R's linear interpolation.
        """
        cumulative, width = np.cumsum(self.shares), 1 / self.size
        quartiles = []
        for p in (0.25, 0.5, 0.75):
            start = p * (1 - width)
            first, last = cumulative.searchsorted((start, start + width))
            covered = np.minimum(cumulative[first : last + 1] - start, width)
            rises = np.diff(self.values[first : last + 1])
            quartiles.append(float(self.values[first] + rises @ (1 - covered[:-1] / width)))
        return quartiles

    @property
    def iqr(self) -> float:
        """The interquartile range; 0 if the middle half is one value, or one sample's weight."""
        iqr = self.quartiles[2] - self.quartiles[0]
        return iqr if self.size >= 2 and iqr > 4 * EPSILON * abs(self.median) else 0.0

    @property
    def bulk(self) -> tuple[float, float]:
        """The least and greatest value that are not far out; of all, if the IQR is 0."""
        margin = FAR_OUT * self.iqr or math.inf
        first = self.values.searchsorted(self.quartiles[0] - margin)
        last = self.values.searchsorted(self.quartiles[2] + margin, side="right") - 1
        return float(self.values[first]), float(self.values[last])

    @property
    def tolerance(self) -> float:
        """Values no farther apart than this are tied, as 0.1 + 0.2 and 0.3 are."""
        return TIED_WITHIN * self.iqr or min(
            TIED_WITHIN * self.range, 4 * EPSILON * abs(self.median)
        )

    @property
    def spread(self) -> float:
        """An sd that outliers cannot inflate: a normal's IQR is 1.349 of its sd."""
        return min(self.sd, self.iqr / 1.349) if self.iqr else self.sd


def sorted_column(sample: Sample, axis: int = 0) -> Column:
    """One axis in order. A circle is cut open where the data say, not where the user did."""

    def tabulate() -> Column:
        along = sample if sample.d == 1 else replace(sample, points=sample.points[:, [axis]])
        column = _tabulated(in_order(along))  # in one dimension, the estimators share this sort
        return _cut_open(column, sample.period[1] - sample.period[0]) if sample.period else column

    return sample.recall(("column", axis), tabulate)


def _tabulated(ordered: Sample) -> Column:
    values, weights = ordered.points[:, 0], ordered.weights
    if weights is not None and not ordered.counted:
        return Column.untied(values, weights).merged(0)
    is_new = values[1:] != values[:-1]
    if ordered.size == len(values) and is_new.all():
        return Column.untied(values)
    starts: Indices = np.flatnonzero(np.append(True, is_new))
    if weights is None:
        counts = np.diff(starts, append=float(len(values)))
    else:
        counts = np.add.reduceat(weights, starts)
    return Column(values[starts], counts / ordered.size, counts, ordered.size)


def _cut_open(column: Column, period: float) -> Column:
    """The circle unrolled from the gap that leaves the values with the least variance."""
    turns = (column.values - column.values[0]) / period
    moved = np.cumsum(column.shares) - column.shares  # the share that each cut moves up a turn
    moment = np.cumsum(column.shares * turns) - column.shares * turns
    cut = int((2 * moment + moved * (1 - moved - 2 * (column.shares @ turns))).argmin())
    values = np.concatenate([column.values[cut:], column.values[:cut] + period])
    shares, counts = np.roll(column.shares, -cut), np.roll(column.counts, -cut)
    return Column(values, shares, counts, column.size, period).merged(0)


def spread_column(sample: Sample, axis: int = 0) -> Column:
    """The sorted axis, refused if it has no spread for a rule to measure."""
    column = sorted_column(sample, axis)
    if column.range <= 2 * EPSILON * abs(column.values[0]):
        where = f" in column {axis}" if sample.d > 1 else ""
        raise ValueError(
            f"Every sample{where} equals {column.values[0]:g}, so there is no spread for a rule "
            "to measure. Check the data. Give h as a number to use an estimator all the same."
        )
    return column


def require_one_dimension(sample: Sample, what: str, remedy: str = "Give one column.") -> None:
    if sample.d > 1:
        raise ValueError(
            f"{what} works in one dimension only, and the samples have {sample.d} columns "
            f"(rows are observations). {remedy}"
        )


def per_axis(values: Any) -> Any:
    """A float in one dimension, and an array with one number per axis in more."""
    return float(values[0]) if len(values) == 1 else np.array(values)
