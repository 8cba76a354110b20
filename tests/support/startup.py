"""Makes each test process start sooner. pyproject.toml loads this before any other plug-in."""

import gc
import os
import sys

# As in lessons/cli.py: over a second goes to this grammar, which Jupyter never uses.
sys.modules.setdefault("rfc3987_syntax", None)
# Some seventy Pythons start, and each would compile the course again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["OMP_NUM_THREADS"] = "1"  # the workers already fill the cores
gc.set_threshold(100_000)  # most of what the tests make stays alive, or holds no cycle


def pytest_collection_finish():
    gc.freeze()
