"""The site's HTML, and the files that hold its figures' frames."""

import json

from jinja2 import Environment, PackageLoader, StrictUndefined

from lessons.exercises.verdict import MARKS, headline
from lessons.language import language_tag, tr, tr_plural
from lessons.publish import links, switch
from lessons.publish.deck import Deck
from lessons.publish.editions import Edition
from lessons.publish.lesson import Lesson
from lessons.publish.markup import parse


def documents(edition: Edition, editions: list[Edition], glossary: Lesson | None) -> dict[str, str]:
    """By their names in the edition's folder. The glossary is in the first edition's alone."""
    first, lessons = editions[0], list(edition.lessons.values())
    in_english = [lesson for name, lesson in first.lessons.items() if name not in edition.lessons]
    templates = _templates()
    up = "../" if edition.prefix else ""  # from the edition's folder to the site's
    templates.globals.update(lessons=lessons, in_english=in_english, glossary=glossary, up=up)
    texts = {"assets/words.js": f"const WORDS = {json.dumps(_words())};"}

    def render(name: str, template: str, deck: Deck | None = None, **values: object) -> None:
        values |= {"deck": deck, "choices": switch.choices(name, deck, edition, editions)}
        texts[name] = templates.get_template(f"{template}.html").render(values)

    blocks = (block for lesson in lessons for block in lesson.blocks)
    front = (figure for block in blocks if "front-page" in block.tags for figure in block.figures)
    render(
        links.INDEX,
        "index",
        front=next(front, None),
        decks=first.decks | edition.decks,
        lectures=_lectures(edition),
        lectures_in_english=[d for d in _lectures(first) if d.source.stem not in edition.decks],
    )
    for deck in edition.decks.values():
        render(links.deck_name(deck.source), "deck", deck)
    course = sorted([*lessons, *in_english], key=lambda lesson: lesson.source.name)
    for before, lesson, after in zip([None, *course], course, [*course[1:], None], strict=False):
        if lesson in in_english:
            continue
        source, places = lesson.source, switch.shared_places(lesson, editions)
        turns = {"before": before, "after": after}
        render(links.page_name(source), "page", None, lesson=lesson, places=places, **turns)
        render(links.handout_name(source), "handout", lesson=lesson, places=places)
        if lesson.tasks:
            render(links.sheet_name(source), "sheet", lesson=lesson, places=places)
        for figure in lesson.figures:
            name, packed = json.dumps(figure.name), json.dumps(figure.packed)
            texts[f"figures/{figure.name}.js"] = f"PACKED.set({name}, {packed});"
    if glossary and edition is first:
        name = links.page_name(glossary.source)
        render(name, "page", lesson=glossary, places=set(), before=None, after=None)
    return texts


def _lectures(edition: Edition) -> list[Deck]:
    return [deck for name, deck in edition.decks.items() if name not in edition.lessons]


def _words() -> dict[str, object]:
    """All that the site's scripts say."""
    return {
        "verdicts": {status: f"{mark} {headline(status)}" for status, mark in MARKS.items()},
        "place": tr("{slide} / {slides}"),
        "placeInParts": tr("{slide} / {slides}, part {part} of {parts}"),
        "planned": tr("Plan: {start} to {end} of {total}"),
        "onTime": tr("On time"),
        "ahead": tr("{time} ahead"),
        "behind": tr("{time} behind"),
    }


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("lessons.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(language_tag=language_tag, tr=tr, tr_plural=tr_plural)
    templates.filters.update(
        page_name=links.page_name,
        deck_name=links.deck_name,
        handout_name=links.handout_name,
        sheet_name=links.sheet_name,
        download_name=links.download_name,
        without_links=links.without_links,
        plain=lambda markup: parse(markup).get_text(),
    )
    return templates
