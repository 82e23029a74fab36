"""What a player means to do, whichever key, line or tap said it."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from vp_app.settings import CoachMode


class GiveName(Struct, frozen=True, tag="name"):
    """Name a new log's player."""

    name: str


class SetBet(Struct, frozen=True, tag="set_bet"):
    """Change the bet on show, and stake nothing yet."""

    amount: int


class Bet(Struct, frozen=True, tag="bet"):
    """Bet on each line; without an amount, the bet on show.

    A bet that is all in, or that low coins force, is confirmed first unless it `is_sure`. With
    `check`, so is any but the bet on show, as it may be a slip.
    """

    amount: int | None = None
    check: bool = False
    is_sure: bool = False


class BetMax(Struct, frozen=True, tag="bet_max"):
    """Bet what the machine's MAX does."""


class Select(Struct, frozen=True, tag="select"):
    """Mark the cards at these positions as held, and draw nothing yet."""

    positions: tuple[int, ...]


class Hold(Struct, frozen=True, tag="hold"):
    """Keep the cards at these positions, counted from 1, and draw."""

    positions: tuple[int, ...]


class Act(Struct, frozen=True, tag="act"):
    """Take one of a game's own actions, such as a raise. All in is confirmed, as for a bet."""

    name: str
    is_sure: bool = False


class Proceed(Struct, frozen=True, tag="proceed"):
    """Go on where there is nothing to choose: deal, shuffle, buy in, or start the next game."""


class Confirm(Struct, frozen=True, tag="confirm"):
    """Answer a request for confirmation."""

    yes: bool


class Hint(Struct, frozen=True, tag="hint"):
    """Ask the coach about the decision that is due."""


class SetCoach(Struct, frozen=True, tag="coach"):
    """Choose when the coach speaks, now and in later visits."""

    mode: CoachMode


class ChangeGame(Struct, frozen=True, tag="game"):
    """Play another game, once any open hand is over. What is left unsaid stays as last played."""

    variant: str
    options: dict[str, str] = {}


class PlayMachine(Struct, frozen=True, tag="machine"):
    """Play the machine that some text names: an offer's, or what was typed from a glass."""

    machine: str


class PlaySetup(Struct, frozen=True, tag="play_setup"):
    """Play the machine of the set-up in progress."""


class Refresh(Struct, frozen=True, tag="refresh"):
    """Change nothing, and hear whatever has been worked out meanwhile."""


class Finish(Struct, frozen=True, tag="finish"):
    """Stop drills, and hear how they went. An unfinished test waits."""


class GiveUp(Struct, frozen=True, tag="give_up"):
    """Finish, and forget an unfinished test."""


Choosing = GiveName | ChangeGame | PlayMachine | PlaySetup | SetCoach | Refresh
"""The intents that mean the same whatever is due."""
Intent = SetBet | Bet | BetMax | Select | Hold | Act | Proceed | Confirm | Hint | Choosing
DrillIntent = Select | Hold | Proceed | Finish | GiveUp | Refresh


class DrillOptions(Struct, frozen=True):
    """What to practise, and how the answers are judged."""

    test: int | None = None
    """The hands of a scored test. Drills never run out."""
    chart: Literal["simple", "basic"] | None = None
    focus: str | None = None
    """A line of the chart, by its number or its words."""
    tolerance: Decimal = Decimal()
    """The coins that a hold may give up and still be right."""
    seed: int | None = None
    bet: int | None = None
    """By default, the last one in that game."""
