"""Debian's Firefox and WebKit, which Playwright cannot drive, behind one small WebDriver client."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

PATIENCE = 90
_PACKAGES = "firefox-esr webkit2gtk-driver xvfb xauth"
# Each command's name in Marionette, which Firefox has built in, and its path in WebDriver.
_COMMANDS = {
    "ExecuteScript": ("POST", "execute/sync"),
    "Navigate": ("POST", "url"),
    "PerformActions": ("POST", "actions"),
    "Refresh": ("POST", "refresh"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}
_FIREFOX = {"marionette.port": 0, "network.dns.disabled": True, "dom.w3c_touch_events.enabled": 1}
# Safari has the private file system turned on, and WebKitGTK does not.
_AS_SAFARI = "--features=StorageAPI,FileSystem,AccessHandle"

_MIDDLE = """
  const [selector, words] = arguments;
  const part = [...document.querySelectorAll(selector)].find((each) =>
    each.getClientRects().length && each.textContent.toLowerCase().includes(words.toLowerCase()));
  part?.scrollIntoView({ block: "nearest" });
  const box = part?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
"""


class Browser:
    """One window. `command(name, **parameters)` sends any of `_COMMANDS`."""

    def __init__(self, command, pointer):
        self.command, self._pointer = command, pointer

    def open(self, url):
        self.command("Navigate", url=url)

    def run(self, script, *arguments):
        """Run a function's body in the page. A promise that it returns is awaited."""
        return self.command("ExecuteScript", script=script, args=arguments, sandbox=None)

    def wait(self, script, *arguments):
        return _until(lambda: self.run(script, *arguments), arguments or script)

    def find(self, selector, words=""):
        """Wait for something to show with these words in it, and return its middle."""
        return self.wait(_MIDDLE, selector, words)

    def tap(self, selector, words=""):
        self.tap_at(*self.find(selector, words))

    def tap_at(self, x, y):
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *presses]
        self._act("pointer", steps, parameters={"pointerType": self._pointer})

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._act("key", steps)

    def resize(self, width, height):
        """Give the page this size, or the nearest that the window allows."""
        across, down = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.command("SetWindowRect", width=width + across, height=height + down)

    def screenshot(self, path):
        path.write_bytes(b64decode(self.command("TakeScreenshot", full=False)))

    def _act(self, kind, steps, **more):
        self.command(
            "PerformActions", actions=[{"type": kind, "id": kind, "actions": steps, **more}]
        )


@contextmanager
def firefox(folder, preferences=()):
    """Start Firefox, which is tapped by touch, with its profile in a folder."""
    folder.mkdir(exist_ok=True)
    chosen = (_FIREFOX | dict(preferences)).items()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in chosen)
    (folder / "user.js").write_text("".join(lines))
    (port := folder / "MarionetteActivePort").unlink(missing_ok=True)
    with _running(
        folder, _program("firefox-esr"), "--headless", "--marionette", "--profile", folder
    ):
        _until(lambda: port.exists() and port.read_text(), "Firefox")
        with _connect(int(port.read_text())) as link, link.makefile("rb") as replies:

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def command(name, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
                link.sendall(f"{len(message)}:{message}".encode())
                *_, error, result = receive()
                assert not error, error
                return result and result.get("value")

            receive()
            command("NewSession")
            yield Browser(command, "touch")


@contextmanager
def webkit(folder):
    """Start WebKit on a screen of its own. Its driver has a mouse, and no touch."""
    folder.mkdir(exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def request(method, path, body):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request(method, path, json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def command(name, **parameters):
        method, path = _COMMANDS[name]
        return request(method, f"/session/{session}/{path}", parameters)

    with _running(
        folder, _program("xvfb-run"), "-a", _program("WebKitWebDriver"), f"--port={port}"
    ):
        _connect(port).close()
        options = {"args": ["--automation", _AS_SAFARI]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        session = request("POST", "/session", {"capabilities": wanted})["sessionId"]
        yield Browser(command, "mouse")


def _program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH; on Debian: apt-get install {_PACKAGES}"
    return path


@contextmanager
def _running(folder, *command):
    """Run a program with a folder as its home, and then end it and all that it started."""
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    with (
        (folder / "output.txt").open("w") as output,
        subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        ) as process,
    ):
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _connect(port):
    def attempt():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE)

    return _until(attempt, "the browser's driver")


def _until(look, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return found
