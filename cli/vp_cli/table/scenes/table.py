"""What play, replays and drills share: a machine with cards on it, and the keys of every screen."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from vp_cli.shell.console import card_symbol
from vp_cli.sound import Cue
from vp_cli.table.choosing import Picker
from vp_cli.table.drawing.canvas import Canvas
from vp_cli.table.drawing.cards import Place
from vp_cli.table.drawing.controls import Console, Hint
from vp_cli.table.drawing.machine import MORE_KEY, Machine, Remark
from vp_cli.table.drawing.palette import Ink
from vp_cli.table.host import Host, Scene
from vp_cli.table.motion import Motion
from vp_cli.table.scenes.dialogs import Reader
from vp_cli.table.scenes.menus import SETTING_KEYS, change_setting, settings_menu
from vp_cli.words import manual, voice
from vp_cli.words.text import Text, spell
from vp_engine.game.protocol import AskHold
from vp_engine.game.view import SeatView, View
from vp_engine.plugins.registry import Registry

if TYPE_CHECKING:
    from vp_cli.words.advice import Advice

COMMON_HINTS = (Hint("o", "options", "o"), Hint("?", "help", "?"), Hint("q", "quit", "q"))
HOLD_KEYS = (
    ("1 2 3 4 5", "hold a card, or let it go; so does a click on it"),
    ("← →  ↑ ↓", "move a cursor over the cards; hold the card under it"),
)
_COMMON_KEYS = (
    (MORE_KEY, "read all that the machine has just said"),
    ("s  m  t  o", "sound, music, theme, and all the options"),
    ("q", "quit; ctrl+c does so from a menu too"),
)


class TableScene(Scene):
    """Shows `view` and says `talk`. While a hold is due, `picker` has the cards chosen."""

    keys: Sequence[tuple[str, str]]
    """The scene's own keys and their meanings, for the help."""

    def __init__(self, host: Host, registry: Registry, view: View) -> None:
        super().__init__(host)
        self.registry = registry
        self.view = view
        self.talk: list[Remark] = []
        self.picker = _picker_for(view)
        self.advised: tuple[int, ...] = ()
        self._motion: Motion | None = None

    @abstractmethod
    def _take(self, key: str) -> None:
        """Take a key that is the scene's own."""

    @abstractmethod
    def _console(self, shown: View) -> Console: ...

    def _status(self) -> str:
        return f"hand {self.view.hand_number:,}"

    def _priced(self, shown: View) -> View:
        return shown

    def draw(self, canvas: Canvas) -> None:
        motion, now = self._motion, self.host.clock()
        shown = self._priced(motion.view_at(now) if motion else self.view)
        seats = {seat.seat: self._places(seat, shown) for seat in shown.seats}
        talk = () if motion and motion.is_turning(now) else self.talk
        sparkle = motion.sparkle_at(now) if motion else 0
        Machine(shown, seats, self._status(), talk, self._console(shown), sparkle).draw(canvas)

    def press(self, key: str) -> None:
        self._motion = None
        key = key.lower()
        if key == "q":
            self.host.leave()
        elif key in ("?", "f1"):
            self.host.open(Reader(self.host, "Help", self._help()))
        elif key == "o":
            self.host.open(settings_menu(self.host))
        elif key == MORE_KEY and self.talk:
            self.host.open(Reader(self.host, "In full", self.talk))
        elif key in SETTING_KEYS:
            self.host.toast(change_setting(self.host, SETTING_KEYS[key]))
        elif not self._pick(key):
            self._take(key)

    def refuse(self, reason: str) -> None:
        self.talk = [Remark(reason, "bad")]

    def tick(self) -> bool:
        if self._motion and self._motion.is_over(self.host.clock()):
            self._motion = None
        return self._motion is not None

    def _show(self, view: View, *, is_news: bool = True) -> None:
        """Put a view on the table; as news, with its sound and its motion."""
        motion = Motion.between(self.view, view, self.host.clock())
        self.view, self.picker, self.advised = view, _picker_for(view), ()
        self._motion = motion if is_news and self.host.settings.animations else None
        if is_news:
            self._sound(view)

    def _sound(self, view: View) -> None:
        speaker, outcome = self.host.speaker, view.outcome
        speaker.play(Cue.DRAW if outcome else Cue.DEAL)
        if outcome and outcome.amount > view.stake:
            speaker.play_win(outcome.amount / max(view.stake, 1))
        elif outcome:
            speaker.play(Cue.EVEN if outcome.amount == view.stake else Cue.LOSS)

    def _pick(self, key: str) -> bool:
        if self.picker is None:
            return False
        before = len(self.picker.held)
        is_taken = self.picker.press(key)
        if change := len(self.picker.held) - before:
            self.host.speaker.play(Cue.HOLD if change > 0 else Cue.RELEASE)
        return is_taken

    def _places(self, seat: SeatView, shown: View) -> list[Place]:
        is_mine, is_open = seat.seat == "player", shown.outcome is None
        picker, cards = self.picker if is_mine else None, seat.cards
        if picker:
            cards = picker.marked(cards)
        has_winners = any(card.winning for each in shown.seats for card in each.cards)
        has_holds = is_open and any(card.held for card in cards)
        return [
            Place(
                card,
                key=str(position) if picker else "",
                has_cursor=picker is not None and position == picker.cursor,
                is_advised=is_mine and position in self.advised,
                is_dull=not card.held
                if has_holds
                else card.idle or (has_winners and not card.winning),
                is_open=is_open,
            )
            for position, card in enumerate(cards, 1)
        ]

    def _help(self) -> list[Remark]:
        gap = Remark("")
        return [
            Remark("Rules", "gold"),
            Remark(manual.game_help(self.registry, self.view.game)),
            gap,
            Remark("Keys", "gold"),
            *(Remark(f"  {key:<14}{meaning}") for key, meaning in (*self.keys, *_COMMON_KEYS)),
            gap,
            Remark("Hands", "gold"),
            Remark(manual.HAND_RANKS_HELP),
        ]


def tell_hand(view: View) -> list[Remark]:
    """Say what the cards on the table make, or how they ended."""
    outcome = view.outcome
    if outcome is None:
        return [Remark(f"You have {view.words}.", "strong")] if view.words else []
    cheer = voice.cheer(view.player, outcome, view.stake, view.balance)
    words = f"{voice.result(outcome, view.stake)} {cheer}".strip()
    return [Remark(words, "gold" if outcome.amount > view.stake else "strong")]


def tell_advice(advice: "Advice | None", ink: Ink = "coach") -> list[Remark]:
    """Give the coach's words, if there are any."""
    if advice is None:
        return []
    details = [Remark(" ".join(map(_spelt, advice.details)), "muted")] if advice.details else []
    return [Remark(f"Coach: {_spelt(advice.headline)}", ink), *details]


def _spelt(text: Text) -> str:
    return spell(text, lambda cards: " ".join(map(card_symbol, cards)))


def hold_hints(picker: Picker) -> tuple[Hint, ...]:
    """Name the keys that choose cards."""
    return Hint(f"1-{min(picker.size, 9)}", "hold"), Hint("←→↑", "pick")


def _picker_for(view: View) -> Picker | None:
    if not isinstance(view.decision, AskHold):
        return None
    return Picker(sum(card.card is not None for card in view.seats[-1].cards))
