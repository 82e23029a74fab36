"""`vp analyze`."""

from math import sqrt
from typing import Any

from vp_app.results.analyze import analyze_result
from vp_app.words import voice
from vp_app.words.figures import one_in, percent
from vp_app.words.stakes import staking
from vp_cli.shell.console import columns, say, say_json, styled, wrapped
from vp_cli.shell.hand_input import multipliers_option, on_lines_of
from vp_cli.shell.options import bet_option, game_command, json_option, require_machine
from vp_cli.shell.progress import progress
from vp_engine.errors import InputError
from vp_engine.game.machine import Machine
from vp_engine.plugins.request import GameRequest
from vp_engine.solver.problems import carried_for
from vp_engine.text import counted


@game_command
@multipliers_option
@bet_option
@json_option
def analyze(request: GameRequest, multipliers: tuple[int, ...], bet: int, as_json: bool) -> None:
    """Work out exactly what a machine returns, and how often each row comes, in perfect play.

    With --multipliers, also say what those are worth if you find them left on the screen.

    \b
    Examples:
      vp analyze --paytable 9-6
      vp analyze --variant deuces --paytable 800-200-25-15-9-5-3-2-2-1
      vp analyze --paytable 8-6 --feature ultimate-x --multipliers 1,1,12
    """
    selection = on_lines_of(multipliers, request).select()
    machine = require_machine(selection, bet)
    if multipliers and machine.feature and machine.feature.ladder:
        raise InputError(f"{machine.feature.title} has stages, and no multipliers to play off")
    carried = carried_for(machine, multipliers) if multipliers else None
    with progress("Solving") as report:
        result = analyze_result(machine, bet, carried, report)
    if as_json:
        say_json(result)
        return
    say(
        wrapped(f"{selection.record.machine_name}, {staking(machine, bet)}, with perfect play"),
        "",
        *_table(machine, bet, result),
        "",
        styled(f"Return: {percent(result['return'])}", bold=True) + f" ({_edge(result['return'])})",
        *_variance(machine, bet, result),
    )
    if carried:
        say("", wrapped(_waiting(machine, bet, result)))


def _table(machine: Machine, bet: int, result: dict[str, Any]) -> list[str]:
    names = [(pay.label, f"{pay.at(bet):,}") for pay in machine.game.pays] + [("Nothing", "0")]
    figures = zip(names, result["hands"].values(), result["contributions"].values(), strict=True)
    rows = [
        (*name, percent(chance, 6), one_in(chance), percent(part)) for name, chance, part in figures
    ]
    return columns([("Hand", "Pays", "Probability", "How often", "Return"), *rows], "<>><>")


def _edge(rate: float) -> str:
    if rate == 1:
        return "a fair game"
    return f"an edge of {percent(abs(rate - 1))} to {'you' if rate > 1 else 'the house'}"


def _variance(machine: Machine, bet: int, result: dict[str, Any]) -> list[str]:
    variance, lines = result["variance"], machine.lines
    if machine.is_plain:
        spread = f"{sqrt(variance):,.2f} bets a hand"
        return [f"Variance: {variance:,.4f} (a standard deviation of {spread})"]
    coins = sqrt(variance / lines) * machine.stake(bet)
    whole = "game" if machine.feature and machine.feature.ladder else "deal"
    notes = [f"A whole {whole} has a standard deviation of {coins:,.1f} coins."]
    if machine.feature:
        notes.append("The return counts the whole stake, and each row's includes its multipliers.")
    unit = f"{'stakes' if machine.feature else 'bets'}{' a line' if lines > 1 else ''}"
    spread = f"a standard deviation of {sqrt(variance):,.2f} {unit}"
    return [f"Variance: {variance:,.4f} ({spread})", wrapped(" ".join(notes))]


def _waiting(machine: Machine, bet: int, result: dict[str, Any]) -> str:
    rate, stake = result["play_off"], bet * machine.lines
    gain = (rate - 1) * stake
    return (
        f"Multipliers that add up to {result['multipliers']:,} on {counted(machine.lines, 'line')} "
        f"are worth {result['worth']:,.2f} coins to someone who plays on with the feature. Played "
        f"off in one hand at {voice.coins(bet)} a line, earning no new ones, they return "
        f"{percent(rate)}: on average a {'gain' if gain >= 0 else 'loss'} of {abs(gain):,.2f} "
        f"coins on {stake:,}."
    )
