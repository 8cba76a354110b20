"""The kind of exercise whose answer is a HoloMap with one slider."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import holoviews as hv
import numpy as np

from lessons.exercises.answer_key import Judgement
from lessons.exercises.checker import Exercise, listing, outcome
from lessons.language import tr


@dataclass(frozen=True, kw_only=True)
class HoloMapExercise(Exercise):
    """The answer is a HoloMap that has the frames of `solution()`, each a Curve or a Histogram.

    The student may choose the grid of a curve, and add further layers and further frames.
    """

    solution: Callable[[], hv.HoloMap]  # its curves need a fine grid, since they are interpolated
    mistakes: Mapping[Callable[[], hv.HoloMap], str]  # known wrong figures, and what to say to each
    tolerance: float = 0.002  # as a share of the frame's peak

    def _judge(self, answer: Any) -> Judgement:
        is_figure = isinstance(answer, hv.HoloMap | hv.Element | hv.Overlay | hv.Layout)
        if callable(answer) and not is_figure:
            answer = outcome(answer, ())  # the solution is shown as a function
        right = self.solution()
        if fault := _fault_of_form(answer, right):
            return "Not yet", fault
        if difference := self._difference(answer, right):
            known = (m for f, m in self.mistakes.items() if not self._difference(answer, f()))
            return "Not yet", self.say(next(known, "")) or difference
        if answer.kdims[0].name == "Default":
            message = tr('The frames are right. Now name the slider, with kdims="{name}".')
            return "Not yet", message.format(name=right.kdims[0].name)
        return "Right", tr("Every frame is right. Show your figure, and move its slider.")

    def _difference(self, answer: hv.HoloMap, model: hv.HoloMap) -> str:
        """The first way in which the answer's numbers are not the model's, or ""."""
        for value, wanted in model.items():
            layers = _frame_at(answer, value).traverse(specs=[type(wanted)])
            faults = [_fault_of_numbers(layer, wanted, self.tolerance) for layer in layers]
            if all(faults):
                absent = tr("It has no hv.{kind}.").format(kind=type(wanted).__name__)
                return tr("Look at the frame for {name} = {value:g}. {fault}").format(
                    name=model.kdims[0].name, value=value, fault=next(iter(faults), absent)
                )
        return ""

    def _worked_solution(self) -> str:
        return f"{self.say(self.explanation)}\n\n{listing(self.solution)}"


def _frame_at(figure: hv.HoloMap, value: float) -> hv.Element | hv.Overlay:
    """The frame whose key is `value`, up to the rounding errors of `arange`; else None."""
    for key, frame in figure.items():
        if isinstance(key, Real) and np.isclose(float(key), value, rtol=1e-9, atol=1e-12):
            return frame
    return None


def _fault_of_form(answer: object, right: hv.HoloMap) -> str:
    """Why the answer is no HoloMap with the frames that the task asks for, or ""."""
    name = right.kdims[0].name
    if isinstance(answer, hv.DynamicMap) or not isinstance(answer, hv.HoloMap):
        return tr(
            'Give a HoloMap, not a {kind}: hv.HoloMap(frames, kdims="{name}"), where frames is a '
            "dictionary with one picture for each value of {name}."
        ).format(kind=type(answer).__name__, name=name)
    if answer.ndims != 1:
        return tr("The figure needs just one slider, {name}.").format(name=name)
    if missing := [f"{v:g}" for v, _ in right.items() if _frame_at(answer, v) is None]:
        return tr("There is no frame for {name} = {values}. Use the numbers as keys.").format(
            name=name, values=", ".join(missing)
        )
    numbers = [_all_numbers(frame) for frame in answer]
    if all(np.array_equal(numbers[0], others) for others in numbers):
        return tr("All your frames are the same. Each must use its own {name}.").format(name=name)
    return ""


def _all_numbers(frame: hv.Element | hv.Overlay) -> list[np.generic]:
    layers = frame.traverse(specs=[hv.Element])
    return [v for layer in layers for d in layer.dimensions() for v in layer.dimension_values(d)]


def _fault_of_numbers(layer: hv.Element, wanted: hv.Element, tolerance: float) -> str:
    """Where the layer is furthest from the wanted one, or "" if it is close everywhere."""
    x, heights = layer.dimension_values(0), layer.dimension_values(1)
    if not len(x) or {x.dtype.kind, heights.dtype.kind} - set("iuf"):
        return tr("It must hold numbers on both axes.")
    grid, truth = wanted.dimension_values(0), wanted.dimension_values(1)
    if isinstance(wanted, hv.Histogram):
        edges = np.union1d(layer.edges, wanted.edges)
        is_wide = np.diff(edges) > 1e-6 * np.diff(wanted.edges).min()
        x = ((edges[:-1] + edges[1:]) / 2)[is_wide]
        heights, expected = _bar_heights(layer, x), _bar_heights(wanted, x)
    else:
        body = grid[np.abs(truth) > 0.05 * np.abs(truth).max()]
        shared = (grid[0] <= x) & (x <= grid[-1])
        if np.mean((x.min() <= body) & (body <= x.max())) < 0.9 or shared.sum() < 20:
            message = tr("Draw the curve at many points, from x = {low:g} to {high:g}.")
            return message.format(low=grid[0], high=grid[-1])
        x, heights, expected = x[shared], heights[shared], np.interp(x[shared], grid, truth)
    worst = np.argmax(np.abs(heights - expected))  # a NaN counts as the worst
    if abs(heights[worst] - expected[worst]) <= tolerance * np.abs(truth).max():
        return ""
    return tr("At x = {x:.4g} its height should be {expected:.4g}, but yours is {got:.4g}.").format(
        x=x[worst], expected=expected[worst], got=heights[worst]
    )


def _bar_heights(bars: hv.Histogram, x: np.ndarray) -> np.ndarray:
    return np.r_[0, bars.dimension_values(1), 0][np.searchsorted(bars.edges, x)]
