"""Views as the page draws them, with all that it would otherwise need rules to work out."""

from collections.abc import Iterator

from attrs import evolve, frozen
from msgspec.structs import replace

from vp_app.cues import Cue, Win
from vp_app.host import Host, Job
from vp_app.presenter.playback import Place, Playback, ReplayedHand, Sought, entries_from, find
from vp_app.presenter.telling import tell_hand
from vp_app.presenter.updates import Message, Topic
from vp_app.words import features, voice
from vp_app.words.advice import Advice, HoldValue, hold_values, situation, tell_choice
from vp_engine.coaching.coach import HoldChoice, choice_in, judge_hold
from vp_engine.coaching.entries import Answer
from vp_engine.draw.game import HoldProblem
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen, Held
from vp_engine.game.layout import build_view
from vp_engine.game.protocol import AskHold
from vp_engine.game.state import State
from vp_engine.game.view import View
from vp_engine.history import History
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import machine_string
from vp_engine.solver.progress import Progress


@frozen
class PayRow:
    """A row's pay in `coins` at each bet up to five. Above that, it is in proportion.

    A feature that changes some rows adds a column of its own.
    """

    row: str
    label: str
    coins: tuple[int, ...]
    is_changed: bool
    earns: str
    earns_in_brief: str


@frozen
class Display:
    """All that the page's machine draws."""

    view: View
    machine: str
    """Names the machine wherever one is asked for."""
    subtitle: str
    pays: tuple[PayRow, ...]
    prizes: tuple[str, ...]
    """The name of each line's win."""
    best_line: int | None
    headline: str
    roll: str
    roll_sound: Cue | None
    result_sound: Cue | Win | None
    is_big_win: bool

    @classmethod
    def of(cls, view: View, registry: Registry) -> "Display":
        game = view.game
        return cls(
            # The prompt tells the decision, and a feature's rules are long.
            evolve(view, decision=None, game=evolve(game, feature=None)),
            machine_string(registry, game) if game.variant in registry else "",
            voice.machine_detail(game),
            tuple(_pay_rows(view)),
            tuple(features.line_prize(view, line) for line in view.lines),
            voice.best_line(view),
            voice.headline(view),
            features.roll_in_brief(view.rolls),
            voice.roll_sound(view),
            voice.result_sound(view),
            voice.is_big_win(view),
        )


def _pay_rows(view: View) -> Iterator[PayRow]:
    game, wider = view.game, features.wider_rows(view.game)
    earnings = features.earnings(view), features.earnings(view, is_brief=True)
    usual = game.base.pays if wider else game.pays
    for at, pay in enumerate(game.pays):
        coins = *map(usual[at].payout, range(1, FULL_BET + 1)), *[pay.five_coins] * bool(wider)
        earns, in_brief = (each[at] if each else "" for each in earnings)
        yield PayRow(pay.row, pay.label, coins, pay.row in wider, earns, in_brief)


@frozen
class PastStep:
    """A decision with the coach's view of it, or a result."""

    display: Display
    messages: tuple[Message, ...]
    best_hold: tuple[int, ...] | None = None
    holds: tuple[HoldValue, ...] = ()


@frozen
class PastHand:
    """A hand, or a drill that was missed after it, in a log of so many `hands`."""

    hand: int
    drill: int
    hands: int
    title: str
    steps: tuple[PastStep, ...]


@frozen
class LookBack(Job[PastHand]):
    """Show a place, or with `find` the nearest such place to it. No `hand` is the log's end."""

    hand: int | None = None
    drill: int = 0
    find: Sought | None = None
    backwards: bool = False

    def run(self, host: Host, progress: Progress) -> PastHand:
        with host.history() as history:
            history.skip_to_end()
            hands = history.state.hands if history.state else 0
            number, drill = self._place(history, hands)
            if not drill:
                playback = Playback(history, number)
                if self.backwards and playback.number > number:  # That hand was lost to damage.
                    playback.back()
                steps = _steps(playback.hand, host.registry)
                return PastHand(playback.number, 0, hands, f"Hand {playback.number:,}", steps)
            for place, entry in entries_from(history, number):
                if place == (number, drill) and isinstance(entry, Answer):
                    assert history.state is not None
                    return _missed(entry, history.state, host.registry, place, hands)
        raise InputError("the log has no such drill")

    def _place(self, history: History, hands: int) -> Place:
        number = hands + 1 if self.hand is None else min(max(self.hand, 0), hands + 1)
        if self.find is None:
            if not (hands or self.drill):
                raise InputError("no hand has ended yet")
            return Place(number, self.drill) if self.drill else Place(min(max(number, 1), hands))
        start = Place(number, self.drill)
        if found := find(history, self.find, start, backwards=self.backwards):
            return found
        side = "before this hand" if self.backwards else "after this hand"
        raise InputError(f"there is no {self.find} {'to show' if self.hand is None else side}")


def drill_view(
    state: State, record: GameChosen, problem: HoldProblem, held: tuple[int, ...] | None
) -> View:
    """Lay out a drill's deal, and any answer to it."""
    hand = problem.as_hand(balance=state.balance)
    if held is not None:
        hand = replace(hand, events=(*hand.events, Held(held)))
    decision = AskHold() if held is None else None
    return build_view(State(state.start, hand, record), problem.machine.game, decision)


def retell_drill(answer: Answer, state: State) -> tuple[str, View, list[Message], Advice]:
    """Give a missed drill's title, its cards as they were held, what to say, and the verdict."""
    from vp_app.words.drills import retold  # It loads NumPy.

    (title, advice), problem = retold(answer), answer.problem
    assert problem is not None
    assert answer.record is not None
    notes = (Message.plain("note", words) for words in situation(problem))
    view = drill_view(state, answer.record, problem, answer.positions)
    return title, view, [Message.of_advice(advice, "warning"), *notes], advice


def _missed(answer: Answer, state: State, registry: Registry, place: Place, hands: int) -> PastHand:
    title, view, said, advice = retell_drill(answer, state)
    assert answer.problem is not None
    holds = hold_values(judge_hold(answer.problem))
    step = PastStep(Display.of(view, registry), tuple(said), advice.positions, holds)
    return PastHand(*place, hands, title, (step,))


def _steps(hand: ReplayedHand, registry: Registry) -> tuple[PastStep, ...]:
    choice = choice_in(hand.played) if hand.played else None
    topic: Topic = "warning" if choice and choice.is_mistake else "coach"
    steps = []
    for view in (build_view(state, hand.game) for state in hand.states):
        step = PastStep(Display.of(view, registry), tuple(tell_hand(view)))
        if choice and view.is_open:
            advice = tell_choice(choice)
            holds = hold_values(choice) if isinstance(choice, HoldChoice) else ()
            said = (Message.of_advice(advice, topic),)
            step = PastStep(step.display, said, advice.positions, holds)
        steps.append(step)
    return tuple(steps)
