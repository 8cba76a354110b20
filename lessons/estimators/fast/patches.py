"""Kernels that end, and narrow Gaussians, on a grid: each bump touches only a small patch of it.

Space is cut into tiles. A tile's samples share a patch, so their bumps are added up before they
reach the grid.
"""

import math
from functools import reduce

import numpy as np

from lessons.estimators.arrays import Array, Indices, Mask
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast import square_factors
from lessons.estimators.fast.grids import Grid
from lessons.estimators.fast.lattice import Groups, Lattice
from lessons.estimators.fast.moments import products

_SIDES = 2.0 ** np.arange(-7, 1, 0.25)  # of a tile, to choose from, in units of the bumps' reach
_BUMPS_PER_TILE = 0.8  # measured: to add a tile's sums to the grid takes as long as so many bumps
_UNEVEN = 1e-10  # in units of u; a stencil that misses the grid by this changes a bump as little
_LONGEST_TILE = 8  # in units of u; |u|^2 cancels by its square, and |u| is then right to 1e-7
_ROOM = 0.002  # in units of u: twice the edge rule's greatest slack
_MOST_PADDING = 10  # times the grid's own size; a stencil then spends most of its time there
_PADDING_PER_BUMP = 0.05  # measured: so much more is made up for by the core
_LARGEST_PADDED = 2**23  # points; bounds the memory of that further padding


def nanoseconds(bumps: Bumps, grid: Grid) -> float:
    """The measured time of `axis_by_axis` for Gaussians."""
    patch = np.minimum(2 * bumps.reaches / grid.spacing + 2, grid.shape).prod()
    return 2e6 + bumps.sample.n * (100 + 8 * patch)


def fits_a_stencil(bumps: Bumps, grid: Grid, epsilon: float) -> bool:
    """Whether the steps are equal, and neither much longer nor much shorter than the bumps."""
    to_u = abs(bumps.whitening) / bumps.narrowest
    misses = [np.ptp(a - a[0] - np.linspace(0, a[-1] - a[0], len(a))) for a in grid.axes]
    miss, step = (math.hypot(*to_u @ steps) for steps in (misses, _tile_sides(bumps, grid, True)))
    margin = bumps.margins(np.clip(0, *grid.ends)[None], epsilon)[0] if bumps.is_window else 1
    padding = (1 + 4 * _needed_reaches(bumps, grid) / grid.spacing / grid.shape).prod()
    repaid = _PADDING_PER_BUMP * bumps.sample.n * (bumps.kernel.profile.parabolas is not None)
    most = _MOST_PADDING + min(repaid, _LARGEST_PADDED / math.prod(grid.shape))
    return miss < min(_UNEVEN, margin) and step < _LONGEST_TILE and padding < most


def by_stencil(bumps: Bumps, grid: Grid, epsilon: float) -> Array:
    """With equal steps, every patch has the same points g, measured from its tile's centre.

    For samples s, |g - s|^2 is then one matrix product. It is needed only at the patch's rim. Its
    core lies under every bump of the tile, and there a kernel of the form (1 - |g - s|^2)^p needs
    only the tile's moments.
    """
    profile = bumps.kernel.profile
    side = np.rint(_tile_sides(bumps, grid, True) / grid.spacing).astype(int)  # in steps
    reach = np.ceil(_needed_reaches(bumps, grid) / grid.spacing).astype(int)
    border = 2 * reach + side
    padded = grid.padded(border)
    tiles, places = _tiles(bumps, grid, side * grid.spacing, reach * grid.spacing)
    starts = (places + 1) * side  # of the patches in the padded grid
    anchors = np.array([axis[starts[:, j] + reach[j]] for j, axis in enumerate(padded.axes)])
    half = side * grid.spacing / 2

    offsets = np.indices((border + 1).tolist()).reshape(len(side), -1)
    g = bumps.standardise(((offsets.T - reach) * grid.spacing - half).T)
    is_rim, is_core = _rim_and_core(bumps, g, half)
    of_points = square_factors.of_queries(g)
    of_rim, of_core, p = of_points[:, is_rim].copy(), of_points[:, is_core], profile.parabolas or 0
    rim, core = padded.cells(offsets[:, is_rim]), padded.cells(offsets[:, is_core])

    table, firsts = np.zeros(padded.shape), padded.cells(starts.T)
    columns = np.arange(len(of_points) ** p)
    moments = np.zeros((len(firsts), len(columns)))
    for own, members, present in tiles.in_teams(len(rim) or 1):
        part, size = bumps.only(members.ravel()), members.shape[1]
        points = part.sample.points.T.reshape(-1, *members.shape)
        steps = np.subtract(points, anchors[:, own, None], order="C")
        s = bumps.standardise(steps - half[:, None, None])
        of_samples = square_factors.of_bumps(s, part.scales(epsilon))
        heights = part.heights.reshape(members.shape) * present
        _add_rows(moments, own * len(columns), columns, _moments(of_samples, heights, p))
        for some in chunks(len(own) if len(rim) else 0, size * len(rim)):
            squares = of_samples[:, some].reshape(len(of_rim), -1).T @ of_rim
            sums = heights[some, None] @ profile(squares).reshape(-1, size, len(rim))
            _add_rows(table, firsts[own[some]], rim, sums)
            del squares  # so that the next batch reuses its memory, which is still in the cache
    for block in chunks(len(core), moments.shape[1] / 4):
        of_block = of_core[:, block]
        of_block = reduce(products, [of_block] * p, of_block[-1:])
        for some in chunks(len(firsts), 2 * of_block.shape[1]):
            _add_rows(table, firsts[some], core[block], moments[some] @ of_block)
    return table[tuple(map(slice, border, -border))]


def axis_by_axis(bumps: Bumps, grid: Grid, epsilon: float) -> Array:
    """On any grid."""
    sides, reaches, d = _tile_sides(bumps, grid, False), bumps.reaches, bumps.sample.d
    tiles, places = _tiles(bumps, grid, sides, reaches)
    lows = grid.ends[0] - 2 * reaches + places * sides
    ends = np.array([lows, lows + sides + 2 * reaches])
    first, stop = np.stack([a.searchsorted(ends[..., j]) for j, a in enumerate(grid.axes)], axis=-1)
    sizes, scales = (stop - first).clip(1), bumps.scales(epsilon)
    table = np.zeros(grid.shape)
    spread = (..., *[None] * d)  # to broadcast as [team, member, x, y, ...]
    for own, members, present in tiles.in_teams(sizes.max(axis=0, initial=1).prod()):
        points = bumps.sample.points.take(members, axis=0)
        heights = bumps.heights[members] * present
        for some in chunks(len(own), members.shape[1] * sizes[own].max(axis=0).prod() / 2):
            shape = sizes[own[some]].max(axis=0)  # one for the whole batch
            corners = np.minimum(first[own[some]], grid.shape - shape)
            offsets = np.indices(shape.tolist(), sparse=True)
            scale = 1 if scales is None else scales[members[some]][spread]
            lines = (a[corners[:, j, None][spread] + offsets[j]] for j, a in enumerate(grid.axes))
            steps = [(line - points[some, :, j][spread]) / scale for j, line in enumerate(lines)]
            terms = ([row[j] * steps[j] for j in row.nonzero()[0]] for row in bumps.whitening)
            squares = reduce(np.add, (np.square(reduce(np.add, of_axis)) for of_axis in terms))
            shapes = bumps.kernel.profile(squares).reshape(*heights[some].shape, -1)
            sums = heights[some, None] @ shapes
            _add_rows(table, grid.cells(corners.T), grid.cells(offsets).ravel(), sums)
            del squares, shapes
    return table


def _add_rows(table: Array, firsts: Indices, offsets: Indices, rows: Array) -> None:
    """Add each row to the flattened table, at its own first place plus the offsets."""
    np.add.at(table.ravel(), (firsts[:, None] + offsets).ravel(), rows.ravel())


def _needed_reaches(bumps: Bumps, grid: Grid) -> Array:
    """A bump need not be followed farther than any sample is from any line of the grid."""
    lows, highs = np.array(bumps.sample.extent).T
    return np.minimum(bumps.reaches, np.maximum(highs - grid.ends[0], grid.ends[1] - lows))


def _rim_and_core(bumps: Bumps, g: Array, half: Array) -> tuple[Mask, Mask]:
    """Which points only some of a tile's bumps may cover, and which ones they all do."""
    leeway = (abs(bumps.whitening) @ half)[:, None]
    nearest = np.linalg.norm((abs(g) - leeway).clip(0), axis=0)
    is_core = np.linalg.norm(abs(g) + leeway, axis=0) < (1 - _ROOM) * bumps.narrowest
    is_core &= bumps.kernel.profile.parabolas is not None
    return (nearest < (1 + _ROOM) * bumps.widest) & ~is_core, is_core


def _moments(of_samples: Array, heights: Array, p: int) -> Array:
    """For each team, the sum of height * (1 - |g - s|^2)^p, as factors of the products of g."""
    if p == 0:
        return heights.sum(axis=1, keepdims=True)
    parabolas = -of_samples
    parabolas[-1] += 1
    others = reduce(products, [parabolas] * (p - 1), heights[None])
    return (others.transpose(1, 0, 2) @ parabolas.transpose(1, 2, 0)).reshape(len(heights), -1)


def _tiles(bumps: Bumps, grid: Grid, sides: Array, border: Array) -> tuple[Groups, Indices]:
    """The samples by tile, and each tile's place among those of the grid and its border."""
    low, high = grid.ends[0] - border, grid.ends[1] + border
    shape = tuple(np.ceil((high - low) / sides).astype(int).tolist())
    lattice = Lattice(low, np.diag(1 / sides), np.zeros(len(low)), shape)
    tiles = lattice.group(bumps.sample.points)
    return tiles, lattice.coordinates(tiles.cells).T


def _tile_sides(bumps: Bumps, grid: Grid, as_stencil: bool) -> Array:
    """Small tiles have small patches and thin rims, but there are many. Each is whole steps."""
    n, reaches, extent = bumps.sample.n, bumps.reaches, grid.ends[1] - grid.ends[0]
    sides = np.rint(_SIDES[:, None] * reaches / grid.spacing).clip(1) * grid.spacing
    spread = np.ptp(bumps.sample.points[:: n // 200 + 1], axis=0)  # so few hold no rare outlier
    tiles = np.minimum((np.minimum(spread, extent) / sides + 1).prod(axis=1), n)
    most = np.inf if as_stencil else 1  # a stencil is not cut off at the grid's border
    patch = np.minimum((2 * reaches + sides) / extent, most).prod(axis=1)
    core = np.clip((2 * reaches - sides) / extent, 0, most).prod(axis=1)
    core *= as_stencil and bumps.kernel.profile.parabolas is not None
    return sides[np.argmin(n * (patch - core) + _BUMPS_PER_TILE * tiles * patch)]
