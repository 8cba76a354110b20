"""The share of each Gaussian bump in a Parzen estimate: mean shift and diffusion both follow it."""

import holoviews as hv
import numpy as np

from lessons.figures import colors
from lessons.figures.examples import SIX_POINTS
from lessons.figures.layers import curve, dots, joined

WEIGHT = ("x", "weight")


def exponents(samples: np.ndarray, h: float, points: np.ndarray) -> np.ndarray:
    """ln of each bump, less the highest: a row for each point and a column for each sample."""
    # The square of the point itself is in every exponent of its row, so it cancels.
    logs = points @ (samples.T / h**2)
    logs -= np.sum(samples**2, axis=1) / (2 * h**2)
    logs -= logs.max(axis=1, keepdims=True)
    # Below -40 a bump is lost in rounding, and exp is many times slower where it underflows.
    return np.maximum(logs, -40, out=logs)


def local_means(samples: np.ndarray, h: float, points: np.ndarray) -> np.ndarray:
    """At each point, the mean of the samples, each weighted by its bump. Each row is a point."""
    logs = exponents(samples, h, points)
    bumps = np.exp(logs, out=logs)
    return bumps @ samples / bumps.sum(axis=1, keepdims=True)


def stems(weights: np.ndarray, label: str) -> tuple[hv.Curve, hv.Scatter]:
    """A line on each of the six points, as high as its weight, with a dot on top."""
    lines = joined(SIX_POINTS[:, None], np.column_stack([0 * weights, weights]))
    return (
        curve(*lines, "", colors.SAMPLES, WEIGHT),
        dots(SIX_POINTS, weights, label, colors.SAMPLES, WEIGHT),
    )
