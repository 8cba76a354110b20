"""The figures of lesson 2 that move the origin, and average over it."""

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.data import load
from lessons.display import draggable, draw_again
from lessons.estimators import Parzen, count_modes
from lessons.figures import colors
from lessons.figures.fits import Data, Setting, given_width, truth_curve
from lessons.figures.histogram.bins import as_origins, bars_of, bars_within, bin_width
from lessons.figures.layers import curve, rug, vline
from lessons.figures.ruler import setting, shown
from lessons.figures.shapes import thinned
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.language import tr, tr_plural, translatable

SNOWFALL = load("buffalo_snowfall")["snowfall_in"]
# RandomState's stream is frozen, so these draws are the same under every version of NumPy.
NORMAL_SAMPLES = np.random.RandomState(0).normal(0, 0.1, 200)


def _origins(source: Source, h: float) -> np.ndarray:
    """Twenty origins across one bin left of the samples, a little beside the round numbers."""
    first = h * (np.floor(source.ruler.low / h) - 2)
    return np.unique(as_origins(source, first + h * (np.arange(20) + 0.1) / 20, h))


def _peak_counts(source: Source, h: float) -> np.ndarray:
    """The number of peaks for each of `_origins`."""
    view = source.ruler.view()
    bar_sets = (bars_within(view, source.samples, h, x0) for x0 in _origins(source, h))
    return np.array([count_modes(heights) for _, heights in bar_sets])


def _telling_width(source: Source, h: float | None) -> float:
    """`h` if given; else a narrow width, halved if only then the origin changes the peaks."""
    if h is not None:
        return given_width(h)
    h = bin_width(source, narrow=True)
    can_halve = not source.ruler.step or round(h / source.ruler.step) % 4 == 0
    if can_halve and not np.ptp(_peak_counts(source, h)) and np.ptp(_peak_counts(source, h / 2)):
        return h / 2
    return h


def _rival_origins(source: Source, h: float) -> tuple[float, float]:
    """An origin with the fewest peaks, and the nearest with the most; or two half a bin apart."""
    origins, peaks = _origins(source, h), _peak_counts(source, h)
    if not np.ptp(peaks):
        return origins[0], origins[len(origins) // 2]
    fewest = origins[peaks.argmin()]
    return fewest, min(origins[peaks == peaks.max()], key=lambda x0: abs(x0 - fewest))


def _peaks_title(h: float, heights: np.ndarray) -> str:
    peaks = count_modes(heights)
    title = tr_plural("h = {h:g}: {peaks} peak", "h = {h:g}: {peaks} peaks", peaks)
    return title.format(h=h, peaks=peaks)


def two_students(samples: Data = None, *, h: float | None = None) -> hv.Layout:
    """Two histograms of the same samples, with the same width and different origins."""
    source = Source(SNOWFALL if samples is None else samples)
    h = _telling_width(source, h)
    view = source.ruler.view()
    both = [bars_within(view, source.samples, h, x0) for x0 in _rival_origins(source, h)]
    top, ticks = 1.1 * max(heights.max() for _, heights in both), rug(thinned(source.samples))

    def draw(edges: np.ndarray, heights: np.ndarray) -> hv.Overlay:
        layer, title = bars_of(source, edges, heights), _peaks_title(h, heights)
        return frame(layer, ticks, title=title, xlim=view, ylim=(0, top))

    return figure(
        *(draw(*histogram) for histogram in both),
        description=tr(
            "Two histograms of the same samples, with bars of the same width. Their shapes differ."
        ),
    )


def width_and_origin(truth: Data = None, *, h: Setting = None, x0: Setting = None) -> hv.HoloMap:
    """One data set after another, under every width and origin."""
    own = Source(GaussianMixture(0, 0.1), samples=NORMAL_SAMPLES)
    source = own if truth is None else Source(truth)
    ruler, usual = source.ruler, bin_width(source)
    wanted = usual * np.array([0.14, 0.4, 1, 2, 4]) / ruler.unit
    widths = setting("h", h, ruler.widths(wanted, whole_steps=True), usual)
    places = as_origins(source, source.mode + usual * np.arange(-6, 7) / 4, usual)
    origins = setting("x0", x0, places, places[4])  # a bin of the usual width is on the peak
    view, x, draws = ruler.view(), ruler.grid(), source.draws()
    line = truth_curve(source, x)
    rugs = {number: rug(thinned(samples)) for number, samples in draws.items()}
    marks = {x0: vline(x0, tr("origin x0"), colors.REGION) for x0 in origins.values}
    histograms = {
        h: {(x0, n): bars_within(view, draws[n], h, x0) for x0 in marks for n in draws}
        for h in widths.values
    }
    tops = {
        h: max(2 * source.peak, *(1.03 * heights.max() for _, heights in each.values()))
        for h, each in histograms.items()
    }

    def draw(h: float, x0: float, number: int) -> hv.Overlay:
        edges, heights = histograms[h][x0, number]
        return frame(
            bars_of(source, edges, heights),
            line,
            rugs[number],
            marks[x0],
            title=tr("tallest bar {height}; origin {shift:+.2f} bins from the peak").format(
                height=shown(heights.max()), shift=(x0 - source.mode) / h
            ),
            xlim=view,
            ylim=(0, tops[h]),
        )

    whole = figure(
        holomap(draw, widths, origins, draw_control()),
        description=tr(
            "A histogram against the true density. Narrow bins are uneven at any origin, and "
            "change with each new data set. With wide bins, the origin decides the shape."
        ),
    )
    return draggable(draw_again(whole, "draw", traces=[tr("histogram")]), "x0")


def buffalo_origins(
    samples: Data = None, *, x0: Setting = None, h: float | None = None
) -> hv.HoloMap:
    """The number of a histogram's peaks, as the origin slides through one bin."""
    source = Source(SNOWFALL if samples is None else samples)
    h = _telling_width(source, h)
    origins = setting("x0", x0, _origins(source, h), _rival_origins(source, h)[0])
    low, high = source.ruler.view()
    view = min(low, min(origins.values) - h / 2), max(high, *origins.values)
    ticks = rug(thinned(source.samples))

    def draw(x0: float) -> hv.Overlay:
        edges, heights = bars_within(view, source.samples, h, x0)
        return frame(
            bars_of(source, edges, heights),
            ticks,
            vline(x0, tr("origin x0"), colors.REGION),
            title=_peaks_title(h, heights),
            xlim=view,
        )

    whole = figure(
        holomap(draw, origins),
        description=tr(
            "A histogram whose bins keep their width while the origin moves. Its smaller peaks "
            "appear and disappear, though the samples stay the same."
        ),
    )
    return draggable(whole, "x0")


def shifted_average(
    samples: Data = None, *, shifts: Setting = None, h: float | None = None
) -> hv.HoloMap:
    """The average of the histograms over more and more origins."""
    source = Source(SNOWFALL if samples is None else samples)
    h = _telling_width(source, h)
    view, x, x0 = source.ruler.view(), source.ruler.grid(521), _rival_origins(source, h)[1]
    triangles = Parzen(source.samples, h=h, kernel="triangular").pdf(x)
    ticks = rug(thinned(source.samples))

    def draw(shifts: int) -> hv.Overlay:
        edges, heights = bars_within(view, source.samples, h, x0, shifts)
        limit = triangles if shifts > 1 else np.full_like(x, np.nan)  # hidden for the prediction
        return frame(
            bars_of(source, edges, heights, label=tr("average"), line_alpha=0),
            curve(x, limit, tr("sum of triangles"), colors.PARZEN, line_width=2),
            ticks,
            title=tr("h = {h:g}, steps {step:g} wide").format(h=h, step=float(f"{h / shifts:.3g}")),
            xlim=view,
        )

    return figure(
        holomap(draw, setting(translatable("shifts"), shifts, [1, 2, 3, 4, 6, 8, 16, 32], 1)),
        description=tr(
            "The average of several histograms with shifted origins. With more shifts its steps "
            "shrink, and it approaches a sum of triangles, one on each sample."
        ),
    )
