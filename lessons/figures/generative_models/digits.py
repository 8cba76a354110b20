"""Handwritten digits: draws from a Parzen estimate and from a mixture, in 64 dimensions."""

from functools import cache
from importlib.resources import files

import holoviews as hv
import numpy as np
import scipy

from lessons.display import draggable, draw_again
from lessons.figures import colors
from lessons.figures.generative_models import em
from lessons.figures.generative_models.bumps import parzen_log_likelihoods
from lessons.figures.layers import curve, dots, heat, hline
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import draw_control

ROWS, COLUMNS = 4, 4
NARROW = 0.5  # model A's width


@cache
def training_and_test() -> tuple[np.ndarray, np.ndarray]:
    """1200 and 597 digits. Noise of one rounding step removes the ties between grey levels."""
    rng = np.random.default_rng(12)
    with files("lessons.data").joinpath("digits.txt").open(encoding="utf-8") as lines:
        digits = rng.permutation(np.loadtxt(lines))
    digits += rng.uniform(-0.5, 0.5, digits.shape)
    return digits[:1200], digits[1200:]


@cache
def digit_mixture() -> em.Mixture:
    """Model B."""
    return em.fit(training_and_test()[0], 10, floor=0.3, count=10)


def parzen_draws(h: float, draw: int) -> np.ndarray:
    """The same picks and the same noise for every h."""
    rng = np.random.default_rng(draw)
    picked = rng.choice(training_and_test()[0], ROWS * COLUMNS)
    return picked + h * rng.normal(size=picked.shape)


def sheet(digits: np.ndarray, title: str) -> hv.Overlay:
    """The digits in rows, with a white margin around each."""
    tiles = np.pad(digits.reshape(ROWS, COLUMNS, 8, 8), [(0, 0), (0, 0), (1, 1), (1, 1)])
    pixels = tiles.swapaxes(1, 2).reshape(10 * ROWS, 10 * COLUMNS)[::-1]
    x, y = np.arange(10.0 * COLUMNS), np.arange(10.0 * ROWS)
    style = {"cmap": "Greys", "clim": (0, 16), "colorbar": False}
    image = heat(x, y, pixels, ("pixel column", "pixel row"), **style)
    return frame(image, title=title, data_aspect=1)


def two_models() -> hv.Layout:
    """Draws from two models, or the training digit that is nearest to each draw."""
    training, mixture = training_and_test()[0], digit_mixture()

    def panel(model: str, draws: np.ndarray, show: str) -> hv.Overlay:
        if show == "draws":
            return sheet(draws, f"Model {model}")
        distances = scipy.spatial.distance.cdist(draws, training)
        title = f"Nearest to {model}: mean distance {distances.min(axis=1).mean():.0f}"
        return sheet(training[distances.argmin(axis=1)], title)

    def draw_a(show: str, draw: int) -> hv.Overlay:
        return panel("A", parzen_draws(NARROW, draw), show)

    def draw_b(show: str, draw: int) -> hv.Overlay:
        return panel("B", mixture.rvs(ROWS * COLUMNS, seed=draw), show)

    controls = (
        control("show", ["draws", "nearest training digits"], "draws"),
        draw_control(),
    )
    panels = figure(
        holomap(draw_a, *controls),
        holomap(draw_b, *controls),
        description="Sixteen digits drawn from each of two models. Model A's are clean, but are "
        "almost exact copies of training digits. Model B's are rougher, and new.",
    )
    return draw_again(panels, "draw", traces=[])


def digit_widths() -> hv.Layout:
    """How the Parzen estimate's draws look, and how well it predicts the test digits."""
    training, test = training_and_test()
    widths, axes = np.array([NARROW, 0.75, 1, 1.5, 2.25, 3, 4, 6]), ("h", "held-out log-likelihood")
    held = dict(zip(widths, parzen_log_likelihoods(training, test, widths), strict=True))
    rival = digit_mixture().logpdf(test).mean()

    def draw_digits(h: float) -> hv.Overlay:
        return sheet(parzen_draws(h, draw=1), f"Draws with h = {h:g}")

    def draw_likelihood(h: float) -> hv.Overlay:
        seen = widths[widths >= h]
        return frame(
            curve(seen, [held[width] for width in seen], "Parzen", colors.PARZEN, axes),
            hline(rival, "mixture (model B)", colors.MODEL),
            dots(h, held[h], "", colors.PARZEN, axes, size=10),
            title=f"Parzen {held[h]:.0f}, mixture {rival:.0f}",
            xlim=(0, 6.4),
            ylim=(-700, -80),
        )

    width = control("h", widths, 6)
    panels = figure(
        holomap(draw_digits, width),
        holomap(draw_likelihood, width),
        description="Digits drawn from a Parzen estimate, beside its held-out log-likelihood. The "
        "cleanest digits come from the smallest h, which has by far the lowest log-likelihood.",
    )
    return draggable(panels, "h", panel=1)
