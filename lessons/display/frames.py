"""Takes a HoloViews object apart into panels, and each panel into its frames."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

import holoviews as hv

from lessons.display.internals.objects import (
    OVERLAYS,
    Figure,
    Key,
    columns_of,
    options_of,
    stream_names,
)

MAX_FRAMES = 5000
LAYOUTS = (hv.Layout, hv.NdLayout)


@dataclass(eq=False)
class Panel:
    """One set of axes, and what it shows for each setting of its own dimensions."""

    dimensions: list[hv.Dimension]
    frames: dict[Key, Figure]
    caption: str = ""  # its key in an NdLayout
    shares_axes: bool = True
    headings: dict[Key, str] = field(default_factory=dict)  # of the whole layout


def check_frame_count(count: int) -> None:
    """Refuse a figure that is too large for a browser."""
    if count > MAX_FRAMES:
        raise ValueError(
            f"This figure has {count:,} frames, and the limit is {MAX_FRAMES:,}. There is one "
            "frame for each combination of slider values: give each slider fewer values, or "
            "split the figure in two."
        )


def collated(figure: Figure) -> Figure:
    """The figure with its layout, if it has one, on the outside, and with no DynamicMap there."""
    figure = sampled(figure)
    if isinstance(figure, hv.HoloMap):
        if not len(figure):
            raise ValueError("This HoloMap has no frames, so there is nothing to draw.")
        check_frame_count(len(figure))
        last = next(reversed(figure.data.values()))
        if isinstance(last, (*LAYOUTS, hv.HoloMap)):
            whole = figure.collate()
            if isinstance(last, LAYOUTS):
                whole = whole.opts(**options_of(last)).cols(columns_of(last))
            return collated(whole)
    elif isinstance(figure, hv.Overlay) and not all(
        isinstance(part, (hv.Element, *OVERLAYS)) for part in figure
    ):
        return collated(figure.collate())
    return figure


def sampled(dynamic: Figure) -> Figure:
    """A DynamicMap as the HoloMap of all its frames. Other figures stay as they are."""
    if not isinstance(dynamic, Figure):
        raise TypeError(
            f"Expected a HoloViews figure, such as an hv.HoloMap, not {type(dynamic).__name__}."
        )
    if not isinstance(dynamic, hv.DynamicMap):
        return dynamic
    streams = stream_names(dynamic)
    unlisted = [dimension.name for dimension in dynamic.kdims if not dimension.values]
    if streams or unlisted or not dynamic.kdims:
        causes = [f"the stream {name}" for name in streams]
        causes += [f"the dimension {name!r}, which lists no values" for name in unlisted]
        raise TypeError(
            f"This DynamicMap needs a running kernel, for {', '.join(causes) or 'its callback'}, "
            "and these sliders work without one. Compute its frames first: "
            "hv.HoloMap({h: draw(h) for h in widths}, kdims='h'), or list each dimension's "
            "values: .redim.values(h=widths)."
        )
    values = [dimension.values for dimension in dynamic.kdims]
    check_frame_count(math.prod(map(len, values)))
    frames = {}
    for key in product(*values):
        with suppress(KeyError):  # HoloViews' way to say that a key has no frame
            frames[key] = dynamic[key]
    return hv.HoloMap(frames, kdims=dynamic.kdims, sort=False)


def panels_of(figure: Figure) -> list[Panel]:
    """The figure's panels, in reading order."""
    figure = collated(figure)
    if isinstance(figure, LAYOUTS):
        shared = options_of(figure).get("shared_axes", True)
        is_keyed = isinstance(figure, hv.NdLayout)
        return [
            replace(
                panel,
                caption=_key_text(figure, key) if is_keyed else panel.caption,
                shares_axes=shared and panel.shares_axes,
            )
            for key, part in figure.data.items()
            for panel in (
                [Panel([], {(): part})] if isinstance(part, hv.Empty) else panels_of(part)
            )
        ]
    if isinstance(figure, hv.HoloMap):
        return [Panel(list(figure.kdims), dict(figure.data))]
    inner_maps = figure.traverse(specs=[hv.HoloMap])
    return [_container_panel(figure, inner_maps) if inner_maps else Panel([], {(): figure})]


def _key_text(mapping: Figure, key: Key) -> str:
    return ", ".join(d.pprint_value_string(v) for d, v in zip(mapping.kdims, key, strict=True))


def _container_panel(container: Figure, inner_maps: list[hv.HoloMap]) -> Panel:
    """A grid or an adjoint layout, which is drawn whole for each key."""
    panels = {id(inner): panels_of(inner)[0] for inner in inner_maps}
    first, *others = panels.values()
    if any(p.dimensions != first.dimensions or set(p.frames) != set(first.frames) for p in others):
        raise ValueError(
            f"The HoloMaps in this {type(container).__name__} have different keys. "
            "Give them the same keys, or set them side by side with +."
        )

    def at(item: Figure, key: Key) -> Figure:
        if id(item) in panels:
            return panels[id(item)].frames[key]
        if isinstance(item, hv.Element | hv.Empty | hv.Overlay):
            return item
        return item.clone({place: at(part, key) for place, part in item.data.items()})

    return Panel(first.dimensions, {key: at(container, key) for key in first.frames})


def layers_of(frame: Figure, name: str = "") -> list[tuple[hv.Element, str]]:
    """The frame's elements from the bottom up, each with its name in the legend."""
    if isinstance(frame, hv.Element):
        return [(frame, frame.label or name)]
    if isinstance(frame, hv.Empty):
        return []
    is_keyed = isinstance(frame, hv.NdOverlay)
    return [
        layer
        for key, part in frame.data.items()
        for layer in layers_of(part, _key_text(frame, key) if is_keyed else name)
    ]
