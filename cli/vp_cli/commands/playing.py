"""What `vp play` and `vp resume` share: their flags, and the choice of front end."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from vp_cli.plain.prompt import Leave
from vp_cli.player.sitting import Newcomer, open_sitting
from vp_cli.settings import COACH_MODES, CoachMode
from vp_cli.shell.console import is_interactive, say
from vp_cli.shell.options import Count, mute_option, plain_option
from vp_engine.game.limits import BUY_IN, LARGEST_BANKROLL
from vp_engine.plugins.request import GameRequest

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
    plain_option,
    mute_option,
)


def play_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add the flags that `play_log` takes."""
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
    with open_sitting(log, request, Newcomer(name, bankroll, seed), create=create) as sitting:
        sitting.settings.coach = coach or sitting.settings.coach
        with suppress(Leave, KeyboardInterrupt):
            if plain or not is_interactive():
                from vp_cli.plain.dialogue import run_dialogue

                run_dialogue(sitting)
            else:
                from vp_cli.table import run_table

                run_table(sitting, mute=mute)
        say("", *sitting.farewell())
