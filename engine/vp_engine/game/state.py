"""The state of a game, and its snapshot for a checkpoint.

`Hand` and `State` are msgspec structs because each event replaces them, and msgspec does that
many times faster than attrs.
"""

from msgspec import Struct

from vp_engine.game import events as ev
from vp_engine.poker.cards import Cards


class Hand(Struct, frozen=True, gc=False):
    """The hand in play: all that a game needs in order to name its next step."""

    number: int
    balance: int
    """What the player has left to stake."""
    seen: Cards = ()
    """Every card shown since the deck was fresh, this hand's included."""
    stake: int = 0
    player: Cards = ()
    dealer: Cards = ()
    board: Cards = ()
    draws: int = 0
    actions: tuple[str, ...] = ()
    events: tuple[ev.Event, ...] = ()
    bet: int = 0
    """The opening bet, on each line."""
    carried: tuple[int, ...] = ()
    """With a feature, the value that each line carries into this hand."""
    roll: str | None = None
    others: tuple[Cards, ...] = ()
    """After the draw, the cards of every line but the first, whose cards are `player`."""
    second_roll: str | None = None
    grid: tuple[Cards, ...] = ()
    """After the draw, the rows of cards that the lines cross, if they are paths."""
    without_fee: bool = False

    @property
    def dealt(self) -> Cards:
        """The player's cards before any draw."""
        cards: Cards = ()
        for event in self.events:
            if type(event) is ev.Dealt and event.seat == "player":
                cards += event.cards
        return cards


class State(Struct, frozen=True, gc=False):
    """What a log's events add up to."""

    start: ev.Started
    hand: Hand
    """The open hand, or the next one if it has no events yet."""
    game: ev.GameChosen | None = None
    last: Hand | None = None
    """The hand that has just ended, while its cards are still on show."""
    bought: int = 0
    bets: dict[str, int] = {}
    """The last opening bet in each variant."""
    rounds: tuple[int, ...] = ()
    """Coins won or lost in each round of a deck that is played down."""
    waiting: tuple[ev.Waiting, ...] = ()
    """What waits on machines other than this one."""
    lapsed_bets: frozenset[str] = frozenset()
    """The variants whose last bet is no longer on offer, because a buy-in came since."""
    lost: int = 0
    """How many of the hands that have ended were lost to damage, before a salvage."""

    @property
    def balance(self) -> int:
        return self.hand.balance

    @property
    def hands(self) -> int:
        """How many hands have ended."""
        return self.hand.number - 1

    @property
    def is_open(self) -> bool:
        return bool(self.hand.events)

    @property
    def usual_bet(self) -> int:
        """The last bet in this variant; but 5 at first, after a buy-in, and with a feature."""
        if self.game is None or self.game.feature or self.game.variant in self.lapsed_bets:
            return ev.FULL_BET
        return self.bets.get(self.game.variant, ev.FULL_BET)

    @property
    def rounds_left(self) -> int | None:
        """How many more rounds the deck can supply, or None if each hand has a fresh deck."""
        if self.game is None or self.game.round_size is None:
            return None
        hand = self.hand
        shown = len(hand.player + hand.dealer + hand.board)
        owed = max(self.game.round_size - shown, 0) if hand.events else 0
        return max(len(self.game.deck) - len(hand.seen) - owed, 0) // self.game.round_size


def begin(start: ev.Started) -> State:
    """Return the state after a log's first event."""
    return State(start, Hand(1, start.bankroll))


def snapshot(state: State) -> ev.Snapshot:
    """Record a state between hands."""
    return ev.Snapshot(
        start=state.start,
        game=state.game,
        hands=state.hands,
        balance=state.balance,
        bought=state.bought,
        bets=state.bets,
        seen=state.hand.seen,
        rounds=state.rounds,
        carried=state.hand.carried,
        waiting=state.waiting,
        lapsed_bets=tuple(sorted(state.lapsed_bets)),
        lost=state.lost,
    )


def restore(saved: ev.Snapshot) -> State:
    """Undo `snapshot`."""
    return State(
        start=saved.start,
        hand=Hand(saved.hands + 1, saved.balance, saved.seen, carried=saved.carried),
        game=saved.game,
        bought=saved.bought,
        bets=saved.bets,
        rounds=saved.rounds,
        waiting=saved.waiting,
        lapsed_bets=frozenset(saved.lapsed_bets),
        lost=saved.lost,
    )
