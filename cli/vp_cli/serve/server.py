"""Running the page's server until it is stopped."""

import asyncio
import gc
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from vp_app.api import App
from vp_app.presenter.visit import Visit
from vp_cli.serve.app import make_app
from vp_cli.serve.guard import Guard

_PARTING_SECONDS = 1
_USUAL_GC_THRESHOLD = 700
MOST_CONNECTIONS = 200
_PATIENCE = 10
"""Seconds in which a connection must send its next request, and take the reply."""


class Connection(H11Protocol):
    """One that cannot keep the player out, as uvicorn's would by waiting for ever for a request.

    It ends when its time is up or, if it has waited longest, when another needs its place.
    """

    _timeout: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        others = [each for each in self.connections if isinstance(each, Connection)]
        if len(others) >= MOST_CONNECTIONS:
            min(others, key=lambda each: each._timeout.when())._drop()
        super().connection_made(transport)
        self._timeout = self.loop.call_later(_PATIENCE, self._drop)

    def on_response_complete(self) -> None:
        self._timeout.cancel()
        self._timeout = self.loop.call_later(_PATIENCE, self._drop)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timeout.cancel()
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        """Hang up on what is not HTTP. Uvicorn's answer raises if another is under way."""
        self._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()


def run_server(
    visit: Visit, listener: socket.socket, *, key: str, host: str, on_start: Callable[[], None]
) -> None:
    """Serve until Ctrl-C. If the log cannot be written, stop and raise that error."""
    app = App(visit)

    def stop() -> None:
        server.should_exit = True

    # Workers start with `python -c`, which must not import from whatever folder vp was run in.
    os.environ["PYTHONSAFEPATH"] = "1"
    config = uvicorn.Config(
        Guard(make_app(app, key, stop), key=key, host=host),
        http=Connection,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",
        access_log=False,  # It would show the key.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_PARTING_SECONDS,
    )
    server = uvicorn.Server(config)
    # Requests that are cut short by stopping are no failure.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    # vp collects rarely, which suits a brief command. Here garbage would pile up for hours.
    gc.freeze()
    gc.set_threshold(_USUAL_GC_THRESHOLD)
    with suppress(KeyboardInterrupt):
        on_start()
        server.run([listener])
    for task, _ in app.tasks.values():  # Or one that waits could start a worker as vp exits.
        task.cancel()
    if app.failure:
        raise app.failure
