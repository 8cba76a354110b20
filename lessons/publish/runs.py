"""Keeps each notebook's last outputs, and gives them back while nothing that they need changes.

They are kept in the user's cache, not in the site, since they hold the solutions.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from functools import cache
from multiprocessing.pool import ThreadPool
from pathlib import Path

import nbformat
from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode
from tqdm import tqdm

from lessons.files import digest, read_record
from lessons.publish.cache import keep, record_path
from lessons.publish.execute import material_in, run_watched

MOST_KERNELS = 4  # each takes about 300 MB
# Editing one lesson must not run the others, so these count only for a notebook that opens them.
# Any other file counts for all, because compiled libraries open files where we cannot see it.
DOCUMENTS = (".ipynb", ".md", ".toml")

State = list[int] | None


def run_all(
    notebooks: list[tuple[Path, NotebookNode]], folder: Path | None = None
) -> list[NotebookNode]:
    """Fill in each notebook's outputs, as if it were at its path.

    Each can read what is in `folder`, which holds them all, or else what is beside it.
    """
    data = cache(data_digest)
    placed = ((path, notebook, folder or path.parent) for path, notebook in notebooks)
    runs = [Run(path, notebook, home, data(home)) for path, notebook, home in placed]
    state_of = cache(_state)  # the notebooks share thousands of modules
    if stale := [run for run in runs if run.cells and not run.recall(state_of)]:
        # This pool's threads are daemons, so Ctrl+C stops a build even in a cell that never ends.
        with ThreadPool(min(MOST_KERNELS, os.cpu_count() or 1)) as pool:
            list(tqdm(pool.imap(Run.execute, stale), total=len(stale), unit="notebook"))
    return [run.notebook for run in runs]


class Run:
    """A notebook, and its place in the cache."""

    def __init__(self, path: Path, notebook: NotebookNode, folder: Path, data: str) -> None:
        self.path, self.notebook, self.folder = path, notebook, folder
        self.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        code = [(cell.source, cell.metadata.get("tags", [])) for cell in self.cells]
        within = str(path.parent.relative_to(folder))
        key = json.dumps([sys.executable, os.getenv("PYTHONPATH"), data, within, code])
        self.record = record_path("runs", key)

    def recall(self, state_of: Callable[[str], State]) -> bool:
        kept = read_record(self.record)
        if not kept or kept["read"] != self._states(kept["read"], state_of):
            return False
        for cell, result in zip(self.cells, kept["cells"], strict=True):
            cell.update(nbformat.from_dict(result))
        with suppress(OSError):
            os.utime(self.record)
        return True

    def execute(self) -> None:
        start = time.time_ns()
        # Jupyter would leave the thread's loop open, and pyzmq warns about Windows' usual kind.
        with closing(ensure_event_loop(prefer_selector_loop=True)):
            read = run_watched(self.path, self.notebook, self.folder)
        if read is None:
            return
        states = self._states(read, _state)
        if any(state and max(state[:2]) >= start for state in states.values()):
            return  # a file changed under the run
        self.keep(states)

    def keep(self, states: dict[str, State]) -> None:
        """The notebook's present outputs hold for as long as these files have these states."""
        results = [
            {key: cell[key] for key in ("outputs", "execution_count")} for cell in self.cells
        ]
        keep(self.record, json.dumps({"read": states, "cells": results}).encode())

    def _states(self, names: Collection[str], state_of: Callable[[str], State]) -> dict[str, State]:
        folder = str(self.path.parent)
        return {name: state_of(os.path.join(folder, name)) for name in names}


def _state(path: str) -> State:
    """Changes with every write. The change time does so even if the writer keeps the date."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]


def data_digest(folder: Path) -> str:
    names = (name for name in material_in(folder) if name.suffix not in DOCUMENTS)
    files = (name for name in names if (folder / name).is_file())
    states = sorted((str(name), _state(str(folder / name))) for name in files)
    return digest(json.dumps(states).encode())
