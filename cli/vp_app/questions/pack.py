"""What do I take to the casino? `vp compare --html` asks this."""

from collections.abc import Iterator
from contextlib import nullcontext
from fractions import Fraction
from functools import cached_property
from typing import Annotated, NamedTuple, get_args

from msgspec import structs

from vp_app.document import Block, Document, Grid, Section, words
from vp_app.questions.asking import draw_machine
from vp_app.questions.compare import Compare, Compared, Entrant, ranked
from vp_app.questions.parameters import Parameter, hands_in
from vp_app.questions.small_print import at_reset, small_print
from vp_app.settings import Level
from vp_app.words.figures import dollars, exact_percent, number, percent
from vp_app.words.manual import AWAY_FROM_THE_MACHINE
from vp_engine.draw.variant import DrawVariant
from vp_engine.game.events import FULL_BET, GameChosen, Pay
from vp_engine.glass.amounts import read_risk, spelt
from vp_engine.planning.plan import Plan
from vp_engine.planning.trips import require_hands, require_risk
from vp_engine.solver.progress import no_progress
from vp_engine.text import listed


class _Entry(NamedTuple):
    """A machine as it is played by its chart. Money is in dollars."""

    entrant: Entrant
    hourly: float
    bankroll: Fraction
    is_simulated: bool
    sheets: list[Section]


class Pack(Compare):
    """Rank some machines, and give each one's bankroll, glass and chart."""

    hours: Annotated[Fraction, Parameter("hours", "Hours", "The length of the pack's trip.", "8")]
    risk: Annotated[
        Fraction,
        Parameter("percent", "Risk", "The risk of going broke that the pack allows.", "5%"),
        read_risk,
    ]
    level: Annotated[
        str,
        Parameter(
            "choice",
            "Charts",
            "The detail of the pack's charts.",
            "simple",
            choices=get_args(Level),
        ),
    ]

    is_printable = True
    main = "machines", "hours", "risk"
    off_screen = "charts", "meter"

    def __post_init__(self) -> None:
        require_risk(float(self.risk))
        for entrant in self.entrants:
            require_hands(hands_in(self.hours, entrant.terms.speed, self.called("hours")))

    @cached_property
    def entries(self) -> list[_Entry]:
        entries: list[_Entry] = []
        with self.context.progress("Making the pack") as report:
            for entrant in self.entrants:
                report(len(entries), len(self.entrants))
                entries.append(self._entry(entrant))
        return entries

    def answer(self) -> list[Compared]:
        answer = self.alone()
        if not self.context.wants_words:
            self.add_borrowing(answer)
        for compared, entry in zip(answer, self.entries, strict=True):
            compared.bankroll = float(entry.bankroll)
        if self.charts and "charts" in self.given:
            self.add_charts(answer)
        return answer

    def tell(self, answer: list[Compared]) -> Document:
        order = [(answer[place], self.entries[place]) for place in ranked(answer)]
        glass: list[Block] = []
        for rank, (_, entry) in enumerate(order, 1):
            heading = words(f"{rank}. {entry.entrant.heading}", tone="strong")
            glass += heading, words(self._glass(entry.entrant)), self.links_to(entry.entrant)
        glass.append(words(AWAY_FROM_THE_MACHINE, tone="soft"))
        blocks: list[Block] = [
            Section("The machines, best first", list(self._ranks(order))),
            Section("How to tell each by its glass", glass),
        ]
        for rank, (_, entry) in enumerate(order, 1):
            blocks += (Section(f"{rank}. {it.heading}", it.blocks, True) for it in entry.sheets)
        title = f"Trip pack: {spelt(self.hours)} hour{'s' * (self.hours != 1)} of play"
        return Document(title, blocks, bet=self.bet)

    def gist(self, answer: list[Compared]) -> Document:
        whole = self.tell(answer)
        return Document(whole.title, whole.blocks[:1])

    def _entry(self, entrant: Entrant) -> _Entry:
        """Do all of one machine's work together, while it is the one that is solved."""
        # Every `vp compare` loads this module, and few of them need these.
        from vp_app.questions.chart import Chart
        from vp_app.questions.simulate import policy_for

        # The progress is told for the pack as a whole.
        context = structs.replace(self.context, progress=lambda _: nullcontext(no_progress))
        machine = draw_machine(entrant.selection)
        values = {"level": self.level} | ({} if self.bet == FULL_BET else {"bet": str(self.bet)})
        chart = Chart.read(context, values, entrant.request)
        chart.selection = entrant.selection  # By itself it would take a game's house table.
        sheets = chart.sheets(chart.answer(), entrant.heading)
        plan = Plan(machine, self.bet, policy_for(machine, self.bet, self.level, context))
        _, coin, cashback, speed = entrant.terms
        hands = hands_in(self.hours, speed, self.called("hours"))
        needed = plan.bankroll_for(float(self.risk), hands, no_progress)
        hourly = plan.expected_gain(cashback, speed) * coin
        return _Entry(entrant, hourly, needed.coins * coin, bool(needed.interval), sheets)

    def _ranks(self, order: list[tuple[Compared, _Entry]]) -> Iterator[Block]:
        rows = [
            (
                f"{rank}. {entry.entrant.terms.name or compared.title}",
                dollars(compared.stake),
                percent(compared.expected_return, 2),
                dollars(compared.hourly, signed=True),
                dollars(entry.hourly, signed=True),
                "about " * entry.is_simulated + dollars(entry.bankroll),
            )
            for rank, (compared, entry) in enumerate(order, 1)
        ]
        header = "", "A hand", "Return", "An hour", "By its chart", "Bankroll"
        yield Grid(header, rows, "<>>>>>")
        simulated = any(entry.is_simulated for _, entry in order)
        about = ' One that says "about" comes from simulated trips.' * simulated
        yield words(
            "The return and the hour are with perfect play; an hour includes cash back. Each "
            f"bankroll is for the whole trip on that machine, played by its {self.level} chart, "
            f"with a {exact_percent(self.risk)} risk of going broke." + about,
            tone="soft",
        )

    def _glass(self, entrant: Entrant) -> str:
        record = at_reset(self.context.registry, entrant.selection).record.base
        others = [at_reset(self.context.registry, it.selection).record.base for it in self.entrants]
        signs = (
            f"{pay.label} pays {pay.five_coins:,} ({number(float(pay.per_coin))} a coin)"
            for pay in _telling_pays(self.context.registry[record.variant], record, others)
        )
        facts = (str(*it.text) for it in small_print(entrant.selection.record))
        return " ".join((f"For five coins, {listed(signs)}. {entrant.terms}.", *facts))


def _telling_pays(variant: object, record: GameChosen, others: list[GameChosen]) -> list[Pay]:
    """Choose the pays that players quote, and enough more to rule out the game's other tables."""
    tables = [it.pays for it in others if it.variant == record.variant]
    rows: set[str] = set()
    if isinstance(variant, DrawVariant):
        tables += (variant.pays_of(table) for table in variant.tables if table.casino)
        rows.update(min(variant.shorthand, key=len, default="").split("/"))
    ours = {(pay.row, pay.five_coins) for pay in record.pays}
    differing = [{row for row, _ in ours - {(p.row, p.five_coins) for p in it}} for it in tables]
    while differing := [each for each in differing if each and not each & rows]:
        rows.add(max(record.pays, key=lambda pay: sum(pay.row in it for it in differing)).row)
    return [pay for pay in record.pays if pay.row in rows] or list(record.pays)
