"""Stepping through a log on the table."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from vp_cli.table import deal_key
from vp_cli.table.choosing import is_digits
from vp_cli.table.drawing.controls import Button, Console, Hint, Meter
from vp_cli.table.drawing.machine import Remark
from vp_cli.table.host import Host
from vp_cli.table.motion import is_big_win
from vp_cli.table.reel import Reel
from vp_cli.table.scenes.dialogs import DIGITS, Prompt
from vp_cli.table.scenes.table import COMMON_HINTS, TableScene, tell_advice, tell_hand
from vp_cli.words.advice import tell_mistake
from vp_engine.analysis.coach import mistake_in
from vp_engine.errors import InputError
from vp_engine.game.view import View
from vp_engine.history import History, PlayedHand
from vp_engine.text import quoted, sentence

AUTO_SECONDS = 1.2
_SEARCHED_A_FRAME = 100
_HINTS = (
    Hint("←→", "step", "right"),
    Hint("a", "auto", "a"),
    Hint("g", "go to", "g"),
    Hint("w", "big win", "w"),
    Hint("n", "mistake", "n"),
    *COMMON_HINTS,
)


class Search(NamedTuple):
    """A search that goes on between frames, so that any key can stop it."""

    what: str
    matches: Callable[[PlayedHand], object]
    hands: Iterator[PlayedHand]


class Watch(TableScene):
    """The table, with a reel behind it."""

    keys = (
        ("← →  space", "step back and forward"),
        ("↑ ↓", "the hand before, or the next"),
        ("home, end", "the first hand, or the last"),
        ("a", "start or stop playing by itself"),
        ("g", "go to a hand"),
        ("w  n", "the next big win; the next mistake"),
    )

    def __init__(self, host: Host, history: History, first_hand: int) -> None:
        self._reel = Reel(history, first_hand)
        super().__init__(host, history.registry, self._reel.view())
        self._next_step_at: float | None = None
        self._search: Search | None = None
        self._is_coached = False
        self._update(is_news=False)
        self.talk += [Remark(sentence(remark), "muted") for remark in history.remarks]

    def tick(self) -> bool:
        if self._search:
            self._search_on(self._search)
        elif self._next_step_at is not None and self.host.clock() >= self._next_step_at:
            self._next_step_at = self.host.clock() + AUTO_SECONDS
            self._forward()
        return super().tick() or self._search is not None or self._next_step_at is not None

    def _status(self) -> str:
        return f"replay, hand {self._reel.number:,} of {self._reel.hands:,}"

    def _console(self, shown: View) -> Console:
        won = shown.outcome.amount if shown.outcome else 0
        meters = (
            Meter("BALANCE", f"{shown.balance:,}"),
            Meter("WIN", f"{won:,}", "gold" if won else "muted"),
            Meter("BET", f"{shown.stake:,}"),
        )
        auto = Button("AUTO" if self._next_step_at is None else "STOP", "a")
        buttons = Button("◂ BACK", "left"), auto, Button("NEXT ▸", "right", is_primary=True)
        return Console(meters, buttons, _HINTS, self._reel.gains())

    def _take(self, key: str) -> None:
        reel, was_playing = self._reel, self._next_step_at is not None
        jumps = {"up": reel.number - 1, "down": reel.number + 1, "home": 1, "end": reel.hands}
        self._next_step_at = None
        if self._search:
            self._search = None
            self._update(is_news=False)
        if key in ("right", *deal_key.KEYS):
            self._forward()
        elif key in ("left", "backspace"):
            reel.back()
            self._update(is_news=False)
        elif key in jumps:
            reel.go_to(min(max(jumps[key], 1), reel.hands))
            self._update(is_news=False)
        elif key == "a" and not was_playing:
            self._next_step_at = self.host.clock()
        elif key == "g":
            question = f"Which hand, from 1 to {reel.hands:,}?"
            self.host.open(Prompt(self.host, "Go to", question, DIGITS, self._go_to))
        elif key == "w":
            hands = reel.hands_ahead(from_this=not reel.is_last_step)
            self._search_on(Search("big win", _is_big_win, hands))
        elif key == "n":
            hands = reel.hands_ahead(from_this=not reel.is_last_step and not self._is_coached)
            self._search_on(Search("mistake", mistake_in, hands))

    def _forward(self) -> None:
        if self._reel.forward():
            self._update(is_news=True)
        else:
            self._next_step_at = None
            self.host.toast("That is the end of the log.")

    def _go_to(self, text: str) -> None:
        digits = text.strip().replace(",", "")
        if not is_digits(digits):
            raise InputError(f"{quoted(text)} is not a hand's number")
        self._reel.go_to(int(digits))
        self.host.close()
        self._update(is_news=False)

    def _search_on(self, search: Search) -> None:
        self._search = played = None
        for played in islice(search.hands, _SEARCHED_A_FRAME):
            if search.matches(played):
                is_mistake = search.matches is mistake_in
                self._reel.go_to(played.hand.number, at_end=not is_mistake)
                self._update(is_news=not is_mistake, with_coach=is_mistake)
                return
        if played is None:
            self.talk = [Remark(f"There is no {search.what} after this hand.", "strong")]
        else:
            self._search = search
            self.talk = [Remark(f"Looking for a {search.what}: hand {played.hand.number:,}…")]

    def _update(self, *, is_news: bool, with_coach: bool = False) -> None:
        reel = self._reel
        self._show(reel.view(), is_news=is_news)
        self.talk = tell_hand(self.view)
        self._is_coached = with_coach or self.host.settings.coach != "off"
        played = reel.take.played
        if played is None:
            self.talk.append(Remark("This hand is still open.", "muted"))
        elif self._is_coached and (mistake := mistake_in(played)):
            advice = tell_mistake(mistake)
            self.talk = ([] if self.view.is_open else self.talk) + tell_advice(advice, "bad")
            self.advised = (advice.positions or ()) if self.view.is_open else ()


def _is_big_win(played: PlayedHand) -> bool:
    return is_big_win(played.outcome, played.hand.stake)
