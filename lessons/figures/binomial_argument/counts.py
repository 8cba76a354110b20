"""The figures of lesson 1 that count the samples of one data set after another."""

from functools import cache

import holoviews as hv
import numpy as np

from lessons.display import draggable, draw_again
from lessons.figures import colors
from lessons.figures.binomial_argument.regions import (
    first_region,
    lengths,
    limits,
    places,
    shaded,
    source_of,
    truth_line,
)
from lessons.figures.fits import Data, Setting, axes_of
from lessons.figures.layers import bars, boxes, curve, dots, rug
from lessons.figures.ruler import setting, shown
from lessons.figures.shapes import thinned
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import draw_control
from lessons.language import tr
from lessons.theory import binomial

REPEATS = 2000
MOST_SAMPLES = 10_000  # in each of those repeats


def _inside(samples: np.ndarray, x: float, V: float) -> np.ndarray:
    return np.abs(samples - x) <= V / 2


def readings(samples: Data = None, *, x: Setting = None) -> hv.HoloMap:
    """Every sample in the order of its arrival, and how many of them fall in a region."""
    source = source_of(samples)
    (centre, V), N = first_region(source), len(source.samples)
    draws, axes = source.draws(), (axes_of(source)[0], tr("number of the sample"))
    numbers = thinned(np.arange(1, N + 1), 1000)

    def draw(x: float, number: int) -> hv.Overlay:
        drawn = draws[number][numbers - 1]
        hit, k = _inside(drawn, x, V), _inside(draws[number], x, V).sum()
        return frame(
            boxes([x - V / 2, 0, x + V / 2, 1.03 * N], tr("region"), colors.REGION, axes),
            dots(drawn[~hit], numbers[~hit], tr("outside"), colors.SAMPLES, axes, size=5),
            dots(drawn[hit], numbers[hit], tr("inside"), colors.EXACT, axes),
            title=tr("in the region: {k} of {N}").format(k=k, N=N),
            xlim=source.ruler.view(),
            ylim=(0, 1.03 * N),
        )

    whole = figure(
        holomap(draw, setting("x", x, places(source, 9, 0.02), centre), draw_control()),
        description=tr(
            "One dot for each sample, and a narrow upright band. The number of dots in the band "
            "changes with each new data set, and is smaller where the dots are sparse."
        ),
    )
    return draggable(draw_again(whole, "draw", traces=[]), "x")


def count_law(
    truth: Data = None, *, x: Setting = None, V: Setting = None, N: Setting = None
) -> hv.Layout:
    """The region on the density, beside the binomial law and the counts of many repeats."""
    source = source_of(truth)
    (centre, length), size = first_region(source), min(len(source.samples), 1000)
    controls = (
        setting("x", x, places(source, 7, 0.05), centre),
        setting("V", V, lengths(source, [0.25, 0.5, 1]), length),
        setting("N", N, [10, size], size),
    )
    centres, volumes, sizes = (control.values for control in controls)
    if max(sizes) > MOST_SAMPLES:
        message = tr("This figure repeats the whole experiment, so N can be at most {most}.")
        raise ValueError(message.format(most=MOST_SAMPLES))
    chances = {
        (x, V): float(binomial.region_probability(source.truth, x, V))
        for x in centres
        for V in volumes
    }
    likeliest = max(chances.values())
    right = {N: min(N, N * likeliest + 4 * binomial.count_sd(N, likeliest) + 1) for N in sizes}
    laws = {
        (x, V, N): binomial.count_pmf(np.arange(int(right[N]) + 1), N, P)
        for (x, V), P in chances.items()
        for N in sizes
    }
    top = {N: 1.15 * max(laws[x, V, N].max() for x, V in chances) for N in sizes}
    draws = {N: source.draws(int(N)) for N in sizes}
    repeats = source.truth.rvs((REPEATS, int(max(sizes))), seed=1)
    line, axes, view = truth_line(source), (tr("count k"), tr("chance")), limits(source)
    regions = {(x, V): shaded(source, x, V) for x, V in chances}
    rugs = {(N, n): rug(thinned(samples)) for N in sizes for n, samples in draws[N].items()}

    def draw_region(x: float, V: float, N: int, number: int) -> hv.Overlay:
        k = _inside(draws[N][number], x, V).sum()
        title = tr("P = {P:.3f}; this time k = {k}").format(P=chances[x, V], k=k)
        return frame(regions[x, V], line, rugs[N, number], title=title, **view)

    def draw_law(x: float, V: float, N: int) -> hv.Overlay:
        P, law = chances[x, V], laws[x, V, N]
        edges = np.arange(len(law) + 1) - 0.5
        seen, times = np.unique(_inside(repeats[:, : int(N)], x, V).sum(axis=1), return_counts=True)
        label = tr("{number} repeats").format(number=REPEATS)
        return frame(
            bars(edges, law, tr("binomial law"), colors.EXACT, axes, line_alpha=0),
            dots(seen, times / REPEATS, label, colors.SAMPLES, axes, size=5),
            title=tr("k has mean {mean:.1f}, sd {sd:.2f}").format(
                mean=N * P, sd=binomial.count_sd(N, P)
            ),
            xlim=(edges[0], edges[-1]),
            ylim=(0, top[N]),
        )

    whole = figure(
        holomap(draw_region, *controls, draw_control()),
        holomap(draw_law, *controls),
        description=tr(
            "First panel: a density with a shaded region of length V around x, above the samples. "
            "Second panel: the binomial law of the count in that region, which the counts of many "
            "repeated experiments follow closely."
        ),
    )
    return draggable(draw_again(whole, "draw", traces=[]), "x")


def repeated_estimates(truth: Data = None, *, V: Setting = None) -> hv.HoloMap:
    """The estimate k / (N V) at the peak, from one data set after another."""
    source = source_of(truth)
    x, length = first_region(source)
    volumes = setting("V", V, lengths(source, [0.25, 0.5, 1, 2, 4]), length)
    draws, true_value = source.draws(), source.truth.pdf(x)
    estimates = {
        (V, number): _inside(samples, x, V).mean() / V
        for V in volumes.values
        for number, samples in draws.items()
    }
    fixed = truth_line(source), dots(x, true_value, "p(x)", colors.TRUTH, size=9)
    view = limits(source) | {"ylim": (0, 1.1 * max(source.peak, *estimates.values()))}

    def draw(V: float, number: int) -> hv.Overlay:
        left, right, height = x - V / 2, x + V / 2, estimates[V, number]
        return frame(
            boxes(
                [left, 0, right, height], tr("region"), colors.REGION, axes_of(source), line_alpha=0
            ),
            *fixed,
            curve([left, right], [height, height], tr("estimate"), colors.PARZEN),
            rug(thinned(draws[number])),
            title=tr("estimate {estimate}, p(x) = {truth}").format(
                estimate=shown(height), truth=shown(true_value)
            ),
            **view,
        )

    whole = figure(
        holomap(draw, volumes, draw_control()),
        description=tr(
            "A box on the peak of a density, as high as the estimate. With a narrow box, the "
            "estimates of new data sets scatter around the truth. With a wide box they agree "
            "with each other, and all are too low."
        ),
    )
    return draw_again(whole, "draw", traces=[tr("estimate")])


def _untied(samples: np.ndarray, step: float) -> np.ndarray:
    """Equal samples spread evenly over their step, so that a region can hold exactly k."""
    values, repeats = np.unique(samples, return_counts=True)
    ranks = np.arange(len(samples)) - np.repeat(repeats.cumsum() - repeats, repeats)
    return np.repeat(values, repeats) + step * ((ranks + 0.5) / np.repeat(repeats, repeats) - 0.5)


def fork(samples: Data = None, *, x: Setting = None) -> hv.Layout:
    """Fixing V and counting k, beside fixing k and measuring V."""
    source = source_of(samples)
    (centre, fixed_V), N = first_region(source), len(source.samples)
    fixed_k = max(2, round(N * fixed_V * source.peak))  # at the peak, the two regions agree
    controls = setting("x", x, places(source, 25, 0.0015), centre), draw_control()
    draws = source.draws()
    step = source.ruler.step or fixed_V / 100
    untied = {number: _untied(samples, step) for number, samples in draws.items()}
    rugs = {number: rug(thinned(samples)) for number, samples in draws.items()}
    line, ruler = truth_line(source), source.ruler
    view = {"xlim": ruler.view((ruler.high - ruler.low) / 3), "ylim": (0, 1.7 * source.peak)}

    @cache
    def target(x: float) -> hv.Scatter:
        return dots(x, source.truth.pdf(x), "p(x)", colors.TRUTH)

    def draw(
        x: float, number: int, k: int, V: float, label: str, color: str, title: str
    ) -> hv.Overlay:
        height = k / (N * V)
        box = boxes([x - V / 2, 0, x + V / 2, height], label, color, axes_of(source))
        title = title.format(k=k, V=shown(V), height=shown(height, 2))
        return frame(box, line, rugs[number], target(x), title=title, **view)

    def fix_volume(x: float, number: int) -> hv.Overlay:
        k = _inside(draws[number], x, fixed_V).sum()
        title = tr("V = {V} → k = {k}, height {height}")
        return draw(x, number, k, fixed_V, tr("k/(NV), V fixed"), colors.PARZEN, title)

    def fix_count(x: float, number: int) -> hv.Overlay:
        V = 2 * np.partition(np.abs(untied[number] - x), fixed_k - 1)[fixed_k - 1]
        title = tr("k = {k} → V = {V}, height {height}")
        return draw(x, number, fixed_k, V, tr("k/(NV), k fixed"), colors.KNN, title)

    whole = figure(
        holomap(fix_volume, *controls),
        holomap(fix_count, *controls),
        description=tr(
            "Two boxes around x over the same samples, each as high as its estimate. The first "
            "keeps its width, and becomes empty in the tails. The second always holds k samples, "
            "and becomes wide in the tails."
        ),
    )
    draggable(whole, "x", panel=1)
    return draggable(draw_again(whole, "draw", traces=[]), "x")
