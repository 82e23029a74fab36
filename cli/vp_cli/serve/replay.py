"""Past hands, a step at a time, and the search for a mistake or a big win."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from attrs import frozen

from vp_app.presenter.messages import tell_hand
from vp_app.presenter.playback import Playback, ReplayedHand, ended_in_big_win
from vp_app.presenter.updates import Message
from vp_app.words.advice import tell_choice
from vp_cli.serve.display import Display
from vp_cli.serve.study import Question, Setting, hold_values
from vp_engine.coaching.coach import HoldChoice, choice_in, mistake_in
from vp_engine.errors import InputError
from vp_engine.game.layout import build_view
from vp_engine.history import History, PlayedHand, open_history

_STRETCH = 200
"""How many hands are read at a time, to search backwards."""


@frozen
class Replay(Question):
    """How did a hand go? With `find`, it is the next such hand. `hand` None is the log's end."""

    hand: int | None = None
    find: Literal["mistake", "big win"] | None = None
    backwards: bool = False

    def answer(self, setting: Setting) -> object:
        with open_history(setting.log, setting.registry) as history:
            history.skip_to_end()
            if not (hands := history.state.hands if history.state else 0):
                raise InputError("no hand has ended yet")
            number = min(max(self.hand or hands + 1, 1), hands + 1)
            number = self._search(history, number) if self.find else min(number, hands)
            return {"hand": number, "hands": hands, "steps": _steps(Playback(history, number).hand)}

    def _search(self, history: History, start: int) -> int:
        matches = mistake_in if self.find == "mistake" else ended_in_big_win
        hands = _hands_before(history, start) if self.backwards else history.hands(start + 1)
        if found := next(filter(matches, hands), None):
            return found.hand.number
        side = "before" if self.backwards else "after"
        raise InputError(
            f"there is no {self.find} {f'{side} this hand' if self.hand else 'to show'}"
        )


def _hands_before(history: History, number: int) -> Iterator[PlayedHand]:
    for end in range(number, 1, -_STRETCH):
        first = max(end - _STRETCH, 1)
        yield from reversed(list(islice(history.hands(first), end - first)))


def _steps(hand: ReplayedHand) -> list[dict[str, object]]:
    """Show each decision with the coach's view of it, and then the result."""
    choice = choice_in(hand.played) if hand.played else None
    advice = tell_choice(choice) if choice else None
    topic: Literal["warning", "coach"] = "warning" if choice and choice.is_mistake else "coach"
    steps: list[dict[str, object]] = []
    for state in hand.states:
        view = build_view(state, hand.game)
        judged = advice if view.is_open else None
        messages = [Message.of_advice(judged, topic)] if judged else tell_hand(view)
        best = judged.positions if judged else None
        holds = hold_values(choice) if judged and isinstance(choice, HoldChoice) else None
        steps.append(
            {"display": Display.of(view), "messages": messages, "best_hold": best, "holds": holds}
        )
    return steps
