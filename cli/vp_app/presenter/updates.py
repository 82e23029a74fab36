"""All that a front end needs in order to draw the table after an intent."""

from typing import Literal

from attrs import frozen

from vp_app.settings import CoachMode
from vp_app.words.advice import Advice
from vp_app.words.text import Text
from vp_engine.game.protocol import Action
from vp_engine.game.view import View, Wager

Topic = Literal["news", "note", "draw", "hand", "result", "cheer", "coach", "warning"]
"""What a message is about, which decides where and how it is shown.

- news: a greeting, another game, a buy-in, a shuffle, or something that waits for the next hand
- note: a remark on the game or the bet
- draw: the cards just drawn, for a front end that has no picture of them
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
class Prompt:
    """What may be done next."""

    step: Step
    button: str
    """A word or two for the main button: "deal", "draw", "buy in"."""
    question: str = ""
    reason: str = ""
    """Why the question has come up, where the cards do not say."""
    wager: Wager | None = None
    actions: tuple[Action, ...] = ()
    has_hint: bool = False


@frozen
class Accuracy:
    """How many holds have been made without help in this visit, and how many were right."""

    decisions: int = 0
    right: int = 0


@frozen
class MissingOption:
    """Numbers that a game needs from the machine's glass, one for each of `labels`.

    Send the same `ChangeGame` again, with them as the option `name`.
    """

    name: str
    question: str
    labels: tuple[str, ...]


@frozen
class Update:
    """The table after an intent. `view` is None until a new log's game has started."""

    view: View | None
    prompt: Prompt
    happened: tuple[str, ...] = ()
    """The types of the events just saved, as the log names them: "bet", "deal", "payout"."""
    messages: tuple[Message, ...] = ()
    best_hold: tuple[int, ...] | None = None
    """The positions that the coach has just advised."""
    refusal: str = ""
    """Why the intent changed nothing, if it was refused."""
    is_plugin_fault: bool = False
    """Whether the refusal tells of a plugin's failure, and so may name one of its files."""
    missing: MissingOption | None = None
    coach: CoachMode = "off"
    accuracy: Accuracy = Accuracy()
    is_thinking: bool = False
    """Whether advice is still being worked out. `Refresh` fetches it once it is ready."""

    @property
    def has_new_cards(self) -> bool:
        """Whether cards were shown, or a hand ended."""
        return not {"deal", "draw", "payout"}.isdisjoint(self.happened)
