"""The Textual side of the full screen: it turns events into keys, and the canvas into lines."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from vp_app.settings import Settings
from vp_cli.shell.console import has_symbols
from vp_cli.sound.speaker import Speaker
from vp_cli.tui.drawing.canvas import Appearance, Canvas
from vp_cli.tui.drawing.palette import Theme, style_of
from vp_cli.tui.driver import DRIVER
from vp_cli.tui.window import Window
from vp_engine.errors import LogError

FRAMES_A_SECOND = 30
_GARBAGE_THRESHOLD = 2000
"""`main` puts off collecting for a quick start, which would let a long visit swell."""


class CanvasView(Widget):
    """Shows a canvas, redrawing only the lines that differ from the last one's."""

    DEFAULT_CSS = "CanvasView { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, Appearance())

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if (canvas.area, canvas.appearance) != (before.area, before.appearance):
            self.refresh()
            return
        pairs = enumerate(zip(before.rows, canvas.rows, strict=True))
        if lines := [Region(0, y, canvas.area.width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*lines)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.area.height:
            return Strip.blank(self.size.width)
        runs = groupby(zip(*self.canvas.rows[y], strict=True), key=lambda cell: cell[1:])
        style = partial(style_of, self.canvas.appearance.theme)
        segments = [Segment("".join(cell[0] for cell in run), style(*inks)) for inks, run in runs]
        return Strip(segments, self.canvas.area.width)


class TuiApp(App[None], inherit_bindings=False):
    """Runs a `Window`, whose first scene `opening` opens."""

    ENABLE_COMMAND_PALETTE = False
    TITLE = "vp"

    def __init__(
        self,
        settings: Settings,
        opening: Callable[[Window], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._has_colour = not os.environ.get("NO_COLOR")
        # Textual would trust a stale size over the terminal's, and obey an empty NO_COLOR.
        for name in ("COLUMNS", "LINES", *["NO_COLOR"] * self._has_colour):
            os.environ.pop(name, None)
        super().__init__(driver_class=DRIVER, ansi_color=not self._has_colour)
        self._has_symbols = has_symbols()
        self._failure: LogError | None = None
        self.canvas_view = CanvasView()
        self.window = Window(settings, Speaker(self._report_silence), clock)
        opening(self.window)

    def play(self) -> None:
        """Run until the player leaves. A failure of the log is raised once the screen is back."""
        try:
            self.run()
        finally:
            self.window.speaker.close()
        if self._failure:
            raise self._failure
        if self.return_code:
            raise SystemExit(self.return_code)

    def compose(self) -> ComposeResult:
        yield self.canvas_view

    def on_mount(self) -> None:
        self._frames = self.set_interval(1 / FRAMES_A_SECOND, self.advance, pause=True)
        if sys.platform != "win32" and not self.is_headless:
            for number in signal.SIGHUP, signal.SIGINT, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        self.call_after_refresh(self._after_first_frame)

    def on_resize(self, event: events.Resize) -> None:
        self._redraw(event.size)

    async def on_event(self, event: events.Event) -> None:
        # Textual would send keys and clicks down separate queues, and lose their order.
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif key := self._key_of(event):
            with self._changing():
                if isinstance(event, events.MouseDown):
                    self.window.click((event.x, event.y), key, event.time)
                else:
                    self.window.press(key, event.time)
            self._frames.resume()

    def _key_of(self, event: events.Event) -> str:
        match event:
            case events.Key() if event.key.startswith("alt+"):
                return ""  # Its character is the plain key's, which may place a bet.
            case events.Key():
                return event.character if event.character and event.is_printable else event.key
            case events.MouseDown(button=1):
                return self.canvas_view.canvas.key_at(event.x, event.y)
            case events.MouseScrollUp():
                return "wheel up"
            case events.MouseScrollDown():
                return "wheel down"
            case events.Paste():
                return f"paste {event.text}"
        return ""

    def advance(self) -> None:
        """Draw the next frame of whatever is moving."""
        if not self.window.is_moving:  # A frame with nothing new would only delay the next key.
            self._frames.pause()
            return
        with self._changing():
            self.window.tick()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Show whatever the block did to the window."""
        try:
            yield
        except LogError as error:
            self._failure = error
            self.window.leave()
        if self.window.is_leaving:
            self.exit()
        else:
            self._redraw()

    def _redraw(self, size: tuple[int, int] | None = None) -> None:
        settings = self.window.settings
        theme: Theme = settings.theme if self._has_colour else "no colour"
        appearance = Appearance(self._has_symbols, settings.four_colour, theme)
        canvas = Canvas(*(size or self.size), appearance)
        self.window.draw(canvas)
        self.canvas_view.show(canvas)

    def _after_first_frame(self) -> None:
        gc.set_threshold(_GARBAGE_THRESHOLD)
        self._frames.resume()
        self.window.set_speaker()

    def _report_silence(self, reason: str) -> None:
        def report() -> None:
            self.window.report_silence(reason)
            self._frames.resume()

        self.call_later(report)  # Any thread may post a message.
