"""The presenter's messages, as the lines of text under the cards."""

from collections.abc import Iterable

from vp_app.presenter.updates import Message, Topic, Update
from vp_app.words.text import Text, spell
from vp_cli.shell.console import card_symbol
from vp_cli.tui.drawing.palette import Ink
from vp_cli.tui.drawing.screen import Caption

_INKS: dict[Topic, Ink] = {
    "news": "strong",
    "note": "text",
    "hand": "strong",
    "result": "strong",
    "coach": "coach",
    "warning": "bad",
}
_FIRST_HANDS = 3


def spelt(text: Text) -> str:
    """Write a text's cards with their symbols. The canvas has letters for them if need be."""
    return spell(text, lambda cards: " ".join(map(card_symbol, cards)))


def captions_for(messages: Iterable[Message], button: str = "") -> list[Caption]:
    """Lay out messages. `button` is the one that goes ahead in spite of a warning."""
    captions: list[Caption] = []
    for message in messages:
        topic, text = message.topic, spelt(message.text)
        if topic == "cheer":
            captions[-1] = Caption(f"{captions[-1].text} {text}", "gold")
        elif topic in _INKS:
            captions.append(Caption(message.speaker + text, _INKS[topic]))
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
