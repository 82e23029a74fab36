"""What machine has this glass, and how good is it?"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from attrs import evolve
from msgspec import Struct, field

from vp_app.document import (
    Block,
    Details,
    Document,
    Figure,
    Figures,
    Grid,
    Link,
    Links,
    Section,
    words,
)
from vp_app.questions.asking import MachineQuestion, draw_machine, next_steps
from vp_app.questions.parameters import Coin, Parameter, Speed
from vp_app.questions.small_print import small_print
from vp_app.words.figures import dollars, number, percent
from vp_engine.draw.game import DrawGame
from vp_engine.draw.paytable import PayTable, Row
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.game.variant import Selection
from vp_engine.glass.amounts import read_coin, split_coin
from vp_engine.plugins.machines import COLUMN
from vp_engine.plugins.request import Match
from vp_engine.solver.holds import solver_for
from vp_engine.solver.machines.solution import solution_for


class RowPay(Struct):
    """A row as it was read."""

    row: str
    label: str
    pay: float
    five_coins: int


class Fit(Struct):
    """A machine that fits. It is ranked by its pays, among itself and its game's casino tables."""

    variant: str
    title: str
    paytable: str
    lines: int
    feature: str | None
    name: str
    expected_return: float = field(name="return")
    known: bool
    read: str
    rows: list[RowPay]
    rank: int
    tables: int
    best: str
    shortfall: float
    check: str
    hourly_cost: float


class Identify(MachineQuestion[list[Fit]]):
    """Name a machine from the pays on its glass, and say how good it is.

    Give any column in any order, with or without the rows' names; or a text, CSV, JSON, HTML
    or TOML file; or nothing, and then paste the table.
    """

    pays: Annotated[
        str | None,
        Parameter(
            "glass",
            "Pays",
            "Type or paste the pay table: any column, with or without the names.",
            example="250 50 25 9 6 4 3 2 1",
            is_argument=True,
        ),
    ]
    coin: Coin
    speed: Speed

    names_machines = True
    examples = ("4000-250-125-45-30-20-15-10-5", "8/5 --variant bonus --coin 25c", "glass.txt")

    def __post_init__(self) -> None:
        if "coin" not in self.given and (named := split_coin(self.pays or "")[1]):
            self.coin = read_coin(named)

    @cached_property
    def found(self) -> list[tuple[Match, Selection]]:
        request = self.request
        if self.pays and PAYTABLE in request.options:
            raise InputError("give the machine's pays only once")
        if not (pays := self.pays or request.options.get(PAYTABLE, "")).strip():
            raise InputError("give the machine's pays, such as 800-50-25-9-6-4-3-2-1")
        request = evolve(request, options=request.options | {PAYTABLE: pays})
        request = self.context.request(shared=request)
        own = {name: value for name, value in request.options.items() if name != COLUMN}
        return [
            (match, evolve(request, variant=match.variant, options=own | match.options).select())
            for match in request.matches()
        ]

    def answer(self) -> list[Fit]:
        return [self._fit(*each) for each in self.found]

    def tell(self, answer: list[Fit]) -> Document:
        is_command = self.context.is_command  # A screen has the return as a figure.
        blocks: list[Block] = [
            Section(
                fit.name + f": {percent(fit.expected_return)} with perfect play" * is_command,
                list(self._about(fit, selection, is_likeliest=fit is answer[0])),
            )
            for fit, (_, selection) in zip(answer, self.found, strict=True)
        ]
        several = f"{len(answer)} machines fit. The likeliest is first."
        return Document(several if answer[1:] else "", blocks)

    def _fit(self, match: Match, selection: Selection) -> Fit:
        record, machine = selection.record, draw_machine(selection)
        variant = self.context.registry[match.variant]
        assert isinstance(variant, DrawVariant)
        rank, best, shortfall = _standing(self._plain_game(selection), variant, match.rivals)
        with self.context.progress("Solving") as report:
            if machine.feature:
                solution_for(machine).long_run(report)
            expected_return = solution_for(machine).expected_return
        return Fit(
            variant=record.variant,
            title=record.title,
            paytable=match.options[PAYTABLE],
            lines=record.lines,
            feature=record.feature.name if record.feature else None,
            name=match.name,
            expected_return=float(expected_return),
            known=match.known,
            read=match.read,
            rows=list(map(_row_pay, record.base.pays)),
            rank=rank,
            tables=1 + len(match.rivals),
            best=best or match.options[PAYTABLE],
            shortfall=float(shortfall),
            check=match.check,
            hourly_cost=float(shortfall * FULL_BET * record.lines * self.coin * self.speed),
        )

    def _plain_game(self, selection: Selection) -> DrawGame:
        """Return the game as its table pays it, without any rows that a feature changes."""
        return draw_machine(self.context.registry.restore(selection.record.base)).game

    def _about(self, fit: Fit, selection: Selection, *, is_likeliest: bool) -> Iterator[Block]:
        yield Figures([Figure(percent(fit.expected_return), "with perfect play")])
        if is_likeliest:
            rows = [(row.label, number(row.pay), f"{row.five_coins:,}") for row in fit.rows]
            grid = Grid(("", "A coin", f"{FULL_BET} coins"), rows, "<>>")
            yield Details("How vp read it", [words(f"Read as {fit.read}:"), grid])
        yield from small_print(selection.record)
        yield words(f"{fit.check} {self._verdict(fit, selection)}".strip())
        machine = self.context.name_of(selection.record)
        links = [Link("Play it", "play", machine), Link("Practise it", "drill", machine)]
        is_command = self.context.is_command
        yield Links(links if is_command else next_steps(self.context.registry, machine))

    def _verdict(self, fit: Fit, selection: Selection) -> str:
        it = "Without its feature, it" if fit.feature else "It"
        if fit.tables == 1:
            return "It is the only table of this game that vp knows."
        if fit.rank == 1:
            return f"{it} is the best of {fit.tables} tables of this game."
        best = solver_for(self._plain_game(selection)).expected_return + fit.shortfall
        return (
            f"{it} ranks {fit.rank} of {fit.tables} tables of this game. Against the best, "
            f"{fit.best} ({percent(best, 2)}), it costs {dollars(fit.hourly_cost)} an hour, at "
            f"{dollars(FULL_BET * fit.lines * self.coin)} a hand and {self.speed:,} hands an hour."
        )


def _row_pay(pay: Pay) -> RowPay:
    per_coin = pay.per_coin if isinstance(pay.per_coin, int) else float(pay.per_coin)
    return RowPay(pay.row, pay.label, per_coin, pay.five_coins)


def table_return(variant: DrawVariant, table: PayTable) -> Fraction:
    """Work out what a table returns with perfect play, at a full bet."""
    return solver_for(variant.game_of(table)).expected_return


def _standing(
    game: DrawGame, variant: DrawVariant, rivals: Sequence[PayTable]
) -> tuple[int, str | None, Fraction]:
    """Return a machine's rank, any better table that is best, and how much more that returns.

    Most tables pay more, or less, on every row, and so need no solving.
    """
    own, ours = solver_for(game).expected_return, _column(game)
    better = [
        (table, pays)
        for table, pays in ((table, _column(variant.game_of(table))) for table in rivals)
        if _outpays(pays, ours) or (not _outpays(ours, pays) and table_return(variant, table) > own)
    ]
    returns = {
        table.name: table_return(variant, table)
        for table, pays in better
        if not any(_outpays(rival, pays) for _, rival in better)
    }
    best = max(returns, key=returns.__getitem__, default=None)
    return 1 + len(better), best, max([own, *returns.values()]) - own


def _column(game: DrawGame) -> dict[Row, int]:
    return {row: pay.five_coins for row, pay in zip(game.rows, game.pays, strict=True)}


def _outpays(pays: Mapping[Row, int], other: Mapping[Row, int]) -> bool:
    """Tell whether one table pays more than another on some row, and less on none."""
    is_comparable = pays.keys() == other.keys() and pays != other
    return is_comparable and all(pays[row] >= other[row] for row in pays)
