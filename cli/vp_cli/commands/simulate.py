"""`vp simulate`."""

from contextlib import nullcontext
from pathlib import Path

import click
from attrs import frozen

from vp_app.results.simulate import simulate_result
from vp_app.words import voice
from vp_app.words.figures import percent
from vp_app.words.stakes import staking
from vp_cli.shell.console import columns, say, say_json, shell_word, warn, wrapped
from vp_cli.shell.options import Count, UserPath, bet_option, game_command, json_option, require_bet
from vp_cli.shell.plots import Series, plot
from vp_cli.shell.progress import progress
from vp_cli.shell.strategy import PERFECT, policy_for, strategy_option, strategy_words
from vp_engine.errors import InputError
from vp_engine.game.variant import Selection
from vp_engine.log.writer import LogWriter
from vp_engine.planning.autoplay import AutoPlayer
from vp_engine.planning.simulation import simulate_machine
from vp_engine.planning.tally import Simulation
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.session import Session
from vp_engine.solver.machines.play import Play
from vp_engine.solver.machines.solution import Policy, solution_for
from vp_engine.text import counted

MOST_HANDS = 10**12


@frozen
class _Plan:
    """How to play. For draw poker, `expected` is what playing so should give."""

    selection: Selection
    bet: int
    level: str
    policy: Policy | None = None
    expected: Play | None = None


@game_command
@click.option(
    "--hands", type=Count(1, MOST_HANDS), metavar="N", required=True, help="How many to play."
)
@click.option("--seed", type=int, metavar="N", help="Deal the same cards every time.")
@strategy_option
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
      vp simulate --lines 10 --feature ultimate-x --hands 100,000
      vp simulate --variant stud --hands 500 --seed 7 --log stud.log
    """
    selection = request.select()
    require_bet(selection, bet)
    plan = _plan(selection, bet, level)
    if (machine := selection.game.machine) and path is None:
        with progress("Playing") as report:
            run = simulate_machine(machine, hands, bet, seed, plan.policy, report)
    else:
        run = _through_session(request.registry, plan, hands, seed, path)
    if as_json:
        say_json(simulate_result(run, plan.expected))
        return
    say(*_report(plan, run))
    if path:
        say("", f"To see every hand: vp replay {shell_word(path)}")


def _plan(selection: Selection, bet: int, level: str) -> _Plan:
    if (machine := selection.game.machine) is None:
        if level != PERFECT:
            raise InputError(f"--strategy is for draw poker, and {selection.record.variant} is not")
        return _Plan(selection, bet, level)
    solution, policy = solution_for(machine, bet), policy_for(machine, bet, level)
    with progress("Solving") as report:
        expected = solution.following(policy, report)
    return _Plan(selection, bet, level, policy, expected)


def _through_session(
    registry: Registry, plan: _Plan, hands: int, seed: int | None, path: Path | None
) -> Simulation:
    writer = LogWriter.new(path, durable=False) if path else nullcontext()
    with writer as log, progress("Playing") as report:
        session = Session.start(log, registry, plan.selection, player="Simulation", seed=seed)
        player = AutoPlayer(session, plan.bet, plan.policy)
        run = player.play(hands, report)
    if not plan.expected and not player.used_odds:
        warn(
            f"vp has no strategy for {plan.selection.record.variant}, so it made the same bet "
            "each time, kept its cards, and took the first action that it could afford."
        )
    return run


def _report(plan: _Plan, run: Simulation) -> list[str]:
    result = simulate_result(run, plan.expected)
    rows = [("Return", percent(result["return"]))]
    if result["interval"]:
        rows.append(("95% confidence interval", " to ".join(map(percent, result["interval"]))))
    hands, balances = zip(*run.path, strict=True)
    lines = [Series(hands, balances, "this run" if plan.expected else "")]
    heading = f"{counted(run.hands, 'hand')} of {plan.selection.record.machine_name}"
    if machine := plan.selection.game.machine:
        heading += f", {staking(machine, plan.bet)}, with {strategy_words(plan.level)}"
        if machine.feature and machine.feature.ladder:
            heading += ". Each stage counts as a hand."
        rows.append(("Exact return", percent(result["exact_return"])))
        average = run.staked * (result["exact_return"] - 1)
        lines.append(Series((0, run.hands), (0, average), "on average"))
    rows.append(("Result", f"{voice.standing(run.paid - run.staked)}, on {run.staked:,} staked"))
    picture = plot(*lines, title="Balance, in coins up or down", x_label="Hands")
    return [wrapped(heading), "", *columns(rows, "<<"), "", picture]
