from playwright.sync_api import expect

from tests.publish.screen import bad_maths
from tests.support.accessibility import serious_violations


def test_exercises_are_answered_in_place_and_the_answers_survive_a_reload(open_document):
    page = open_document("pages/3_more")
    number, choice = page.locator("form.answer").all()
    for typed, verdict in [("1/6", "✗ Not yet. That is <the> area."), ("1 / 12", "✓ Right.")]:
        number.get_by_role("textbox").fill(typed)
        expect(number.get_by_role("status")).to_be_empty()
        page.keyboard.press("Enter")
        expect(number.get_by_role("status")).to_contain_text(verdict)
    choice.get_by_label("(a)").check()
    choice.get_by_role("button", name="Check").click()
    page.reload()
    expect(number.get_by_role("textbox")).to_have_value("1 / 12")
    expect(choice.get_by_label("(a)")).to_be_checked()
    expect(page.locator(".answer [role=status]")).to_contain_text(["Right", "It has area 2."])
    assert serious_violations(page) == []


def test_macros_and_chinese_are_typeset(open_document):
    page = open_document("pages/3_more")
    assert bad_maths(page) == []
    formula = page.locator(".math > svg[aria-label*='密度']")
    size = formula.evaluate("svg => parseFloat(getComputedStyle(svg).fontSize)")
    assert 1.6 < formula.bounding_box()["width"] / size < 2.6
