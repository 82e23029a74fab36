"""What vp says about a game. Both front ends and the replay speak with this one voice."""

from pathlib import Path

from vp_engine.game.events import GameChosen, PaidOut
from vp_engine.game.limits import BUY_IN
from vp_engine.game.state import State
from vp_engine.text import counted, listed, printable, sentence

BIG_WIN = 20
"""A payout of this many times the stake is worth a cheer."""

# The smallest multiple of the stake that earns each cheer.
_CHEERS = (
    (250, "JACKPOT, {name}! That is one to tell people about."),
    (50, "Wow, {name}, what a hand!"),
    (BIG_WIN, "Big win, {name}!"),
    (4, "Nicely done!"),
)


def buy_in_offer(balance: int) -> str:
    """Offer more coins to a player who cannot bet."""
    plight = f"{coins(balance)} won't cover a bet." if balance else "You are out of coins."
    return f"{plight} It happens! Buy in for {BUY_IN:,} more?"


def coins(amount: int) -> str:
    """Return "5 coins"."""
    return counted(amount, "coin")


def game_name(record: GameChosen) -> str:
    """Return "Jacks or Better (9-6)"."""
    return f"{record.title} ({record.setting})" if record.setting else record.title


def game_changed(record: GameChosen) -> str:
    """Announce another game."""
    return f"The game is now {game_name(record)}."


def game_unchanged(record: GameChosen, *, is_waiting: bool) -> str:
    """Say why a game that was asked for has not started."""
    when = "starts after this hand" if is_waiting else "is the game already"
    return f"{game_name(record)} {when}."


def bought_in(amount: int) -> str:
    """Hand over a buy-in."""
    return f"Here are {coins(amount)}. May they last!"


def new_log(path: Path) -> str:
    """Say that a log is being started."""
    return printable(f"There is no game in {path} yet, so this starts a new one.")


def set_aside(path: Path) -> str:
    """Say where a log's torn end was put."""
    return printable(f"The log ended in an unfinished write, now set aside in {path}.")


def standing(net: int) -> str:
    """Return "up 5 coins", "down 5 coins" or "even"."""
    return f"{'up' if net > 0 else 'down'} {coins(abs(net))}" if net else "even"


def greeting(state: State) -> str:
    """Welcome a new player, or remind one of where they left off."""
    assert state.game is not None
    name, game = state.start.player, game_name(state.game)
    if not state.hands and not state.is_open:
        return f"Welcome, {name}! You have {coins(state.balance)} for {game}. Good luck!"
    left = " You left in the middle of a hand; here it is." if state.is_open else ""
    return (
        f"Welcome back, {name}! You have {coins(state.balance)} after "
        f"{counted(state.hands, 'hand')}, and the game is {game}.{left}"
    )


def money(outcome: PaidOut, stake: int) -> str:
    """Say what a finished hand did for the balance."""
    if outcome.amount > stake:
        return f"That pays {coins(outcome.amount)}, for a gain of {outcome.amount - stake:,}."
    if outcome.amount == stake:
        return f"The bet of {stake:,} comes back."
    return f"That costs {coins(stake - outcome.amount)}."


def result(outcome: PaidOut, stake: int) -> str:
    """Say why a hand won or lost, and how much."""
    return f"{sentence(outcome.words)} {money(outcome, stake)}"


def cheer(name: str, outcome: PaidOut, stake: int, balance: int) -> str:
    """Cheer a big win; for any other result return nothing. `balance` is the one after it."""
    if outcome.amount <= stake:
        return ""
    for multiple, words in _CHEERS:
        if outcome.amount >= multiple * stake:
            return words.format(name=name)
    # At even money, a win is big when the bet was.
    return f"Bold play, {name}, and it paid!" if 4 * outcome.amount >= balance else ""


def deck_summary(rounds: tuple[int, ...]) -> str:
    """Say how a deck went."""
    tally = {
        "won": sum(net > 0 for net in rounds),
        "drew": rounds.count(0),
        "lost": sum(net < 0 for net in rounds),
    }
    played = listed(f"{verb} {count}" for verb, count in tally.items() if count)
    return f"That was the deck: you {played}, and finished it {standing(sum(rounds))}."
