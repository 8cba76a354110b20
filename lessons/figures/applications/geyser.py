"""Inventing eruptions of Old Faithful, and predicting the wait for the next."""

import holoviews as hv
import numpy as np
from scipy.special import softmax

from lessons.display import draggable, draw_again
from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.geyser import AXES, DURATIONS, GEYSER, SPREAD, WAITS, eruptions
from lessons.figures.layers import area, curve, dots, vline
from lessons.figures.plane import scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import draw_control

DURATION, WAIT = GEYSER.T
WIDTHS = (0.02, 0.03, 0.05, 0.1, 0.15, 0.25, 0.4, 0.6, 0.8, 1.0, 1.5, 2.0, 4.0)


def invented(h: float, draw: int = 1) -> np.ndarray:
    """500 draws from the Gaussian estimate whose width is h standard deviations on each axis."""
    return Parzen(GEYSER, h=h * SPREAD).rvs(500, seed=8 + draw)


def new_eruptions() -> hv.HoloMap:
    """Draws from a Parzen estimate, over the data that it was made from."""
    samples, correlation = eruptions(5), np.corrcoef(GEYSER.T)[0, 1]

    def draw(h: float, draw: int) -> hv.Overlay:
        # The estimate's own covariance, free of the luck of these draws.
        covariance = np.cov(GEYSER.T, ddof=0) + np.diag((h * SPREAD) ** 2)
        sd = np.sqrt(np.diag(covariance))
        return frame(
            samples,
            scatter(invented(h, draw), "new draws", colors.PARZEN, AXES, marker="x", size=6),
            title=f"sd of the wait {sd[1]:.1f} (data {WAIT.std():.1f}), "
            f"correlation {covariance[0, 1] / sd.prod():.2f} (data {correlation:.2f})",
            xlim=(-1, 8),
            ylim=(20, 120),
        )

    widths = control("h (sd)", [0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0], 0.2)
    frames = figure(
        holomap(draw, widths, draw_control()),
        description="Old Faithful's eruptions and 500 new draws from their Parzen estimate. With "
        "a tiny h the draws sit on the data; with a large h they spread far beyond them.",
    )
    return draw_again(frames, "draw", traces=[])


def local_mean(x: np.ndarray, h: float, leave_out: bool = False) -> np.ndarray:
    """The Nadaraya-Watson wait at each duration x. With `leave_out`, x[i] ignores sample i."""
    log_weights = -(((x[:, None] - DURATION) / h) ** 2) / 2
    if leave_out:
        np.fill_diagonal(log_weights, -np.inf)
    return softmax(log_weights, axis=1) @ WAIT


def weighted_waits() -> hv.HoloMap:
    """The bump that weights the eruptions around x, and their weighted mean wait."""
    h, line, samples = 0.25, np.linspace(*DURATIONS, 261), eruptions()
    diamond = {"marker": "diamond", "size": 18, "line_color": "black"}

    def draw(x: float) -> hv.Overlay:
        bump = WAITS[0] + 10 * np.exp(-(((line - x) / h) ** 2) / 2)
        near, mean = np.abs(DURATION - x) <= 2 * h, local_mean(np.array([x]), h).item()
        return frame(
            samples,
            area(line, bump, "weight (not to scale)", colors.REGION, AXES),
            scatter(GEYSER[near], "within 2h of x", colors.REGION, AXES, size=6),
            dots(x, mean, "weighted mean", colors.PARZEN, AXES, **diamond),
            title=f"weighted mean {mean:.0f} min; {near.sum()} eruptions within 2h",
            xlim=DURATIONS,
            ylim=WAITS,
        )

    frames = figure(
        holomap(draw, control("x", np.arange(1.5, 5.3, 0.25), 2.0)),
        description="Old Faithful's waits against its durations. A bump around x weights the "
        "eruptions, and a diamond marks their weighted mean wait. It rises as x moves right.",
    )
    return draggable(frames, "x")


def typical_error(h: float, leave_out: bool) -> float:
    """The root mean square error of the predicted waits."""
    return float(np.sqrt(np.mean((local_mean(DURATION, h, leave_out) - WAIT) ** 2)))


def kernel_regression() -> hv.Layout:
    """The regression curve, beside its errors on seen and on unseen eruptions."""
    x, axes = np.linspace(*DURATIONS, 521), ("h (min)", "root mean square error (min)")
    seen, unseen = ({h: typical_error(h, out) for h in WIDTHS} for out in (False, True))
    samples = eruptions()
    errors = (
        curve(WIDTHS, list(seen.values()), "training", colors.SAMPLES, axes, line_dash="dotted"),
        curve(WIDTHS, list(unseen.values()), "leave-one-out", colors.EXACT, axes),
    )

    def draw_curve(h: float) -> hv.Overlay:
        return frame(
            samples,
            curve(x, local_mean(x, h), "kernel regression", colors.PARZEN, AXES),
            title=f"after 3 min, wait {local_mean(np.array([3.0]), h)[0]:.0f} min",
            xlim=DURATIONS,
            ylim=WAITS,
        )

    def draw_errors(h: float) -> hv.Overlay:
        return frame(
            *errors,
            vline(h, "this h", colors.REGION),
            title=f"training {seen[h]:.2f}, leave-one-out {unseen[h]:.2f}",
            logx=True,
            xlim=(0.016, 5),
            ylim=(4, 13.5),
            xticks=((0.03, "0.03"), (0.1, "0.1"), (0.3, "0.3"), (1, "1"), (3, "3")),
        )

    h = control("h", WIDTHS, 0.8)
    return figure(
        holomap(draw_curve, h),
        holomap(draw_errors, h),
        description="First: the kernel regression of wait on duration, a rising S-shaped curve. "
        "Second: its errors against h. The training error keeps falling as h shrinks; the "
        "leave-one-out error is least near h = 0.25.",
    )
