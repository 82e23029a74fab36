"""`vp identify`."""

import sys
from fractions import Fraction

import click

from vp_app.results.identify import FitResult, identify_result
from vp_app.words.figures import dollars, percent
from vp_cli.shell.amounts import coin_option, speed_option
from vp_cli.shell.console import (
    columns,
    say,
    say_json,
    shell_word,
    styled,
    warn,
    warn_last,
    wrapped,
)
from vp_cli.shell.options import complete_file, complete_variant, installed, json_option
from vp_engine.draw.paytable import TableText
from vp_engine.game.events import FULL_BET
from vp_engine.glass.sources import read_text
from vp_engine.text import printable


@click.command()
@click.argument("pays", nargs=-1, metavar="[PAYS | FILE]", shell_complete=complete_file)
@click.option(
    "--variant", metavar="NAME", help="The game, if you know it.", shell_complete=complete_variant
)
@coin_option
@speed_option
@json_option
def identify(
    pays: tuple[str, ...], variant: str | None, coin: Fraction, speed: int, as_json: bool
) -> None:
    """Name a machine from the pays on its glass, and say how good it is.

    Give any column in any order, with or without the rows' names; or a text, CSV, JSON, HTML
    or TOML file; or nothing, and then paste the table.

    \b
    Examples:
      vp identify 4000-250-125-45-30-20-15-10-5
      vp identify 8/5 --variant bonus --coin 25c
      vp identify glass.txt
    """
    fits = identify_result(installed(), " ".join(pays) if pays else _pasted(), variant)
    if as_json:
        for fit in fits:
            fields = {key: value for key, value in fit.items() if key != "warnings" or value}
            say_json({**fields, "hourly_cost": _hourly_cost(fit, coin, speed)})
    else:
        first, *others = fits
        if others:
            say(f"{len(fits)} machines fit. The likeliest is first.", "")
        say(_heading(first), *_rows(first), *_verdict(first, coin, speed))
        for other in others:
            say("", _heading(other), *_verdict(other, coin, speed))
    for warning in (warning for fit in fits for warning in fit["warnings"]):
        warn_last(warning)


def _hourly_cost(fit: FitResult, coin: Fraction, speed: int) -> float:
    return fit["shortfall"] * FULL_BET * coin * speed


def _pasted() -> str:
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        warn(f"Type or paste the pay table, then press {end} on a new line.")
    return TableText(read_text(sys.stdin.buffer))


def _heading(fit: FitResult) -> str:
    return styled(
        printable(f"{fit['name']}: {percent(fit['return'])} with perfect play"), bold=True
    )


def _rows(fit: FitResult) -> list[str]:
    rows = [(row["label"], f"{row['pay']:,}", f"{row['five_coins']:,}") for row in fit["rows"]]
    return [
        f"  Read as {fit['read']}:",
        *columns([("", "A coin", f"{FULL_BET} coins"), *rows], "<>>", "    "),
    ]


def _verdict(fit: FitResult, coin: Fraction, speed: int) -> list[str]:
    flags = f"--variant {fit['variant']} --paytable {shell_word(fit['paytable'])}"
    told = filter(None, (fit["check"], _standing(fit, coin, speed)))
    rounded = ", with whole pays" if any(row["pay"] % 1 for row in fit["rows"]) else ""
    return [*(wrapped(text, "  ") for text in told), f"  To practise{rounded}: vp train {flags}"]


def _standing(fit: FitResult, coin: Fraction, speed: int) -> str:
    if fit["tables"] == 1:
        return "It is the only table of this game that vp knows."
    if fit["rank"] == 1:
        return f"It is the best of {fit['tables']} tables of this game."
    return (
        f"It ranks {fit['rank']} of {fit['tables']} tables of this game. Against the best, "
        f"{fit['best']} ({percent(fit['return'] + fit['shortfall'], 2)}), it costs "
        f"{dollars(_hourly_cost(fit, coin, speed))} an hour, at "
        f"{dollars(FULL_BET * coin)} a hand and {speed:,} hands an hour."
    )
