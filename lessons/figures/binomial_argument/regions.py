"""Where lesson 1 puts its regions, how long it makes them, and how it draws one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import holoviews as hv
import numpy as np

from dists import GaussianMixture
from lessons.figures import colors
from lessons.figures.fits import Data, axes_of, truth_curve
from lessons.figures.layers import area, boxes, curve, dots, vline
from lessons.figures.ruler import round_number, shown
from lessons.figures.sliders import figure, frame
from lessons.figures.source import Source
from lessons.language import tr
from lessons.theory import binomial


def source_of(data: Data) -> Source:
    """The user's data, or else the lesson's 100 readings."""
    return Source(GaussianMixture(0, 1) if data is None else data, N=100, seed=3)


def unit_length(source: Source) -> float:
    """A round length that suits the truth's highest peak: 1 for the standard normal."""
    return round_number(0.4 / source.peak)


def lengths(source: Source, multiples: Iterable[float]) -> list[float]:
    """Lengths of regions, as multiples of `unit_length`.

    On rounded data each is an odd number of steps. It then holds one possible value for each step.
    """
    unit, step = unit_length(source), source.ruler.step
    wanted = [multiple * unit for multiple in multiples]
    return [(2 * (V // (2 * step)) + 1) * step for V in wanted] if step else wanted


def places(source: Source, about: int, tail: float) -> list[float]:
    """The peak, and about so many centres in all, which leave out this probability at each end."""
    grid = source.ruler.grid(801)
    low, high = np.interp([tail, 1 - tail], source.truth.cdf(grid), grid)
    around_peak = replace(source.ruler, low=low - source.mode, high=high - source.mode)
    centres = {
        source.mode + offset for offset in (0, *around_peak.positions(about, whole_steps=True))
    }
    return sorted(x for x in centres if np.isfinite(source.truth.pdf(x)))


def steepest(source: Source) -> float:
    """Where the truth changes fastest, away from its ends; of two such places, the right one."""
    x = np.array(places(source, 17, 0.02))
    slopes = np.abs(source.truth.pdf(x[2:]) - source.truth.pdf(x[:-2])) / source.peak
    return max(zip(slopes.round(9), x[1:-1], strict=True), default=(0, source.mode))[1]


def first_region(data: Data = None) -> tuple[float, float]:
    """The centre x and the length V of a small region at the truth's peak.

    >>> first_region()
    (0.0, 0.5)
    """
    source = source_of(data)
    return source.mode, lengths(source, [0.5])[0]


def truth_line(source: Source) -> hv.Curve:
    """The truth across the view, in black."""
    return truth_curve(source, source.ruler.grid())


def shaded(source: Source, x: float, V: float) -> hv.Area:
    """The area P under the truth, over the region."""
    inside = np.linspace(x - V / 2, x + V / 2, 41)
    heights = np.nan_to_num(source.truth.pdf(inside), posinf=source.peak)
    return area(inside, heights, tr("area P"), colors.REGION, axes_of(source))


def limits(source: Source) -> dict[str, Any]:
    """Axes that hold the truth."""
    return {"xlim": source.ruler.view(), "ylim": (0, 1.15 * source.peak)}


def one_region(truth: Data = None) -> hv.Overlay:
    """The region around x, and its probability."""
    source = source_of(truth)
    x, V = first_region(source)
    ends, P = [x - V / 2, x + V / 2], binomial.region_probability(source.truth, x, V)
    picture = frame(
        shaded(source, x, V),
        truth_line(source),
        curve(ends, [0, 0], tr("region, of length V"), colors.EXACT, line_width=10),
        vline(x, "x", colors.SAMPLES, line_width=1.5),
        title=f"V = {V:g}, P = {P:.3f}",
        **limits(source),
    )
    return figure(
        picture,
        description=tr(
            "A density, and a short region of the axis around x. The area above the region and "
            "under the density is the region's probability, P."
        ),
    )


def nearly_a_rectangle(truth: Data = None) -> hv.Overlay:
    """The area over a small region, beside the rectangle p(x) V."""
    source = source_of(truth)
    x, V = steepest(source), first_region(source)[1]
    height, P = float(source.truth.pdf(x)), binomial.region_probability(source.truth, x, V)
    corners = [x - V / 2, 0, x + V / 2, height]
    picture = frame(
        shaded(source, x, V),
        boxes(corners, tr("rectangle p(x) × V"), colors.MODEL, fill_alpha=0, line_width=2.5),
        truth_line(source),
        dots(x, height, "p(x)", colors.TRUTH, size=9),
        title=f"P = {shown(P)}, p(x) × V = {shown(height * V)}",
        **limits(source),
    )
    return figure(
        picture,
        description=tr(
            "The shaded area over a short region, and a rectangle as wide as the region and as "
            "high as the density at its centre. The two have nearly the same area."
        ),
    )
