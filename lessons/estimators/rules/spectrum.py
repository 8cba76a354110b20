"""Where, in a column's power spectrum, the density ends and the way of recording begins.

The power at frequency w is |sum of share_i exp(i w x_i)|^2. A density's power fades as w grows,
down to the sampling noise, 1 / N. The power of ties never fades: rounding and heaping add lines,
and copies raise the whole floor. So the spectrum of tied data has a valley. All that lies beyond
the valley is due to the recording, whatever its cause.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy.fft import irfft, next_fast_len, rfft

from lessons.estimators.arrays import Array
from lessons.estimators.chunks import chunks
from lessons.estimators.rules.column import Column

WINDOW = 32  # spans of the densest quarter of the data: 20 sd of a normal density
EXTENT = 5  # such spans, for a flat density with the same integral of p^2 as a normal one
CELLS = 32  # times sqrt(N), which resolves the narrowest plausible kernel
FEWEST_CELLS, MOST_CELLS = 2**11, 2**17  # from 0.1 ms to 5 ms
CAUTION = 2.5  # standard errors, for the least of many octaves, which chance favours
MOST_ERROR = 0.7  # a valley of under two independent waves says nothing of the noise
OVERSHOOT = 1.2  # of the cutoff; the gain is then 0.7 where an octave starts, and 1e-9 at its end
UPPER_BAND = 1 / 3  # of the highest frequency; few densities have power above it


class Passband(NamedTuple):
    """The part of the spectrum that a rule may take for the density."""

    cutoff: float = math.inf  # in radians per unit
    least_h: float = 0.0  # a narrower Gaussian kernel would show the steps or the heaps
    limits: tuple[float, ...] = ()  # where censoring cut the data off; a rule reflects them there
    doubt: float = 1.0  # how many times higher the noise may be in places than in the valley

    def gain(self, frequencies: Array) -> Array:
        """Near 1 below the cutoff, and 0 soon after: a sharper edge would ring."""
        return np.exp(-((frequencies / self.cutoff) ** 6))


EVERYTHING = Passband()


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The Fourier transform of the shares in a window round the densest part of a column."""

    column: Column
    step: float  # of a lattice that is known to hold the values, or 0
    start: float
    length: float
    extent: float  # of the data in the window, were their density flat
    taper: Array | float = 1.0  # a factor on each value's share

    @classmethod
    def of(cls, column: Column, step: float) -> "Spectrum":
        centre, quarter = _densest_quarter(column)
        length = min(WINDOW * quarter, column.period or math.inf)
        return cls(column, step, centre - length / 2, length, min(EXTENT * quarter, length))

    @cached_property
    def _inside(self) -> slice:
        if self.length == self.column.period:
            return slice(None)
        return slice(*self.column.values.searchsorted((self.start, self.start + self.length)))

    @cached_property
    def waves(self) -> NDArray[np.complex128]:
        """Wave k has k periods in the window."""
        positions = (self.column.values[self._inside] - self.start) / self.length % 1
        shares = (self.column.shares * self.taper)[self._inside]
        cells = np.clip(CELLS * math.sqrt(self.column.size), FEWEST_CELLS, MOST_CELLS)
        cells = 2 * next_fast_len(int(cells) // 2, real=True)
        grid = np.zeros(cells + 2)
        for rows in chunks(len(positions), cost=2):  # each share goes to its two nearest cells
            places = positions[rows] * cells
            index = places.astype(np.intp)
            upper = shares[rows] * (places - index)
            grid[:-1] += np.bincount(index, shares[rows] - upper, cells + 1)
            grid[1:] += np.bincount(index, upper, cells + 1)
        grid[:2] += grid[-2:]
        usable = cells // 4  # beyond, the cells would fold lines back
        return rfft(grid[:-2])[:usable] / np.sinc(np.arange(usable) / cells) ** 2

    @property
    def frequencies(self) -> Array:
        return 2 * np.pi * np.arange(len(self.waves)) / self.length

    @cached_property
    def noise(self) -> float:
        """The mean power of so many untied samples."""
        return float((self.column.shares * self.taper**2)[self._inside].sum()) / self.column.size

    @cached_property
    def _octaves(self) -> tuple[Array, Array]:
        """For each k from 1, the mean power of waves k to 2 k, and its relative standard error."""
        total = np.cumsum(np.abs(self.waves) ** 2)
        last = (len(total) - 1) // 2
        if self.step:  # from there on, a lattice's spectrum only mirrors itself
            last = min(last, max(int(self.length / self.step / 2 + 1e-3), 1))
        k = np.arange(1, last + 1)
        distinct = np.clip(last - k, k / 2, k) if self.step else k
        powers = np.maximum((total[2 * k - 1] - total[k - 1]) / k, self.noise)
        return powers, np.sqrt(self.length / (self.extent * distinct))

    @cached_property
    def _valley(self) -> int:
        """The octave that most surely has the least power."""
        powers, errors = self._octaves
        return int((np.log(powers) + CAUTION * errors).argmin())

    @property
    def floor(self) -> float:
        """The power in the valley: 1 / N at best."""
        return float(self._octaves[0][self._valley])

    @property
    def cutoff(self) -> float:
        """Where the power starts to rise again."""
        powers, errors = self._octaves
        last = 1 + int(np.flatnonzero(powers <= self.floor * np.exp(errors))[-1])
        return OVERSHOOT * 2 * math.pi * last / self.length

    @cached_property
    def _faded(self) -> "Spectrum":
        """With the data faded out towards their ends, where a jump would pass for noise."""
        low, high = self.column.bulk
        across = (self.column.values - low + self.step) / (high - low + 2 * self.step)
        return replace(self, taper=np.sin(np.pi * across.clip(0, 1)) ** 2)

    @cached_property
    def copies(self) -> float:
        """How many times the noise in the valley is that of so many independent samples."""
        faded = self._faded
        error = faded._octaves[1][faded._valley]
        return max(faded.floor / faded.noise - error, 1.0) if error <= MOST_ERROR else 1.0

    @property
    def doubt(self) -> float:
        """How many times higher the noise may be in places, going by the shortest waves.

        Their power comes from ties that nothing has explained. Its excess over the sampling noise
        is doubled, since it comes and goes with the frequency.
        """
        faded = self._faded
        last = len(faded._octaves[0]) + 1
        power = np.abs(faded.waves[int(UPPER_BAND * last) : last]) ** 2 / faded.noise
        error = math.sqrt(self.length / self.extent / len(power))
        highest = 1 + 2 * (float(power.mean()) - 1 - error)
        if not self.step:  # then every tie may be a copy
            highest = max(highest, self.column.crowding)
        return max(highest / self.copies, 1.0)

    @property
    def hiding_width(self) -> float:
        """The least h at which the recording bends a Gaussian estimate less than the density does.

        A ripple that bends it more makes false modes. The squared second derivative of a wave
        grows as its frequency to the fourth.
        """
        frequencies, power = self.frequencies, np.abs(self.waves) ** 2
        beyond = (power - self.copies * self.noise) * (1 - Passband(self.cutoff).gain(frequencies))
        bends = (beyond - (power - beyond)) * (frequencies / frequencies[-1]) ** 4

        def surplus(h: float) -> float:
            return float(bends @ np.exp(-((frequencies * h) ** 2)))

        low, high = 5 / frequencies[-1], self.extent / 3  # from what the waves resolve to an sd
        if surplus(low) <= 0 or surplus(high) >= 0:
            return 0.0
        return float(scipy.optimize.brentq(surplus, low, high, rtol=1e-9, xtol=low * 1e-9))

    def smooth_shares(self, edges: Array, passband: Passband) -> Array:
        """The share between each two edges in the window, of the density without the recording."""
        cells = 4 * len(self.waves)
        below = np.append(0, np.cumsum(irfft(self.waves * passband.gain(self.frequencies), cells)))
        turns, places = np.divmod((edges - self.start) / self.length * cells + 0.5, cells)
        return np.diff(turns * below[-1] + np.interp(places, np.arange(cells + 1), below))


def _densest_quarter(column: Column) -> tuple[float, float]:
    """The middle and the length of the shortest span that goes over a quarter of the weight."""
    middles = np.cumsum(column.shares) - column.shares / 2
    starts = np.arange(0, len(middles) - 1, len(middles) // FEWEST_CELLS + 1)  # enough to go by
    ends = middles.searchsorted(middles[starts] + 0.25 - 1e-9)
    starts, ends = starts[ends < len(middles)], ends[ends < len(middles)]
    spans = column.values[ends] - column.values[starts]
    # Of spans that are equal but for rounding errors, the middle one.
    shortest = np.flatnonzero(spans < spans.min() * (1 + 1e-4))
    best = shortest[len(shortest) // 2]
    return float(column.values[starts[best]] + spans[best] / 2), float(spans[best])
