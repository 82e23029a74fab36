"""Plays the real Textual app without a terminal, for tests, benchmarks and screenshots."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from unittest.mock import patch

from rich.cells import cell_len
from textual import events

from tests.support import open_history, registry
from vp_app.presenter.play import Presenter
from vp_app.presenter.visit import NewPlayer, open_visit
from vp_app.settings import Settings
from vp_cli.shell.computer import Computer
from vp_cli.sound.speaker import Speaker
from vp_cli.tui.app import TuiApp
from vp_cli.tui.scenes.replay import ReplayScene
from vp_cli.tui.scenes.welcome import sit_down
from vp_engine.plugins.request import GameRequest

AGES = 10.0
"""Seconds: long enough for any animation to end."""


class Player:
    """Sends events as a terminal would, by a clock that moves only when told to."""

    def __init__(self, runner):
        self.now = 0.0
        self.sounds = []
        self.app = self.pilot = None
        self._runner = runner

    def press(self, *keys, gap=AGES):
        """Send keys, `gap` seconds apart, without waiting for the app in between."""
        self.send(*map(key_event, keys), gap=gap)

    def type(self, text, gap=0.0):
        self.press(*text, gap=gap)

    def click(self, *texts, gap=AGES):
        """Click on each text in turn, where it last appears on the screen."""
        for text in texts:
            self.send(self.click_event(text), gap=gap)

    def click_event(self, text):
        lines = self.text().splitlines()
        found = [(y, line.rfind(text)) for y, line in enumerate(lines) if text in line]
        assert found, f"{text!r} is not on the screen:\n{self.text()}"
        y, index = found[-1]
        x = cell_len(lines[y][:index]) + len(text) // 2
        return events.MouseDown(None, x, y, 0, 0, 1, False, False, False)

    def send(self, *messages, gap=AGES):
        async def deliver():
            handled = asyncio.Event()
            for message in messages:
                self.now += gap
                message.time = self.now
                self.app.post_message(message)
            self.app.call_later(handled.set)
            while self.app.is_running and not self.has_left and not handled.is_set():
                await asyncio.sleep(0)

        self._runner.run(deliver())

    def wait(self, seconds=AGES):
        """Let time pass, and draw one frame."""
        self.now += seconds
        self.send(events.Callback(self.app.advance), gap=0)

    def await_returns(self):
        """Let the menu on top work out its machines' returns."""
        if task := self.app.window.scenes[-1].awaited:
            task.wait(None)
        self.wait()

    def settle(self):
        """Let Textual finish its own work, such as layout and painting."""
        self._runner.run(self.pilot.pause())

    def resize(self, width, height):
        self._runner.run(self.pilot.resize_terminal(width, height))
        while self.app.canvas_view.size != (width, height):  # Textual puts off a resize.
            self.settle()

    @property
    def has_left(self):
        return self.app.window.is_leaving

    def strips(self):
        stage = self.app.canvas_view
        return stage.render_lines(stage.size.region)

    def text(self):
        return "".join(f"{strip.text.rstrip()}\n" for strip in self.strips())

    def words(self):
        """Return the screen as one line, in which folded sentences are whole."""
        return " ".join(self.text().replace("│", " ").split())


def key_event(key):
    name = {" ": "space"}.get(key, key)
    return events.Key(name, key if len(key) == 1 else None)


@contextmanager
def running(opening, settings=None, size=(80, 24)):
    """Start the app. Its sounds are noted instead of played."""
    with asyncio.Runner() as runner:
        player = Player(runner)
        stack = AsyncExitStack()
        with patch.multiple(Speaker, _start=lambda _: None, _send=player.sounds.append):
            settings = settings or Settings(animations=False)
            player.app = TuiApp(settings, opening, clock=lambda: player.now)
            player.pilot = runner.run(stack.enter_async_context(player.app.run_test(size=size)))
            try:
                player.settle()
                player.wait()
                yield player
            finally:
                runner.run(stack.aclose())


@contextmanager
def playing(
    path,
    variant="jacks",
    *,
    name="Alice",
    seed=1,
    bankroll=None,
    variants=None,
    settings=None,
    size=(80, 24),
    in_background=False,
    **options,
):
    """Sit down as `vp play` does with these flags."""
    request = GameRequest(variants or registry(), variant, options)
    with open_visit(
        Computer(path, request.registry), request, NewPlayer(name, bankroll, seed)
    ) as visit:
        settings = settings or Settings(animations=False)
        settings.stash, visit.settings = visit.settings.stash, settings
        # The machine's paths have no place in a snapshot.
        visit.notices[:] = [each for each in visit.notices if str(path) not in each]
        with running(
            partial(sit_down, Presenter(visit, in_background=in_background)), settings, size
        ) as player:
            yield player


@contextmanager
def watching(path, first_hand=1, variants=None, **how):
    with (
        open_history(path, variants or registry()) as history,
        running(
            lambda window: window.open(ReplayScene(window, history, first_hand)), **how
        ) as player,
    ):
        yield player
