"""One estimator under many settings."""

import math
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.histogram import Histogram
from lessons.estimators.inputs import as_sample
from lessons.estimators.knn import KNN
from lessons.estimators.parzen import Parzen
from lessons.estimators.queries import as_queries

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

    The estimates share their work: the sample is checked once, and sorted once.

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
    data: Any = samples
    points: Any = x
    if estimator in (Histogram, KNN, Parzen):  # any other estimator gets the input as it came
        data = as_sample(samples, **{name: fixed.pop(name, None) for name in _OF_THE_SAMPLE})
        points = as_queries(x, data.d, data.names)
    curves = (
        estimator(data, **fixed, **dict(zip(axes, values, strict=True))).pdf(points)
        for values in product(*axes.values())
    )
    first = np.asarray(next(curves))
    if math.prod(shape) * first.size > MAX_VALUES:
        raise ValueError(
            f"{math.prod(shape):,} curves of {first.size:,} points are over the limit of "
            f"{MAX_VALUES:,} values. Sweep fewer settings, or use fewer points."
        )
    densities = np.empty((math.prod(shape), *first.shape))
    densities[0] = first
    for row, curve in enumerate(curves, start=1):
        densities[row] = curve
    return densities.reshape(shape + first.shape)


def _is_axis(name: str, value: Any) -> bool:
    if isinstance(value, str) or not np.iterable(value) or name in ("weights", "counts"):
        return False
    if name in ("bounds", "period"):
        return any(map(np.iterable, value))
    if name == "cov":
        return not hasattr(value, "columns") and any(np.ndim(item) != 1 for item in value)
    return True
