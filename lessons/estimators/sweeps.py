"""One estimator under many settings."""

import math
from collections.abc import Callable
from itertools import groupby, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.fast import kth_distance, sums
from lessons.estimators.fast.cell_counts import many_histograms
from lessons.estimators.histogram import Histogram
from lessons.estimators.inputs import MAX_MAGNITUDE, as_sample
from lessons.estimators.knn import KNN
from lessons.estimators.parzen import Parzen
from lessons.estimators.queries import Queries, as_queries
from lessons.estimators.sample import Sample

MAX_VALUES = 100_000_000  # 800 MB
_OF_THE_SAMPLE = "weights", "counts", "period"


def sweep(
    estimator: Callable[..., Any], samples: ArrayLike, x: ArrayLike, **settings: Any
) -> Array:
    """`estimator(samples, ...).pdf(x)` for every combination of settings.

    A setting given as a list, range or array is an axis of the result, in the order of the
    keywords; the last axes are those of x. Any other setting is held fixed, and so are `weights`,
    `counts`, one `cov` and one pair of `bounds` or `period`. To hold an array of edges or per-axis
    widths fixed, put it in a list of its own.

    The sample is checked once and sorted once, and curves on a line are computed together.

    >>> x = np.linspace(-2, 5, 50)
    >>> sweep(Parzen, [0, 1, 3], x, kernel=["box", "gaussian"], h=[1, 2, 4]).shape
    (2, 3, 50)
    """
    axes = {name: list(value) for name, value in settings.items() if _is_axis(name, value)}
    fixed = {name: value for name, value in settings.items() if name not in axes}
    shape = tuple(map(len, axes.values()))
    for name, values in axes.items():
        if not values:
            raise ValueError(f"There is nothing to sweep in {name}. Give at least one value.")
    combinations = (
        fixed | dict(zip(axes, values, strict=True)) for values in product(*axes.values())
    )
    if estimator not in (Histogram, KNN, Parzen):  # any other gets the input as it came
        curves = (np.asarray(estimator(samples, **each).pdf(x)) for each in combinations)
        first = next(curves)
        _require_few_values(math.prod(shape), first.size)
        return np.array([first, *curves], dtype=float).reshape(shape + first.shape)

    sample = as_sample(samples, **{name: fixed.pop(name, None) for name in _OF_THE_SAMPLE})
    queries = as_queries(x, sample.d, sample.names)
    _require_few_values(math.prod(shape), len(queries.everything))
    densities = np.empty((math.prod(shape), len(queries.points)))
    if estimator is Parzen:
        estimates = (Parzen(sample, **each) for each in combinations)
        sums.densities(((each._bumps, each._domain) for each in estimates), queries, densities)
    elif estimator is KNN:
        rows, balls = iter(densities), (KNN(sample, **each) for each in combinations)
        for shared, group in groupby(balls, lambda ball: ball._sample):  # a period changes it
            alike = list(group)
            radii = kth_distance.radii(shared, np.array([ball.k for ball in alike]), queries)
            for ball, radius in zip(alike, radii, strict=True):
                next(rows)[:] = ball._density(radius)
    elif _are_plain_bins(sample, fixed, axes):
        low = sample.extent[0][0]
        pairs = [(float(each["h"]), float(each.get("x0", low))) for each in combinations]
        many_histograms(sample, pairs, queries, densities)
    else:
        finite = Queries.at(queries.points, queries.epsilon)
        for row, each in zip(densities, combinations, strict=True):
            row[:] = Histogram(sample, **each).pdf(finite)
    return queries.answer(densities.reshape(*shape, len(queries.points)))


def _are_plain_bins(sample: Sample, fixed: dict[str, Any], axes: dict[str, list[Any]]) -> bool:
    """Whether only h and x0 are given, as numbers that need no check, on a line without weights."""
    values = {name: [value] for name, value in fixed.items()} | axes
    least = {"h": 1 / MAX_MAGNITUDE, "x0": -MAX_MAGNITUDE}
    if sample.d > 1 or sample.period or sample.weights is not None or "h" not in values:
        return False
    return all(
        name in least
        and isinstance(value, float | int | np.integer)
        and least[name] <= value <= MAX_MAGNITUDE
        for name in values
        for value in values[name]
    )


def _require_few_values(curves: int, points: int) -> None:
    if curves * points > MAX_VALUES:
        raise ValueError(
            f"{curves:,} curves of {points:,} points are over the limit of "
            f"{MAX_VALUES:,} values. Sweep fewer settings, or use fewer points."
        )


def _is_axis(name: str, value: Any) -> bool:
    if isinstance(value, str) or not np.iterable(value) or name in ("weights", "counts"):
        return False
    if name in ("bounds", "period"):
        return any(map(np.iterable, value))
    if name == "cov":
        return not hasattr(value, "columns") and any(np.ndim(item) != 1 for item in value)
    return True
