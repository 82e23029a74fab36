"""What a front end draws. It holds only what the player may see."""

from enum import Enum

from attrs import frozen

from vp_engine.game import events as ev
from vp_engine.game.protocol import AskAction, AskHold, Game, Score
from vp_engine.game.state import Hand, State
from vp_engine.poker.cards import Card, Cards

ABANDONED = ev.PaidOut("abandoned", 0, "the hand was abandoned")


@frozen
class Wager:
    """An amount is due, from `least` to `most`. The player can afford any of them."""

    least: int
    most: int
    offer: int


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
    """One place on the table. A card of None lies face down."""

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
class View:
    """The table at one moment: the open hand, or else the one that has just ended."""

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


def outcome_of(hand: Hand) -> ev.PaidOut | None:
    """Return how a hand ended, or None if it has not."""
    last = hand.events[-1] if hand.events else None
    if isinstance(last, ev.Abandoned):
        return ABANDONED
    return last if isinstance(last, ev.PaidOut) else None


def build_view(state: State, game: Game | None, decision: Decision | None = None) -> View:
    """Lay out the table. Without the game, an open hand has no words; all else is the same."""
    record = state.game
    assert record is not None
    hand = state.hand if state.is_open or state.last is None else state.last
    outcome = outcome_of(hand)
    bets = (event.amount for event in hand.events if isinstance(event, ev.BetPlaced))
    bet = decision.offer if isinstance(decision, Wager) else next(bets, 0)
    bet = bet or state.bets.get(record.variant, ev.FULL_BET)
    if outcome:
        words, result = outcome.words, outcome.result
    elif score := _score_so_far(game, hand, bet):
        words, result = score.verdict.words, score.result or ""
    else:
        words = result = ""
    return View(
        player=state.start.player,
        game=record,
        balance=state.balance,
        hand_number=hand.number,
        is_open=state.is_open,
        seats=seats_of(record, hand),
        stake=hand.stake,
        bet=bet,
        words=words,
        lit=next((pay.row for pay in record.pays if pay.row == result), None),
        outcome=outcome,
        rounds_left=state.rounds_left,
        rounds=state.rounds,
        decision=decision,
    )


def seats_of(record: ev.GameChosen, hand: Hand) -> tuple[SeatView, ...]:
    """Lay out a hand's cards, from the dealer's down to the player's."""
    outcome = outcome_of(hand) or ABANDONED
    holds = [event.positions for event in hand.events if isinstance(event, ev.Held)]
    seats = []
    for seat in ev.SEATS:
        cards: Cards = getattr(hand, seat)
        mine = seat == "player"
        held = holds[-1] if holds and mine else ()
        shown = card_views(cards, record.wild, outcome, held=held, with_stand_ins=mine)
        backs = (CardView(None),) * (record.seats.get(seat, 0) - len(cards))
        if shown or backs:
            seats.append(SeatView(seat, shown + backs))
    return tuple(seats)


def card_views(
    cards: Cards,
    wild: Cards,
    outcome: ev.PaidOut = ABANDONED,
    *,
    held: tuple[int, ...] = (),
    with_stand_ins: bool = True,
) -> tuple[CardView, ...]:
    """Mark each card as the outcome tells of it."""
    stand_ins = iter(outcome.stands_for if with_stand_ins else ())
    return tuple(
        CardView(
            card,
            held=position in held,
            wild=card in wild,
            stands_for=next(stand_ins, None) if card in wild else None,
            winning=card in outcome.winning,
            idle=card in outcome.idle,
        )
        for position, card in enumerate(cards, 1)
    )


def _score_so_far(game: Game | None, hand: Hand, bet: int) -> Score | None:
    if game is None or len(hand.player) != game.seats.get("player"):
        return None
    try:
        score = game.score(hand.player, (), bet)
    except Exception:
        # Only a caption is lost, and `vp plugin check` reports the fault.
        return None
    return score if isinstance(score, Score) else None
