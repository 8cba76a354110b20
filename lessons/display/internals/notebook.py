"""HoloViews' side of a notebook: its display hooks, and the settings of `hv.output`."""

from collections.abc import Callable
from typing import Any

import holoviews as hv

from lessons.display.internals.objects import Figure


def show_with(bundle: Callable[[Figure], dict[str, str]]) -> None:
    """Make notebooks show every HoloViews figure as `bundle(figure)`."""

    def hook(figure: Figure) -> tuple[dict[str, str], dict[str, str]] | None:
        # A bare Dataset is data, not a figure: it prints its dimensions.
        return None if type(figure) is hv.Dataset else (bundle(figure), {})

    # hv.extension puts its hooks on a common base class, so hooks on these win over them.
    containers = (hv.HoloMap, hv.Layout, hv.NdLayout, hv.GridSpace, hv.AdjointLayout)
    for kind in (*containers, hv.Element, hv.Overlay, hv.NdOverlay):
        hv.Store.set_display_hook("html+js", kind, hook)


def output_settings() -> dict[str, Any]:
    """What `hv.output` has set, by its keywords, where that is not the default."""
    renderer = hv.Store.renderers["bokeh"]
    names = ("fig", "holomap", "size", "fps", "dpi", "css", "widget_location")
    changed = (name for name in names if getattr(renderer, name) != renderer.param[name].default)
    settings = {name: getattr(renderer, name) for name in changed if getattr(renderer, name)}
    backend = hv.Store.current_backend
    return settings if backend == "bokeh" else settings | {"backend": backend}
