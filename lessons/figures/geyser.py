"""Old Faithful's durations and waiting times, as points in the plane."""

import holoviews as hv

from lessons.data import load
from lessons.figures import colors
from lessons.figures.plane import scatter

GEYSER = load("old_faithful").to_numpy()
SPREAD = GEYSER.std(axis=0, ddof=1)
AXES = ("duration (min)", "wait (min)")
DURATIONS, WAITS = (0.8, 6.0), (35.0, 105.0)  # the stretches that the plots show


def eruptions(size: int = 3) -> hv.Scatter:
    return scatter(GEYSER, "eruptions", colors.SAMPLES, AXES, size=size, alpha=0.7)
