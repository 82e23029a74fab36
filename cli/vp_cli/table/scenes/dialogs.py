"""Boxes that open over the table: a question, a menu, a line to type, and text to read."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from vp_cli.table import deal_key
from vp_cli.table.drawing.canvas import Canvas, line_of, middle, shorten, wrap
from vp_cli.table.drawing.controls import Button, Hint, draw_buttons, draw_hints
from vp_cli.table.drawing.machine import Remark
from vp_cli.table.drawing.palette import Ink
from vp_cli.table.host import Host, Scene

_WIDEST = 78
_MOVES = {"up": -1, "down": 1, "wheel up": -1, "wheel down": 1, "pageup": -10, "pagedown": 10}
_FAR = 10_000


class Dialog(Scene):
    """A titled box. Esc closes it, unless `on_escape` has been given something else to do."""

    hints: Sequence[Hint]

    def __init__(self, host: Host, title: str) -> None:
        super().__init__(host)
        self.title = title
        self.problem = ""
        self.on_escape: Callable[[], None] = host.close

    def press(self, key: str) -> None:
        self.problem = ""
        if key == "escape":
            self.on_escape()
        else:
            self._take(key)

    def refuse(self, reason: str) -> None:
        self.problem = reason

    @abstractmethod
    def _take(self, key: str) -> None: ...

    def _draw_box(self, canvas: Canvas, width: int, height: int) -> Region:
        """Draw the box and the footer, and return the room inside, which may be less."""
        box = middle(canvas.area.shrink((0, 0, 1, 0)), width + 4, height + 2)
        canvas.fill(box, "panel")
        canvas.frame(box, "gold")
        canvas.centre(box, f" {self.title} ", "gold")
        canvas.bind(canvas.centre(Region(box.right - 5, box.y, 3, 1), " x ", "button"), "escape")
        if self.problem:
            canvas.centre(line_of(box, -1), f" {self.problem} ", "column")
        draw_hints(canvas, line_of(canvas.area, -1), self.hints)
        return box.shrink((1, 2, 1, 2))


class Confirmation(Dialog):
    """A step that cannot be undone. It starts on no, so that a stray Enter is harmless."""

    hints = (
        Hint("y", "yes", "y"),
        Hint("n", "no", "n"),
        Hint("←→", "choose"),
        Hint("enter", "answer"),
    )

    def __init__(self, host: Host, title: str, question: str, on_yes: Callable[[], None]) -> None:
        super().__init__(host, title)
        self._lines = wrap(question, 56)
        self._on_yes = on_yes
        self._is_on_yes = False

    def draw(self, canvas: Canvas) -> None:
        inside = self._draw_box(canvas, 56, len(self._lines) + 5)
        for index, line in enumerate(self._lines, 1):
            canvas.centre(line_of(inside, index), line)
        yes, no = ("▸ Yes ◂", "   No   ") if self._is_on_yes else ("   Yes  ", "▸ No ◂")
        buttons = Button(yes, "y", self._is_on_yes), Button(no, "n", not self._is_on_yes)
        draw_buttons(canvas, middle(inside.split_horizontal(-3)[1], 24, 3), buttons)

    def _take(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._is_on_yes = not self._is_on_yes
        elif key.lower() in ("y", "n", *deal_key.KEYS):
            self.host.close()
            if key.lower() == "y" or (key in deal_key.KEYS and self._is_on_yes):
                self._on_yes()


class Item(NamedTuple):
    """A line of a menu. `note` shows under the list while the cursor is on it."""

    label: str
    detail: str
    choose: Callable[[], None]
    note: str = ""
    key: str = ""


class Menu(Dialog):
    """A list to choose from. `items` is asked again after each choice that leaves it open."""

    hints = (Hint("↑↓", "move"), Hint("enter", "choose", "enter"), Hint("esc", "back", "escape"))

    def __init__(
        self, host: Host, title: str, items: Callable[[], Sequence[Item]], cursor: int = 0
    ) -> None:
        super().__init__(host, title)
        self._make_items = items
        self._items = items()
        self._cursor = cursor
        self._top = 0

    def draw(self, canvas: Canvas) -> None:
        items = self._items
        labels = min(max(cell_len(item.label) for item in items), 28) + 3
        notes = 4 * any(item.note for item in items)
        width = max(labels + max(cell_len(item.detail) for item in items) + 1, 70 if notes else 40)
        inside = self._draw_box(canvas, width, len(items) + notes + 2)
        rows, note = inside.shrink((1, 0, 1, 0)).split_horizontal(inside.height - 2 - notes)
        self._top = min(max(self._top, self._cursor - rows.height + 1), self._cursor)
        for index in range(self._top, min(self._top + rows.height, len(items))):
            self._draw_item(
                canvas, line_of(rows, index - self._top).grow((0, 1, 0, 1)), index, labels
            )
        if self._top:
            canvas.bind(canvas.centre(line_of(rows, 0).translate((0, -1)), " ↑ more "), "pageup")
        if self._top + rows.height < len(items):
            canvas.bind(canvas.centre(line_of(rows, rows.height), " ↓ more "), "pagedown")
        canvas.stamp(
            note.x, note.y + 1, wrap(items[self._cursor].note, note.width)[:notes], "muted"
        )

    def _draw_item(self, canvas: Canvas, row: Region, index: int, labels: int) -> None:
        item, is_current = self._items[index], index == self._cursor
        inks: tuple[Ink, Ink] = ("lit", "lit") if is_current else ("strong", "muted")
        canvas.fill(row, "lit" if is_current else "panel")
        label = f"{'▸' if is_current else ' '} {item.label}"
        canvas.write(row.x, row.y, shorten(label, labels), inks[0])
        canvas.write(
            row.x + labels + 1, row.y, shorten(item.detail, row.width - labels - 1), inks[1]
        )
        canvas.bind(row, f"item {index}")

    def _take(self, key: str) -> None:
        key = next((f"item {at}" for at, item in enumerate(self._items) if item.key == key), key)
        if key == "q":
            self.on_escape()
        elif step := _move(key):
            self._cursor = min(max(self._cursor + step, 0), len(self._items) - 1)
        elif key in deal_key.KEYS or key.startswith("item "):
            self._cursor = self._cursor if key in deal_key.KEYS else int(key.split()[1])
            self._items[self._cursor].choose()
            self._items = self._make_items()


class Keypad(NamedTuple):
    """The keys that a prompt offers to the mouse, and the most characters that it takes."""

    rows: tuple[str, ...]
    longest: int


DIGITS = Keypad(("12345", "67890"), 20)


class Prompt(Dialog):
    """A line to type, or to click in. It stays open if `on_answer` refuses the answer."""

    hints = (Hint("enter", "done", "enter"), Hint("esc", "back", "escape"))

    def __init__(
        self,
        host: Host,
        title: str,
        question: str,
        keypad: Keypad,
        on_answer: Callable[[str], None],
    ) -> None:
        super().__init__(host, title)
        self._question = question
        self._keypad = keypad
        self._on_answer = on_answer
        self._text = ""

    def draw(self, canvas: Canvas) -> None:
        rows = self._keypad.rows
        inside = self._draw_box(canvas, max(len(self._question), 54), len(rows) * 2 + 7)
        canvas.centre(line_of(inside, 0), self._question)
        field = middle(line_of(inside, 2), 44, 1)
        canvas.fill(field, "face")
        text = self._text
        while cell_len(text) > field.width - 3:
            text = text[1:]
        canvas.write(field.x + 1, field.y, f"{text}_", "black")
        for index, row in enumerate(rows):
            line = middle(line_of(inside, 4 + 2 * index), 4 * len(row) - 1, 1)
            for place, character in enumerate(row):
                cap = canvas.centre(
                    Region(line.x + 4 * place, line.y, 3, 1), f" {character} ", "button"
                )
                canvas.bind(cap, f"cap {character}")
        buttons = Button("Delete", "backspace"), Button("OK", "enter", is_primary=True)
        draw_buttons(canvas, middle(inside.split_horizontal(-3)[1], 22, 3), buttons)

    def _take(self, key: str) -> None:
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
        self._text = (self._text + text)[: self._keypad.longest]


class Reader(Dialog):
    """Text that may be longer than the screen."""

    hints = (
        Hint("↑", "up", "pageup"),
        Hint("↓", "down", "pagedown"),
        Hint("esc", "close", "escape"),
    )

    def __init__(self, host: Host, title: str, remarks: Sequence[Remark]) -> None:
        super().__init__(host, title)
        self._lines = [
            Remark(line, ink) for text, ink in remarks for line in wrap(text, _WIDEST - 4)
        ]
        self._top = 0

    def draw(self, canvas: Canvas) -> None:
        inside = self._draw_box(canvas, _WIDEST - 4, len(self._lines) + 2).shrink((1, 0, 1, 0))
        self._top = max(min(self._top, len(self._lines) - inside.height), 0)
        for y, (text, ink) in enumerate(self._lines[self._top :][: inside.height], inside.y):
            canvas.write(inside.x, y, text, ink)
        if self._top + inside.height < len(self._lines):
            more = canvas.centre(line_of(inside, inside.height), " ↓ more ", "button")
            canvas.bind(more, "pagedown")

    def _take(self, key: str) -> None:
        if key in ("q", "?", "e", *deal_key.KEYS):
            self.host.close()
        self._top += _move(key)


def _move(key: str) -> int:
    return (_MOVES | {"home": -_FAR, "end": _FAR}).get(key, 0)
