"""The Gaussian estimate at each sample from all the others, in any dimension: N^2 work."""

import math
from dataclasses import replace

import numpy as np
import scipy

from lessons.estimators.arrays import Array
from lessons.estimators.chunks import chunks
from lessons.estimators.sample import Sample

MAX_ROWS = 10_000  # some seconds of work
TAIL = 6  # widths at which a Gaussian has fallen to 1e-8 of its peak


def distinct_rows(sample: Sample) -> Sample:
    """The same sample, as the shortest frequency table. Weighted rows stay as they are."""
    if sample.weights is None or sample.counted:
        points, index = np.unique(sample.points, axis=0, return_inverse=True)
        counts = np.bincount(index.ravel(), sample.weights).astype(float)
        sample = replace(sample, points=points, weights=counts, counted=True)
    return sample


def without_copies(sample: Sample) -> Sample:
    """Identical rows as one sample, with their total weight."""
    points, index = np.unique(sample.points, axis=0, return_inverse=True)
    return Sample(points, np.bincount(index.ravel(), sample.shares).astype(float))


def require_few_rows(sample: Sample) -> None:
    if sample.n > MAX_ROWS:
        raise ValueError(
            f"Likelihood cross-validation compares every pair of distinct samples, so its limit is "
            f"{MAX_ROWS:,} of them, and there are {sample.n:,}. Use h='auto', or a subsample."
        )


def log_left_out(sample: Sample, widths: Array, halvings: int = 1) -> Array:
    """log p-hat(x_i) without sample i, as one row of N for each width.

    The rows go on through `halvings` rounds of the widths, each with half the variance of the
    last. Those cost little, as squaring a Gaussian halves its variance.
    """
    points, shares = sample.points, np.ascontiguousarray(sample.shares)
    twins = np.zeros(sample.n)  # the share that stays at a row when one sample there is left out
    if sample.counted and sample.weights is not None:
        twins = (sample.weights - 1) / sample.total
    turns = _turns(sample, float(widths.max(initial=0)))
    sums = np.zeros((halvings, len(widths), sample.n))
    nearest = np.empty(sample.n)
    for rows in chunks(sample.n, cost=2 * sample.n * len(turns)):
        squares = np.stack(
            [scipy.spatial.distance.cdist(points[rows] + t, points, "sqeuclidean") for t in turns]
        )
        row = np.arange(squares.shape[1])
        own = (slice(None), row, row + rows.start)
        squares[own] = np.where(twins[rows] > 0, squares[own], np.inf)
        nearest[rows] = squares.min(axis=(0, 2))
        squares -= nearest[rows, None]  # so that a lone point's sum cannot underflow
        for j, h in enumerate(widths):
            kernels = np.exp(np.maximum(squares / (-2 * h**2), -300))
            for i in range(halvings):
                left_out = kernels[own] * (shares[rows] - twins[rows])
                sums[i, j, rows] = (kernels @ shares - left_out).sum(axis=0)
                if i + 1 < halvings:
                    kernels *= kernels
    variances = (widths**2 / 2.0 ** np.arange(halvings)[:, None]).reshape(-1, 1)
    before, after = np.cumsum(shares[:-1]), np.cumsum(shares[:0:-1])[::-1]
    others = np.append(0, before) + np.append(after, 0) + twins  # 1 - shares could cancel
    log_sums = np.log(sums.reshape(-1, sample.n) / others) - nearest / (2 * variances)
    return log_sums - sample.d / 2 * np.log(2 * np.pi * variances)


def _turns(sample: Sample, h: float) -> Array:
    """The whole turns of a circle that a kernel of width h reaches; on a line, just 0."""
    if sample.period is None:
        return np.zeros(1)
    period = sample.period[1] - sample.period[0]
    most = math.ceil(TAIL * h / period)
    return period * np.arange(-most, most + 1.0)
