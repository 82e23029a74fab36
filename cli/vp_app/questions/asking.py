"""What a question is, and how any front end describes one and asks it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, get_type_hints

from msgspec import Struct, structs

from vp_app.document import Block, Document, MachineName, words
from vp_app.questions import QUESTIONS
from vp_app.questions.parameters import Parameter, Reader, reader_of
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.limits import LARGEST_BANKROLL
from vp_engine.game.machine import Machine
from vp_engine.game.protocol import AskBet
from vp_engine.game.state import Hand
from vp_engine.game.variant import Selection, guarded
from vp_engine.plugins.machines import FEATURE, LINES
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest, without_files
from vp_engine.solver.progress import Progress, no_progress
from vp_engine.text import unknown

Answer = TypeVar("Answer", bound=Struct | Sequence[Struct])
Values = Mapping[str, str | Sequence[str]]
"""Each parameter's text, by its name. One that repeats takes a list, or a line for each value."""


def _no_log() -> Path:
    raise InputError("there is no log to read")


class Context(Struct):
    """What the caller supplies."""

    registry: Registry
    usual_log: Callable[[], Path] = _no_log
    playing: GameChosen | None = None
    """The machine on show, which a question means if it names no other."""
    progress: Callable[[str], AbstractContextManager[Progress]] = lambda _: nullcontext(no_progress)
    """Takes the name of some slow work, and gives a way to report on it."""
    preview: Callable[[Document], None] = lambda _: None
    """Takes the first blocks of a document whose rest is slow."""
    is_command: bool = False
    """Only a command may name files, and have its messages name flags."""
    notes: list[str] = []

    def request(self, machine: MachineName) -> GameRequest:
        options = machine.options if self.is_command else without_files(machine.options)
        return GameRequest(self.registry, machine.variant, options)

    def select(self, machine: MachineName, *, for_money: bool = False) -> Selection:
        """Read a machine, and note how it was read."""
        if self.playing and machine in (MachineName(), MachineName.of(self.playing)):
            return self.registry.restore(self.playing)
        selection = self.request(machine).select()
        self.notes += (*selection.notices, *selection.warnings)
        return selection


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

    examples: ClassVar[tuple[str, ...]] = ()
    is_printable: ClassVar[bool] = False
    """Whether its command takes --html."""
    folds: ClassVar[str] = ""
    """If its document has a brief, the help of its command's --all."""

    def answer(self) -> Answer:
        """Work out what --json prints: one object, or one for each of a list."""
        raise NotImplementedError

    def tell(self, answer: Answer) -> Document:
        """Put the answer into words."""
        raise NotImplementedError

    @classmethod
    def parameters(cls) -> list[Parameter]:
        return [parameter for parameter, _ in _fields(cls).values()]

    @classmethod
    def read(cls, context: Context, values: Values, machine: MachineName | None = None) -> Self:
        """Make the question from text as people type it."""
        known = {
            name: field
            for name, field in _fields(cls).items()
            if context.is_command or field[0].kind != "file"
        }
        if strays := values.keys() - known.keys():
            raise unknown("parameter", min(strays), known)
        fields = {name: _value(*field, values.get(name)) for name, field in _fields(cls).items()}
        if issubclass(cls, MachineQuestion):
            fields["named"] = machine or MachineName()
        return cls(context, **fields)

    def called(self, name: str) -> str:
        """Name a parameter in a message: by its flag, or by its field's label."""
        label = _fields(type(self))[name][0].label
        return f"--{name.replace('_', '-')}" if self.context.is_command else f"“{label}”"

    def require_bet(self, selection: Selection, bet: int) -> None:
        """Refuse a bet that the game would not allow."""
        if (feature := selection.record.feature) and bet != FULL_BET:
            raise InputError(
                f"{feature.title} is played at {FULL_BET} coins a line; "
                f"leave out {self.called('bet')}"
            )
        with guarded(selection.record.variant):
            due = selection.game.step(Hand(1, LARGEST_BANKROLL))
        if isinstance(due, AskBet) and not due.least <= bet <= (due.most or bet):
            limits = f"from {due.least} to {due.most}" if due.most else f"at least {due.least}"
            raise InputError(
                f"{self.called('bet')} must be {limits} coins in this game, not {bet:,}"
            )


class MachineQuestion(Question[Answer]):
    """A question about one machine, or one game of any kind."""

    named: MachineName

    for_money: ClassVar[bool] = False
    """Whether a game with no table means its first casino table."""

    @cached_property
    def selection(self) -> Selection:
        return self.context.select(self.named, for_money=self.for_money)

    @property
    def record(self) -> GameChosen:
        return self.selection.record

    @property
    def machine(self) -> Machine:
        return draw_machine(self.selection)

    def take_lines_from(self, multipliers: Sequence[int] | None) -> None:
        """Let a list of multipliers say how many lines there are, unless that is given."""
        variant, options = self.named.variant, self.named.options
        if multipliers and multipliers[1:] and FEATURE in options:
            self.named = MachineName(variant, {LINES: str(len(multipliers)), **options})

    def document(self, title: str, bet: int, *blocks: Block) -> Document:
        """Make a document for this machine."""
        return Document(title, list(blocks), MachineName.of(self.record), bet)


class Form(Struct, frozen=True):
    """A question as a screen offers it."""

    name: str
    title: str
    summary: str
    takes_machine: bool
    parameters: list[Parameter]


def question_named(name: str) -> type[Question[Any]]:
    """Load a question: the class that bears its module's name."""
    if name not in QUESTIONS:
        raise unknown("question", name, QUESTIONS)
    question: type[Question[Any]] = getattr(import_module(f"{__package__}.{name}"), name.title())
    return question


def form_of(name: str) -> Form:
    """Describe a question to a screen, which names no files."""
    question, entry = question_named(name), QUESTIONS[name]
    fields = [each for each in question.parameters() if each.kind != "file"]
    return Form(name, entry.title, entry.summary, issubclass(question, MachineQuestion), fields)


def ask(name: str, values: Values, machine: MachineName | None, context: Context) -> Document:
    """Answer a screen's form, in which a field that is left empty counts as not given."""
    given = {key: text for key, text in values.items() if "".join(text).strip()}
    context = structs.replace(context, notes=[])
    question = question_named(name).read(context, given, machine)
    return structs.replace(question.tell(question.answer()), notes=context.notes)


def draw_machine(selection: Selection) -> Machine:
    """Return the machine, if the game is draw poker."""
    if selection.game.machine is None:
        raise InputError(f"this is for draw poker, and {selection.record.title} is not")
    return selection.game.machine


def feature_figures(record: GameChosen) -> Iterator[Block]:
    """Show the figures of a feature that an answer rests on, to be checked against the glass."""
    yield from (words(line, tone="soft") for line in ())


@cache
def _fields(question: type) -> dict[str, tuple[Parameter, Reader]]:
    fields = {}
    for name, hint in get_type_hints(question, include_extras=True).items():
        if marks := getattr(hint, "__metadata__", None):
            parameter, *own_reader = marks
            reader = own_reader[0] if own_reader else reader_of(parameter)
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
