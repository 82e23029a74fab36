"""A game as a player asks for it."""

from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.variant import Selection
from vp_engine.plugins.registry import DEFAULT_VARIANT, Registry
from vp_engine.text import listed, quoted, with_stop

if TYPE_CHECKING:
    from vp_engine.glass.identify import Candidate


@frozen
class GameRequest:
    """The game that a player asks for, if they ask for one.

    `options` has the variant's own, and may choose lines and a feature; see `Registry.select`.
    """

    registry: Registry
    variant: str | None
    options: dict[str, str]
    takes_exact_pays: bool = field(default=False, kw_only=True)
    """Whether the caller will use `Selection.exact_pays`, so that nothing is lost by rounding."""

    @property
    def is_explicit(self) -> bool:
        return self.variant is not None or bool(self.options)

    def select(self, current: GameChosen | None = None) -> Selection:
        """Make the game. What the request leaves open stays as in `current`, or is the default.

        A pay table of the player's own may decide the game, if the request names none.
        """
        typed = self._own_table(current)
        if typed is None:
            self._refuse_table_as_variant()
            return self.registry.select(self.variant, self.options, current)
        # Loaded late, with the readers of TOML and CSV, since most players never need it.
        from vp_engine.glass.own_table import OwnTable

        table = OwnTable(draw_variants(self.registry), typed, self.pointer_to)
        game = self._usual_game(current)
        if self.variant and game:
            table.check_title(game)
        else:
            game = table.choose_game(game)
        try:
            selection = self.registry.select(game.name if game else None, self.options, current)
        except InputError as error:
            if others := table.other_games(game):
                raise InputError(f"{with_stop(str(error))} {self.pointer_to(others)}") from error
            raise
        warnings = [*selection.warnings, *table.warnings]
        if not self.takes_exact_pays:
            warnings += _roundings(selection)
        pays, is_named = selection.record.pays, self.variant is not None
        if game and (misread := table.misreading(game, pays, is_named=is_named)):
            warnings.append(self.misreading_warning(misread))
        return evolve(selection, warnings=tuple(warnings))

    def misreading_warning(self, misread: "Candidate") -> str:
        """Say that the pays look like another machine's. A front end may say more."""
        return " ".join(misread.warnings)

    def pointer_to(self, others: "list[Candidate]") -> str:
        """Say which games a table fits. A front end may say how to choose one."""
        return f"It fits {listed(other.fit.variant.title for other in others)}."

    def _refuse_table_as_variant(self) -> None:
        name = self.variant
        if name and not self.registry.find(name) and (games := games_with(self.registry, name)):
            owners = listed(game.name for game in games)
            raise InputError(f"{quoted(name)} is not a variant, but a pay table of {owners}")

    def _usual_game(self, current: GameChosen | None) -> DrawVariant | None:
        """Return the game that would be played but for the pay table, if it is draw poker."""
        name = self.variant or (current.variant if current else DEFAULT_VARIANT)
        game = self.registry.find(name)
        return game if isinstance(game, DrawVariant) else None

    def _own_table(self, current: GameChosen | None) -> str | None:
        """Return the pay table asked for, unless it is one that the game has by that name."""
        typed, game = self.options.get(PAYTABLE), self._usual_game(current)
        if typed is None or (game and game.table_named(typed)):
            return None
        if game is None:
            other = self.registry.find(current.variant) if current else None
            if self.variant or (other and PAYTABLE in (option.name for option in other.options)):
                return None  # It is not draw poker's option.
        return typed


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


def _roundings(selection: Selection) -> list[str]:
    return [
        f"{pay.label} pays {int(FULL_BET * exact):,} for {FULL_BET} coins, which is no whole "
        f"number a coin; it was rounded to {FULL_BET * pay.per_coin:,}."
        for pay, exact in zip(selection.record.pays, selection.exact_pays, strict=False)
        if exact != pay.per_coin
    ]
