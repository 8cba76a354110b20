"""Choosing a kernel's width: rules of thumb and plug-in rules."""

from functools import cache

import holoviews as hv
import numpy as np

from dists import GaussianMixture, marron_wand
from lessons.data import load
from lessons.display import draggable, draw_again
from lessons.estimators import Parzen, select_bandwidth
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.layers import curve, dots, hline, rug, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.theory import kernel

TRUTHS = {"normal": marron_wand(1), "the mixture": MIXTURE, "claw": marron_wand(10)}
SELECTORS = ("silverman", "lscv", "sj", "isj")
REPEATS = 20
WIDTH_TICKS, ERROR_TICKS = (0.25, 0.5, 1, 2, 4), (0.1, 0.3, 1, 3, 10)
MARGIN = 1.5  # the factor by which a log axis passes its end ticks


def four_answers() -> hv.HoloMap:
    """How different are the estimates that four rules give for the same data?"""
    durations = load("old_faithful")["duration_min"].to_numpy()
    x = np.linspace(0.5, 6.2, 286)
    axes = ("duration (min)", "density (per min)")
    ticks = rug(durations, "eruptions", axes=axes)
    estimates = {rule: Parzen(durations, h=rule) for rule in ("scott", "silverman", "sj", "lscv")}
    widest = curve(x, estimates["scott"].pdf(x), "scott", colors.SAMPLES, axes, line_dash="dashed")

    def draw(rule: str) -> hv.Overlay:
        estimate = estimates[rule]
        density = estimate.pdf(x)
        return frame(
            widest,
            curve(x, density, "this rule", colors.PARZEN, axes, line_width=3),
            ticks,
            title=f"h = {estimate.h:.2f} min, left peak {density[x < 3].max():.2f}",
            ylim=(0, 0.7),
        )

    return figure(
        holomap(draw, control("rule", estimates, "scott")),
        description="Old Faithful's durations, smoothed with each of four rules' widths. The "
        "rules of thumb give two low, round peaks; the other two give tall, narrow ones.",
    )


def separated(distance: float, draw: int = 1) -> tuple[GaussianMixture, np.ndarray]:
    """Two unit normals this far apart, and 200 samples that move with them."""
    truth = GaussianMixture([-distance / 2, distance / 2], 1)
    return truth, truth.rvs(200, seed=5 + draw)


def separating_modes() -> hv.Layout:
    """What happens to Silverman's rule as two modes move apart?"""
    distances = [0, 2, 3, 4, 6, 8, 10, 12]
    x, axes = np.linspace(-11, 11, 177), ("distance between the peaks", "h")
    truths = {apart: separated(apart)[0] for apart in distances}
    true_lines = {apart: true_curve(x, truth.pdf(x)) for apart, truth in truths.items()}
    best = {apart: float(kernel.best_h(truth, 200)) for apart, truth in truths.items()}

    @cache
    def rule(apart: int, draw: int) -> float:
        return float(select_bandwidth(separated(apart, draw)[1], "silverman"))

    def draw_estimates(apart: int, draw: int) -> hv.Overlay:
        truth, samples = separated(apart, draw)
        widths = [rule(apart, draw), best[apart]]
        by_rule, by_best = (Parzen(samples, h=h).pdf(x) for h in widths)
        return frame(
            true_lines[apart],
            curve(x, by_rule, "Silverman's h", colors.PARZEN),
            curve(x, by_best, "best h", colors.EXACT, line_dash="dashed"),
            title=f"MISE: {np.divide(*kernel.mise(truth, 200, widths)):.1f} times the least",
            ylim=(0, 0.5),
        )

    def draw_widths(apart: int, draw: int) -> hv.Overlay:
        so_far = distances[: distances.index(apart) + 1]
        by_rule, by_best = [rule(d, draw) for d in so_far], [best[d] for d in so_far]
        return frame(
            curve(so_far, by_rule, "Silverman's h", colors.PARZEN, axes),
            curve(so_far, by_best, "best h", colors.EXACT, axes, line_dash="dashed"),
            dots([apart, apart], [by_rule[-1], by_best[-1]], "", colors.REGION, axes, size=10),
            title=f"Silverman {by_rule[-1]:.2f}, best {by_best[-1]:.2f}",
            xlim=(-0.5, 12.5),
            ylim=(0, 2.1),
        )

    controls = control("distance", distances, 3), draw_control()
    panels = figure(
        holomap(draw_estimates, *controls),
        holomap(draw_widths, *controls),
        description="Two normal peaks move apart. The best width hardly changes, but Silverman's "
        "grows with the distance, and its estimate flattens both peaks.",
    )
    return draggable(draw_again(panels, "draw", traces=["Silverman's h"]), "distance", panel=1)


def pilot_curvature() -> hv.HoloMap:
    """The curvature of a pilot estimate, and the h that its roughness gives."""
    x, step = np.linspace(-14, 13, 541, retstep=True)
    axes, data_sets = ("x", "curvature"), Source(MIXTURE, N=1000).draws()
    true = np.diff(MIXTURE.pdf(x), 2) / step**2
    truth = curve(x[1:-1], true, "true density", colors.TRUTH, axes, line_width=1.8)

    def draw(g: float, draw: int) -> hv.Overlay:
        curvature = np.diff(Parzen(data_sets[draw], h=g).pdf(x), 2) / step**2
        roughness = np.sum(curvature**2) * step
        h = (2 * np.sqrt(np.pi) * roughness * 1000) ** (-1 / 5)
        return frame(
            curve(x[1:-1], curvature, "pilot", colors.PARZEN, axes),
            truth,
            title=f"The pilot's curvature has roughness {roughness:.4f}, so h = {h:.2f}",
            xlim=(-11, 9),
            ylim=(-0.16, 0.16),
        )

    frames = figure(
        holomap(draw, control("g", [0.4, 0.6, 0.8, 1.1, 1.6], 0.8), draw_control()),
        description="The second derivative of the mixture and of a pilot estimate. A narrow pilot "
        "adds large false waves to it, and a wide pilot makes it too flat.",
    )
    return draw_again(frames, "draw", traces=["pilot"])


@cache
def selections(name: str, N: int) -> tuple[np.ndarray, np.ndarray]:
    """Each rule's h over the best h, and its ISE over the least MISE: a row per data set."""
    truth = TRUTHS[name]
    best = kernel.best_h(truth, N)
    draws = truth.rvs((REPEATS, N), seed=N)
    chosen = np.array([[select_bandwidth(row, rule) for rule in SELECTORS] for row in draws])
    errors = np.array([kernel.ise(truth, row, h) for row, h in zip(draws, chosen, strict=True)])
    return chosen / best, errors / kernel.mise(truth, N, best)


def selector_spread() -> hv.Layout:
    """How near the best width does each rule come, and how steadily?"""
    controls = control("truth", TRUTHS, "normal"), control("N", [300, 1000], 300)
    places = np.arange(len(SELECTORS))
    scattered = (places + np.linspace(-0.25, 0.25, REPEATS)[:, None]).ravel()

    def draw(ratios: np.ndarray, label: str, title: str, ticks: tuple[float, ...]) -> hv.Overlay:
        axes = ("rule", label)
        dash = {"marker": "dash", "size": 44, "line_width": 3}
        return frame(
            dots(scattered, ratios.ravel(), "one data set", colors.PARZEN, axes, size=5, alpha=0.7),
            dots(places, np.median(ratios, axis=0), "median", colors.TRUTH, axes, **dash),
            hline(1, "best width", colors.EXACT),
            title=title,
            logy=True,
            xlim=(-0.5, len(SELECTORS) - 0.5),
            ylim=(ticks[0] / MARGIN, ticks[-1] * MARGIN),
            xticks=tuple(enumerate(SELECTORS)),
            yticks=ticks,
        )

    def draw_widths(name: str, N: int) -> hv.Overlay:
        title = f"the width: best h = {kernel.best_h(TRUTHS[name], N):.3f}"
        return draw(selections(name, N)[0], "h / best h", title, WIDTH_TICKS)

    def draw_errors(name: str, N: int) -> hv.Overlay:
        return draw(selections(name, N)[1], "ISE / least MISE", "the error", ERROR_TICKS)

    return figure(
        holomap(draw_widths, *controls),
        holomap(draw_errors, *controls),
        description="The widths that four rules choose on 20 data sets, and their errors. "
        "Silverman's is steady but can be far too wide; cross-validation is centred but scattered.",
    )
