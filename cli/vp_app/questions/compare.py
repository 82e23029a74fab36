"""Which of these machines is best, and how does its strategy differ from one that I know?"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from string import ascii_uppercase
from typing import Annotated, ClassVar, Self, TypeVar

from attrs import frozen
from msgspec import Struct, field

from vp_app.document import (
    Block,
    Details,
    Document,
    Figure,
    Figures,
    Grid,
    Items,
    Links,
    Section,
    words,
)
from vp_app.questions.asking import MachineQuestion, draw_machine, next_steps
from vp_app.questions.parameters import Bet, Cashback, Coin, Meters, Parameter, Speed, Terms
from vp_app.questions.small_print import WithMeters, small_print
from vp_app.text import Text
from vp_app.words.figures import dollars, one_in, percent
from vp_engine.errors import InputError
from vp_engine.game.variant import Selection
from vp_engine.planning import differences
from vp_engine.planning.comparison import compare, plans_for
from vp_engine.planning.plan import Plan
from vp_engine.plugins.request import GameRequest, SeveralMachinesError
from vp_engine.poker.cards import Cards, rank_letter
from vp_engine.text import counted, quoted, sentence

MOST_MACHINES = len(ascii_uppercase)
_TITLE = "Machines side by side, with perfect play"
_COLUMNS_AT_ONCE = 7
_FEW_DIFFERENCES = 6
_DECIMALS = 6  # No rank may turn on a rounding error.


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


class Compared(WithMeters, kw_only=True):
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
    simple_chart: SimpleChart | None
    name: str | None
    coin: float
    cashback: float
    speed: int
    bankroll: float | None = None


@frozen
class Entrant:
    """A machine on its own terms."""

    request: GameRequest
    selection: Selection
    terms: Terms

    @property
    def heading(self) -> str:
        names = self.terms.name, self.selection.record.machine_name
        return ": ".join(filter(None, dict.fromkeys(names)))


class Compare(MachineQuestion[list[Compared]]):
    """Set machines side by side, and play each with the others' strategies.

    A machine is VARIANT:TABLE, then :LINES and :FEATURE if it has them, and :KEY=VALUE for what a
    feature asks. It may have its own :coin=, :cashback=, :speed= and :meter=, and last a :name=.
    Flags such as --variant and --coin fill in what a machine leaves out. Put first the one that
    you know, to see the holds that differ from its own.

    With --html, it saves the trip pack: a ranking, and each machine's bankroll, glass and chart.
    """

    machines: Annotated[
        tuple[str, ...],
        Parameter(
            "machines",
            "Machines",
            "Put first the one that you know. Your own machines keep their own terms.",
            example="jacks:9-6\nddb:9-6",
            is_required=True,
            is_argument=True,
            repeats=True,
        ),
    ]
    coin: Coin
    cashback: Cashback
    speed: Speed
    meter: Meters
    bet: Bet
    charts: Annotated[
        bool,
        Parameter(
            "switch",
            "Simple charts",
            "Say what each simple chart gives up, which is slow. JSON has it only if you ask.",
            "yes",
            start="no",
        ),
    ]

    is_for_money = names_machines = True
    main: ClassVar[tuple[str, ...]] = ("machines",)
    off_screen: ClassVar[tuple[str, ...]] = ("meter",)
    folds = "List every hold that differs."
    examples = (
        "jacks:9-6 bonus:8-5 ddb:9-6 --coin 25c --cashback 0.3%",
        "jacks:9-6:cashback=0.1% jacks:8-5:meter=2,200 --coin 25c --html trip.html",
        "9/6 8/5 --variant ddb --lines 3",
        "jacks:8-6:10 jacks:8-6:10:ultimate-x",
    )

    @cached_property
    def entrants(self) -> list[Entrant]:
        if len(self.machines) > MOST_MACHINES:
            raise InputError(f"vp compares {MOST_MACHINES} machines at most")
        return list(map(self._entrant, self.machines))

    def answer(self) -> list[Compared]:
        answer = self.alone()
        self.context.preview(Document(_TITLE, list(self._ranking(answer))))
        self.add_borrowing(answer)
        if self.charts and ("charts" in self.given or self.context.wants_words):
            self.context.preview(self.tell(answer))
            self.add_charts(answer)
        return answer

    @cached_property
    def plans(self) -> list[Plan]:
        machines = [draw_machine(entrant.selection) for entrant in self.entrants]
        with self.context.progress("Solving") as report:
            return plans_for(machines, self.bet, report)

    def alone(self) -> list[Compared]:
        """Work out each machine's own figures, which are all that a ranking needs."""
        return list(map(_alone, self.entrants, self.plans))

    def add_borrowing(self, answer: list[Compared]) -> None:
        with self.context.progress("Comparing") as report:
            for compared, found in zip(answer, compare(self.plans, report), strict=True):
                compared.with_strategy_of = list(found.with_strategy_of)
                compared.differs_from = found.known
                compared.differences = list(map(Difference.of, found.differences))

    def add_charts(self, answer: list[Compared]) -> None:
        from vp_engine.charts.machine import MachineCharts  # The ranking need not wait for it.

        with self.context.progress("Making the charts") as report:
            for done, (compared, entrant) in enumerate(zip(answer, self.entrants, strict=True)):
                report(done, len(answer))
                charts = MachineCharts(draw_machine(entrant.selection), self.bet, "simple")
                lines = sum(len(chart.lines) for chart in charts.make_all())
                figures = float(charts.expected_return), float(charts.gives_up)
                compared.simple_chart = SimpleChart(*figures, lines)

    def tell(self, answer: list[Compared]) -> Document:
        lettered = dict(zip(ascii_uppercase, answer, strict=False))
        ranking = self._ranking if self.context.is_command else self._panels
        blocks = [*ranking(answer), *_borrowing(lettered)]
        for letter, compared in list(lettered.items())[1:]:
            blocks += _changes(letter, compared)
        rows = [
            (letter, _chart_words(it.simple_chart, it.stake * it.speed))
            for letter, it in lettered.items()
            if it.simple_chart
        ]
        if rows:
            heading = "With its own simple chart, in place of perfect play"
            blocks.append(Section(heading, [Grid((), rows, "<<")]))
        return Document(_TITLE, blocks, bet=self.bet)

    def links_to(self, entrant: Entrant) -> Links:
        machine = self.context.name_of(entrant.selection.record)
        return Links(next_steps(self.context.registry, machine, self.bet, entrant.request.terms))

    def _entrant(self, name: str) -> Entrant:
        try:
            request = self.context.request(name, self.request)
            terms = Terms.read(request.terms)
            entrant = Entrant(request, self.context.select(request), terms)
        except InputError as error:
            if name in str(error) or isinstance(error, SeveralMachinesError):
                raise
            raise InputError(f"in {quoted(name)}, {error}") from error
        self.require_bet(entrant.selection, self.bet)
        return entrant

    def _ranking(self, answer: list[Compared]) -> Iterator[Block]:
        lettered = dict(zip(ascii_uppercase, self.entrants, strict=False))
        shared, *own = dict.fromkeys(str(entrant.terms) for entrant in self.entrants)
        names = [
            (letter, f"{it.heading}; {it.terms}" if own else it.heading)
            for letter, it in lettered.items()
        ]
        yield Grid((), names, "<<")
        rows = [
            (
                ascii_uppercase[place],
                percent(it.expected_return),
                f"{it.variance:,.2f}",
                dollars(it.stake),
                dollars(it.hourly, signed=True),
            )
            for place in ranked(answer)
            for it in [answer[place]]
        ]
        blocks: list[Block] = [Grid(("", "Return", "Variance", "A hand", "An hour"), rows, "<>>>>")]
        if any(it.lines > 1 for it in answer):
            several = "With several lines, the variance is of one line, played beside the others."
            blocks.append(words(several, tone="soft"))
        for letter, entrant in lettered.items():
            facts = small_print(entrant.selection.record)
            blocks += (words(f"{letter}: ", *it.text, tone="soft") for it in facts)
        yield Section("The best hour first" + ("" if own else f", at {shared}"), blocks)

    def _panels(self, answer: list[Compared]) -> Iterator[Block]:
        """On a screen each machine has a panel, the best hour first."""
        for place in ranked(answer):
            it, entrant = answer[place], self.entrants[place]
            figures = [
                Figure(dollars(it.hourly, signed=True), "an hour"),
                Figure(percent(it.expected_return, 2), "return"),
            ]
            terms = f"{dollars(it.stake)} a hand, at {entrant.terms}. Variance {it.variance:,.1f}."
            facts = small_print(entrant.selection.record)
            yield Section(
                f"{ascii_uppercase[place]}. {entrant.heading}",
                [
                    Figures(figures),
                    words(terms, tone="soft"),
                    *([Details("What this rests on", [*facts])] if facts else []),
                    self.links_to(entrant),
                ],
            )


def ranked(answer: Sequence[Compared]) -> list[int]:
    """List the machines' places, from the one whose hour makes most to that which costs most."""
    return sorted(range(len(answer)), key=lambda place: -round(answer[place].hourly, _DECIMALS))


def _alone(entrant: Entrant, plan: Plan) -> Compared:
    record, terms = entrant.selection.record, entrant.terms
    return Compared(
        variant=record.variant,
        paytable=record.options.get("paytable"),
        lines=record.lines,
        feature=record.feature.name if record.feature else None,
        title=record.machine_name,
        expected_return=float(plan.expected_return),
        variance=plan.variance,
        stake=float(plan.stake * terms.coin),
        hourly=plan.expected_gain(terms.cashback, terms.speed) * terms.coin,
        with_strategy_of=[],
        differs_from=None,
        differences=[],
        simple_chart=None,
        name=terms.name or None,
        coin=float(terms.coin),
        cashback=float(terms.cashback),
        speed=terms.speed,
    ).with_meters(record)


def _changes(letter: str, compared: Compared) -> Iterator[Block]:
    def cost(share: float) -> str:
        hourly = dollars(share * compared.stake * compared.speed)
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

    everything = Items(list(map(item, found)))
    largest = nlargest(_FEW_DIFFERENCES, found, key=lambda it: it.gain)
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
