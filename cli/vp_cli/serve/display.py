"""A view, with the few things that the page would otherwise need rules to work out."""

from attrs import evolve, frozen

from vp_app.words import voice
from vp_cli.sound.messages import Cue, Win
from vp_cli.sound.outcome import outcome_sound
from vp_engine.game.events import FULL_BET
from vp_engine.game.view import View


@frozen
class Display:
    """All that the page's machine draws."""

    view: View
    machine: str
    """What follows the game's title in its name: "8-6, 10 lines, Ultimate X"."""
    rates: tuple[tuple[int, ...], ...]
    """Each row's pay for a coin, at each bet up to the full one."""
    result_sound: Cue | Win | None
    is_big_win: bool

    @classmethod
    def of(cls, view: View) -> "Display":
        game, bets = view.game, range(1, FULL_BET + 1)
        lines = f"{game.lines} lines" if game.lines > 1 else ""
        feature = game.feature.title if game.feature else ""
        return cls(
            # The prompt tells the decision, and a feature's rules are long.
            evolve(view, decision=None, game=evolve(game, feature=None)),
            ", ".join(filter(None, (game.setting, lines, feature))),
            tuple(tuple(map(pay.at, bets)) for pay in game.pays),
            outcome_sound(view),
            voice.is_big_win(view),
        )
