"""Am I ready to play this machine?"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

from attrs import asdict
from msgspec import Struct, convert

from vp_app.document import Block, Document, Figure, Figures, Grid, Link, Shares, sections, words
from vp_app.presenter.drill_plan import plan_drills, readiness_of
from vp_app.presenter.intents import DrillOptions
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import Coin, Log, Parameter, Speed
from vp_app.words.advice import beats
from vp_app.words.drills import progress_sentences, score, share
from vp_app.words.figures import Pace, whole_percent
from vp_app.words.voice import day_of
from vp_engine.coaching.drills.learning import LEARNT, TestScore
from vp_engine.coaching.drills.readiness import Readiness, TopicScore, readiness
from vp_engine.draw.variant import DrawVariant
from vp_engine.poker.cards import Cards
from vp_engine.text import counted

MOST_TESTS = 10
_MOST_LEAKS = 8


class LineScore(Struct):
    """The drills on a chart line or, with no number, on a kind of hold."""

    number: str | None
    name: str
    status: str
    asked: int
    right: int
    streak: int


class Mistake(Struct):
    """A rule that is still to learn."""

    best: str
    chosen: str
    times: int
    streak: int
    dealt: Cards
    hourly_cost: float


class Test(Struct):
    """A finished test."""

    variant: str
    table: str
    hands: int
    right: int
    chart: str | None
    focus: str | None
    tolerance: str | None
    time: str

    @classmethod
    def of(cls, test: TestScore) -> Self:
        return convert(asdict(test.event, recurse=False) | {"time": test.time}, cls)


class Standing(Struct):
    """What is learnt, the mistakes that remain with their cost in dollars, and the tests."""

    variant: str
    options: dict[str, str]
    bet: int
    chart: str | None
    lines: list[LineScore]
    mistakes: list[Mistake]
    hourly_cost: float
    chart_hourly_cost: float
    tests: list[Test]

    @classmethod
    def of(cls, ready: Readiness, pace: Pace) -> Self:
        lessons = ((leak.lesson, pace.in_dollars(leak.cost)) for leak in ready.leaks)
        return cls(
            variant=ready.record.variant,
            options=ready.record.choices,
            bet=ready.bet,
            chart=ready.chart,
            lines=[
                LineScore(it.number, it.name, it.status, **asdict(it.score)) for it in ready.lines
            ],
            mistakes=[
                Mistake(it.best, it.chosen, it.misses, it.streak, it.latest.cards, cost)
                for it, cost in lessons
            ],
            hourly_cost=pace.in_dollars(ready.cost),
            chart_hourly_cost=pace.in_dollars(ready.chart_cost),
            tests=list(map(Test.of, ready.tests)),
        )


class Progress(MachineQuestion[Standing]):
    """Show what you have learnt of a machine's strategy, and what your mistakes still cost.

    It is for the game that you last drilled, unless you name another.
    """

    log: Log
    chart: Annotated[
        Literal["simple", "basic", "perfect"] | None,
        Parameter(
            "choice",
            "Judge by",
            "Go by a chart or by perfect play, instead of as you last drilled.",
            choices=("simple", "basic", "perfect"),
        ),
    ]
    coin: Coin
    speed: Speed

    keeps_learning = True
    examples = ("--coin 25c", "--paytable 9-6 --chart simple")

    @cached_property
    def ready(self) -> Readiness:
        context, request = self.context, self.request
        options = DrillOptions(chart=None if self.chart == "perfect" else self.chart)
        record = None if request.is_explicit else context.playing
        if record and not isinstance(context.registry.find(record.variant), DrawVariant):
            record = None
        with context.history(self.log) as history, context.progress("Getting ready") as report:
            plan = plan_drills(history, context.stash, request, options, report, record=record)
        self.context.notes += plan.notices
        is_perfect = self.chart == "perfect"
        return readiness(plan.learning, plan.syllabus) if is_perfect else readiness_of(plan)

    def answer(self) -> Standing:
        return Standing.of(self.ready, Pace(self.coin, self.speed))

    def tell(self, answer: Standing) -> Document:
        machine = self.context.name_of(self.ready.record)
        return tell_progress(self.ready, Pace(self.coin, self.speed), machine)


def tell_progress(ready: Readiness, pace: Pace, machine: str = "") -> Document:
    """Lay out all that is known of the progress with one machine."""
    learnt = f"{len(ready.with_status('learnt'))} of {len(ready.lines)}"
    figures = [
        Figure(learnt, "lines learnt" if ready.chart else "kinds of hold learnt"),
        *(Figure(whole_percent(share(test)), "in the last test") for test in ready.tests[-1:]),
        Figure(pace.hourly(ready.cost), "an hour in mistakes"),
    ]
    opening = " ".join(progress_sentences(ready, pace)) or "You have not drilled this game yet."
    blocks = [Figures(figures)] if ready.lines else []
    return Document(
        f"Progress in {ready.record.machine_name}",
        [words(opening), *blocks, *progress_sections(ready, pace, machine)],
        machine,
        ready.bet,
    )


def progress_sections(ready: Readiness, pace: Pace, machine: str) -> list[Block]:
    """Lay out the progress with one machine."""
    heading = f"Lines of the {ready.chart} chart" if ready.chart else "Kinds of hold"
    return sections(
        (heading, _lines(ready, machine)),
        ("Mistakes to unlearn", _leaks(ready, pace)),
        ("Tests", _tests(ready.tests[-MOST_TESTS:])),
    )


def _lines(ready: Readiness, machine: str) -> Iterator[Block]:
    if not ready.lines:
        return
    if ready.chart:
        rows = [(line.number or "", *_standing(line)) for line in ready.lines]
        links: list[Link | None] = [
            Link("Drill this line", "drill", machine, {"chart": ready.chart, "focus": row[0]})
            for row in rows
        ]
        yield Grid(("Line", "Hold", "Right", "Status"), rows, "><><", links=links)
    else:
        yield Grid(("Best hold", "Right", "Status"), list(map(_standing, ready.lines)), "<><")
    yield words(f"It takes {LEARNT} right answers in a row to learn one.", tone="soft")


def _standing(line: TopicScore) -> tuple[str, ...]:
    right = f"{line.score.right:,}/{line.score.asked:,}" if line.score.asked else "-"
    return line.name, right, line.status


def _leaks(ready: Readiness, pace: Pace) -> Iterator[Block]:
    kinds = [(beats(e.lesson.best, e.lesson.chosen), e.lesson.misses, e.cost) for e in ready.leaks]
    if rest := kinds[_MOST_LEAKS:]:
        misses, cost = sum(each[1] for each in rest), sum(each[2] for each in rest)
        kinds[_MOST_LEAKS:] = [(counted(len(rest), "other rule"), misses, cost)]
    if rows := [(rule, f"{misses:,}", pace.hourly(cost)) for rule, misses, cost in kinds]:
        yield Grid(("The rule", "Missed", "An hour"), rows, "<>>")


def _tests(tests: Sequence[TestScore]) -> Iterator[Block]:
    if len(tests) > 1:
        yield Shares("Right in each test", [(day_of(test.time)[5:], share(test)) for test in tests])
    if rows := [(day_of(test.time), _marking(test), score(test)) for test in tests]:
        yield Grid(("Date", "Marked by", "Right"), rows, "<<>")


def _marking(test: TestScore) -> str:
    event = test.event
    words = f"the {event.chart} chart" if event.chart else "perfect play"
    words += ", on one line" if event.focus else ""
    return words + (f", forgiving {event.tolerance} coins" if event.tolerance else "")
