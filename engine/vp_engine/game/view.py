"""What a front end draws. It holds only what the player may see."""

from enum import Enum

from attrs import frozen

from vp_engine.game import events as ev
from vp_engine.game.protocol import AskAction, AskHold
from vp_engine.game.state import Hand
from vp_engine.poker.cards import Card

ABANDONED = ev.PaidOut("abandoned", 0, "the hand was abandoned")


@frozen
class Wager:
    """A bet for each line is due, from `least` to `most`. The player can afford any of them."""

    least: int
    most: int
    offer: int
    lines: int = 1
    fixed_stake: int | None = None
    """What a feature's hand costs, fee and all. It is 0 if the hand is already paid for."""
    stake_without_fee: int | None = None
    """What a hand costs that uses the waiting multipliers and earns none, if there is one."""

    def stake(self, bet: int) -> int:
        """Return all that the hand costs at this bet."""
        return bet * self.lines if self.fixed_stake is None else self.fixed_stake


class Pause(Enum):
    """The game waits for a yes; `Session.proceed` gives it."""

    DEAL = "deal"
    NEW_DECK = "new deck"
    BUY_IN = "buy in"
    SWITCH = "switch"


@frozen
class Stalled:
    """The game's plugin is missing or broken. Abandon any open hand, then choose another game."""

    reason: str


Decision = Wager | AskHold | AskAction | Pause | Stalled


@frozen
class CardView:
    """One place for a card. A card of None lies face down."""

    card: Card | None
    held: bool = False
    wild: bool = False
    stands_for: Card | None = None
    winning: bool = False
    idle: bool = False


@frozen
class SeatView:
    """A row of cards."""

    seat: ev.Seat
    cards: tuple[CardView, ...]


@frozen
class LineView:
    """One line of a machine. Until the draw, only the first line's cards lie face up."""

    cards: tuple[CardView, ...]
    multiplier: int
    """The one in play, the roll's included."""
    pay: ev.Pay | None = None
    """The row that the line made, once the hand is over."""
    payout: int = 0
    next_multiplier: int = 1
    """The one that waits for the line's next hand, once this one is over."""
    queue: tuple[int, ...] = ()
    """Those that wait behind `multiplier`."""
    next_queue: tuple[int, ...] = ()
    """Those that wait behind `next_multiplier`."""
    path: tuple[int, ...] = ()
    """The row of the grid that it passes through in each column, if there is a grid."""


@frozen
class RollView:
    """A roll that shows something. `multiplier` is the one in force once it has come."""

    words: str
    multiplier: int
    dice: tuple[int, ...]
    after_draw: bool


@frozen
class RowTally:
    """How many lines made one paying row, and what they paid together."""

    pay: ev.Pay
    lines: int
    payout: int


@frozen
class StageView:
    """One stage of a ladder. The cards shown belong to the stage that `is_current`."""

    label: str
    multiplier: int
    is_current: bool
    is_next: bool


@frozen
class View:
    """The game at one moment: the open hand, or else the one that has just ended."""

    player: str
    game: ev.GameChosen
    balance: int
    hand_number: int
    is_open: bool
    seats: tuple[SeatView, ...]
    stake: int
    """All that rides, or rode, on the cards shown."""
    bet: int
    """The bet to price the pay table at: the one placed, or else the one on offer."""
    words: str
    """What the cards make so far, or why the hand won or lost."""
    lit: str | None
    """The name of the row that the cards make."""
    outcome: ev.PaidOut | None
    rounds_left: int | None
    rounds: tuple[int, ...]
    """Coins won or lost in each round of this deck."""
    decision: Decision | None
    """None when the view looks back at a log."""
    won_at: int = 0
    """The bet on a hand that has just been paid. Its lit rows add up only at that price."""
    lines: tuple[LineView, ...] = ()
    """Every line, if there are several or a feature. `seats` shows the first."""
    tally: tuple[RowTally, ...] = ()
    """What those lines won, from the top row down."""
    roll: str = ""
    """The words of the latest of `rolls`, if there is one."""
    ladder: tuple[StageView, ...] = ()
    """The feature's stages, from the first up, if it has any."""
    earns: tuple[int, ...] = ()
    """The multiplier that each pay row earns for the next hand, where the row alone decides it."""
    next_stake: int = 0
    """All that a hand at `bet` costs: the open hand, or else the next."""
    waiting: str = ""
    """A phrase for what waits for the next hand on this machine, if anything does."""
    waiting_elsewhere: tuple[str, ...] = ()
    """A phrase for each other machine on which something waits."""
    rolls: tuple[RollView, ...] = ()
    grid: tuple[tuple[CardView, ...], ...] = ()
    """The rows of cards from the top down, if the lines are paths over them."""
    streaks: tuple[tuple[int, ...], ...] = ()
    """The multipliers that each pay row earns a line that has none, if lines have queues."""
    without_fee: bool = False
    """Whether the cards shown were played without the fee."""


def outcome_of(hand: Hand) -> ev.PaidOut | None:
    """Return how a hand ended, or None if it has not."""
    last = hand.events[-1] if hand.events else None
    if isinstance(last, ev.Abandoned):
        return ABANDONED
    return last if isinstance(last, ev.PaidOut) else None
