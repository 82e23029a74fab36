"""The machine as lines of text. Each card carries its own marks, so a screen reader keeps up."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from vp_app.text import Text, spell
from vp_app.words import voice
from vp_cli.shell.console import card_symbol, card_text, cards_text, columns, has_symbols, styled
from vp_engine.game.events import GameChosen
from vp_engine.game.protocol import AskHold
from vp_engine.game.view import CardView, LineView, SeatView, View

_MOST_LINES_SHOWN = 10
_SEAT_NAMES = {"dealer": "Dealer", "board": "Board", "player": "You"}


def spelt(text: Text) -> str:
    """Return a text with its cards as the output can best show them, with no colour."""
    return spell(text, lambda cards: " ".join(map(card_symbol, cards) if has_symbols() else cards))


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
        return ["", f"Hand {view.hand_number:,}{stake}{_in_play(view)}:", *seat_lines(view)]
    if len(view.lines) <= 1:
        return seat_lines(view)
    if len(view.lines) > _MOST_LINES_SHOWN:
        rows = [(f"{each.lines} x", each.pay.label, f"{each.payout:,}") for each in view.tally]
        return columns(rows, "><>")
    return columns(map(_line_cells, view.lines), "<<>")


def seat_lines(view: View) -> list[str]:
    """Draw each seat, with the player's cards numbered when some are to be thrown away."""
    choosing = isinstance(view.decision, AskHold)
    lines = []
    for seat in view.seats:
        name = f"{_SEAT_NAMES[seat.seat] + ':':<8}" if len(view.seats) > 1 else ""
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


def pay_lines(record: GameChosen, bet: int, earns: Sequence[int] = ()) -> list[str]:
    """List what each row pays for a bet, and any multiplier that it earns."""
    rows = [
        (pay.label, f"{pay.payout(bet):,}", f"earns {times}x" if times else "")
        for pay, times in zip_longest(record.pays, earns)
    ]
    where = " on a line" if record.lines > 1 else ""
    return [f"At a bet of {bet:,}{where}, these come back:", *columns(rows, "<><")] if rows else []


def _in_play(view: View) -> str:
    """Name the stage or the multipliers that an open hand is played at."""
    if stage := next((stage for stage in view.ladder if stage.is_current), None):
        return f", {stage.label.lower()} at {stage.multiplier}x"
    multipliers = [line.multiplier for line in view.lines]
    if len(set(multipliers)) <= 1:
        return f", at {multipliers[0]}x" if multipliers and multipliers[0] > 1 else ""
    if len(multipliers) > _MOST_LINES_SHOWN:
        return f", with multipliers that add up to {sum(multipliers)}"
    return ", at " + " ".join(f"{times}x" for times in multipliers)


def _line_cells(line: LineView) -> tuple[str, str, str]:
    cards = " ".join(map(_face, line.cards))
    if line.pay is None or not line.payout:
        return cards, "", ""
    times = f" at {line.multiplier}x" if line.multiplier > 1 else ""
    return cards, line.pay.label + times, f"{line.payout:,}"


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
