"""Which plans make decks in which editions."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lessons.language import speaking
from lessons.publish import PublishError
from lessons.publish.deck import make_deck
from lessons.publish.editions import Edition, links_of
from lessons.publish.lesson import Lesson
from lessons.publish.plan import SHIPPED_PLANS, Plan, read_plan, whole_lesson
from lessons.publish.reader import read_lesson
from lessons.publish.selection import blocks_of, lesson_of
from lessons.publish.withhold import public_part


def plans_in(folder: Path) -> list[Plan]:
    paths = sorted(path for path in folder.glob("*.toml") if not path.name.startswith("."))
    return [read_plan(path) for path in paths]


def check_names(plan: Plan, editions: list[Edition], folder: Path) -> None:
    """A misspelt section, which fits no edition, is found before any notebook runs."""
    able = [edition for edition in editions if _has_lessons_of(plan, edition)] or editions[:1]
    unrun = [_unrun_lessons(plan, edition, editions, folder) for edition in able]
    _share_headings(unrun)
    errors = []
    for lessons in unrun:
        try:
            for part in plan.parts:
                blocks_of(plan, part, lesson_of(plan, part, lessons))
            return
        except PublishError as error:
            errors.append(error)
    raise errors[0]


def _unrun_lessons(
    plan: Plan, edition: Edition, editions: list[Edition], folder: Path
) -> dict[str, Lesson]:
    sources = {source.stem: source for source in edition.notebooks}
    links, lessons = links_of(edition, editions, folder), {}
    for source in dict.fromkeys(lesson_of(plan, part, sources) for part in plan.parts):
        public = public_part(edition.notebooks[source], source.stem, solutions=True)
        lessons[source.stem] = read_lesson(source, public.notebook, links, solutions=True)
    return lessons


def add_decks(editions: list[Edition], own_plans: list[Plan]) -> list[str]:
    """The author's plans come before the course's, and those before a lesson's plain deck.

    Returns what to tell the author about the plans that were left out.
    """
    _share_headings([edition.lessons for edition in editions])
    remarks: list[str] = []
    for plan in {plan.source.stem: plan for plan in own_plans}.values():
        errors = dict(_add_where_it_fits(plan, editions))
        if errors and not any(plan.source.stem in edition.decks for edition in editions):
            raise next(iter(errors.values()))
        remarks += _remarks("Your plan", errors.items())
    for plan in plans_in(SHIPPED_PLANS):
        remarks += _remarks("A plan of the course", _add_where_it_fits(plan, editions))
    for edition in editions:
        with speaking(edition.language):
            for name, lesson in edition.lessons.items():
                if name not in edition.decks:
                    edition.decks[name] = make_deck(whole_lesson(lesson.source), edition.lessons)
    return remarks


def _add_where_it_fits(plan: Plan, editions: list[Edition]) -> list[tuple[Edition, PublishError]]:
    errors = []
    for edition in editions:
        if plan.source.stem not in edition.decks and _has_lessons_of(plan, edition):
            try:
                with speaking(edition.language):
                    edition.decks[plan.source.stem] = make_deck(plan, edition.lessons)
            except PublishError as error:
                errors.append((edition, error))
    return errors


def _remarks(whose: str, errors: Iterable[tuple[Edition, PublishError]]) -> Iterator[str]:
    for edition, error in errors:
        notebooks = f"the notebooks of {edition.prefix}" if edition.prefix else "these notebooks"
        cause = str(error).partition(" There are:")[0]
        yield f"{whose} does not fit {notebooks}, so it is left out. {cause}"


def _has_lessons_of(plan: Plan, edition: Edition) -> bool:
    names = {source.stem for source in edition.notebooks}
    return all(part.lesson.removesuffix(".ipynb") in names for part in plan.parts)


def _share_headings(editions: list[dict[str, Lesson]]) -> None:
    """Let a plan name a heading in any edition's words."""
    for lessons in editions:
        for name, lesson in lessons.items():
            own = {block.place: block.heading.text for block in lesson.blocks if block.heading}
            lesson.translations = {
                block.heading.text: own[block.place]
                for other in editions
                if name in other
                for block in other[name].blocks
                if block.heading and block.place and block.place in own
            }
