"""Adding up judged hands, in bounded memory. In draw poker it is in whole numbers, for speed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from heapq import heappush, heapreplace
from itertools import pairwise, starmap
from typing import Generic, TypeVar

from attrs import define, field

from vp_engine.coaching.coach import BetChoice, HoldChoice, judge_hold
from vp_engine.coaching.grading import Grade
from vp_engine.coaching.review.findings import (
    Accuracy,
    Bets,
    CostlyHand,
    DrawFindings,
    Habit,
    Period,
    RareHand,
    Skill,
    StudFindings,
)
from vp_engine.draw.paytable import NOTHING
from vp_engine.game.events import GameChosen
from vp_engine.game.machine import HoldProblem
from vp_engine.history import PlayedHand
from vp_engine.solver.machines.solution import solution_for

Item = TypeVar("Item")

COSTLIEST = 10
_MOST_MARKS = 512
RARE = Fraction(1, 100)
"""A row is rare if perfect play makes it less often than this."""
MOST_PERIODS = 10
SHORTEST_PERIOD = 10


class Costliest(Generic[Item]):
    """The hands that gave up the most. Of equals, the earlier one stays."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Item]] = []

    def offer(self, cost: float, number: int, item: Item) -> None:
        if len(self._heap) < COSTLIEST:
            heappush(self._heap, (cost, -number, item))
        elif cost > self._heap[0][0]:
            heapreplace(self._heap, (cost, -number, item))

    def ranked(self) -> list[Item]:
        """List the items, costliest first."""
        return [item for _, _, item in sorted(self._heap, reverse=True)]


class EvenSamples(Generic[Item]):
    """Evenly spaced marks along a stream, from its start. They thin out as it grows."""

    def __init__(self, start: Item) -> None:
        self.marks = [start]
        self._steps = 0
        self._stride = 1

    def step(self) -> bool:
        """Move on by one item, and tell whether a mark is due."""
        self._steps += 1
        return self._steps % self._stride == 0

    def mark(self, item: Item) -> None:
        self.marks.append(item)
        if len(self.marks) > _MOST_MARKS:
            del self.marks[1::2]
            self._stride *= 2

    def ending_with(self, item: Item) -> list[Item]:
        """Return the marks, and this last one unless the end has been marked."""
        return [*self.marks, item] if self._steps % self._stride else self.marks


class BetTally:
    """Takes judged rounds in order."""

    def __init__(self) -> None:
        self._by_aid = [Accuracy(), Accuracy()]
        self._by_favour = [Bets(), Bets()]
        self._net = 0
        self._costliest: Costliest[CostlyHand[BetChoice]] = Costliest()

    def add(self, played: PlayedHand, choice: BetChoice) -> tuple[float, float]:
        """Count a round; return what it could expect without its mistake, and that one's cost."""
        expected = choice.prospect.edge * choice.bet
        cost = choice.cost if choice.is_mistake else Fraction()
        self._by_aid[played.aided] += Accuracy(1, int(cost > 0), cost)
        self._by_favour[expected > 0] += Bets(1, choice.bet, expected)
        self._net += played.gain
        if cost:
            costly = CostlyHand(played.hand.number, played.record.variant, choice)
            self._costliest.offer(float(cost), costly.number, costly)
        return float(expected + cost), float(cost)

    def findings(self) -> StudFindings:
        unfavoured, favoured = self._by_favour
        costliest = tuple(self._costliest.ranked())
        return StudFindings(Skill(*self._by_aid), favoured, unfavoured, self._net, costliest)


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
    """The hands of one machine at one bet. It keeps no solution, as a log may have hundreds."""

    record: GameChosen
    scale: int
    expected_return: Fraction
    chances: dict[str, Fraction]
    staked: int = 0
    paid: int = 0
    best: int = 0
    """What the best holds were worth, in coins times the scale."""
    brought: Fraction = Fraction()
    left: Fraction = Fraction()
    """The worth in coins of what each hand's lines carried into it, and out of it, added up."""
    rows: Counter[str] = field(factory=Counter)
    by_aid: tuple[_Count, _Count] = field(factory=lambda: (_Count(), _Count()))
    habits: dict[tuple[str, str], _Count] = field(factory=lambda: defaultdict(_Count))

    @cached_property
    def rough_edge(self) -> float:
        return float(self.expected_return - 1)

    def coins(self, scaled: int) -> Fraction:
        return Fraction(scaled, self.scale)

    def accuracy(self, *, aided: bool) -> Accuracy:
        count = self.by_aid[aided]
        return Accuracy(count.hands, count.mistakes, self.coins(count.cost))

    def add_result(self, played: PlayedHand, problem: HoldProblem) -> None:
        self.staked += played.hand.stake
        self.paid += played.outcome.amount
        if self.record.is_plain:
            self.rows[played.outcome.result] += 1
            return
        names = [*(pay.row for pay in self.record.pays), NOTHING]
        self.rows.update(map(names.__getitem__, played.rows))
        if self.record.feature:
            solution = solution_for(problem.machine, problem.bet)
            self.brought += solution.worth(played.hand.carried)
            self.left += solution.worth(played.carried_on)


class DrawTally:
    """Takes graded hands in order."""

    def __init__(self) -> None:
        self._ledgers: dict[tuple[int, int], _Ledger] = {}
        self._costliest: Costliest[tuple[PlayedHand, Grade]] = Costliest()
        self._running_totals = EvenSamples((0, Accuracy()))
        self._latest = 0

    def add(self, game: int, played: PlayedHand, grade: Grade) -> tuple[float, float]:
        """Count a hand of the log's game number `game`; return its edge and its cost."""
        bet, number = grade.problem.bet, played.hand.number
        key, cost = (game, bet), grade.loss * bet
        if (ledger := self._ledgers.get(key)) is None:
            solution = solution_for(grade.problem.machine, bet)
            figures = solution.scale, solution.expected_return, solution.probabilities
            ledger = self._ledgers[key] = _Ledger(played.record, *figures)
        ledger.add_result(played, grade.problem)
        ledger.best += grade.best * bet
        ledger.by_aid[played.aided].add(number, cost)
        if cost:
            ledger.habits[grade.kinds].add(number, cost)
            self._costliest.offer(grade.cost, number, (played, grade))
        self._latest = number
        if self._running_totals.step():
            self._running_totals.mark((number, self._skill().overall))
        return ledger.rough_edge * played.hand.stake, grade.cost

    def findings(self) -> DrawFindings:
        ledgers, skill = self._ledgers.values(), self._skill()
        staked, paid = sum(each.staked for each in ledgers), sum(each.paid for each in ledgers)
        due = sum((each.expected_return * each.staked for each in ledgers), Fraction())
        best = sum((each.coins(each.best) for each in ledgers), Fraction())
        brought = sum((each.brought for each in ledgers), Fraction())
        left = sum((each.left for each in ledgers), Fraction())
        return DrawFindings(
            skill=skill,
            staked=staked,
            net=paid - staked,
            edge=due - staked,
            deal_luck=best - (due + brought),
            draw_luck=paid + left - (best - skill.overall.cost),
            carried=left - brought,
            costliest=tuple(starmap(_costly_hand, self._costliest.ranked())),
            habits=_habits(ledgers),
            rare_hands=_rare_hands(ledgers),
            periods=_periods(self._running_totals.ending_with((self._latest, skill.overall))),
        )

    def _skill(self) -> Skill:
        unaided, aided = (
            sum((ledger.accuracy(aided=aided) for ledger in self._ledgers.values()), Accuracy())
            for aided in (False, True)
        )
        return Skill(unaided, aided)


def _costly_hand(played: PlayedHand, grade: Grade) -> CostlyHand[HoldChoice]:
    choice = judge_hold(grade.problem, grade.positions)
    return CostlyHand(played.hand.number, played.record.variant, choice)


def _habits(ledgers: Iterable[_Ledger]) -> tuple[Habit, ...]:
    habits: dict[tuple[str, str], Habit] = {}
    for ledger in ledgers:
        for kinds, count in ledger.habits.items():
            so_far = habits.get(kinds) or Habit(*kinds, 0, Fraction(), 0)
            habits[kinds] = Habit(
                *kinds,
                so_far.times + count.mistakes,
                so_far.cost + ledger.coins(count.cost),
                max(so_far.latest, count.latest),
            )
    return tuple(sorted(habits.values(), key=lambda habit: (-habit.cost, habit.latest)))


def _rare_hands(ledgers: Iterable[_Ledger]) -> tuple[RareHand, ...]:
    hands: Counter[tuple[str, str]] = Counter()
    seen: Counter[tuple[str, str]] = Counter()
    expected: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for ledger in ledgers:
        for pay in ledger.record.pays:
            row = ledger.record.title, pay.label
            hands[row] += ledger.rows.total()
            seen[row] += ledger.rows[pay.row]
            expected[row] += ledger.rows.total() * ledger.chances[pay.row]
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
