"""What is a machine worth at the meters that it shows?"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec import Struct, field

from vp_app.document import Block, Document, Figure, Figures, Grid, sections, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.compare import Difference, tell_differences
from vp_app.questions.parameters import Cashback, Coin, Parameter, read_dollars
from vp_app.words.figures import dollars, exact_percent, percent
from vp_engine.draw.paytable import LARGEST_PAY
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.row_names import match_rows
from vp_engine.planning import progressives
from vp_engine.text import unknown


class Meter(Struct):
    """A row's meter in dollars: where it starts, and what it shows."""

    row: str
    label: str
    reset: float
    meter: float


class Change(Difference):
    """A hold that changes as a row's meter goes from `meter` to `last_meter`."""

    row: str
    meter: float
    last_meter: float


class Worth(Struct):
    """The return at the meters. `break_even` and `cycle` are for the top row."""

    expected_return: float = field(name="return")
    usual_return: float
    break_even: float | None
    cycle: float | None
    meters: list[Meter]
    changes: list[Change]
    next_changes: list[Change]


class Progressive(MachineQuestion[Worth]):
    """Work out the return at the meters shown, the break-even meter, and the holds that change."""

    meter: Annotated[
        tuple[str, ...],
        Parameter(
            "text",
            "Meters",
            "What each meter shows in dollars: the top row's, or another's as ROW=DOLLARS.",
            example="$2,200",
            repeats=True,
        ),
    ]
    coin: Coin
    cashback: Cashback

    is_for_money = True
    folds = "List every hold that changes."
    examples = (
        "--paytable 8-5 --coin 25c --meter 2,200",
        '--variant bonus --meter 4,900 --meter "four aces=520"',
    )

    def answer(self) -> Worth:
        machine, coin, meters = self.machine, self.coin, self._meters()
        rows = machine.game.pays
        pays = [row.payout(FULL_BET) for row in rows]
        in_coins = {row: meter / coin for row, meter in meters.items()}
        if machine.feature:
            table = "-".join(str(round(in_coins.get(row, pay))) for row, pay in enumerate(pays))
            how = f"--paytable {table} --column 5" if self.context.is_command else table
            raise InputError(
                f"vp cannot tell whether {machine.feature.title} multiplies a meter, as machines "
                f"differ; if yours does, analyze gives its return with {how}"
            )
        solved = progressives.solve_progressive(
            machine.game, pays, in_coins, float(1 - self.cashback)
        )

        def in_dollars(changes: Iterable[progressives.Change]) -> list[Change]:
            return [
                Change.of(
                    it.difference,
                    rows[it.row].row,
                    it.first * coin,
                    it.last * coin,
                )
                for it in changes
            ]

        return Worth(
            expected_return=solved.expected_return,
            usual_return=solved.usual_return,
            break_even=None if solved.break_even is None else solved.break_even * coin,
            cycle=1 / (machine.lines * solved.top_chance) if solved.top_chance else None,
            meters=[
                Meter(rows[at].row, rows[at].label, float(pays[at] * coin), float(meter))
                for at, meter in sorted(({0: pays[0] * coin} | meters).items())
            ],
            changes=in_dollars(solved.changes),
            next_changes=in_dollars(solved.next_changes),
        )

    def tell(self, answer: Worth) -> Document:
        labels = {meter.row: meter.label for meter in answer.meters}

        def remark(change: Change) -> str:
            first, last = _reaching(change.meter), _reaching(change.last_meter)
            when = f"at {first}" if first == last else f"between {first} and {last}"
            return f"{when} on the {labels[change.row]} meter" if len(labels) > 1 else when

        changes = {
            "The holds that have changed": answer.changes,
            "The holds that will change before it breaks even": answer.next_changes,
        }
        rows = [(it.label, dollars(it.reset), dollars(it.meter)) for it in answer.meters]
        stake = dollars(self.coin * self.machine.stake(FULL_BET))
        return self.document(
            f"{self.record.machine_name} at {stake} a hand",
            FULL_BET,
            Figures([Figure(percent(answer.expected_return), "return at these meters")]),
            Grid(("Meter", "Starts at", "Now"), rows, "<>>"),
            *sections(
                *((name, [tell_differences(it, remark)]) for name, it in changes.items() if it)
            ),
            *self._verdict(answer),
        )

    def _meters(self) -> dict[int, Fraction]:
        game, coin = self.machine.game, self.coin
        meters: dict[int, Fraction] = {}
        for text in self.meter:
            name, named, amount = text.rpartition("=")
            row = match_rows([name], game.rows).get(0) if named else game.rows[0]
            if row is None:
                raise unknown("pay row", name, (each.label for each in game.rows))
            if (at := game.rows.index(row)) in meters:
                raise InputError(
                    f"there are two meters for {row.label}; name others as ROW=DOLLARS"
                )
            meters[at] = meter = read_dollars(amount)
            if meter < (reset := coin * game.pays[at].payout(FULL_BET)):
                raise InputError(
                    f"a meter of {dollars(meter)} is below the table's own pay for {row.label}, "
                    f"which is {dollars(reset)} at {dollars(coin)} a coin; check the coin and the "
                    "pay table"
                )
            if meter > (most := FULL_BET * LARGEST_PAY * coin):
                raise InputError(f"a meter may show {dollars(most)} at most")
        return meters

    def _verdict(self, answer: Worth) -> Iterator[Block]:
        top, rate = answer.meters[0], answer.expected_return
        back = f" with {exact_percent(self.cashback)} cash back" if self.cashback else ""
        more = back and f", or {percent(rate + self.cashback)}{back}"
        yield words(f"Return: {percent(rate)}{more}", tone="strong")
        if answer.changes:
            yield words(f"If you keep the usual holds: {percent(answer.usual_return)}")
        if answer.cycle is None:
            yield words(
                f"No hand is paid as {top.label}, so it has no cycle and no break-even meter."
            )
            return
        if meter := answer.break_even:
            remark = ", which is below where it starts" if meter < top.reset else ""
            yield words(f"Break-even{back}: {top.label} at {_reaching(meter)}{remark}")
        else:
            yield words(f"Break-even{back}: it is ahead whatever {top.label} pays")
        yield words(f"Cycle: {top.label} comes once in {answer.cycle:,.0f} hands")
        if self.record.lines > 1:
            yield words(
                "This assumes that any line can win the meter. If yours pays it only on one line, "
                "or only when it is dealt, it returns less."
            )


def _reaching(meter: float) -> str:
    """Return the first amount that a meter can show which is no less than this."""
    return dollars(ceil(round(100 * meter, 4)) / 100)
