"""Bandwidths by name."""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from lessons.estimators.inputs import as_sample
from lessons.estimators.kernels import get_kernel
from lessons.estimators.rules.auto import auto_per_axis
from lessons.estimators.rules.column import Column, per_axis, require_one_dimension, spread_column
from lessons.estimators.rules.least_squares import lscv
from lessons.estimators.rules.likelihood import mlcv
from lessons.estimators.rules.pairs import PairSums
from lessons.estimators.rules.plug_in import (
    auto,
    improved_sheather_jones,
    scott,
    sheather_jones,
    silverman,
)
from lessons.estimators.rules.recording import read
from lessons.estimators.rules.spectrum import EVERYTHING, Passband
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_bounds, as_name

BANDWIDTH_RULES = ("silverman", "scott", "sj", "isj", "lscv", "mlcv", "auto")
_PAIR_RULES: dict[str, Callable[[PairSums], float | None]] = {
    "sj": sheather_jones,
    "isj": improved_sheather_jones,
    "lscv": lscv,
    "auto": auto,
}


def select_bandwidth(
    samples: ArrayLike | Sample,
    rule: str = "auto",
    *,
    kernel: str = "gaussian",
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
    bounds: tuple[float | None, float | None] | None = None,
) -> Any:
    """The h that `Parzen(samples, h=rule)` uses: a float, or one per axis in d > 1 dimensions.

    Parameters
    ----------
    samples : shape (N,) or (N, d).
    rule : "silverman", "scott", "sj", "isj", "lscv", "mlcv" or "auto". In more than one
        dimension: "scott", "mlcv" or "auto".
    kernel : the rule's Gaussian h is converted so that this kernel smooths as much.
    weights : one per sample. N is then the effective sample size.
    counts : how often each value was seen. The result is that of the repeated rows.
    period : (low, high) of a circle, such as (0, 24). Where it is cut makes no difference.
    bounds : (low, high) of an estimate that is reflected there. "sj", "isj", "lscv" and "auto"
        then choose h for that estimate, which has no jump at a bound to resolve.

    Examples
    --------
    >>> six_points = [-2.1, -1.3, -0.4, 1.9, 5.1, 6.2]
    >>> round(select_bandwidth(six_points, "silverman"), 3)
    2.171
    >>> round(select_bandwidth(six_points, "silverman", kernel="epanechnikov"), 3)
    4.807
    """
    rule = as_name(rule, BANDWIDTH_RULES, "bandwidth rule")
    shape, sample = get_kernel(kernel), as_sample(samples, weights, counts=counts, period=period)
    ends = () if bounds is None else as_bounds(bounds, sample)
    # A sweep over kernels asks once for each.
    widths = sample.recall(("bandwidth", rule, ends), lambda: _gaussian_widths(sample, rule, ends))
    return per_axis(widths) * shape.canonical_ratio(sample.d)


def _gaussian_widths(sample: Sample, rule: str, bounds: tuple[float, ...]) -> ArrayLike:
    sample.require_plain_weights()
    if rule == "scott":
        return [scott(spread_column(sample, axis), sample.d) for axis in range(sample.d)]
    if rule == "mlcv":
        return mlcv(sample)
    if rule == "auto" and sample.d > 1:
        return auto_per_axis(sample)
    require_one_dimension(sample, f"The rule {rule!r}", "Choose from scott, mlcv, auto.")
    column = spread_column(sample)
    if rule == "silverman":
        return [silverman(column)]

    def width(column: Column, passband: Passband) -> float:
        h = _PAIR_RULES[rule](PairSums(column, passband, bounds)) if column.size >= 2 else None
        return h or max(silverman(column), passband.least_h)

    reading = read(sample)
    h = width(reading.column, reading.passband)
    if rule == "auto" or reading.is_plain:
        return [h]
    published = width(column, EVERYTHING)
    return [h if reading.collapses(published, h) else published]
