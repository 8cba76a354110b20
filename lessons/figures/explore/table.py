"""Takes columns as they come: with names, empty cells, dates, durations and clock times."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.labels import by_row_labels, column_names
from lessons.estimators.reals import as_numbers
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_bounds
from lessons.figures.explore.quantity import Quantity
from lessons.figures.tally import DUST, Range


@dataclass(frozen=True)
class Table:
    sample: Sample  # the full rows, as numbers
    quantities: list[Quantity]
    empty: int  # how many observations have an empty cell
    bounds: Range | None  # an open end is infinite


def read_table(samples: Any, *, bounds: Any, period: Any, counts: Any) -> Table:
    named = _columns(samples)
    if len(named) > 2:
        raise ValueError(
            f"explore draws one or two columns, not {len(named)} (rows are observations). "
            'Choose some: table[["first", "second"]] or array[:, :2].'
        )
    quantities, columns = zip(*(Quantity.read(*column) for column in named), strict=True)
    is_empty = np.logical_or.reduce([np.isnan(column) for column in columns])
    if is_empty.all():
        raise ValueError("No row is full, so there is nothing to draw. Check the columns' names.")
    first = quantities[0]
    if period is None and first.is_clock and len(columns) == 1 and bounds is None:
        period = 0, 24
    counts = None if counts is None else by_row_labels(counts, samples, "counts")
    points = np.ma.array(np.stack(columns, axis=1))
    points[is_empty] = np.ma.masked
    sample = as_sample(points, counts=counts, period=_ends(period, first))
    for quantity, (low, high) in zip(quantities, sample.extent, strict=True):
        if high - low <= 2 * DUST * abs(low):
            raise ValueError(
                f"Every value of {quantity.name} is {quantity.value(low, abs(low) or 1)}. With no "
                "spread, there is no density to draw. Check that it is the column that you mean."
            )
    empty = is_empty.sum() if counts is None else np.nansum(_flat(counts)[is_empty])
    ends = None if bounds is None else as_bounds(_ends(bounds, first), sample)
    return Table(sample, list(quantities), int(empty), ends)


def _columns(samples: Any) -> list[tuple[str, Any]]:
    """Each column's name and values."""
    if isinstance(samples, pd.DataFrame):
        named = list(samples.items())
    elif names := column_names(samples):
        named = [(name, samples[name]) for name in names]
    elif hasattr(samples, "columns"):  # another library's table
        named = [(name, samples[name]) for name in samples.columns]
    elif np.ndim(samples) == 2:
        named = [(None, column) for column in np.asanyarray(samples).T]
    else:
        named = [(getattr(samples, "name", None), samples)]
    if any(np.ndim(values) != 1 or not len(values) for _, values in named) or not named:
        as_sample(samples)  # it names the fault
    return [
        ("xy"[min(axis, 1)] if name in (None, "") else str(name), values)
        for axis, (name, values) in enumerate(named)
    ]


def _ends(ends: Any, quantity: Quantity) -> tuple[Any, ...] | None:
    if quantity.unit is None or not np.iterable(ends):
        return ends
    return tuple(None if end is None else quantity.number(end) for end in ends)


def _flat(counts: Any) -> Array:
    return as_numbers(counts, "counts")[0].ravel()
