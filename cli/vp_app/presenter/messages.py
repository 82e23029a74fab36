"""What is said about the events of a move, and about the cards on the table."""

from collections.abc import Iterator

from vp_app.presenter.updates import Message
from vp_app.words import manual, voice
from vp_engine.game import events as ev
from vp_engine.game.protocol import Game
from vp_engine.game.view import View
from vp_engine.session import Events


def tell_events(events: Events, view: View, game: Game | None) -> Iterator[Message]:
    """Announce what the cards do not show."""
    for event in events:
        match event:
            case ev.GameChosen():
                yield Message.plain("news", voice.game_changed(event))
                yield from tell_game(game)
                yield from tell_waiting(view)
            case ev.BoughtIn(amount):
                yield Message.plain("news", voice.bought_in(amount))
            case ev.Shuffled():
                yield Message.plain("news", "A fresh deck.")
            case ev.Drew(cards) if view.game.lines == 1:
                yield Message(
                    "draw", ("You draw ", cards, ".") if cards else ("You keep them all.",)
                )


def tell_game(game: Game | None) -> list[Message]:
    """Give a game's opening remark, if it has one."""
    return [Message.plain("note", game.note)] if game and game.note else []


def tell_waiting(view: View) -> list[Message]:
    """Say what waits for the next hand, on this machine and on others."""
    return [Message.plain("news", words) for words in voice.waiting(view)]


def tell_short_bet(view: View, bet: int) -> list[Message]:
    """Warn that a bet is too small for some row's full pay, if it is."""
    words = manual.short_coin_help(view.game.pays) if bet < ev.FULL_BET else ""
    return [Message.plain("note", words)] if words else []


def tell_hand(view: View) -> list[Message]:
    """Say what the cards on the table make, or how they ended."""
    if view.outcome is None:
        return [Message.plain("hand", words)] if (words := voice.open_hand(view)) else []
    lines = [Message.plain("result", voice.result(view.outcome, view.stake))]
    if cheer := voice.cheer(view):
        lines.append(Message.plain("cheer", cheer))
    return lines + [Message.plain("note", words) for words in voice.waiting(view, elsewhere=False)]
