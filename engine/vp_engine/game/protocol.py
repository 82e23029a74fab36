"""The game protocol. A game keeps no state and touches no card: it names the next step."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from attrs import field, frozen

from vp_engine.errors import InputError
from vp_engine.game.events import Pay, Seat
from vp_engine.game.feature_rules import Roll
from vp_engine.game.state import Hand
from vp_engine.game.validators import a_count, a_line, must_be, some_cards
from vp_engine.poker.cards import HAND_SIZE, STANDARD_DECK, Cards
from vp_engine.poker.ranking import rank_hand


@frozen
class AskBet:
    """Ask the player for an amount. The balance is always a limit too."""

    least: int = 1
    most: int | None = None


@frozen
class AskHold:
    """Ask the player which of their cards to keep. The engine then replaces the others."""


@frozen
class Action:
    """One thing that the player may do, such as "raise", and the coins that it stakes."""

    name: str
    stake: int = 0


@frozen
class AskAction:
    """Ask the player to choose among actions. `prompt` is the question, if it needs one."""

    actions: tuple[Action, ...]
    prompt: str = ""


@frozen
class Deal:
    """Show `count` more cards at a seat. As a hand's first step, it waits for the player."""

    seat: Seat
    count: int


@frozen
class Settle:
    """End the hand. `payout` is everything that comes back, the stake included."""

    result: str
    payout: int
    rows: str = field(default="", kw_only=True, repr=False)
    """For the engine's own use; see `PaidOut`."""


@frozen
class Rolling:
    """Roll for one of a feature's outcomes. This step is for the engine's own use."""

    outcomes: tuple[Roll, ...]


Step = Rolling | AskBet | AskHold | AskAction | Deal | Settle


@frozen
class Verdict:
    """How a result is told. It is recorded but never verified, so it is free to improve.

    `winning` cards are picked out, `idle` cards do not count, and `stands_for` has one card
    for each of the player's wild cards, from left to right.
    """

    words: str = field(validator=a_line)
    winning: Cards = field(default=(), validator=some_cards)
    idle: Cards = field(default=(), validator=some_cards)
    stands_for: Cards = field(default=(), validator=some_cards)


@frozen
class Score:
    """What some cards amount to. A game leaves out whatever they do not decide."""

    verdict: Verdict = field(validator=must_be("a Verdict", lambda it: isinstance(it, Verdict)))
    result: str | None = None
    payout: int | None = None
    category: str | None = None
    best: Cards = field(default=(), validator=some_cards)


@frozen
class Odds:
    """In how many equally likely ways a hand wins, draws and loses an even-money bet."""

    win: int = field(validator=a_count)
    draw: int = field(validator=a_count)
    lose: int = field(validator=a_count)

    @property
    def total(self) -> int:
        return self.win + self.draw + self.lose

    @property
    def edge(self) -> float:
        """The expected gain per coin bet."""
        return (self.win - self.lose) / self.total


class Game(ABC):
    """The rules of a variant, with its options settled."""

    deck: Cards = STANDARD_DECK
    wild: Cards = ()
    """The cards to mark as wild."""
    seats: Mapping[Seat, int] = {"player": HAND_SIZE}
    """How many cards lie at each seat. Those not dealt yet show face down."""
    round_size: int | None = None
    """The most cards that a round takes from a deck that is played down; None for fresh decks."""
    pays: tuple[Pay, ...] = ()
    """The pay table to show. A row whose name is a hand's result lights up."""
    note: str = ""
    """A remark for the game's opening lines."""

    @abstractmethod
    def step(self, hand: Hand) -> Step:
        """Name what happens next. The same hand must always get the same step."""

    @abstractmethod
    def explain(self, hand: Hand) -> Verdict:
        """Say why a hand that is about to be settled won or lost."""

    def score(self, cards: Cards, against: Cards, bet: int) -> Score:
        """Score the player's cards outside a hand; `against` holds the dealer's, if given."""
        if against:
            raise InputError("this game does not score one hand against another")
        ranking = rank_hand(cards)
        idle = tuple(card for card in cards if card not in ranking.best)
        verdict = Verdict(ranking.words, idle=idle)
        return Score(verdict, category=ranking.category.name.lower(), best=ranking.best)

    def odds(self, cards: Cards, seen: Cards) -> Odds | None:
        """Count the outcomes for the player's cards, with the `seen` cards also out of the deck.

        A game that can do so gets hints, the coach and a review of its bets.
        """
        return None
