"""The flow of drills and tests, for every front end."""

from fractions import Fraction
from pathlib import Path
from random import Random

from attrs import evolve, frozen

from vp_cli.presenter.drill_updates import DrillIntent, DrillOptions, DrillUpdate, Finish
from vp_cli.presenter.intents import Hold, Proceed
from vp_cli.presenter.updates import Accuracy, Message
from vp_cli.words import voice
from vp_cli.words.advice import tell_choice
from vp_cli.words.figures import average_coins, percent
from vp_engine.analysis.coach import judge_hold
from vp_engine.analysis.drills.deals import disguised, practice_deals
from vp_engine.analysis.drills.schedule import GAPS, Drill, Lesson, Schedule, table_of
from vp_engine.draw.game import MAX_BET, DrawGame
from vp_engine.errors import IllegalMoveError, InputError
from vp_engine.game.events import FULL_BET, BetPlaced, Dealt, Examined, Held
from vp_engine.game.protocol import AskHold
from vp_engine.game.state import Hand, State
from vp_engine.game.variant import Selection
from vp_engine.game.view import View, build_view
from vp_engine.history import open_history
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import HAND_SIZE, Cards
from vp_engine.session import Events, Session
from vp_engine.text import counted, sentence

FRESH_EVERY = 3
"""However many lessons are waiting, one drill in this many is a fresh deal."""


@frozen
class DrillPlan:
    """The game to practise, and what the log says about the player."""

    selection: Selection
    options: DrillOptions
    schedule: Schedule
    notices: tuple[str, ...]


def plan_drills(log: Path, request: GameRequest, options: DrillOptions) -> DrillPlan:
    """Read a log, which may be open for play, and choose the game. Nothing is written."""
    with open_history(log, request.registry) as history:
        history.skip_to_end()
        state, referee = history.state, history.referee
        notices = list(map(sentence, referee.remarks)) if referee else []
        current = state.game if state else None
        if (
            current
            and referee
            and not request.is_explicit
            and not isinstance(referee.game, DrawGame)
        ):
            notices.append(f"There are no drills for {voice.game_name(current)}.")
            current = None
        selection = request.select(current)
        if not isinstance(selection.game, DrawGame):
            raise InputError(f"drills are for draw poker, and {selection.record.variant} is not")
        bet = min((state.bets if state else {}).get(selection.record.variant, FULL_BET), MAX_BET)
        schedule = Schedule(selection.record, selection.game, bet)
        schedule.read(history, other_games=not request.is_explicit)
    return DrillPlan(selection, options, schedule, tuple(notices))


class DrillPresenter:
    """Call `open`, then `handle` each intent. Every answer is saved at once."""

    def __init__(self, plan: DrillPlan, session: Session) -> None:
        self._session = session
        self._schedule = schedule = plan.schedule
        self._test, seed = plan.options.test, plan.options.seed
        self._random = Random(None if seed is None else str(seed))
        self._fresh = practice_deals(schedule.game, schedule.bet, self._random)
        self._score = Accuracy()
        self._cost = Fraction()
        self._drill, self._update = self._ask()

    def open(self) -> DrillUpdate:
        """Introduce the drills, and show the first."""
        game = voice.game_name(self._schedule.record)
        introduction = Message.plain("news", f"Drills for {game}. No coins are at stake.")
        return evolve(self._update, messages=(introduction, *self._update.messages))

    def handle(self, intent: DrillIntent) -> DrillUpdate:
        """Do what the player means. An intent that is out of turn is refused."""
        try:
            self._apply(intent)
        except (IllegalMoveError, InputError) as error:
            return evolve(self._update, refusal=sentence(str(error)))
        return self._update

    def _apply(self, intent: DrillIntent) -> None:
        match intent, self._update.step:
            case Hold(positions), "hold":
                self._update = self._check(tuple(sorted(set(positions))))
            case Proceed(), "next" if self._score.decisions != self._test:
                self._drill, self._update = self._ask()
            case (Proceed(), "next") | (Finish(), _):
                summary = tuple((line,) for line in self._summary())
                self._update = evolve(self._update, step="done", messages=(), summary=summary)
            case Hold() | Proceed(), step:
                raise IllegalMoveError("a hold is due" if step == "hold" else "no hold is due")

    def _check(self, positions: tuple[int, ...]) -> DrillUpdate:
        if not set(positions) <= set(range(1, HAND_SIZE + 1)):
            raise InputError(f"positions run from 1 to {HAND_SIZE}")
        drill = self._drill
        choice = judge_hold(drill.game, drill.bet, drill.cards, positions)
        right, lesson = not choice.is_mistake, None
        score = Accuracy(self._score.decisions + 1, self._score.right + right)
        if not self._test:
            event = drill.answered(positions, right=right)
            self._session.note_training(event)
            lesson = self._schedule.note(event)
        elif score.decisions == self._test:
            self._session.note_training(Examined(*table_of(drill.record), self._test, score.right))
        self._score = score
        self._cost += choice.cost
        advice = tell_choice(choice)
        notes = [Message.plain("note", _outlook(lesson))] if lesson else []
        return DrillUpdate(
            self._view(drill, positions),
            "next",
            "finish" if score.decisions == self._test else "next",
            self._update.progress,
            (Message.of_advice(advice), *notes),
            right,
            advice.positions,
            score,
        )

    def _summary(self) -> list[str]:
        asked, right = self._score.decisions, self._score.right
        if not asked:
            return ["No hands were answered. Come back any time!"]
        lines = [f"You got {right:,} of {asked:,} right ({percent(Fraction(right, asked), 0)})."]
        if self._cost:
            cost = average_coins(self._cost)
            lines.append(f"In play, the wrong holds would give up an expected {cost}.")
        return lines

    def _ask(self) -> tuple[Drill, DrillUpdate]:
        schedule, number = self._schedule, self._score.decisions + 1
        waiting = schedule.waiting() if not self._test and number % FRESH_EVERY else []
        notes = []
        if old := next((each.drill for each in waiting if self._is_safe(each.drill.cards)), None):
            drill = evolve(old, cards=disguised(old.game, old.cards, self._random))
            what = f"Your mistake from hand {old.origin:,}" if old.origin else "A drill you missed"
            notes.append(Message.plain("note", f"{what}, in disguise."))
        else:
            cards = next(filter(self._is_safe, self._fresh))
            drill = Drill(schedule.record, schedule.game, schedule.bet, cards)
        progress = f"Hand {number:,} of {self._test:,}" if self._test else f"Drill {number:,}"
        view = self._view(drill)
        return drill, DrillUpdate(view, "hold", "check", progress, (*notes,), accuracy=self._score)

    def _view(self, drill: Drill, held: tuple[int, ...] | None = None) -> View:
        state = self._session.state
        answer: Events = () if held is None else (Held(held),)
        events: Events = (BetPlaced(drill.bet), Dealt("player", drill.cards), *answer)
        hand = Hand(1, state.balance, stake=drill.bet, player=drill.cards, events=events)
        decision = None if answer else AskHold()
        return build_view(State(state.start, hand, drill.record), drill.game, decision)

    def _is_safe(self, cards: Cards) -> bool:
        """Tell whether a drill can be answered without giving away the log's open hand."""
        open_cards = self._session.state.hand.player
        return sorted(card.rank for card in cards) != sorted(card.rank for card in open_cards)


def _outlook(lesson: Lesson) -> str:
    if lesson.is_learnt:
        return f"That is {len(GAPS)} right in a row: you have learnt this one."
    return f"This one will be back after {counted(GAPS[lesson.streak], 'more drill')}."
