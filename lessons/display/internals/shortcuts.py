"""Quicker forms of what Bokeh and HoloViews do thousands of times for one figure.

Each gives the same result as the function that it stands in for, and only while a figure is packed.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import holoviews.core.util
import holoviews.plotting.bokeh.element
import holoviews.plotting.plot
import holoviews.plotting.util
import numpy as np
from bokeh.core.has_props import HasProps
from bokeh.core.property.bases import Property
from bokeh.core.property.descriptors import PropertyDescriptor
from bokeh.core.property.singletons import Intrinsic, Undefined
from bokeh.core.property.wrappers import PropertyValueContainer
from holoviews.core.options import Options

from lessons.display.internals.objects import Figure

_SCALARS = (str, int, float, bool, type(None))
_get_default, _prepare_value = PropertyDescriptor._get_default, Property.prepare_value
_isfinite, _max_extents = holoviews.core.util.isfinite, holoviews.core.util.max_extents
_process_cmap = holoviews.plotting.util.process_cmap
_lookup_options = holoviews.plotting.plot.lookup_options

_made_at_once: dict[type, list[PropertyDescriptor]] = {}
_defaults: dict[tuple[type, str], object] = {}
# These two are emptied after each figure, since their keys come from the user.
_prepared: dict[tuple[int, type, object], object] = {}
_options: dict[object, Options] = {}


def _init(model: HasProps, **properties: Any) -> None:
    """Bokeh makes every list and dictionary of a new model at once. Few are ever read."""
    super(HasProps, model).__init__()
    vars(model).update(_property_values={}, _unstable_default_values={}, _unstable_themed_values={})
    for name, value in properties.items():
        if value is not Undefined and value is not Intrinsic:
            setattr(model, name, value)
    kind = type(model)
    if kind not in _made_at_once:
        _made_at_once[kind] = [
            descriptor
            for descriptor in map(kind.lookup, kind.properties(_with_props=True))
            if descriptor.has_unstable_default(model)
            and not isinstance(descriptor.instance_default(model), PropertyValueContainer)
        ]
    for descriptor in _made_at_once[kind]:
        descriptor._get(model)
    model._initialized = True


def _themed_values(model: HasProps) -> dict[str, Any] | None:
    return vars(model).get("__themed_values__")


def _remembered_default(descriptor: PropertyDescriptor, model: HasProps) -> object:
    key = type(model), descriptor.name
    if _themed_values(model):
        return _get_default(descriptor, model)
    if key in _defaults:
        return _defaults[key]
    default = _get_default(descriptor, model)
    if type(default) in _SCALARS and not descriptor.has_unstable_default(model):
        _defaults[key] = default
    return default


def _remembered_value(kind: Property, owner: Any, name: str, value: object, **hint: Any) -> object:
    """A property checks a colour or a width once, not for each glyph."""
    if type(value) not in _SCALARS or value != value or kind.assertions:
        return _prepare_value(kind, owner, name, value, **hint)
    key = id(kind), type(value), value
    if key in _prepared:
        return _prepared[key]
    prepared = _prepare_value(kind, owner, name, value, **hint)
    if type(prepared) in _SCALARS:
        _prepared[key] = prepared
    return prepared


def _quick_isfinite(value: object) -> bool | np.ndarray:
    if isinstance(value, float | int):
        return math.isfinite(value)
    return value is not None and _isfinite(value)


def _quick_max_extents(extents: list[tuple[Any, ...]], zrange: bool = False) -> tuple[Any, ...]:
    are_numbers = all(isinstance(v, float | int | None) for extent in extents for v in extent)
    if zrange or not extents or not are_numbers:
        return _max_extents(extents, zrange)
    sides = ([v for v in side if v is not None and v == v] for side in zip(*extents, strict=True))
    picks = (min, min, max, max)
    return tuple(pick(side, default=math.nan) for pick, side in zip(picks, sides, strict=True))


def _remembered_options(item: Figure, group: str, backend: str) -> Options:
    if not isinstance(item, holoviews.Element):  # a container's plot depends on what it holds
        return _lookup_options(item, group, backend)
    key = type(item), item.id, item.group, item.label, group
    if key not in _options:
        _options[key] = _lookup_options(item, group, backend)
    return _options[key]


_named_palette = cache(_process_cmap)


def _remembered_palette(cmap: object, count: int | None, categorical: bool) -> list[str]:
    process = _named_palette if isinstance(cmap, str) else _process_cmap
    return list(process(cmap, count, categorical=categorical))


_SHORTCUTS: list[tuple[object, str, Callable[..., Any]]] = [
    (HasProps, "__init__", _init),
    (HasProps, "themed_values", _themed_values),
    (PropertyDescriptor, "_get_default", _remembered_default),
    (Property, "prepare_value", _remembered_value),
    (holoviews.core.util, "isfinite", _quick_isfinite),
    (holoviews.plotting.plot, "isfinite", _quick_isfinite),
    (holoviews.plotting.plot, "lookup_options", _remembered_options),
    (holoviews.core.util, "max_extents", _quick_max_extents),
    (holoviews.plotting.bokeh.element, "process_cmap", _remembered_palette),
]


@contextmanager
def shortcuts() -> Iterator[None]:
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in _SHORTCUTS]
    for shortcut in _SHORTCUTS:
        setattr(*shortcut)
    try:
        yield
    finally:
        for original in originals:
            setattr(*original)
        _prepared.clear()
        _options.clear()
