"""All that a front end needs in order to draw the machine after an intent."""

from typing import Literal

from attrs import frozen

from vp_app.settings import CoachMode
from vp_app.text import Text
from vp_app.words.advice import Advice, HoldValue
from vp_engine.game.protocol import Action
from vp_engine.game.view import View, Wager

Topic = Literal["news", "note", "draw", "roll", "hand", "result", "cheer", "coach", "warning"]
"""What a message is about, which decides where and how it is shown.

- news: a greeting, another game, a buy-in, a shuffle, or something that waits for the next hand
- note: a remark on the game or the bet
- draw: the cards just drawn, for a front end that has no picture of them
- roll: what a feature has rolled after the draw
- hand, result, cheer: what the open hand makes, how a hand ended, and applause for a big win
- coach: a hint, the odds, or a comment on the last hand
- warning: the coach has stopped a move; the same intent again makes it anyway
"""

Step = Literal[
    "name", "game", "bet", "hold", "action", "deal", "shuffle", "buy_in", "switch", "abandon",
    "confirm",
]  # fmt: skip
"""What is due.

`GiveName` answers name; `Bet` or `BetMax`, bet; `Hold`, hold; `Act`, action; `Confirm`, confirm;
and `Proceed` the rest. `ChangeGame` also answers game, where `Proceed` takes the default.
"""


@frozen
class Message:
    """A sentence or two, and any more that explain them."""

    topic: Topic
    text: Text
    details: tuple[Text, ...] = ()
    is_mistake: bool = False
    """Whether it finds fault with a decision that was made."""

    @classmethod
    def plain(cls, topic: Topic, words: str) -> "Message":
        return cls(topic, (words,))

    @classmethod
    def of_advice(cls, advice: Advice, topic: Topic = "coach") -> "Message":
        return cls(topic, advice.headline, advice.details)

    @property
    def speaker(self) -> str:
        """What to put before the text, in a front end that has only words to say who speaks."""
        return "Coach: " if self.topic in ("coach", "warning") else ""


@frozen
class Rung:
    """A bet that + and - step to, and all that a hand costs at it."""

    amount: int
    stake: int


@frozen
class Prompt:
    """What may be done next."""

    step: Step
    button: str
    """A word or two for the main button: "deal", "draw", "buy in"."""
    question: str = ""
    reason: str = ""
    """Why the question has come up, where the cards do not say."""
    wager: Wager | None = None
    """Its `offer` is the bet on show."""
    bets: tuple[Rung, ...] = ()
    max_bet: int = 0
    actions: tuple[Action, ...] = ()
    has_hint: bool = False


@frozen
class Accuracy:
    """How many holds have been made without help in this visit, and how many were right."""

    decisions: int = 0
    right: int = 0


@frozen
class Offer:
    """A machine that can be played at once. `machine` names it wherever one is asked for."""

    machine: str
    title: str
    detail: str
    """What follows the game's title in its name: "8-6, 10 lines, Ultimate X"."""
    pays: str
    cost: str
    waiting: str = ""
    note: str = ""
    is_current: bool = False


@frozen
class Update:
    """The machine after an intent. `view` is None until a new log's game has started."""

    view: View | None
    prompt: Prompt
    held: tuple[int, ...] = ()
    """The positions that are marked, while a hold is due."""
    happened: tuple[str, ...] = ()
    """The types of the events just saved, as the log names them: "bet", "deal", "payout"."""
    has_new_cards: bool = False
    """Whether cards were shown, or a hand ended."""
    messages: tuple[Message, ...] = ()
    best_hold: tuple[int, ...] | None = None
    """The positions that the coach has just advised."""
    holds: tuple[HoldValue, ...] = ()
    """With that advice, what every hold is worth."""
    refusal: str = ""
    """Why the intent changed nothing, if it was refused."""
    is_plugin_fault: bool = False
    """Whether the refusal tells of a plugin's failure, and so may name one of its files."""
    candidates: tuple[Offer, ...] = ()
    """The machines to choose among, if what was typed fits several."""
    next_machine: str = ""
    """The title of the machine that waits for the open hand to end."""
    coach: CoachMode = "off"
    accuracy: Accuracy = Accuracy()
    is_thinking: bool = False
    """Whether the coach is still working something out. `Refresh` fetches it once it is ready."""

    @property
    def is_warning(self) -> bool:
        return any(message.topic == "warning" for message in self.messages)


@frozen
class DrillUpdate:
    """The deal after an intent. Once it is answered, `view` marks the cards that were held."""

    view: View
    step: Literal["hold", "next", "done"]
    """What is due. `Hold` answers hold, `Proceed` answers next, and nothing follows done."""
    button: str
    """A word for the main button: "check", "next" or "finish"."""
    progress: str
    """Such as "Drill 3" or "Hand 3 of 20"."""
    messages: tuple[Message, ...] = ()
    """The introduction is news, the verdict is the coach's, and the rest are notes."""
    held: tuple[int, ...] = ()
    is_right: bool | None = None
    best_hold: tuple[int, ...] | None = None
    """The best hold, or the chart's: the player's own, if that is as good."""
    accuracy: Accuracy = Accuracy()
    summary: tuple[Text, ...] = ()
    """How it went, once it is done. A line that starts with spaces is an item of a list."""
    refusal: str = ""
