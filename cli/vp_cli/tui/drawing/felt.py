"""Laying out the pay table and the seats, for any game in any window."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from vp_app.words.voice import SEAT_NAMES
from vp_cli.tui.drawing.canvas import Canvas, line_of, middle
from vp_cli.tui.drawing.cards import CardSlot, card_size, draw_card
from vp_cli.tui.drawing.lines import (
    draw_first_line_label,
    draw_other_lines,
    height_wanted,
    streak_width,
)
from vp_cli.tui.drawing.paths import draw_grid
from vp_cli.tui.drawing.pays import PayPanel, draw_deck
from vp_cli.tui.drawing.rolls import draw_rolls, height_for_rolls
from vp_engine.game.events import Seat
from vp_engine.game.view import View

Seats = Mapping[Seat, Sequence[CardSlot]]

_TALL_ENOUGH = 14
_SIDE_WIDTHS = 17, 28
_BESIDE_LINES = 27, 31
"""The columns for the pays that leave room for 100 lines, and for 50, in the smallest window."""
_MARKS_WIDTH = 5
_ROOM_FOR_STREAKS = 120
_SHORTEST_CARD, _SHORT_CARD = 5, 6


def draw_felt(canvas: Canvas, area: Region, view: View, seats: Seats, lent: int, step: int) -> None:
    """Put the pays over a single hand, as a machine does, or else beside the seats.

    The seats leave the last `lent` lines free. On a grid, `step` picks the path to trace.
    """
    table = PayPanel.of(view, is_narrow=area.width < _ROOM_FOR_STREAKS)
    if view.lines:
        area = _draw_beside_lines(canvas, area, table, view)
        if view.grid:
            draw_grid(canvas, area, view, seats["player"], step)
        else:
            _draw_lines(canvas, area, view, seats["player"])
        return
    if len(seats) == 1 and view.rounds_left is None:
        area = _draw_top(canvas, area, table, len(next(iter(seats.values()))))
    elif table.pays or view.rounds_left is not None:
        area = _draw_side(canvas, area, table, view)
    _draw_seats(canvas, area.shrink((0, 0, lent, 0)), seats)


def _draw_beside_lines(canvas: Canvas, area: Region, table: PayPanel, view: View) -> Region:
    """Put the pays at the side, over any roll, and return the room that is left."""
    least, most = _BESIDE_LINES
    width = min(table.column_width + _MARKS_WIDTH, most) if len(view.lines) <= 50 else least
    if view.streaks:
        is_narrow = area.width < _ROOM_FOR_STREAKS
        width = most if is_narrow else table.column_width + streak_width(view) + 3
    side, rest = area.split_vertical(max(area.width // 4, width, least))
    height = table.height(1)
    below = height_for_rolls(view, side.height - height)
    block = middle(side, side.width, height + below)
    pays, rolls = block.split_horizontal(block.height - below)
    table.draw(canvas, pays)
    if not below and not view.lines[1:] and (above := height_for_rolls(view, rest.height // 3)):
        rolls, rest = rest.split_horizontal(above)
    draw_rolls(canvas, rolls, view.rolls)
    return rest


def _draw_lines(canvas: Canvas, rest: Region, view: View, first: Sequence[CardSlot]) -> None:
    """Put any other lines or stages over the hand that is played."""
    card_height = card_size(rest, len(first))[1]
    usual = min(card_height, max(rest.height * 2 // 5, _SHORT_CARD))
    above = min(height_wanted(view, rest, rest.height - usual - 1), rest.height - _SHORTEST_CARD)
    label = int(rest.height - above > _SHORTEST_CARD)
    others, hand = middle(rest, rest.width, above + label + card_height).split_horizontal(above)
    draw_other_lines(canvas, others, view, first)
    if label:
        draw_first_line_label(canvas, line_of(hand, 0), view)
    _draw_seats(canvas, hand.shrink((label, 0, 0, 0)), {"player": first})


def _draw_top(canvas: Canvas, area: Region, table: PayPanel, cards: int) -> Region:
    if not table.pays:
        return area
    card_height = card_size(area, cards)[1]
    most = max((area.width - 2) // table.column_width, 1)
    room = area.height - min(card_height, _TALL_ENOUGH)
    columns = next((count for count in range(1, most) if table.height(count) <= room), most)
    height = min(table.height(columns), max(room, area.height // 2))
    top, rest = area.split_horizontal(height + max(area.height - height - card_height, 0) // 3)
    table.draw(canvas, Region(top.x, top.bottom - height, top.width, height))
    return rest


def _draw_side(canvas: Canvas, area: Region, table: PayPanel, view: View) -> Region:
    least, most = _SIDE_WIDTHS
    width = min(max(table.column_width + 2, least), most) if table.pays else least
    side, rest = area.split_vertical(width)
    pays = min(table.height(1), side.height) if table.pays else 0
    left = view.rounds_left
    deck = 0 if left is None else len(view.rounds) + left + view.is_open + 4
    top, bottom = middle(side, width, pays + deck).split_horizontal(pays)
    if pays:
        table.draw(canvas, top)
    if left is not None and bottom.height > 2:
        draw_deck(canvas, bottom, view.rounds, left)
    return rest


def _draw_seats(canvas: Canvas, area: Region, seats: Seats) -> None:
    label = int(len(seats) > 1)
    share = Region(area.x, area.y, area.width, area.height // len(seats) - label)
    width, height = card_size(share, max(map(len, seats.values())))
    spare = min(share.height - height, 1)
    step = height + label + spare
    block = middle(area, area.width, step * len(seats) - spare)
    for index, (seat, places) in enumerate(seats.items()):
        gap = min((area.width - width * len(places)) // max(len(places) - 1, 1), 1 + width // 6)
        line = middle(line_of(block, index * step), (width + gap) * len(places) - gap, 1)
        if label:
            canvas.centre(line, f"── {SEAT_NAMES[seat].upper()} ──", "muted")
        for position, place in enumerate(places):
            region = Region(line.x + position * (width + gap), line.y + label, width, height)
            draw_card(canvas, region, place)
