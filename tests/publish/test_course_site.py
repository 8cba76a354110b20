"""The whole course, built once, and opened from file:// with no network."""

import json
import math
import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from lessons.exercises.checker import ChoiceExercise, NumberExercise
from lessons.files import NOTEBOOKS, notebooks_in
from lessons.publish.plan import SHIPPED_PLANS
from lessons.publish.site import build_site
from lessons.publish.withhold import public_part
from tests.publish.screen import (
    PROJECTORS,
    bad_maths,
    broken_links,
    faults,
    read,
    sideways_scroll,
    walk_deck,
)
from tests.support.accessibility import serious_violations
from tests.support.figures import idle_controls, wait_until_drawn
from tests.support.notebooks import CHECK, exercise_cells, exercises_of, solved_source

LESSONS = [path.stem for path in notebooks_in(NOTEBOOKS)]
PLANS = sorted({path.stem for path in SHIPPED_PLANS.glob("*.toml")} | set(LESSONS))
PAGES = ["index", "pages/glossary", *(f"pages/{name}" for name in LESSONS)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(NOTEBOOKS, tmp_path_factory.mktemp("site")).parent


def test_is_under_40_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 40e6


def test_no_link_is_broken(site):
    assert broken_links(site) == []


def test_the_front_page_lists_every_plan(site):
    links = {link["href"] for link in read(site / "index.html").select("a[href^=slides]")}
    assert links == {f"slides/{name}.html" for name in PLANS}


def answers_to_try(exercise):
    if isinstance(exercise, ChoiceExercise):
        return [exercise.solution, *exercise.mistakes]
    right = float(exercise.solution())
    near = [right * (1 + step) for step in (-0.06, -0.006, -0.004, 0.004, 0.006, 0.06)]
    numbers = [right, *map(float, exercise.mistakes), *near, math.floor(right) + 0.5]
    texts = [f"{right:.3g}".replace(".", ","), f"{7 * right!r} / 7", "１/０", "1,000", "two"]
    return numbers + texts


_ANSWER = """(form, answers) => answers.map(answer => {
    form.elements.answer.value = answer;
    form.requestSubmit();
    return form.querySelector("[role=status]").textContent.slice(2);
})"""


def assert_verdicts_are_the_checkers(page, path):
    cells = exercise_cells(nbformat.read(path, as_version=4))
    exercises = [getattr(exercises_of(path), CHECK.search(cell.source)[1]) for cell in cells]
    typed = [one for one in exercises if isinstance(one, NumberExercise | ChoiceExercise)]
    assert page.locator(".in-notebook").count() == len(exercises) - len(typed)
    for exercise, form in zip(typed, page.locator("form.answer").all(), strict=True):
        answers = answers_to_try(exercise)
        verdicts = form.evaluate(_ANSWER, [str(answer) for answer in answers])
        assert verdicts == [repr(exercise.check(answer)) for answer in answers]
        assert verdicts[0].startswith("Right")


@pytest.mark.parametrize("name", PAGES)
def test_page(site, visit, name):
    page = visit.page
    page.goto((site / f"{name}.html").as_uri())
    figures = page.locator("[data-figure]").all()
    assert bool(figures) == (name != "pages/glossary")
    for figure in figures:
        wait_until_drawn(figure)
        assert idle_controls(figure) == []
    if (lesson := name.removeprefix("pages/")) in LESSONS:
        assert_verdicts_are_the_checkers(page, NOTEBOOKS / f"{lesson}.ipynb")
        handout = read(site / "handouts" / f"{lesson}.html").select(".pictures")
        for pictures in handout:
            figure = page.locator(f"[data-figure='{pictures.template.find()['data-figure']}']")
            for setting in json.loads(pictures["data-settings"])[1:]:
                figure.evaluate("(figure, setting) => figure.setSetting(setting)", setting)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert bad_maths(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    assert serious_violations(page) == []
    assert sideways_scroll(page) == 0
    if lesson == "glossary":
        expect(page.locator(".table[tabindex]")).to_have_count(0)
    assert visit.errors == visit.outside_requests == []


def walk_without_faults(visit, deck):
    visit.page.goto(deck.as_uri())
    for width, height in PROJECTORS:
        screens = walk_deck(visit.page, width, height)
        found = [(screen["place"], fault) for screen in screens for fault in faults(screen, height)]
        assert found == [], f"at {width} x {height}"
    assert visit.errors == visit.outside_requests == []
    return screens


@pytest.mark.parametrize("name", LESSONS)
def test_deck(site, visit, name):
    screens = walk_without_faults(visit, site / "slides" / f"{name}.html")
    asking = [screen for screen in screens if screen["role"] in ("predict", "figure")]
    assert asking
    assert all(screen["plot_height"] for screen in asking)


def test_each_figure_that_asks_for_a_prediction_has_notes_on_what_to_move(site):
    for name in PLANS:
        for slide in read(site / "slides" / f"{name}.html").select("template[data-role=predict]"):
            assert "Try it." in str(slide.aside), (name, str(slide.p))


@pytest.mark.parametrize(
    ("name", "minutes", "most", "further"),
    [("lecture_60", 60, 45, []), ("lecture_90", 90, 65, [r"k/N \to 0", r"k_N = c\sqrt N"])],
)
def test_a_single_lecture_is_short_and_states_all_three_estimators(
    site, visit, name, minutes, most, further
):
    deck = site / "slides" / f"{name}.html"
    assert len(walk_without_faults(visit, deck)) <= most
    slides = read(deck).select("template[data-role]")
    assert float(slides[-1]["data-end"]) == minutes
    formulas = "".join(str(math) for slide in slides for math in slide.select(".flow .math"))
    for formula in [r"\frac{n_j}{Nh}", r"\frac{k}{2N r_k(x)}", r"\frac{1}{N h} \sum", *further]:
        assert formula in formulas
    visit.page.keyboard.press("PageUp")
    visit.page.keyboard.press("PageUp")
    wait_until_drawn(visit.page.locator("#stage [data-figure]"))
    assert serious_violations(visit.page) == []


@pytest.mark.parametrize("path", notebooks_in(NOTEBOOKS), ids=LESSONS)
def test_without_solutions_an_answered_copy_is_published_as_the_course_itself(path):
    course, answered = (nbformat.read(path, as_version=4) for _ in range(2))
    for cell in exercise_cells(answered):
        cell.source = solved_source(cell, exercises_of(path))
    published = public_part(answered, path.stem, solutions=False)
    assert published.cut == []
    assert published.download() == public_part(course, path.stem, solutions=True).download()


def test_without_solutions_no_file_holds_an_answer_a_hint_or_a_verdict(site, tmp_path):
    """One lesson, answered and run. The test above covers the cells of all the others."""
    path = NOTEBOOKS / "03_knn.ipynb"
    notebook = nbformat.read(path, as_version=4)
    for cell in exercise_cells(notebook):
        cell.source = solved_source(cell, exercises_of(path)) + "  # my_own_answer"
    nbformat.write(notebook, tmp_path / path.name)
    shutil.copy(NOTEBOOKS / "glossary.md", tmp_path)
    answered = build_site(tmp_path, tmp_path / "site", solutions=False).parent

    def text_of(folder):
        files = (file for file in folder.rglob("*") if file.suffix in (".html", ".ipynb"))
        return unquote("".join(file.read_text(encoding="utf-8") for file in files))

    helps = read(site / "pages/03_knn.html").select("details.hint p, details.solution p")
    secrets = [*map(str, helps), '"Not yet"']
    with_solutions, without = text_of(site / "pages"), text_of(answered)
    assert len(secrets) > 10 and all(secret in with_solutions for secret in secrets)
    assert [secret for secret in [*secrets, "my_own_answer"] if secret in without] == []
    assert not re.search("<details|data-key", without)
