"""The default bandwidth in more than one dimension."""

from dataclasses import replace

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.rules.column import spread_column
from lessons.estimators.rules.leave_one_out import distinct_rows, log_left_out, without_copies
from lessons.estimators.rules.pairs import PairSums
from lessons.estimators.rules.plug_in import auto, scott
from lessons.estimators.rules.recording import off_the_piles, read
from lessons.estimators.rules.search import ladder, lowest_dip
from lessons.estimators.sample import Sample

SUBSAMPLE = 1500  # samples that are cross-validated in more than one dimension: about 0.1 s
FEWEST_TO_VALIDATE = 20  # with fewer samples, the score's dips are all chance
MOST_NARROWING = 8  # enough for a correlation of 0.997


def auto_per_axis(sample: Sample) -> Array:
    """Each axis' own `auto`, widened for d dimensions, and narrowed for dependent axes."""
    widths, floors, centre = np.empty((3, sample.d))
    for axis in range(sample.d):
        spread_column(sample, axis)  # refuses a constant column
        reading = read(sample, axis)
        column, passband = reading.column, reading.passband
        widths[axis] = auto(PairSums(column, passband)) * scott(column, sample.d) / scott(column)
        floors[axis], centre[axis] = passband.least_h, column.median
    rest = off_the_piles(sample)  # a pile on one axis is a ridge with no width
    part = _subsample(replace(rest, points=(rest.points - centre) / widths))
    return np.maximum(widths * _joint_factor(part, rest.size, floors / widths), floors)


def _subsample(sample: Sample) -> Sample:
    """At most SUBSAMPLE samples: the same ones, whatever the rows' order or their tabulation."""
    if sample.size <= SUBSAMPLE:
        return distinct_rows(sample)
    rng = np.random.default_rng(0)
    order = np.argsort(sample.points @ rng.normal(size=sample.d))
    ranks = rng.choice(sample.size, SUBSAMPLE, replace=False)
    if sample.counted and sample.weights is not None:
        rows = order[np.cumsum(sample.weights[order]).searchsorted(ranks, side="right")]
    else:
        rows = order[ranks]
    weights = None if sample.counted or sample.weights is None else sample.weights[rows]
    return distinct_rows(Sample(sample.points[rows], weights))


def _joint_factor(part: Sample, n: int, floors: Array) -> float:
    """Least-squares cross-validation of one factor on all widths.

    No single axis shows that the data lie along a ridge or a ring, which calls for a narrower
    kernel. The score is noisy, so it may only narrow the kernel.
    """
    wider = (n / part.size) ** (1 / (part.d + 4))  # fewer rows need a wider kernel
    if not floors.all():
        part = without_copies(part)
    if part.effective_size < FEWEST_TO_VALIDATE:
        return 1.0
    low = min(max(wider / MOST_NARROWING, floors.max()), wider)
    widths = ladder(low, 2 * wider)
    # Two rungs up the ladder is sqrt(2) h, where the pair sums give the integral of p-hat^2.
    left_out = np.exp(log_left_out(part, widths[:2], len(widths) // 2))
    shares, h = part.shares, widths[2:]
    squared = left_out[:-2] @ (shares * (1 - (1 / part.size if part.counted else shares)))
    squared += (4 * np.pi * h**2) ** (-part.d / 2) / part.effective_size
    return min(lowest_dip(h, squared - 2 * left_out[2:] @ shares) / wider, 1.0)
