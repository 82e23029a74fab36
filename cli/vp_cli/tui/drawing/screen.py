"""The whole machine: its title, felt, captions, panel and footer."""

from collections.abc import Sequence
from random import Random

from attrs import frozen
from rich.cells import cell_len
from textual.geometry import Region

from vp_cli.tui.drawing.canvas import Canvas, line_of, middle, shorten, wrap
from vp_cli.tui.drawing.controls import ControlPanel, draw_buttons, draw_key_help, draw_meters
from vp_cli.tui.drawing.felt import Seats, draw_felt
from vp_cli.tui.drawing.palette import Ink
from vp_engine.game.view import View

MORE_KEY = "e"
_MORE = f" {MORE_KEY} more… "
_MOST_LENT = 3
_WIDEST = 150
_ROOMY = 110, 36


@frozen
class Caption:
    """Something that the machine says."""

    text: str
    ink: Ink = "text"


@frozen
class Screen:
    """One frame. `sparkle` picks a pattern of stars for a big win; 0 has none."""

    view: View
    seats: Seats
    status: str
    captions: Sequence[Caption]
    panel: ControlPanel
    sparkle: int = 0
    step: int = 0
    """How far the player has stepped through a grid's paths."""

    def draw(self, canvas: Canvas) -> None:
        screen = canvas.area
        is_roomy = screen.width >= _ROOMY[0] and screen.height >= _ROOMY[1]
        body = middle(screen, min(screen.width - 2 * is_roomy, _WIDEST), min(screen.height - 2, 50))
        rest, panel = body.split_horizontal(-5 if is_roomy else -3)
        felt, captions = rest.split_horizontal(-5 if screen.height >= 30 else -3)
        lines = fold(self.captions, captions.width - 2)
        # Card backs can spare some room for the opening words.
        cards = (slot.view.card for slots in self.seats.values() for slot in slots)
        is_bare = not any(cards) and not self.view.lines
        lent = min(max(len(lines) - captions.height, 0), _MOST_LENT * is_bare)
        self._draw_title(canvas, line_of(screen, 0))
        self._draw_sparkle(canvas, felt)
        draw_felt(canvas, felt, self.view, self.seats, lent, self.step)
        _draw_captions(canvas, captions.grow((lent, 0, 0, 0)), lines)
        left = draw_buttons(canvas, panel, self.panel.buttons, pad=4 * is_roomy)
        meters, _ = panel.split_vertical(left - panel.x)
        draw_meters(canvas, meters, self.panel.meters, self.panel.gains)
        draw_key_help(canvas, line_of(screen, -1), self.panel.key_help)

    def _draw_title(self, canvas: Canvas, line: Region) -> None:
        canvas.fill(line, "bar")
        status = shorten(f"{shorten(self.view.player, line.width // 4)} · {self.status}", 60)
        left = canvas.write_before(line.right - 1, line.y, status)
        canvas.write(1, line.y, shorten(f"♠ {self.view.game.machine_name}", left - 3), "gold")

    def _draw_sparkle(self, canvas: Canvas, region: Region) -> None:
        scatter = Random(self.sparkle)
        for _ in range(region.area // 12 if self.sparkle else 0):
            x, y = scatter.randrange(canvas.area.width), scatter.randrange(region.height)
            canvas.write(x, region.y + y, scatter.choice("★✦··"), "gold")


def fold(captions: Sequence[Caption], width: int) -> list[Caption]:
    """Break captions into lines of a width."""
    return [Caption(line, each.ink) for each in captions for line in wrap(each.text, width)]


def _draw_captions(canvas: Canvas, region: Region, lines: list[Caption]) -> None:
    top = int(len(lines) < region.height - 1)
    for index, line in enumerate(lines[: region.height], top):
        canvas.centre(line_of(region, index), line.text, line.ink)
    if len(lines) > region.height:
        last, line = line_of(region, -1), lines[region.height - 1]
        canvas.fill(last, "felt")
        text = shorten(line.text, region.width - len(_MORE) - 3)
        x = middle(last, cell_len(text) + 1 + len(_MORE), 1).x
        canvas.write(canvas.write(x, last.y, text, line.ink) + 1, last.y, _MORE, "button")
        canvas.bind(region, MORE_KEY)
