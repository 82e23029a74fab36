"""What vp says about a game. Every front end and the replay speak with this one voice."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from vp_app.cues import Cue, Win
from vp_app.words import features
from vp_engine.game.events import GameChosen, PaidOut
from vp_engine.game.state import State
from vp_engine.game.view import View
from vp_engine.text import counted, listed, printable, sentence

BIG_WIN = 20
"""A payout of this many times the stake is worth a cheer."""
BIG_LINE = 200
"""So is one line's, of this many times its bet, however many other lines there were."""

SEAT_NAMES = {"dealer": "Dealer", "board": "Board", "player": "You"}
HAND_WAITS = (
    "The hand will wait. Abandon it to play another game, or quit and come back once its plugin "
    "works again."
)

# The smallest multiple of the stake that earns each cheer.
_CHEERS = (
    (250, "JACKPOT, {name}! That is one to tell people about."),
    (50, "Wow, {name}, what a hand!"),
    (BIG_WIN, "Big win, {name}!"),
    (4, "Nicely done!"),
)


def cannot_bet(view: View) -> str:
    """Say why a buy-in is on offer."""
    if not view.balance:
        return "You are out of coins. It happens!"
    instead = "" if view.game.is_plain else " on this machine, though they might on a smaller one"
    return f"{coins(view.balance)} won't cover a bet{instead}."


def coins(amount: int) -> str:
    """Return "5 coins"."""
    return counted(amount, "coin")


def day_of(time: str) -> str:
    """Return the player's own date at a time in the log, which keeps UTC."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(time).astimezone().date().isoformat()
    return time.partition("T")[0]


def machine_detail(record: GameChosen) -> str:
    """Return what follows a game's title in its name: "8-6, 10 lines, Ultimate X"."""
    lines = f"{record.lines} lines" if record.lines > 1 else ""
    feature = record.feature.title if record.feature else ""
    return ", ".join(filter(None, (record.option_values, lines, feature)))


def game_waits(record: GameChosen) -> str:
    """Say why a game that was asked for has not started."""
    return f"{record.machine_name} starts after this hand."


def waiting(view: View) -> list[str]:
    """Say what waits for the next hand on this machine, and on others."""
    return [sentence(phrase) for phrase in (view.waiting, *view.waiting_elsewhere) if phrase]


def new_log(name: str) -> str:
    """Say that a log is being started."""
    return printable(f"There is no game in {name} yet, so this starts a new one.")


def set_aside(name: str) -> str:
    """Say where a log's torn end was put."""
    return printable(f"The log ended in an unfinished write, now set aside in {name}.")


def standing(net: int) -> str:
    """Return "up 5 coins", "down 5 coins" or "even"."""
    return f"{'up' if net > 0 else 'down'} {coins(abs(net))}" if net else "even"


def greeting(state: State) -> str:
    """Welcome a new player, or remind one of where they left off."""
    assert state.game is not None
    name, game = state.start.player, state.game.machine_name
    if not state.hands and not state.is_open:
        return f"Welcome, {name}! You have {coins(state.balance)} for {game}. Good luck!"
    left = " You left in the middle of a hand; here it is." if state.is_open else ""
    return (
        f"Welcome back, {name}! You have {coins(state.balance)} after "
        f"{counted(state.hands, 'hand')}, and the game is {game}.{left}"
    )


def money(outcome: PaidOut, stake: int) -> str:
    """Say what a finished hand did for the balance. One that was already paid for has no stake."""
    paid = outcome.amount
    if not stake:
        return f"That pays {coins(paid) if paid else 'nothing'}."
    if paid > stake:
        return f"That pays {coins(paid)}, for a gain of {paid - stake:,}."
    if paid == stake:
        return f"The {'stake' if outcome.rows else 'bet'} of {stake:,} comes back."
    if paid:
        return f"That pays {coins(paid)}, for a loss of {stake - paid:,}."
    return f"That costs {coins(stake)}."


def result(outcome: PaidOut, stake: int) -> str:
    """Say why a hand won or lost, and how much."""
    return f"{sentence(outcome.words)} {money(outcome, stake)}"


def best_line(view: View) -> int | None:
    """Return the index of the line that paid most, if there are several and one paid."""
    payouts = [line.payout for line in view.lines]
    return payouts.index(max(payouts)) if payouts[1:] and any(payouts) else None


def headline(view: View) -> str:
    """Name the best of several lines: "Royal Flush at 4x on line 57"."""
    if (index := best_line(view)) is None:
        return ""
    line = view.lines[index]
    times = f" at {line.multiplier}x" if line.multiplier > 1 else ""
    return f"{features.line_prize(view, line)}{times} on line {index + 1}"


def ending(view: View, outcome: PaidOut) -> str:
    """Give the result, after the best line's name if that line is one to notice."""
    is_notable = any(line.payout >= BIG_WIN * view.won_at > 0 for line in view.lines)
    named = f"{headline(view)}! " if is_notable and view.game.lines > 1 else ""
    return named + result(outcome, view.stake)


def multiple_of(paid: int, stake: int, bet: int, lines: Iterable[int]) -> float:
    """Size up a payout against what rode on it, even if that was paid earlier."""
    best = max(lines, default=0) / (bet or 1)
    return max(paid / (stake or bet or 1), best if best >= BIG_LINE else 0)


def win_multiple(view: View) -> float:
    """Size up the payout on show."""
    if view.outcome is None:
        return 0
    payouts = (line.payout for line in view.lines)
    return multiple_of(view.outcome.amount, view.stake, view.won_at, payouts)


def result_sound(view: View) -> Cue | Win | None:
    """Return None until the hand is over."""
    if view.outcome is None:
        return None
    if view.outcome.amount > view.stake or is_big_win(view):
        return Win.paying(win_multiple(view))
    return Cue.EVEN if view.outcome.amount else Cue.LOSS


def roll_sound(view: View) -> Cue | None:
    """Return the sound of any roll that came with the latest cards."""
    for roll in view.rolls:
        if roll.after_draw == (view.outcome is not None):
            return Cue.DICE if roll.dice else Cue.MULTIPLIER
    return None


def is_big_win(view: View) -> bool:
    """Tell whether a hand is one to celebrate."""
    return win_multiple(view) >= BIG_WIN


def cheer(view: View) -> str:
    """Cheer a good win; for any other result return nothing."""
    if view.outcome is None or (multiple := win_multiple(view)) <= 1:
        return ""
    for least, words in _CHEERS:
        if multiple >= least:
            return words.format(name=view.player)
    # At even money, a win is big when the bet was.
    is_bold = view.game.is_plain and 4 * view.outcome.amount >= view.balance
    return f"Bold play, {view.player}, and it paid!" if is_bold else ""


def deck_summary(rounds: tuple[int, ...]) -> str:
    """Say how a deck went."""
    tally = {
        "won": sum(net > 0 for net in rounds),
        "drew": rounds.count(0),
        "lost": sum(net < 0 for net in rounds),
    }
    played = listed(f"{verb} {count}" for verb, count in tally.items() if count)
    return f"That was the deck: you {played}, and finished it {standing(sum(rounds))}."
