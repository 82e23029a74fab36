"""Mistakes come back at growing intervals until they are learnt. It all folds from the log."""

from collections.abc import Callable, Iterable, Iterator

from attrs import define, field, frozen

from vp_engine.analysis.drills.deals import essence
from vp_engine.analysis.grading import GradedHand, graded
from vp_engine.draw.game import DrawGame
from vp_engine.game import events as ev
from vp_engine.history import History, PlayedHand
from vp_engine.poker.cards import HAND_SIZE, Cards

GAPS = (2, 5, 12, 30)
"""The drills that pass before a lesson returns, after 0, 1, 2 or 3 right answers in a row."""
RECENT_HANDS = 10_000
"""How far back in a log mistakes are looked for."""


@frozen
class Drill:
    """A deal to decide. `origin` is the hand of the log whose mistake it repeats."""

    record: ev.GameChosen
    game: DrawGame
    bet: int
    cards: Cards
    origin: int | None = None

    def answered(self, positions: tuple[int, ...], *, right: bool) -> ev.Drilled:
        """Make the event that records an answer."""
        variant, table = table_of(self.record)
        return ev.Drilled(variant, table, self.cards, positions, right, self.origin)


@define
class Lesson:
    """A deal that the player got wrong, in play or in a drill."""

    drill: Drill
    loss: float = 0
    """What the mistake gave up per coin, if it was made in play."""
    streak: int = 0
    due: int | None = None
    """The count of drills answered at which it returns; None until it has been drilled."""

    @property
    def is_learnt(self) -> bool:
        return self.streak >= len(GAPS)


@define
class Schedule:
    """The lessons of a run of drills whose fresh deals come from one game, at one bet."""

    record: ev.GameChosen
    game: DrawGame
    bet: int
    answered: int = 0
    tests: list[ev.Examined] = field(factory=list)
    """Earlier tests of this game."""
    _lessons: dict[int | Cards, Lesson] = field(factory=dict)

    @property
    def lessons(self) -> list[Lesson]:
        return list(self._lessons.values())

    def read(self, history: History, *, other_games: bool) -> None:
        """Take in a log's recent mistakes and drills; those of this game alone, if so asked."""
        drilled: list[ev.Drilled] = []
        for hand in graded(self._recent_hands(history, drilled.append)):
            is_wanted = other_games or hand.record == self.record
            if isinstance(hand, GradedHand) and hand.loss and is_wanted:
                drill = Drill(hand.record, hand.game, hand.bet, hand.dealt, hand.number)
                self._lessons[hand.number] = Lesson(drill, hand.loss / hand.scale)
        for event in drilled:
            self.note(event)

    def note(self, event: ev.Drilled) -> Lesson | None:
        """Take in an answer, and return the lesson that it bears on."""
        self.answered += 1
        lesson = self._lesson_for(event)
        if lesson:
            lesson.streak = lesson.streak + 1 if event.right else 0
            lesson.due = None if lesson.is_learnt else self.answered + GAPS[lesson.streak]
        return lesson

    def waiting(self) -> list[Lesson]:
        """List what may be asked now: the overdue, oldest first, then the new, costliest first."""
        unlearnt = [lesson for lesson in self._lessons.values() if not lesson.is_learnt]
        due = (each for each in unlearnt if each.due is not None and each.due <= self.answered)
        new = (each for each in unlearnt if each.due is None)
        return [
            *sorted(due, key=lambda lesson: lesson.due or 0),
            *sorted(new, key=lambda lesson: -lesson.loss),
        ]

    def _lesson_for(self, event: ev.Drilled) -> Lesson | None:
        if event.origin is not None:
            return self._lessons.get(event.origin)
        if not self._is_of_this_game(event) or not self._can_deal(event.cards):
            return None
        key = essence(self.game, event.cards)
        if not event.right:
            drill = Drill(self.record, self.game, self.bet, event.cards)
            self._lessons.setdefault(key, Lesson(drill))
        return self._lessons.get(key)

    def _can_deal(self, cards: Cards) -> bool:
        deck = self.game.deck
        return len(cards) == HAND_SIZE and all(cards.count(c) <= deck.count(c) for c in cards)

    def _recent_hands(
        self, history: History, on_drill: Callable[[ev.Drilled], None]
    ) -> Iterator[PlayedHand]:
        for event in _recent_events(history):
            if isinstance(event, ev.PaidOut):
                yield history.last_hand()
            elif isinstance(event, ev.Drilled):
                on_drill(event)
            elif isinstance(event, ev.Examined) and self._is_of_this_game(event):
                self.tests.append(event)

    def _is_of_this_game(self, event: ev.Drilled | ev.Examined) -> bool:
        return (event.variant, event.table) == table_of(self.record)


def table_of(record: ev.GameChosen) -> tuple[str, str]:
    """Name a game as the events of training do: by its variant and its table."""
    return record.variant, record.setting


def _recent_events(history: History) -> Iterable[ev.Event]:
    history.skip_to_end()
    hands = history.state.hands if history.state else 0
    return history.events(history.reader.shortcut(hands - RECENT_HANDS))
