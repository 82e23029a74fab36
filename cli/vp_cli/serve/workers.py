"""Slow questions go to other processes, where they cannot hold up play."""

import asyncio
import signal
from functools import cache
from pathlib import Path

import anyio
from anyio import to_process
from starlette.requests import Request
from starlette.responses import Response

from vp_cli.serve.exchange import JSON, encode
from vp_cli.serve.study import Question, Setting
from vp_engine.game.events import GameChosen
from vp_engine.plugins.registry import Registry

_MOST_WORKERS = 3

_installed = cache(Registry.installed)


class Workers:
    """A few processes, which start when first needed and keep what they have solved."""

    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(_MOST_WORKERS)

    async def respond(self, request: Request, question: Question, setting: Setting) -> Response:
        """Send a worker's answer. The work is stopped if the page stops waiting for it."""
        content, job = b"", (question, setting.log, setting.record, setting.bet)
        with anyio.CancelScope() as scope:
            watcher = asyncio.create_task(_cancel_on_disconnect(request, scope))
            try:
                content = await to_process.run_sync(
                    _answer, *job, cancellable=True, limiter=self._limiter
                )
            finally:
                watcher.cancel()
        return Response(content, media_type=JSON)


async def _cancel_on_disconnect(request: Request, scope: anyio.CancelScope) -> None:
    await request.receive()  # The body has been read, so only a disconnection can follow.
    scope.cancel()


def _answer(question: Question, log: Path, record: GameChosen | None, bet: int) -> bytes:
    """Work in a worker. A registry cannot be sent there, so each loads its own."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends it.
    return encode(question.answer(Setting(_installed(), log, record, bet)))
