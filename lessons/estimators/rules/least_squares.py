"""Least-squares cross-validation (Rudemo, 1982; Bowman, 1984) for the Gaussian kernel."""

import math

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.rules.pairs import PairSums
from lessons.estimators.rules.search import ladder, lowest_dip


def lscv_curve(pairs: PairSums, widths: Array) -> Array:
    """The integral of p-hat^2, less twice the mean of the leave-one-out p-hat(x_i)."""

    def score(h: float) -> float:
        squared = pairs(math.sqrt(2) * h) / math.sqrt(2)
        return (squared - 2 * (pairs(h) - pairs.with_itself(h)) / pairs.column.distinct_pairs) / h

    return np.array([score(h) for h in widths.tolist()])


def lscv(pairs: PairSums) -> float:
    """The h at the score's lowest dip."""
    low, high = pairs.plausible_widths
    widths = ladder(low, high)
    return max(lowest_dip(widths, lscv_curve(pairs, widths) * high), low)
