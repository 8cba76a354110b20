"""Telling that queries are the points of a grid, as np.meshgrid and np.mgrid lay them out."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array, Indices, Mask
from lessons.estimators.queries import Queries


class Grid(NamedTuple):
    axes: list[Array]  # ascending
    directions: tuple[slice, ...]  # how the queries run along each axis
    nesting: list[int]  # the axes, from the one that changes slowest to the fastest

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes))

    @property
    def ends(self) -> Array:
        """The least corner, and the greatest."""
        return np.array([axis[[0, -1]] for axis in self.axes]).T

    @property
    def spacing(self) -> Array:
        """The mean step along each axis."""
        return np.array([(axis[-1] - axis[0]) / (len(axis) - 1) for axis in self.axes])

    def cells(self, indices: Iterable[Indices]) -> Indices:
        """From an index along each axis to the place in a flattened table."""
        return np.asarray(np.ravel_multi_index(tuple(indices), self.shape))

    def covers(self, points: Array, border: Array) -> Mask:
        """Which points lie within the grid, or within a border around it."""
        sides = zip(points.T, self.ends[0] - border, self.ends[1] + border, strict=True)
        return reduce(np.logical_and, ((low <= x) & (x <= high) for x, low, high in sides))

    def padded(self, lines: int | Indices) -> "Grid":
        """With so many more lines at both ends of each axis, at its mean step."""
        counts = np.broadcast_to(lines, len(self.axes))
        beyond = (step * np.arange(1, n + 1) for step, n in zip(self.spacing, counts, strict=True))
        pairs = zip(self.axes, beyond, strict=True)
        return self._replace(axes=[np.hstack([a[0] - b[::-1], a, a[-1] + b]) for a, b in pairs])

    def like_queries(self, table: Array) -> Array:
        """A table with one index per axis, as one value per query."""
        return table[self.directions].transpose(self.nesting).ravel()


def grid_of(x: Queries) -> Grid | None:
    if "grid" not in x.memo:
        x.memo["grid"] = _find_grid(x.points)
    return x.memo["grid"]


def _find_grid(points: Array) -> Grid | None:
    first_change = [int((column != column[0]).argmax()) for column in points.T]
    nesting = sorted(range(len(first_change)), key=lambda axis: -first_change[axis])
    runs = np.array([len(points), *(first_change[axis] for axis in nesting)])
    if runs[-1] != 1 or (runs[:-1] % runs[1:]).any() or (runs[:-1] == runs[1:]).any():
        return None
    axes, directions = [], []
    for axis, column in enumerate(points.T):
        outer, inner = runs[nesting.index(axis) :][:2]
        values = column[:outer:inner]
        direction = slice(None, None, 1 if values[0] < values[1] else -1)
        repeats = column.reshape(-1, len(values), inner) == values[:, None]
        if not (repeats.all() and (np.diff(values[direction]) > 0).all()):
            return None
        axes.append(values[direction].copy())
        directions.append(direction)
    return Grid(axes, tuple(directions), nesting)
