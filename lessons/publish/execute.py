"""Run a notebook from top to bottom without touching its folder."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from lessons.files import read_record
from lessons.publish import PublishError
from lessons.publish.folder import MANIFEST
from lessons.publish.markup import without_colours


def read_notebook(path: Path) -> NotebookNode:
    return parse_notebook(path.read_bytes(), path.name)


def parse_notebook(content: bytes, name: str) -> NotebookNode:
    try:
        return nbformat.reads(content.decode(), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise PublishError(f"{name} is not a notebook that Jupyter can open.") from error


def run_notebook(path: Path) -> NotebookNode:
    """Return the notebook with fresh outputs, from a kernel of this interpreter."""
    notebook = read_notebook(path)
    run_watched(path, notebook, path.parent)
    return notebook


def run_watched(path: Path, notebook: NotebookNode, home: Path) -> list[str] | None:
    """Fill in the outputs. Return the files that they depend on, or None if more than files do.

    It runs in a scratch copy of `home`, a folder that holds `path`, so it can read the files there,
    and what it writes is thrown away. A failing cell raises `PublishError`.
    """
    started: list[int] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, report = Path(scratch, "notebooks").resolve(), Path(scratch, "read.json")
        log = Path(scratch, "kernel.log")  # its own messages, not the cells'
        beside = folder / path.parent.relative_to(home)
        beside.mkdir(parents=True)
        for name in material_in(home):
            if (home / name).is_dir():
                (folder / name).mkdir(exist_ok=True)
            else:
                shutil.copy2(home / name, folder / name)
        client = _Client(
            notebook,
            kernel_name=NATIVE_KERNEL_NAME,
            kernel_manager_class=_OwnKernelManager,
            resources={"metadata": {"path": str(beside)}},
            record_timing=False,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            on_cell_executed=lambda cell, **_: _fail_on_error_output(cell),
            on_cell_execute=lambda cell, cell_index: started.append(cell_index),
        )
        try:
            with log.open("wb") as messages, client.setup_kernel(stderr=messages):
                _tell_witness(client, "watch()")
                client.execute(cleanup_kc=False)
                _tell_witness(client, f"report({str(report)!r})")
        except (CellExecutionError, RuntimeError) as error:  # the second: a dead or silent kernel
            where = path.relative_to(home).as_posix()
            if started:
                failure = f"{where}, cell {started[-1] + 1}, failed.\n{error}"
            else:
                said = log.read_text(encoding="utf-8", errors="replace") or error
                failure = f"The kernel for {where} did not start.\n{said}"
            raise PublishError(without_colours(failure).strip()) from None
        read = read_record(report).get("files")
    return read and [
        os.path.relpath(f, beside) if Path(f).is_relative_to(folder) else f for f in read
    ]


def material_in(folder: Path) -> Iterator[Path]:
    """The files and folders that a notebook there can use, relative to it.

    Hidden files, broken links, environments and what a site's build wrote are left out.
    """
    built: set[Path] = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        built |= {Path(parent, name) for name in read_record(Path(parent, MANIFEST))}
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        yield from (Path(parent, name).relative_to(folder) for name in folders)
        for file in (Path(parent, name) for name in files if not name.startswith(".")):
            if file.is_file() and file not in built:
                yield file.relative_to(folder)


def _tell_witness(client: NotebookClient, call: str) -> None:
    assert client.kc is not None
    code = f"__import__('importlib').import_module('lessons.publish.witness').{call}"
    client.wait_for_reply(client.kc.execute(code, silent=True, store_history=False))


def _fail_on_error_output(cell: NotebookNode) -> None:
    """The kernel reports success for a cell whose figure fails only as it is displayed."""
    errors = [output for output in cell.outputs if output.output_type == "error"]
    if errors and "raises-exception" not in cell.metadata.get("tags", []):
        raise CellExecutionError.from_cell_and_msg(cell, errors[0])


class _Client(NotebookClient):
    """After Ctrl+C, Python's exit and the notebook's own thread both stop the kernel."""

    _stopping = threading.Lock()

    def _cleanup_kernel(self) -> None:
        with self._stopping:
            if self.km is not None:
                super()._cleanup_kernel()


class _OwnKernelManager(AsyncKernelManager):
    """Ignores installed kernels: a user's "python3" may belong to another environment."""

    def _kernel_spec_manager_default(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])
