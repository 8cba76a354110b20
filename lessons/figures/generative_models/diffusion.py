"""Adding noise, guessing it away, and turning pure noise into draws."""

from functools import cache

import holoviews as hv
import numpy as np
import scipy

from lessons.display import draggable, draw_again
from lessons.estimators import Parzen
from lessons.figures import colors
from lessons.figures.examples import SIX_POINTS
from lessons.figures.generative_models.bumps import bump_weights, diffuse
from lessons.figures.generative_models.truths import SPIRAL, true_spiral
from lessons.figures.layers import bars, curve, joined, rug, vline
from lessons.figures.plane import PLANE, scatter
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import draw_control
from lessons.figures.weights import stems

FIRST_WIDTH, STEPS = 10, 40
SPIRAL_SAMPLES = SPIRAL.rvs(40, seed=3)


def noisy_copies() -> hv.HoloMap:
    """A histogram of the six points with noise added, under the Parzen estimate of that width."""
    x, edges, size = np.linspace(-16, 20, 721), np.linspace(-16, 20, 145), 3000
    ticks = rug(SIX_POINTS, color=colors.TRUTH)

    @cache
    def estimate(h: float) -> hv.Curve:
        return curve(x, Parzen(SIX_POINTS, h=h).pdf(x), "Parzen estimate", colors.PARZEN)

    def draw(h: float, draw: int) -> hv.Overlay:
        rng = np.random.default_rng(draw)
        copies = rng.choice(SIX_POINTS, size) + h * rng.normal(size=size)
        counts, _ = np.histogram(copies, edges)
        return frame(
            bars(edges, counts / (size * (edges[1] - edges[0])), "noisy copies"),
            estimate(h),
            ticks,
            title=f"{size} copies, with noise of standard deviation {h:g}",
            xlim=(-16, 20),
            ylim=(0, 0.3),
        )

    frames = figure(
        holomap(draw, control("h", [0.25, 0.5, 1, 2, 3, 5], 0.25), draw_control()),
        description="A histogram of noisy copies of six points follows their Parzen estimate at "
        "every h. With much noise, both look like one normal density.",
    )
    return draw_again(frames, "draw", traces=[])


def denoising() -> hv.Layout:
    """The slope of the log of the estimate, and the best guess of the sample behind x."""
    x, logs = np.linspace(-5, 9, 281), ("x", "ln of the estimate")

    @cache
    def log_estimate(h: float) -> hv.Curve:
        return curve(
            x, Parzen(SIX_POINTS, h=h).logpdf(x), "ln of the estimate", colors.PARZEN, logs
        )

    def weights(at: float, h: float) -> np.ndarray:
        return bump_weights(SIX_POINTS[:, None], h, np.array([[at]]))[0]

    def draw_slope(at: float, h: float) -> hv.Overlay:
        slope = (weights(at, h) @ SIX_POINTS - at) / h**2
        height, reach = Parzen(SIX_POINTS, h=h).logpdf(at), np.array([-1.5, 1.5])
        return frame(
            log_estimate(h),
            curve(at + reach, height + slope * reach, "tangent", colors.EXACT, logs),
            vline(at, "noisy copy x", colors.REGION, line_dash="solid"),
            title=f"Score function {slope:+.3f}",
            xlim=(-5, 9),
            ylim=(-10, -1),
        )

    def draw_guess(at: float, h: float) -> hv.Overlay:
        w = weights(at, h)
        return frame(
            *stems(w, "samples"),
            vline(at, "noisy copy x", colors.REGION, line_dash="solid"),
            vline(w @ SIX_POINTS, "best guess", colors.GROUPS[0]),
            title=f"Best guess {w @ SIX_POINTS:.2f}",
            xlim=(-5, 9),
            ylim=(0, 1.05),
        )

    controls = control("x", np.arange(-3, 7.1, 0.5), 3), control("h", [0.4, 0.6, 1, 2, 4, 10], 1)
    panels = figure(
        holomap(draw_slope, *controls),
        holomap(draw_guess, *controls),
        description="First: the logarithm of the six points' Parzen estimate, with its tangent at "
        "x. Second: each point's weight, and the weighted mean. For small h it is the nearest "
        "point, and for large h it is near the mean of all six.",
    )
    return draggable(panels, "x")


def small_steps() -> hv.Layout:
    """Paths from noise to the six points' estimate, in few steps or in many."""
    first, last, size, axes = 20, 0.5, 3000, ("x", "h")
    x, edges = np.linspace(-6, 10, 321), np.linspace(-6, 10, 49)
    target = curve(x, Parzen(SIX_POINTS, h=last).pdf(x), f"Parzen, h = {last}", colors.PARZEN)

    @cache
    def run(steps: int) -> tuple[np.ndarray, np.ndarray]:
        widths = np.geomspace(first, last, steps + 1)
        return widths, diffuse(SIX_POINTS[:, None], widths, size, seed=1)[..., 0]

    def draw_paths(steps: int) -> hv.Overlay:
        widths, places = run(steps)
        shown = np.argsort(places[0])[50::100]
        paths = joined(places[:, shown].T, widths)
        return frame(
            curve(*paths, "paths", colors.EXACT, axes, line_width=1),
            title=f"30 of the {size} paths",
            logy=True,
            xlim=(-11, 14),
            ylim=(last, first),
            yticks=(0.5, 1, 2, 5, 10, 20),
        )

    def draw_ends(steps: int) -> hv.Overlay:
        counts, _ = np.histogram(run(steps)[1][-1], edges)
        return frame(
            bars(edges, counts / (size * (edges[1] - edges[0])), "ends of the paths"),
            target,
            rug(SIX_POINTS, color=colors.TRUTH),
            title="Where the paths end",
            xlim=(-6, 10),
            ylim=(0, 0.45),
        )

    steps = control("steps", [1, 2, 3, 5, 10, STEPS], 1)
    return figure(
        holomap(draw_paths, steps),
        holomap(draw_ends, steps),
        description="Paths from wide noise down to a small h, and a histogram of their ends. After "
        "one large step they end near the mean. After many small steps they follow the Parzen "
        "estimate of the six points.",
        shared_axes=False,
    )


def noise_to_draws() -> hv.Layout:
    """Points that follow the exact score function of 40 samples, while h shrinks."""
    spiral = true_spiral()
    style = {"size": 10, "fill_alpha": 0, "line_width": 1.5}
    samples = scatter(SPIRAL_SAMPLES, "training samples", colors.SAMPLES, PLANE, **style)
    tree = scipy.spatial.KDTree(SPIRAL_SAMPLES)

    @cache
    def run(last: float) -> tuple[np.ndarray, np.ndarray]:
        widths = np.geomspace(FIRST_WIDTH, last, STEPS + 1)
        return widths, diffuse(SPIRAL_SAMPLES, widths, 300, seed=1)

    def panel(points: np.ndarray, reach: float, title: str, *behind: hv.Element) -> hv.Overlay:
        moving = scatter(points, "moving points", colors.PARZEN, PLANE, size=4)
        return frame(*behind, moving, title=title, xlim=(-reach, reach), ylim=(-reach, reach))

    def draw_far(step: int, last: float) -> hv.Overlay:
        widths, places = run(last)
        return panel(places[step], 30, f"From far away: h = {widths[step]:.2g}", spiral)

    def draw_near(step: int, last: float) -> hv.Overlay:
        points = run(last)[1][step]
        title = f"Mean distance to a sample {tree.query(points)[0].mean():.2f}"
        return panel(points, 2.8, title, spiral, samples)

    controls = (
        control("step", range(0, STEPS + 1, 4), 0),
        control("final h", [0.001, 0.03, 0.1, 0.3], 0.1),
    )
    return figure(
        holomap(draw_far, *controls),
        holomap(draw_near, *controls),
        description="A wide cloud of noise shrinks onto 40 samples from a spiral, seen from far "
        "and from near. With a tiny final h, every point ends on a training sample.",
        shared_axes=False,
    )
