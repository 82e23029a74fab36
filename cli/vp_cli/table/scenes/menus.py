"""The menus of games and of settings."""

from collections.abc import Callable
from functools import partial

from vp_cli.settings import COACH_MODES
from vp_cli.table.host import Host
from vp_cli.table.scenes.dialogs import Item, Menu
from vp_cli.words import manual
from vp_engine.errors import VpError
from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Option, Selection, Variant
from vp_engine.plugins.registry import Registry

_ON_OFF: dict[object, str] = {True: "on", False: "off"}
# Each setting's label, its key at the table, and its values with their names.
_SETTINGS: dict[str, tuple[str, str, dict[object, str]]] = {
    "sound": ("Sound effects", "s", _ON_OFF),
    "music": ("Music", "m", _ON_OFF),
    "coach": ("Coach", "c", {mode: mode for mode in COACH_MODES}),
    "theme": ("Theme", "t", {"dark": "dark", "light": "light"}),
    "four_colour": ("Four-colour deck", "", _ON_OFF),
    "animations": ("Animations", "", _ON_OFF),
}
SETTING_KEYS = {key: name for name, (_, key, _) in _SETTINGS.items() if key}


def change_setting(host: Host, name: str) -> str:
    """Give a setting its next value, and return words for that."""
    label, _, names = _SETTINGS[name]
    values = list(names)
    value = values[(values.index(getattr(host.settings, name)) + 1) % len(values)]
    host.change_setting(name, value)
    return manual.COACH_HELP[host.settings.coach] if name == "coach" else f"{label}: {names[value]}"


def settings_menu(host: Host) -> Menu:
    """Offer each setting. Choosing one changes it, and the menu stays open."""

    def change(name: str) -> None:
        change_setting(host, name)

    def item(name: str) -> Item:
        label, key, names = _SETTINGS[name]
        now = getattr(host.settings, name)
        values = " ".join(
            f"[{text}]" if each == now else f" {text} " for each, text in names.items()
        )
        return Item(f"{label} ({key})" if key else label, values, partial(change, name), key=key)

    return Menu(host, "Options", lambda: list(map(item, _SETTINGS)))


class GameMenus:
    """Asks for a variant and then for each of its options, and hands over the game."""

    def __init__(
        self,
        host: Host,
        registry: Registry,
        current: GameChosen | None,
        on_choice: Callable[[Selection], None],
    ) -> None:
        self._host = host
        self._registry = registry
        self._current = current
        self._on_choice = on_choice

    def open(self) -> Menu:
        variants = list(self._registry)
        items = [Item(each.title, each.summary, partial(self._ask, each, {})) for each in variants]
        now = self._current and self._current.variant
        cursor = next((index for index, each in enumerate(variants) if each.name == now), 0)
        menu = Menu(self._host, "Choose a game", lambda: items, cursor)
        self._host.open(menu)
        return menu

    def _ask(self, variant: Variant, given: dict[str, str]) -> None:
        if len(given) == len(variant.options):
            selection = self._select(variant, given)
            del self._host.scenes[1:]
            self._on_choice(selection)
            return
        option = variant.options[len(given)]
        now = self._in_force(variant).get(option.name, option.choices[0])
        # A table of the player's own is not among the choices, but can be kept.
        choices = list(dict.fromkeys((*option.choices, now)))
        if len(choices) == 1:
            self._ask(variant, given | {option.name: now})
            return
        items = self._choices(variant, given, option, choices)
        title = f"{variant.title}: {option.name}"
        self._host.open(Menu(self._host, title, lambda: items, choices.index(now)))

    def _choices(
        self, variant: Variant, given: dict[str, str], option: Option, choices: list[str]
    ) -> list[Item]:
        answers = {choice: given | {option.name: choice} for choice in choices}
        told = {choice: self._describe(variant, answer) for choice, answer in answers.items()}
        pays_differ = len({pays for pays, _ in told.values()}) > 1
        return [
            Item(choice, pays * pays_differ, partial(self._ask, variant, answers[choice]), note)
            for choice, (pays, note) in told.items()
        ]

    def _describe(self, variant: Variant, given: dict[str, str]) -> tuple[str, str]:
        try:
            selection = self._select(variant, given)
        except VpError as error:
            return "", str(error)
        pays = "-".join(str(pay.per_coin) for pay in selection.record.pays)
        return f"pays {pays}", selection.game.note

    def _select(self, variant: Variant, given: dict[str, str]) -> Selection:
        now = self._in_force(variant)
        changes = {name: value for name, value in given.items() if now.get(name) != value}
        return self._registry.select(variant.name, changes, self._current)

    def _in_force(self, variant: Variant) -> dict[str, str]:
        current = self._current
        return current.options if current and current.variant == variant.name else {}
