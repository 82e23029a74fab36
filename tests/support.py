"""Helpers that tests of every package share."""

import json
import os
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from vp_cli.main import vp
from vp_engine.game.protocol import AskAction, AskHold
from vp_engine.game.view import Wager
from vp_engine.history import History
from vp_engine.log import codec, files
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.session import Session

ROOT = Path(__file__).parent.parent
VP = str(Path(sysconfig.get_path("scripts")) / ("vp.exe" if sys.platform == "win32" else "vp"))
MACHINES = {
    "three-lines": {"lines": "3"},
    "ultimate-x": {"lines": "3", "feature": "ultimate-x"},
    "super-times-pay": {"lines": "2", "feature": "super-times-pay"},
    "multi-strike": {"feature": "multi-strike"},
    "double-super-times-pay": {"lines": "2", "feature": "double-super-times-pay"},
    "hot-roll": {"lines": "2", "feature": "hot-roll"},
    "bonus-streak": {"lines": "3", "feature": "bonus-streak"},
    "quick-quads": {"lines": "2", "feature": "quick-quads", "quads": "236"},
    "spin-poker": {"lines": "9", "feature": "spin-poker"},
}
"""Options for `select`: one machine of each kind."""


@cache
def registry():
    return Registry.installed()


def select(variant="jacks", **options):
    return GameRequest(registry(), variant, options).select()


def named(name):
    """Select a variant, or one of `MACHINES`."""
    return select(**MACHINES[name]) if name in MACHINES else select(name)


def run(*arguments, stdin="", **runner_options):
    """Call vp in this process; the result has exit_code, stdout and stderr."""
    runner = CliRunner(**runner_options)
    return runner.invoke(vp, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run_json(*arguments, stdin=""):
    result = run(*arguments, "--json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def run_process(*arguments, stdin="", env=None, **options):
    """Call the installed command through pipes. A PYTHONPATH in `env` adds to this one's."""
    env = dict(env or {})
    if paths := list(filter(None, (env.get("PYTHONPATH"), os.environ.get("PYTHONPATH")))):
        env["PYTHONPATH"] = os.pathsep.join(paths)
    return subprocess.run(
        [VP, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
        check=False,
        timeout=120,
        **options,
    )


def answer(session, hold=lambda cards: (1, 2)):
    """Give one unremarkable answer to whatever is due."""
    match session.decision:
        case Wager(offer=offer):
            return session.bet(offer)
        case AskHold():
            return session.hold(hold(session.state.hand.player))
        case AskAction(actions):
            return session.act(next(a.name for a in actions if a.stake <= session.state.balance))
    return session.proceed()


def play_hands(session, count, **how):
    target = session.state.hands + count
    while session.state.hands < target:
        answer(session, **how)


def write_log(path, hands=3, selection=None, *, variants=None, seed=1, player="Alice", **how):
    """Play some hands into a new log, and return the final state."""
    with LogWriter(files.new_log(path), durable=False) as log:
        session = Session.start(
            log, variants or registry(), selection or select(), player=player, seed=seed
        )
        play_hands(session, hands, **how)
    return session.state


@contextmanager
def open_history(path, variants):
    with files.read_log(path) as storage:
        yield History(storage, variants)


def read_events(path, variants=None):
    with open_history(path, variants or registry()) as history:
        return list(history.events())


def read_state(path, variants=None):
    with open_history(path, variants or registry()) as history:
        if damage := history.verify():
            raise damage
        return history.state


def forge(path, events):
    """Write any events, with the right checksums."""
    checksum = 0
    with path.open("wb") as file:
        for seq, event in enumerate(events, 1):
            line, checksum = codec.encode(event, seq, "2026-01-01T00:00:00Z", checksum)
            file.write(line + b"\n")


@contextmanager
def resumed(path, variants=None):
    """Open a log for play as the front ends do; the session is None if it holds no game."""
    with LogWriter(files.open_log(path)) as log:
        session = Session.resume(log, variants or registry())
        log.repair()
        if session:
            session.recover()
        yield session


def install_plugin(folder, name, source):
    """Lay out a one-module package as pip would, for a PYTHONPATH of `folder`."""
    module = name.replace("-", "_")
    metadata = folder / f"{module}-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[vp.plugins]\n{name} = {module}\n")
    (folder / f"{module}.py").write_text(source, encoding="utf-8")
