"""True densities in the plane, with further coordinates of pure noise if asked."""

from dataclasses import dataclass

import holoviews as hv
import numpy as np

from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.plane import PLANE, path


@dataclass(frozen=True)
class Truth:
    plane: Parzen  # the density of the first two coordinates
    d: int = 2  # the others are independent and standard normal

    def rvs(self, size: int, seed: int) -> np.ndarray:
        rng = np.random.default_rng(seed)
        return np.hstack([self.plane.rvs(size, seed=rng), rng.normal(size=(size, self.d - 2))])

    def logpdf(self, x: np.ndarray) -> np.ndarray:
        others = -(x[:, 2:] ** 2 + np.log(2 * np.pi)).sum(axis=1) / 2
        return self.plane.logpdf(x[:, :2]) + others


def _spiral() -> np.ndarray:
    """Evenly spaced points on two turns, with a standard deviation near 1 on each axis."""
    angle = 4 * np.pi * np.sqrt(np.linspace(0.02, 1, 150))
    return np.column_stack([angle * np.cos(angle), angle * np.sin(angle) + 2]) / 6.3


SPIRAL_LINE = _spiral()
SPIRAL = Truth(Parzen(SPIRAL_LINE, h=0.1))
CLUSTERS = Truth(Parzen(np.array([[-1.2, -0.7], [1.2, -0.7], [0, 1.3]]), h=0.4))


def true_spiral() -> hv.Curve:
    return path(SPIRAL_LINE, "true spiral", colors.TRUTH, PLANE, line_width=1, line_alpha=0.5)
