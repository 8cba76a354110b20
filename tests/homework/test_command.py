"""`density-lessons homework`, and the other commands beside its folder."""

import shutil
import subprocess
import sys
import zipfile
from contextlib import nullcontext

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_markdown_cell, new_notebook

from lessons import workspace
from lessons.cli import main
from tests.support.notebooks import ROOT

SOURCE, RELEASE = (f"{part}/homework1/homework1.ipynb" for part in ("source", "release"))
SECRET = b"she chose the bar after looking"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "notebooks" / "tarea 作业"
    main(["homework", str(folder)])
    assert SECRET in (folder / SOURCE).read_bytes()
    return folder


def test_it_works_from_a_wheel_without_nbgrader(course, tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    code = (
        "import sys; sys.modules['nbgrader'] = None; from lessons import cli;"
        "cli.main(['homework']); print(cli.__file__)"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=installed, text=True)
    assert said.splitlines()[-1] == str(installed / "lessons" / "cli.py")
    assert contents(installed / "my-homework") == contents(course)
    assert len(contents(course)) == 9


def test_it_overwrites_nothing_and_restores_what_is_missing(course, capsys):
    edited = ["nbgrader_config.py", SOURCE, "release/homework2/homework2.ipynb"]
    for name in edited:
        (course / name).write_bytes(b"mine \xff")
    before = contents(course)
    shutil.rmtree(course / "source/homework3")
    main(["homework", str(course)])
    assert contents(course) == before
    kept = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Kept")]
    assert kept == [f"Kept your own {course / name}" for name in edited]


def test_a_changed_set_does_not_get_our_students_version(course, capsys):
    (course / SOURCE).write_text("other problems")
    (course / RELEASE).unlink()
    main(["homework", str(course)])
    assert not (course / RELEASE).exists()
    assert "nbgrader generate_assignment homework1" in capsys.readouterr().out


def test_a_file_in_the_folders_place_is_refused(course):
    with pytest.raises(SystemExit, match="density-lessons: .*nbgrader_config.py"):
        main(["homework", str(course / "nbgrader_config.py")])


@pytest.fixture
def notebooks(course):
    """The course is inside, one set lies beside the lesson, and the lesson links to everything."""
    folder = course.parent
    shutil.copy(course / SOURCE, folder / "set.ipynb")
    shutil.copy(course / SOURCE, course / "feedback.html")
    targets = ["set.ipynb", *(f"{course.name}/{name}" for name in contents(course))]
    links = "\n\n".join(f"[link](<{target}>)" for target in targets)
    lesson = new_notebook(cells=[new_markdown_cell(f"# Lesson\n\nA sentence.\n\n{links}")])
    nbformat.write(lesson, folder / "lesson.ipynb")
    (folder / "glossary.md").write_text("# Glossary")
    return folder


@pytest.mark.parametrize("command", ["copy", "lab"])
def test_the_students_copies_hold_no_homework(command, notebooks, tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "NOTEBOOKS", notebooks)
    monkeypatch.setattr("os.environ", {"JUPYTER_DATA_DIR": str(tmp_path / "jupyter")})
    monkeypatch.setattr("lessons.lab.LabApp.initialize_server", lambda flags: sys.exit("started"))
    with pytest.raises(SystemExit, match="started") if command == "lab" else nullcontext():
        main([command, str(tmp_path / "student")])
    assert contents(tmp_path / "student").keys() == {
        "lesson.ipynb",
        "glossary.md",
        workspace.RECORD,
    }


def test_a_site_holds_the_students_version_but_no_solution(notebooks, course, tmp_path, capsys):
    main(["site", str(tmp_path / "site"), "--notebooks", str(notebooks)])
    site = contents(tmp_path / "site")
    assert f"files/{course.name}/{RELEASE}" in site
    assert [name for name, content in site.items() if SECRET in content] == []
    assert [name for name in site if "/source/" in name] == []
    said = capsys.readouterr().err
    assert "left out: set.ipynb" in said
    assert f"  lesson.ipynb: {course.name}/{SOURCE}" in said
