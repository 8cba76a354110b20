"""JupyterLab on the student's copies: on this computer only, and silent on the network."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from jupyter_core.application import NoStart
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from jupyterlab.labapp import LabApp

from lessons.not_run import advise_in_kernels
from lessons.workspace import prepare_folder

SETTINGS = {
    "ServerApp.ip": "127.0.0.1",
    "LabApp.news_url": "None",
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
    # The course uses neither Panel's server nor language servers, and both slow the start.
    "ServerApp.jpserver_extensions": "panel.io.jupyter_server_extension=False",
    "LanguageServerManager.autodetect": "False",
}


def open_lab(folder: Path, flags: list[str], language: str) -> None:
    first = prepare_folder(folder, language)
    # A "python3" kernel installed for the user belongs to some other environment.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    # Only a file can turn off plug-ins: Jupyter's news, and Panel's, which calls Panel's server.
    config = [str(Path(__file__).with_name("jupyter_config")), os.getenv("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config))
    advise_in_kernels(language)
    server = LabApp.initialize_server(lab_arguments(folder, first, flags))
    server.io_loop.add_callback(_show_way_in, server)
    with suppress(NoStart):  # a flag such as --show-config
        server.start()


def _show_way_in(server: ServerApp) -> None:
    """Jupyter hands the browser a file, because a token on its command line is open to all users.

    Snap browsers, WSL and Chromebooks cannot open that file. Only this user sees the terminal.
    """
    provider = server.identity_provider
    token = f"?token={provider.token}" if provider.token and provider.token_generated else ""
    address = url_path_join(server.connection_url, server.default_url.removeprefix(server.base_url))
    print(
        "\nIf the course does not open, or the browser says that a file cannot be read,\n"
        f"copy this address into the browser:\n\n    {address}{token}\n",
        flush=True,
    )


def lab_arguments(folder: Path, first: str, flags: list[str]) -> list[str]:
    """Our settings, then the user's flags. Jupyter refuses one given twice, so ours give way."""
    settings = SETTINGS | {
        "ServerApp.root_dir": str(folder),
        "LabApp.default_url": f"/lab/tree/{quote(first)}",
    }
    names = (flag.lstrip("-").partition("=")[0] for flag in flags if flag.startswith("-"))
    given = {LabApp.aliases.get(name, name) for name in names}
    return [f"--{name}={value}" for name, value in settings.items() if name not in given] + flags


def split_folder(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Tell FOLDER from JupyterLab's flags and their values.

    >>> split_folder(["--port", "9000", "--no-browser", "week 1"])
    ('week 1', ['--port', '9000', '--no-browser'])
    """
    is_value = False
    for index, word in enumerate(arguments):
        is_flag = word.startswith("-")
        if not is_flag and not is_value:
            return word, arguments[:index] + arguments[index + 1 :]
        is_value = is_flag and "=" not in word and word.lstrip("-") not in LabApp.flags
    return None, arguments
