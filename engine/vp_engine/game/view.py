"""What a front end draws. It holds only what the player may see."""

from collections.abc import Iterator, Sequence
from enum import Enum

from attrs import frozen

from vp_engine.game import events as ev
from vp_engine.game.line_results import LineResult, line_results
from vp_engine.game.paylines import multipliers_of, stake_of
from vp_engine.game.protocol import AskAction, AskHold, Game, Score, Verdict
from vp_engine.game.state import Hand, State
from vp_engine.game.waiting import waiting_words
from vp_engine.poker.cards import Card, Cards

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
    lines: tuple[LineView, ...] = ()
    """Every line, if there are several or a feature. `seats` shows the first."""
    tally: tuple[RowTally, ...] = ()
    """What those lines won, from the top row down."""
    roll: str = ""
    """What the feature's roll shows, if anything."""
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
    bet = decision.offer if isinstance(decision, Wager) else hand.bet
    bet = bet or state.usual_bet
    if outcome:
        words, result = outcome.words, outcome.result
    elif score := _score_so_far(game, hand, bet):
        words, result = score.verdict.words, score.result or ""
    else:
        words = result = ""
    seats = seats_of(record, hand)
    lines = () if record.is_plain else tuple(_lines(record, game, hand, seats[-1]))
    return View(
        player=state.start.player,
        game=record,
        balance=state.balance,
        hand_number=hand.number,
        is_open=state.is_open,
        seats=seats,
        stake=hand.stake,
        bet=bet,
        words=words,
        lit=next((pay.row for pay in record.pays if pay.row == result), None),
        outcome=outcome,
        rounds_left=state.rounds_left,
        rounds=state.rounds,
        decision=decision,
        lines=lines,
        tally=tally_of(record, lines),
        roll=roll_words(record, hand),
        ladder=_ladder(state, hand),
        earns=_earns(record),
        next_stake=stake_of(record, bet, state.hand.carried),
        waiting="" if state.is_open else waiting_words(record, state.hand.carried),
        waiting_elsewhere=tuple(each.words for each in state.waiting),
    )


def _lines(
    record: ev.GameChosen, game: Game | None, hand: Hand, first: SeatView
) -> Iterator[LineView]:
    """Lay out a hand's lines. Without the game, no card past the first line is picked out."""
    if not (results := line_results(record, hand)):
        others = tuple(card if card.held else CardView(None) for card in first.cards)
        for index, multiplier in enumerate(multipliers_of(record, hand.carried, hand.roll)):
            yield LineView(others if index else first.cards, multiplier)
    held = tuple(position for position, card in enumerate(first.cards, 1) if card.held)
    for index, line in enumerate(results):
        has_marks = line.payout or any(card in record.wild for card in line.final)
        told = game.score(line.final, (), hand.bet).verdict if game and has_marks else ABANDONED
        cards = card_views(line.final, record.wild, told, held=held) if index else first.cards
        yield LineView(cards, line.multiplier, line.pay, line.payout, line.next_multiplier)


def tally_of(record: ev.GameChosen, lines: Sequence[LineView | LineResult]) -> tuple[RowTally, ...]:
    """Add up the lines that won, row by row."""
    won = ((pay, [line.payout for line in lines if line.pay is pay]) for pay in record.pays)
    return tuple(RowTally(pay, len(payouts), sum(payouts)) for pay, payouts in won if any(payouts))


def roll_words(record: ev.GameChosen, hand: Hand) -> str:
    """Return what a hand's roll shows, if anything."""
    if record.feature is None or not hand.player:
        return ""
    return record.feature.state(hand.carried[0]).roll(hand.roll).words


def _ladder(state: State, shown: Hand) -> tuple[StageView, ...]:
    feature = state.game.feature if state.game else None
    if feature is None or not feature.ladder:
        return ()
    current = shown.carried[0] if shown.events else None
    upcoming = None if state.is_open else state.hand.carried[0]
    return tuple(
        StageView(each.label, each.multiplier, each.value == current, each.value == upcoming)
        for each in feature.states
    )


def _earns(record: ev.GameChosen) -> tuple[int, ...]:
    if (feature := record.feature) is None:
        return ()
    carries, *others = {roll.carries for state in feature.states for roll in state.rolls}
    earns = multipliers_of(record, carries[:-1])
    return () if others or set(earns) == {1} else earns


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
    outcome: ev.PaidOut | Verdict = ABANDONED,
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
