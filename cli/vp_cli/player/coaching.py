"""The coach at a live game, for both front ends."""

from collections.abc import Iterable

from vp_cli.settings import Settings
from vp_cli.words.advice import Advice, tell_best_hold, tell_choice, tell_mistake, tell_odds
from vp_engine.analysis.coach import (
    BetChoice,
    Choice,
    HoldChoice,
    Prospect,
    choice_in,
    judge_hold,
    prospect_of,
)
from vp_engine.draw.game import DrawGame
from vp_engine.game.protocol import AskHold
from vp_engine.game.view import Wager
from vp_engine.history import PlayedHand
from vp_engine.session import Session


class Coach:
    """Advises on a session, as `settings.coach` asks at the moment of each call.

    Whatever could help with a decision still to be made is recorded in the log first.
    """

    def __init__(self, session: Session, settings: Settings) -> None:
        self._session = session
        self._settings = settings
        self._warned: tuple[int, Choice] | None = None

    def hint(self) -> Advice:
        """Advise on the decision that is due, in any mode, or say why there is no advice."""
        if choice := self._weigh_hold(None):
            advice = tell_best_hold(choice)
        elif prospect := self._prospect():
            advice = tell_odds(prospect)
        elif self._session.state.is_open:
            return Advice.plain("There is no advice for this game.")
        else:
            return Advice.plain("There is nothing to advise on until the cards are dealt.")
        self._session.note_aid("hint")
        return advice

    def warning(self, positions: Iterable[int]) -> Advice | None:
        """In mode warn, object to a wrong hold, unless it was the last one objected to."""
        if self._settings.coach != "warn":
            return None
        return self._object_to(self._weigh_hold(tuple(sorted(set(positions)))))

    def bet_warning(self, amount: int) -> Advice | None:
        """Do as `warning` does, for a large bet against the odds."""
        prospect = self._prospect() if self._settings.coach == "warn" else None
        return self._object_to(BetChoice(prospect, amount)) if prospect else None

    def odds_note(self) -> Advice | None:
        """Unless the coach is off, give the odds of a hand that awaits its bet."""
        # A warning has given the odds already.
        warned = self._warned is not None and self._warned[0] == self._session.state.hand.number
        if self._settings.coach == "off" or warned or not self._prospect():
            return None
        return self.hint()

    def comment(self) -> Advice | None:
        """Unless the coach is off, judge the hand that has just ended."""
        state = self._session.state
        if self._settings.coach == "off" or state.is_open or not state.last or not state.game:
            return None
        choice = choice_in(PlayedHand(state.last, state.game, self._session.game, time=""))
        return tell_choice(choice) if choice else None

    def _weigh_hold(self, positions: tuple[int, ...] | None) -> HoldChoice | None:
        game, hand = self._session.game, self._session.state.hand
        if not isinstance(game, DrawGame) or not isinstance(self._session.decision, AskHold):
            return None
        if positions and not set(positions) <= set(range(1, len(hand.player) + 1)):
            return None  # The session refuses it, and says why.
        return judge_hold(game, hand.stake, hand.player, positions)

    def _prospect(self) -> Prospect | None:
        game = self._session.game
        if game is None or not isinstance(self._session.decision, Wager):
            return None
        return prospect_of(game, self._session.state.hand)

    def _object_to(self, choice: Choice | None) -> Advice | None:
        number = self._session.state.hand.number
        if choice is None or not choice.is_mistake or self._warned == (number, choice):
            return None
        self._session.note_aid("warning")
        self._warned = number, choice
        return tell_mistake(choice)
