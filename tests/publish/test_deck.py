import re

import pytest
from playwright.sync_api import expect

from tests.publish.lecture import LONG_CELLS
from tests.publish.screen import PROJECTORS, sideways_scroll, walk_deck
from tests.support.accessibility import serious_violations
from tests.support.figures import wait_until_drawn


@pytest.fixture
def open_deck(open_document):
    return lambda name="1 直方图", slide=1: open_document(f"slides/{name}", f"#{slide}")


def test_cells_become_slides_as_their_metadata_says(open_deck):
    screens = walk_deck(open_deck(), 1920, 1080)
    assert [(screen["role"], screen["heading"]) for screen in screens] == [
        ("title", "1. Bins & </script><b>"),
        ("text", "The width"),
        ("predict", "The width"),
        ("notice", "The width"),
        ("exercise", "Exercise 1.1: count"),
        ("solution", "Exercise 1.1: count"),
        ("code", "The width"),
    ]
    assert [screen["role"] for screen in screens if screen["plot_height"]] == ["predict", "notice"]
    assert ["to the right" in screen["notes"] for screen in screens[1:5]] == [0, 1, 1, 0]
    assert "It costs $5" in screens[1]["text"]
    shown = "".join(screen["text"] for screen in screens)
    assert not re.search("aloud|Only for readers|said aside|Hidden hint|lessons.setup", shown)


def test_a_cell_takes_no_heading_from_an_exercise_or_a_skipped_cell(open_deck):
    screens = walk_deck(open_deck("3_more"), 1024, 768)
    headings = {screen["text"].strip(): screen["heading"] for screen in screens}
    assert headings["After the exercises."] == "Formulas"
    assert headings["Added at the end."] == "Media"
    assert not any(screen["bad_maths"] or screen["wrapped_lines"] for screen in screens)


def drawn_figure(page, stage="#stage"):
    figure = page.locator(f"{stage} [data-figure]")
    wait_until_drawn(figure)
    return figure


@pytest.mark.parametrize("focus", ["select", "input", "button"])
def test_keys_do_the_same_whatever_has_the_focus(open_deck, focus):
    page = open_deck(slide=3)
    figure = drawn_figure(page)
    figure.locator("select").select_option(label="normal")
    setting = figure.evaluate("figure => figure.setting")
    control = figure.locator(f"{focus}:visible").first
    for key, is_blank in [("b", True), (".", False)]:
        control.press(key)
        assert page.evaluate("document.body.matches('.blank')") == is_blank
    for key, back in [("ArrowRight", "ArrowLeft"), ("Space", "ArrowUp"), ("PageDown", "PageUp")]:
        for pressed, place in [(key, "4 / 7"), (back, "3 / 7")]:
            control.press(pressed)
            expect(page.locator("#place")).to_have_text(place)
    assert figure.evaluate("figure => figure.setting") == setting


def test_shift_and_an_arrow_move_a_control_which_then_stays_where_it_was_left(open_deck):
    page = open_deck(slide=3)
    figure = drawn_figure(page)
    for key in ("Shift+ArrowRight", "Home", "3", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#place")).to_have_text("3 / 7")
    wait_until_drawn(figure)
    assert figure.evaluate("figure => figure.setting.h") == 2


def test_the_overview_lists_the_plan_and_goes_to_a_slide(open_deck):
    page = open_deck("tuesday", slide=2)
    page.keyboard.press("o")
    overview = page.get_by_role("dialog")
    expect(overview.locator("h3")).to_have_text(
        ["Tuesday <b>", "Growth 6 minutes", "Formulas 4 minutes"]
    )
    expect(overview.locator("a:focus")).to_contain_text("Will it grow?")
    expect(overview).not_to_contain_text("It grew")
    assert serious_violations(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#stage")).to_contain_text("It grew")
    page.get_by_role("button", name="Contents").click()
    overview.get_by_text("After the exercises").click()
    expect(overview).to_be_hidden()
    expect(page.locator("#place")).to_have_text("6 / 6")


def open_speaker(page):
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    expect(opening.value.locator("#place")).to_have_text(page.locator("#place").inner_text())
    return opening.value


def test_the_speaker_sees_this_slide_the_next_and_the_notes_and_the_room_does_not(open_deck):
    page = open_deck(slide=2)
    page.keyboard.press("n")
    expect(page.locator("#notes").get_by_text("aloud")).to_be_visible()
    speaker = open_speaker(page)
    expect(speaker.locator("#stage")).to_contain_text("It costs $5")
    expect(speaker.locator("#notes")).to_contain_text("Say this aloud")
    expect(speaker.locator("#next")).to_contain_text("Will it grow?")
    assert serious_violations(speaker) == []
    page.keyboard.press("n")
    speaker.keyboard.press("n")
    speaker.keyboard.press("b")
    expect(speaker.get_by_text("The screen is blank")).to_be_visible()
    expect(page.locator("#notes")).to_be_hidden()

    for window in (page, speaker):
        window.reload()
    expect(speaker.locator("#place")).to_have_text("2 / 7")
    speaker.keyboard.press("PageDown")
    expect(page.locator("#stage")).to_contain_text("Will it grow?")
    ours, theirs = drawn_figure(speaker), drawn_figure(page)
    for moved, follows, index in [(ours, theirs, "2"), (theirs, ours, "1")]:
        moved.locator("input").fill(index)
        expect(follows.locator("input")).to_have_value(index)


def test_the_speakers_clock_runs_against_the_plan(open_deck):
    speaker = open_speaker(open_deck("tuesday", slide=3))
    expect(speaker.locator("#planned")).to_have_text("Plan: 2:15 to 4:30 of 10:00")
    expect(speaker.locator("#pace")).to_have_text("On time")
    for minutes, pace in [(0, "ahead"), (7, r"2:\d\d behind")]:
        speaker.evaluate("minutes => sessionStorage.started = Date.now() - minutes * 6e4", minutes)
        expect(speaker.locator("#pace")).to_have_text(re.compile(pace))


def test_figures_stay_readable_on_an_upright_phone(open_deck):
    page = open_deck(slide=3)
    page.set_viewport_size({"width": 390, "height": 844})
    assert drawn_figure(page).evaluate("f => parseFloat(getComputedStyle(f).fontSize)") >= 12
    assert sideways_scroll(page) == 0


@pytest.mark.parametrize(("width", "height"), PROJECTORS)
def test_long_cells_are_split_with_nothing_lost_or_shrunk(open_deck, width, height):
    screens = walk_deck(open_deck("2_long"), width, height)
    assert max(screen["overflow"] for screen in screens) <= 1
    assert min(screen["type_size"] for screen in screens) >= height / 33

    def joined(heading):
        return "".join(screen["text"] for screen in screens if screen["heading"] == heading)

    def numbers(heading):
        return [int(number) for number in re.findall(r"\d+", joined(heading))]

    assert numbers("Paragraphs") == numbers("Table") == list(range(40))
    assert numbers("One paragraph") == list(range(60))
    assert numbers("List") == list(range(1, 41))
    assert joined("Chinese").strip() == LONG_CELLS["Chinese"]
    assert {s["text"].strip()[-1] for s in screens if s["heading"] == "Chinese"} == {"。"}
    assert joined("Code").count("word") == 40 + 120
    assert sum(s["formulas"] for s in screens if s["heading"] == "Derivation") == 12


def test_a_split_list_counts_on_and_a_split_table_keeps_its_head(open_deck):
    page = open_deck("2_long", slide=4)
    page.keyboard.press("PageDown")
    first = page.locator("#stage .room li").first.inner_text()
    assert first == f"Step {page.locator('#stage .room ol').get_attribute('start')}" != "Step 1"
    open_deck("2_long", slide=5)
    expect(page.locator("h1")).to_have_text("Table")
    page.keyboard.press("PageDown")
    expect(page.locator("#stage .room th")).to_have_text(["N", "h"])


def test_long_cells_do_not_widen_the_page_on_a_phone(lecture_site, visit):
    visit.page.set_viewport_size({"width": 390, "height": 844})
    visit.page.goto((lecture_site / "pages/2_long.html").as_uri())
    assert sideways_scroll(visit.page) == 0
