"""`vp train`."""

from contextlib import suppress
from pathlib import Path

import click

from vp_cli.plain.prompt import Leave, ask
from vp_cli.settings import default_log
from vp_cli.shell.console import is_interactive, warn
from vp_cli.shell.options import (
    Count,
    UserPath,
    game_command,
    mute_option,
    plain_option,
)
from vp_cli.words import voice
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.request import GameRequest
from vp_engine.session import Session, tidy_name


@game_command
@click.option("--log", "path", type=UserPath(), help="The log to use, instead of your usual one.")
@click.option("--test", type=Count(1), metavar="N", help="Take a scored test of N hands.")
@click.option("--name", help="Your name, for a new log.")
@click.option("--seed", type=int, metavar="N", help="Make the hands repeatable.")
@plain_option
@mute_option
def train(
    request: GameRequest,
    path: Path | None,
    test: int | None,
    name: str | None,
    seed: int | None,
    plain: bool,
    mute: bool,
) -> None:
    """Practise hard hands and your own mistakes.

    Drills are close or costly decisions of draw poker, in the log's game unless you name another.
    Your mistakes come back in disguise, less and less often, until you have learnt them. The log
    keeps your progress; its game, its balance and any open hand stay as they are.

    \b
    Examples:
      vp train
      vp train --variant deuces --paytable full-pay --test 20
    """
    from vp_cli.plain.drills import run_drills, say_summary
    from vp_cli.presenter.drill_updates import DrillOptions, Finish
    from vp_cli.presenter.drills import DrillPresenter, plan_drills

    with LogWriter.open(path or default_log(), create=True) as log, suppress(Leave):
        session = Session.resume(log, request.registry)
        plan = plan_drills(log.path, request, DrillOptions(test, seed=seed))
        for notice in plan.notices:
            warn(notice)
        if torn := log.repair():
            warn(voice.set_aside(torn))
        if session is None:
            warn(voice.new_log(log.path))
            session = Session.start(log, request.registry, plan.selection, player=_name(name))
        drills = DrillPresenter(plan, session)
        with suppress(Leave, KeyboardInterrupt):
            if plain or not is_interactive():
                run_drills(drills)
            else:
                from vp_cli.table import run_training

                run_training(drills, mute=mute)
        say_summary(drills.handle(Finish()).summary)


def _name(given: str | None) -> str:
    """Ask for a name on a terminal only, so that every piped line answers a drill."""
    if given is None and is_interactive():
        return ask("What's your name?", tidy_name, "The new log will go by this name.")
    return given or ""
