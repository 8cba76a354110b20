"""Choosing a kernel's width by leaving samples out."""

from functools import cache

import holoviews as hv
import numpy as np
import scipy

from lessons.display import draggable, draw_again
from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.examples import MIXTURE, MIXTURE_SAMPLES, SIX_POINTS
from lessons.figures.layers import curve, dots, rug, true_curve, vline
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.theory.mixtures import blurred_pdf


def leave_one_out() -> hv.HoloMap:
    """The estimate at one of the six points, with and without that point's own bump."""
    x = np.linspace(-6, 10, 401)
    ticks = rug(SIX_POINTS)

    def draw(left_out: float, h: float) -> hv.Overlay:
        whole, rest = Parzen(SIX_POINTS, h=h), Parzen(SIX_POINTS[left_out != SIX_POINTS], h=h)
        with_it, without = whole.pdf(left_out), rest.pdf(left_out)
        return frame(
            curve(x, whole.pdf(x), "all six samples", colors.PARZEN),
            curve(x, rest.pdf(x), "the other five", colors.GROUPS[0], line_dash="dashed"),
            ticks,
            vline(left_out, "left out", colors.REGION, line_dash="dotted"),
            dots(left_out, with_it, "", colors.PARZEN, size=10),
            dots(left_out, without, "", colors.GROUPS[0], marker="square", size=10),
            title=f"At {left_out}: {with_it:.3f} with its own bump, {without:.3f} without",
            ylim=(-0.01, 0.55),
        )

    controls = control("left out", SIX_POINTS, -1.3), control("h", [0.15, 0.3, 0.6, 1, 1.5, 3], 1.5)
    frames = figure(
        holomap(draw, *controls),
        description="The kernel estimate from six points, and from five of them. As h shrinks, the "
        "first rises without limit at the sixth point, and the second falls to 0 there.",
    )
    return draggable(frames, "left out")


def three_scores(samples: np.ndarray, h: np.ndarray) -> np.ndarray:
    """For samples from the mixture and each h: ISE - R(p), the training score, and LSCV."""
    N, squares = len(samples), scipy.spatial.distance.pdist(samples[:, None], "sqeuclidean")

    def mean_height(width: np.ndarray) -> np.ndarray:
        """The mean of the estimate at its own samples."""
        pairs = np.exp(np.outer(-0.5 / width**2, squares).clip(-40)).sum(axis=1)
        return (N + 2 * pairs) / (N**2 * np.sqrt(2 * np.pi) * width)

    training = mean_height(h)
    left_out = (N * training - 1 / (np.sqrt(2 * np.pi) * h)) / (N - 1)
    true = blurred_pdf(MIXTURE, samples, h[:, None] ** 2).mean(axis=1)
    return mean_height(np.sqrt(2) * h) - 2 * np.array([true, training, left_out])


def scores() -> hv.Layout:
    """Which score has its lowest point near the width with the least error?"""
    data_sets = Source(MIXTURE, N=100).draws() | {1: MIXTURE_SAMPLES[:100]}
    grid, x, axes = 2 ** np.arange(-4, 2.1, 1 / 6), np.linspace(-10, 8, 289), ("h", "score")
    truth = true_curve(x, MIXTURE.pdf(x))

    def recorded(name: str, draw: int) -> np.ndarray:
        return data_sets[draw] if name == "exact" else np.round(2 * data_sets[draw]) / 2

    @cache
    def curves(name: str, draw: int) -> tuple[str, list[hv.Curve]]:
        target, training, lscv = three_scores(recorded(name, draw), grid)
        lowest = f"Lowest at: LSCV {grid[lscv.argmin()]:.2f}, ISE {grid[target.argmin()]:.2f}"
        return lowest, [
            curve(grid, target, "ISE − R(p)", colors.TRUTH, axes, line_dash="dashed"),
            curve(grid, training, "training score", colors.GROUPS[2], axes, line_dash="dotted"),
            curve(grid, lscv, "LSCV", colors.GROUPS[0], axes, line_width=3.5),
        ]

    def draw_estimate(h: float, name: str, draw: int) -> hv.Overlay:
        samples = recorded(name, draw)
        return frame(
            curve(x, Parzen(samples, h=h).pdf(x), "estimate", colors.PARZEN),
            truth,
            rug(samples),
            title=f"h = {h}",
            xlim=(-10, 8),
            ylim=(0, 0.3),
        )

    def draw_scores(h: float, name: str, draw: int) -> hv.Overlay:
        title, lines = curves(name, draw)
        return frame(
            *lines,
            vline(h, "this h", colors.REGION, line_dash="solid"),
            title=title,
            logx=True,
            xlim=(0.055, 4.4),
            ylim=(-0.14, -0.03),
            xticks=(0.1, 0.25, 0.5, 1, 2, 4),
        )

    controls = (
        control("h", [0.125, 0.25, 0.5, 1, 2, 4], 1),
        control("samples", ["exact", "rounded to 0.5"], "exact"),
        draw_control(),
    )
    panels = figure(
        holomap(draw_estimate, *controls),
        holomap(draw_scores, *controls),
        description="An estimate from 100 samples beside three scores against h. The training "
        "score falls without limit as h shrinks. The leave-one-out score has a minimum near the "
        "true error's, but on rounded samples it too falls without limit.",
    )
    return draggable(draw_again(panels, "draw", traces=["LSCV"]), "h", panel=1)
