"""The first run: a name, a game, and then play."""

from functools import partial

from vp_cli.player.sitting import Sitting
from vp_cli.table.drawing.art import lettering
from vp_cli.table.drawing.canvas import Canvas, line_of, middle
from vp_cli.table.drawing.controls import Hint
from vp_cli.table.host import Host, Scene
from vp_cli.table.scenes.dialogs import Dialog, Keypad, Prompt
from vp_cli.table.scenes.menus import GameMenus
from vp_cli.table.scenes.play import Play
from vp_engine.game.limits import LONGEST_NAME
from vp_engine.game.variant import Selection
from vp_engine.session import tidy_name

_LETTERS = Keypad(("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ"), LONGEST_NAME)
_TALL = 32
_TITLE = "VIDEO  POKER"


def sit_down(sitting: Sitting, host: Host) -> None:
    """Open the table, after asking whatever a new log needs and the flags have not said."""
    if sitting.session:
        host.open(Play(host, sitting, sitting.session))
    else:
        welcome = Welcome(host, sitting)
        host.open(welcome)
        welcome.ask()


class Welcome(Scene):
    """The sign over the first questions."""

    fades = False

    def __init__(self, host: Host, sitting: Sitting) -> None:
        super().__init__(host)
        self._sitting = sitting

    def ask(self) -> None:
        if (name := self._sitting.newcomer.name) is not None:
            self._ask_game(name)
            return
        prompt = Prompt(self.host, "Welcome", "What's your name?", _LETTERS, self._ask_game)
        self._make_first(prompt)
        self.host.open(prompt)

    def draw(self, canvas: Canvas) -> None:
        is_tall = canvas.area.height >= _TALL
        if is_tall or isinstance(self.host.scenes[-1], Prompt):  # A menu would cover half of it.
            sign = lettering(_TITLE) if canvas.look.symbols else None
            top = middle(canvas.area, canvas.area.width, _TALL - 2 if is_tall else 22)
            for index, line in enumerate(sign or ("", _TITLE)):
                canvas.centre(line_of(top, index), line, "gold")

    def press(self, key: str) -> None:
        """Take nothing: a question always lies on top."""

    def refuse(self, reason: str) -> None:
        self.host.toast(reason, seconds=6)
        self.ask()

    def _ask_game(self, typed: str) -> None:
        sitting, start = self._sitting, partial(self._start, tidy_name(typed))
        if sitting.request.is_explicit:
            start(None)
            return
        menu = GameMenus(self.host, sitting.request.registry, None, start).open()
        if sitting.newcomer.name is not None:
            self._make_first(menu)

    def _make_first(self, dialog: Dialog) -> None:
        """Have Esc quit, as there is nothing to go back to."""
        dialog.on_escape = self.host.leave
        dialog.hints = (*dialog.hints[:-1], Hint("esc", "quit", "escape"))

    def _start(self, name: str, selection: Selection | None) -> None:
        session = self._sitting.begin(name, selection)
        self.host.scenes[:] = [Play(self.host, self._sitting, session)]
