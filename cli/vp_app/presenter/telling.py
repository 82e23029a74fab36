"""What a player is told after a move, and what they are asked next."""

from collections.abc import Iterator

from attrs import frozen

from vp_app.presenter.updates import Message, Prompt, Rung, Topic
from vp_app.words import manual, voice
from vp_engine.game import events as ev
from vp_engine.game.limits import BUY_IN
from vp_engine.game.protocol import Action, AskAction, AskHold, Game
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.session import Events
from vp_engine.text import counted, listed, sentence

ASK_NAME = Prompt("name", "start", "What's your name?")
ASK_GAME = Prompt("game", "games", "Which game?")

# Below each amount, the step that the bet moves by. From the last on, the pattern repeats.
_BET_STEPS = ((10, 1), (50, 5), (100, 10))


@frozen
class FeeWager(Wager):
    """A choice of two bets on a line: `most` pays a feature's fee, and `least` leaves it out."""

    def stake(self, bet: int) -> int:
        return (bet == self.least and self.stake_without_fee) or super().stake(bet)


def prompt_for(view: View, *, has_hint: bool, is_casino: bool) -> Prompt:
    """Put the decision that is due as a question."""
    match view.decision:
        case Wager() as wager:
            button = "bet" if view.is_open else "deal"
            bets = tuple(Rung(bet, wager.stake(bet)) for bet in _bets(wager))
            is_capped = is_casino and not view.game.feature
            most = min(wager.most, ev.FULL_BET) if is_capped else wager.most
            question = _bet_question(wager)
            return Prompt("bet", button, question, "", wager, bets, most, has_hint=has_hint)
        case AskHold():
            return Prompt("hold", "draw", "Which cards will you hold?", has_hint=has_hint)
        case AskAction(actions, prompt):
            question = f"Will you {listed(map(_priced, actions), 'or')}?"
            return Prompt("action", "confirm", question, prompt, actions=actions)
        case Stalled(reason):
            why = sentence(f"this game cannot go on: {reason}")
            if view.is_open:
                return Prompt("abandon", "abandon", reason=why)
            return Prompt("game", "games", "Which game instead?", why)
        case Pause.NEW_DECK:
            summary = voice.deck_summary(view.rounds)
            return Prompt("shuffle", "new deck", "Shuffle a new deck?", summary)
        case Pause.BUY_IN:
            return Prompt(
                "buy_in", "buy in", f"Buy in for {BUY_IN:,} more?", voice.cannot_bet(view)
            )
        case Pause.SWITCH:
            return Prompt("switch", "new game")
    left = f"{counted(view.rounds_left, 'round')} left in this deck. " if view.rounds_left else ""
    return Prompt("deal", "deal", f"{left}Deal?")


def step_bet(wager: Wager, amount: int, *, up: bool) -> int:
    """Return the next round bet within the limits: 12 goes up to 15, and down to 10."""
    if isinstance(wager, FeeWager):
        return wager.most if up else wager.least
    step = _step_from(amount) if up else -_step_from(amount - 1)
    return min(max((amount // step + 1) * step, wager.least), wager.most)


def _bets(wager: Wager) -> Iterator[int]:
    bet = wager.least
    while bet < wager.most:
        yield bet
        higher = step_bet(wager, bet, up=True)
        bet = wager.offer if bet < wager.offer < higher else higher
    yield bet


def _step_from(amount: int) -> int:
    step = next((step for below, step in _BET_STEPS if amount < below), None)
    return step or 10 * _step_from(amount // 10)


def _bet_question(wager: Wager) -> str:
    if wager.fixed_stake is not None:
        stake = wager.stake(wager.offer)
        cost = voice.coins(stake) if stake else "nothing more"
        return f"Deal, for {cost}{', without the fee' * (stake < wager.fixed_stake)}?"
    each = f" on each of {wager.lines} lines" if wager.lines > 1 else ""
    return f"Your bet{each} ({wager.least:,} to {wager.most:,}, Enter for {wager.offer:,})?"


def _priced(action: Action) -> str:
    return f"{action.name} ({voice.coins(action.stake)})" if action.stake else action.name


def tell_events(events: Events, view: View, game: Game | None) -> Iterator[Message]:
    """Announce what the cards do not show."""
    for event in events:
        match event:
            case ev.GameChosen():
                yield Message.plain("news", f"The game is now {event.machine_name}.")
                yield from tell_game(game)
                yield from tell_waiting(view)
            case ev.BoughtIn(amount):
                yield Message.plain("news", f"Here are {voice.coins(amount)}. May they last!")
            case ev.Shuffled():
                yield Message.plain("news", "A fresh deck.")
            case ev.Drew(cards) if view.game.lines == 1:
                text = ("You draw ", cards, ".") if cards else ("You keep them all.",)
                yield Message("draw", text)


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


def tell_low_coins(view: View, wanted: int) -> Message:
    """Say why the bet on show is less than the one that the player chose."""
    several = view.game.lines > 1
    bet = f"{wanted:,} on each of {view.game.lines} lines" if several else f"a bet of {wanted:,}"
    fewer = " Fewer lines would cost less." * several
    return Message.plain("note", f"You have {voice.coins(view.balance)}: too few for {bet}.{fewer}")


def tell_hand(view: View) -> list[Message]:
    """Say what a feature has rolled, and what the cards on show make or how they ended."""
    said: list[tuple[Topic, str]]
    if view.outcome is None:
        phrases = view.roll and f"{view.roll}!", view.words and f"you have {view.words}"
        said = [("hand", " ".join(sentence(phrase) for phrase in phrases if phrase))]
    else:
        said = [
            ("roll", " ".join(sentence(f"{it.words}!") for it in view.rolls if it.after_draw)),
            ("result", voice.ending(view, view.outcome)),
            ("cheer", voice.cheer(view)),
            ("note", view.waiting and sentence(view.waiting)),
        ]
    return [Message.plain(topic, words) for topic, words in said if words]
