"""A feature's rules, as a finite list of states. Play, the log and the solver all follow it."""

from collections.abc import Iterable

from attrs import field, frozen


def _values(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(values)


def _rolls(rolls: "Iterable[Roll]") -> "tuple[Roll, ...]":
    return tuple(rolls)


@frozen
class Roll:
    """One outcome of the roll that comes with a deal, and serves every line.

    `carries` has the value that a line carries to its next hand after each pay row, and last
    after a hand that fits no row. Leave out that last one, or them all, to go back to the start.
    """

    name: str = "none"
    weight: int = 1
    multiplier: int = 1
    carries: tuple[int, ...] = field(default=(), converter=_values)
    words: str = field(default="", eq=False)
    """What the machine shows for it, such as "Free Ride"."""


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

    def roll(self, name: str | None) -> Roll:
        """Return the roll of this name; None names the only one."""
        return next(roll for roll in self.rolls if name in (roll.name, None))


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

    @property
    def start(self) -> int:
        """The value of a line for which nothing waits."""
        return self.states[0].value

    def state(self, value: int) -> LineState:
        """Return the rules for a line that carries this value."""
        for state in self.states:
            if state.value == value:
                return state
        raise KeyError(value)
