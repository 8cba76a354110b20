"""Sums of a Gaussian, or its derivatives, over all pairs of samples, in time linear in N.

The plug-in rules and least-squares cross-validation need nothing else from the sample. Such a sum
depends only on the distances between samples, and only on those within a few widths. So they are
tallied once for each band of widths, on a grid that skips the empty stretches.
"""

import math
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from scipy.fft import dct, rfft

from lessons.estimators.arrays import Array
from lessons.estimators.chunks import chunks
from lessons.estimators.rules.column import Column
from lessons.estimators.rules.search import plausible_widths
from lessons.estimators.rules.spectrum import EVERYTHING, Passband

BAND = 4  # one tally serves widths from g to 4 g,
CELLS_PER_WIDTH = 5  # on cells of g / 5,
REACH = 8 * BAND * CELLS_PER_WIDTH  # out to 8 of the largest width, in cells
FREQUENCIES = np.linspace(0, np.pi, REACH + 1)  # in radians per cell
CIRCLE_CELLS = 2**13  # a width too small for so many cells finds few pairs across the circle's cut
# The cubic B-spline that shares a sample among four cells: one row of coefficients for each.
SPLINE = np.array([[1, -3, 3, -1], [4, 0, -6, 3], [1, 3, 3, -3], [0, 0, 0, 1]]) / 6


class PairSums:
    """Call it with (g, s) for the sum over all i, j of w_i w_j (-1)^s phi^(2s)((x_i - x_j) / g).

    phi is the standard normal density and w the shares. Divided by g^(2s + 1), that estimates
    R(p^(s)), the roughness of the density's derivative s. The pairs i != j count only within the
    `passband`. With `bounds`, samples also pair with mirror images; on a circle, with every turn.
    """

    def __init__(
        self, column: Column, passband: Passband = EVERYTHING, bounds: Iterable[float] = ()
    ) -> None:
        self.column = column
        self.passband = passband
        # On either side, a limit of censoring is nearer than any bound.
        sides = {end >= column.values[-1]: end for end in (*bounds, *passband.limits)}
        self._bounds = [end for end in sides.values() if math.isfinite(end)]
        self._unit = column.spread
        self._spectra: dict[int, tuple[Array, Array]] = {}

    def __call__(self, g: float, s: int = 0) -> float:
        # By Parseval's theorem, the sum over i != j is an integral over their power spectrum.
        frequencies, power = self._spectrum(g)
        u2 = np.square(g * frequencies)
        others = g * float(power.dot(u2**s * np.exp(-0.5 * u2)))
        # Images of images, left out, would keep it above 0; on a flat circle it is all but 0.
        return max(others + self.with_itself(g, s), gaussian_peak(s) / self.column.size / 1000)

    def with_itself(self, g: float, s: int = 0) -> float:
        """The part of the sum that has i = j."""
        period = self.column.period
        if not period or g < period / 12:  # a sample does not reach itself round the circle
            return gaussian_peak(s) / self.column.size
        u2 = (2 * np.pi * g / period * np.arange(-24, 25)) ** 2
        return g / period * float(np.sum(u2**s * np.exp(-u2 / 2))) / self.column.size

    @cached_property
    def plausible_widths(self) -> tuple[float, float]:
        return plausible_widths(self.column, self.passband.least_h)

    def _spectrum(self, g: float) -> tuple[Array, Array]:
        """Frequencies, and there the power of the pairs i != j times a quadrature's weights."""
        column = self.column
        if column.period and g * CIRCLE_CELLS > CELLS_PER_WIDTH * column.period:
            frequencies, power = self._fourier_series
            needed = int(2 * column.period / g) + 2  # out to u = 4 pi
            return frequencies[:needed], power[:needed]
        band = math.floor(math.log(max(g, 2 * np.pi / self.passband.cutoff) / self._unit, BAND))
        if band not in self._spectra:
            cell = self._unit * BAND**band / CELLS_PER_WIDTH
            lags, lone_power = _tally_lags(column, cell)
            for bound in self._bounds:
                lags += _tally_mirrored_lags(column, cell, bound)
            power = dct(lags, type=1) / _spline_power(FREQUENCIES) + lone_power
            power = (power - 1 / column.size) * self.passband.gain(FREQUENCIES / cell)
            power[[0, -1]] /= 2  # the trapezoid rule
            self._spectra[band] = FREQUENCIES / cell, power / (REACH * cell)
        return self._spectra[band]

    @cached_property
    def _fourier_series(self) -> tuple[Array, Array]:
        """On a circle the integral is a sum, over the waves that fit round it."""
        column, cell = self.column, self.column.period / CIRCLE_CELLS
        grid = np.zeros(CIRCLE_CELLS + 4)
        for rows in chunks(len(column.values)):
            _spread(grid, (column.values[rows] - column.values[0]) / cell, column.shares[rows])
        grid[:4] += grid[-4:]
        per_cell = np.linspace(0, np.pi, CIRCLE_CELLS // 2 + 1)
        power = np.abs(rfft(grid[:-4])) ** 2 / _spline_power(per_cell)
        power = (power - 1 / column.size) * self.passband.gain(per_cell / cell)
        power[0] /= 2
        return per_cell / cell, 2 * power / column.period


def _spline_power(per_cell: Array) -> Array:
    return np.sinc(per_cell / (2 * np.pi)) ** 8


@cache
def gaussian_peak(s: int) -> float:
    """(-1)^s phi^(2s)(0): what a sample paired with itself adds to the sum."""
    return math.prod(range(1, 2 * s, 2)) / math.sqrt(2 * math.pi)


def _tally_lags(column: Column, cell: float) -> tuple[Array, float]:
    """The weight of the pairs 0, 1 ... REACH cells apart, and of the samples with no neighbour."""
    positions = np.empty(len(column.values))
    positions[0] = 0
    gaps = np.subtract(column.values[1:], column.values[:-1], out=positions[1:])
    is_far = np.concatenate([[True], gaps >= REACH * cell, [True]])
    lone = is_far[:-1] & is_far[1:]
    np.minimum(gaps, REACH * cell, out=gaps)
    gaps /= cell
    positions[lone] = 0  # they take up no room on the grid
    np.cumsum(positions, out=positions)
    lags = np.zeros(REACH + 1)
    n_cells = int(positions[-1]) + 4
    for cells in chunks(n_cells, cost=2):
        start, length = cells.start, cells.stop - cells.start
        grid = np.zeros(length + REACH + 6)  # three spare cells at each end
        near = slice(*positions.searchsorted((start - 3, start + length + REACH)))
        for rows in chunks(near.stop - near.start, cost=2):
            shares = column.shares[near][rows] * ~lone[near][rows]
            _spread(grid, positions[near][rows] - (start - 3), shares)
        lags += np.correlate(grid[3:-3], grid[3 : 3 + length])
    return lags, float(np.sum(column.shares[lone] ** 2))


def _tally_mirrored_lags(column: Column, cell: float, bound: float) -> Array:
    """The same tally for the pairs of a sample and a mirror image: their distances add."""
    near = slice(*column.values.searchsorted((bound - REACH * cell, bound + REACH * cell)))
    inwards = 1 if bound < column.median else -1
    grid = np.zeros(REACH + 5)
    for rows in chunks(near.stop - near.start, cost=2):
        positions = np.minimum(np.abs(column.values[near][rows] - bound) / cell, REACH)
        _spread(grid, positions[::inwards], column.shares[near][rows][::inwards])
    sums = np.convolve(grid, grid) / 2  # half at each sign; the spline puts lag 0 at index 2
    sums[2:5] += sums[2::-1].copy()
    return sums[2 : REACH + 3]


def _spread(grid: Array, positions: Array, shares: Array) -> None:
    """Add each share to the four cells from its position on. Positions ascend."""
    cells = positions.astype(np.intp)
    fractions = positions - cells
    starts = np.flatnonzero(np.concatenate([[True], cells[1:] != cells[:-1]]))
    moments = []
    for _ in range(4):
        moments.append(np.add.reduceat(shares, starts))
        shares = shares * fractions
    occupied = cells[starts]
    for offset, parts in enumerate(SPLINE @ moments):
        grid[occupied + offset] += parts
