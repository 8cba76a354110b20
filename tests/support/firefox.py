"""Debian's Firefox, driven over WebDriver BiDi: Playwright drives only a build of its own."""

import json
import re
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from websocket import create_connection

PATIENCE_SECONDS = 180
# One process for pages and no start page: the others take longer to start than the tests run.
PREFERENCES = {
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "extensions.webextensions.remote": False,
    "network.process.enabled": False,
    "layout.frame_rate": 20,
}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def launch_firefox():
    """Yield a `Tab`. Firefox is offline, which leaves it files and this computer's servers."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines), encoding="utf-8")
        command = [find_firefox(), "--headless", "--offline", "--no-remote", "--profile", profile]
        command += ["--remote-debugging-port=0"]
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as firefox:
            try:
                found = (re.search(r"listening on (ws://\S+)", line) for line in firefox.stderr)
                address = next(filter(None, found))[1] + "/session"
                socket = create_connection(address, PATIENCE_SECONDS, suppress_origin=True)
                with closing(socket):
                    yield Tab(socket)
            finally:
                firefox.terminate()


class Tab:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, count(), []
        self.send(
            "session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}}
        )
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 800}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def send(self, method, **params):
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, condition):
        loop = f"while (!({condition})) await new Promise(requestAnimationFrame)"
        self.evaluate(f"(async () => {{ {loop} }})()")

    def drag(self, start, end):
        """With the mouse. From a place to itself, this is a click."""
        start, end = (
            {"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act({"type": "pointer", "id": "mouse", "actions": [start, down, end, up]})

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self._act({"type": "key", "id": "keyboard", "actions": strokes})

    def _act(self, actions):
        self.send("input.performActions", context=self.context, actions=[actions])
