"""The sample of a layer's ink that stands beside its name in the legend."""

import math
from typing import Any

from lessons.display.internals.documents import dash_lengths


def swatch(glyph: Any) -> dict[str, Any] | None:
    """The glyph's shape and SVG paint, or None for text and images."""
    names = glyph.properties()
    if "line_color" not in names:
        return None

    def constant(name: str, otherwise: str | float) -> str | float:
        value = getattr(glyph, name) if name in names else otherwise
        if name.endswith("color") and isinstance(value, tuple):
            return f"rgb({', '.join(map(str, value))})"
        if value is None:
            return "none"
        is_column = isinstance(value, str) and not name.endswith(("color", "marker"))
        return value if isinstance(value, str | int | float) and not is_column else otherwise

    shape = "area" if "fill_color" in names else "line"
    return {
        "shape": constant("marker", shape),
        "paint": {
            "transform": f"rotate({-math.degrees(float(constant('angle', 0)))} 14 7)",
            "fill": constant("fill_color", "grey"),
            "fill-opacity": constant("fill_alpha", 1),
            "stroke": constant("line_color", "grey"),
            "stroke-opacity": constant("line_alpha", 1),
            "stroke-width": constant("line_width", 1),
            "stroke-dasharray": " ".join(map(str, dash_lengths(glyph.line_dash))),
        },
    }
