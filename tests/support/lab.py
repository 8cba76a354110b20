"""The real `density-lessons lab`, on a folder of its own and apart from the user's Jupyter."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.kernels import unforked_environment

STARTUP_SECONDS = 120


@dataclass
class Lab:
    url: str  # ends with a slash
    token: str
    folder: Path
    log: Path

    @property
    def data_folder(self):
        return self.log.with_name("JUPYTER_DATA_DIR")

    def notebook_url(self, name):
        return f"{self.url}lab/tree/{quote(name)}?token={self.token}"

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(self.url + quote(path), headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.loads(response.read() or "null")


@contextmanager
def running_lab(*flags, folder=None):
    """Yield a `Lab` once it answers. `folder` defaults to a new temporary one."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        folder = folder or home / "my-lessons"
        names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = unforked_environment() | {name: str(home / name) for name in names}
        command = [sys.executable, "-m", "lessons.cli", "lab", str(folder), "--no-browser"]
        command += ["--allow-root", f"--port={_free_port()}", *flags]
        log = home / "lab.log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            yield _wait_for(server, home / "JUPYTER_RUNTIME_DIR", folder, log)
        finally:
            server.terminate()
            try:
                server.wait(30)
            finally:
                server.kill()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _wait_for(server, runtime, folder, log):
    deadline = time.monotonic() + STARTUP_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            [path] = runtime.glob("jpserver-*.json")
            announced = json.loads(path.read_bytes())
            lab = Lab(announced["url"], announced["token"], folder, log)
            lab.api("api/status")
            return lab
        except (ValueError, OSError):
            time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
