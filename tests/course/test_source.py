"""Figures follow the user's samples or density."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dists import GaussianMixture
from lessons.figures.ruler import Ruler, setting
from lessons.figures.source import Source
from tests.support.other_data import OTHER_SAMPLES, OTHER_TRUTHS


@pytest.mark.parametrize("truth", [*OTHER_TRUTHS.values(), stats.cauchy(), stats.beta(0.5, 0.5)])
def test_draws_are_distinct_repeatable_and_from_the_truth(truth):
    source = Source(truth, N=50, seed=3)
    draws = np.array(list(source.draws().values()))
    assert draws.shape == (12, 50) and len(np.unique(draws)) == draws.size
    assert np.array_equal(draws[0], source.samples)
    assert np.array_equal(draws[5], Source(truth, N=50, seed=3).draws()[6])
    assert stats.kstest(draws.ravel(), truth.cdf).pvalue > 0.01
    assert np.diff(truth.cdf(source.ruler.view()))[0] > 0.95 and np.isfinite(source.peak)


def test_the_first_draw_is_the_one_that_a_notebook_makes():
    truth = GaussianMixture(0, 1)
    assert np.array_equal(Source(truth, N=100, seed=3).draws(30)[1], truth.rvs(30, seed=3))


@pytest.mark.parametrize("samples", OTHER_SAMPLES.values(), ids=OTHER_SAMPLES)
def test_samples_get_a_stand_in_truth_and_axes_that_hold_them(samples):
    source = Source(pd.Series(samples, name="size"))
    assert np.array_equal(source.draws()[1], samples) and source.axes[0] == "size"
    assert "stand-in" in source.truth_label
    assert source.truth.mean == pytest.approx(samples.mean())
    low, high = source.ruler.view()
    assert low < samples.min() and samples.max() < high < low + 1.5 * np.ptp(samples)
    places = source.ruler.positions(20)
    assert 14 <= len({source.ruler.place(x) for x in places}) == len(places) <= 30


def test_a_stray_is_out_of_view_but_a_small_group_is_not():
    rng = np.random.default_rng(0)
    assert 70 < Ruler.of([*rng.normal(25, 2, 160), *rng.normal(70, 4, 40), 9999]).high < 90


def test_only_tied_samples_have_a_step():
    assert [Ruler.of(samples).step for samples in OTHER_SAMPLES.values()] == [0, 0, 1]
    assert Source(stats.norm()).ruler.step == 0
    assert Ruler.of([0] * 300 + [*np.random.default_rng(0).exponential(4, 100)]).step == 0


@pytest.mark.parametrize(
    ("data", "mode"),
    [
        (stats.norm(), 0),
        (stats.uniform(), 0.5),
        (stats.expon(), 0.25),
        ([0.5, 1.5, 1.5, 2.5] * 9, 1.5),
    ],
)
def test_the_mode_is_a_possible_value_away_from_any_boundary(data, mode):
    assert Source(data).mode == pytest.approx(mode, abs=0.025)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(stats.poisson(3), "discrete"), ([2, 2], "different"), (np.eye(3), "one column")],
)
def test_unusable_data_are_refused_by_cause(data, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Source(data)


def test_a_list_replaces_a_controls_values():
    h = setting("h", np.array([3, 0.1, 0.9]), [1, 2], 1)
    assert (h.values, h.default) == ([0.1, 0.9, 3], 0.9)
    with pytest.raises(ValueError, match="h must be a number"):
        setting("h", "wide", [1, 2], 1)
