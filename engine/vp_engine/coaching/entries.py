"""A log's hands, drills and tests, as the coach reads them. An event omits what the log implies."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from vp_engine.draw.game import MAX_BET, HoldProblem, Machine, machine_of
from vp_engine.errors import VpError
from vp_engine.game import events as ev
from vp_engine.game.state import State
from vp_engine.history import History, PlayedHand
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.text import printable

DRILL_LEVELS = ("simple", "basic")
"""The charts that drills can go by."""


@frozen
class Answer:
    """An answered drill. `record` and `problem` are None if its machine cannot be rebuilt."""

    event: ev.Drilled
    time: str
    record: ev.GameChosen | None
    problem: HoldProblem | None

    @property
    def positions(self) -> tuple[int, ...]:
        return self.event.positions

    @property
    def is_miss(self) -> bool:
        """Whether it was wrong, and can be looked at again."""
        return not self.event.right and self.problem is not None


@frozen
class FinishedTest:
    """A test's score. Its hands stand before it in the log, as drills."""

    event: ev.Examined
    time: str
    record: ev.GameChosen | None


Entry = PlayedHand | Answer | FinishedTest


def practice_bet(state: State | None, record: ev.GameChosen) -> int:
    """Return the bet that drills assume: the last one in that variant."""
    if state is None or record.feature:
        return ev.FULL_BET
    return min(state.bets.get(record.variant, ev.FULL_BET), MAX_BET)


class PracticeEvents:
    """Reads drills and tests from their events."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._shipped: dict[tuple[str, str], ev.GameChosen | None] = {}
        self._machines: list[tuple[ev.GameChosen, Machine | None]] = []

    def entries(self, history: History, events: Iterator[ev.Event]) -> Iterator[Entry]:
        """Yield the hands that end, the drills and the tests among some of a history's events."""
        for event in events:
            if type(event) is ev.PaidOut or type(event) is ev.Abandoned:
                yield history.last_hand()
            elif type(event) is ev.Drilled or type(event) is ev.Examined:
                assert history.state is not None
                yield self.read(history.state, event, printable(history.reader.time))

    def read(
        self, state: State, event: ev.Drilled | ev.Examined, time: str
    ) -> Answer | FinishedTest:
        """Fill in what an event leaves to the state in which it was written."""
        record = event.game or self._implied(state, event.variant, event.table)
        if isinstance(event, ev.Examined):
            return FinishedTest(event, time, record)
        if record and (machine := self.machine(record)):
            bet = event.bet or practice_bet(state, record)
            problem = HoldProblem(machine, bet, event.cards, event.carried, event.roll)
            if _can_arise(problem):
                return Answer(event, time, record, problem)
        return Answer(event, time, None, None)

    def machine(self, record: ev.GameChosen) -> Machine | None:
        """Rebuild a recorded machine, if it is draw poker and its rules are installed."""
        for known, machine in self._machines:
            if known == record:
                return machine
        machine = None
        with suppress(VpError):
            machine = machine_of(self._registry.restore(record).game)
        self._machines.append((record, machine))
        return machine

    def unless_implied(self, state: State, record: ev.GameChosen) -> ev.GameChosen | None:
        """Return the game that a drill's event has to spell out, if any."""
        return (
            None if self._implied(state, record.variant, record.option_values) == record else record
        )

    def _implied(self, state: State, variant: str, table: str) -> ev.GameChosen | None:
        """Find the single-line game of this name: the log's own, or else one that is installed."""
        game = state.game
        if game and game.is_plain and (game.variant, game.option_values) == (variant, table):
            return game
        if (variant, table) not in self._shipped:
            self._shipped[variant, table] = self._select_shipped(variant, table)
        return self._shipped[variant, table]

    def _select_shipped(self, variant: str, table: str) -> ev.GameChosen | None:
        # Only a declared choice will do: any other table's name could be taken for a file's.
        with suppress(VpError):
            for option in self._registry[variant].options:
                if table in option.choices:
                    return self._registry.select(variant, {option.name: table}).record
        return None


def _can_arise(problem: HoldProblem) -> bool:
    """Check what the referee does not, since a drill is no part of the game."""
    machine, cards = problem.machine, problem.cards
    deck, feature = machine.game.deck, machine.feature
    if len(cards) != HAND_SIZE or any(cards.count(card) > deck.count(card) for card in cards):
        return False
    if feature is None:
        return problem.bet <= MAX_BET and not problem.carried and problem.roll is None
    values = {state.value for state in feature.states}
    if len(problem.carried) != machine.lines or not values.issuperset(problem.carried):
        return False
    rolls = machine.rolls(problem.carried)
    names: list[str | None] = [roll.name for roll in rolls] if len(rolls) > 1 else [None]
    return problem.bet == ev.FULL_BET and problem.roll in names
