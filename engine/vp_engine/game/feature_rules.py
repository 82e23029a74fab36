"""A feature's rules, as a finite list of states. Play, the log and the solver all follow it."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import field, frozen

OPTIONAL = {"optional": True}
"""Marks a field that is left out of the log while it has its default."""

Path = tuple[int, ...]
"""The row of a grid that a line passes through in each column, counted from 0 at the top."""


def _values(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(values)


def _lists(lists: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, lists))


def _rolls(rolls: "Iterable[Roll]") -> "tuple[Roll, ...]":
    return tuple(rolls)


@frozen
class Roll:
    """One outcome of the roll that comes with a deal, and serves every line.

    `carries` has the value that a line carries to its next hand after each pay row, and last
    after a hand that fits no row. Leave out that last one, or them all, to go back to the start.

    A second roll may follow, whose multiplier takes the place of this one's.
    """

    name: str = "none"
    weight: int = 1
    multiplier: int = 1
    carries: tuple[int, ...] = field(default=(), converter=_values)
    words: str = field(default="", eq=False)
    """What the machine shows for it, such as "Free Ride"."""
    dice: tuple[int, ...] = field(
        default=(), converter=_values, eq=False, kw_only=True, metadata=OPTIONAL
    )
    """The faces of the dice that show it."""
    then: "tuple[Roll, ...]" = field(default=(), converter=_rolls, kw_only=True, metadata=OPTIONAL)
    """The outcomes of a second roll, after the draw."""
    if_dealt: "tuple[Roll, ...]" = field(
        default=(), converter=_rolls, kw_only=True, metadata=OPTIONAL
    )
    """Each is named for a pay row, and is the second roll at once if the deal makes that row."""

    def second(self, name: str) -> "Roll":
        """Return the second roll of this name."""
        return next(roll for roll in self.then + self.if_dealt if roll.name == name)

    def for_dealt(self, row: str) -> "Roll | None":
        """Return the second roll that a deal of this row brings, if it brings one."""
        return next((roll for roll in self.if_dealt if roll.name == row), None)

    def mean_multiplier(self, dealt: str = "") -> Fraction:
        """Return what the multiplier will be on average, once the deal has made a row."""
        outcomes = [roll] if (roll := self.for_dealt(dealt)) else self.then or [self]
        total = sum(each.weight * each.multiplier for each in outcomes)
        return Fraction(total, sum(each.weight for each in outcomes))


@frozen
class LineState:
    """The rules for a line that carries `value` into a hand.

    The line costs `stake` coins. It pays the five-coin column, times `multiplier`, times the
    multiplier of the roll. With one of `rolls`, nothing is left to chance.
    """

    value: int
    stake: int
    multiplier: int = 1
    rolls: tuple[Roll, ...] = field(default=(Roll(),), converter=_rolls)
    label: str = field(default="", eq=False)
    """What the machine shows for it, such as "Stage 2"."""
    queue: tuple[int, ...] = field(default=(), converter=_values, kw_only=True, metadata=OPTIONAL)
    """The multipliers that the machine shows waiting behind this hand's."""

    @property
    def streak(self) -> tuple[int, ...]:
        """This hand's multiplier, and then the queue."""
        return self.multiplier, *self.queue

    @property
    def every_roll(self) -> list[Roll]:
        """Each roll, followed by the second rolls that it may bring."""
        return [each for roll in self.rolls for each in (roll, *roll.then, *roll.if_dealt)]

    @property
    def usual_roll(self) -> Roll:
        """The one that comes most often."""
        return max(self.rolls, key=lambda roll: roll.weight)

    def roll(self, name: str | None) -> Roll:
        """Return the roll of this name; None names the only one."""
        return next(roll for roll in self.rolls if name in (roll.name, None))


@frozen
class WiderRow:
    """A pay row that wins `five_coins`, and is also made by five cards with any of these `ranks`.

    The engine fills in what it `replaces`: the row's five-coin pay without the feature.
    """

    row: str
    five_coins: int
    ranks: tuple[tuple[int, ...], ...] = field(default=(), converter=_lists)
    called: str = field(default="", eq=False, kw_only=True, metadata=OPTIONAL)
    """What players call such a hand, as in "a quick quad". Hints and charts use it."""
    meaning: str = field(default="", eq=False, kw_only=True, metadata=OPTIONAL)
    """A sentence that tells a chart's reader which hands those are."""
    replaces: int = field(default=0, kw_only=True)


@frozen
class FeatureRules:
    """A feature as it stands on one machine. Every line starts in the first of `states`.

    One roll serves all lines, so on several every state's rolls have the same names and weights.
    """

    name: str
    title: str = field(eq=False)
    states: tuple[LineState, ...]
    options: dict[str, str] = field(factory=dict, eq=False)
    """What the player read from the glass, as typed."""
    ladder: bool = field(default=False, eq=False)
    """Whether the states are stages, climbed in order."""
    rows: tuple[WiderRow, ...] = field(default=(), metadata=OPTIONAL)
    paths: tuple[Path, ...] = field(default=(), converter=_lists, metadata=OPTIONAL)
    """Those of all the lines that the grid has, of which a machine plays the first so many."""

    @property
    def start(self) -> int:
        """The value of a line for which nothing waits."""
        return self.states[0].value

    @property
    def has_queues(self) -> bool:
        return any(state.queue for state in self.states)

    @property
    def has_second_roll(self) -> bool:
        return any(roll.then or roll.if_dealt for state in self.states for roll in state.rolls)

    @property
    def grid_rows(self) -> int:
        """How many rows of cards the paths cross; 0 if each line has a deck of its own."""
        return max(map(max, self.paths), default=-1) + 1

    def state(self, value: int) -> LineState:
        """Return the rules for a line that carries this value."""
        for state in self.states:
            if state.value == value:
                return state
        raise KeyError(value)


class HasLines:
    """What follows from the lines and feature of a `Machine`, or of its `GameChosen` record."""

    __slots__ = ()
    lines: int
    feature: FeatureRules | None

    @property
    def is_plain(self) -> bool:
        """Whether it has one line and no feature."""
        return self.lines == 1 and self.feature is None

    @property
    def start(self) -> tuple[int, ...]:
        """What the lines carry when nothing waits. Without a feature, that is no values at all."""
        return (self.feature.start,) * self.lines if self.feature else ()

    def stake(self, bet: int, carried: tuple[int, ...] = ()) -> int:
        """Return all that a hand costs; by default, one for which nothing waits."""
        if self.feature is None:
            return self.lines * bet
        stakes = {state.value: state.stake for state in self.feature.states}
        return sum([stakes[value] for value in carried or self.start])

    def rolls(self, carried: tuple[int, ...]) -> tuple[Roll, ...]:
        """Return what may come with the deal, which the first line decides for all."""
        return self.feature.state(carried[0]).rolls if self.feature else ()

    def multipliers(
        self, carried: tuple[int, ...], roll: str | None = None, second: str | None = None
    ) -> tuple[int, ...]:
        """Return each line's multiplier, times that of the roll if it is named or certain."""
        if (feature := self.feature) is None:
            return (1,) * self.lines
        by_value = {it: _multiplier(feature.state(it), roll, second) for it in set(carried)}
        return tuple([by_value[value] for value in carried])

    def carried_on(
        self, carried: tuple[int, ...], roll: str | None, rows: Iterable[int]
    ) -> tuple[int, ...]:
        """Return what each line carries to the next hand."""
        if self.feature is None:
            return ()
        carries = {value: self.feature.state(value).roll(roll).carries for value in set(carried)}
        return tuple([carries[value][row] for value, row in zip(carried, rows, strict=True)])


def _multiplier(state: LineState, roll: str | None, second: str | None) -> int:
    if roll is None and len(state.rolls) > 1:
        return state.multiplier
    first = state.roll(roll)
    return state.multiplier * (first.second(second) if second else first).multiplier
