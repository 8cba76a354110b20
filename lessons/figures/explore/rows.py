"""A sample in other rows: some of its own, its table written out, or its close rows pooled."""

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Mask
from lessons.estimators.inputs import as_sample
from lessons.estimators.sample import Sample

MANY_ROWS = 50_000  # with fewer, pooling saves no time
REACH = 6  # in h; a Gaussian bump from farther off adds under 1e-7 of its height


def rows_of(sample: Sample, keep: Mask) -> Sample:
    """A sample of its own, made of some rows."""
    if keep.all():
        return sample
    counts = None if sample.weights is None else sample.weights[keep]
    return as_sample(sample.points[keep], counts=counts, period=sample.period)


def written_out(sample: Sample, most: int) -> Sample:
    """A frequency table as rows, which each stand for the same share of it."""
    if sample.weights is None:
        return sample
    rows = min(sample.size, most)
    ranks = (np.arange(rows) + 0.5) * (sample.size / rows)
    return as_sample(sample.points[np.cumsum(sample.weights).searchsorted(ranks)])


def pooled(sample: Sample, windows: ArrayLike, cell: ArrayLike, widest_h: ArrayLike) -> Sample:
    """For Parzen estimates within the windows: the rows of each small cell, put at their mean.

    Rows that are too far off to reach a window share the outermost cells.
    """
    if sample.n < MANY_ROWS:
        return sample
    lows, highs = np.transpose(windows) + np.multiply.outer([-REACH, REACH], widest_h)
    shape = np.ceil((highs - lows) / cell).astype(int) + 2
    places = np.clip((sample.points - lows) / cell + 1, 0, shape - 1).astype(int)
    cells = np.ravel_multi_index(tuple(places.T), shape)
    counts = np.bincount(cells, sample.weights)
    weights, full = 1 if sample.weights is None else sample.weights, counts > 0
    sums = [np.bincount(cells, weights * offsets)[full] for offsets in (sample.points - lows).T]
    means = np.clip(lows + (sums / counts[full]).T, *np.transpose(sample.extent))
    return as_sample(means, counts=counts[full], period=sample.period)
