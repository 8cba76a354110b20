"""A rebuild runs only the notebooks whose outputs may have changed."""

import os

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessons.publish import cache, runs
from lessons.publish.execute import material_in
from lessons.publish.folder import SiteFolder


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds from each notebook's code, and returns what they print and which of them ran."""
    (tmp_path / "course").mkdir()
    ran, run_watched = [], runs.run_watched
    monkeypatch.setattr(cache, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(
        runs, "run_watched", lambda path, *rest: ran.append(path.stem) or run_watched(path, *rest)
    )

    def build(prose="", **sources):
        ran.clear()
        books = {
            tmp_path / "course" / f"{name}.ipynb": [new_markdown_cell(prose), new_code_cell(code)]
            for name, code in sources.items()
        }
        built = runs.run_all([(path, new_notebook(cells=cells)) for path, cells in books.items()])
        assert {book.cells[0].source for book in built} == {prose}
        return [book.cells[1].outputs[0].text.strip() for book in built], sorted(ran)

    return build


def test_only_the_notebook_with_new_code_runs_again(build):
    assert build(a="print(1)", b="print(2)") == (["1", "2"], ["a", "b"])
    assert build("New words", a="print(1)", b="print(2)") == (["1", "2"], [])
    assert build(a="print(1)", b="print(3)") == (["1", "3"], ["b"])


def test_any_file_that_it_reads_counts_wherever_it_is(build, tmp_path):
    files = [tmp_path / name for name in ("course/a.csv", "course/a.md", "far.csv", "package.py")]
    for file in files:
        file.write_text("1")
    code = f"""import sys; sys.path.append({str(tmp_path)!r}); import package
print(*(open(name).read() for name in ["a.csv", "a.md", {str(files[2])!r}]))"""
    assert build(a=code) == (["1 1 1"], ["a"])
    (tmp_path / "course" / "unread.md").write_text("1")
    assert build(a=code) == (["1 1 1"], [])
    for file, printed in zip(files, ["2 1 1", "2 2 1", "2 2 2", "2 2 2"], strict=True):
        before = file.stat()
        file.write_text("2")
        if os.name != "nt":  # as cp -p and rsync leave it; Windows keeps no change time
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert build(a=code) == ([printed], ["a"])


def test_a_notebook_that_calls_another_program_always_runs(build):
    code = "import os; print(os.system('exit 0'))"
    assert build(a=code) == build(a=code) == (["0"], ["a"])


def test_a_site_among_the_data_hides_only_its_own_files(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "d.csv").write_text("1")
    (tmp_path / ".env").write_text("secret")
    SiteFolder(tmp_path / "data").write({"index.html": b""})
    assert [name.as_posix() for name in material_in(tmp_path)] == ["data", "data/d.csv"]
