"""Windows and Epanechnikov's kernel on a grid in the plane, one row of the grid at a time.

A bump meets a row in a chord, along which it is level or a parabola. It adds its coefficients where
the chord starts and takes them away where it stops, and a running sum along the row does the rest.
"""

import numpy as np

from lessons.estimators.arrays import EPSILON, Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.cell_counts import bin_finder
from lessons.estimators.fast.grids import Grid, grid_of
from lessons.estimators.queries import Queries

_LONGEST_ROW = 300  # in units of h; parabolas cancel by its square, which leaves an error of 1e-11
_FEW_ROWS = 20  # under a parabola; measured: with fewer, `patches` is quicker


def applies(bumps: Bumps, grid: Grid, epsilon: float) -> bool:
    if bumps.sample.d != 2:
        return False
    if bumps.is_window:  # only in float64 is the edge rule's slack the same all around a window
        return max(epsilon, bumps.sample.epsilon) == EPSILON
    narrowest = (1 if bumps.stretches is None else bumps.stretches.min()) / bumps.whitening[1, 1]
    is_short = np.ptp(grid.axes[1]) < _LONGEST_ROW * narrowest
    is_wide = 2 * bumps.reaches[0] > _FEW_ROWS * grid.spacing[0]
    return bumps.kernel.name == "epanechnikov" and bool(is_short and is_wide)


def density(bumps: Bumps, x: Queries) -> Array:
    grid = grid_of(x)
    assert grid is not None
    low, high = grid.ends[0] - bumps.reaches, grid.ends[1] + bumps.reaches
    points = bumps.sample.points
    near = np.flatnonzero(np.logical_and(*((low <= points) & (points <= high)).T))
    bumps = bumps.only(near[points[near, 0].argsort()])  # then a chunk touches only a few rows
    origin = np.clip(0, *grid.ends[:, 1])  # no farther from any query than 0 is
    across, along = grid.axes[0], grid.axes[1] - origin
    most_rows = (across.searchsorted(across + 2 * bumps.reaches[0]) - np.arange(len(across))).max()
    most_rows = min(most_rows + 1, len(across))
    beyond = 2 * along[[0, -1]] - along[[1, -2]]
    lines_up_to = bin_finder(np.r_[beyond[0], along, beyond[1]], bumps.sample.n * most_rows)
    changes = np.zeros((2 if bumps.is_window else 4, len(across), len(along) + 2))
    for some in chunks(bumps.sample.n, 6 * most_rows):
        part = bumps.only(some)
        first = across.searchsorted(part.sample.points[:, 0] - bumps.reaches[0])
        rows = np.minimum(first, len(across) - most_rows) + np.arange(most_rows)[:, None]
        middles, halves, terms = _chords(part, across.take(rows), origin)
        rows *= changes.shape[2]
        start, stop = (
            (rows + lines_up_to(ends.clip(*beyond, out=ends))).ravel()
            for ends in (middles - halves, middles + halves)
        )
        for table, term in zip(changes.reshape(len(changes), -1), terms, strict=True):
            np.add.at(table, start, term)
            np.subtract.at(table, stop, term)
    covering, *coefficients = changes[..., : len(along)].cumsum(axis=2)
    values = sum(factor * along**power for power, factor in enumerate(coefficients))
    return grid.like_queries(values * (covering > 0))  # exactly 0 where no bump is


def _chords(bumps: Bumps, across: Array, origin: float) -> tuple[Array, Array, list[Array | float]]:
    """For each row and sample: the chord's middle, half its length, and what it adds.

    It adds 1 to the number of chords, and then its factor of each power of y.
    """
    points, ((scale_x, _), (shear, scale_y)) = bumps.sample.points, bumps.whitening
    radii = bumps.kernel.radius * (1 if bumps.stretches is None else bumps.stretches)
    if bumps.is_window:
        radii = radii + bumps.margins(points, EPSILON)
    steps = across - points[:, 0]
    middles = points[:, 1] - origin - (steps * (shear / scale_y) if shear else 0)
    room = radii * radii - np.square(steps * scale_x)
    if bumps.kernel.name == "box":
        halves = (room >= 0) * (radii / scale_y)
    else:
        halves = np.sqrt(np.maximum(room, 0, out=room), out=room) / scale_y
    if bumps.is_window:
        terms = [bumps.heights]
    else:
        bend = bumps.heights * (scale_y / radii) ** 2
        terms = [bend * (halves * halves - middles * middles), 2 * bend * middles, -bend]
    return middles, halves, [1.0, *(np.broadcast_to(term, across.shape).ravel() for term in terms)]
