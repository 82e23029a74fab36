"""Connections that cannot keep the player out. Uvicorn alone waits for ever for a request."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 200
_PATIENCE = 10
"""Seconds in which a connection must send its next request, and take the reply."""


class Connection(H11Protocol):
    """It ends when its time is up or, if it has waited longest, when another needs its place."""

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
