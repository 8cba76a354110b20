"""A recorded value stands for its whole step, so its samples are spread over that step.

Left tied, they would make the k-NN estimate a comb, and a shifted histogram jump.
"""

from collections.abc import Iterable

import numpy as np

from lessons.estimators.arrays import Array, Indices
from lessons.estimators.inputs import as_sample
from lessons.estimators.rules import Recording
from lessons.estimators.sample import Sample

MOST_PLACES = 256  # for one value, so that a frequency table is never written out in full
PLACES_IN_ALL = 2_000_000
# Multiples of these fill a square evenly: the powers -1 and -2 of the real root of x³ = x + 1.
EVEN_IN_THE_PLANE = np.array([0.7548776662466927, 0.5698402909980532])


def spread_on_line(sample: Sample, width: float, parts: int = 1) -> Sample:
    """Each row evenly over a width, which adds no peaks. Each sample is first cut into `parts`."""
    if not width or (sample.weights is None and parts == 1):
        return sample
    rows, fractions, counts = _places(parts * _counts(sample))
    values = sample.points[rows, 0] + (fractions - 0.5) * width
    return as_sample(values, counts=counts, period=sample.period)


def spread_in_plane(sample: Sample, recordings: Iterable[Recording]) -> Sample:
    recordings = list(recordings)
    steps = np.array([recording.step for recording in recordings])
    if not steps.any():
        return sample
    rows, _, counts = _places(_counts(sample))
    points = np.stack(list(map(centred, sample.points.T, recordings)), axis=1)[rows]
    return as_sample(points + even_offsets(len(rows)) * steps, counts=counts)


def even_offsets(rows: int) -> Array:
    """So many points that fill the unit square around the origin."""
    return (0.5 + np.arange(rows)[:, None] * EVEN_IN_THE_PLANE) % 1 - 0.5


def centred(values: Array, recording: Recording) -> Array:
    """In the middle of their steps, which a second rounding, after a change of unit, upsets."""
    step, edge = recording.step, recording.edge
    return edge + step * (np.floor((values - edge) / step) + 0.5) if step else values


def _counts(sample: Sample) -> Array:
    return np.ones(sample.n) if sample.weights is None else sample.weights


def _places(counts: Array) -> tuple[Indices, Array, Array | None]:
    """For each new place: its row, how far across the step it lies, and its part of the count."""
    places = np.minimum(counts, np.clip(PLACES_IN_ALL // len(counts), 1, MOST_PLACES)).astype(int)
    rows = np.repeat(np.arange(len(counts)), places)
    rank = np.arange(len(rows)) - (np.cumsum(places) - places)[rows]
    each = (counts / places)[rows]
    parts = np.round((rank + 1) * each) - np.round(rank * each)
    return rows, (rank + 0.5) / places[rows], None if parts.max() == 1 else parts
