"""Runs HoloViews' plot classes on one frame, with ranges that come from the whole figure."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import holoviews as hv
import numpy as np
from bokeh.models import ColorMapper, Range1d
from holoviews.core.options import Compositor
from holoviews.core.util import group_sanitizer, label_sanitizer, match_spec
from holoviews.plotting.bokeh import ElementPlot, OverlayPlot
from holoviews.plotting.plot import DimensionedPlot

from lessons.display.internals.objects import OVERLAYS, Figure, Key, options_of, refilled

# For each dimension's label: its least and greatest value, its categories, and so on.
Ranges = dict[str, Any]
BySpec = dict[tuple[str, str, str], Ranges]  # by an element's type, group and label
Extents = list[Any]  # left, bottom, right and top: numbers, dates, or "" for categories


def ranges_of(elements: Sequence[hv.Element], percentile: bool | float) -> Ranges:
    """HoloViews' own ranges over all the elements. `percentile` is `clim_percentile`."""
    found: dict[str, Ranges] = {}
    _BokehOptions._compute_group_range("all", elements, found, False, False, percentile, True, None)
    return found["all"]


class _BokehOptions(DimensionedPlot):
    backend = "bokeh"


class _PlainOverlayPlot(OverlayPlot):
    def _apply_compositor(self, holomap: hv.HoloMap, *args: Any, **kwargs: Any) -> hv.HoloMap:
        """HoloViews computes all ranges twice here, even with no rule to apply."""
        has_rules = any(rule.mode == "display" for rule in Compositor.definitions)
        return super()._apply_compositor(holomap, *args, **kwargs) if has_rules else holomap


def _by_spec(elements: Sequence[hv.Element], ranges: Sequence[Ranges]) -> BySpec:
    def spec(element: hv.Element) -> tuple[str, str, str]:
        group = group_sanitizer(element.group, escape=False)
        return type(element).__name__, group, label_sanitizer(element.label, escape=False)

    return {spec(element): own for element, own in zip(elements, ranges, strict=True)}


def _elements(item: Figure) -> list[hv.Element]:
    return list(item.traverse(specs=[hv.Element]))


def _choose_tools(plot: ElementPlot) -> None:
    if isinstance(plot, OverlayPlot):  # HoloViews reads these only on the layers
        for layer in (each for each in plot.subplots.values() if isinstance(each, ElementPlot)):
            layer.tools = layer.tools + [tool for tool in plot.tools if tool not in layer.tools]
            layer.hover_tooltips = layer.hover_tooltips or plot.hover_tooltips
    # The page has its own zoom, and Bokeh's tools take a quarter of a plot's time. A marginal
    # histogram fails without its own.
    if not plot.adjoined and "default_tools" not in options_of(plot.hmap.last):
        plot.default_tools = [tool for tool in plot.active_tools or [] if tool not in plot.tools]


class Rendering:
    """The HoloViews plot of a frame. Call `draw` once; then `model` is its Bokeh model."""

    def __init__(self, frame: Figure, retitle: Callable[[str], str], apart: bool) -> None:
        """The plot has no title; `retitle` rewrites those of its parts.

        `apart` keeps one glyph for each layer, where HoloViews would merge those of an NdOverlay.
        """
        if apart and frame.traverse(specs=[hv.NdOverlay]):
            frame = frame.opts(hv.opts.NdOverlay(batched=False), clone=True)
        self._frame, self._has_limits = frame, True
        renderer = hv.Store.renderers["bokeh"]
        whole = hv.Layout([frame]) if isinstance(frame, hv.AdjointLayout) else frame
        size = renderer.plot_options(whole, renderer.size)
        kind = _PlainOverlayPlot if isinstance(frame, OVERLAYS) else renderer.plotting_class(whole)
        self._plot = kind(whole, renderer=renderer, **size)
        self._plots = self._plot.traverse()
        for plot in self._plots:
            plot.title = "" if plot is self._plot else retitle(plot.title)
            if isinstance(plot, ElementPlot):
                _choose_tools(plot)

    def order_keys(self, orders: Sequence[Sequence[Key]]) -> None:
        """Style the layers of each NdOverlay as if it had all these keys, in this order."""
        overlays = (plot for plot in self._plots if isinstance(plot, OverlayPlot))
        keyed = (overlay for overlay in overlays if overlay.hmap.type is hv.NdOverlay)
        for overlay, order in zip(keyed, orders, strict=False):
            if overlay.batched:
                continue
            absent = len(order) - len(overlay.subplots)
            for place, (key, plot) in enumerate(overlay.subplots.items()):
                plot.cyclic_index += order.index(key) - place
                if absent:
                    style = plot.lookup_options(plot.hmap.last, "style")
                    plot.style = style.max_cycles(max(overlay.map_lengths.values()) + absent)

    def draw(self, ranges: Sequence[Ranges], extents: Extents | None = None) -> None:
        """`ranges` has an entry for each element. `extents` spares computing them again."""
        by_id = dict(zip(map(id, _elements(self._frame)), ranges, strict=True))

        def given(own: Callable[..., BySpec], item: Figure, key: Key, inherited: BySpec) -> BySpec:
            elements = _elements(item)
            if not all(id(element) in by_id for element in elements):
                return own(item, key, inherited)
            return _by_spec(elements, [by_id[id(element)] for element in elements])

        for plot in self._plots:
            plot.compute_ranges = partial(given, plot.compute_ranges)
        if extents:
            self._plot.get_extents = lambda *_, **__: extents
        self.model = self._plot.initialize_plot()
        if extents:
            del self._plot.get_extents

    def setting(self, name: str) -> Any:
        """A plot option, as the layers and the defaults have settled it."""
        return getattr(self._plot, name, None)

    def _arguments(
        self, elements: Sequence[hv.Element], ranges: Sequence[Ranges]
    ) -> tuple[Figure, BySpec | Ranges]:
        frame, by_spec = refilled(self._frame, iter(elements)), _by_spec(elements, ranges)
        return frame, by_spec if isinstance(frame, OVERLAYS) else match_spec(frame, by_spec)

    def extents(self, elements: Sequence[hv.Element], ranges: Sequence[Ranges]) -> Extents:
        """The extents that a frame of these elements would have without its xlim and ylim."""
        if self._has_limits:
            self._has_limits = False
            for plot in self._plots:
                plot.xlim = plot.ylim = (np.nan, np.nan)
        return list(self._plot.get_extents(*self._arguments(elements, ranges)))

    def factors(
        self, elements: Sequence[hv.Element], ranges: Sequence[Ranges]
    ) -> list[list[str | tuple[str, ...]]]:
        """The categories along the horizontal and the vertical axis."""
        return [list(axis) for axis in self._plot._get_factors(*self._arguments(elements, ranges))]

    def leaves(self) -> list["Leaf"]:
        return [Leaf(plot) for plot in self._plots if not plot.subplots]


def dimensions_on(axis_range: Range1d) -> Hashable:
    """What HoloViews compares when it links two axes: their dimensions' labels and units."""
    return axis_range.tags[0] if axis_range.tags else None


class Leaf:
    """The plot of one element, once it is drawn."""

    def __init__(self, plot: ElementPlot) -> None:
        self._plot = plot
        self.glyph = plot.handles["glyph"]
        self.source = plot.handles["source"]
        self.has_hover = "hover" in plot.handles
        self.sets_axes = bool(plot.apply_ranges)
        self.mappers = list({h: None for h in plot.handles.values() if isinstance(h, ColorMapper)})
        self._style = plot.style[plot.cyclic_index]
        element = plot.hmap.last
        named = [*element.dimensions(), *plot.overlay_dims]
        self.has_transforms = any(
            isinstance(value, hv.dim | hv.Dimension) or (isinstance(value, str) and value in named)
            for value in self._style.values()
        )

    def columns(self, element: hv.Element, ranges: Ranges) -> tuple[dict[str, Any], ...]:
        """Bokeh's columns for an element like this one, which property reads which, and the style.

        It also sets `mappers` to the element's colour scales.
        """
        data, mapping, style = self._plot.get_data(element, ranges, dict(self._style))
        if self.has_transforms:
            style = self._plot._apply_transforms(element, data, ranges, style)
        return data, mapping, style
