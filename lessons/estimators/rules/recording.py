"""The one treatment of ties.

Rules that read fine structure take ties for spikes, and answer with a width near 0. So they are
given a `Reading` of the column, which is made in two steps:

1. Single values that tower over the rest are levelled. See `ends` and `spikes`.
2. Whatever ties remain, of any cause, lie beyond the valley in the spectrum. The rule reads only up
   to that valley, and h is kept wide enough to hide the rest. See `spectrum`.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array, Mask, wrap
from lessons.estimators.rules.column import Column, sorted_column
from lessons.estimators.rules.ends import with_level_ends, without_censored
from lessons.estimators.rules.heaps import Heaps, find_heaps
from lessons.estimators.rules.lattice import Lattice, coarse_gap, find_lattice
from lessons.estimators.rules.spectrum import EVERYTHING, Passband, Spectrum
from lessons.estimators.rules.spikes import Spikes, find_spikes, scatter
from lessons.estimators.sample import Sample

HARMLESS = 0.05  # tied pairs per sample; LSCV, the first to collapse, needs about 0.27
COLLAPSE = 2  # a rule's own scatter seldom halves its width
UNEVEN_FLOOR = 0.74  # steps; inches as whole cm then keep two modes, and at 0.7 often have three
SURE = 4  # standard deviations of a spike: chance passes it at one value in 30,000
QUIETER = 1.5  # times; a valley's depth varies by less than this from chance


class Pile(NamedTuple):
    """A value with far more samples than its neighbours, such as a code or a detection limit."""

    value: float
    count: int  # type: ignore[assignment]
    share: float  # of the whole weight


class Recording(NamedTuple):
    """How a column was recorded, as far as its ties show."""

    step: float = 0.0  # that each value stands for: 2.54 for whole inches in cm; 0 if exact
    grain: float = 0.0  # the step, or the wider spacing of heaps: 5 for ages that favour fives
    edge: float = 0.0  # if there is a grain, a place between two grains and between two steps
    piles: tuple[Pile, ...] = ()  # the fullest first

    def edge_below(self, value: float) -> float:
        """Where the grain that holds `value` begins; without a grain, the value itself."""
        if not self.grain:
            return value
        return self.edge + self.grain * math.floor((value - self.edge) / self.grain + 1e-9)


class Reading(NamedTuple):
    """A column as a rule should read it."""

    recording: Recording
    column: Column  # with its piles levelled, and copies counted once
    passband: Passband = EVERYTHING
    spectrum: Spectrum | None = None  # if the column still has ties that matter
    is_plain: bool = False  # whether ties are too few to move any rule

    def collapses(self, published: float, guarded: float) -> bool:
        """Whether a rule's h on the raw data is due to the ties, given its h on this reading."""
        return published < max(guarded / COLLAPSE, self.recording.step / 2)


def read(sample: Sample, axis: int = 0) -> Reading:
    column = sorted_column(sample, axis)
    return sample.recall(("reading", axis), lambda: _read(column, sample.period))


def off_the_piles(sample: Sample) -> Sample:
    """The rows that are on no axis' pile; all rows, if that would leave too few."""
    keep = np.ones(sample.n, dtype=bool)
    for axis in range(sample.d):
        for pile in read(sample, axis).recording.piles:
            keep &= sample.points[:, axis] != pile.value
    if keep.all() or len(np.unique(sample.points[keep, 0])) < 2:
        return sample
    weights = None if sample.weights is None else sample.weights[keep]
    return replace(sample, points=sample.points[keep], weights=weights)


def _read(raw: Column, period: tuple[float, float] | None) -> Reading:
    whole = raw.with_near_ties_joined()
    if not whole.has_ties or len(whole.values) < 2:
        return Reading(Recording(), raw, is_plain=True)
    spiky = with_level_ends(whole)
    spikes = find_spikes(whole, spiky)
    heaps, counts = find_heaps(whole, spikes), _with_level_spikes(whole, spiky, spikes)

    # A pile inside is named if it moves the distribution function by more than chance does.
    is_pile = (spiky < whole.counts) | (whole.counts - counts > math.sqrt(whole.size) / 2)
    if heaps:
        is_pile[heaps.spikes.at] = False
        is_pile[[at for at in np.flatnonzero(is_pile).tolist() if heaps.include(whole, at)]] = False
    counts, limits = without_censored(whole, counts) if is_pile.any() else (counts, ())
    column = whole.thinned(counts)
    # Heaps were recorded like the other values, so they count in full towards the step.
    lattice = find_lattice(whole.thinned(np.where(is_pile | (counts == 0), counts, whole.counts)))
    recording = Recording(lattice.step, *_grain(lattice, heaps), _piles(whole, is_pile, period))

    least_h = recording.grain / 2
    if heaps:  # the estimate is made with them, and some may be taller than the rest
        least_h = max(least_h, Spectrum.of(whole.thinned(spiky), lattice.step).hiding_width)
    reading = Reading(recording, column, Passband(least_h=least_h, limits=limits))
    if column.crowding - 1 < 2 * HARMLESS:
        return reading._replace(is_plain=bool(counts.sum() == whole.counts.sum()))
    return _up_to_the_valley(reading, lattice)


def _with_level_spikes(column: Column, counts: Array, spikes: Spikes) -> Array:
    """The counts with the sure spikes levelled, if that deepens the spectrum's valley.

    It does not where the spikes belong to a pattern, which lies beyond the valley as it is.
    """
    spikes = spikes.only(spikes.deviations > SURE * scatter(counts))
    if len(spikes.at) == 0:
        return counts
    levelled = counts.copy()
    levelled[spikes.at] = spikes.fair
    versions = column.thinned(counts), column.thinned(levelled)
    before, after = (Spectrum.of(each, find_lattice(each).step).floor for each in versions)
    return levelled if QUIETER * after < before else counts


def _up_to_the_valley(reading: Reading, lattice: Lattice) -> Reading:
    column = reading.column
    least_h = max(reading.passband.least_h, coarse_gap(column) / 2)
    if lattice.is_uneven:
        column = replace(column, values=lattice.nearest(column.values)).merged(0)
        least_h = max(least_h, UNEVEN_FLOOR * lattice.step)
    spectrum = Spectrum.of(column, lattice.step)
    if not lattice.step and _has_no_valley(spectrum):
        once = Column.untied(column.values, column.shares / column.counts, column.period)
        return Reading(reading.recording, once, reading.passband._replace(least_h=least_h))
    passband = reading.passband._replace(
        cutoff=spectrum.cutoff, least_h=max(least_h, spectrum.hiding_width), doubt=spectrum.doubt
    )
    column = replace(column, size=max(column.size / spectrum.copies, min(2, column.size)))
    return Reading(reading.recording, column, passband, spectrum)


def _has_no_valley(spectrum: Spectrum) -> bool:
    """Whether the ties are all copies: the floor is then about the sum of the squared shares."""
    column, distinct = spectrum.column, len(spectrum.column.values)
    if distinct**2 <= column.size:  # so few values are classes
        return False
    half_way = math.sqrt(column.crowding) / column.size  # from no copies to all
    return spectrum.floor > max(half_way, 1 / (2 * distinct))


def _piles(column: Column, is_pile: Mask, period: tuple[float, float] | None) -> tuple[Pile, ...]:
    at = np.flatnonzero(is_pile)
    at = at[np.argsort(-column.counts[at], kind="stable")]
    values = wrap(column.values[at], *period) if period else column.values[at]
    counts = column.counts[at].astype(int)
    return tuple(map(Pile, values.tolist(), counts.tolist(), column.shares[at].tolist()))


def _grain(lattice: Lattice, heaps: Heaps | None) -> tuple[float, float]:
    """The spacing of the heaps, in whole steps, or else the step; and an edge between two."""
    step = lattice.step
    if not heaps or heaps.spacing <= step:
        return step, lattice.point - step / 2
    if not step:
        return heaps.spacing, heaps.place - heaps.spacing / 2
    steps = round(heaps.spacing / step)
    return steps * step, float(lattice.nearest(np.array(heaps.place))) - step * (steps // 2 + 0.5)
