"""Adding up hands of draw poker. The work for each hand is in whole numbers, for speed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from attrs import define, field

from vp_engine.analysis.coach import HoldChoice, judge_hold
from vp_engine.analysis.grading import GradedHand
from vp_engine.analysis.hold_kinds import name_hold
from vp_engine.analysis.review.findings import (
    Accuracy,
    CostlyHand,
    DrawFindings,
    Habit,
    Period,
    RareHand,
    Skill,
)
from vp_engine.analysis.review.samples import Costliest, Trail
from vp_engine.analysis.solver import solver_for
from vp_engine.draw.game import DrawGame
from vp_engine.game.events import FULL_BET

RARE = Fraction(1, 100)
"""A row is rare if perfect play makes it less often than this."""
MOST_PERIODS = 10
SHORTEST_PERIOD = 10


@define
class _Count:
    """Some hands; their mistakes, with their cost in coins times the scale; and the latest."""

    hands: int = 0
    mistakes: int = 0
    cost: int = 0
    latest: int = 0

    def add(self, number: int, cost: int) -> None:
        self.hands += 1
        self.mistakes += cost > 0
        self.cost += cost
        self.latest = number


@define
class _Ledger:
    """The hands that one solver values: those of one game, at full bets or at short ones."""

    title: str
    game: DrawGame
    bet: int
    scale: int
    table_return: Fraction
    rough_edge: float
    staked: int = 0
    paid: int = 0
    best: int = 0
    """What the best holds were worth, in coins times the scale."""
    rows: Counter[str] = field(factory=Counter)
    by_aid: tuple[_Count, _Count] = field(factory=lambda: (_Count(), _Count()))
    habits: dict[tuple[str, str], _Count] = field(factory=lambda: defaultdict(_Count))

    def accuracy(self, *, aided: bool) -> Accuracy:
        count = self.by_aid[aided]
        return Accuracy(count.hands, count.mistakes, Fraction(count.cost, self.scale))


class DrawTally:
    """Takes graded hands in order."""

    def __init__(self) -> None:
        self._ledgers: dict[tuple[int, bool], _Ledger] = {}
        self._costliest: Costliest[GradedHand] = Costliest()
        self._trail = Trail((0, Accuracy()))
        self._latest = 0

    def add(self, table: int, hand: GradedHand) -> tuple[float, float]:
        """Count a hand of the log's game number `table`; return its edge and its cost."""
        bet, number, cost = hand.bet, hand.number, hand.loss * hand.bet
        ledger = self._ledgers.get((table, bet >= FULL_BET)) or self._open(table, hand)
        ledger.staked += bet
        ledger.paid += hand.payout
        ledger.best += hand.best * bet
        ledger.rows[hand.result] += 1
        ledger.by_aid[hand.aided].add(number, cost)
        if cost:
            best = name_hold(hand.game, hand.dealt, hand.best_mask)
            chosen = name_hold(hand.game, hand.dealt, hand.chosen_mask)
            ledger.habits[best, chosen].add(number, cost)
            self._costliest.offer(cost / hand.scale, number, hand)
        self._latest = number
        if self._trail.step():
            self._trail.mark((number, self._skill().overall))
        return ledger.rough_edge * bet, cost / hand.scale

    def findings(self) -> DrawFindings:
        ledgers, skill = self._ledgers.values(), self._skill()
        staked, paid = sum(each.staked for each in ledgers), sum(each.paid for each in ledgers)
        due = sum((each.table_return * each.staked for each in ledgers), Fraction())
        best = sum((Fraction(each.best, each.scale) for each in ledgers), Fraction())
        return DrawFindings(
            skill=skill,
            staked=staked,
            net=paid - staked,
            edge=due - staked,
            deal_luck=best - due,
            draw_luck=paid - (best - skill.overall.cost),
            costliest=tuple(map(_costly_hand, self._costliest.ranked())),
            habits=_habits(ledgers),
            rare_hands=_rare_hands(ledgers),
            periods=_periods(self._trail.ending_with((self._latest, skill.overall))),
        )

    def _open(self, table: int, hand: GradedHand) -> _Ledger:
        due = solver_for(hand.game, hand.bet).expected_return
        ledger = _Ledger(hand.record.title, hand.game, hand.bet, hand.scale, due, float(due - 1))
        return self._ledgers.setdefault((table, hand.bet >= FULL_BET), ledger)

    def _skill(self) -> Skill:
        unaided, aided = (
            sum((ledger.accuracy(aided=aided) for ledger in self._ledgers.values()), Accuracy())
            for aided in (False, True)
        )
        return Skill(unaided, aided)


def _costly_hand(hand: GradedHand) -> CostlyHand[HoldChoice]:
    choice = judge_hold(hand.game, hand.bet, hand.dealt, hand.positions)
    return CostlyHand(hand.number, hand.record.variant, choice)


def _habits(ledgers: Iterable[_Ledger]) -> tuple[Habit, ...]:
    habits: dict[tuple[str, str], Habit] = {}
    for ledger in ledgers:
        for kinds, count in ledger.habits.items():
            so_far = habits.get(kinds) or Habit(*kinds, 0, Fraction(), 0)
            habits[kinds] = Habit(
                *kinds,
                so_far.times + count.mistakes,
                so_far.cost + Fraction(count.cost, ledger.scale),
                max(so_far.latest, count.latest),
            )
    return tuple(sorted(habits.values(), key=lambda habit: (-habit.cost, habit.latest)))


def _rare_hands(ledgers: Iterable[_Ledger]) -> tuple[RareHand, ...]:
    hands: Counter[tuple[str, str]] = Counter()
    seen: Counter[tuple[str, str]] = Counter()
    expected: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for ledger in ledgers:
        chances = solver_for(ledger.game, ledger.bet).analysis().probabilities
        for pay in ledger.game.pays:
            row = ledger.title, pay.label
            hands[row] += ledger.rows.total()
            seen[row] += ledger.rows[pay.row]
            expected[row] += ledger.rows.total() * chances[pay.row]
    titles = list(dict.fromkeys(title for title, _ in hands))
    rare = [row for row in hands if 0 < expected[row] < RARE * hands[row]]
    rare.sort(key=lambda row: titles.index(row[0]))
    return tuple(RareHand(*row, seen[row], expected[row]) for row in rare)


def _periods(marks: list[tuple[int, Accuracy]]) -> tuple[Period, ...]:
    """Cut the running totals into stretches of about the same number of hands."""
    count = min(marks[-1][1].hands // SHORTEST_PERIOD, MOST_PERIODS)
    if count < 2:
        return ()
    cuts = [marks[(len(marks) - 1) * step // count] for step in range(count + 1)]
    return tuple(
        Period(before + 1, last, later - earlier)
        for (before, earlier), (last, later) in pairwise(cuts)
    )
