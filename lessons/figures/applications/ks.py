"""The Kolmogorov-Smirnov test of a standard normal, and its power against a shift."""

from functools import cache

import holoviews as hv
import numpy as np
from scipy import stats
from scipy.special import ndtr, ndtri

from lessons.display import draggable, draw_again
from lessons.figures import colors
from lessons.figures.layers import curve, dots, hline
from lessons.figures.shapes import staircase
from lessons.figures.sliders import control, figure, frame, holomap
from lessons.figures.source import draw_control

LEVEL = 0.05
SHIFTS = np.arange(11) / 10
DATA_SETS = np.random.default_rng(9).normal(size=(2000, 200))
SIZES = (10, 20, 50, 100, 200)
BELOW, VIEW = ("x", "probability at or below x"), (-3.5, 4.5)


@cache
def critical_distance(N: int) -> float:
    """The D whose p-value is LEVEL."""
    return stats.kstwo.isf(LEVEL, N)


@cache
def claim() -> hv.Curve:
    x = np.linspace(*VIEW, 161)
    return curve(x, ndtr(x), "claimed F", colors.TRUTH, BELOW, line_width=1.8, line_dash="dashed")


@cache
def ks_power(N: int) -> np.ndarray:
    """For each of SHIFTS, the share of simulated data sets that the KS test rejects."""
    ordered, critical = np.sort(DATA_SETS[:, :N]), critical_distance(N)
    steps = np.arange(N + 1) / N
    # D passes the critical value when any ordered sample leaves the interval for its rank.
    lowest, highest = (
        ndtri(np.clip(p, 0, 1)) for p in (steps[1:] - critical, steps[:-1] + critical)
    )
    room_below, room_above = (lowest - ordered).max(axis=1), (highest - ordered).min(axis=1)
    return np.mean((SHIFTS[:, None] < room_below) | (SHIFTS[:, None] > room_above), axis=1)


def z_power(N: int) -> np.ndarray:
    """For each of SHIFTS, the exact chance that the two-sided z-test rejects."""
    moved, critical = SHIFTS * np.sqrt(N), ndtri(1 - LEVEL / 2)
    return ndtr(moved - critical) + ndtr(-moved - critical)


def gap_frame(samples: np.ndarray, *, tested: bool) -> hv.Overlay:
    """The claim, the ECDF, and their largest gap. `tested` adds the verdict."""
    N, ordered = len(samples), np.sort(samples)
    levels = np.arange(N + 1) / N
    gaps = np.array([levels[1:], levels[:-1]]) - ndtr(ordered)  # after and before each jump
    side, i = np.unravel_index(np.abs(gaps).argmax(), gaps.shape)
    D, ends = abs(gaps[side, i]), ndtr(ordered[i]) + np.array([0, gaps[side, i]])
    verdict = "rejected" if critical_distance(N) < D else "not rejected"
    return frame(
        claim(),
        curve(*staircase(ordered, levels[1:], *VIEW), "ECDF", colors.ECDF, BELOW, line_width=2),
        curve(ordered[[i, i]], ends, "largest gap D", colors.REGION, BELOW, line_width=5),
        title=f"D = {D:.3f}, {verdict}" if tested else f"D = {D:.3f}",
        xlim=VIEW,
        ylim=(-0.03, 1.03),
    )


def largest_gap() -> hv.HoloMap:
    """The gaps that chance alone makes, when the claim is true."""

    def draw(N: int, draw: int) -> hv.Overlay:
        return gap_frame(DATA_SETS[draw, :N], tested=False)

    frames = figure(
        holomap(draw, control("N", SIZES, 10), draw_control()),
        description="The ECDF of standard normal samples and their true CDF, with the largest "
        "vertical gap marked. The gap is at a jump, and it shrinks as N grows.",
    )
    return draw_again(frames, "draw", traces=["ECDF"])


def ks_distance() -> hv.Layout:
    """The largest gap between an ECDF and a CDF, beside how often two tests notice a shift."""
    power = ("shift", "share of data sets rejected")
    level = hline(LEVEL, "5%", colors.SAMPLES, line_width=1, line_dash="dotted")

    def draw_gap(shift: float, N: int, draw: int) -> hv.Overlay:
        return gap_frame(DATA_SETS[draw, :N] + shift, tested=True)

    def draw_power(shift: float, N: int) -> hv.Overlay:
        so_far = shift >= SHIFTS
        ks, z = ks_power(N)[so_far], z_power(N)[so_far]
        return frame(
            curve(SHIFTS[so_far], ks, "KS test", colors.EXACT, power),
            curve(SHIFTS[so_far], z, "z-test", colors.MODEL, power, line_dash="dashed"),
            dots([shift, shift], [ks[-1], z[-1]], "", colors.REGION, power, size=9),
            level,
            title=f"rejected by KS {ks[-1]:.0%}, z-test {z[-1]:.0%}",
            xlim=(-0.03, 1.03),
            ylim=(-0.03, 1.03),
        )

    controls = control("shift", SHIFTS, 0.0), control("N", SIZES, 50)
    panels = figure(
        holomap(draw_gap, *controls, draw_control()),
        holomap(draw_power, *controls),
        description="First: the ECDF of shifted normal samples and the standard normal's CDF, "
        "with their largest vertical gap marked. Second: how often the KS test and the z-test "
        "reject, up to this shift. Both start at 5%, and the z-test rises sooner.",
    )
    return draggable(draw_again(panels, "draw", traces=["ECDF"]), "shift", panel=1)
