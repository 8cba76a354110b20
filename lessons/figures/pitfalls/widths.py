"""Data that an ordinary width does not suit: rounded values and heavy tails."""

from functools import cache

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.display import draw_again
from lessons.estimators import Histogram, Parzen
from lessons.figures import colors
from lessons.figures.examples import MIXTURE, MIXTURE_SAMPLES
from lessons.figures.layers import bars, curve, hline, joined, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import DRAWS, draw_control


def rounding() -> hv.Layout:
    """How wide must a kernel or a bin be to hide the rounding step?"""
    x = np.linspace(-10, 8, 361)
    steps = control("rounding step", [0.25, 0.5, 1.0, 2.0], 1.0)
    widths = control("h", [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1.0, 1.5, 2.0], 0.3)
    rounded = {step: step * np.round(MIXTURE_SAMPLES / step) for step in steps.values}
    view = {"xlim": (-10, 8), "ylim": (0, 0.3)}
    truth = true_curve(x, MIXTURE.pdf(x))

    def draw_kernel(step: float, h: float) -> hv.Overlay:
        estimate = Parzen(rounded[step], h=h).pdf(x)
        return frame(
            curve(x, estimate, "kernel estimate", colors.PARZEN, line_width=2),
            truth,
            title=f"h = {h / step:.2g} × step, peak {estimate.max():.2f}",
            **view,
        )

    def draw_bins(step: float, h: float) -> hv.Overlay:
        counted = Histogram(rounded[step], h=h, x0=-step / 2)
        title = f"h = {h / step:.2g} × step, peak {counted.density.max():.2f}"
        return frame(bars(counted.edges, counted.density), truth, title=title, **view)

    return figure(
        holomap(draw_kernel, steps, widths),
        holomap(draw_bins, steps, widths),
        description="A kernel estimate and a histogram of rounded draws from the mixture. The "
        "kernel estimate ripples when h is below half the rounding step. The histogram has empty "
        "or alternating bars unless h is a whole number of steps.",
    )


def ripple() -> hv.HoloMap:
    """Equal bumps, one step apart, and the wave that is left in their sum."""
    x, centres = np.linspace(-2.5, 2.5, 251), np.arange(-7, 8)
    axes = ("x, in steps", "height / mean height")

    def draw(h: float) -> hv.Overlay:
        each = np.array([GaussianMixture(centre, h).pdf(x) for centre in centres])
        total = each.sum(axis=0)
        return frame(
            curve(*joined(x, each[4:-4]), "bumps", colors.SAMPLES, axes, line_width=1),
            curve(x, total, "their sum", colors.PARZEN, axes),
            hline(1, "mean height", colors.TRUTH, line_width=1),
            title=f"ripple {np.ptp(total) / 2:.1%}",
            ylim=(0, 1.7),
        )

    return figure(
        holomap(draw, control("h / step", [0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6], 0.25)),
        description="A row of equal Gaussian bumps and their sum, which is a wave around a "
        "constant. The wave almost disappears when the width reaches half of their spacing.",
    )


def heavy_tails(samples: np.ndarray | None = None) -> hv.Layout:
    """Can one width serve both the peak and the tails of Student's t with 2 degrees of freedom?

    `samples`, from that density, replace the first data set.
    """
    data_sets = {draw: np.random.default_rng(2 + draw).standard_t(2, size=500) for draw in DRAWS}
    if samples is not None:
        data_sets[1] = samples
    x = np.union1d(np.arange(-25, 25.1, 0.25), np.arange(-4, 4, 0.125))
    truth = true_curve(x, (2 + x**2) ** -1.5)

    @cache
    def density(alpha: float, h: float, draw: int) -> np.ndarray:
        # A log axis cannot show 0, so the dips stop just under the frame.
        return np.maximum(Parzen(data_sets[draw], h=h, adaptive=alpha).pdf(x), 1e-6)

    def layers(*setting: float) -> tuple[hv.Curve, hv.Curve]:
        return curve(x, density(*setting), "estimate", colors.PARZEN), truth

    def draw_peak(*setting: float) -> hv.Overlay:
        title = f"peak {density(*setting).max():.2f}, truth 0.35"
        return frame(*layers(*setting), title=title, xlim=(-4, 4), ylim=(0, 0.5))

    def draw_tails(*setting: float) -> hv.Overlay:
        return frame(*layers(*setting), title="tails, on a log scale", logy=True, ylim=(1e-5, 1))

    controls = (
        control("sensitivity α", [0.0, 0.5, 1.0], 0.0),
        control("h", [0.3, 0.6, 1.5], 0.6),
        draw_control(),
    )
    panels = figure(
        holomap(draw_peak, *controls),
        holomap(draw_tails, *controls),
        description="An estimate of a heavy-tailed density. With one width for all samples it is "
        "too low at the peak or broken in the tails. With adaptive widths it follows both better.",
    )
    return draw_again(panels, "draw", traces=["estimate"])


def unknown_data() -> hv.HoloMap:
    """An estimate with many modes, for the student to diagnose."""
    rng = np.random.default_rng(7)
    data_sets = {draw: 5 * np.round(rng.normal(60, 9, 400) / 5) for draw in DRAWS}
    x, axes = np.linspace(25, 95, 281), ("journey time (min)", "density (per min)")

    def draw(draw: int) -> hv.Overlay:
        estimate = curve(x, Parzen(data_sets[draw], h=1.5).pdf(x), "estimate", colors.PARZEN, axes)
        return frame(estimate, title="400 journeys, h = 1.5 min", ylim=(0, 0.085))

    frames = figure(
        holomap(draw, draw_control()),
        description="A kernel estimate of journey times, with about eight evenly spaced modes. "
        "In every data set they are at the same places, 5 minutes apart.",
    )
    return draw_again(frames, "draw", traces=["estimate"])
