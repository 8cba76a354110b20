"""The figures of lesson 0 on shares, areas and units."""

import holoviews as hv
import numpy as np

from lessons.data import load
from lessons.display import draggable
from lessons.estimators import Histogram
from lessons.figures import colors
from lessons.figures.examples import MIXTURE
from lessons.figures.layers import area, bars, boxes, dots, true_curve, vline
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.language import tr, translatable

DURATIONS = load("old_faithful")["duration_min"].to_numpy()


def first_eruptions() -> hv.HoloMap:
    """The eruptions in their order, and how many of them last about three minutes."""
    axes, top = (tr("duration (minutes)"), tr("number of the eruption")), len(DURATIONS) + 8
    region = boxes([2.5, -8, 3.5, top], tr("2.5 to 3.5 minutes"), colors.REGION, axes)
    mean = vline(DURATIONS.mean(), tr("mean of all eruptions"), colors.GROUPS[2])

    def draw(N: int) -> hv.Overlay:
        seen = DURATIONS[:N]
        k = np.sum((seen > 2.5) & (seen <= 3.5))
        return frame(
            region,
            dots(seen, np.arange(1, N + 1), tr("eruptions"), colors.SAMPLES, axes, size=6),
            mean,
            title=tr("in the shaded interval: {k} of {N}").format(k=k, N=N),
            xlim=(1, 6),
            ylim=(-8, top),
        )

    return figure(
        holomap(draw, control(translatable("eruptions"), [1, 3, 10, 30, 100, 200, 272], 3)),
        description=tr(
            "One dot for each eruption of Old Faithful. As more are shown, they form two groups, "
            "near 2 and 4.4 minutes. Few fall in the shaded interval beside the mean."
        ),
    )


def probability_as_area() -> hv.HoloMap:
    """The probability of an interval, beside its height times its width."""
    grid = np.linspace(-12, 10, 221)
    truth = true_curve(grid, MIXTURE.pdf(grid))

    def draw(centre: float, width: float) -> hv.Overlay:
        low, high = centre - width / 2, centre + width / 2
        inside = np.linspace(max(low, grid[0]), min(high, grid[-1]), 100)
        chance, height = MIXTURE.cdf(high) - MIXTURE.cdf(low), float(MIXTURE.pdf(centre))
        box = [low, 0, high, height]
        title = tr("area {area:.3f}; height {height:.3f}, height × width {product:.3f}")
        return frame(
            area(inside, MIXTURE.pdf(inside), tr("probability"), colors.REGION),
            boxes(box, tr("height × width"), colors.MODEL, fill_alpha=0, line_width=2),
            truth,
            dots(centre, height, tr("height"), colors.TRUTH, size=9),
            title=title.format(area=chance, height=height, product=height * width),
            xlim=(grid[0], grid[-1]),
            ylim=(0, 0.16),
        )

    whole = figure(
        holomap(
            draw,
            control(translatable("centre"), range(-8, 7), -4),
            control(translatable("width"), [0, 0.25, 0.5, 1, 2, 4, 8, 16, 32], 4),
        ),
        description=tr(
            "A density with two humps and a shaded interval. The shaded area is the interval's "
            "probability: 0 for no width, near height times width for a small one, and never "
            "above 1."
        ),
    )
    return draggable(whole, "centre")


def change_of_units() -> hv.HoloMap:
    """Old Faithful's histogram in three units: heights change, areas do not."""
    units = {
        translatable("seconds"): (60, (tr("duration (seconds)"), tr("density (per second)"))),
        translatable("minutes"): (1, (tr("duration (minutes)"), tr("density (per minute)"))),
        translatable("hours"): (1 / 60, (tr("duration (hours)"), tr("density (per hour)"))),
    }

    def draw(unit: str) -> hv.Overlay:
        scale, axes = units[unit]
        estimate = Histogram(DURATIONS * scale, h=0.25 * scale, x0=0)
        edges, heights = estimate.edges, estimate.density
        long = heights * (edges[:-1] + edges[1:] > 2 * 3 * scale)
        title = tr("tallest bar {top:.3g}; area right of the line {long:.3f}, in all {total:.3f}")
        return frame(
            bars(edges, heights - long, tr("shorter eruptions"), axes=axes, line_color="white"),
            bars(edges, long, tr("over 3 minutes"), colors.REGION, axes, line_color="white"),
            vline(3 * scale, tr("3 minutes"), colors.SAMPLES),
            title=title.format(
                top=heights.max(), long=long @ np.diff(edges), total=heights @ np.diff(edges)
            ),
            xlim=(1 * scale, 6 * scale),
            ylim=(0, 0.75 / scale),
        )

    return figure(
        holomap(draw, control(translatable("unit"), units, "minutes")),
        description=tr(
            "A histogram of Old Faithful's eruptions, with humps near 2 and 4.4 minutes. In "
            "seconds or hours it has the same shape and areas, but its heights are divided or "
            "multiplied by 60."
        ),
    )
