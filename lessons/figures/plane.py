"""Shapes, grids and settings for figures in the plane."""

from typing import Any

import holoviews as hv
import numpy as np
import scipy
from numpy.typing import ArrayLike

from lessons.figures.layers import Axes, curve, dots
from lessons.language import translatable

Range = tuple[float, float]

PLANE: Axes = (translatable("first coordinate"), translatable("second coordinate"))
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) / 2  # edge 1, around the origin
_ANGLES = np.linspace(0, 2 * np.pi, 97)


def scatter(points: np.ndarray, label: str, color: str, axes: Axes, **style: Any) -> hv.Scatter:
    """A marker at each row of `points`."""
    return dots(points[..., 0], points[..., 1], label, color, axes, **style)


def path(points: np.ndarray, label: str, color: str, axes: Axes, **style: Any) -> hv.Curve:
    """A line through the rows of `points`."""
    return curve(points[:, 0], points[:, 1], label, color, axes, **style)


def ellipse(Q: ArrayLike, radius: float) -> np.ndarray:
    """Points u, one per row, around the curve u' Q^-1 u = radius^2."""
    circle = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    return radius * circle @ np.linalg.cholesky(np.asarray(Q)).T


def pixels(limits: Range, count: int) -> np.ndarray:
    """The centres of `count` equal pixels that fill the range."""
    return np.linspace(*limits, 2 * count + 1)[1::2]


def cell_centres(limits: Range, edge: float) -> np.ndarray:
    """One pixel for each cell from the lower limit on, so that a histogram's jumps are exact."""
    return np.arange(limits[0] + edge / 2, limits[1] + edge, edge)


def grid(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Every point (x[j], y[i]), in an array of shape (len(y), len(x), 2)."""
    return np.stack(np.meshgrid(x, y), axis=-1)


def matched_h(width: float) -> float:
    """The h at which a Gaussian kernel has the spread of a square cell of this edge."""
    return width / np.sqrt(12)


def matched_k(points: np.ndarray, width: float) -> int:
    """How many points a square of this edge typically holds, when it is centred on one."""
    tree = scipy.spatial.KDTree(points)
    counts = tree.query_ball_point(points, width / 2, p=np.inf, return_length=True)
    return int(np.median(counts))
