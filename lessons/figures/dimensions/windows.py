"""The shapes that a Parzen window can take in the plane."""

from functools import cache

import holoviews as hv
import numpy as np

from lessons.display import draw_again
from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.layers import curve, true_curve
from lessons.figures.plane import PLANE, SQUARE, ellipse, path, scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import draw_control

TILTED = "Gaussian, Q of the cloud"
WINDOWS = {
    "hypercube": "box",
    "hypersphere": "tophat",
    "Gaussian, round": "gaussian",
    TILTED: "gaussian",
}
CUT = ("position along the cut", "density")
POSITIONS = np.linspace(-2.5, 2.5, 101)
CUT_POINTS = np.outer(POSITIONS, [1, -1]) / np.sqrt(2)


def covariance(correlation: float) -> np.ndarray:
    return np.array([[1, correlation], [correlation, 1]])


def cloud(correlation: float, draw: int = 1) -> np.ndarray:
    """A data set of 500 normal samples, sheared to have this correlation."""
    samples = np.random.default_rng(7 + draw).normal(size=(500, 2))
    return samples @ np.linalg.cholesky(covariance(correlation)).T


def true_cut(correlation: float) -> np.ndarray:
    """The cloud's density along the cut, where its variance is 1 - correlation."""
    peak = 1 / (2 * np.pi * np.sqrt(1 - correlation**2))
    return peak * np.exp(-(POSITIONS**2) / (2 * (1 - correlation)))


def window_shapes() -> hv.Layout:
    """A window on a tilted cloud, beside a cut through the estimate that it gives."""
    cut_line = path(
        CUT_POINTS[[0, -1]], "the cut", colors.EXACT, PLANE, line_width=1.5, line_dash="dashed"
    )

    @cache
    def backdrop(correlation: float, draw: int) -> hv.Scatter:
        return scatter(
            cloud(correlation, draw), "samples", colors.SAMPLES, PLANE, size=3, alpha=0.5
        )

    @cache
    def truth(correlation: float) -> hv.Curve:
        return true_curve(POSITIONS, true_cut(correlation), CUT)

    def draw_window(window: str, h: float, correlation: float, draw: int) -> hv.Overlay:
        Q = covariance(correlation if window == TILTED else 0)
        is_cube = WINDOWS[window] == "box"
        outline = h * SQUARE if is_cube else ellipse(Q, h)
        size = h**2 if is_cube else np.pi * h**2 * np.sqrt(np.linalg.det(Q))
        return frame(
            backdrop(correlation, draw),
            cut_line,
            path(outline, "window", colors.REGION, PLANE, line_width=3.5),
            title=f"area inside the outline {size:.2f}",
            xlim=(-3, 3),
            ylim=(-3, 3),
            data_aspect=1,
        )

    def draw_cut(window: str, h: float, correlation: float, draw: int) -> hv.Overlay:
        Q = covariance(correlation) if window == TILTED else None
        samples = cloud(correlation, draw)
        estimate = Parzen(samples, h=h, kernel=WINDOWS[window], cov=Q).pdf(CUT_POINTS)
        centre = len(POSITIONS) // 2
        return frame(
            truth(correlation),
            curve(POSITIONS, estimate, "estimate", colors.PARZEN, CUT),
            title=f"at 0: estimate {estimate[centre]:.2f}, "
            f"truth {true_cut(correlation)[centre]:.2f}",
            ylim=(0, 0.8),
        )

    controls = (
        control("window", WINDOWS, "Gaussian, round"),
        control("h", [0.25, 0.5, 1.0], 0.5),
        control("correlation", [0.0, 0.95], 0.0),
        draw_control(),
    )
    panels = figure(
        holomap(draw_window, *controls),
        holomap(draw_cut, *controls),
        description="First: 500 normal samples in the plane, with a square, round or tilted window "
        "at the centre and a diagonal cut. Second: the true density and the Parzen estimate along "
        "the cut. On a narrow cloud a round window flattens the peak; a tilted one keeps it.",
    )
    return draw_again(panels, "draw", traces=["estimate"])
