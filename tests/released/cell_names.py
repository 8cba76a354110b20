"""What the cells that `lessons.edit` writes take from the package.

Each release adds its own record: `python -m tests.released.cell_names VERSION`.
"""

import ast
import inspect
import json
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import numpy as np

import lessons
from dists import GaussianMixture
from lessons.estimators import KNN, Histogram, Parzen, get_kernel
from lessons.figures.cell import source_of
from lessons.figures.explore.table import read_table
from lessons.figures.generative_models import em, truths
from lessons.figures.source import Source
from lessons.theory import kernel
from tests.support.notebooks import NOTEBOOKS, topic

_SAMPLES, _NORMAL = np.array([0.0, 1, 3, 7]), GaussianMixture(0, 1)
_TABLE = read_table(_SAMPLES, bounds=None, period=None, counts=None)
# One object of each of our classes that the cells handle.
OBJECTS = {
    "a mixture": _NORMAL,
    "a histogram": Histogram(_SAMPLES, h=1),
    "a k-NN estimate": KNN(_SAMPLES, k=2),
    "a Parzen estimate": Parzen(_SAMPLES, h=1),
    "a kernel": get_kernel("gaussian"),
    "an error at a point": kernel.pointwise(_NORMAL, 0, 10, 1),
    "a source": Source(_SAMPLES),
    "a ruler": Source(_SAMPLES).ruler,
    "a table": _TABLE,
    "a sample": _TABLE.sample,
    "a truth in the plane": truths.SPIRAL,
    "a mixture from EM": em.first_guess(_SAMPLES[:, None], 2),
}


def member(owner, name):
    """Like `from module import name`, which also finds a module in a package."""
    if owner in OBJECTS:
        return getattr(OBJECTS[owner], name)
    return getattr(__import__(owner, fromlist=[name]), name)


def parameters(value):
    """A function's parameters, as in `x, h=, *, **`. Nothing for any other value."""
    if not callable(value):
        return None
    words = []
    for p in inspect.signature(value).parameters.values():
        if p.kind in (p.VAR_POSITIONAL, p.KEYWORD_ONLY) and "*" not in words:
            words.append("*")
        if p.kind is p.VAR_KEYWORD:
            words.append("**")
        elif p.kind is not p.VAR_POSITIONAL:
            words.append(p.name + "=" * (p.default is not p.empty))
    return ", ".join(words)


def _figure_functions():
    yield lessons.explore
    for path in NOTEBOOKS:
        module = import_module(f"lessons.figures.{topic(path)}")
        functions = (f for _, f in inspect.getmembers(module, inspect.isfunction))
        listed = getattr(module, "__all__", ())
        yield from (f for f in functions if f.__name__ in listed or f.__module__ == module.__name__)


def record():
    """For each module and object, the names that cells use, with their parameters."""
    used, attributes = defaultdict(set), set()
    for function in _figure_functions():
        nodes, modules = list(ast.walk(ast.parse(source_of(function)))), {}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module.startswith(("lessons", "dists")):
                for alias in node.names:
                    used[node.module].add(alias.name)
                    if inspect.ismodule(value := member(node.module, alias.name)):
                        modules[alias.asname or alias.name] = value.__name__
        for node in (node for node in nodes if isinstance(node, ast.Attribute)):
            if module := modules.get(ast.unparse(node.value)):
                used[module].add(node.attr)
            elif not hasattr(str, node.attr):
                attributes.add(node.attr)
    # A cell does not say of which class a value is, so each object answers for every attribute.
    used |= {name: attributes & set(dir(value)) for name, value in OBJECTS.items()}
    return {o: {name: parameters(member(o, name)) for name in used[o]} for o in used}


if __name__ == "__main__":
    text = json.dumps(record(), indent=1, sort_keys=True) + "\n"
    Path(__file__).with_name(f"cell-names-{sys.argv[1]}.json").write_text(text, encoding="utf-8")
