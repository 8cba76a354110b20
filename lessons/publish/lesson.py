"""A notebook, as the blocks that its page, its handout and its slides are made of."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Heading:
    level: int
    html: str
    text: str  # mathematics stays as it was typed
    anchor: str


@dataclass(frozen=True)
class Figure:
    name: str  # of the file that holds its frames
    tag: str
    packed: str


@dataclass(eq=False)
class Block:
    """A code cell, or the part of a Markdown cell from one heading to the next."""

    role: str  # text, predict, try, notice, trap, answer or exercise; code, stub or setup
    slide_type: str
    body: str = ""
    heading: Heading | None = None
    outputs: list[str | Figure] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # by which a plan picks it, besides headings
    tags: list[str] = field(default_factory=list)
    settings: list[dict[str, Any]] = field(default_factory=list)  # of its figure, for handouts
    hints: list[str] = field(default_factory=list)
    solutions: list[str] = field(default_factory=list)
    key: str = ""  # the checker's verdicts, if the answer is a number or a choice
    blank: str = ""  # the unanswered stub, if the answer is code
    section: Heading | None = None
    subsection: Heading | None = None
    exercise: Heading | None = None
    place: str = ""  # the same in every edition, since a cell keeps its id

    @property
    def figures(self) -> list[Figure]:
        return [output for output in self.outputs if isinstance(output, Figure)]

    @property
    def printed(self) -> str:
        return "".join(output for output in self.outputs if isinstance(output, str))

    @property
    def is_picture(self) -> bool:
        return bool(self.figures) or "<img " in self.printed

    @property
    def is_help(self) -> bool:
        return self.role == "answer" or self.slide_type == "notes" or "solution" in self.tags

    @property
    def is_exercise(self) -> bool:
        return self.role == "stub" or self.exercise is not None


@dataclass(eq=False)
class Lesson:
    source: Path
    title: Heading
    summary: str
    blocks: list[Block]
    is_model_translated: bool = False
    translations: dict[str, str] = field(default_factory=dict)  # other editions' headings, to ours

    @property
    def sections(self) -> list[Heading]:
        return [b.heading for b in self.blocks if b.heading and b.heading.level == 2]

    @property
    def figures(self) -> list[Figure]:
        return [figure for block in self.blocks for figure in block.figures]

    @property
    def tasks(self) -> list[list[Block]]:
        """The blocks of each exercise, but for any that help with it."""
        asking = (b for b in self.blocks if b.is_exercise and not b.is_help)
        return [list(blocks) for _, blocks in groupby(asking, lambda block: block.exercise)]
