"""The one edge rule, for bins and windows alike, and the edges of equal bins.

In binary, 3 * 0.1 is a little more than 0.3. A value that misses an edge only by such rounding
is on the edge: it belongs to the bin on the right, and lies inside a window.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TypeVar, cast

import numpy as np

from lessons.estimators.arrays import EPSILON, Array, Mask

Reals = TypeVar("Reals", float, Array)

MAX_CELLS = 10_000_000  # 80 MB of counts


def slack(
    x: Reals, width: Array | float, epsilon: float = EPSILON, origin: Array | float = 0.0
) -> Reals:
    """How far a value near `x` may miss an edge and still be on it.

    That is a few units in the last place of the value (whose dtype has precision `epsilon`) and
    of the arithmetic that led from `origin` to the edge, and at most a thousandth of `width`.
    """
    of_value = 2 * (epsilon + EPSILON)
    of_edge = 2 * epsilon * width + 4 * EPSILON * (cast("Array | float", abs(origin)) + 32 * width)
    least: Callable[..., Reals] = min if isinstance(x, float) else np.minimum  # for speed
    return least(of_value * abs(x) + of_edge, width / 1000)


def within(x: Array, low: float, high: float, epsilon: float) -> Mask:
    """Whether x lies between two closed bounds: float32(0.1) exceeds 0.1, yet is on that bound."""
    return (x >= low - abs(low) * epsilon) & (x <= high + abs(high) * epsilon)


def bin_cuts(
    edges: Array,
    epsilon: float = EPSILON,
    *,
    closed: bool = False,
    origin: float | None = None,
    h: float | None = None,
) -> Array:
    """The edges moved by their slack, so that bin j holds exactly cuts[j] <= x < cuts[j + 1].

    With `closed`, the last bin holds its right edge too. `origin` and `h` are the x0 and the
    width behind the edges, if they were made so.

    >>> edges = np.arange(5) * 0.1
    >>> [int(np.searchsorted(e, 0.3, side="right")) - 1 for e in (edges, bin_cuts(edges))]
    [2, 3]
    """
    widths = h or _narrower_bins(edges)
    margins = slack(edges, widths, epsilon, float(edges[0]) if origin is None else origin)
    cuts = edges - margins
    if closed:
        cuts[-1] = math.nextafter(edges[-1] + margins[-1], math.inf)
    return cuts


def _narrower_bins(edges: Array) -> Array:
    """For each edge, the width of the narrower of its two bins."""
    widths = np.diff(edges, prepend=-np.inf, append=np.inf)
    return np.minimum(widths[:-1], widths[1:])


def equal_edges(
    low: float, high: float, h: float, x0: float | None = None, epsilon: float = EPSILON
) -> Array:
    """The edges x0 + j*h of the fewest bins [edge, next edge) that hold `low` and `high`.

    `x0` is `low` unless given. More than MAX_CELLS bins are refused.

    >>> equal_edges(0, 2, h=1, x0=-1e6)
    array([0., 1., 2., 3.])
    """
    start, first, last = equal_bins(float(low), float(high), float(h), x0, epsilon)
    return start + np.arange(first, last + 2.0) * h


def equal_bins(
    low: float, high: float, h: float, x0: float | None, epsilon: float
) -> tuple[float, int, int]:
    """For `equal_edges`: an edge, and the first and the last j of the bins from edge + j*h."""
    require_few_cells([(high - low) / h])
    magnitude = max(abs(low), abs(high))
    if h < 4 * EPSILON * magnitude:
        raise ValueError(
            f"Bins of width {h:g} are finer than numbers near {magnitude:g} can tell apart. "
            "Use wider bins, or subtract an offset from the samples."
        )
    origin = start = low if x0 is None else float(x0)
    if abs(origin) > 1000 * (magnitude + h):  # step to the data exactly, in decimals
        start = float(Fraction(repr(origin)) % Fraction(repr(h)))

    def bin_of(x: float) -> int:
        nearest = round((x - start) / h)
        edge = start + nearest * h
        return nearest if x >= edge - slack(edge, h, epsilon, origin) else nearest - 1

    return start, bin_of(low), bin_of(high)


def require_few_cells(bins_per_axis: Iterable[float]) -> None:
    """Refuse a grid of more than MAX_CELLS cells, before it is made."""
    cells = math.prod(map(float, bins_per_axis))
    if cells > MAX_CELLS:
        raise ValueError(
            f"This histogram needs {cells:.3g} cells, and the limit is 10 million. Use wider or "
            "fewer bins, drop far outliers, or use h='auto'."
        )
