"""What the figures of lessons 1 to 4 need in order to fit any data, rounded or not."""

from collections.abc import Iterable
from typing import Any

import holoviews as hv
import numpy as np
from numpy.typing import ArrayLike

from dists import Density
from lessons.estimators import KNN
from lessons.figures import colors
from lessons.figures.layers import Axes, curve, rug
from lessons.figures.ruler import Ruler
from lessons.figures.source import Source
from lessons.language import tr, translatable

# What a figure function takes in place of the lesson's own data, and for one of its controls.
Data = ArrayLike | Density | Source | None
Setting = ArrayLike | None

_AXES_OF_COLUMNS = {
    "duration_min": (
        translatable("eruption duration (minutes)"),
        translatable("density (per minute)"),
    ),
    "waiting_min": (translatable("waiting time (minutes)"), translatable("density (per minute)")),
    "snowfall_in": (translatable("annual snowfall (inches)"), translatable("density (per inch)")),
    "gap_days": (translatable("gap between explosions (days)"), translatable("density (per day)")),
}


def axes_of(source: Source) -> Axes:
    """The source's axes, with the units spelled out for a column of the course's own tables."""
    if labels := _AXES_OF_COLUMNS.get(source.axes[0]):
        return tr(labels[0]), tr(labels[1])
    return source.axes


def truth_curve(source: Source, x: np.ndarray) -> hv.Curve:
    """The true density, or its stand-in, with a gap at any pole."""
    heights = np.nan_to_num(source.truth.pdf(x), posinf=np.nan)
    return curve(x, heights, source.truth_label, colors.TRUTH, axes_of(source), line_width=1.8)


def detailed_grid(source: Source, points: int) -> np.ndarray:
    """Points across the data. Half are evenly spaced, and half crowd where the truth is high."""
    fine = source.ruler.grid(2001, margin=source.ruler.spread / 4)
    effort = source.truth.cdf(fine) + np.linspace(0, 1, len(fine))
    return np.interp(np.linspace(effort[0], effort[-1], points), effort, fine)


def few_samples(source: Source, most: int) -> tuple[np.ndarray, hv.Scatter]:
    """At most so many samples, at evenly spaced ranks, and a rug whose label says so."""
    samples, label = np.sort(source.samples), tr("samples")
    if len(samples) > most:
        label = tr("{few} of the {N} samples").format(few=most, N=len(samples))
        samples = samples[((np.arange(most) + 0.5) * len(samples) / most).astype(int)]
    return samples, rug(samples, label, axes=axes_of(source), line_width=2)


def sample_rug(source: Source, **style: Any) -> hv.Scatter:
    """A tick at each sample. Beyond 1000, more ticks would only hide each other."""
    samples, ticks = few_samples(source, 1000)
    look: dict[str, Any] = {"line_width": 2 if len(samples) <= 30 else 1} | style
    return rug(samples, ticks.label, axes=axes_of(source), **look)


def most_ties(samples: np.ndarray) -> int:
    """How often the commonest value occurs."""
    return int(np.unique(samples, return_counts=True)[1].max())


def neighbour_counts(samples: np.ndarray, shares: Iterable[float]) -> list[int]:
    """A k for each share of the samples, raised so far that ties make no pole.

    >>> neighbour_counts(np.arange(100), [0.1, 0.5]), neighbour_counts(np.arange(100) // 5, [0.1])
    ([10, 50], [14])
    """
    N, ties = len(samples), most_ties(samples)
    return [min(N, max(2, round(share * N)) + ties - 1) for share in shares]


def knn_heights(estimate: KNN, x: ArrayLike, source: Source) -> np.ndarray:
    """The k-NN estimate, with each pole cut to a height that can be drawn, far above the plot."""
    shortest = estimate.k / (estimate.n * 1000 * source.peak)
    return estimate.k / (estimate.n * np.maximum(2 * estimate.radius(x), shortest))


def knn_curve(x: np.ndarray, heights: np.ndarray, source: Source) -> hv.Curve:
    """A k-NN estimate, in its colour."""
    return curve(x, heights, tr("k-NN estimate"), colors.KNN, axes_of(source), line_width=2)


def given_width(h: object) -> float:
    """The user's width, for a figure that has no slider for it."""
    if not isinstance(h, int | float | np.number) or not 0 < h < np.inf:
        raise ValueError(tr("In this figure, h must be one number above 0."))
    return float(h)


def off_the_steps(x: ArrayLike, ruler: Ruler) -> np.ndarray:
    """x, moved a little if the samples are coarsely rounded, so that no window ends on them."""
    return np.add(x, ruler.step / 4 if ruler.step > ruler.unit / 20 else 0)


def edge_near(x: float, source: Source) -> float:
    """x, or for rounded samples the nearest place half-way between two recorded values."""
    step, value = source.ruler.step, source.ruler.low
    return value + (np.floor((x - value) / step) + 0.5) * step if step else x
