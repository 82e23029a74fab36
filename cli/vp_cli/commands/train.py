"""`vp train`."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Literal

import click
from attrs import evolve
from click.core import ParameterSource

from vp_app.presenter.choices import CHOICES, PROGRESS, Choices, Run
from vp_app.presenter.drill_moves import adopt
from vp_app.presenter.drill_plan import LONGEST_TEST, DrillPlan, plan_drills, readiness_of
from vp_app.presenter.drills import DrillPresenter
from vp_app.presenter.intents import DrillOptions, Finish
from vp_app.questions.parameters import Coin, Meters, Speed
from vp_app.questions.progress import Standing, tell_progress
from vp_app.words import voice
from vp_app.words.figures import Pace
from vp_cli.plain.drills import run_drills, say_summary
from vp_cli.plain.prompt import Leave, ask
from vp_cli.shell.computer import Computer, default_log
from vp_cli.shell.console import is_interactive, say, say_json, warn
from vp_cli.shell.options import (
    Count,
    Typed,
    UserPath,
    game_command,
    mute_option,
    option_for,
    plain_option,
)
from vp_cli.shell.progress import progress
from vp_cli.shell.text import Typesetter
from vp_engine.coaching.entries import DRILL_LEVELS
from vp_engine.glass.amounts import read_number, spelt_dollars
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.request import COIN, GameRequest
from vp_engine.session import Session, tidy_name


@game_command
@click.option("--log", "path", type=UserPath(), help="The log to use, instead of your usual one.")
@click.option(
    "--chart",
    type=click.Choice(DRILL_LEVELS, case_sensitive=False),
    help="Go by this chart, instead of perfect play.",
)
@click.option("--focus", metavar="LINE", help="Drill one line of the chart: its number or words.")
@click.option(
    "--tolerance",
    type=Typed("number", read_number),
    default="0",
    metavar="COINS",
    help="Forgive errors up to this.",
)
@click.option(
    "--test", type=Count(1, LONGEST_TEST), metavar="N", help="Take a scored test of N hands."
)
@click.option("--progress", "only_progress", is_flag=True, help="Show how ready you are, and stop.")
@click.option("--json", "as_json", is_flag=True, help="With --progress, print one JSON object.")
@option_for("--meter", Meters)
@option_for("--coin", Coin)
@option_for("--speed", Speed)
@click.option("--name", help="Your name, for a new log.")
@click.option("--seed", type=int, metavar="N", help="Make the hands repeatable.")
@plain_option
@mute_option
def train(
    request: GameRequest,
    path: Path | None,
    chart: Literal["simple", "basic"] | None,
    focus: str | None,
    tolerance: Fraction,
    test: int | None,
    only_progress: bool,
    as_json: bool,
    meter: tuple[str, ...],
    coin: Fraction,
    speed: int,
    name: str | None,
    seed: int | None,
    plain: bool,
    mute: bool,
) -> None:
    """Practise hard hands and your own mistakes.

    Drills are close or costly decisions of draw poker, or the lines of a chart, in the game that
    you last drilled unless you name another. A mistake comes back as the same rule in other cards,
    less and less often, until you have learnt it. The log keeps your progress; its game, its
    balance and any open hand stay as they are.

    \b
    Examples:
      vp train
      vp train --paytable 9-6 --chart simple --focus "low pair"
      vp train --variant deuces --paytable full-pay --test 20
      vp train --paytable 8-5 --coin 25c --meter 2,200
      vp train --progress --coin 25c
    """
    if as_json and not only_progress:
        raise click.UsageError("--json goes with --progress.")
    if only_progress and test:
        raise click.UsageError("use --progress or --test, not both.")
    forgiven = Decimal(tolerance.numerator) / tolerance.denominator
    options, pace = DrillOptions(test, chart, focus, forgiven, seed), Pace(coin, speed)
    request = evolve(request, meters=meter)
    if click.get_current_context().get_parameter_source(COIN) is not ParameterSource.DEFAULT:
        request = evolve(request, terms={COIN: spelt_dollars(coin)})
    host = Computer(path or default_log(create=not only_progress), request.registry)
    if only_progress:
        _show_progress(_plan(host, request, options, skim=False), pace, as_json)
        return
    with LogWriter(host.hold_log(create=True)) as log, suppress(Leave):
        session = Session.resume(log, request.registry)
        # Repeatable drills cannot depend on how much has been read.
        plan = _plan(host, request, options, skim=seed is None)
        if torn := log.repair():
            warn(voice.set_aside(torn))
        choices = Choices.load(host.stash_of_log(CHOICES), afresh=session is None)
        if session is None:
            warn(voice.new_log(log.name))
            session = Session.start(log, request.registry, plan.selection, player=_name(name))
        run = Run(plan.selection.record, plan.options)
        drills = DrillPresenter(host, session, choices, run, pace, in_background=is_interactive())
        adopt(plan, drills.run, session.state)
        with suppress(Leave, KeyboardInterrupt):
            if plain or not is_interactive():
                run_drills(drills)
            else:
                from vp_cli.tui import run_training  # Textual is slow to load.

                run_training(drills, mute=mute)
        say_summary(drills.handle(Finish()).summary)
        if gone := session.unsaved():
            warn(gone)


def _plan(host: Computer, request: GameRequest, options: DrillOptions, *, skim: bool) -> DrillPlan:
    with progress("Getting ready") as report, host.history() as history:
        stash = host.stash_of_log(PROGRESS)
        plan = plan_drills(history, stash, request, options, report, skim=skim)
    for notice in plan.notices:
        warn(notice)
    return plan


def _show_progress(plan: DrillPlan, pace: Pace, as_json: bool) -> None:
    ready = readiness_of(plan)
    if as_json:
        say_json(Standing.of(ready, pace))
    else:
        say(Typesetter().document(tell_progress(ready, pace)))


def _name(given: str | None) -> str:
    """Ask for a name on a terminal only, so that every piped line answers a drill."""
    if given is None and is_interactive():
        return ask("What's your name?", tidy_name, "The new log will go by this name.")
    return given or ""
