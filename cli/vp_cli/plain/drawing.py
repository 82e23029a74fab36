"""The machine as lines of text. Each card carries its own marks, so a screen reader keeps up."""

from collections.abc import Iterable

from vp_app.text import Text, card_symbol, spell
from vp_app.words import features, voice
from vp_cli.shell.console import card_text, cards_text, columns, has_symbols, styled
from vp_engine.game.protocol import AskHold
from vp_engine.game.view import CardView, LineView, SeatView, View

_MOST_LINES_SHOWN = 10


def spelt(text: Text) -> str:
    """Return a text with its cards as the output can best show them, with no colour."""
    return spell(text, card_symbol if has_symbols() else str)


def marked_cards(cards: Iterable[CardView]) -> str:
    """Return "K♠ 2♥(wild as K♦) 9♣"."""
    return " ".join(
        card_text(view.card) + (f"({mark})" if (mark := _mark(view)) else "")
        for view in cards
        if view.card
    )


def hand_lines(view: View) -> list[str]:
    """Draw an open hand under its heading, or how one ended: on many lines, only what won."""
    if view.outcome is None:
        stake = f", for {voice.coins(view.stake)}" if view.stake else ""
        heading = f"Hand {view.hand_number:,}{stake}{_in_play(view)}:"
        return ["", heading, *streak_lines(view), *seat_lines(view)]
    if view.grid:
        rows = [f"  Row {at}: {' '.join(map(_face, row))}" for at, row in enumerate(view.grid, 1)]
        wins = [
            (f"Line {number}, {features.path_words(line.path)}:", *_line_cells(view, line))
            for number, line in enumerate(view.lines, 1)
            if line.payout
        ]
        return [*rows, *(columns(wins, "<<<><") if wins else ())]
    if len(view.lines) <= 1:
        return seat_lines(view)
    if len(view.lines) > _MOST_LINES_SHOWN:
        tally = [(f"{each.lines} x", each.pay.label, f"{each.payout:,}") for each in view.tally]
        return columns(tally, "><>")
    return columns((_line_cells(view, line) for line in view.lines), "<<><")


def streak_lines(view: View) -> list[str]:
    """Give each line's streak in an open hand, with this hand's multiplier first."""
    return [
        f"  Line {number}: {styled(f'{line.multiplier}x', bold=True)} now"
        + (f", then {features.streak(line.queue)}" if line.queue else ", its last")
        for number, line in enumerate(view.lines, 1)
        if view.streaks and features.to_come(line.multiplier, line.queue)
    ]


def seat_lines(view: View) -> list[str]:
    """Draw each seat, with the player's cards numbered when some are to be thrown away."""
    choosing = isinstance(view.decision, AskHold)
    lines = []
    for seat in view.seats:
        name = f"{voice.SEAT_NAMES[seat.seat] + ':':<8}" if len(view.seats) > 1 else ""
        lines.append(f"  {name}{_row(seat, numbered=choosing and seat.seat == 'player')}")
        if counting := cards_that_count(seat):
            lines.append(f"  {'':<8}counting {counting}")
    return lines


def cards_that_count(seat: SeatView) -> str:
    """Name the cards that count, if some do not, with those of equal rank first."""
    cards = [view.card for view in seat.cards if view.card and not view.idle]
    if not any(view.idle for view in seat.cards):
        return ""
    ranks = [card.rank for card in cards]
    return cards_text(sorted(cards, key=lambda card: (-ranks.count(card.rank), -card.rank)))


def pay_lines(view: View) -> list[str]:
    """List what each row pays for the bet on show, and what a feature adds to it."""
    record, bet, wider = view.game, view.bet, features.wider_rows(view.game)
    title = record.feature.title if record.feature else ""
    notes = [f"earns {each}" if each else "" for each in features.earnings(view)]
    notes = notes or [f"with {title}" * (pay.row in wider) for pay in record.pays]
    rows = [
        (pay.label, f"{pay.payout(bet):,}", note)
        for pay, note in zip(record.pays, notes, strict=True)
    ]
    where = " on a line" if record.lines > 1 else ""
    if wider:
        bet = view.next_stake // record.lines
    return [f"At a bet of {bet:,}{where}, these come back:", *columns(rows, "<><")] if rows else []


def _in_play(view: View) -> str:
    """Name the stage or the multipliers that an open hand is played at."""
    if stage := next((stage for stage in view.ladder if stage.is_current), None):
        return f", {stage.label.lower()} at {stage.multiplier}x"
    multipliers = [] if view.streaks else [line.multiplier for line in view.lines]
    if len(set(multipliers)) <= 1:
        return f", at {multipliers[0]}x" if multipliers and multipliers[0] > 1 else ""
    if len(multipliers) > _MOST_LINES_SHOWN:
        return f", with multipliers that add up to {sum(multipliers)}"
    return ", at " + " ".join(f"{times}x" for times in multipliers)


def _line_cells(view: View, line: LineView) -> tuple[str, str, str, str]:
    cards, later = " ".join(map(_face, line.cards)), features.after_this_hand(view, line)
    to_come = f"next {features.streak(later)}" if view.streaks and later else ""
    if not line.payout:
        return cards, "", "", to_come
    times = f" at {line.multiplier}x" if line.multiplier > 1 else ""
    return cards, features.line_prize(view, line) + times, f"{line.payout:,}", to_come


def _row(seat: SeatView, *, numbered: bool) -> str:
    faces = [_face(view) for view in seat.cards if view.card]
    if numbered:
        faces = [f"{position} {face} " for position, face in enumerate(faces, 1)]
    if hidden := len(seat.cards) - len(faces):
        faces.append(f"{hidden} face down")
    return " ".join(faces).rstrip()


def _face(view: CardView) -> str:
    assert view.card is not None
    text = " ".join(filter(None, (card_text(view.card), _mark(view))))
    return styled(f"[{text}]", bold=True) if view.winning else f"[{text}]"


def _mark(view: CardView) -> str:
    if view.stands_for:
        return f"wild as {card_text(view.stands_for)}"
    return "wild" if view.wild else ""
