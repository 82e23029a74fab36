"""`vp verify`."""

import os
from pathlib import Path

import click

from vp_app.results.verify import verify_result
from vp_app.words import voice
from vp_cli.shell.computer import default_log
from vp_cli.shell.console import say, say_json, shell_word, warn
from vp_cli.shell.options import UserPath, installed, json_option
from vp_cli.shell.progress import progress
from vp_engine.errors import InputError
from vp_engine.game.state import State
from vp_engine.history import open_history
from vp_engine.text import counted, printable, sentence


@click.command()
@click.argument("log", type=UserPath(), required=False)
@click.option(
    "--salvage", type=UserPath(), metavar="NEW", help="Copy all before any damage to a new log."
)
@json_option
def verify(log: Path | None, salvage: Path | None, as_json: bool) -> None:
    """Check every event of a log against its checksum and the rules.

    Without LOG, it checks the game that vp play keeps for you. The log itself is never changed.
    The checksum catches damage and casual edits. It does not stop a log's owner from cheating,
    for instance by cutting off the last lines.
    """
    if salvage and os.path.lexists(salvage):
        raise InputError(f"{salvage} already exists; name a new file.")
    log = log or default_log()
    with open_history(log, installed()) as history:
        with progress("Checking the log") as report:
            damage = history.verify(report)
        if as_json:
            say_json(verify_result(history, damage))
        if damage and not (salvage and history.state):
            raise damage
        if damage:
            warn(str(damage))
        elif not as_json:
            say(printable(f"{log} is sound: {_contents(history.state)}."))
        for remark in history.remarks:
            warn(sentence(remark))
        if salvage:
            history.salvage(salvage, damage)
            tell = warn if as_json else say
            tell(printable(f"Saved in {salvage}: {_contents(history.state)}."))
            tell(f"To play on: vp resume {shell_word(salvage)}")


def _contents(state: State | None) -> str:
    if state is None:
        return "it is empty, and ready for a new game"
    played = f"{state.start.player} has played {counted(state.hands, 'hand')}"
    return f"{played}{', with one more open,' * state.is_open} and has {voice.coins(state.balance)}"
