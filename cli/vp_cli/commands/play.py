"""`vp play`."""

from pathlib import Path
from typing import Any

import click

from vp_cli.commands.playing import play_log, visit_options
from vp_cli.shell.options import UserPath, game_command, plain_option
from vp_engine.plugins.request import GameRequest


@game_command
@click.option(
    "--log", type=UserPath(), help="The log to resume or start, instead of your usual one."
)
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
    play_log(log, request, create=True, **flags)
