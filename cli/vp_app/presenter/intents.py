"""What a player means to do, whichever key, line or tap said it."""

from attrs import field, frozen

from vp_app.settings import CoachMode


@frozen
class GiveName:
    """Name a new log's player."""

    name: str


@frozen
class Bet:
    """Bet on each line; without an amount, the bet on offer.

    With `check`, a bet other than the one on offer is confirmed first, as it may be a slip.
    """

    amount: int | None = None
    check: bool = False


@frozen
class BetMax:
    """Bet the most. That is confirmed first if it is all in."""


@frozen
class Hold:
    """Keep the cards at these positions, counted from 1, and draw."""

    positions: tuple[int, ...]


@frozen
class Act:
    """Take one of a game's own actions, such as a raise."""

    name: str


@frozen
class Proceed:
    """Go on where there is nothing to choose: deal, shuffle, buy in, or start the next game."""


@frozen
class Confirm:
    """Answer a request for confirmation."""

    yes: bool


@frozen
class Hint:
    """Ask the coach about the decision that is due."""


@frozen
class SetCoach:
    """Choose when the coach speaks, now and in later visits."""

    mode: CoachMode


@frozen
class ChangeGame:
    """Play another game, once any open hand is over. What is left unsaid stays as last played."""

    variant: str
    options: dict[str, str] = field(factory=dict)


@frozen
class Refresh:
    """Change nothing, and see the table."""


Intent = (
    GiveName
    | Bet
    | BetMax
    | Hold
    | Act
    | Proceed
    | Confirm
    | Hint
    | SetCoach
    | ChangeGame
    | Refresh
)

TAGS: dict[str, type[Intent]] = {
    "name": GiveName,
    "bet": Bet,
    "bet_max": BetMax,
    "hold": Hold,
    "act": Act,
    "proceed": Proceed,
    "confirm": Confirm,
    "hint": Hint,
    "coach": SetCoach,
    "game": ChangeGame,
    "refresh": Refresh,
}
"""The `type` of each intent in JSON, beside which its fields stand."""
