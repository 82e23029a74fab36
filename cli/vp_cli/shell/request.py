"""A game as the command line asks for it: it tells how a player's own pay table was read."""

from attrs import frozen

from vp_cli.shell.console import warn
from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Selection
from vp_engine.plugins.request import GameRequest


@frozen
class CommandRequest(GameRequest):
    """Prints its notices."""

    def select(self, current: GameChosen | None = None) -> Selection:
        selection = super().select(current)
        for notice in selection.notices:
            warn(notice)
        return selection
