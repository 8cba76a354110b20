import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.browser import find_chromium, launch_chromium, offline_visit
from tests.support.kernels import forked_kernels

pytest_plugins = ["tests.support.shared_runs"]


def pytest_collectstart(collector):
    # nbval compares each figure's numeric summary (text/plain), not its markup.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "text/markdown")


def pytest_configure(config):
    # The workers inherit this, so they share the notebooks' runs and leave the user's cache alone.
    if not hasattr(config, "workerinput"):
        shared = ExitStack()
        config.add_cleanup(shared.close)
        folder = Path(shared.enter_context(tempfile.TemporaryDirectory()))
        os.environ["XDG_CACHE_HOME"] = str(folder)
        shared.enter_context(forked_kernels(folder))


def pytest_collection_modifyitems(items):
    """The notebooks' runs serve later tests. Then the long files, so that no worker ends alone."""
    order = [".ipynb", "test_stock", "test_course_site", "jupyterlab", "translation", "homework"]

    def rank(item):
        file = item.nodeid.partition("::")[0]
        return next((n for n, name in enumerate(order) if name in file), len(order))

    items.sort(key=rank)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH.")
    # No test's page lives long enough to repay the work of JavaScript's optimising compilers.
    with launch_chromium("--js-flags=--max-opt=1") as browser:
        yield browser


@pytest.fixture
def visit(browser):
    with offline_visit(browser) as visit:
        yield visit
