"""Points grouped by the cells of a lattice. Only occupied cells are kept."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy

from lessons.estimators.arrays import Array, Indices, Mask
from lessons.estimators.chunks import NUMBERS_AT_ONCE, chunks

_CELLS_PER_POINT = 8  # measured: with more, it is quicker to find the occupied ones by sorting
_TEAM_SIZES = np.unique(np.geomspace(1, 256, 21).round().astype(int))  # about 13% then stand empty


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

    def in_teams(self, cost: float) -> Iterator[tuple[Indices, Indices, Mask]]:
        """Batches of teams of one size: each team's cell, its rows, and which of them are real.

        A cell's rows make as few teams as memory allows, if each row needs `cost` numbers.
        """
        largest = _TEAM_SIZES[: max(1, _TEAM_SIZES.searchsorted(4 * NUMBERS_AT_ONCE / cost))][-1]
        teams = -(-np.diff(self.starts) // largest)
        own = np.arange(len(teams)).repeat(teams)
        starts = self.starts[own] + largest * (np.arange(len(own)) - (teams.cumsum() - teams)[own])
        counts = np.diff(starts, append=self.starts[-1])
        sizes = _TEAM_SIZES[_TEAM_SIZES.searchsorted(counts)]
        for size in np.unique(sizes):
            alike, ranks = np.flatnonzero(sizes == size), np.arange(size)
            for some in map(alike.__getitem__, chunks(len(alike), 4 * size)):
                rows = self.order.take(starts[some, None] + ranks, mode="clip")
                present = ranks < counts[some, None]
                yield own[some], np.where(present, rows, rows[:, :1]), present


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
        if size < _CELLS_PER_POINT * len(points):
            cells = np.arange(size + 1)
        else:
            cells, numbers = np.unique(numbers, return_inverse=True)
        # A table with a mark in each point's column. To read it by rows is a counting sort.
        marks = np.ones(len(points), bool), numbers, np.arange(len(points) + 1)
        table = scipy.sparse.csc_array(marks, shape=(len(cells), len(points))).tocsr()
        occupied = np.flatnonzero((np.diff(table.indptr) > 0) & (cells < size))
        starts = np.append(0, table.indptr[occupied + 1])
        return Groups(cells[occupied], starts, table.indices)
