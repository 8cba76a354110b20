"""The numbers and the claims of lesson 9."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.nonparametric.kernel_regression import KernelReg

from lessons.exercises import applications as exercises
from lessons.figures import applications as figures
from lessons.figures.applications import classes, geyser, ks, penguins
from lessons.figures.plane import grid, pixels
from lessons.figures.source import DRAWS
from tests.support.exercises import assert_sound


def plotted(frame, label):
    return next(layer for layer in frame if layer.label == label).array().T


def rejections(data_sets, cdf):
    """How often the KS test and the z-test reject data sets of 50."""
    distances = stats.ks_1samp(data_sets, cdf, method="asymp", axis=1).statistic
    by_z = np.sqrt(50) * np.abs(data_sets.mean(axis=1)) > 1.96
    return np.mean(distances > ks.critical_distance(50)), by_z.mean()


def test_exercises_are_sound():
    def left_out_error(xs, ys, h):
        errors = [
            y - np.average(np.delete(ys, i), weights=stats.norm.pdf(np.delete(xs, i), x, h))
            for i, (x, y) in enumerate(zip(xs, ys, strict=True))
        ]
        return np.linalg.norm(errors) / np.sqrt(len(xs))

    by_ks, by_z = rejections(2 * ks.DATA_SETS[:, :50], stats.norm.cdf)
    assert (by_ks, by_z) == approx((0.85, 0.33), abs=0.02)
    alternatives = {
        "spread_power": by_ks,
        "rare_class": 15 / (15 + 99),
        "smoothed_threshold": 1.074,
        "vote_share": "B",
        "drawn_spread": 5,
        "left_out_error": left_out_error,
        "two_sample_distance": lambda a, b: stats.ks_2samp(a, b, method="asymp").statistic,
    }
    assert_sound(exercises, alternatives)


def test_the_true_densities_give_the_derived_threshold_and_the_bayes_error():
    assert classes.thresholds(classes.TRUE_LOGS, 0.7) == approx([-0.0158], abs=5e-5)
    assert classes.error_rate(classes.TRUE_LOGS, 0.7) == approx(0.03596, abs=5e-6)


def test_the_shaded_mistakes_are_least_where_the_curves_cross():
    shaded = {t: plotted(frame, "mistakes") for t, frame in figures.best_threshold().items()}
    errors = {t: np.trapezoid(height, x) for t, (x, height) in shaded.items()}
    assert min(errors, key=errors.get) == 0
    assert (errors[-0.5], errors[0]) == approx((0.040, 0.036), abs=8e-4)


def test_a_higher_prior_pushes_the_threshold_away():
    found = [classes.thresholds(classes.estimated_logs(0.8), p).item() for p in (0.1, 0.5, 0.9)]
    assert found[0] < found[1] < found[2]


@pytest.mark.parametrize("h", [0.1, 0.2, 0.4, 0.8, 1.5, 2.5])
def test_the_error_stays_close_to_the_bayes_error(h):
    errors = [classes.error_rate(classes.estimated_logs(h, draw), 0.7) for draw in DRAWS]
    assert min(errors) > 0.0359 and max(errors) < 0.062 and len(set(errors)) > 6


def test_oversmoothing_spoils_the_posterior_but_with_equal_priors_not_the_threshold():
    logs, at_mean = classes.estimated_logs(4.0), np.searchsorted(classes.FINE, -4)
    assert classes.thresholds(logs, 0.5) == approx([-0.5], abs=0.15)
    assert classes.thresholds(logs, 0.7).item() > 1.5
    assert classes.error_rate(logs, 0.7) > 2 * classes.error_rate(classes.TRUE_LOGS, 0.7)
    assert classes.posterior(logs, 0.5)[at_mean] < 0.8
    assert classes.posterior(classes.TRUE_LOGS, 0.5)[at_mean] > 0.99


def test_the_winner_of_the_vote_depends_on_k_only_near_a_border():
    frames = figures.neighbour_vote()

    def votes(k, *bill):
        ball = plotted(frames[k, *bill], "ball")
        inside = np.sum(((penguins.BILLS - bill) / (np.ptp(ball, axis=1) / 2)) ** 2, axis=1)
        return np.bincount(penguins.SPECIES[inside <= 1 + 1e-9], minlength=3)

    winners = [votes(k, 44, 17.5).argmax() for k in (1, 15, 150)]
    assert list(penguins.NAMES[winners]) == ["Gentoo", "Chinstrap", "Adelie"]
    assert list(votes(15, 44, 17.5)) == [3, 11, 1]
    assert {votes(k, 38, 18.5).argmax() for k in (1, 5, 15, 50, 150)} == {0}


def test_the_smallest_width_misses_no_training_bird():
    assert len(penguins.TRAIN) == len(penguins.TEST) == 171
    for method, test in ("Parzen", 9), ("k-NN", 9), ("histogram", 151):
        assert [len(birds) for birds in penguins.misses(method, 0.1)] == [0, test]
    assert all(len(penguins.misses(method, 0.7)[1]) <= 9 for method in ("Parzen", "k-NN"))


@pytest.mark.parametrize("method", ["histogram", "Parzen", "k-NN"])
def test_chinstraps_lose_ground_at_the_largest_width(method):
    chinstrap = list(penguins.NAMES).index("Chinstrap")
    bills = penguins.BY_SPECIES[chinstrap]
    moderate, widest = (np.mean(penguins.classify(method, w, bills) == chinstrap) for w in (0.7, 4))
    assert widest < moderate - 0.2


def test_the_strangers_species_depends_on_the_method_and_the_width():
    bill = np.array([[44, 17.5]])
    settings = [("Parzen", 0.4), ("k-NN", 0.4), ("Parzen", 1.0)]
    chosen = [penguins.classify(method, width, bill).item() for method, width in settings]
    assert list(penguins.NAMES[chosen]) == ["Adelie", "Chinstrap", "Chinstrap"]


def test_parzen_names_a_species_even_far_from_every_bird():
    bills = grid(pixels(penguins.LENGTHS, 9), pixels(penguins.DEPTHS, 9))
    assert penguins.UNDECIDED not in penguins.classify("Parzen", 0.1, bills)


def test_the_vote_is_that_of_the_nearest_neighbours():
    bill, k = np.array([44.03, 17.51]), penguins.neighbours(1.0)
    distances = np.linalg.norm((penguins.BILLS[penguins.TRAIN] - bill) / penguins.SPREAD, axis=1)
    voters = penguins.SPECIES[penguins.TRAIN][np.argsort(distances)[:k]]
    assert penguins.scores("k-NN", 1.0, bill[None])[:, 0] == approx(
        np.bincount(voters, minlength=3)
    )


def test_new_eruptions_go_from_copies_to_nonsense():
    copies, wild = geyser.invented(0.01), geyser.invented(1.0)
    offsets = (copies[:, None] - geyser.GEYSER) / geyser.SPREAD
    assert np.linalg.norm(offsets, axis=2).min(axis=1).max() < 0.05
    assert wild.std(axis=0) == approx(np.sqrt(2) * geyser.SPREAD, rel=0.1)
    assert np.corrcoef(wild.T)[0, 1] == approx(0.9 / 2, abs=0.1)
    assert wild[:, 0].min() < 0


def test_the_regression_agrees_with_statsmodels():
    x = np.linspace(1, 6, 11)
    peer = KernelReg(geyser.WAIT, geyser.DURATION, "c", reg_type="lc", bw=[0.25], rng=0)
    assert geyser.local_mean(x, 0.25) == approx(peer.fit(x)[0])


def test_the_weighted_mean_rises_fastest_where_eruptions_are_fewest():
    frames = figures.weighted_waits()
    near = {x: plotted(frame, "within 2h of x").shape[1] for x, frame in frames.items()}
    assert (near[3], near[4.5], min(near.values())) == (14, 135, 14)
    means = {x: plotted(frame, "weighted mean")[1, 0] for x, frame in frames.items()}
    assert means[3.5] - means[2.5] > 4 * max(means[2.5] - means[1.5], means[5] - means[4])


def test_the_regression_runs_from_the_last_sample_to_the_mean():
    beyond = np.array([6.0])
    assert geyser.local_mean(beyond, 0.02) == approx(geyser.WAIT[geyser.DURATION.argmax()])
    assert geyser.local_mean(beyond, 100) == approx(geyser.WAIT.mean(), abs=0.01)


def test_only_the_left_out_error_has_a_best_h():
    training = [geyser.typical_error(h, leave_out=False) for h in geyser.WIDTHS]
    left_out = {h: geyser.typical_error(h, leave_out=True) for h in geyser.WIDTHS}
    assert training == sorted(training)
    assert min(left_out, key=left_out.get) == 0.25
    assert left_out[0.25] == approx(5.68, abs=0.005)
    assert left_out[0.25] == approx(exercises.left_out_error.solution(*geyser.GEYSER.T, 0.25))
    assert max(left_out[h] for h in (0.15, 0.4, 0.6)) < 1.01 * left_out[0.25]
    assert geyser.WAIT.std() == approx(13.6, abs=0.05)


def test_the_marked_gap_is_scipys_and_shrinks_with_more_samples():
    frames, found = figures.largest_gap(), {10: [], 200: []}
    for N, distances in found.items():
        for draw in DRAWS:
            x, ends = plotted(frames[N, draw], "largest gap D")
            test = stats.ks_1samp(ks.DATA_SETS[draw, :N], stats.norm.cdf, method="asymp")
            assert (x[0], np.ptp(ends)) == approx((test.statistic_location, test.statistic))
            distances.append(test.statistic)
    assert np.mean(np.array(found[10]) > 0.3) > 0.3 and np.mean(np.array(found[200]) < 0.1) > 0.9


def test_the_z_test_wins_against_a_shift_whatever_the_shape():
    assert (ks.ks_power(50)[4], ks.z_power(50)[4]) == approx((0.70, 0.81), abs=0.005)
    uniform = stats.uniform(-np.sqrt(3), 2 * np.sqrt(3))
    by_ks, by_z = rejections(uniform.rvs((2000, 50), random_state=0) + 0.4, uniform.cdf)
    assert (by_ks, by_z) == approx((0.55, 0.81), abs=0.03)


def test_the_ks_power_counts_the_samples_whose_distance_is_too_large():
    distances = stats.ks_1samp(ks.DATA_SETS[:, :10] + 0.5, stats.norm.cdf, method="asymp", axis=1)
    rejected = distances.statistic > stats.kstwo.isf(0.05, 10)
    assert ks.ks_power(10)[5] == approx(rejected.mean())


@pytest.mark.parametrize("N", [10, 20, 50, 100, 200])
def test_both_tests_keep_their_level_and_the_z_test_is_ahead(N):
    by_ks, by_z = ks.ks_power(N), ks.z_power(N)
    assert [by_ks[0], by_z[0]] == approx([0.05, 0.05], abs=0.01)
    assert np.all(by_z > by_ks - 0.005) and np.max(by_z - by_ks) > 0.1
    simulated = np.sqrt(N) * np.abs(ks.DATA_SETS[:, :N].mean(axis=1) + 0.3) > 1.96
    assert by_z[3] == approx(simulated.mean(), abs=0.03)
