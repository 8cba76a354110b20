"""Lesson 3: its exercises, and what its prose says about its figures."""

import re
from collections import Counter
from math import comb

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from lessons.data import load
from lessons.estimators import KNN, Histogram
from lessons.exercises import knn as exercises
from lessons.figures import knn as figures
from lessons.figures.examples import MIXTURE, MIXTURE_SAMPLES, SIX_POINTS
from lessons.figures.knn import SPIKE_AND_PLATEAU
from lessons.figures.source import DRAWS, Source
from lessons.theory.histogram import ise
from tests.support.exercises import assert_sound
from tests.support.other_data import OTHER_SAMPLES, OTHER_TRUTHS, assert_in_view, opening, settings
from tests.support.swapped import figures_with_data, layer

SPIKE_SAMPLES = SPIKE_AND_PLATEAU.rvs(500, seed=1234)
other_samples = pytest.mark.parametrize("samples", OTHER_SAMPLES.values(), ids=OTHER_SAMPLES)


def scores(frame):
    return tuple(map(int, re.findall(r"\d+", frame.label)))


def distance_from_truth(frame):
    estimate, truth = (each.dimension_values(1) for each in frame)
    return np.mean(np.abs(estimate - truth))


def exact_area(samples, k, reach):
    """Between kinks the radius has slope 1 or -1, so each piece's area is a logarithm."""
    s = np.sort(samples)
    kinks = np.concatenate([s[k:] + s[:-k], s[k - 1 :] + s[: 1 - k]]) / 2
    x = np.union1d(kinks[np.abs(kinks) < reach], [-reach, reach])
    radii = np.partition(np.abs(x[:, None] - s), k - 1)[:, k - 1]
    return k / (2 * len(s)) * np.abs(np.diff(np.log(radii))).sum()


def test_exercises_are_sound():
    def rescaled(points, samples, k):
        return KNN(samples, k=k).pdf(points) * (1 - 1 / k)

    alternatives = {
        "height_by_hand": KNN(SIX_POINTS, k=3).pdf(4.6),
        "converging_rule": "D",
        "smallest_safe_k": lambda samples: max(Counter(samples).values()) + 1,
        "extra_area": 0.345,
        "rescaled_estimate": "(b)",
        "unbiased_knn": rescaled,
        "share_too_high": stats.binom.sf(4, 100, 0.025),
    }
    assert_sound(exercises, alternatives)


def test_no_other_k_passes_the_exercise_by_hand():
    verdicts = [exercises.height_by_hand.check(KNN(SIX_POINTS, k=k).pdf(4.6)) for k in range(1, 7)]
    assert [verdict.status == "Right" for verdict in verdicts] == [k == 3 for k in range(1, 7)]


def test_the_exercises_on_area_agree_with_the_exact_integral():
    samples = np.linspace(-3, 3, 400)
    gain = exact_area(samples, 20, 1e6) - exact_area(samples, 20, 1000)
    assert exercises.extra_area.check(gain).status == "Right"
    areas = np.array([exact_area(SIX_POINTS, 3, reach) for reach in (10, 100, 1000)])
    assert areas == approx([1.57, 2.78, 3.94], abs=0.005)
    assert KNN(SIX_POINTS, k=3).pdf(0) / areas == approx([0.084, 0.047, 0.033], abs=0.0005)


def test_any_simulation_of_ten_thousand_data_sets_passes():
    exact = stats.binom.sf(4, 100, 0.025)
    assert exact == approx(0.106, abs=5e-4)
    for share in stats.binom.ppf([0.0005, 0.9995], 10_000, exact) / 10_000:
        assert exercises.share_too_high.check(share).status == "Right"


def test_no_bin_width_shows_both_the_spike_and_the_plateau():
    frames = figures.one_width()
    assert frames.kdims[0].default == 0.4
    tallest = [frames[h].get(0).dimension_values(1).max() for h in (0.05, 1.6)]
    assert tallest == approx([SPIKE_AND_PLATEAU.pdf(-2), 0.2], rel=0.05)
    assert SPIKE_AND_PLATEAU.pdf(-2) == approx(1, abs=0.01)
    assert 500 * 0.05 * SPIKE_AND_PLATEAU.pdf(2) == approx(4, abs=0.2)


def test_the_rectangle_rests_on_a_sample_and_has_area_k_over_n():
    frames = figures.growing_interval()
    for (x, k), frame in frames.data.items():
        left, _, right, height = frame.get(0).array()[0]
        assert (right - left) * height == approx(k / 6)
        assert np.sort(np.abs(SIX_POINTS - x))[k - 1] == approx(right - x)
    assert opening(frames).get(1).range(0)[1] < SIX_POINTS.min()
    x, heights = frames[8, 3].get(1).array().T
    assert -2.1 < x[heights.argmax()] < -0.4
    gap = (x > 2.5) & (x < 5)
    assert x[gap][heights[gap].argmax()] == approx(4, abs=0.1)
    assert [frames[0, k].label[:7] for k in (1, 2, 3)] == ["V = 0.8", "V = 2.6", "V = 3.8"]


def test_k_smooths_the_mixture_and_then_swallows_its_low_mode():
    x, sets = np.linspace(-12, 11, 461), Source(MIXTURE, N=1000).draws().values()
    noise = np.std([KNN(samples, k=32).pdf(x) for samples in sets], axis=0)
    assert x[noise.argmax()] == approx(-4, abs=1.5)
    fits = {k: KNN(MIXTURE_SAMPLES, k=k) for k in (32, 100, 400)}
    errors = {k: np.sum((fit.pdf(x) - MIXTURE.pdf(x)) ** 2) for k, fit in fits.items()}
    assert errors[100] < errors[32]
    assert fits[100].pdf(3) > 1.2 * fits[100].pdf(0)
    assert fits[400].pdf(0) > fits[400].pdf(3)
    assert fits[400].pdf(11) > 100 * MIXTURE.pdf(11)
    assert np.array_equal(KNN(MIXTURE_SAMPLES).pdf(x), fits[32].pdf(x))


def test_a_hundred_neighbours_give_ten_per_cent_of_noise():
    sets = np.random.default_rng(0).random((300, 2000))
    assert np.std([KNN(samples, k=100).pdf(0.5) for samples in sets]) == approx(0.1, abs=0.01)


def test_only_a_growing_k_converges():
    growing, fixed = figures.growing_sample()

    def error(frames, *setting):
        return np.mean([distance_from_truth(frames.data[*setting, draw]) for draw in DRAWS])

    for c in (0.5, 1, 2, 4):
        assert error(growing, 90_000, c) < error(growing, 400, c) / 3
    assert error(fixed, 90_000) == approx(error(fixed, 400), rel=0.3)
    assert growing[36, 4, 1].get(0).range(1)[1] < 0.8 * MIXTURE.pdf(-4)
    assert min((0.5, 1, 2, 4), key=lambda c: error(growing, 90_000, c)) == 4


def test_the_peaks_of_a_fixed_k_are_drawn_in_full():
    _, fixed = figures.growing_sample(N=[90_000], c=[2])
    assert layer(fixed[90_000, 1], "k-NN estimate").range(1)[1] > 1.5 * MIXTURE.pdf(-4)


def test_the_best_k_grows_like_n_to_the_four_fifths():
    def best_k(N):
        # At the normal's mode, the interval's probability U is beta, and gives the radius.
        ks, levels = np.unique(np.geomspace(10, N / 2, 100).astype(int)), np.arange(0.5, 50) / 50
        U = stats.beta.ppf(levels[:, None], ks, N + 1 - ks)
        errors = ks / (2 * N * stats.norm.ppf((1 + U) / 2)) - stats.norm.pdf(0)
        return ks[np.mean(errors**2, axis=0).argmin()]

    assert np.log(best_k(10**6) / best_k(10**3)) / np.log(1000) == approx(4 / 5, abs=0.03)


def test_three_values_of_k_suit_spike_and_plateau_but_no_h_does():
    fixed_volume, fixed_count = figures.spike_and_plateau()

    def passing(frames):
        scored = ((key, *scores(frame)) for key, frame in frames.data.items())
        return [key for key, peak, error in scored if peak > 80 and error < 15]

    assert passing(fixed_volume) == []
    assert [k for k, draw in passing(fixed_count) if draw == 1] == [60, 80, 120]
    assert all(Counter(k for k, _ in passing(fixed_count))[k] > 6 for k in (60, 80, 120))
    assert scores(fixed_volume[0.1, 1]) == approx((92, 40), abs=1)
    assert scores(fixed_volume[0.8, 1]) == approx((40, 13), abs=1)
    assert scores(fixed_count[200, 1])[0] < 20
    assert layer(fixed_count.last, "plateau").array()[0, [0, 2]] == approx([0.75, 3.25], abs=0.1)
    assert KNN(SPIKE_SAMPLES, k=60).pdf(-2.5) > 100 * SPIKE_AND_PLATEAU.pdf(-2.5)


@pytest.mark.parametrize("samples", [None, *OTHER_SAMPLES.values()], ids=["six", *OTHER_SAMPLES])
def test_the_radius_is_a_zigzag_that_touches_zero_only_at_ties(samples):
    radii, estimates = figures.zigzag(samples)
    for k, frame in radii.items():
        x, radius = layer(frame, "radius").array().T
        shown = frame.get(2).dimension_values(0)
        assert radius == approx(np.sort(np.abs(x[:, None] - shown))[:, k - 1])
        assert np.abs(np.diff(radius)) == approx(np.diff(x), abs=1e-6 * np.ptp(x))
        assert (radius.min() == 0) == (k <= max(Counter(shown).values()))
        assert np.isfinite(estimates[k].get(0).dimension_values(1)).all()


def test_a_random_interval_misses_further_upwards():
    frames = figures.random_interval()

    def ratios(k):
        squares = (layer(frames[k, draw], "estimate at x").array()[0] for draw in DRAWS)
        return np.array([height / MIXTURE.pdf(x) for x, height in squares])

    assert (ratios(3).min(), ratios(3).max()) == approx((0.7, 2.9), abs=0.05)
    assert ratios(3).argmax() + 1 == 4
    assert (ratios(10).min(), ratios(10).max()) == approx((0.65, 1.35), abs=0.05)


def test_the_skirt_costs_more_than_the_histograms_noise():
    assert np.sum(np.abs(SPIKE_SAMPLES + 2) < 0.4) == approx(150, abs=15)
    flat = np.linspace(0.75, 3.25, 100)
    assert SPIKE_AND_PLATEAU.pdf(flat) == approx(SPIKE_AND_PLATEAU.pdf(3), rel=0.01)
    estimate, bins = KNN(SPIKE_SAMPLES, k=60), Histogram(SPIKE_SAMPLES, h=0.1, x0=-2.05)
    assert 2 * estimate.radius(-2) == approx(0.12, abs=0.005)
    assert 2 * estimate.radius(flat).mean() == approx(0.8, abs=0.05)
    x = np.linspace(-3.5, 5.5, 1801)
    errors = [KNN(SPIKE_SAMPLES, k=k).pdf(x) - SPIKE_AND_PLATEAU.pdf(x) for k in (40, 60)]
    at_40, at_60 = np.trapezoid(np.square(errors), x)
    assert at_40 < ise(SPIKE_AND_PLATEAU, bins.edges, bins.density) < at_60


def test_rounded_waits_have_poles_until_k_is_16():
    waits = load("old_faithful")["waiting_min"]
    assert (len(waits), Counter(waits).most_common(1)) == (272, [(78, 15)])
    frames = figures.tied_waits()
    assert [frames[k].label for k in (10, 15, 16)] == ["7 poles", "1 pole", "0 poles"]
    with pytest.warns(Warning, match="tie"):
        assert np.isinf(KNN(waits, k=10).pdf(frames[10].get(1).dimension_values(0))).all()
    teeth = [np.divide(*KNN(waits, k=k).pdf([79.5, 80])) for k in (16, 60)]
    assert teeth == approx([2, 1.2])
    x, heights = frames[60].get(0).array().T
    assert x[heights[x < 67].argmax()] == approx(54, abs=2)
    assert x[heights.argmax()] == approx(80, abs=4)


def test_the_running_area_is_the_exact_one():
    _, areas = figures.heavy_tails()
    shown = {key: frame.get(2).dimension_values(1)[0] for key, frame in areas.data.items()}
    for k, reach in [(10, 10), (32, 1000), (100, 30), (300, 10_000)]:
        assert shown[k, reach] == approx(exact_area(MIXTURE_SAMPLES, k, reach), abs=0.001)
    assert opening(areas).get(0).range(0)[1] == 10
    assert areas[100, 30].label == "area within ±30: 1.23"
    assert shown[100, 10_000] - shown[100, 1000] == approx(0.23, abs=0.005)
    assert shown[10, 10_000] - shown[10, 1000] == approx(0.023, abs=0.0005)


@pytest.mark.parametrize(("N", "k"), [(6, 3), (100, 10)])
def test_the_density_of_the_intervals_probability(N, k):
    u = (np.arange(100_000) + 0.5) / 100_000
    density = N * comb(N - 1, k - 1) * u ** (k - 1) * (1 - u) ** (N - k)
    assert density.mean() == approx(1)
    assert np.mean(density / u) == approx(N / (k - 1))
    distances = np.abs(np.random.default_rng(0).random((4000, N)) - 0.5)
    assert np.mean(2 * np.sort(distances)[:, k - 1]) == approx(np.mean(density * u), rel=0.02)


@other_samples
def test_on_other_data_the_rectangle_has_area_k_over_n(samples):
    frames = figures.growing_interval(samples)
    for (_, k), frame in frames.data.items():
        left, _, right, height = frame.get(0).array()[0]
        assert (right - left) * height == approx(k / len(samples))
    assert_in_view(frames, "samples")
    x, k = settings(frames, "x")[-1], frames.kdims[1].default
    assert 0.3 < frames[x, k].get(1).range(1)[1] / frames[x, k].opts["ylim"][1] < 1.3


@other_samples
def test_on_other_data_wide_bins_lower_the_peak_and_a_large_k_calms_the_plateau(samples):
    frames = figures.one_width(samples)
    assert len(frames) >= 4
    assert frames.last.get(0).range(1)[1] < 0.9 * frames.values()[0].get(0).range(1)[1]
    assert_in_view(frames, "samples")
    _, fixed_count = figures.spike_and_plateau(samples)
    least, *_, most = settings(fixed_count, "k")
    assert scores(fixed_count[most, 1])[1] < scores(fixed_count[least, 1])[1]


@pytest.mark.parametrize("data", [*OTHER_TRUTHS.values(), OTHER_SAMPLES["whole numbers"]])
def test_on_other_data_only_a_growing_k_converges_and_the_mean_is_too_high(data):
    growing, fixed = figures.growing_sample(data, N=[400, 10_000], c=[2])
    assert distance_from_truth(growing[10_000, 2, 1]) < distance_from_truth(fixed[10_000, 1]) / 2
    frames = figures.random_interval(data, k=[3])
    ratios = [float(re.findall(r"[\d.]+", frame.label)[1]) for frame in frames]
    assert max(ratios) - 1 > 1 - min(ratios) > 0


@other_samples
def test_on_other_data_the_poles_go_and_the_area_grows(samples):
    poles = [len(layer(frame, "infinite here")) for frame in figures.tied_waits(samples)]
    assert poles == sorted(poles, reverse=True) and poles[0] > 3 and poles[-1] == 0
    tails, areas = figures.heavy_tails(samples)
    k, ranges = areas.kdims[0].default, settings(areas, "range")
    near, far = (layer(areas[k, ranges[i]], "range shown").range(1)[0] for i in (-3, -1))
    assert far - near == approx(k / len(samples) * np.log(10), rel=0.01)
    low, high = opening(tails).opts["xlim"]
    assert np.mean((low < samples) & (samples < high)) > 0.9


def test_a_keyword_sets_a_controls_values_or_its_start():
    frames = figures.growing_interval([1, 1, 2, 7], x=1, k=[2, 3])
    assert settings(frames, "k") == [2, 3] and frames.kdims[0].default == 1
    assert frames[1, 2].label.endswith("∞")


@other_samples
def test_the_figure_built_in_the_notebook_follows_the_data_cell(samples):
    [frames] = figures_with_data("03_knn", mixture=Source(samples))
    frame = frames[min(settings(frames, "k"), key=lambda k: abs(k - frames.kdims[0].default)), 1]
    x, heights = frame.get(0).array().T
    assert x[0] < samples.min() and samples.max() < x[-1] < x[0] + 2 * np.ptp(samples)
    assert 0.2 < heights.max() / frame.opts["ylim"][1] < 3
