"""Rules that put an estimate of the roughness R(p'') into the h with the least AMISE.

For a Gaussian kernel that h is (2 sqrt(pi) N R(p''))^(-1/5).
"""

import math

from lessons.estimators.rules.column import Column
from lessons.estimators.rules.pairs import PairSums, gaussian_peak
from lessons.estimators.rules.search import fixed_point

ISJ_SHRINK = 0.9  # ISJ's h runs 10% or more above the best; tuned on the Marron-Wand densities
DOUBT_RATE = 1 / 4  # h falls as N^(-1/5) on smooth densities, and faster on rough ones


def silverman(column: Column) -> float:
    """Silverman's rule of thumb: a little narrower than suits a normal, in case of two modes."""
    return 0.9 * column.spread * column.size ** (-1 / 5)


def scott(column: Column, d: int = 1) -> float:
    """The best h along this axis if the truth is normal, with independent axes."""
    factor = 1.06 if d == 1 else (4 / (d + 2)) ** (1 / (d + 4))
    return factor * column.spread * column.size ** (-1 / (d + 4))


def sheather_jones(pairs: PairSums) -> float | None:
    """Sheather and Jones (1991), solve-the-equation, with the constants of R's `bw.SJ`.

    The pilot width g, with which R(p'') is estimated, is tied to h through a normal reference.
    """
    column = pairs.column
    a = 1.24 * column.spread * column.size ** (-1 / 7)
    b = 1.23 * column.spread * column.size ** (-1 / 9)
    pilot_at_a = 1.357 * b * (pairs(a, 2) / pairs(b, 3)) ** (1 / 7)

    def update(h: float) -> float:
        g = pilot_at_a * (h / a) ** (5 / 7)
        return _amise_width(g, pairs(g, 2) / column.distinct_pairs, column.size)

    return fixed_point(update, silverman(column), *pairs.plausible_widths)


def improved_sheather_jones(pairs: PairSums) -> float | None:
    """Botev, Grotowski and Kroese (2010), with no normal reference: the smallest stable root.

    The roughness of derivative 7, seen at width h, sets the pilot width for derivative 6, and so
    on down to R(p''), which sets h. Where the noise is in doubt, the root is that of a sample so
    much smaller, which takes no noise for structure. It is then scaled back.
    """
    size = pairs.column.size / pairs.passband.doubt

    def update(h: float) -> float:
        g = math.sqrt(2) * h  # two kernels of width h overlap like one of width g
        for s in range(6, 1, -1):
            constant = 2 * (1 + 2 ** -(s + 1 / 2)) / 3 * gaussian_peak(s)
            g *= math.sqrt(2) * (constant / (size * pairs(g, s + 1))) ** (1 / (2 * s + 3))
        return _amise_width(g, pairs(g, 2), size)

    low, high = pairs.plausible_widths
    wider = pairs.passband.doubt**DOUBT_RATE
    h = fixed_point(update, low, low, high * wider)
    return h and max(h / wider, low)


def auto(pairs: PairSums) -> float:
    """The narrower of ISJ, which finds fine structure, and SJ, which is steadier without it."""
    isj, sj = improved_sheather_jones(pairs), sheather_jones(pairs)
    found = [h for h in (isj and ISJ_SHRINK * isj, sj) if h]
    # With no root, both rules ask for more than any plausible width, as on a flat density.
    h = min(found) if found else pairs.plausible_widths[1]
    return max(h, pairs.passband.least_h)


def _amise_width(g: float, pair_sum: float, size: float) -> float:
    """The h with the least AMISE, if R(p'') = pair_sum / g^5."""
    return g * (2 * math.sqrt(math.pi) * size * pair_sum) ** (-1 / 5)
