"""Forks the tests' kernels from one process that has already imported the libraries.

Those imports take longer than most notebooks. Each kernel is still a real one, in a process of its
own, and imports the course's code itself. Only Linux can fork safely after such imports.
"""

import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

LAUNCHER = str(Path(__file__).with_name("forked"))
LIBRARIES = [
    "ipykernel.kernelapp",
    "holoviews.plotting.bokeh",
    "scipy.stats",
    "sklearn.neighbors",
]


@contextmanager
def forked_kernels(folder):
    """Meanwhile, any kernel that this process or one of its children starts is a fork."""
    if sys.platform != "linux":
        yield
        return
    address = str(folder / "kernels")
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        command = [sys.executable, "-P", __file__, str(listener.fileno())]
        server = subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], start_new_session=True
        )
    os.environ["KERNEL_SERVER"] = address
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [LAUNCHER, os.getenv("PYTHONPATH")]))
    with server:
        try:
            yield
        finally:
            server.kill()  # it may be stuck in an import


def unforked_environment():
    """For a program whose kernels must start just as a user's do."""
    folders = os.getenv("PYTHONPATH", "").split(os.pathsep)
    return os.environ | {"PYTHONPATH": os.pathsep.join(f for f in folders if f != LAUNCHER)}


def _reap(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _next_launcher(listener):
    if sys.stdin in select.select([listener, sys.stdin], [], [])[0]:
        os._exit(0)  # the tests have ended, in whatever way
    return listener.accept()[0]


def _wait_for_launcher():
    """Returns only in a fork, with the connection to the launcher that asked for it."""
    with socket.socket(fileno=int(sys.argv[1])) as listener:
        launcher = _next_launcher(listener)  # many runs need no kernel, and so no library
        gc.disable()
        for library in LIBRARIES:
            import_module(library)
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGCHLD, _reap)
        while os.fork():
            launcher.close()
            launcher = _next_launcher(listener)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    return launcher


def _become_kernel(launcher):
    os.setsid()
    for number, stream in enumerate(socket.recv_fds(launcher, 1, 3)[1]):
        os.dup2(stream, number)
    messages = launcher.makefile("rb")
    request = json.loads(messages.readline())
    sys.argv = request["arguments"]
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["environment"])

    def follow_launcher():
        while messages.read(1):
            os.killpg(0, signal.SIGINT)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=follow_launcher, daemon=True).start()
    import_module("ipykernel.kernelapp").launch_new_instance()


if __name__ == "__main__":
    _become_kernel(_wait_for_launcher())
