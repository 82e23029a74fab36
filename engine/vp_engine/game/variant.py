"""A variant is what a plugin offers: a name, some help, options, and a way to make its game."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from traceback import walk_tb

from attrs import field, frozen

from vp_engine.errors import InputError, PluginError, RulesUnavailableError, VpError
from vp_engine.game.events import GameChosen, Pay
from vp_engine.game.protocol import Game
from vp_engine.game.validators import (
    a_count,
    a_line,
    a_name,
    all_are,
    fault_in_record,
    is_prose,
    must_be,
    prose,
    some,
    some_lines,
)
from vp_engine.text import unknown

_NOT_A_PLUGIN = {"vp_engine", "attr", "attrs", "pluggy", *sys.stdlib_module_names}


@frozen
class Option:
    """A choice within a variant, offered as the flag `--NAME`. The first choice is the default."""

    name: str = field(validator=a_name)
    help: str = field(validator=prose)
    choices: tuple[str, ...] = field(
        validator=must_be("a tuple of strings", lambda choices: choices and all_are(str, choices))
    )


@frozen
class Selection:
    """A game that is ready to play, and the event that records it."""

    game: Game
    record: GameChosen
    notices: tuple[str, ...] = ()
    """How the player's own pay table was read."""


@frozen(kw_only=True)
class Variant(ABC):
    """What both kinds of variant share."""

    name: str = field(validator=a_name)
    title: str = field(validator=a_line)
    summary: str = field(validator=a_line)
    """One line, for menus."""
    rules: str = field(default="", validator=prose)
    """Paragraphs for `vp help NAME`."""
    revision: int = field(default=1, validator=a_count)
    """Raise it when a change to the rules would settle an old hand differently."""
    nicknames: Sequence[str] = field(default=(), validator=some_lines)
    """What players call it, such as "ddb"."""
    family: str = field(default="", validator=a_line)
    """The heading to list it under, such as "Bonus games"."""

    @property
    @abstractmethod
    def options(self) -> tuple[Option, ...]:
        """The options that a player may choose."""

    @abstractmethod
    def _create(self, options: dict[str, str]) -> Selection:
        """Make the game, and record it with its options as the log should spell them."""

    def select(self, given: Mapping[str, str] | None = None) -> Selection:
        """Make the game with these options, and the defaults for the rest."""
        options = {option.name: option.choices[0] for option in self.options}
        for name, value in (given or {}).items():
            if name not in options:
                raise unknown(f"{self.name} option", name, options)
            options[name] = value
        with guarded(self.name):
            return self._create(options)

    def restore(self, record: GameChosen) -> Selection:
        """Make the game that a log recorded, if this variant still plays by those rules."""
        try:
            selection = self._recreate(record)
        except InputError as error:
            raise RulesUnavailableError(f"the variant {self.name} has changed: {error}") from error
        now = selection.record
        if now.revision != record.revision or _layout(now) != _layout(record):
            raise RulesUnavailableError(f"the variant {self.name} has changed its rules")
        if prices(now.pays) != prices(record.pays):
            raise RulesUnavailableError(f"the variant {self.name} has changed its pay table")
        return Selection(selection.game, record)

    def remark_on(self, record: GameChosen) -> str | None:
        """Say how a restored game differs from the one that its options would give today."""
        return None

    def _recreate(self, record: GameChosen) -> Selection:
        return self.select(record.options)

    def _selection(self, game: Game, options: dict[str, str]) -> Selection:
        record = GameChosen(
            variant=self.name,
            title=self.title,
            revision=self.revision,
            options=options,
            pays=tuple(game.pays),
            deck=tuple(game.deck),
            wild=tuple(game.wild),
            seats=dict(game.seats),
            round_size=game.round_size,
        )
        if fault := fault_in_record(record) if is_prose(game.note) else "its note must be text":
            raise PluginError(f"the variant {self.name} cannot be played: {fault}")
        return Selection(game, record)


def _layout(record: GameChosen) -> object:
    return record.deck, set(record.wild), record.seats, record.round_size


def prices(pays: Iterable[Pay]) -> list[tuple[str, int, int | None]]:
    """Return a pay table less its labels, which may be reworded without changing the game."""
    return [(pay.row, pay.five_coins, pay.short_coin) for pay in pays]


@frozen(kw_only=True)
class CustomVariant(Variant):
    """A variant with a `Game` of its own. `game` is called with the options, by keyword."""

    game: Callable[..., Game]
    _options: tuple[Option, ...] = field(default=(), validator=some(Option))

    @property
    def options(self) -> tuple[Option, ...]:
        return self._options

    def _create(self, options: dict[str, str]) -> Selection:
        settled = {option.name: _choice(option, options[option.name]) for option in self.options}
        game = self.game(**{name.replace("-", "_"): value for name, value in settled.items()})
        if not isinstance(game, Game):
            raise PluginError(f"the variant {self.name} made {game!r}, which is not a Game")
        return self._selection(game, settled)


def _choice(option: Option, typed: str) -> str:
    for choice in option.choices:
        if choice.lower() == typed.strip().lower():
            return choice
    raise unknown(option.name, typed, option.choices)


def place_of(error: BaseException) -> str | None:
    """Return the line and file of a plugin's own code that led to an exception."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"line {error.lineno} of {error.filename}"
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        package, file = frame.f_globals.get("__name__", ""), frame.f_code.co_filename
        if package.partition(".")[0] not in _NOT_A_PLUGIN and not file.startswith("<"):
            return f"line {line} of {file}"
    return None


def plugin_failure(name: str, error: BaseException, kind: str = "variant") -> PluginError:
    """Blame an exception on the variant or feature that raised it, and say where in its code."""
    place = f" at {found}" if (found := place_of(error)) else ""
    return PluginError(f"the {kind} {name} failed{place}: {type(error).__name__}: {error}")


@contextmanager
def guarded(name: str, kind: str = "variant") -> Iterator[None]:
    """Call into a plugin, which may refuse input but must otherwise not raise."""
    try:
        yield
    except VpError:
        raise
    except (Exception, SystemExit) as error:
        raise plugin_failure(name, error, kind) from error
