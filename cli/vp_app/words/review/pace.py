"""Turning coins a hand into dollars an hour."""

from fractions import Fraction

from attrs import frozen

from vp_app.words.figures import dollars
from vp_engine.text import counted


@frozen
class Pace:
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
