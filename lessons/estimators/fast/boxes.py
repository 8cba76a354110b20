"""The box kernel on a grid, in time N + M.

A box adds its height at its first corner, and adds or takes it away at the others by turns.
Running sums along each axis then fill it in.
"""

import math
from itertools import product

import numpy as np

from lessons.estimators.arrays import WHOLE, Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.cell_counts import bin_finder
from lessons.estimators.fast.grids import Grid


def density(bumps: Bumps, grid: Grid, epsilon: float) -> Array:
    origins = np.clip(0, *grid.ends)  # no farther from any query than 0 is
    lines = [axis - origin for axis, origin in zip(grid.padded(1).axes, origins, strict=True)]
    finders = [bin_finder(cuts, bumps.sample.n) for cuts in lines]
    changes, unit = np.zeros(np.add(grid.shape, 2), np.int64), bumps.heights.sum() / WHOLE
    for some in chunks(bumps.sample.n, 2 * bumps.sample.d):
        part, sides = bumps.only(some), []
        scales = part.scales(epsilon)
        assert scales is not None
        for j, (cuts, find) in enumerate(zip(lines, finders, strict=True)):
            halves = scales * (bumps.h[j] / 2)
            ends = part.sample.points[:, j] - origins[j] + np.array([-halves, halves])
            sides.append(find(ends.clip(cuts[0], cuts[-1])) * math.prod(changes.shape[j + 1 :]))
        heights = (part.heights / unit).astype(np.int64)
        for corner in product((0, 1), repeat=len(sides)):
            cells = sum(side[end] for side, end in zip(sides, corner, strict=True))
            np.add.at(changes.ravel(), cells, -heights if sum(corner) % 2 else heights)
    for axis in range(changes.ndim):
        changes.cumsum(axis, out=changes)
    return changes[tuple(map(slice, grid.shape))] * unit
