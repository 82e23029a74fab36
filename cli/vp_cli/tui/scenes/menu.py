"""A list to choose from, which may narrow as the player types; and the list of options."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen
from rich.cells import cell_len
from textual.geometry import Region

from vp_app.host import Task
from vp_app.settings import COACH_MODES
from vp_app.words import manual
from vp_cli.tui.drawing.canvas import Canvas, line_of, shorten, wrap
from vp_cli.tui.drawing.controls import KeyHelp
from vp_cli.tui.drawing.palette import Ink
from vp_cli.tui.entry import DEAL_KEYS
from vp_cli.tui.scenes.dialogs import SCROLLS, Dialog
from vp_cli.tui.window import Window

_LONGEST_LABEL = 40
_LONGEST_SEARCH = 30
_NOTE_LINES, _NOTE_WIDTH = 5, 70


@frozen
class Item:
    """A line of a menu. `note` shows under the list while the cursor is on it."""

    label: str
    detail: str
    choose: Callable[[], object]
    note: str = ""
    key: str = ""
    group: str = ""
    aliases: tuple[str, ...] = ()

    def is_found_by(self, search: str) -> bool:
        words = " ".join((self.label, *self.aliases)).lower().replace("-", " ").split()
        return all(any(word.startswith(start) for word in words) for start in search.split())


class Menu(Dialog):
    """`items` is asked again after each choice, and when any `awaited` task ends.

    If the menu `finds`, typing narrows it.
    """

    def __init__(
        self,
        window: Window,
        title: str,
        items: Callable[[], Sequence[Item]],
        cursor: int = 0,
        *,
        finds: bool = False,
    ) -> None:
        super().__init__(window, title)
        self.key_help = (
            *([KeyHelp("a-z", "find")] * finds),
            KeyHelp("↑↓", "move"),
            KeyHelp("enter", "choose", "enter"),
            KeyHelp("esc", "back", "escape"),
        )
        self._make_items = items
        self._items = self._found = items()
        self._cursor = cursor
        self._top = 0
        self._finds = finds
        self._search = ""
        self.awaited: Task[object] | None = None

    @property
    def is_moving(self) -> bool:
        return self.awaited is not None

    def tick(self) -> None:
        if self.awaited and self.awaited.wait(0):
            self.awaited = None
            self._renew()

    def _renew(self) -> None:
        self._items = self._make_items()
        self._found = self._found if self._search else self._items

    def draw(self, canvas: Canvas) -> None:
        items, lines = self._items, self._lines()
        labels = min(max(cell_len(item.label) for item in items), _LONGEST_LABEL) + 3
        notes = min(max(len(wrap(item.note, _NOTE_WIDTH)) for item in items), _NOTE_LINES)
        notes *= any(item.note for item in items)
        details = max(cell_len(item.detail) for item in items)
        width = max(labels + details + 1, _NOTE_WIDTH if notes else 40)
        height = len(items) + len({item.group for item in items} - {""})
        inside = self._draw_box(canvas, width, height + notes + 2)
        rows, note = inside.shrink((1, 0, 1, 0)).split_horizontal(inside.height - 2 - notes)
        at = lines.index(self._cursor) if self._found else 0
        self._top = max(min(max(self._top, at - rows.height + 1), at - 1), 0)
        for y, line in enumerate(lines[self._top :][: rows.height]):
            row = line_of(rows, y).grow((0, 1, 0, 1))
            if isinstance(line, str):
                canvas.write(row.x + 1, row.y, shorten(line, row.width - 1), "gold")
            else:
                self._draw_item(canvas, row, line, labels)
        if self._search:
            canvas.write(inside.x, inside.y, f" Find: {self._search}_ ", "cursor")
        if self._top:
            canvas.bind(canvas.centre(line_of(rows, 0).translate((0, -1)), " ↑ more "), "pageup")
        if self._top + rows.height < len(lines):
            canvas.bind(canvas.centre(line_of(rows, rows.height), " ↓ more "), "pagedown")
        if self._found:
            words = wrap(self._found[self._cursor].note, note.width)
            canvas.stamp(note.x, note.y + 1, words[:notes], "muted")

    def _lines(self) -> list[int | str]:
        """List the index of each item found, under its group's name."""
        lines: list[int | str] = []
        for index, item in enumerate(self._found):
            is_first = not index or item.group != self._found[index - 1].group
            lines += [item.group, index] if item.group and is_first else [index]
        return lines or ["Nothing has that name. Backspace corrects it; Esc clears it."]

    def _draw_item(self, canvas: Canvas, row: Region, index: int, labels: int) -> None:
        item, is_current = self._found[index], index == self._cursor
        inks: tuple[Ink, Ink] = ("lit", "lit") if is_current else ("strong", "muted")
        canvas.fill(row, "lit" if is_current else "panel")
        label = f"{'▸' if is_current else ' '} {item.label}"
        canvas.write(row.x, row.y, shorten(label, labels), inks[0])
        detail = shorten(item.detail, row.width - labels - 1)
        canvas.write(row.x + labels + 1, row.y, detail, inks[1])
        canvas.bind(row, f"item {index}")

    def press(self, key: str) -> None:
        if key == "escape" and self._search:
            self._find("")
        else:
            super().press(key)

    def _on_key(self, key: str) -> None:
        key = next((f"item {at}" for at, item in enumerate(self._found) if item.key == key), key)
        if self._finds and (key == "backspace" or (len(key) == 1 and key + self._search != " ")):
            self._find(self._search[:-1] if key == "backspace" else self._search + key.lower())
        elif key == "q":
            self.on_escape()
        elif step := SCROLLS.get(key, 0):
            self._cursor = max(min(self._cursor + step, len(self._found) - 1), 0)
        elif self._found and (key in DEAL_KEYS or key.startswith("item ")):
            self._cursor = self._cursor if key in DEAL_KEYS else int(key.split()[1])
            self._found[self._cursor].choose()
            self._renew()

    def _find(self, search: str) -> None:
        self._search = search = search[:_LONGEST_SEARCH]
        self._found = [item for item in self._items if item.is_found_by(search.replace("-", " "))]
        exact = (at for at, item in enumerate(self._found) if search in item.aliases)
        self._cursor, self._top = next(exact, 0), 0


_ON_OFF: dict[object, str] = {True: "on", False: "off"}
# Each setting's label, its key, and its values with their names.
_SETTINGS: dict[str, tuple[str, str, dict[object, str]]] = {
    "sound": ("Sound effects", "s", _ON_OFF),
    "music": ("Music", "m", _ON_OFF),
    "coach": ("Coach", "c", {mode: mode for mode in COACH_MODES}),
    "theme": ("Theme", "t", {"dark": "dark", "light": "light"}),
    "four_colour": ("Four-colour deck", "", _ON_OFF),
    "animations": ("Animations", "", _ON_OFF),
}
SETTING_KEYS = {key: name for name, (_, key, _) in _SETTINGS.items() if key}


def change_setting(window: Window, name: str) -> str:
    """Give a setting its next value, and return words for that."""
    label, _, names = _SETTINGS[name]
    values, settings = list(names), window.settings
    value = values[(values.index(getattr(settings, name)) + 1) % len(values)]
    settings.change(**{name: value})
    if name in ("sound", "music") and value:
        settings.silence = ""  # Whoever asks for sound should hear why there is none.
    window.set_speaker()
    return manual.COACH_HELP[settings.coach] if name == "coach" else f"{label}: {names[value]}"


def settings_menu(window: Window) -> Menu:
    """Offer each setting. Choosing one changes it, and the menu stays open."""

    def item(name: str) -> Item:
        label, key, names = _SETTINGS[name]
        now, change = getattr(window.settings, name), partial(change_setting, window, name)
        values = (f"[{text}]" if each == now else f" {text} " for each, text in names.items())
        return Item(f"{label} ({key})" if key else label, " ".join(values), change, key=key)

    return Menu(window, "Options", lambda: list(map(item, _SETTINGS)))
