"""A run of drills, or a test, for either front end."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

from attrs import evolve, frozen

from vp_cli.words import voice
from vp_cli.words.advice import Advice, tell_choice
from vp_cli.words.figures import average_coins, percent
from vp_engine.analysis.coach import judge_hold
from vp_engine.analysis.drills.deals import disguised, practice_deals
from vp_engine.analysis.drills.schedule import GAPS, Drill, Lesson, Schedule, table_of
from vp_engine.game.events import BetPlaced, Dealt, Examined, GameChosen
from vp_engine.game.protocol import AskHold
from vp_engine.game.state import Hand, State
from vp_engine.game.view import View, build_view
from vp_engine.poker.cards import Cards
from vp_engine.session import Session
from vp_engine.text import counted

FRESH_EVERY = 3
"""However many lessons are waiting, one drill in this many is a fresh deal."""


@frozen
class Question:
    """Cards to decide on. `record` has the title, the pay table and the wild cards to show."""

    record: GameChosen
    bet: int
    cards: Cards
    progress: str
    """Such as "Drill 3" or "Hand 3 of 20"."""
    source: str
    """A sentence that says why this deal is back; empty for a fresh one."""
    view: View
    """The same deal as the table shows a hand that awaits its hold."""


@frozen
class Feedback:
    """The verdict on an answer. `advice.positions` is a best hold: the player's, if right."""

    right: bool
    advice: Advice
    note: str
    """A sentence that says when the deal will be back; empty if it will not."""


class Training:
    """Call `question`, show it, pass the hold to `answer`, and so on until there is no question.

    Drills never run out; a test has `test` hands. The player may leave at any point, as each
    answer is saved at once. `introduction` is for the start, and `asked` and `right` are the score
    so far. The command prints `summary` once the front end has returned. All text is plain.
    """

    def __init__(
        self, session: Session, schedule: Schedule, *, test: int | None, seed: int | None
    ) -> None:
        self.test = test
        self.asked = 0
        self.right = 0
        self._session = session
        self._schedule = schedule
        self._random = Random(None if seed is None else str(seed))
        self._fresh = practice_deals(schedule.game, schedule.bet, self._random)
        self._pending: tuple[Drill, Question] | None = None
        self._cost = Fraction()
        self._learnt = 0

    @property
    def introduction(self) -> str:
        game = voice.game_name(self._schedule.record)
        if self.test:
            hands = counted(self.test, "hard hand")
            return f"A test of {hands} of {game}. No cards are drawn: only your holds count."
        lessons = self._unlearnt()
        own = f", with {counted(lessons, 'mistake')} of your own to learn" if lessons else ""
        return f"Drills for {game}{own}. No coins are at stake."

    def question(self) -> Question | None:
        """Return the question that awaits an answer; None once a test is over."""
        if self.asked == self.test:
            return None
        self._pending = self._pending or self._next()
        return self._pending[1]

    def answer(self, positions: Iterable[int]) -> Feedback:
        """Judge and record the hold of the current question; positions count from 1."""
        assert self._pending is not None
        drill = self._pending[0]
        choice = judge_hold(drill.game, drill.bet, drill.cards, tuple(sorted(set(positions))))
        right, lesson = not choice.is_mistake, None
        if not self.test:
            event = drill.answered(choice.chosen.positions, right=right)
            self._session.note_training(event)
            lesson = self._schedule.note(event)
        elif self.asked + 1 == self.test:
            result = Examined(*table_of(drill.record), self.test, self.right + right)
            self._session.note_training(result)
        self._pending = None
        self.asked += 1
        self.right += right
        self._cost += choice.cost
        self._learnt += lesson is not None and lesson.streak == len(GAPS)
        return Feedback(right, tell_choice(choice), _outlook(lesson) if lesson else "")

    def summary(self) -> list[str]:
        """Say how the run went."""
        if not self.asked:
            return ["No hands were answered. Come back any time!"]
        lines = [f"You got {_score(self.right, self.asked)}."]
        if self._cost:
            lines.append(
                f"In play, the wrong holds would give up an expected {average_coins(self._cost)}."
            )
        return lines + (self._test_notes() if self.test else self._drill_notes())

    def _test_notes(self) -> list[str]:
        if self.asked != self.test:
            return ["The test was not finished, so its score was not saved."]
        earlier = self._schedule.tests
        return [f"Last time: {_score(earlier[-1].right, earlier[-1].hands)}."] if earlier else []

    def _drill_notes(self) -> list[str]:
        learnt = [f"You learnt {counted(self._learnt, 'hand')} for good."] if self._learnt else []
        left = self._unlearnt()
        return learnt + ([f"Still to learn: {counted(left, 'hand')}."] if left else [])

    def _unlearnt(self) -> int:
        return sum(not lesson.is_learnt for lesson in self._schedule.lessons)

    def _next(self) -> tuple[Drill, Question]:
        schedule, number = self._schedule, self.asked + 1
        waiting = schedule.waiting() if not self.test and number % FRESH_EVERY else []
        if old := next((each.drill for each in waiting if self._is_safe(each.drill.cards)), None):
            drill = evolve(old, cards=disguised(old.game, old.cards, self._random))
            what = f"Your mistake from hand {old.origin:,}" if old.origin else "A drill you missed"
            source = f"{what}, in disguise."
        else:
            cards = next(filter(self._is_safe, self._fresh))
            drill, source = Drill(schedule.record, schedule.game, schedule.bet, cards), ""
        progress = f"Hand {number:,} of {self.test:,}" if self.test else f"Drill {number:,}"
        view = self._view(drill, number)
        return drill, Question(drill.record, drill.bet, drill.cards, progress, source, view)

    def _view(self, drill: Drill, number: int) -> View:
        state, events = self._session.state, (BetPlaced(drill.bet), Dealt("player", drill.cards))
        hand = Hand(number, state.balance, stake=drill.bet, player=drill.cards, events=events)
        return build_view(State(state.start, hand, drill.record), drill.game, AskHold())

    def _is_safe(self, cards: Cards) -> bool:
        """Tell whether a drill can be answered without giving away the log's open hand."""
        open_cards = self._session.state.hand.player
        return sorted(card.rank for card in cards) != sorted(card.rank for card in open_cards)


def _outlook(lesson: Lesson) -> str:
    if lesson.is_learnt:
        return f"That is {len(GAPS)} right in a row: you have learnt this one."
    return f"This one will be back after {counted(GAPS[lesson.streak], 'more drill')}."


def _score(right: int, asked: int) -> str:
    return f"{right:,} of {asked:,} right ({percent(Fraction(right, asked), 0)})"
