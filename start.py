"""Open the course. The first run installs it into .venv, beside this file.

python start.py [JupyterLab's flags]    open the lessons in my-lessons
python start.py lab FOLDER [flags]      the same in another folder
python start.py copy [FOLDER]           copy the lessons, and start nothing
python start.py site [FOLDER]           build offline pages and slides
python start.py homework [FOLDER]       lay out the homework sets, for a lecturer
python start.py test [pytest's flags]   run the tests
python start.py refresh [NOTEBOOKS]     rewrite the notebooks' stored outputs
python start.py catalogues [LANGUAGES]  bring the translations' files up to date
python start.py benchmarks [NAMES]      print the benchmark tables

Add --help to a command for its flags, such as --language.
Relative paths start from the folder that holds this file.
"""

import ast
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - whichever Python the user has runs this file
    sys.exit("The course needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What follows `python -m`, and the extras of pyproject.toml that it needs.
COMMANDS = {
    "lab": (["lessons.cli", "lab"], []),
    "copy": (["lessons.cli", "copy"], []),
    "site": (["lessons.cli", "site"], []),
    "homework": (["lessons.cli", "homework"], []),
    "test": (["pytest", "--numprocesses=logical", "--maxprocesses=4"], ["test"]),
    "refresh": (["tests.refresh"], ["test"]),
    "catalogues": (["lessons.translation.catalogues"], []),
    "benchmarks": (["benchmarks"], ["test", "benchmarks"]),
}

# uv installs several times as fast as pip. These are pip's settings, under uv's names for them.
UV_NAMES = {
    "index-url": ["UV_INDEX_URL"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "find-links": ["UV_FIND_LINKS"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "constraint": ["UV_CONSTRAINT", "UV_BUILD_CONSTRAINT"],
    "cert": ["SSL_CERT_FILE"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
    "timeout": ["UV_HTTP_TIMEOUT"],
    "default-timeout": ["UV_HTTP_TIMEOUT"],
    "retries": ["UV_HTTP_RETRIES"],
    "cache-dir": ["UV_CACHE_DIR"],
    "no-cache-dir": ["UV_NO_CACHE"],
    "disable-pip-version-check": [],
    "prefer-binary": [],
    "progress-bar": [],
    "root-user-action": [],
    "require-virtualenv": [],
    "break-system-packages": [],
}


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    if not arguments or arguments[0].startswith("-"):
        arguments = ["lab", *arguments]
    command, *further = arguments
    if command not in COMMANDS:
        sys.exit(f"There is no command {command!r}.\n\n{__doc__}")
    module, extras = COMMANDS[command]
    os.chdir(ROOT)
    try:
        prepare(extras)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run the same command again to finish it.")
    hand_over([str(PYTHON), "-m", *module, *further])


def prepare(extras: list[str]) -> None:
    if not environment_runs():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    parts = {"course": project["dependencies"]}
    parts |= {extra: parts["course"] + project["optional-dependencies"][extra] for extra in extras}
    if missing := {part: needs for part, needs in parts.items() if not is_installed(part, needs)}:
        install(missing)
        compile_in_background()


def environment_runs() -> bool:
    """False also when the Python that the environment was made from has been removed."""
    try:
        return subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode == 0
    except OSError:
        return False


def stamp(part: str) -> Path:
    """It lists the part's requirements, and is written only when all of them are installed."""
    return VENV / f"installed-{part}.txt"


def is_installed(part: str, requirements: list[str]) -> bool:
    return stamp(part).exists() and stamp(part).read_text("utf-8").splitlines() == requirements


def install(parts: dict[str, list[str]]) -> None:
    names = " and ".join(parts)
    print(f"Installing the {names} packages into {VENV.name}. This happens once.", flush=True)
    arguments = []
    for part, requirements in parts.items():
        stamp(part).unlink(missing_ok=True)
        arguments += ["--editable", "."] if part == "course" else requirements
    forget_half_installed()
    ensurepip = [str(PYTHON), "-m", "ensurepip", "--default-pip"]
    if subprocess.run(ensurepip, stdout=subprocess.DEVNULL).returncode:
        sys.exit("This Python cannot set up pip. On Debian and Ubuntu, install python3-venv.")
    if not (install_with_uv(arguments) or install_with_pip(arguments)):
        sys.exit(
            "The install failed, and the lines above say why. If they speak of the connection, "
            "run this again with a network. If a package would not build, it may have no release "
            "for this Python on this computer: docs/install.md has other ways."
        )
    link_relatively()
    for part, requirements in parts.items():
        stamp(part).write_text("\n".join(requirements), "utf-8")


def install_with_pip(arguments: list[str]) -> bool:
    # The newest release may have no wheel for this computer, and would need a compiler.
    flags = ["--prefer-binary", "--no-compile", "--disable-pip-version-check"]
    forget_half_installed()
    return subprocess.run([str(PYTHON), "-m", "pip", "install", *flags, *arguments]).returncode == 0


def install_with_uv(arguments: list[str]) -> bool:
    """False, and the work is left to pip, if uv fails or cannot follow one of pip's settings."""
    settings = pip_settings()
    if settings.keys() - UV_NAMES.keys() or not install_with_pip(["--only-binary=uv", "uv"]):
        return False
    # In the environment, since a mirror's address may hold a password.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("UV_")}
    for setting, value in settings.items():
        separator = "," if setting == "find-links" else " "
        environment |= dict.fromkeys(UV_NAMES[setting], separator.join(value.split()))
    # As pip does, take the best release from any of the indexes.
    flags = ["--no-config", "--index-strategy=unsafe-best-match", "--only-binary=:all:"]
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--python", str(PYTHON), *flags]
    return subprocess.run([*uv, *arguments], env=environment).returncode == 0


def pip_settings() -> dict[str, str]:
    """What `pip install` would follow, from all of its files and from the environment."""
    listing = subprocess.run(
        [str(PYTHON), "-X", "utf8", "-m", "pip", "config", "list"],
        capture_output=True,
        encoding="utf-8",
    )
    listed = [line.partition("=") for line in listing.stdout.splitlines()]
    return {
        name.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # the later ones win
        for name, _, value in listed
        if name.startswith(section)
    }


def compile_in_background() -> None:
    """It takes longer than the install, and nothing has to wait for it."""
    packages = [str(folder) for folder in site_packages()]
    quiet = subprocess.DEVNULL
    subprocess.Popen([str(PYTHON), "-m", "compileall", *packages], stdout=quiet, stderr=quiet)


def site_packages() -> list[Path]:
    return [*VENV.glob("lib/*/site-packages"), *VENV.glob("Lib/site-packages")]


def forget_half_installed() -> None:
    """An installer would take such a package for a whole one. It writes INSTALLER last."""
    for details in [found for folder in site_packages() for found in folder.glob("*.dist-info")]:
        if not (details / "INSTALLER").exists():
            shutil.rmtree(details)


def link_relatively() -> None:
    """An absolute link to this folder breaks when it moves, or is not in the locale's alphabet."""
    for folder in site_packages():
        for link in folder.glob("*density_lessons.pth"):
            link.unlink()  # uv shares its files with its cache
            link.write_text(os.path.relpath(ROOT, folder), encoding="ascii")
        # iCloud marks the files of .venv as hidden, and Python skips a hidden .pth file.
        for name in ("lessons", "dists.py") if sys.platform == "darwin" else ():
            (folder / name).unlink(missing_ok=True)
            (folder / name).symlink_to(os.path.relpath(ROOT / name, folder))


def hand_over(command: list[str]) -> None:
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C is for the child to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
