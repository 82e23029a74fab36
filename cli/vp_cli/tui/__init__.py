"""The full screen. It draws the presenter's updates, so any plugin's game appears on it."""

from collections.abc import Callable
from functools import partial

from vp_app.presenter.drills import DrillPresenter
from vp_app.presenter.play import Presenter
from vp_app.presenter.visit import Visit
from vp_app.settings import Settings
from vp_cli.shell.computer import saved_settings
from vp_cli.shell.options import installed
from vp_cli.tui.app import TuiApp
from vp_cli.tui.scenes.drill import DrillScene
from vp_cli.tui.scenes.replay import ReplayScene
from vp_cli.tui.scenes.welcome import sit_down
from vp_cli.tui.window import Window
from vp_engine.history import History


def run_play(visit: Visit, *, mute: bool) -> None:
    """Play until the player leaves."""
    _run(visit.settings, mute, partial(sit_down, Presenter(visit, in_background=True)))


def watch_log(history: History, *, first_hand: int, mute: bool) -> None:
    """Step through a log."""
    _run(saved_settings(), mute, lambda it: it.open(ReplayScene(it, history, first_hand)))


def run_training(drills: DrillPresenter, *, mute: bool) -> None:
    """Drill until the player leaves, or a test ends."""
    _run(saved_settings(), mute, lambda it: it.open(DrillScene(it, installed(), drills)))


def _run(settings: Settings, mute: bool, opening: Callable[[Window], None]) -> None:
    if mute:
        settings.change(sound=False, music=False)
    TuiApp(settings, opening).play()
