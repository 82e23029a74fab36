"""Judging one decision: a hold against the best hold, or a bet against the odds.

The solver is imported only when a hold is judged, because it brings NumPy with it.
"""

from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from vp_engine.draw.game import DrawGame
from vp_engine.errors import VpError
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskBet, Game, Odds
from vp_engine.game.state import Hand
from vp_engine.game.variant import guarded
from vp_engine.history import PlayedHand
from vp_engine.poker.cards import Cards

if TYPE_CHECKING:
    from vp_engine.analysis.solver import Hold

LARGE_BET_COST = 1
"""A bet against the odds is a mistake once it gives up this many coins on average."""


@frozen
class HoldChoice:
    """A hold, among all the `ranked` holds of its deal."""

    game: DrawGame
    bet: int
    cards: Cards
    ranked: "tuple[Hold, ...]"
    chosen: "Hold"

    @property
    def best(self) -> "Hold":
        return self.ranked[0]

    @property
    def cost(self) -> Fraction:
        """The coins given up on average."""
        return (self.best.value - self.chosen.value) * self.bet

    @property
    def is_mistake(self) -> bool:
        return self.chosen.value < self.best.value

    def differences(self) -> list[tuple[ev.Pay, Fraction]]:
        """Split `cost` by row: how many coins more the best hold gets from each, on average."""
        from vp_engine.analysis.solver import solver_for

        solver = solver_for(self.game, self.bet)
        best, chosen = (solver.chances(self.cards, hold.mask) for hold in (self.best, self.chosen))
        return [
            (pay, (best[pay.row] - chosen[pay.row]) * pay.at(self.bet) * self.bet)
            for pay in self.game.pays
        ]


@frozen
class Prospect:
    """Cards that await an even-money bet of at least `least`, and their odds."""

    cards: Cards
    odds: Odds
    least: int

    @property
    def edge(self) -> Fraction:
        """The expected gain per coin bet."""
        return Fraction(self.odds.win - self.odds.lose, self.odds.total)


@frozen
class BetChoice:
    """A bet on a prospect. With the odds in favour, its size is a matter of taste for risk."""

    prospect: Prospect
    bet: int

    @property
    def cost(self) -> Fraction:
        """The coins given up on average, by betting more than the least against the odds."""
        return max(-self.prospect.edge, Fraction()) * (self.bet - self.prospect.least)

    @property
    def is_mistake(self) -> bool:
        return self.cost >= LARGE_BET_COST


Choice = HoldChoice | BetChoice
Mistake = Choice
"""A choice whose `is_mistake` is true."""


def judge_hold(
    game: DrawGame, bet: int, cards: Cards, positions: tuple[int, ...] | None = None
) -> HoldChoice:
    """Weigh the hold that keeps these positions; without any, the best hold."""
    from vp_engine.analysis.solver import solver_for

    ranked = solver_for(game, bet).holds(cards)
    chosen = next(hold for hold in ranked if positions in (None, hold.positions))
    return HoldChoice(game, bet, cards, ranked, chosen)


def prospect_of(game: Game, hand: Hand) -> Prospect | None:
    """Return the odds of a hand whose bet is due, if it shows the player's cards and no others."""
    if hand.stake or hand.dealer or hand.board or len(hand.player) != game.seats.get("player"):
        return None
    try:
        with guarded("the game"):
            ask = game.step(hand)
            if not isinstance(ask, AskBet):
                return None
            odds = game.odds(hand.player, hand.seen[: -len(hand.player)])
            if not isinstance(odds, Odds) or odds.total <= 0:
                return None
            return Prospect(hand.player, odds, ask.least)
    except VpError:  # A game whose odds fail can still be played, without advice.
        return None


def choice_in(played: PlayedHand) -> Choice | None:
    """Judge the decision of a finished hand, if its game can be judged."""
    game, hand = played.game, played.hand
    if game is None or not isinstance(hand.events[-1], ev.PaidOut):
        return None
    if isinstance(game, DrawGame):
        return judge_hold(game, hand.stake, played.dealt, played.positions)
    before = _before_the_bet(played)
    prospect = prospect_of(game, before) if before else None
    return BetChoice(prospect, hand.stake) if prospect else None


def mistake_in(played: PlayedHand) -> Mistake | None:
    """Return a finished hand's mistake, if it has one."""
    choice = choice_in(played)
    return choice if choice and choice.is_mistake else None


def _before_the_bet(played: PlayedHand) -> Hand | None:
    """Wind a hand back to its bet, if that was its only stake and followed the player's cards."""
    hand, cards = played.hand, played.dealt
    if ev.BetPlaced(hand.stake) not in hand.events or hand.draws:
        return None
    events = hand.events[: hand.events.index(ev.BetPlaced(hand.stake))]
    if tuple(card for e in events if isinstance(e, ev.Dealt) for card in e.cards) != cards:
        return None
    seen = hand.seen[: len(hand.seen) - len(hand.dealer + hand.board)]
    balance = hand.balance - played.outcome.amount + hand.stake
    return Hand(hand.number, balance, seen, player=cards, events=events)
