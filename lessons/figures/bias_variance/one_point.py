"""The bias and the variance of an estimate at one point."""

import holoviews as hv
import numpy as np

from lessons.display import draggable
from lessons.estimators import Parzen, sweep
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.layers import area, curve, dots, joined, true_curve
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.theory import histogram, kernel


def many_estimates() -> hv.HoloMap:
    """Estimates from 15 independent data sets, around their exact mean."""
    x, peak = np.linspace(-11, 9, 161), -4
    widths, sizes = [0.2, 0.3, 0.45, 0.6, 1, 1.5, 2, 3], [30, 100, 300, 1000, 10_000]
    rng = np.random.default_rng(5)
    repeats = {
        N: np.array([sweep(Parzen, row, x, h=widths) for row in MIXTURE.rvs((15, N), rng)])
        for N in sizes
    }
    truth = true_curve(x, MIXTURE.pdf(x))

    def draw(h: float, N: int) -> hv.Overlay:
        estimates = joined(x, repeats[N][:, widths.index(h)])
        mean = kernel.pointwise(MIXTURE, x, N, h).mean
        at_peak = kernel.pointwise(MIXTURE, peak, N, h)
        return frame(
            curve(*estimates, "15 estimates", colors.PARZEN, line_width=1, line_alpha=0.45),
            truth,
            curve(x, mean, "exact mean", colors.EXACT, line_dash="dashed", line_width=3),
            title=f"At x = {peak}: bias {at_peak.bias:.4f}, "
            f"standard deviation {at_peak.variance**0.5:.4f}",
            ylim=(0, 0.32),
        )

    return figure(
        holomap(draw, control("h", widths, 1), control("N", sizes, 100)),
        description="Fifteen kernel estimates of the mixture scatter around their mean. A wider "
        "kernel or more data tightens them; only a narrower kernel moves the mean to the truth.",
    )


def mixture_derivative(x: np.ndarray, order: int) -> np.ndarray:
    """The mixture's slope (order 1) or curvature (order 2), by central differences."""
    if order == 0:
        return MIXTURE.pdf(x)
    step = 1e-3
    ahead, behind = (mixture_derivative(x + shift, order - 1) for shift in (step, -step))
    return (ahead - behind) / (2 * step)


def weighted_average() -> hv.HoloMap:
    """The mean of the estimate at x, as an average of the true density around x."""
    t = np.linspace(-11, 9, 161)
    truth = true_curve(t, MIXTURE.pdf(t))

    def draw(x: float, h: float) -> hv.Overlay:
        true, mean = MIXTURE.pdf(x), kernel.pointwise(MIXTURE, x, 1, h).mean
        weights = 0.03 * np.exp(-(((t - x) / h) ** 2) / 2)
        ends = np.array([x - 2 * h, x + 2 * h])
        tangent = true + mixture_derivative(np.array(x), 1) * (ends - x)
        return frame(
            area(t, weights, "weights (not to scale)", colors.REGION),
            truth,
            curve(ends, tangent, "tangent", colors.MODEL, line_dash="dashed", line_width=2),
            dots(x, true, "p(x)", colors.TRUTH, size=9),
            dots(x, mean, "weighted average", colors.EXACT, marker="diamond", size=14),
            title=f"p(x) = {true:.3f}, weighted average {mean:.3f}",
            xlim=(-11, 9),
            ylim=(0, 0.17),
        )

    frames = figure(
        holomap(draw, control("x", np.arange(-9, 7.1, 0.5), -6.0), control("h", [0.5, 1, 1.5], 1)),
        description="The mixture, with a kernel's weights around one point x. The weighted average "
        "is below the density at a peak, above it in the valley, and close to it on a slope.",
    )
    return draggable(frames, "x")


def where_bias_lives() -> hv.Layout:
    """The mean estimate beside its bias, exact and by Taylor's approximation."""
    grid, axes = np.linspace(-11, 9, 161), ("x", "bias")
    truth = true_curve(grid, MIXTURE.pdf(grid))
    theories = {"kernel": kernel, "histogram": histogram}

    def places(h: float, estimator: str) -> np.ndarray:
        if estimator == "kernel":
            return grid
        edges = h * np.arange(np.floor(grid[0] / h) + 1, grid[-1] / h)
        return np.union1d(grid, np.add.outer(edges, [-1e-6, 1e-6]))  # so that jumps are upright

    def draw_mean(h: float, estimator: str) -> hv.Overlay:
        x = places(h, estimator)
        mean = theories[estimator].pointwise(MIXTURE, x, 1, h).mean
        return frame(
            truth,
            curve(x, mean, "mean estimate", colors.EXACT),
            title=f"Highest point: {mean.max() / MIXTURE.pdf(grid).max():.0%} of the true peak",
            ylim=(0, 0.15),
        )

    def draw_bias(h: float, estimator: str) -> hv.Overlay:
        x = places(h, estimator)
        bias = theories[estimator].pointwise(MIXTURE, x, 1, h).bias
        if estimator == "kernel":
            taylor = h**2 / 2 * mixture_derivative(x, 2)
        else:
            centres = (np.floor(x / h + 1e-9) + 0.5) * h
            taylor = (centres - x) * mixture_derivative(x, 1)
        return frame(
            area(x, bias, "", colors.BIAS, axes, fill_alpha=0.15),
            curve(x, bias, "exact bias", colors.BIAS, axes, line_width=2),
            curve(x, taylor, "Taylor's formula", colors.MODEL, axes, line_dash="dashed"),
            title=f"Largest size of the bias: {np.abs(bias).max():.4f}",
            ylim=(-0.075, 0.05),
        )

    controls = (
        control("h", np.arange(0.25, 2.1, 0.25), 1.0),
        control("estimator", theories, "kernel"),
    )
    return figure(
        holomap(draw_mean, *controls),
        holomap(draw_bias, *controls),
        description="The kernel estimate's bias is negative at the peaks and positive in the "
        "valley and tails. The histogram's is a sawtooth, tallest where the density is steepest.",
    )
