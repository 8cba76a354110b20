import pytest

from tests.jupyterlab.driver import LabWindow
from tests.support.browser import offline_visit
from tests.support.lab import running_lab


@pytest.fixture(scope="package")
def lab():
    with running_lab("--expose-app-in-browser") as lab:
        yield lab


@pytest.fixture(scope="module")
def visit(browser):
    """JupyterLab takes seconds to load, so the tests share a page, as a student's notebooks do."""
    with offline_visit(browser) as visit:
        yield visit


@pytest.fixture
def window(lab, visit):
    visit.errors.clear()
    visit.outside_requests.clear()
    window = LabWindow(lab, visit.page)
    yield window
    window.close_all()
