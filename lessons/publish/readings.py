"""Keeps each lesson's blocks between builds, so that an unchanged lesson costs next to nothing.

Like the notebooks' runs, they are kept in the user's cache, since they may hold solutions.
"""

import json
import os
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path

import bs4
import markdown_it
import pygments
from nbformat import NotebookNode
from platformdirs import user_cache_path

from lessons.files import digest, write_whole
from lessons.language import LOCALES, current_language
from lessons.publish.lesson import Lesson
from lessons.publish.links import Links
from lessons.publish.reader import read_lesson
from lessons.publish.stubs import course_stubs

MOST_KEPT = 60


def recall_or_read(
    source: Path, notebook: NotebookNode, links: Links, *, solutions: bool
) -> Lesson:
    """What `read_lesson` gives."""
    folder = user_cache_path("density-lessons") / "readings"
    record = folder / digest(f"{source} {solutions} {current_language()}".encode())
    key = digest(json.dumps([_reader_digest(), notebook.cells]).encode())
    with suppress(OSError, EOFError, pickle.PickleError), record.open("rb") as file:
        if file.read(len(key)) == key.encode():
            lesson, followed = pickle.load(file)
            if all(links.follow(source, link) == name for link, name in followed.items()):
                return lesson
    lesson = read_lesson(source, notebook, links, solutions=solutions)
    with suppress(OSError):  # with no room for a cache, the next build is only slower
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(record, key.encode() + pickle.dumps((lesson, links.followed[source])))
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
    return lesson


@cache
def _reader_digest() -> str:
    """Of all that a reading depends on, besides the notebook and its links."""
    files = sorted([*Path(__file__).parent.glob("*.py"), *LOCALES.glob("*/*.po")])
    versions = [library.__version__ for library in (bs4, markdown_it, pygments)]
    contents = [digest(file.read_bytes()) for file in files]
    return digest(json.dumps([contents, versions, course_stubs()]).encode())
