"""Keeps each lesson's blocks between builds, so that an unchanged lesson costs next to nothing."""

import json
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path

import bs4
import markdown_it
import pygments
from nbformat import NotebookNode

from lessons.files import digest
from lessons.language import LOCALES, current_language
from lessons.publish.cache import keep, record_path
from lessons.publish.lesson import Lesson
from lessons.publish.links import Links
from lessons.publish.reader import read_lesson
from lessons.publish.stubs import course_stubs


def recall_or_read(
    source: Path, notebook: NotebookNode, links: Links, *, solutions: bool
) -> Lesson:
    """What `read_lesson` gives."""
    record = record_path("readings", f"{source} {solutions} {current_language()}")
    key = digest(json.dumps([_reader_digest(), notebook.cells]).encode())
    with suppress(OSError, EOFError, pickle.PickleError), record.open("rb") as file:
        if file.read(len(key)) == key.encode():
            lesson, followed = pickle.load(file)
            if all(links.follow(source, link) == name for link, name in followed.items()):
                return lesson
    lesson = read_lesson(source, notebook, links, solutions=solutions)
    keep(record, key.encode() + pickle.dumps((lesson, links.followed[source])))
    return lesson


@cache
def _reader_digest() -> str:
    """Of all that a reading depends on, besides the notebook and its links."""
    files = sorted([*Path(__file__).parent.glob("*.py"), *LOCALES.glob("*/*.po")])
    versions = [library.__version__ for library in (bs4, markdown_it, pygments)]
    contents = [digest(file.read_bytes()) for file in files]
    return digest(json.dumps([contents, versions, course_stubs()]).encode())
