"""Single values that hold far more samples than any density would give them.

Such are the dry days in a rainfall record, marks capped at 100, an imputed mean, and codes for
"no answer" such as -999.
"""

import numpy as np
from numpy.typing import NDArray

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.rules.column import FAR_OUT, Column
from lessons.estimators.rules.lattice import FITTING, MISFIT

CHANCE = 4  # standard deviations of a Poisson count: passed at about one value in 30,000
CHANCE_AT_END = 2.5  # there are only two ends, and a ceiling or a floor is common
STEEPEST = 4  # a density that falls by more in one step is not resolved by that step
MOST_CODES = 5  # in a row at one end, as -999 ... -995
FEWEST_CODED = 5  # samples at a value far from all others; fewer are only strays
FEWEST_UNCENSORED = 10  # distinct values; fewer are categories, whose ends are no limits
NEARBY = 10  # values on each side, enough for a steady mean
FEWEST_HEAPS = 4  # values that show a lattice; three may fit one by chance
MOST_PILES = 24  # inside the data, as from imputed group means; more are a pattern, such as heaps
FALLING = 1.3  # second quarter over first: 1.41 if exponential, 1.12 from a normal's very top
ALIKE = 8  # heaps one sd apart on a normal density: the fourth is a sixth of the first


def without_piles(column: Column) -> Array:
    """The counts, with each pile cut down to the count of its neighbours."""
    counts = np.array(column.counts)
    if len(counts) < 3 or counts.max() < FEWEST_CODED:
        return counts
    if not column.period:
        _level_end(column.values, counts)
        _level_end(-column.values[::-1], counts[::-1])
    _level_inside(column.values, counts, bool(column.period))
    return counts


def without_censored(column: Column, levelled: Array) -> tuple[Array, tuple[float, ...]]:
    """The levelled counts with 0 for censored samples, and the limits where the others then stop.

    The jump at such a limit is the instrument's, so no rule should try to resolve it. A pile at an
    end is not from censoring if it is far off, as a code is, or if the density falls steeply from
    it, as rainfall does from 0.
    """
    is_rest = levelled == column.counts
    if column.period or is_rest.sum() < FEWEST_UNCENSORED:
        return levelled, ()
    is_rest[[0, -1]] &= is_rest[[1, -2]]  # rounding may carry one value past the limit
    rest = np.flatnonzero(is_rest)
    values, counts, limits = column.values, levelled.copy(), []
    below = np.append(0, np.cumsum(counts[rest]))
    tops = np.append(2 * values[rest[0]] - values[rest[1]], values[rest])  # each ends its step
    eighths = np.diff(np.interp(np.linspace(0, below[-1], 9), below, tops))
    for end, outwards in (0, -1), (-1, 1):
        last = int(rest[end])
        if last in (0, len(values) - 1):
            continue
        gap = abs(values[last + outwards] - values[last])
        is_peak = gap <= eighths[end] and _falls_steeply(eighths[::-outwards])
        if not is_peak and gap < FAR_OUT * eighths.sum():
            counts[last + outwards :: outwards] = 0
            limits.append(float(values[last] + (values[last] - values[last - outwards]) / 2))
    return counts, tuple(limits)


def _falls_steeply(eighths: Array) -> bool:
    """Whether a density is highest at its start and soon lower, given the length of each eighth."""
    first, *others = eighths.reshape(4, 2).sum(axis=1)
    return bool(eighths.argmin() == 0 and FALLING * first < min(others))


def _towers(
    count: Array, beside: Array, beyond: Array, chance: float = CHANCE
) -> NDArray[np.bool_]:
    """Whether a count is more than the two counts next to it lead one to expect."""
    error = np.sqrt(2 * beside)  # of the difference between two such counts
    slope = np.maximum(np.abs(beside - beyond) - CHANCE / 2 * error, 0)
    expected = np.minimum(STEEPEST * beside, beside + STEEPEST * slope)
    return np.asarray(count > expected + chance * error)


def _level_end(values: Array, counts: Array) -> None:
    """Level the longest run of first values that towers over the next, or lies far from them."""
    for run in range(min(MOST_CODES, max(len(counts) // 3, 1)), 0, -1):
        first, rest = counts[:run], values[run:]
        if run > 1 and first.sum() > 2 * counts[run:].sum():  # these are the data, not codes
            continue
        middle_half = rest[-1 - len(rest) // 4] - rest[len(rest) // 4]
        if rest[0] - values[run - 1] > FAR_OUT * middle_half and len(rest) > 2:
            first[first >= FEWEST_CODED] = 1
            return
        beside = counts[run : run + 1 + (run > 1) * MOST_CODES].max()
        beyond = counts[run + 1] if run == 1 else 0 * beside  # a run must tower STEEPEST times
        if _towers(first.min(), beside, beyond, CHANCE_AT_END):
            first[:] = beside
            return


def _level_inside(values: Array, counts: Array, is_circle: bool) -> None:
    """Level the few values that tower over both their neighbours, unless they are heaps."""
    padded = np.pad(counts, 2, "wrap" if is_circle else "edge")
    beside = np.maximum(padded[1:-3], padded[3:-1])
    peaks = np.flatnonzero(counts - beside > CHANCE / 2 * np.sqrt(2 * beside))
    # A stray on either side must not make a pile of an ordinary point of a lattice.
    beside[peaks] = np.maximum(beside[peaks], np.minimum(padded[peaks], padded[peaks + 4]))
    excess = counts - beside
    peaks = peaks[excess[peaks] > CHANCE / 2 * np.sqrt(2 * beside[peaks])]
    peaks = peaks[np.argsort(-excess[peaks], kind="stable")[: MOST_PILES + 1]]
    # Piles are a class of their own: the least of them is far above the next peak.
    following = np.append(excess[peaks[1:]], 0 if len(peaks) <= MOST_PILES else np.inf)
    drops = np.flatnonzero(excess[peaks] > ALIKE * following[: len(peaks)])
    if len(drops) == 0 or _fills_a_gap(values, counts, int(peaks[0])):
        return
    is_heaped = _are_heaps(values, np.sort(peaks[:FEWEST_HEAPS]))
    for drop in drops[::-1]:
        piles = np.sort(peaks[: drop + 1])
        if (drop and is_heaped) or _are_heaps(values, piles):
            continue
        beyond = np.where(padded[piles + 1] > padded[piles + 3], padded[piles], padded[piles + 4])
        piles = piles[_towers(counts[piles], beside[piles], beyond)]
        # One that lies between two points of a lattice, as a mean does, has no step of its own.
        around = values.take(np.add.outer(piles, [-2, -1, 1, 2]), mode="clip")
        below, across, above = np.diff(around).T
        is_between = across < 0.75 * (below + above)  # nearer to one step than to two
        counts[piles] = np.where(is_between, 1, beside[piles])
        return


def _fills_a_gap(values: Array, counts: Array, peak: int) -> bool:
    """Whether the gap round a value accounts for its count, as for 1/2 among ratios of counts."""
    around = np.arange(max(peak - NEARBY, 0), min(peak + NEARBY + 1, len(values)))
    gaps = np.diff(values[around])
    beside = (around[1:] == peak) | (around[:-1] == peak)
    if beside.all():
        return False
    spare_steps = gaps[beside].sum() / gaps[~beside].mean() - 2
    return bool(STEEPEST * spare_steps * counts[around[around != peak]].mean() > counts[peak])


def _are_heaps(values: Array, peaks: Indices) -> bool:
    """Whether most of the peaks lie on a lattice that is about as wide as their gaps."""
    if len(peaks) < FEWEST_HEAPS:
        return False
    gaps = np.diff(values[peaks])
    spacings = np.outer(gaps[gaps >= np.median(gaps) / 2], [1, 1 / 2]).ravel()
    usual_gap = np.median(np.diff(values[peaks[0] : peaks[-1] + 1]))
    spacings = spacings[spacings > 1.5 * usual_gap]  # the lattice of all values proves nothing
    turns = (values[peaks] - values[peaks[len(peaks) // 2]]) / spacings[:, None]
    return bool((np.mean(np.abs(turns - turns.round()) < MISFIT / 3, axis=1) >= FITTING).any())
