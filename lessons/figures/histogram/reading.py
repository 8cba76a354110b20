"""The figures of lesson 2 on reading a histogram, and on misreading one."""

import holoviews as hv
import numpy as np

from lessons.data import load
from lessons.display import draggable
from lessons.estimators import Histogram
from lessons.figures import colors
from lessons.figures.fits import Data, Setting, axes_of
from lessons.figures.histogram.bins import bin_width, first_edge
from lessons.figures.layers import bars, boxes, vline
from lessons.figures.ruler import round_number, setting
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source
from lessons.language import tr, translatable

COAL_GAPS = load("coal_gaps")["gap_days"]


def three_shapes(samples: Data = None, *, data: Setting = None) -> hv.HoloMap:
    """Three real data sets and their summaries. Your own samples join them as a fourth."""
    opening = translatable("Buffalo snowfall")
    data_sets = {
        translatable("Old Faithful"): (Source(load("old_faithful")["duration_min"]), 0.25, 0.0),
        opening: (Source(load("buffalo_snowfall")["snowfall_in"]), 15, 0),
        translatable("coal-mine explosions"): (Source(COAL_GAPS), 100, 0),
    }
    if samples is not None:
        opening, own = translatable("your data"), Source(samples)
        h = max(bin_width(own), round_number(np.ptp(own.samples) / 200))
        data_sets[opening] = own, h, first_edge(own, h)

    def draw(name: str) -> hv.Overlay:
        source, h, x0 = data_sets[name]
        estimate, axes = Histogram(source.samples, h=h, x0=x0), axes_of(source)
        low, median, high = np.percentile(source.samples, [25, 50, 75])
        mean, top = source.samples.mean(), 1.1 * estimate.density.max()
        return frame(
            boxes([low, 0, high, top], tr("middle half"), colors.REGION, axes, fill_alpha=0.15),
            bars(estimate.edges, estimate.density, axes=axes),
            vline(median, tr("median"), colors.GROUPS[0], line_dash="solid"),
            vline(mean, tr("mean"), colors.GROUPS[2]),
            title=tr("N = {N}, median {median}, mean {mean}").format(
                N=estimate.n, median=source.ruler.place(median), mean=source.ruler.place(mean)
            ),
            xlim=(estimate.edges[0] - h, estimate.edges[-1] + h),
            ylim=(0, top),
        )

    menu = setting(translatable("data"), data, data_sets, opening)
    if not set(menu.values) <= set(data_sets):
        raise ValueError(tr("data must be one of {names}.").format(names=list(data_sets)))
    return figure(
        holomap(draw, menu),
        description=tr(
            "A histogram with its mean, median and middle half. The eruptions have two modes, the "
            "snowfall is nearly symmetric, and the gaps between explosions have a long right tail."
        ),
    )


def unequal_bins(
    samples: Data = None, *, start: Setting = None, h: float | None = None
) -> hv.Layout:
    """Counts beside densities, as the bins from `start` on are merged into one."""
    source = Source(COAL_GAPS if samples is None else samples)
    h = bin_width(source, h)
    first, (along, density) = first_edge(source, h), axes_of(source)
    extremes = np.array([source.samples.min(), source.samples.max()])
    low, high = first + h * (np.floor((extremes - first) / h + 1e-9) + [0, 1])
    inner = first + h * np.arange(1, 60)
    inner = inner[(low + h / 2 < inner) & (inner < high - h / 2)]
    starts = setting(translatable("last bin starts at"), start, inner, inner.max(initial=low))
    if not all(low < start < high for start in starts.values):
        message = tr("start must lie between {low:.12g} and {high:.12g}.")
        raise ValueError(message.format(low=low, high=high))

    def draw(start: float, as_density: bool) -> hv.Overlay:
        edges = [low, *inner[inner < start - h / 1000], start, high]
        merged = Histogram(source.samples, bins=edges)
        if as_density:
            heights = merged.density
            layer = bars(edges, heights, tr("density"), axes=(along, density))
        else:
            heights = merged.counts
            layer = bars(edges, heights, tr("count"), colors.SAMPLES, (along, tr("count")))
        ink = heights * np.diff(edges)
        return frame(
            layer,
            title=tr("last bar: {share:.0%} of the ink").format(share=ink[-1] / ink.sum()),
            xlim=(low, high),
            ylim=(0, 1.2 * heights.max()),
        )

    whole = figure(
        holomap(lambda start: draw(start, as_density=False), starts),
        holomap(lambda start: draw(start, as_density=True), starts),
        description=tr(
            "A histogram whose right tail is merged into one wide bin. Drawn as a count, that bin "
            "fills most of the picture. Drawn as a density, it stays low."
        ),
    )
    return draggable(whole, starts.name)


def exam_marks() -> hv.Overlay:
    """A histogram for the student to diagnose."""
    marks = np.random.default_rng(2).binomial(100, 0.6, size=5000)
    estimate = Histogram(marks, h=1.5, x0=0.25)
    picture = frame(
        bars(estimate.edges, estimate.density, axes=(tr("mark"), tr("density (per mark)"))),
        title=tr("{N} marks, h = {h}").format(N=len(marks), h=1.5),
    )
    return figure(
        picture,
        description=tr(
            "A histogram with the outline of a bell. Tall and short bars take turns, and each "
            "tall bar is about twice as high as its short neighbours."
        ),
    )
