"""A short review of the whole log, over the table."""

from pathlib import Path
from threading import Thread

from vp_cli.tui.drawing.screen import Caption
from vp_cli.tui.scenes.dialogs import TextBox
from vp_cli.tui.window import Window
from vp_engine.errors import VpError
from vp_engine.history import open_history
from vp_engine.plugins.registry import Registry
from vp_engine.text import sentence

_MORE = "After you quit, vp review tells all of this in full, and vp train drills your mistakes."


class ReviewBox(TextBox):
    """The log is read on a thread, so that a long one never freezes the table."""

    def __init__(self, window: Window, log: Path, registry: Registry) -> None:
        super().__init__(window, "Review", [Caption("Going over your hands…")])
        self._reading = Thread(target=self._read, args=(log, registry), daemon=True)
        self._reading.start()
        self._is_reading = True

    @property
    def is_moving(self) -> bool:
        return self._is_reading

    def tick(self) -> None:
        self._is_reading = self._reading.is_alive()

    def _read(self, log: Path, registry: Registry) -> None:
        from vp_app.words.review.telling import short_review  # These load NumPy.
        from vp_engine.coaching.review.reviewer import review

        try:
            with open_history(log, registry) as history:
                lines = short_review(review(history))
        except VpError as error:
            lines = [sentence(str(error))]
        self.show([*(Caption(f"{line}\n") for line in lines), Caption(_MORE, "muted")])
