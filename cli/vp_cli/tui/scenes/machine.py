"""What play, replays and drills share: a machine with cards on it, and the keys of every screen."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from vp_app.cues import Cue
from vp_app.presenter.updates import Message, Topic, Update
from vp_app.text import Text, card_symbol, spell
from vp_app.words import manual, voice
from vp_cli.tui.animation import Animation
from vp_cli.tui.drawing.canvas import Canvas
from vp_cli.tui.drawing.cards import CardSlot
from vp_cli.tui.drawing.controls import ControlPanel, KeyHelp
from vp_cli.tui.drawing.palette import Ink
from vp_cli.tui.drawing.paths import TRACE_KEY, traceable
from vp_cli.tui.drawing.screen import MORE_KEY, Caption, Screen
from vp_cli.tui.entry import HoldPicker
from vp_cli.tui.scenes.dialogs import TextBox
from vp_cli.tui.scenes.menu import SETTING_KEYS, change_setting, settings_menu
from vp_cli.tui.window import Scene, Window
from vp_engine.game.protocol import AskHold
from vp_engine.game.view import SeatView, View
from vp_engine.plugins.registry import Registry

COMMON_KEY_HELP = (
    KeyHelp("o", "options", "o"),
    KeyHelp("?", "help", "?"),
    KeyHelp("q", "quit", "q"),
)
HOLD_KEYS = (
    ("1 2 3 4 5", "hold a card, or let it go; so does a click on it"),
    ("← →  ↑ ↓", "move a cursor over the cards; hold the card under it"),
)
_TRACING = TRACE_KEY, "trace the next winning line; so does a click on the cards"
_COMMON_KEYS = (
    (MORE_KEY, "read all that the machine has just said"),
    ("s  m  t  o", "sound, music, theme, and all the options"),
    ("q", "quit; ctrl+c does so from a menu too"),
)


class MachineScene(Scene):
    """Shows `view` and says `captions`. While a hold is due, `picker` has the cards chosen."""

    keys: Sequence[tuple[str, str]]
    """The scene's own keys and their meanings, for the help."""

    def __init__(
        self, window: Window, registry: Registry, view: View, held: Sequence[int] = ()
    ) -> None:
        super().__init__(window)
        self.registry = registry
        self.view = view
        self.captions: list[Caption] = []
        self.picker = _picker_for(view, held)
        self.advised: tuple[int, ...] = ()
        self._animation: Animation | None = None
        self._step = 0

    @abstractmethod
    def _on_key(self, key: str) -> None:
        """Take a key that is the scene's own."""

    @abstractmethod
    def _panel(self, shown: View) -> ControlPanel: ...

    def _on_pick(self, held: tuple[int, ...]) -> None:
        """Hear that other cards are now marked as held."""

    def _status(self) -> str:
        return f"hand {self.view.hand_number:,}"

    def _priced(self, shown: View) -> View:
        return shown

    def draw(self, canvas: Canvas) -> None:
        animation, now = self._animation, self.window.clock()
        shown = self._priced(animation.view_at(now) if animation else self.view)
        seats = {seat.seat: self._slots(seat, shown) for seat in shown.seats}
        captions = () if animation and animation.is_turning(now) else self.captions
        sparkle = animation.sparkle_at(now) if animation else 0
        panel = self._panel(shown)
        Screen(shown, seats, self._status(), captions, panel, sparkle, self._step).draw(canvas)

    def press(self, key: str) -> None:
        self._animation = None
        key = key.lower()
        if key == "q":
            self.window.leave()
        elif key in ("?", "f1"):
            self.window.open(TextBox(self.window, "Help", self._help()))
        elif key == "o":
            self.window.open(settings_menu(self.window))
        elif key == MORE_KEY and self.captions:
            self.window.open(TextBox(self.window, "In full", self.captions))
        elif key == TRACE_KEY and traceable(self.view):
            self._step += 1
        elif key in SETTING_KEYS:
            self.window.toast(change_setting(self.window, SETTING_KEYS[key]))
        elif not self._pick(key):
            self._on_key(key)

    def refuse(self, reason: str) -> None:
        self.captions = [Caption(reason, "bad")]

    @property
    def is_moving(self) -> bool:
        return self._animation is not None

    def tick(self) -> None:
        if self._animation and self._animation.is_over(self.window.clock()):
            self._animation = None

    def _show(self, view: View, *, animate: bool = True) -> None:
        """Put a view on the machine; if asked, with its sound and its animation."""
        animation = Animation.between(self.view, view, self.window.clock())
        self.view, self.picker, self.advised, self._step = view, _picker_for(view), (), 0
        self._animation = animation if animate and self.window.settings.animations else None
        if animate:
            self.window.speaker.play(Cue.DRAW if view.outcome else Cue.DEAL)
            for sound in filter(None, (voice.roll_sound(view), voice.result_sound(view))):
                self.window.speaker.play(sound)

    def _pick(self, key: str) -> bool:
        if self.picker is None:
            return False
        before = len(self.picker.held)
        is_taken = self.picker.press(key)
        if change := len(self.picker.held) - before:
            self.window.speaker.play(Cue.HOLD if change > 0 else Cue.RELEASE)
            self._on_pick(tuple(self.picker.held))
        return is_taken

    def _slots(self, seat: SeatView, shown: View) -> list[CardSlot]:
        is_mine, is_open = seat.seat == "player", shown.outcome is None
        picker, cards = self.picker if is_mine else None, seat.cards
        if picker:
            cards = picker.marked(cards)
        has_winners = any(card.winning for each in shown.seats for card in each.cards)
        has_holds = is_open and any(card.held for card in cards)
        return [
            CardSlot(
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

    def _help(self) -> list[Caption]:
        gap, keys = Caption(""), (*self.keys, *[_TRACING] * bool(self.view.grid), *_COMMON_KEYS)
        return [
            Caption("Rules", "gold"),
            Caption(manual.game_help(self.registry, self.view.game)),
            gap,
            Caption("Keys", "gold"),
            *(Caption(f"  {key:<14}{meaning}") for key, meaning in keys),
            gap,
            Caption("Hands", "gold"),
            Caption(manual.HAND_RANKS_HELP),
        ]


def hold_key_help(picker: HoldPicker) -> tuple[KeyHelp, ...]:
    """Name the keys that choose cards."""
    return KeyHelp(f"1-{min(picker.size, 9)}", "hold"), KeyHelp("←→↑", "pick")


def _picker_for(view: View, held: Sequence[int] = ()) -> HoldPicker | None:
    if not isinstance(view.decision, AskHold):
        return None
    return HoldPicker(sum(card.card is not None for card in view.seats[-1].cards), set(held))


_INKS: dict[Topic, Ink] = {
    "news": "strong",
    "note": "text",
    "roll": "gold",
    "hand": "strong",
    "result": "strong",
    "coach": "coach",
    "warning": "bad",
}
_FIRST_HANDS = 3


def spelt(text: Text) -> str:
    """Write a text's cards with their symbols. The canvas has letters for them if need be."""
    return spell(text, card_symbol)


def captions_for(messages: Iterable[Message], button: str = "") -> list[Caption]:
    """Lay out messages. `button` is the one that goes ahead in spite of a warning."""
    captions: list[Caption] = []
    for message in messages:
        topic, text = message.topic, spelt(message.text)
        if topic == "cheer":
            captions[-1] = Caption(f"{captions[-1].text} {text}", "gold")
        elif topic in _INKS:
            ink = "bad" if message.is_mistake else _INKS[topic]
            captions.append(Caption(message.speaker + text, ink))
        if topic == "warning":
            again = f"Change your mind, or press {button.upper()} again to go ahead."
            captions.append(Caption(again, "strong"))
        if message.details:
            captions.append(Caption(" ".join(map(spelt, message.details)), "muted"))
    return captions


def prompt_captions(update: Update) -> list[Caption]:
    """Say what is due, where neither the buttons nor the coach say enough."""
    view, prompt = update.view, update.prompt
    assert view is not None
    if prompt.reason:
        offer = f" {prompt.question}" if prompt.step == "buy_in" else ""
        ink: Ink = "bad" if prompt.step in ("abandon", "game") else "text"
        return [Caption(prompt.reason + offer, ink)]
    if any(message.speaker for message in update.messages):
        return []
    if prompt.step == "hold" and view.hand_number <= _FIRST_HANDS:
        return [Caption("Choose the cards to hold; the rest are thrown away.", "muted")]
    if view.is_open and (wager := prompt.wager):
        return [Caption(f"How much? Type any bet from {wager.least:,} to {wager.most:,}.", "muted")]
    return []
