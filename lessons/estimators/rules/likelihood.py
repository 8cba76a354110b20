"""Likelihood cross-validation (Habbema, Hermans and van den Broek, 1974; Duin, 1976)."""

import math
import warnings
from dataclasses import replace

import numpy as np
import scipy

from lessons.estimators.arrays import Array, wrap
from lessons.estimators.rules.column import Column, spread_column
from lessons.estimators.rules.leave_one_out import (
    distinct_rows,
    log_left_out,
    require_few_rows,
    without_copies,
)
from lessons.estimators.rules.recording import Reading, off_the_piles, read
from lessons.estimators.rules.search import STRIDE, ladder, lowest_dip
from lessons.estimators.sample import Sample


def mlcv(sample: Sample) -> Array:
    """One h per axis: the multiple of the axes' spreads that best predicts each left-out sample."""
    columns = [spread_column(sample, axis) for axis in range(sample.d)]
    rows = distinct_rows(sample)
    require_few_rows(rows)
    readings = [read(sample, axis) for axis in range(sample.d)]
    published = _best_widths(rows, columns, np.zeros(sample.d))
    if all(reading.is_plain for reading in readings):
        return _with_warning(*published)
    floors = np.array([reading.passband.least_h for reading in readings])
    rest = distinct_rows(off_the_piles(sample))
    # Equal rows are a coincidence only where every axis is rounded.
    if not all(reading.column.has_ties for reading in readings):
        rest = without_copies(rest)
    guarded = _best_widths(rest, [reading.column for reading in readings], floors)
    collapsed = any(map(Reading.collapses, readings, published[0], guarded[0]))
    return _with_warning(*(guarded if collapsed else published))


def _best_widths(sample: Sample, columns: list[Column], floors: Array) -> tuple[Array, bool]:
    """The widths, and whether one lone sample sets them."""
    spreads = np.array([column.spread for column in columns])
    centre = np.array([column.median for column in columns])
    points, period = (sample.points - centre) / spreads, None
    if turn := columns[0].period / spreads[0]:
        points, period = wrap(points, 0, turn), (0.0, turn)
    sample = replace(sample, points=points, period=period)

    # At the best h, d h^2 is a weighted mean of squared distances to the other samples. So it
    # lies between the means for the nearest sample and for all samples.
    tree = scipy.spatial.KDTree(points, boxsize=turn or None)
    isolation = sample.shares * tree.query(points, [2])[0][:, 0] ** 2
    closest = math.sqrt(isolation.sum() / sample.d)
    if sample.counted:
        isolation *= sample.weights == 1
    # Where ties leave no distance, stop well short of the gaps between them.
    low = max(math.sqrt(isolation.sum() / sample.d), closest / 4, min(floors / spreads))
    high = max(math.sqrt(2 * np.mean([(c.sd / c.spread) ** 2 for c in columns])), low)
    widths = ladder(max(low, high * 1e-12) / STRIDE, high * STRIDE)
    scores = log_left_out(sample, widths[:2], len(widths) // 2) @ sample.shares
    factor = min(lowest_dip(widths, -scores), high)
    is_lone = sample.effective_size >= 3 and isolation.max() > sample.d * factor**2 / 2
    return np.maximum(factor * spreads, floors), bool(is_lone)


def _with_warning(widths: Array, is_lone: bool) -> Array:
    if is_lone:
        warnings.warn(
            "One lone sample, far from all others, sets most of the 'mlcv' bandwidth: the kernel "
            "must reach it. Use h='auto', or drop the outlier.",
            stacklevel=4,
        )
    return widths
