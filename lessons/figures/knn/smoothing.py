"""How k sets the smoothing: against N, and against the histogram's fixed width."""

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.display import draw_again
from lessons.estimators import KNN, Histogram
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.fits import (
    Data,
    Setting,
    axes_of,
    detailed_grid,
    edge_near,
    knn_curve,
    knn_heights,
    neighbour_counts,
    sample_rug,
    truth_curve,
)
from lessons.figures.layers import bars, boxes
from lessons.figures.ruler import Ruler, setting, shown
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.language import tr

# Nine close normals add up to a plateau that is flat to within 1% from 0.75 to 3.25.
SPIKE_AND_PLATEAU = GaussianMixture(
    locs=[-2, *np.linspace(0, 4, 9)], scales=[0.12, *[0.35] * 9], weights=[0.3, *[0.7 / 9] * 9]
)
FAINT = {"fill_alpha": 0.12, "line_alpha": 0}


def detector_or(data: Data) -> Source:
    """The user's data, or else the detector's 500 energies."""
    source = Source(SPIKE_AND_PLATEAU if data is None else data, N=500)
    if source.known and source.truth is SPIKE_AND_PLATEAU:
        source.axes = (tr("energy"), tr("density"))
    return source


def bin_widths(ruler: Ruler) -> list[float]:
    """Six widths, from far too narrow to far too wide. For rounded samples they are whole steps."""
    multiples = np.maximum(0.025 * 2 ** np.arange(6), np.arange(1, 7) * ruler.step / ruler.unit)
    return ruler.widths(multiples, whole_steps=True)


def centred_bins(samples: np.ndarray, h: float, source: Source) -> Histogram:
    """Bins across the view. One is centred on the mode, which gives the peak its best chance."""
    low, high = source.ruler.view()
    x0 = edge_near(source.mode - h / 2, source)
    steps = np.arange(np.floor((low - x0) / h), np.ceil((high - x0) / h) + 1)
    return Histogram(samples, bins=x0 + h * steps)


def one_width(samples: Data = None, *, h: Setting = None) -> hv.HoloMap:
    """A histogram of samples that are crowded in one place and sparse in another."""
    source = detector_or(samples)
    widths = bin_widths(source.ruler)
    hs, ticks = setting("h", h, widths, widths[len(widths) // 2]), sample_rug(source)
    histograms = {h: centred_bins(source.samples, h, source) for h in hs.values}
    top = 1.1 * max(histogram.density.max() for histogram in histograms.values())

    def draw(h: float) -> hv.Overlay:
        histogram = histograms[h]
        return frame(
            bars(histogram.edges, histogram.density, tr("histogram"), axes=axes_of(source)),
            ticks,
            title=tr("The tallest bar is {height} high").format(
                height=shown(histogram.density.max(), 2)
            ),
            xlim=source.ruler.view(),
            ylim=(0, top),
        )

    description = tr(
        "A histogram with bins of one width. Narrow bins show the peak, but are ragged where "
        "samples are few. Wide bins are calm, but flatten the peak."
    )
    return figure(holomap(draw, hs), description=description)


def growing_sample(truth: Data = None, *, N: Setting = None, c: Setting = None) -> hv.Layout:
    """k = c sqrt(N) beside a k that stays at 10, as the data set grows."""
    source = Source(MIXTURE if truth is None else truth)
    x = source.ruler.grid(250)
    black, top = truth_curve(source, x), 2.2 * source.peak
    sizes = setting("N", N, [36, 400, 4900, 90_000], 400)
    draws = draw_control()
    # Sorted once here, each data set serves every k.
    sets = {N: {draw: np.sort(s) for draw, s in source.draws(N).items()} for N in sizes.values}

    def panel(N: int, k: int, draw: int, title: str) -> hv.Overlay:
        k = min(max(k, 1), N)
        estimate = knn_curve(x, knn_heights(KNN(sets[N][draw], k=k), x, source), source)
        return frame(estimate, black, title=title.format(k=k, share=k / N), ylim=(0, top))

    def growing(N: int, c: float, draw: int) -> hv.Overlay:
        return panel(N, round(c * np.sqrt(N)), draw, tr("k = c√N = {k}, k/N = {share:.2g}"))

    def fixed(N: int, draw: int) -> hv.Overlay:
        return panel(N, 10, draw, tr("fixed k = {k}, k/N = {share:.2g}"))

    panels = figure(
        holomap(growing, sizes, setting("c", c, [0.5, 1.0, 2.0, 4.0], 2.0), draws),
        holomap(fixed, sizes, draws),
        description=tr(
            "Two k-NN estimates from the same samples. As N grows, the one whose k grows as the "
            "square root of N approaches the truth. The one with k fixed at 10 stays noisy."
        ),
    )
    return draw_again(panels, "draw", traces=[tr("k-NN estimate")])


def flattest_stretch(source: Source) -> np.ndarray:
    """Points across the stretch of probability 0.4 along which the truth changes least."""
    x = source.ruler.grid(1001)
    percentiles = np.interp(np.arange(1, 100) / 100, source.truth.cdf(x), x)
    stretches = np.lib.stride_tricks.sliding_window_view(percentiles, 41)
    heights = source.truth.pdf(stretches)
    flattest = stretches[np.argmax(heights.min(axis=1) / heights.max(axis=1))]
    return np.linspace(flattest[0], flattest[-1], 300)


def spike_and_plateau(truth: Data = None, *, h: Setting = None, k: Setting = None) -> hv.Layout:
    """Fixed V beside fixed k, scored at the truth's peak and along its flattest stretch."""
    source = detector_or(truth)
    x, flat, sets = detailed_grid(source, 300), flattest_stretch(source), source.draws()
    black, level, axes = truth_curve(source, x), source.truth.pdf(flat), axes_of(source)
    top = source.peak * (1 + 7 / np.sqrt(len(source.samples)))  # room for the noise
    plateau = boxes([flat[0], 0, flat[-1], top], tr("plateau"), colors.REGION, axes, **FAINT)

    def panel(layer: hv.Element, greatest: float, on_plateau: np.ndarray) -> hv.Overlay:
        error = np.sqrt(np.mean((on_plateau / level - 1) ** 2))
        title = tr("peak {peak:.0%}, plateau ±{error:.0%}")
        title = title.format(peak=greatest / source.peak, error=error)
        return frame(plateau, black, layer, title=title, xlim=(x[0], x[-1]), ylim=(0, top))

    def fixed_volume(h: float, draw: int) -> hv.Overlay:
        estimate = centred_bins(sets[draw], h, source)
        layer = bars(estimate.edges, estimate.density, tr("histogram"))
        return panel(layer, estimate.density.max(), estimate.pdf(flat))

    def fixed_count(k: int, draw: int) -> hv.Overlay:
        estimate = KNN(sets[draw], k=k)
        heights, on_plateau = (knn_heights(estimate, places, source) for places in (x, flat))
        return panel(knn_curve(x, heights, source), heights.max(), on_plateau)

    widths = bin_widths(source.ruler)
    counts = neighbour_counts(source.samples, [0.02, 0.044, 0.08, 0.12, 0.16, 0.24, 0.4])
    draws = draw_control()
    panels = figure(
        holomap(fixed_volume, setting("h", h, widths, widths[-1]), draws),
        holomap(fixed_count, setting("k", k, counts, counts[0]), draws),
        description=tr(
            "A histogram and a k-NN estimate, each scored at the peak and on a plateau. Where the "
            "peak is a narrow spike, no bin width suits both, but one k does."
        ),
    )
    return draw_again(panels, "draw", traces=[tr("histogram"), tr("k-NN estimate")])
