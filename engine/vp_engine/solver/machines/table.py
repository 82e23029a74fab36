"""A feature's table as arrays. A machine without a feature has a table of one entry."""

import numpy as np

from vp_engine.game.events import FULL_BET
from vp_engine.game.feature_rules import FeatureRules, LineState
from vp_engine.solver.counting.masks import Indices, Ints


class FeatureTable:
    """The axes are a line's value, the roll, and the row that the line ends in.

    Values are numbered by their place in the table, so 0 is the start. Stakes are in coins.
    """

    def __init__(self, feature: FeatureRules | None, rows: int) -> None:
        states = feature.states if feature else (LineState(0, FULL_BET),)
        self.values = tuple(state.value for state in states)
        self.places = {value: place for place, value in enumerate(self.values)}
        self.roll_names = [[roll.name for roll in state.rolls] for state in states]
        self.stakes = np.array([state.stake for state in states])

        shape = len(states), max(map(len, self.roll_names))
        self.roll_chances = np.zeros(shape)
        self.multipliers = np.zeros(shape, np.int64)
        self.carries = np.zeros((*shape, rows), np.int64)
        for place, state in enumerate(states):
            total = sum(roll.weight for roll in state.rolls)
            for number, roll in enumerate(state.rolls):
                self.roll_chances[place, number] = roll.weight / total
                # A value with fewer rolls than another repeats its last, with no chance.
                self.multipliers[place, number:] = state.multiplier * roll.multiplier
                if feature:
                    self.carries[place, number:] = [self.places[value] for value in roll.carries]

    @property
    def is_additive(self) -> bool:
        """Whether the sum of the lines' multipliers tells all that matters about them."""
        levels = self.multipliers[:, 0]
        columns = np.column_stack([self.multipliers, self.stakes, np.ones(len(levels))])
        return bool(
            (self.carries == self.carries[0, 0]).all()
            and (self.roll_chances == self.roll_chances[0]).all()
            and len(set(levels.tolist())) == len(levels)
            and np.linalg.matrix_rank(columns) <= 2  # Every column is a line through `levels`.
        )

    def cells(self, places: Ints, rolls: Indices, rows: Indices) -> Ints:
        """Number the entries `[place, roll, row]`, since `take` is far quicker than indexing."""
        _, roll_count, row_count = self.carries.shape
        cells = places * (roll_count * row_count)
        cells += rolls * row_count
        cells += rows
        return cells

    def roll_number(self, place: int, name: str | None) -> int:
        """Return the place of a roll among a value's rolls; None names the only one."""
        return 0 if name is None else self.roll_names[place].index(name)
