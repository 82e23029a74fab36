"""The pay table, and the state of a deck that is played down."""

from collections.abc import Collection, Mapping
from math import ceil
from typing import Self

from attrs import frozen
from rich.cells import cell_len
from textual.geometry import Region

from vp_app.words import features
from vp_cli.tui.drawing.canvas import Canvas, line_of, shorten
from vp_cli.tui.drawing.palette import Ink
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.game.view import View
from vp_engine.text import counted

_LONGEST_LABEL = 24
_NARROWEST_COLUMN = 20
_FEW_LINES = 10


@frozen
class PayPanel:
    """Rows priced at a bet. `lit` names those that the cards make, and some have `marks`."""

    pays: tuple[Pay, ...]
    bet: int
    title: str
    lit: Collection[str | None]
    marks: Mapping[str, str]
    footer: str
    won: Mapping[str, int]
    """What each lit row paid on all its lines, multipliers and all, so that they add up."""

    @classmethod
    def of(cls, view: View, *, is_narrow: bool) -> Self:
        """Mark each row with how many lines made it or, on a few lines, with what it earns."""
        pays, tally, feature = view.game.pays, view.tally, view.game.feature
        earnings = features.earnings(view, is_brief=is_narrow)
        wider = features.wider_rows(view.game)
        if view.without_fee:
            marks, footer = {}, "no fee: earns nothing"
        elif tally and (len(view.lines) > _FEW_LINES or not earnings) and len(view.lines) > 1:
            marks, footer = {row.pay.row: f"{row.lines}×" for row in tally}, "×: lines won"
        elif feature and wider:
            marks, footer = dict.fromkeys(wider, "✦"), f"✦ {feature.title}"
        else:
            marks = {pay.row: each for pay, each in zip(pays, earnings, strict=False)}
            meaning = "streaks for next hands" if view.streaks else "x: for the next hand"
            footer = meaning * bool(marks)
        if view.rolls:
            footer = f"★ {features.roll_in_brief(view.rolls)} ★"
        lit: list[str | None] = [row.pay.row for row in tally] if tally else [view.lit]
        won = {row.pay.row: row.payout for row in tally if view.bet == view.won_at}
        named = view.next_stake // view.game.lines if wider else view.bet
        return cls(pays, view.bet, f"Pays for a bet of {named:,}", lit, marks, footer, won)

    @property
    def column_width(self) -> int:
        """What one column of labels and amounts needs."""
        label = min(max(cell_len(pay.label) for pay in self.pays), _LONGEST_LABEL)
        return label + max(len(self._amount(pay, self.bet)) for pay in self.pays) + 3

    def height(self, columns: int) -> int:
        return ceil(len(self.pays) / columns) + 2

    def draw(self, canvas: Canvas, region: Region) -> None:
        """Fill a region: with a column for each bet if it is large, as a machine does."""
        inside = _panel(canvas, region, self.title)
        if self.footer:
            canvas.centre(line_of(region, -1), f" {self.footer} ", "gold")
        if inside.width < 2 * _NARROWEST_COLUMN and len(self.pays) > inside.height:
            inside = inside.grow((1, 0, 1, 0))  # The rows matter more than their frame.
            canvas.fill(inside, "panel")
        wanted = ceil(len(self.pays) / inside.height)
        columns = max(min(wanted, inside.width // _NARROWEST_COLUMN), 1)
        if columns == 1 and inside.width >= 70:
            self._draw_every_bet(canvas, inside)
            return
        width = inside.width // columns
        has_room = self.column_width + max(map(len, self.marks.values()), default=0) < width
        digits = max(len(self._amount(pay, self.bet)) for pay in self.pays) if has_room else 3
        for column in range(1, columns):
            canvas.stamp(inside.x + column * width - 1, inside.y, "│" * inside.height, "faint")
        for index, pay in enumerate(self._page(columns * inside.height)):
            column, line = divmod(index, inside.height)
            x = inside.x + column * width
            row = Region(x, inside.y + line, width - (column < columns - 1), 1)
            amount = self._amount(pay, self.bet)
            right = row.right - (row.width >= self.column_width)
            mark, is_lit = self.marks.get(pay.row, ""), pay.row in self.lit
            figures = f"{mark} {amount:>{digits}}" if mark else amount
            self._draw_label(canvas, row, pay, right - len(figures) - 2 - row.x)
            canvas.write_before(right, row.y, figures, "lit" if is_lit else "coach")
            canvas.write_before(right, row.y, amount, "lit" if is_lit else "strong")

    def _amount(self, pay: Pay, bet: int) -> str:
        return f"{(bet == self.bet and self.won.get(pay.row)) or pay.payout(bet):,}"

    def _page(self, size: int) -> tuple[Pay, ...]:
        """Choose the rows to show, if a plugin has more than fit."""
        lit = next((index for index, pay in enumerate(self.pays) if pay.row in self.lit), 0)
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
            is_lit = pay.row in self.lit
            for index, bet in enumerate(bets, 1):
                ink: Ink = "lit" if is_lit else "column" if bet == self.bet else "muted"
                canvas.write_before(left + index * width - 2, y, self._amount(pay, bet), ink)

    def _draw_label(self, canvas: Canvas, row: Region, pay: Pay, width: int) -> None:
        label = shorten(pay.label, width)
        if pay.row in self.lit:
            canvas.fill(row, "lit")
            canvas.write(row.x, row.y, f"▸{label}", "lit")
        else:
            canvas.write(row.x + 1, row.y, label, "gold")


def draw_deck(canvas: Canvas, region: Region, rounds: tuple[int, ...], left: int) -> None:
    """Show how many rounds remain, and how the others went."""
    inside = _panel(canvas, region, "This deck").shrink((0, 1, 0, 1))
    heading = shorten(f"{counted(left, 'round')} left", inside.width)
    canvas.write(inside.x, inside.y, heading, "strong")
    tally = [*((f"#{number}", net) for number, net in enumerate(rounds, 1)), ("Net", sum(rounds))]
    shown = tally[-(inside.height - 1) :] if rounds and inside.height > 1 else []
    for y, (label, net) in enumerate(shown, inside.y + 1):
        canvas.write(inside.x, y, label, "muted")
        ink: Ink = "good" if net > 0 else "bad" if net else "text"
        figure = shorten(f"{net:+,}", inside.width - 4) if net else "even"
        canvas.write_before(inside.right, y, figure, ink)


def _panel(canvas: Canvas, region: Region, title: str) -> Region:
    canvas.fill(region, "panel")
    canvas.frame(region, "gold")
    if len(title) + 4 > region.width:
        title = title.split()[0]
    canvas.centre(line_of(region, 0), f" {title} ", "gold")
    return region.shrink((1, 1, 1, 1))
