"""How does a long run go, beside what it should give?"""

from contextlib import nullcontext
from functools import cached_property
from typing import Annotated

from msgspec import field

from vp_app.document import Block, Curve, Document, Grid, Link, Links, Plot, words
from vp_app.questions.asking import Context, MachineQuestion
from vp_app.questions.parameters import Bet, MeterCoin, Meters, Parameter, Strategy
from vp_app.questions.small_print import WithMeters, small_print
from vp_app.words import voice
from vp_app.words.figures import percent, staking
from vp_engine.charts.machine import charts_for
from vp_engine.draw.game import Machine, machine_of
from vp_engine.errors import InputError
from vp_engine.log.writer import LogWriter
from vp_engine.planning.autoplay import AutoPlayer
from vp_engine.planning.simulation import Simulation, simulate_machine
from vp_engine.session import Session
from vp_engine.solver.machines.solution import Policy, solution_for
from vp_engine.text import counted

MOST_HANDS = 10**12
_PERFECT = "perfect"


class Run(WithMeters):
    """A run's figures. Only draw poker has an exact return."""

    hands: int
    actual_return: float = field(name="return")
    interval: tuple[float, float] | None
    exact_return: float | None
    staked: int
    paid: int


class Simulate(MachineQuestion[Run]):
    """Have vp play many hands by itself, and compare its return with the exact one.

    In stud it bets --bet when a win is likelier than a loss, and otherwise 1.
    """

    hands: Annotated[
        int,
        Parameter(
            "count",
            "Hands",
            "How many to play.",
            example="100,000",
            suggestions=("600", "5,000", "100,000"),
            least=1,
            most=MOST_HANDS,
            is_required=True,
            start="5,000",
        ),
    ]
    seed: Annotated[int | None, Parameter("count", "Seed", "Deal the same cards every time.")]
    strategy: Strategy
    log: Annotated[str | None, Parameter("file", "Log", "Save every hand in this new log.")]
    meter: Meters
    coin: MeterCoin
    bet: Bet

    main = ("hands",)
    examples = (
        "--paytable 9-6 --hands 1,000,000",
        "--lines 10 --feature ultimate-x --hands 100,000",
        "--variant stud --hands 500 --seed 7 --log stud.log",
    )

    @cached_property
    def policy(self) -> Policy | None:
        if machine := machine_of(self.selection.game):
            return policy_for(machine, self.bet, self.strategy, self.context)
        if self.strategy != _PERFECT:
            raise InputError(
                f"{self.called('strategy')} is for draw poker, and {self.record.variant} is not"
            )
        return None

    @cached_property
    def run(self) -> Simulation:
        machine, policy = machine_of(self.selection.game), self.policy
        target = self.context.new_log(self.log) if self.log else nullcontext()
        with target as storage, self.context.progress("Playing") as report:
            if machine and storage is None:
                return simulate_machine(machine, self.hands, self.bet, self.seed, policy, report)
            log = None if storage is None else LogWriter(storage, durable=False)
            session = Session.start(
                log, self.context.registry, self.selection, player="Simulation", seed=self.seed
            )
            player = AutoPlayer(session, self.bet, policy)
            run = player.play(self.hands, report)
            if storage is not None:
                storage.sync()
        if not machine and not player.used_odds:
            self.context.notes.append(
                f"vp has no strategy for {self.record.variant}, so it made the same bet each time, "
                "kept its cards, and took the first action that it could afford."
            )
        return run

    def answer(self) -> Run:
        self.require_bet(self.selection, self.bet)
        expected, policy = None, self.policy
        if machine := machine_of(self.selection.game):
            with self.context.progress("Solving") as report:
                expected = solution_for(machine, self.bet).following(policy, report)
        run, exact = self.run, expected.expected_return if expected else None
        interval = run.interval(expected.hand_variance if expected else None)
        figures = run.hands, run.actual_return, interval, exact, run.staked, run.paid
        return Run(*figures).with_meters(self.record)

    def tell(self, answer: Run) -> Document:
        title = f"{counted(answer.hands, 'hand')} of {self.record.machine_name}"
        rows = [("Return", percent(answer.actual_return))]
        if answer.interval:
            rows.append(("95% confidence interval", " to ".join(map(percent, answer.interval))))
        hands, balances = map(list, zip(*self.run.path, strict=True))
        curves = [Curve(hands, balances, "" if answer.exact_return is None else "this run")]
        if answer.exact_return is not None:
            title += f", {staking(self.machine, self.bet)}, with {strategy_words(self.strategy)}"
            rows.append(("Exact return", percent(answer.exact_return)))
            average = answer.staked * (answer.exact_return - 1)
            curves.append(Curve([0, answer.hands], [0, average], "on average"))
        standing = voice.standing(answer.paid - answer.staked)
        rows.append(("Result", f"{standing}, on {answer.staked:,} staked"))
        blocks: list[Block] = [Grid((), rows, "<<"), *small_print(self.record)]
        if self.record.feature and self.record.feature.ladder:
            blocks.append(words("Each stage counts as a hand.", tone="soft"))
        blocks.append(Plot("Balance, in coins up or down", curves, "Hands"))
        if self.log:
            blocks.append(Links([Link("See every hand", "replay")]))
        return self.document(title, self.bet, *blocks)


def policy_for(machine: Machine, bet: int, strategy: str, context: Context) -> Policy | None:
    """Make the charts of a level, and return play by them. Perfect play needs none."""
    if strategy == _PERFECT:
        return None
    charts = charts_for(machine, bet, strategy)
    with context.progress("Making the chart") as report:
        charts.make_all(report)
    return lambda carried, roll: charts.chart_at(carried, roll).choose


def strategy_words(strategy: str) -> str:
    """Return "perfect play" or "the simple chart"."""
    return "perfect play" if strategy == _PERFECT else f"the {strategy} chart"
