"""Exact chances and amounts, rounded for people in such a way that they still add up."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from vp_engine.draw.game import Machine
from vp_engine.game.events import FULL_BET, Pay
from vp_engine.glass.amounts import spelt
from vp_engine.text import counted

DECIMALS = 2
_MOST_DECIMALS = 8


def percent(share: float | Fraction, decimals: int = 4) -> str:
    """Return "99.5439%"."""
    return f"{100 * float(share):,.{decimals}f}%"


def whole_percent(share: float) -> str:
    """Return "85%". Only all is 100%."""
    return percent(min(share, 0.99) if share < 1 else share, 0)


def exact_percent(share: Fraction) -> str:
    """Return a share with all the decimals that it was typed with: "1%" or "0.000001%"."""
    return f"{spelt(100 * share)}%"


def dollars(amount: float | Fraction, *, signed: bool = False) -> str:
    """Return "$1,250.00" or "-$3.42"; with its sign, "+$9.13"."""
    text = figure(Fraction(amount), signed=signed)
    digits = text.lstrip("+-")
    return f"{text.removesuffix(digits)}${digits}"


def one_in(chance: float | Fraction) -> str:
    """Return "1 in 40,391", "1 in 4.66" or "never"."""
    if not chance:
        return "never"
    times = float(1 / chance)
    return f"1 in {times:,.{2 if times < 100 else 0}f}"


def decimals_for(amount: Fraction) -> int:
    """Choose two decimals, or as many as it takes to show that an amount is not nothing."""
    enough = (n for n in range(DECIMALS, _MOST_DECIMALS) if not 0 < abs(amount) * 10**n < 1)
    return next(enough, _MOST_DECIMALS)


def figure(amount: Fraction | int, decimals: int = DECIMALS, *, signed: bool = False) -> str:
    """Return "1,234.50", or with its sign "+1,234.50". Zero has no sign."""
    units = round(amount * 10**decimals)
    whole, part = divmod(abs(units), 10**decimals)
    sign = "-" if units < 0 else "+" if signed and units else ""
    return f"{sign}{whole:,}.{part:0{decimals}}" if decimals else f"{sign}{whole:,}"


def fine_figure(amount: Fraction) -> str:
    """Return "1.62", or "0.003" for an amount that two decimals would hide."""
    return figure(amount, decimals_for(amount))


def average_coins(amount: Fraction) -> str:
    """Return "1.62 coins"."""
    return f"{fine_figure(amount)} coins"


def floored_percent(share: Fraction) -> str:
    """Return "99.9%". It rounds down, so that 100.0% means all."""
    return f"{figure(Fraction(floor(share * 1000), 10), 1)}%"


def rounded_parts(parts: Sequence[Fraction], decimals: int = DECIMALS) -> list[Fraction]:
    """Round each part up or down, so that together they make their rounded total."""
    scale = 10**decimals
    units = [floor(part * scale) for part in parts]
    by_remainder = sorted(range(len(parts)), key=lambda index: units[index] - parts[index] * scale)
    for index in by_remainder[: round(sum(parts) * scale) - sum(units)]:
        units[index] += 1
    return [Fraction(count, scale) for count in units]


def number(value: float) -> str:
    """Label a tick: "1,500" or "0.25"."""
    return f"{value + 0.0:,.6f}".rstrip("0").rstrip(".")


def padded_span(values: Iterable[float]) -> tuple[float, float]:
    """Return the lowest and the highest value, moved apart if they are equal."""
    ordered = sorted(map(float, values))
    low, high = ordered[0], ordered[-1]
    return (low, high) if low < high else (low - 1, high + 1)


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Choose round numbers between two limits, with at most `most` gaps between them."""
    least_step = (high - low) / most
    power = 10.0 ** floor(log10(least_step))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least_step)
    return [step * count for count in range(ceil(low / step), floor(high / step) + 1)]


def staking(machine: Machine, bet: int) -> str:
    """Return "betting 5 coins", "betting 5 coins a line" or "staking 100 coins"."""
    if machine.feature:
        return f"staking {counted(machine.stake(bet), 'coin')}"
    return f"betting {counted(bet, 'coin')}{' a line' if machine.lines > 1 else ''}"


def pay_per_coin(pay: Pay, bet: int = FULL_BET) -> str:
    """Return "800", or "47.8" where the five-coin pay does not divide."""
    return number(float(pay.at(bet)))


class Pace(NamedTuple):
    """What a coin is worth in dollars, and the hands played in an hour."""

    coin: Fraction = Fraction(1)
    speed: int = 600

    def __str__(self) -> str:
        return f"for {counted(self.speed, 'hand')} at {dollars(self.coin)} a coin"

    def in_dollars(self, coins_a_hand: float | Fraction) -> float:
        return float(coins_a_hand * self.speed * self.coin)

    def hourly(self, coins_a_hand: float | Fraction) -> str:
        """Return "$3.20"."""
        return dollars(self.in_dollars(coins_a_hand))


USUAL_PACE = Pace()
