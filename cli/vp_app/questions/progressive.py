"""What is a machine worth at the meters that it shows?"""

from collections.abc import Iterator
from math import ceil

from attrs import evolve
from msgspec import Struct, field

from vp_app.document import Block, Document, Figure, Figures, Grid, sections, words
from vp_app.questions.asking import MachineQuestion, draw_machine
from vp_app.questions.compare import Difference, tell_differences
from vp_app.questions.parameters import Cashback, Coin, Meters
from vp_app.questions.small_print import Meter, at_reset, meter_assumptions
from vp_app.words.figures import dollars, exact_percent, percent
from vp_engine.game.events import FULL_BET
from vp_engine.planning import progressives
from vp_engine.plugins.meters import Metered, read_meters, require_unmultiplied


class Rising(Meter):
    """A meter, and the dollars at which it starts."""

    reset: float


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
    meters: list[Rising]
    changes: list[Change]
    next_changes: list[Change]
    assumes: list[str]


class Progressive(MachineQuestion[Worth]):
    """Work out the return at the meters shown, the break-even meter, and the holds that change."""

    meter: Meters
    coin: Coin
    cashback: Cashback

    is_for_money = True
    main = "meter", "coin"
    folds = "List every hold that changes."
    examples = (
        "--paytable 8-5 --coin 25c --meter 2,200",
        '--variant bonus --meter 4,900 --meter "four aces=520"',
    )

    def answer(self) -> Worth:
        machine, coin = draw_machine(at_reset(self.context.registry, self.selection)), self.coin
        require_unmultiplied(machine, {}, coin)
        rows = machine.game.pays
        meters = read_meters(Metered.of(self.record).meters, machine.game, coin)
        pays = [row.five_coins for row in rows]
        staked = machine.stake(FULL_BET) / (FULL_BET * machine.lines)  # A fee buys no more pay.
        solved = progressives.solve_progressive(
            machine.game,
            pays,
            {row: meter / coin for row, meter in meters.items()},
            float(1 - self.cashback) * staked,
        )

        def in_dollars(change: progressives.Change) -> Change:
            found = evolve(change.difference, gain=change.difference.gain / staked)
            return Change.of(found, rows[change.row].row, change.first * coin, change.last * coin)

        return Worth(
            expected_return=solved.expected_return / staked,
            usual_return=solved.usual_return / staked,
            break_even=None if solved.break_even is None else solved.break_even * coin,
            cycle=1 / (machine.lines * solved.top_chance) if solved.top_chance else None,
            meters=[
                Rising(rows[at].row, rows[at].label, float(meter), float(pays[at] * coin))
                for at, meter in sorted(({0: pays[0] * coin} | meters).items())
            ],
            changes=list(map(in_dollars, solved.changes)),
            next_changes=list(map(in_dollars, solved.next_changes)),
            assumes=meter_assumptions(self.record),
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
        even = [Figure(_reaching(it), "breaks even") for it in [answer.break_even] if it]
        stake = dollars(self.coin * self.machine.stake(FULL_BET))
        holds = sections(*((n, [tell_differences(it, remark)]) for n, it in changes.items() if it))
        verdict = list(self._verdict(answer))
        return self.document(
            f"{self.record.machine_name} at {stake} a hand",
            FULL_BET,
            Figures([Figure(percent(answer.expected_return), "return at these meters"), *even]),
            Grid(("Meter", "Starts at", "Now"), rows, "<>>"),
            # A terminal keeps its last lines in view, and a screen its first.
            *(holds + verdict if self.context.is_command else verdict + holds),
        )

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
        yield words(" ".join(answer.assumes), tone="soft")


def _reaching(meter: float) -> str:
    """Return the first amount that a meter can show which is no less than this."""
    return dollars(ceil(round(100 * meter, 4)) / 100)
