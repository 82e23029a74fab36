"""`vp play` and `vp resume`, and what `vp serve` shares: flags, the log, and the goodbye."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from vp_app.presenter.play import Presenter
from vp_app.presenter.visit import NewPlayer, Visit, open_visit
from vp_app.settings import COACH_MODES, CoachMode
from vp_cli.plain.dialogue import Dialogue
from vp_cli.plain.prompt import Leave
from vp_cli.shell.computer import Computer, default_log
from vp_cli.shell.console import is_interactive, say, shell_word
from vp_cli.shell.options import Count, UserPath, game_command, mute_option, plain_option
from vp_engine.game.limits import BUY_IN, LARGEST_BANKROLL
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable

log_option = click.option(
    "--log", type=UserPath(), help="The log to resume or start, instead of your usual one."
)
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
        "--bet",
        type=Count(1, LARGEST_BANKROLL),
        metavar="COINS",
        help="The bet on offer at first, for each line. In Ultimate X, 5 leaves out the fee.",
    ),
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


def _play_log(
    log: Path | None, request: GameRequest, *, plain: bool, mute: bool, **flags: Any
) -> None:
    """Play in full screen on a terminal, or else through the plain dialogue."""
    with visiting(Computer, log, request, **flags) as visit:
        with suppress(Leave, KeyboardInterrupt):
            if plain or not is_interactive():
                Dialogue(Presenter(visit, reads_files=True)).run()
            else:
                from vp_cli.tui import run_play  # Textual is slow to load.

                run_play(visit, mute=mute)
        say_goodbye(visit, log)


@contextmanager
def visiting(
    host: type[Computer],
    log: Path | None,
    request: GameRequest,
    *,
    create: bool,
    bet: int | None,
    coach: CoachMode | None,
    **player: Any,
) -> Iterator[Visit]:
    """Open a log on this computer, as the flags ask: the default one, if none is named."""
    path = log or default_log(create=create)
    computer = host(path, request.registry)
    with open_visit(computer, request, NewPlayer(**player), create=create) as visit:
        visit.settings.coach = coach or visit.settings.coach
        if bet:
            visit.ask_for_bet(bet)
        if visit.session and not log:
            visit.notices.append(printable(f"Your game is saved in {path}."))
        yield visit


def say_goodbye(visit: Visit, log: Path | None) -> None:
    """Say how the visit went, and how to come back to the log that was named, if one was."""
    say("", *visit.farewell())
    if (session := visit.session) is None or session.unsaved():
        return
    named = f" {shell_word(log)}" if log else ""
    if not log:
        say(printable(f"Your game is saved in {visit.log.name}"))
    if session.state.hands:
        say(f"To go over your play: vp review{named}")
    say(f"To carry on: {f'vp resume{named}' if log else 'vp play'}")


@game_command
@log_option
@visit_options
@plain_option
def play(request: GameRequest, log: Path | None, **flags: Any) -> None:
    """Play a game, or pick up where you left off.

    A log keeps its player, balance and game. Ask for another game, and it starts once any open
    hand is finished; the balance carries over.

    \b
    Examples:
      vp play
      vp play --variant deuces --paytable full-pay --log alice.log
    """
    _play_log(log, request, create=True, **flags)


@game_command
@click.argument("log", type=UserPath(), required=False)
@visit_options
@plain_option
def resume(request: GameRequest, log: Path | None, **flags: Any) -> None:
    """Carry on with a saved game.

    This is `vp play --log LOG`, except that LOG must exist. Without LOG, it is your usual one.
    """
    _play_log(log, request, create=False, **flags)
