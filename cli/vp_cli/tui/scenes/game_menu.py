"""Choosing a machine: its game and table, its lines and feature, or the pays on its glass."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from vp_app.presenter.intents import ChangeGame
from vp_app.presenter.play import Presenter
from vp_app.presenter.updates import Update
from vp_app.results.variants import families
from vp_app.words.figures import percent
from vp_cli.tui.scenes.dialogs import DIGITS, Keypad, TextPrompt
from vp_cli.tui.scenes.menu import Item, Menu
from vp_cli.tui.window import Window
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError, VpError
from vp_engine.game.events import GameChosen
from vp_engine.game.limits import MOST_LINES
from vp_engine.game.variant import Option, Variant
from vp_engine.text import counted, listed

_USUAL_LINES = 1, 3, 5, 10, 25, 50, 100
_NUMBERS = Keypad(("1234567", "890-/."), 4000)


class GameMenu:
    """Asks what to play, sends that to the presenter, and hands over the update."""

    def __init__(
        self,
        window: Window,
        presenter: Presenter,
        current: GameChosen | None,
        on_change: Callable[[Update], None],
    ) -> None:
        self._window = window
        self._presenter = presenter
        self._registry = presenter.visit.request.registry
        self._current = current
        self._on_change = on_change

    def open(self) -> Menu:
        items = self._machine_items() + [
            Item(
                variant.title,
                ", ".join((variant.name, *variant.nicknames[:1])),
                partial(self._ask_option, variant, {}),
                variant.summary,
                group=family,
                aliases=(variant.name, *variant.nicknames),
            )
            for family, variants in families(self._registry).items()
            for variant in variants
        ]
        now = "" if self._current else next(iter(self._registry)).title
        return self._open("Choose a game", items, now, finds=True)

    def _open(self, title: str, items: list[Item], now: str = "", *, finds: bool = False) -> Menu:
        cursor = next((index for index, item in enumerate(items) if item.label == now), 0)
        menu = Menu(self._window, title, lambda: items, cursor, finds=finds)
        self._window.open(menu)
        return menu

    def _machine_items(self) -> list[Item]:
        item, items = partial(Item, group="This machine"), []
        if (game := self._current) and (variant := self._registry.find(game.variant)):
            if variant.options:
                label = f"{_label(variant.options[0]).capitalize()}…"
                items.append(item(label, game.setting, partial(self._ask_option, variant, {})))
            if isinstance(variant, DrawVariant):
                feature = game.feature.title if game.feature else "None"
                items.append(item("Lines…", str(game.lines), partial(self._ask_lines, game, {})))
                items.append(item("Feature…", feature, partial(self._ask_feature, game)))
        return [*items, item("Enter its pays…", "Name a machine from its glass.", self._ask_pays)]

    def _ask_option(self, variant: Variant, given: dict[str, str]) -> None:
        """Ask for the variant's options in turn, skipping any that leaves no choice."""
        if len(given) == len(variant.options):
            last = self._last_options(variant)
            self._play(
                variant.name, {k: value for k, value in given.items() if last.get(k) != value}
            )
            return
        option = variant.options[len(given)]
        now = self._last_options(variant).get(option.name, option.choices[0])
        # A table of the player's own is not among the choices, but can be kept.
        told = {now: ("", "")} if now not in option.choices else {}
        if len(told) + len(option.choices) == 1:
            self._ask_option(variant, given | {option.name: now})
            return
        items = [
            Item(
                choice,
                detail,
                partial(self._ask_option, variant, given | {option.name: choice}),
                note,
            )
            for choice, (detail, note) in (_describe(variant, option, given) | told).items()
        ]
        self._open(f"{variant.title}: {_label(option)}", items, now)

    def _last_options(self, variant: Variant) -> dict[str, str]:
        last = self._presenter.visit.last_played(variant.name)
        return last.options if last else {}

    def _ask_feature(self, game: GameChosen) -> None:
        items = [Item("None", "", partial(self._play, game.variant, {"feature": "none"}))]
        for feature in self._registry.features.values():
            options, known = {"feature": feature.name}, feature.known_lines(game)
            if game.lines in known or len(known) <= 1:
                choose = partial(self._play, game.variant, options)
            else:
                choose = partial(self._ask_lines, game, options, known)
            items.append(Item(feature.title, "", choose, feature.summary))
        self._open("Feature", items, game.feature.title if game.feature else "")

    def _ask_lines(
        self, game: GameChosen, options: dict[str, str], usual: tuple[int, ...] = _USUAL_LINES
    ) -> None:
        def play(lines: str) -> None:
            self._play(game.variant, options | {"lines": lines})

        question = f"How many lines, from 1 to {MOST_LINES}?"
        other = TextPrompt(self._window, "Lines", question, DIGITS, play)
        items = [Item(counted(lines, "line"), "", partial(play, str(lines))) for lines in usual]
        items.append(Item("Another number…", "", partial(self._window.open, other)))
        self._open("Lines", items, counted(game.lines, "line"))

    def _ask_pays(self) -> None:
        question = "Type or paste the pays from the glass: any column, in any order."
        self._window.open(
            TextPrompt(self._window, "What is it?", question, _NUMBERS, self._identify)
        )

    def _identify(self, text: str) -> None:
        from vp_app.results.identify import identify_text  # It loads NumPy.

        items = [
            Item(
                fit["name"],
                percent(fit["return"], 2),
                partial(self._play, fit["variant"], {PAYTABLE: fit["paytable"]}),
                " ".join(filter(None, (fit["check"], *fit["warnings"], fit["read"]))),
            )
            for fit in identify_text(self._registry, text)
        ]
        self._open("Play this machine", items)

    def _play(self, variant: str, options: dict[str, str]) -> None:
        update = self._presenter.handle(ChangeGame(variant, options))
        if missing := update.missing:

            def answer(numbers: str) -> None:
                self._play(variant, options | {missing.name: numbers})

            question = f"{update.refusal} {missing.question} {listed(missing.labels)}."
            self._window.open(
                TextPrompt(self._window, "From the glass", question, _NUMBERS, answer)
            )
        elif update.refusal:
            raise InputError(update.refusal)
        else:
            del self._window.scenes[1:]
            self._on_change(update)


def _label(option: Option) -> str:
    return option.name.replace(PAYTABLE, "pay table")


def _describe(
    variant: Variant, option: Option, given: dict[str, str]
) -> dict[str, tuple[str, str]]:
    """Give each choice of an option a few words for its line, and a note."""
    if isinstance(variant, DrawVariant):
        from vp_app.results.tables import table_return  # It loads NumPy.

        return {
            table.name: (
                f"{percent(table_return(variant, table), 2):>9}  "
                + "-".join(str(pay.per_coin) for pay in variant.pays_of(table)),
                table.note,
            )
            for table in variant.tables
        }
    told = dict.fromkeys(option.choices, ("", ""))
    for choice in option.choices:
        with suppress(VpError):  # Choosing it will say what is wrong.
            told[choice] = "", variant.select(given | {option.name: choice}).game.note
    return told
