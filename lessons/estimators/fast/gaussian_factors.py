"""Few Gaussians on a grid in the plane, where each is a product of one factor per axis.

The sum over samples of f(x - x_i) g(y - y_i), for every x and y, is one matrix product.
"""

import math

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.grids import Grid

_FAR = 25  # in units of h: products of smaller factors underflow, which is very slow


def nanoseconds(n: int, grid: Grid) -> float:
    """As measured: for each sample, an exponential per line and a product per point."""
    return n * (9 * sum(grid.shape) + 0.06 * math.prod(grid.shape))


def density(bumps: Bumps, grid: Grid, epsilon: float) -> Array:
    table = np.zeros(grid.shape)
    for some in chunks(bumps.sample.n, 256):  # enough at once for a matrix product at full speed
        part = bumps.only(some)
        across, up = (_factor(part, axis, grid.axes[axis]) for axis in (0, 1))
        table += (across * part.heights) @ up.T
    return table


def _factor(bumps: Bumps, axis: int, x: Array) -> Array:
    """The profile along one axis: one row per x, one column per sample."""
    with np.errstate(over="ignore"):
        squares = ((x[:, None] - bumps.sample.points[:, axis]) / bumps.widths[..., axis]) ** 2
    near = squares < _FAR**2
    return bumps.kernel.profile(np.minimum(squares, _FAR**2, out=squares)) * near
