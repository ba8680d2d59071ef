"""Driving the system's Firefox over WebDriver BiDi, since Playwright can only drive its own build.

`Tab` has the few methods of Playwright's page that the tests use in both browsers.
"""

import base64
import json
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

KEYS = {"Space": " ", "Tab": "\ue004", "Enter": "\ue006", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
RESULT = """async (value, argument) =>
  JSON.stringify(await (typeof value === "function" ? value(argument) : value) ?? null)"""
CENTER = """(selector) => {
  const target = document.querySelector(selector);
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = target.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
}"""


class Tab:
    """Firefox's one tab. `errors` holds what its pages have thrown."""

    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self.keyboard = SimpleNamespace(press=self._press)
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def set_viewport_size(self, size):
        self._send("browsingContext.setViewport", context=self._context, viewport=size)

    def evaluate(self, script, argument=None):
        """Return the value of an expression or, if that is a function, of its call."""
        expression = f"({RESULT})((0, eval)({json.dumps(script)}), {json.dumps(argument)})"
        target = {"context": self._context}
        done = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def click(self, selector, delay=0):
        x, y = self.evaluate(CENTER, selector)
        self._perform(
            "pointer",
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pause", "duration": delay},
            {"type": "pointerUp", "button": 0},
        )

    def screenshot(self, path):
        picture = self._send("browsingContext.captureScreenshot", context=self._context)
        Path(path).write_bytes(base64.b64decode(picture["data"]))

    def _press(self, key):
        value = KEYS.get(key, key)
        self._perform("key", {"type": "keyDown", "value": value}, {"type": "keyUp", "value": value})

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=60))).get("id") != number:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply["message"]
        return reply["result"]


@contextmanager
def open_firefox():
    """Yield a tab of the system's Firefox, or None if there is none."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        yield None
        return
    from websockets.sync.client import connect

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            with connect(_address(Path(profile)), max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
            process.wait()


def _address(profile):
    """Return where the Firefox with this profile listens, once it does."""
    for _ in range(1200):
        try:
            server = json.loads((profile / "WebDriverBiDiServer.json").read_bytes())
            return f"ws://{server['ws_host']}:{server['ws_port']}/session"
        except (OSError, ValueError):
            time.sleep(0.05)
    raise TimeoutError("Firefox did not start in a minute")
