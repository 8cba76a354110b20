"""Where, in a column's power spectrum, the density ends and the way of recording begins.

The power at frequency w is |sum of share_i exp(i w x_i)|^2. A density's power fades as w grows,
down to the sampling noise, 1 / N. The power of ties never fades: rounding and heaping add lines,
and copies raise the whole floor. So the spectrum of tied data has a valley. All that lies beyond
the valley is due to the recording, whatever its cause.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.fft import ifft, irfft, next_fast_len, rfft

from lessons.estimators.arrays import EPSILON, Array
from lessons.estimators.chunks import chunks
from lessons.estimators.rules.column import Column
from lessons.estimators.rules.lattice import MISFIT

WINDOW = 32  # spans of the densest quarter of the data: 20 sd of a normal density
EXTENT = 5  # such spans, for a flat density with the same integral of p^2 as a normal one
CELLS = 32  # times sqrt(N), which resolves the narrowest plausible kernel
FEWEST_CELLS, MOST_CELLS = 2**11, 2**17  # from 0.1 ms to 5 ms
SURE = 2  # standard errors, as in a test at the 5% level
DOUBT = 2.5  # the same for the least of many octaves, which chance favours
VERY_SURE = 3  # the same where the price of a false alarm is a real peak
MOST_ERROR = 0.5  # the first octaves hold the density's own power, which is not random
BROAD = 2.5  # last wave over first; in a narrower valley, a jump's power passes for a floor
COARSE = 80  # steps in the data's extent: a step of sd / 25
OVERSHOOT = 1.2  # of the cutoff; the gain is then 0.7 where an octave starts, and 1e-9 at its end
FAINTEST_LINE = 0.12  # the share of the samples on heaps, below which bins need not follow them
LINE_OVER_NOISE = 8  # noise passes so many times its mean power at one frequency in 3000
STRONG_LINE = 0.5  # half of all samples in phase, which is no noise in any valley
MOST_LINES = 12  # the widest lattices, among which is the step of any usual conversion


class Passband(NamedTuple):
    """The part of the spectrum that a rule may take for the density."""

    cutoff: float = math.inf  # in radians per unit
    tie_power: float = 0.0  # what ties add at every frequency
    least_h: float = 0.0  # a narrower Gaussian kernel would show the steps or the heaps
    limits: tuple[float, ...] = ()  # where censoring cut the data off; a rule reflects them there

    def gain(self, frequencies: Array) -> Array:
        """Near 1 below the cutoff, and 0 soon after: a sharper edge would ring."""
        return np.exp(-((frequencies / self.cutoff) ** 6))

    def signal(self, frequencies: Array, power: Array) -> Array:
        if self.cutoff == math.inf:
            return power
        return (power - self.tie_power) * self.gain(frequencies)


EVERYTHING = Passband()


class Line(NamedTuple):
    """A lattice that some of the samples lie on."""

    spacing: float
    point: float  # one point of it
    share: float  # about that of the samples on it
    repeats: bool  # whether it has a harmonic, as ties do and smooth waves do not


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The Fourier transform of the shares in a window round the densest part of a column."""

    start: float
    length: float
    waves: NDArray[np.complex128]  # wave k has k periods in the window
    noise: float  # the mean power of so many untied samples
    plateau: float  # the mean power at high frequencies, with the ties
    extent: float  # of the data in the window, were their density flat
    step: float  # of a lattice that is known to hold the values, or 0

    @classmethod
    def of(cls, column: Column, step: float) -> "Spectrum":
        centre, quarter = _densest_quarter(column)
        length = min(WINDOW * quarter, column.period or math.inf)
        start = centre - length / 2
        positions, shares = (column.values - start) / length, column.shares
        if length == column.period:
            positions %= 1
        else:
            inside = slice(*positions.searchsorted((0, 1)))
            positions, shares = positions[inside], shares[inside]
        cells = np.clip(CELLS * math.sqrt(column.size), FEWEST_CELLS, MOST_CELLS)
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
        waves = rfft(grid[:-2])[:usable] / np.sinc(np.arange(usable) / cells) ** 2
        noise, plateau = float(shares.sum()) / column.size, float(shares @ shares)
        return cls(start, length, waves, noise, plateau, min(EXTENT * quarter, length), step)

    @cached_property
    def _octaves(self) -> tuple[Array, Array]:
        """For each k from 1, the mean power of waves k to 2 k, and its relative standard error."""
        total = np.cumsum(np.abs(self.waves) ** 2)
        last = (len(total) - 1) // 2
        if self.step:  # from there on, a lattice's spectrum only mirrors itself
            last = min(last, max(int(self.length / self.step / 2 + 1e-3), 1))
        k = np.arange(1, last + 1)
        distinct = np.clip(last - k, k / 2, k) if self.step else k
        return (total[2 * k - 1] - total[k - 1]) / k, self._error(distinct)

    def _error(self, waves: ArrayLike) -> Array:
        """The relative standard error of the mean power of so many neighbouring waves."""
        return np.sqrt(self.length / (self.extent * np.asarray(waves)))

    @cached_property
    def _valley(self) -> tuple[int, float, float]:
        """The octave that most surely has the least power: its first wave, power and error."""
        powers, errors = self._octaves
        powers = np.maximum(powers, self.noise)
        best = int((np.log(powers) + DOUBT * errors).argmin())
        return best + 1, float(powers[best]), float(errors[best])

    @cached_property
    def _plain(self) -> slice:
        """The waves from where the density's power has surely faded, to the valley's end."""
        valley, power, error = self._valley
        powers, errors = (each[:valley] for each in self._octaves)
        margins = 2 * np.exp(SURE * np.hypot(np.minimum(errors, MOST_ERROR), error))
        clear = np.flatnonzero(powers > power * margins)
        signal_end = 1 + int(clear[-1]) if len(clear) else int(self.length / self.extent)
        return slice(2 * signal_end, min(2 * valley, len(self._octaves[0])))

    @cached_property
    def floor(self) -> float:
        """The power of the noise: 1 / N, unless a broad valley is surely higher everywhere."""
        first, last = self._plain.start, self._plain.stop
        if last < BROAD * first:
            return self.noise
        power = float(np.mean(np.abs(self.waves[first:last]) ** 2))
        _, lowest, error = self._valley
        if lowest < self.noise * (1 + error):  # the power has faded there, so it was real
            return self.noise
        chance = self.noise * SURE * float(self._error(last - first))
        if power < self.noise + chance:
            return self.noise
        # On a coarse lattice, one real peak narrower than the step raises the valley too.
        is_coarse = self.extent < COARSE * self.step
        least = max(math.sqrt(power * self.noise), self.noise + 2 * chance)  # a median is noisier
        return self.noise if is_coarse and self._typical_noise() < least else power

    def _typical_noise(self) -> float:
        """The power of the valley at the median sample: copies raise it, but one spike does not."""
        first, last = self._plain.start, self._plain.stop
        taper = np.hanning(last - first + 2)[1:-1]
        cells = next_fast_len(4 * last)
        local = np.abs(ifft(self.waves[first:last] * taper, cells) * cells) ** 2 / (taper @ taper)
        blur = np.exp(-((np.arange(last) / first) ** 2))
        density = np.maximum(irfft(self.waves[:last] * blur, cells) * cells, EPSILON)
        median = np.quantile(local / density, 0.5, weights=density, method="inverted_cdf")
        return float(median) / math.log(2)  # the median of an exponential

    @property
    def is_flat(self) -> bool:
        """Whether the valley may be no valley, as when ties are copies and not from rounding."""
        _, power, error = self._valley
        highest = power * math.exp(DOUBT * min(error, MOST_ERROR))
        return max(highest, 2 * self.floor - self.noise) > self.plateau

    @property
    def scale(self) -> float:
        """The sd of a normal density whose power fades as this one's does."""
        frequencies = 2 * np.pi * np.arange(self._valley[0] + 1) / self.length
        powers = np.abs(self.waves[: len(frequencies)]) ** 2
        return math.sqrt((powers.sum() - powers[0] / 2) / (2 * powers @ frequencies**2))

    @property
    def cutoff(self) -> float:
        """Where the power starts to rise again; or, over a raised floor, where it has faded."""
        powers, errors = self._octaves
        last = 1 + int(np.flatnonzero(powers <= self._valley[1] * np.exp(errors))[-1])
        if self.floor > self.noise:
            last = min(last, self._plain.start)
        return OVERSHOOT * 2 * math.pi * last / self.length

    def above_the_finest(self, step: float) -> Passband | None:
        """What stands above the power of the shortest waves that values `step` apart can carry.

        A density that the step resolves has no power there. A value with too many or too few
        samples has, whatever the cause, and as much at every frequency. None if that power may be
        sampling noise, or if it is still fading, as a jump's is.
        """
        last = min(int(self.length / step / 2), len(self._octaves[0]))
        first = int(last / BROAD)
        if first < 2:
            return None
        # One line, as from a row of real peaks, moves neither the median nor both halves.
        finest = np.abs(self.waves[first:last]) ** 2
        halves = min(half.mean() for half in np.array_split(finest, 2))
        median, error = np.median(finest) / math.log(2), self._error(len(finest))
        floor = float(max(median, halves))
        chance = self.noise * VERY_SURE * error
        if halves < self.noise + chance and median < self.noise + chance / math.log(2):
            return None
        powers, errors = (each[:first] for each in self._octaves)
        is_clear = powers > 2 * floor * np.exp(SURE * np.minimum(errors, MOST_ERROR))
        faded = 2 + int(np.flatnonzero(is_clear).max(initial=0))
        if BROAD * faded > first:
            return None
        return Passband(OVERSHOOT * 2 * math.pi * 2 * faded / self.length, floor - self.noise)

    def lines(self, faintest: float = FAINTEST_LINE) -> list[Line]:
        """The lines beyond the valley, the widest lattice first."""
        valley, power, _ = self._valley
        heights = np.abs(self.waves)
        least = max(faintest, math.sqrt(LINE_OVER_NOISE * max(power, self.floor)))
        k = np.flatnonzero(heights[:-1] > min(least, STRONG_LINE))
        if self.step:  # wider than the lattice that is known, or a better fit than it
            own = round(self.length / self.step)
            is_better = heights[k] > heights[own - 1 : own + 2].max(initial=STRONG_LINE)
            k = k[(k * (1 + MISFIT) < self.length / self.step) | ((k < own) & is_better)]
        k = k[(k > valley) & (heights[k] > heights[k - 1]) & (heights[k] >= heights[k + 1])]
        lines = []
        for peak in k[:MOST_LINES].tolist():
            before, top, after = heights[peak - 1 : peak + 2].tolist()
            spacing = self.length / (peak + (after - before) / (4 * top - 2 * (before + after)))
            harmonic = heights[2 * peak - 2 : 2 * peak + 3]
            repeats = top > least and (len(harmonic) < 5 or harmonic.max() > max(top / 2, least))
            # The phase is taken at the window's middle, where the data are.
            turns = -np.angle(self.waves[peak] * (-1) ** peak) / (2 * np.pi)
            point = self.start + self.length / 2 + float(turns) * spacing
            lines.append(Line(spacing, point, top, bool(repeats)))
        return lines

    def smooth_shares(self, edges: Array, passband: Passband) -> Array:
        """The share between each two edges in the window, of the density without the recording."""
        frequencies = 2 * np.pi * np.arange(len(self.waves)) / self.length
        cells = 4 * len(self.waves)
        below = np.append(0, np.cumsum(irfft(self.waves * passband.gain(frequencies), cells)))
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
