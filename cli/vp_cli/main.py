"""The `vp` command: it finds each subcommand when needed, and turns failures into messages."""

import atexit
import gc
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click
from click.exceptions import Exit, NoArgsIsHelpError

from vp_app.questions import START
from vp_cli.commands import OWN_COMMANDS, command_names, commands_by_heading
from vp_cli.shell.console import (
    discard_output,
    is_closed_pipe,
    prepare_streams,
    say,
    shell_word,
    warn,
)
from vp_engine.errors import DamagedLogError, InputError, VpError
from vp_engine.solver.hosting import Stash, hosting
from vp_engine.text import printable, unknown, with_stop

_OVERLONG_WORD = re.compile(r"(\S{200})\S{4,}(\S{10})")


class Commands(click.Group):
    """A group that loads a command only when it is called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return command_names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in command_names():
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(str(unknown("command", cmd_name, command_names())))
        if cmd_name not in OWN_COMMANDS:
            from vp_cli.commands.asking import command_for

            return command_for(cmd_name)
        module = "play" if cmd_name == "resume" else cmd_name
        command: click.Command = getattr(import_module(f"vp_cli.commands.{module}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in commands_by_heading().items():
            with formatter.section(heading):
                formatter.write_dl(list(group.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failures_as_messages():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures_as_messages():
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result


@contextmanager
def _failures_as_messages() -> Iterator[None]:
    try:
        yield
    except NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        # click quotes some arguments raw and whole, escapes included.
        message = printable(_OVERLONG_WORD.sub(r"\1...\2", error.format_message()))
        raise click.UsageError(message, error.ctx) from error
    except VpError as error:
        _say_failure(error)
        if isinstance(error, DamagedLogError) and error.line > 1:
            warn(f"To keep every sound hand: vp verify {shell_word(error.name)} --salvage NEW")
        raise Exit(2 if isinstance(error, InputError) else 1) from error
    except KeyboardInterrupt:
        warn("Stopped.")
        raise Exit(1) from None
    except OSError as error:
        if not is_closed_pipe(error):
            with suppress(OSError):
                warn(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror}.")
        discard_output()
        raise Exit(0 if is_closed_pipe(error) else 1) from error


def _say_failure(error: VpError) -> None:
    from vp_engine.plugins.request import SeveralMachinesError  # `vp --help` loads no games.

    is_list = isinstance(error, SeveralMachinesError)
    first, *choices = str(error).split("\n") if is_list else [with_stop(str(error))]
    for line in f"Error: {first}", *choices:
        warn(line)


def _home_file(name: str) -> Stash:
    from vp_cli.shell.computer import HomeFile  # Few commands need it.

    return HomeFile(name)


@click.group(
    "vp",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="vp-poker", prog_name="vp", message="%(prog)s %(version)s")
@click.pass_context
def vp(ctx: click.Context) -> None:
    """Video poker and stud for the terminal, with an exact solver and a coach."""
    hosting.stash = _home_file
    if ctx.invoked_subcommand is None:
        say("Welcome to vp: video poker and stud for the terminal.", "")
        say(*(f"  vp {name:<8}{summary}" for name, summary in commands_by_heading()[START].items()))


def main() -> None:
    """Run vp as a program."""
    # Most commands are brief: collecting while they import, and again at exit, costs a tenth.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # vp multiplies only small matrices, which NumPy's threads slow down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The kitty keyboard protocol garbles input methods; Textual reads this as it is imported.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    prepare_streams()
    # On Windows, click would expand the ~, $ and * of a player's name.
    vp(prog_name="vp", windows_expand_args=False)
