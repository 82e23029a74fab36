"""The pay table, and the state of a deck that is played down."""

from math import ceil

from attrs import frozen
from rich.cells import cell_len
from textual.geometry import Region

from vp_cli.table.drawing.canvas import Canvas, line_of, shorten
from vp_cli.table.drawing.palette import Ink
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.text import counted

_LONGEST_LABEL = 24


@frozen
class PayTable:
    """Rows priced at a bet. `lit` names the one that the cards make."""

    pays: tuple[Pay, ...]
    bet: int
    lit: str | None

    @property
    def column_width(self) -> int:
        """What one column of labels and amounts needs."""
        label = min(max(cell_len(pay.label) for pay in self.pays), _LONGEST_LABEL)
        return label + max(len(_amount(pay, self.bet)) for pay in self.pays) + 3

    def height(self, columns: int) -> int:
        return ceil(len(self.pays) / columns) + 2

    def draw(self, canvas: Canvas, region: Region) -> None:
        """Fill a region: with a column for each bet if it is large, as a machine does."""
        inside = _panel(canvas, region, f"Pays for a bet of {self.bet:,}")
        columns = max(min(ceil(len(self.pays) / inside.height), inside.width // 20), 1)
        if columns == 1 and inside.width >= 70:
            self._draw_every_bet(canvas, inside)
            return
        width = inside.width // columns
        for column in range(1, columns):
            canvas.stamp(inside.x + column * width - 1, inside.y, "│" * inside.height, "faint")
        for index, pay in enumerate(self._page(columns * inside.height)):
            column, line = divmod(index, inside.height)
            row = Region(
                inside.x + column * width, inside.y + line, width - (column < columns - 1), 1
            )
            amount = _amount(pay, self.bet)
            right = row.right - (row.width >= self.column_width)
            self._draw_label(canvas, row, pay, right - len(amount) - 2 - row.x)
            canvas.write_before(right, row.y, amount, "lit" if pay.row == self.lit else "strong")

    def _page(self, size: int) -> tuple[Pay, ...]:
        """Choose the rows to show, if a plugin has more than fit."""
        lit = next((index for index, pay in enumerate(self.pays) if pay.row == self.lit), 0)
        return self.pays[max(lit - size + 1, 0) :][:size]

    def _draw_every_bet(self, canvas: Canvas, inside: Region) -> None:
        bets = [*range(1, FULL_BET), max(self.bet, FULL_BET)]
        width = (inside.width - _LONGEST_LABEL) // len(bets)
        left = inside.right - width * len(bets)
        for index, bet in enumerate(bets):
            column = Region(left + index * width, inside.y, width, inside.height)
            canvas.fill(column, "column" if bet == self.bet else "panel")
        for y, pay in enumerate(self.pays, inside.y):
            self._draw_label(canvas, Region(inside.x, y, inside.width, 1), pay, _LONGEST_LABEL - 1)
            for index, bet in enumerate(bets, 1):
                ink: Ink = (
                    "lit" if pay.row == self.lit else "column" if bet == self.bet else "muted"
                )
                canvas.write_before(left + index * width - 2, y, _amount(pay, bet), ink)

    def _draw_label(self, canvas: Canvas, row: Region, pay: Pay, width: int) -> None:
        label = shorten(pay.label, width)
        if pay.row == self.lit:
            canvas.fill(row, "lit")
            canvas.write(row.x, row.y, f"▸{label}", "lit")
        else:
            canvas.write(row.x + 1, row.y, label, "gold")


def draw_deck(canvas: Canvas, region: Region, rounds: tuple[int, ...], left: int) -> None:
    """Show how many rounds remain, and how the others went."""
    inside = _panel(canvas, region, "This deck").shrink((0, 1, 0, 1))
    canvas.write(
        inside.x, inside.y, shorten(f"{counted(left, 'round')} left", inside.width), "strong"
    )
    tally = [*((f"#{number}", net) for number, net in enumerate(rounds, 1)), ("Net", sum(rounds))]
    shown = tally[-(inside.height - 1) :] if rounds and inside.height > 1 else []
    for y, (label, net) in enumerate(shown, inside.y + 1):
        canvas.write(inside.x, y, label, "muted")
        ink: Ink = "good" if net > 0 else "bad" if net else "text"
        canvas.write_before(
            inside.right, y, shorten(f"{net:+,}", inside.width - 4) if net else "even", ink
        )


def _panel(canvas: Canvas, region: Region, title: str) -> Region:
    canvas.fill(region, "panel")
    canvas.frame(region, "gold")
    if len(title) + 4 > region.width:
        title = title.split()[0]
    canvas.centre(line_of(region, 0), f" {title} ", "gold")
    return region.shrink((1, 1, 1, 1))


def _amount(pay: Pay, bet: int) -> str:
    return f"{pay.at(bet) * bet:,}"
