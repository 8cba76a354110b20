"""The sliders and dropdowns that a figure's panels share."""

import math
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import holoviews as hv
import numpy as np

from lessons.display.frames import Panel
from lessons.display.gestures import Draws, Handle, gestures_of
from lessons.display.tex import plain


@dataclass
class Control:
    dimension: hv.Dimension
    values: list[Any]
    texts: list[str]
    is_slider: bool
    start: int
    draws: Draws | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.dimension.name,
            "name": plain(self.dimension.pprint_label),
            "texts": self.texts,
            "values": [_json_value(value) for value in self.values],
            "slider": self.is_slider,
            "start": self.start,
            "draws": self.draws and {"traces": self.draws.traces},
        }


def controls_of(panels: list[Panel]) -> dict[str, Control]:
    """One control per dimension name, over the values that any panel has."""
    dimensions: dict[str, hv.Dimension] = {}
    seen: dict[str, dict[Any, None]] = {}
    draws: dict[str, Draws] = {}
    for panel in panels:
        for axis, dimension in enumerate(panel.dimensions):
            name = dimension.name
            if name not in dimensions or dimensions[name].default is None:
                dimensions[name] = dimension
            seen.setdefault(name, {}).update(dict.fromkeys(key[axis] for key in panel.frames))
            for mark in gestures_of(dimension):
                if isinstance(mark, Draws):
                    draws[name] = mark
    return {
        name: replace(_control(dimensions[name], list(values)), draws=draws.get(name))
        for name, values in seen.items()
    }


def handles_of(panels: list[Panel], controls: dict[str, Control]) -> list[dict[str, int | None]]:
    """For each handle, the index of its panel and of the control that each axis moves."""
    homes: dict[Handle, int] = {}
    for index, panel in enumerate(panels):
        for mark in (mark for each in panel.dimensions for mark in gestures_of(each)):
            if isinstance(mark, Handle):
                homes.setdefault(mark, index if mark.panel is None else mark.panel)
    if strays := [home for home in homes.values() if home not in range(len(panels))]:
        raise ValueError(
            f"A handle asks for panel {strays[0]}, but the panels are 0 to {len(panels) - 1}."
        )
    indices: dict[str | None, int] = {name: index for index, name in enumerate(controls)}
    # A cell that is run twice marks the same figure twice.
    places = dict.fromkeys(
        (home, indices.get(mark.x), indices.get(mark.y)) for mark, home in homes.items()
    )
    return [{"panel": home, "x": x, "y": y} for home, x, y in places]


def _json_value(value: Any) -> float | str:
    return float(value) if _is_number(value) and math.isfinite(value) else str(value)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _control(dimension: hv.Dimension, values: list[Any]) -> Control:
    is_slider = all(map(_is_number, values))
    first = values[0] if dimension.default is None else dimension.default
    if is_slider:
        values = sorted(values)
        # Nearest, because a default of 0.3 is not one of linspace(0.1, 1, 10).
        start = int(np.argmin(np.abs(np.array(values, dtype=float) - first)))
    else:
        values = list(dict.fromkeys([v for v in dimension.values if v in values] + values))
        start = values.index(first) if first in values else 0
    if is_slider and dimension.value_format is None:
        texts = _number_texts(values)
    else:
        texts = [plain(str(dimension.pprint_value(value))) for value in values]
    return Control(dimension, values, texts, is_slider, start)


def _number_texts(values: list[float]) -> list[str]:
    """The shortest texts, of three digits or more, that tell the values apart."""
    # Steps of arange leave dust such as 2e-16 where 0 was meant.
    dust = 1e-12 * max(np.diff(values).min(), 0) if len(values) > 1 else 0
    for digits in range(3, 18):
        texts = [_number_text(0.0 if abs(v) < dust else float(v), digits) for v in values]
        if len(set(texts)) == len(texts):
            break
    return texts


def _number_text(value: float, digits: int) -> str:
    if 1e3 <= abs(value) < 1e15:
        digits = max(digits, len(f"{abs(value):.0f}"))
    is_short = abs(float(f"{value:.6g}") - value) <= 1e-12 * abs(value)
    return f"{value:.{max(digits, 6) if is_short else digits}g}"
