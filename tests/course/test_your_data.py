"""The numbers and claims of lesson 10, its exercises, and its care for a student's files."""

import re
import statistics
from io import StringIO
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.ndimage import maximum_filter
from scipy.stats import norm

import lessons
from lessons.data import load
from lessons.estimators import Parzen, select_bandwidth
from lessons.exercises import your_data as exercises
from lessons.figures import your_data as figures
from tests.support.cells import shown_text, start_lesson
from tests.support.exercises import assert_sound
from tests.support.notebooks import ROOT, code_cells

PENGUINS = load("penguins")
FLIPPERS = PENGUINS["flipper_length_mm"].dropna()
GRID = np.linspace(160, 245, 851)


def peaks(x, y):
    rising = np.diff(y) > 0
    return x[1:-1][rising[:-1] & ~rising[1:]]


def flipper_peaks(h):
    return peaks(GRID, Parzen(FLIPPERS, h=h).logpdf(GRID))


def default_frame(panel):
    return panel[tuple(dimension.default for dimension in panel.kdims)]


def test_exercises_are_sound():
    def rainfall(text):
        fields = [line.split("|")[1] for line in text.splitlines()[1:]]
        return [float(field.replace(",", ".")) for field in fields if field not in ("", "-1")]

    def scipy_factor(samples, h):
        return h / statistics.stdev(samples)

    answers = {"fair_claim": "C", "new_units": "(b)", "radius_from_r": 4.47, "odd_spike": "D"}
    assert_sound(exercises, {"rainfall": rainfall, "scipy_factor": scipy_factor} | answers)


@pytest.mark.parametrize(
    ("text", "options", "careless", "right"),
    [
        ("x\n39,1", {"sep": ";", "decimal": ","}, 1, 39.1),
        ("x,y\n1,2,", {"index_col": False}, 2, 1),
        ("x\n3.750", {"sep": ";", "decimal": ",", "thousands": "."}, 3.75, 3750),
    ],
)
def test_some_slips_in_loading_stop_nothing(text, options, careless, right):
    assert pd.read_csv(StringIO(text))["x"].item() == careless
    assert pd.read_csv(StringIO(text), **options)["x"].item() == right


def test_all_three_estimates_show_two_groups():
    layout = lessons.explore(FLIPPERS)
    assert "rounded to 1" in layout.label
    for panel in layout:
        x, y = default_frame(panel).values()[0].array().T
        tall, valley, lower = (y[abs(x - centre) <= 3].mean() for centre in (190, 204, 215))
        assert tall > lower > 1.3 * valley


def test_the_rules_disagree_and_the_lengths_are_heaped():
    lscv, sj, silverman = (select_bandwidth(FLIPPERS, rule) for rule in ("lscv", "sj", "silverman"))
    assert 2 * lscv < sj < silverman
    assert round(sj, 1) == 2.7
    assert FLIPPERS.value_counts().index[:2].tolist() == [190, 195]
    assert np.mean(FLIPPERS % 5 == 0) == approx(0.31, abs=0.005)
    unheaped = FLIPPERS + np.random.default_rng(0).integers(-2, 3, len(FLIPPERS))
    assert select_bandwidth(unheaped, "lscv") > 3 * lscv


def test_two_groups_outlast_the_heaps():
    assert flipper_peaks(2.7) == approx([191, 215], abs=0.7)
    heaps = flipper_peaks(1.35)
    assert len(heaps) == 7
    assert heaps == approx(5 * np.round(heaps / 5), abs=1.3)
    assert len(flipper_peaks(5.4)) == 2
    assert len(flipper_peaks(10)) == 1
    assert len(flipper_peaks(2.7 * FLIPPERS.std())) == 1
    between = GRID[(GRID > 191) & (GRID < 215)]
    assert between[Parzen(FLIPPERS, h=2.7).pdf(between).argmin()] == approx(204.5, abs=0.25)
    for h in (1.35, 1.89, 2.7, 3.78, 5.4):
        estimate = Parzen(FLIPPERS, h=h)
        assert 200 < between[estimate.pdf(between).argmin()] < 206
        assert 1 - estimate.cdf(204.5) == approx(0.4, abs=0.015)


def test_a_second_column_shows_the_three_species():
    pair = PENGUINS[["flipper_length_mm", "bill_length_mm"]].dropna()
    image = default_frame(lessons.explore(pair).values()[0]).values()[0]
    shades = image.dimension_values(2, flat=False)
    rows, columns = np.nonzero((shades == maximum_filter(shades, 13)) & (shades > shades.max() / 5))
    x, y = (image.dimension_values(axis, expanded=False) for axis in (0, 1))
    found = np.array(sorted(zip(x[columns], y[rows], strict=True)))
    assert found[:3, 1] == approx([39, 46, 51], abs=1)
    near = [pair.index[(abs(pair - peak) < [4, 1.5]).all(axis=1)] for peak in found]
    species = [PENGUINS["species"][birds].mode().item() for birds in near]
    assert species == ["Adelie", "Chinstrap", "Chinstrap", "Gentoo"]


def test_at_twice_the_width_the_faint_patches_merge():
    [panel] = lessons.explore(PENGUINS[["flipper_length_mm", "bill_length_mm"]]).values()
    image = panel["Parzen", 2].values()[0]
    shades = image.dimension_values(2, flat=False)
    rows, _ = np.nonzero((shades == maximum_filter(shades, 5)) & (shades > shades.max() / 5))
    assert image.dimension_values(1, expanded=False)[rows] == approx([39, 47, 50], abs=1.6)


def test_resamples_change_the_peaks_heights_more_than_their_places():
    resamples = (FLIPPERS.sample(frac=1, replace=True, random_state=n) for n in range(1, 12))
    curves = np.array([Parzen(resample, h=2.7).pdf(GRID) for resample in resamples])
    for side in (GRID < 204, GRID > 206):
        heights, places = curves[:, side].max(axis=1), GRID[side][curves[:, side].argmax(axis=1)]
        assert np.ptp(heights) > 0.1 * heights.mean()
        assert np.ptp(places) < 7
        assert (curves[:, np.abs(GRID - 204.5).argmin()] < 0.9 * heights).all()


def test_the_odd_spike_is_the_mean_and_no_chance():
    heights = figures.reported_heights()
    counts, edges = np.histogram(heights, np.arange(140, 201))
    top = counts.argmax()
    assert edges[top] < heights.mean() < edges[top + 1]
    assert counts[top] == approx(80, abs=6)
    assert np.delete(counts[top - 3 : top + 4], 3).mean() == approx(19, abs=2)


def test_which_curves_change_shape_with_the_unit():
    def shape(panel, library, unit):
        x, y = panel[library, unit].values()[1].array().T
        return x / figures.UNITS[unit], y * figures.UNITS[unit]

    one, silverman = figures.libraries()
    for library in figures.READINGS:
        for panel, ignores_spread in (
            (one, not library.startswith("SciPy")),
            (silverman, library == "scikit-learn"),
        ):
            hours, seconds = (shape(panel, library, unit) for unit in ("hours", "seconds"))
            if ignores_spread:
                assert hours[1].max() < 0.03
                assert len(peaks(*seconds)) > 20
            else:
                assert hours[1] == approx(seconds[1], abs=1e-6)
    assert len(peaks(*shape(one, "SciPy, Matplotlib, seaborn", "minutes"))) == 1
    assert load("old_faithful")["duration_min"].std() == approx(1.14, abs=0.005)


def test_scikit_learn_takes_a_third_of_a_unit_for_the_masses():
    masses = PENGUINS["body_mass_g"].dropna().to_numpy()
    assert figures.READINGS["scikit-learn"].silverman(masses) == approx(0.33, abs=0.005)


def follow(table, column, *, bounds=None, added="", **options):
    """Run the lesson on a file. Returns the cells, the names that they made, and what they said."""
    table.to_csv("mine.csv", index=False, **options)
    first, *cells = code_cells(nbformat.read(ROOT / "notebooks/10_your_data.ipynb", as_version=4))
    names, said = start_lesson(first.source), []
    for source in (cell.source for cell in cells):
        if 'path("penguins")' in source:
            source = source.replace('path("penguins")', '"mine.csv"')
            source = source.replace("flipper_length_mm", column).replace("None", str(bounds), 1)
            source = source.replace("(file)", f"(file, **{options})") + "\n" + added
        if not source.startswith(("figures.", "lessons.explore", "others =")):
            said.append(shown_text(source, names))
    return cells, names, said


def recipe(kind):
    """The lines that the lesson's table gives for a kind of column."""
    cells = nbformat.read(ROOT / "notebooks/10_your_data.ipynb", as_version=4).cells
    [row] = (line for cell in cells for line in cell.source.splitlines() if f"| {kind}" in line)
    return "\n".join(re.findall("`(.+?)`", row.split("|")[2]))


def test_counts_at_a_bound_keep_their_height_and_have_one_peak(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame({"goals": [0, 1, 2, 3, 4, 5, 12], "n": [275, 246, 178, 84, 67, 27, 2]})
    _, names, said = follow(table, "goals", bounds=(0, None), added=recipe("Is a frequency"))
    assert names["fit"].pdf(0) == approx(275 / 879, abs=0.015)
    assert "two peaks or more in 0 of 200" in "".join(said)
    assert 1 - names["fit"].cdf(names["cut"]) == approx(180 / 879, abs=0.03)
    assert "reflected at -0.5" in names["caption"]


@pytest.mark.parametrize(
    ("kind", "held", "median"),
    [
        ("Has many zeros", lambda x: np.r_[x, np.zeros(500), np.nan], 30),
        ("Is so skewed", lambda x: 10 ** (x / 5), 6),
        ("Holds dates", lambda x: pd.Timestamp("2024") + pd.to_timedelta(x.round(), "D"), 15),
    ],
)
def test_the_lines_for_other_columns_work(kind, held, median, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame({"mine": held(norm.ppf((np.arange(400) + 0.5) / 400, 30, 5))})
    _, names, _ = follow(table, "mine", added=recipe(kind), sep=";", decimal=",")
    assert names["fit"].cdf(median) == approx(0.5, abs=0.01)


def test_the_lesson_follows_another_file_to_the_saved_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ages = np.random.default_rng(0).triangular(15, 25, 66, 400).round()
    cells, names, said = follow(pd.DataFrame({"name": "A", "age": [None, *ages]}), "age")
    [second] = (cell.source for cell in cells if cell.source.startswith("others ="))
    said.append(shown_text(second, names))
    assert "flipper" not in "".join(said)
    curve = names["report"][names["h"]].values()[0]
    assert curve.kdims[0].name == "age"
    assert np.trapezoid(curve["density"], curve["age"]) == approx(1, abs=1e-3)
    assert [file.name for file in tmp_path.iterdir()] == ["mine.csv"], "it wrote unasked"

    [saving] = (c.source.replace("False", "True") for c in cells if "lessons.save" in c.source)
    assert shown_text(saving, names).startswith("Saved")
    saved = Path("my-figure.html").read_bytes()
    assert b"<density-figure" in saved
    assert shown_text(saving, names | {"caption": "Another"}).startswith("Not saved")
    assert Path("my-figure.html").read_bytes() == saved
