"""Holds each distinct array of a figure once, and writes them all as one run of bytes."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons.display.internals.documents import as_number
from lessons.display.tex import plain

MAX_BYTES = 200_000_000
# Whole numbers below this are exact in float32.
_EXACT_IN_FLOAT32 = 2**24


@dataclass(eq=False, slots=True)
class Column:
    """An array of floats. `Columns.measure` fills in what axes and summaries need."""

    index: int
    values: NDArray[np.float64]
    needs_float64: bool = False
    low: float = math.inf
    high: float = -math.inf
    magnitude: float = 0.0  # the sum of the finite absolute values


Scalar = str | float | None
Interned = Scalar | Column | list["Interned"]


class Columns:
    def __init__(self) -> None:
        self._known: dict[tuple[tuple[int, ...], bytes], Column] = {}
        self._bytes = 0

    def intern(self, values: Any) -> Interned:
        """`values` with every array of numbers or dates replaced by its Column."""
        if isinstance(values, str) or not hasattr(values, "__len__"):
            return as_json_value(values)
        if _is_nested(values):
            return [self.intern(part) for part in values]
        is_masked = isinstance(values, np.ma.MaskedArray)
        array = values.astype(float).filled(np.nan) if is_masked else np.asarray(values)
        if array.dtype.kind in "mM":
            return self.column((array - np.zeros((), array.dtype)) / np.timedelta64(1, "ms"))
        if array.dtype.kind in "biuf":
            return self.column(array)
        parts = [self.intern(part) for part in array.tolist()]
        if any(isinstance(part, str | list | Column) for part in parts):
            return parts
        return self.column(np.array(parts, dtype=float))

    def column(self, numbers: NDArray[Any]) -> Column:
        values = np.asarray(numbers, dtype=np.float64)
        key = (values.shape, values.tobytes())
        column = self._known.get(key)
        if column is None:
            self._bytes += values.nbytes
            if self._bytes > MAX_BYTES:
                raise ValueError(
                    f"This figure holds more than {MAX_BYTES // 8:,} numbers, too many for a "
                    "browser. Draw fewer points in each frame, or fewer frames."
                )
            column = self._known[key] = Column(len(self._known), values)
        return column

    def _batches(self) -> Iterator[tuple[list[Column], NDArray[np.float64]]]:
        """Columns of one size and width as the rows of a table: NumPy's calls cost most."""
        alike = defaultdict(list)
        for column in self._known.values():
            alike[column.values.size, column.needs_float64].append(column)
        for (size, _), columns in alike.items():
            rows = max(1, 50_000 // max(size, 1))
            for batch in (columns[i : i + rows] for i in range(0, len(columns), rows)):
                yield batch, np.array([column.values.ravel() for column in batch])

    def measure(self) -> None:
        for batch, table in self._batches():
            finite = np.isfinite(table)
            lows = table.min(axis=1, where=finite, initial=np.inf)
            highs = table.max(axis=1, where=finite, initial=-np.inf)
            magnitudes = np.abs(table).sum(axis=1, where=finite)
            sizes = np.maximum(-lows, highs)
            # Dates, counts and codes are large whole numbers, and every digit of them is read.
            float32_will_do = (sizes > 1e-30) & (
                sizes < np.minimum(_EXACT_IN_FLOAT32, 1e3 * (highs - lows))
            )
            measures = (lows, highs, magnitudes, float32_will_do)
            for column, low, high, magnitude, will_do in zip(
                batch, *(m.tolist() for m in measures), strict=True
            ):
                column.low, column.high, column.magnitude = low, high, magnitude
                column.needs_float64 |= not will_do

    def encode(self) -> tuple[list[list[object]], bytes]:
        """Each array's (bytes per number, offset, shape), and the bytes of all of them."""
        places: list[list[object]] = [[]] * len(self._known)
        chunks, offset = [], 0
        for batch, table in self._batches():
            width = 8 if batch[0].needs_float64 else 4
            chunks.append(_compressible(table.astype(f"<f{width}")))
            for column in batch:
                places[column.index] = [width, offset, column.values.shape]
                offset += width * column.values.size
        return places, b"".join(chunks)


def _compressible(table: NDArray[Any]) -> bytes:
    """The second differences of each row's bits, byte by byte: lossless, and mostly zeros."""
    words = table.view("<u4").reshape(*table.shape, table.itemsize // 4)
    for _ in range(2):
        words[:, 1:] -= words[:, :-1]
    return words.view(np.uint8).transpose(0, 2, 1).tobytes()


def as_json_value(value: object) -> Scalar:
    """One value as JSON can hold it. Bokeh leaves a line, an edge or a text at null undrawn."""
    if isinstance(value, str):
        return plain(value)
    if pd.isna(value):
        return None
    value = as_number(value)
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, int) else str(value)


def _is_nested(values: object) -> bool:
    return isinstance(values, list | tuple) and any(hasattr(v, "__len__") for v in values[:1])


def columns_in(value: Interned) -> Iterator[Column]:
    """The Columns in what `Columns.intern` returned."""
    if isinstance(value, Column):
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from columns_in(part)
