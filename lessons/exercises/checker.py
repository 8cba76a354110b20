"""Three kinds of exercise: write a function, work out a number, choose an answer.

`check` never raises, so that a wrong or missing answer never stops Run All.
"""

import ast
import copy
import inspect
import math
import re
import textwrap
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from lessons.exercises.answer_key import AnswerKey, Judgement, Status, unreadable_numbers
from lessons.exercises.verdict import Verdict
from lessons.language import tr, tr_plural

Function = Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    hints: Sequence[str]  # Markdown, from the gentlest to the plainest
    explanation: str  # Markdown: why the solution is right
    numbers: Mapping[str, object] = field(default_factory=dict)  # for each {name} in those texts

    def check(self, answer: object) -> Verdict:
        """Say whether the answer is missing, right, or wrong and why."""
        status: Status
        if answer is ... or answer is None:
            status = "Not attempted"
            message = tr("Replace the ... with your answer, and run the cell.")
        else:
            status, message = self._judge(answer)
        hints = [self.say(hint) for hint in self.hints]
        return Verdict(status, message, hints, self._worked_solution(), self._key())

    def say(self, text: str) -> str:
        """A hint, a mistake's message or the explanation, as the student reads it."""
        # Not str.format, which would take the braces of TeX for its own.
        return re.sub(r"\{(\w+)\}", lambda name: str(self.numbers.get(name[1], name[0])), tr(text))

    def _key(self) -> AnswerKey | None:
        return None

    @abstractmethod
    def _judge(self, answer: object) -> Judgement: ...

    @abstractmethod
    def _worked_solution(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class CodeExercise(Exercise):
    """The answer is a function, which must agree with `solution` on each of `cases`."""

    solution: Function
    cases: Sequence[tuple[Any, ...]]  # arguments; the first is small enough to do by hand
    mistakes: Mapping[Function, str]  # known wrong answers, and what to say to each
    tolerance: float = 1e-6

    def _judge(self, answer: object) -> Judgement:
        name = self.solution.__name__
        if not callable(answer):
            message = tr("Pass the function itself, {name}, without calling it.")
            return "Not yet", message.format(name=name)
        results = [outcome(answer, case) for case in self.cases]
        if all(result is None or result is ... for result in results):
            if results[0] is ... or _is_stub(answer):
                message = tr("{name} returns nothing yet: replace the ... and use return.")
                return "Not attempted", message.format(name=name)
            message = tr("{name} returns nothing. End it with return and the result.")
            return "Not yet", message.format(name=name)
        for case, result in zip(self.cases, results, strict=True):
            expected = outcome(self.solution, case)
            if not self._same(result, expected):
                call = f"{name}({', '.join(map(_brief, case))})"
                return "Not yet", self._known_mistake(results) or _contrast(call, result, expected)
        count = len(self.cases)
        message = tr_plural(
            "{name} passes {count} case.", "{name} passes all {count} cases.", count
        )
        return "Right", message.format(name=name, count=count)

    def _known_mistake(self, results: list[object]) -> str | None:
        for mistake, message in self.mistakes.items():
            theirs = (outcome(mistake, case) for case in self.cases)
            if all(map(self._same, results, theirs)):
                return self.say(message)
        return None

    def _same(self, result: Any, expected: Any) -> bool:
        if isinstance(result, BaseException) or isinstance(expected, BaseException):
            return type(result) is type(expected)
        if isinstance(expected, tuple):
            is_sequence = isinstance(result, tuple | list) or _numbers(result, ndim=1) is not None
            fits = is_sequence and len(result) == len(expected)
            return fits and all(map(self._same, result, expected))
        got, wanted = _numbers(result), _numbers(expected)
        if got is None or wanted is None or got.squeeze().shape != wanted.squeeze().shape:
            return False
        scale = np.max(np.abs(wanted), where=np.isfinite(wanted), initial=0)
        floor = 1e-3 * self.tolerance * scale if scale else 1e-12
        close = np.isclose(got.squeeze(), wanted.squeeze(), self.tolerance, floor, equal_nan=True)
        return bool(close.all())

    def _worked_solution(self) -> str:
        return f"{self.say(self.explanation)}\n\n{listing(self.solution)}"


@dataclass(frozen=True, kw_only=True)
class NumberExercise(Exercise):
    """The answer is a number, within `tolerance` (relative) of what `solution()` returns."""

    solution: Callable[[], float]
    mistakes: Mapping[float, str]
    tolerance: float = 0.005  # admits any answer rounded to three significant digits
    whole: bool = False  # a count: only the solution itself is right
    minimum: bool = False  # the least that is enough: nothing below the solution is right

    @cached_property
    def _right(self) -> float:
        return float(self.solution())  # once, since it may be a simulation

    def _judge(self, answer: object) -> Judgement:
        if callable(answer):  # the solution is shown as a function, and students copy its form
            answer = outcome(answer, ())
        if isinstance(answer, str):
            return self._key().judge_text(answer)
        number = _numbers(answer)
        if number is not None and number.size == 1:
            return self._key().judge_value(number.item())
        if isinstance(answer, tuple) and all(isinstance(part, int) for part in answer):
            return "Not yet", tr(
                "Python reads a comma as the start of another number. Write one number, "
                "with a decimal point and no commas, such as 0.25 or 12000."
            )
        message = tr("Give one number, such as 0.25 or 1 / 4, not {answer}.")
        return "Not yet", message.format(answer=_brief(answer))

    def _key(self) -> AnswerKey:
        right = self._right
        margin = self._margin(right)
        exact = min(margin, 1e-9 * max(abs(right), 1))  # room for rounding in the student's sum
        above = exact if self.whole else margin
        below = exact if self.minimum else above
        praise = tr("It is {number}.").format(number=self._shown(right))
        bands: list[tuple[float, float, Judgement]] = [
            (right - below, right + above, ("Right", praise))
        ]
        for mistake, message in self.mistakes.items():
            reach = self._margin(mistake)
            if self.whole:  # a slip in the last digit explains only itself
                reach = min(reach, abs(mistake - right) / 2)
            bands.append((mistake - reach, mistake + reach, ("Not yet", self.say(message))))
        if self.minimum:
            too_few = tr("That is close, but not quite enough. Keep all digits, then round up.")
            bands.append((right - max(10 * margin, self.whole), right, ("Not yet", too_few)))
        if self.whole:
            between = math.nextafter(right - 1, right), math.nextafter(right + 1, right)
            bands.append((*between, ("Not yet", tr("That is close, but give a whole number."))))
        close = tr("That is close, but not right. Did you drop a term, or round early?")
        bands.append((right - 10 * margin, right + 10 * margin, ("Not yet", close)))
        wrong = tr("That is not it. Open a hint if you are stuck.")
        return AnswerKey(unreadable_numbers(), bands, ("Not yet", wrong))

    def _margin(self, target: float) -> float:
        return self.tolerance * abs(float(target)) or 1e-12

    def _shown(self, value: float) -> str:
        return f"{value:.0f}" if self.whole else f"{value:.6g}"

    def _worked_solution(self) -> str:
        result = tr("This returns {number}.").format(number=self._shown(self._right))
        return f"{self.say(self.explanation)}\n\n{listing(self.solution)}\n\n{result}"


@dataclass(frozen=True, kw_only=True)
class ChoiceExercise(Exercise):
    """The answer is the letter of one of the choices that the notebook lists."""

    solution: str
    mistakes: Mapping[str, str]  # every other letter, and why it is wrong

    def _judge(self, answer: object) -> Judgement:
        return self._key().judge_text(answer if isinstance(answer, str) else "")

    def _key(self) -> AnswerKey:
        verdicts: dict[str, Judgement] = {
            letter: ("Not yet", self.say(message)) for letter, message in self.mistakes.items()
        }
        praise = tr("Open the solution to compare your reasons with ours.")
        verdicts[self.solution] = "Right", praise
        choices = sorted(verdicts)
        patterns = [(f"^[ (]*{re.escape(letter)}[ ).。]*$", verdicts[letter]) for letter in choices]
        letters = ", ".join(f'"{letter}"' for letter in choices)
        other = tr("Answer with one of {letters}.").format(letters=letters)
        return AnswerKey(patterns, [], ("Not yet", other), choices)

    def _worked_solution(self) -> str:
        return f"**({self.solution})** {self.say(self.explanation)}"


def outcome(function: Function, case: tuple[Any, ...]) -> object:
    """What the function returns or raises. It gets copies, which it is free to change."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*copy.deepcopy(case))
    except (Exception, SystemExit) as error:
        return error


def _is_stub(function: Function) -> bool:
    """Whether it is still to be written: it has a gap, or it uses no name at all."""
    try:
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):
        return True
    values = (n.value for n in nodes if isinstance(n, ast.Expr | ast.Assign | ast.Return))
    has_gap = any(isinstance(value, ast.Constant) and value.value is ... for value in values)
    return has_gap or not any(isinstance(node, ast.Name) for node in nodes)


def _numbers(value: object, ndim: int | None = None) -> np.ndarray | None:
    """The value as an array of floats, or None if it is not made of real numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biufO" or value is None or ndim not in (None, array.ndim):
            return None
        return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def _contrast(call: str, result: object, expected: object) -> str:
    if isinstance(result, BaseException):
        error = f"{type(result).__name__}: {result}"
        return tr("{call} raised {error}").format(call=call, error=error)
    got, wanted = _numbers(result), _numbers(expected)
    if got is not None and wanted is not None and got.shape != wanted.shape:
        message = tr(
            "{call} should have shape {shape}, but yours has shape {your_shape}: "
            "{right}, not {yours}."
        )
        values = {"right": _brief(expected), "yours": _brief(result)}
        return message.format(call=call, shape=wanted.shape, your_shape=got.shape, **values)
    if got is not None and wanted is not None and got.size > 6:
        worst = np.unravel_index(np.argmax(np.abs(got - wanted)), got.shape)
        entry = f"{call}[{', '.join(map(str, worst))}]"
        message = tr("{entry} should be {right}, but yours is {yours}.")
        return message.format(entry=entry, right=f"{wanted[worst]:.7g}", yours=f"{got[worst]:.7g}")
    message = tr("{call} should give {right}, but yours gives {yours}.")
    return message.format(call=call, right=_brief(expected, 7), yours=_brief(result, 7))


def _brief(value: object, digits: int = 4) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(_brief(part, digits) for part in value)})"
    numbers = _numbers(value)
    if numbers is None:
        return textwrap.shorten(getattr(value, "__name__", None) or repr(value), 80)
    number: Any = {"float_kind": lambda v: f"{v:.{digits}g}"}
    text = np.array2string(numbers, separator=", ", threshold=8, edgeitems=2, formatter=number)
    return " ".join(text.split())


def listing(function: Function) -> str:
    return f"```python\n{textwrap.dedent(inspect.getsource(function))}```"
