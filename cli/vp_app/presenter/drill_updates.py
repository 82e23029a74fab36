"""What goes into a run of drills, and what comes out. Each goes to and from JSON by `codec`."""

from decimal import Decimal
from typing import Literal

from attrs import field, frozen

from vp_app.presenter.intents import Hold, Proceed, Refresh
from vp_app.presenter.updates import Accuracy, Message
from vp_app.words.text import Text
from vp_engine.game.view import View


@frozen
class DrillOptions:
    """What to practise, and how the answers are judged."""

    test: int | None = None
    """The hands of a scored test. Drills never run out."""
    chart: Literal["simple", "basic"] | None = None
    focus: str | None = None
    """A line of the chart, by its number or its words."""
    tolerance: Decimal = Decimal()
    """The coins that a hold may give up and still be right."""
    seed: int | None = None


@frozen
class Finish:
    """Stop, and hear how it went."""


DrillIntent = Hold | Proceed | Finish | Refresh

TAGS: dict[str, type[DrillIntent]] = {
    "hold": Hold,
    "proceed": Proceed,
    "finish": Finish,
    "refresh": Refresh,
}

DrillStep = Literal["hold", "next", "done"]
"""What is due. `Hold` answers hold, `Proceed` answers next, and nothing follows done."""


@frozen
class DrillUpdate:
    """The deal after an intent. Once it is answered, `view` marks the cards that were held."""

    view: View
    step: DrillStep
    button: str
    """A word for the main button: "check", "next" or "finish"."""
    progress: str
    """Such as "Drill 3" or "Hand 3 of 20"."""
    messages: tuple[Message, ...] = ()
    """The introduction is news, the verdict is the coach's, and the rest are notes."""
    is_right: bool | None = None
    best_hold: tuple[int, ...] | None = None
    """A right hold: the player's own, if that was right."""
    accuracy: Accuracy = field(factory=Accuracy)
    summary: tuple[Text, ...] = ()
    """How it went, once it is done. A line that starts with spaces is an item of a list."""
    refusal: str = ""
