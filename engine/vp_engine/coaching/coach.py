"""Judging one decision: a hold against the best hold, or a bet against the odds."""

from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from vp_engine.draw.game import DrawGame, HoldProblem, Machine
from vp_engine.errors import VpError
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskBet, Game, Odds
from vp_engine.game.state import Hand
from vp_engine.game.variant import guarded
from vp_engine.history import PlayedHand
from vp_engine.poker.cards import Cards
from vp_engine.solver.progress import Progress, no_progress

if TYPE_CHECKING:
    from vp_engine.solver.holds import Hold
    from vp_engine.solver.machines.solution import Solution
    from vp_engine.solver.penalties import Penalty

LARGE_BET_COST = 1
"""A bet against the odds is a mistake if it gives up this many coins on average, unless it is no
more than the five coins that every game offers."""


@frozen
class HoldChoice:
    """A hold, among all the `ranked` holds of its deal. Amounts are in coins, over all lines."""

    problem: HoldProblem
    ranked: "tuple[Hold, ...]"
    chosen: "Hold"

    @property
    def game(self) -> DrawGame:
        return self.problem.machine.game

    @property
    def bet(self) -> int:
        return self.problem.bet

    @property
    def cards(self) -> Cards:
        return self.problem.cards

    @property
    def best(self) -> "Hold":
        return self.ranked[0]

    @property
    def runner_up(self) -> "Hold | None":
        """The best of the holds that are not tied for first."""
        return next((hold for hold in self.ranked if hold.value < self.best.value), None)

    @property
    def cost(self) -> Fraction:
        """What is given up on average, in this hand and in later ones."""
        return self.coins(self.best.value - self.chosen.value)

    @property
    def is_mistake(self) -> bool:
        return self.chosen.value < self.best.value

    def coins(self, value: Fraction) -> Fraction:
        """Turn a hold's value, which is for each coin bet on a line, into coins."""
        return value * self.bet * self.problem.machine.lines

    def chances(self, hold: "Hold") -> dict[str, Fraction]:
        """Return the chance that a hold ends in each row, on any one line."""
        return _solution(self.problem.machine, self.bet).solver.chances(self.cards, hold.mask)

    def differences(self) -> list[tuple[ev.Pay, Fraction]]:
        """Split this hand's part of `cost` by row: how much more the best hold gets from each."""
        best, chosen = self.chances(self.best), self.chances(self.chosen)
        coins = self.coins(self.problem.mean_multiplier)
        return [
            (pay, (best[pay.row] - chosen[pay.row]) * pay.at(self.bet) * coins)
            for pay in self.game.pays
        ]

    def penalties(self, rival: "Hold | None") -> "tuple[Penalty, ...]":
        """List the discards that put a worse hold behind the best one."""
        from vp_engine.solver.penalties import find_penalties  # It needs NumPy.

        return find_penalties(self.problem, self.best, rival) if rival else ()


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
        return self.bet > ev.FULL_BET and self.cost >= LARGE_BET_COST


Choice = HoldChoice | BetChoice
Mistake = Choice
"""A choice whose `is_mistake` is true."""


def judge_hold(
    problem: HoldProblem, positions: tuple[int, ...] | None = None, progress: Progress = no_progress
) -> HoldChoice:
    """Weigh the hold that keeps these positions; without any, the best hold."""
    solution = _solution(problem.machine, problem.bet)
    solution.solve(progress)
    ranked = solution.holds(problem)
    chosen = next(hold for hold in ranked if positions in (None, hold.positions))
    return HoldChoice(problem, ranked, chosen)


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
    if problem := played.problem:
        is_solvable = _solution(problem.machine, problem.bet).is_solvable
        return judge_hold(problem, played.positions) if is_solvable else None
    before = _before_the_bet(played)
    prospect = prospect_of(game, before) if before else None
    return BetChoice(prospect, hand.stake) if prospect else None


def mistake_in(played: PlayedHand) -> Mistake | None:
    """Return a finished hand's mistake, if it has one."""
    choice = choice_in(played)
    return choice if choice and choice.is_mistake else None


def _solution(machine: Machine, bet: int) -> "Solution":
    # Play must start without NumPy, which the solver brings.
    from vp_engine.solver.machines.solution import solution_for

    return solution_for(machine, bet)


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
