"""Points grouped by the cells of a lattice. Only occupied cells are kept."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.chunks import chunks


class Groups(NamedTuple):
    cells: Indices  # the numbers of the occupied cells, ascending
    starts: Indices  # where each cell starts in `order`, and where the last one ends
    order: Indices  # the rows of the points, cell by cell, and then of those in no cell

    @property
    def left_out(self) -> Indices:
        return self.order[self.starts[-1] :]

    def in_chunks(self, cost: float) -> Iterator[tuple[Indices, slice, Indices]]:
        """Some rows, the cells that they are in, and where each of these cells starts and ends."""
        for some in chunks(self.starts[-1], cost):
            first, last = self.starts.searchsorted((some.start, some.stop - 1), side="right")
            ends = self.starts[first - 1 : last + 1] - some.start
            ends[0], ends[-1] = 0, some.stop - some.start
            yield self.order[some], slice(first - 1, last), ends


class Lattice(NamedTuple):
    """Equal cells, numbered with the first axis running fastest."""

    origin: Array
    to_cells: Array  # the matrix from a step in space to a step in cells
    first: Array  # the least coordinates of a cell
    shape: tuple[int, ...]

    def positions(self, points: Array) -> Array:
        """In units of cells, shape (d, number of points); a cell's corner is its coordinates."""
        positions = self.to_cells @ np.subtract(points.T, self.origin[:, None], order="C")
        positions -= self.first[:, None]
        return positions

    def coordinates(self, cells: Indices) -> Indices:
        return np.array(np.unravel_index(cells, self.shape, order="F"))

    @property
    def strides(self) -> Indices:
        return np.cumprod((1, *self.shape[:-1]))

    def group(self, points: Array, border: int = 0) -> Groups:
        """Points beyond the lattice, or in its outermost `border` cells, are left out."""
        size, strides = math.prod(self.shape), self.strides.astype(float)
        limits = np.array(self.shape)[:, None] - border
        numbers = np.empty(len(points), dtype=np.intp)
        with np.errstate(over="ignore", invalid="ignore"):  # points may be anywhere
            for rows in chunks(len(points), 8):
                at = self.positions(points[rows])
                found = strides @ np.floor(at, out=at)
                if not (at.min() >= border and (at.max(axis=1, keepdims=True) < limits).all()):
                    found[~((at >= border) & (at < limits)).all(axis=0)] = size
                numbers[rows] = found
        if size < 8 * len(points):  # counting then beats sorting
            counts = np.bincount(numbers)
            cells = np.flatnonzero(counts)
            counts, ranks = counts[cells], np.empty(size + 1, np.min_scalar_type(len(cells)))
            ranks[cells] = np.arange(len(cells))
            order = ranks.take(numbers).argsort(kind="stable")  # a radix sort, up to 16 bits
        else:
            cells, counts = np.unique(numbers, return_counts=True)
            order = numbers.argsort()
        return Groups(cells[cells < size], np.append(0, counts[cells < size].cumsum()), order)
