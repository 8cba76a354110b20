"""The course as a student meets it: in JupyterLab, with no network."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lessons.display import FIGURE_TAG
from lessons.publish.execute import read_notebook
from lessons.publish.runs import run_all
from tests.jupyterlab.driver import PATIENCE
from tests.jupyterlab.saved import saved_by_first_release, saved_today, write_trusted
from tests.refresh import METADATA
from tests.support.figures import (
    centre_of,
    drag,
    draw_again,
    idle_controls,
    pixel_of,
    plotted,
    wait_until_drawn,
)
from tests.support.notebooks import NOTEBOOKS, exercise_cells, figure_outputs
from tests.support.what_if import tent

IMPORTS = "import holoviews as hv\nimport lessons"
SETUP = "lessons.setup()"
EXTENSION = 'hv.extension("bokeh")'
FIGURE = 'hv.HoloMap({a: hv.Curve([0, a]) for a in (1, 2)}, kdims="a") * hv.Curve([1, 1])'


def lesson(number):
    return next(path for path in NOTEBOOKS if path.name.startswith(f"{number:02}"))


def write_notebook(lab, name, *sources):
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources], metadata=METADATA)
    nbformat.write(notebook, lab.folder / name)
    return name


def assert_figures_work(window, count):
    assert [idle_controls(figure) for figure in window.figures()] == [[]] * count


@pytest.mark.parametrize("number", [4, 10])
def test_a_lesson_says_it_is_not_run_until_run_all_draws_it(window, visit, number):
    path, page = lesson(number), visit.page
    shipped = nbformat.read(path, as_version=4)
    count = len(figure_outputs(shipped))
    window.open(path.name)
    notice = page.get_by_text("This lesson has not been run yet.")
    notice.wait_for(state="attached")
    page.get_by_alt_text("Still picture").first.wait_for(state="attached")
    assert set(page.locator(".jp-InputPrompt").all_text_contents()) <= {"", "[ ]:"}

    window.run_cell(shipped.cells.index(exercise_cells(shipped)[0]))
    page.get_by_text("Run the cells above this one first").wait_for(state="attached")

    window.run_all()
    assert sum(1 for _ in window.figures()) == count
    assert (notice.count(), page.get_by_alt_text("Still picture").count()) == (0, 0)
    assert page.locator("mjx-container").count() > 0
    # Unlike nbval's, this kernel imports the libraries itself, and so shows what they warn of.
    outputs = (output for cell in window.cells() for output in cell.get("outputs", []))
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    assert (visit.errors, visit.outside_requests) == ([], [])


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_that_is_run_saves_to_at_most_8_mb(path):
    [notebook] = run_all([(path, read_notebook(path))])
    assert len(nbformat.writes(notebook).encode()) <= 8_000_000


def test_jupyterlab_can_read_every_formula(lab, window):
    cells = (cell for path in NOTEBOOKS for cell in nbformat.read(path, as_version=4).cells)
    prose = [cell.source for cell in cells if cell.cell_type == "markdown" and "$" in cell.source]
    wrong = [r"x^1^2", r"\nosuchmacro"]
    window.open(write_notebook(lab, "empty.ipynb"), kernel=False)
    found = window.formulas("\n\n".join([*prose, *(f"Last, ${tex}$." for tex in wrong)]))
    assert found["count"] > len(prose)
    assert found["bad"] == wrong


@pytest.fixture
def half_window(window):
    size = window.page.viewport_size
    window.page.set_viewport_size({"width": 720, "height": 780})
    yield window
    window.page.set_viewport_size(size)


def test_a_figure_in_half_a_window_takes_keys_drags_and_draws(lab, half_window, visit):
    page, window = visit.page, half_window
    window.open(write_trusted(lab, "half.ipynb", saved_today()), kernel=False)
    [figure] = window.figures()
    figure.evaluate("figure => figure.scrollIntoView({block: 'end'})")
    for part in figure.locator(".df-legend, .df-stage, .df-control").all():
        expect(part).to_be_in_viewport(ratio=0.99, timeout=PATIENCE)
    first, second = (stage.bounding_box() for stage in figure.locator(".df-stage").all())
    assert first["y"] == second["y"], "the panels are side by side"

    def heights():
        return plotted(figure)[0]["layers"][0]["height"]

    drag(figure, centre_of(figure.locator(".df-handle")), pixel_of(figure, 3, 4))
    draw_again(figure)
    assert heights() == tent(3, 1)
    drag(figure, centre_of(figure.locator(".df-handle")), pixel_of(figure, 2, 4), touch=True)
    assert heights() == tent(2, 1)

    cells = window.cells()
    figure.get_by_role("slider").focus()
    for key, place in [("ArrowRight", 3), ("ArrowDown", 2), ("ArrowLeft", 1), ("ArrowUp", 2)]:
        page.keyboard.press(key)
        assert heights() == tent(place, 1)
    page.keyboard.type("mxdd")
    figure.get_by_role("combobox").focus()
    page.keyboard.type("tr")
    assert figure.evaluate("figure => figure.setting.kind") == "tall"
    page.keyboard.type("mMab1")
    page.mouse.click(*pixel_of(figure, 0.5, 12))
    page.keyboard.type("rm")
    wait_until_drawn(figure)
    assert window.cells() == cells
    assert (visit.errors, visit.outside_requests) == ([], [])


def test_a_notebook_that_is_not_trusted_says_what_to_do(lab, window):
    received = saved_today()
    received.cells[0].source += "  # from a friend"
    nbformat.write(received, lab.folder / "received.ipynb")
    window.open("received.ipynb", kernel=False)
    window.page.get_by_text("This figure is not drawn yet").wait_for()
    assert window.page.locator(f"{FIGURE_TAG}[drawn]").count() == 0


def test_figures_outlive_the_kernel_and_an_old_notebook_then_draws_beside_them(lab, window, visit):
    """Also with `hv.extension` before and after the setup, and with the setup's output hidden."""
    cells = [IMPORTS, EXTENSION, SETUP, FIGURE, EXTENSION, FIGURE]
    window.open_in_new_page(write_notebook(lab, "extension.ipynb", *cells))
    window.run_all()
    assert_figures_work(window, 2)
    window.on_cell(cells.index(SETUP), "hide-cell-outputs")
    window.save_shut_down_and_reload()
    assert_figures_work(window, 2)
    assert visit.page.locator("script[data-density-lessons]").count() == 0

    visit.errors.clear()  # `hv.extension` asks the network for its scripts
    window.open(write_trusted(lab, "older.ipynb", saved_by_first_release()), kernel=False)
    assert_figures_work(window, 1)
    assert visit.errors == []


def test_an_old_figure_draws_before_a_new_one_and_after_its_setup_alone_is_run(lab, window, visit):
    window.open_in_new_page(write_trusted(lab, "old.ipynb", saved_by_first_release()))
    assert_figures_work(window, 1)
    window.open(write_trusted(lab, "new.ipynb", saved_today()), kernel=False)
    assert_figures_work(window, 1)

    window.open("old.ipynb")
    window.run_cell(0)
    assert_figures_work(window, 1)
    window.save_shut_down_and_reload()
    [figure] = window.figures()
    figure.get_by_role("slider").fill("1")
    [panel] = plotted(figure)
    assert (panel["layers"][0]["y"], panel["annotations"]) == ([0, 2], [[0.5]])
    assert figure.get_by_role("button", name="PNG").is_visible(), "today's script draws it"
    assert visit.errors == []
