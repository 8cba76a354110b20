"""start.py with a real environment, and stand-ins for pip and uv, so that no network is needed."""

import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

import start


class Clone:
    def __init__(self, root):
        self.root = root
        self.installs = []
        self.commands = []
        self.pip_outcome = 0
        self.uv_works = True
        self.pip_config = ""
        self.real_run = subprocess.run

    @property
    def packages(self):
        return next(self.root.glob(".venv/[Ll]ib/**/site-packages"))

    def run(self, command, **options):
        if "config" in command:
            return subprocess.CompletedProcess(command, 0, self.pip_config)
        if command[-1] == "uv":
            return subprocess.CompletedProcess(
                command, int(not self.uv_works or self.pip_outcome != 0)
            )
        if "install" in command:
            self.installs.append(command)
            self.environment = options.get("env")
            if self.pip_outcome is KeyboardInterrupt:
                raise KeyboardInterrupt
            return subprocess.CompletedProcess(command, self.pip_outcome)
        if "ensurepip" in command:
            return subprocess.CompletedProcess(command, 0)
        return self.real_run(command, **options)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = Clone(tmp_path / "my 课程")
    clone.root.mkdir()
    shutil.copy(start.ROOT / "pyproject.toml", clone.root)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start, "PYTHON", clone.root / start.PYTHON.relative_to(start.ROOT))
    monkeypatch.setattr(start, "VENV", clone.root / ".venv")
    monkeypatch.setattr(start, "ROOT", clone.root)
    monkeypatch.setattr(start, "hand_over", lambda command: clone.commands.append(command[2:]))
    monkeypatch.setattr(start, "compile_in_background", lambda: None)
    monkeypatch.setattr(subprocess, "run", clone.run)
    return clone


def test_installs_once_and_passes_arguments_on(clone):
    start.main([])
    start.main(["--no-browser"])
    start.main(["site", "out"])
    assert len(clone.installs) == 1
    assert [command[1:] for command in clone.commands] == [
        ["lab"],
        ["lab", "--no-browser"],
        ["site", "out"],
    ]
    assert Path.cwd() == clone.root


def test_each_command_adds_only_its_own_extras(clone):
    for command in ("lab", "test", "refresh", "benchmarks", "test"):
        start.main([command])
    assert [("nbval" in pip, "fast-histogram" in pip) for pip in clone.installs] == [
        (False, False),
        (True, False),
        (False, True),
    ]


def test_all_that_a_command_lacks_is_installed_in_one_go(clone):
    for command in ("benchmarks", "test", "lab"):
        start.main([command])
    [install] = clone.installs
    assert {"--editable", "nbval", "fast-histogram"} <= set(install)


@pytest.mark.parametrize("outcome", [1, KeyboardInterrupt])
def test_an_unfinished_install_is_done_over(clone, outcome):
    clone.pip_outcome = outcome
    with pytest.raises(SystemExit, match="again"):
        start.main([])
    assert clone.commands == []
    for name in ("whole.dist-info/INSTALLER", "half.dist-info/METADATA"):
        (clone.packages / name).parent.mkdir()
        (clone.packages / name).touch()
    clone.pip_outcome = 0
    start.main([])
    start.main([])
    assert len(clone.installs) == 2
    assert [path.name for path in clone.packages.iterdir()] == ["whole.dist-info"]


def test_extras_that_fail_offline_leave_the_course_working(clone):
    start.main([])
    clone.pip_outcome = 1
    with pytest.raises(SystemExit):
        start.main(["test"])
    start.main([])
    assert clone.commands == [["lessons.cli", "lab"]] * 2


def test_changed_dependencies_or_a_lost_python_install_again(clone):
    start.main([])
    project = clone.root / "pyproject.toml"
    project.write_text(project.read_text().replace('"numpy>=', '"numpy<99,>='))
    start.main([])
    start.PYTHON.unlink()
    start.main([])
    assert len(clone.installs) == 3
    assert start.environment_runs()


def test_the_checkout_is_importable_in_any_locale(clone):
    start.main([])
    (clone.packages / "_density_lessons.pth").write_text(str(clone.root), encoding="utf-8")
    (clone.root / "dists.py").write_text("")
    start.link_relatively()
    command = [start.PYTHON, "-I", "-c", "import dists"]
    assert subprocess.run(command, env=os.environ | {"LC_ALL": "C"}).returncode == 0


def test_kernels_find_the_checkout_where_icloud_hides_the_pth_file(clone, monkeypatch):
    (clone.root / "lessons").mkdir()
    for name in ("lessons/__init__.py", "dists.py"):
        (clone.root / name).touch()
    start.main([])
    monkeypatch.setattr(start, "sys", SimpleNamespace(platform="darwin"))
    start.link_relatively()
    start.link_relatively()
    assert not list(clone.packages.glob("*.pth"))
    assert subprocess.run([start.PYTHON, "-I", "-c", "import dists, lessons"]).returncode == 0


def test_uv_follows_pips_settings_and_shows_no_password(clone, monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", "https://other.example")
    clone.pip_config = (
        ":env:.index-url='https://me:secret@mirror.example/simple'\n"
        "global.cache-dir='scratch'\n"
        "global.progress-bar='off'\n"
        "download.no-index='true'\n"
        "global.find-links='\\nwheels\\nmore'\n"
        "global.index-url='https://old.example/simple'\n"
    )
    start.main([])
    [command] = clone.installs
    assert command[2] == "uv"
    assert "secret" not in " ".join(command)
    assert {name: value for name, value in clone.environment.items() if name[:3] == "UV_"} == {
        "UV_INDEX_URL": "https://me:secret@mirror.example/simple",
        "UV_FIND_LINKS": "wheels,more",
        "UV_CACHE_DIR": "scratch",
    }


@pytest.mark.parametrize(
    ("config", "uv_works"), [("global.client-cert='me.pem'", True), ("", False)]
)
def test_pip_installs_when_uv_cannot(clone, config, uv_works):
    clone.pip_config, clone.uv_works = config, uv_works
    start.main([])
    [command] = clone.installs
    assert command[2] == "pip"
    assert "--prefer-binary" in command


def test_a_mistyped_command_installs_nothing(clone):
    with pytest.raises(SystemExit, match="no command 'tests'"):
        start.main(["tests"])
    assert not (clone.root / ".venv").exists()
