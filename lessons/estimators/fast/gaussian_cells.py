"""The Gaussian kernel in two or three dimensions, in time N + M.

As in `gaussian_line`, a cell's samples act only through their moments. In axes where the kernel is
round it is a product of one factor per axis, so the moments are carried along one axis at a time:
onto the lines of a grid, or into a polynomial in each cell that holds queries.
"""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise, product

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast import nearby_bumps, patches
from lessons.estimators.fast.grids import Grid
from lessons.estimators.fast.lattice import Groups, Lattice
from lessons.estimators.fast.moments import chebyshev_nodes, powers_of, products, run_starts
from lessons.estimators.queries import Queries

_CELL = 2.25  # in units of h; across it, _TERMS powers fix the kernel to 4e-8
_TERMS = 12
_REACH = 3  # cells; beyond them the kernel has fallen to 1e-10
_STEPS = np.arange(-_REACH, _REACH + 1)
_EXTENT = 2**16  # cells each way from the middle, so that a cell's number is exact in a float
_MAX_MOMENTS = 2**25  # numbers: a quarter of a gigabyte
_NUMBERS_PER_POINT = {2: 8, 3: 60}  # by dimension, for `chunks`; measured

_NODES, _TO_POWERS = chebyshev_nodes(_TERMS)
_AT_NODES = np.exp(-0.5 * (_CELL * (_NODES - _STEPS[:, None, None] - _NODES[:, None])) ** 2)
_TRANSFER = (_TO_POWERS @ _AT_NODES).reshape(-1, _TERMS) @ _TO_POWERS.T

# Measured nanoseconds, by dimension.
_PER_POINT = {2: 60, 3: 300}
_PER_CELL = {2: 15_000, 3: 150_000}
_PER_CALL = 1_000_000
_CHEAPER_ON_A_GRID = 4  # times, for each cell


def nanoseconds_for_points(points: int, d: int) -> float:
    return _PER_CALL + _PER_POINT[d] * points


def nanoseconds_for_cells(bumps: Bumps, on_grid: bool) -> tuple[float, float]:
    """The rest of the time; and, since the cells show it, the share of the pairs that matter."""
    (n, d), (_, groups) = bumps.sample.points.shape, _cells_of(bumps)
    in_reach = min(1.0, 5**d * np.sum((np.diff(groups.starts) / n) ** 2))  # 6 h each way
    if len(groups.cells) * _TERMS**d > _MAX_MOMENTS:
        return math.inf, in_reach
    return _PER_CELL[d] * len(groups.cells) / (_CHEAPER_ON_A_GRID if on_grid else 1), in_reach


def at_points(bumps: Bumps, x: Queries) -> Array:
    lattice, sources = _cells_of(bumps)
    moments = _moments(bumps, lattice, sources)
    targets = lattice.group(x.points, border=_REACH)
    sums = np.zeros(len(x.points))
    step = _MAX_MOMENTS // _TERMS**bumps.sample.d // 8  # the cells on the way take room too
    for first in range(0, len(targets.cells), step):
        starts = targets.starts[first : first + step + 1]
        in_round = targets.cells[first : first + step]
        some = Groups(in_round, starts - starts[0], targets.order[starts[0] :])
        polynomials = _carry(moments, sources.cells, some.cells, lattice.strides)
        for rows, cells, ends in some.in_chunks(_NUMBERS_PER_POINT[bumps.sample.d]):
            powers = _powers(lattice, x.points.take(rows, axis=0), some.cells[cells], ends)
            sums[rows] = _evaluate(polynomials[cells], powers, ends)
    far = bumps.only(sources.left_out)
    return sums + nearby_bumps.density(far, x) if far.sample.n else sums


def on_grid(bumps: Bumps, grid: Grid, epsilon: float) -> Array:
    """Without cov, so that the grid's axes are those of the cells."""
    lattice, sources = _cells_of(bumps)
    cells, values = sources.cells, _moments(bumps, lattice, sources)
    for axis, length in enumerate(lattice.shape):
        # Each row of cells along this axis becomes one, with a value at each line of the grid.
        rows, along = np.divmod(cells, length)
        cells, rows = np.unique(rows, return_inverse=True)
        values = values.reshape(len(values), _TERMS, -1)
        spread = np.zeros((len(cells), values.shape[2], grid.shape[axis]))
        order = along.argsort()
        starts = run_starts(along[order])
        factors = _factors(lattice, grid, axis, along[order[starts]])
        for same, (near, factor) in zip(np.split(order, starts[1:]), factors, strict=True):
            spread[rows[same], :, near] += values[same].transpose(0, 2, 1) @ factor
        values = spread
    far, table = bumps.only(sources.left_out), values.reshape(grid.shape)
    return table + patches.axis_by_axis(far, grid, epsilon) if far.sample.n else table


def _cells_of(bumps: Bumps) -> tuple[Lattice, Groups]:
    sample, to_cells = bumps.sample, bumps.whitening / _CELL

    def lay_out() -> tuple[Lattice, Groups]:
        some = sample.points[:: sample.n // 100 + 1]
        median = np.sort(some, axis=0)[len(some) // 2]
        middle = some[abs((some - median) @ to_cells.T).max(axis=1).argmin()]
        corners = (np.array(list(product(*sample.extent))) - middle) @ to_cells.T
        # Room for the queries in reach of a sample, and for the cells in reach of those.
        first = np.floor(corners.min(axis=0).clip(-_EXTENT)) - 2 * _REACH - 1
        last = np.floor(corners.max(axis=0).clip(None, _EXTENT)) + 2 * _REACH + 1
        lattice = Lattice(middle, to_cells, first, tuple(map(int, last - first + 1)))
        return lattice, lattice.group(sample.points, border=2 * _REACH)

    return sample.recall("cells", lay_out, to_cells.tobytes())


def _powers(lattice: Lattice, points: Array, cells: Indices, ends: Indices) -> Array:
    """[j, axis, point]: t^j, where t is measured from the centre of the point's cell."""
    centres = (lattice.coordinates(cells) + 0.5).repeat(ends[1:] - ends[:-1], axis=1)
    return powers_of(np.subtract(lattice.positions(points), centres, out=centres), _TERMS)


def _moments(bumps: Bumps, lattice: Lattice, sources: Groups) -> Array:
    """[cell, j, k ...]: the sum of height * t_0^j * t_1^k ...; a last cell of zeros is added."""
    sample = bumps.sample
    moments = np.zeros((len(sources.cells) + 1, _TERMS, _TERMS ** (sample.d - 1)))
    for rows, cells, ends in sources.in_chunks(_NUMBERS_PER_POINT[sample.d]):
        powers = _powers(lattice, sample.points.take(rows, axis=0), sources.cells[cells], ends)
        first = powers[:, 0]
        leading = first if sample.weights is None else first * sample.weights.take(rows)
        others = reduce(products, powers.transpose(1, 0, 2)[1:]).T
        moments[cells] += [leading[:, a:b] @ others[a:b] for a, b in pairwise(ends.tolist())]
    moments /= sample.total * bumps.volume
    return moments


def _factors(
    lattice: Lattice, grid: Grid, axis: int, cells: Indices
) -> Iterator[tuple[slice, Array]]:
    """For each cell along one axis: the grid's lines in reach, and what each t^j adds there."""
    with np.errstate(over="ignore"):
        at = (grid.axes[axis] - lattice.origin[axis]) * lattice.to_cells[axis, axis]
    centres = cells + lattice.first[axis] + 0.5
    starts, stops = at.searchsorted([centres - _REACH - 0.5, centres + _REACH + 0.5]).tolist()
    for centre, near in zip(centres, map(slice, starts, stops), strict=True):
        nodes = centre + _NODES[:, None]
        yield near, _TO_POWERS @ np.exp(-0.5 * _CELL**2 * (at[near] - nodes) ** 2)


def _carry(values: Array, cells: Indices, targets: Indices, strides: Indices) -> Array:
    """From the moments in `cells` to the polynomials in `targets`, one axis at a time."""
    needed = [targets]
    for stride in strides[:0:-1]:
        needed.insert(0, np.unique(needed[0][:, None] + stride * _STEPS))
    for stride, wanted in zip(strides, needed, strict=True):
        around = wanted[:, None] + stride * _STEPS
        found = cells.searchsorted(around)
        found[np.append(cells, -math.inf)[found] != around] = -1  # the cell of zeros
        if wanted is not targets:
            reached = found.max(axis=1) >= 0
            wanted, found = wanted[reached], found[reached]
        carried = np.zeros((len(wanted) + 1, values[0].size // _TERMS, _TERMS))
        for some in chunks(len(wanted), len(_STEPS) * values[0].size):
            stack = values.take(found[some], axis=0).reshape(-1, len(_TRANSFER), carried.shape[1])
            np.matmul(stack.transpose(0, 2, 1), _TRANSFER, out=carried[some])
        values, cells = carried, wanted  # the axis that was first is now last
    return values


def _evaluate(polynomials: Array, powers: Array, ends: Indices) -> Array:
    *others, last = powers.transpose(1, 0, 2)
    runs = zip(polynomials, pairwise(ends.tolist()), strict=True)
    values = np.hstack([polynomial @ last[:, a:b] for polynomial, (a, b) in runs])
    for along in reversed(others):
        values = np.einsum("ijk,jk->ik", values.reshape(-1, *along.shape), along)
    return values[0]
