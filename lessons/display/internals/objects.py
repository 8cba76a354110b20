"""Makes and reads HoloViews objects, without the checks that cost a millisecond each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import holoviews as hv
import holoviews.plotting.bokeh  # noqa: F401  (registers the backend that `.opts` needs)
import numpy as np
import pandas as pd
from holoviews.core import Dimensioned as Figure  # any element or container
from holoviews.core.data import DictInterface
from holoviews.core.data import disable_pipeline as unrecorded
from holoviews.core.options import Compositor
from holoviews.plotting.util import get_nested_streams, process_cmap

__all__ = ["Figure", "unrecorded"]

hv.Store.set_current_backend("bokeh")

Item = TypeVar("Item")
Key = tuple[Any, ...]  # of a frame: a value for each dimension of its HoloMap
OVERLAYS = (hv.Overlay, hv.NdOverlay)


def _copy(model: Item, attributes: dict[str, Any], **parameters: Any) -> Item:
    """A shallow copy. It borrows the options of `model`, which must therefore stay alive."""
    new = object.__new__(type(model))
    private = vars(model)["_param__private"]
    own = type(private)(initialized=True, values=private.values | parameters)
    vars(new).update(vars(model), _param__private=own, _plot_id=id(new), **attributes)
    return new


def element_like(model: Item, data: object, label: str, **parameters: Any) -> Item:
    """An element with the dimensions and options of `model`. `data` has the form of its data."""
    return _copy(model, {"data": data}, label=label, **parameters)


def without_pandas(element: hv.Element, arrays: Sequence[np.ndarray]) -> hv.Element:
    """A twin of the element for HoloViews to read: an array is ten times as quick as a Series."""
    if not (arrays and isinstance(element.data, pd.DataFrame)):
        return element
    names = [dimension.name for dimension in element.kdims + element.vdims]
    data = dict(zip(names, arrays, strict=True))
    return _copy(element, {"data": data, "interface": DictInterface})


@cache
def _layer_names(count: int) -> tuple[list[str], list[tuple[str]]]:
    names = [f"Layer_{index}" for index in range(count)]
    return names, [(name,) for name in names]


def overlay_like(model: hv.Overlay, layers: Sequence[hv.Element], label: str) -> hv.Overlay:
    """An overlay of `layers`, with the options of the empty overlay `model`."""
    names, paths = _layer_names(len(layers))
    attributes = dict(zip(names, layers, strict=True))
    attributes.update(data=dict(zip(paths, layers, strict=True)), children=names[:])
    return _copy(model, attributes | {"_label": label, "_group": "Overlay"})


def refilled(frame: Figure, elements: Iterator[hv.Element]) -> Figure:
    """`frame` with other elements under the same paths, where its plot looks for them."""
    if not isinstance(frame, OVERLAYS):
        return next(elements)
    return _copy(frame, {"data": {k: refilled(part, elements) for k, part in frame.data.items()}})


def holomap_of(
    frames: Iterable[tuple[Key, Figure]], dimensions: Sequence[hv.Dimension]
) -> hv.HoloMap:
    """A HoloMap whose keys, which are tuples, are taken on trust."""
    holomap = hv.HoloMap(kdims=list(dimensions), sort=False)
    holomap.data.update(frames)
    return holomap


def palette(name: str, count: int) -> list[str]:
    """`count` colours of a colour map, as a `cmap` of that name shows them."""
    return list(process_cmap(name, count, provider="bokeh"))


def options_of(item: Figure) -> dict[str, Any]:
    """The plot, style and normalisation options of one object, with those of `opts.defaults`."""
    groups = (hv.Store.lookup_options("bokeh", item, group) for group in ("plot", "style", "norm"))
    return {name: value for group in groups for name, value in group.kwargs.items()}


def has_options_by_name(item: Figure) -> bool:
    """Whether another group or label could give the item other options."""
    trees = [hv.Store.options("bokeh"), hv.Store.custom_options(backend="bokeh").get(item.id)]
    paths = (path for tree in trees if tree is not None for path in tree.data)
    return any(len(path) > 1 and path[0] == type(item).__name__ for path in paths)


def is_drawable(kind: type) -> bool:
    return kind in hv.Store.registry["bokeh"]


def columns_of(layout: Figure) -> int:
    """What `layout.cols` set."""
    return int(layout._max_cols)


def stream_names(dynamic_map: hv.DynamicMap) -> list[str]:
    return [type(stream).__name__ for stream in get_nested_streams(dynamic_map)]


def computed_kinds() -> set[str]:
    """The types that HoloViews may replace before it draws, as a Distribution by its curve."""
    rules = (rule for rule in Compositor.definitions if "bokeh" in (rule.backends or ["bokeh"]))
    return {spec[0] for rule in rules if rule.mode == "data" for spec in rule._pattern_spec}


def computed(frame: Figure) -> Figure:
    """The frame after those replacements."""
    return Compositor.map(frame, mode="data", backend="bokeh")
