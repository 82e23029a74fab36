"""A feature is what a plugin offers to wrap any draw game: a fee, a roll, what is carried."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from attrs import evolve, field, frozen

from vp_engine.draw.paytable import some_lines
from vp_engine.errors import InputError, MissingOptionError, PluginError
from vp_engine.game.events import GameChosen, Pay
from vp_engine.game.feature_rules import FeatureRules, LineState, Roll
from vp_engine.game.limits import MOST_LINES
from vp_engine.game.validators import (
    a_count,
    a_line,
    a_name,
    all_are,
    fault_in_feature,
    is_whole,
    must_be,
    prose,
)
from vp_engine.game.variant import guarded
from vp_engine.text import counted, listed, quoted

_LONGEST_OPTION = 1_000
_DECIMAL_COMMAS = re.compile(r"\d+(?:,\d+)?%?(?: \d+(?:,\d+)?%?)+")  # 7,7 7 6,4


@frozen
class FeatureOption:
    """Numbers that the player reads from a machine's glass, offered as the flag `--NAME`.

    `what` names them, as in "multipliers". Each is from `least` to `most`, with at most `places`
    decimal places.
    """

    name: str = field(validator=a_name)
    what: str = field(validator=a_line)
    help: str = field(validator=prose)
    least: int = field(default=0, kw_only=True, validator=a_count)
    most: int = field(default=100, kw_only=True, validator=a_count)
    places: int = field(default=0, kw_only=True, validator=a_count)

    def parse(self, typed: str, labels: Sequence[str]) -> list[Decimal]:
        """Read one number for each label."""
        if len(typed) > _LONGEST_OPTION:
            raise InputError(f"the {self.what} may take {_LONGEST_OPTION:,} characters at most")
        # Only one kind of mark separates them, so that "7,7-7" is never read as three numbers.
        mark = next((mark for mark in "-–/;" if mark in typed), None)
        if mark is None and not (self.places and _DECIMAL_COMMAS.fullmatch(typed)):
            mark = "," if "," in typed else None
        numbers = [self._number(part.strip()) for part in typed.split(mark)]
        if len(numbers) != len(labels):
            raise InputError(
                f"{quoted(typed)} has {counted(len(numbers), 'number')}, but the {self.what} "
                f"take {len(labels)}: {', '.join(labels)}"
            )
        return numbers

    def _number(self, typed: str) -> Decimal:
        spelt = typed.replace(",", ".") if self.places else typed
        if found := re.fullmatch(r"[xX×]?(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}) ?[xX×%]?", spelt):
            number = Decimal(found[1])
            if self.least <= number <= self.most and number.scaleb(self.places) % 1 == 0:
                return number
        kind = f"numbers with {self.places} decimal places at most," if self.places else "whole,"
        raise InputError(
            f"the {self.what} must be {kind} from {self.least} to {self.most}; "
            f"{quoted(typed)} is not"
        )


@frozen
class Setup:
    """The game that a feature is to wrap: its variant's name, its pay table and its lines."""

    variant: str
    pays: tuple[Pay, ...]
    lines: int
    _typed: Mapping[str, str]

    def numbers(
        self, option: FeatureOption, labels: Sequence[str], known: Sequence[float] | None = None
    ) -> list[Decimal]:
        """Return a number for each label: the player's, or else `known`, or else ask for them."""
        if typed := self._typed.get(option.name):
            return option.parse(typed, labels)
        if known is None:
            raise MissingOptionError(option.name, option.what, tuple(labels))
        return [Decimal(str(number)) for number in known]


@frozen(kw_only=True)
class Feature:
    """A multiplier game. Play, the hints and the exact return all follow from `states`.

    `states` is called with a `Setup`, and gives a `LineState` for each value that a line can
    carry, starting with that of a line for which nothing waits.
    """

    name: str = field(validator=a_name)
    title: str = field(validator=a_line)
    summary: str = field(validator=a_line)
    """One line, for menus."""
    states: Callable[[Setup], Iterable[LineState]] = field(
        validator=must_be("a function", callable)
    )
    rules: str = field(default="", validator=prose)
    """Paragraphs for `vp help NAME`."""
    nicknames: tuple[str, ...] = field(default=(), validator=some_lines)
    """What players call it, such as "ux"."""
    options: Sequence[FeatureOption] = field(
        default=(),
        validator=must_be("a tuple of FeatureOptions", lambda given: all_are(FeatureOption, given)),
    )
    most_lines: int = field(
        default=MOST_LINES,
        validator=must_be(f"1 to {MOST_LINES}", lambda n: is_whole(n, 1) and n <= MOST_LINES),
    )
    ladder: bool = False
    """Whether the states are stages, which the table then shows one above another."""

    def rules_for(self, game: GameChosen, typed: Mapping[str, str] | None = None) -> FeatureRules:
        """Work out the rules for a draw game on its lines, given any options that were typed."""
        try:
            return self._rules_for(game, typed or {})
        except MissingOptionError as error:
            machine = evolve(game, feature=None).machine_name + ", 1 line" * (game.lines == 1)
            known = self.known_lines(game)
            question = f"vp knows no {error.what} for {self.title} on {machine}"
            if known:
                question += f" (only on {listed(map(str, known))} lines)"
            raise MissingOptionError(
                error.option, error.what, error.labels, question, known
            ) from None

    def known_lines(self, game: GameChosen) -> tuple[int, ...]:
        """List the numbers of lines on which a draw game can have this with nothing typed."""
        known = []
        for lines in range(1, self.most_lines + 1):
            with suppress(InputError):
                self._states(Setup(game.variant, game.pays, lines, {}))
                known.append(lines)
        return tuple(known)

    def _rules_for(self, game: GameChosen, typed: Mapping[str, str]) -> FeatureRules:
        if game.lines > self.most_lines:
            most = "one line" if self.most_lines == 1 else f"{self.most_lines} lines at most"
            raise InputError(f"{self.title} is played on {most}, not {game.lines}")
        options = {name: " ".join(text.split()) for name, text in typed.items() if text.strip()}
        states = self._states(Setup(game.variant, game.pays, game.lines, options))
        fault: str | None = "states must give LineStates, each with a list of Rolls"
        if all_are(LineState, states) and all(all_are(Roll, state.rolls) for state in states):
            whole = tuple(_filled_in(state, states[0].value, len(game.pays)) for state in states)
            rules = FeatureRules(self.name, self.title, whole, options, bool(self.ladder))
            if not (fault := fault_in_feature(rules, len(game.pays), game.lines)):
                return rules
        raise PluginError(f"the feature {self.name} cannot be played: {fault}")

    def _states(self, setup: Setup) -> list[LineState]:
        with guarded(self.name, "feature"):
            return list(self.states(setup))


def _filled_in(state: LineState, start: int, rows: int) -> LineState:
    """Spell out what an author may leave unsaid, and drop rolls that can never come."""
    unsaid = {0: (start,) * (rows + 1), rows: (start,)}
    rolls = [
        evolve(roll, carries=roll.carries + unsaid.get(len(roll.carries), ()))
        for roll in state.rolls
        if roll.weight != 0
    ]
    is_multiplier = state.multiplier != 1 or state.value == start
    label = f"{state.multiplier}x" if is_multiplier else f"Level {state.value}"
    return evolve(state, rolls=rolls, label=state.label or label)
