"""The rules on data as people record it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.datasets import load_diabetes
from statsmodels import datasets

from benchmarks import recording, ways
from lessons.estimators import Parzen, count_modes
from lessons.estimators.rules import (
    describe_recording,
    select_bandwidth,
    select_bin_width,
    select_edges,
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def r():
    return np.random.default_rng(0)


def curve(x):
    return Parzen(x).pdf(np.linspace(*np.quantile(x, [0.001, 0.999]), 600))


def piles(x, **settings):
    return [(pile.value, pile.count) for pile in describe_recording(x, **settings).piles]


def test_inches_as_whole_centimetres(r):
    x = np.r_[r.normal(162, 5, 5000), r.normal(178, 5, 5000)]
    x = ((x / 2.54).round() * 2.54).round()
    # The gaps of 2 and 3 cm ripple: any h up to 1.7 leaves false modes.
    assert select_bandwidth(x) <= 1.5 * 2.54 / 2
    assert count_modes(curve(x)) == 2
    assert describe_recording(x).step == approx(2.54, rel=0.005)
    values_per_bin = np.histogram(np.unique(x), select_edges(x)[0])[0]
    assert values_per_bin.max() == 1


@pytest.mark.parametrize(
    "step, decimals, scale",
    [(0.4536, 1, 1), (2.5, 0, 1), (1 / 12, 2, 0.1), (5 / 9, 1, 0.5)],
    ids=["pounds", "marks of 40", "months", "fahrenheit"],
)
def test_other_converted_units(r, step, decimals, scale):
    exact = scale * r.normal(72, 11, 5000)
    x = ((exact / step).round() * step).round(decimals)
    assert select_bandwidth(x) == approx(select_bandwidth(exact), rel=0.1)
    assert describe_recording(x).step == approx(step, rel=0.005)


@pytest.mark.parametrize("other", [np.round, np.asarray], ids=["centimetres", "exact"])
def test_mixed_precision(r, other):
    exact = r.normal(170, 10, 4000)
    x = np.where(r.random(4000) < 0.5, (exact / 2.54).round() * 2.54, other(exact))
    assert select_bandwidth(x) == approx(select_bandwidth(exact), rel=0.1)
    assert describe_recording(x)[:2] == approx((0, 2.54), rel=0.01)


def test_some_rows_repeated(r):
    x = r.normal(size=1000)
    repeated = np.r_[x, np.repeat(x[:100], 4)]
    assert select_bandwidth(repeated) == approx(select_bandwidth(x))
    assert len(select_edges(repeated)[0]) < 30


def test_several_codes(r):
    x = np.r_[r.normal(10, 1, 700), [-999] * 160, [-998] * 140]
    assert select_bandwidth(x) == approx(0.28, rel=0.05)
    assert piles(x) == [(-999, 160), (-998, 140)]
    assert piles([1, 2, 3, 4, 5, 98, 99], counts=[50, 99, 200, 150, 80, 30, 40]) == [
        (99, 40),
        (98, 30),
    ]


def test_codes_close_to_the_data_or_inside_a_stray(r):
    x = np.round(20 + r.gamma(4, 5, 5000))
    for further in ([], [-50]):
        coded = np.r_[x, [-9] * 300, [-8] * 250, [-1] * 200, further]
        assert piles(coded) == [(-9, 300), (-8, 250), (-1, 200)]
        assert select_bandwidth(coded) == approx(select_bandwidth(x), rel=0.1)


@pytest.mark.parametrize("noise", [1e-12, 1e-7, 1e-4])
def test_a_trace_of_noise_does_not_hide_the_step(r, noise):
    x = r.normal(70, 10, 5000).round()
    noisy = x + noise * r.normal(size=5000)
    assert describe_recording(noisy).step == approx(1, rel=1e-3)
    assert select_bandwidth(noisy) == approx(select_bandwidth(x), rel=0.01)


def test_differences_of_short_floats_have_their_step(r):
    start, took = r.uniform(0, 1000, 5000).round(1), r.gamma(4, 1, 5000).round(1)
    found = describe_recording(np.float32(start + took) - np.float32(start))
    assert (found.step, found.grain) == approx((0.1, 0.1), rel=1e-3)


def test_two_narrow_groups_are_not_near_ties(r):
    x = r.normal(r.choice([0, 1], 2000), 1e-6)
    assert 1e-7 < select_bandwidth(x) < 1e-6


def test_a_file_that_holds_its_rows_twice():
    for seed in range(20):
        x = np.random.default_rng(seed).normal(size=300)
        assert select_bandwidth(np.r_[x, x[:250]]) > select_bandwidth(x) / 1.5


def test_one_overwhelming_count_in_the_plane():
    rows, counts = [[0, 0], [0, 1], [1, 0], [2, 3]], [500, 20, 10**6, 1]
    assert_allclose(select_bandwidth(rows, counts=counts), 0.5)


def test_incidental_ties_leave_the_published_value():
    r = np.random.default_rng(1)
    x = r.lognormal(6, 0.6, 150)
    x = np.where(r.random(150) < 0.5, x.round(-1), x.round())
    assert select_bandwidth(x, "sj") == approx(72.0, abs=0.1)


@pytest.mark.parametrize("rule", ["auto", "mlcv"])
def test_mostly_zeros_on_one_axis(r, rule):
    x = np.c_[r.normal(30, 8, 400), np.where(r.random(400) < 0.6, 0, r.exponential(4, 400))]
    assert 2 < select_bandwidth(x, rule)[0] < 6


def test_a_stray_whole_number():
    assert_allclose(select_edges([0] * 500 + [1] * 499 + [2])[0], [-0.5, 0.5, 1.5, 2.5])


def test_many_whole_numbers(r):
    x = r.binomial(80, 0.5, 200_000)
    for rule in ("sturges", "scott", "fd", "cv", "auto"):
        assert_allclose(select_edges(x, rule)[0] % 1, 0.5)
    assert select_bin_width(x, "fd") == select_bin_width(x, "scott") == 1
    assert count_modes(curve(x)) == 1


@pytest.mark.parametrize(
    "counts", [[10, 20, 70, 200, 300], [400, 50, 40, 60, 450], [100] * 5, [10, 500, 20, 400, 5]]
)
def test_ratings_get_a_bar_each(counts):
    assert describe_recording(range(5), counts=counts)[:2] == (1, 1)
    assert_allclose(select_edges(range(5), counts=counts)[0], np.arange(6) - 0.5)


def test_heaps_are_a_grain_and_no_piles(r):
    ages = r.normal(45, 12, 3000).round()
    ages[:1000] = 5 * np.round(ages[:1000] / 5)
    found = describe_recording(ages)
    assert (found.step, found.grain, found.edge_below(41), found.piles) == (1, 5, 37.5, ())


def test_heaps_among_heaps_make_no_modes(r):
    minutes = ways.to(r.normal(200, 50, 50_000), r.choice([1, 5, 15, 30], 50_000))
    assert count_modes(curve(minutes)) == 1


def test_an_avoided_digit_is_no_heap(r):
    x = r.normal(100, 15, 50_000).round()
    x += (x % 10 == 4) * r.choice([-1, 1], 50_000)
    assert describe_recording(x).grain == 1


def test_two_groups_on_a_coarse_scale_are_no_piles():
    counts = [200, 5800, 17400, 8900, 14000, 3600, 100]
    assert piles(range(7), counts=counts) == []


def test_a_floor_at_a_mode_is_not_rainfall(r):
    x = r.normal(np.where(r.random(50_000) < 0.55, 62, 80), 5)
    assert select_bandwidth(np.maximum(x, 60.3)) == approx(select_bandwidth(x), rel=0.3)


def test_a_limit_inside_a_step_leaves_h_alone(r):
    x = r.normal(70, 10, 50_000)
    below_limit_as_zero = np.where(x > 62.45, x.round(), 0)
    assert select_bandwidth(below_limit_as_zero) == approx(select_bandwidth(x), rel=0.2)


def test_a_ceiling_is_a_pile_and_leaves_h_alone():
    x = np.random.default_rng(2).normal(85, 12, 150).round()
    assert piles(np.minimum(x, 100)) == [(100, 15)]
    x = np.random.default_rng(2).normal(85, 12, 20_000)
    assert select_bandwidth(np.minimum(x, 100)) == approx(select_bandwidth(x), rel=0.2)


def test_a_mean_imputed_among_whole_numbers(r):
    x = r.normal(40, 10, 5000).round()
    filled = np.r_[x, [40.137] * 600]
    assert piles(filled) == [(40.137, 600)] and describe_recording(filled).step == 1
    assert select_bandwidth(filled) == approx(select_bandwidth(x), rel=0.05)


def test_a_weighted_pile_has_its_share_of_the_weight(r):
    x, weights = np.r_[r.normal(10, 1, 300), [0] * 100], [0.5] * 300 + [1.5] * 100
    assert describe_recording(x, weights=weights).piles == ((0, 100, approx(0.5)),)


def test_chance_makes_no_piles_and_no_heaps(r):
    for n, step in [(n, step) for n in (50, 500, 50_000) for step in (0.02, 0.1, 0.5, 1)] * 4:
        found = describe_recording(np.round(r.normal(size=n) / step) * step)
        assert found.piles == () and found.grain == found.step


@pytest.mark.parametrize(
    "table, name, step, named",
    [
        ("fair", "age", 5, []),  # 17.5, then 22 to 42 in fives
        ("fair", "children", 1, [0]),  # 0 to 4, and 5.5 for more
        ("committee", "SUBS", 1, []),  # 20 counts, which lie near multiples of 1.27
        ("modechoice", "ttme", 1, [0]),  # heaps at 34, 35, 44, 53, 64 and 69
        ("nile", "volume", 1, []),  # most short gaps are even
        ("randhie", "lncoins", 0, [0]),  # five logarithms, two of them close
        ("scotland", "GDP", 0, []),  # the least value 4 times, and another 12 times
    ],
)
def test_real_columns_have_their_true_step_and_piles(table, name, step, named):
    found = describe_recording(getattr(datasets, table).load_pandas().data[name])
    assert (found.step, [pile.value for pile in found.piles]) == (step, named)


@pytest.mark.parametrize("name", ["bp", "s4"])
def test_whole_numbers_with_some_finer_values_between(name):
    found = describe_recording(load_diabetes(as_frame=True, scaled=False).data[name])
    # The least of s4, 2, towers over 2.15 and 2.19 as each whole number does over its neighbours.
    assert (found.step, found.grain, found.piles) == (1, 1, ())


def test_a_few_uneven_classes_are_not_copies():
    years, counts = [0.5, 2.5, 6, 9, 13, 16.5, 23], [370, 2034, 1141, 602, 590, 818, 811]
    assert 1.5 < select_bandwidth(years, counts=counts) < 4


def test_few_values_with_a_growing_step_keep_half_of_a_wide_one(r):
    speeds = 1 / np.round(2.5 + r.exponential(5, 900))  # 1/3, 1/4, 1/5 and so on
    assert select_bandwidth(speeds) > (1 / 4 - 1 / 5) / 2.01


def test_counts_that_fall_steadily_have_no_pile(r):
    for counts in (r.geometric(0.3, 5000), r.negative_binomial(0.7, 0.2, 50_000)):
        assert piles(counts) == []


def test_incomes_that_are_coarser_at_the_top_have_no_piles():
    assert piles(datasets.modechoice.load_pandas().data["hinc"]) == []


def test_rainfall_keeps_its_jump_at_zero(r):
    wet = r.exponential(5, 5000)
    assert select_bandwidth(np.r_[wet, np.zeros(3000)]) == approx(select_bandwidth(wet), rel=0.05)


def test_two_far_groups_keep_their_step(r):
    x = ways.to(r.normal(r.choice([-1.5, 1.5], 2000), 0.5), 0.05)
    assert describe_recording(x)[:2] == (0.05, 0.05)


@pytest.mark.parametrize(
    "way, shape, n, repeat, seed",
    [
        ("imputed_group_means", "Student's t", 50_000, 1, 31),  # piles side by side
        ("stuck_sensor", "Student's t", 300, 1, 31),  # a pile too low to be sure of
        ("a_few_exact_rows", "Student's t", 1000, 1, 31),  # strays round a point of the lattice
        ("detection_limit", "lognormal", 50_000, 0, 31),  # a limit near the peak
        ("detection_limit", "Student's t", 50_000, 1, 31),  # a value rounded past the limit
        ("significant_digits", "Student's t", 1000, 1, 31),  # a step that grows tenfold
        ("ratios_of_counts", "lognormal", 50_000, 0, 31),  # many faint lattices
    ],
)
def test_ties_that_are_hard_to_recognise(way, shape, n, repeat, seed):
    ratio, _ = recording.case(getattr(ways, way), shape, n, repeat, seed)
    assert 0.5 < ratio < 2


def test_copies_among_a_few_rounded_values():
    ratio, _ = recording.case(ways.last_value_carried_forward, "Student's t", 300, 0, 52)
    assert 1 / 2.5 < ratio < 2  # they look like chance bumps


@pytest.mark.parametrize(
    "way, shape, repeat, seed",
    [
        ("rounded_twice", "gamma", 0, 31),
        ("two_precisions", "gamma", 0, 31),
        ("converted_to_whole_units", "Student's t", 1, 52),
        ("significant_digits", "gamma", 1, 52),
    ],
)
def test_combs_that_only_a_large_sample_shows(way, shape, repeat, seed):
    assert not recording.case(getattr(ways, way), shape, 50_000, repeat, seed)[1]


def test_a_slice_of_the_benchmark():
    places = [("gamma", 5000), ("normal", 300)]
    cases = [recording.case(way, *at, seed=31) for way in ways.TUNED_ON for at in places]
    ratios, combs = np.array(cases).T
    off = np.maximum(ratios, 1 / ratios)
    assert np.mean(off < 1.5) >= 0.93 and off.max() < 2.5
    assert combs.sum() <= 2  # the piles of a stuck sensor or of imputed means are really there
