"""What a student or a lecturer waits for."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_notebook

import lessons
from benchmarks.measure import best_time, print_table
from lessons.display import figure_bundle
from lessons.exercises.checker import Exercise, NumberExercise
from lessons.publish.execute import run_notebook
from tests.jupyterlab.driver import LabWindow
from tests.refresh import METADATA
from tests.support.browser import launch_chromium, offline_visit
from tests.support.lab import running_lab
from tests.support.notebooks import NOTEBOOKS, exercises_of, figure_outputs

BASELINE = 'import holoviews; holoviews.extension("bokeh")'
CELL_SECONDS = """jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => {
    const at = message => new Date(cell.metadata.execution?.[message] ?? 0) / 1000;
    return at("shell.execute_reply") - at("iopub.execute_input");
})"""


def run_all(lab, browser, name):
    """In JupyterLab, from a fresh, idle kernel: the seconds in all, and of the slowest figure."""
    with offline_visit(browser) as visit:
        notebook = LabWindow(lab, visit.page)
        notebook.open(name)
        notebook.wait_for_kernel()
        visit.page.evaluate(
            "jupyterapp.shell.currentWidget.content.notebookConfig.recordTiming = true"
        )
        visit.page.wait_for_timeout(1500)  # let JupyterLab finish typesetting
        seconds = best_time(notebook.run_all, repeats=1)
        cell_seconds = visit.page.evaluate(CELL_SECONDS)
        notebook.save()
    for session in lab.api("api/sessions"):
        lab.api(f"api/sessions/{session['id']}", "DELETE")
    saved = nbformat.read(lab.folder / name, as_version=4)
    figures = figure_outputs(saved)
    drawing = [
        taken
        for taken, cell in zip(cell_seconds, saved.cells, strict=True)
        if any(output in figures for output in cell.get("outputs", []))
    ]
    return seconds, max(drawing, default=0.0)


def slowest_check(path):
    exercises = [e for e in vars(exercises_of(path)).values() if isinstance(e, Exercise)]
    return max(
        best_time(partial(e.check, answer), repeats=1)
        for e in exercises
        for answer in (e.solution() if isinstance(e, NumberExercise) else e.solution, *e.mistakes)
    )


def notebook_rows(browser):
    with running_lab("--expose-app-in-browser") as lab:
        baseline = new_notebook(cells=[new_code_cell(BASELINE)], metadata=METADATA)
        nbformat.write(baseline, lab.folder / "baseline.ipynb")
        least = min(run_all(lab, browser, "baseline.ipynb")[0] for _ in range(3))
        headless = best_time(partial(run_notebook, lab.folder / "baseline.ipynb"), 3, budget=20)
        yield "only `hv.extension`", least, 1.0, 1.0, "", "", ""
        for path in NOTEBOOKS:
            seconds, figure = run_all(lab, browser, path.name)
            size = (lab.folder / path.name).stat().st_size / 1e6
            ratios = seconds / least, best_time(partial(run_notebook, path), 1) / headless
            yield path.stem, seconds, *ratios, figure, 1e3 * slowest_check(path), size


def explore_rows(folder):
    rng = np.random.default_rng(2)
    kinds = {
        "normal": lambda n: rng.normal(size=n),
        "Cauchy": rng.standard_cauchy,
        "rounded, offset": lambda n: 1.7e9 + rng.gamma(2, 5, n).round(),
        "two columns": lambda n: rng.standard_t(3, (n, 2)),
    }
    for name, draw in kinds.items():
        for n in (300, 1_000_000):
            samples = draw(n)
            shown = best_time(lambda s=samples: figure_bundle(lessons.explore(s)), repeats=1)
            figure = lessons.explore(samples)
            saved = best_time(partial(lessons.save, figure, folder / "figure.html"), repeats=2)
            yield name, f"{n:,}", shown, saved, len(figure_bundle(figure)["text/html"]) / 1e3


def command_rows(browser, folder):
    start = time.perf_counter()
    with running_lab("--expose-app-in-browser") as lab, offline_visit(browser) as visit:
        yield "`lab`, until the server answers", time.perf_counter() - start
        LabWindow(lab, visit.page).open(NOTEBOOKS[0].name)
        yield "`lab`, until the first notebook is open", time.perf_counter() - start
    copies = shutil.copytree(NOTEBOOKS[0].parent, folder / "copies")
    build = [sys.executable, "-m", "lessons.cli", "site", folder / "site", "--notebooks", copies]
    no_kept_runs = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    site = partial(subprocess.run, build, check=True, capture_output=True, env=no_kept_runs)
    yield "`site`", best_time(site, 1)
    for kind, edit in (("markdown", "\n\nOne more sentence."), ("code", "\n# One more line.")):
        lesson = nbformat.read(copies / "02_histogram.ipynb", as_version=4)
        next(cell for cell in lesson.cells if cell.cell_type == kind).source += edit
        nbformat.write(lesson, copies / "02_histogram.ipynb")
        yield f"`site` again, after editing a {kind} cell of lesson 2", best_time(site, 1)


def main():
    with tempfile.TemporaryDirectory() as scratch, launch_chromium() as browser:
        header = ["Notebook", "Run All (s)", "Ratio", "Ratio with no browser"]
        header += ["Slowest figure (s)", "Slowest check (ms)", "Saved (MB)"]
        print_table("Run All in JupyterLab", header, notebook_rows(browser))
        header = ["Data", "N", "`explore` and display (s)", "`save` (s)", "kB"]
        print_table("Your own data", header, explore_rows(Path(scratch)))
        print_table("Commands", ["Command", "Seconds"], command_rows(browser, Path(scratch)))


if __name__ == "__main__":
    main()
