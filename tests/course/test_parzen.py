"""The numbers and claims of lesson 4 that its cells do not print."""

import re

import holoviews as hv
import numpy as np
import pytest
from pytest import approx

from lessons.data import load
from lessons.estimators import Parzen, get_kernel, select_bandwidth
from lessons.exercises import parzen as exercises
from lessons.figures import parzen as figures
from lessons.figures.examples import MIXTURE, MIXTURE_SAMPLES, SIX_POINTS
from lessons.figures.source import DRAWS, Source
from lessons.theory.kernel import ise
from tests.support.exercises import assert_sound
from tests.support.other_data import OTHER_SAMPLES, assert_in_view, opening, settings
from tests.support.swapped import figures_with_data, layer

other_samples = pytest.mark.parametrize("samples", OTHER_SAMPLES.values(), ids=OTHER_SAMPLES)
DURATIONS = load("old_faithful")["duration_min"].to_numpy()


def modes(samples, h, step=0.001):
    x = np.arange(samples.min(), samples.max(), step)
    rises = np.diff(np.exp(-(((x[:, None] - samples) / h) ** 2) / 2).sum(axis=1)) > 0
    return x[1:-1][rises[:-1] & ~rises[1:]]


def heights(frame, label):
    return layer(frame, label).dimension_values(1)


def numbers(frame):
    return [float(text.replace(",", "")) for text in re.findall(r"\d(?:[\d.]|,\d)*", frame.label)]


def gap(frame):
    chosen, gaussian = (each.dimension_values(1) for each in frame)
    return np.abs(chosen - gaussian).max() / gaussian.max()


def test_exercises_are_sound():
    def by_the_formula(h):
        x = np.linspace(-6, 10, 77)
        bumps = np.exp(-(((x[:, None] - SIX_POINTS) / h) ** 2) / 2) / (h * np.sqrt(2 * np.pi))
        return hv.Curve((x, bumps.mean(axis=1)))

    assert_sound(
        exercises,
        {
            "box_by_hand": Parzen(SIX_POINTS, h=4, kernel="box").pdf(0),
            "epanechnikov_estimate": lambda x, s, h: Parzen(s, h=h, kernel="epanechnikov").pdf(x),
            "valid_kernel": "(C)",
            "hypercube_estimate": lambda x, s, h: Parzen(s, h=h, kernel="box").pdf([x]),
            "matching_h": 0.671,
            "chance_from_score": 0.0482,
            "width_slider": hv.HoloMap({h: by_the_formula(h) for h in (2, 1, 0.5)}, "h"),
            "low_at_the_bound": "A",
        },
    )


def test_the_last_choice_of_kernel_is_of_fourth_order():
    K, u = np.polynomial.Polynomial([9 / 8, 0, -15 / 8]), np.polynomial.Polynomial([0, 1])
    assert [(u**j * K).integ(lbnd=-1)(1) for j in range(4)] == approx([1, 0, 0, 0])


def test_the_origin_decides_whether_the_average_eruption_looks_common():
    frames = figures.average_eruption()
    assert numbers(opening(frames)) == [0.34, 100] and frames.kdims[0].default == 3.4
    assert numbers(frames[2.5])[0] == 0.044
    for x0, frame in frames.items():
        share = np.mean((x0 <= DURATIONS) & (x0 + 1 - 1e-9 > DURATIONS))
        assert heights(frame, "height at the mean") == approx([share])


def test_the_box_steps_down_at_0_2_and_up_at_0_4():
    estimate = Parzen(SIX_POINTS, h=3, kernel="box")
    assert 18 * estimate.pdf([0, 0.19, 0.21, 0.39, 0.41]) == approx([2, 2, 1, 1, 2])


@pytest.mark.parametrize("samples", [SIX_POINTS, *OTHER_SAMPLES.values()])
def test_the_sliding_box_marks_the_samples_that_it_counts_and_shows_nothing_ahead(samples):
    frames = figures.sliding_box(samples)
    for (x, h), frame in frames.data.items():
        k = len(heights(frame, "inside"))
        assert heights(frame, "estimate at x") == approx([k / (len(samples) * h)])
        assert layer(frame, "estimate so far").dimension_values(0)[-1] == x
    assert_in_view(frames, "estimate so far")
    assert len(heights(opening(frames), "inside")) >= 2


@pytest.mark.parametrize("samples", [SIX_POINTS, *OTHER_SAMPLES.values()])
def test_a_moved_sample_takes_only_its_own_box_along(samples):
    frames = figures.moving_sample(samples)
    h, N = numbers(frames.last)[0], numbers(frames.last)[-1]
    others = frames.last.get(4).dimension_values(0)
    for place, frame in frames.items():
        x, total = layer(frame, "their sum").array().T
        added = total - np.sum(np.abs(x[:, None] - others) <= h / 2, axis=1) / (N * h)
        assert added * N * h == approx(1.0 * (np.abs(x - place) <= h / 2))
    assert_in_view(frames, "their sum")


def test_the_disc_counts_three_times_as_many_but_estimates_the_same():
    square, disc = (numbers(panel[3]) for panel in figures.square_and_disc())
    assert (square, disc) == ([20, 9, 0.022], [55, 28.3, 0.019])


@other_samples
def test_the_windows_in_the_plane_count_as_parzen_does(samples):
    points = samples.reshape(-1, 2)
    for kernel, panel in zip(("box", "tophat"), figures.square_and_disc(points), strict=True):
        h, frame = panel.items()[-1]
        centre = [np.mean(layer(frame, "window").range(axis)) for axis in (0, 1)]
        estimate = Parzen(points, h=h, kernel=kernel).pdf([centre]).item()
        assert numbers(frame)[-1] == approx(estimate, rel=0.05) and estimate > 0


def test_the_six_points_have_two_modes_until_just_past_2_18():
    assert modes(SIX_POINTS, 1.5) == approx([-1.079, 5.528], abs=5e-4)
    assert [len(modes(SIX_POINTS, h)) for h in (2.18, 2.19)] == [2, 1]


def test_the_bumps_title_counts_the_modes():
    frames = figures.blocks_and_bumps(h=[0.5, 0.6, 0.8, 1.5, 2, 2.1, 2.2]).values()[1]
    counts = {key: numbers(frame)[0] for key, frame in frames.data.items()}
    for h in settings(frames, "h"):
        assert counts[h, "gaussian"] == len(modes(SIX_POINTS, h))
    assert [counts[h, "gaussian"] for h in (0.5, 1.5, 2.1, 2.2)] == [4, 2, 2, 1]
    assert [counts[h, "epanechnikov"] for h in (1.5, 2)] == [4, 6]
    # A level top, where two bumps overlap, is one mode.
    assert (counts[0.6, "tophat"], counts[0.8, "triangular"]) == (4, 5)


@pytest.mark.parametrize("samples", [SIX_POINTS, *OTHER_SAMPLES.values()])
def test_every_block_and_bump_has_the_same_area_and_wider_bumps_merge(samples):
    blocks, frames = figures.blocks_and_bumps(samples)
    left, bottom, right, top = blocks.get(0).array().T
    N = len(left)
    assert (right - left) * (top - bottom) == approx(1 / N)
    for frame in frames:
        x, y = (column.reshape(N, -1)[:, :-1] for column in frame.values()[0].array().T)
        assert np.trapezoid(y, x) == approx(1 / N, rel=0.005)
    assert (
        numbers(opening(frames))[0] > 1 == numbers(frames[settings(frames, "h")[-1], "gaussian"])[0]
    )


@pytest.mark.parametrize(
    ("name", "formula", "variance", "efficiency"),
    [
        ("gaussian", lambda u: np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi), 1, 0.9512),
        ("box", lambda u: 1.0 * (abs(u) <= 0.5), 1 / 12, 0.9295),
        ("tophat", lambda u: 0.5 * (abs(u) <= 1), 1 / 3, 0.9295),
        ("triangular", lambda u: np.maximum(1 - abs(u), 0), 1 / 6, 0.9859),
        ("epanechnikov", lambda u: np.maximum(0.75 * (1 - u**2), 0), 1 / 5, 1),
    ],
)
def test_the_tables_of_kernels(name, formula, variance, efficiency):
    K, u = get_kernel(name), np.linspace(-2, 2, 40)
    assert K(u) == approx(formula(u))
    assert (K.variance(), K.efficiency()) == approx((variance, efficiency), abs=5e-5)


def test_kernels_differ_at_equal_h_and_hardly_at_equal_variance():
    bumps, estimates = figures.kernels_compared()
    assert numbers(opening(bumps)) == [1, 0.45]
    gaps = {key[:2]: gap(frame) for key, frame in estimates.data.items() if key[2] == 1}
    for name in ("box", "tophat", "triangular", "epanechnikov"):
        assert gaps[name, "equal variance"] < min(0.06, gaps[name, "equal h"] / 2)
    shown = [gaps["epanechnikov", matching] for matching in ("equal h", "equal variance")]
    assert shown == approx([0.19, 0.02], abs=0.005)
    assert gaps["box", "equal variance"] == approx(gaps["tophat", "equal variance"])
    curves = np.array([heights(estimates["box", "equal h", d], "Gaussian, h = 1") for d in DRAWS])
    changes = np.abs(np.diff(curves, axis=0)).max(axis=1) / curves.max()
    assert np.median(changes) > gaps["box", "equal variance"] and changes.min() > shown[1]


def test_narrow_bumps_vary_and_wide_ones_are_biased():
    [frames] = figures_with_data("04_parzen")
    factors, truth = settings(frames, "h / Silverman"), frames.last.get(1).dimension_values(1)

    def variance_over_squared_bias(factor):
        curves = np.array([heights(frames[factor, draw], "Parzen estimate") for draw in DRAWS])
        return curves.var(axis=0).sum() / np.sum((curves.mean(axis=0) - truth) ** 2)

    assert variance_over_squared_bias(0.125) > 5 and variance_over_squared_bias(8) < 0.01
    h = select_bandwidth(MIXTURE_SAMPLES, "silverman")
    counts = [len(modes(MIXTURE_SAMPLES, factor * h, 0.02)) for factor in (1 / 8, 1, 2)]
    assert counts[0] > 20 and counts[1:] == [2, 1]
    assert factors[ise(MIXTURE, MIXTURE_SAMPLES, h * np.array(factors)).argmin()] == 0.7


def test_old_faithful_has_two_modes_from_0_15_to_0_8():
    for h, frame in figures.old_faithful().items():
        found = modes(DURATIONS, h)
        assert (len(found) == 2) == (0.15 <= h <= 0.8)
        assert len(found) != 2 or found == approx([2, 4.4], abs=0.3)
        assert f" {len(found)} mode" in frame.label


def test_the_average_eruption_is_uncommon():
    estimate = Parzen(DURATIONS, h="silverman")
    short, average, long = estimate.pdf([2, DURATIONS.mean(), 4.4])
    assert average < short / 2 and average / long == approx(1 / 3, abs=0.02)
    assert estimate.logpdf(4.4) == approx(-0.73, abs=0.005)
    assert estimate.cdf(4.45) - estimate.cdf(4.35) == approx(0.0482, rel=0.005)


@other_samples
def test_on_other_data_the_origin_and_the_width_matter_but_the_kernel_does_not(samples):
    at_the_mean = [numbers(frame)[0] for frame in figures.average_eruption(samples)]
    assert len(set(at_the_mean)) > 1
    frames = figures.old_faithful(samples)
    assert numbers(frames.values()[0])[-1] > 5 and numbers(opening(frames))[-1] == 1
    assert_in_view(frames, "samples")
    _, estimates = figures.kernels_compared(samples, kernel=["epanechnikov"])
    unfair, fair = (gap(estimates["epanechnikov", m, 1]) for m in ("equal h", "equal variance"))
    assert fair < unfair / 3


@other_samples
def test_the_figure_built_in_the_notebook_follows_the_data_cell(samples):
    [frames] = figures_with_data("04_parzen", mixture=Source(samples))
    x, estimate = layer(frames[1, 1], "Parzen estimate").array().T
    assert np.trapezoid(estimate, x) == approx(1, abs=0.02)
    assert np.ptp(x) < 2 * np.ptp(samples)


@pytest.mark.parametrize("name", ["moving_sample", "kernels_compared", "average_eruption"])
@pytest.mark.parametrize("h", [[1, 2], 0])
def test_a_width_with_no_slider_must_be_one_positive_number(name, h):
    with pytest.raises(ValueError, match="one number above 0"):
        getattr(figures, name)(h=h)
