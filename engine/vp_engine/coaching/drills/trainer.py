"""Choosing each drill, and recording its answer."""

from datetime import UTC, datetime
from random import Random

from attrs import evolve, frozen

from vp_engine.coaching.drills.deals import has_choice, practice_deals, ranks_of, varied
from vp_engine.coaching.drills.learning import Learning, Lesson, Miss, Subject
from vp_engine.coaching.drills.syllabus import AnswerKey, Syllabus, answer_key
from vp_engine.coaching.entries import PracticeEvents, practice_bet
from vp_engine.coaching.grading import graded, mask_keeping
from vp_engine.game import events as ev
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import Cards
from vp_engine.session import Session


@frozen
class Drill:
    """A deal to decide, and the mistake that it repeats, if any."""

    record: ev.GameChosen
    key: AnswerKey
    repeats: Miss | None = None


class Trainer:
    """Deals a syllabus to a session's player, and keeps `learning` in step with the log."""

    def __init__(
        self,
        syllabus: Syllabus,
        learning: Learning,
        session: Session,
        registry: Registry,
        random: Random,
    ) -> None:
        self._syllabus, self.learning, self._session = syllabus, learning, session
        self._practice, self._random = PracticeEvents(registry), random
        self._covered: dict[tuple[str, Miss], bool] = {}
        if syllabus.chart is None:
            self._fresh = practice_deals(syllabus.machine, syllabus.bet, random)
        elif syllabus.focus:
            self._fresh = syllabus.chart.around(syllabus.focus, random)
        else:
            self._fresh = syllabus.chart.rounds(random)

    @property
    def unlearnt(self) -> int:
        """How many lessons may come back."""
        return len(self._lessons())

    def fresh_drill(self, *, is_test: bool = False) -> Drill:
        """Deal a hand that repeats no mistake. A test of a whole chart skips the obvious."""
        any_will_do = not (is_test and self._syllabus.chart) or self._syllabus.focus
        # A rare line may have only the open hand's ranks to offer, and then there is no choice.
        for _, problem in zip(range(100), self._fresh, strict=False):
            if self._is_safe(problem.cards) and (any_will_do or has_choice(problem)):
                break
        return Drill(self._syllabus.record, self._syllabus.key(problem))

    def repeated_drill(self) -> Drill | None:
        """Pose a lesson in other cards: the longest overdue, or else the costliest new one."""
        answered = self.learning.answered
        waiting = [each for each in self._lessons() if each[1].is_waiting(answered)]
        waiting.sort(key=lambda each: (each[1].due is None, each[1].due or -each[1].loss))
        drills = (self._repeat(subject, lesson) for subject, lesson in waiting)
        return next(filter(None, drills), None)

    def record_answer(self, drill: Drill, positions: tuple[int, ...]) -> list[Lesson]:
        """Save an answer, and return the lessons that it moved on or back."""
        key, record, problem = drill.key, drill.record, drill.key.problem
        usual = practice_bet(self._session.state, record)
        right = key.is_right(mask_keeping(positions))
        event = evolve(
            ev.Drilled(record.variant, record.option_values, problem.cards, positions, right),
            bet=problem.bet if any(p.at(problem.bet) != p.at(usual) for p in record.pays) else None,
            carried=problem.carried,
            roll=problem.roll,
            origin=drill.repeats.origin if drill.repeats else None,
            line=key.line.key if key.line else None,
        )
        return self._save(event, record)

    def record_test(self, hands: int, right: int) -> None:
        """Save a finished test's score."""
        record, focus = self._syllabus.record, self._syllabus.focus
        event = ev.Examined(record.variant, record.option_values, hands, right)
        self._save(evolve(event, focus=focus.key if focus else None), record)

    def _save(self, event: ev.Drilled | ev.Examined, record: ev.GameChosen) -> list[Lesson]:
        chart, tolerance = self._syllabus.chart, self._syllabus.tolerance
        event = evolve(
            event,
            game=self._practice.unless_implied(self._session.state, record),
            chart=chart.level if chart else None,
            tolerance=f"{tolerance.normalize():f}" if tolerance else None,
        )
        self._session.note_training(event)
        # Learning is folded from the event, exactly as it will be when the log is next read.
        entry = self._practice.read(self._session.state, event, datetime.now(UTC).isoformat())
        return self.learning.note(*next(graded([entry])))

    def _lessons(self) -> list[tuple[Subject, Lesson]]:
        own = self.learning.subject(self._syllabus.record)
        return [
            (subject, lesson)
            for strategy, subject in self.learning.subjects.items()
            for lesson in subject.unlearnt()
            if subject is own or (self._syllabus.other_games and lesson.latest.origin)
            if self._covers(strategy, lesson)
        ]

    def _covers(self, strategy: str, lesson: Lesson) -> bool:
        known = strategy, lesson.latest
        if known not in self._covered:
            machine = self._practice.machine(self.learning.subjects[strategy].record)
            self._covered[known] = machine is not None and self._syllabus.covers(lesson, machine)
        return self._covered[known]

    def _repeat(self, subject: Subject, lesson: Lesson) -> Drill | None:
        miss, machine = lesson.latest, self._practice.machine(subject.record)
        assert machine is not None
        key = self._syllabus.key_of(miss, machine)

        def fits(cards: Cards) -> bool:
            problem = evolve(key.problem, cards=cards)
            # Most changes fail by perfect play, which is quicker to ask than a chart.
            if not answer_key(problem).ways_to_miss(lesson):
                return False
            other = self._syllabus.key(problem)
            taken = map(other.line_of, other.ways_to_miss(lesson))
            return other.line is key.line and key.line_of(mask_keeping(miss.positions)) in taken

        cards = varied(machine.game, miss.cards, self._random, fits)
        if not self._is_safe(cards):
            return None
        return Drill(subject.record, self._syllabus.key(evolve(key.problem, cards=cards)), miss)

    def _is_safe(self, cards: Cards) -> bool:
        """Tell whether a drill can be answered without giving away the log's open hand."""
        return ranks_of(cards) != ranks_of(self._session.state.hand.player)
