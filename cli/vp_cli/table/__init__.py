"""The full-screen table. It draws the engine's view, so any plugin's game appears on it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from vp_cli.player.sitting import Sitting
from vp_cli.settings import Settings
from vp_cli.shell.options import installed
from vp_cli.table.app import TableApp
from vp_cli.table.host import Host
from vp_cli.table.scenes.welcome import sit_down
from vp_engine.history import History

if TYPE_CHECKING:
    from vp_cli.presenter.drills import DrillPresenter  # It brings NumPy with it.


def run_table(sitting: Sitting, *, mute: bool) -> None:
    """Play until the player leaves."""
    _run(sitting.settings, partial(sit_down, sitting), mute=mute)


def watch_log(history: History, *, first_hand: int, mute: bool) -> None:
    """Step through a log."""
    from vp_cli.table.scenes.watch import Watch

    _run(Settings.load(), lambda host: host.open(Watch(host, history, first_hand)), mute=mute)


def run_training(drills: "DrillPresenter", *, mute: bool) -> None:
    """Drill until the player leaves, or a test ends."""
    from vp_cli.table.scenes.drill import Drill

    _run(Settings.load(), lambda host: host.open(Drill(host, installed(), drills)), mute=mute)


def _run(settings: Settings, opening: Callable[[Host], None], *, mute: bool) -> None:
    if mute:
        settings.change(sound=False, music=False)
    TableApp(settings, opening).play()
