"""Kernels that end, on a grid: each bump touches only a small patch of it.

Space is cut into tiles, and a tile's samples into teams. A team shares a patch, so its bumps are
added up before they reach the grid. Teams of one size are computed together.
"""

import math
from collections.abc import Iterator
from functools import reduce

import numpy as np

from lessons.estimators.arrays import Array, Indices, Mask
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import NUMBERS_AT_ONCE, chunks
from lessons.estimators.fast.all_pairs import shapes
from lessons.estimators.fast.grids import Grid, grid_of
from lessons.estimators.fast.lattice import Groups, Lattice
from lessons.estimators.queries import Queries

_SIDES = 2.0 ** np.arange(-5, 1.5, 0.25)  # of a tile, to choose from, in units of the bumps' reach
_BUMPS_PER_TILE = 3  # measured: to add a tile's sums to the grid takes as long as so many bumps
_LARGEST_TEAM = 32  # by then, adding its sum to the grid takes little of its time
_UNEVEN = 1e-10  # in units of u; a stencil that misses the grid by this changes a bump as little
_LONGEST_STENCIL = 10  # in units of u; |u|^2 cancels by its square, and |u| is then right to 2e-7

# Some teams; their patches' cells in the flat table, by [team, point]; and |u|^2 at these cells,
# by [team, member, point].
Batches = Iterator[tuple[slice, Indices, Array]]


def density(bumps: Bumps, x: Queries) -> Array:
    grid = grid_of(x)
    assert grid is not None
    tiles, first, stop = _tiles_and_patches(bumps, grid)
    largest = (stop - first).max(axis=0, initial=1)
    batches = _by_stencil if _fits_a_stencil(bumps, grid, largest) else _axis_by_axis
    margins = bumps.margins(grid.points(), x.epsilon) if bumps.is_window else None
    table = np.zeros(math.prod(grid.shape))
    for own, members in _teams(tiles, (stop - first).min(axis=1) > 0, largest.prod()):
        points, heights = bumps.sample.points.take(members, axis=0), bumps.heights[members]
        for some, cells, squares in batches(bumps, grid, points, first[own], stop[own]):
            stretches = None if bumps.stretches is None else bumps.stretches[members[some], None]
            slack = None if margins is None else margins[cells][:, None]
            sums = heights[some, None] @ shapes(bumps, squares, stretches, slack)
            np.add.at(table, cells.ravel(), sums.ravel())
            del squares  # so that the next batch reuses its memory, which is still in the cache
    return grid.like_queries(table.reshape(grid.shape))


def _axis_by_axis(
    bumps: Bumps, grid: Grid, points: Array, first: Indices, stop: Indices
) -> Batches:
    """On any grid, and exact enough for the edge rule."""
    teams, size, d = points.shape
    for some in chunks(teams, size * (stop - first).max(axis=0).prod() / 2):
        corners, shape = _one_shape(grid, first[some], stop[some])
        offsets = np.indices(shape.tolist(), sparse=True)
        spread = (..., *[None] * d)  # to broadcast as [team, member, x, y, ...]
        steps = [
            axis[corners[:, j, None][spread] + offsets[j]] - points[some, :, j][spread]
            for j, axis in enumerate(grid.axes)
        ]
        terms = ([row[j] * steps[j] for j in row.nonzero()[0]] for row in bumps.whitening)
        squares = (np.square(reduce(np.add, of_one_axis)) for of_one_axis in terms)
        cells = grid.cells(corners.T)[:, None] + grid.cells(offsets).ravel()
        yield some, cells, reduce(bumps.kernel.join, squares).reshape(len(cells), size, -1)


def _by_stencil(bumps: Bumps, grid: Grid, points: Array, first: Indices, stop: Indices) -> Batches:
    """With equal steps, every patch has the same points g, measured from its centre.

    For samples s, |g - s|^2 = |g|^2 - 2 g.s + |s|^2 is then one matrix product.
    """
    corners, shape = _one_shape(grid, first, stop)
    middles = corners + shape // 2
    centres = np.array([axis[middles[:, j]] for j, axis in enumerate(grid.axes)])
    s = bumps.standardise(np.subtract(np.moveaxis(points, -1, 0), centres[..., None], order="C"))
    offsets = np.indices(shape.tolist()).reshape(len(shape), -1)
    g = bumps.standardise(((offsets.T - shape // 2) * grid.spacing).T)
    gaps = g.T - g.T.clip(s.min(axis=(1, 2)), s.max(axis=(1, 2)))
    radius = bumps.kernel.radius * (1 if bumps.stretches is None else bumps.stretches.max())
    in_reach = np.linalg.norm(gaps, axis=1) <= radius  # the patch's corners are not
    g, offsets = g[:, in_reach], grid.cells(offsets[:, in_reach])
    of_points = np.array([*(-2 * g), np.ones(g.shape[1]), np.square(g).sum(axis=0)])
    of_samples = np.array([*s, np.square(s).sum(axis=0), np.ones(s.shape[1:])])
    (teams, size, _), starts = points.shape, grid.cells(corners.T)[:, None]
    for some in chunks(teams, size * len(offsets)):
        cells, batch = starts[some] + offsets, of_samples[:, some].reshape(len(of_points), -1)
        yield some, cells, (batch.T @ of_points).reshape(len(cells), size, -1)


def _fits_a_stencil(bumps: Bumps, grid: Grid, shape: Indices) -> bool:
    to_u = abs(bumps.whitening) / (1 if bumps.stretches is None else bumps.stretches.min())
    misses = [np.ptp(a - a[0] - np.linspace(0, a[-1] - a[0], len(a))) for a in grid.axes]
    miss, length = (math.hypot(*to_u @ steps) for steps in (misses, shape * grid.spacing))
    return not bumps.is_window and miss < _UNEVEN and length < _LONGEST_STENCIL


def _one_shape(grid: Grid, first: Indices, stop: Indices) -> tuple[Indices, Indices]:
    """The patches grown to one shape, within the grid: their corners, and that shape."""
    shape = (stop - first).max(axis=0)
    return np.minimum(first, grid.shape - shape), shape


def _teams(tiles: Groups, wanted: Mask, patch: int) -> Iterator[tuple[Indices, Indices]]:
    """Each team's tile, and its samples by [team, member]. The size halves until none is left."""
    size = int(np.clip(4 * NUMBERS_AT_ONCE // patch, 1, _LARGEST_TEAM))  # bounds the memory
    left = np.diff(tiles.starts) * wanted
    while left.any():
        teams, left = np.divmod(left, size)
        own = np.arange(len(teams)).repeat(teams)
        rank = np.arange(len(own)) - (teams.cumsum() - teams)[own]  # among the teams of its tile
        starts = tiles.starts[own] + left[own] + size * rank
        for some in chunks(len(own), 4 * size):
            yield own[some], tiles.order[starts[some, None] + np.arange(size)]
        size //= 2


def _tiles_and_patches(bumps: Bumps, grid: Grid) -> tuple[Groups, Indices, Indices]:
    """The samples by tile, and where each tile's patch starts and stops, by [tile, axis]."""
    reaches = bumps.reaches
    low, high = grid.ends[0] - reaches, grid.ends[1] + reaches
    sides = np.maximum(_best_side(bumps, grid) * reaches, (high - low) / grid.shape)
    sides = np.rint(sides / grid.spacing).clip(1) * grid.spacing  # all tiles then lie alike
    shape = tuple(np.ceil((high - low) / sides).astype(int).tolist())
    lattice = Lattice(low, np.diag(1 / sides), np.zeros(len(low)), shape)
    tiles = lattice.group(bumps.sample.points)
    corners = low + lattice.coordinates(tiles.cells).T * sides
    ends = np.array([corners - reaches, corners + sides + reaches])
    found = [axis.searchsorted(ends[..., j]) for j, axis in enumerate(grid.axes)]
    first, stop = np.stack(found, axis=-1)
    return tiles, first, stop


def _best_side(bumps: Bumps, grid: Grid) -> float:
    """Small tiles have small patches, but there are many of them."""
    n, sides = bumps.sample.n, _SIDES[:, None] * bumps.reaches
    extent = grid.ends[1] - grid.ends[0]
    spread = np.ptp(bumps.sample.points[:: n // 200 + 1], axis=0)  # so few hold no rare outlier
    tiles = np.minimum((np.minimum(spread, extent) / sides + 1).prod(axis=1), n)
    share_of_grid = np.minimum((sides + 2 * bumps.reaches) / extent, 1).prod(axis=1)
    return float(_SIDES[np.argmin(share_of_grid * (n + _BUMPS_PER_TILE * tiles))])
