"""What the commands that play a log share: their flags, the front end, and the goodbye."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from vp_app.presenter.play import Presenter
from vp_app.presenter.visit import NewPlayer, Visit, open_visit
from vp_app.settings import COACH_MODES, CoachMode
from vp_cli.plain.dialogue import Dialogue
from vp_cli.plain.prompt import Leave
from vp_cli.shell.console import is_interactive, say, shell_word
from vp_cli.shell.options import Count, mute_option
from vp_engine.game.limits import BUY_IN, LARGEST_BANKROLL
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable

_OPTIONS = (
    click.option("--name", help="Your name, for a new log."),
    click.option(
        "--bankroll",
        type=Count(1, LARGEST_BANKROLL),
        metavar="COINS",
        help=f"The coins that a new log starts with, instead of {BUY_IN:,}.",
    ),
    click.option("--seed", type=int, metavar="N", help="Make a new log's cards repeatable."),
    click.option(
        "--coach",
        type=click.Choice(COACH_MODES, case_sensitive=False),
        help="Have the coach comment after each hand, or warn before a mistake.",
    ),
    mute_option,
)


def visit_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add the flags that every front end takes."""
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def play_log(
    log: Path | None,
    request: GameRequest,
    *,
    create: bool,
    name: str | None,
    bankroll: int | None,
    seed: int | None,
    coach: CoachMode | None,
    plain: bool,
    mute: bool,
) -> None:
    """Play at the table on a terminal, or else through the plain dialogue."""
    with open_visit(log, request, NewPlayer(name, bankroll, seed), create=create) as visit:
        visit.settings.coach = coach or visit.settings.coach
        with suppress(Leave, KeyboardInterrupt):
            if plain or not is_interactive():
                Dialogue(Presenter(visit, reads_files=True)).run()
            else:
                from vp_cli.tui import run_table  # Textual is slow to load.

                run_table(visit, mute=mute)
        say_goodbye(visit, log)


def say_goodbye(visit: Visit, log: Path | None) -> None:
    """Say how the visit went, and how to come back to the log that was named, if one was."""
    say("", *visit.farewell())
    if (session := visit.session) is None:
        return
    named = f" {shell_word(log)}" if log else ""
    if not log:
        say(printable(f"Your game is saved in {visit.log.path}"))
    if session.state.hands:
        say(f"To go over your play: vp review{named}")
    command = f"vp resume{named}" if log else "vp play"
    if waiting := session.next_game:
        flags = {"variant": waiting.record.variant, **waiting.record.choices}
        command += "".join(f" --{name} {shell_word(value)}" for name, value in flags.items())
    say(f"To carry on: {command}")
