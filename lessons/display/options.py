"""Reads the options of each element and overlay, and tells which of them look alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import holoviews as hv
import numpy as np
import pandas as pd

from lessons.display.internals.documents import as_number
from lessons.display.internals.objects import Figure, has_options_by_name, options_of

# The browser sets these for each frame, so frames that differ only in them share a plot.
PER_FRAME = ("title", "xlim", "ylim")

Ends = tuple[float | None, float | None]


@dataclass(eq=False)
class Traits:
    """All about an item but its data, label and title. Equal traits are one object."""

    kind: type
    options: dict[str, Any]
    look: object  # equal for two items if swapping numbers and limits turns one into the other
    labels: tuple[str, ...]  # of its dimensions
    limits: tuple[Ends, ...]  # its xlim and ylim
    ranges: tuple[Ends, ...]  # of its first two dimensions
    has_nodata: bool


class Options:
    """Looks options up once for each style, since frames share most of theirs."""

    def __init__(self) -> None:
        self._name_matters: dict[object, bool] = {}
        self._by_item: dict[object, tuple[Traits, str | None]] = {}
        self._by_style: dict[object, tuple[dict[str, Any], object]] = {}
        self._by_value: dict[object, Traits] = {}
        self._looks: dict[object, int] = {}

    def of(self, item: Figure) -> tuple[Traits, str | None]:
        """The item's traits and its `title` option. The item must outlive this object's use."""
        style: tuple[object, ...] = (type(item), item.id)
        if style not in self._name_matters:
            self._name_matters[style] = has_options_by_name(item)
        if self._name_matters[style]:
            style += (item.group, item.label)
        key = (style, id(item.kdims), id(item.vdims))
        if key not in self._by_item:
            if style not in self._by_style:
                options = options_of(item)
                settings = (
                    _setting(*pair) for pair in sorted(options.items()) if pair[0] not in PER_FRAME
                )
                self._by_style[style] = options, tuple(settings)
            options, fixed = self._by_style[style]
            self._by_item[key] = self._traits(item, options, fixed), options.get("title")
        return self._by_item[key]

    def _traits(self, item: Figure, options: dict[str, Any], fixed: object) -> Traits:
        dimensions = item.kdims + item.vdims
        names = tuple(
            (d.name, d.label, d.unit, d.value_format, d.type, d.nodata) for d in dimensions
        )
        extents = getattr(item, "extents", None) if isinstance(item, hv.Element) else None
        look = self._looks.setdefault((type(item), fixed, names, extents), len(self._looks))
        spans = tuple((d.range, d.soft_range, tuple(d.values)) for d in dimensions)
        limits = tuple(_ends(options.get(name)) for name in ("xlim", "ylim"))
        key = (look, spans, limits)
        if key not in self._by_value:
            # An NdOverlay's or a grid's dimensions are not its axes.
            axes = dimensions if isinstance(item, hv.Element) else []
            ranges = tuple(_ends(d.range) for d in axes[:2]) + ((None, None),) * 2
            labels = tuple(d.label for d in axes)
            has_nodata = any(
                v is not None for v in [options.get("nodata"), *(d.nodata for d in axes)]
            )
            self._by_value[key] = Traits(
                type(item), options, look, labels, limits, ranges[:2], has_nodata
            )
        return self._by_value[key]


def first(name: str, traits: tuple[Traits, ...]) -> Any:
    """The option as the first item that has it sets it, or None."""
    return next((t.options[name] for t in traits if t.options.get(name) is not None), None)


def _setting(name: str, value: object) -> tuple[str, object]:
    return name, value.tobytes() if isinstance(value, np.ndarray) else repr(value)


def _ends(pair: Sequence[object] | None) -> Ends:
    low, high = (None, None) if pair is None else pair
    return finite(low), finite(high)


def finite(end: Any) -> float | None:
    """The end of an axis as a number, or None if it is open or a category."""
    end = None if isinstance(end, str) or pd.isna(end) else as_number(end)
    return float(end) if end is not None and math.isfinite(end) else None
