"""The routes of play. They use the visit one at a time, and never wait for the solver."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager

import anyio
from anyio import to_thread
from attrs import asdict, evolve, frozen
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from vp_app.presenter import intents
from vp_app.presenter.codec import intent_from_json
from vp_app.presenter.play import Presenter
from vp_app.presenter.prompts import step_bet
from vp_app.presenter.updates import Update
from vp_app.presenter.visit import Visit
from vp_cli.serve.display import Display
from vp_cli.serve.exchange import SEE_TERMINAL, Answer, read, reply, tell_terminal
from vp_cli.serve.numbering import Numbered
from vp_cli.serve.study import Setting, hold_values
from vp_engine.coaching.coach import judge_hold
from vp_engine.errors import IllegalMoveError, LogError
from vp_engine.game.view import Stalled, Wager


@frozen
class _Preferences:
    sound: bool | None = None
    four_colour: bool | None = None
    animations: bool | None = None


class Table:
    """A visit, and its latest update. Whoever may write to the log holds `lock`."""

    def __init__(self, visit: Visit, stop: Callable[[LogError], None]) -> None:
        self.visit = visit
        self.lock = anyio.Lock()
        self._stop = stop
        self._presenter = Presenter(visit, in_background=True)
        self._latest = Numbered(_without_paths(self._presenter.open()))

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        """Hold the lock. As at the terminal, play ends if the log cannot be written."""
        async with self.lock:
            try:
                yield
            except LogError as error:
                self._stop(error)
                raise HTTPException(
                    500, f"vp could not save that, and has stopped. {SEE_TERMINAL}"
                ) from error

    @property
    def setting(self) -> Setting:
        setting = Setting(self.visit.request.registry, self.visit.log.path)
        view = self._latest.update.view
        return evolve(setting, record=view.game, bet=view.bet) if view else setting

    async def show(self, request: Request) -> Response:
        """Send the latest update, unless the page has seen it."""
        async with self.writing():
            latest = self._latest
            if request.query_params.get("seen") == latest.number:
                return Response(status_code=204)
            if latest.update.is_thinking:  # Late advice changes no card, so the number stands.
                latest.update = await to_thread.run_sync(self._handle, intents.Refresh())
            return self._reply()

    async def answer(self, request: Request) -> Response:
        """Take an intent. It is in the log before the page hears of it."""
        answer = await read(request, Answer)
        intent = intent_from_json(answer.intent, intents.TAGS)
        async with self.writing():
            await to_thread.run_sync(self._latest.answer, answer.answers, self._handle, intent)
            return self._reply()

    async def holds(self, _: Request) -> Response:
        """Value every hold of the open hand, once the log has recorded that it had help."""
        async with self.lock:
            problem = self._presenter.advised_problem
        if problem is None:
            raise IllegalMoveError("ask for a hint first")
        return reply(hold_values(await to_thread.run_sync(judge_hold, problem)))

    async def settings(self, request: Request) -> Response:
        """Send the page's settings, after changing any that it has sent."""
        settings = self.visit.settings
        if request.method == "POST":
            asked = asdict(await read(request, _Preferences))
            settings.change(**{name: value for name, value in asked.items() if value is not None})
        return reply(_Preferences(settings.sound, settings.four_colour, settings.animations))

    def _handle(self, intent: intents.Intent) -> Update:
        return _without_paths(self._presenter.handle(intent))

    def _reply(self) -> Response:
        update, wager = self._latest.update, self._latest.update.prompt.wager
        bets = [{"amount": bet, "stake": wager.stake(bet)} for bet in _bets(wager)] if wager else []
        return reply(
            asdict(update, recurse=False, filter=lambda field, _: field.name != "view")
            | {
                "number": self._latest.number,
                "display": update.view and Display.of(update.view),
                "bets": bets,
                "has_new_cards": update.has_new_cards,
            }
        )


def _without_paths(update: Update) -> Update:
    """Move a plugin's failure, which names its file, to the terminal."""
    if update.is_plugin_fault:
        update = evolve(update, refusal=tell_terminal("That game's plugin failed", update.refusal))
    if update.view and isinstance(update.view.decision, Stalled) and update.prompt.reason:
        reason = tell_terminal("This game's plugin is missing or broken", update.prompt.reason)
        update = evolve(update, prompt=evolve(update.prompt, reason=reason))
    return update


def _bets(wager: Wager) -> Iterator[int]:
    """Yield the bets that the page's + and - step through."""
    bet = wager.least
    while bet < wager.most:
        yield bet
        higher = step_bet(wager, bet, up=True)
        bet = wager.offer if bet < wager.offer < higher else higher
    yield bet
