"""The estimate as a sum of bumps, one on each sample."""

from typing import Any

import holoviews as hv
import numpy as np

from lessons.display import draggable, draw_again
from lessons.estimators import Histogram, Parzen, get_kernel, select_bandwidth
from lessons.figures import colors
from lessons.figures.examples import MIXTURE, SIX_POINTS
from lessons.figures.fits import Data, Setting, axes_of, edge_near, few_samples, given_width
from lessons.figures.layers import area, band, boxes, curve, dots, joined, rug
from lessons.figures.parzen.outlines import modes_text, with_corners
from lessons.figures.ruler import round_number, setting, shown
from lessons.figures.shapes import block_corners
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source, draw_control
from lessons.language import tr, translatable

KERNELS = [
    translatable("gaussian"),
    translatable("epanechnikov"),
    translatable("triangular"),
    translatable("tophat"),
]
KERNEL = translatable("kernel")


def moving_sample(
    samples: Data = None, *, sample: Setting = None, h: float | None = None
) -> hv.HoloMap:
    """One box on each sample, stacked. The largest sample can be moved, and its box goes along."""
    source = Source(SIX_POINTS if samples is None else samples, N=6)
    ruler, axes = source.ruler, axes_of(source)
    few, ticks = few_samples(source, 8)
    h = ruler.widths([1.2], whole_steps=True)[0] if h is None else given_width(h)
    places = setting(
        translatable("sample"), sample, [*ruler.positions(28, 2 * ruler.unit), few[-1]], few[-1]
    )
    view = np.array([places.values[0] - h, places.values[-1] + h])
    fixed = few[:-1]
    others, height = rug(fixed, ticks.label, line_width=2), 1 / (len(few) * h)
    top = (np.max(np.searchsorted(fixed, fixed + h) - np.arange(len(fixed))) + 1.3) * height

    def draw(place: float) -> hv.Overlay:
        moved = np.append(fixed, place)
        x = with_corners(view, moved, h, "box")
        piled = height * np.cumsum(np.abs(x - moved[:, None]) <= h / 2, axis=0)  # a row per box
        title = tr("Each box is {h:g} wide, and its area is 1/{N}")
        return frame(
            area(x, piled[-2], tr("the other boxes"), colors.SAMPLES, axes, fill_alpha=0.15),
            band(x, piled[-2:], tr("its box"), colors.REGION, fill_alpha=0.7),
            curve(*joined(x, piled[:-1]), "", colors.SAMPLES, line_width=1),
            curve(x, piled[-1], tr("their sum"), colors.PARZEN),
            others,
            dots(place, 0, tr("moving sample"), colors.REGION, size=12, line_color=colors.TRUTH),
            title=title.format(h=h, N=len(few)),
            xlim=tuple(view),
            ylim=(0, top),
        )

    description = tr(
        "Each sample carries a box, and the boxes pile up to make the estimate. When one sample "
        "moves, only its own box moves with it."
    )
    return draggable(figure(holomap(draw, places), description=description), "sample")


def blocks_and_bumps(
    samples: Data = None, *, h: Setting = None, kernel: Setting = None
) -> hv.Layout:
    """The samples' histogram, beside their bumps and the bumps' sum."""
    source = Source(SIX_POINTS if samples is None else samples, N=6)
    ruler, axes = source.ruler, axes_of(source)
    few, ticks = few_samples(source, 12)
    N, grid = len(few), ruler.grid(201, margin=2 * ruler.unit)
    widths = ruler.widths([0.2, 0.28, 0.4, 0.48, 0.6, 0.72, 0.8, 0.84, 0.88, 1, 1.2])
    hs, kernels = setting("h", h, widths, widths[0]), setting(KERNEL, kernel, KERNELS, "gaussian")
    [bin_width] = ruler.widths([0.8], whole_steps=True)
    histogram = Histogram(few, h=bin_width, x0=edge_near(0, source))
    narrowest = [Parzen(few, h=hs.values[0], kernel=name).pdf(few) for name in kernels.values]
    top = 1.05 * max(np.max(narrowest), histogram.density.max())
    limits = {"xlim": (grid[0], grid[-1]), "ylim": (0, top)}
    style = {"line_color": colors.EXACT, "fill_alpha": 0.6}
    stacked = boxes(block_corners(histogram, N), tr("blocks"), colors.HISTOGRAM, axes, **style)

    def draw(h: float, kernel: str) -> hv.Overlay:
        K, estimate = get_kernel(kernel), Parzen(few, h=h, kernel=kernel)
        x, reach = with_corners(grid, few, h, kernel), min(K.radius + 1e-3, 3.5) * h
        offsets = with_corners(np.linspace(-reach, reach, 41), 0, h, kernel)
        bumps = joined(few[:, None] + offsets, K(offsets / h) / (N * h))
        return frame(
            curve(*bumps, tr("bumps"), colors.PARZEN, axes, line_width=1.1, line_dash="dashed"),
            curve(x, estimate.pdf(x), tr("their sum"), colors.PARZEN),
            ticks,
            title=tr("Parzen: {modes}").format(modes=modes_text(estimate, few[0], few[-1])),
            **limits,
        )

    title = tr("Histogram, bins of width {h:g}").format(h=bin_width)
    return figure(
        frame(stacked, ticks, title=title, **limits),
        holomap(draw, hs, kernels),
        description=tr(
            "In the histogram, each sample adds a block to its bin. In the Parzen estimate, each "
            "adds a bump centred on itself, and the estimate is the sum of the bumps."
        ),
    )


def kernels_compared(
    samples: Data = None,
    *,
    kernel: Setting = None,
    matching: Setting = None,
    h: float | None = None,
) -> hv.Layout:
    """Each kernel against the Gaussian of width h, at the same h or at the same variance."""
    source = Source(MIXTURE if samples is None else samples, N=1000)
    if h is None:
        h = max(round_number(select_bandwidth(source.samples, "silverman")), source.ruler.step)
    h = given_width(h)
    offsets, x, sets = h * np.linspace(-3.5, 3.5, 141), source.ruler.grid(250), source.draws()
    axes, bump_axes = axes_of(source), (tr("distance from the sample"), tr("one bump, of area 1"))
    chosen, reference = tr("chosen kernel"), tr("Gaussian, h = {h:g}").format(h=h)
    dashed: dict[str, Any] = {"color": colors.GROUPS[0], "line_dash": "dashed", "line_width": 2}
    gaussian_bump = curve(offsets, get_kernel("gaussian")(offsets / h) / h, reference, **dashed)
    gaussians = {draw: Parzen(values, h=h).pdf(x) for draw, values in sets.items()}
    gaussian_curves = {draw: curve(x, y, reference, **dashed) for draw, y in gaussians.items()}

    def width(kernel: str, matching: str) -> float:
        return h if matching == "equal h" else h * get_kernel(kernel).variance() ** -0.5

    def draw_bump(kernel: str, matching: str) -> hv.Overlay:
        K, its_h = get_kernel(kernel), width(kernel, matching)
        t = with_corners(offsets, 0, its_h, kernel)
        title = tr("h = {h}, standard deviation {sd}")
        return frame(
            curve(t, K(t / its_h) / its_h, chosen, colors.PARZEN, bump_axes, line_width=2),
            gaussian_bump,
            title=title.format(h=shown(its_h), sd=shown(its_h * K.variance() ** 0.5, 2)),
            ylim=(0, 1.05 / h),
        )

    def draw_estimate(kernel: str, matching: str, draw: int) -> hv.Overlay:
        density = Parzen(sets[draw], h=width(kernel, matching), kernel=kernel).pdf(x)
        gap = np.abs(density - gaussians[draw]).max() / gaussians[draw].max()
        return frame(
            curve(x, density, chosen, colors.PARZEN, axes, line_width=2),
            gaussian_curves[draw],
            title=tr("Largest gap: {gap:.0%} of the peak").format(gap=gap),
            ylim=(0, 1.5 * gaussians[1].max()),
        )

    matchings = [translatable("equal h"), translatable("equal variance")]
    controls = (
        setting(KERNEL, kernel, [translatable("box"), *KERNELS[:0:-1]], "epanechnikov"),
        setting(translatable("matching"), matching, matchings, "equal h"),
    )
    panels = figure(
        holomap(draw_bump, *controls),
        holomap(draw_estimate, *controls, draw_control()),
        description=tr(
            "A kernel beside the Gaussian, and their estimates from the same samples. At equal h "
            "the estimates differ; at equal variance they nearly coincide."
        ),
    )
    return draw_again(panels, "draw", traces=[chosen])
