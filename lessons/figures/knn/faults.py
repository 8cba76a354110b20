"""Two faults of the k-NN estimate: poles at ties, and tails of infinite area."""

import holoviews as hv
import numpy as np

from lessons.data import load
from lessons.display import draggable
from lessons.estimators import KNN
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.fits import (
    Data,
    Setting,
    knn_curve,
    knn_heights,
    most_ties,
    neighbour_counts,
    truth_curve,
)
from lessons.figures.layers import curve, dots, hline, rug
from lessons.figures.ruler import round_number, setting
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source
from lessons.language import tr, tr_plural, translatable


def tied_waits(samples: Data = None, *, k: Setting = None) -> hv.HoloMap:
    """The poles that rounding puts into the estimate. Samples with few ties are rounded first."""
    source = Source(load("old_faithful")["waiting_min"] if samples is None else samples)
    recorded, label = source.samples, tr("recorded values")
    if not source.ruler.step:
        step = source.ruler.unit / 5
        recorded = (recorded / step).round() * step
        label = tr("samples, rounded to steps of {step:g}").format(step=step)
    values, repeats = np.unique(recorded, return_counts=True)
    low, high = source.ruler.view()
    x = np.union1d(np.linspace(low, high, 500), np.r_[values, (values[1:] + values[:-1]) / 2])
    ticks, top, ties = rug(values, label), 3 * source.peak, most_ties(recorded)

    def draw(k: int) -> hv.Overlay:
        poles = values[repeats >= k]
        marks = np.full(len(poles), 0.97 * top)
        return frame(
            knn_curve(x, knn_heights(KNN(recorded, k=k), x, source), source),
            dots(poles, marks, tr("infinite here"), colors.BIAS, marker="triangle", size=11),
            ticks,
            title=tr_plural("{count} pole", "{count} poles", len(poles)).format(count=len(poles)),
            xlim=(low, high),
            ylim=(0, top),
        )

    fifteenths = np.array([5, 8, 10, 12, 15, 25, 40, 60])
    counts = np.clip([*np.round(ties * fifteenths / 15), ties + 1], 1, len(recorded)).astype(int)
    description = tr(
        "The k-NN estimate of rounded samples. It is infinite at each value that occurs at least "
        "k times, and finite from k = {k} on."
    )
    frames = holomap(draw, setting("k", k, counts, counts[2]))
    return figure(frames, description=description.format(k=ties + 1))


def stretched_grid(reach: float, scale: float, points: int) -> np.ndarray:
    """From 0 to `reach`, in steps that are fine up to `scale` and grow beyond it."""
    return scale * np.sinh(np.linspace(0, np.arcsinh(reach / scale), points))


def heavy_tails(samples: Data = None, *, k: Setting = None, range: Setting = None) -> hv.Layout:
    """The tails on a logarithmic scale, beside the area that they add."""
    source = Source(MIXTURE if samples is None else samples, N=1000)
    ruler = source.ruler
    scale = round_number(0.7 * (ruler.high - ruler.low), digits=(1, 2, 5)) / 2
    centre = scale * round((ruler.low + ruler.high) / 2 / scale)
    counts = neighbour_counts(source.samples, [0.01, 0.032, 0.1, 0.3])
    ks = setting("k", k, counts, counts[2])
    listed = 2 * scale * np.array([1, 3, 10, 30, 100, 300, 1000])
    ranges = setting(translatable("range"), range, listed, listed[0])
    estimates = {k: KNN(source.samples, k=k) for k in ks.values}
    reaches = np.union1d(np.geomspace(scale / 5, ranges.values[-1], 100), ranges.values)

    def running_area(estimate: KNN) -> np.ndarray:
        t = stretched_grid(reaches[-1], scale, 10_000)
        heights = np.add(*(knn_heights(estimate, centre + side * t, source) for side in (-1, 1)))
        strips = np.diff(t) * (heights[:-1] + heights[1:]) / 2
        return np.interp(reaches, t[1:], np.cumsum(strips))

    areas = {k: running_area(estimate) for k, estimate in estimates.items()}
    top, greatest_area = 7 * source.peak, max(area[-1] for area in areas.values())
    near = ruler.grid(281, margin=4 * ruler.spread)
    black = truth_curve(source, near[source.truth.pdf(near) > 1e-9 * top])
    axes = (tr("range: distance from {centre:.12g}").format(centre=centre), tr("area"))

    def draw_tails(k: int, reach: float) -> hv.Overlay:
        half = stretched_grid(reach, scale, 150)
        x = centre + np.concatenate([-half[:0:-1], half])
        return frame(
            knn_curve(x, knn_heights(estimates[k], x, source), source),
            black,
            title=tr("the tails, on a log scale"),
            logy=True,
            xlim=(centre - reach, centre + reach),
            ylim=(1e-7 * top, top),
        )

    def draw_area(k: int, reach: float) -> hv.Overlay:
        passed = reaches <= reach
        area = areas[k][passed][-1]
        return frame(
            curve(reaches[passed], areas[k][passed], tr("running area"), colors.EXACT, axes),
            hline(1, tr("area 1"), colors.TRUTH),
            dots(reach, area, tr("range shown"), colors.REGION, size=11),
            title=tr("area within ±{reach:.12g}: {area:.2f}").format(reach=reach, area=area),
            logx=True,
            xlim=(reaches[0], 1.5 * reaches[-1]),
            ylim=(0, 1.1 * max(greatest_area, 1)),
        )

    panels = figure(
        holomap(draw_tails, ks, ranges),
        holomap(draw_area, ks, ranges),
        description=tr(
            "On a logarithmic scale the true density falls steeply, while the k-NN estimate "
            "barely falls. Its area passes 1, and gains as much again with each tenfold range."
        ),
    )
    return draggable(panels, "range", panel=1)
