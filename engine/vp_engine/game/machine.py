"""Draw poker as it stands on a casino floor, and the decision that it offers to the solver."""

from typing import TYPE_CHECKING

from attrs import field, frozen

from vp_engine.game import events as ev
from vp_engine.game.feature_rules import FeatureRules, Roll
from vp_engine.game.paylines import first_values, multipliers_of, stake_of
from vp_engine.game.state import Hand
from vp_engine.poker.cards import Cards

if TYPE_CHECKING:
    from vp_engine.draw.game import DrawGame


@frozen(cache_hash=True)
class Machine:
    """A single-line draw game, played on some lines, with or without a feature.

    Machines with the same rules are equal, so one can be the key to what was worked out for it.
    """

    game: "DrawGame" = field(eq=lambda game: (game.deck, game.wild, game.rows, game.pays))
    lines: int = 1
    feature: FeatureRules | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it has one line and no feature."""
        return self.lines == 1 and self.feature is None

    @property
    def start(self) -> tuple[int, ...]:
        """What the lines carry when nothing waits. Without a feature, that is no values at all."""
        return first_values(self)

    def stake(self, bet: int, carried: tuple[int, ...] | None = None) -> int:
        """Return all that a hand costs; by default, one for which nothing waits."""
        return stake_of(self, bet, carried or self.start)

    def rolls(self, carried: tuple[int, ...]) -> tuple[Roll, ...]:
        """Return what may come with the deal, which the first line decides for all."""
        return self.feature.state(carried[0]).rolls if self.feature else ()


@frozen
class HoldProblem:
    """All that the best hold depends on.

    `bet` is on each line. With a feature, `carried` has a value for each line, and `roll` names
    the roll that came with the cards, or is None if there was nothing to roll for.
    """

    machine: Machine
    bet: int
    cards: Cards
    carried: tuple[int, ...] = field()
    roll: str | None = None

    @carried.default
    def _nothing_waits(self) -> tuple[int, ...]:
        return self.machine.start

    @property
    def stake(self) -> int:
        return self.machine.stake(self.bet, self.carried)

    @property
    def multipliers(self) -> tuple[int, ...]:
        """Each line's multiplier in this hand, the roll's included."""
        return multipliers_of(self.machine, self.carried, self.roll)

    def as_hand(self, number: int = 1, balance: int = 0) -> Hand:
        """Return a hand that asks this, so that a problem from no log can be shown."""
        bet = ev.BetPlaced(self.stake, None if self.machine.is_plain else self.bet)
        rolled = (ev.Rolled(self.roll),) if self.roll else ()
        return Hand(
            number,
            balance,
            seen=self.cards,
            stake=self.stake,
            player=self.cards,
            events=(bet, *rolled, ev.Dealt("player", self.cards)),
            bet=self.bet,
            carried=self.carried,
            roll=self.roll,
        )
