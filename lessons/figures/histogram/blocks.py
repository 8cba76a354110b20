"""The pictures of lesson 2's derivations: bins, and the blocks that samples add to them."""

import holoviews as hv
import numpy as np

from lessons.display import draggable
from lessons.estimators import Histogram
from lessons.figures import colors
from lessons.figures.examples import SIX_POINTS
from lessons.figures.fits import Data, Setting, axes_of
from lessons.figures.histogram.bins import as_origins, bin_width, first_edge
from lessons.figures.layers import boxes, curve, dots, rug, vline
from lessons.figures.ruler import setting
from lessons.figures.shapes import block_corners, thinned
from lessons.figures.sliders import figure, frame, holomap
from lessons.figures.source import Source
from lessons.language import tr, translatable


def numbered_bins(samples: Data = None, *, h: float | None = None) -> hv.Overlay:
    """The axis cut into bins, each with its number j, and the samples that fall in them."""
    source = Source(SIX_POINTS if samples is None else samples)
    h = bin_width(source, h, narrow=True)
    x0, axes = first_edge(source, h), (axes_of(source)[0], tr("bin number j"))
    j = np.arange(-1, (source.ruler.high - x0) // h + 1)
    corners = np.c_[x0 + j * h, j - 0.4, x0 + (j + 1) * h, j + 0.4]
    points = thinned(source.samples)
    picture = frame(
        boxes(corners, tr("bins"), colors.HISTOGRAM, axes, line_color=colors.EXACT),
        dots(points, np.floor((points - x0) / h), tr("samples"), colors.SAMPLES, axes, size=10),
        vline(x0, tr("origin x0"), colors.REGION),
        title=f"h = {h:g}, x0 = {x0:.12g}",
        xlim=(x0 - 1.25 * h, corners[-1, 2] + h / 4),
        ylim=(-1.7, j[-1] + 0.7),
    )
    return figure(
        picture,
        description=tr(
            "Bins of equal width, drawn as steps at the height of their numbers. Bin 0 starts at "
            "the origin. Each sample lies in exactly one bin."
        ),
    )


def stacked_blocks(
    samples: Data = None, *, points: Setting = None, x0: Setting = None, h: float | None = None
) -> hv.HoloMap:
    """The samples dropped one at a time into their bins."""
    source = Source(SIX_POINTS if samples is None else samples)
    h = bin_width(source, h, narrow=True)
    N, first, axes = len(source.samples), first_edge(source, h), axes_of(source)
    amounts = range(1, N + 1) if N <= 12 else np.geomspace(1, N, 10).round().astype(int)
    amount = setting(translatable("points"), points, amounts, N)
    if not set(amount.values) <= set(range(1, N + 1)):
        raise ValueError(tr("points must be whole numbers from 1 to {N}.").format(N=N))
    origins = as_origins(source, first + h * np.arange(8) / 8, h)
    origin = setting("x0", x0, origins, first)
    low = min(*origin.values, source.ruler.low - h) - h / 2
    high = max(*origin.values, source.ruler.high + h) + h / 2
    kept = np.clip(source.samples, low - 2 * h, high + 2 * h)  # strays pile up out of view
    top = 1.08 * max(Histogram(kept, h=h, x0=x0).density.max() for x0 in origin.values)

    def draw(points: int, x0: float) -> hv.Overlay:
        dropped = kept[: int(points)]
        estimate = Histogram(dropped, h=h, x0=x0)
        counts, corners = [f"{n:.0f}" for n in estimate.counts], block_corners(estimate, N)
        title = tr("counts {counts}; area {points}/{N}")
        if len(counts) > 12:
            title = tr("tallest stack {tallest:.0f}; area {points}/{N}")
        return frame(
            boxes(
                corners, tr("one block per sample"), colors.HISTOGRAM, axes, line_color=colors.EXACT
            ),
            rug(thinned(dropped), line_width=3 if N <= 12 else 1, size=30),
            vline(x0, tr("origin x0"), colors.REGION),
            title=title.format(
                counts=", ".join(counts), tallest=estimate.counts.max(), points=points, N=N
            ),
            xlim=(low, high),
            ylim=(0, top),
        )

    whole = figure(
        holomap(draw, amount, origin),
        description=tr(
            "Each sample adds a block of area 1/N to its bin. Moving the origin moves blocks from "
            "one stack to another."
        ),
    )
    return draggable(whole, "x0")


def shifted_bins() -> hv.Layout:
    """The bin that holds one sample, for eight origins, and how often it also holds x."""
    m, gap, distance = 8, 0.375, tr("distance from the sample, in bin widths")
    rows = np.arange(1, m + 1)
    left = (rows - 0.5) / m - 1
    corners, holds_x = np.c_[left, rows - 0.35, left + 1, rows + 0.35], left + 1 > gap
    marks = (
        vline(0, tr("sample"), colors.SAMPLES, line_dash="solid"),
        vline(gap, "x", colors.REGION),
    )
    axes = (distance, tr("number of the origin"))
    bins = frame(
        boxes(corners[holds_x], tr("bin holds x"), colors.HISTOGRAM, axes, fill_alpha=0.6),
        boxes(corners[~holds_x], tr("bin misses x"), colors.SAMPLES, axes, fill_alpha=0),
        *marks,
        title=tr("{k} of {m} bins hold x").format(k=holds_x.sum(), m=m),
        xlim=(-1.2, 1.2),
    )
    axes = (distance, tr("share of all origins"))
    share = frame(
        curve([-1.2, -1, 0, 1, 1.2], [0, 0, 1, 0, 0], tr("triangle"), colors.PARZEN, axes),
        *marks,
        title=tr("at x, the share is {share:.3f}").format(share=1 - gap),
        xlim=(-1.2, 1.2),
        ylim=(0, 1.05),
    )
    return figure(
        bins,
        share,
        description=tr(
            "First panel: the bin that holds one sample, for eight origins. Five of these bins "
            "also hold x. Second panel: that share for every x. It is a triangle, which falls "
            "from 1 at the sample to 0 at a distance of one bin width."
        ),
    )
