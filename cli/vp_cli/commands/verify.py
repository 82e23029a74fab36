"""`vp verify`."""

import os
from pathlib import Path

import click

from vp_cli.shell.console import say, say_json, shell_word, warn
from vp_cli.shell.options import UserPath, installed, json_option
from vp_cli.words import voice
from vp_engine.errors import InputError, LogLineError
from vp_engine.game.state import State
from vp_engine.history import History, open_history
from vp_engine.text import counted, printable, sentence


@click.command()
@click.argument("log", type=UserPath())
@click.option(
    "--salvage", type=UserPath(), metavar="NEW", help="Copy all before any damage to a new log."
)
@json_option
def verify(log: Path, salvage: Path | None, as_json: bool) -> None:
    """Check every event of a log against its checksum and the rules.

    LOG itself is never changed. The checksum catches damage and casual edits. It does not stop
    a log's owner from cheating, for instance by cutting off the last lines.
    """
    if salvage and os.path.lexists(salvage):
        raise InputError(f"{salvage} already exists; name a new file.")
    with open_history(log, installed()) as history:
        damage = history.verify()
        if as_json:
            say_json(_fields(history, damage))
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
            report = warn if as_json else say
            report(printable(f"Saved in {salvage}: {_contents(history.state)}."))
            report(f"To play on: vp resume {shell_word(salvage)}")


def _fields(history: History, damage: LogLineError | None) -> dict[str, object]:
    state = history.state
    fields: dict[str, object] = {
        "ok": damage is None,
        "player": state.start.player if state else None,
        "hands": state.hands if state else 0,
        "balance": state.balance if state else 0,
        "open": bool(state and state.is_open),
        "remarks": history.remarks,
    }
    return fields | ({"line": damage.line, "error": str(damage)} if damage else {})


def _contents(state: State | None) -> str:
    if state is None:
        return "it is empty, and ready for a new game"
    played = f"{state.start.player} has played {counted(state.hands, 'hand')}"
    return f"{played}{', with one more open,' * state.is_open} and has {voice.coins(state.balance)}"
