"""Is the mean a common value? The question in a histogram, and the Parzen estimate's answer."""

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.data import load
from lessons.display import draggable
from lessons.estimators import Histogram, Parzen, select_bandwidth
from lessons.figures import colors
from lessons.figures.fits import Data, Setting, axes_of, edge_near, given_width, sample_rug
from lessons.figures.layers import area, bars, curve, dots, vline
from lessons.figures.parzen.outlines import modes_text
from lessons.figures.ruler import setting, shown
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source
from lessons.language import tr


def average_eruption(
    samples: Data = None, *, x0: Setting = None, h: float | None = None
) -> hv.HoloMap:
    """A histogram's height at the samples' mean, as the origin moves through one bin."""
    source = Source(load("old_faithful")["duration_min"] if samples is None else samples)
    ruler, mean = source.ruler, source.samples.mean()
    h = max(ruler.widths([1], whole_steps=True)[0], 3 * ruler.step) if h is None else given_width(h)
    places = h / 10 * (np.floor(10 * mean / h) - np.arange(10))
    if ruler.step > h / 100:
        places = np.array([edge_near(place, source) for place in places])
    origins = setting("x0", x0, places, places[0])
    histograms = {x0: Histogram(source.samples, h=h, x0=x0) for x0 in origins.values}
    top = 1.1 * max(histogram.density.max() for histogram in histograms.values())

    def draw(x0: float) -> hv.Overlay:
        histogram = histograms[x0]
        height = histogram.pdf(mean)
        title = tr("Height at the mean: {height}, or {share:.0%} of the tallest bar")
        return frame(
            bars(histogram.edges, histogram.density, tr("histogram"), axes=axes_of(source)),
            vline(x0, tr("origin"), colors.REGION),
            dots(mean, height, tr("height at the mean"), colors.TRUTH, size=11),
            title=title.format(height=shown(height, 2), share=height / histogram.density.max()),
            xlim=ruler.view(margin=h),
            ylim=(0, top),
        )

    description = tr(
        "A histogram, with its height at the samples' mean marked. That height changes when the "
        "origin of the bins moves, although the samples stay the same."
    )
    return draggable(figure(holomap(draw, origins), description=description), "x0")


def old_faithful(samples: Data = None, *, h: Setting = None) -> hv.HoloMap:
    """The samples under a Gaussian kernel, against the normal density that fits them best."""
    source = Source(load("old_faithful")["duration_min"] if samples is None else samples)
    ruler, axes, values = source.ruler, axes_of(source), source.samples
    x = ruler.grid(501, margin=ruler.spread)
    silverman = float(f"{select_bandwidth(values, 'silverman'):.3g}")
    widths = ruler.widths([0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, *np.arange(4, 11) / 10])
    normal = GaussianMixture(values.mean(), values.std()).pdf(x)
    fit = curve(x, normal, tr("fitted normal"), colors.MODEL, axes, line_dash="dashed")
    ticks, top = sample_rug(source, line_alpha=0.4), 2.1 * Parzen(values, h=silverman).pdf(x).max()

    def draw(h: float) -> hv.Overlay:
        estimate = Parzen(values, h=h)
        density, modes = estimate.pdf(x), modes_text(estimate, ruler.low, ruler.high)
        return frame(
            area(x, density, "", colors.PARZEN, axes, fill_alpha=0.12),
            fit,
            curve(x, density, tr("Parzen estimate"), colors.PARZEN, axes),
            ticks,
            title=tr("h = {h:g}: {modes}").format(h=h, modes=modes),
            xlim=(x[0], x[-1]),
            ylim=(0, top),
        )

    description = tr(
        "A Parzen estimate with Gaussian bumps, and the normal density fitted to the same samples. "
        "As h shrinks, the estimate leaves the shape of a bell and follows the samples."
    )
    frames = holomap(draw, setting("h", h, [*widths, silverman], widths[-1]))
    return figure(frames, description=description)
