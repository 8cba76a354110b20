"""One frame of one panel, from the HoloViews object to what the browser shows of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import holoviews as hv

from lessons.display.frames import Panel, layers_of
from lessons.display.internals.objects import (
    OVERLAYS,
    Figure,
    Key,
    computed,
    computed_kinds,
    is_drawable,
)
from lessons.display.options import Ends, Options, Traits, first

if TYPE_CHECKING:
    from lessons.display.layer import LayerState
    from lessons.display.scene import Scene

_RASTERS = (hv.Image, hv.Raster, hv.QuadMesh)


@dataclass(eq=False)
class Form:
    """What the frames have in common whose containers and elements have the same traits."""

    containers: tuple[Traits, ...]
    elements: tuple[Traits, ...]
    keys: tuple[Key, ...]  # of its NdOverlays

    @cached_property
    def traits(self) -> tuple[Traits, ...]:
        return self.containers + self.elements

    @cached_property
    def look(self) -> object:
        """Equal for two forms if swapping numbers and limits turns one into the other."""
        return tuple(traits.look for traits in self.traits), self.keys

    def option(self, name: str) -> Any:
        return first(name, self.traits)

    @cached_property
    def asked(self) -> tuple[Ends, ...]:
        """The ends that the figure sets itself, by `xlim` and `ylim` or a dimension's `range`."""

        def end(axis: int, side: int) -> float | None:
            limits = (t.limits[axis][side] for t in self.traits)
            ranges = (t.ranges[axis][side] for t in self.elements)
            widest = (min, max)[side]((r for r in ranges if r is not None), default=None)
            return next((limit for limit in limits if limit is not None), widest)

        return tuple((end(axis, 0), end(axis, 1)) for axis in (0, 1))

    @cached_property
    def is_one_plot(self) -> bool:
        return all(t.kind in OVERLAYS for t in self.containers) and not self.option("tabs")

    @cached_property
    def shows_title(self) -> bool:
        return bool(self.traits) and self.option("show_title") is not False

    @cached_property
    def is_framewise(self) -> bool:
        return any(traits.options.get("framewise") for traits in self.traits)

    @cached_property
    def is_axiswise(self) -> bool:
        return any(map(stands_apart, self.traits))

    @cached_property
    def needs_computing(self) -> bool:
        """Rasters are replaced only to blank their `nodata`, which takes a millisecond to learn."""
        kinds = computed_kinds()
        return any(
            t.kind.__name__ in kinds and (t.kind not in _RASTERS or t.has_nodata)
            for t in self.elements
        )


def stands_apart(traits: Traits) -> bool:
    return bool(traits.options.get("axiswise")) or traits.options.get("shared_axes") is False


@dataclass(eq=False, slots=True)
class View:
    panel: Panel
    key: Key
    frame: Figure
    elements: list[hv.Element]
    names: list[str]  # of the elements, in the legend
    form: Form
    title: str | None  # the option, as a template
    # The later steps fill in the rest. A table or a Div has `html`, and no scene.
    html: str | None = None
    scene: "Scene | None" = None
    states: "list[LayerState]" = field(default_factory=list)
    properties: dict[str, dict[str, Any]] = field(default_factory=dict)  # by Bokeh model id
    limits: dict[str, tuple[float, float]] = field(default_factory=dict)
    links: dict[str, int] = field(default_factory=dict)
    note: str = ""

    @property
    def setting(self) -> frozenset[tuple[str, Any]]:
        """Equal for the views, of any panel, that the same controls' values bring up."""
        return frozenset(zip((d.name for d in self.panel.dimensions), self.key, strict=True))

    @property
    def axis_labels(self) -> tuple[str, str]:
        return (self.scene.axis_label("x"), self.scene.axis_label("y")) if self.scene else ("", "")


class Reader:
    """Makes the views of one figure."""

    def __init__(self) -> None:
        self._options = Options()
        self._forms: dict[object, Form] = {}
        self._replaced: list[View] = []  # Options knows objects by their addresses

    def views_of(self, panel: Panel) -> list[View]:
        views = []
        for key, frame in panel.frames.items():
            view = self._view(panel, key, frame)
            if view.form.needs_computing:
                self._replaced.append(view)
                view = self._view(panel, key, computed(frame))
            views.append(view)
        return views

    def _view(self, panel: Panel, key: Key, frame: Figure) -> View:
        layers = layers_of(frame)
        elements, containers = [element for element, _ in layers], list(_containers(frame))
        found = list(map(self._options.of, containers + elements))
        traits = tuple([own for own, _ in found])
        keys = tuple([tuple(c.data) for c in containers if isinstance(c, hv.NdOverlay)])
        if (traits, keys) not in self._forms:
            count = len(containers)
            self._forms[traits, keys] = Form(traits[:count], traits[count:], keys)
            for element in elements:
                _check_drawable(element, is_alone=not containers)
        titled = found if self._forms[traits, keys].is_one_plot else found[:1]
        title = next((title for _, title in titled if title is not None), None)
        names = [name for _, name in layers]
        return View(panel, key, frame, elements, names, self._forms[traits, keys], title)


def _containers(frame: Figure) -> Iterator[Figure]:
    if not isinstance(frame, hv.Element | hv.Empty):
        yield frame
        for part in frame.data.values():
            if not isinstance(part, hv.Element):
                yield from _containers(part)


def _check_drawable(element: hv.Element, is_alone: bool) -> None:
    name = type(element).__name__
    if isinstance(element, hv.Tiles):
        raise TypeError(
            "Tiles fetches its map from the network, and these figures work without one."
        )
    if isinstance(element, hv.Div | hv.ItemTable | hv.Table) and not is_alone:
        raise TypeError(f"A {name} can stand alone, or beside a plot with +, but not inside one.")
    if type(element) is hv.Dataset:
        raise TypeError("A Dataset holds data, and no picture. Choose one: dataset.to(hv.Scatter).")
    if not is_drawable(type(element)):
        raise TypeError(f"HoloViews cannot draw a {name} with Bokeh, which these figures use.")
