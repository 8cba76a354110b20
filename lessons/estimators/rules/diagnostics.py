"""What the rules see: the cross-validation scores as curves over h, and how a column was recorded.

The scores are the plain definitions, with none of the rules' guards against ties.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.reals import as_numbers
from lessons.estimators.rules.bin_widths import cv_curve
from lessons.estimators.rules.column import (
    per_axis,
    require_one_dimension,
    spread_column,
)
from lessons.estimators.rules.least_squares import lscv_curve
from lessons.estimators.rules.leave_one_out import distinct_rows, log_left_out, require_few_rows
from lessons.estimators.rules.pairs import PairSums
from lessons.estimators.rules.recording import Recording, read
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_per_axis, as_widths


def lscv_score(
    samples: ArrayLike,
    h: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> Any:
    """The least-squares score of the Gaussian estimate at each h. Lower is better.

    It is the integral of p-hat^2 less twice the mean of the leave-one-out p-hat(x_i), and its
    expectation is the MISE less R(p).

    >>> lscv_score([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2], [1, 4]).round(4)
    array([-0.0207, -0.0613])
    """
    sample = as_sample(samples, weights, counts=counts, period=period)
    require_one_dimension(sample, "lscv_score")
    return _shaped(lscv_curve(PairSums(spread_column(sample)), _widths(h)), h)


def likelihood_score(
    samples: ArrayLike,
    h: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> Any:
    """The mean of the leave-one-out log p-hat(x_i) at each h, Gaussian kernel. Higher is better.

    In d dimensions, each h serves every axis.

    >>> print(f"{likelihood_score([0, 1], h=1):.4f}")  # log of the normal density at 1
    -1.4189
    """
    sample = distinct_rows(as_sample(samples, weights, counts=counts, period=period))
    require_few_rows(sample)
    if sample.size < 2:
        raise ValueError("Leaving one sample out needs at least two samples.")
    widths = _widths(h)
    if sample.period:  # a kernel as wide as the circle is already flat
        widths = np.minimum(widths, sample.period[1] - sample.period[0])
    return _shaped(log_left_out(sample, widths) @ sample.shares, h)


def histogram_cv_score(
    samples: ArrayLike,
    h: ArrayLike,
    *,
    x0: float | None = None,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> Any:
    """The least-squares score of the histogram at each bin width h. Lower is better.

    It is (2 - (N + 1) sum (n_j / N)^2) / ((N - 1) h). Without `x0`, the bins start at the least
    sample and the last is closed. With a period, each h must cut it into whole bins.

    >>> histogram_cv_score([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2], [2, 4], x0=-4).round(4)
    array([ 0.0444, -0.0361])
    """
    sample = as_sample(samples, weights, counts=counts, period=period)
    require_one_dimension(sample, "histogram_cv_score")
    origin = None if x0 is None else float(as_per_axis(x0, 1, "x0")[0])
    column, widths = spread_column(sample), _widths(h)
    if column.period and not np.allclose(
        bins := column.period / widths, bins.round().clip(1), 1e-9
    ):
        raise ValueError(f"Each h must cut the period into whole bins: use {column.period:g} / m.")
    return _shaped(cv_curve(column, widths, origin, sample.epsilon), h)


def describe_recording(
    samples: ArrayLike | Sample,
    axis: int = 0,
    *,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> Recording:
    """What the ties in one column say of how it was recorded: its step, its heaps and its piles.

    >>> ages = np.r_[np.random.default_rng(0).normal(45, 12, 900).round(), [-999] * 100]
    >>> recording = describe_recording(ages)
    >>> recording.step, recording.grain, recording.piles
    (1.0, 1.0, (Pile(value=-999.0, count=100, share=0.1),))
    """
    return read(as_sample(samples, weights, counts=counts, period=period), axis).recording


def rounding_step(samples: ArrayLike | Sample, *, counts: ArrayLike | None = None) -> Any:
    """The step to which the samples were rounded, or 0: a float, or one per axis.

    Rounding counts only where it is coarse enough to cause ties.

    >>> rounding_step([1, 1, 1.5, 2, 2, 2.5, 2.5, 4]), rounding_step([0, 0, 0, 0.31, 1.7, 2.2])
    (0.5, 0.0)
    """
    sample = as_sample(samples, counts=counts)
    return per_axis([read(sample, axis).recording.step for axis in range(sample.d)])


def _widths(h: ArrayLike) -> Array:
    widths = as_numbers(h, "h")[0].ravel()
    return as_widths(widths, len(widths))


def _shaped(scores: Array, h: ArrayLike) -> Any:
    return scores.reshape(np.shape(h))[()]
