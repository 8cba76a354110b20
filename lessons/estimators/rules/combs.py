"""Bins that draw no comb. On rounded data, bins that hold unequal numbers of steps draw one."""

import math

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.rules.bin_widths import fitted, oversmoothed
from lessons.estimators.rules.column import Column
from lessons.estimators.rules.recording import Reading
from lessons.estimators.rules.spectrum import Spectrum

RUNGS = 2 ** (np.arange(-4, 17) / 8)  # multiples of the wanted width that are tried
WIDEST = 3  # times the oversmoothed width; wider bins hide the density along with the comb
FEWEST_STEPS = 10  # in the data's extent, to hold two turns of a pattern
EVEN = 0.8  # of a lattice's highest frequency; a taste for even numbers ends the valley at 0.6
HIDDEN = 0.3  # a comb with this part of the histogram's own squared error goes unseen
GLARING = 2  # times the squared error from sampling, for a comb to overrule a published width
SHARP_EDGES = 4  # bars that may be off for a real cause: two at each of two jumps
FEWEST_TEETH = 3  # that make a comb; one or two may be a pile and the dip beside it
TOOTH_ERRORS, TOOTH_PART = 4, 0.1  # a tooth is off by so many standard errors and so much of itself


def without_comb(reading: Reading, h: float, origin: float) -> float:
    """The width with the least AMISE, if h has the least of all, among those with no comb."""
    grain, period, spectrum = reading.recording.grain, reading.column.period, reading.spectrum
    nearest = float(fitted(np.array([h]), grain, period)[0])
    if spectrum is None or (_is_even(reading, spectrum) and _is_whole(nearest / grain)):
        return nearest
    widths = fitted(np.append(h * RUNGS, [grain, 2 * grain] if grain else []), grain, period)
    best = _least_error(reading, spectrum, widths, h, origin)
    # A comb may add little error and still be the first thing that one sees.
    for width in widths[(widths >= best) & (widths < 2.01 * best)].tolist():
        edges = _edges_in_window(reading, spectrum, width, origin)
        if _count_teeth(reading, spectrum, edges, made=True) < FEWEST_TEETH:
            return width
    return best


def _least_error(
    reading: Reading, spectrum: Spectrum, widths: Array, h: float, origin: float
) -> float:
    """The best of the widths whose comb is hidden in the noise; or else the best, comb included."""
    widest = max(WIDEST * oversmoothed(reading.column), widths[0], 1.01 * reading.recording.grain)
    widths = widths[widths <= widest]
    errors = (1 / widths + widths**2 / (2 * h**3)) / reading.column.size
    totals = {}
    for i in errors.argsort():
        width = float(widths[i])
        comb = _comb(reading, spectrum, width, origin)
        if comb < HIDDEN * errors[i]:
            return width
        totals[width] = comb + errors[i]
    return min(totals, key=totals.__getitem__)


def could_comb(column: Column, h: float) -> bool:
    """A quick no: whether the commonest value, gained or lost by every bin, would be glaring."""
    if not column.has_ties:
        return False
    bins = min(column.range / h + 1, len(column.values))
    return bool(bins * column.shares.max() ** 2 * column.size > GLARING)


def has_comb(reading: Reading, h: float, origin: float) -> bool:
    """Whether bins of width h are narrower than the step, or draw a comb that none can miss."""
    if reading.spectrum is None:
        return False
    if h < reading.recording.step * (1 - 1e-6):
        return True
    return _comb(reading, reading.spectrum, h, origin) > GLARING / (reading.column.size * h)


def between_values(reading: Reading, edges: Array) -> Array:
    """The edges, moved half-way between recorded values if that alone takes away their teeth.

    Where the step varies, as in the logarithms of counts, no equal bins hold whole steps.
    """
    spectrum, values = reading.spectrum, reading.column.values
    if spectrum is None:
        return edges
    above = values.searchsorted(edges[1:-1])
    is_inside = (above > 0) & (above < len(values))
    middles = np.where(is_inside, (values[above - 1] + values[above * is_inside]) / 2, edges[1:-1])
    first = min(edges[0], values[0] - (values[1] - values[0]) / 2)
    last = max(edges[-1], values[-1] + (values[-1] - values[-2]) / 2)
    moved = np.unique(np.concatenate([[first], middles, [last]]))
    before, after = (_count_teeth(reading, spectrum, each) for each in (edges, moved))
    return moved if before > after + 1 else edges


def _is_whole(steps: float) -> bool:
    return math.isclose(steps, round(steps))


def _is_even(reading: Reading, spectrum: Spectrum) -> bool:
    """Whether the values are on a lattice with no pattern of its own, or too short for one."""
    step, grain = reading.recording[:2]
    has_pattern = spectrum.cutoff * step < EVEN * math.pi and spectrum.extent > FEWEST_STEPS * step
    return step > 0 and grain == step and not has_pattern


def _count_teeth(reading: Reading, spectrum: Spectrum, edges: Array, *, made: bool = False) -> int:
    """How many bars are clearly above both neighbours, or below both.

    With `made`, only those that would not be so without the recording.
    """
    edges = edges[(edges >= spectrum.start) & (edges <= spectrum.start + spectrum.length)]
    widths = np.diff(edges)
    heights, smooth = (each / widths for each in _shares(reading, spectrum, edges))
    variances = heights / widths / reading.column.size
    errors = np.sqrt(variances[1:] + variances[:-1])
    allowed = np.maximum(TOOTH_ERRORS * errors, TOOTH_PART * np.maximum(heights[1:], heights[:-1]))
    rises = np.sign(np.diff(heights)) * (np.abs(np.diff(heights - made * smooth)) > allowed)
    return int(np.sum(rises[1:] * rises[:-1] < 0))


def _comb(reading: Reading, spectrum: Spectrum, h: float, origin: float) -> float:
    """The squared error that the recording adds to a histogram, integrated."""
    teeth = np.subtract(*_shares(reading, spectrum, _edges_in_window(reading, spectrum, h, origin)))
    return float(np.sort(teeth**2)[:-SHARP_EDGES].sum()) / h


def _edges_in_window(reading: Reading, spectrum: Spectrum, h: float, origin: float) -> Array:
    column = reading.column
    low, high = column.values[[0, -1]] + (-h, h)
    if spectrum.length == column.period:
        high = low + column.period + h / 2
    else:
        low, high = max(low, spectrum.start), min(high, spectrum.start + spectrum.length)
    count = min(int((high - low) / h), 4 * len(spectrum.waves))
    return low + (origin - low) % h + h * (np.arange(count + 1) - 1e-9)  # closed on the left


def _shares(reading: Reading, spectrum: Spectrum, edges: Array) -> tuple[Array, Array]:
    """Each bin's share as recorded, and as it would be without the recording."""
    column = reading.column
    turns, places = np.zeros(len(edges)), edges
    if column.period:
        turns, places = np.divmod(edges - column.values[0], column.period)
        places += column.values[0]
    below = turns + np.append(0, np.cumsum(column.shares))[column.values.searchsorted(places)]
    return np.diff(below), spectrum.smooth_shares(edges, reading.passband)
