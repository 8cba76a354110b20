"""The options of a whole figure: those of its layout, and those of `hv.output`."""

import math
from typing import Any

import holoviews as hv

from lessons.display.frames import LAYOUTS, Panel
from lessons.display.internals.notebook import output_settings
from lessons.display.internals.objects import Figure, Key, columns_of, options_of
from lessons.display.titles import title_of, title_size

_HONOURED = {"title", "show_title", "fontsize", "fontscale", "tabs", "transpose", "shared_axes"}
# The page always does as these ask: it has one set of buttons, and fits its width.
_ALWAYS = {
    *("toolbar", "merge_tools", "autohide_toolbar", "sizing_mode", "width", "height"),
    *("shared_datasource", "sync_legends", "framewise", "axiswise"),
}
_OUTPUT_ALWAYS = {
    "fig": ("html",),
    "holomap": ("widgets", "scrubber"),
    "widget_location": ("bottom",),
}


def output_size() -> float:
    """The size that `hv.output` asks for, with 1 for the default."""
    settings = output_settings()
    size = settings.pop("size", 100)
    for name, value in settings.items():
        if value not in _OUTPUT_ALWAYS.get(name, ()):
            raise ValueError(
                f"These figures cannot honour hv.output({name}={value!r}). Bokeh draws "
                "them, with the controls below. Their PNG and SVG buttons save a picture."
            )
    return float(size) / 100


def layout_json(figure: Figure) -> dict[str, Any]:
    if not isinstance(figure, LAYOUTS):
        return {"title": ""}
    options = options_of(figure)
    if refused := sorted(set(options) - _HONOURED - _ALWAYS):
        raise ValueError(
            f"These figures cannot honour {refused[0]} on a layout. Set it on each plot."
        )
    return {
        "title": title_of(figure, options.get("title")) if options.get("show_title", True) else "",
        "titleSize": title_size(options.get("fontsize")),
        "fontScale": options.get("fontscale") or 1,
        "tabs": bool(options.get("tabs")),
    }


def changing_titles(figure: Figure) -> dict[Key, str]:
    """For a HoloMap of layouts, each layout's title, unless they all have the same."""
    if not isinstance(figure, hv.HoloMap) or not isinstance(figure.last, LAYOUTS):
        return {}
    titles = {k: title_of(each, options_of(each).get("title")) for k, each in figure.data.items()}
    return titles if len(set(titles.values())) > 1 else {}


def arranged(figure: Figure, panels: list[Panel]) -> tuple[list[Panel], int]:
    """The panels row by row, and how many stand in a row."""
    if not isinstance(figure, LAYOUTS):
        return panels, 1
    columns = min(len(panels), columns_of(figure))
    if not options_of(figure).get("transpose"):
        return panels, columns
    rows = math.ceil(len(panels) / columns)
    padded = panels + [Panel([], {(): hv.Empty()}) for _ in range(rows * columns - len(panels))]
    return [panel for column in range(columns) for panel in padded[column::columns]], rows
