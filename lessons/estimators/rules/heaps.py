"""Heaps: spikes at equal distances, as when people who give their age favour the fives.

The limits here were set on `benchmarks.recording`, and so that the rounded Marron-Wand densities,
whose narrow peaks are real, have no heaps.
"""

from typing import NamedTuple

import numpy as np

from lessons.estimators.rules.column import Column
from lessons.estimators.rules.lattice import MISFIT
from lessons.estimators.rules.spikes import Spikes, exceeds

LEAST_HEAP = 1.2  # times its fair count; the top of a peak with an sd of one step stays below
MOST_HEAPS = 64  # enough to go by
SAME_DISTANCE = 0.6  # steps: a second rounding moves a heap by up to half of one
REGULAR = 0.55  # of the spikes' power recurs one spacing on: 1/2 for two spikes, 2/3 for three
LEAST_POWER = 32  # as of three spikes of 4 standard deviations
AS_GOOD = 0.8  # of the most power; a shorter spacing then wins, since its multiples recur too
LEAST_WAVE = 0.4  # of the heaps' excess: 1 if it came from all round, near 0 if from next door


class Heaps(NamedTuple):
    spacing: float
    place: float  # of the surest
    spikes: Spikes

    def include(self, column: Column, at: int) -> bool:
        """Whether a value is one more of them: in their row, and no fuller than the nearest."""
        distances = np.abs(column.values[self.spikes.at] - column.values[at])
        is_next = abs(distances.min() / self.spacing - 1) < MISFIT
        return bool(
            is_next and not exceeds(column.counts[at], self.spikes.counts[distances.argmin()])
        )


def find_heaps(column: Column, spikes: Spikes) -> Heaps | None:
    """The spikes that recur at one distance, if they shape the column as a whole."""
    spikes = spikes.only(spikes.counts > LEAST_HEAP * spikes.fair)
    spikes = spikes.only(np.sort(np.argsort(-spikes.excess, kind="stable")[:MOST_HEAPS]))
    if len(spikes.at) < 3 or not (heaps := _recurring(column, spikes)):
        return None
    low, high = column.values[heaps.spikes.at[[0, -1]]]
    wave = column.shares @ np.exp(2j * np.pi * (column.values - low) / heaps.spacing)
    excess = heaps.spikes.excess.sum() / column.counts.sum()
    return heaps if low < column.median < high and abs(wave) > LEAST_WAVE * excess else None


def _recurring(column: Column, spikes: Spikes) -> Heaps | None:
    places, deviations = column.values[spikes.at], spikes.deviations
    sizes = np.minimum(deviations, np.sort(deviations)[-2])  # one pile must not hide the heaps
    spacings = np.sort(np.diff(places[sizes > sizes.max() / 2]))
    spacings = spacings[spacings < 2 * column.spread]
    first, second = np.triu_indices(len(places), 1)
    distances, step = places[second] - places[first], np.ptp(places) / np.ptp(spikes.at)
    recurs = np.abs(distances - spacings[:, None]) < SAME_DISTANCE * step
    powers = recurs @ (sizes[first] * sizes[second])
    is_found = (powers > max(REGULAR * (sizes @ sizes), LEAST_POWER)) & (recurs.sum(axis=1) > 1)
    if not is_found.any():
        return None
    pairs = recurs[np.argmax(is_found & (powers > AS_GOOD * powers[is_found].max()))]
    heaps = spikes.only(np.union1d(first[pairs], second[pairs]))
    surest = column.values[heaps.at[heaps.deviations.argmax()]]
    return Heaps(float(distances[pairs].mean()), float(surest), heaps)
