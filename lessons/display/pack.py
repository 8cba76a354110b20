"""Packs a figure into the compressed bytes that `browser/unpack.js` reads."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

import holoviews as hv

from lessons.display.arrays import Arrays
from lessons.display.columns import Column, Columns
from lessons.display.controls import Control, controls_of, handles_of
from lessons.display.description import description_of
from lessons.display.document import scene_json
from lessons.display.frames import Panel, check_frame_count, collated, panels_of, sampled
from lessons.display.internals.objects import Figure, unrecorded
from lessons.display.internals.shortcuts import shortcuts
from lessons.display.limits import set_limits
from lessons.display.page import arranged, changing_titles, layout_json, output_size
from lessons.display.pause import collector_paused
from lessons.display.ranges import Pools
from lessons.display.scene import Stores
from lessons.display.staging import stage
from lessons.display.summary import summarise
from lessons.display.tables import html_of
from lessons.display.tex import plain
from lessons.display.titles import title_of
from lessons.display.view import Reader, View
from lessons.display.words import words


@dataclass
class Packed:
    payload: bytes
    summary: str


@collector_paused()
@shortcuts()
def pack(figure: Figure) -> Packed:
    """The payload is zlib's compression of a line of JSON, then the arrays that it indexes."""
    size = output_size()
    source = sampled(figure)
    whole = collated(source)
    layout = layout_json(whole)
    panels, layout["perRow"] = arranged(whole, panels_of(whole))
    if titles := changing_titles(source):  # the page's heading is fixed, and a panel's is not
        layout["title"], panels[0].headings = "", titles
    check_frame_count(sum(len(panel.frames) for panel in panels))
    controls = controls_of(panels)
    with unrecorded():  # HoloViews' record of each call costs more than the call
        views, columns = _drawn(panels, controls)
    contents = list(controls.values()), views
    arrays, numbers = columns.encode()
    header = layout | {
        "description": plain(description_of(figure, *contents)),
        "words": words(),
        "controls": [control.as_json() for control in controls.values()],
        "handles": handles_of(panels, controls),
        "panels": [_panel_json(own, controls, size) for own in views],
        "arrays": arrays,
    }
    text = json.dumps(
        header, default=_reference, separators=(",", ":"), allow_nan=False, check_circular=False
    )
    payload = zlib.compress(text.encode() + b"\n" + numbers, level=3)
    return Packed(payload, summarise(*contents))


def _drawn(panels: list[Panel], controls: dict[str, Control]) -> tuple[list[list[View]], Columns]:
    """Each panel's views, complete, and the arrays that they refer to."""
    reader, arrays = Reader(), Arrays()
    views = [reader.views_of(panel) for panel in panels]
    for view in (view for own in views for view in own):
        view.html = html_of(view.frame)
    plots = [[view for view in own if view.html is None] for own in views]
    every = [view for own in plots for view in own]
    stores = Stores(Pools(every, arrays), arrays, Columns(), Columns())
    for own in plots:
        stage(own, stores)
    stores.columns.measure()
    stores.unsent.measure()
    start = {name: control.values[control.start] for name, control in controls.items()}
    keys = {panel: tuple(start[d.name] for d in panel.dimensions) for panel in panels}
    set_limits(every, {view for view in every if view.key == keys[view.panel]})
    return views, stores.columns


def _reference(value: object) -> dict[str, int]:
    if not isinstance(value, Column):
        raise TypeError(f"A figure cannot hold {value!r}: plot numbers, dates or text.")
    return {"array": value.index}


def _panel_json(views: list[View], controls: dict[str, Control], size: float) -> dict[str, Any]:
    panel = views[0].panel
    own = [controls[dimension.name] for dimension in panel.dimensions]
    places = [
        {
            value: (str(index), f"{control.dimension.pprint_label} = {control.texts[index]}")
            for index, value in enumerate(control.values)
        }
        for control in own
    ]
    scenes = list(dict.fromkeys(view.scene for view in views if view.scene))
    frames = {}
    for view in views:
        place = [lookup[value] for lookup, value in zip(places, view.key, strict=True)]
        heading = panel.headings.get(view.key, "")
        title = _title(view, "" if heading else ", ".join([text for _, text in place]))
        frame: dict[str, Any] = {
            "title": f"{heading}: {title}" if heading and title else heading or title
        }
        if view.scene is None:
            frame["html"] = view.html
        else:
            frame |= {
                "scene": scenes.index(view.scene),
                "note": view.note,
                "names": list(map(plain, view.names)),
                "limits": view.limits,
                "links": view.links,
                "data": [state.data for state in view.states] if view.scene.layers else [],
                "properties": view.properties,
            }
        frames[",".join([index for index, _ in place])] = frame
    first = views[0]
    return {
        "name": _title(first, "") or type(first.frame).__name__,
        "empty": isinstance(first.frame, hv.Empty),
        "controls": [list(controls).index(dimension.name) for dimension in panel.dimensions],
        "scenes": [scene_json(scene, size) for scene in scenes],
        "frames": frames,
    }


def _title(view: View, setting: str) -> str:
    if not view.form.shows_title:
        return ""
    if view.scene and view.scene.hook_title:
        return plain(view.scene.hook_title)
    if isinstance(view.frame, hv.AdjointLayout) and view.title is None:
        return view.panel.caption or setting  # its main plot shows its own title
    return title_of(view.frame, view.title, view.panel.caption, setting)
