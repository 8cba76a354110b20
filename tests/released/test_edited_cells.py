"""Students keep the cells that `lessons.edit` wrote, and those cells import our helpers."""

import json
from pathlib import Path

import pytest

from tests.released.cell_names import member, parameters

RECORDS = sorted(Path(__file__).parent.glob("cell-names-*.json"))


def accepts(today, released):
    """Whether every call that fitted the released parameters fits today's."""
    (places, keywords), (old_places, old_keywords) = map(_split, (today, released))
    bare = [word.rstrip("=") for word in places]
    keeps_order = bare[: len(old_places)] == [word.rstrip("=") for word in old_places]
    words, old_words = {*places, *keywords}, {*old_places, *old_keywords}
    keeps_all = all({word, word + "="} & words for word in old_words)
    return keeps_order and keeps_all and all(w.endswith(("=", "*")) for w in words - old_words)


def _split(text):
    """The parameters that a call may give by place, and the others."""
    words = text.replace(",", "").split()
    end = next((i for i, word in enumerate(words) if "*" in word), len(words))
    return words[:end], [word for word in words[end:] if word != "*"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_each_name_is_still_in_its_place_and_takes_the_same_calls(path):
    for owner, names in json.loads(path.read_bytes()).items():
        for name, released in names.items():
            today = parameters(member(owner, name))
            assert today == released or accepts(today, released), f"{name} of {owner}"


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        ("x, h=, k=, *, log=, more=, **", True),
        ("x=, h=, log=, **", True),
        ("h=, x=, *, log=, **", False),
        ("x, h, *, log=, **", False),
        ("x, *, h=, log=, **", False),
        ("x, h=, *, log=, more, **", False),
        ("x, h=, *, log=", False),
    ],
)
def test_parameters_may_grow_but_not_change(today, fits):
    assert accepts(today, "x, h=, *, log=, **") == fits
