"""Chances and returns, written for people."""

from fractions import Fraction


def percent(share: float | Fraction, decimals: int = 4) -> str:
    """Return "99.5439%"."""
    return f"{100 * float(share):,.{decimals}f}%"


def one_in(chance: Fraction) -> str:
    """Return "1 in 40,391", "1 in 4.66" or "never"."""
    if not chance:
        return "never"
    times = float(1 / chance)
    return f"1 in {times:,.{2 if times < 100 else 0}f}"
