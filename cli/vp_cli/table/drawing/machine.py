"""The whole machine: its title, felt, talk, console and footer."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from vp_cli.table.drawing.canvas import Canvas, line_of, middle, shorten, wrap
from vp_cli.table.drawing.controls import Console, draw_buttons, draw_hints, draw_meters
from vp_cli.table.drawing.felt import Seats, draw_felt
from vp_cli.table.drawing.palette import Ink
from vp_cli.words import voice
from vp_engine.game.view import View

MORE_KEY = "e"
_MORE = f" {MORE_KEY} more… "
_MOST_LENT = 3
_WIDEST = 150
_ROOMY = 110, 36


class Remark(NamedTuple):
    """Something that the machine says."""

    text: str
    ink: Ink = "text"


class Machine(NamedTuple):
    """One frame. `sparkle` picks a pattern of stars for a big win; 0 has none."""

    view: View
    seats: Seats
    status: str
    talk: Sequence[Remark]
    console: Console
    sparkle: int = 0

    def draw(self, canvas: Canvas) -> None:
        screen = canvas.area
        is_roomy = screen.width >= _ROOMY[0] and screen.height >= _ROOMY[1]
        body = middle(screen, min(screen.width - 2 * is_roomy, _WIDEST), min(screen.height - 2, 50))
        rest, console = body.split_horizontal(-5 if is_roomy else -3)
        felt, talk = rest.split_horizontal(-5 if screen.height >= 30 else -3)
        lines = [
            Remark(line, ink) for text, ink in self.talk for line in wrap(text, talk.width - 2)
        ]
        # Card backs can spare some room for the opening words.
        is_bare = not any(place.view.card for places in self.seats.values() for place in places)
        lent = min(max(len(lines) - talk.height, 0), _MOST_LENT * is_bare)
        self._draw_title(canvas, line_of(screen, 0))
        self._draw_sparkle(canvas, felt)
        draw_felt(canvas, felt, self.view, self.seats, lent)
        _draw_talk(canvas, talk.grow((lent, 0, 0, 0)), lines)
        left = draw_buttons(canvas, console, self.console.buttons, pad=4 * is_roomy)
        meters, _ = console.split_vertical(left - console.x)
        draw_meters(canvas, meters, self.console.meters, self.console.gains)
        draw_hints(canvas, line_of(screen, -1), self.console.hints)

    def _draw_title(self, canvas: Canvas, line: Region) -> None:
        canvas.fill(line, "bar")
        status = shorten(f"{shorten(self.view.player, line.width // 4)} · {self.status}", 50)
        left = canvas.write_before(line.right - 1, line.y, status)
        canvas.write(1, line.y, shorten(f"♠ {voice.game_name(self.view.game)}", left - 3), "gold")

    def _draw_sparkle(self, canvas: Canvas, region: Region) -> None:
        scatter = Random(self.sparkle)
        for _ in range(region.area // 12 if self.sparkle else 0):
            x, y = scatter.randrange(canvas.area.width), scatter.randrange(region.height)
            canvas.write(x, region.y + y, scatter.choice("★✦··"), "gold")


def _draw_talk(canvas: Canvas, region: Region, lines: list[Remark]) -> None:
    top = int(len(lines) < region.height - 1)
    for index, (text, ink) in enumerate(lines[: region.height], top):
        canvas.centre(line_of(region, index), text, ink)
    if len(lines) > region.height:
        last, (text, ink) = line_of(region, -1), lines[region.height - 1]
        canvas.fill(last, "felt")
        text = shorten(text, region.width - len(_MORE) - 3)
        x = middle(last, cell_len(text) + 1 + len(_MORE), 1).x
        canvas.write(canvas.write(x, last.y, text, ink) + 1, last.y, _MORE, "button")
        canvas.bind(region, MORE_KEY)
