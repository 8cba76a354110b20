"""From a histogram's settings to its bins along each axis."""

import math
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from lessons.estimators.arrays import Array, frozen
from lessons.estimators.edges import bin_cuts, equal_edges, require_few_cells, slack
from lessons.estimators.labels import by_column_names
from lessons.estimators.rules import select_edges
from lessons.estimators.sample import Sample
from lessons.estimators.settings import (
    as_count,
    as_edges,
    as_per_axis,
    as_widths,
    require_float_volume,
)

_SAME_LENGTH = 1e-6  # relative; float32, or 2 pi typed to seven digits, is closer than this


class Axis(NamedTuple):
    """The bins along one axis."""

    edges: Array
    h: float | None  # their common width, if they have one
    closed: bool  # whether the last bin holds its right edge
    origin: float
    epsilon: float  # the precision of the samples and the edges
    is_circle: bool = False  # whether the last edge is the first again

    def cuts(self, epsilon: float = 0.0) -> Array:
        """Where the edge rule puts the edges, for values of precision `epsilon`."""
        epsilon = max(epsilon, self.epsilon)
        cuts = bin_cuts(self.edges, epsilon, closed=self.closed, origin=self.origin, h=self.h)
        if self.is_circle:  # no value may fall between the last bin and the first
            cuts[-1] = self.edges[-1] + (self.edges[-1] - cuts[-1])
        return cuts


def choose_axes(sample: Sample, h: Any, x0: Any, bins: Any) -> list[Axis]:
    """One Axis per column of the sample, from `bins`, or else from `h` and `x0`."""
    if sample.names is not None:
        h, x0 = by_column_names(h, sample.names, "h"), by_column_names(x0, sample.names, "x0")
        bins = by_column_names(bins, sample.names, "bins")
    axes = _choose_axes(sample, h, x0, bins)
    require_few_cells([len(axis.edges) - 1 for axis in axes])
    return axes if sample.period is None else [_around(axes[0], *sample.period)]


def volumes(axes: list[Axis]) -> Array:
    """V_j for every cell: the product of its sides."""
    sides = [axis.edges[1:] - axis.edges[:-1] for axis in axes]
    if len(sides) > 1:
        for extreme in np.min, np.max:
            require_float_volume(math.prod(float(extreme(side)) for side in sides))
    return reduce(np.multiply.outer, sides)


def _choose_axes(sample: Sample, h: Any, x0: Any, bins: Any) -> list[Axis]:
    if bins is not None:
        if h is not None or x0 is not None:
            raise ValueError("bins fixes the edges by itself. Give either bins, or h and x0.")
        return _from_bins(sample, bins)
    origins = None if x0 is None else as_per_axis(x0, sample.d, "x0")
    starts = [low for low, _ in _ranges(sample)] if origins is None else origins.tolist()
    if h is None or isinstance(h, str):
        chosen = select_edges(sample, "auto" if h is None else h, x0=origins)
        return [_with_edges(*axis, sample.epsilon) for axis in zip(chosen, starts, strict=True)]
    axes = []
    widths = as_widths(h, sample.d).tolist()
    if sample.period:
        return [_tiling(*sample.period, widths[0], starts[0], sample.epsilon)]
    for (low, high), width, start in zip(sample.extent, widths, starts, strict=True):
        edges = frozen(equal_edges(low, high, width, start, sample.epsilon))
        axes.append(Axis(edges, width, False, start, sample.epsilon))
    return axes


def _from_bins(sample: Sample, bins: Any) -> list[Axis]:
    if isinstance(bins, str):
        raise TypeError(f"bins is a number of bins, or their edges. For a rule, use h={bins!r}.")
    per_axis: list[Any] = list(bins) if sample.d > 1 and np.iterable(bins) else [bins] * sample.d
    if len(per_axis) != sample.d:
        raise ValueError(f"bins needs one entry, a count or edges, for each of {sample.d} axes.")
    counts = [np.size(b) - 1 if np.ndim(b) else as_count(b, "bins") for b in per_axis]
    require_few_cells(counts)
    axes = []
    for entry, count, (low, high) in zip(per_axis, counts, _ranges(sample), strict=True):
        if not np.ndim(entry):
            entry = np.linspace(low, high, count + 1)
            if (entry[1:] <= entry[:-1]).any():
                raise ValueError(f"The samples have no spread to cut into {count} bins. Give h.")
        edges, epsilon = as_edges(entry)
        axes.append(_with_edges(edges, float(edges[0]), max(epsilon, sample.epsilon)))
    return axes


def _ranges(sample: Sample) -> list[tuple[float, float]]:
    return sample.extent if sample.period is None else [sample.period]


def _tiling(low: float, high: float, h: float, x0: float, epsilon: float) -> Axis:
    """Equal bins once around the circle, from the last edge x0 + j*h at or below `low`."""
    bins = (high - low) / h
    require_few_cells([bins])
    if not math.isclose(bins, round(bins), rel_tol=_SAME_LENGTH):
        fits = sorted({(high - low) / max(near(bins), 1) for near in (math.floor, math.ceil)})
        nearest = " or ".join(f"{fit:.8g}" for fit in fits)
        raise ValueError(
            f"Bins of width {h:g} do not fit a whole number of times into the period "
            f"({low:g}, {high:g}). Use h = {nearest}, or give bins."
        )
    h = (high - low) / round(bins)
    start = equal_edges(low, low, h, x0, epsilon)[0]
    return Axis(
        frozen(np.linspace(start, start + (high - low), round(bins) + 1)), h, False, x0, epsilon
    )


def _around(axis: Axis, low: float, high: float) -> Axis:
    """The axis on a circle, where a value is only as exact as the ends of the period are."""
    turns = (axis.edges[-1] - axis.edges[0]) / (high - low)
    is_circle = math.isclose(turns, 1, rel_tol=_SAME_LENGTH)
    if turns > 1 and not is_circle:
        raise ValueError(
            f"The edges in bins span {turns * (high - low):g}, which is more than the period "
            f"({low:g}, {high:g}). Give edges that go around once at most."
        )
    edges = (
        frozen(np.append(axis.edges[:-1], axis.edges[0] + (high - low)))
        if is_circle
        else axis.edges
    )
    origin = max(abs(axis.origin), abs(low), abs(high))
    return axis._replace(edges=edges, closed=not is_circle, origin=origin, is_circle=is_circle)


def _with_edges(edges: Array, origin: float, epsilon: float) -> Axis:
    first, last = float(edges[0]), float(edges[-1])
    h = (last - first) / (len(edges) - 1)
    misses = abs(edges[1:] - edges[:-1] - h)
    equal = misses[misses.argmax()] <= 2 * slack(max(-first, last), h, epsilon)
    return Axis(frozen(edges), h if equal else None, True, origin, epsilon)
