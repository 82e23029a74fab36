"""`vp resume`."""

from pathlib import Path
from typing import Any

import click

from vp_cli.commands.play import play_log, visit_options
from vp_cli.shell.options import UserPath, game_command, plain_option
from vp_engine.plugins.request import GameRequest


@game_command
@click.argument("log", type=UserPath(), required=False)
@visit_options
@plain_option
def resume(request: GameRequest, log: Path | None, **flags: Any) -> None:
    """Carry on with a saved game.

    This is `vp play --log LOG`, except that LOG must exist. Without LOG, it is your usual one.
    """
    play_log(log, request, create=False, **flags)
