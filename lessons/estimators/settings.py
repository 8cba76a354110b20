"""The checks on settings: names, widths, origins, counts, edges, covariances and bounds."""

from collections.abc import Collection
from typing import Any

import numpy as np

from lessons.estimators.arrays import Array, frozen, repeated
from lessons.estimators.edges import within
from lessons.estimators.inputs import MAX_MAGNITUDE
from lessons.estimators.labels import by_column_names, is_pandas
from lessons.estimators.reals import as_numbers
from lessons.estimators.sample import Sample


def as_name(name: Any, valid: Collection[str], what: str) -> str:
    """One of the `valid` names of a kernel or a rule."""
    if isinstance(name, str) and name in valid:
        return name
    error = ValueError if isinstance(name, str) else TypeError
    raise error(f"There is no {what} {name!r}. Choose from {', '.join(valid)}.")


def as_per_axis(value: Any, d: int, name: str) -> Array:
    """One finite number for each of d axes, from one number or from d of them."""
    if isinstance(value, float | int) and abs(value) <= MAX_MAGNITUDE:  # the usual case, quickly
        return repeated(value, d)
    values, epsilon = as_numbers(value, name)
    if values.shape not in ((), (d,)):
        wanted = "one number" if d == 1 else f"one number, or one for each of the {d} axes"
        raise ValueError(f"{name} must be {wanted}, not shape {values.shape}. See also sweep.")
    if not all(abs(number) <= MAX_MAGNITUDE for number in values.flat):
        raise ValueError(f"{name} must be a finite number within ±{MAX_MAGNITUDE:g}, not {value}.")
    if epsilon == np.finfo(np.float32).eps:  # float32(0.1) means 0.1, also after 1000 bins
        values = values.astype(np.float32).astype(str).astype(float)
    return frozen(np.full(d, values))


def as_widths(h: Any, d: int) -> Array:
    """One positive width for each of d axes."""
    widths = as_per_axis(h, d, "h")
    if min(widths.tolist()) < 1 / MAX_MAGNITUDE:
        raise ValueError(f"h must be positive (at least {1 / MAX_MAGNITUDE:g}), not {h}.")
    return widths


def as_count(value: Any, name: str, least: int = 1, most: float = np.inf) -> int:
    """A whole number from `least` to `most`."""
    if isinstance(value, int) and least <= value <= most:
        return int(value)
    number, _ = as_numbers(value, name)
    if number.ndim or not (least <= number <= most and float(number).is_integer()):
        allowed = f"from {least} to {most}" if most < np.inf else f"of at least {least}"
        raise ValueError(f"{name} must be a whole number {allowed}, not {value}.")
    return int(number)


def as_edges(bins: Any) -> tuple[Array, float]:
    """The edges of one axis, and the precision of their dtype."""
    edges, epsilon = as_numbers(bins, "bins")
    is_row = edges.ndim == 1 and len(edges) > 1
    if is_row and -np.inf < edges[0] < edges[-1] < np.inf and (edges[1:] > edges[:-1]).all():
        return edges.copy(), epsilon
    if is_row and np.isfinite(edges).all():
        raise ValueError("The edges in bins must increase. Sort them and drop repeats: np.unique.")
    raise ValueError("bins must be a number of bins, or at least two finite edges per axis.")


def require_float_volume(volume: float) -> None:
    """Refuse a cell or a kernel whose volume, and so whose density, a float cannot hold."""
    if not 1e-280 < volume < 1e280:
        raise ValueError("A volume h^d is beyond the range of floats. Rescale the samples.")


def as_sensitivity(adaptive: Any) -> float:
    """The power in Abramson's rule: 0 for False, 1/2 for True, or a number from 0 to 1."""
    if isinstance(adaptive, bool | np.bool_):
        return 0.5 if adaptive else 0.0
    power, _ = as_numbers(adaptive, "adaptive")
    if power.ndim or not 0 <= power <= 1:
        raise ValueError(f"adaptive must be True, False or a number from 0 to 1, not {adaptive}.")
    return float(power)


def as_cholesky(cov: Any, sample: Sample) -> Array:
    """The lower triangular L with L L' = cov, for a symmetric, positive definite cov."""
    d = sample.d
    if is_pandas(cov):  # a DataFrame's rows have names too
        cov = by_column_names(by_column_names(cov, sample.names, "cov").T, sample.names, "cov").T
    matrix = np.atleast_2d(as_numbers(cov, "cov")[0])
    if matrix.shape != (d, d) or not np.isfinite(matrix).all():
        raise ValueError(f"cov must be a {d} x {d} matrix of finite numbers.")
    if np.diag(matrix).min() > 0:
        # Judged as correlations, so that the axes' units play no part.
        spreads = np.sqrt(np.diag(matrix))
        correlations = matrix / spreads / spreads[:, None]
        if not np.allclose(correlations, correlations.T, rtol=0, atol=1e-6):
            raise ValueError("cov must be symmetric, as np.cov(samples.T) is.")
        if np.linalg.eigvalsh(correlations)[0] > 1e-12:
            return spreads[:, None] * np.linalg.cholesky(correlations)
    raise ValueError(
        "cov is singular or not positive definite, as it is for data on a line. "
        "Drop a redundant column, or leave cov out."
    )


def as_bounds(bounds: Any, sample: Sample) -> tuple[float, float]:
    """The ends (low, high) of a range that holds the sample; None is an open end."""
    if sample.d > 1:
        raise ValueError("bounds work in one dimension only. Leave them out, or use one column.")
    if sample.period is not None:
        raise ValueError("A circle has no ends. Give bounds or period, not both.")
    if np.shape(bounds) != (2,):
        raise ValueError(f"bounds must be (low, high), with None for an open end, not {bounds}.")
    ends = [far if end is None else end for end, far in zip(bounds, (-np.inf, np.inf), strict=True)]
    low, high = as_numbers(ends, "bounds")[0].tolist()
    if not low < high:
        raise ValueError(f"bounds must be (low, high) with low < high, not {bounds}.")
    outside = np.count_nonzero(~within(sample.points, low, high, sample.epsilon))
    if outside:
        raise ValueError(
            f"{outside} of the {sample.n} samples lie outside the bounds ({low:g}, {high:g}). "
            "Widen the bounds, or drop those samples."
        )
    return low, high
