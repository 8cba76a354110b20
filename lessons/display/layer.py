"""Turns an element into Bokeh's columns, by asking the HoloViews plot that drew its like."""

import re
from dataclasses import dataclass, field
from typing import Any

import holoviews as hv
import numpy as np
from bokeh.models import CategoricalColorMapper

from lessons.display.arrays import LINES, RECIPES, Arrays
from lessons.display.columns import Columns, Interned, as_json_value, columns_in
from lessons.display.internals.plots import Leaf
from lessons.display.ranges import Pool

# One glyph, whose columns say all. Any other type is drawn afresh for each frame.
SWAPPABLE = (
    *LINES,
    *(hv.Curve, hv.Area, hv.Spread, hv.ErrorBars, hv.Histogram, hv.Bars, hv.Spikes),
    *(hv.Scatter, hv.Points, hv.Rectangles, hv.Segments, hv.Text, hv.Labels, hv.VectorField),
    *(hv.Image, hv.HeatMap, hv.QuadMesh),
    *(hv.Path, hv.Contours, hv.Polygons, hv.Ellipse, hv.Box, hv.Bounds),
    *(hv.HLines, hv.VLines, hv.HSpans, hv.VSpans),
)
COORDINATES = {
    "x": ("x", "x0", "x1", "x2", "xs", "left", "right", "base"),
    "y": ("y", "y0", "y1", "y2", "ys", "bottom", "top", "lower", "upper"),
}
# These rise from 0, which a logarithmic axis does not have. There they rise from far below.
FROM_ZERO = (hv.Histogram, hv.Area, hv.Spikes)
LOG_FLOOR = 1e-300


@dataclass(eq=False, slots=True)
class LayerState:
    """What one layer shows in one frame."""

    data: dict[str, Interned]
    properties: dict[str, dict[str, Any]] = field(default_factory=dict)  # by Bokeh model id


class Layer:
    """One leaf of a drawn plot, ready to read the same layer of other frames."""

    def __init__(
        self,
        leaf: Leaf,
        first: hv.Element,
        pool: Pool,
        columns: Columns,
        arrays: Arrays,
        is_plain: bool,
        log_axis: str | None,
    ) -> None:
        """`is_plain`: the plot leaves numbers as they are. `log_axis`: a logarithmic value axis."""
        self.leaf = leaf
        self._columns, self._arrays = columns, arrays
        self._read: dict[tuple[int, Pool], LayerState | None] = {}
        raw, mapping, style = leaf.columns(first, pool.ranges)
        self._names, self._fixed = list(raw), _fixed(raw, mapping, style)
        self.coordinates = _coordinates(mapping, leaf.glyph) if raw else {"x": [], "y": []}
        self._floored = self.coordinates[log_axis] if log_axis and type(first) in FROM_ZERO else []
        if log_axis and type(first) is hv.Bars:
            base = "bottom" if log_axis == "y" else "left"
            if not isinstance(mapping[base], str):
                leaf.glyph.update(**{base: LOG_FLOOR})
        is_plain &= not (leaf.has_hover or leaf.has_transforms or self._floored)
        self._recipe = RECIPES.get(type(first)) if is_plain else None

    def read(self, element: hv.Element, pool: Pool) -> LayerState | None:
        """None if the element differs in more than the browser can swap."""
        key = id(element), pool
        if key not in self._read:
            self._read[key] = self._quickly(element) or self._through_holoviews(element, pool)
        return self._read[key]

    def _quickly(self, element: hv.Element) -> LayerState | None:
        if not (self._recipe and (arrays := self._arrays.of(element))):
            return None
        made = self._recipe(*arrays)
        if made is None:
            return None
        return LayerState(dict(zip(self._names, map(self._columns.column, made), strict=False)))

    def _through_holoviews(self, element: hv.Element, pool: Pool) -> LayerState | None:
        raw, mapping, style = self.leaf.columns(element, pool.ranges)
        if isinstance(element, LINES):
            moved = {name: as_json_value(v) for name, v in mapping.items() if v is not None}
            return LayerState({}, {self.leaf.glyph.id: moved})
        if _fixed(raw, mapping, style) != self._fixed:
            return None
        for name in self._floored:
            values = np.asarray(raw.get(name, np.zeros(len(element))))
            raw[name] = np.where(values == 0, LOG_FLOOR, values)
        data = {name: self._columns.intern(values) for name, values in raw.items()}
        if self.leaf.has_hover:  # a tooltip can show more digits than float32 has
            for column in columns_in(list(data.values())):
                column.needs_float64 = True
        return LayerState(data, {mapper.id: _colour_scale(mapper) for mapper in self.leaf.mappers})


def _fixed(raw: dict[str, Any], mapping: dict[str, Any], style: dict[str, Any]) -> object:
    """All that the browser cannot swap. A `jitter` is a new model, with a new id, each time."""
    return list(raw), re.sub(r"id='\w+'", "", repr((mapping, style)))


def _coordinates(mapping: dict[str, Any], glyph: Any) -> dict[str, list[str]]:
    """For each axis, the names of the columns that lie along it."""
    x, y = (
        [mapping[name] for name in names if isinstance(mapping.get(name), str)]
        for names in COORDINATES.values()
    )
    is_turned = "base" in mapping and glyph.dimension == "width"
    return {"x": y, "y": x} if is_turned else {"x": x, "y": y}


def _colour_scale(mapper: Any) -> dict[str, Any]:
    if isinstance(mapper, CategoricalColorMapper):
        factors = [as_json_value(factor) for factor in mapper.factors]
        return {"factors": factors, "palette": list(mapper.palette)}
    scale = {"low": as_json_value(mapper.low), "high": as_json_value(mapper.high)}
    # `color_levels` clips a short palette to the range. A full one never changes.
    return scale if len(mapper.palette) >= 255 else scale | {"palette": list(mapper.palette)}
