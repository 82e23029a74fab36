"""The options, and the keys that change them."""

from functools import partial

from vp_app.settings import COACH_MODES
from vp_app.words import manual
from vp_cli.tui.scenes.menu import Item, Menu
from vp_cli.tui.window import Window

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
    values = list(names)
    value = values[(values.index(getattr(window.settings, name)) + 1) % len(values)]
    window.change_setting(name, value)
    return (
        manual.COACH_HELP[window.settings.coach] if name == "coach" else f"{label}: {names[value]}"
    )


def settings_menu(window: Window) -> Menu:
    """Offer each setting. Choosing one changes it, and the menu stays open."""

    def change(name: str) -> None:
        change_setting(window, name)

    def item(name: str) -> Item:
        label, key, names = _SETTINGS[name]
        now = getattr(window.settings, name)
        values = " ".join(
            f"[{text}]" if each == now else f" {text} " for each, text in names.items()
        )
        return Item(f"{label} ({key})" if key else label, values, partial(change, name), key=key)

    return Menu(window, "Options", lambda: list(map(item, _SETTINGS)))
