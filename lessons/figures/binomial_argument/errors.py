"""The figures of lesson 1 that show the exact bias and variance of k / (N V)."""

from functools import cache
from typing import Any

import holoviews as hv
import numpy as np

from lessons.display import draggable
from lessons.figures import colors
from lessons.figures.binomial_argument.regions import (
    limits,
    places,
    shaded,
    source_of,
    steepest,
    truth_line,
    unit_length,
)
from lessons.figures.fits import Data, Setting
from lessons.figures.layers import band, boxes, curve, dots, hline
from lessons.figures.ruler import setting, shown
from lessons.figures.sliders import figure, frame, holomap
from lessons.language import tr
from lessons.theory import binomial
from lessons.theory.errors import Pointwise


def average_height(truth: Data = None, *, x: Setting = None, V: Setting = None) -> hv.HoloMap:
    """P / V is the density's average over the region, not its value at the centre."""
    source = source_of(truth)
    line, unit = truth_line(source), unit_length(source)

    def draw(x: float, V: float) -> hv.Overlay:
        height, average = source.truth.pdf(x), binomial.region_probability(source.truth, x, V) / V
        corners = [x - V / 2, 0, x + V / 2, average]
        return frame(
            shaded(source, x, V),
            boxes(corners, tr("same area, height P/V"), colors.EXACT, fill_alpha=0, line_width=2.5),
            line,
            dots(x, height, "p(x)", colors.TRUTH, size=9),
            title=tr("p(x) = {height}, P/V = {average}, bias {bias}").format(
                height=shown(height),
                average=shown(average),
                bias=shown(round((average - height) / source.peak, 9) * source.peak, 2, sign=True),
            ),
            **limits(source),
        )

    whole = figure(
        holomap(
            draw,
            setting("x", x, places(source, 17, 0.02), steepest(source)),
            setting("V", V, unit * np.array([0.25, 0.5, 1, 2, 3, 4]), 2 * unit),
        ),
        description=tr(
            "A shaded region under a density, and a rectangle of the same width and area. The "
            "rectangle is lower than the density at a peak, and higher in the tails. The gap "
            "closes as the region narrows."
        ),
    )
    return draggable(whole, "x")


def error_against_volume(truth: Data = None, *, N: Setting = None, x: Setting = None) -> hv.Layout:
    """The bias, variance and mean squared error of k / (N V), for every V."""
    source = source_of(truth)
    controls = (
        setting("N", N, [30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000], 100),
        setting("x", x, places(source, 5, 0.15), source.mode),
    )
    line, unit = truth_line(source), unit_length(source)
    V = unit * np.geomspace(0.02, 5, 300)
    ticks = tuple((unit * mark, f"{unit * mark:g}") for mark in (0.1, 1))
    along_V: dict[str, Any] = {"logx": True, "xlim": (V[0], V[-1]), "xticks": ticks}

    @cache
    def errors(N: int, x: float) -> Pointwise:
        return binomial.pointwise(source.truth, x, N, V)

    def draw_region(N: int, x: float) -> hv.Overlay:
        best, height = V[np.argmin(errors(N, x).mse)], source.truth.pdf(x)
        title = tr("best V = {V}") if best < V[-1] else tr("best V ≥ {V}")
        return frame(
            shaded(source, x, best),
            line,
            dots(x, height, "p(x)", colors.TRUTH, size=9),
            title=title.format(V=shown(best, 2)),
            xticks=3,
            **limits(source),
        )

    def draw_estimate(N: int, x: float) -> hv.Overlay:
        exact, axes = errors(N, x), (tr("length V"), tr("estimate of p(x)"))
        sd, height = np.sqrt(exact.variance), float(source.truth.pdf(x))
        return frame(
            band(V, (exact.mean - sd, exact.mean + sd), tr("± 1 sd"), colors.EXACT, axes),
            curve(V, exact.mean, tr("mean"), colors.EXACT, axes),
            hline(height, "p(x)", colors.TRUTH, line_width=1.5),
            title=f"p(x) = {shown(height)}",
            ylim=(0, 2 * source.peak),
            **along_V,
        )

    def draw_error(N: int, x: float) -> hv.Overlay:
        exact, axes = errors(N, x), (tr("length V"), tr("squared error"))
        best = np.argmin(exact.mse)
        return frame(
            curve(V, exact.mse, tr("MSE"), colors.SAMPLES, axes, line_width=6, line_alpha=0.45),
            curve(V, exact.bias**2, tr("bias²"), colors.BIAS, axes, line_dash="dashed"),
            curve(V, exact.variance, tr("variance"), colors.VARIANCE, axes, line_dash="dotted"),
            dots(V[best], exact.mse[best], tr("best V"), colors.REGION, axes, size=11),
            title=tr("√MSE = {error}").format(error=shown(np.sqrt(exact.mse[best]), 2)),
            logy=True,
            ylim=(1e-6 / unit**2, 1 / unit**2),
            **along_V,
        )

    whole = figure(
        holomap(draw_region, *controls),
        holomap(draw_estimate, *controls),
        holomap(draw_error, *controls),
        description=tr(
            "First panel: the best region around x. Second: the estimate's mean and spread "
            "against the length V. It is noisy for small V, and far from the truth for large V. "
            "Third: the variance falls with V and the squared bias rises. Their sum is least in "
            "between, at a V that shrinks as N grows."
        ),
    )
    return draggable(whole, "x")


def shrinking_region(truth: Data = None, *, a: Setting = None) -> hv.Layout:
    """The three conditions and the error at the peak, when V is proportional to N^-a."""
    source = source_of(truth)
    exponent = setting("a", a, np.linspace(0, 1, 11), 0)
    N, unit = np.geomspace(10, 1e6, 51), unit_length(source)
    log_log: dict[str, Any] = {"logx": True, "logy": True, "xlim": (10, 1e6)}

    def draw_conditions(a: float) -> hv.Overlay:
        V, axes = unit * N**-a, (tr("sample size N"), tr("value"))
        P = binomial.region_probability(source.truth, source.mode, V)
        return frame(
            curve(N, N * P, tr("mean k"), colors.GROUPS[0], axes),
            curve(N, V, "V", colors.REGION, axes, line_dash="dashdot"),
            curve(N, P, tr("mean k/N"), colors.GROUPS[3], axes, line_width=1.5),
            title=tr("at N = 10⁶: V = {V}, k ≈ {k}").format(
                V=shown(V[-1], 2), k=shown(N[-1] * P[-1], 2)
            ),
            ylim=(1e-7 * min(unit, 1), max(1e6, 10 * unit)),
            **log_log,
        )

    def draw_error(a: float) -> hv.Overlay:
        exact = binomial.pointwise(source.truth, source.mode, N, unit * N**-a)
        (error, sd), axes = np.sqrt([exact.mse, exact.variance]), (tr("sample size N"), tr("error"))
        return frame(
            curve(N, error, tr("√MSE"), colors.SAMPLES, axes, line_width=6, line_alpha=0.45),
            curve(N, np.abs(exact.bias), tr("|bias|"), colors.BIAS, axes, line_dash="dashed"),
            curve(N, sd, tr("sd"), colors.VARIANCE, axes, line_dash="dotted"),
            title=tr("at N = 10⁶: √MSE = {error}").format(error=shown(error[-1], 2)),
            ylim=(1e-4 / unit, 1 / unit),
            **log_log,
        )

    return figure(
        holomap(draw_conditions, exponent),
        holomap(draw_error, exponent),
        description=tr(
            "First panel: the region's length, the mean count and the mean fraction against N, "
            "when V shrinks as N to the power minus a. Second panel: the error, which keeps "
            "falling only when a is strictly between 0 and 1."
        ),
    )
