"""Build each edition's index, its notebooks' pages, handouts and exercise sheets, and its decks."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbformat.v4 import new_markdown_cell, new_notebook

from lessons.files import GLOSSARY
from lessons.language import speaking
from lessons.publish import PublishError
from lessons.publish.documents import documents
from lessons.publish.editions import Edition, links_of, read_editions, where_it_runs
from lessons.publish.execute import read_notebook
from lessons.publish.folder import SiteFolder
from lessons.publish.lectures import add_decks, check_names, plans_in
from lessons.publish.lesson import Lesson
from lessons.publish.links import INDEX, Links, deck_name, download_name, page_name
from lessons.publish.plan import Plan, read_plan
from lessons.publish.readings import recall_or_read
from lessons.publish.runs import run_all
from lessons.publish.withhold import public_part


def build_site(
    notebooks: Path,
    folder: Path,
    *,
    solutions: bool = True,
    plan: Path | None = None,
    languages: Sequence[str] = (),
) -> Path:
    """Return the path of the index, or of `plan`'s deck, in the first of `languages`.

    Editions that the folder already holds are built too. Nothing is written until all has run.
    """
    notebooks, site = notebooks.resolve(), SiteFolder(folder.resolve())
    editions = read_editions(notebooks, [*languages, *site.languages])
    _check_notebooks(editions, notebooks)
    own_plans = plans_in(notebooks / "plans") + ([read_plan(plan)] if plan else [])
    site.require_free(_foreseen_names(editions, own_plans))
    if not solutions:
        site.require_no_solutions_left()
    for own in own_plans:
        check_names(own, editions, notebooks)

    with ThreadPoolExecutor(1) as background:
        shared = background.submit(_shared_files)
        every = (pair for edition in editions for pair in edition.notebooks.items())
        run_all([(where_it_runs(path, notebooks), book) for path, book in every], notebooks)
    files = {name: text.encode() for name, text in shared.result().items()}
    links = [links_of(edition, editions, notebooks) for edition in editions]
    for edition, its_links in zip(editions, links, strict=True):
        with speaking(edition.language):
            files |= _add_lessons(edition, its_links, solutions)
    glossary = _read_glossary(notebooks / GLOSSARY, links[0], solutions)
    for remark in add_decks(editions, own_plans):
        _tell(remark)

    for edition, its_links in zip(editions, links, strict=True):
        with speaking(edition.language):
            texts = documents(edition, editions, glossary)
            files |= {edition.prefix + name: text.encode() for name, text in texts.items()}
            files |= {name: _linked_file(path, solutions) for name, path in its_links.files.items()}
    site.write(files)
    if dropped := [link for its_links in links for link in its_links.dropped]:
        _tell(
            f"These links are shown as plain text. Their files are not in {notebooks}, "
            "are hidden, or hold the homework's solutions:\n  " + "\n  ".join(dropped)
        )
    return site.path / _name_to_open(editions, languages, plan)


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _check_notebooks(editions: list[Edition], notebooks: Path) -> None:
    if not any(edition.notebooks for edition in editions):
        raise PublishError(f"{notebooks} is not a folder with notebooks (*.ipynb) in it.")
    for edition in editions[1:]:
        if not edition.notebooks:
            _tell(
                f"The edition {edition.prefix} has only an index, since the catalogues translate "
                f"none of these notebooks. Put translated ones in {notebooks / edition.prefix}."
            )


def _foreseen_names(editions: list[Edition], own_plans: list[Plan]) -> list[str]:
    """Enough of the site's files to stop early, before the runs, if another site is in the way."""
    names = [deck_name(plan.source) for plan in own_plans]
    for edition in editions:
        own = [INDEX, *map(page_name, edition.notebooks), *map(deck_name, edition.notebooks)]
        names += [edition.prefix + name for name in own]
    return names


def _shared_files() -> dict[str, str]:
    """HoloViews is slow to import, so that happens here, while the kernels run."""
    from lessons.publish.shared import shared_files

    return shared_files()


def _add_lessons(edition: Edition, links: Links, solutions: bool) -> dict[str, bytes]:
    """Read the edition's notebooks, which have run. Returns their files for download."""
    downloads = {}
    for source, notebook in edition.notebooks.items():
        public = public_part(notebook, source.stem, solutions=solutions)
        lesson = recall_or_read(source, public.notebook, links, solutions=solutions)
        edition.lessons[source.stem] = lesson
        downloads[edition.prefix + download_name(source)] = public.download()
        if public.cut:
            where = f"{edition.prefix}{source.name}, cell {', '.join(map(str, public.cut))}"
            _tell(f"May hold an answer, so cut or left out: {where}")
    return downloads


def _read_glossary(source: Path, links: Links, solutions: bool) -> Lesson | None:
    if not source.is_file():
        return None
    cell = new_markdown_cell(source.read_text(encoding="utf-8-sig"), id="glossary")
    notebook = new_notebook(cells=[cell])
    public = public_part(notebook, source.stem, solutions=solutions)
    return recall_or_read(source, public.notebook, links, solutions=solutions)


def _linked_file(path: Path, solutions: bool) -> bytes:
    if path.suffix == ".ipynb":
        return public_part(read_notebook(path), path.stem, solutions=solutions).download()
    return path.read_bytes()


def _name_to_open(editions: list[Edition], languages: Sequence[str], plan: Path | None) -> str:
    wanted = next((e for e in editions if e.language in languages[:1]), editions[0])
    if not plan:
        return wanted.prefix + INDEX
    holder = next(edition for edition in [wanted, *editions] if plan.stem in edition.decks)
    if holder is not wanted:
        _tell(f"{plan.name} names lessons or sections that the {wanted.language} edition lacks.")
    return holder.prefix + deck_name(plan)
