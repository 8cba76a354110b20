"""The sliders, the axes and the words around them, in the browser."""

import holoviews as hv
import numpy as np
import pytest
from playwright.sync_api import expect

import lessons
from lessons.display import describe
from tests.support.accessibility import serious_violations
from tests.support.figures import idle_controls, plotted, set_control, wait_until_drawn

X = np.linspace(0, 1, 5)


def lines(slopes=(0.25, 0.5, 1.0), default=0.5):
    frames = {a: hv.Curve((X, a * X), label="line") * hv.Scatter((X, 0 * X)) for a in slopes}
    return hv.HoloMap(frames, kdims=[hv.Dimension("slope", default=default)])


def top(figure):
    return plotted(figure)[0]["layers"][0]["y"][-1]


def test_a_slider_starts_at_its_default_and_works_by_keyboard(draw):
    figure = draw(lines())
    slider = figure.get_by_role("slider", name="slope")
    assert (top(figure), slider.get_attribute("aria-valuetext")) == (0.5, "0.5")
    slider.press("ArrowLeft")
    assert (top(figure), slider.get_attribute("aria-valuetext")) == (0.25, "0.25")
    assert figure.locator(".df-title").inner_text() == "slope = 0.25"
    slider.press("PageUp")
    assert top(figure) == 0.25


def test_play_sweeps_and_reset_returns(draw):
    figure = draw(lines())
    figure.get_by_role("button", name="Play slope").click()
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", "1", timeout=30_000)
    assert top(figure) == 1
    figure.get_by_role("button", name="Reset").click()
    assert top(figure) == 0.5


def test_axes_stay_still_and_a_spike_is_cut_off(draw):
    figure = draw(lines((0.5, 0.8, 1.0, 500.0)))
    limits = plotted(figure)[0]["limits"]
    assert limits == [[0, 1], pytest.approx([-0.1, 1.1])]
    set_control(figure, "slope", 3)
    assert plotted(figure)[0]["limits"] == limits
    assert "reaches 500" in figure.inner_text()


def test_limits_that_a_frame_sets_are_kept(draw):
    frames = {top: hv.Curve((X, X)).opts(ylim=(-1, top)) for top in (2, 30)}
    figure = draw(hv.HoloMap(frames, kdims="top"))
    set_control(figure, "top", 1)
    assert plotted(figure)[0]["limits"][1] == [-1, 30]


def test_a_missing_key_says_so(draw):
    frames = {(1, "a"): hv.Curve(X), (2, "a"): hv.Curve(2 * X), (2, "b"): hv.Curve(3 * X)}
    figure = draw(hv.HoloMap(frames, kdims=["n", "kind"]))
    set_control(figure, "kind", 1)
    assert "There is no frame for n = 1, kind = b." in figure.inner_text()
    expect(figure.locator("canvas").first).to_be_hidden()
    set_control(figure, "n", 1)
    assert top(figure) == 3
    assert "no frame" not in figure.inner_text()


def test_any_order_of_moves_gives_the_picture_of_that_frame(draw):
    frames = {
        (a, b): hv.Curve(a * X + b) * hv.VLine(a) * hv.HSpan(0, b)
        for a in (1, 2, 3)
        for b in (1, 2)
    }

    def picture(start, *moves):
        kdims = [hv.Dimension(name, default=start) for name in "ab"]
        figure = draw(hv.HoloMap(frames, kdims=kdims))
        for move in moves:
            set_control(figure, *move)
        return figure.locator(".df-stage").screenshot()

    assert picture(1, ("a", 2), ("b", 1), ("a", 1)) == picture(1, ("b", 1), ("a", 1)) == picture(2)
    assert picture(1) != picture(2)


def test_a_control_that_changes_only_the_title_is_found(draw):
    frames = {(a, b): hv.Curve(a * X) for a in (1, 2) for b in (0, 1)}
    assert idle_controls(draw(hv.HoloMap(frames, kdims=["a", "b"]))) == ["b"]


def test_fits_a_narrow_page_and_satisfies_axe(draw):
    figure = draw(describe(lines() + lines(), "Two rising lines."))
    assert figure.page.evaluate("document.documentElement.scrollWidth") <= 700
    assert figure.get_by_role("figure").get_attribute("aria-label").startswith("Two rising lines.")
    assert serious_violations(figure.page) == []


def test_lines_thicken_with_the_type_as_on_a_slide(draw):
    figure = draw(hv.Curve(X).opts(line_width=2))
    figure.evaluate("f => { f.style.fontSize = '28px'; }")
    line = "document.querySelector('density-figure-2').scenes[0].plot.renderers[0].glyph"
    figure.page.wait_for_function(f"{line}.line_width.value > 2")
    assert figure.page.evaluate(f"{line}.line_width.value") == 4


def test_a_removed_figure_frees_its_plots(draw):
    figure = draw(lines())
    figure.evaluate("f => { window.old = f.scenes[0]; }")
    draw(lines())
    left = "[old.drawing.document.roots().length, old.element.children.length]"
    assert figure.page.evaluate(left) == [0, 0]


def test_a_saved_figure_works_offline_and_keeps_text_as_text(visit, tmp_path):
    text = "</script><b>x {y} $5"
    frames = {
        key: (hv.Curve((X, n * X), text, label=text) * hv.Curve(X)).relabel(text)
        for n, key in enumerate([text, "z"])
    }
    path = tmp_path / "图 1.html"
    lessons.save(hv.HoloMap(frames, kdims=text), path)
    visit.page.goto(path.as_uri())
    figure = visit.page.locator("density-figure-2")
    wait_until_drawn(figure)
    for part in (".df-title", ".df-legend li", ".df-name"):
        assert figure.locator(part).inner_text() == text
    assert visit.page.locator("b").count() == 0
    assert idle_controls(figure) == []
    assert (visit.errors, visit.outside_requests) == ([], [])
