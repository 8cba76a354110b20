"""A plan's slides, in chapters, each slide with its place on the clock."""

import html
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from lessons.language import tr
from lessons.publish import PublishError
from lessons.publish.lesson import Figure, Lesson
from lessons.publish.markup import markdown_html
from lessons.publish.plan import Part, Plan
from lessons.publish.selection import blocks_of, lesson_of
from lessons.publish.slides import Slide, make_slides

# Estimates, in minutes. A part that has minutes shares them out in these proportions.
TEXT_MINUTES, FIGURE_MINUTES = 1, 1.5


@dataclass
class Chapter:
    title: str  # HTML
    slides: list[Slide]

    @property
    def minutes(self) -> float:
        return self.slides[-1].end - self.slides[0].start


@dataclass
class Deck:
    source: Path
    title: str  # HTML, like the summary
    summary: str
    lessons: list[Lesson]
    chapters: list[Chapter]

    @property
    def slides(self) -> list[Slide]:
        return [slide for chapter in self.chapters for slide in chapter.slides]

    @property
    def figures(self) -> list[Figure]:
        return list(dict.fromkeys(slide.figure for slide in self.slides if slide.figure))

    @property
    def minutes(self) -> int:
        return round(self.slides[-1].end)


def make_deck(plan: Plan, lessons: dict[str, Lesson]) -> Deck:
    used = [lesson_of(plan, part, lessons) for part in plan.parts]
    is_a_lesson = not plan.title and plan.source.stem == used[0].source.stem
    title = used[0].title.html if is_a_lesson else html.escape(tr(plan.title) or plan.source.stem)
    summary = html.escape(tr(plan.summary)) or (used[0].summary if is_a_lesson else "")
    opening = Slide("title", title, title, f"<p>{summary}</p>")
    if any(lesson.is_model_translated for lesson in used):
        notice = html.escape(tr("This edition is model-translated from the English."))
        opening.body += f'<p class="translated">{notice}</p>'
    chapters = [Chapter(title, [opening])]
    for part, lesson in zip(plan.parts, used, strict=True):
        slides = make_slides(lesson, blocks_of(plan, part, lesson))
        if not slides and not is_a_lesson:
            raise PublishError(f"{plan.source.name}: the part from {part.lesson} has no slides.")
        _time(slides, part, start=chapters[-1].slides[-1].end)
        if part.notes:
            holder = opening if is_a_lesson else slides[0]
            holder.notes.insert(0, str(markdown_html(tr(part.notes))))
        chapters += _chapters(slides, part)
    return Deck(plan.source, title, summary, list(dict.fromkeys(used)), chapters)


def _chapters(slides: list[Slide], part: Part) -> list[Chapter]:
    if not (part.title and slides):
        return [Chapter(name, list(run)) for name, run in groupby(slides, lambda s: s.section)]
    title = html.escape(tr(part.title))
    for slide in slides:
        slide.section = title
    return [Chapter(title, slides)]


def _minutes(slide: Slide) -> float:
    return FIGURE_MINUTES if slide.figure else TEXT_MINUTES


def _time(slides: list[Slide], part: Part, start: float) -> None:
    """Exercises are homework, and take no time, unless the part has nothing else."""
    has_teaching = not all(slide.is_exercise for slide in slides)
    estimates = [0 if slide.is_exercise and has_teaching else _minutes(slide) for slide in slides]
    for slide, estimate in zip(slides, estimates, strict=True):
        scale = part.minutes / sum(estimates) if part.minutes else 1
        slide.start, slide.end = start, start + scale * estimate
        start = slide.end
