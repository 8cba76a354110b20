"""The lesson's ideas on a line: one step uphill, a level, a sample's own bump, and the scale."""

import holoviews as hv
import numpy as np

from lessons.data import load
from lessons.display import draggable
from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.examples import SIX_POINTS
from lessons.figures.layers import area, curve, dots, hline, joined, rug
from lessons.figures.modes_and_outliers.methods import left_out_logs, weights
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.weights import WEIGHT, stems

LOW_LEVEL = 0.02


def local_mean() -> hv.Layout:
    """The weights of six samples at x, and the step from x to their weighted mean."""
    h, line = 1.0, np.linspace(-7, 10, 341)
    estimate = Parzen(SIX_POINTS, h=h)
    whole, ticks = curve(line, estimate.pdf(line), "estimate", colors.PARZEN), rug(SIX_POINTS)

    def weights_at(x: float) -> np.ndarray:
        return weights(SIX_POINTS[:, None], h, np.array([[x]]))[0]

    def draw_step(x: float) -> hv.Overlay:
        mean = weights_at(x) @ SIX_POINTS
        height = estimate.pdf(x)
        return frame(
            whole,
            ticks,
            curve([x, mean], [height, height], "step", colors.EXACT, line_width=3),
            dots(mean, height, "local mean", colors.EXACT, marker="diamond", size=12),
            dots(x, height, "x", colors.REGION, size=9, line_color="black"),
            title=f"step {mean - x:+.2f}",
            xlim=(-7, 10),
            ylim=(-0.012, 0.18),
        )

    def draw_weights(x: float) -> hv.Overlay:
        w = weights_at(x)
        return frame(
            *stems(w, "weights"),
            dots(x, 0, "x", colors.REGION, WEIGHT, size=9, line_color="black"),
            title=f"local mean {w @ SIX_POINTS:.2f}",
            xlim=(-7, 10),
            ylim=(-0.03, 1.05),
        )

    place = control("x", np.arange(-6, 9.1, 0.25), -2.5)
    panels = figure(
        holomap(draw_step, place),
        holomap(draw_weights, place),
        description="First: the estimate from six samples, and the step from x to the local mean. "
        "It points uphill, and is longest far from the samples. Second: each sample's weight.",
    )
    return draggable(panels, "x")


def water_level() -> hv.HoloMap:
    """The part of the line where the estimate of Old Faithful's durations is above a level."""
    durations = load("old_faithful").to_numpy()[:, 0]
    estimate, axes = Parzen(durations, h=0.2), ("duration (min)", "density (per min)")
    x = np.linspace(0.8, 6, 521)
    heights = estimate.pdf(x)
    whole = curve(x, heights, "estimate", colors.PARZEN, axes)

    def draw(level: float) -> hv.Overlay:
        crossings = np.flatnonzero(np.diff(heights >= level))
        before, after = heights[crossings], heights[crossings + 1]
        ends = x[crossings] + (x[1] - x[0]) * (level - before) / (after - before)
        pieces = ends.reshape(-1, 2)
        share, length = np.diff(estimate.cdf(ends))[::2].sum(), np.diff(pieces).sum()
        on_axis = joined(pieces, np.zeros_like(pieces))
        return frame(
            area(x, heights * (heights >= level), "its probability", colors.REGION, axes),
            whole,
            curve(*on_axis, "level set", colors.REGION, axes, line_width=8),
            hline(level, "level", colors.SAMPLES, line_dash="dotted"),
            title=f"probability {share:.0%}, length {length:.2f} min, pieces: {len(pieces)}",
            xlim=(0.8, 6),
            ylim=(-0.015, 0.6),
        )

    levels = [0.01, 0.02, 0.04, 0.06, 0.08, 0.1, *np.arange(0.15, 0.51, 0.05)]
    frames = figure(
        holomap(draw, control("level", levels, 0.01)),
        description="The estimate of Old Faithful's durations, cut by a horizontal line. As the "
        "line rises, the region above it splits in two, and then only the taller peak is left.",
    )
    return draggable(frames, y="level")


def own_bump() -> hv.HoloMap:
    """The estimate at one moving sample, with and without that sample."""
    others, h, x = np.random.default_rng(11).normal(size=19), 0.5, np.linspace(-4, 10, 281)
    without = Parzen(others, h=h)
    rest = curve(x, without.pdf(x), "without it", colors.GROUPS[0], line_dash="dashed")
    level = hline(LOW_LEVEL, "level", colors.SAMPLES, line_dash="dotted")

    def draw(place: float) -> hv.Overlay:
        samples = np.r_[others, place]
        estimate = Parzen(samples, h=h)
        heights = estimate.pdf(place), without.pdf(place)
        return frame(
            curve(x, estimate.pdf(x), "all 20 samples", colors.PARZEN),
            rest,
            rug(samples),
            level,
            dots([place, place], heights, "at the moving sample", colors.REGION, size=9),
            title=f"height there {heights[0]:.3f}, and without it {heights[1]:.3f}",
            xlim=(-4, 10),
            ylim=(-0.02, 0.5),
        )

    frames = figure(
        holomap(draw, control("moving sample", np.arange(0, 8.1, 0.5), 1.0)),
        description="An estimate from 20 samples, one of which can be moved. However far it goes, "
        "the estimate at it stays above the level. The estimate without it falls to 0.",
    )
    return draggable(frames, "moving sample")


def two_scales() -> hv.HoloMap:
    """The ten coal gaps with the lowest density, in days and in logarithms of days."""
    gaps = np.maximum(load("coal_gaps")["gap_days"].to_numpy(), 0.5)
    scales = {"days": gaps, "logarithm of days": np.log(gaps)}
    axes = ("gap, on the chosen scale", "density")

    def draw(scale: str) -> hv.Overlay:
        values = scales[scale]
        estimate = Parzen(values, h="silverman")
        lowest = np.argsort(left_out_logs(values[:, None], estimate.h))[:10]
        x = np.linspace(values.min() - 3 * estimate.h, values.max() + 3 * estimate.h, 300)
        heights = estimate.pdf(x)
        short = np.sum(gaps[lowest] < 7)
        return frame(
            curve(x, heights, "estimate", colors.PARZEN, axes),
            rug(values, "gaps", axes=axes),
            dots(values[lowest], np.zeros(10), "flagged", colors.REGION, axes, size=10),
            title=f"flagged: {10 - short} long, and {short} shorter than a week",
            xlim=(x[0], x[-1]),
            ylim=(-0.05 * heights.max(), 1.1 * heights.max()),
        )

    return figure(
        holomap(draw, control("scale", scales, "days")),
        description="The estimate of the coal gaps, with the ten of lowest density marked. In "
        "days these are long gaps. On the logarithmic scale, nine of them are very short gaps.",
    )
