"""Boxes that open over the machine: a question, a line to type, text to read, and a review."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen
from rich.cells import cell_len
from textual.geometry import Region

from vp_app.host import Host, Job
from vp_app.presenter.intents import Confirm
from vp_cli.tui.drawing.canvas import Canvas, line_of, middle, wrap
from vp_cli.tui.drawing.controls import Button, KeyHelp, draw_buttons, draw_key_help
from vp_cli.tui.drawing.screen import Caption, fold
from vp_cli.tui.entry import DEAL_KEYS
from vp_cli.tui.window import Scene, Window
from vp_engine.errors import InputError, VpError
from vp_engine.solver.progress import Progress
from vp_engine.text import sentence

_WIDEST = 78
_PROBLEM_LINES = 4
SCROLLS = {"up": -1, "wheel up": -1, "pageup": -10, "home": -10_000}
SCROLLS |= {"down": 1, "wheel down": 1, "pagedown": 10, "end": 10_000}
"""The lines that each key moves by."""


class Dialog(Scene):
    """A titled box. Esc closes it, unless `on_escape` has been given something else to do."""

    key_help: Sequence[KeyHelp]

    def __init__(self, window: Window, title: str) -> None:
        super().__init__(window)
        self.title = title
        self.problem = ""
        self.on_escape: Callable[[], None] = window.close

    def press(self, key: str) -> None:
        self.problem = ""
        if key == "escape":
            self.on_escape()
        else:
            self._on_key(key)

    def refuse(self, reason: str) -> None:
        self.problem = reason

    @abstractmethod
    def _on_key(self, key: str) -> None: ...

    def _draw_box(self, canvas: Canvas, width: int, height: int) -> Region:
        """Draw the box and the footer, and return the room inside, which may be less."""
        box = middle(canvas.area.shrink((0, 0, 1, 0)), width + 4, height + 2)
        canvas.fill(box, "panel")
        canvas.frame(box, "gold")
        canvas.centre(box, f" {self.title} ", "gold")
        canvas.bind(canvas.centre(Region(box.right - 5, box.y, 3, 1), " x ", "button"), "escape")
        if self.problem:
            lines = wrap(self.problem, canvas.area.width - 4)[:_PROBLEM_LINES]
            top = min(box.bottom - 1, canvas.area.height - 1 - len(lines))
            for y, line in enumerate(lines, top):
                canvas.centre(line_of(canvas.area, y), f" {line} ", "column")
        draw_key_help(canvas, line_of(canvas.area, -1), self.key_help)
        return box.shrink((1, 2, 1, 2))


class Confirmation(Dialog):
    """A step that cannot be undone. It starts on no, so that a stray Enter is harmless."""

    key_help = (
        KeyHelp("y", "yes", "y"),
        KeyHelp("n", "no", "n"),
        KeyHelp("←→", "choose"),
        KeyHelp("enter", "answer"),
    )

    def __init__(
        self, window: Window, title: str, question: str, send: Callable[[Confirm], None]
    ) -> None:
        super().__init__(window, title)
        self._lines, self._send = wrap(question, 56), send
        self.on_escape = partial(self._on_key, "n")
        self._is_on_yes = False

    def draw(self, canvas: Canvas) -> None:
        inside = self._draw_box(canvas, 56, len(self._lines) + 5)
        for index, line in enumerate(self._lines, 1):
            canvas.centre(line_of(inside, index), line)
        yes, no = ("▸ Yes ◂", "   No   ") if self._is_on_yes else ("   Yes  ", "▸ No ◂")
        buttons = Button(yes, "y", self._is_on_yes), Button(no, "n", not self._is_on_yes)
        draw_buttons(canvas, middle(inside.split_horizontal(-3)[1], 24, 3), buttons)

    def _on_key(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._is_on_yes = not self._is_on_yes
        elif key.lower() in ("y", "n", *DEAL_KEYS):
            self.window.close()
            self._send(Confirm(key.lower() == "y" or (key in DEAL_KEYS and self._is_on_yes)))


@frozen
class Keypad:
    """The keys that a prompt offers to the mouse, and the most characters that it takes."""

    rows: tuple[str, ...]
    longest: int


DIGITS = Keypad(("12345", "67890"), 20)


class TextPrompt(Dialog):
    """A line to type, or to click in. It stays open if `on_answer` refuses the answer."""

    key_help = (KeyHelp("enter", "done", "enter"), KeyHelp("esc", "back", "escape"))

    def __init__(
        self,
        window: Window,
        title: str,
        question: str,
        keypad: Keypad,
        on_answer: Callable[[str], None],
        typed: str = "",
    ) -> None:
        super().__init__(window, title)
        self._question = wrap(question, _WIDEST - 6)
        self._keypad = keypad
        self._on_answer = on_answer
        self._text = typed

    def draw(self, canvas: Canvas) -> None:
        rows = self._keypad.rows
        width = max(54, *map(cell_len, self._question))
        inside = self._draw_box(canvas, width, len(self._question) + len(rows) * 2 + 6)
        for index, words in enumerate(self._question):
            canvas.centre(line_of(inside, index), words)
        inside = inside.shrink((len(self._question) - 1, 0, 0, 0))
        field = middle(line_of(inside, 2), 44, 1)
        canvas.fill(field, "face")
        text = " ".join(self._text[-field.width :].replace("\t", " ").splitlines())
        while cell_len(text) > field.width - 3:
            text = text[1:]
        canvas.write(field.x + 1, field.y, f"{text}_", "black")
        for index, row in enumerate(rows):
            line = middle(line_of(inside, 4 + 2 * index), 4 * len(row) - 1, 1)
            for place, character in enumerate(row):
                cap = Region(line.x + 4 * place, line.y, 3, 1)
                canvas.bind(canvas.centre(cap, f" {character} ", "button"), f"cap {character}")
        buttons = Button("Delete", "backspace"), Button("OK", "enter", is_primary=True)
        draw_buttons(canvas, middle(inside.split_horizontal(-3)[1], 22, 3), buttons)

    def _on_key(self, key: str) -> None:
        if key == "enter":
            self._on_answer(self._text)
        elif key == "backspace":
            self._text = self._text[:-1]
        elif key.startswith("cap "):
            # The mouse has no shift key, so only the first letter is a capital.
            self._type(key[-1].lower() if self._text else key[-1])
        elif len(key) == 1 or key.startswith("paste "):
            self._type(key.removeprefix("paste ").strip("\r\n"))

    def _type(self, text: str) -> None:
        if len(self._text + text) > self._keypad.longest:
            raise InputError(f"this takes {self._keypad.longest:,} characters at most")
        self._text += text


class TextBox(Dialog):
    """Text that may be longer than the screen."""

    key_help = (
        KeyHelp("↑", "up", "pageup"),
        KeyHelp("↓", "down", "pagedown"),
        KeyHelp("esc", "close", "escape"),
    )

    def __init__(self, window: Window, title: str, captions: Sequence[Caption]) -> None:
        super().__init__(window, title)
        self._top = 0
        self.show(captions)

    def show(self, captions: Sequence[Caption]) -> None:
        self._lines = fold(captions, _WIDEST - 4)

    def draw(self, canvas: Canvas) -> None:
        inside = self._draw_box(canvas, _WIDEST - 4, len(self._lines) + 2).shrink((1, 0, 1, 0))
        self._top = max(min(self._top, len(self._lines) - inside.height), 0)
        for y, line in enumerate(self._lines[self._top :][: inside.height], inside.y):
            canvas.write(inside.x, y, line.text, line.ink)
        if self._top + inside.height < len(self._lines):
            more = canvas.centre(line_of(inside, inside.height), " ↓ more ", "button")
            canvas.bind(more, "pagedown")

    def _on_key(self, key: str) -> None:
        if key in ("q", "?", "e", "r", *DEAL_KEYS):
            self.window.close()
        self._top += SCROLLS.get(key, 0)


_MORE = "After you quit, vp review tells all of this in full, and vp train drills your mistakes."


@frozen
class _Reviewing(Job[list[str]]):
    def run(self, host: Host, progress: Progress) -> list[str]:
        from vp_app.words.review import short_review  # These load NumPy.
        from vp_engine.coaching.review import review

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
