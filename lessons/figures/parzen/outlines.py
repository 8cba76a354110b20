"""Where to evaluate a Parzen estimate so that its picture and its count of modes are right."""

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators import Parzen, count_modes, get_kernel
from lessons.language import tr_plural


def with_corners(grid: np.ndarray, centres: ArrayLike, h: float, kernel: str) -> np.ndarray:
    """The grid, with each bump's tip and both sides of its ends: jumps come out upright."""
    ends = get_kernel(kernel).radius * h * np.outer([-1, 1], [1 - 1e-6, 1 + 1e-6])
    corners = np.add.outer(centres, np.append(ends, [0] * (kernel not in ("box", "tophat"))))
    return np.union1d(grid, corners[(grid[0] <= corners) & (corners <= grid[-1])])


def modes_text(estimate: Parzen, low: float, high: float) -> str:
    """How many modes lie from low to high, counted on a finer grid than is drawn."""
    # An irrational offset keeps the grid off the places where two round bumps just touch.
    x = low + (high - low) * (np.arange(-1, 4000) + 2**-0.5) / 3999
    count = count_modes(estimate.pdf(x))
    return tr_plural("{count} mode", "{count} modes", count).format(count=count)
