"""What chance does to an estimate: bands, and modes that are not real."""

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.data import load
from lessons.display import draggable, draw_again
from lessons.estimators import Parzen, is_mode, sweep
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.layers import band, curve, dots, hline, rug, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.theory import kernel

Z_95 = 1.96


def bumps(centres: np.ndarray, h: float, x: np.ndarray) -> np.ndarray:
    """One row for each centre: its Gaussian bump at x."""
    return Parzen([0.0], h=h).pdf((x - centres[:, None]).ravel()).reshape(len(centres), len(x))


def band_ends(shares: np.ndarray, heights: np.ndarray, N: int) -> np.ndarray:
    """The 95% band of endless resamples, for samples that give each bump these shares."""
    estimate = shares @ heights
    error = np.sqrt(np.maximum(shares @ heights**2 - estimate**2, 0) / N)
    return np.array([estimate - Z_95 * error, estimate + Z_95 * error])


def bands() -> hv.Layout:
    """Which curve does a 95% bootstrap band cover?"""
    x = np.linspace(-9, 7, 129)
    widths = control("h", [0.2, 0.3, 0.6, 1.0, 1.4], 0.3)
    sizes = control("N", [100, 1000, 10000], 1000)
    # Counts in cells far narrower than h stand for each sample, so the cost is the same for any N.
    edges = np.linspace(-14, 13, 451)
    chances = np.diff(MIXTURE.cdf(edges))
    heights = {h: bumps((edges[:-1] + edges[1:]) / 2, h, x) for h in widths.values}
    rng = np.random.default_rng(8)
    shares = {N: rng.multinomial(N, chances / chances.sum(), 500) / N for N in sizes.values}
    true = MIXTURE.pdf(x)
    smoothed = {h: kernel.pointwise(MIXTURE, x, 1, h).mean for h in widths.values}
    truth, promise = true_curve(x, true), hline(95, "95%", colors.SAMPLES, line_width=1)
    axes = ("x", "bands that cover it (%)")

    def draw_band(h: float, N: int, draw: int) -> hv.Overlay:
        ends = band_ends(shares[N][draw - 1], heights[h], N)
        return frame(
            band(x, ends, "95% band", colors.PARZEN),
            curve(x, ends.mean(axis=0), "estimate", colors.PARZEN, line_width=1),
            truth,
            curve(x, smoothed[h], "smoothed density", colors.EXACT, line_dash="dashed"),
            title="the band from one data set",
            ylim=(0, 0.22),
        )

    def draw_coverage(h: float, N: int) -> hv.Overlay:
        low, high = band_ends(shares[N], heights[h], N)
        of_true, of_smoothed = (
            100 * ((low <= p) & (p <= high)).mean(0) for p in (true, smoothed[h])
        )
        peak = np.argmax(true)
        return frame(
            curve(x, of_true, "true density", colors.TRUTH, axes, line_width=1.8),
            curve(x, of_smoothed, "smoothed density", colors.EXACT, axes, line_dash="dashed"),
            promise,
            title=f"at −4: true {of_true[peak]:.0f}%, smoothed {of_smoothed[peak]:.0f}%",
            ylim=(0, 102),
        )

    panels = figure(
        holomap(draw_band, widths, sizes, draw_control()),
        holomap(draw_coverage, widths, sizes),
        description="One 95% band for the mixture, and how often 500 such bands cover each curve. "
        "They cover the smoothed density about 95% of the time, and the true peak far less often.",
    )
    return draw_again(panels, "draw", traces=["estimate"])


def chance_modes() -> hv.HoloMap:
    """The modes that Silverman's width finds in 82 samples from a normal density."""
    x, normal = np.linspace(-4.5, 4.5, 361), GaussianMixture(0, 1)
    truth, data_sets = true_curve(x, normal.pdf(x)), Source(normal, N=82, seed=2).draws()

    def draw(draw: int) -> hv.Overlay:
        density = Parzen(data_sets[draw], h="silverman").pdf(x)
        modes = is_mode(density)
        return frame(
            truth,
            curve(x, density, "estimate", colors.PARZEN),
            rug(data_sets[draw]),
            dots(x[modes], density[modes], "modes", colors.REGION, size=9, line_color="black"),
            title=f"modes: {modes.sum()}",
            ylim=(0, 0.6),
        )

    frames = figure(
        holomap(draw, draw_control()),
        description="A kernel estimate from 82 normal samples, with its modes marked. The truth "
        "has one mode, but some data sets give two or more.",
    )
    return draw_again(frames, "draw", traces=["estimate"])


def galaxy_modes() -> hv.Layout:
    """Which of the galaxies' modes last as the width grows?"""
    speeds = load("galaxies")["velocity_km_s"].to_numpy() / 1000
    x = np.linspace(5, 38, 661)
    axes = ("velocity (1000 km/s)", "density (per 1000 km/s)")
    tree_axes = (axes[0], "h (1000 km/s)")
    widths = control("h", [*np.arange(0.3, 1.25, 0.1), *np.arange(1.4, 3.7, 0.2)], 0.5)
    fine = np.geomspace(0.25, 4, 120)
    rows, columns = np.nonzero(is_mode(sweep(Parzen, speeds, x, h=fine)))
    ticks = rug(speeds, "galaxies", axes=axes)
    estimates = dict(zip(widths.values, sweep(Parzen, speeds, x, h=widths.values), strict=True))

    def draw_estimate(h: float) -> hv.Overlay:
        density = estimates[h]
        modes = is_mode(density)
        return frame(
            curve(x, density, "estimate", colors.PARZEN, axes),
            ticks,
            dots(x[modes], density[modes], "modes", colors.REGION, axes, line_color="black"),
            title=f"h = {h:.1f}, modes: {modes.sum()}",
            xlim=(5, 38),
            ylim=(0, 0.3),
        )

    def draw_tree(h: float) -> hv.Overlay:
        modes = x[is_mode(estimates[h])]
        level, so_far = np.full(len(modes), h), fine[rows] <= h
        branches = x[columns][so_far], fine[rows][so_far]
        return frame(
            dots(*branches, "modes at smaller h", colors.SAMPLES, tree_axes, size=2),
            dots(modes, level, "modes", colors.REGION, tree_axes, line_color="black"),
            title="the mode tree",
            logy=True,
            xlim=(5, 38),
            ylim=(0.25, 4),
            yticks=(0.25, 0.5, 1, 2, 4),
        )

    panels = figure(
        holomap(draw_estimate, widths),
        holomap(draw_tree, widths),
        description="The estimate of the galaxies' velocities with its modes marked, beside the "
        "modes' positions at every width. Three modes last over a long range of widths.",
    )
    return draggable(panels, y="h", panel=1)
