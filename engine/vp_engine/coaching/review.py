"""Going over a log for what was skill and what was luck: in one pass, and in bounded memory."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from operator import itemgetter
from typing import Generic, TypeVar

from vp_engine.coaching import findings as found
from vp_engine.coaching.coach import BetChoice, choice_in, judge_hold
from vp_engine.coaching.drills.learning import Learning
from vp_engine.coaching.entries import PracticeEvents
from vp_engine.coaching.grading import Grade, graded
from vp_engine.draw.game import Machine, machine_of
from vp_engine.game import events as ev
from vp_engine.game.events import GameChosen
from vp_engine.game.view import ABANDONED
from vp_engine.history import History, PlayedHand
from vp_engine.solver.machines.solution import Solution, solution_for
from vp_engine.solver.progress import Progress, no_progress

Item = TypeVar("Item")

COSTLIEST = 10
_DECIMALS = 11
_MOST_MARKS = 512
RARE = Fraction(1, 100)
"""A row is rare if perfect play makes it less often than this."""
MOST_PERIODS = 10
SHORTEST_PERIOD = 10


def review(history: History, progress: Progress = no_progress) -> found.Review:
    """Read a log from its beginning, checking it on the way, and weigh every decision in it."""
    reviewer, learning, reader = _Reviewer(), Learning(), history.reader
    entries = PracticeEvents(history.registry).entries(history, history.events())
    for entry, grade in graded(entries, progress):
        learning.note(entry, grade)
        if isinstance(entry, PlayedHand):
            reviewer.add(entry, grade)
        progress(reader.offset, reader.size)
    path = tuple(reviewer.path.ending_with(reviewer.point()))
    draw, stud, games = reviewer.draws.findings(), reviewer.bets.findings(), tuple(reviewer.games)
    remarks = tuple(history.remarks)
    return found.Review(history.state, draw, stud, games, path, learning, remarks, history.registry)


class _Reviewer:
    def __init__(self) -> None:
        self.games: list[found.GameTotals] = []
        self._record: ev.GameChosen | None = None
        self._place = 0
        self.draws = _DrawTally()
        self.bets = _BetTally()
        self._hands = self._net = 0
        self._flawless = self._cost = 0.0
        self.path = EvenSamples(self.point())

    def add(self, played: PlayedHand, grade: Grade | None) -> None:
        if played.record is not self._record:
            self._turn_to(played.record)
        totals, stake, net = self.games[self._place], played.hand.stake, played.gain
        verdict = self.draws.add(self._place, played, grade) if grade else self._judge_other(played)
        # Where no expectation is known, the result stands in for it.
        flawless, cost = verdict or (net, 0)
        totals.hands += 1
        totals.staked += stake
        totals.net += net
        totals.judged += verdict is not None
        totals.mistakes += cost > 0
        self._hands = played.hand.number
        self._net += net
        self._flawless += flawless
        self._cost += cost
        if self.path.step():
            self.path.mark(self.point())

    def point(self) -> found.Point:
        return found.Point(self._hands, self._net, self._flawless - self._cost, self._flawless)

    def _judge_other(self, played: PlayedHand) -> tuple[float, float] | None:
        if played.outcome is ABANDONED:
            self.games[self._place].abandoned += 1
        elif played.game is None:
            self.games[self._place].without_rules += 1
        elif isinstance(choice := choice_in(played), BetChoice):
            return self.bets.add(played, choice)
        return None

    def _turn_to(self, record: ev.GameChosen) -> None:
        if all(game.record != record for game in self.games):
            self.games.append(found.GameTotals(record))
        self._record, self._place = record, [game.record for game in self.games].index(record)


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


class _Decisions(Generic[Item]):
    """Counts decisions, and keeps the costliest mistakes. Of equals, the earlier one stays."""

    def __init__(self) -> None:
        self._hands, self._mistakes, self._costs = [0, 0], [0, 0], [Fraction(), Fraction()]
        self.costliest: list[tuple[float, PlayedHand, Item]] = []

    def add(self, played: PlayedHand, cost: Fraction | int, item: Item) -> None:
        aided = played.aided
        self._hands[aided] += 1
        if cost:
            self._mistakes[aided] += 1
            self._costs[aided] += cost
            insort(self.costliest, (-float(cost), played, item), key=itemgetter(0))
            del self.costliest[COSTLIEST:]

    @property
    def skill(self) -> found.Skill:
        return found.Skill(*map(found.Accuracy, self._hands, self._mistakes, self._costs))


class _BetTally:
    """Takes judged rounds in order."""

    def __init__(self) -> None:
        self._decisions: _Decisions[BetChoice] = _Decisions()
        self._by_favour = [found.Bets(), found.Bets()]
        self._net = 0

    def add(self, played: PlayedHand, choice: BetChoice) -> tuple[float, float]:
        """Count a round; return what it could expect without its mistake, and that one's cost."""
        expected = choice.prospect.edge * choice.bet
        cost = choice.cost if choice.is_mistake else 0
        self._decisions.add(played, cost, choice)
        bets = self._by_favour[expected > 0]
        bets.rounds += 1
        bets.staked += choice.bet
        bets.expected += expected
        self._net += played.gain
        return float(expected + cost), float(cost)

    def findings(self) -> found.StudFindings:
        unfavoured, favoured = self._by_favour
        costliest = tuple(_costly(played, bet) for _, played, bet in self._decisions.costliest)
        skill = self._decisions.skill
        return found.StudFindings(skill, favoured, unfavoured, self._net, costliest)


class _Ledger:
    """The hands of one machine at one bet. It keeps no solution, as a log may have hundreds."""

    def __init__(self, record: GameChosen, solution: Solution) -> None:
        self.record, self.scale, self.chances = record, solution.scale, solution.probabilities
        self.expected_return = solution.expected_return
        if not solution.is_exact:  # Its last digits differ from one processor to another.
            self.expected_return = round(self.expected_return, _DECIMALS)
        self.rough_edge = float(self.expected_return - 1)
        self.rows: Counter[str] = Counter()
        self.staked = 0
        self.best = 0
        """What the best holds were worth, in coins times the scale."""


class _DrawTally:
    """Takes graded hands in order."""

    def __init__(self) -> None:
        self._ledgers: dict[tuple[int, int, bool], _Ledger] = {}
        self._decisions: _Decisions[Grade] = _Decisions()
        self._habits: dict[tuple[str, str], found.Habit] = {}
        self._running_totals = EvenSamples((0, found.Accuracy()))
        self._paid = self._latest = 0
        # The worth in coins of what each hand's lines carried into it, and out of it.
        self._brought = self._left = self._forgone = Fraction()

    def add(self, game: int, played: PlayedHand, grade: Grade) -> tuple[float, float]:
        """Count a hand of the log's game number `game`; return its edge and its cost."""
        machine, bet, record = grade.problem.machine, grade.problem.bet, played.record
        if (ledger := self._ledgers.get(key := (game, bet, played.hand.without_fee))) is None:
            ledger = self._ledgers[key] = _Ledger(record, solution_for(machine, bet))
        ledger.staked += played.hand.stake
        ledger.best += grade.best * bet
        self._paid += played.outcome.amount
        self._latest = played.hand.number
        if record.is_plain:
            ledger.rows[played.outcome.result] += 1
        else:
            ledger.rows.update(map(list(ledger.chances).__getitem__, played.rows))
        forgone = self._carry(played, machine, bet) if record.feature else 0
        cost = grade.loss and Fraction(grade.loss * bet, grade.scale)
        self._decisions.add(played, cost, grade)
        if cost:
            habit = self._habits.setdefault(grade.kinds, found.Habit(*grade.kinds))
            habit.times, habit.cost, habit.latest = habit.times + 1, habit.cost + cost, self._latest
        if self._running_totals.step():
            self._running_totals.mark((self._latest, self._decisions.skill.overall))
        return ledger.rough_edge * played.hand.stake - float(forgone), grade.cost

    def _carry(self, played: PlayedHand, machine: Machine, bet: int) -> Fraction:
        """Count what a hand carried in and out; return how much less it was worth with no fee."""
        carried, worth = played.hand.carried, solution_for(machine, bet).worth
        brought = used = worth(carried)
        usual = machine_of(played.game) if played.hand.without_fee else None
        if usual and (solution := solution_for(usual, bet)).is_solvable:
            brought = solution.worth(carried)
        self._brought += brought
        self._forgone += brought - used
        self._left += worth(played.carried_on)
        return brought - used

    def findings(self) -> found.DrawFindings:
        ledgers, skill = self._ledgers.values(), self._decisions.skill
        staked = sum(each.staked for each in ledgers)
        due = sum((each.expected_return * each.staked for each in ledgers), -self._forgone)
        best = sum((Fraction(each.best, each.scale) for each in ledgers), Fraction())
        return found.DrawFindings(
            skill=skill,
            staked=staked,
            net=self._paid - staked,
            edge=due - staked,
            deal_luck=best - (due + self._brought),
            draw_luck=self._paid + self._left - (best - skill.overall.cost),
            carried=self._left - self._brought,
            costliest=tuple(
                _costly(played, judge_hold(grade.problem, grade.positions))
                for _, played, grade in self._decisions.costliest
            ),
            habits=tuple(sorted(self._habits.values(), key=lambda it: (-it.cost, it.latest))),
            rare_hands=_rare_hands(ledgers),
            periods=_periods(self._running_totals.ending_with((self._latest, skill.overall))),
        )


def _costly(played: PlayedHand, choice: found.Kind) -> found.CostlyHand[found.Kind]:
    return found.CostlyHand(played.hand.number, played.record.variant, choice)


def _rare_hands(ledgers: Iterable[_Ledger]) -> tuple[found.RareHand, ...]:
    rows: dict[str, dict[str, found.RareHand]] = defaultdict(dict)
    for ledger in ledgers:
        title, count = ledger.record.title, ledger.rows.total()
        for pay in ledger.record.pays:
            row = rows[title].setdefault(pay.label, found.RareHand(title, pay.label))
            row.hands += count
            row.seen += ledger.rows[pay.row]
            row.expected += count * ledger.chances[pay.row]
    every = (row for alike in rows.values() for row in alike.values())
    return tuple(row for row in every if 0 < row.expected < RARE * row.hands)


def _periods(marks: list[tuple[int, found.Accuracy]]) -> tuple[found.Period, ...]:
    """Cut the running totals into stretches of about the same number of hands."""
    count = min(marks[-1][1].hands // SHORTEST_PERIOD, MOST_PERIODS)
    if count < 2:
        return ()
    cuts = [marks[(len(marks) - 1) * step // count] for step in range(count + 1)]
    return tuple(
        found.Period(before + 1, last, later - earlier)
        for (before, earlier), (last, later) in pairwise(cuts)
    )
