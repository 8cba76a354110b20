"""Adaptive kernels that are polynomials on a window, in one dimension, within an octave of widths.

Along the sorted queries, each bump adds its coefficients where its window starts, and takes them
away where it stops. As in `polynomial_line`, they are measured from the centre of a nearby cell.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.polynomial.polynomial import polyval

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.chunks import chunks
from lessons.estimators.fast.moments import powers_of
from lessons.estimators.fast.ordered import around
from lessons.estimators.fast.polynomial_line import pieces_of
from lessons.estimators.queries import Queries


def add_up(bumps: Bumps, widths: Array, queries: Queries, cumulative: bool) -> Array:
    (width,) = widths
    bumps = bumps.only(bumps.sample.points[:, 0].argsort())  # searches in order are much quicker
    ascending, places = queries.ascending
    x, radius = ascending.points[:, 0], bumps.kernel.radius
    scales = bumps.scales(queries.epsilon)
    assert bumps.stretches is not None and scales is not None
    widths, radii = width * bumps.stretches, radius * width * scales
    pieces = pieces_of(bumps.kernel.profile, cumulative)
    terms = len(pieces[0])
    cell = 2.0 ** math.ceil(math.log2(2.02 * radius * widths.max()))  # a window meets two at most
    changes = np.zeros((terms, len(x) + 1))
    opened, passed = np.zeros(len(x) + 1), np.zeros(len(x) + 1)
    for rows in chunks(bumps.sample.n, terms):
        values, h, shares = bumps.sample.points[rows, 0], widths[rows], bumps.sample.shares[rows]
        low, high = around(values, np.outer([-1, 1], radii[rows]), abs(values / h).max())
        start, stop = x.searchsorted(low), x.searchsorted(high, side="right")
        np.add.at(opened, start, 1.0)
        np.add.at(opened, stop, -1.0)
        np.add.at(passed, stop, shares)
        ends = [start, stop] if len(pieces) == 1 else [start, x.searchsorted(values), stop]
        border = np.rint(values / cell)
        split = x.searchsorted(border * cell)
        units = powers_of(cell / h, terms, shares if cumulative else shares * (width / h))
        for piece, (first, last) in zip(pieces[::-1], pairwise(ends), strict=True):
            middle = np.minimum(np.maximum(split, first), last)
            for centre, begin, end in (-0.5, first, middle), (0.5, middle, last):
                t = (values / cell - border - centre) * (cell / h)
                coefficients = piece.T @ powers_of(t, terms) * units
                for row, factors in zip(changes, coefficients, strict=True):
                    np.add.at(row, begin, factors)
                    np.add.at(row, end, -factors)
    from_centres = x / cell - np.floor(x / cell) - 0.5
    sums = polyval(from_centres, changes[:, :-1].cumsum(axis=1), tensor=False)
    sums *= opened[:-1].cumsum() > 0  # exactly 0 beyond every window
    sums = sums / bumps.kernel.volume() + passed[:-1].cumsum() if cumulative else sums
    return sums[None, places]
