"""The step between recorded values."""

from typing import NamedTuple

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.rules.column import Column
from lessons.estimators.rules.spikes import MOST_CLASSES

FEWEST_GAPS = 5  # fewer may fit a step by chance, unless nearly all samples are tied
NEARLY_ALL = 0.95  # of the samples; the others are strays
MOST_GAPS = 10_000  # enough to go by
FARTHEST = 1000  # steps from the commonest value: enough to fit a lattice by
LONGEST = 6  # steps; a longer gap would magnify the error of the guess
MISFIT = 0.15  # of a step, as when sixtieths are written with three decimals
EXACT = 1e-3  # of a step: more than float32 loses, and less than a second rounding does
FITTING = 0.8  # of the gaps; by chance, 2 * MISFIT of them fit
UNEVEN = 0.35  # of a step: degrees Celsius, stored as whole degrees Fahrenheit, move by 0.28
COARSEST = 0.1  # the part of the samples, the most coarsely recorded, that sets the least h
SECOND_ROUNDING = 0.04  # of a step: values that miss their points by this sd make a ripple


class Lattice(NamedTuple):
    """Equally spaced points that the values lie on, or near."""

    step: float = 0.0  # 0 if there are none
    point: float = 0.0
    is_uneven: bool = False  # whether the values miss their points, as after a second rounding

    def nearest(self, values: Array) -> Array:
        return self.point + self.step * np.round((values - self.point) / self.step)


def find_lattice(column: Column) -> Lattice:
    return _filled_lattice(column) or Lattice(_common_step(column), _commonest(column))


def _commonest(column: Column) -> float:
    return float(column.values[column.counts.argmax()])


def _filled_lattice(column: Column) -> Lattice | None:
    """The lattice with one value at each point, if the densest part has no point empty.

    The values may be uneven, as inches are when they are stored as whole centimetres.
    """
    is_tied = column.counts > 1
    values, shares = column.values[is_tied], column.shares[is_tied]
    if len(values) <= FEWEST_GAPS or shares.sum() < FITTING:
        return None
    middle, reach = int(shares.argmax()), FEWEST_GAPS
    origin = values[middle]
    values = values - origin
    near = slice(max(middle - reach, 0), middle + reach + 1)
    step, point = np.polyfit(np.arange(len(values))[near] - middle, values[near], 1)
    while True:  # a better step places values farther off, which make it better again
        places = np.round((values - point) / step)
        misfits = np.abs(values - point - step * places) / step
        used = (np.abs(places) <= reach) & (misfits < UNEVEN)
        if len(np.unique(places[used])) < 3:
            return None
        step, point = np.polyfit(places[used], values[used], 1, w=shares[used] ** 0.25)
        if reach > min(np.abs(places).max(), FARTHEST):
            break
        reach *= 3
    starts = np.flatnonzero(np.diff(places, prepend=-np.inf))
    alone = np.maximum.reduceat(shares * (misfits < UNEVEN), starts).sum()
    if alone < NEARLY_ALL * shares.sum():
        return None
    if misfits[used].max() > EXACT and (exact := _step_without_strays(values, places, shares)):
        return Lattice(exact, float(origin))
    is_uneven = np.average(misfits[used] ** 2, weights=shares[used]) > SECOND_ROUNDING**2
    if is_uneven and len(values) <= MOST_CLASSES:  # so few lie near some lattice by chance
        return None
    return Lattice(_tidy(step), float(origin + point * is_uneven), bool(is_uneven))


def _step_without_strays(values: Array, places: Array, shares: Array) -> float:
    """The step that puts the fullest values exactly at their places, or 0. Strays bend a fit."""
    order = np.argsort(-shares, kind="stable")
    fullest = order[: np.cumsum(shares[order]).searchsorted(FITTING * shares.sum()) + 1]
    values, places = (each[fullest] - each[order[0]] for each in (values, places))
    if len(np.unique(places)) < 3:
        return 0.0
    step = np.ptp(values) / np.ptp(places)
    is_exact = np.abs(values / step - places).max() < EXACT
    return _tidy(step * np.gcd.reduce(places.astype(int))) if is_exact else 0.0


def _step_of_all(column: Column, gap: float) -> float:
    """The gap, if nearly all of the different values are exactly whole gaps apart; or 0."""
    values = column.values[:: len(column.values) // MOST_GAPS + 1]
    places = (values - _commonest(column)) / gap
    is_exact = np.abs(places - np.round(places)) < EXACT
    taken = np.unique(np.round(places[is_exact]))
    if len(taken) < NEARLY_ALL * len(values):
        return 0.0
    return _tidy(np.ptp(values[is_exact]) / np.ptp(taken))


def _tidy(step: float) -> float:
    return float(f"{step:.13g}")  # 0.1, not 0.0999...


def _common_step(column: Column) -> float:
    """The step of which the short gaps are whole multiples, or 0."""
    is_tied = column.counts > 1
    beside = np.flatnonzero(is_tied[1:] | is_tied[:-1])
    if len(beside) == 0:
        return 0.0
    beside = beside[:: len(beside) // MOST_GAPS + 1]
    gaps = np.sort(column.values[beside + 1] - column.values[beside])
    guess = gaps[len(gaps) // 8]  # not the least: a few values may be off the lattice
    whole = _step_of_all(column, guess)
    if not whole and guess < LONGEST * gaps[0]:  # whole cm and whole inches share a step of 0.02
        whole = _step_of_all(column, gaps[0])
    short = gaps[gaps < (LONGEST + 0.5) * guess]
    multiples = np.maximum(np.round(short / guess), 1)
    fits = np.abs(short / guess - multiples) < MISFIT
    enough = fits.sum() >= FEWEST_GAPS
    enough |= fits.sum() > 1 and column.shares[is_tied].sum() > NEARLY_ALL
    if fits.mean() < FITTING or not enough:
        return whole
    steps = short[fits] / multiples[fits]
    is_exact = np.abs(steps / np.median(steps) - 1) < EXACT
    if is_exact.mean() >= FITTING:  # if not, `whole` is only the step of a second rounding
        if whole:
            return whole
        fits[fits] = is_exact  # a stray must not bend it
    return _tidy(short[fits].sum() / multiples[fits].sum())


def coarse_gap(column: Column) -> float:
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
