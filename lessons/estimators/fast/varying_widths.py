"""Adaptive and exponential bumps, taken apart into sums that the other routes can do."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lessons.estimators.arrays import Array
from lessons.estimators.bumps import Bumps
from lessons.estimators.fast.moments import chebyshev_nodes, powers_of
from lessons.estimators.kernels import KERNELS

WIDTHS_PER_OCTAVE = 12  # each one more divides a Gaussian's error by 4.7; these leave 1e-8
_NODES, _TO_POWERS = chebyshev_nodes(WIDTHS_PER_OCTAVE)

# The trapezoid rule over the widths in `as_gaussians`. Narrow ones add little, and may lie far
# apart. These 46 miss exp(-r) by 2e-7 at most.
_ROOTS = np.sqrt(np.arange(46) + 0.5)
GAUSSIAN_WIDTHS = 1.6e-7 * np.exp(2.6 * _ROOTS)
_GAUSSIAN_HEIGHTS = 2.6 / _ROOTS * GAUSSIAN_WIDTHS * KERNELS["gaussian"](GAUSSIAN_WIDTHS)


def spans_octaves(stretches: Array) -> bool:
    return bool(_octaves(stretches).max() > 0)


def by_octave(bumps: Bumps) -> Iterator[Bumps]:
    """Groups of bumps whose widths are within a factor of 2."""
    assert bumps.stretches is not None
    octaves = _octaves(bumps.stretches)
    for octave in np.unique(octaves):
        yield bumps.only(np.flatnonzero(octaves == octave))


def at_fixed_widths(bumps: Bumps) -> Iterator[Bumps]:
    """Within an octave, a Gaussian or exponential bump is a polynomial in the log of its width.

    So it is a blend of the bumps at a few fixed widths, with weights of either sign.
    """
    if bumps.sample.d == 1:  # once, for all the widths
        bumps = bumps.only(bumps.sample.points[:, 0].argsort())
    assert bumps.stretches is not None
    logs = np.log(bumps.stretches)
    middle, span = (logs.min() + logs.max()) / 2, max(np.ptp(logs), 1e-9)
    powers = powers_of((logs - middle) / span, WIDTHS_PER_OCTAVE, bumps.sample.shares)
    for node, blend in zip(_NODES, _TO_POWERS.T, strict=True):
        sample = bumps.sample.with_shares(blend @ powers)
        yield replace(
            bumps, sample=sample, h=bumps.h * np.exp(middle + span * node), stretches=None
        )


def as_gaussians(bumps: Bumps) -> Iterator[Bumps]:
    """exp(-r) is the mean of exp(-r^2 / 2 z^2) over a standard normal z."""
    for z, height in zip(GAUSSIAN_WIDTHS, _GAUSSIAN_HEIGHTS, strict=True):
        part = replace(bumps, kernel=KERNELS["gaussian"], h=z * bumps.h)
        shares = bumps.sample.shares * (height * part.volume / bumps.volume)
        yield replace(part, sample=bumps.sample.with_shares(shares))


def _octaves(stretches: Array) -> Array:
    return np.floor(np.log2(stretches / stretches.min()))
