"""`vp resume`."""

from pathlib import Path
from typing import Any

import click

from vp_cli.commands.playing import play_log, play_options
from vp_cli.shell.options import UserPath, game_command
from vp_engine.plugins.request import GameRequest


@game_command
@click.argument("log", type=UserPath())
@play_options
def resume(request: GameRequest, log: Path, **flags: Any) -> None:
    """Carry on with a saved game.

    This is `vp play --log LOG`, except that LOG must exist.
    """
    play_log(log, request, create=False, **flags)
