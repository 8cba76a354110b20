"""The quick path: elements that hold only arrays of numbers are read without HoloViews."""

from collections.abc import Callable

import holoviews as hv
import numpy as np
import pandas as pd

# Drawn by a Bokeh annotation, which has properties where a glyph has columns.
LINES = (hv.HLine, hv.VLine, hv.HSpan, hv.VSpan, hv.Slope)

Recipe = Callable[..., list[np.ndarray] | None]


def _area(
    x: np.ndarray, top: np.ndarray, bottom: np.ndarray | None = None, *_: np.ndarray
) -> list[np.ndarray] | None:
    bottom = np.zeros(len(x)) if bottom is None else bottom
    outline = [np.concatenate([x, x[::-1]]), np.concatenate([bottom, top[::-1]])]
    return outline if np.isfinite(outline).all() else None  # a gap splits the area


def _rectangles(
    x0: np.ndarray, y0: np.ndarray, x1: np.ndarray, y1: np.ndarray, *_: np.ndarray
) -> list[np.ndarray]:
    return [np.minimum(x0, x1), np.maximum(x0, x1), np.minimum(y0, y1), np.maximum(y0, y1)]


# From an element's arrays to Bokeh's columns, in HoloViews' order. None leaves it to HoloViews.
RECIPES: dict[type, Recipe] = {
    **dict.fromkeys((hv.Curve, hv.Scatter, hv.Points), lambda x, y, *_: [x, y]),
    hv.Histogram: lambda edges, heights, *_: [heights, edges[:-1], edges[1:]],
    hv.Area: _area,
    hv.Rectangles: _rectangles,
}


class Arrays:
    """Reads each element once."""

    def __init__(self) -> None:
        self._known: dict[int, list[np.ndarray]] = {}

    def of(self, element: hv.Element) -> list[np.ndarray]:
        """An array of numbers for each dimension, or an empty list if the element is not plain."""
        if id(element) not in self._known:
            arrays = _arrays(element)
            is_plain = all(
                type(a) is np.ndarray and a.ndim and a.dtype.kind in "iuf" for a in arrays
            )
            self._known[id(element)] = arrays if is_plain else []
        return self._known[id(element)]


def _arrays(element: hv.Element) -> list[np.ndarray]:
    kind, data = type(element), element.data
    if kind is hv.Image and len(element.vdims) == 1:
        corners = np.array(element.bounds.lbrt())
        return [corners[0::2], corners[1::2], element.dimension_values(2, flat=False)]
    if kind not in RECIPES:
        return []
    names = [dimension.name for dimension in element.kdims + element.vdims]
    if isinstance(data, dict):
        arrays = [data[name] for name in names] if data.keys() >= set(names) else []
        if arrays and kind is hv.Histogram:
            has_edges = np.ndim(arrays[0]) == 1 and len(arrays[0]) == np.size(arrays[1]) + 1
            return arrays if has_edges and arrays[0][0] < arrays[0][-1] else []
        return arrays if all(getattr(array, "ndim", 0) == 1 for array in arrays) else []
    if kind is hv.Histogram:
        return []
    if isinstance(data, pd.DataFrame) and list(data.columns) == names:
        return list(data.to_numpy().T)
    return [element.dimension_values(name) for name in names]
