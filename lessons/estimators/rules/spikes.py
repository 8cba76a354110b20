"""Single values that hold more samples than their neighbours lead one to expect."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lessons.estimators.arrays import Array, Indices, Mask
from lessons.estimators.rules.column import Column

CHANCE = 2  # standard errors of the difference between two Poisson counts
STEEPEST = 4  # a density that falls by more in one step is not resolved by that step
MOST_CLASSES = 9  # so few distinct values are classes, whose counts may have any shape
GAPS_BESIDE = 5  # their median is the step even if a stray value splits one of them


class Spikes(NamedTuple):
    at: Indices  # of the column's values
    counts: Array
    fair: Array  # what the neighbours lead one to expect; at least 1

    @property
    def excess(self) -> Array:
        return self.counts - self.fair

    @property
    def deviations(self) -> Array:
        """How many standard deviations each is too high, by the Poisson likelihood ratio."""
        return np.sqrt(2 * (self.counts * np.log(self.counts / self.fair) - self.excess))

    def only(self, which: Mask | Indices | slice) -> "Spikes":
        return Spikes(self.at[which], self.counts[which], self.fair[which])


def highest_next(beside: Array, beyond: Array) -> Array:
    """The count that a smooth density may reach one step after `beyond` and `beside`."""
    sure_rise = np.maximum(beside - beyond - CHANCE * np.sqrt(2 * beside), 0)
    return np.minimum(STEEPEST * beside, beside + STEEPEST * sure_rise)


def exceeds(count: Array, expected: Array) -> Mask:
    return np.asarray(count > expected + CHANCE * np.sqrt(2 * expected))


def scatter(counts: Array) -> float:
    """How many times more the counts scatter than Poisson counts do, as when rows are copied."""
    means = (counts[:-2] + counts[1:-1] + counts[2:]) / 3
    deviations = (np.abs(counts[1:-1] - means) / np.sqrt(2 / 3 * means))[means > 2]
    if len(deviations) <= MOST_CLASSES:
        return 1.0
    return max(float(np.median(deviations)) / 0.6745, 1.0)  # the median of |z| for a normal z


def find_spikes(column: Column, counts: Array) -> Spikes:
    """The values whose `counts` tower over any smooth peak there.

    A spike also towers over both neighbours, unless it has no step of its own.
    """
    at = np.flatnonzero(counts > 2)
    around = sliding_window_view(np.pad(counts, 2, "wrap" if column.period else "edge"), 5)[at]
    beside, beyond = around[:, [1, 3]], around[:, [0, 4]]
    height, peak = beside.max(axis=1), highest_next(beside, beyond).min(axis=1)
    is_high = exceeds(counts[at], np.maximum(peak, np.median(around, axis=1)))
    at, height = at[is_high], height[is_high]
    steps = _steps_owned(column, at)
    spikes = Spikes(at, counts[at], np.maximum(height * steps, 1))
    towers = exceeds(spikes.counts, height) & (len(counts) > MOST_CLASSES)
    return spikes.only((spikes.excess > 0) & (towers | (steps < 1)))


def _steps_owned(column: Column, at: Indices) -> Array:
    """How many of its neighbours' steps each value stands for.

    That is 1 on a lattice, 0 for a mean that lies between two of its points, and many for 1/2 among
    ratios of counts, which has a wide gap on each side.
    """
    n, values = GAPS_BESIDE, column.values
    if column.period:
        gaps = np.pad(np.diff(values, append=values[0] + column.period), n + 1, "wrap")
    else:
        gaps = np.pad(np.diff(values), n + 1, "reflect")
    gaps = sliding_window_view(gaps, 2 * n + 2)[at]
    steps = np.median([gaps[:, :n], gaps[:, -n:]], axis=2)  # on each side
    room = np.mean((gaps[:, n] + gaps[:, n + 1]) / steps, axis=0)
    return np.round(room - 1 - 1e-6)  # a half rounds down, whatever the units
