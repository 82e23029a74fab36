"""The Textual side of the table: it turns events into keys, and the canvas into lines."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from vp_cli.settings import Settings
from vp_cli.shell.console import has_symbols
from vp_cli.sound import Speaker
from vp_cli.table.drawing.canvas import Canvas, Look
from vp_cli.table.drawing.palette import Theme, style_of
from vp_cli.table.host import Host
from vp_engine.errors import LogError

FRAMES_A_SECOND = 30
_GARBAGE_THRESHOLD = 2000
"""`main` puts off collecting for a quick start, which would let a long sitting swell."""


class Stage(Widget):
    """Shows a canvas, redrawing only the lines that differ from the last one's."""

    DEFAULT_CSS = "Stage { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, Look())

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if (canvas.area, canvas.look) != (before.area, before.look):
            self.refresh()
            return
        pairs = enumerate(zip(before.rows, canvas.rows, strict=True))
        if lines := [Region(0, y, canvas.area.width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*lines)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.area.height:
            return Strip.blank(self.size.width)
        runs = groupby(zip(*self.canvas.rows[y], strict=True), key=lambda cell: cell[1:])
        segments = [
            Segment("".join(cell[0] for cell in cells), style_of(self.canvas.look.theme, *inks))
            for inks, cells in runs
        ]
        return Strip(segments, self.canvas.area.width)


class TableApp(App[None], inherit_bindings=False):
    """Runs a `Host`, whose first scene `opening` opens."""

    ENABLE_COMMAND_PALETTE = False
    TITLE = "vp"

    def __init__(
        self,
        settings: Settings,
        opening: Callable[[Host], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._has_colour = not os.environ.get("NO_COLOR")
        super().__init__(ansi_color=not self._has_colour)
        self._has_symbols = has_symbols()
        self._failure: LogError | None = None
        self.stage = Stage()
        self.host = Host(settings, Speaker(False, False, self._report_silence), clock)
        opening(self.host)

    def play(self) -> None:
        """Run until the player leaves. A failure of the log is raised once the screen is back."""
        try:
            self.run()
        finally:
            self.host.speaker.close()
        if self._failure:
            raise self._failure
        if self.return_code:
            raise SystemExit(self.return_code)

    def compose(self) -> ComposeResult:
        yield self.stage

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
                if not isinstance(event, events.MouseDown) or self.host.admits_click(
                    (event.x, event.y), key, event.time
                ):
                    self.host.press(key, event.time)
            self._frames.resume()

    def _key_of(self, event: events.Event) -> str:
        match event:
            case events.Key():
                return event.character if event.character and event.is_printable else event.key
            case events.MouseDown(button=1):
                return self.stage.canvas.key_at(event.x, event.y)
            case events.MouseScrollUp():
                return "wheel up"
            case events.MouseScrollDown():
                return "wheel down"
            case events.Paste():
                return f"paste {event.text}"
        return ""

    def advance(self) -> None:
        """Draw the next frame of whatever is moving."""
        with self._changing():
            if not self.host.tick():
                self._frames.pause()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Show whatever the block did to the host."""
        try:
            yield
        except LogError as error:
            self._failure = error
            self.host.leave()
        if self.host.is_leaving:
            self.exit()
        else:
            self._redraw()

    def _redraw(self, size: tuple[int, int] | None = None) -> None:
        settings = self.host.settings
        theme: Theme = settings.theme if self._has_colour else "no colour"
        look = Look(self._has_colour, self._has_symbols, settings.four_colour, theme)
        canvas = Canvas(*(size or self.size), look)
        self.host.draw(canvas)
        self.stage.show(canvas)

    def _after_first_frame(self) -> None:
        gc.set_threshold(_GARBAGE_THRESHOLD)
        self._frames.resume()
        speaker, settings = self.host.speaker, self.host.settings
        speaker.effects, speaker.music = settings.sound, settings.music

    def _report_silence(self, reason: str) -> None:
        def report() -> None:
            self.host.toast(reason, seconds=3)
            self._frames.resume()

        self.call_later(report)  # Any thread may post a message.
