"""Piles at the ends of a column: codes such as -999, dry days, and marks capped at 100."""

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.rules.column import FAR_OUT, Column
from lessons.estimators.rules.spikes import MOST_CLASSES, STEEPEST, exceeds, highest_next

MOST_CODES = 5  # in a row at one end, as -999 ... -995
APART = 2.5  # steps between codes and the first real value: more than one empty step
FEWEST_CODED = 5  # samples at a value far from all others; fewer are only strays
FALLING = 1.3  # the second quarter over the first: 1.41 if exponential, 1.12 from a normal's top


def with_level_ends(column: Column) -> Array:
    """The counts, with each pile at an end cut down to the count of its neighbours."""
    counts = np.array(column.counts)
    if len(counts) >= 3 and counts.max() >= FEWEST_CODED and not column.period:
        reach = column.spread / 4
        _level_end(column.values, counts, reach)
        _level_end(-column.values[::-1], counts[::-1], reach)
    return counts


def without_censored(column: Column, levelled: Array) -> tuple[Array, tuple[float, ...]]:
    """The levelled counts with 0 for censored samples, and the limits where the others then stop.

    The jump at such a limit is the instrument's, so no rule should try to resolve it. A pile at an
    end is not from censoring if it is far off, as a code is, or if the density falls steeply from
    it, as rainfall does from 0.
    """
    is_rest = levelled == column.counts
    if column.period or is_rest.sum() <= MOST_CLASSES:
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
            counts[last::outwards] = 0  # the last step is only partly filled
            limits.append(float(values[last] + values[last - outwards]) / 2)
    return counts, tuple(limits)


def _falls_steeply(eighths: Array) -> bool:
    """Whether each quarter of the samples is much longer than the one before."""
    quarters = eighths.reshape(4, 2).sum(axis=1)
    return bool(np.all(quarters[1:] > quarters[0] * FALLING ** np.arange(1, 4)))


def _level_end(values: Array, counts: Array, reach: float) -> None:
    """Level the longest run of first values that towers over the next, or lies far from them."""
    start = int(np.argmax(counts >= FEWEST_CODED))
    if STEEPEST * counts[:start].sum() < counts[start]:  # a few strays may lie beyond the codes
        values, counts = values[start:], counts[start:]
    for run in range(min(MOST_CODES, len(counts) // 3), 0, -1):
        first, rest = counts[:run], values[run:]
        if run > 1 and first.sum() > 2 * counts[run:].sum():  # these are the data, not codes
            continue
        middle_half = rest[-1 - len(rest) // 4] - rest[len(rest) // 4]
        if rest[0] - values[run - 1] > FAR_OUT * middle_half and len(rest) > 2:
            first[first >= FEWEST_CODED] = 1
            return
        beside = counts[run]
        smooth = highest_next(beside, counts[run + 1]) if run == 1 else STEEPEST * beside
        if rest[0] - values[run - 1] < APART * (rest[1] - rest[0]):  # it may be part of a pattern
            nearby = counts[run : values.searchsorted(rest[0] + reach)].max(initial=0)
            next_few = counts[run : run + 1 + MOST_CODES].max()
            smooth = max(smooth if run == 1 else STEEPEST * next_few, nearby)
        if len(counts) <= MOST_CLASSES:  # their counts may have any shape
            smooth = max(smooth, counts[run:].max())
        if exceeds(first.min(), smooth):
            first[:] = beside
            return
