import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lessons.publish import PublishError
from lessons.publish.execute import _Client, run_notebook
from tests.publish.lecture import markdown, write_notebook
from tests.support.kernels import unforked_environment


def test_runs_in_this_python_beside_its_data_and_leaves_no_trace(tmp_path, monkeypatch):
    other_kernel = tmp_path / "jupyter" / "kernels" / "python3" / "kernel.json"
    other_kernel.parent.mkdir(parents=True)
    other_kernel.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    source = """import sys, pathlib
print(sys.executable, flush=True)
print(pathlib.Path("data.csv").read_text())
for name in ("data.csv", "figure.html"): pathlib.Path(name).write_text("new");"""
    path = write_notebook(tmp_path / "course" / "a.ipynb", new_code_cell(source))
    data = path.with_name("data.csv")
    data.write_text("3.6")
    [cell] = run_notebook(path).cells
    assert [output.text for output in cell.outputs] == [f"{sys.executable}\n3.6\n"]
    assert cell.metadata == {}
    assert data.read_text() == "3.6"
    assert set(path.parent.iterdir()) == {path, data}


def test_a_dead_kernel_names_the_cell(tmp_path):
    path = write_notebook(
        tmp_path / "a.ipynb", markdown("A"), new_code_cell("import os; os._exit(1)")
    )
    with pytest.raises(PublishError, match="a.ipynb, cell 2"):
        run_notebook(path)


def test_a_kernel_that_cannot_start_says_why(tmp_path, monkeypatch):
    """On Linux, this also shows that a failed fork of `tests.support.kernels` ends its launcher."""
    path = write_notebook(tmp_path / "a.ipynb", new_code_cell("1"))
    settings = tmp_path / "ipython" / "profile_default" / "ipython_kernel_config.py"
    settings.parent.mkdir(parents=True)
    settings.write_text('c.IPKernelApp.kernel_class = "no_such.Kernel"')
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    with pytest.raises(PublishError, match="(?s)a.ipynb did not start.*no_such"):
        run_notebook(path)


@pytest.mark.parametrize("content", [b"", b"<<<<<<< HEAD", b"[]", b"{}", b"\xff\xfe"])
def test_a_damaged_notebook_is_named(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(PublishError, match="a.ipynb is not a notebook"):
        run_notebook(tmp_path / "a.ipynb")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send this signal to one process")
def test_ctrl_c_stops_the_build_without_a_traceback(tmp_path):
    press = "import os, signal, time; os.kill(os.getppid(), signal.SIGINT); time.sleep(60)"
    write_notebook(tmp_path / "a.ipynb", new_code_cell(press))
    command = [sys.executable, "-m", "lessons.cli", "site", tmp_path, "--notebooks", tmp_path]
    stopped = subprocess.run(
        command, env=unforked_environment(), capture_output=True, encoding="utf-8"
    )
    assert stopped.stderr.endswith("interrupted.\n")
    assert "Traceback" not in stopped.stderr
    assert not (tmp_path / "index.html").exists()


def test_a_kernel_may_be_stopped_by_two_threads_at_once():
    client = _Client(new_notebook(), shutdown_kernel="immediate")
    with client.setup_kernel(), ThreadPoolExecutor(2) as threads:
        manager = client.km
        for stop in [threads.submit(client._cleanup_kernel) for _ in range(2)]:
            stop.result()
    assert not manager.has_kernel


def test_an_error_while_displaying_fails_but_a_taught_error_does_not(tmp_path):
    taught = new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    unshowable = new_code_cell("class A:\n    def _repr_html_(self): raise KeyError\nA()")
    with pytest.raises(PublishError, match="(?s)a.ipynb, cell 2.*KeyError"):
        run_notebook(write_notebook(tmp_path / "a.ipynb", taught, unshowable))
