"""What a review finds. Amounts are exact, and in coins."""

from fractions import Fraction
from functools import cached_property
from typing import Generic, TypeVar

from attrs import define, frozen

from vp_engine.coaching.coach import BetChoice, HoldChoice
from vp_engine.coaching.drills.learning import Learning
from vp_engine.coaching.drills.readiness import Readiness, readiness
from vp_engine.coaching.drills.syllabus import last_syllabus
from vp_engine.game.events import GameChosen
from vp_engine.game.state import State
from vp_engine.plugins.registry import Registry

Kind = TypeVar("Kind", HoldChoice, BetChoice)


@frozen
class Accuracy:
    """Some decisions, how many of them were mistakes, and what those gave up on average."""

    hands: int = 0
    mistakes: int = 0
    cost: Fraction = Fraction()

    def __add__(self, other: "Accuracy") -> "Accuracy":
        hands, mistakes = self.hands + other.hands, self.mistakes + other.mistakes
        return Accuracy(hands, mistakes, self.cost + other.cost)

    def __sub__(self, other: "Accuracy") -> "Accuracy":
        return self + Accuracy(-other.hands, -other.mistakes, -other.cost)

    @property
    def share_right(self) -> Fraction | None:
        return 1 - Fraction(self.mistakes, self.hands) if self.hands else None


@frozen
class Skill:
    """Accuracy without the coach's help, and after a hint or a warning."""

    unaided: Accuracy
    aided: Accuracy

    @property
    def overall(self) -> Accuracy:
        return self.unaided + self.aided


@frozen
class CostlyHand(Generic[Kind]):
    """A mistake, with the number of its hand and the name of its variant."""

    number: int
    variant: str
    choice: Kind


@define
class Habit:
    """Mistakes of one kind: the hold that was `best`, and the one `chosen` instead."""

    best: str
    chosen: str
    times: int = 0
    cost: Fraction = Fraction()
    latest: int = 0
    """The number of the last hand in which it happened."""


@define
class RareHand:
    """How often a row came in one variant, and how often perfect play would expect it."""

    title: str
    label: str
    hands: int = 0
    seen: int = 0
    expected: Fraction = Fraction()


@frozen
class Period:
    """A stretch of the log, by the numbers of its first and last hands, and its holds."""

    first: int
    last: int
    accuracy: Accuracy


@frozen
class DrawFindings:
    """The finished hands of draw poker.

    `net` is `edge + deal_luck - cost + draw_luck - carried`.
    """

    skill: Skill
    staked: int
    net: int
    edge: Fraction
    deal_luck: Fraction
    draw_luck: Fraction
    carried: Fraction
    """The worth of what waits for the next hands: it has been won, but is not yet coins."""
    costliest: tuple[CostlyHand[HoldChoice], ...]
    habits: tuple[Habit, ...]
    rare_hands: tuple[RareHand, ...]
    periods: tuple[Period, ...]

    @property
    def cost(self) -> Fraction:
        return self.skill.overall.cost


@define
class Bets:
    """The rounds whose odds lay one way: what was staked, and what that could expect to gain."""

    rounds: int = 0
    staked: int = 0
    expected: Fraction = Fraction()


@frozen
class StudFindings:
    """The finished rounds of games that give their odds. `net` is `expected + luck`."""

    skill: Skill
    favoured: Bets
    unfavoured: Bets
    net: int
    costliest: tuple[CostlyHand[BetChoice], ...]

    @property
    def expected(self) -> Fraction:
        return self.favoured.expected + self.unfavoured.expected

    @property
    def luck(self) -> Fraction:
        return self.net - self.expected


@define
class GameTotals:
    """All that ended in one game. `judged` and `mistakes` count decisions that could be weighed."""

    record: GameChosen
    hands: int = 0
    staked: int = 0
    net: int = 0
    judged: int = 0
    mistakes: int = 0
    abandoned: int = 0
    without_rules: int = 0
    """Hands that were played out, but whose plugin is missing or broken."""


@frozen
class Point:
    """The winnings after a hand: real, expected from the decisions made, and without mistakes."""

    hand: int
    real: int
    expected: float
    flawless: float


@frozen
class Review:
    """A whole log. `state` is None if it is empty."""

    state: State | None
    draw: DrawFindings
    stud: StudFindings
    games: tuple[GameTotals, ...]
    path: tuple[Point, ...]
    learning: Learning
    remarks: tuple[str, ...]
    _registry: Registry

    @cached_property
    def readiness(self) -> Readiness | None:
        """The progress with the machine last drilled. It may have to make a chart."""
        syllabus = last_syllabus(self.learning, self.state, self._registry) if self.state else None
        return readiness(self.learning, syllabus) if syllabus else None

    @property
    def net(self) -> int:
        """What every hand that has ended won or lost."""
        return sum(game.net for game in self.games)
