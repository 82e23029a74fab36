"""The first run: a name, a game, and then play."""

from vp_app.presenter.intents import GiveName
from vp_app.presenter.play import Presenter
from vp_app.presenter.updates import Update
from vp_cli.tui.drawing.art import lettering
from vp_cli.tui.drawing.canvas import Canvas, line_of, middle
from vp_cli.tui.drawing.controls import KeyHelp
from vp_cli.tui.scenes.dialogs import Dialog, Keypad, TextPrompt
from vp_cli.tui.scenes.game_menu import GameMenu
from vp_cli.tui.scenes.play import PlayScene
from vp_cli.tui.window import Scene, Window
from vp_engine.errors import InputError
from vp_engine.game.limits import LONGEST_NAME

_LETTERS = Keypad(("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ"), LONGEST_NAME)
_TALL = 32
_TITLE = "VIDEO  POKER"


def sit_down(presenter: Presenter, window: Window) -> None:
    """Start play, after asking whatever a new log needs."""
    welcome = Welcome(window, presenter)
    window.open(welcome)
    welcome.show(presenter.open())


class Welcome(Scene):
    """The sign over the first questions."""

    fades = False

    def __init__(self, window: Window, presenter: Presenter) -> None:
        super().__init__(window)
        self._presenter = presenter

    def show(self, update: Update) -> None:
        window, is_first = self.window, len(self.window.scenes) == 1
        if update.refusal:
            raise InputError(update.refusal)
        if update.view:
            window.scenes[:] = [PlayScene(window, self._presenter, update)]
            return
        dialog: Dialog
        if update.prompt.step == "name":
            dialog = TextPrompt(window, "Welcome", update.prompt.question, _LETTERS, self._name)
            window.open(dialog)
        else:
            dialog = GameMenu(window, self._presenter, self.show).open()
        if is_first:  # There is nothing to go back to.
            dialog.on_escape = window.leave
            dialog.key_help = (*dialog.key_help[:-1], KeyHelp("esc", "quit", "escape"))

    def draw(self, canvas: Canvas) -> None:
        is_tall = canvas.area.height >= _TALL
        if isinstance(self.window.scenes[-1], TextPrompt):  # A menu would cover half of it.
            sign = lettering(_TITLE) if canvas.appearance.symbols else None
            top = middle(canvas.area, canvas.area.width, _TALL - 2 if is_tall else 22)
            for index, line in enumerate(sign or ("", _TITLE)):
                canvas.centre(line_of(top, index), line, "gold")

    def press(self, key: str) -> None:
        """Take nothing: a question always lies on top."""

    def refuse(self, reason: str) -> None:
        """Say nothing, for the same reason."""

    def _name(self, typed: str) -> None:
        self.show(self._presenter.handle(GiveName(typed)))
