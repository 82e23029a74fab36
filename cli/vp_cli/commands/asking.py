"""The command of any question: its parameters as flags, and its answer as text, JSON or a page."""

import sys
from inspect import cleandoc
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec import Struct

from vp_app.document import Document
from vp_app.questions import PRINTED_AS
from vp_app.questions.asking import (
    Context,
    MachineQuestion,
    ParameterError,
    Question,
    question_named,
)
from vp_app.questions.parameters import Parameter
from vp_cli.shell.console import read_line, say, say_json, warn
from vp_cli.shell.options import (
    UserPath,
    complete_file,
    installed,
    json_option,
    machine_command,
    user_path,
)
from vp_cli.shell.progress import progress
from vp_cli.shell.text import Typesetter
from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import PAYTABLE
from vp_engine.errors import InputError
from vp_engine.plugins.request import GameRequest
from vp_engine.text import with_stop

if TYPE_CHECKING:
    from vp_engine.log.files import FileStorage

_METAVARS = {"count": "N", "machines": "MACHINE...", "glass": "[PAYS | FILE]"}


def command_for(name: str) -> click.Command:
    """Make a question's command."""
    question = question_named(name)
    printed = question_named(PRINTED_AS.get(name, name))
    params = list(map(flag_for, printed.parameters()))
    own = {parameter.name for parameter in question.parameters()}
    for_paper = [parameter.name for parameter in printed.parameters() if parameter.name not in own]
    if printed.is_printable:
        saving = "Save the answer as a page to print."
        params.append(click.Option(["--html"], type=UserPath(), help=saving))
    if question.folds:
        params.append(click.Option(["--all", "unfold"], is_flag=True, help=question.folds))

    def run(request: GameRequest | None = None, **flags: Any) -> None:
        if not flags.get("html") and (strays := [it for it in for_paper if flags[it]]):
            raise click.UsageError(f"--{strays[0]} goes with --html.")
        answer_question(printed if flags.get("html") else question, request, **flags)

    is_for_machine = issubclass(question, MachineQuestion)
    command = machine_command(name, run) if is_for_machine else click.Command(name, callback=run)
    command.params += params
    examples = "".join(f"\n  vp {name} {flags}".rstrip() for flags in question.examples)
    command.help = cleandoc(question.__doc__ or "") + (examples and f"\n\n\b\nExamples:{examples}")
    return json_option(command)


def flag_for(parameter: Parameter) -> click.Parameter:
    """Make a flag or an argument that gathers a parameter's text. The question reads it."""
    name, kind = parameter.name, parameter.kind
    traits: dict[str, Any] = {"required": parameter.is_required}
    if kind in ("file", "glass"):
        traits["shell_complete"] = complete_file
    if parameter.is_argument:
        nargs = 1 if kind == "file" else -1
        return click.Argument([name], nargs=nargs, metavar=_METAVARS.get(kind), **traits)
    flag = name.replace("_", "-")
    if kind == "switch":
        flags = f"--{flag}/--no-{flag}" if parameter.default else f"--{flag}"
        return click.Option([flags], is_flag=True, default=None, help=parameter.help)
    if parameter.choices:
        traits["type"] = click.Choice(parameter.choices, case_sensitive=False)
    else:
        traits["metavar"] = _METAVARS.get(kind, kind.upper())
    usual = f"  [default: {parameter.default}]" if parameter.default else ""
    return click.Option(
        [f"--{flag}"], multiple=parameter.repeats, help=parameter.help + usual, **traits
    )


def answer_question(
    kind: type[Question[Any]],
    request: GameRequest | None,
    *,
    as_json: bool,
    html: Path | None = None,
    unfold: bool = False,
    **flags: Any,
) -> None:
    """Ask a question with the text of its flags, and show the answer."""
    values = {
        name: ("yes" if text else "no") if isinstance(text, bool) else text
        for name, text in flags.items()
        if text not in (None, ())
    }
    if html:
        from vp_cli.shell.pages import require_page_target

        require_page_target(html)
    if "pays" in flags and "pays" not in values and not (request and PAYTABLE in request.options):
        values["pays"] = _pasted()
    context = Context(
        installed(),
        _read_log,
        _read_log,
        _new_log,
        progress=progress,
        is_command=True,
        wants_words=not as_json,
    )
    if kind.keeps_learning:
        from vp_cli.shell.computer import stash_of

        context.stash = stash_of(_log_path(flags["log"]))
    try:
        question = kind.read(context, values, request)
    except ParameterError as error:
        ctx = click.get_current_context()
        flag = next(each for each in ctx.command.params if each.name == error.parameter.name)
        raise click.BadParameter(with_stop(error.reason), ctx, flag) from error
    unfold = unfold or (kind.unfolds_in_pipe and not sys.stdout.isatty())
    printer = _Printer(question, as_json, html, unfold)
    context.preview = printer.preview
    if "cards" in flags and "cards" not in values:
        _each_hand(question, printer)
    else:
        printer.answer()


class _Printer:
    """Shows a question's answers in the way that the flags ask."""

    def __init__(
        self, question: Question[Any], as_json: bool, html: Path | None, unfold: bool
    ) -> None:
        self.question, self.as_json, self.html = question, as_json, html
        self.typesetter = Typesetter(unfold, getattr(question, "log", None))
        self.shown = 0

    def answer(self) -> None:
        try:
            answer = self.question.answer()
        finally:
            self.say_notes()
        if self.html:
            from vp_app.paper import as_html
            from vp_cli.shell.pages import save_page

            save_page(self.html, as_html(self.question.tell(answer)))
        if self.as_json:
            for each in [answer] if isinstance(answer, Struct) else answer:
                say_json(each)
        if failure := self.question.context.failure:
            raise failure
        if not self.as_json:
            self._say(self.question.gist(answer) if self.html else self.question.tell(answer))
        if self.html:
            warn(f"The page is saved in {self.html}.")

    def preview(self, document: Document) -> None:
        if not self.as_json:
            self.say_notes()
            self._say(document)
            self.shown = len(document.blocks)
            sys.stdout.flush()

    def say_notes(self) -> None:
        notes = self.question.context.notes
        for note in dict.fromkeys(notes):
            warn(note)
        notes.clear()

    def _say(self, document: Document) -> None:
        if self.shown:
            say("", self.typesetter.blocks(document.blocks[self.shown :]))
        else:
            say(self.typesetter.document(document))


def _each_hand(question: Any, printer: _Printer) -> None:
    """Ask again for each line of standard input, with that line as the cards."""
    printer.say_notes()
    if sys.stdin.isatty():
        warn("Type one hand a line, such as: Ah Kh Qh Jh 9c. End the input to finish.")
    for number in count(1):
        try:
            if (line := read_line()) is None:
                return
            if line:
                question.cards = line
                printer.answer()
                say(*[""] * (question.unfolds_in_pipe and not printer.as_json))
                sys.stdout.flush()
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error


def _pasted() -> str:
    from vp_engine.glass.sources import read_text

    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        warn(f"Type or paste the pay table, then press {end} on a new line.")
    return TableText(read_text(sys.stdin.buffer))


# Most questions read no log, and are quicker for not loading the code that does.
def _log_path(name: str | None) -> Path:
    from vp_cli.shell.computer import default_log

    return user_path(name) if name else default_log()


def _read_log(name: str | None = None) -> "FileStorage":
    from vp_engine.log.files import read_log

    return read_log(_log_path(name))


def _new_log(name: str) -> "FileStorage":
    from vp_engine.log.files import new_log

    return new_log(user_path(name))
