"""Stepping through a log on the machine."""

from collections.abc import Iterator
from itertools import islice
from sys import maxsize

from attrs import evolve

from vp_app.presenter.display import retell_drill
from vp_app.presenter.playback import Entry, Place, Playback, Sought
from vp_app.presenter.telling import tell_hand
from vp_app.presenter.updates import Message
from vp_app.words.advice import tell_mistake
from vp_cli.tui.drawing.controls import Button, ControlPanel, KeyHelp, Meter
from vp_cli.tui.drawing.screen import Caption
from vp_cli.tui.entry import DEAL_KEYS, is_digits
from vp_cli.tui.scenes.dialogs import DIGITS, TextPrompt
from vp_cli.tui.scenes.machine import COMMON_KEY_HELP, MachineScene, captions_for
from vp_cli.tui.scenes.play import stake_label
from vp_cli.tui.window import Window
from vp_engine.coaching.coach import mistake_in
from vp_engine.coaching.entries import Answer
from vp_engine.errors import InputError
from vp_engine.game.view import View
from vp_engine.history import History
from vp_engine.text import quoted, sentence

AUTO_SECONDS = 1.2
_SEARCHED_A_FRAME = 100
_Search = Iterator[tuple[Place, Entry | None]]
_KEY_HELP = (
    KeyHelp("←→", "step", "right"),
    KeyHelp("a", "auto", "a"),
    KeyHelp("g", "go to", "g"),
    KeyHelp("w", "big win", "w"),
    KeyHelp("n", "mistake", "n"),
    *COMMON_KEY_HELP,
)


class ReplayScene(MachineScene):
    """The machine, with a playback behind it."""

    keys = (
        ("← →  space", "step back and forward"),
        ("↑ ↓", "the hand before, or the next"),
        ("home, end", "the first hand, or the last"),
        ("a", "start or stop playing by itself"),
        ("g", "go to a hand"),
        ("w  n", "the next big win; the next mistake, or missed drill"),
    )

    def __init__(self, window: Window, history: History, first_hand: int) -> None:
        self._playback = Playback(history, first_hand)
        super().__init__(window, history.registry, self._playback.view())
        self._next_step_at: float | None = None
        self._search: tuple[Sought, _Search] | None = None
        self._drill: Place | None = None
        """The missed drill that is on show in place of the hand."""
        self._is_coached = False
        self._update()
        self.captions += [Caption(sentence(remark), "muted") for remark in history.remarks]

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self._search is not None or self._next_step_at is not None

    def tick(self) -> None:
        if self._search:
            self._search_on(*self._search)
        elif self._next_step_at is not None and self.window.clock() >= self._next_step_at:
            self._next_step_at = self.window.clock() + AUTO_SECONDS
            self._forward()
        super().tick()

    def _status(self) -> str:
        if self._drill:
            return "replay, a missed drill"
        return f"replay, hand {self._playback.number:,} of {self._playback.hands:,}"

    def _panel(self, shown: View) -> ControlPanel:
        won = shown.outcome.amount if shown.outcome else 0
        meters = (
            Meter("BALANCE", f"{shown.balance:,}"),
            Meter("WIN", f"{won:,}", "gold" if won else "muted"),
            Meter(stake_label(shown), f"{shown.stake:,}"),
        )
        auto = Button("AUTO" if self._next_step_at is None else "STOP", "a")
        buttons = Button("◂ BACK", "left"), auto, Button("NEXT ▸", "right", is_primary=True)
        return ControlPanel(meters, buttons, _KEY_HELP, self._playback.gains())

    def _on_key(self, key: str) -> None:
        playback, was_playing = self._playback, self._next_step_at is not None
        number = playback.number
        jumps = {"up": number - 1, "down": number + 1, "home": 1, "end": playback.hands}
        self._next_step_at = None
        if self._search:
            self._search = None
            self._update()
        is_back, is_forward = key in ("left", "backspace"), key in ("right", *DEAL_KEYS)
        if self._drill and (is_back or (is_forward and not self._drill.hand)):
            self._update()
        elif is_forward:
            self._forward()
        elif is_back:
            playback.back()
            self._update()
        elif key in jumps:
            playback.go_to(min(max(jumps[key], 1), playback.hands))
            self._update()
        elif key == "a" and not was_playing:
            self._next_step_at = self.window.clock()
        elif key == "g":
            question = f"Which hand, from 1 to {playback.hands:,}?"
            self.window.open(TextPrompt(self.window, "Go to", question, DIGITS, self._go_to))
        elif key in ("w", "n"):
            sought: Sought = "big win" if key == "w" else "mistake"
            is_seen = playback.is_last_step or (key == "n" and self._is_coached)
            before = Place(number - 1, maxsize if number > 1 else 0)
            after = self._drill or (Place(number) if is_seen else before)
            self._search_on(sought, playback.search(sought, after))

    def _forward(self) -> None:
        if self._playback.forward():
            self._update(animate=True)
        else:
            self._next_step_at = None
            self.window.toast("That is the end of the log.")

    def _go_to(self, text: str) -> None:
        digits = text.strip().replace(",", "")
        if not is_digits(digits):
            raise InputError(f"{quoted(text)} is not a hand's number")
        self._playback.go_to(int(digits))
        self.window.close()
        self._update()

    def _search_on(self, sought: Sought, entries: _Search) -> None:
        """Search a little between two frames, so that any key can stop it."""
        self._search = place = None
        for place, found in islice(entries, _SEARCHED_A_FRAME):
            if isinstance(found, Answer):
                self._show_drill(place, found)
                return
            if found:
                self._playback.go_to(place.hand, at_end=sought == "big win")
                self._update(animate=sought == "big win", with_coach=sought == "mistake")
                return
        if place is None:
            self.captions = [Caption(f"There is no {sought} after this hand.", "strong")]
        else:
            self._search = sought, entries
            self.captions = [Caption(f"Looking for a {sought}: hand {place.hand:,}…")]

    def _show_drill(self, place: Place, answer: Answer) -> None:
        playback = self._playback
        playback.go_to(max(place.hand, 1), at_end=place.hand > 0)
        title, view, (verdict, *notes), advice = retell_drill(answer, playback.hand.states[-1])
        self._show(view, animate=False)
        self._drill, self.advised = place, advice.positions or ()
        said = captions_for([evolve(verdict, topic="coach"), *notes])
        self.captions = [Caption(f"{title}.", "strong"), *said]

    def _update(self, *, animate: bool = False, with_coach: bool = False) -> None:
        playback = self._playback
        self._drill = None
        self._show(playback.view(), animate=animate)
        self.captions = captions_for(tell_hand(self.view))
        self._is_coached = with_coach or self.window.settings.coach != "off"
        played = playback.hand.played
        if played is None:
            self.captions.append(Caption("This hand is still open.", "muted"))
        elif self._is_coached and (mistake := mistake_in(played)):
            advice = tell_mistake(mistake)
            if self.view.is_open:
                self.captions, self.advised = [], advice.positions or ()
            self.captions += captions_for([Message.of_advice(advice)])
