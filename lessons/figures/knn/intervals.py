"""The interval that holds k samples: how it grows, how it changes with x, and how it varies."""

import holoviews as hv
import numpy as np

from lessons.display import draggable, draw_again
from lessons.estimators import KNN
from lessons.figures import colors
from lessons.figures.examples import MIXTURE, SIX_POINTS
from lessons.figures.fits import (
    Data,
    Setting,
    axes_of,
    few_samples,
    knn_curve,
    knn_heights,
    neighbour_counts,
    sample_rug,
    truth_curve,
)
from lessons.figures.layers import area, boxes, curve, dots, joined, rug
from lessons.figures.ruler import setting, shown
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.language import tr


def growing_interval(samples: Data = None, *, x: Setting = None, k: Setting = None) -> hv.HoloMap:
    """The interval around x that holds k samples. Its height traces the estimate as x moves."""
    source = Source(SIX_POINTS if samples is None else samples, N=6)
    ruler, axes, N = source.ruler, axes_of(source), len(source.samples)
    counts = neighbour_counts(source.samples, np.array([0.5, 1, 1.5, 2]) / np.sqrt(N))
    counts = counts if N > 12 else list(range(1, min(N, 4) + 1))
    places = ruler.positions(24, margin=ruler.spread / 2)
    xs, ks = setting("x", x, places, places[0]), setting("k", k, counts, counts[-2])
    grid = np.union1d(ruler.grid(301, margin=2.5 * ruler.spread), xs.values)
    estimates = {k: KNN(source.samples, k=k) for k in ks.values}
    heights = {k: knn_heights(estimate, grid, source) for k, estimate in estimates.items()}
    top = 3 * np.quantile(heights[ks.default], 0.9)
    ticks = sample_rug(source, size=30)

    def draw(x: float, k: int) -> hv.Overlay:
        radius, passed = float(estimates[k].radius(x)), grid <= x
        height = heights[k][passed][-1]
        title = tr("V = {V}, so k / (N V) = {k} / ({N} × {V}) = {height}").format(
            V=shown(2 * radius), k=k, N=N, height=shown(height) if radius else "∞"
        )
        corners = [x - radius, 0, x + radius, height]
        return frame(
            boxes(corners, tr("width V, area k/N"), colors.REGION, axes),
            knn_curve(grid[passed], heights[k][passed], source),
            ticks,
            dots(x, height, tr("estimate at x"), colors.REGION, size=11, line_color=colors.TRUTH),
            title=title,
            xlim=(grid[0], grid[-1]),
            ylim=(0, top),
        )

    description = tr(
        "A rectangle centred on x reaches just as far as the k-th nearest sample. Its area is "
        "k/N, so it is tall where it is narrow. Its top traces the estimate."
    )
    return draggable(figure(holomap(draw, xs, ks), description=description), "x")


def zigzag(samples: Data = None, *, k: Setting = None) -> hv.Layout:
    """The distance to each sample, the k-th smallest of these, and the estimate that it gives."""
    source = Source(SIX_POINTS if samples is None else samples, N=6)
    few, ticks = few_samples(source, 8)
    low, high = Source(few).ruler.view(margin=source.ruler.spread)
    # The radius turns only at a sample, or half-way between two.
    x = np.union1d(np.linspace(low, high, 301), np.add.outer(few, few) / 2)
    axes = (axes_of(source)[0], tr("distance from x"))
    tips = np.column_stack([np.full_like(few, low), few, np.full_like(few, high)])
    lines = joined(tips, np.abs(tips - few[:, None]))
    distances = curve(*lines, tr("distance to one sample"), colors.SAMPLES, axes, line_width=1)
    ks = setting("k", k, range(1, min(len(few), 4) + 1), 1)
    estimates = {k: KNN(few, k=k) for k in ks.values}
    heights = {k: knn_heights(estimate, x, source) for k, estimate in estimates.items()}

    def draw_radius(k: int) -> hv.Overlay:
        radius = curve(x, estimates[k].radius(x), tr("radius"), colors.REGION, axes, line_width=4)
        title = tr("Radius for k = {k}").format(k=k)
        return frame(distances, radius, ticks, title=title, ylim=(0, (high - low) / 2.5))

    def draw_estimate(k: int) -> hv.Overlay:
        estimate, title = knn_curve(x, heights[k], source), tr("k / (2 N × radius)")
        return frame(estimate, ticks, title=title, ylim=(0, 7 / (high - low)))

    return figure(
        holomap(draw_radius, ks),
        holomap(draw_estimate, ks),
        description=tr(
            "The distance from x to each sample is a V-shaped line. The radius follows the k-th "
            "lowest line, so it is a zigzag. The estimate has a corner wherever the radius has."
        ),
    )


def random_interval(truth: Data = None, *, k: Setting = None, N: int = 30) -> hv.HoloMap:
    """The interval at the truth's mode, its probability U, and its estimate, in each data set."""
    source = Source(MIXTURE if truth is None else truth)
    x, axes, draws = source.mode, axes_of(source), source.draws(N)
    grid = np.linspace(x - 1.5 * source.ruler.spread, x + 1.5 * source.ruler.spread, 121)
    black, true_height = truth_curve(source, grid), float(source.truth.pdf(x))
    estimate_label = tr("estimate at x")

    def draw(k: int, draw: int) -> hv.Overlay:
        estimate, samples = KNN(draws[draw], k=k), draws[draw]
        radius, height = float(estimate.radius(x)), float(knn_heights(estimate, x, source))
        nearest = samples[np.argsort(np.abs(samples - x))[:k]]
        inside = np.linspace(x - radius, x + radius, 15)
        U = source.truth.cdf(x + radius) - source.truth.cdf(x - radius)
        title = tr("U = {U:.3f}; the estimate is {ratio:.2f} times the truth")
        return frame(
            area(inside, source.truth.pdf(inside), tr("probability U"), colors.REGION, axes),
            black,
            rug(samples, tr("samples")),
            dots(nearest[:-1], np.zeros(k - 1), tr("k − 1 inside"), colors.SAMPLES, size=10),
            dots(nearest[-1], 0, tr("k-th, on the rim"), colors.BIAS, size=15, marker="diamond"),
            dots(x, height, estimate_label, colors.KNN, size=11, marker="square"),
            title=title.format(U=U, ratio=height / true_height),
            xlim=(grid[0], grid[-1]),
            ylim=(0, 3.3 * true_height),
        )

    ks = setting("k", k, [k for k in (3, 5, 10) if k <= N], 3)
    frames = holomap(draw, ks, draw_control())
    description = tr(
        "The interval around the mode that holds k samples, and its true probability U. From one "
        "data set to the next, the estimate lands a little below the truth, or far above it."
    )
    return draw_again(figure(frames, description=description), "draw", traces=[estimate_label])
