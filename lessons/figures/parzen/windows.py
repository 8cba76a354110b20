"""A window centred on x, and the samples that it counts: on a line, and in the plane."""

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from lessons.display import draggable
from lessons.estimators import Parzen
from lessons.estimators.inputs import as_sample
from lessons.figures import colors
from lessons.figures.examples import SIX_POINTS
from lessons.figures.fits import Data, Setting, axes_of, few_samples, off_the_steps, sample_rug
from lessons.figures.layers import boxes, curve, dots
from lessons.figures.parzen.outlines import with_corners
from lessons.figures.plane import PLANE, SQUARE, path, scatter
from lessons.figures.ruler import Ruler, setting, shown
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source
from lessons.language import tr


def sliding_box(samples: Data = None, *, x: Setting = None, h: Setting = None) -> hv.HoloMap:
    """A window slides over the samples, and its count traces the estimate."""
    source = Source(SIX_POINTS if samples is None else samples, N=6)
    ruler, axes, N = source.ruler, axes_of(source), len(source.samples)
    widths = ruler.widths([0.4, 0.8, 1.2, 2], whole_steps=True)
    hs = setting("h", h, widths, 1.2 * ruler.unit)
    places = off_the_steps(ruler.positions(48, margin=0.8 * ruler.unit), ruler)
    xs = setting("x", x, places, ruler.centre - 0.3 * ruler.unit)
    view, ticks = ruler.view(margin=1.5 * ruler.unit), sample_rug(source)
    marked, _ = few_samples(source, 1000)
    estimates = {h: Parzen(source.samples, h=h, kernel="box") for h in hs.values}
    grids = {
        h: with_corners(np.r_[view[0], xs.values, view[1]], marked, h, "box") for h in hs.values
    }
    heights = {h: estimates[h].pdf(grid) for h, grid in grids.items()}
    top = 1.08 * max(map(np.max, heights.values()))

    def draw(x: float, h: float) -> hv.Overlay:
        passed = grids[h] <= x
        trace, inside = heights[h][passed], marked[np.abs(x - marked) <= h / 2]
        title = tr("k = {k}, so k / (N h) = {k} / ({N} × {h:g}) = {height}")
        return frame(
            boxes([x - h / 2, 0, x + h / 2, top], tr("window"), colors.REGION, axes),
            curve(grids[h][passed], trace, tr("estimate so far"), colors.PARZEN),
            ticks,
            dots(inside, np.zeros_like(inside), tr("inside"), colors.SAMPLES, size=12),
            dots(x, trace[-1], tr("estimate at x"), colors.PARZEN, size=11, marker="square"),
            title=title.format(k=round(trace[-1] * N * h), N=N, h=h, height=shown(trace[-1])),
            xlim=view,
            ylim=(0, top),
        )

    description = tr(
        "A window of width h, centred on x, slides over the samples. The estimate is a staircase "
        "that steps up when a sample enters the window and down when one leaves."
    )
    return draggable(figure(holomap(draw, xs, hs), description=description), "x")


def square_and_disc(samples: ArrayLike | None = None, *, h: Setting = None) -> hv.Layout:
    """The box and the top-hat of one h, each counting the same samples in the plane."""
    default = np.random.default_rng(4).normal(0, 2.5, size=(100, 2))
    points = as_sample(default if samples is None else samples).points
    if points.shape[1] != 2:
        message = tr("This figure needs two columns of samples, not {d}.")
        raise ValueError(message.format(d=points.shape[1]))
    rulers = [Ruler.of(column) for column in points.T]
    widest = max(rulers, key=lambda ruler: ruler.spread)
    widths = widest.widths([0.4, 0.8, 1.2, 1.6], whole_steps=True)
    hs = setting("h", h, widths, widths[0])
    x, y = (float(off_the_steps(r.unit * round(r.centre / r.unit), r)) for r in rulers)
    reach = max(2.5 * widest.spread, 1.1 * hs.values[-1])
    view = {"xlim": (x - reach, x + reach), "ylim": (y - reach, y + reach), "data_aspect": 1}
    offsets, turn = points - (x, y), np.linspace(0, 2 * np.pi, 73)
    cloud = scatter(points, tr("samples"), colors.SAMPLES, PLANE, size=4)

    def panel(outline: np.ndarray, inside: np.ndarray, V: float, title: str) -> hv.Overlay:
        k = int(inside.sum())
        return frame(
            cloud,
            path(outline + (x, y), tr("window"), colors.REGION, PLANE),
            scatter(points[inside], tr("inside"), colors.PARZEN, PLANE),
            title=title.format(k=k, V=shown(V), height=shown(k / (len(points) * V), 2)),
            **view,
        )

    def square(h: float) -> hv.Overlay:
        inside = np.abs(offsets).max(axis=1) <= h / 2
        return panel(h * SQUARE, inside, h**2, tr("box: k = {k}, V = {V}, estimate {height}"))

    def disc(h: float) -> hv.Overlay:
        outline, inside = h * np.c_[np.cos(turn), np.sin(turn)], np.hypot(*offsets.T) <= h
        title = tr("top-hat: k = {k}, V = {V}, estimate {height}")
        return panel(outline, inside, np.pi * h**2, title)

    return figure(
        holomap(square, hs),
        holomap(disc, hs),
        description=tr(
            "A square of edge h and a disc of radius h, at the same place among the same samples. "
            "The disc holds about three times as many samples, in about three times the area."
        ),
    )
