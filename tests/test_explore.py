import datetime

import holoviews as hv
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.datasets import load_iris

import lessons
from lessons.data import load
from lessons.display import figure_bundle
from lessons.estimators import Parzen, count_modes
from lessons.estimators.inputs import as_sample
from lessons.figures.explore.pair import Pair
from lessons.figures.explore.plane import PlaneView
from lessons.figures.explore.quantity import Axis, Quantity
from lessons.figures.explore.survey import short
from tests.support.figures import idle_controls, show

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
FAITHFUL = load("old_faithful")
GOALS = np.repeat(range(6), [75, 105, 70, 32, 13, 5])
NORMAL = norm.ppf((np.arange(400) + 0.5) / 400)


def heading(figure):
    return figure.label


def default_frames(figure):
    return [
        panel[tuple(min(d.values, key=lambda v: v != d.default) for d in panel.kdims)]
        for panel in figure.values()
    ]


def views(figure):
    return next((d.values for d in figure.values()[0].kdims if d.name == "view"), [])


def in_view(figure, view):
    frames = (
        panel[tuple(view if d.name == "view" else d.default for d in panel.kdims)]
        for panel in figure.values()
    )
    return [frame.values()[0] for frame in frames]


def heights_at(layers, x):
    histogram, *curves = layers
    bars = histogram["y"][np.searchsorted(histogram.edges, x) - 1]
    return np.array([bars, *(np.interp(x, curve["x"], curve["y"]) for curve in curves)])


def numbers(figure):
    return [layer.array() for layer in first_layers(figure)]


def first_layers(figure):
    return [frame.values()[0] for frame in default_frames(figure)]


def test_the_three_estimates_are_their_formulas():
    figure = lessons.explore(NORMAL)
    histogram, neighbours, parzen = first_layers(figure)
    counts, _ = np.histogram(NORMAL, histogram.edges)
    assert_allclose(histogram["y"], counts / 400 / np.diff(histogram.edges))
    k, h = (panel.kdims[0].default for panel in figure.values()[1:])
    distances = np.sort(np.abs(neighbours["x"][:, None] - NORMAL))
    assert_allclose(neighbours["y"], k / (400 * 2 * distances[:, k - 1]))
    assert_allclose(parzen["y"], norm.pdf(parzen["x"][:, None], NORMAL, h).mean(axis=1), atol=1e-6)


def test_rounded_data_get_bins_of_whole_steps():
    figure = lessons.explore(FAITHFUL.waiting_min)
    assert "rounded to 1" in heading(figure)
    for (h, shift), frame in figure.values()[0].items():
        assert h == round(h)
        assert_allclose((frame.values()[0].edges - shift * h + 0.001) % 1, 0.501)


def test_the_origin_moves_bins_of_one_step_and_shows_where_it_is():
    panel = lessons.explore(GOALS, bounds=(0, None)).values()[0]
    still, moved = panel[1, 0], panel[1, 0.5]
    assert (still.label, moved.label) == ("Histogram, h = 1, x0 = -0.5", "Histogram, h = 1, x0 = 0")
    assert moved.values()[0]["y"][:2] == pytest.approx([0.25, 0.30], abs=0.005)


@pytest.mark.parametrize("bounds", [None, (0, None), (0, 5)])
def test_a_whole_number_stands_for_its_whole_step(bounds):
    layers = first_layers(lessons.explore(GOALS, bounds=bounds))
    assert_allclose(heights_at(layers, [0, 1]), [[0.25, 0.35]] * 3, atol=0.02)
    assert layers[0].edges[0] == layers[2]["x"][0] == -0.5


def test_a_frequency_table_gives_the_picture_of_its_rows():
    values, counts = np.unique_counts(np.random.default_rng(0).poisson(3, 20_000))
    table, rows = lessons.explore(values, counts=counts), lessons.explore(values.repeat(counts))
    assert heading(table) == heading(rows)
    for ours, theirs in zip(numbers(table), numbers(rows), strict=True):
        assert_allclose(ours, theirs, atol=1e-6)
    vast = first_layers(lessons.explore(values, counts=counts * 10**8))
    assert_allclose(heights_at(vast, [3]), counts[3] / 20_000, rtol=0.07)


def test_a_smaller_group_stays_in_view():
    rng = np.random.default_rng(0)
    figure = lessons.explore(np.r_[rng.normal(25, 2, 160), rng.normal(70, 4, 40)])
    parzen = first_layers(figure)[2]
    x, y = parzen["x"], parzen["y"]
    assert np.trapezoid(y[x > 50], x[x > 50]) == pytest.approx(0.2, abs=0.005)


def test_empty_cells_are_counted_and_left_out():
    masses = load("penguins").body_mass_g
    for held in (
        masses,
        masses.astype("Float64"),
        masses.astype(object),
        masses.astype("category"),
    ):
        figure = lessons.explore(held)
        assert heading(figure).startswith("342 values; 2 left out as empty")
        assert_allclose(numbers(figure)[2], numbers(lessons.explore(masses.dropna()))[2])


@pytest.mark.parametrize(
    "held",
    [
        lambda dates: dates,
        lambda dates: dates.tz_localize("Asia/Shanghai"),
        lambda dates: [None, *dates.date],
        lambda dates: pd.Series([None, *dates.strftime("%Y-%m-%d")]),
        lambda dates: dates.to_period("D"),
        lambda dates: dates.to_numpy().astype("datetime64[D]"),
    ],
)
def test_dates_get_a_date_axis_and_widths_in_days(held):
    days = (30 * NORMAL).round()
    figure = lessons.explore(held(pd.Timestamp("2024-06-15") + pd.to_timedelta(days, "D")))
    parzen, plain = first_layers(figure)[2], first_layers(lessons.explore(days))[2]
    assert parzen["x"][parzen["y"].argmax()].astype("datetime64[D]").item().month == 6
    assert parzen["y"].max() == pytest.approx(plain["y"].max(), rel=1e-3)
    assert "rounded to 1 day" in heading(figure)
    assert figure.values()[2].kdims[0].name == "Gaussian h (days)"


def test_durations_are_in_a_unit_that_suits_them():
    waits = pd.Series(pd.to_timedelta(np.abs(NORMAL) * 5, "h"), name="wait")
    layers = first_layers(lessons.explore(waits, bounds=(0, "2 days")))
    assert layers[2].kdims[0].label == "wait (hours)"
    assert_allclose(heights_at(layers, [1]), 2 * norm.pdf(1, scale=5), rtol=0.1)


def test_a_circle_has_no_ends():
    hours = 1.5 * NORMAL % 24
    clocks = [datetime.time(int(h), int(h % 1 * 60)) for h in hours]
    for figure in (lessons.explore(hours, period=(0, 24)), lessons.explore(clocks)):
        layers = first_layers(figure)
        assert_allclose(heights_at(layers, [0.01, 23.98]), 0.26, atol=0.02)
        assert np.trapezoid(layers[2]["y"], layers[2]["x"]) == pytest.approx(1, abs=1e-3)


def test_strong_skew_opens_on_a_log_scale_with_the_density_of_the_logarithms():
    figure = lessons.explore(np.exp(10 + 1.5 * NORMAL))
    assert views(figure)[0] == "log scale"
    truth = norm.pdf(0, scale=1.5 / np.log(10))
    assert_allclose(heights_at(first_layers(figure), [np.exp(10)]), truth, rtol=0.08)


def test_zeros_are_named_and_the_rest_keep_their_share():
    figure = lessons.explore(np.r_[np.zeros(600), -4 * np.log(norm.cdf(NORMAL))])
    assert "60% are exactly 0" in heading(figure)
    layers = first_layers(figure)
    assert layers[2]["x"][0] == 0
    assert_allclose(heights_at(layers, [2]), 0.4 * np.exp(-0.5) / 4, rtol=0.15)


@pytest.mark.parametrize(
    ("scale", "label", "width"),
    [(1e8, "x (in units of 1,000,000)", ",000"), (1e-7, "x (in units of 10⁻⁹)", "× 10⁻⁸")],
)
def test_large_and_small_units_are_readable(scale, label, width):
    parzen = default_frames(lessons.explore(scale * (4 + NORMAL / 2)))[2]
    curve = parzen.values()[0]
    assert (curve.kdims[0].label, parzen.label.endswith(width)) == (label, True)
    assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("far", "said"),
    [
        ([1e4], "1 far value needs another view"),
        ([-999] * 30, "7% are exactly -999"),
        ([-999] * 240 + [-998] * 160, "30% are exactly -999; 20% are exactly -998"),
    ],
)
def test_codes_and_strays_are_counted_and_can_be_brought_into_view(far, said):
    figure = lessons.explore(np.append(NORMAL, far))
    assert said in heading(figure)
    low, high = in_view(figure, "all values")[0].edges[[0, -1]]
    assert low < min(far) <= max(far) < high
    histogram, _, parzen = first_layers(figure)
    assert np.abs(parzen["x"]).max() < 6
    assert histogram["y"] @ np.diff(histogram.edges) == pytest.approx(400 / (400 + len(far)))


@pytest.mark.parametrize("values", [range(8), [0.5, 2.5, 6, 9, 13, 16.5, 23, 30]])
def test_each_of_a_few_values_gets_a_bar_of_its_own(values):
    counts = np.array([160, 100, 110, 100, 65, 85, 30, 350])
    histogram = first_layers(lessons.explore(values, counts=counts))[0]
    shares = histogram["y"] * np.diff(histogram.edges)
    assert_allclose(shares[shares > 0], counts / 1000)


def test_a_measurement_with_few_values_gets_no_bump_for_each():
    iris = load_iris(as_frame=True).data
    figure = lessons.explore(iris["sepal width (cm)"])
    assert heading(figure) == "150 values; rounded to 0.1; only 23 different values."
    assert count_modes(first_layers(figure)[2]["y"]) == 1
    pair = Pair.of(as_sample(iris.iloc[:, :2]), [Quantity("a"), Quantity("b")])
    assert pair.h[1] > 0.1


def test_uneven_classes_make_no_comb():
    years, counts = [0.5, 2.5, 6, 9, 13, 16.5, 23], [370, 2034, 1141, 602, 590, 818, 811]
    figure = lessons.explore(years, counts=counts)
    assert count_modes(first_layers(figure)[2]["y"]) == 3  # at 2.5, 16.5 and 23
    assert views(figure) == []


def test_piles_along_a_tail_are_no_codes():
    towns = np.r_[1000 * norm.cdf(NORMAL), np.repeat([2800, 7300], 30)]
    assert "far value" not in heading(lessons.explore(towns))


def test_knn_does_not_spread_a_pile_over_the_plane():
    rng = np.random.default_rng(0)
    rows = np.c_[np.r_[np.zeros(700), rng.uniform(0, 100, 300)], rng.uniform(0, 100, 1000)]
    image = lessons.explore(rows).values()[0]["k-NN", 1].values()[0]
    assert image[50, 50] == pytest.approx(0.3e-4, rel=0.5)
    assert image["z"].max() < 1e-4


def test_a_narrow_panel_gets_more_than_one_tick():
    for window, ticks in [((10, 99), 4), ((-4, 95), None), ((10, 70), None)]:
        assert Axis(Quantity("age")).options(window).get("xticks") == ticks


@pytest.mark.parametrize("month", [0, 6, 11])
@pytest.mark.parametrize("period", [(1, 13), None])
def test_a_busy_month_stays_a_bar(month, period):
    counts = np.array([30, 35, 28, 40, 33, 31, 30, 36, 29, 41, 30, 33])
    counts[month] = 900
    histogram = first_layers(lessons.explore(range(1, 13), counts=counts, period=period))[0]
    assert_allclose(histogram["y"][histogram["y"] > 0], counts / counts.sum())


@pytest.mark.parametrize(
    ("values", "period"),
    [
        (np.r_[np.floor(-6 * np.log(norm.cdf(NORMAL))).repeat(10), [0] * 700], None),
        (np.r_[np.arange(0, 360, 10).repeat(200), [0] * 700], (0, 360)),
    ],
)
def test_a_pile_with_a_bar_to_itself_leaves_no_hole(values, period):
    histogram = first_layers(lessons.explore(values, period=period))[0]
    assert histogram["y"][0] * np.diff(histogram.edges)[0] == pytest.approx(np.mean(values == 0))


def test_the_bars_start_where_the_step_of_dry_days_ends():
    wet = np.ceil(-40 * np.log(norm.cdf(NORMAL))) / 10
    for bounds in None, (0, None):
        histogram = first_layers(lessons.explore(np.r_[wet, [0] * 600], bounds=bounds))[0]
        assert histogram.edges[0] == pytest.approx(0.05)
        assert histogram["y"].argmax() == 0


def test_a_pile_among_fine_steps_makes_no_peak():
    figure = lessons.explore(np.r_[(170 + 9 * NORMAL).round(1).repeat(2), [180] * 150])
    assert "16% are exactly 180" in heading(figure)
    truth = 800 / 950 * norm.pdf(180, 170, 9)
    assert_allclose(heights_at(first_layers(figure), [180])[1:], truth, rtol=0.15)


def test_heaps_give_no_comb_in_any_panel():
    exact = 57 + 3 * NORMAL.repeat(50) + np.tile(np.linspace(-0.5, 0.5, 50), 400)
    layers = first_layers(lessons.explore(np.r_[exact.round(), exact[::41].round(1)]))
    x = np.linspace(55, 59, 17)
    assert_allclose(heights_at(layers, x), [norm.pdf(x, 57, 3)] * 3, rtol=0.15)


@pytest.mark.parametrize("values", [np.r_[NORMAL, 8], np.r_[np.repeat([1, 2, 3, 4], 8), 6, 9]])
def test_a_stray_that_squeezes_nothing_stays_in_view(values):
    assert views(lessons.explore(values)) == []


def test_pooling_the_rows_of_a_large_sample_changes_no_picture():
    rows = np.random.default_rng(0).standard_t(2, (60_000, 2))
    line = lessons.explore(rows[:, 0])
    curve, h = first_layers(line)[2], default_frames(line)[2].label.rpartition(" ")[2]
    assert_allclose(curve["y"], Parzen(rows[:, 0], h=float(h)).pdf(curve["x"]), atol=1e-5)
    plane = PlaneView(Pair.of(as_sample(rows), [Quantity("a"), Quantity("b")]), "the middle")
    pixels, shades, _ = plane.parzen(1)
    exact = Parzen(rows, h=list(map(short, plane.h))).pdf(np.stack(np.meshgrid(*pixels), axis=-1))
    assert_allclose(shades, exact, atol=0.002 * exact.max())


def test_a_table_of_pairs_with_one_vast_count_is_drawn():
    figure = lessons.explore([[0, 0], [0, 1], [1, 0], [2, 3]], counts=[500, 20, 10**6, 1])
    [image] = first_layers(figure)
    assert image["z"].max() == pytest.approx(norm.pdf(0, scale=0.5) ** 2, rel=0.03)


def test_two_skewed_columns_open_on_logarithms_with_the_dots_as_recorded():
    counts = np.ceil(np.exp(np.random.default_rng(0).normal(3, 2, (200, 2))))
    figure = lessons.explore(counts)
    assert views(figure)[0] == "log scale"
    assert_allclose(default_frames(figure)[0].values()[1].array(), np.log10(counts))


def test_a_pile_that_came_from_arithmetic_is_taken_whole():
    dust = (NORMAL + 0.1) - NORMAL - 0.1
    figure = lessons.explore(np.r_[dust, -3 * np.log(norm.cdf(NORMAL))])
    assert "50% are exactly 0; the estimates are of the other 50%" in heading(figure)


def test_a_whole_share_is_no_code():
    figure = lessons.explore([0, 0.02, 0.03, 0.14, 0.2, 1], counts=[8300, 90, 130, 300, 40, 1200])
    histogram = first_layers(figure)[0]
    assert histogram.edges[-1] > 1
    assert histogram["y"] @ np.diff(histogram.edges) == pytest.approx(1)


def test_a_fill_value_is_written_briefly():
    assert "exactly 9.97 × 10³⁶" in heading(lessons.explore(np.r_[NORMAL, [9.97e36] * 30]))


@pytest.mark.parametrize("beside", [np.zeros(400), np.full(400, 5.0)])
def test_no_log_scale_is_offered_if_it_would_have_nothing_to_show(beside):
    skewed = np.exp(2 * NORMAL)
    assert "log scale" not in views(
        lessons.explore(np.c_[[*0 * skewed, *skewed], [*skewed, *beside]])
    )


def test_knn_of_a_vast_table_of_pairs_is_its_density():
    cells = np.mgrid[-20:21, -20:21].reshape(2, -1).T
    counts = np.round(1e12 * norm.pdf(cells, scale=5).prod(axis=1))
    image = lessons.explore(cells, counts=counts).values()[0]["k-NN", 2.8].values()[0]
    assert image["z"].max() == pytest.approx(norm.pdf(0, scale=5) ** 2, rel=0.1)


def test_inches_stored_as_centimetres_keep_their_two_modes():
    heights = np.r_[162 + 5 * NORMAL, 178 + 5 * NORMAL].repeat(12)
    histogram, _, parzen = first_layers(lessons.explore(((heights / 2.54).round() * 2.54).round()))
    assert count_modes(histogram["y"]) == 2
    assert count_modes(parzen["y"][np.abs(parzen["x"] - 170) < 18]) == 2


def test_flat_scores_give_a_flat_knn_curve():
    neighbours = first_layers(lessons.explore(np.repeat([1, 2, 3, 4, 5], 100)))[1]
    assert_allclose(neighbours["y"][np.abs(neighbours["x"] - 3) < 2], 0.2, rtol=0.03)


def test_a_ceiling_is_named_and_does_not_choose_the_width():
    marks = np.minimum(100, np.random.default_rng(2).normal(85, 12, 150).round())
    figure = lessons.explore(marks, bounds=(0, 100))
    assert "are exactly 100" in heading(figure)
    assert figure.values()[2].kdims[0].default > 2


def test_an_offset_moves_to_the_axis_label():
    plain = first_layers(lessons.explore(FAITHFUL.duration_min))[2]
    shifted = first_layers(lessons.explore(FAITHFUL.duration_min + 1.7e9))[2]
    assert shifted.kdims[0].label == "duration_min − 1,700,000,000"
    assert_allclose(shifted["y"], np.interp(shifted["x"], plain["x"], plain["y"]), atol=1e-3)


def test_bounds_keep_all_the_area_inside():
    samples = np.random.default_rng(1).exponential(size=500)
    assert "bounds=" in heading(lessons.explore(np.linspace(7, 9, 300)))
    assert "floor of 0" in heading(lessons.explore(samples))
    figure = lessons.explore(samples, bounds=(0, None))
    histogram, _, parzen = first_layers(figure)
    assert histogram.edges[0] == parzen["x"][0] == 0
    assert np.trapezoid(parzen["y"], parzen["x"]) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("names", [["y", "x"], ["density", "density"], ["z", "a b"], [0, 1]])
def test_column_names_label_the_axes_and_change_nothing(names):
    table = FAITHFUL.set_axis(names, axis=1)
    for named, plain in [(table, FAITHFUL.to_numpy()), (table.iloc[:, 0], FAITHFUL.duration_min)]:
        figure = lessons.explore(named)
        assert first_layers(figure)[0].kdims[0].label == str(names[0])
        assert_allclose(numbers(figure)[-1], numbers(lessons.explore(plain))[-1])


def test_two_columns_give_densities_in_their_own_units():
    [panel] = lessons.explore(FAITHFUL).values()
    for name, tolerance in [("Histogram", 1e-6), ("Parzen", 0.02), ("k-NN", 0.6)]:
        image = panel[name, 1].values()[0]
        left, bottom, right, top = image.bounds.lbrt()
        volume = image["z"].mean() * (right - left) * (top - bottom)
        assert volume == pytest.approx(1, abs=tolerance), name


def test_two_columns_use_every_row():
    rows = np.c_[np.random.default_rng(0).normal(size=30_000), np.arange(30_000) == 77]
    [panel] = lessons.explore(rows).values()
    image, points = panel["Histogram", 1].values()
    assert np.count_nonzero(image["z"][image["y"] > 0.5]) == points["y"].sum() == 1


@pytest.mark.parametrize("seed", range(8))
def test_any_small_sample_gives_finite_frames(seed):
    rng = np.random.default_rng(seed)
    samples = rng.standard_t(1 + seed, rng.integers(2, 60)).round(seed % 3) * 10.0 ** (3 * seed - 9)
    for element in lessons.explore(samples).traverse(specs=[hv.Element]):
        assert np.isfinite(element["y"]).all()


def test_size_does_not_grow_with_the_sample():
    def size(n):
        samples = np.random.default_rng(0).normal(size=n)
        return len(figure_bundle(lessons.explore(samples))["text/html"])

    assert size(500_000) < 1.2 * size(50_000) < 250_000


@pytest.mark.parametrize(
    ("samples", "bounds", "cause"),
    [
        ([np.nan, None], None, "No row is full"),
        (pd.to_datetime([None, None]), None, "No row is full"),
        ([1, 2, np.inf], None, "infinite"),
        ([], None, "empty"),
        (pd.date_range("2020", periods=9), (0, None), "Give a date"),
        (["3,6", "1,8"], None, "decimal commas"),
        (pd.Series(["9.5", "?", "3"]), None, r"'\?'.*na_values"),
        (["9.5", "3"], None, "astype"),
        (["31/01/2024", "01/02/2024"], None, "pd.to_datetime.*dayfirst"),
        (["2024-01-31", "unknown"], None, "pd.to_datetime.*coerce"),
        (["Jan 31, 2024", "Feb 1, 2024"], None, "pd.to_datetime"),
        (["9:30", "10:45"], None, "clock times.*durations"),
        ([0.3, 0.1 + 0.2], None, "Every value of x is 0.3. With no spread"),
        (pd.to_datetime(["2024-03-09"] * 9), None, "is 2024-03-09. With"),
        (pd.DataFrame({"a": [1, 2], "b": [7, 7]}), None, "Every value of b is 7"),
        (np.ones((9, 3)), None, "one or two columns"),
        (NORMAL, (0, None), "outside"),
        (FAITHFUL, (0, None), "bounds"),
    ],
)
def test_bad_input_is_refused_with_its_cause(samples, bounds, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        lessons.explore(samples, bounds=bounds)


@pytest.mark.parametrize("columns", [1, 2])
def test_in_the_browser_every_control_works_and_text_stays_text(visit, columns):
    name = "</script><b>x {0}"
    table = pd.DataFrame({name: FAITHFUL.waiting_min, "b": FAITHFUL.duration_min})
    html = figure_bundle(lessons.explore(table.iloc[:, :columns]))["text/html"]
    figure = show(visit.page, html)
    assert idle_controls(figure) == []
    assert name in figure.text_content()
    assert (visit.page.locator("b").count(), visit.errors) == (0, [])
