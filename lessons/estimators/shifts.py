"""The average of shifted histograms, as one histogram with narrow bins."""

import numpy as np
import scipy

from lessons.estimators.arrays import Array, frozen
from lessons.estimators.bins import Axis
from lessons.estimators.edges import require_few_cells
from lessons.estimators.fast.cell_counts import count_cells
from lessons.estimators.sample import Sample
from lessons.estimators.settings import as_count

MAX_SHIFTS = 1000  # by then, the average is the triangular kernel's estimate to the eye


def average_shifts(sample: Sample, axes: list[Axis], shifts: int) -> tuple[list[Axis], Array]:
    """Two narrow bins i steps apart share a wide bin in m - |i| of the m shifted histograms."""
    m = as_count(shifts, "shifts", most=MAX_SHIFTS)
    require_few_cells((len(axis.edges) + 1) * m - 2 for axis in axes)
    for axis, (low, high) in zip(axes, sample.extent, strict=True):
        first, last = axis.cuts()[[0, -1]]
        covered = axis.is_circle if sample.period else first <= low and high < last
        if axis.h is None or not covered:
            raise ValueError(
                "shifts needs equal bins that cover the sample, or all of its period. Give a "
                "number for h or for bins."
            )
    narrow, cuts = zip(*(_split(axis, m) for axis in axes), strict=True)
    spill, mode = (0, "wrap") if sample.period else (m - 1, "constant")
    counts = np.pad(count_cells(sample, list(cuts)).astype(float), spill)
    triangle = (m - abs(np.arange(1 - m, m))) / m**2
    for index in range(sample.d):
        counts = scipy.ndimage.convolve1d(counts, triangle, index, mode=mode)
    return [_padded(axis, spill) for axis in narrow], counts


def _split(axis: Axis, parts: int) -> tuple[Axis, Array]:
    """The same range with each bin cut into equal parts, and cuts that hold the same samples."""
    assert axis.h is not None
    edges = np.linspace(axis.edges[0], axis.edges[-1], (len(axis.edges) - 1) * parts + 1)
    narrow = axis._replace(
        edges=edges, h=axis.h / parts, origin=max(abs(axis.origin), abs(edges[0]))
    )
    cuts = narrow.cuts()
    cuts[[0, -1]] = axis.cuts()[[0, -1]]
    return narrow, cuts


def _padded(axis: Axis, count: int) -> Axis:
    """The same equal bins, with `count` more at each end."""
    assert axis.h is not None
    steps = axis.h * np.arange(1, count + 1)
    edges = np.concatenate([axis.edges[0] - steps[::-1], axis.edges, axis.edges[-1] + steps])
    return axis._replace(edges=frozen(edges))
