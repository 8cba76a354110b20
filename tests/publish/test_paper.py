import re

from playwright.sync_api import expect

from tests.publish.screen import printed_pages
from tests.support.accessibility import serious_violations


def print_deck(page):
    page.evaluate("() => { window.print = () => document.body.dataset.printed = ''; }")
    page.keyboard.press("p")
    page.locator("body[data-printed]").wait_for()
    return printed_pages(page)


def test_a_deck_prints_a_slide_to_a_page_with_its_figures(open_document):
    pages = print_deck(open_document("slides/1 直方图"))
    assert [re.search(r"(\d) / 7", text)[1] for text in pages] == list("1234567")
    assert "Will it grow?" in pages[2] and "h = 1" in pages[2]
    assert "It grew" in pages[3] and "h = 3, kernel = box" in pages[3]
    assert "aloud" not in "".join(pages)


def test_a_long_slide_prints_whole_even_by_the_browsers_own_command(open_document):
    text = " ".join(printed_pages(open_document("slides/2_long")))
    assert all(f"{step}.Step{step}" in text.replace(" ", "") for step in range(1, 41))


def test_a_handout_shows_the_settings_that_the_text_discusses(open_document):
    page = open_document("handouts/1 直方图")
    expect(page.locator("#print")).to_be_enabled(timeout=60_000)
    text = " ".join(printed_pages(page))
    assert list(dict.fromkeys(re.findall(r"h = (\d), kernel", text))) == ["1", "3", "2"]
    assert "It grew" in text and "Count them" not in text
    assert serious_violations(page) == []


def test_the_exercises_print_as_a_sheet_without_help(open_document):
    [text] = printed_pages(open_document("exercises/3_more"))
    assert re.findall(r"Exercise 3\.(\d)", text) == ["1", "2", "3"]
    assert "(b) That" in text
    assert not re.search("Divide|Area over|After the exercises|check|Print", text)
