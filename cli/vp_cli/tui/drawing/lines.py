"""A machine's other lines, or its stages, above the hand that the player holds from."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from attrs import evolve, frozen
from textual.geometry import Region

from vp_app.text import card_symbol
from vp_app.words import features
from vp_cli.tui.drawing.canvas import Canvas, line_of, middle, shorten
from vp_cli.tui.drawing.cards import CardSlot, draw_card, suit_ink
from vp_cli.tui.drawing.palette import Ink
from vp_engine.game.view import CardView, LineView, StageView, View
from vp_engine.poker.cards import HAND_SIZE, JOKER, SUIT_SYMBOLS, Card

_MULTIPLIER_WIDTH = 5
_WIDEST_SMALL_CARD = 3
_SHORTEST_CARD, _TALLEST_CARD = 3, 9


@frozen
class _Size:
    """The columns that a small hand gives to each card, and to its result."""

    card: int
    result: int = 0

    def width(self, view: View) -> int:
        labels = _margin(view) + self.result if self.result else 0
        return HAND_SIZE * self.card + labels + 1


_SIZES = _Size(4, 27), _Size(4, 20), _Size(4, 7), _Size(3), _Size(2), _Size(1)


def height_wanted(view: View, area: Region, most: int) -> int:
    """Return the height for the other lines: up to `most`, unless the smallest need more."""
    count = len(view.lines) - 1
    if view.ladder or not count:
        return min(2 * len(view.ladder), most)
    if most // count >= _SHORTEST_CARD:
        return count * min(most // count, _TALLEST_CARD)
    rows = _grid(view, area.width, most)[2]
    return 2 * rows if 2 * rows <= most else rows


def draw_other_lines(canvas: Canvas, area: Region, view: View, first: Sequence[CardSlot]) -> None:
    """Draw every line but the first from the bottom up, as large as there is room for."""
    held = tuple(slot.view if slot.view.held else CardView(None) for slot in first)
    others = [evolve(line, cards=held) if view.is_open else line for line in view.lines[1:]]
    if view.ladder:
        _draw_ladder(canvas, area, view.ladder)
    elif others and (height := area.height // len(others)) >= _SHORTEST_CARD:
        for index, line in enumerate(others, 1):
            row = Region(area.x, area.bottom - index * height, area.width, height)
            _draw_hand(canvas, row, line, view)
    elif others:
        size, columns, rows = _grid(view, area.width, area.height)
        step, width = max(area.height // rows, 1), size.width(view)
        block = middle(area, columns * width - 1, area.height)
        for index, line in enumerate(others):
            up, across = divmod(index, columns)
            x, y = block.x + across * width, area.bottom - (up + 1) * step
            _draw_small_hand(canvas, Region(x, y, width - 1, 1), line, view, size)


def draw_first_line_label(canvas: Canvas, row: Region, view: View) -> None:
    """Give the multiplier and the result of the large hand."""
    line = view.lines[0]
    result = _result(line, view, row.width // 2)
    if view.streaks:
        queue = " ".join(filter(None, _queue(line, view)))
        x = middle(row, len(queue) + 3 + len(result), 1).x
        _draw_queue(canvas, x, row.y, line, view)
        canvas.write(x + len(queue) + 2, row.y, f" {result} " * bool(result), "lit")
    elif text := "  ".join(filter(None, (f"{line.multiplier}x" * (line.multiplier > 1), result))):
        canvas.centre(row, f" {text} ", "lit" if line.payout else "gold")


def streak_width(view: View) -> int:
    """Return the columns that the machine's longest streak takes."""
    return max((len(features.streak(each)) for each in view.streaks), default=0)


def _margin(view: View) -> int:
    """Return the columns before a line's cards: for its multiplier, and any that are to come."""
    return _MULTIPLIER_WIDTH + streak_width(view) + bool(view.streaks)


def _queue(line: LineView, view: View) -> tuple[str, str]:
    later = features.streak(features.after_this_hand(view, line))
    return f"{line.multiplier}x" * (line.multiplier > 1), later and f"▸{later}"


def _draw_queue(canvas: Canvas, x: int, y: int, line: LineView, view: View) -> None:
    now, later = _queue(line, view)
    x = canvas.write(x, y, now, "lit") + bool(now)
    canvas.write(x, y, later, "coach")


def _grid(view: View, width: int, height: int) -> tuple[_Size, int, int]:
    """Choose the largest hands that fit, and return them with their columns and rows."""
    count = len(view.lines) - 1
    for size in _SIZES:
        columns = (width + 1) // size.width(view)
        if (rows := ceil(count / max(columns, 1))) <= height and columns:
            break
    return size, ceil(count / rows), rows


@cache
def _small_card(card: Card | None, width: int) -> str:
    """Return "10♠", "T♠" or "T", as there is room."""
    if card is None or card == JOKER:
        return ("★" if card else "░") * width
    if width == _WIDEST_SMALL_CARD:
        return card_symbol(card).rjust(width)
    return (card[0] + SUIT_SYMBOLS[card.suit])[:width]


def _result(line: LineView, view: View, width: int) -> str:
    """Say what a line won, and what it earned for the next hand, in as many words as fit."""
    if not line.payout:
        return ""
    earned = f" → {line.next_multiplier}x" if view.earns and line.next_multiplier > 1 else ""
    figures = f"{line.payout:,}{earned}"
    if (room := width - len(figures) - 1) <= 4:
        return f"{line.payout:,}"
    return f"{shorten(features.line_prize(view, line), room)} {figures}"


def _draw_labels(canvas: Canvas, row: Region, cards: Region, line: LineView, view: View) -> None:
    if view.streaks:
        indent = _MULTIPLIER_WIDTH - 1 - len(f"{line.multiplier}x ") * (line.multiplier > 1)
        _draw_queue(canvas, cards.x - _margin(view) + indent, row.y, line, view)
    elif line.multiplier > 1:
        canvas.write_before(cards.x - 1, row.y, f"{line.multiplier}x", "gold")
    if result := _result(line, view, row.right - cards.right - 1):
        canvas.write(cards.right + 1, row.y, result, "lit")


def _draw_hand(canvas: Canvas, row: Region, line: LineView, view: View) -> None:
    room = row.width - _SIZES[0].result - _margin(view) * bool(view.streaks)
    width = max(min(row.height + 2, room // HAND_SIZE), 5)
    left = max(row.x + _margin(view) - (not view.streaks), middle(row, HAND_SIZE * width, 1).x - 10)
    for index, card in enumerate(line.cards):
        is_dull = view.outcome is not None and not card.winning
        slot = CardSlot(evolve(card, held=False), is_dull=is_dull, is_open=view.is_open)
        draw_card(canvas, Region(left + index * width, row.y, width, row.height), slot)
    cards = Region(left, row.y, HAND_SIZE * width, row.height)
    _draw_labels(canvas, line_of(row, row.height // 2), cards, line, view)


def _draw_small_hand(canvas: Canvas, row: Region, line: LineView, view: View, size: _Size) -> None:
    left = row.x + _margin(view) * bool(size.result)
    width = min(size.card, _WIDEST_SMALL_CARD)
    gap = size.card - width
    face: Ink = "lit" if line.payout else "dull" if view.outcome else "face"
    text, inks, grounds = "", list[Ink](), list[Ink]()
    for card in (place.card for place in line.cards):
        text += _small_card(card, width) + " " * gap
        inks += [suit_ink(canvas, card) if card else "back"] * size.card
        grounds += [face if card else "back"] * width
        grounds += ["felt"] * gap
    canvas.paint(left, row.y, text, inks, grounds)
    if size.result:
        _draw_labels(canvas, row, Region(left, row.y, HAND_SIZE * size.card - 1, 1), line, view)


def _draw_ladder(canvas: Canvas, area: Region, ladder: Sequence[StageView]) -> None:
    step = 2 if area.height >= 2 * len(ladder) else 1
    now = next((at for at, stage in enumerate(ladder) if stage.is_current or stage.is_next), 0)
    shown = ladder[max(now + 2 - area.height, 0) :][: area.height]
    for index, stage in enumerate(shown, 1):
        row = middle(line_of(area, -index * step), 34, 1)
        ink: Ink = "lit" if stage.is_current else "cursor" if stage.is_next else "button"
        canvas.fill(row, ink)
        mark = "▸" if stage.is_current else " "
        canvas.write(row.x + 1, row.y, shorten(f"{mark} {stage.label}", 16), ink)
        pays = f"{'next, ' * stage.is_next}pays {stage.multiplier}x"
        canvas.write_before(row.right - 2, row.y, pays, ink)
