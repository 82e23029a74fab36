"""The routes of drills, which write to the same log as play."""

import secrets
from contextlib import nullcontext

import anyio
from anyio import to_thread
from attrs import asdict, frozen
from starlette.requests import Request
from starlette.responses import Response

from vp_app.presenter.codec import intent_from_json
from vp_app.presenter.drill_updates import TAGS, DrillOptions, DrillUpdate
from vp_app.presenter.drills import DrillPresenter
from vp_app.presenter.intents import Hold
from vp_cli.serve.display import Display
from vp_cli.serve.exchange import Answer, read, reply
from vp_cli.serve.numbering import Numbered, StaleIntentError
from vp_cli.serve.play import Table
from vp_engine.errors import IllegalMoveError


@frozen
class _Opening:
    options: DrillOptions
    run: str | None = None
    """The run that the page was in before it was reloaded."""


@frozen
class _Run:
    name: str
    presenter: DrillPresenter
    latest: Numbered[DrillUpdate]

    def reply(self) -> Response:
        update = self.latest.update
        return reply(
            asdict(update, recurse=False, filter=lambda field, _: field.name != "view")
            | {"run": self.name, "number": self.latest.number, "display": Display.of(update.view)}
        )


class Drills:
    """The latest run of drills."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = anyio.Lock()
        self._run: _Run | None = None

    async def open(self, request: Request) -> Response:
        """Start a run on the machine in play, or carry on with the one that the page names."""
        opening = await read(request, _Opening)
        async with self._lock:
            if self._run is None or self._run.name != opening.run:
                self._run = await to_thread.run_sync(self._start, opening.options)
            return self._run.reply()

    async def answer(self, request: Request) -> Response:
        answer = await read(request, Answer)
        intent = intent_from_json(answer.intent, TAGS)
        # Only a hold writes to the log. Finding the next deal may be slow, and play must not wait.
        async with self._lock, self._table.writing() if isinstance(intent, Hold) else nullcontext():
            if (run := self._run) is None:
                raise StaleIntentError("those drills are over")
            await to_thread.run_sync(
                run.latest.answer, answer.answers, run.presenter.handle, intent
            )
            return run.reply()

    def _start(self, options: DrillOptions) -> _Run:
        if (session := self._table.visit.session) is None:
            raise IllegalMoveError("the game has not started yet")
        presenter = DrillPresenter(self._table.setting.drill_plan(options), session)
        return _Run(secrets.token_hex(8), presenter, Numbered(presenter.open()))
