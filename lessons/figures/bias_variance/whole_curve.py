"""The error of a whole curve, and the width that makes it least."""

from functools import cache, partial

import holoviews as hv
import numpy as np
import scipy

from dists import GaussianMixture, marron_wand
from lessons.display import draw_again
from lessons.estimators import Histogram, Parzen
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.layers import area, bars, curve, dots, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import DRAWS, Source, draw_control
from lessons.theory import histogram, kernel, roughness
from lessons.theory.mixtures import blurred_pdf

TRUTHS = {"normal": marron_wand(1), "mixture": MIXTURE, "claw": marron_wand(10)}


def two_estimates() -> hv.Layout:
    """A kernel estimate from 1000 samples beside a histogram from N, each at its best width."""
    x, view = np.linspace(-11, 9, 161), {"xlim": (-11, 9), "ylim": (0, 0.18)}
    truth = true_curve(x, MIXTURE.pdf(x))
    sizes, draws = control("her N", [1000, 2000, 6000, 20_000], 1000), draw_control()
    yours, hers = Source(MIXTURE, N=1000).draws(), Source(MIXTURE, N=20_000, seed=5).draws()
    h = float(kernel.best_h(MIXTURE, 1000))
    bin_widths = {N: float(histogram.best_h(MIXTURE, N)) for N in sizes.values}

    def draw_kernel(draw: int) -> hv.Overlay:
        estimate = curve(x, Parzen(yours[draw], h=h).pdf(x), "kernel estimate", colors.PARZEN)
        return frame(estimate, truth, title="You: 1000 samples", **view)

    def draw_bins(N: int, draw: int) -> hv.Overlay:
        counted = Histogram(hers[draw][:N], h=bin_widths[N], x0=0)
        title = f"Your colleague: {N} samples"
        return frame(bars(counted.edges, counted.density), truth, title=title, **view)

    panels = figure(
        holomap(draw_kernel, draws),
        holomap(draw_bins, sizes, draws),
        description="A kernel estimate of the mixture from 1000 samples, beside a histogram. With "
        "more samples, the histogram has narrower bins and follows the truth more closely.",
    )
    return draw_again(panels, "draw", traces=["kernel estimate", "histogram"])


def squared_error() -> hv.Layout:
    """One estimate beside its squared error, whose area is the ISE."""
    x, axes = np.linspace(-13, 12, 201), ("x", "squared error")
    true = MIXTURE.pdf(x)
    truth, data_sets = true_curve(x, true), Source(MIXTURE, N=100, seed=5).draws()

    @cache
    def estimate(h: float, draw: int) -> np.ndarray:
        return Parzen(data_sets[draw], h=h).pdf(x)

    def draw_estimate(h: float, draw: int) -> hv.Overlay:
        line = curve(x, estimate(h, draw), "estimate", colors.PARZEN)
        return frame(line, truth, title="100 samples", ylim=(0, 0.22))

    def draw_error(h: float, draw: int) -> hv.Overlay:
        squares = (estimate(h, draw) - true) ** 2
        return frame(
            area(x, squares, "squared error", colors.EXACT, axes),
            title=f"ISE = shaded area = {np.trapezoid(squares, x):.4f}",
            ylim=(0, 0.006),
        )

    controls = control("h", [0.5, 1, 2], 1), draw_control()
    panels = figure(
        holomap(draw_estimate, *controls),
        holomap(draw_error, *controls),
        description="A kernel estimate of the mixture, beside the square of its error at each x. "
        "The area under that square changes greatly from one data set to the next.",
    )
    return draw_again(panels, "draw", traces=["estimate"])


def u_curve() -> hv.Layout:
    """The kernel estimate's MISE and its two parts against h, with the AMISE, on two scales."""
    views = {"normal": (0.03, 3), "mixture": (0.06, 6), "claw": (0.008, 3)}
    ticks = tuple((h, f"{h:g}") for h in (0.01, 0.03, 0.1, 0.3, 1, 3))

    @cache
    def best_width(N: int, name: str) -> float:
        return float(kernel.best_h(TRUTHS[name], N))

    def draw(N: int, name: str, *, relative: bool) -> hv.Overlay:
        truth, h = TRUTHS[name], np.geomspace(*views[name], 120)
        best, guess = best_width(N, name), kernel.asymptotic_h(truth, N)
        least = kernel.mise(truth, N, best)
        if relative:
            unit, axes, ylim = least, ("h", "error / least MISE"), (0.0, 4.2)
            title = f"Best h {best:.4f}, by AMISE {guess:.4f}"
        else:
            unit, axes, ylim = np.ones(()), ("h", "error"), (5e-6, 1.0)
            title = f"Least MISE {least:.6f}"
        squared_bias, variance = kernel.mise_parts(truth, N, h) / unit
        amise, promised = (kernel.amise(truth, N, at) / unit for at in (h, guess))
        amise = np.minimum(amise, 10 * ylim[1])  # a line far off the plot loses its dashes
        return frame(
            curve(h, squared_bias, "squared bias", colors.BIAS, axes, line_width=1.5),
            curve(h, variance, "variance", colors.VARIANCE, axes, line_dash="dotted"),
            curve(h, squared_bias + variance, "MISE", colors.EXACT, axes, line_width=3),
            curve(h, amise, "AMISE", colors.MODEL, axes, line_dash="dashed"),
            dots(best, least / unit, "", colors.EXACT, axes, size=10),
            dots(guess, promised, "", colors.MODEL, axes, size=10),
            title=title,
            logx=True,
            logy=not relative,
            xticks=ticks,
            xlim=views[name],
            ylim=ylim,
        )

    controls = (
        control("N", [10, 30, 100, 300, 1000, 10_000, 100_000], 100),
        control("truth", TRUTHS, "normal"),
    )
    return figure(
        holomap(partial(draw, relative=True), *controls),
        holomap(partial(draw, relative=False), *controls),
        description="The variance falls with h and the squared bias rises, so their sum is a U, "
        "with a dot at its lowest point. That point moves down and to the left as N grows.",
    )


def normal_fit_mise(truth: GaussianMixture, N: int, repeats: int = 4000) -> float:
    """The MISE of the normal with the samples' mean and variance, by simulation.

    The fit needs only each component's count, mean and sum of squares. Their laws are known, so
    we draw those instead of the samples, and a million samples cost no more than ten.
    """
    rng = np.random.default_rng(5)
    counts = rng.multinomial(N, truth.weights, repeats)
    means = rng.normal(truth.locs, truth.scales / np.sqrt(np.maximum(counts, 1)))
    squares = truth.scales**2 * rng.gamma(np.maximum(counts - 1, 0) / 2, 2)
    mean = (counts * means).sum(axis=1) / N
    variance = (squares + counts * (means - mean[:, None]) ** 2).sum(axis=1) / (N - 1)
    own_roughness = kernel.KERNEL_ROUGHNESS / np.sqrt(variance)
    return roughness(truth) + np.mean(own_roughness - 2 * blurred_pdf(truth, mean, variance))


def rates() -> hv.HoloMap:
    """The least MISE of each method against N."""
    axes, sizes = ("N", "MISE"), 10 ** np.arange(1, 7)

    def draw(name: str) -> hv.Overlay:
        truth = TRUTHS[name]
        binned = histogram.mise(truth, sizes, histogram.best_h(truth, sizes))
        smooth = kernel.mise(truth, sizes, kernel.best_h(truth, sizes))
        fitted = np.array([normal_fit_mise(truth, N) for N in sizes.tolist()])
        slopes = [round(np.log10(e[-1] / e[-2]), 2) + 0 for e in (binned, smooth, fitted)]
        return frame(
            curve(sizes, binned, "histogram", colors.HISTOGRAM, axes, line_dash="dotdash"),
            curve(sizes, smooth, "kernel", colors.PARZEN, axes),
            curve(sizes, fitted, "fitted normal", colors.MODEL, axes, line_dash="dashed"),
            title="Final slopes: histogram {:.2f}, kernel {:.2f}, fit {:.2f}".format(*slopes),
            logx=True,
            logy=True,
            xlim=(10, 1e6),
            ylim=(1e-7, 0.3),
        )

    return figure(
        holomap(draw, control("truth", TRUTHS, "normal")),
        description="Error against N on logarithmic axes. The kernel's falls faster than "
        "the histogram's. The fitted normal's falls fastest if it is right, or else stops.",
    )


def simulated_estimates(truth: GaussianMixture, N: int, h: float) -> tuple[np.ndarray, np.ndarray]:
    """A grid, and a row on it for each of DRAWS: the kernel estimate from a new data set.

    Counts in cells far narrower than h stand for the samples, so the cost is the same for any N.
    """
    step = min(h / 4, 0.02)
    edges = np.arange(-3.3 - 4 * h, 3.3 + 4 * h, step)
    chances = np.diff(truth.cdf(edges)).clip(0)
    outside = max(1 - chances.sum(), 0)
    counts = np.random.default_rng(5).multinomial(N, [*chances, outside], len(DRAWS))[:, :-1]
    estimates = scipy.ndimage.gaussian_filter1d(counts / (N * step), h / step, mode="constant")
    x = edges[:-1] + step / 2
    shown = np.flatnonzero(np.abs(x) <= 3.3)[::2]
    return x[shown], estimates[:, shown]


def gallery() -> hv.HoloMap:
    """Each Marron-Wand density, estimated at its best h."""
    truths = {f"{j}. {marron_wand(j).name}": marron_wand(j) for j in range(1, 16)}
    view = (-3.3, 3.3)

    @cache
    def outline(name: str) -> tuple[hv.Curve, float]:
        truth = truths[name]
        across_components = truth.locs + np.outer(np.linspace(-3, 3, 25), truth.scales)
        x = np.union1d(np.linspace(*view, 201), across_components.clip(*view))
        return true_curve(x, truth.pdf(x)), truth.pdf(x).max()

    @cache
    def at_best_width(name: str, N: int) -> tuple[str, np.ndarray, np.ndarray]:
        h = float(kernel.best_h(truths[name], N))
        title = f"Best h = {h:#.3g}, with MISE {kernel.mise(truths[name], N, h):#.3g}"
        return title, *simulated_estimates(truths[name], N, h)

    def draw(name: str, N: int, draw: int) -> hv.Overlay:
        (true_line, peak), (title, x, estimates) = outline(name), at_best_width(name, N)
        estimate = curve(x, estimates[draw - 1], "estimate", colors.PARZEN, line_width=2)
        return frame(true_line, estimate, title=title, ylim=(0, 1.6 * peak))

    controls = (
        control("density", truths, next(iter(truths))),
        control("N", [100, 1000, 100_000], 1000),
        draw_control(),
    )
    frames = figure(
        holomap(draw, *controls),
        description="Fifteen test densities, each with a kernel estimate at its best width. Narrow "
        "features need a small h, which leaves the smooth parts noisy.",
    )
    return draw_again(frames, "draw", traces=["estimate"])
