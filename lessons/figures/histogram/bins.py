"""Widths, origins and bars that suit the samples of lesson 2's figures."""

from typing import Any

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from lessons.estimators import Histogram
from lessons.figures.fits import Data, axes_of, given_width
from lessons.figures.layers import bars
from lessons.figures.ruler import round_number
from lessons.figures.source import Source


def bin_width(source: Source, given: float | None = None, *, narrow: bool = False) -> float:
    """A round width that shows the samples' shape, or a narrow one at which the origin matters.

    On rounded data it is a whole number of steps: if narrow, at least two, or it has one origin.
    A width `given` by the user takes its place.
    """
    if given is not None:
        return given_width(given)
    ruler = source.ruler
    h = (1.7 if narrow else 3) * ruler.spread * len(source.samples) ** (-1 / 3)
    h = round_number(max(h, (ruler.high - ruler.low) / 60), (1, 2, 5))
    return max(1 + narrow, round(h / ruler.step)) * ruler.step if ruler.step else h


def as_origins(source: Source, places: ArrayLike, h: float) -> np.ndarray:
    """The places, each moved to half-way between two possible values if a bin holds only a few."""
    low, step, origins = source.ruler.low, source.ruler.step, np.asarray(places, dtype=float)
    if h > 20 * step:
        return origins
    return low + step * (np.floor((origins - low) / step + 1e-9) - 0.5)


def first_edge(source: Source, h: float) -> float:
    """A round origin, at or just left of the samples."""
    return float(as_origins(source, h * np.floor(source.ruler.low / h), h))


def first_bins(samples: Data) -> tuple[float, float]:
    """A round width h and origin x0 for the samples.

    >>> first_bins([-2.1, -1.3, -0.4, 1.9, 5.1, 6.2])
    (2.0, -4.0)
    """
    source = Source(samples)
    h = bin_width(source, narrow=True)
    return h, first_edge(source, h)


def bars_within(
    view: tuple[float, float], samples: np.ndarray, h: float, x0: float, shifts: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """The edges and heights of the bars that show. Samples far outside still count in N."""
    low, high = view
    estimate = Histogram(np.clip(samples, low - 3 * h, high + 3 * h), h=h, x0=x0, shifts=shifts)
    seen = np.flatnonzero((estimate.edges[1:] > low) & (estimate.edges[:-1] < high))
    if not len(seen):
        return np.array(view), np.zeros(1)
    return estimate.edges[seen[0] : seen[-1] + 2], estimate.density[seen]


def bars_of(source: Source, edges: np.ndarray, heights: np.ndarray, **style: Any) -> hv.Histogram:
    """Bars on the source's axes."""
    return bars(edges, heights, axes=axes_of(source), **style)
