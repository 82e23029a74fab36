"""The facts that a log records. Field names and tags are the file format: never change one."""

from typing import Literal

from attrs import frozen

from vp_engine.poker.cards import Cards

Seat = Literal["dealer", "board", "player"]
SEATS: tuple[Seat, ...] = ("dealer", "board", "player")

FULL_BET = 5
"""The first bet on offer, and the smallest that earns a row's full pay."""


@frozen
class Pay:
    """One row of a pay table: what comes back per coin bet.

    `short_coin` replaces `per_coin` at bets of 1 to 4.
    """

    row: str
    label: str
    per_coin: int
    short_coin: int | None = None

    def at(self, bet: int) -> int:
        """Return the pay per coin at this bet."""
        return self.per_coin if self.short_coin is None or bet >= FULL_BET else self.short_coin


@frozen
class Started:
    """A player opened a new log. The seed is text, because JSON tools round large numbers."""

    player: str
    bankroll: int
    seed: str | None = None


@frozen
class GameChosen:
    """The player sat down at a game, with a fresh deck. This is enough to retell its hands."""

    variant: str
    title: str
    revision: int
    options: dict[str, str]
    pays: tuple[Pay, ...]
    deck: Cards
    wild: Cards
    seats: dict[Seat, int]
    round_size: int | None

    @property
    def setting(self) -> str:
        """The options' values, as in "9-6". Events of training record this as their `table`."""
        return ", ".join(value for _, value in sorted(self.options.items()))


@frozen
class Shuffled:
    """A deck that was played down gave way to a new one."""


@frozen
class BoughtIn:
    """A player who could not bet took more coins."""

    amount: int


@frozen
class BetPlaced:
    """Coins left the balance."""

    amount: int


@frozen
class Dealt:
    """Cards were shown."""

    seat: Seat
    cards: Cards


@frozen
class Held:
    """The player kept the cards at these positions, counted from 1."""

    positions: tuple[int, ...]


@frozen
class Drew:
    """These cards replaced the discards, from left to right."""

    cards: Cards


@frozen
class ActionTaken:
    """The player chose one of the game's actions, and staked what it cost."""

    action: str
    stake: int


@frozen
class Coached:
    """The player had help with the open hand."""

    aid: Literal["hint", "warning"]


@frozen
class PaidOut:
    """The hand ended, and `amount` came back. The other fields tell it; see `Verdict`."""

    result: str
    amount: int
    words: str
    winning: Cards = ()
    idle: Cards = ()
    stands_for: Cards = ()


@frozen
class Abandoned:
    """The player gave up a hand that its plugin could not finish. The stake is lost."""


@frozen
class Drilled:
    """The player answered a drill. `origin` is the hand whose mistake it repeats, if any."""

    variant: str
    table: str
    cards: Cards
    positions: tuple[int, ...]
    right: bool
    origin: int | None = None


@frozen
class Examined:
    """The player finished a scored test of `hands` decisions."""

    variant: str
    table: str
    hands: int
    right: int


@frozen
class Snapshot:
    """All that the events so far add up to, between two hands."""

    start: Started
    game: GameChosen | None
    hands: int
    balance: int
    bought: int
    bets: dict[str, int]
    seen: Cards
    rounds: tuple[int, ...]


@frozen
class Checkpoint:
    """A place to start reading from, given that the bytes before it still match `raw_sum`."""

    state: Snapshot
    previous_sum: str
    raw_sum: str


Event = (
    Started
    | GameChosen
    | Shuffled
    | BoughtIn
    | BetPlaced
    | Dealt
    | Held
    | Drew
    | ActionTaken
    | Coached
    | PaidOut
    | Abandoned
    | Drilled
    | Examined
    | Checkpoint
)

TAGS: dict[type[Event], str] = {
    Started: "start",
    GameChosen: "game",
    Shuffled: "shuffle",
    BoughtIn: "buy_in",
    BetPlaced: "bet",
    Dealt: "deal",
    Held: "hold",
    Drew: "draw",
    ActionTaken: "action",
    Coached: "coach",
    PaidOut: "payout",
    Abandoned: "abandon",
    Drilled: "drill",
    Examined: "test",
    Checkpoint: "checkpoint",
}
