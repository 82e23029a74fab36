"""The flow of drills and tests, for every front end."""

from fractions import Fraction
from random import Random

from attrs import evolve
from msgspec.structs import replace

from vp_app.presenter.drill_plan import DrillPlan
from vp_app.presenter.drill_updates import DrillIntent, DrillUpdate, Finish
from vp_app.presenter.intents import Hold, Proceed
from vp_app.presenter.updates import Accuracy, Message
from vp_app.words import drills as words
from vp_app.words.advice import situation
from vp_app.words.figures import average_coins, percent
from vp_app.words.review.pace import USUAL_PACE, Pace
from vp_app.words.review.progress import progress_sentences
from vp_app.words.text import Text
from vp_engine.coaching.drills.readiness import readiness
from vp_engine.coaching.drills.trainer import Drill, Trainer
from vp_engine.coaching.grading import mask_keeping
from vp_engine.errors import IllegalMoveError
from vp_engine.game.events import Held
from vp_engine.game.layout import build_view
from vp_engine.game.protocol import AskHold
from vp_engine.game.state import State
from vp_engine.game.view import View
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.session import Session
from vp_engine.text import counted, sentence

FRESH_EVERY = 3
"""However many lessons are waiting, one drill in this many is a fresh deal."""


class DrillPresenter:
    """Call `open`, then `handle` each intent. Only a `Hold` writes to the session, at once."""

    def __init__(self, plan: DrillPlan, session: Session, pace: Pace = USUAL_PACE) -> None:
        self._plan, self._session, self._pace = plan, session, pace
        self._test, seed = plan.options.test, plan.options.seed
        random = Random(None if seed is None else str(seed))
        self._trainer = Trainer(plan.syllabus, plan.learning, session, plan.registry, random)
        self._backlog = plan.backlog
        self._score = Accuracy()
        self._cost = Fraction()
        self._learnt = 0
        self._misses: list[Text] = []
        self._drill, self._update = self._ask()

    def open(self) -> DrillUpdate:
        """Introduce the drills, and show the first."""
        introduction = words.introduction(
            self._plan.syllabus, self._test, self._trainer.unlearnt, is_partial=bool(self._backlog)
        )
        messages = Message.plain("news", introduction), *self._update.messages
        return evolve(self._update, messages=messages)

    def handle(self, intent: DrillIntent) -> DrillUpdate:
        """Do what the player means. An intent that is out of turn is refused."""
        try:
            self._apply(intent)
        except IllegalMoveError as error:
            return evolve(self._update, refusal=sentence(str(error)))
        return self._update

    def _apply(self, intent: DrillIntent) -> None:
        match intent, self._update.step:
            case Hold(positions), "hold":
                self._update = self._check(tuple(sorted(set(positions))))
            case Proceed(), "next" if self._score.decisions != self._test:
                self._catch_up()
                self._drill, self._update = self._ask()
            case (Proceed(), "next") | (Finish(), "hold" | "next"):
                summary = self._summary()
                self._update = evolve(self._update, step="done", messages=(), summary=summary)
            case Hold() | Proceed(), step:
                raise IllegalMoveError("a hold is due" if step == "hold" else "no hold is due")

    def _catch_up(self) -> None:
        if self._backlog and (learning := self._backlog.learning()):
            self._trainer.learning, self._backlog = learning, None

    def _ask(self) -> tuple[Drill, DrillUpdate]:
        number = self._score.decisions + 1
        may_repeat = not self._test and number % FRESH_EVERY
        drill = (may_repeat and self._trainer.repeated_drill()) or self._trainer.fresh_drill()
        notes = [words.source(drill.repeats, drill.key.problem.cards)] if drill.repeats else []
        return drill, DrillUpdate(
            self._view(drill),
            "hold",
            "check",
            f"Hand {number:,} of {self._test:,}" if self._test else f"Drill {number:,}",
            tuple(Message.plain("note", note) for note in notes + situation(drill.key.problem)),
            accuracy=self._score,
        )

    def _check(self, positions: tuple[int, ...]) -> DrillUpdate:
        if not set(positions) <= set(range(1, HAND_SIZE + 1)):
            raise IllegalMoveError(f"positions run from 1 to {HAND_SIZE}")
        key, mask = self._drill.key, mask_keeping(positions)
        is_right, lessons = key.is_right(mask), self._trainer.record_answer(self._drill, positions)
        self._score = score = Accuracy(self._score.decisions + 1, self._score.right + is_right)
        self._learnt += sum(lesson.is_learnt for lesson in lessons)
        if not is_right:
            self._cost += key.shortfall(mask)
            self._misses += words.missed(score.decisions, key, positions) if self._test else []
        if is_last := score.decisions == self._test:
            self._trainer.record_test(score.decisions, score.right)
        advice = words.verdict(key, positions)
        notes = [] if self._test else [words.outlook(lesson) for lesson in lessons[:1]]
        return DrillUpdate(
            self._view(self._drill, positions),
            "next",
            "finish" if is_last else "next",
            self._update.progress,
            (Message.of_advice(advice), *(Message.plain("note", note) for note in notes)),
            is_right,
            advice.positions,
            score,
        )

    def _summary(self) -> tuple[Text, ...]:
        asked, right = self._score.decisions, self._score.right
        if not asked:
            return (("No hands were answered. Come back any time!",),)
        before = [f"You got {right:,} of {asked:,} right ({percent(Fraction(right, asked), 0)})."]
        if self._cost:
            cost = average_coins(self._cost)
            before.append(f"In play, the wrong holds would give up an expected {cost}.")
        if self._misses:
            before.append("These will come back in your drills:")
        self._catch_up()
        ready = readiness(self._trainer.learning, self._plan.syllabus)
        after = [f"You learnt {counted(self._learnt, 'rule')} for good."] if self._learnt else []
        if asked == self._test and (earlier := ready.tests_like_the_last()):
            after.append(words.trend(earlier))
        elif self._test and asked != self._test:
            after.append("The test was not finished, so its score was not saved.")
        if self._backlog:
            after.append("vp had not read all of your log; vp train --progress will sum it up.")
        else:
            after += progress_sentences(ready, self._pace)
        return *((line,) for line in before), *self._misses, *((line,) for line in after)

    def _view(self, drill: Drill, held: tuple[int, ...] | None = None) -> View:
        state, problem = self._session.state, drill.key.problem
        hand = problem.as_hand(balance=state.balance)
        if held is not None:
            hand = replace(hand, events=(*hand.events, Held(held)))
        table = State(state.start, hand, drill.record)
        return build_view(table, problem.machine.game, AskHold() if held is None else None)
