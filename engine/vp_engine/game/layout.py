"""Laying out a state as a `View`."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from vp_engine.game import events as ev
from vp_engine.game.paylines import carried_after, first_roll, multipliers_in, payouts_of, read_rows
from vp_engine.game.protocol import Game, Score, Verdict
from vp_engine.game.state import Hand, State
from vp_engine.game.transitions import waiting_words
from vp_engine.game.view import (
    ABANDONED,
    CardView,
    Decision,
    LineView,
    RollView,
    RowTally,
    SeatView,
    StageView,
    View,
    Wager,
    outcome_of,
)
from vp_engine.poker.cards import Cards


@frozen
class LineResult:
    """A line after the draw. `pay` is the row that it made, if any."""

    final: Cards
    multiplier: int
    pay: ev.Pay | None
    payout: int
    next_multiplier: int
    next_queue: tuple[int, ...]


def line_results(record: ev.GameChosen, hand: Hand) -> tuple[LineResult, ...]:
    """Return every line of a hand that has been paid, if it had several or a feature."""
    paid = hand.events[-1] if hand.events else None
    if not isinstance(paid, ev.PaidOut) or not paid.rows:
        return ()
    rows = read_rows(record.pays, paid.rows)
    pays = (*record.pays, None)
    multipliers, carried = multipliers_in(record, hand), carried_after(record, hand, rows)
    return tuple(
        map(
            LineResult,
            (hand.player, *hand.others),
            multipliers,
            [pays[row] for row in rows],
            payouts_of(record.pays, hand.bet, rows, multipliers),
            record.multipliers(carried),
            _queues(record, carried),
        )
    )


def _queues(record: ev.GameChosen, carried: tuple[int, ...]) -> list[tuple[int, ...]]:
    feature = record.feature
    return [feature.state(value).queue for value in carried] if feature else [()] * record.lines


def build_view(state: State, game: Game | None, decision: Decision | None = None) -> View:
    """Lay out the game. Without the game, an open hand has no words; all else is the same."""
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
    rolls = rolls_of(record, hand)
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
        won_at=hand.bet if outcome and outcome.amount else 0,
        lines=lines,
        tally=tally_of(record, lines),
        roll=rolls[-1].words if rolls else "",
        ladder=_ladder(state, hand),
        earns=_earns(record),
        next_stake=record.stake(bet, state.hand.carried),
        waiting="" if state.is_open else waiting_words(record, state.hand.carried),
        waiting_elsewhere=tuple(each.words for each in state.waiting),
        rolls=rolls,
        grid=_grid(record, hand, lines),
        streaks=_streaks(record),
        without_fee=hand.without_fee,
    )


def _lines(
    record: ev.GameChosen, game: Game | None, hand: Hand, first: SeatView
) -> Iterator[LineView]:
    """Lay out a hand's lines. Without the game, no card past the first line is picked out."""
    queues = _queues(record, hand.carried)
    paths = (record.feature and record.feature.paths) or [()] * record.lines
    if not (results := line_results(record, hand)):
        others = tuple(card if card.held else CardView(None) for card in first.cards)
        for index, multiplier in enumerate(multipliers_in(record, hand)):
            cards = others if index else first.cards
            yield LineView(cards, multiplier, queue=queues[index], path=paths[index])
    held = tuple(position for position, card in enumerate(first.cards, 1) if card.held)
    for index, line in enumerate(results):
        has_marks = line.payout or any(card in record.wild for card in line.final)
        told = game.score(line.final, (), hand.bet).verdict if game and has_marks else ABANDONED
        cards = card_views(line.final, record.wild, told, held=held) if index else first.cards
        won = line.multiplier, line.pay, line.payout, line.next_multiplier
        yield LineView(cards, *won, queues[index], line.next_queue, paths[index])


def _grid(
    record: ev.GameChosen, hand: Hand, lines: Sequence[LineView]
) -> tuple[tuple[CardView, ...], ...]:
    """Lay out the rows that paths cross. A card is picked out if it wins on any line."""
    if record.feature is None or not record.feature.paths:
        return ()
    first = lines[0]
    if not hand.grid:
        others = tuple(card if card.held else CardView(None) for card in first.cards)
        rows = range(record.feature.grid_rows)
        return tuple(first.cards if row == first.path[0] else others for row in rows)
    winning = {
        (line.path[at], at) for line in lines for at, card in enumerate(line.cards) if card.winning
    }
    return tuple(
        tuple(
            CardView(card, first.cards[at].held, card in record.wild, winning=(row, at) in winning)
            for at, card in enumerate(cards)
        )
        for row, cards in enumerate(hand.grid)
    )


def tally_of(record: ev.GameChosen, lines: Sequence[LineView | LineResult]) -> tuple[RowTally, ...]:
    """Add up the lines that won, row by row."""
    won = ((pay, [line.payout for line in lines if line.pay is pay]) for pay in record.pays)
    return tuple(RowTally(pay, len(payouts), sum(payouts)) for pay, payouts in won if any(payouts))


def rolls_of(record: ev.GameChosen, hand: Hand) -> tuple[RollView, ...]:
    """Return those of a hand's rolls that show something, in the order that they came."""
    if (first := first_roll(record, hand)) is None:
        return ()
    came = [first, first.second(hand.second_roll)] if hand.second_roll else [first]
    return tuple(
        RollView(roll.words, roll.multiplier, roll.dice, turn > 0 and roll in first.then)
        for turn, roll in enumerate(came)
        if roll.words or roll.dice
    )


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
    if (feature := record.feature) is None or feature.has_queues:
        return ()
    carries, *others = {roll.carries for state in feature.states for roll in state.rolls}
    earns = record.multipliers(carries[:-1])
    return () if others or set(earns) == {1} else earns


def _streaks(record: ev.GameChosen) -> tuple[tuple[int, ...], ...]:
    if (feature := record.feature) is None or not feature.has_queues:
        return ()
    earned = map(feature.state, feature.states[0].rolls[0].carries[:-1])
    return tuple(() if it.value == feature.start else it.streak for it in earned)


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
