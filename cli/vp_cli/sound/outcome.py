"""The sound for how a hand ended, at the table and on the page alike."""

from vp_app.words import voice
from vp_cli.sound.messages import Cue, Win
from vp_engine.game.view import View


def outcome_sound(view: View) -> Cue | Win | None:
    """Return None until the hand is over."""
    if view.outcome is None:
        return None
    if view.outcome.amount > view.stake:
        return Win.paying(voice.win_multiple(view))
    return Cue.EVEN if view.outcome.amount else Cue.LOSS
