"""`vp simulate`."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click
from attrs import frozen

from vp_cli.shell.console import columns, say, say_json, shell_word, warn, wrapped
from vp_cli.shell.options import Count, UserPath, bet_option, game_command, json_option, require_bet
from vp_cli.shell.plots import Series, plot
from vp_cli.shell.progress import progress
from vp_cli.words import voice
from vp_cli.words.figures import percent
from vp_engine.draw.game import DrawGame
from vp_engine.errors import InputError
from vp_engine.game.variant import Selection
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.text import counted, printable

if TYPE_CHECKING:
    from vp_engine.analysis.simulation import Simulation
    from vp_engine.analysis.solver import Analysis, Strategy

MOST_HANDS = 10**12
PERFECT = "perfect"


@frozen
class _Plan:
    """How to play. For draw poker, `exact` is what playing so should give."""

    selection: Selection
    bet: int
    level: str
    strategy: "Strategy | None" = None
    exact: "Analysis | None" = None


@game_command
@click.option(
    "--hands", type=Count(1, MOST_HANDS), metavar="N", required=True, help="How many to play."
)
@click.option("--seed", type=int, metavar="N", help="Deal the same cards every time.")
@click.option(
    "--strategy",
    "level",
    type=click.Choice([PERFECT, "basic", "simple"], case_sensitive=False),
    default=PERFECT,
    help="In draw poker: play perfectly (the default), or follow that level of `vp chart`.",
)
@click.option("--log", "path", type=UserPath(), help="Save every hand in this new log.")
@bet_option
@json_option
def simulate(
    request: GameRequest,
    hands: int,
    seed: int | None,
    level: str,
    path: Path | None,
    bet: int,
    as_json: bool,
) -> None:
    """Have vp play many hands by itself, and compare its return with the exact one.

    In stud it bets --bet when a win is likelier than a loss, and otherwise 1.

    \b
    Examples:
      vp simulate --paytable 9-6 --hands 1,000,000
      vp simulate --variant stud --hands 500 --seed 7 --log stud.log
    """
    selection = request.select()
    require_bet(selection, bet)
    plan = _plan(selection, bet, level)
    if isinstance(selection.game, DrawGame) and path is None:
        from vp_engine.analysis.simulation import simulate_draw

        with progress("Playing") as report:
            run = simulate_draw(selection.game, hands, bet, seed, plan.strategy, report)
    else:
        run = _through_session(request.registry, plan, hands, seed, path)
    if as_json:
        say_json(_fields(run, plan.exact))
        return
    say(*_report(plan, run))
    if path:
        say("", f"To see every hand: vp replay {shell_word(path)}")


def _plan(selection: Selection, bet: int, level: str) -> _Plan:
    game = selection.game
    if not isinstance(game, DrawGame):
        if level != PERFECT:
            raise InputError(f"--strategy is for draw poker, and {selection.record.variant} is not")
        return _Plan(selection, bet, level)
    from vp_engine.analysis.solver import solver_for

    solver = solver_for(game, bet)
    if level == PERFECT:
        with progress("Solving") as report:
            return _Plan(selection, bet, level, exact=solver.analysis(report))
    from vp_engine.analysis.charts import build_chart

    with progress("Making the chart") as report:
        chart = build_chart(game, bet, level, report)
    deals, weights = solver.deal_classes()
    exact = solver.outcomes(deals, chart.choose(deals), weights)
    return _Plan(selection, bet, level, chart.choose, exact)


def _through_session(
    registry: Registry, plan: _Plan, hands: int, seed: int | None, path: Path | None
) -> "Simulation":
    from vp_engine.analysis.autoplay import AutoPlayer
    from vp_engine.log.writer import LogWriter
    from vp_engine.session import Session

    writer = LogWriter.new(path, durable=False) if path else nullcontext()
    with writer as log, progress("Playing") as report:
        session = Session.start(log, registry, plan.selection, player="Simulation", seed=seed)
        player = AutoPlayer(session, plan.bet, plan.strategy)
        run = player.play(hands, report)
    if not plan.exact and not player.used_odds:
        warn(
            f"vp has no strategy for {plan.selection.record.variant}, so it made the same bet "
            "each time, kept its cards, and took the first action that it could afford."
        )
    return run


def _fields(run: "Simulation", exact: "Analysis | None") -> dict[str, object]:
    return {
        "hands": run.hands,
        "return": run.actual_return,
        "interval": run.interval(exact.variance if exact else None),
        "exact_return": float(exact.expected_return) if exact else None,
        "staked": run.staked,
        "paid": run.paid,
    }


def _report(plan: _Plan, run: "Simulation") -> list[str]:
    exact = plan.exact
    low, high = run.interval(exact.variance if exact else None)
    rows = [
        ("Return", percent(run.actual_return)),
        ("95% confidence interval", f"{percent(low)} to {percent(high)}"),
    ]
    hands, balances = zip(*run.path, strict=True)
    lines = [Series(hands, balances, "this run" if exact else "")]
    heading = f"{counted(run.hands, 'hand')} of {printable(voice.game_name(plan.selection.record))}"
    if exact:
        how = "perfect play" if plan.level == PERFECT else f"the {plan.level} chart"
        heading += f", betting {voice.coins(plan.bet)}, with {how}"
        rows.append(("Exact return", percent(exact.expected_return)))
        expected = float(run.staked * (exact.expected_return - 1))
        lines.append(Series((0, run.hands), (0, expected), "on average"))
    rows.append(("Result", f"{voice.standing(run.paid - run.staked)}, on {run.staked:,} bet"))
    picture = plot(*lines, title="Balance, in coins up or down", x_label="Hands")
    return [wrapped(heading), "", *columns(rows, "<<"), "", picture]
