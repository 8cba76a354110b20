"""Old Faithful's durations and waiting times, estimated together."""

import holoviews as hv
import numpy as np

from lessons.display import draggable
from lessons.display.internals.objects import palette
from lessons.estimators import KNN, Histogram, Parzen
from lessons.figures import colors
from lessons.figures.geyser import AXES, DURATIONS, GEYSER, SPREAD, WAITS, eruptions
from lessons.figures.layers import boxes, curve, heat, joined
from lessons.figures.plane import (
    cell_centres,
    ellipse,
    grid,
    matched_h,
    matched_k,
    path,
    pixels,
    scatter,
)
from lessons.figures.sliders import control, figure, frame, holomap

X, Y = pixels(DURATIONS, 64), pixels(WAITS, 70)

# In minutes, each choice of units turns a circle into the ellipse of this matrix.
SCALINGS = {
    "raw: both in minutes": np.eye(2),
    "duration in seconds": np.diag([1 / 60, 1]) ** 2,
    "standardised": np.diag(SPREAD**2),
    "sphered": np.cov(GEYSER.T),
}


def two_columns() -> hv.HoloMap:
    """The same two columns, paired by chance or as they were recorded."""
    shuffled = np.column_stack([GEYSER[:, 0], np.random.default_rng(8).permutation(GEYSER[:, 1])])
    pairings = {"by chance": shuffled, "as recorded": GEYSER}
    corner = (DURATIONS[0], 75, 2.5, WAITS[1])

    def draw(pairing: str) -> hv.Overlay:
        duration, wait = pairings[pairing].T
        return frame(
            boxes(corner, "short eruption, long wait", colors.REGION, AXES),
            scatter(pairings[pairing], "eruptions", colors.SAMPLES, AXES, size=5, alpha=0.7),
            title=f"{np.sum((duration < 2.5) & (wait > 75))} eruptions in the shaded corner",
            xlim=DURATIONS,
            ylim=WAITS,
        )

    return figure(
        holomap(draw, control("pairs", pairings, "by chance")),
        description="Old Faithful's waits against its durations. Paired by chance, they fill four "
        "corners. As recorded, no short eruption is followed by a long wait.",
    )


def cells() -> hv.HoloMap:
    """The cells of a histogram in the plane, with J bins on each axis."""
    samples = eruptions(4)

    def draw(J: int) -> hv.Overlay:
        across, up = np.linspace(1.5, 5.5, J + 1), np.linspace(40, 100, J + 1)
        counts, _ = np.histogramdd(GEYSER, (across, up))
        column, row = np.nonzero(counts == 0)
        empty = np.column_stack([across[column], up[row], across[column + 1], up[row + 1]])
        cuts = np.hstack(
            [joined(across[[0, -1]], up[:, None]), joined(across[:, None], up[[0, -1]])]
        )
        return frame(
            boxes(empty, "empty cells", colors.REGION, AXES, line_alpha=0),
            curve(cuts[0], cuts[1], "edges", colors.HISTOGRAM, AXES, line_width=1),
            samples,
            title=f"{J**2} cells, and {len(empty) / J**2:.0%} of them are empty",
            xlim=(1.4, 5.6),
            ylim=(38, 102),
        )

    return figure(
        holomap(draw, control("J", [4, 6, 8, 12, 20], 4)),
        description="Old Faithful's eruptions under a grid of J by J cells. The finer the grid, "
        "the larger the share of its cells that are empty.",
    )


def scaled_axes() -> hv.Layout:
    """What "near" means in each choice of units, and the estimate that follows from it."""
    samples, k = eruptions(4), 20

    def draw_neighbours(scaling: str, *at: float) -> hv.Overlay:
        Q, place = SCALINGS[scaling], np.array(at)
        offsets = np.linalg.solve(np.linalg.cholesky(Q), (GEYSER - place).T).T
        distances = np.linalg.norm(offsets, axis=1)
        nearest = np.argsort(distances)[:k]
        ball = place + ellipse(Q, distances[nearest[-1]])
        duration, wait = np.ptp(ball, axis=0) / 2
        return frame(
            samples,
            path(ball, "ball around x", colors.KNN, AXES, line_width=2),
            scatter(GEYSER[nearest], f"{k} nearest", colors.KNN, AXES, marker="square", size=6),
            scatter(place, "x", colors.TRUTH, AXES, marker="x", size=11, line_width=3),
            title=f"duration ±{duration:.1f}, wait ±{wait:.1f} min",
            xlim=DURATIONS,
            ylim=WAITS,
        )

    def draw_estimate(scaling: str) -> hv.Overlay:
        Q = SCALINGS[scaling] / np.sqrt(np.linalg.det(SCALINGS[scaling]))  # one area for all
        density = Parzen(GEYSER, h=0.9, cov=Q).pdf(grid(X, Y))
        return frame(
            heat(X, Y, density, AXES, clim=(0, 0.04), colorbar=False),
            title=f"Gaussian estimate, peak {density.max():.3f}",
            xlim=DURATIONS,
            ylim=WAITS,
        )

    scaling = control("scaling", SCALINGS, "raw: both in minutes")
    duration = control("duration", np.arange(1.8, 5.1, 0.4), 3.4)
    wait = control("wait", np.arange(52.5, 90, 5), 72.5)
    panels = figure(
        holomap(draw_neighbours, scaling, duration, wait),
        holomap(draw_estimate, scaling),
        description="First: Old Faithful's eruptions, with the ball that holds the 20 nearest "
        "neighbours of one point. Second: a Gaussian estimate with one h, darker where denser. In "
        "raw minutes both are smeared along the duration axis; standardised, two clusters show.",
    )
    return draggable(panels, "duration", "wait")


def estimate_in_minutes(
    estimator: str, width: float
) -> tuple[str, np.ndarray, np.ndarray, np.ndarray]:
    """The setting in words, a grid's two axes, and the density on it. `width` is in sd."""
    if estimator == "histogram":
        h, corner = width * SPREAD, [DURATIONS[0], WAITS[0]]
        x, y = cell_centres(DURATIONS, h[0]), cell_centres(WAITS, h[1])
        density = Histogram(GEYSER, h=h, x0=corner).pdf(grid(x, y))
        return f"cells of {h[0]:.2f} × {h[1]:.1f} min", x, y, density
    if estimator == "Parzen":
        h = matched_h(width) * SPREAD
        return f"h = {h[0]:.2f} and {h[1]:.1f} min", X, Y, Parzen(GEYSER, h=h).pdf(grid(X, Y))
    k = matched_k(GEYSER / SPREAD, width)
    return f"k = {k}", X, Y, KNN(GEYSER / SPREAD, k=k).pdf(grid(X, Y) / SPREAD) / SPREAD.prod()


def three_estimators() -> hv.HoloMap:
    """The histogram, the Parzen estimate and the k-NN estimate, at matched smoothing."""
    samples = eruptions()
    # The colour deepens like the square root of the density, so that faint tails show.
    shades = palette(colors.HEAT, 256)
    deepened = tuple(shades[int(255 * depth)] for depth in np.linspace(0, 1, 512) ** 0.5)

    def draw(estimator: str, width: float) -> hv.Overlay:
        setting, x, y, density = estimate_in_minutes(estimator, width)
        total = density.sum() * (x[1] - x[0]) * (y[1] - y[0])
        return frame(
            heat(x, y, density, AXES, clim=(0, 0.06), cmap=deepened),
            samples,
            title=f"{setting}: peak {density.max():.3f}, integral in view {total:.2f}",
            xlim=DURATIONS,
            ylim=WAITS,
        )

    return figure(
        holomap(
            draw,
            control("estimator", ["histogram", "Parzen", "k-NN"], "histogram"),
            control("width (sd)", [0.3, 0.4, 0.5, 0.7, 1.0, 1.4], 0.7),
        ),
        description="Old Faithful's joint density of duration and wait, darker where denser, by "
        "three estimators. Each shows two clusters: short eruptions with short waits, and long "
        "with long. The k-NN estimate also puts density in the empty corners.",
    )
