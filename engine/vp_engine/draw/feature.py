"""A feature is what a plugin offers to wrap any draw game: a fee, a roll, what is carried."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from attrs import Factory, evolve, field, frozen

from vp_engine.draw.paytable import LARGEST_PAY
from vp_engine.errors import InputError, MissingOptionError, PluginError, VpError
from vp_engine.game.events import FULL_BET, GameChosen, Pay, repriced
from vp_engine.game.feature_rules import FeatureRules, LineState, Path, Roll, WiderRow
from vp_engine.game.limits import MOST_LINES
from vp_engine.game.protocol import Game
from vp_engine.game.validators import (
    a_count,
    a_function,
    a_line,
    a_name,
    all_are,
    fault_in_feature,
    is_whole,
    must_be,
    prose,
    some,
    some_lines,
)
from vp_engine.game.variant import guarded
from vp_engine.text import counted, listed, quoted

_LONGEST_OPTION = 1_000
_DECIMAL_COMMAS = re.compile(r"\d+(?:,\d+)?%?(?: \d+(?:,\d+)?%?)+")  # 7,7 7 6,4
_THOUSANDS_COMMA = re.compile(r"(?<=\b\d),(?=\d{3}\b)")  # 1,200-600
_A_THOUSAND = 1_000


@frozen
class FeatureOption:
    """Numbers that the player reads from a machine's glass, offered as the flag `--NAME`.

    `what` names them, as in "multipliers". Each is from `least` to `most`, with at most `places`
    decimal places. An option that takes streaks gives the `longest` that one may be.
    """

    name: str = field(validator=a_name)
    what: str = field(validator=a_line)
    help: str = field(validator=prose)
    least: int = field(default=0, kw_only=True, validator=a_count)
    most: int = field(default=100, kw_only=True, validator=a_count)
    places: int = field(default=0, kw_only=True, validator=a_count)
    longest: int = field(default=1, kw_only=True, validator=a_count)

    def parse(self, typed: str, labels: Sequence[str]) -> list[Decimal]:
        """Read one number for each label."""
        if self.most >= _A_THOUSAND:
            typed = _THOUSANDS_COMMA.sub("", typed)
        # Only one kind of mark separates them, so that "7,7-7" is never read as three numbers.
        mark = next((mark for mark in "-–/;" if mark in typed), None)
        if mark is None and not (self.places and _DECIMAL_COMMAS.fullmatch(typed)):
            mark = "," if "," in typed else None
        numbers = [self._number(part.strip()) for part in typed.split(mark)]
        self._require_one_each(typed, len(numbers), "number", labels)
        return numbers

    def parse_streaks(self, typed: str, labels: Sequence[str]) -> list[tuple[int, ...]]:
        """Read one streak for each label, as in 2-4-8/2-4/1. A lone 1 is no streak."""
        mark = next((mark for mark in "/;," if mark in typed), None)
        parts = [part.strip() for part in typed.split(mark)]
        self._require_one_each(typed, len(parts), "streak", labels)
        streaks = []
        for label, part in zip(labels, parts, strict=True):
            streak = tuple(int(self._number(it)) for it in re.split(r" ?[-–,] ?| ", part))
            if len(streak) > self.longest:
                most = counted(self.longest, "multiplier")
                raise InputError(f"a streak has {most} at most, but {label} has {quoted(part)}")
            if 1 in streak and streak[1:]:
                raise InputError(f"1 stands alone, for no streak, but {label} has {quoted(part)}")
            streaks.append(() if streak == (1,) else streak)
        return streaks

    def _require_one_each(self, typed: str, count: int, noun: str, labels: Sequence[str]) -> None:
        if count != len(labels):
            how = ", with a / between them" * (self.longest > 1)
            raise InputError(
                f"{quoted(typed)} has {counted(count, noun)}, but the {self.what} "
                f"take {len(labels)}{how}: {', '.join(labels)}"
            )

    def _number(self, typed: str) -> Decimal:
        spelt = typed.replace(",", ".") if self.places else typed
        if found := re.fullmatch(r"[xX×]?(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}) ?[xX×%]?", spelt):
            number = Decimal(found[1])
            if self.least <= number <= self.most and number.scaleb(self.places) % 1 == 0:
                return number
        kind = f"numbers with {self.places} decimal places at most," if self.places else "whole,"
        raise InputError(
            f"the {self.what} must be {kind} from {self.least} to {self.most:,}; "
            f"{quoted(typed)} is not"
        )


@frozen
class Asked:
    """An option that a feature needed on some machine, and its `usual` text if vp knows it."""

    option: FeatureOption
    labels: tuple[str, ...]
    usual: str


@frozen
class Setup:
    """The game that a feature is to wrap: its variant's name, its pay table and its lines."""

    variant: str
    pays: tuple[Pay, ...]
    lines: int
    _typed: Mapping[str, str]
    _asked: list[Asked] = field(factory=list, eq=False)

    def numbers(
        self, option: FeatureOption, labels: Sequence[str], known: Sequence[float] | None = None
    ) -> list[Decimal]:
        """Return a number for each label: the player's, or else `known`, or else ask for them."""
        usual = [Decimal(str(number)) for number in known or ()]
        typed = self._ask(option, labels, "-".join(map(str, usual)))
        numbers = option.parse(typed, labels) if typed else usual
        if numbers != usual and numbers == usual[::-1]:
            raise InputError(
                f"those are the usual {option.what} in reverse; start with {labels[0]}"
            )
        return numbers

    def streaks(
        self,
        option: FeatureOption,
        labels: Sequence[str],
        known: Sequence[Sequence[int]] | None = None,
    ) -> list[tuple[int, ...]]:
        """Likewise return a streak of multipliers for each label, which may be empty."""
        usual = "/".join("-".join(map(str, streak)) or "1" for streak in known or ())
        if typed := self._ask(option, labels, usual):
            return option.parse_streaks(typed, labels)
        return [tuple(streak) for streak in known or ()]

    def _ask(self, option: FeatureOption, labels: Sequence[str], usual: str) -> str:
        """Return what the player typed; or "", if the usual figures will do."""
        self._asked.append(Asked(option, tuple(labels), usual))
        typed = self._typed.get(option.name, "")
        if len(typed) > _LONGEST_OPTION:
            raise InputError(f"the {option.what} may take {_LONGEST_OPTION:,} characters at most")
        if labels and not (typed or usual):
            are_streaks = option.longest > 1
            raise MissingOptionError(option.name, option.what, tuple(labels), "", (), are_streaks)
        return typed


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
    states: Callable[[Setup], Iterable[LineState]] = field(validator=a_function)
    rules: str = field(default="", validator=prose)
    """Paragraphs for `vp help NAME`."""
    nicknames: tuple[str, ...] = field(default=(), validator=some_lines)
    """What players call it, such as "ux"."""
    options: Sequence[FeatureOption] = field(default=(), validator=some(FeatureOption))
    rows: Callable[[Setup, Game], Iterable[WiderRow]] = field(
        default=lambda _setup, _game: (), validator=a_function
    )
    """Given the single-line game too, it lists the pay rows that the feature changes."""
    paths: Sequence[Path] = field(default=(), validator=some(tuple))
    """A path over one grid of cards for each line. The hand is dealt to the first."""
    most_lines: int = field(
        default=Factory(lambda self: len(self.paths) or MOST_LINES, takes_self=True),
        validator=must_be(f"1 to {MOST_LINES}", lambda n: is_whole(n, 1) and n <= MOST_LINES),
    )
    ladder: bool = False
    """Whether the states are stages, which the table then shows one above another."""

    def apply(self, record: GameChosen, game: Game, typed: Mapping[str, str]) -> GameChosen:
        """Put the feature on a draw game's record, given any options that were typed."""
        try:
            return self._apply(record, game, typed)
        except MissingOptionError as error:
            known = self.known_lines(record)
            machine = record.machine_name
            if record.lines in known:  # It is the rows that ask, on any lines.
                known = ()
            elif record.lines == 1:
                machine += ", 1 line"
            question = f"vp knows no {error.what} for {self.title} on {machine}"
            if known:
                question += f" (only on {listed(map(str, known))} lines)"
            raise MissingOptionError(
                error.option, error.what, error.labels, question, known, error.are_streaks
            ) from None

    def asks(self, record: GameChosen, game: Game, typed: Mapping[str, str]) -> list[Asked]:
        """List the options that it needs on a draw game, as far as those typed let it get."""
        asked: list[Asked] = []
        setup = Setup(record.variant, record.pays, record.lines, typed, asked)
        with suppress(VpError):
            self._rows(setup, game)
            self._states(setup)
        return asked

    def known_lines(self, game: GameChosen) -> tuple[int, ...]:
        """List the numbers of lines on which a draw game can have this with nothing typed."""
        known = []
        for lines in range(1, self.most_lines + 1):
            with suppress(InputError):
                self._states(Setup(game.variant, game.pays, lines, {}))
                known.append(lines)
        return tuple(known)

    def _apply(self, record: GameChosen, game: Game, typed: Mapping[str, str]) -> GameChosen:
        if record.lines > self.most_lines:
            most = "one line" if self.most_lines == 1 else f"{self.most_lines} lines at most"
            raise InputError(f"{self.title} is played on {most}, not {record.lines}")
        options = {name: " ".join(text.split()) for name, text in typed.items() if text.strip()}
        setup = Setup(record.variant, record.pays, record.lines, options)
        rows, states = self._rows(setup, game), self._states(setup)
        if not all_are(LineState, states) or not all(_are_rolls(it.rolls) for it in states):
            raise self._unplayable("states must give LineStates, each with a list of Rolls")
        whole = tuple(_filled_in(state, states[0].value, len(record.pays)) for state in states)
        paths, is_ladder = tuple(self.paths), bool(self.ladder)
        rules = FeatureRules(self.name, self.title, whole, options, is_ladder, rows, paths)
        pays = repriced(record.pays, {each.row: each.five_coins for each in rows})
        if fault := fault_in_feature(rules, pays, record.lines):
            raise self._unplayable(fault)
        return evolve(record, pays=pays, feature=rules)

    def _unplayable(self, fault: str) -> PluginError:
        return PluginError(f"the feature {self.name} cannot be played: {fault}")

    def _rows(self, setup: Setup, game: Game) -> tuple[WiderRow, ...]:
        with guarded(self.name, "feature"):
            rows = list(self.rows(setup, game))
        if not all_are(WiderRow, rows) or not all(
            is_whole(it.five_coins) and it.five_coins <= FULL_BET * LARGEST_PAY for it in rows
        ):
            raise self._unplayable("rows must give WiderRows, each with a pay in whole coins")
        usual = {pay.row: pay.five_coins for pay in setup.pays}
        return tuple(evolve(each, replaces=usual.get(each.row, 0)) for each in rows)

    def _states(self, setup: Setup) -> list[LineState]:
        with guarded(self.name, "feature"):
            return list(self.states(setup))


def _are_rolls(rolls: tuple[Roll, ...]) -> bool:
    return all_are(Roll, rolls) and all(_are_rolls(it.then + it.if_dealt) for it in rolls)


def _filled_in(state: LineState, start: int, rows: int) -> LineState:
    """Spell out what an author may leave unsaid, and drop rolls that can never come."""
    unsaid = {0: (start,) * (rows + 1), rows: (start,)}
    rolls = [
        evolve(
            roll,
            carries=roll.carries + unsaid.get(len(roll.carries), ()),
            then=[second for second in roll.then if second.weight != 0],
        )
        for roll in state.rolls
        if roll.weight != 0
    ]
    if state.queue:
        label = "-".join(map(str, state.streak))
    elif state.multiplier != 1 or state.value == start:
        label = f"{state.multiplier}x"
    else:
        label = f"Level {state.value}"
    return evolve(state, rolls=rolls, label=state.label or label)
