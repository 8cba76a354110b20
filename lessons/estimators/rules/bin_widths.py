"""Rules for the width of a histogram's bins along one of d axes."""

import math

import numpy as np

from lessons.estimators.arrays import Array, wrap
from lessons.estimators.edges import slack
from lessons.estimators.rules.column import Column
from lessons.estimators.rules.pairs import PairSums
from lessons.estimators.rules.plug_in import auto
from lessons.estimators.rules.search import plausible_widths
from lessons.estimators.rules.spectrum import Passband

CV_STRIDE = 1.03  # between the numbers of bins that `cv` tries: every one, up to 33


def sturges(column: Column, d: int) -> float:
    """The range in 1 + log2(N) bins, rounded up, whatever d."""
    return (column.period or column.range) / math.ceil(1 + math.log2(column.size))


def scott(column: Column, d: int) -> float:
    """The best width if the truth is normal: 3.4908 sd N^(-1/3) in one dimension."""
    return 2 * column.sd * (3 * math.pi ** (d / 2) / column.size) ** (1 / (d + 2))


def freedman_diaconis(column: Column, d: int) -> float:
    """2 IQR N^(-1/3) in one dimension; Scott's width if the IQR is 0."""
    return 2 * column.iqr * column.size ** (-1 / (d + 2)) or scott(column, d)


def plug_in(column: Column, passband: Passband, d: int) -> float:
    """The width with the least AMISE, (6 / (N R(p')))^(1/3), with R(p') from the sample."""
    pairs = PairSums(column, passband)
    # The best pilot width for R(p') is this multiple of the best kernel width.
    g = 2 ** (3 / 10) * auto(pairs)
    h = g * (6 / (column.size * pairs(g, 1))) ** (1 / 3)
    h = min(h, oversmoothed(column))
    return float(h * column.size ** (1 / 3 - 1 / (d + 2)))


def oversmoothed(column: Column) -> float:
    """No smooth density wants fewer than (2 N)^(1/3) bins (Terrell and Scott, 1985)."""
    low, high = column.bulk
    return max(high - low, column.iqr) / math.ceil((2 * column.size) ** (1 / 3))


def cross_validated(column: Column, grain: float, x0: float | None, epsilon: float) -> float:
    """The width with the least score, among those that cut the range into whole bins."""
    low, high = plausible_widths(column, grain / 2)
    length = column.period or column.range
    fewest = max(length / (4 * high), 1)
    most = max(length / (2 * low), fewest)
    bins = np.geomspace(fewest, most, math.ceil(math.log(most / fewest, CV_STRIDE)) + 1)
    widths = fitted(length / np.unique(bins.round()), grain, column.period)
    return float(widths[cv_curve(column, widths, x0, epsilon).argmin()])


def fitted(widths: Array, grain: float, period: float) -> Array:
    """The nearest widths that hold whole grains, and that then cut a circle into whole bins."""
    if grain:
        widths = grain * np.maximum(np.round(widths / grain), 1)
    if period:
        widths = period / np.maximum(np.round(period / widths), 1)
    return np.unique(widths) if len(widths) > 1 else widths


def cv_curve(column: Column, widths: Array, x0: float | None, epsilon: float) -> Array:
    """The integral of p-hat^2, less twice the mean leave-one-out p-hat(x_i) (Rudemo, 1982)."""
    origin = column.values[0] if x0 is None else x0
    values, shares = column.values, column.shares
    if column.period:  # the circle starts again at the origin, and the edge rule holds there too
        start = origin - slack(origin + column.period, widths.min(initial=np.inf), epsilon, origin)
        values = wrap(values, start, start + column.period)
        values, shares = (np.roll(each, -int(values.argmin())) for each in (values, shares))
    below = np.append(0, np.cumsum(shares))
    same_bin = np.empty(len(widths))
    for i, h in enumerate(widths.tolist()):
        edges = origin + h * nearby_edges(values, h, origin)
        if x0 is None and not column.period:  # the last bin is closed
            edges = edges[edges < values[-1] - slack(values[-1], h, epsilon, origin)]
        cuts = edges - slack(edges, h, epsilon, origin)
        shares = np.diff(below[values.searchsorted(cuts)], prepend=0, append=below[-1])
        same_bin[i] = shares @ shares
    return (same_bin - 2 * (same_bin - 1 / column.size) / column.distinct_pairs) / widths


def nearby_edges(values: Array, h: float, origin: float) -> Array:
    """Ascending whole numbers j, among them both edges origin + j h of every occupied bin."""
    first, last = np.floor((values[[0, -1]] - origin) / h)
    if last - first < len(values):
        return first + np.arange(last - first + 2)
    bins = values - origin
    np.floor(np.divide(bins, h, out=bins), out=bins)
    bins = bins[np.append(True, bins[1:] != bins[:-1])]
    return np.unique(np.concatenate([bins, bins + 1, bins + 2]))  # + 2: a value on a right edge
