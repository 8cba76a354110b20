"""The penguins' bills without their species: climbing, basins, level sets and outliers."""

import holoviews as hv
import numpy as np
from scipy.ndimage import map_coordinates
from scipy.spatial.distance import cdist

from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.layers import curve, heat, joined
from lessons.figures.modes_and_outliers.methods import (
    clusters,
    left_out_logs,
    neighbours,
    outlier_factors,
)
from lessons.figures.penguins import AXES, BILLS
from lessons.figures.plane import grid, pixels, scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.weights import local_means

SPREAD = BILLS.std(axis=0, ddof=1)
STANDARD = BILLS / SPREAD
LENGTHS, DEPTHS = (29.0, 62.0), (11.5, 23.0)
WIDTH = 0.4  # in standard deviations
MARKERS = ("circle", "triangle", "square", "diamond")


def birds(size: int = 4) -> hv.Scatter:
    return scatter(BILLS, "birds", colors.SAMPLES, AXES, size=size, alpha=0.7)


def unlabelled_bills() -> hv.Overlay:
    """The data of the lesson's question."""
    return figure(
        frame(birds(6), title="342 penguins, species unknown", xlim=LENGTHS, ylim=DEPTHS),
        description="Bill depth against bill length for 342 penguins, all in one colour. There "
        "are several crowded places, and a few birds far from the rest.",
    )


def climbing() -> hv.HoloMap:
    """A point starts at each bird, and takes steps of mean shift."""
    steps = control("step", [0, 1, 2, 3, 5, 10, 20, 50, 100], 0)
    widths = control("h (sd)", [0.2, WIDTH, 0.6, 1.0], WIDTH)
    x, y = pixels(LENGTHS, 80), pixels(DEPTHS, 60)
    places, hills = {}, {}
    for h in widths.values:
        walk = [STANDARD]
        for _ in range(max(steps.values)):
            walk.append(local_means(STANDARD, h, walk[-1]))
        places[h] = np.array(walk) * SPREAD
        density = Parzen(BILLS, h=h * SPREAD).pdf(grid(x, y))
        hills[h] = heat(x, y, density, AXES, clim=(0, 0.024), colorbar=False)

    def draw(step: int, h: float) -> hv.Overlay:
        so_far = places[h][[earlier for earlier in steps.values if earlier <= step], ::6]
        paths = joined(*so_far.T)
        return frame(
            hills[h],
            curve(*paths, "some of the paths", colors.SAMPLES, AXES, line_width=1),
            scatter(places[h][step], "points", colors.REGION, AXES, size=6, line_color="black"),
            title=f"step {step}; a darker blue is a higher estimate",
            xlim=LENGTHS,
            ylim=DEPTHS,
        )

    return figure(
        holomap(draw, steps, widths),
        description="Points start at the 342 bills and climb the estimate. With h = 0.4 standard "
        "deviations, they gather at three modes.",
    )


def basin_numbers(h: float, modes: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The mode that each pixel climbs to. Steps from between pixels are interpolated, for speed."""
    starts = grid(x, y) / SPREAD
    corner, pixel = starts[0, 0], starts[1, 1] - starts[0, 0]
    means = (local_means(STANDARD, h, starts.reshape(-1, 2)) - corner) / pixel
    places = means.T  # in pixels: the columns, then the rows
    tables = places.reshape(2, len(y), len(x))
    for _ in range(40):
        places = np.array([map_coordinates(table, places[::-1], order=1) for table in tables])
    return cdist(corner + places.T * pixel, modes).argmin(axis=1).reshape(len(y), len(x))


def basins() -> hv.HoloMap:
    """Each place in the colour of the mode that it climbs to. Small clusters are all grey."""
    x, y, small = pixels(LENGTHS, 80), pixels(DEPTHS, 50), len(colors.GROUPS)
    palette = (*colors.GROUPS, colors.SAMPLES)
    look = {"cmap": palette, "clim": (-0.5, small + 0.5), "alpha": 0.2, "colorbar": False}

    def draw(h: float) -> hv.Overlay:
        modes, cluster = clusters(STANDARD, h)
        sizes = ", ".join(map(str, np.bincount(cluster)))
        members = [
            scatter(BILLS[cluster == j], f"cluster {j + 1}", color, AXES, marker=marker, size=5)
            for j, (color, marker) in enumerate(zip(colors.GROUPS, MARKERS, strict=True))
        ]
        return frame(
            heat(x, y, np.minimum(basin_numbers(h, modes, x, y), small), AXES, **look),
            *members,
            scatter(BILLS[cluster >= small], "smaller clusters", colors.SAMPLES, AXES, size=4),
            scatter(modes * SPREAD, "modes", colors.REGION, AXES, size=11, line_color="black"),
            title=f"clusters: {len(modes)}; birds in each: {sizes}",
            xlim=LENGTHS,
            ylim=DEPTHS,
        )

    return figure(
        holomap(draw, control("h (sd)", [0.2, 0.3, 0.35, WIDTH, 0.45, 0.5, 0.8, 1.0], 0.3)),
        description="The bills, coloured by the mode that they climb to, over the basins of the "
        "modes. There are 11 clusters at h = 0.2, three from 0.35 to 0.45, and one at h = 1.",
    )


def bill_regions() -> hv.HoloMap:
    """The smallest region that holds a share of the estimate."""
    x, y, samples = pixels(LENGTHS, 160), pixels(DEPTHS, 110), birds()
    estimate = Parzen(BILLS, h=WIDTH * SPREAD)
    density, at_draws = estimate.pdf(grid(x, y)), estimate.pdf(estimate.rvs(20_000, seed=0))
    look = {"cmap": ("#FFFFFF", colors.REGION), "clim": (0, 1), "alpha": 0.5, "colorbar": False}

    def draw(share: int) -> hv.Overlay:
        level = np.quantile(at_draws, 1 - share / 100)
        inside = density >= level
        size = inside.sum() * (x[1] - x[0]) * (y[1] - y[0])
        return frame(
            heat(x, y, inside.astype(np.uint8), AXES, **look),
            samples,
            title=f"shaded: above the level {level:.4f}, area {size:.0f} mm²",
            xlim=LENGTHS,
            ylim=DEPTHS,
        )

    return figure(
        holomap(draw, control("share (%)", [10, 25, 50, 65, 80, 90, 95], 95)),
        description="The smallest region that holds a share of the estimate of the bills. At 95% "
        "it is one piece, and at 50% it is two.",
    )


def unusual_bills() -> hv.Overlay:
    """The five bills that each of two methods finds most unusual."""
    lowest = np.argsort(left_out_logs(STANDARD, WIDTH))[:5]
    highest = np.argsort(-outlier_factors(*neighbours(STANDARD, 10)))[:5]
    ring = {"size": 15, "fill_alpha": 0, "line_width": 2.5}
    square = ring | {"size": 22, "marker": "square"}
    return figure(
        frame(
            birds(5),
            scatter(BILLS[lowest], "lowest leave-one-out density", colors.PARZEN, AXES, **ring),
            scatter(BILLS[highest], "largest LOF", colors.KNN, AXES, **square),
            title="five birds flagged by each method",
            xlim=LENGTHS,
            ylim=DEPTHS,
        ),
        description="The bills, with the five most unusual by each method marked. Four birds are "
        "marked by both. Two of them have the longest bills.",
    )
