"""Where the page's tests find vp: behind `vp serve`, or in the browser itself."""

import json
import shutil
import time
from base64 import b64decode, b64encode
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from threading import Thread
from urllib.parse import urlencode

from tests.cli.serve.serving import serving
from tests.support import ROOT, read_events, read_state, write_log

FOLDER = "/some/folder/"


class Host:
    """`wiring` puts `link.carry(route, send)` between the page and vp, as `Player` describes."""

    def __init__(self, log):
        self._log = log

    def write_log(self, hands, *selection):
        write_log(self._log, hands, *selection)

    def saved_log(self):
        return self._log

    def events(self, kind):
        return [event for event in read_events(self.saved_log()) if isinstance(event, kind)]

    def state(self):
        return read_state(self.saved_log())


class Served(Host):
    """`vp serve`, on a log of its own."""

    wiring = """
      const direct = fetch;
      window.fetch = (url, options) => url.startsWith("api/")
        ? link.carry(url.slice(4), () => direct(url, options), options.signal)
        : direct(url, options);
    """

    def __init__(self, log):
        super().__init__(log)
        self._running, self._port = ExitStack(), 0

    @classmethod
    def for_test(cls, _, log):
        return cls(log)

    def start(self, plugins=None, **flags):
        """Start vp, as `vp play` would with these flags; or again, at the same address."""
        words = [word for name, value in flags.items() for word in (f"--{name}", value)]
        server = serving(self._log, *words, port=self._port, plugins=plugins)
        self._server = self._running.enter_context(server)
        self.url, self._port = self._server.url, self._server.port

    def new_page(self, browser, **options):
        return browser.new_page(**options)

    def stop(self):
        self._running.close()

    close = stop

    def restart(self):
        self.stop()
        self.start()

    def spoil_log(self):
        self._log.write_bytes(b"")


def builder():
    """It is in a checkout but no wheel, and the other tests are collected where that is all."""
    return import_module("vp_web.site.build")


def build_site(folder):
    builder().build(folder, [str(ROOT / "docs" / "example-plugin")])
    return folder


def released(site, folder, path, first_line):
    """Make another version of a site, in which one file begins with a new line."""
    shutil.copytree(site, folder)
    (changed,) = folder.glob(f"*/{path}")
    changed.write_text(f"{first_line}\n{changed.read_text(encoding='utf-8')}", encoding="utf-8")
    builder().publish(changed.parent.parent)
    return folder


class StaticHost(ThreadingHTTPServer):
    """Serves a site from a sub-folder. A path's ending may have it `cut` short, or `held` back."""

    class _Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            self.server.asked.append(self.path)
            if not self.path.startswith(FOLDER):
                return self.send_error(404, "A blank page")
            self.path = self.path.removeprefix(FOLDER[:-1])
            self.directory = str(self.server.site)
            del self.headers["If-Modified-Since"]  # Two builds may be in the same second.
            return super().send_head()

        def copyfile(self, source, target):
            while self.path.endswith(self.server.held):
                time.sleep(0.05)
            target.write(source.read(100 if self.path.endswith(self.server.cut) else -1))

        def log_message(self, *_):
            pass

    def __init__(self, site, port=0):
        super().__init__(("127.0.0.1", port), self._Handler)
        self.site, self.cut, self.held, self.asked = site, (), (), []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + FOLDER
        Thread(target=partial(self.serve_forever, 0.02), daemon=True).start()

    def handle_error(self, *_):
        """A browser may hang up."""

    def close(self):
        self.held = ()
        self.shutdown()
        self.server_close()


READ_FILE = """async (name) => {
  const handle = await (await navigator.storage.getDirectory()).getFileHandle(name);
  for (;;) {  // A read fails if the file is written meanwhile.
    const bytes = await (await handle.getFile()).bytes().catch(() => null);
    if (bytes) return bytes.toBase64();
  }
}"""
WRITE_LOG = """async (text) => {
  const root = await navigator.storage.getDirectory();
  const file = await (await root.getFileHandle("vp.log", { create: true })).createWritable();
  await file.write(Uint8Array.fromBase64(text));
  await file.close();
}"""
_INSTALL = """async (url) => {
  const { installing } = await navigator.serviceWorker.register(`${url}service-worker.js`);
  while (["installing", "installed", "activating"].includes(installing.state))
    await new Promise((done) => { installing.onstatechange = done; });
}"""
_OFFLINE_WIRING = """
  navigator.storage.persist = navigator.storage.persisted = async () => IS_LASTING;
  addEventListener("DOMContentLoaded", async () => {
    const main = document.querySelector("script")?.src;
    const { host } = main ? await import(new URL("../page/transport.js", main)) : { host: {} };
    const direct = host.exchange;
    host.exchange = (route, body) =>
      link.carry(route, () => direct(route, body), AbortSignal.timeout(0));
  });
"""


class Offline(Host):
    """The offline app. Unless it `stays_up`, its server is stopped before the page first opens."""

    def __init__(self, log, site):
        super().__init__(log)
        self.server = StaticHost(site)
        self.stays_up, self.is_lasting = False, True
        self.blank = None
        """A page of the app's origin, from which to reach its storage."""

    @classmethod
    def for_test(cls, request, log):
        return cls(log, request.getfixturevalue("site"))

    def start(self, plugins=None, *, name=None, seed=None, bankroll=None, **machine):
        """The site has the example plugin, whatever `plugins` is."""
        parts = (machine.pop(part, "") for part in ("variant", "paytable", "lines", "feature"))
        named = ":".join(map(str, filter(None, parts)))
        assert not machine
        query = {"machine": named, "name": name, "seed": seed, "bankroll": bankroll}
        query = urlencode({key: value for key, value in query.items() if value})
        self.url = self.server.url + "?" * bool(query) + query

    @property
    def wiring(self):
        return f"const IS_LASTING = {json.dumps(self.is_lasting)};{_OFFLINE_WIRING}"

    def new_page(self, browser, **options):
        if self.blank is None:
            self.blank = browser.new_context(**options).new_page()
            self.blank.goto(self.server.origin)
            if self._log.exists():
                self.blank.evaluate(WRITE_LOG, b64encode(self._log.read_bytes()).decode())
            if not self.stays_up:
                self.blank.evaluate(_INSTALL, self.server.url)
                self.server.close()
        return self.blank.context.new_page()

    def restart(self):
        """A reload does that."""

    def read(self, name):
        return b64decode(self.blank.evaluate(READ_FILE, name))

    def saved_log(self):
        self._log.write_bytes(self.read("vp.log"))
        return self._log

    def close(self):
        self.server.close()
        if self.blank:
            self.blank.context.close()
