"""Tables and Divs, which the page shows as HTML."""

from collections.abc import Iterable
from html import escape

import holoviews as hv

from lessons.display.internals.objects import OVERLAYS, Figure

MAX_CELLS = 50_000


def html_of(frame: Figure) -> str | None:
    """None for a frame that is a plot."""
    if isinstance(frame, hv.Empty) or (isinstance(frame, OVERLAYS) and not len(frame)):
        return ""
    if isinstance(frame, hv.Div):
        return str(frame.data)
    if isinstance(frame, hv.ItemTable):
        rows = [(d.pprint_label, d.pprint_value(frame.data[d.name])) for d in frame.vdims]
        return f"<table>{''.join(_row('td', row) for row in rows)}</table>"
    if not isinstance(frame, hv.Table):
        return None
    dimensions = frame.dimensions()
    if len(frame) * len(dimensions) > MAX_CELLS:
        raise ValueError(
            f"This Table has {len(frame) * len(dimensions):,} cells, and the limit is "
            f"{MAX_CELLS:,}. Show a part of it: table.iloc[:100]."
        )
    head = _row("th", [dimension.pprint_label for dimension in dimensions])
    columns = [map(d.pprint_value, frame.dimension_values(d)) for d in dimensions]
    body = "".join(_row("td", row) for row in zip(*columns, strict=True))
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"
