"""Mixtures on a line: responsibilities, EM, and a component that collapses."""

from functools import cache
from itertools import islice

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.display import draggable, draw_again
from lessons.figures import colors
from lessons.figures.examples import MIXTURE, SIX_POINTS
from lessons.figures.generative_models import em
from lessons.figures.layers import curve, dots, hline, joined, rug, true_curve, vline
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import DRAWS, draw_control

THREE_PEAKS = GaussianMixture([-4, 0, 4], [0.8, 0.6, 1], [0.4, 0.25, 0.35])
ITERATIONS = [0, 1, 2, 3, 5, 10, 15, 20, 30, 40, 60]
FLOOR = 0.001


def heights(mixture: GaussianMixture, x: np.ndarray) -> np.ndarray:
    """pi_j p_j(x), with a row for each component."""
    z = (x - mixture.locs[:, None]) / mixture.scales[:, None]
    return (mixture.weights / mixture.scales)[:, None] * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


def shared_height() -> hv.Layout:
    """How the two components of the course's mixture share its height at one point."""
    x, axes = np.linspace(-10, 9, 191), ("x", "responsibility")
    left, right = heights(MIXTURE, x)
    first, second = colors.GROUPS[:2]
    curves = (
        curve(x, left + right, "mixture", colors.MODEL, line_width=7, line_alpha=0.4),
        curve(x, left, "component 1", first, line_dash="dashed"),
        curve(x, right, "component 2", second),
    )

    def draw_heights(at: float) -> hv.Overlay:
        one, two = heights(MIXTURE, np.array([at]))[:, 0]
        return frame(
            *curves,
            vline(at, "x", colors.REGION, line_dash="solid"),
            dots(at, one, "", first, size=10),
            dots(at, two, "", second, marker="square", size=10),
            title=f"Heights {one:.4f} and {two:.4f}",
        )

    def draw_shares(at: float) -> hv.Overlay:
        """The curves stop at x, so that the reader finds the rest by dragging."""
        seen = x[x <= at + 1e-9]
        one, two = heights(MIXTURE, seen) / MIXTURE.pdf(seen)
        return frame(
            curve(seen, one, "component 1", first, axes, line_dash="dashed"),
            curve(seen, two, "component 2", second, axes),
            dots(at, one[-1], "", first, axes, size=10),
            dots(at, two[-1], "", second, axes, marker="square", size=10),
            title=f"Responsibilities {one[-1]:.2f} and {two[-1]:.2f}",
            xlim=(-10, 9),
            ylim=(-0.05, 1.05),
        )

    place = control("x", np.arange(-8, 7.1, 0.5), -4)
    panels = figure(
        holomap(draw_heights, place),
        holomap(draw_shares, place),
        description="First: a mixture and its two components, each times its prior. Second: each "
        "component's share of the height. It passes smoothly from the first to the second.",
    )
    return draggable(panels, "x")


def three_peak_data() -> np.ndarray:
    """One data set of 200 samples for each draw."""
    return np.array([THREE_PEAKS.rvs(200, seed=5 * draw + 5) for draw in DRAWS])


def em_at_work() -> hv.Layout:
    """EM from a random start, with the log-likelihood that it has reached so far."""
    data_sets, x = three_peak_data(), np.linspace(-8, 8, 161)
    samples, axes = data_sets[..., None], ("iteration", "log-likelihood / N")
    truth, rugs = true_curve(x, THREE_PEAKS.pdf(x)), [rug(row) for row in data_sets]

    @cache
    def run(C: int) -> tuple[dict[int, np.ndarray], np.ndarray]:
        """The components' heights at the iterations shown, and the log-likelihood at all."""
        fits = list(islice(em.iterations(samples, C, FLOOR), ITERATIONS[-1] + 1))
        shown = {i: np.exp(fits[i].log_heights(x[:, None])) for i in ITERATIONS}
        return shown, np.array([fit.logpdf(samples).mean(axis=-1) for fit in fits])

    def draw_fit(iteration: int, C: int, draw: int) -> hv.Overlay:
        parts = run(C)[0][iteration][draw - 1]
        lines = joined(x, parts)
        return frame(
            curve(x, parts.sum(axis=0), "mixture", colors.MODEL, line_width=5),
            curve(*lines, "components", colors.GROUPS[0], line_dash="dashed", line_width=1.5),
            truth,
            rugs[draw - 1],
            title=f"C = {C}, iteration {iteration}",
            xlim=(-8, 8),
            ylim=(0, 0.4),
        )

    def draw_climb(iteration: int, C: int, draw: int) -> hv.Overlay:
        climb = run(C)[1][: iteration + 1, draw - 1]
        bottom = -3.1
        hidden = " (too low to show)" if climb[-1] < bottom else ""
        return frame(
            curve(np.arange(iteration + 1), climb, "mixture", colors.MODEL, axes, line_width=5),
            dots(iteration, climb[-1], "", colors.MODEL, axes, size=12),
            title=f"ℓ / N = {climb[-1]:.3f}{hidden}",
            xlim=(-2, 62),
            ylim=(bottom, -2.05),
        )

    controls = (
        control("iteration", ITERATIONS, 0),
        control("components", [2, 3, 5], 3),
        draw_control(),
    )
    panels = figure(
        holomap(draw_fit, *controls),
        holomap(draw_climb, *controls),
        description="A mixture that EM fits to 200 samples with three peaks, beside its "
        "log-likelihood, which never falls. From some starts EM finds the three peaks, and from "
        "others it stops at a poor fit.",
    )
    return draw_again(panels, "draw", traces=[])


def spiked(sd: float) -> GaussianMixture:
    """One component on the point 1.9 alone, and one fitted to the other five points."""
    others = SIX_POINTS[SIX_POINTS != 1.9]
    return GaussianMixture([others.mean(), 1.9], [others.std(), sd], [5 / 6, 1 / 6])


def collapse() -> hv.Layout:
    """A component that shrinks onto one sample beats a sensible fit."""
    sds, axes = [1e-4, 1e-3, 0.01, 0.03, 0.1, 0.3, 1], ("sd of component 2", "log-likelihood")
    groups = SIX_POINTS[:4], SIX_POINTS[4:]
    sensible = GaussianMixture(
        [g.mean() for g in groups], [g.std() for g in groups], [4 / 6, 2 / 6]
    )
    wide, target = np.linspace(-7, 10, 171), sensible.logpdf(SIX_POINTS).sum()
    rival = curve(wide, sensible.pdf(wide), "two groups", colors.GROUPS[0], line_dash="dashed")

    def draw_fit(sd: float) -> hv.Overlay:
        x = np.union1d(wide, 1.9 + sd * np.linspace(-6, 6, 61))
        return frame(
            curve(x, spiked(sd).pdf(x), "component 2 on 1.9", colors.MODEL),
            rival,
            rug(SIX_POINTS),
            title=f"Height at 1.9: {spiked(sd).pdf(1.9):.2f}",
            xlim=(-7, 10),
            ylim=(0, 0.8),
        )

    def draw_likelihood(sd: float) -> hv.Overlay:
        seen = np.geomspace(1, sd, 25)
        values = [spiked(width).logpdf(SIX_POINTS).sum() for width in seen]
        return frame(
            curve(seen, values, "component 2 on 1.9", colors.MODEL, axes),
            hline(target, "two groups", colors.GROUPS[0], line_width=2.5),
            dots(sd, values[-1], "", colors.MODEL, axes, size=10),
            title=f"Log-likelihood {values[-1]:.1f}, against {target:.1f}",
            logx=True,
            xlim=(6e-5, 1.6),
            ylim=(-17, -6),
        )

    width = control("sd", sds, 1)
    panels = figure(
        holomap(draw_fit, width),
        holomap(draw_likelihood, width),
        description="Two mixtures for the six points, and their log-likelihoods. As one component "
        "shrinks to a spike on one point, the log-likelihood grows without limit.",
    )
    return draggable(panels, "sd", panel=1)
