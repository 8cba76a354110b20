"""Where the data end: at a boundary, or by going round a circle."""

from functools import cache

import holoviews as hv
import numpy as np
import scipy

from dists import GaussianMixture
from lessons.data import load
from lessons.display import draggable, draw_again
from lessons.estimators import Histogram, Parzen, select_bandwidth
from lessons.figures import colors
from lessons.figures.layers import area, bars, curve, dots, rug, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import Source, draw_control

GAP_AXES = ("gap between explosions (days)", "density (per day)")


def negative_gaps() -> hv.HoloMap:
    """How much of the coal gaps' estimate lies below 0?"""
    gaps = load("coal_gaps")["gap_days"].to_numpy()
    x, ticks = np.arange(-250, 801, 2.0), rug(gaps, "gaps", axes=GAP_AXES)
    rule = select_bandwidth(gaps, "silverman")

    def draw(factor: float) -> hv.Overlay:
        estimate = Parzen(gaps, h=factor * rule)
        density = estimate.pdf(x)
        return frame(
            area(x[x <= 0], density[x <= 0], "area below 0", colors.BIAS, GAP_AXES),
            curve(x, density, "estimate", colors.PARZEN, GAP_AXES),
            ticks,
            title=f"h = {estimate.h:.0f} days: {estimate.cdf(0):.0%} of the area is below 0",
            xlim=(-250, 800),
            ylim=(0, 0.008),
        )

    return figure(
        holomap(draw, control("h / Silverman's h", [0.125, 0.25, 0.5, 1.0, 2.0], 1.0)),
        description="A kernel estimate of the gaps between explosions in coal mines. Part of its "
        "area lies below 0 days. A smaller width makes that part smaller, and the curve noisy.",
    )


def half_window() -> hv.HoloMap:
    """The mean of the estimate of an exponential density, as its window nears the boundary."""
    t = np.union1d(np.linspace(-1.5, 3, 181), [-1e-9, 0])
    truth = true_curve(t, np.exp(-t) * (t >= 0))

    def draw(x: float, h: float) -> hv.Overlay:
        weights = 0.15 * np.exp(-(((t - x) / h) ** 2) / 2)
        mean = np.exp(h**2 / 2 - x) * scipy.special.ndtr(x / h - h)
        return frame(
            area(t[t >= 0], weights[t >= 0], "weights (not to scale)", colors.REGION),
            area(t[t <= 0], weights[t <= 0], "weights where p = 0", colors.BIAS),
            truth,
            dots(x, np.exp(-x), "p(x)", colors.TRUTH, size=9),
            dots(x, mean, "weighted average", colors.EXACT, marker="diamond", size=14),
            title=f"The weighted average is {mean / np.exp(-x):.0%} of p(x)",
            ylim=(0, 1.1),
        )

    places, widths = np.arange(0, 2.01, 0.1), [0.05, 0.1, 0.2, 0.4]
    frames = figure(
        holomap(draw, control("x", places, 1.0), control("h", widths, 0.2)),
        description="An exponential density, with a kernel's weights around x. At x = 0, half of "
        "the weights lie where the density is 0, and the average is about half of the truth.",
    )
    return draggable(frames, "x")


def coal_estimate(gaps: np.ndarray, x: np.ndarray, repair: str, factor: float) -> np.ndarray:
    """The density at x under one repair, with `factor` times Silverman's width."""
    if repair == "log":
        logs = np.log(np.maximum(gaps, 0.5))  # one gap is 0: two explosions on one day
        of_logs = Parzen(logs, h=factor * select_bandwidth(logs, "silverman"))
        density = np.zeros_like(x)
        density[x > 0] = of_logs.pdf(np.log(x[x > 0])) / x[x > 0]
        return density
    h = factor * select_bandwidth(gaps, "silverman")
    density = Parzen(gaps, h=h, bounds=(0, None) if repair == "reflect" else None).pdf(x)
    return np.where(x < 0, 0, density) if repair == "clip" else density


def boundary() -> hv.HoloMap:
    """What does each repair do to the area below 0?"""
    gaps = load("coal_gaps")["gap_days"].to_numpy()
    below = np.linspace(-250, -1e-3, 64)
    x = np.concatenate([below, [0], np.geomspace(0.05, 20, 60), np.arange(23, 803, 3)])
    far = np.geomspace(1e-3, 1e5, 1200)  # for the areas, which reach well beyond the view
    counted = Histogram(gaps, h=25, x0=0)
    backdrop = bars(counted.edges, counted.density, "histogram, 25-day bins", axes=GAP_AXES)

    def draw(repair: str, factor: float) -> hv.Overlay:
        density = coal_estimate(gaps, x, repair, factor)
        below_zero, above_zero = (
            np.trapezoid(coal_estimate(gaps, side * far, repair, factor), far) for side in (-1, 1)
        )
        return frame(
            backdrop,
            area(below, density[: len(below)], "area below 0", colors.BIAS, GAP_AXES),
            curve(x, density, "estimate", colors.PARZEN, GAP_AXES),
            title=f"area below 0: {below_zero:.2f}, above 0: {above_zero:.2f}, "
            f"peak {density.max():.4f}",
            xlim=(-250, 800),
            ylim=(0, 0.01),
        )

    return figure(
        holomap(
            draw,
            control("repair", ["none", "clip", "reflect", "log"], "none"),
            control("h / Silverman's h", [0.25, 0.5, 1.0, 2.0], 1.0),
        ),
        description="A kernel estimate of the gaps between coal-mine explosions over their "
        "histogram. With no repair, it has area below 0 days and is far too low just above 0.",
    )


def clock_times() -> hv.HoloMap:
    """Times of day, estimated on a line and on a circle."""
    x, axes = np.linspace(0, 24, 145), ("time of day (hours)", "density (per hour)")
    offsets = Source(GaussianMixture(0, 1.5), N=300).draws()

    @cache
    def truth(busiest: int) -> hv.Curve:
        copies = GaussianMixture(busiest + np.array([-24, 0, 24]), 1.5)
        return true_curve(x, 3 * copies.pdf(x), axes)

    def draw(busiest: int, draw: int) -> hv.Overlay:
        times = (busiest + offsets[draw]) % 24
        line, circle = Parzen(times, h=0.6).pdf(x), Parzen(times, h=0.6, period=(0, 24)).pdf(x)
        return frame(
            truth(busiest),
            curve(x, line, "on a line", colors.PARZEN, axes),
            curve(x, circle, "on a circle", colors.GROUPS[0], axes, line_dash="dashed"),
            title=f"At 24 hours: line {line[-1]:.2f}, circle {circle[-1]:.2f}",
            xticks=(0, 6, 12, 18, 24),
            ylim=(0, 0.32),
        )

    hours = control("busiest hour", [12, 15, 18, 20, 21, 22, 23, 24], 12)
    frames = figure(
        holomap(draw, hours, draw_control()),
        description="Two kernel estimates of 300 times of day. When the peak is at midnight, the "
        "estimate on a line is half as high as the truth there, and the one on a circle is right.",
    )
    return draggable(draw_again(frames, "draw", traces=["on a line"]), "busiest hour")
