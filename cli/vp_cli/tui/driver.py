"""Textual's driver, made to survive bytes that are not UTF-8, and to end with its terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import frozen
from textual import events
from textual.app import App
from textual.driver import Driver

from vp_cli.tui.window import UNDECODABLE

DRIVER: type[Driver] | None = None
"""None leaves the choice to Textual: a Windows console gives characters, not bytes."""


@frozen
class _Output:
    """The terminal, which reports its loss instead of raising.

    An error would kill Textual's writing thread, and the app would wait on its queue for ever.
    """

    file: Any
    on_lost: Callable[[], object]

    def write(self, text: str) -> None:
        with self._reporting_loss():
            self.file.write(text)

    def flush(self) -> None:
        with self._reporting_loss():
            self.file.flush()

    @contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            self.on_lost()


if sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver

    class _PosixDriver(LinuxDriver):
        _file: Any

        def __init__(self, app: App[None], **options: Any) -> None:
            super().__init__(app, **options)
            self._file = _Output(self._file, lambda: app.call_later(app.exit))

        def resume_application_mode(self) -> None:
            # Textual would resume at any SIGCONT, and a hang-up sends one: that starts a second
            # reader of the keyboard, and the first then keeps the process alive.
            if self._must_signal_resume:
                super().resume_application_mode()

        def run_input_thread(self) -> None:
            while not self.exit_event.is_set():
                try:
                    super().run_input_thread()
                except UnicodeDecodeError:
                    self.process_message(events.Key(UNDECODABLE, None))

    DRIVER = _PosixDriver
