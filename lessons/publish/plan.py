"""A plan: which sections and figures of which lessons make one deck, and their minutes."""

import math
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from lessons.publish import PublishError

SHIPPED_PLANS = Path(__file__).with_name("plans")


@dataclass(frozen=True)
class Part:
    lesson: str
    show: list[str] | None = None  # None is the whole lesson
    skip: list[str] = field(default_factory=list)
    minutes: float | None = None
    title: str = ""
    notes: str = ""
    code: bool = True
    exercises: bool = True


@dataclass(frozen=True)
class Plan:
    source: Path
    parts: list[Part]
    title: str = ""
    summary: str = ""


_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("lesson", "title", "summary", "notes"), ((str,), "text in quotes")),
    **dict.fromkeys(("show", "skip"), ((list,), 'a list of names, such as ["The width"]')),
    **dict.fromkeys(("code", "exercises"), ((bool,), "true or false")),
    "minutes": ((int, float), "a number above 0"),
    "part": ((list,), "written [[part]], with two brackets"),
}
_PLAN_KEYS = ["title", "summary", "code", "exercises", "part"]


def read_plan(path: Path) -> Plan:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise PublishError(f"{path.name} is not a TOML file in UTF-8: {error}") from None
    _check_keys(table, _PLAN_KEYS, path.name)
    shared = {key: table.pop(key) for key in ("code", "exercises") if key in table}
    parts = []
    for number, part in enumerate(table.pop("part", []), 1):
        where = f"{path.name}, part {number}"
        if not isinstance(part, dict) or "lesson" not in part:
            raise PublishError(f'{where}: name its lesson, as in lesson = "04_parzen".')
        _check_keys(part, [key.name for key in fields(Part)], where)
        parts.append(Part(**shared | part))
    if not parts:
        raise PublishError(f"{path.name} has no [[part]].")
    return Plan(path, parts, **table)


def _check_keys(table: dict[str, Any], known: list[str], where: str) -> None:
    for key, value in table.items():
        if key not in known:
            raise PublishError(f"{where}: there is no setting {key!r}. Use {', '.join(known)}.")
        kinds, wanted = _KINDS[key]
        if (
            type(value) not in kinds
            or (key == "minutes" and not 0 < value < math.inf)
            or (key in ("show", "skip") and not all(isinstance(name, str) for name in value))
        ):
            raise PublishError(f"{where}: {key} must be {wanted}.")


def whole_lesson(source: Path) -> Plan:
    return Plan(source, [Part(source.stem)])
