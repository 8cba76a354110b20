"""Simulated groups in the plane: clusters that chance makes, and outliers beside a tight group."""

from functools import cache

import holoviews as hv
import numpy as np

from lessons.display import draggable, draw_again
from lessons.figures import colors
from lessons.figures.layers import curve, joined
from lessons.figures.modes_and_outliers.methods import (
    clusters,
    left_out_logs,
    neighbours,
    outlier_factors,
)
from lessons.figures.plane import PLANE, ellipse, path, scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import draw_control

STRAY = (-4.0, 1.3)
METHODS = ("none", "leave-one-out density", "k-th distance", "LOF")
FLAGS = 10


def equal_groups(draw: int) -> np.ndarray:
    """Two round groups of 75 samples."""
    centres = np.repeat([[-2.2, 0], [2.2, 0]], 75, axis=0)
    return np.random.default_rng([5, draw + 2]).normal(centres)


def unknown_groups() -> hv.HoloMap:
    """The modes that mean shift finds in data sets from one density."""

    def draw(draw: int) -> hv.Overlay:
        samples = equal_groups(draw)
        modes, _ = clusters(samples, 0.5)
        return frame(
            scatter(samples, "samples", colors.SAMPLES, PLANE, size=4, alpha=0.7),
            scatter(modes, "modes", colors.REGION, PLANE, size=11, line_color="black"),
            title=f"clusters: {len(modes)}",
            xlim=(-6.5, 6.5),
            ylim=(-4, 4),
        )

    frames = figure(
        holomap(draw, draw_control()),
        description="150 samples in the plane, and the modes that mean shift finds. Their number "
        "changes between data sets. Most lie near one of two places.",
    )
    return draw_again(frames, "draw", traces=["modes"])


@cache
def unequal_groups(draw: int) -> np.ndarray:
    """100 samples in a tight group, 100 in a wide one, and last the stray."""
    rng = np.random.default_rng([11, draw])
    tight, wide = rng.normal([-4, 0], 0.25, (100, 2)), rng.normal([3, 0], 1.5, (100, 2))
    return np.vstack([tight, wide, STRAY])


def flagged(samples: np.ndarray, method: str, k: int) -> np.ndarray:
    """The numbers of the most unusual samples. The kernel's width is the median k-th distance."""
    if method == "none":
        return np.arange(0)
    nearest, distances = neighbours(samples, k)
    if method == "leave-one-out density":
        unusual = -left_out_logs(samples, np.median(distances[:, -1]))
    elif method == "k-th distance":
        unusual = distances[:, -1]
    else:
        unusual = outlier_factors(nearest, distances)
    return np.argsort(-unusual)[:FLAGS]


def flagged_points(method: str = "none") -> hv.HoloMap:
    """The ten samples that each method flags, in two groups of unequal spread."""
    stray = scatter(np.array(STRAY), "the stray", colors.TRUTH, PLANE, marker="x", line_width=2)
    ring = {"size": 15, "fill_alpha": 0, "line_width": 2.5}

    def draw(method: str, k: int, draw: int) -> hv.Overlay:
        samples = unequal_groups(draw)
        found = flagged(samples, method, k)
        tight, wide, caught = np.bincount(found // 100, minlength=3)
        return frame(
            scatter(samples[:-1], "samples", colors.SAMPLES, PLANE, size=4, alpha=0.7),
            stray,
            scatter(samples[found], "flagged", colors.REGION, PLANE, **ring),
            title=f"flagged: tight group {tight}, wide group {wide}, stray {caught}",
            xlim=(-8, 10),
            ylim=(-6, 6),
            data_aspect=1,
        )

    controls = control("method", METHODS, method), control("k", [5, 10, 20, 120], 10)
    frames = figure(
        holomap(draw, *controls, draw_control()),
        description="A tight group, a wide group, and one stray sample beside the tight group. "
        "The density and the k-th distance flag the edge of the wide group, and miss the stray. "
        "The local outlier factor flags the stray, unless k is larger than a group.",
    )
    return draw_again(frames, "draw", traces=[])


def neighbour_discs() -> hv.HoloMap:
    """The disc that holds one sample's three neighbours, and the discs of those neighbours."""
    rng, k, circle = np.random.default_rng(4), 3, ellipse(np.eye(2), 1)
    others = np.vstack([rng.normal([-4, 0], 0.2, (15, 2)), rng.normal([3, 0], 1.5, (15, 2))])
    samples = scatter(others, "samples", colors.SAMPLES, PLANE, size=5)

    def draw(across: float, up: float) -> hv.Overlay:
        points = np.vstack([others, (across, up)])
        nearest, distances = neighbours(points, k)
        radii, near = distances[:, -1], nearest[-1]
        theirs = points[near, None] + radii[near, None, None] * circle
        outlines = joined(theirs[..., 0], theirs[..., 1])
        return frame(
            samples,
            curve(*outlines, "its neighbours' discs", colors.KNN, PLANE, line_width=1.2),
            path(points[-1] + radii[-1] * circle, "its disc", colors.REGION, PLANE),
            scatter(points[-1], "moving sample", colors.REGION, PLANE, size=9, line_color="black"),
            title=f"its radius {radii[-1]:.1f}, its neighbours' mean radius "
            f"{radii[near].mean():.1f}",
            xlim=(-8, 9),
            ylim=(-4.5, 4.5),
            data_aspect=1,
        )

    across = control("across", np.arange(-5, 5.1), 3.0)
    up = control("up", np.arange(-2, 2.1, 0.5), 2.0)
    frames = figure(
        holomap(draw, across, up),
        description="A moving sample, the disc that holds its three nearest neighbours, and their "
        "own discs. In the wide group these have similar sizes. Beside the tight group, its disc "
        "is several times as wide as theirs.",
    )
    return draggable(frames, "across", "up")
