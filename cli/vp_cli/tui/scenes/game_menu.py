"""The chooser's lists and set-up, as menus."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from vp_app.presenter.chooser import Field, Group, SetupForm
from vp_app.presenter.intents import Intent, PlayMachine, PlaySetup
from vp_app.presenter.play import Presenter
from vp_app.presenter.updates import Offer, Update
from vp_cli.tui.scenes.dialogs import DIGITS, Keypad, TextPrompt
from vp_cli.tui.scenes.menu import Item, Menu
from vp_cli.tui.window import Window
from vp_engine.errors import InputError, VpError
from vp_engine.game.limits import MOST_LINES
from vp_engine.plugins.machines import FEATURE, LINES
from vp_engine.text import listed

_NUMBERS = Keypad(("1234567", "890-/."), 4000)
_LACKS = "not available", "needs its figures"
_THIS, _WAITING = "This machine", "Where something waits"


class GameMenu:
    """Asks what to play, sends that to the presenter, and hands over the update."""

    def __init__(
        self, window: Window, presenter: Presenter, on_change: Callable[[Update], None]
    ) -> None:
        self._window, self._presenter, self._on_change = window, presenter, on_change
        self._chooser = presenter.chooser

    def open(self) -> Menu:
        games = self._chooser.games()
        current = next((offer for offer in games.yours if offer.is_current), None)
        items = self._setup_items(current.machine) if current else []
        items.append(Item("Enter its pays…", "Name a machine from its glass.", self._ask_pays))
        items = [evolve(item, group=_THIS) for item in items]
        items += [
            evolve(self._playing(it, it.title), detail=it.detail, note=it.waiting, group=_WAITING)
            for it in games.yours
            if it.waiting and not it.is_current
        ]
        items += [
            Item(
                game.title,
                ", ".join((game.name, *game.nicknames[:1])),
                partial(self._list_machines, game.name, game.title),
                game.summary,
                group=family.title,
                aliases=(game.name, *game.nicknames),
            )
            for family in games.families
            for game in family.games
        ]
        menu = Menu(self._window, "Choose a game", lambda: items, int(not current), finds=True)
        self._window.open(menu)
        return menu

    def _setup_items(self, machine: str) -> list[Item]:
        form, items = self._chooser.change_setup({}, machine), []
        for group in form.groups:
            now = next(choice.label for choice in group.choices if choice.chosen)
            items.append(Item(f"{group.legend}…", now, partial(self._ask_group, machine, group)))
        for field in form.fields:
            now = field.typed or f"{field.usual} (the usual)"
            items.append(Item("Its figures…", now, partial(self._retype, machine, field)))
        return items

    def _list_machines(self, variant: str, title: str) -> None:
        groups = self._chooser.machines(variant)
        offers = [(group.title, offer) for group in groups for offer in group.offers]
        if not offers[1:]:
            self._send(PlayMachine(offers[0][1].machine))
            return
        yours = [offer.machine for offer in self._chooser.games().yours]
        rows = [
            (evolve(self._playing(it, it.detail.removesuffix(f", {group}")), group=group), it)
            for group, it in offers
        ]
        names = [offer.machine for _, offer in offers]
        at = (names.index(name) for name in yours if name in names)
        self._open(title, rows, next(at, 0))

    def _playing(self, offer: Offer, label: str) -> Item:
        return Item(label, "", partial(self._send, PlayMachine(offer.machine)), offer.note)

    def _open(self, title: str, rows: Sequence[tuple[Item, Offer | None]], cursor: int = 0) -> None:
        """Show a menu of machines at once, and their returns as they are worked out."""
        machines = [offer.machine for _, offer in rows if offer]
        task = self._presenter.visit.host.start(self._chooser.returns(machines))

        def items() -> list[Item]:
            returns = dict.fromkeys(machines, "…")
            if task.wait(0):
                try:
                    returns = dict(zip(machines, task.result(), strict=True))
                except VpError:  # The machines can be played all the same.
                    returns = dict.fromkeys(machines, "")
            return [
                evolve(item, detail=f"{returns[it.machine]:>7}  {it.waiting or it.cost}  {it.pays}")
                if it
                else item
                for item, it in rows
            ]

        menu = Menu(self._window, title, items, cursor)
        menu.awaited = task
        self._window.open(menu)

    def _ask_group(self, machine: str, group: Group) -> None:
        def change(value: str) -> None:
            self._change(self._chooser.change_setup({group.name: value}, machine), group.name)

        rows = [
            (Item(it.label, _LACKS[it.needs_typing], partial(change, it.value), it.note), it.offer)
            for it in group.choices
        ]
        if group.name == LINES:
            question = f"How many lines, from 1 to {MOST_LINES}?"
            other = TextPrompt(self._window, "Lines", question, DIGITS, change)
            rows.append((Item("Another number…", "", partial(self._window.open, other)), None))
        self._open(group.legend, rows, [choice.chosen for choice in group.choices].index(True))

    def _change(self, form: SetupForm, changed: str) -> None:
        """Play the set-up, once any lines or figures that it needs have been asked for."""
        lines = next((group for group in form.groups if group.name == LINES), None)
        ready = [it for it in lines.choices if it.offer] if lines else []
        if changed == FEATURE and lines and ready and ready != list(lines.choices):
            self._ask_group("", lines)
        elif field := next((it for it in form.fields if not (it.typed or it.usual)), None):
            self._ask_figures(field, form.refusal)
        else:
            self._send(PlaySetup())

    def _retype(self, machine: str, field: Field) -> None:
        self._chooser.change_setup({}, machine)
        self._ask_figures(field, "Leave it empty for the usual ones." if field.usual else "")

    def _ask_figures(self, field: Field, why: str) -> None:
        def answer(numbers: str) -> None:
            form = self._chooser.change_setup({field.name: numbers})
            if form.refusal and form.fields[-1].name == field.name:
                raise InputError(form.refusal)
            self._change(form, field.name)

        question = f"{why} {field.question} {listed(field.labels)}. For example: {field.example}"
        title = "From the glass"
        self._window.open(TextPrompt(self._window, title, question, _NUMBERS, answer, field.typed))

    def _ask_pays(self) -> None:
        def answer(text: str) -> None:
            if not (offers := self._chooser.fitting(text)):
                self._send(PlayMachine(text))  # It says what the machine needs.
                return
            rows = [(self._playing(it, f"{it.title} ({it.detail})"), it) for it in offers]
            self._open("Play this machine", rows)

        question = "Type or paste the pays from the glass: any column, in any order."
        self._window.open(TextPrompt(self._window, "What is it?", question, _NUMBERS, answer))

    def _send(self, intent: Intent) -> None:
        update = self._presenter.handle(intent)
        if update.refusal:
            raise InputError(update.refusal)
        del self._window.scenes[1:]
        self._on_change(update)
