"""The titles of frames and layouts."""

import re

from lessons.display.internals.objects import Figure
from lessons.display.tex import plain

_FIELD = re.compile(r"\{\{|\}\}|\{(?:label|group|type|dimensions)\}|([{}])")


def as_template(title: str) -> str:
    """A `title` option that `str.format` accepts: TeX is spelled out, and other braces are text."""
    return _FIELD.sub(lambda match: match[0] * (2 if match[1] else 1), plain(title))


def title_of(item: Figure, option: str | None, caption: str = "", setting: str = "") -> str:
    """The `title` option; else the label, group and `caption`; else the controls' `setting`."""
    kind = type(item).__name__
    group = "" if item.group == kind else item.group
    if option is None:
        return plain(" ".join(filter(None, (item.label, group, caption))) or setting)
    dimensions = ", ".join(filter(None, (caption, setting)))
    fields = {"label": item.label, "group": group, "type": kind, "dimensions": dimensions}
    return as_template(option).format_map({k: plain(text) for k, text in fields.items()}).strip()


def title_size(fontsize: dict[str, str | float] | str | float | None) -> str | None:
    """The CSS size that a `fontsize` option gives a title."""
    size = fontsize.get("title") if isinstance(fontsize, dict) else fontsize
    return f"{size}pt" if isinstance(size, int | float) else size
