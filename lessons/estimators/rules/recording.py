"""The one treatment of ties.

Rules that read fine structure take ties for spikes, and answer with a width near 0. So they read
the column with its piles levelled, and only up to the valley in its spectrum. See `spectrum`.
One guard, `_checked`, stands behind both steps for the ties that they miss.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array, wrap
from lessons.estimators.rules.column import Column, sorted_column
from lessons.estimators.rules.lattice import FEWEST_GAPS, MISFIT, lattice_step
from lessons.estimators.rules.pairs import PairSums
from lessons.estimators.rules.piles import without_censored, without_piles
from lessons.estimators.rules.plug_in import auto
from lessons.estimators.rules.spectrum import EVERYTHING, Line, Passband, Spectrum
from lessons.estimators.sample import Sample

HARMLESS = 0.05  # tied pairs per sample; LSCV, the first to collapse, needs about 0.27
MOST_DISCOUNT = 3  # of N for a raised floor; a wrong one widens h by 25% at most
WEAKEST_STEP = 0.4  # the height of its line, when a step of 1.5 is rounded to whole numbers
COLLAPSE = 2  # a rule's own scatter seldom halves its width
WIDEST_FLOOR = 0.7  # grains; such an h leaves a ripple of 1e-4
UNEVEN_FLOOR = 0.74  # steps; inches as whole cm then keep two modes, and at 0.7 often have three
SHARING = 0.002  # the most of the samples that may share a step with a commoner tied value
COARSEST = 0.1  # the part of the samples, the most coarsely recorded, that sets the least h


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
    return sample.recall(
        ("reading", axis), lambda: _checked(_read(sorted_column(sample, axis), sample))
    )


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


def _read(raw: Column, sample: Sample) -> Reading:
    column = raw.merged(raw.tolerance) if raw.has_ties else raw
    if not column.has_ties or len(column.values) < 2:
        return Reading(Recording(), raw, is_plain=True)
    counts = without_piles(column)
    piles = _piles(column, counts, sample.period)
    limits: tuple[float, ...] = ()
    if piles:
        counts, limits = without_censored(column, counts)
        column = column.thinned(counts)
    step = lattice_step(column)
    if (column.shares @ column.shares) * column.size - 1 < 2 * HARMLESS:
        recording = Recording(step, *_heaps([], step, _commonest(column)), piles)
        return Reading(
            recording, column, Passband(least_h=step / 2, limits=limits), is_plain=not piles
        )
    spectrum = Spectrum.of(column, step)
    if spectrum.is_flat and not step:
        if len(column.values) ** 2 > column.size:  # copies, which count once
            column = Column.untied(column.values, column.shares / column.counts, column.period)
            return Reading(Recording(piles=piles), column, Passband(limits=limits))
        if gap := _coarse_gap(column):  # a few uneven classes, each with many samples
            passband = Passband(math.pi / gap, 0.0, gap / 2, limits)
            return Reading(Recording(piles=piles), column, passband, spectrum)

    least_h = _coarse_gap(column) / 2
    if converted := _unconverted(column, spectrum.lines()):
        column, step = converted
        spectrum = Spectrum.of(column, step)
        least_h = UNEVEN_FLOOR * step  # the estimate still sees the uneven gaps
    grain, edge = _heaps(spectrum.lines(), step, _commonest(column))
    if grain:
        least_h = max(least_h, grain / 2, _hiding_width(grain, 1, spectrum.scale))
    if not step:  # there may be many lattices, each faint, as in ratios of counts
        for line in spectrum.lines(faintest=0):
            if line.repeats:
                least_h = max(least_h, _hiding_width(line.spacing, line.share, spectrum.scale))

    # A raised floor may be from copies, which add nothing to N, or from what rounding twice does.
    discount = min(math.sqrt(spectrum.floor / spectrum.noise), MOST_DISCOUNT)
    discount = min(discount, max(column.size / 2, 1))
    passband = Passband(
        spectrum.cutoff, spectrum.floor - spectrum.noise * discount, least_h, limits
    )
    column = replace(column, size=column.size / discount)
    return Reading(Recording(step, grain, edge, piles), column, passband, spectrum)


def _checked(reading: Reading) -> Reading:
    """The reading; or one that trusts no single value, if h collapses without that doubt.

    This is the guard behind every diagnosis. It needs no pile, heap or copy to be recognised.
    """
    step, grain = reading.recording[:2]
    wary = grain and reading.spectrum and reading.spectrum.above_the_finest(step or grain)
    if not wary:
        return reading
    column, passband = reading.column, reading.passband
    wary = passband._replace(cutoff=min(wary.cutoff, passband.cutoff), tie_power=wary.tie_power)
    collapses = COLLAPSE * auto(PairSums(column, passband)) < auto(PairSums(column, wary))
    return reading._replace(passband=wary) if collapses else reading


def _coarse_gap(column: Column) -> float:
    """The step of the most coarsely recorded samples, where it varies, as in logs of counts."""
    gaps = np.pad(np.diff(column.values), 2, constant_values=np.nan)
    heavy = np.flatnonzero(column.counts > 2)
    before, below, above, after = (gaps[heavy + i] for i in range(4))
    # A wide gap is a step only if it comes again. A value between two steps has half of each.
    is_step = np.where(below > above, abs(before / below - 1), abs(after / above - 1)) < MISFIT
    widths = np.where(is_step, (below + above) / 2, np.fmin(below, above))
    order = np.argsort(-widths)
    enough = max(int(np.cumsum(column.shares[heavy[order]]).searchsorted(COARSEST)), 1)
    return float(widths[order[enough]]) if enough < len(order) else 0.0


def _hiding_width(spacing: float, share: float, sd: float) -> float:
    """The least h at which a lattice with this share of the samples makes no modes on a normal.

    Its ripple is 2 share exp(-2 (pi h / spacing)^2) high, and must bend less than the top does.
    """
    bend = 8 * share * (math.pi * sd / spacing) ** 2
    return spacing * min(math.sqrt(max(math.log(bend), 0) / 2) / math.pi, WIDEST_FLOOR)


def _piles(column: Column, levelled: Array, period: tuple[float, float] | None) -> tuple[Pile, ...]:
    at = np.flatnonzero(levelled < column.counts)
    at = at[np.argsort(-column.counts[at], kind="stable")]
    values = wrap(column.values[at], *period) if period else column.values[at]
    counts = column.counts[at].astype(int)
    return tuple(map(Pile, values.tolist(), counts.tolist(), column.shares[at].tolist()))


def _commonest(column: Column) -> float:
    return float(column.values[column.counts.argmax()])


def _heaps(lines: list[Line], step: float, value: float) -> tuple[float, float]:
    """The grain and an edge of it, given the step of a lattice that holds `value`."""
    heaps = next((line for line in lines if line.repeats), None)
    if heaps is None:
        return step, value - step / 2
    if not step:
        return heaps.spacing, heaps.point - heaps.spacing / 2
    steps, offset = round(heaps.spacing / step), round((heaps.point - value) / step)
    return steps * step, value + step * (offset - steps // 2 - 0.5)


def _unconverted(column: Column, lines: list[Line]) -> tuple[Column, float] | None:
    """The column moved back onto its lattice, and the step.

    When units were converted and rounded again, the values are uneven, but there is one per step.
    """
    tied = column.shares * (column.counts > 1)
    for line in lines:
        places = np.round((column.values - line.point) / line.spacing)
        starts = np.flatnonzero(np.diff(places, prepend=-np.inf))
        sharing = tied.sum() - np.maximum.reduceat(tied, starts).sum()
        is_filled = np.sum(np.diff(places) == 1) >= max(FEWEST_GAPS, len(starts) / 2)
        if line.share > WEAKEST_STEP and is_filled and sharing < SHARING:
            weights = column.shares**0.25 * (np.abs(places) < 1000)  # farther, places may be wrong
            step, shift = np.polyfit(places, column.values - line.point, 1, w=weights)
            values = line.point + shift + step * places
            return replace(column, values=values).merged(0), float(step)
    return None
