"""`vp train`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vp_cli.plain.prompt import Leave, ask
from vp_cli.settings import default_log
from vp_cli.shell.console import is_interactive, say, warn
from vp_cli.shell.options import (
    Count,
    UserPath,
    game_command,
    mute_option,
    plain_option,
    require_draw_game,
)
from vp_cli.words import voice
from vp_engine.draw.game import MAX_BET, DrawGame
from vp_engine.game.events import FULL_BET
from vp_engine.game.variant import Selection
from vp_engine.history import History
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.request import GameRequest
from vp_engine.session import Session, tidy_name
from vp_engine.text import sentence

if TYPE_CHECKING:
    from vp_cli.player.training import Training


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
    with LogWriter.open(path or default_log(), create=True) as log, suppress(Leave):
        training = _prepare(log, request, name=name, test=test, seed=seed)
        with suppress(Leave, KeyboardInterrupt):
            if plain or not is_interactive():
                from vp_cli.plain.drills import run_drills

                run_drills(training)
            else:
                from vp_cli.table import run_training

                run_training(training, mute=mute)
        say("", *training.summary())


def _prepare(
    log: LogWriter, request: GameRequest, *, name: str | None, test: int | None, seed: int | None
) -> "Training":
    from vp_cli.player.training import Training
    from vp_engine.analysis.drills.schedule import Schedule

    session = Session.resume(log, request.registry)
    selection = _game_to_practise(request, session)
    game = require_draw_game(selection)
    bets = session.state.bets if session else {}
    bet = min(bets.get(selection.record.variant, FULL_BET), MAX_BET)
    schedule = Schedule(selection.record, game, bet)
    history = History(log.reader, request.registry)
    schedule.read(history, other_games=not request.is_explicit)
    for remark in history.referee.remarks if history.referee else ():
        warn(sentence(remark))
    if aside := log.repair():
        warn(voice.set_aside(aside))
    if session is None:
        warn(voice.new_log(log.path))
        session = Session.start(log, request.registry, selection, player=_name(name))
    return Training(session, schedule, test=test, seed=seed)


def _game_to_practise(request: GameRequest, session: Session | None) -> Selection:
    current = session.state.game if session else None
    if request.is_explicit or session is None or current is None:
        return request.select(current)
    if isinstance(session.game, DrawGame):
        return Selection(session.game, current)
    selection = request.select()
    warn(
        f"There are no drills for {voice.game_name(current)}, so these are for "
        f"{voice.game_name(selection.record)}; --variant picks another game of draw poker."
    )
    return selection


def _name(given: str | None) -> str:
    """Ask for a name on a terminal only, so that every piped line answers a drill."""
    if given is None and is_interactive():
        return ask("What's your name?", tidy_name, "The new log will go by this name.")
    return given or ""
