"""A site's editions: the notebooks as they are, and a folder for each other language."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from lessons.files import GLOSSARY, has_marking, notebooks_in
from lessons.language import ENGLISH, current_language, speaking
from lessons.publish.deck import Deck
from lessons.publish.execute import parse_notebook
from lessons.publish.lesson import Lesson
from lessons.publish.links import Links, page_name
from lessons.translation.editions import TRANSLATED, edition_of, language_of


@dataclass(eq=False)
class Edition:
    language: str
    prefix: str  # of its files' names in the site, such as "es/"; the first edition has none
    notebooks: dict[Path, NotebookNode]  # one made from the English has the path of its `copy`
    lessons: dict[str, Lesson] = field(default_factory=dict)
    decks: dict[str, Deck] = field(default_factory=dict)


def read_editions(folder: Path, languages: Iterable[str]) -> list[Edition]:
    """The folder's notebooks come first. They are in English, unless all name another language."""
    notebooks = _read_all(folder)
    named = set(map(language_of, notebooks.values()))
    is_foreign = len(named) == 1 and ENGLISH not in named
    editions = [Edition(named.pop() if is_foreign else current_language(), "", notebooks)]
    for language in sorted(set(languages) - {ENGLISH, editions[0].language}):
        with speaking(language):
            made = {
                folder / language / source.name: edition_of(notebook)
                for source, notebook in notebooks.items()
                if source.stem in TRANSLATED and language_of(notebook) == ENGLISH
            }
        chosen = made | _read_all(folder / language, f"{language}/")
        editions.append(Edition(language, f"{language}/", dict(sorted(chosen.items()))))
    return editions


def _read_all(folder: Path, prefix: str = "") -> dict[Path, NotebookNode]:
    notebooks = {}
    for source in notebooks_in(folder):
        content = source.read_bytes()
        if has_marking(content):
            why = "Has hidden tests or a marking scheme, so left out"
            print(f"{why}: {prefix}{source.name}", file=sys.stderr)
        else:
            notebooks[source] = parse_notebook(content, source.name)
    return notebooks


def links_of(edition: Edition, editions: list[Edition], folder: Path) -> Links:
    pages = {source: e.prefix + page_name(source) for e in editions for source in e.notebooks}
    pages |= {source: page_name(source) for source in folder.glob(GLOSSARY)}
    return Links(folder, pages, edition.prefix)


def where_it_runs(source: Path, folder: Path) -> Path:
    """A lesson made from the English runs where that does, beside the same data."""
    return source if source.exists() else folder / source.name
