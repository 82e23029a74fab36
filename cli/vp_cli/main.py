"""The `vp` command: it finds each subcommand when needed, and turns failures into messages."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from vp_cli.commands import COMMANDS, SUMMARIES
from vp_cli.shell.console import say, shell_word, warn
from vp_engine.errors import DamagedLogError, InputError, VpError
from vp_engine.text import unknown, with_stop


class Commands(click.Group):
    """The commands of `COMMANDS`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(str(unknown("command", cmd_name, SUMMARIES)))
        command: click.Command = getattr(import_module(f"vp_cli.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl(list(group.items()))

    def main(self, *args: Any, **options: Any) -> Any:
        try:
            return super().main(*args, **options)
        except OSError as error:
            with suppress(OSError):
                warn(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror}.")
            _discard_output()
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except VpError as error:
            warn(f"Error: {with_stop(str(error))}")
            if isinstance(error, DamagedLogError) and error.line > 1:
                warn(f"To keep the good part: vp verify {shell_word(error.path)} --salvage NEW")
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:
            warn("Stopped.")
            ctx.exit(1)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(0)
        return result


def _discard_output() -> None:
    """Keep Python's own last flush from failing again."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
    if ctx.invoked_subcommand is None:
        say("Welcome to vp: video poker and stud for the terminal.", "")
        say(*(f"  vp {name:<8}{summary}" for name, summary in COMMANDS["Start here"].items()))


def main() -> None:
    """Run vp as a program."""
    # Most commands are brief: collecting while they import, and again at exit, costs a tenth.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # vp multiplies only small matrices, which NumPy's threads slow down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A stream that was closed before vp started is None.
    sys.stdin, sys.stdout = sys.stdin or io.StringIO(), sys.stdout or io.StringIO()
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    vp(prog_name="vp")
