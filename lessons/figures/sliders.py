"""Builds a HoloMap from a function that draws one frame."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import Any

import holoviews as hv
import numpy as np

from lessons.display import check_frame_count, describe
from lessons.display.internals.objects import holomap_of, overlay_like
from lessons.display.pause import collector_paused
from lessons.language import tr


def control(name: str, values: Iterable[Any], default: Any) -> hv.Dimension:
    """A slider if the values are numbers, else a menu. It starts at `default`, one of them.

    The reader sees the name and a menu's values through `tr`. The keys stay as they are given.
    """
    # 12 digits clear the dust of arange, so that 0.3 is among 0.1, 0.2, 0.30000000000000004.
    listed = [v.item() if isinstance(v, np.generic) else v for v in values]
    listed = [float(f"{v:.12g}") if isinstance(v, float) else v for v in listed]
    default = float(f"{default:.12g}") if isinstance(default, float) else default
    shown = tr if all(isinstance(value, str) for value in listed) else None
    return hv.Dimension(name, label=tr(name), values=listed, default=default, value_format=shown)


@cache
def _overlay_model(options: tuple[tuple[str, Any], ...]) -> hv.Overlay:
    return hv.Overlay([]).opts(**dict(options))


def frame(*layers: hv.Element, title: str, **options: Any) -> hv.Overlay:
    """The layers, from the bottom up, under a title that carries the frame's readouts."""
    kinds = set(map(type, layers))
    # Curves run to the sides of the plot, and images to all four edges.
    padding = 0 if hv.Image in kinds else (0, 0.05) if hv.Curve in kinds else 0.05
    return overlay_like(_overlay_model((("padding", padding), *options.items())), layers, title)


@collector_paused()
def holomap(draw: Callable[..., hv.Overlay], *controls: hv.Dimension) -> hv.HoloMap:
    """`draw(*setting)` for every setting of the controls."""
    check_frame_count(math.prod(len(control.values) for control in controls))
    settings = product(*(control.values for control in controls))
    return holomap_of(((setting, draw(*setting)) for setting in settings), controls)


def figure(
    *panels: hv.HoloMap | hv.Overlay, description: str, per_row: int = 3, shared_axes: bool = True
) -> hv.HoloMap | hv.Layout | hv.Overlay:
    """The panels side by side under one set of controls, with a description for screen readers.

    A panel is a `holomap`, which may have only some of the controls, or one fixed `frame`.
    Axes with the same label have one scale in all panels, unless `shared_axes` is False.
    """
    if len(panels) == 1:
        return describe(panels[0], description)
    layout = hv.Layout(list(panels)).cols(per_row)
    return describe(layout if shared_axes else layout.opts(shared_axes=False), description)
