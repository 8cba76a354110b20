"""The student's own copies of the course's files."""

import os
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from lessons.files import (
    GLOSSARY,
    NOTEBOOKS,
    digest,
    has_marking,
    notebooks_in,
    read_record,
    write_record,
    write_whole,
)
from lessons.language import ENGLISH, speaking, tr
from lessons.translation.editions import TRANSLATED, edition_of

RECORD = ".density-lessons-copies.json"


def prepare_folder(folder: Path, language: str = ENGLISH) -> str:
    """Copy and sign the lessons, and tell the student how their copies stand.

    An edition goes in a folder of its own, beside the English. Returns the first lesson's name.
    """
    paths = [*notebooks_in(NOTEBOOKS), NOTEBOOKS / GLOSSARY]
    course = {path.name: content for path in paths if not has_marking(content := path.read_bytes())}
    with speaking(language):
        if language != ENGLISH:
            course = _edition(language, course) | course
        outdated = copy_course(course, folder)
        sign_course(course)
        print(tr("Your lessons are in {folder}").format(folder=folder), flush=True)
        if outdated:
            news = tr(
                "A newer version exists of: {names}.\n"
                "Yours are untouched. To get a new one, rename your copy and start again."
            )
            print(news.format(names=", ".join(outdated)), flush=True)
    return next(iter(course))


def _edition(language: str, english: dict[str, bytes]) -> dict[str, bytes]:
    names = (f"{lesson}.ipynb" for lesson in TRANSLATED)
    return {
        f"{language}/{name}": nbformat.writes(edition_of(_notebook(english[name]))).encode()
        for name in names
    }


def _notebook(content: bytes) -> nbformat.NotebookNode:
    return nbformat.reads(content.decode(), as_version=4)


def copy_course(course: dict[str, bytes], folder: Path) -> list[str]:
    """Copy what `folder` lacks. Return the names there that are not from today's version."""
    copied_from = read_record(folder / RECORD)
    outdated = []
    for name, content in course.items():
        copy = folder / name
        if not os.path.lexists(copy):
            write_whole(copy, content)
            copied_from[name] = digest(content)
            write_record(folder / RECORD, copied_from)
        elif copied_from.get(name) != digest(content) and copy.read_bytes() != content:
            outdated.append(name)
    return outdated


def sign_course(course: dict[str, bytes]) -> None:
    """Let Jupyter trust the notebooks as shipped, or their figures go blank after a reload.

    A signature is of the content, so it covers the untouched copies and nothing else.
    """
    Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
    with NotebookNotary(data_dir=jupyter_data_dir()) as notary:
        for name, content in course.items():
            if name.endswith(".ipynb"):
                notary.sign(_notebook(content))
