"""A short review of the whole log, over the machine."""

from attrs import frozen

from vp_app.host import Host, Job
from vp_cli.tui.drawing.screen import Caption
from vp_cli.tui.scenes.dialogs import TextBox
from vp_cli.tui.window import Window
from vp_engine.errors import VpError
from vp_engine.solver.progress import Progress
from vp_engine.text import sentence

_MORE = "After you quit, vp review tells all of this in full, and vp train drills your mistakes."


@frozen
class _Reviewing(Job[list[str]]):
    def run(self, host: Host, progress: Progress) -> list[str]:
        from vp_app.words.review import short_review  # These load NumPy.
        from vp_engine.coaching.review.reviewer import review

        try:
            with host.history() as history:
                return short_review(review(history))
        except VpError as error:
            return [sentence(str(error))]


class ReviewBox(TextBox):
    """The log is read by a job, so that a long one never freezes the screen."""

    def __init__(self, window: Window, host: Host) -> None:
        super().__init__(window, "Review", [Caption("Going over your hands…")])
        self._task = host.start(_Reviewing())
        self._is_reading = True

    @property
    def is_moving(self) -> bool:
        return self._is_reading

    def tick(self) -> None:
        if self._is_reading and self._task.wait(0):
            self._is_reading, lines = False, self._task.result()
            self.show([*(Caption(f"{line}\n") for line in lines), Caption(_MORE, "muted")])
