"""Where the page's tests find vp. Another host needs only these names to run the same tests."""

from contextlib import ExitStack

from tests.cli.serve.serving import serving
from tests.support import read_events, read_state, write_log


class Served:
    """`vp serve`, on a log of its own."""

    # Puts `link.carry(route, send)` between the page and vp. `Player` says what the link does.
    WIRING = """
      const direct = fetch;
      window.fetch = (url, options) => url.startsWith("api/")
        ? link.carry(url.slice(4), () => direct(url, options), options.signal)
        : direct(url, options);
    """

    def __init__(self, log):
        self._log, self._running, self._port = log, ExitStack(), 0

    def write_log(self, hands, *selection):
        write_log(self._log, hands, *selection)

    def start(self, plugins=None, **flags):
        """Start vp, as `vp play` would with these flags; or again, at the same address."""
        words = [word for name, value in flags.items() for word in (f"--{name}", value)]
        server = serving(self._log, *words, port=self._port, plugins=plugins)
        self._server = self._running.enter_context(server)
        self.url, self._port = self._server.url, self._server.port

    def stop(self):
        self._running.close()

    def restart(self):
        self.stop()
        self.start()

    def spoil_log(self):
        self._log.write_bytes(b"")

    def events(self, kind):
        return [event for event in read_events(self._log) if isinstance(event, kind)]

    def state(self):
        return read_state(self._log)


HOSTS = [Served]
