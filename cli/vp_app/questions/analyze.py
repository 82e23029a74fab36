"""What does a machine return under perfect play?"""

from collections.abc import Iterator
from math import sqrt

from msgspec import field, structs

from vp_app.document import Block, Cell, Document, Figure, Figures, Grid, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import Bet, MeterCoin, Meters, Multipliers
from vp_app.questions.small_print import WithMeters, small_print
from vp_app.words.figures import one_in, pay_per_coin, percent, staking
from vp_engine.errors import InputError
from vp_engine.plugins.meters import is_multiplied
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import carried_for
from vp_engine.text import counted


class Analysis(WithMeters):
    """A machine's figures, and the worth of any multipliers that wait on it."""

    expected_return: float = field(name="return")
    variance: float
    deal_variance: float | None
    hands: dict[str, float]
    contributions: dict[str, float]
    exact: str | None
    stake: int
    bracket: tuple[float, float] | None = None
    multipliers: int | None = None
    worth: float | None = None
    play_off: float | None = None


class Analyze(MachineQuestion[Analysis]):
    """Work out exactly what a machine returns, and how often each row comes, in perfect play.

    With --multipliers, also say what those are worth if you find them left on the screen.
    """

    multipliers: Multipliers
    meter: Meters
    coin: MeterCoin
    bet: Bet

    examples = (
        "--paytable 9-6",
        "--variant deuces --paytable 800-200-25-15-9-5-3-2-2-1",
        "--paytable 8-5 --coin 25c --meter 2,200",
        "--paytable 8-6 --feature ultimate-x --multipliers 1,1,12",
    )

    def answer(self) -> Analysis:
        self.take_lines_from(self.multipliers)
        machine = self.machine
        self.require_bet(self.selection, self.bet)
        if self.multipliers and machine.feature and machine.feature.ladder:
            raise InputError(f"{machine.feature.title} has stages, and no multipliers to play off")
        carried = carried_for(machine, self.multipliers) if self.multipliers else None
        with self.context.progress("Solving") as report:
            solution = solution_for(machine, self.bet)
            solver = solution.solver
            run = solver.analysis(report) if machine.is_plain else solution.long_run(report)
        analysis = Analysis(
            expected_return=float(solution.expected_return),
            variance=float(run.variance),
            deal_variance=(solver if machine.is_plain else solution.long_run()).deal_variance,
            hands={outcome.row: float(outcome.probability) for outcome in run.outcomes},
            contributions={outcome.row: float(outcome.contribution) for outcome in run.outcomes},
            exact=str(solution.expected_return) if solution.is_exact else None,
            stake=machine.stake(self.bet),
            bracket=None if solution.is_exact else solution.long_run().bracket,
        ).with_meters(self.record)
        if carried is None:
            return analysis
        total = sum(machine.multipliers(carried))
        rate = solver.expected_return * total / machine.lines
        play_off = None if machine.feature and machine.feature.has_queues else float(rate)
        worth = float(solution.worth(carried))
        return structs.replace(analysis, multipliers=total, worth=worth, play_off=play_off)

    def tell(self, answer: Analysis) -> Document:
        rate = answer.expected_return
        edge = f"an edge of {percent(abs(rate - 1))} to {'you' if rate > 1 else 'the house'}"
        return self.document(
            f"{self.record.machine_name}, {staking(self.machine, self.bet)}, with perfect play",
            self.bet,
            Figures(
                [Figure(percent(rate), "return"), Figure(f"{answer.variance:,.2f}", "variance")]
            ),
            self._rows(answer),
            *small_print(self.record),
            words(
                f"Return: {percent(rate)} ({'a fair game' if rate == 1 else edge})", tone="strong"
            ),
            *self._variance(answer),
            *self._waiting(answer),
        )

    def _rows(self, answer: Analysis) -> Grid:
        pays = [(pay.label, pay_per_coin(pay, self.bet)) for pay in self.machine.game.pays]
        figures = answer.hands.values(), answer.contributions.values()
        rows: list[tuple[Cell, ...]] = [
            (*pay, percent(chance, 6), one_in(chance), percent(part))
            for pay, chance, part in zip([*pays, ("Nothing", "0")], *figures, strict=True)
        ]
        return Grid(("Hand", "Pays", "Probability", "How often", "Return"), rows, "<>><>")

    def _variance(self, answer: Analysis) -> Iterator[Block]:
        machine, feature, variance = self.machine, self.machine.feature, answer.variance
        unit = "stakes" if feature else "bets"
        unit += " a line" if machine.lines > 1 else "" if feature else " a hand"
        yield words(
            f"Variance: {variance:,.4f} (a standard deviation of {sqrt(variance):,.2f} {unit})"
        )
        if not machine.is_plain:
            coins = sqrt(variance / machine.lines) * answer.stake
            whole = "game" if feature and feature.ladder else "deal"
            rows = ", and each row's includes its multipliers" * is_multiplied(machine)
            counts = f" The return counts the whole stake{rows}."
            spread = f"A whole {whole} has a standard deviation of {coins:,.1f} coins."
            yield words(spread + (counts if feature else ""))

    def _waiting(self, answer: Analysis) -> Iterator[Block]:
        if (rate := answer.play_off) is None:
            if answer.worth is not None:
                yield words(
                    f"Those multipliers are worth {answer.worth:,.2f} coins to someone who plays "
                    "on with the feature."
                )
            return
        lines = self.machine.lines
        gain = (rate - 1) * self.bet * lines
        yield words(
            f"Multipliers that add up to {answer.multipliers:,} on {counted(lines, 'line')} are "
            f"worth {answer.worth:,.2f} coins to someone who plays on with the feature. Played "
            f"off in one hand at {self.bet} coins a line, earning no new ones, they return "
            f"{percent(rate)}: on average a {'gain' if gain >= 0 else 'loss'} of {abs(gain):,.2f} "
            f"coins on {self.bet * lines:,}."
        )
