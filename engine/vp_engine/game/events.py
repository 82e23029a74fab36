"""The facts that a log records. Field names and tags are the file format: never change one.

A field marked `OPTIONAL` is left out of the log while it has its default.
"""

from fractions import Fraction
from typing import Literal, cast

from attrs import evolve, field, frozen

from vp_engine.game.feature_rules import OPTIONAL, FeatureRules, HasLines
from vp_engine.poker.cards import Cards
from vp_engine.text import spanned

Seat = Literal["dealer", "board", "player"]
SEATS: tuple[Seat, ...] = ("dealer", "board", "player")

FULL_BET = 5
"""The first bet on offer, and the smallest that earns a row's full pay."""


@frozen(init=False)
class Pay:
    """One row of a pay table. Give what comes back `per_coin`, or else for `five_coins`.

    `per_coin` may be a `Fraction` in fifths, as where five coins win 239. `short_coin` replaces
    it at bets of 1 to 4.
    """

    row: str
    label: str
    five_coins: int
    short_coin: int | None = None

    def __init__(
        self,
        row: str,
        label: str,
        per_coin: int | Fraction | None = None,
        short_coin: int | None = None,
        *,
        five_coins: int | None = None,
    ) -> None:
        exact = five_coins if per_coin is None else _simplest(per_coin * FULL_BET)
        # What is not whole is refused with its game, where the plugin can be named.
        self.__attrs_init__(row, label, cast("int", exact), short_coin)

    @property
    def per_coin(self) -> int | Fraction:
        """The pay for each coin of a full bet: an `int` if it is whole."""
        whole, fifths = divmod(self.five_coins, FULL_BET)
        return Fraction(self.five_coins, FULL_BET) if fifths else whole

    def payout(self, bet: int) -> int:
        """Return the coins that a bet is paid. No machine pays a part of a coin."""
        if self.short_coin is not None and bet < FULL_BET:
            return self.short_coin * bet
        return self.five_coins * bet // FULL_BET

    def at(self, bet: int) -> int | Fraction:
        """Return exactly what each coin of this bet is paid: an `int` if it is whole."""
        return _simplest(Fraction(self.payout(bet), bet))


def repriced(pays: tuple[Pay, ...], five_coins: dict[str, int]) -> tuple[Pay, ...]:
    """Return a pay table in which some rows, by name, pay other amounts for five coins."""
    return tuple(evolve(it, five_coins=five_coins.get(it.row, it.five_coins)) for it in pays)


def _simplest(number: int | Fraction) -> int | Fraction:
    return int(number) if isinstance(number, Fraction) and number.denominator == 1 else number


@frozen
class Started:
    """A player opened a new log. The seed is text, because JSON tools round large numbers."""

    player: str
    bankroll: int
    seed: str | None = None


@frozen
class GameChosen(HasLines):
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
    lines: int = field(default=1, metadata=OPTIONAL)
    feature: FeatureRules | None = field(default=None, metadata=OPTIONAL)

    @property
    def base(self) -> "GameChosen":
        """The game on one line with no feature, and so with none of a feature's own pays."""
        usual = {each.row: each.replaces for each in self.feature.rows} if self.feature else {}
        return evolve(self, pays=repriced(self.pays, usual), lines=1, feature=None)

    @property
    def choices(self) -> dict[str, str]:
        """The options that ask for this very machine: the variant's, the lines and the feature."""
        lines = {"lines": str(self.lines)} if self.lines > 1 else {}
        feature = {"feature": self.feature.name, **self.feature.options} if self.feature else {}
        return self.options | lines | feature

    @property
    def machine_name(self) -> str:
        """Name the game in words: "Jacks or Better (8-6), 10 lines, Ultimate X"."""
        game = f"{self.title} ({self.option_values})" if self.options else self.title
        lines = f", {self.lines} lines" if self.lines > 1 else ""
        return game + lines + (f", {self.feature.title}" if self.feature else "")

    @property
    def option_values(self) -> str:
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
    """Coins left the balance. With lines or a feature, `per_line` is the bet within that stake."""

    amount: int
    per_line: int | None = field(default=None, metadata=OPTIONAL)
    without_fee: bool = field(default=False, metadata=OPTIONAL)

    @property
    def bet(self) -> int:
        return self.amount if self.per_line is None else self.per_line


@frozen
class Rolled:
    """A feature's roll came out this way. One that follows the deal is a second roll."""

    outcome: str = field(metadata=OPTIONAL)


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
    """These cards replaced the discards, from left to right.

    `others` has the same for every line after the first, as `spell_draws` writes it; or, where
    lines are paths, for each of the grid's other rows from the top down.
    """

    cards: Cards
    others: str = field(default="", metadata=OPTIONAL)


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
    """The hand ended, and `amount` came back.

    With lines or a feature, `rows` has a letter for each line's pay row, and `result` names the
    row of the line that paid most. The other fields tell the hand; see `Verdict`.
    """

    result: str
    amount: int
    words: str
    winning: Cards = ()
    idle: Cards = ()
    stands_for: Cards = ()
    rows: str = field(default="", metadata=OPTIONAL)


@frozen
class Abandoned:
    """The player gave up a hand that its plugin could not finish. The stake is lost."""


@frozen
class Drilled:
    """The player answered a drill. `origin` is the hand whose mistake it repeats, if any.

    The later fields hold whatever else its right answer depended on: the machine, where `variant`
    and `table` would not rebuild it; the rest of its `HoldProblem`; the chart that judged it, and
    the line that applied; and the coins forgiven, as decimal text.
    """

    variant: str
    table: str
    cards: Cards
    positions: tuple[int, ...]
    right: bool
    origin: int | None = None
    game: GameChosen | None = field(default=None, metadata=OPTIONAL)
    bet: int | None = field(default=None, metadata=OPTIONAL)
    carried: tuple[int, ...] = field(default=(), metadata=OPTIONAL)
    roll: str | None = field(default=None, metadata=OPTIONAL)
    chart: str | None = field(default=None, metadata=OPTIONAL)
    line: str | None = field(default=None, metadata=OPTIONAL)
    tolerance: str | None = field(default=None, metadata=OPTIONAL)


@frozen
class Examined:
    """The player finished a scored test of `hands` decisions. See `Drilled` for the rest."""

    variant: str
    table: str
    hands: int
    right: int
    game: GameChosen | None = field(default=None, metadata=OPTIONAL)
    chart: str | None = field(default=None, metadata=OPTIONAL)
    focus: str | None = field(default=None, metadata=OPTIONAL)
    tolerance: str | None = field(default=None, metadata=OPTIONAL)


@frozen
class Waiting:
    """What the lines of a machine carry while the player is at another.

    `machine` is its `machine_key`. The `words` that tell the player are never checked.
    """

    machine: str
    carried: tuple[int, ...]
    words: str = field(eq=False)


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
    carried: tuple[int, ...] = field(default=(), metadata=OPTIONAL)
    waiting: tuple[Waiting, ...] = field(default=(), metadata=OPTIONAL)
    lapsed_bets: tuple[str, ...] = field(default=(), eq=False, metadata=OPTIONAL)
    """It sways only the offer, and early logs lack it, so it is never checked."""
    lost: int = field(default=0, metadata=OPTIONAL)


@frozen
class Checkpoint:
    """A place to start reading from, given that the bytes before it still match `raw_sum`."""

    state: Snapshot
    previous_sum: str
    raw_sum: str


@frozen
class Gap:
    """A salvage left out these damaged log lines, and with them some hands.

    The game goes on from `state`, or else from where it stood. `coins` is the change of balance.
    It and `last_hand` are None if the damage ran to the log's end, so that nobody can tell.
    """

    first_line: int
    last_line: int
    reason: str
    first_hand: int
    last_hand: int | None = None
    coins: int | None = None
    state: Snapshot | None = None

    def __str__(self) -> str:
        cost = f"The damage at line {self.first_line:,} cost"
        if self.last_hand is None:
            return f"{cost} all that was played after that line, from hand {self.first_hand:,} on."
        if self.last_hand < self.first_hand:
            return f"{cost} no hand."
        hands = spanned("hand", self.first_hand, self.last_hand)
        return f"{cost} {hands}, over which the balance changed by {self.coins:+,}."


Event = (
    Started
    | GameChosen
    | Shuffled
    | BoughtIn
    | BetPlaced
    | Rolled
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
    | Gap
)

TAGS: dict[type[Event], str] = {
    Started: "start",
    GameChosen: "game",
    Shuffled: "shuffle",
    BoughtIn: "buy_in",
    BetPlaced: "bet",
    Rolled: "roll",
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
    Gap: "gap",
}
