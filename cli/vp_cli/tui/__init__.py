"""The full-screen table. It draws the presenter's updates, so any plugin's game appears on it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from vp_app.presenter.play import Presenter
from vp_app.presenter.visit import Visit
from vp_app.settings import Settings
from vp_cli.shell.options import installed
from vp_cli.tui.app import TableApp
from vp_cli.tui.scenes.drill import Drill
from vp_cli.tui.scenes.replay import Replay
from vp_cli.tui.scenes.welcome import sit_down
from vp_cli.tui.window import Window
from vp_engine.history import History

if TYPE_CHECKING:
    from vp_app.presenter.drills import DrillPresenter  # It brings NumPy with it.


def run_table(visit: Visit, *, mute: bool) -> None:
    """Play until the player leaves."""
    _run(visit.settings, partial(sit_down, Presenter(visit, in_background=True)), mute=mute)


def watch_log(history: History, *, first_hand: int, mute: bool) -> None:
    """Step through a log."""
    _run(
        Settings.load(), lambda window: window.open(Replay(window, history, first_hand)), mute=mute
    )


def run_training(drills: "DrillPresenter", *, mute: bool) -> None:
    """Drill until the player leaves, or a test ends."""
    _run(Settings.load(), lambda window: window.open(Drill(window, installed(), drills)), mute=mute)


def _run(settings: Settings, opening: Callable[[Window], None], *, mute: bool) -> None:
    if mute:
        settings.change(sound=False, music=False)
    TableApp(settings, opening).play()
