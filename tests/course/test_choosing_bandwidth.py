"""The numbers and claims of lesson 6, and its exercises."""

from functools import partial

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.special import eval_hermitenorm, factorial2

from dists import GaussianMixture, marron_wand
from lessons.data import load
from lessons.estimators import Histogram, Parzen, count_modes, is_mode, rules, select_bandwidth
from lessons.exercises import choosing_bandwidth as exercises
from lessons.figures.choosing_bandwidth import bins, cross_validation
from lessons.figures.choosing_bandwidth import kernels as figures
from lessons.figures.examples import MIXTURE, MIXTURE_SAMPLES
from lessons.figures.source import DRAWS
from lessons.theory import histogram, kernel, roughness
from tests.support.exercises import assert_sound

NORMAL = marron_wand(1)
DURATIONS = load("old_faithful")["duration_min"].to_numpy()


def test_exercises_are_sound():
    def bin_score(counts, h):
        N = sum(counts)
        return (2 - (N + 1) * sum((counts / N) ** 2)) / ((N - 1) * h)

    answers = {"why_smaller": "C", "tiny_width": "(b)", "fd_bins": 15, "split_gain": 22.0}
    answers |= {"rule_noise": 0.095, "third_mode": "D"}
    assert_sound(exercises, {"mlcv": rules.likelihood_score, "bin_score": bin_score} | answers)


def test_the_four_answers_for_old_faithful():
    widths = [select_bandwidth(DURATIONS, rule) for rule in ("scott", "silverman", "sj", "lscv")]
    assert 3.7 < max(widths) / min(widths) < 4
    assert widths[2:] == approx([0.14, 0.10], abs=0.005)
    panel = figures.four_answers()
    assert panel["scott"].label.endswith("left peak 0.30")
    assert panel["lscv"].label.endswith("left peak 0.62")


def test_only_widths_below_sheather_jones_show_a_third_mode():
    x = np.linspace(1.5, 5.5, 801)
    found = {rule: Parzen(DURATIONS, h=rule) for rule in ("sj", "auto", "lscv")}
    assert [count_modes(estimate.pdf(x)) for estimate in found.values()] == [2, 3, 3]
    assert x[is_mode(found["lscv"].pdf(x))][1] == approx(2.85, abs=0.02)
    assert found["auto"].h == approx(0.12, abs=0.005)
    assert np.sum((DURATIONS > 2.7) & (DURATIONS < 3)) == 3
    assert len(np.unique(DURATIONS)) == 126
    assert rules.lscv_score(DURATIONS, 0.001) < rules.lscv_score(DURATIONS, found["lscv"].h)


def test_scipys_scott_is_another_rule():
    assert stats.gaussian_kde(DURATIONS, "scott").factor == approx(272**-0.2)


def test_silvermans_width_varies_by_a_fifth_on_20_samples():
    widths = [select_bandwidth(row, "silverman") for row in NORMAL.rvs((600, 20), seed=1)]
    assert np.std(widths) == approx(exercises.rule_noise.solution(), rel=0.07)
    assert (np.mean(widths), np.std(widths) / np.mean(widths)) == approx((0.44, 0.2), abs=0.02)


def test_the_roughness_of_a_normal():
    wide = GaussianMixture(1, 2)
    assert roughness(wide, 2) == approx(3 / (8 * np.sqrt(np.pi) * 2**5))
    assert roughness(wide, 1) == approx(1 / (4 * np.sqrt(np.pi) * 2**3))


def test_silverman_fails_as_the_modes_part():
    def compare(distance):
        truth, draws = figures.separated(distance)
        rule, best = select_bandwidth(draws, "silverman"), kernel.best_h(truth, 200)
        return rule, best, kernel.mise(truth, 200, rule) / kernel.mise(truth, 200, best)

    assert all(compare(distance)[2] < 1.15 for distance in range(4))
    assert [compare(distance)[1] for distance in (6, 8, 12)] == approx([0.45] * 3, abs=0.005)
    rule, best, cost = compare(8)
    assert 2.7 < rule / best < 3
    assert cost == approx(6, abs=0.3)


def test_lscv_is_unbiased_for_the_mise_less_a_constant():
    scores = [rules.lscv_score(row, 0.5) for row in NORMAL.rvs((300, 10), seed=0)]
    expected = kernel.mise(NORMAL, 10, 0.5) - roughness(NORMAL)
    assert np.mean(scores) == approx(expected, abs=3 * np.std(scores) / np.sqrt(300))


def test_a_points_own_bump_grows_without_limit_and_the_others_fade():
    frames = cross_validation.leave_one_out()
    marks = [frames[-1.3, h].values()[-2:] for h in (0.15, 0.3, 0.6, 1, 1.5, 3)]
    with_it, without = np.array([[mark.array()[0, 1] for mark in pair] for pair in marks]).T
    assert (np.diff(with_it) < 0).all()
    assert without.argmax() == 3 and without[0] < 1e-4


def test_the_three_scores_are_those_of_the_text():
    samples, widths = MIXTURE_SAMPLES[:100], 2 ** np.arange(-4, 2.1, 1 / 2)
    target, training, lscv = cross_validation.three_scores(samples, widths)
    assert target == approx(kernel.ise(MIXTURE, samples, widths) - roughness(MIXTURE))
    assert lscv == approx(rules.lscv_score(samples, widths), rel=1e-4)
    x, estimate = np.linspace(-20, 20, 2001), Parzen(samples, h=widths[4])
    by_definition = np.trapezoid(estimate.pdf(x) ** 2, x) - 2 * estimate.pdf(samples).mean()
    assert training[4] == approx(by_definition, rel=1e-4)
    assert (np.diff(training) > 0).all()


def test_lscv_varies_between_data_sets_and_fails_on_rounded_ones():
    _, panel = cross_validation.scores()

    def curve(name, draw):
        return panel[1, name, draw].values()[2].array().T

    chosen = [h[lscv.argmin()] for h, lscv in (curve("exact", draw) for draw in DRAWS)]
    assert panel[1, "exact", 1].label == "Lowest at: LSCV 1.00, ISE 1.00"
    assert (min(chosen), max(chosen)) == approx((0.79, 1.26), abs=0.005)
    for draw in DRAWS:
        h, lscv = curve("rounded to 0.5", draw)
        assert lscv.argmin() == 0
        assert h[is_mode(-lscv)][-1] == approx(1, abs=0.35)


@pytest.mark.parametrize("repeated", [100, 300, 500, 1000])
def test_how_many_ties_break_lscv(repeated):
    samples = np.r_[np.arange(1000.0), np.arange(repeated)]
    N, h = len(samples), 0.01
    a = 2 * repeated / N
    formula = ((1 + a) / np.sqrt(2) - 2 * a) / (N * h * np.sqrt(2 * np.pi))
    assert rules.lscv_score(samples, h) == approx(formula, rel=0.02)
    assert (formula < 0) == (a > 0.55)


def test_a_fourfold_pilot_width_doubles_h():
    frames = figures.pilot_curvature()
    narrow, wide = (float(frames[g, 1].label.split()[-1]) for g in (0.4, 1.6))
    assert narrow < 0.61 < wide == approx(2 * narrow, rel=0.1)


def pilot_roughness(samples, g, j):
    """R_j(g), exactly: a sum over pairs of derivative 2j of a bump of width sqrt(2) g."""
    width = np.sqrt(2) * g
    u = (samples[:, None] - samples) / width
    return (-1) ** j * np.mean(eval_hermitenorm(2 * j, u) * NORMAL.pdf(u)) / width ** (2 * j + 1)


def test_the_printed_formulas_give_the_librarys_plug_in_widths():
    samples, N = MIXTURE_SAMPLES[:200], 200
    R = partial(pilot_roughness, samples)

    def plugged(g):
        return (2 * np.sqrt(np.pi) * R(g, 2) * N) ** -0.2

    h, A = select_bandwidth(samples, "sj"), min(samples.std(ddof=1), stats.iqr(samples) / 1.349)
    ratio = R(0.877 * A * N ** (-1 / 7), 2) / R(0.870 * A * N ** (-1 / 9), 3)
    assert plugged(0.96 * ratio ** (1 / 7) * h ** (5 / 7)) == approx(h, rel=0.003)
    g = h = select_bandwidth(samples, "isj")
    for j in range(6, 1, -1):
        a = (1 + 2 ** (-j - 0.5)) / 3 * np.sqrt(2 / np.pi) * factorial2(2 * j - 1)
        g = (a / (N * R(g, j + 1))) ** (1 / (2 * j + 3))
    assert plugged(g) == approx(h, rel=0.003)


@pytest.mark.parametrize("N", [300, 1000])
def test_the_selectors_on_the_mixture(N):
    ratios, errors = figures.selections("the mixture", N)
    silverman, lscv, sj, isj = np.log(ratios).std(axis=0)
    assert silverman < min(sj, isj) <= max(sj, isj) < lscv
    assert ratios[:, 0].min() > 1.25
    assert np.median(ratios[:, 1:], axis=0) == approx(1, abs=0.15)
    assert np.log(errors).mean(axis=1).std() > 2 * np.log(errors).mean(axis=0).std()


def test_the_selectors_on_the_claw():
    silverman, lscv, sj, isj = np.median(figures.selections("claw", 300)[0], axis=0)
    assert min(silverman, sj) > 3
    assert [lscv, isj] == approx([1, 1], abs=0.4)
    assert np.median(figures.selections("claw", 1000)[0][:, 2]) < 1.6


def test_auto_is_the_smaller_of_sj_and_nine_tenths_of_isj():
    for samples in (MIXTURE_SAMPLES, marron_wand(10).rvs(300, seed=0)):
        sj, isj = (select_bandwidth(samples, rule) for rule in ("sj", "isj"))
        assert Parzen(samples).h == approx(min(sj, 0.9 * isj))


@pytest.mark.parametrize("N", [300, 1000])
@pytest.mark.parametrize("truth", figures.TRUTHS)
def test_every_selection_is_in_view(truth, N):
    ratios, errors = figures.selections(truth, N)
    for values, ticks in ((ratios, figures.WIDTH_TICKS), (errors, figures.ERROR_TICKS)):
        assert ticks[0] / figures.MARGIN < values.min() < values.max() < ticks[-1] * figures.MARGIN


def test_silvermans_width_for_bins():
    def cost(truth, N):
        widths = [0.9 * np.sqrt(truth.variance) * N**-0.2, histogram.best_h(truth, N)]
        return np.divide(*histogram.mise(truth, N, widths))

    assert cost(NORMAL, 100) == approx(1.57, abs=0.006)


def test_the_rules_for_bins():
    _, panel = bins.bin_rules()

    def counts(data, draw=1):
        return panel[data, draw].values()[0].dimension_values(1).tolist()

    assert np.ptp([counts("claw, N = 10,000", draw) for draw in DRAWS], axis=0).argmax() == 3
    sturges, scott, fd, cv = counts("claw, N = 10,000")
    assert 15 == sturges < scott < fd < cv
    assert np.ptp(counts("normal, N = 100")) <= 3
    assert counts("Old Faithful")[1:3] == [6, 5]
    assert counts("coal gaps")[2] > 2 * counts("coal gaps")[1]
    assert len(Histogram(np.arange(10**6), h="sturges").counts) == 21


@pytest.mark.parametrize(("rule", "shows"), [("sturges", False), ("scott", True), ("fd", True)])
def test_which_rules_show_the_claw(rule, shows):
    heights = Histogram(marron_wand(10).rvs(10_000, seed=6), h=rule).pdf(np.arange(-1, 1.1, 0.25))
    peaks, dips = heights[::2], heights[1::2]
    assert (np.minimum(peaks[:-1], peaks[1:]) > dips).all() == shows


def test_blocks_spend_their_bins_on_the_needle():
    samples = bins.NEEDLE.rvs(1000, seed=6)
    noisy, usual, coarse = (
        Histogram(samples, bins=rules.bayesian_blocks(samples, penalty)) for penalty in (1, 6, 50)
    )
    equal = Histogram(samples, h="fd")
    assert usual.edges == approx(rules.bayesian_blocks(samples))
    few = samples[:60]
    assert rules.bayesian_blocks(few, 2.7 + 0.478 * np.log(60)) == approx(
        rules.bayesian_blocks(few)
    )
    assert len(coarse.counts) < len(usual.counts) < len(equal.counts) / 2 < len(noisy.counts)
    assert min(usual.pdf(1), coarse.pdf(1)) > equal.pdf(1)
    errors = [histogram.ise(bins.NEEDLE, h.edges, h.density) for h in (usual, equal, noisy)]
    assert len(equal.counts) == approx(3 * len(usual.counts), rel=0.2)
    assert errors[0] < errors[1]
    assert errors[2] == max(errors)
