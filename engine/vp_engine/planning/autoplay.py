"""Automatic play through a session, for any game, with or without a log."""

from collections import Counter

import numpy as np

from vp_engine.draw.game import problem_of
from vp_engine.errors import PluginError
from vp_engine.game.protocol import AskAction, AskHold
from vp_engine.game.variant import guarded
from vp_engine.game.view import Stalled, Wager, outcome_of
from vp_engine.planning.simulation import Simulation, Tally
from vp_engine.session import Session
from vp_engine.solver.holds import held_masks
from vp_engine.solver.machines.solution import Policy, solution_for
from vp_engine.solver.progress import Progress, no_progress


class AutoPlayer:
    """Answers every decision of a session, buying in when the coins run out.

    In draw poker it follows the policy, or plays perfectly. Where a game gives its odds before
    the bet, it stakes `bet` if a win is likelier than a loss, and otherwise the least. Of any
    other decision it knows nothing: it stakes `bet`, keeps every card, and takes the first action
    that it can afford.
    """

    def __init__(self, session: Session, bet: int, policy: Policy | None = None) -> None:
        self._session, self._bet, self._policy = session, bet, policy
        self.used_odds = False
        """Whether any bet so far followed the odds."""

    def play(self, hands: int, progress: Progress = no_progress) -> Simulation:
        """Play this many hands to their end."""
        tally = Tally(hands)
        while tally.hands < hands:
            before = self._session.state.hands
            while self._session.state.hands == before:
                self._answer()
            hand = self._session.state.last
            assert hand is not None
            outcome = outcome_of(hand)
            assert outcome is not None
            tally.add(*np.array([[hand.stake], [outcome.amount]], np.int64))
            progress(tally.hands, hands)
        return tally.result()

    def _answer(self) -> None:
        session = self._session
        match session.decision:
            case Wager(least, most):
                session.bet(min(max(self._bet, least), most) if self._likes_odds() else least)
            case AskHold():
                session.hold(self._hold())
            case AskAction(actions):
                affordable = (each for each in actions if each.stake <= session.state.balance)
                session.act(next(affordable, actions[0]).name)
            case Stalled(reason):
                raise PluginError(reason)
            case _:
                session.proceed()

    def _likes_odds(self) -> bool:
        game, record, hand = self._session.game, self._session.state.game, self._session.state.hand
        if game is None or record is None or len(hand.player) != game.seats.get("player"):
            return True
        seen = tuple((Counter(hand.seen) - Counter(hand.player)).elements())
        with guarded(record.variant):
            odds = game.odds(hand.player, seen)
            self.used_odds |= odds is not None
            return odds is None or odds.win > odds.lose

    def _hold(self) -> list[int]:
        game, hand = self._session.game, self._session.state.hand
        positions = range(1, len(hand.player) + 1)
        if (problem := problem_of(game, hand)) is None:
            return list(positions)
        solution = solution_for(problem.machine, problem.bet)
        if self._policy:
            deals = solution.solver.encode([problem.cards])
            (mask,) = held_masks(self._policy(problem.carried, problem.roll), deals)
        else:
            _, (mask,) = solution.weigh([problem])
        return [position for position in positions if mask >> position - 1 & 1]
