"""A game as the command line asks for it: it tells how a player's own pay table was read."""

from typing import TYPE_CHECKING

from attrs import frozen

from vp_app.words.figures import percent
from vp_cli.shell.console import shell_word, warn, warn_last
from vp_engine.draw.variant import PAYTABLE
from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Selection
from vp_engine.plugins.request import GameRequest
from vp_engine.text import listed

if TYPE_CHECKING:
    from vp_engine.glass.identify import Candidate

_MOST_POINTERS = 3


@frozen
class CommandRequest(GameRequest):
    """Prints notices at once, and warnings when the command ends."""

    def select(self, current: GameChosen | None = None) -> Selection:
        selection = super().select(current)
        for notice in selection.notices:
            warn(notice)
        for warning in selection.warnings:
            warn_last(warning)
        return selection

    def misreading_warning(self, misread: "Candidate") -> str:
        # Loaded late, with NumPy, so that a table which raises no doubt costs nothing.
        from vp_app.results.tables import return_of

        return (
            f"{super().misreading_warning(misread)} That machine returns "
            f"{percent(return_of(misread.fit), 2)}. For it, use {_flags_for(misread)}"
        )

    def pointer_to(self, others: "list[Candidate]") -> str:
        likeliest = others[:_MOST_POINTERS]
        flags = listed(map(_flags_for, likeliest), "or")
        return f"{super().pointer_to(likeliest)} Use {flags} for that."


def _flags_for(machine: "Candidate") -> str:
    """Return the flags that select a machine."""
    return f"--variant {machine.fit.variant.name} --{PAYTABLE} {shell_word(machine.paytable)}"
