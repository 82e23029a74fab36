"""Every request of the page: a route and a JSON body go in, and a JSON reply comes out.

`ROUTES` gives the type of each body and reply, from which the page's types are generated.
"""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_type_hints

import msgspec
from attrs import asdict, evolve, field, frozen
from msgspec import structs

from vp_app.bodies import (
    Ask,
    ChangePreferences,
    ChangeSetup,
    DrillReply,
    DrillRequest,
    Failure,
    Keeping,
    Kept,
    Listed,
    Move,
    Nothing,
    OfGame,
    OfMachine,
    OfMachines,
    OfName,
    OfText,
    OwnForm,
    OwnList,
    PlayReply,
    Poll,
    Preferences,
    Shown,
    WaitingTest,
    Working,
)
from vp_app.document import Document
from vp_app.host import Host, Job, Task
from vp_app.own import DamagedListError, Keep, OwnMachines
from vp_app.presenter.choices import PROGRESS, Moved, Run, new_token
from vp_app.presenter.chooser import Games, Offers, SetupForm
from vp_app.presenter.display import Display, LookBack, PastHand
from vp_app.presenter.drills import DrillPresenter, StaleError
from vp_app.presenter.intents import (
    Choosing,
    Hint,
    Intent,
    Refresh,
    Select,
    SetBet,
)
from vp_app.presenter.play import Presenter
from vp_app.presenter.updates import Offer, Update
from vp_app.presenter.visit import Visit
from vp_app.questions import LOGS, QUESTIONS, asking
from vp_app.questions.parameters import Parameter, Terms
from vp_app.settings import Level
from vp_app.words.figures import Pace
from vp_engine.errors import IllegalMoveError, InputError, LogError, PluginError, VpError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.view import Stalled
from vp_engine.plugins.request import NAME, machine_string
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.progress import Progress
from vp_engine.text import printable, sentence

LARGEST_REQUEST = 64 * 1024
_MOST_JOBS = 16
_MOST_RUNS = 4
_LEVEL = "level"
"""The parameter that chooses a chart. Its last value is the default, in any question."""

Answer = TypeVar("Answer")


class Reply(NamedTuple):
    """The route's own reply has the status 200, `Working` has 202, and any other is a `Failure`."""

    status: int
    body: bytes


@frozen
class _Asking(Job[Document | asking.Form]):
    """Answer a question with some values, or with none describe its form."""

    name: str
    values: dict[str, str] | None
    playing: GameChosen | None
    terms: dict[str, str]

    def run(self, host: Host, progress: Progress) -> Document | asking.Form:
        context = asking.Context(
            host.registry,
            usual_log=host.read_log,
            playing=self.playing,
            terms=self.terms,
            progress=lambda _: nullcontext(progress),
            stash=host.stash_of_log(PROGRESS),
        )
        if self.values is None:
            return asking.form_of(self.name, context)
        return asking.ask(self.name, self.values, context)


@frozen
class Slow(Generic[Answer]):
    """A reply that is made `then`, from a job's result."""

    job: Job[Any]
    then: Callable[[Any], Answer] = field(default=lambda result: result)


class App:
    """A visit, as the page meets it. Each public method but `handle` is the route of its name.

    Requests are taken one at a time, and none waits for a job.
    """

    def __init__(self, visit: Visit) -> None:
        self.failure: LogError | None = None
        """Why play has stopped, if it has."""
        self.tasks: dict[str, tuple[Task[Any], Callable[[Any], object]]] = {}
        self._visit, self._host, self._registry = visit, visit.host, visit.request.registry
        self._presenter = Presenter(visit, in_background=True)
        self._chooser = self._presenter.chooser
        self._own = OwnMachines(visit.host)
        self._runs: list[DrillPresenter] = []
        self._number, self._turn = new_token(), new_token()
        self._update = self._discreet(self._presenter.open())

    def handle(self, route: str, body: bytes) -> Reply:
        """Answer a request. A move is in the log before the page hears of it."""
        try:
            if self.failure:
                raise self.failure
            request = _read(route, body)
            answer = getattr(self, route)(request)
            if isinstance(answer, Slow):
                answer = self._start(answer)
            self._visit.save_choices()
            if self._visit.untold_failure:
                self._send(Refresh())  # The page hears of it when it next looks.
        except VpError as error:
            return self._fail(error)
        return _reply(202 if isinstance(answer, Working) else 200, answer)

    def play(self, poll: Poll) -> PlayReply | None:
        if self._update.is_thinking:
            self._send(Refresh())
        return None if poll.seen == self._number else self._playing()

    def move(self, move: Move) -> PlayReply:
        if move.turn != self._turn and not isinstance(move.intent, Choosing):
            raise StaleError
        self._send(move.intent)
        return self._playing()

    def preferences(self, change: ChangePreferences) -> PlayReply:
        values = {name: value for name, value in asdict(change).items() if value is not None}
        if values.get("tolerance", 0) < 0:
            raise InputError("a tolerance cannot be less than nothing")
        self._visit.settings.change(**values)
        self._number = new_token()
        self._update = evolve(self._update, happened=(), has_new_cards=False)
        return self._playing()

    def games(self, _: Nothing) -> Games:
        return self._chooser.games()

    def machines(self, of: OfGame) -> list[Offers]:
        return self._chooser.machines(of.variant)

    def fitting(self, of: OfText) -> list[Offer]:
        return list(self._chooser.fitting(of.text))

    def shown(self, of: OfMachines) -> list[Shown]:
        return list(map(self._shown, of.machines))

    def own(self, _: Nothing) -> OwnList:
        try:
            machines = self._own.read()
        except InputError as error:
            return OwnList([], printable(sentence(str(error))), isinstance(error, DamagedListError))
        return OwnList([Kept(self._shown(it.in_full), it.machine, it.values) for it in machines])

    def own_form(self, of: OfMachine) -> OwnForm:
        return OwnForm(*asking.fields_on(Keep, self._context(of.machine)))

    def keep(self, keeping: Keeping) -> Nothing:
        question = Keep.read(self._context(keeping.machine), asking.filled_in(keeping.values))
        self._own.keep(question.answer(), keeping.was)
        return Nothing()

    def forget(self, of: OfName) -> Nothing:
        self._own.forget(of.name)
        return Nothing()

    def set_aside(self, _: Nothing) -> Nothing:
        self._own.set_aside()
        return Nothing()

    def returns(self, of: OfMachines) -> Slow[list[str]]:
        return Slow(self._chooser.returns(of.machines))

    def setup(self, setup: ChangeSetup) -> SetupForm:
        return self._chooser.change_setup(setup.change, setup.machine)

    def drills(self, request: DrillRequest) -> DrillReply | Slow[DrillReply]:
        drills = self._drills(request)
        if not isinstance(request.intent, Refresh) and request.turn != drills.run.turn:
            raise StaleError

        def reply(moved: Moved | None = None) -> DrillReply:
            # Two tabs may open one run together, and both are shown the first one's deal.
            if move and moved and not (drills.update and isinstance(move.intent, Refresh)):
                self._saving(partial(drills.accept, move, moved))
                self._number = new_token()  # The tests that wait may have changed.
            assert drills.update is not None
            display = Display.of(drills.update.view, self._registry)
            return DrillReply(drills.run.turn, evolve(drills.update, view=display.view), display)

        move = drills.prepare(request.intent)
        return Slow(move, reply) if move else reply()

    def past(self, look: LookBack) -> Slow[PastHand]:
        return Slow(look)

    def questions(self, _: Nothing) -> list[Listed]:
        entries = QUESTIONS.items()
        return [Listed(name, **it._asdict()) for name, it in entries if it.heading != LOGS]

    def form(self, ask: Ask) -> Slow[asking.Form]:
        def as_usual(field: Parameter) -> Parameter:
            if field.kind == "machines":
                own = (it.shown.offer.machine for it in self.own(Nothing()).machines)
                return structs.replace(field, start="\n".join(own))
            level = self._visit.settings.chart
            return structs.replace(field, default=level) if field.name == _LEVEL else field

        def for_this_player(form: asking.Form) -> asking.Form:
            return structs.replace(form, parameters=list(map(as_usual, form.parameters)))

        return Slow(_Asking(ask.name, None, *self._on_its_terms(ask.machine)), for_this_player)

    def ask(self, ask: Ask) -> Slow[Document]:
        def once_noted(document: Document) -> Document:
            if ask.values.get(_LEVEL) in get_args(Level):
                self._visit.settings.change(chart=ask.values[_LEVEL])
            for text in ask.values.values():
                with suppress(InputError):
                    self._saving(partial(self._presenter.note_study, parse_cards(text)))
            return document

        return Slow(_Asking(ask.name, ask.values, *self._on_its_terms(ask.machine)), once_noted)

    def job(self, working: Working) -> object:
        if working.job not in self.tasks:
            raise StaleError
        task, then = self.tasks[working.job]
        if not task.wait(0):
            return Working(working.job, task.progress)
        del self.tasks[working.job]
        return then(task.result())

    def cancel(self, working: Working) -> Nothing:
        if working.job in self.tasks:
            self.tasks.pop(working.job)[0].cancel()
        return Nothing()

    def _start(self, slow: Slow[Any]) -> Working:
        for job in list(self.tasks)[: 1 - _MOST_JOBS]:  # Their pages have gone.
            self.cancel(Working(job))
        self.tasks[job := new_token()] = self._host.start(slow.job), slow.then
        return Working(job)

    def _saving(self, write: Callable[[], Answer]) -> Answer:
        """As at the terminal, play ends if the log cannot be written."""
        try:
            return write()
        except LogError as error:
            self.failure = error
            raise

    def _send(self, intent: Intent) -> None:
        before, shown = self._presenter.update, self._update
        update = self._saving(lambda: self._presenter.handle(intent))
        is_quiet = isinstance(intent, Select | SetBet | Hint | Refresh)
        is_newly_warned = update.is_warning and not (is_quiet and before.is_warning)
        is_new_step = update.prompt.step != before.prompt.step or update.prompt.step == "confirm"
        if update.happened or is_newly_warned or is_new_step:
            self._turn = new_token()
        self._update = self._discreet(update)
        if not isinstance(intent, Refresh) or self._update != shown:
            self._number = new_token()

    def _discreet(self, update: Update) -> Update:
        """Leave a plugin's failure, which names its file, to the host."""
        disclose = self._host.disclose
        if update.is_plugin_fault:
            update = evolve(update, refusal=disclose("That game's plugin failed", update.refusal))
        if update.view and isinstance(update.view.decision, Stalled) and update.prompt.reason:
            reason = disclose("This game's plugin is missing or broken", update.prompt.reason)
            update = evolve(update, prompt=evolve(update.prompt, reason=reason))
        return update

    def _playing(self) -> PlayReply:
        view, settings = self._update.view, structs.asdict(self._visit.settings)
        tests = (
            WaitingTest(
                machine_string(self._registry, run.record),
                run.record.machine_name,
                run.options,
                run.progress,
            )
            for run in self._visit.choices.tests
            if run.record.variant in self._registry
        )
        return PlayReply(
            self._number,
            self._turn,
            evolve(self._update, view=None, coach=settings["coach"]),
            Display.of(view, self._registry) if view else None,
            msgspec.convert(settings, Preferences),
            tuple(tests),
        )

    def _on_its_terms(self, named: str) -> tuple[GameChosen | None, dict[str, str]]:
        """Read a machine's name; none means the machine in play."""
        record = self._chooser.read(named).record if named else self._visit.playing
        return record, asking.Context(self._registry).request(named).terms

    def _context(self, named: str) -> asking.Context:
        playing, terms = self._on_its_terms(named)
        return asking.Context(self._registry, playing=playing, terms=terms)

    def _shown(self, named: str) -> Shown:
        """One that cannot be made says why, so that it can still be taken off a list."""
        name = named.partition(f":{NAME}=")[2]
        try:
            selection = self._chooser.read(named)
            terms = Terms.read(asking.Context(self._registry).request(named).terms)
        except InputError as error:
            return Shown(Offer(named, name or named, printable(sentence(str(error))), "", ""))
        offer, usual = self._chooser.offer(selection), selection.record.machine_name
        if name:
            offer = evolve(offer, title=name, detail=usual * (usual != name))
        return Shown(evolve(offer, machine=named), str(terms) if name else "")

    def _drills(self, request: DrillRequest) -> DrillPresenter:
        """Find the run that a request names. Opening one that is done starts it again."""
        record, typed = self._on_its_terms(request.machine)
        if (session := self._visit.session) is None or record is None:
            raise IllegalMoveError("the game has not started yet")
        run = Run(record, structs.replace(request.options, bet=request.options.bet or FULL_BET))
        for drills in self._runs:
            is_done = drills.update is not None and drills.update.step == "done"
            if drills.run.is_like(run) and not is_done:
                return drills
        terms = Terms.read(typed)
        pace = Pace(terms.coin, terms.speed)
        drills = DrillPresenter(self._host, session, self._visit.choices, run, pace)
        self._runs = [drills, *self._runs[: _MOST_RUNS - 1]]
        return drills

    def _fail(self, error: VpError) -> Reply:
        message = printable(sentence(str(error)))
        if error is self.failure:
            message = printable(sentence(str(error).replace(self._visit.log.name, "your log")))
            return _reply(500, Failure("stopped", message))
        if isinstance(error, StaleError):
            return _reply(409, Failure("stale", message))
        if isinstance(error, InputError) and not isinstance(error, LogError):
            name = error.parameter.name if isinstance(error, asking.ParameterError) else ""
            return _reply(400, Failure("refused", message, name))
        what = "A plugin failed" if isinstance(error, PluginError) else "vp could not do that"
        return _reply(500, Failure("refused", self._host.disclose(what, message)))


class Route(NamedTuple):
    """The types of a route's body and of its reply."""

    request: Any
    reply: Any


def _route(method: Callable[..., object]) -> Route:
    request, reply = get_type_hints(method).values()
    slow = (each for each in (reply, *get_args(reply)) if getattr(each, "__origin__", None) is Slow)
    return Route(request, next((get_args(each)[0] for each in slow), reply))


ROUTES = {
    name: _route(method)
    for name, method in vars(App).items()
    if not name.startswith("_") and name != "handle"
}


def _read(route: str, body: bytes) -> object:
    if len(body) > LARGEST_REQUEST:
        raise InputError(f"that is too long: vp takes {LARGEST_REQUEST:,} characters at most")
    try:
        return msgspec.json.decode(body, type=ROUTES[route].request)
    except (KeyError, ValueError, RecursionError) as error:
        raise InputError(
            "vp could not make sense of that; reload the page, and try again"
        ) from error


def _reply(status: int, value: object) -> Reply:
    return Reply(status, msgspec.json.encode(value, enc_hook=str))
