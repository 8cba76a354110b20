"""The types of arrays, and small tools for them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)
# Sums of shares count in parts of this. Integers cancel exactly, and np.cumsum is 5x as quick.
WHOLE = 2.0**62


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """The same array, made read-only."""
    array.setflags(write=False)
    return array


def extremes(values: Array) -> tuple[float, float]:
    """The least and the greatest of a row of values; NaN if there is one."""
    if len(values) < 2000:  # measured: the calls themselves then cost a third as much
        return values.item(values.argmin()), values.item(values.argmax())
    return float(values.min()), float(values.max())


def repeated(value: float, n: int) -> Array:
    """n read-only copies in the memory of one, ten times sooner than by np.broadcast_to."""
    return np.ndarray(n, float, np.float64(value).tobytes(), strides=(0,))


def wrap(x: Array, low: float, high: float) -> Array:
    """x moved by whole turns into [low, high). What lies there already keeps its every digit."""
    outside = (x < low) | (x >= high)
    if not outside.any():
        return x
    moved = low + (x[outside] - low) % (high - low)
    x = x.copy()
    x[outside] = np.where(moved < high, moved, low)  # -1e-20 % 24 rounds to 24
    return x
