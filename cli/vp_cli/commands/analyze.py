"""`vp analyze`."""

from math import sqrt
from typing import TYPE_CHECKING

from vp_cli.shell.console import columns, say, say_json, styled
from vp_cli.shell.options import bet_option, game_command, json_option, require_draw_game
from vp_cli.shell.progress import progress
from vp_cli.words import voice
from vp_cli.words.figures import one_in, percent
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable

if TYPE_CHECKING:
    from vp_engine.analysis.solver import Analysis


@game_command
@bet_option
@json_option
def analyze(request: GameRequest, bet: int, as_json: bool) -> None:
    """Work out exactly what a pay table returns, and how often each row comes, in perfect play.

    \b
    Examples:
      vp analyze --paytable 9-6
      vp analyze --variant deuces --paytable 800-200-25-15-9-5-3-2-2-1
    """
    selection = request.select()
    game = require_draw_game(selection, bet)
    from vp_engine.analysis.solver import solver_for

    with progress("Solving") as report:
        analysis = solver_for(game, bet).analysis(report)
    if as_json:
        say_json(_fields(analysis))
        return
    labels = [*(printable(pay.label) for pay in game.pays), "Nothing"]
    variance = float(analysis.variance)
    say(
        f"{printable(voice.game_name(selection.record))}, betting {voice.coins(bet)}, "
        "with perfect play",
        "",
        *_table(analysis, labels),
        "",
        styled(f"Return: {percent(analysis.expected_return)}", bold=True) + f" ({_edge(analysis)})",
        f"Variance: {variance:,.4f} (a standard deviation of {sqrt(variance):,.2f} bets a hand)",
    )


def _fields(analysis: "Analysis") -> dict[str, object]:
    return {
        "return": float(analysis.expected_return),
        "variance": float(analysis.variance),
        "hands": {row: float(chance) for row, chance in analysis.probabilities.items()},
        "exact": str(analysis.expected_return),
    }


def _table(analysis: "Analysis", labels: list[str]) -> list[str]:
    rows = [
        (
            label,
            f"{outcome.pay:,}",
            percent(outcome.probability, 6),
            one_in(outcome.probability),
            percent(outcome.contribution),
        )
        for label, outcome in zip(labels, analysis.outcomes, strict=True)
    ]
    return columns([("Hand", "Pays", "Probability", "How often", "Return"), *rows], "<>><>")


def _edge(analysis: "Analysis") -> str:
    edge = analysis.expected_return - 1
    if not edge:
        return "a fair game"
    return f"an edge of {percent(abs(edge))} to {'you' if edge > 0 else 'the house'}"
