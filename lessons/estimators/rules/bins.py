"""A histogram's bins by name."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.edges import MAX_CELLS, bin_cuts, equal_edges, require_few_cells, slack
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules import bin_widths
from lessons.estimators.rules.bayesian_partition import bayesian_blocks
from lessons.estimators.rules.column import Column, per_axis, require_one_dimension, spread_column
from lessons.estimators.rules.combs import between_values, could_comb, has_comb, without_comb
from lessons.estimators.rules.recording import COLLAPSE, Recording, read
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_name, as_per_axis

BIN_RULES = ("sturges", "scott", "fd", "cv", "auto", "blocks")
MAX_AUTO_BINS = 3000  # per axis: more than a screen has pixels
_FORMULAS = {
    "sturges": bin_widths.sturges,
    "scott": bin_widths.scott,
    "fd": bin_widths.freedman_diaconis,
}


class _Axis(NamedTuple):
    column: Column
    h: float
    x0: float | None  # as given
    recording: Recording | None = None  # if the bins follow it

    def start(self, value: float) -> float:
        """x0, or else the edge for bins that start at `value`."""
        if self.x0 is not None:
            return self.x0
        return self.recording.edge_below(value) if self.recording else value


def select_bin_width(
    samples: ArrayLike | Sample,
    rule: str = "auto",
    *,
    x0: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> Any:
    """The bins' width by "sturges", "scott", "fd", "cv" or "auto": a float, or one per axis.

    Only "cv" depends on the edge `x0`, and it works in one dimension only.

    >>> select_bin_width(range(8), "sturges")
    1.75
    """
    if as_name(rule, BIN_RULES, "bin rule") == "blocks":
        raise ValueError("Bayesian blocks have no one width. Use select_edges.")
    sample = as_sample(samples, weights, counts=counts, period=period)
    return per_axis([_choose(sample, axis, rule, x0).h for axis in range(sample.d)])


def select_edges(
    samples: ArrayLike | Sample,
    rule: str = "auto",
    *,
    x0: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
    period: tuple[float, float] | None = None,
) -> list[Array]:
    """The edges that `Histogram(samples, h=rule)` uses, as one array per axis.

    The last bin is closed. Without `x0` the bins start at the least sample; bins that hold
    whole rounding steps start half a step below it. With a period, they go once round the circle.

    >>> select_edges(range(8), "sturges")
    [array([0.  , 1.75, 3.5 , 5.25, 7.  ])]
    """
    rule, sample = (
        as_name(rule, BIN_RULES, "bin rule"),
        as_sample(samples, weights, counts=counts, period=period),
    )
    if rule == "blocks":
        if x0 is not None:
            raise ValueError("Bayesian blocks choose every edge themselves. Leave x0 out.")
        return [bayesian_blocks(sample)]
    limit = min(MAX_AUTO_BINS, int(MAX_CELLS ** (1 / sample.d))) if rule == "auto" else math.inf
    edges = []
    for index in range(sample.d):
        axis = _choose(sample, index, rule, x0)
        if sample.period:
            edges.append(_round_the_circle(axis, sample.period[0], limit))
        elif axis.column.range / axis.h + 2 > limit:
            edges.append(_joined_bins(axis, int(limit), sample.epsilon))
        else:
            edges.append(_equal_bins(axis, sample.epsilon))
            if rule == "auto" and x0 is None:
                edges[-1] = between_values(read(sample, index), edges[-1])
        require_few_cells(len(along) - 1 for along in edges)
    return edges


def _choose(sample: Sample, index: int, rule: str, x0: ArrayLike | None) -> _Axis:
    if rule == "cv":
        require_one_dimension(sample, "The rule 'cv'", "Choose from sturges, scott, fd, auto.")
    origin = None if x0 is None else float(as_per_axis(x0, sample.d, "x0")[index])
    sample.require_plain_weights()
    column = spread_column(sample, index)
    if rule in _FORMULAS:
        h = _FORMULAS[rule](column, sample.d)
        h = published = float(bin_widths.fitted(np.array([h]), 0, column.period)[0])
        if not could_comb(column, h):
            return _Axis(column, h, origin)

    reading = read(sample, index)
    axis = _Axis(column, column.period or column.range, origin, reading.recording)
    start = axis.start(float(column.values[0]))
    if rule not in _FORMULAS and reading.column.size < 2:
        return axis
    if rule == "auto":
        h = bin_widths.plug_in(reading.column, reading.passband, sample.d)
        return axis._replace(h=without_comb(reading, h, start))
    if rule == "cv":
        h = published = bin_widths.cross_validated(column, 0, origin, sample.epsilon)
        if not reading.is_plain:
            grain = reading.recording.grain
            h = bin_widths.cross_validated(reading.column, grain, start, sample.epsilon)

    as_published = _Axis(column, published, origin)
    first_edge = as_published.start(float(column.values[0]))
    if published * COLLAPSE > h and not has_comb(reading, published, first_edge):
        return as_published
    return axis._replace(h=without_comb(reading, h, start))


def _equal_bins(axis: _Axis, epsilon: float) -> Array:
    low, high = axis.column.values[[0, -1]].tolist()
    edges = equal_edges(low, high, axis.h, axis.start(low), epsilon)
    if axis.x0 is None and high - edges[-2] <= slack(high, axis.h, epsilon, low):
        return np.append(edges[:-2], high)  # no bin for that value alone
    return edges


def _round_the_circle(axis: _Axis, low: float, limit: float) -> Array:
    """Equal bins for one turn, the first of which holds `low`."""
    period = axis.column.period
    count = int(min(round(period / axis.h), limit))
    require_few_cells([count])
    start = axis.start(float(axis.column.values[0]))
    start += period / count * math.floor((low - start) / period * count + 1e-9)
    return np.linspace(start, start + period, count + 1)


def _joined_bins(axis: _Axis, limit: int, epsilon: float) -> Array:
    """At most `limit` bins: the fullest keep their width, and the others are joined."""
    column, h = axis.column, axis.h
    low, high = column.values[[0, -1]]
    # An outlier would be a poor origin: the edges among the other samples would lose digits.
    origin = axis.start(column.bulk[0])
    every = len(column.values) // 2**20 + 1  # enough values to go by
    values = np.append(column.values[::every], high)
    edges = np.unique(origin + h * bin_widths.nearby_edges(values, h, origin))
    edges[0], edges[-1] = min(edges[0], low), max(edges[-1], high)
    cuts = bin_cuts(edges, epsilon, closed=True, origin=origin)
    below = np.append(0, np.cumsum(np.append(column.counts[::every], 1)))
    counts = np.diff(below[values.searchsorted(cuts)])
    occupied = np.flatnonzero(counts)
    fullest = occupied[np.argsort(-counts[occupied], kind="stable")[: (limit - 1) // 3]]
    evenly = np.linspace(0, len(occupied), limit - 2 * len(fullest), endpoint=False).astype(int)
    kept = np.concatenate([fullest, fullest + 1, occupied[evenly], occupied[-1:] + 1])
    return edges[np.unique(kept)]
