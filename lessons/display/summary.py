"""A few stable numbers that cover every frame of a figure: what nbval compares."""

import zlib
from collections import Counter, defaultdict

from lessons.display.columns import Column, columns_in
from lessons.display.controls import Control
from lessons.display.layer import LayerState
from lessons.display.view import View


def summarise(controls: list[Control], panels: list[list[View]]) -> str:
    """The controls, then each layer's mean size and peak over all of its frames."""
    lines = [f"Figure with {sum(map(len, panels))} frames"]
    for control in controls:
        texts = control.texts
        lines.append(
            f"  {control.dimension.name}: {len(texts)} values, "
            f"{texts[0]} to {texts[-1]}, from {texts[control.start]}"
        )
    for number, views in enumerate(panels, 1):
        lines += [f"  panel {number}, {line}" for line in _layer_lines(views)]
    return "\n".join(lines)


def _layer_lines(views: list[View]) -> list[str]:
    states: defaultdict[str, list[LayerState]] = defaultdict(list)
    by_scene = defaultdict(list)
    for view in views:
        if view.scene:
            by_scene[view.scene].append(view.states)
    for scene, frames in by_scene.items():
        for position, own in enumerate(zip(*frames, strict=True)):
            kind = scene.form.elements[position].kind.__name__ if scene.layers else "glyphs"
            states[f"{kind} {position}"] += own
    lines = [f"{layer}: {_layer_statistics(own)}" for layer, own in states.items()]
    if html := "".join(view.html or "" for view in views):
        lines.append(f"text: checksum {zlib.crc32(html.encode())}")
    return lines


def _layer_statistics(states: list[LayerState]) -> str:
    fields: defaultdict[str, list[Column]] = defaultdict(list)
    numbers: defaultdict[str, list[float]] = defaultdict(list)
    for state, count in Counter(states).items():
        for name, values in state.data.items():
            fields[name] += list(columns_in(values)) * count
        for properties in state.properties.values() if not state.data else ():  # a line or a span
            for name, value in properties.items():
                if isinstance(value, int | float):
                    numbers[name] += [value] * count
    found = {
        name: (
            sum(c.magnitude for c in own),
            sum(c.values.size for c in own),
            max(c.high for c in own),
        )
        for name, own in fields.items()
        if own
    } | {name: (sum(map(abs, own)), len(own), max(own)) for name, own in numbers.items() if own}
    return "; ".join(_statistics(name, *values) for name, values in found.items())


def _statistics(name: str, total: float, count: int, peak: float) -> str:
    size = total / max(1, count)
    # A peak of 1e-17 in place of 0 is rounding error, which differs between machines.
    peak = 0.0 if abs(peak) < 1e-9 * size else peak
    return f"{name} size {_rounded(size)} peak {_rounded(peak)}"


def _rounded(value: float) -> str:
    # The nudge moves round numbers, such as 0.12345, off the tie between two roundings.
    return f"{value * (1 + 1e-9):z.4g}"
