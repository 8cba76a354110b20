"""Bayesian blocks: the unequal bins with the best penalised likelihood.

Reference: Scargle, Norris, Jackson and Chiang (2013), Studies in astronomical time series
analysis VI, Astrophysical Journal 764.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators.arrays import Array
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules.column import require_one_dimension, spread_column
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_per_axis

MAX_VALUES = 30_000  # some seconds of work
FALSE_ALARM = 0.05  # the default penalty's chance of an edge where the density is flat


def bayesian_blocks(
    samples: ArrayLike | Sample,
    penalty: float | None = None,
    *,
    weights: ArrayLike | None = None,
    counts: ArrayLike | None = None,
) -> Array:
    """The edges that maximise the sum over bins of count * log(count / width) - penalty.

    A larger penalty (astropy's `ncp_prior`) gives fewer bins. The default is astropy's too.

    >>> bayesian_blocks(np.r_[np.arange(0, 1, 0.01), np.arange(1, 11)])
    array([ 0.   ,  0.995, 10.   ])
    """
    sample = as_sample(samples, weights, counts=counts)
    require_one_dimension(sample, "The rule 'blocks'")
    if sample.period:
        raise ValueError(
            "The rule 'blocks' needs a first edge, and a period has none. Use h='auto'."
        )
    sample.require_plain_weights()
    column = spread_column(sample)
    column = column.merged(column.tolerance)
    values, shares = column.values, column.shares
    if len(values) > MAX_VALUES:
        raise ValueError(
            f"Bayesian blocks tries every pair of edges, so its limit is {MAX_VALUES:,} distinct "
            f"values, and there are {len(values):,}. Round the samples, or use h='auto'."
        )
    if penalty is None:
        penalty = 4 - math.log(73.53 * FALSE_ALARM * len(values) ** -0.478)
    cost = as_per_axis(penalty, 1, "penalty")[0]
    if cost < 0:
        raise ValueError(f"penalty is the price of a bin, so it must be 0 or more, not {penalty}.")
    edges = np.concatenate([values[:1], (values[:-1] + values[1:]) / 2, [sample.extent[0][1]]])
    below = np.append(0, np.cumsum(shares)) * column.size
    # Between neighbouring floats there is no midpoint, and such an edge would repeat.
    distinct = np.append(np.diff(edges) > 0, True)
    edges, below = edges[distinct], below[distinct]
    return edges[_best_partition(edges, below, cost)]


def _best_partition(edges: Array, below: Array, penalty: float) -> list[int]:
    """Which edges to keep, given the count below each, by dynamic programming."""
    best = np.zeros(len(edges))  # the score of the best partition that ends at each edge
    previous = [0] * len(edges)
    for end in range(1, len(edges)):
        counts = np.maximum(below[end] - below[:end], 1e-100)  # a tiny weight can round to 0
        scores = best[:end] + counts * np.log(counts / (edges[end] - edges[:end]))
        previous[end] = int(scores.argmax())
        best[end] = scores[previous[end]] - penalty
    kept = [len(edges) - 1]
    while kept[-1]:
        kept.append(previous[kept[-1]])
    return kept[::-1]
