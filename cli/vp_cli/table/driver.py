"""Textual's reader of the keyboard, made to survive bytes that are not UTF-8."""

import sys

from textual import events
from textual.driver import Driver

from vp_cli.table.window import UNDECODABLE

DRIVER: type[Driver] | None = None
"""None leaves the choice to Textual: a Windows console gives characters, not bytes."""

if sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver

    class _PosixDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            while not self.exit_event.is_set():
                try:
                    super().run_input_thread()
                except UnicodeDecodeError:
                    self.process_message(events.Key(UNDECODABLE, None))

    DRIVER = _PosixDriver
