"""`explore` for one column: the three estimates side by side, on the same axes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import holoviews as hv
import numpy as np

from lessons.estimators import get_kernel
from lessons.estimators.arrays import Array
from lessons.estimators.sample import Sample
from lessons.figures import colors
from lessons.figures.explore import findings
from lessons.figures.explore.rows import pooled
from lessons.figures.explore.survey import LOG, Survey, short
from lessons.figures.explore.table import Table
from lessons.figures.explore.view import View, views_of
from lessons.figures.layers import bars, curve, rug
from lessons.figures.sliders import control, frame, holomap
from lessons.figures.tally import Tally

FACTORS = 2 ** np.linspace(-2, 2, 13)
KERNELS = ("gaussian", "epanechnikov", "tophat")
POINTS = 300
CELLS_IN_H = 64  # for pooling; even a tophat estimate then changes by under 1%
HEADROOM = 1.4  # over the default estimates, for the narrower settings


def line_panels(table: Table) -> tuple[list[hv.HoloMap], list[str]]:
    """The panels, and what to say above them."""
    sample = table.sample
    tally = Tally.of(sample.points[:, 0], sample.weights)
    survey = Survey(table.quantities[0], tally, sample.period)
    views = views_of(survey, table.bounds)
    first, counts = next(iter(views.values())), _neighbour_counts(views.values())
    stages = {name: Stage(survey, view, counts.default) for name, view in views.items()}
    menu = [control("view", stages, next(iter(stages)))] if len(stages) > 1 else []

    def panel(draw: Callable[..., hv.Overlay], *controls: hv.Dimension) -> hv.HoloMap:
        def on_stage(*setting: object) -> hv.Overlay:
            stage = stages[str(setting[-1])] if menu else next(iter(stages.values()))
            return draw(stage, *setting[: len(controls)])

        return holomap(on_stage, *controls, *menu)

    def slider(name: str, widths: Iterable[float], default: float) -> hv.Dimension:
        """Views differ in their widths, so over several it can only be a multiple."""
        if menu:
            return control(f"{name} / default", sorted({short(w / default) for w in widths}), 1.0)
        unit = survey.quantity.unit
        return control(f"{name} ({unit}s)" if unit else name, sorted(set(widths)), default)

    bins = slider("bin width", map(first.fitted, first.bin_width * FACTORS), first.bin_width)
    shifts = control("shift of x0, in bins", (0, 0.25, 0.5, 0.75), 0)
    bumps = slider("Gaussian h", map(short, first.h * FACTORS), first.h)
    panels = [
        panel(lambda stage, h, shift: stage.histogram(h / bins.default, shift), bins, shifts),
        panel(Stage.neighbours, counts),
        panel(
            lambda stage, h, kernel: stage.parzen(h / bumps.default, kernel),
            bumps,
            control("kernel", KERNELS, "gaussian"),
        ),
    ]
    return panels, _findings(survey, views)


@dataclass(frozen=True)
class Stage:
    """Draws the frames of one view."""

    survey: Survey
    view: View
    default_k: int

    def histogram(self, factor: float, shift: float) -> hv.Overlay:
        view, axis = self.view, self.view.axis
        h = view.fitted(factor * view.bin_width)
        x0 = view.origin + shift * h
        edges, heights = view.estimates.histogram(h, x0, view.window)
        layer = bars(axis.place(edges), axis.scale * heights, axes=self._axes)
        setting = f"h = {axis.length(h)}, x0 = {axis.value(x0, 10 * h)}"
        return self._frame(layer, f"Histogram, {setting}", heights)

    def neighbours(self, k: int) -> hv.Overlay:
        x = self._uneven_grid
        density = self.view.estimates.neighbours(k, x)
        return self._frame(self._curve(x, density, "k-NN", colors.KNN), f"k-NN, k = {k:,}", density)

    def parzen(self, factor: float, kernel: str) -> hv.Overlay:
        gaussian_h = short(factor * self.view.h)
        h = float(f"{gaussian_h * get_kernel(kernel).canonical_ratio(1):.3g}")
        x = self._grid(gaussian_h)
        density = self.view.estimates.parzen(self._pooled, h, kernel, x)
        title = f"Parzen, h = {self.view.axis.length(h)}"
        return self._frame(self._curve(x, density, "Parzen", colors.PARZEN), title, density)

    @cached_property
    def _pooled(self) -> Sample:
        view = self.view
        narrowest, widest = view.h * FACTORS[[0, -1]]
        return pooled(view.estimates.sample, [view.window], narrowest / CELLS_IN_H, [widest])

    def _grid(self, h: float) -> Array:
        low, high = np.clip(self.view.window, *self.view.estimates.ends)
        return np.linspace(low, high, int(np.clip(1.5 * (high - low) / h, POINTS, 4 * POINTS)))

    @cached_property
    def _uneven_grid(self) -> Array:
        """Points at the quantiles follow a narrow peak that an even grid would step over."""
        return np.union1d(self._grid(np.inf), self._ticks)

    @property
    def _axes(self) -> tuple[str, str]:
        return self.view.axis.label, self.view.axis.density_label

    def _curve(self, x: Array, density: Array, label: str, color: str) -> hv.Curve:
        axis = self.view.axis
        return curve(axis.place(x), axis.scale * density, label, color, self._axes, line_width=2)

    @cached_property
    def _top(self) -> float:
        view = self.view
        _, heights = view.estimates.histogram(view.bin_width, view.origin, view.window)
        smooth = view.estimates.parzen(self._pooled, view.h, "gaussian", self._grid(view.h))
        peak = float(max(heights.max(), smooth.max()))
        # The sharp peaks of k-NN get room too, unless the others would be left flat.
        sharp = 1.05 * view.estimates.neighbours(self.default_k, self._uneven_grid).max()
        return float(sharp) if HEADROOM < sharp / peak < 2 * HEADROOM else HEADROOM * peak

    @cached_property
    def _ticks(self) -> Array:
        """At evenly spaced ranks, and in each occupied stretch, which those may pass over."""
        tally, (low, high) = self.view.estimates.survey.rest, self.view.window
        firsts = tally.values.searchsorted(np.linspace(low, high, POINTS // 3))
        ticks = tally.quantiles(np.linspace(0, 1, min(POINTS, tally.size)))
        ticks = np.union1d(ticks, tally.values.take(firsts, mode="clip"))
        return ticks[(low <= ticks) & (ticks <= high)]

    @cached_property
    def _marks(self) -> list[hv.Element]:
        axis, up = self.view.axis, [0, self.view.axis.scale * self._top]
        lines = [
            findings.pile_line(
                axis.place([place] * 2), up, findings.pile_text(self.survey, pile), self._axes
            )
            for pile, place in self.view.piles.items()
        ]
        return [rug(axis.place(self._ticks), axes=self._axes, size=14, line_alpha=0.4), *lines]

    def _frame(self, layer: hv.Element, title: str, density: Array) -> hv.Overlay:
        axis = self.view.axis
        if density.max() > self._top:
            title += " (runs off the top)"
        options = axis.options(self.view.window)
        return frame(layer, *self._marks, title=title, ylim=(0, axis.scale * self._top), **options)


def _neighbour_counts(views: Iterable[View]) -> hv.Dimension:
    estimates = [view.estimates for view in views]
    size = estimates[0].sample.size
    least = min(size, max(each.least_k for each in estimates))
    # sqrt(N) leaves a large sample's curve needlessly rough; the best k grows like N^(4/5).
    default = min(size, max(round(size**0.5), round(size**0.8 / 2.5), 4 * least - 6))
    counts = np.clip(np.round(default * FACTORS), least, size).astype(int)
    return control("k", np.unique(counts), max(default, least))


def _findings(survey: Survey, views: dict[str, View]) -> list[str]:
    """Far values and limits belong to the view that the figure opens on."""
    plain = next(view for view in views.values() if not view.is_log)
    found = findings.on_recording(survey) + findings.on_share(plain.estimates)
    if next(iter(views)) != LOG:
        found += findings.on_far_values(survey, plain.window) + findings.on_limits(plain.estimates)
    if LOG in views and (lost := survey.whole.counts[survey.whole.values <= 0].sum()):
        found.append(f"the log scale leaves out {lost:,.0f} at 0 or below")
    return found + ["the rug is thinned"] * (len(survey.rest.values) > POINTS)
