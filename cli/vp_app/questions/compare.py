"""Which of these machines is best, and how does its strategy differ from one that I know?"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from string import ascii_uppercase
from typing import Annotated, Self, TypeVar

from msgspec import Struct, field

from vp_app.document import Block, Details, Document, Grid, Items, Link, Section, words
from vp_app.questions.asking import MachineQuestion, draw_machine
from vp_app.questions.parameters import Bet, Cashback, Coin, Parameter, Speed
from vp_app.text import Text
from vp_app.words.figures import dollars, exact_percent, one_in, percent
from vp_app.words.manual import feature_figures
from vp_engine.charts.machine import charts_for
from vp_engine.errors import InputError
from vp_engine.game.variant import Selection
from vp_engine.planning import differences
from vp_engine.planning.comparison import compare
from vp_engine.plugins.request import SeveralMachinesError
from vp_engine.poker.cards import Cards, rank_letter
from vp_engine.text import counted, quoted, sentence

MOST_MACHINES = len(ascii_uppercase)
_COLUMNS_AT_ONCE = 7
_FEW_DIFFERENCES = 6


class Difference(Struct):
    """One kind of hold that takes the place of another, with an example."""

    name: str
    old_name: str
    ranks: list[str]
    cards: Cards
    hold: Cards
    old_hold: Cards
    share: float
    gain: float

    @classmethod
    def of(cls, found: differences.Difference, *more: str | float) -> Self:
        ranks = list(map(rank_letter, found.ranks))
        example = found.cards, found.hold, found.old_hold
        return cls(found.name, found.old_name, ranks, *example, found.share, found.gain, *more)


AnyDifference = TypeVar("AnyDifference", bound=Difference)


class SimpleChart(Struct):
    """What a machine's simple chart returns."""

    expected_return: float = field(name="return")
    gives_up: float
    lines: int


class Compared(Struct):
    """One machine, in dollars. `differs_from` is the place of the one that it is set against."""

    variant: str
    paytable: str | None
    lines: int
    feature: str | None
    title: str
    expected_return: float = field(name="return")
    variance: float
    stake: float
    hourly: float
    with_strategy_of: list[float | None]
    differs_from: int | None
    differences: list[Difference]
    simple_chart: SimpleChart | None = None


class Compare(MachineQuestion[list[Compared]]):
    """Set machines side by side, and play each with the others' strategies.

    A machine is VARIANT:TABLE, then :LINES and :FEATURE if it has them, and :KEY=VALUE for what a
    feature asks. Flags such as --variant and --lines fill in what a machine leaves out. Put first
    the one that you know, to see the holds that differ from its own.
    """

    machines: Annotated[
        tuple[str, ...],
        Parameter(
            "machines",
            "Machines",
            "One on each line, with the one that you know first.",
            example="jacks:9-6\nddb:9-6",
            is_required=True,
            is_argument=True,
            repeats=True,
        ),
    ]
    coin: Coin
    cashback: Cashback
    speed: Speed
    bet: Bet
    charts: Annotated[
        bool,
        Parameter(
            "switch",
            "Simple charts",
            "Say what each simple chart gives up, which is slow. JSON has it only if you ask.",
            "yes",
        ),
    ]

    is_for_money = names_machines = True
    folds = "List every hold that differs."
    examples = (
        "jacks:9-6 bonus:8-5 ddb:9-6 --coin 25c --cashback 0.3%",
        "9/6 8/5 --variant ddb --lines 3",
        "jacks:8-6:10 jacks:8-6:10:ultimate-x",
    )

    @cached_property
    def selections(self) -> list[Selection]:
        if len(self.machines) > MOST_MACHINES:
            raise InputError(f"vp compares {MOST_MACHINES} machines at most")
        return list(map(self._select, self.machines))

    def answer(self) -> list[Compared]:
        machines = list(map(draw_machine, self.selections))
        with self.context.progress("Solving") as report:
            entries = compare(machines, self.bet, report)
        answer = [
            Compared(
                variant=record.variant,
                paytable=record.options.get("paytable"),
                lines=record.lines,
                feature=record.feature.name if record.feature else None,
                title=record.machine_name,
                expected_return=float(entry.plan.expected_return),
                variance=entry.plan.variance,
                stake=float(entry.plan.stake * self.coin),
                hourly=entry.plan.expected_gain(self.cashback, self.speed) * self.coin,
                with_strategy_of=list(entry.with_strategy_of),
                differs_from=entry.known,
                differences=list(map(Difference.of, entry.differences)),
            )
            for record, entry in zip((it.record for it in self.selections), entries, strict=True)
        ]
        if self.charts and ("charts" in self.given or self.context.wants_words):
            self.context.preview(self.tell(answer))
            for compared, selection in zip(answer, self.selections, strict=True):
                compared.simple_chart = self._simple_chart(selection)
        return answer

    def tell(self, answer: list[Compared]) -> Document:
        lettered = dict(zip(ascii_uppercase, answer, strict=False))
        blocks = [*self._ranking(lettered), *_borrowing(lettered)]
        for letter, compared in list(lettered.items())[1:]:
            blocks += self._changes(letter, compared)
        rows = [
            (letter, _chart_words(it.simple_chart, it.stake * self.speed))
            for letter, it in lettered.items()
            if it.simple_chart
        ]
        if rows:
            heading = "With its own simple chart, in place of perfect play"
            blocks.append(Section(heading, [Grid((), rows, "<<")]))
        return Document(
            f"Machines side by side, at {dollars(self.coin)} a coin", blocks, bet=self.bet
        )

    def _select(self, name: str) -> Selection:
        try:
            selection = self.context.select(self.context.request(name, self.request))
        except InputError as error:
            if name in str(error) or isinstance(error, SeveralMachinesError):
                raise
            raise InputError(f"in {quoted(name)}, {error}") from error
        self.require_bet(selection, self.bet)
        return selection

    def _simple_chart(self, selection: Selection) -> SimpleChart:
        with self.context.progress("Making a chart") as report:
            charts = charts_for(draw_machine(selection), self.bet, "simple")
            lines = sum(len(chart.lines) for chart in charts.make_all(report))
        return SimpleChart(float(charts.expected_return), float(charts.gives_up), lines)

    def _ranking(self, lettered: dict[str, Compared]) -> Iterator[Block]:
        records = [selection.record for selection in self.selections]
        links: list[Link | None] = [
            Link("Play it", "play", self.context.name_of(it)) for it in records
        ]
        yield Grid((), [(letter, it.title) for letter, it in lettered.items()], "<<", links=links)
        rows = [
            (
                letter,
                percent(it.expected_return),
                f"{it.variance:,.2f}",
                dollars(it.stake),
                dollars(it.hourly, signed=True),
            )
            for letter, it in lettered.items()
        ]
        blocks: list[Block] = [Grid(("", "Return", "Variance", "A hand", "An hour"), rows, "<>>>>")]
        if any(record.lines > 1 for record in records):
            several = "With several lines, the variance is of one line, played beside the others."
            blocks.append(words(several, tone="soft"))
        for letter, record in zip(lettered, records, strict=True):
            blocks += (
                words(f"{letter}: ", *it.text, tone="soft") for it in feature_figures(record)
            )
        back = f" and {exact_percent(self.cashback)} cash back" if self.cashback else ""
        yield Section(f"With perfect play{back}, at {counted(self.speed, 'hand')} an hour", blocks)

    def _changes(self, letter: str, compared: Compared) -> Iterator[Block]:
        def cost(share: float) -> str:
            hourly = dollars(share * compared.stake * self.speed)
            return f"{'under $0.01' if hourly == '$0.00' else hourly} an hour"

        if (place := compared.differs_from) is None:
            yield words(f"{letter} has a strategy of its own to learn: see its chart.")
        elif not compared.differences:
            yield words(f"{letter} is played just as {ascii_uppercase[place]} is.")
        else:
            lost = compared.expected_return - (compared.with_strategy_of[place] or 0)
            yield Section(
                f"Playing {letter} as if it were {ascii_uppercase[place]} costs {cost(lost)}. "
                "What to change",
                [tell_differences(compared.differences, lambda it: f"worth {cost(it.gain)}")],
            )


def tell_differences(
    found: Sequence[AnyDifference], remark: Callable[[AnyDifference], str]
) -> Block:
    """List changes of hold in the order given, and in brief those that gain most."""

    def item(it: AnyDifference) -> list[Text]:
        ranks = f" (with {' '.join(it.ranks).replace('T', '10')})" if it.ranks else ""
        rule = f"{it.name}{ranks} over {'another' if it.name == it.old_name else it.old_name}"
        instead: Text = (", not ", it.old_hold) if it.old_hold else ()
        return [
            (sentence(rule),),
            (it.cards, ": hold ", it.hold or "no cards", *instead, "."),
            (f"{one_in(it.share)} deals; {remark(it)}.",),
        ]

    everything, largest = (
        Items(list(map(item, found))),
        nlargest(_FEW_DIFFERENCES, found, key=lambda it: it.gain),
    )
    if len(largest) == len(found):
        return everything
    brief = Items([item(each) for each in found if each in largest])
    return Details(f"{len(found) - len(largest):,} more, which matter less", [everything], [brief])


def _chart_words(chart: SimpleChart, coin_in: float) -> str:
    return (
        f"{percent(chart.expected_return)} from {counted(chart.lines, 'line')}; it gives up "
        f"{percent(chart.gives_up)}, or {dollars(chart.gives_up * coin_in)} an hour"
    )


def _borrowing(lettered: dict[str, Compared]) -> Iterator[Block]:
    if len(lettered) == 1:
        return
    cells = {
        letter: ["-" if rate is None else percent(rate, 2) for rate in compared.with_strategy_of]
        for letter, compared in lettered.items()
    }
    blocks: list[Block] = []
    for start in range(0, len(cells), _COLUMNS_AT_ONCE):
        part = slice(start, start + _COLUMNS_AT_ONCE)
        heads = [f"{letter}'s" for letter in cells][part]
        rows = [(letter, *row[part]) for letter, row in cells.items()]
        blocks.append(Grid(("", *heads), rows, "<" + ">" * len(heads)))
    if any("-" in row for row in cells.values()):
        dash = (
            "A dash marks a strategy that cannot be borrowed: it is for other wild cards, or its "
            "holds turn on its own machine's multipliers or stages."
        )
        blocks.append(words(dash, tone="soft"))
    yield Section("The return of each, played with the strategy of another", blocks)
