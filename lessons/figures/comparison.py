"""The histogram, k-NN and Parzen estimates from the same samples, with their errors."""

from collections.abc import Callable
from functools import cache

import holoviews as hv
import numpy as np
import scipy

from dists import GaussianMixture, marron_wand
from lessons.display import draw_again
from lessons.estimators import KNN, Histogram, Parzen
from lessons.estimators.inputs import as_sample
from lessons.estimators.sample import Sample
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
    truth_curve,
)
from lessons.figures.layers import bars, curve
from lessons.figures.ruler import setting, shown
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import DRAWS, Source, draw_control
from lessons.language import tr, translatable

METHODS = {  # each one's vertical axis
    "histogram": translatable("density, by histogram"),
    "k-NN": translatable("density, by k-NN"),
    "Parzen": translatable("density, by Parzen"),
}


class Contest:
    """Twelve data sets of N samples from one truth, on which the three methods are scored."""

    def __init__(self, source: Source, N: int) -> None:
        self.source, self.N = source, N
        self.x = detailed_grid(source, 200)
        self.truth, self.black = source.truth.pdf(self.x), truth_curve(source, self.x)
        # A stand-in truth was made from the user's samples, so they would fit it too well.
        fresh = source if source.known else Source(source.truth)
        self.sets = {draw: as_sample(samples) for draw, samples in fresh.draws(N).items()}

    def smoothing(self, method: str, length: float) -> float:
        """The method's k or h for regions about so many spreads long."""
        ruler = self.source.ruler
        if method == "k-NN":
            return int(np.clip(round(0.4 * length * self.N), 2, self.N))
        h = float(f"{length * ruler.spread / (1 if method == 'histogram' else 3):.2g}")
        if method == "histogram" and ruler.step:
            return max(1, round(h / ruler.step)) * ruler.step
        return h

    def histogram(self, samples: Sample, h: float) -> Histogram:
        """Bins from the smallest sample in view to the view's end."""
        start = edge_near(max(samples.points.min(), self.x[0]), self.source)
        start -= self.source.ruler.step
        return Histogram(samples, bins=start + h * np.arange(2 + (self.x[-1] - start) // h))

    def heights(self, method: str, smoothing: float, draw: int) -> np.ndarray:
        """The estimate at `x`."""
        samples = self.sets[draw]
        if method == "k-NN":
            return knn_heights(KNN(samples, k=int(smoothing)), self.x, self.source)
        if method == "Parzen":
            return Parzen(samples, h=smoothing).pdf(self.x)
        return self.histogram(samples, smoothing).pdf(self.x)

    def error(self, heights: np.ndarray) -> float:
        """The area between the estimate and the truth, across the plot."""
        return float(np.trapezoid(np.abs(heights - self.truth), self.x))

    def best_length(self, method: str) -> float:
        """The length, to a factor of 2 ** 0.5, with the least error on average."""
        # A histogram's error varies most between data sets. The others need only a few.
        draws = DRAWS if method == "histogram" else DRAWS[:4]

        @cache
        def error(step: int) -> float:
            smoothing = self.smoothing(method, 2 ** (step / 2))
            return sum(self.error(self.heights(method, smoothing, draw)) for draw in draws)

        return 2 ** (_downhill(error, start=round(-np.log2(self.N) / 3)) / 2)


def _downhill(error: Callable[[int], float], start: int) -> int:
    """Step from `start` until nothing within two steps is better. One step may be only luck."""
    best = min((start + step for step in (0, -1, 1, -2, 2)), key=error)
    return start if best == start else _downhill(error, best)


def truths(data: Data = None) -> dict[str, Source]:
    """The menu of truths. The user's data take the place of the mixture."""
    own = Source(MIXTURE if data is None else data)
    is_mixture = own.known and repr(own.truth) == repr(MIXTURE)
    return {
        translatable("normal"): Source(GaussianMixture(0, 1)),
        translatable("the mixture") if is_mixture else translatable("your data"): own,
        translatable("skewed"): Source(marron_wand(3)),
        translatable("bounded"): Source(scipy.stats.beta(1, 3)),
        translatable("a spike"): Source(GaussianMixture([0, 0], [1, 0.05], [0.6, 0.4])),
    }


def three_estimates(
    data: Data = None, *, truth: Setting = None, N: Setting = None, smoothing: Setting = None
) -> hv.Layout:
    """The three estimators side by side. `smoothing` multiplies each one's best h or k.

    Given samples and no density, it scores new data sets of their size from the smoothed samples.
    """
    sources = truths(data)
    own = list(sources)[1]
    middle = 500 if sources[own].known else min(len(sources[own].samples), 5000)
    names = setting(translatable("truth"), truth, sources, own)
    sizes = setting("N", N, [50, middle, 5000], middle)
    factors = setting(translatable("smoothing"), smoothing, [0.25, 1, 4], 1)
    contests = {(name, N): Contest(sources[name], N) for name in names.values for N in sizes.values}

    def panel(method: str) -> hv.HoloMap:
        best = {key: contest.best_length(method) for key, contest in contests.items()}

        def draw(name: str, N: int, factor: float, draw: int) -> hv.Overlay:
            contest, source = contests[name, N], sources[name]
            value, x = contest.smoothing(method, factor * best[name, N]), contest.x
            if method == "histogram":
                fit = contest.histogram(contest.sets[draw], value)
                heights = fit.pdf(x)
                layer = bars(fit.edges, fit.density, tr("histogram"), axes=axes_of(source))
            elif method == "k-NN":
                heights = contest.heights(method, value, draw)
                layer = knn_curve(x, heights, source)
            else:
                heights = contest.heights(method, value, draw)
                layer = curve(x, heights, tr("Parzen estimate"), colors.PARZEN, axes_of(source))
            title = tr("{setting}: error {error:.2f}").format(
                setting=f"k = {value}" if method == "k-NN" else f"h = {shown(value, 2)}",
                error=contest.error(heights),
            )
            limits = {"xlim": (x[0], x[-1]), "ylim": (0, 1.5 * source.peak)}
            return frame(layer, contest.black, title=title, ylabel=tr(METHODS[method]), **limits)

        return holomap(draw, names, sizes, factors, draw_control())

    panels = figure(
        *map(panel, METHODS),
        description=tr(
            "A histogram, a k-NN estimate and a Parzen estimate from the same samples, each "
            "against the true density. The error is the area between the estimate and the truth."
        ),
    )
    traces = [tr("histogram"), tr("k-NN estimate"), tr("Parzen estimate")]
    return draw_again(panels, "draw", traces=traces)
