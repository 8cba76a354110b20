"""The curse of dimensionality: how far apart samples lie, and how many it takes."""

import math

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from dists import marron_wand
from lessons.display import draw_again
from lessons.figures import colors
from lessons.figures.layers import bars, curve, dots, hline, vline
from lessons.figures.plane import PLANE, SQUARE, path, scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import DRAWS, draw_control
from lessons.theory import kernel

BINS_PER_AXIS = 5
TARGET = 0.1
WIDTHS = np.geomspace(0.01, 1.5, 3000)
SIZES = np.geomspace(1, 1e8, 81)


def empty_share(d: int, N: ArrayLike) -> np.ndarray:
    """The expected share of a histogram's cells that N uniform samples leave empty."""
    return (1 - 1 / BINS_PER_AXIS**d) ** np.asarray(N)


def error_at_centre(d: int) -> tuple[np.ndarray, np.ndarray]:
    """For each of WIDTHS, one bump's squared bias and variance at a normal's centre, over p(0)^2.

    A bump is a product of d independent factors, so its moments are powers of theirs.
    """
    normal = marron_wand(1)
    factor = kernel.pointwise(normal, 0, 1, WIDTHS)
    mean = (factor.mean / normal.pdf(0)) ** d
    mean_square = ((factor.variance + factor.mean**2) / normal.pdf(0) ** 2) ** d
    return (mean - 1) ** 2, mean_square - mean**2


def samples_needed(d: int) -> int:
    """The least N at which some h brings the relative MSE down to TARGET."""
    squared_bias, variance = error_at_centre(d)
    possible = squared_bias < TARGET
    return math.ceil(np.min(variance[possible] / (TARGET - squared_bias[possible])))


def small_cube() -> hv.HoloMap:
    """The cube that holds 1% of evenly spread samples, seen along its first two axes."""
    data_sets = np.random.default_rng(8).random((len(DRAWS), 1000, 20))

    def draw(d: int, draw: int) -> hv.Overlay:
        samples, edge = data_sets[draw - 1, :, :d], 0.01 ** (1 / d)
        inside = np.all(np.abs(samples - 0.5) <= edge / 2, axis=1)
        return frame(
            scatter(samples, "1000 samples", colors.SAMPLES, PLANE, size=3, alpha=0.5),
            path(0.5 + edge * SQUARE, "small cube", colors.REGION, PLANE, line_width=3),
            scatter(samples[inside], "inside on all d axes", colors.EXACT, PLANE, marker="square"),
            title=f"edge {edge:.2f}, with {inside.sum()} samples inside",
            xlim=(0, 1),
            ylim=(0, 1),
            data_aspect=1,
        )

    frames = figure(
        holomap(draw, control("d", [2, 3, 5, 10, 20], 2), draw_control()),
        description="Two coordinates of 1000 evenly spread samples, with the cube that holds about "
        "ten of them. As d grows, its edge grows from a tenth of each axis to most of it.",
    )
    return draw_again(frames, "draw", traces=[])


def lonely_centre() -> hv.HoloMap:
    """How far the samples of a standard normal lie from its peak."""
    edges, axes = np.linspace(0, 8, 41), ("distance from the centre", "number of samples")
    data_sets = np.random.default_rng(8).normal(size=(len(DRAWS), 1000, 20))

    def draw(d: int, draw: int) -> hv.Overlay:
        distances = np.linalg.norm(data_sets[draw - 1, :, :d], axis=1)
        return frame(
            bars(edges, np.histogram(distances, edges)[0], "1000 samples", axes=axes),
            vline(1, "distance 1", colors.REGION),
            vline(np.sqrt(d), "√d", colors.EXACT, line_dash="dotted"),
            title=f"{np.sum(distances <= 1)} of 1000 within distance 1; "
            f"the nearest is at {distances.min():.2f}",
            xlim=(0, 8),
        )

    frames = figure(
        holomap(draw, control("d", [1, 2, 3, 4, 5, 7, 10, 15, 20], 1), draw_control()),
        description="A histogram of the distances from 1000 standard normal samples to the "
        "centre. As d grows it moves away from 0, to about the square root of d, and leaves the "
        "neighbourhood of the centre empty.",
    )
    return draw_again(frames, "draw", traces=["1000 samples"])


def data_needed() -> hv.Layout:
    """Empty cells, and the error at a normal's centre, against N."""
    cells, errors = ("N", "share of cells that are empty"), ("N", "relative MSE at the best h")
    ticks = ((1, "1"), (1e2, "100"), (1e4, "10⁴"), (1e6, "10⁶"), (1e8, "10⁸"))
    along_N = {"logx": True, "xlim": (1, 2e8), "xticks": ticks}
    faint = {"line_width": 1.5, "line_dash": "dotted"}

    def least_error(d: int) -> np.ndarray:
        squared_bias, variance = error_at_centre(d)
        return np.min(squared_bias + variance / SIZES[:, None], axis=1)

    cells_in_1d = curve(
        SIZES, empty_share(1, SIZES), "one dimension", colors.SAMPLES, cells, **faint
    )
    error_in_1d = curve(SIZES, least_error(1), "one dimension", colors.SAMPLES, errors, **faint)
    target = hline(TARGET, f"target {TARGET}", colors.REGION)

    def draw_cells(d: int) -> hv.Overlay:
        empty = empty_share(d, 1000)
        return frame(
            cells_in_1d,
            curve(SIZES, empty_share(d, SIZES), f"d = {d}", colors.EXACT, cells),
            dots(1000, empty, "", colors.EXACT, cells, size=10),
            title=f"{BINS_PER_AXIS**d:,} cells\n{empty:.2%} empty at N = 1000",
            ylim=(-0.03, 1.03),
            **along_N,
        )

    def draw_error(d: int) -> hv.Overlay:
        needed = samples_needed(d)
        return frame(
            error_in_1d,
            curve(SIZES, least_error(d), f"d = {d}", colors.EXACT, errors),
            target,
            dots(needed, TARGET, "", colors.EXACT, errors, size=10),
            title=f"Gaussian kernel, at a normal's centre\nneeds N ≈ {float(f'{needed:.3g}'):,.0f}",
            logy=True,
            ylim=(1e-3, 1.5),
            **along_N,
        )

    d = control("d", range(1, 11), 2)
    return figure(
        holomap(draw_cells, d),
        holomap(draw_error, d),
        description="First: the share of a histogram's cells that stay empty, against N. Second: "
        "the least relative mean squared error of a Gaussian kernel estimate at a normal's "
        "centre, against N. Each added dimension moves both curves further right.",
    )
