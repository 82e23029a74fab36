"""What a player has learnt, folded from a log's hands, drills and tests.

Mistakes are kept by rule and not by hand, so this stays small however long the log is.
"""

from hashlib import shake_128

from attrs import define, evolve, field, frozen

from vp_engine.coaching.entries import DRILL_LEVELS, Answer, Entry, FinishedTest
from vp_engine.coaching.grading import Grade
from vp_engine.draw.game import DrawGame, HoldProblem, Machine
from vp_engine.game import events as ev
from vp_engine.game.transitions import machine_key
from vp_engine.game.variant import prices
from vp_engine.poker.cards import Cards
from vp_engine.solver.counting.masks import HOLDS
from vp_engine.solver.hold_kinds import name_hold

GAPS = (2, 5, 12, 30)
"""The drills that pass before a lesson returns, after 0, 1, 2 or 3 right answers in a row."""
LEARNT = len(GAPS)
"""The right answers in a row after which a lesson, or a line of a chart, is learnt."""


@frozen
class Miss:
    """A wrong hold. `origin` is the hand of the log in which its lesson last went wrong, if any."""

    bet: int
    cards: Cards
    carried: tuple[int, ...]
    roll: str | None
    positions: tuple[int, ...]
    origin: int | None

    def problem(self, machine: Machine) -> HoldProblem:
        return HoldProblem(machine, self.bet, self.cards, self.carried, self.roll)


@define
class Lesson:
    """A rule that the player has broken: the kind of hold that is `best` beats the `chosen` one."""

    best: str
    chosen: str
    latest: Miss
    misses: int = 0
    misses_in_play: int = 0
    loss: float = 0
    """What the misses gave up together, per coin bet."""
    drills: int = 0
    """How many drills have posed it."""
    streak: int = 0
    due: int | None = None
    """The count of drills answered at which it returns; None until it has been drilled."""

    @property
    def is_learnt(self) -> bool:
        return self.streak >= LEARNT

    def is_waiting(self, answered: int) -> bool:
        return not self.is_learnt and (self.due or 0) <= answered

    def ways_to_miss(self, game: DrawGame, cards: Cards, best_mask: int) -> list[int]:
        """List the ways to make this mistake in a deal whose best hold is of the right kind."""
        size = len(self.latest.positions)
        masks = (mask for mask in range(HOLDS) if mask.bit_count() == size and mask != best_mask)
        return [mask for mask in masks if name_hold(game, cards, mask) == self.chosen]


@define
class DrillScore:
    """The drills on one line of a chart, or on one kind of hold."""

    asked: int = 0
    right: int = 0
    streak: int = 0

    def add(self, right: bool) -> None:
        self.asked += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0


@frozen
class TestScore:
    """A finished test. `strategy` is the `strategy_key` of its machine, if that can be rebuilt."""

    event: ev.Examined
    time: str
    machine: str
    strategy: str | None


@define
class Subject:
    """The player's progress with one machine's strategy."""

    record: ev.GameChosen
    hands: int = 0
    lessons: dict[str, dict[str, Lesson]] = field(factory=dict)
    """By the kind of hold that is best, and then by the kind chosen."""
    kinds: dict[str, DrillScore] = field(factory=dict)
    """Drills by the kind of hold that was best."""
    charts: dict[str, dict[str, DrillScore]] = field(factory=dict)
    """Drills by the level of chart that judged them, and then by its line."""
    chart: str | None = None
    """The level that judged the latest drill, if a chart did."""

    @property
    def strategy(self) -> str:
        return strategy_key(self.record)

    def unlearnt(self) -> list[Lesson]:
        lessons = (lesson for alike in self.lessons.values() for lesson in alike.values())
        return [lesson for lesson in lessons if not lesson.is_learnt]

    def note_miss(self, grade: Grade, origin: int | None) -> Lesson:
        """Add a wrong hold to its lesson, which starts over."""
        problem, (best, chosen) = grade.problem, grade.kinds
        miss = Miss(
            problem.bet, problem.cards, problem.carried, problem.roll, grade.positions, origin
        )
        alike = self.lessons.setdefault(best, {})
        lesson = alike.get(chosen) or alike.setdefault(chosen, Lesson(best, chosen, miss))
        lesson.latest, lesson.streak, lesson.due = miss, 0, None
        lesson.misses += 1
        lesson.loss += grade.loss / grade.scale / problem.machine.lines
        return lesson

    def lessons_posed(self, grade: Grade) -> list[Lesson]:
        """List the unlearnt lessons whose mistake could have been made in a deal."""
        game, cards = grade.problem.machine.game, grade.problem.cards
        return [
            lesson
            for lesson in self.lessons.get(grade.kinds[0], {}).values()
            if not lesson.is_learnt and lesson.ways_to_miss(game, cards, grade.best_mask)
        ]


@define
class Learning:
    """The progress of a whole log. `answered` counts drills, a test's hands among them."""

    answered: int = 0
    right: int = 0
    tests: list[TestScore] = field(factory=list)
    subjects: dict[str, Subject] = field(factory=dict)
    """By `strategy_key`."""
    drilled: dict[str, ev.GameChosen] = field(factory=dict)
    """The machine last drilled in each variant, the latest last."""

    @property
    def last_drilled(self) -> ev.GameChosen | None:
        return next(reversed(self.drilled.values()), None)

    def subject(self, record: ev.GameChosen) -> Subject:
        """Return the progress with a machine, which need not have been played."""
        for subject in self.subjects.values():
            if subject.record is record:  # Nearly every hand, so it is spared the key.
                return subject
        subject = self.subjects.setdefault(strategy_key(record), Subject(record))
        subject.record = record
        return subject

    def note(self, entry: Entry, grade: Grade | None) -> list[Lesson]:
        """Take in a log's next entry. For a drill, return the lessons that it moved on or back."""
        if isinstance(entry, Answer):
            return self._note_answer(entry, grade)
        if isinstance(entry, FinishedTest):
            self.tests.append(_test_score(entry))
        elif grade:
            subject = self.subject(entry.record)
            subject.hands += 1
            if grade.loss and not entry.hand.without_fee:  # Drills pay the fee.
                lesson = subject.note_miss(grade, entry.hand.number)
                lesson.misses_in_play += 1
        return []

    def _note_answer(self, answer: Answer, grade: Grade | None) -> list[Lesson]:
        event, before = answer.event, self.answered
        self.answered += 1
        self.right += event.right
        if answer.record is None or grade is None:
            return []
        subject = self.subject(answer.record)
        self._score(subject, event, grade)
        posed = subject.lessons_posed(grade)
        moved = [lesson for lesson in posed if lesson.is_waiting(before)]
        if not event.right and grade.loss:
            missed = subject.note_miss(grade, event.origin)
            posed = [missed, *(lesson for lesson in posed if lesson is not missed)]
            moved = [missed, *(lesson for lesson in moved if lesson is not missed)]
        for lesson in posed:
            lesson.drills += 1
        for lesson in moved:
            lesson.streak = lesson.streak + 1 if event.right else 0
            lesson.due = None if lesson.is_learnt else self.answered + GAPS[lesson.streak]
        return moved

    def _score(self, subject: Subject, event: ev.Drilled, grade: Grade) -> None:
        subject.kinds.setdefault(grade.kinds[0], DrillScore()).add(event.right)
        chart = event.chart if event.chart in DRILL_LEVELS else None
        if chart and event.line:
            lines = subject.charts.setdefault(chart, {})
            lines.setdefault(event.line, DrillScore()).add(event.right)
        # A mistake from play may be of another game than the one that is being practised.
        if event.origin is None or chart:
            subject.chart = chart
            self.drilled.pop(event.variant, None)
            self.drilled[event.variant] = subject.record


def strategy_key(record: ev.GameChosen) -> str:
    """Identify all that a machine's strategy depends on. Only with a feature do lines count."""
    feature = record.feature and machine_key(record)
    rules = record.variant, record.revision, prices(record.pays), sorted(record.wild), feature
    return shake_128(repr(rules).encode()).hexdigest(8)


def _test_score(test: FinishedTest) -> TestScore:
    event, record = evolve(test.event, game=None), test.record
    if record is None:
        return TestScore(event, test.time, f"{event.variant} {event.table}", None)
    return TestScore(event, test.time, record.machine_name, strategy_key(record))
