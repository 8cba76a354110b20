"""Reads a notebook that has run, cell by cell, into a `Lesson`."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from lessons.publish.cells import slide_type_of, tags_of
from lessons.publish.lesson import Block, Figure, Heading, Lesson
from lessons.publish.links import Links
from lessons.publish.macros import Macros
from lessons.publish.markup import code_html, markdown_html, parse
from lessons.publish.outputs import is_setup, output_html, picture_address
from lessons.publish.roles import is_exercise, role_of
from lessons.publish.stubs import blank_stub
from lessons.translation.editions import NOTICE


def read_lesson(source: Path, notebook: NotebookNode, links: Links, *, solutions: bool) -> Lesson:
    reader = _Reader(source, links, solutions)
    cells = [cell for cell in notebook.cells if cell.get("id") != NOTICE]  # a site has its own
    blocks = [block for cell in cells for block in reader.blocks(cell)]
    title, summary = Heading(1, html.escape(source.stem), source.stem, "title"), ""
    if blocks and blocks[0].heading and blocks[0].heading.level == 1:
        title, opening = blocks[0].heading, parse(blocks[0].body)
        if (first := opening.find()) and first.name == "p":
            summary = first.extract().decode_contents()
        blocks[0] = Block("text", blocks[0].slide_type, str(opening).strip(), place=blocks[0].place)
    _place_under_headings(blocks)
    return Lesson(source, title, summary, blocks, len(cells) < len(notebook.cells))


def _place_under_headings(blocks: list[Block]) -> None:
    """An exercise ends with its stub. A heading that is skipped heads no slide."""
    section = subsection = exercise = None
    waiting: list[Block] = []  # they belong to the exercise if a stub follows
    for block in blocks:
        if block.role == "exercise":
            block.exercise = exercise = block.heading
            waiting = []
        elif block.heading:
            exercise = None
            if block.slide_type == "skip":
                subsection = None
            elif block.heading.level == 3:
                subsection = block.heading
            else:
                section, subsection = block.heading, None
        elif exercise:
            waiting.append(block)
            if block.role in ("stub", "answer"):
                for part in waiting:
                    part.exercise = exercise
                exercise = None
        block.section, block.subsection = section, subsection


@dataclass
class _Reader:
    source: Path
    links: Links
    solutions: bool
    macros: Macros = field(default_factory=Macros)
    figure_count: int = 0

    def blocks(self, cell: NotebookNode) -> Iterator[Block]:
        if not cell.source.strip() or cell.cell_type == "raw":
            return
        blocks = self._prose(cell) if cell.cell_type == "markdown" else [self._code(cell)]
        for number, block in enumerate(blocks):
            block.place = f"{cell.id}-{number}" if "id" in cell else ""
            block.tags = tags_of(cell)
            block.names += [t.removeprefix("name:") for t in block.tags if t.startswith("name:")]
            yield block

    def _prose(self, cell: NotebookNode) -> Iterator[Block]:
        soup = markdown_html(cell.source)
        if "attachment:" in cell.source:
            for image in soup.select('img[src^="attachment:"]'):
                name = unquote(str(image["src"]).removeprefix("attachment:"))
                image["src"] = picture_address(cell.get("attachments", {}).get(name, {})) or name
        parts: list[tuple[Heading | None, list[Any]]] = [(None, [])]
        for node in self._for_site(soup).contents:
            if isinstance(node, Tag) and node.name in ("h1", "h2", "h3"):
                text, anchor = str(node["data-text"]), str(node["id"])
                parts.append((Heading(int(node.name[1]), node.decode_contents(), text, anchor), []))
            else:
                parts[-1][1].append(node)
        for heading, nodes in parts:
            body = "".join(n.decode() if isinstance(n, Tag) else n.output_ready() for n in nodes)
            if (body := body.strip()) or heading:
                yield Block(_prose_role(heading, body), slide_type_of(cell), body, heading)

    def _code(self, cell: NotebookNode) -> Block:
        role = "stub" if "exercise" in tags_of(cell) else "code"
        block = Block(role, slide_type_of(cell), code_html(cell.source, "python"))
        block.names = re.findall(r"\bfigures\.(\w+)\(", cell.source)
        block.settings = cell.metadata.get("handout", [])
        for output in cell.outputs:
            if is_setup(output):
                block.role = "setup"  # pages load the same script from one shared file
            else:
                self._add_output(block, self._for_site(output_html(output)))
        if block.key or block.solutions:
            block.role = "stub"
        if block.role == "stub" and not block.key:
            blank = blank_stub(cell.source, self.source.stem)
            is_one_gap = re.fullmatch(r"\w+ = \.\.\.(\s+\S+\.check\(\w+\))?", blank)
            block.blank = "" if is_one_gap else code_html(blank, "python")
        return block

    def _add_output(self, block: Block, soup: BeautifulSoup) -> None:
        for element in soup.select("[data-packed]"):
            self.figure_count += 1
            name = f"{self.source.stem}-{self.figure_count}"
            block.outputs.append(Figure(name, element.name, str(element.extract()["data-packed"])))
        hints, solutions = (soup.find_all("details", class_=kind) for kind in ("hint", "solution"))
        if verdict := soup.find("p", class_="verdict"):
            block.key = str(verdict.get("data-key", "")) if self.solutions else ""
        if verdict or hints or solutions:  # a verdict on the author's cell tells a reader nothing
            block.hints += map(str, hints)
            block.solutions += map(str, solutions)
        elif markup := str(soup).strip():
            block.outputs.append(markup)

    def _for_site(self, soup: BeautifulSoup) -> BeautifulSoup:
        for tag in soup.find_all():
            classes = tag.get_attribute_list("class")
            if tag.name == "details" and not self.solutions and "public" not in classes:
                tag.extract()
            elif tag.name == "table":
                tag.wrap(soup.new_tag("div", attrs={"class": "table"}))
            elif "math" in classes:
                self.macros.apply(tag)
        self.links.rewrite(soup, self.source)
        return soup


def _prose_role(heading: Heading | None, body: str) -> str:
    if heading and is_exercise(heading.text):
        return "exercise"
    opener = re.match("<p><strong>([^<]*)", body)
    return role_of(html.unescape(opener[1])) if opener else "text"
