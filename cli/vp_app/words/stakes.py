"""What a hand costs, in words. It is apart from `advice`, which loads the coach."""

from vp_app.words import voice
from vp_engine.game.machine import Machine


def staking(machine: Machine, bet: int) -> str:
    """Return "betting 5 coins", "betting 5 coins a line" or "staking 100 coins"."""
    if machine.feature:
        return f"staking {voice.coins(machine.stake(bet))}"
    return f"betting {voice.coins(bet)}{' a line' if machine.lines > 1 else ''}"
