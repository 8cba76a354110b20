"""Imports run one way."""

import ast
import subprocess
import sys
from importlib import import_module

import pytest

from tests.support.notebooks import ROOT

MATHEMATICS = {"theory", "estimators", "dists", "data"}
# Each part of the project, and the other parts that it may import.
MAY_IMPORT = {
    "dists": set(),
    "data": set(),
    "estimators": set(),
    "theory": {"estimators", "dists"},
    "language": set(),
    "display": {"files", "language"},
    "figures": {"display", "language", *MATHEMATICS},
    "exercises": {"language", *MATHEMATICS},
    "files": set(),
    "translation": {"files", "language"},
    "workspace": {"files", "language", "translation"},
    "not_run": {"language"},
    "jupyter_config": set(),
    "lab": {"workspace", "not_run"},
    "publish": {"files", "language", "translation", "display", "exercises"},
    "homework": {"files"},
    "cli": {"homework", "files", "language", "workspace", "lab", "publish"},
}
SOURCES = [
    ROOT / "dists.py",
    *sorted(ROOT.glob("lessons/*/**/*.py")),
    *ROOT.glob("lessons/[!_]*.py"),
]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(dotted):
    return dotted.removeprefix("lessons.").partition(".")[0]


def test_each_part_imports_only_what_lies_below_it():
    for path in SOURCES:
        part = part_of(".".join(path.relative_to(ROOT).parts))
        ours = {
            part_of(name) for name in imported_by(path) if name.startswith(("lessons", "dists"))
        }
        assert ours <= MAY_IMPORT[part] | {part}, path


@pytest.mark.parametrize(
    ("paths", "allowed"),
    [("lessons/estimators/**/*.py", {"numpy", "scipy", "lessons"}), ("start.py", set())],
)
def test_needs_no_other_library(paths, allowed):
    used = {name.partition(".")[0] for path in ROOT.glob(paths) for name in imported_by(path)}
    assert used - sys.stdlib_module_names == allowed


def test_the_estimators_load_no_plotting_library():
    code = "import sys, lessons.estimators; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"holoviews", "bokeh", "matplotlib", "pandas"} & set(loaded)


def test_the_users_cycles_are_still_collected_after_the_display_is_loaded():
    code = (
        "import gc, weakref; own = lambda: 0; own.cycle = own; watch = weakref.ref(own);"
        "import lessons.display; del own; gc.collect(); assert watch() is None"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize("name", ["course", "display", "gestures"])
def test_the_benchmarks_still_find_the_helpers_that_they_take_from_the_tests(name):
    assert callable(import_module(f"benchmarks.{name}").main)
