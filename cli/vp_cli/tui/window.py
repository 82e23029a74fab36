"""The scenes on the screen, and all that they share.

Every key and click becomes one call of `Window.press`, which has finished before the next begins.
That is what keeps input in order, even across a menu that opens or closes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import inf

from vp_app.cues import Cue
from vp_app.settings import Settings
from vp_cli.sound.speaker import Speaker
from vp_cli.tui.drawing.canvas import Canvas, line_of, middle
from vp_cli.tui.entry import DEAL_KEYS, DealKey
from vp_engine.errors import InputError, PluginError
from vp_engine.text import sentence

SMALLEST = 80, 24
UNDECODABLE = "undecodable"
"""The key that stands for input which is not text."""
_DOUBLE_CLICK = 0.3  # seconds
_TOO_QUICK = "That was quick! If you meant it, press again in a moment."


class Scene(ABC):
    """Something on the screen. Only the top one gets keys."""

    fades = True
    """Whether it fades behind a dialog."""

    def __init__(self, window: "Window") -> None:
        self.window = window

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None:
        """Take a character, or the name of a key, such as "left"."""

    @abstractmethod
    def refuse(self, reason: str) -> None:
        """Say why the last key could not be obeyed."""

    @property
    def is_moving(self) -> bool:
        """Whether time alone will change it."""
        return False

    def tick(self) -> None:  # noqa: B027 (most scenes stand still)
        """Do what time has brought."""


class Window:
    """A stack of scenes, with the settings, the sound and the clock."""

    def __init__(self, settings: Settings, speaker: Speaker, clock: Callable[[], float]) -> None:
        self.settings = settings
        self.speaker = speaker
        self.clock = clock
        self._deal_key = DealKey()
        self._last_click = (-1, -1), "", -inf
        self.scenes: list[Scene] = []
        self.is_leaving = False
        self._toast, self._toast_ends = "", 0.0
        self._is_too_small = False

    def leave(self) -> None:
        self.is_leaving = True

    def open(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def close(self) -> None:
        self.scenes.pop()

    def toast(self, text: str, seconds: float = 2) -> None:
        """Show a few words in the title bar for a moment."""
        self._toast, self._toast_ends = text, self.clock() + seconds

    def set_speaker(self) -> None:
        self.speaker.switch(effects=self.settings.sound, music=self.settings.music)

    def report_silence(self, reason: str) -> None:
        """Say why there is no sound, unless the player has been told."""
        if reason != self.settings.silence:
            self.settings.change(silence=reason)
            self.toast(reason, seconds=3)

    def press(self, key: str, time: float) -> None:
        """Take a key that was pressed at some time, which may be well before now."""
        self._deal_key.note(key, time)
        if key in ("ctrl+c", "ctrl+q") or (self._is_too_small and key == "q"):
            self.leave()
        elif not self._is_too_small and not self.is_leaving:
            try:
                if key == UNDECODABLE:
                    raise InputError("what was typed is not UTF-8; check the terminal's encoding")
                self.scenes[-1].press(key)
            except (InputError, PluginError) as error:
                self.speaker.play(Cue.REFUSE)
                self.scenes[-1].refuse(sentence(str(error)))

    def click(self, place: tuple[int, int], key: str, time: float) -> None:
        """Take a click on the button for a key, unless it is the second half of a double one."""
        last_place, last_key, last_time = self._last_click
        self._last_click = place, key, time
        is_double = place == last_place and time - last_time < _DOUBLE_CLICK
        # Nobody means it on the deal button, or on a button that has just taken another's place.
        if is_double and (key != last_key or key in DEAL_KEYS):
            self.toast(_TOO_QUICK)
        else:
            self.press(key, time)

    def admits_deal_key(self, *, hides_cards: bool) -> bool:
        """Tell whether the deal key was meant, and if in doubt say why nothing happened."""
        if self._deal_key.admits(hides_cards=hides_cards):
            self._toast = "" if self._toast == _TOO_QUICK else self._toast
            return True
        self.toast(_TOO_QUICK)
        return False

    @property
    def is_moving(self) -> bool:
        return self.scenes[-1].is_moving or bool(self._toast)

    def tick(self) -> None:
        """Let time pass."""
        if self.clock() > self._toast_ends:
            self._toast = ""
        self.scenes[-1].tick()

    def draw(self, canvas: Canvas) -> None:
        _, _, width, height = canvas.area
        self._is_too_small = width < SMALLEST[0] or height < SMALLEST[1]
        if self._is_too_small:
            _draw_too_small(canvas)
            return
        self.scenes[0].draw(canvas)
        if len(self.scenes) > 1:
            if self.scenes[0].fades:
                canvas.fade()
            canvas.bind(canvas.area, "")
            self.scenes[-1].draw(canvas)
        if self._toast:
            canvas.fill(line_of(canvas.area, 0), "cursor")
            canvas.centre(canvas.area, self._toast, "cursor")


def _draw_too_small(canvas: Canvas) -> None:
    lines = (
        "This window is too small.",
        f"It is {canvas.area.width}x{canvas.area.height}; vp needs {SMALLEST[0]}x{SMALLEST[1]}.",
        "Enlarge it, or use --plain.",
        "q quits.",
    )
    block = middle(canvas.area, canvas.area.width, len(lines))
    for index, text in enumerate(lines):
        canvas.centre(line_of(block, index), text, "text" if index else "gold")
    canvas.bind(line_of(block, len(lines) - 1), "q")
