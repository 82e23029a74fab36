"""A machine as a player asks for it. Every command, menu and page comes this way."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from vp_engine.draw.paytable import PayTable, TableText
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.variant import Selection, prices
from vp_engine.plugins.machines import COLUMN, FEATURE, LINES, NO_FEATURE, lines_in
from vp_engine.plugins.meters import Metered, with_meters
from vp_engine.plugins.registry import DEFAULT_VARIANT, Registry
from vp_engine.text import counted, letters_of, listed, printable, quoted

if TYPE_CHECKING:
    from vp_engine.glass.fits import Fit
    from vp_engine.glass.machines import Reader, Reading

METER, COIN, NAME = "meter", "coin", "name"
TERMS = COIN, "cashback", "speed", NAME
"""What a player may say of a machine that changes none of its rules."""

_MOST_LISTED = 12
# The colon of a Windows drive, as in jacks:C:\mine.toml, separates nothing.
_COLON = re.compile(r"(?<!:[A-Za-z])(?<!^[A-Za-z]):|:(?![\\/])")
_PASTED = re.compile(r"\n|: |^\s*[\[{]")


@frozen
class Match:
    """A machine that the player may mean. `variant` and `options` select it."""

    variant: str
    options: dict[str, str]
    name: str
    read: str
    """How its numbers were read."""
    check: str
    """What on the glass tells it from the other matches."""
    known: bool
    rivals: tuple[PayTable, ...]
    """The other casino tables of its game and kind."""

    @property
    def flags(self) -> str:
        """What selects it on the command line."""
        pays, _, column = self.options[PAYTABLE].partition("@")
        options = {"variant": self.variant, PAYTABLE: pays, COLUMN: column}
        options |= {name: self.options[name] for name in (LINES, FEATURE)}
        given = [it for it in options.items() if it[1] and it not in _AS_USUAL.items()]
        return " ".join(f"--{name} {shlex.quote(value)}" for name, value in given)


_AS_USUAL = {LINES: "1", FEATURE: NO_FEATURE}


class SeveralMachinesError(InputError):
    """What the player gave does not settle which machine it is. `reason` names no flag."""

    def __init__(self, matches: Sequence[Match]) -> None:
        super().__init__(matches)
        self.matches = matches
        self.reason = f"that fits {len(matches)} machines, and vp does not guess"

    def __str__(self) -> str:
        shown, more = self.matches[:_MOST_LISTED], len(self.matches[_MOST_LISTED:])
        choices = "".join(f"\n  {each.name}\n    {each.flags}" for each in shown)
        rest = f"\n  and {more} more, which vp identify lists." if more else ""
        return f"{self.reason}. Choose one, or give every pay:{choices}{rest}"


@frozen
class GameRequest:
    """The game that a player asks for, if they ask for one.

    `options` has the variant's own, and any of `Registry.machine_options`.
    """

    registry: Registry
    variant: str | None
    options: dict[str, str]
    casino: bool = field(default=False, kw_only=True)
    """Whether it is about real money, so that a game with no table means its first casino one."""
    meters: tuple[str, ...] = field(default=(), kw_only=True)
    """Each as [ROW=]DOLLARS. They take the place of any that the pay table's name has."""
    terms: dict[str, str] = field(factory=dict, kw_only=True)
    """Any of `TERMS`, as typed."""

    @property
    def is_explicit(self) -> bool:
        return self.variant is not None or bool(self.options or self.meters)

    def named(self, machine: str) -> "GameRequest":
        """Ask for VARIANT:TABLE:LINES:FEATURE:KEY=VALUE. What that leaves out stays as asked.

        A key is an option, one of `TERMS` or a meter. A name comes last, and may hold any text.
        """
        text, is_called, name = machine.partition(f":{NAME}=")
        if is_called and NAME not in self._own_options(text.partition(":")[0]):
            request = self.named(type(machine)(text))
            return evolve(request, terms=request.terms | {NAME: name.strip()})
        parts: list[str] = [machine] if _PASTED.search(machine) else _COLON.split(machine)
        if not any(map(str.strip, parts)):
            raise InputError(f"{quoted(machine)} names no machine; give one such as jacks:9-6")
        is_word = re.fullmatch(r"[a-zA-Z-]*", parts[0]) and not games_with(self.registry, parts[0])
        if not is_word and not self.registry.find(parts[0]):
            parts.insert(0, "")
        if parts[1:] and re.match(r"[\w-]+=", parts[1]):
            parts.insert(1, "")
        variant, table, *more = [*parts, ""]
        options = {PAYTABLE: type(machine)(table)} if table else {}
        meters: list[str] = []
        ours = {METER, *TERMS} - self._own_options(variant)
        for part in filter(None, more):
            key, is_named, value = part.partition("=")
            if not is_named:
                key, value = FEATURE if re.search(r"[^\W\d]", part) else LINES, part
            if key in options or not value.strip():
                fault = "twice" if key in options else "no value"
                raise InputError(f"{quoted(machine)} gives its {printable(key)} {fault}")
            if key == METER and key in ours:
                meters.append(value)
            else:
                options[key] = value
        metered = Metered.named(table)
        terms = {COIN: metered.coin} if metered.coin else {}
        terms |= {key: options.pop(key) for key in TERMS if key in ours and key in options}
        return evolve(
            self,
            variant=variant or self.variant,
            options=self.options | options,
            meters=tuple(meters) or metered.meters or self.meters,
            terms=self.terms | terms,
        )

    def select(self, current: GameChosen | None = None) -> Selection:
        """Make the game. What the request leaves open stays as in `current`, or is the default."""
        request, metered = self.without_meters(current)
        if not metered.meters:
            return self._select(current)
        selection = request._select(current)
        table = typed_options(self.registry, selection.record).get(PAYTABLE, "")
        return with_meters(selection, evolve(metered, table=table))

    def without_meters(self, current: GameChosen | None = None) -> "tuple[GameRequest, Metered]":
        """Part the machine at its table's own pays from its meters. A coin is $1 unless given."""
        options, game = self.options, self._usual_game(current)
        is_same = current and game and game.name == current.variant and PAYTABLE not in options
        if current and is_same and self.is_explicit and Metered.of(current).meters:
            is_moved = options.keys() & {LINES, FEATURE}
            options = (current.options if is_moved else current.choices) | options
        named = Metered.named(options.get(PAYTABLE, ""))
        options = options | ({PAYTABLE: named.table} if named.meters else {})
        meters, coin = self.meters or named.meters, self.terms.get(COIN) or named.coin or "$1"
        casino = self.casino or bool(meters and not is_same)
        request = evolve(self, options=options, meters=(), casino=casino)
        return request, Metered(named.table, meters, coin)

    def _own_options(self, variant: str) -> set[str]:
        """Name the options of a game and of the features, which a plugin may call anything."""
        game = self.registry.find(variant or self.variant or DEFAULT_VARIANT)
        return {*self.registry.machine_options, *(it.name for it in (game.options if game else ()))}

    def _select(self, current: GameChosen | None) -> Selection:
        usual = self._usual_game(current)
        options, typed = dict(self.options), self.options.get(PAYTABLE)
        if typed is None and usual and self.casino:
            options[PAYTABLE] = usual.casino_table.name
        is_name = usual and COLUMN not in options and usual.table_named(typed or "")
        if typed is None or is_name or not self._takes_pays(current):
            return self.registry.select(self.variant, options, current)
        readings = self._readings(usual, for_listing=False)
        if len(readings) > 1:
            raise SeveralMachinesError(self._described(readings))
        (reading,) = readings
        del options[PAYTABLE]
        options.pop(COLUMN, None)
        options |= {FEATURE: reading.feature} if reading.feature else {}
        options |= {LINES: str(reading.lines)} if reading.lines else {}
        single_line = self._single_line(reading)
        selection = self.registry.select(reading.fit.game.name, options, current, single_line)
        return evolve(selection, notices=self._notices(reading, selection.record, usual))

    def matches(self) -> list[Match]:
        """List every machine that the pay table asked for may be, the likeliest first."""
        if self.variant and not self._usual_game(None):
            raise InputError(f"{self.registry[self.variant].title} has no pay tables to identify")
        return self._described(self._readings(None, for_listing=True))

    def _usual_game(self, current: GameChosen | None) -> DrawVariant | None:
        """Return the game that would be played but for the pay table, if it is draw poker."""
        name = self.variant or (current.variant if current else DEFAULT_VARIANT)
        game = self.registry.find(name)
        if self.variant and not game and (games := games_with(self.registry, name)):
            owners = listed(each.name for each in games)
            raise InputError(f"{quoted(name)} is not a variant, but a pay table of {owners}")
        return game if isinstance(game, DrawVariant) else None

    def _takes_pays(self, current: GameChosen | None) -> bool:
        """Tell whether the option for a pay table is draw poker's, and not another game's own."""
        game = self.registry.find(self.variant or (current.variant if current else ""))
        if isinstance(game, DrawVariant) or not (game or self.variant):
            return True
        options = game.options if game else ()
        return not self.variant and all(option.name != PAYTABLE for option in options)

    def _readings(self, usual: DrawVariant | None, *, for_listing: bool) -> "list[Reading]":
        game = self._usual_game(None) if self.variant else None
        typed, column = self.options.get(PAYTABLE, TableText()), self.options.get(COLUMN)
        readings = _reader(self.registry).read(typed, game, column=column, usual=usual)
        return [each for it in readings for each in self._on_lines(it, for_listing=for_listing)]

    def _on_lines(self, reading: "Reading", *, for_listing: bool) -> "Iterator[Reading]":
        """Settle the feature and the lines. A title may name a feature that has several sizes."""
        name, asked = reading.feature, self.options.get(FEATURE)
        if asked is not None:
            name = None if letters_of(asked) == NO_FEATURE else self.registry.feature(asked).name
            if name and reading.feature not in (None, name):
                titles = (self.registry.feature(it or "").title for it in (reading.feature, name))
                raise InputError(f"its title says {', not '.join(titles)}")
        sizes: Sequence[int | None] = [reading.lines]
        if LINES in self.options:
            sizes = [lines_in(self.options[LINES])]
        elif name and not reading.lines and (reading.feature or for_listing):
            known = self.registry.feature(name).known_lines(self._single_line(reading).record)
            sizes = known if known and 1 not in known else sizes
        return (evolve(reading, feature=name, lines=lines) for lines in sizes)

    def _single_line(self, reading: "Reading") -> Selection:
        fit = reading.fit
        game, pays, table = fit.game, fit.pays(), fit.shipped
        is_toml = fit.glass.is_literal and fit.glass.labels
        if table and prices(pays) == prices(game.pays_of(table)) and not is_toml:
            return game.select({PAYTABLE: table.name})
        if table or (fit.is_literal and fit.glass.is_literal):
            name = "-".join(str(pay.per_coin) for pay in pays)
        else:
            name = _reader(self.registry).spell(game, pays).partition("@")[0]
        return game.select_pays(reading.file_name or name, fit.rows, pays)

    def _notices(
        self, reading: "Reading", record: GameChosen, usual: DrawVariant | None
    ) -> tuple[str, ...]:
        """Say how the input was read, unless it was the usual game's pays per coin."""
        fit, glass = reading.fit, reading.fit.glass
        is_usual = usual and (usual.rows, usual.wild) == (fit.game.rows, fit.game.wild)
        is_plain = glass.is_literal and fit.is_literal and not reading.feature
        if is_plain and (is_usual or glass.variant):
            return ()
        typed = self.options[PAYTABLE]
        source = reading.file_name or ("the table" if fit.places else printable(typed.strip()))
        size = self._name(reading, record.options[PAYTABLE] if not reading.file_name else None)
        if not fit.places:
            pays = "-".join(str(pay.per_coin) for pay in record.base.pays)
            return (f"Read {source} as {size}, which pays {pays}.",)
        rows = "named rows" if glass.labels else "bare numbers"
        return (f"Read {source} as {size}: {len(fit.rows)} {rows}, with {fit.how_read()}.",)

    def _name(self, reading: "Reading", table: str | None = None) -> str:
        fit = reading.fit
        table = table or _reader(self.registry).spell(fit.game, fit.pays())
        lines = counted(reading.lines or 1, "line") if (reading.lines or 1) > 1 else ""
        feature = self.registry.feature(reading.feature).title if reading.feature else ""
        name = f"{fit.game.title} ({table.partition('@')[0]})"
        return ", ".join(filter(None, (name, lines, feature)))

    def _described(self, readings: "Sequence[Reading]") -> list[Match]:
        reader, matches = _reader(self.registry), []
        for reading in readings:
            fit = reading.fit
            table = reader.spell(fit.game, fit.pays())
            machine = {LINES: str(reading.lines or 1), FEATURE: reading.feature or NO_FEATURE}
            kind = (fit.shipped or fit.nearest).kind
            tables = (it for it in fit.game.tables if it.casino and it.kind == kind)
            matches.append(
                Match(
                    fit.game.name,
                    {PAYTABLE: TableText(table), **machine},
                    self._name(reading, table),
                    fit.how_read(),
                    _check(reading, [other.fit for other in readings if other is not reading]),
                    fit.shipped is not None,
                    tuple(it for it in tables if it is not fit.shipped),
                )
            )
        return matches


def _reader(registry: Registry) -> "Reader":
    from vp_engine.glass.machines import Reader  # Most players name a table, and never need it.

    return Reader(draw_variants(registry), registry.features.values())


def _check(reading: "Reading", others: "Sequence[Fit]") -> str:
    """Say what on the glass would show that it is this machine."""
    fit = reading.fit
    rivals = [other for other in others if not fit.plays_like(other)]
    signs = [
        f"{fit.rows[at].label} pays {fit.column[at] / FULL_BET:,.10g} ({fit.column[at]:,} for five)"
        for at in fit.telling_rows(rivals)
    ]
    if rivals and not signs:
        return f"It is this one if the glass says {fit.game.title}. {fit.game.summary}"
    signs += [f"it has {counted(reading.lines or 1, 'line')}"] * (len(rivals) < len(others))
    return f"It is this one if {listed(signs)}." if signs else ""


def typed_options(registry: Registry, record: GameChosen) -> dict[str, str]:
    """Return the options that select this very machine again, with no need of a file."""
    game, options, pays = registry.find(record.variant), record.choices, record.base.pays
    if isinstance(game, DrawVariant) and not Metered.of(record).meters:
        table = game.table_named(options[PAYTABLE])
        if table is None or prices(game.pays_of(table)) != prices(pays):
            options[PAYTABLE] = _reader(registry).spell(game, pays, at_any_bet=True)
    return options


def machine_string(registry: Registry, record: GameChosen) -> str:
    """Name a machine as `GameRequest.named` reads it."""
    parts = (
        value if key in (PAYTABLE, LINES, FEATURE) else f"{key}={value}"
        for key, value in typed_options(registry, record).items()
    )
    return ":".join((record.variant, *parts))


def with_terms(machine: str, terms: dict[str, str]) -> str:
    """Add any of `TERMS` to a machine's name, which has none."""
    return ":".join((machine, *(f"{key}={terms[key]}" for key in TERMS if key in terms)))


def draw_variants(registry: Registry) -> list[DrawVariant]:
    """List the installed games that have pay tables."""
    return [variant for variant in registry if isinstance(variant, DrawVariant)]


def games_with(registry: Registry, table: str) -> list[DrawVariant]:
    """List the installed games that have a pay table of this name."""
    return [game for game in draw_variants(registry) if game.table_named(table)]


def without_files(options: dict[str, str]) -> dict[str, str]:
    """Mark options that came from a menu or a web page, so that none is taken for a file's name."""
    return {
        name: TableText(value) if name == PAYTABLE else value for name, value in options.items()
    }
