"""A grid of cards whose lines are paths across it, with one of them traced."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve
from textual.geometry import Region

from vp_app.words.features import line_prize
from vp_cli.tui.drawing.canvas import Canvas, line_of, middle
from vp_cli.tui.drawing.cards import CardSlot, card_size, draw_card
from vp_cli.tui.drawing.palette import Ink
from vp_engine.game.view import CardView, View

TRACE_KEY = "l"
_NUMBERS_WIDTH = 3


def traceable(view: View) -> list[int]:
    """List the lines to step through once they are drawn: those that won, best first; or all."""
    if not view.grid or view.outcome is None or not all(it.card for it in view.grid[0]):
        return []
    ranked = sorted(range(len(view.lines)), key=lambda index: -view.lines[index].payout)
    return [index for index in ranked if view.lines[index].payout] or ranked


def draw_grid(
    canvas: Canvas, area: Region, view: View, first: Sequence[CardSlot], step: int
) -> None:
    """Draw the grid, with the path that is `step` presses on from the best."""
    rows, columns, order = len(view.grid), len(first), traceable(view)
    traced = order[step % len(order)] if order else None
    room = Region(0, 0, area.width - _NUMBERS_WIDTH - columns + 1, (area.height - 1) // rows)
    width, height = card_size(room, columns)
    block = middle(area, _NUMBERS_WIDTH + (width + 1) * columns - 1, rows * height + 1)

    def place(row: int, column: int) -> Region:
        x = block.x + _NUMBERS_WIDTH + column * (width + 1)
        return Region(x, block.y + 1 + row * height, width, height)

    for row in range(rows):
        for column, slot in enumerate(first):
            draw_card(canvas, place(row, column), _slot(view, row, column, slot, traced))
        starting = [index for index, line in enumerate(view.lines) if line.path[0] == row]
        top = middle(place(row, 0), 1, len(starting)).y
        for y, index in enumerate(starting[:height], top):
            ink: Ink = "lit" if view.lines[index].payout else "button"
            mark = "▸" if index == traced else "★" if view.lines[index].payout else " "
            canvas.write(block.x, y, f"{index + 1:>2}{mark}", "cursor" if index == traced else ink)
    if traced is None:
        return
    for column, (row, then) in enumerate(pairwise(view.lines[traced].path)):
        here, there = place(row, column), place(then, column + 1)
        link = "═" if row == then else "╲" if then > row else "╱"
        canvas.write(here.right, (here.y + there.y + height - (then < row)) // 2, link, "gold")
    _draw_label(canvas, line_of(block, 0), view, order, traced)
    canvas.bind(block, TRACE_KEY)


def _slot(view: View, row: int, column: int, first: CardSlot, traced: int | None) -> CardSlot:
    if traced is None:
        if row == view.lines[0].path[0]:
            return first
        return CardSlot(evolve(first.view, held=False) if first.view.held else CardView(None))
    line = view.lines[traced]
    if line.path[column] != row:
        card = evolve(view.grid[row][column], held=False, winning=False)
        return CardSlot(card, is_dull=True, is_open=False)
    return CardSlot(line.cards[column], is_open=False, path=str(traced + 1))


def _draw_label(canvas: Canvas, row: Region, view: View, order: list[int], traced: int) -> None:
    line = view.lines[traced]
    won = f"{line_prize(view, line)} {line.payout:,}" if line.payout else "no win"
    label = f" Line {traced + 1}: {won} "
    more = f" {TRACE_KEY} next ({order.index(traced) + 1}/{len(order)}) " if order[1:] else ""
    x = middle(row, len(label) + 1 + len(more), 1).x
    x = canvas.write(x, row.y, label, "lit" if line.payout else "muted")
    canvas.write(x + 1, row.y, more, "button")
