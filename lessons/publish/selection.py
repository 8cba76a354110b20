"""The lesson and the blocks that a part of a plan names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from lessons.publish import PublishError
from lessons.publish.lesson import Block, Lesson
from lessons.publish.plan import Part, Plan

Named = TypeVar("Named")


def lesson_of(plan: Plan, part: Part, lessons: Mapping[str, Named]) -> Named:
    name = part.lesson.removesuffix(".ipynb")
    if name not in lessons:
        raise PublishError(f"{plan.source.name}: there is no lesson {name!r}.{_listing(lessons)}")
    return lessons[name]


def blocks_of(plan: Plan, part: Part, lesson: Lesson) -> list[Block]:
    """What the part shows, in the order in which it names things."""
    known = _named_sections(lesson) | _named_cells(lesson)

    def pick(names: list[str]) -> dict[Block, str]:
        picked: dict[Block, str] = {}
        for name in names:
            own = name if name in known else lesson.translations.get(name, name)
            if own not in known:
                raise PublishError(
                    f"{plan.source.name}: {lesson.source.name} has no section, figure or "
                    f"named cell {name!r}.{_listing(known)}"
                )
            picked |= dict.fromkeys(known[own], own)
        return picked

    picked = dict.fromkeys(lesson.blocks, "") if part.show is None else pick(part.show)
    skipped = pick(part.skip)
    blocks = []
    is_left_out = False
    for block, name in picked.items():
        if name in block.names and block.slide_type in ("notes", "skip"):
            block = replace(block, slide_type="")
        if block.slide_type != "notes":  # notes go or stay with their slide
            is_named = name in block.names or bool(block.exercise and name == block.exercise.text)
            is_left_out = not (is_named or _is_wanted(block, part))
        if not (is_left_out or block in skipped):
            blocks.append(block)
    return blocks


def _is_wanted(block: Block, part: Part) -> bool:
    if block.is_exercise:
        return part.exercises
    return part.code or block.role not in ("code", "setup") or block.is_picture


def _named_sections(lesson: Lesson) -> dict[str, list[Block]]:
    sections: dict[str, list[Block]] = {}
    for block in lesson.blocks:
        for heading in (block.section, block.subsection, block.exercise):
            if heading:
                sections.setdefault(heading.text, []).append(block)
    return sections


def _named_cells(lesson: Lesson) -> dict[str, list[Block]]:
    """Each comes with its notes, and a figure also with its prediction and what to notice."""
    slides: list[list[Block]] = []
    for block in lesson.blocks:
        if slides and block.slide_type in ("notes", "skip") and not block.names:
            slides[-1].append(block)
        else:
            slides.append([block])
    named: dict[str, list[Block]] = {}
    for before, slide, after in zip([[], *slides], slides, [*slides[1:], []], strict=False):
        if slide[0].role == "code":
            predict = before if before and before[0].role == "predict" else []
            notice = after if after and after[0].role == "notice" else []
            group = predict + slide + notice
        else:
            group = slide
        for name in slide[0].names:
            named.setdefault(name, []).extend(group)
    return named


def _listing(names: Mapping[str, object]) -> str:
    return " There are:" + "".join(f"\n  {name}" for name in names)
