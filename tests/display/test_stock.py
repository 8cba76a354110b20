"""Ours against stock HoloViews in the browser: the same data, axis ranges and colours."""

import holoviews as hv
import pytest

from tests.display.gallery import CONTAINERS, ELEMENTS, OPTIONS, swept
from tests.display.stock import compare
from tests.support.browser import offline_visit
from tests.support.notebooks import ROOT

FIGURES = {name: swept(make) for name, make in ELEMENTS.items()} | CONTAINERS | OPTIONS
# What differs, and the row of docs/figures.md that says why. test_faithful.py checks our side.
DIFFERENT = {
    "Chord": ({"colours"}, "Each frame is drawn as if it were alone"),
    "Waterfall": ({"data", "ranges"}, "Each frame is drawn as if it were alone"),
    "HexTiles": ({"ranges"}, "Axes cover every frame"),
    "stacked bars": ({"ranges"}, "Axes cover every frame"),
    "a histogram on a log axis": ({"data", "ranges"}, "A log axis starts below the least"),
    "a limit on one of two panels": ({"ranges"}, "An axis with limits of its own"),
    "a spike": ({"ranges"}, "A spike is cut off"),
}
# No plot to compare: test_faithful.py reads the HTML of the first three, and Tiles is refused.
NOT_PLOTS = {"Div", "ItemTable", "Table", "Tiles"}


@pytest.fixture(scope="module")
def stock_page(browser):
    with offline_visit(browser) as visit:
        yield visit.page


def test_every_type_is_compared():
    assert {kind.__name__ for kind in hv.Store.registry["bokeh"]} <= {*FIGURES, *NOT_PLOTS}


@pytest.mark.parametrize("name", FIGURES)
def test_as_stock_holoviews(draw, stock_page, name):
    found = compare(draw, stock_page, FIGURES[name])
    aspects, reason = DIFFERENT.get(name, (set(), ""))
    assert set(found) == aspects, found
    assert reason in (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
