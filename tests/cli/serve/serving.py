"""A real `vp serve`, on the loopback address, and a client for it."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from tempfile import TemporaryFile
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.app.memory import Page


class Server:
    def __init__(self, process, errors):
        self.process, self._errors = process, errors
        line = process.stdout.readline()
        assert line, self.printed_errors()
        self.url = json.loads(line)["url"]
        address = urlsplit(self.url)
        self.port, self.root = address.port, address.path
        page = Page(self._post)
        self.call, self.outcome, self.send = page.call, page.outcome, page.send

    def request(self, path, body=None, headers=()):
        """Make a request of a path under the key, or of an absolute one. A body makes it a POST."""
        headers = {"Content-Type": "application/json", **dict(headers)}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            target = path if path.startswith("/") else self.root + path
            connection.request("GET" if body is None else "POST", target, body, headers)
            response = connection.getresponse()
            content = response.read()
        text = content.decode("utf-8") if "audio" not in response.headers.get_content_type() else ""
        return SimpleNamespace(
            status=response.status, headers=response.headers, content=content, text=text
        )

    @contextmanager
    def asking(self, route, body):
        """Send a request, and drop the connection at the end without reading the reply."""
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"{self.root}api/{route}", json.dumps(body), headers)
            yield

    def _post(self, route, body):
        response = self.request(f"api/{route}", body)
        return response.status, response.content

    def kill(self):
        self.process.kill()
        self.process.wait()

    def printed_errors(self):
        self._errors.seek(0)
        return self._errors.read()


@contextmanager
def serving(log, *flags, port=0, plugins=None):
    """Serve a log. `plugins` is a folder of installed plugins."""
    command = [sys.executable, "-m", "vp_cli", "serve", "--no-open", "--json"]
    command += map(str, ("--log", log, "--port", port, *flags))
    paths = os.pathsep.join(map(str, filter(None, (plugins, os.environ.get("PYTHONPATH")))))
    environment = os.environ | {"PYTHONPATH": paths}
    with (
        TemporaryFile("a+", encoding="utf-8") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=environment
        ) as process,
    ):
        try:
            yield Server(process, errors)
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
