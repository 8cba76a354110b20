"""The share of each Gaussian bump in a Parzen estimate: mean shift and diffusion both follow it."""

import holoviews as hv
import numpy as np

from lessons.figures import colors
from lessons.figures.examples import SIX_POINTS
from lessons.figures.layers import curve, dots, joined

WEIGHT = ("x", "weight")


def _bumps(samples: np.ndarray, h: float, points: np.ndarray) -> np.ndarray:
    """A row for each point and a column for each sample. Each row's highest bump is 1."""
    # The square of the point itself is in every exponent of its row, so it cancels.
    exponents = points @ (samples.T / h**2)
    exponents -= np.sum(samples**2, axis=1) / (2 * h**2)
    exponents -= exponents.max(axis=1, keepdims=True)
    # Below -40 a bump is lost in rounding, and exp is many times slower where it underflows.
    return np.exp(np.maximum(exponents, -40, out=exponents), out=exponents)


def local_means(samples: np.ndarray, h: float, points: np.ndarray) -> np.ndarray:
    """At each point, the mean of the samples, each weighted by its bump. Each row is a point."""
    bumps = _bumps(samples, h, points)
    return bumps @ samples / bumps.sum(axis=1, keepdims=True)


def six_weights(x: float, h: float) -> np.ndarray:
    """The weights of the six points at x, which sum to 1."""
    (bumps,) = _bumps(SIX_POINTS[:, None], h, np.array([[x]]))
    return bumps / bumps.sum()


def stems(weights: np.ndarray, label: str) -> tuple[hv.Curve, hv.Scatter]:
    """A line on each of the six points, as high as its weight, with a dot on top."""
    lines = joined(SIX_POINTS[:, None], np.column_stack([0 * weights, weights]))
    return (
        curve(*lines, "", colors.SAMPLES, WEIGHT),
        dots(SIX_POINTS, weights, label, colors.SAMPLES, WEIGHT),
    )
