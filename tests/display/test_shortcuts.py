"""The shortcuts through Bokeh and HoloViews change nothing in a packed figure."""

import re
import zlib

import pytest

from lessons.display.internals import shortcuts
from lessons.display.pack import pack
from tests.display.gallery import ELEMENTS, OPTIONS, swept

FIGURES = {name: swept(ELEMENTS[name]) for name in ("Bars", "Image", "Points", "VSpans")} | {
    name: OPTIONS[name] for name in ("a second axis", "the course's layers")
}


def packed(figure):
    """With the models numbered in the order in which they appear."""
    numbers = {}
    content = zlib.decompress(pack(figure).payload)
    return re.sub(
        rb'"p\d+"', lambda name: b"%d" % numbers.setdefault(name[0], len(numbers)), content
    )


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_the_same_without_them(name, monkeypatch):
    quick = packed(FIGURES[name]())
    monkeypatch.setattr(shortcuts, "_SHORTCUTS", [])
    assert quick == packed(FIGURES[name]())
