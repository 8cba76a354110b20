"""One Bokeh plot, drawn by HoloViews from one frame and shared by the frames like it."""

from collections.abc import Hashable
from dataclasses import dataclass

from bokeh.models import ColumnDataSource, FactorRange, LogScale, Plot, Range1d
from bokeh.models.annotations.legends import LegendItem

from lessons.display.arrays import Arrays
from lessons.display.columns import Columns
from lessons.display.internals.documents import models_in
from lessons.display.internals.objects import Key
from lessons.display.internals.plots import Extents, Rendering, dimensions_on
from lessons.display.layer import SWAPPABLE, Layer, LayerState
from lessons.display.options import Ends, finite
from lessons.display.ranges import Pools
from lessons.display.tex import plain
from lessons.display.titles import as_template
from lessons.display.view import View

LEGEND_LIMIT = 25  # HoloViews' default
# With these, a plot holds more of its frame than the columns: a hook can do anything.
_NOT_SWAPPABLE = (
    *("hooks", "backend_opts", "multi_y", "subcoordinate_y", "autorange", "apply_hard_bounds"),
    *("radial", "xmarks", "ymarks"),
)


@dataclass
class Stores:
    """What all the scenes of a figure draw on."""

    pools: Pools
    arrays: Arrays
    columns: Columns  # for the browser
    unsent: Columns  # for the summary alone: these numbers travel inside a plot of their own


@dataclass(frozen=True)
class Axis:
    """A numeric or date axis of a scene."""

    name: str  # "x" for the horizontal one
    index: int  # of its dimension: 1 for the values of a curve, also if the axes are swapped
    dimensions: Hashable
    kind: type
    is_log: bool
    is_inverted: bool


def is_swappable(view: View) -> bool:
    """Whether a frame's columns tell all that sets it apart from a frame of the same look."""
    form = view.form
    # With no other frame to swap in, a crowd of layers is quicker as HoloViews' single glyph.
    is_crowd = len(view.panel.frames) == 1 and any(len(keys) > LEGEND_LIMIT for keys in form.keys)
    return (
        form.is_one_plot
        and not is_crowd
        and all(traits.kind in SWAPPABLE for traits in form.elements)
        and not any(form.option(name) for name in _NOT_SWAPPABLE)
    )


def _pattern(names: list[str]) -> list[int | None]:
    """Which layers have a name, and which share one."""
    return [names.index(name) if name else None for name in names]


class Scene:
    def __init__(self, first: View, stores: Stores, orders: list[list[Key]]) -> None:
        """`orders` lists, for each NdOverlay, its keys in all the frames of the panel."""
        self.first, self.form, self._stores = first, first.form, stores
        self._extents: dict[object, Extents] = {}
        # The height of stacked bars is not among the ranges of their dimensions.
        self._has_stacks = bool(self.form.option("stacked"))
        swaps = is_swappable(first)
        self.rendering = Rendering(first.frame, as_template, apart=swaps)
        self.rendering.order_keys(orders)
        ranges = [pool.ranges for pool in stores.pools.of_values(first)]
        self.rendering.draw(ranges, self._drawable(self._extents_of(first)) if swaps else None)
        self.model = self.rendering.model
        self.has_axes = isinstance(self.model, Plot)
        self.hook_title = (
            getattr(self.model.title, "text", "") if self.has_axes and self.form.is_one_plot else ""
        )
        self.axes = [axis for name in "xy" if self.has_axes and (axis := self._axis(name))]
        self._categories = {
            name: along
            for name in ("xy" if swaps else "")
            if isinstance(along := getattr(self.model, f"{name}_range"), FactorRange)
        }
        self.layers = self._layers() if swaps else []
        self.keeps_legend = not swaps or self._needs_bokehs_legend()
        self._entries = self._labelled_entries() if swaps and self.keeps_legend else {}

    def _dimension_on(self, axis: str) -> int:
        """0 for the first dimension, which lies along "x" unless the axes are swapped."""
        return int((axis == "y") != bool(self.rendering.setting("invert_axes")))

    def _axis(self, name: str) -> Axis | None:
        along = getattr(self.model, f"{name}_range")
        if not isinstance(along, Range1d):
            return None
        index = self._dimension_on(name)
        is_log = isinstance(getattr(self.model, f"{name}_scale"), LogScale)
        start, end = finite(along.start), finite(along.end)
        is_inverted = start is not None and end is not None and start > end
        kind = type(next(iter(getattr(self.model, f"{name}axis")), None))
        return Axis(name, index, dimensions_on(along), kind, is_log, is_inverted)

    def _layers(self) -> list[Layer]:
        log_axis = next((axis.name for axis in self.axes if axis.is_log and axis.index), None)
        if log_axis:  # HoloViews moves a histogram's base by a script, which a new frame would undo
            getattr(self.model, f"{log_axis}_range").js_property_callbacks = {}
        is_plain = not (self._categories or self.rendering.setting("invert_axes"))
        stores = self._stores
        return [
            Layer(
                leaf,
                element,
                pool,
                stores.columns,
                stores.arrays,
                is_plain and traits.options.get("interpolation", "linear") == "linear",
                log_axis,
            )
            for leaf, element, traits, pool in zip(
                self.rendering.leaves(),
                self.first.elements,
                self.form.elements,
                stores.pools.of_values(self.first),
                strict=True,
            )
        ]

    def _needs_bokehs_legend(self) -> bool:
        """The page's legend has one place, and one entry for each layer."""
        names = {name for traits in self.form.traits for name in traits.options} - {"legend_limit"}
        return any("legend" in name and name != "show_legend" for name in names) or any(
            getattr(item.label, "field", None) for item in self._legend_items()
        )

    def _legend_items(self) -> list[LegendItem]:
        return [item for legend in self.model.legend for item in legend.items]

    def _labelled_entries(self) -> dict[int, LegendItem]:
        """By layer, the entries of Bokeh's legend that show its label, which frames may change."""
        sources, entries = [layer.leaf.source for layer in self.layers], {}
        for item in self._legend_items():
            position = sources.index(item.renderers[0].data_source)
            has_label = self.first.elements[position].label and not self.form.keys
            if has_label and hasattr(item.label, "value"):
                entries[position] = item
        return entries

    def show(self, view: View) -> bool:
        """Make this the view's scene, if it can show the frame faithfully."""
        if not self.layers:
            if view is self.first:
                view.scene, view.states = self, self._whole_states()
            return view is self.first
        if self._entries and _pattern(view.names) != _pattern(self.first.names):
            return False
        pools = self._stores.pools.of_values(view)
        for layer, element, pool in zip(self.layers, view.elements, pools, strict=True):
            if (state := layer.read(element, pool)) is None:
                view.states, view.properties = [], {}
                return False
            view.states.append(state)
            view.properties |= state.properties
        for position, item in self._entries.items():
            name = view.names[position]
            text = (self.form.option("legend_labels") or {}).get(name, name)
            view.properties[item.id] = {"label": {"value": plain(text)}}
        if self._categories:
            found = self.rendering.factors(view.elements, [pool.ranges for pool in pools])
            for name, along in self._categories.items():
                factors = list(map(self._stores.columns.intern, found[name == "y"]))
                step = -1 if self.rendering.setting(f"invert_{name}axis") else 1
                view.properties[along.id] = {"factors": factors[::step]}
        view.scene = self
        return True

    def _whole_states(self) -> list[LayerState]:
        sources = [model for model in models_in(self.model) if isinstance(model, ColumnDataSource)]
        intern = self._stores.unsent.intern
        return [LayerState({n: intern(v) for n, v in source.data.items()}) for source in sources]

    def _extents_of(self, view: View) -> Extents:
        pools = self._stores.pools.of_axes(view)
        key = view if self._has_stacks else pools
        if key not in self._extents:
            self._extents[key] = self.rendering.extents(view.elements, [p.ranges for p in pools])
        return self._extents[key]

    def _drawable(self, extents: Extents) -> Extents:
        """The page sets the real limits. HoloViews only must not warn of these."""
        extents = list(extents)
        for name in "xy":
            index = self._dimension_on(name)
            low = extents[index]
            if self.rendering.setting(f"log{name}") and not isinstance(low, str) and not low > 0:
                extents[index::2] = 1.0, 10.0
        return extents

    def distinct(self, views: list[View]) -> list[View]:
        """Of views with the same pools, those whose `ends` can differ."""
        return views if self._has_stacks else views[:1]

    def ends(self, view: View, axis: Axis) -> Ends:
        """The low and high end that HoloViews gives the axis; with layers, before xlim and ylim."""
        if self.layers:
            low, high = self._extents_of(view)[axis.index :: 2]
        else:
            along = getattr(self.model, f"{axis.name}_range")
            low, high = (along.end, along.start) if axis.is_inverted else (along.start, along.end)
        return finite(low), finite(high)

    def axis_label(self, axis: str) -> str:
        axes = getattr(self.model, f"{axis}axis") if self.has_axes else []
        return str(axes[0].axis_label or "") if len(axes) else ""
