"""Hands the outputs of nbval's runs to the site's cache, so that each notebook runs only once.

nbval itself runs and compares as ever. The build runs any notebook that nbval has not finished.
"""

from copy import deepcopy

from nbval.plugin import IPyNbCell

from lessons.publish.runs import Run, data_digest
from tests.support.notebooks import NOTEBOOKS, code_cells

_outputs = {}


def pytest_runtest_makereport(item, call):
    if not isinstance(item, IPyNbCell) or call.when != "call":
        return
    if call.excinfo and str(call.excinfo.value) != "Cell outputs differ":
        return
    outputs = _outputs.setdefault(item.path, [])
    outputs.append(item.test_outputs)
    if item.path in NOTEBOOKS and len(outputs) == len(code_cells(item.parent.nb)):
        notebook, folder = deepcopy(item.parent.nb), item.path.parent
        for cell, own in zip(code_cells(notebook), _outputs.pop(item.path), strict=True):
            cell.outputs = own
        Run(item.path, notebook, folder, data_digest(folder)).keep(states={})
