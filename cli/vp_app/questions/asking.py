"""What a question is, and how any front end describes one and asks it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, cached_property
from importlib import import_module
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    NoReturn,
    Self,
    TypeVar,
    get_origin,
    get_type_hints,
)

from attrs import evolve
from msgspec import Struct, structs

from vp_app.document import Block, Document, Link
from vp_app.questions import QUESTIONS
from vp_app.questions.parameters import Parameter, Reader, declared, fitted
from vp_engine.draw.game import Machine, machine_of
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError, MissingOptionError, VpError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.limits import LARGEST_BANKROLL
from vp_engine.game.protocol import AskBet
from vp_engine.game.state import Hand
from vp_engine.game.variant import Selection, guarded
from vp_engine.plugins.machines import FEATURE, LINES, NO_FEATURE
from vp_engine.plugins.meters import Metered
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import (
    COIN,
    METER,
    NAME,
    TERMS,
    GameRequest,
    SeveralMachinesError,
    machine_string,
    typed_options,
    with_terms,
    without_files,
)
from vp_engine.solver.progress import Progress, no_progress
from vp_engine.text import letters_of, listed, unknown

if TYPE_CHECKING:
    from vp_engine.history import History
    from vp_engine.log.storage import Storage
    from vp_engine.solver.hosting import Stash

Answer = TypeVar("Answer", bound=Struct | Sequence[Struct])
Values = Mapping[str, str | Sequence[str]]
"""Each parameter's text, by its name. One that repeats takes a list, or a line for each value."""


def _no_log(name: str = "") -> NoReturn:
    raise InputError("there is no such log here")


class Context(Struct):
    """What the caller supplies."""

    registry: Registry
    usual_log: Callable[[], AbstractContextManager["Storage"]] = _no_log
    named_log: Callable[[str], AbstractContextManager["Storage"]] = _no_log
    new_log: Callable[[str], AbstractContextManager["Storage"]] = _no_log
    stash: "Stash | None" = None
    """Where to keep what has been learnt from the log, to save reading it again."""
    playing: GameChosen | None = None
    """The machine on show, which a question means if it names no other."""
    terms: dict[str, str] = {}
    """That machine's own coin, cash back and speed, as typed."""
    progress: Callable[[str], AbstractContextManager[Progress]] = lambda _: nullcontext(no_progress)
    """Takes the name of some slow work, and gives a way to report on it."""
    preview: Callable[[Document], None] = lambda _: None
    """Takes the first blocks of a document whose rest is slow."""
    is_command: bool = False
    """Only a command may name files, and have its messages name flags."""
    wants_words: bool = True
    notes: list[str] = []
    failure: VpError | None = None
    """Why a question failed although it has an answer, which a script still gets."""

    @contextmanager
    def history(self, log: str | None) -> Iterator["History"]:
        """Open a log that was named, or else the player's own."""
        from vp_engine.history import History  # Most questions need none of the log's code.

        with self.named_log(log) if log else self.usual_log() as storage:
            yield History(storage, self.registry)

    def request(self, machine: str = "", shared: GameRequest | None = None) -> GameRequest:
        """Ask for a machine by its name. What that leaves out comes from `shared`."""
        request = shared or GameRequest(self.registry, None, {})
        request = request.named(machine) if machine else request
        if self.is_command:
            return request
        return evolve(request, options=without_files(request.options))

    def select(self, request: GameRequest, current: GameChosen | None = None) -> Selection:
        """Read a machine, and note how it was read."""
        if (record := current or self.playing) and not (request.variant or request.options):
            game = self.registry.find(record.variant)
            if request.casino and isinstance(game, DrawVariant) and game.is_house(record.base.pays):
                self.notes.append(
                    f"No casino has the table {record.option_values}, so this is for a real one."
                )
                options = {key: it for key, it in record.choices.items() if key in (LINES, FEATURE)}
            elif request.meters or Metered.of(record).meters:
                options = without_files(typed_options(self.registry, record))
            else:
                return self.registry.restore(record)
            request = evolve(request, variant=record.variant, options=options)
        selection = request.select(current)
        self.notes += selection.notices
        return selection

    def name_of(self, record: GameChosen) -> str:
        return machine_string(self.registry, record)


class ParameterError(InputError):
    """One parameter's text cannot be read."""

    def __init__(self, parameter: Parameter, reason: str) -> None:
        super().__init__(parameter, reason)
        self.parameter, self.reason = parameter, reason

    def __str__(self) -> str:
        return f"{self.parameter.label}: {self.reason}"


class Question(Struct, Generic[Answer], dict=True):
    """Parameters, which are its annotated fields; then a typed answer; then a document.

    Its docstring is the help of its command.
    """

    context: Context
    given: frozenset[str]
    """The parameters that were not left to their defaults."""

    examples: ClassVar[tuple[str, ...]] = ()
    main: ClassVar[tuple[str, ...]] = ()
    """The parameters that a screen shows first, in order. Otherwise, those needed and choices."""
    off_screen: ClassVar[tuple[str, ...]] = ()
    is_printable: ClassVar[bool] = False
    """Whether its command takes --html."""
    folds: ClassVar[str] = ""
    """If its document has a brief, the help of its command's --all."""
    unfolds_in_pipe: ClassVar[bool] = False
    keeps_learning: ClassVar[bool] = False
    """Whether it has a use for the context's `stash`."""

    def answer(self) -> Answer:
        """Work out what --json prints: one object, or one for each of a list."""
        raise NotImplementedError

    def tell(self, answer: Answer) -> Document:
        """Put the answer into words."""
        raise NotImplementedError

    def gist(self, answer: Answer) -> Document:
        """Give what a terminal shows, when the whole has gone to paper."""
        return self.tell(answer)

    @classmethod
    def parameters(cls) -> list[Parameter]:
        return [parameter for parameter, _ in _fields(cls).values()]

    @classmethod
    def read(cls, context: Context, values: Values, request: GameRequest | None = None) -> Self:
        """Make the question from text as people type it."""
        known = [it.name for it in cls.parameters() if context.is_command or it.kind != "file"]
        if strays := values.keys() - known:
            raise unknown("parameter", min(strays), known)
        if not issubclass(cls, MachineQuestion):
            return cls(context, frozenset(values), **_read_fields(cls, values))
        request = cls.on_its_terms(context, request or context.request())
        fields = _read_fields(cls, {**request.terms, **values})
        typed = {key: "".join(values[key]) for key in TERMS if key in values}
        meters = fields.get(METER) or request.meters
        fields["request"] = evolve(request, meters=meters, terms=request.terms | typed)
        return cls(context, frozenset(values), **fields)

    def called(self, name: str) -> str:
        """Name a parameter in a message: by its flag, or by its field's label."""
        label = _fields(type(self))[name][0].label
        return f"--{name.replace('_', '-')}" if self.context.is_command else f"“{label}”"

    def require_bet(self, selection: Selection, bet: int) -> None:
        """Refuse a bet that the game would not allow."""
        if "bet" in self.given:
            require_own_bet(selection.record, bet, self.called("bet"))
        with guarded(selection.record.variant):
            due = selection.game.step(Hand(1, LARGEST_BANKROLL))
        if isinstance(due, AskBet) and not due.least <= bet <= (due.most or bet):
            limits = f"from {due.least} to {due.most}" if due.most else f"at least {due.least}"
            raise InputError(
                f"{self.called('bet')} must be {limits} coins in this game, not {bet:,}"
            )


class MachineQuestion(Question[Answer]):
    """A question about one machine, or one game of any kind."""

    request: GameRequest

    is_for_money: ClassVar[bool] = False
    """Whether a game with no table means its first casino table."""
    names_machines: ClassVar[bool] = False
    """Whether its parameters name the machines, so that `request` only fills in the rest."""

    @classmethod
    def on_its_terms(cls, context: Context, request: GameRequest) -> GameRequest:
        """Fill in the terms that the machine brings with it. Its meters' coin is one."""
        metered, terms = Metered.named(request.options.get(PAYTABLE, "")), request.terms
        if context.playing and not (request.variant or request.options or cls.names_machines):
            metered, terms = Metered.of(context.playing), context.terms | terms
        terms = ({COIN: metered.coin} if metered.coin else {}) | terms
        return evolve(request, casino=cls.is_for_money, terms=terms)

    @cached_property
    def selection(self) -> Selection:
        return self.context.select(self.request)

    @property
    def record(self) -> GameChosen:
        return self.selection.record

    @property
    def machine(self) -> Machine:
        return draw_machine(self.selection)

    def take_lines_from(self, multipliers: Sequence[Sequence[int]] | None) -> None:
        """Let a list of multipliers say how many lines there are, unless that is given."""
        options = self.request.options
        if multipliers and letters_of(options.get(FEATURE, NO_FEATURE)) != NO_FEATURE:
            feature = self.context.registry.feature(options[FEATURE])
            is_one_list = not multipliers[1:] and all(it.longest == 1 for it in feature.options)
            if (lines := len(multipliers[0] if is_one_list else multipliers)) > 1:
                self.request = evolve(self.request, options={LINES: str(lines), **options})

    def document(self, title: str, bet: int, *blocks: Block) -> Document:
        """Make a document for this machine."""
        return Document(title, list(blocks), self.context.name_of(self.record), bet)


class Form(Struct, frozen=True):
    """A question as a screen offers it."""

    name: str
    title: str
    summary: str
    machine: str
    """The one that it is about, with its terms, if it takes one."""
    parameters: list[Parameter]


def question_named(name: str) -> type[Question[Any]]:
    """Load a question: the class that bears its module's name."""
    if name not in QUESTIONS:
        raise unknown("question", name, QUESTIONS)
    question: type[Question[Any]] = getattr(import_module(f"{__package__}.{name}"), name.title())
    return question


def form_of(name: str, context: Context) -> Form:
    """Describe a question to a screen."""
    question, entry = question_named(name), QUESTIONS[name]
    return Form(name, entry.title, entry.summary, *fields_on(question, context))


def fields_on(question: type[Question[Any]], context: Context) -> tuple[str, list[Parameter]]:
    """Name the machine that a question would be about, and the fields that mean something on it."""
    fields = _screen_fields(question)
    if not issubclass(question, MachineQuestion) or question.names_machines:
        return "", fields
    request = question.on_its_terms(context, context.request())
    selection = structs.replace(context, notes=[]).select(request)
    fields = [fit for each in fields if (fit := fitted(each, selection.game))]
    own = {key: {"default": text} for key, text in request.terms.items()}
    if meters := Metered.of(selection.record).meters:
        own[METER] = {"default": "\n".join(meters)}
    fields = [structs.replace(each, **own.get(each.name, {})) for each in fields]
    return with_terms(context.name_of(selection.record), context.terms | request.terms), fields


def _screen_fields(question: type[Question[Any]]) -> list[Parameter]:
    """List the parameters that a screen may offer, the main ones first."""
    known = {it.name: it for it in question.parameters() if it.kind != "file"}
    usual = (
        n for n, it in known.items() if it.is_required or it.is_argument or it.kind == "choice"
    )
    main = [structs.replace(known[name], is_main=True) for name in question.main or usual]
    hidden = {*question.off_screen, *(each.name for each in main)}
    return main + [each for name, each in known.items() if name not in hidden]


def filled_in(values: Values) -> Values:
    """On a screen, a field that is left empty counts as not given."""
    return {key: text for key, text in values.items() if "".join(text).strip()}


def ask(name: str, values: Values, context: Context) -> Document:
    """Answer a screen's form."""
    context = structs.replace(context, notes=[])
    try:
        question = question_named(name).read(context, filled_in(values))
        answer = question.answer()
    except SeveralMachinesError as error:  # The words of these two name flags.
        names = listed((match.name for match in error.matches), "or")
        raise InputError(f"{error.reason}. Give every pay, or choose {names}") from error
    except MissingOptionError as error:
        raise InputError(f"{error.reason}. Set the machine up with its own") from error
    if context.failure:
        raise context.failure
    document = question.tell(answer)
    links, paper = [], ""
    if isinstance(question, MachineQuestion) and document.machine:
        links = next_steps(context.registry, document.machine, document.bet, question.request.terms)
    if question.is_printable:
        from vp_app.paper import as_html  # A command that prints nothing is quicker without it.

        paper = as_html(document)
    notes = list(dict.fromkeys(context.notes))
    return structs.replace(document, notes=notes, links=links, paper=paper)


def next_steps(
    registry: Registry, machine: str, bet: int | None = None, terms: dict[str, str] | None = None
) -> list[Link]:
    """Offer to play a machine and, if it is draw poker, to drill it and to keep it on its terms."""
    links, in_full = [Link("Play it", "play", machine)], with_terms(machine, terms or {})
    if isinstance(registry.find(machine.partition(":")[0]), DrawVariant):
        values = {} if bet in (None, FULL_BET) else {"bet": str(bet)}
        links.append(Link("Drill it", "drill", in_full, values))
        links += [] if terms and terms.get(NAME) else [Link("Keep it", "keep", in_full)]
    return links


def require_own_bet(record: GameChosen, bet: int, called: str) -> None:
    """Refuse a bet that is not the one which a machine's meter or feature is for."""
    if bet != FULL_BET and Metered.of(record).meters:
        raise InputError(f"a meter is for a bet of five coins; leave out {called}")
    if feature := record.feature:
        stake = feature.states[0].stake
        has_fee = stake != FULL_BET and not feature.ladder
        if has_fee or bet != FULL_BET:
            plain = ", or the feature for five coins with no fee" * (bet == FULL_BET)
            raise InputError(
                f"{feature.title} stakes {stake} coins a line{', its fee included' * has_fee}; "
                f"leave out {called}{plain}"
            )


def draw_machine(selection: Selection) -> Machine:
    """Return the machine, if the game is draw poker."""
    if (machine := machine_of(selection.game)) is None:
        raise InputError(f"this is for draw poker, and {selection.record.title} is not")
    return machine


@cache
def _fields(question: type) -> dict[str, tuple[Parameter, Reader]]:
    fields = {}
    for name, hint in get_type_hints(question, include_extras=True).items():
        if get_origin(hint) is Annotated:
            parameter, reader = declared(hint)
            fields[name] = structs.replace(parameter, name=name), reader
    return fields


def _value(parameter: Parameter, read: Reader, typed: str | Sequence[str] | None) -> Any:
    try:
        if parameter.is_required and typed is None:
            raise InputError("this must be given")
        if parameter.repeats:
            texts = filter(str.strip, typed.splitlines()) if isinstance(typed, str) else typed or ()
            return tuple(map(read, texts))
        if typed is None:
            default = parameter.default or ("no" if parameter.kind == "switch" else "")
            return read(default) if default else None
        return read(typed if isinstance(typed, str) else " ".join(typed))
    except InputError as error:
        raise ParameterError(parameter, str(error)) from error


def _read_fields(question: type, values: Values) -> dict[str, Any]:
    return {name: _value(*field, values.get(name)) for name, field in _fields(question).items()}
