"""The checks on samples, with their weights or counts and their period."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array, Mask, frozen, wrap
from lessons.estimators.labels import by_row_labels, column_names
from lessons.estimators.reals import as_numbers, masked_rows
from lessons.estimators.sample import Sample

MAX_DIMENSIONS = 100  # by then, h^d and a ball's volume near the limits of floats
MAX_MAGNITUDE = 1e150  # squared distances must not overflow
MAX_COUNT = 2**53  # floats hold every whole number up to here
MAX_COLUMNS_OF_FEW_ROWS = 10  # a table wider than this and than it is long was transposed


def as_sample(
    samples: ArrayLike | Sample,
    weights: ArrayLike | None = None,
    *,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> Sample:
    """Check and copy observations of shape (N,) or (N, d). A `Sample` passes through.

    >>> as_sample([1, 2, 9], weights=[1, 3, 0]).shares
    array([0.25, 0.75])
    >>> as_sample([-1, 25], counts=[3, 4], period=(0, 24)).points.ravel()
    array([23.,  1.])
    """
    if not isinstance(samples, Sample):
        sample = _checked(samples, weights, counts)
    elif weights is None and counts is None:
        sample = samples
    else:
        weighted = _checked(samples.points, weights, counts)
        sample = replace(
            weighted, epsilon=samples.epsilon, period=samples.period, names=samples.names
        )
    return sample if period is None else _on_circle(sample, period)


def _checked(samples: Any, weights: ArrayLike | None, counts: ArrayLike | None) -> Sample:
    if weights is not None and counts is not None:
        raise ValueError(
            "Give counts or weights, not both. With a number for h, weights=counts * weights "
            "gives the estimate that you mean."
        )
    points, epsilon = as_numbers(samples, "samples")
    points = _as_table(points)
    absent = masked_rows(samples, len(points))
    masses = None
    if weights is not None or counts is not None:
        name, given = ("weights", weights) if counts is None else ("counts", counts)
        masses, absent = _as_weights(by_row_labels(given, samples, name), name, len(points), absent)
        masses = frozen(masses.copy() if absent is None else masses[~absent])
    points = points.copy() if absent is None else points[~absent]
    if len(points) == 0:
        raise ValueError("Every sample is masked, or has count or weight 0. Keep at least one.")
    counted = counts is not None
    sample = Sample(frozen(points), masses, epsilon, counted, names=column_names(samples))
    for low, high in sample.extent:
        if not -MAX_MAGNITUDE <= low <= high <= MAX_MAGNITUDE:
            _require_finite(points, "samples")
            raise ValueError(f"Samples must lie within ±{MAX_MAGNITUDE:g}. Use larger units.")
    return sample


def _on_circle(sample: Sample, period: Any) -> Sample:
    if sample.d > 1:
        raise ValueError("period works in one dimension only. Leave it out, or use one column.")
    ends, _ = as_numbers(period, "period")
    if ends.shape != (2,) or not -MAX_MAGNITUDE <= ends[0] < ends[1] <= MAX_MAGNITUDE:
        raise ValueError(
            "period must be the two ends (low, high) that meet, such as (0, 24) or (0, 360), "
            f"not {period}."
        )
    low, high = ends.tolist()
    return replace(sample, points=frozen(wrap(sample.points, low, high)), period=(low, high))


def _as_table(points: Array) -> Array:
    if points.size == 0:
        raise ValueError("The sample is empty. Give at least one observation.")
    if points.ndim not in (1, 2):
        raise ValueError(
            f"Samples need shape (N,) or (N, d), where rows are observations, not {points.shape}."
        )
    points = points.reshape(len(points), -1)
    n, d = points.shape
    if d > max(n, MAX_COLUMNS_OF_FEW_ROWS):
        raise ValueError(
            f"Shape {points.shape} means {n} point(s) in {d} dimensions, because rows are "
            "observations. Transpose the samples: samples.T."
        )
    if d > MAX_DIMENSIONS:
        raise ValueError(f"The samples have {d} columns. Keep at most {MAX_DIMENSIONS}.")
    return points


def _as_weights(given: Any, name: str, n: int, absent: Mask | None) -> tuple[Array, Mask | None]:
    """Checked "weights" or "counts", with 0 for each masked row; and the rows with 0, if any."""
    values, _ = as_numbers(given, name)
    if values.shape not in ((n,), (n, 1)):
        raise ValueError(f"Give one {name[:-1]} per sample: shape ({n},), not {values.shape}.")
    values = values.ravel()
    for masked in absent, masked_rows(given, n):
        if masked is not None:
            values = np.where(masked, 0.0, values)
    least = values.min()
    if not 0 <= least <= values.max() <= np.finfo(float).max / n:
        _require_finite(values, name)
        if least < 0:
            raise ValueError(f"{np.sum(values < 0)} of the {name} are negative. Use 0 or more.")
        raise ValueError(f"The sum of the {name} overflows. Divide them by the largest.")
    if name == "counts" and ((values != np.floor(values)).any() or values.sum() > MAX_COUNT):
        raise ValueError(
            f"counts must be whole numbers, {MAX_COUNT:.0e} at most in all. Give shares or "
            "percentages as weights=."
        )
    return values, None if least > 0 else values == 0


def _require_finite(values: Array, name: str) -> None:
    missing = np.sum(~np.isfinite(values).reshape(len(values), -1).all(axis=1))
    if missing:
        keep = "np.isfinite(a).all(axis=1)" if values[0].size > 1 else "np.isfinite(a)"
        pandas = "" if np.isinf(values).any() else ", or .dropna() in pandas"
        raise ValueError(
            f"{missing} of the {len(values)} {name} are missing (NaN, None) or infinite. "
            f"Drop those rows: a[{keep}]{pandas}."
        )
