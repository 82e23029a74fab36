"""What a player is asked, and the steps by which a bet goes up and down."""

from vp_app.presenter.updates import Prompt
from vp_app.words import voice
from vp_engine.game.protocol import Action, AskAction, AskHold
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.text import counted, listed, sentence

ASK_NAME = Prompt("name", "start", "What's your name?")
ASK_GAME = Prompt("game", "games", "Which game?")

# Below each amount, the step that the bet moves by. From the last on, the pattern repeats.
_BET_STEPS = ((10, 1), (50, 5), (100, 10))


def prompt_for(view: View, *, has_hint: bool) -> Prompt:
    """Put the decision that is due as a question."""
    match view.decision:
        case Wager() as wager:
            button = "bet" if view.is_open else "deal"
            return Prompt("bet", button, _bet_question(wager), wager=wager, has_hint=has_hint)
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
            return Prompt("buy_in", "buy in", voice.BUY_IN_OFFER, voice.cannot_bet(view))
        case Pause.SWITCH:
            return Prompt("switch", "new game")
    left = f"{counted(view.rounds_left, 'round')} left in this deck. " if view.rounds_left else ""
    return Prompt("deal", "deal", f"{left}Deal?")


def step_bet(wager: Wager, amount: int, *, up: bool) -> int:
    """Return the next round bet within the limits: 12 goes up to 15, and down to 10."""
    step = _step_from(amount) if up else -_step_from(amount - 1)
    return min(max((amount // step + 1) * step, wager.least), wager.most)


def _step_from(amount: int) -> int:
    step = next((step for below, step in _BET_STEPS if amount < below), None)
    return step or 10 * _step_from(amount // 10)


def _bet_question(wager: Wager) -> str:
    if wager.fixed_stake is not None:
        cost = voice.coins(wager.fixed_stake) if wager.fixed_stake else "nothing more"
        return f"Deal, for {cost}?"
    each = f" on each of {wager.lines} lines" if wager.lines > 1 else ""
    return f"Your bet{each} ({wager.least:,} to {wager.most:,}, Enter for {wager.offer:,})?"


def _priced(action: Action) -> str:
    return f"{action.name} ({voice.coins(action.stake)})" if action.stake else action.name
