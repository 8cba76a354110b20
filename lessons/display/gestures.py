"""Turns a HoloMap's control into a `Draw again` button, or gives it a handle on the plot.

The wish is kept on the control's dimension, so it lasts through `*`, `+` and `.opts`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

import holoviews as hv
import param

from lessons.display.internals.objects import Figure


@dataclass(frozen=True)
class Draws:
    traces: tuple[str, ...] | None


@dataclass(frozen=True, eq=False)
class Handle:
    x: str | None
    y: str | None
    panel: int | None


class _MarkedDimension(hv.Dimension):
    gestures = param.Parameter(default=())


def draw_again(figure: Figure, name: str, *, traces: Iterable[str] | None = None) -> Figure:
    """Show the dimension `name` as a `Draw again` button, and return the figure.

    The layers whose labels are in `traces` leave a faint trace of each earlier draw. Without
    `traces`, every curve, area and histogram that changes with the draw does.
    """
    holomaps = _holomaps_with(figure, name)
    labels = None if traces is None else (traces,) if isinstance(traces, str) else tuple(traces)
    for label in labels or ():
        if not any(label in _labels(frame) for each in holomaps for frame in each.data.values()):
            known = sorted(set().union(*(_labels(each.last) for each in holomaps)) - {""})
            raise ValueError(f"No layer has the label {label!r}. The labels are {known}.")
    _mark(holomaps, name, Draws(labels))
    return figure


def draggable(
    figure: Figure, x: str | None = None, y: str | None = None, *, panel: int | None = None
) -> Figure:
    """Put a handle on the plot for a control that is a position, and return the figure.

    The dimension `x` is a place on the horizontal axis, and `y` on the vertical one. With both,
    one handle moves in the plane. It stands in the first panel that has the control, or in
    panel number `panel`, counted from 0.
    """
    maps = {name: _holomaps_with(figure, name) for name in (x, y) if name is not None}
    if not maps:
        raise TypeError('Name the control to drag, as in draggable(figure, "x0").')
    for name, holomaps in maps.items():
        values = (value for each in holomaps for value in _values(each, name))
        if not all(isinstance(value, Real) for value in values):
            raise ValueError(f"The values of {name!r} must be numbers, to be places on an axis.")
    handle = Handle(x, y, panel)
    for name, holomaps in maps.items():
        _mark(holomaps, name, handle)
    return figure


def gestures_of(dimension: hv.Dimension) -> tuple[Draws | Handle, ...]:
    """What `draw_again` and `draggable` asked of this dimension."""
    return getattr(dimension, "gestures", ())


def _holomaps_with(figure: Figure, name: str) -> list[hv.HoloMap]:
    if not isinstance(figure, Figure):
        raise TypeError(f"Expected a figure, such as an hv.HoloMap, not {type(figure).__name__}.")
    holomaps = figure.traverse(specs=[hv.HoloMap], full_breadth=False)
    if isinstance(figure, hv.Layout | hv.NdLayout):
        holomaps = [m for part in figure for m in part.traverse(None, [hv.HoloMap], False)]
    found = [each for each in holomaps if name in (d.name for d in each.kdims)]
    if not found:
        names = sorted({d.name for each in holomaps for d in each.kdims})
        raise ValueError(f"This figure has no control named {name!r}. Its controls are {names}.")
    return found


def _place(holomap: hv.HoloMap, name: str) -> int:
    return [dimension.name for dimension in holomap.kdims].index(name)


def _values(holomap: hv.HoloMap, name: str) -> list[object]:
    place = _place(holomap, name)
    return [key[place] for key in holomap.data]


def _labels(frame: Figure) -> set[str]:
    return set(frame.traverse(lambda part: part.label))


def _mark(holomaps: list[hv.HoloMap], name: str, gesture: Draws | Handle) -> None:
    for holomap in holomaps:
        index = _place(holomap, name)
        dimension = holomap.kdims[index]
        gestures = (*gestures_of(dimension), gesture)
        holomap.kdims[index] = _MarkedDimension(
            dimension, values=dimension.values, gestures=gestures
        )
