"""A player's own pay table beside all the installed games: whose it is, and what it looks like."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import Pay
from vp_engine.glass.fits import (
    CLOSE,
    PLAUSIBLE,
    Fit,
    all_fits,
    best_fit,
    fit_of,
    known_tables,
)
from vp_engine.glass.glass import Glass
from vp_engine.glass.identify import (
    Candidate,
    fits_of_glass,
    fits_of_shorthand,
    guess_warnings,
    identify,
    telling_rows,
)
from vp_engine.glass.reading import how_read, machine_name, read_table
from vp_engine.glass.shorthand import shorthand_fits
from vp_engine.glass.sources import blaming_file, listed_pays, read_glass
from vp_engine.glass.titles import mentioned
from vp_engine.text import listed

_CLEARLY_NEARER = 0.2


class OwnTable:
    """What was given as a pay table, when it is not the name of one. It gathers `warnings`."""

    def __init__(
        self,
        variants: Sequence[DrawVariant],
        typed: str,
        pointer_to: Callable[[list[Candidate]], str],
    ) -> None:
        self._variants = variants
        self._pointer_to = pointer_to
        self._typed = typed
        self._glass = read_glass(typed)
        self.warnings: list[str] = []

    def choose_game(self, usual: DrawVariant | None) -> DrawVariant | None:
        """Choose the game, when none was named. A list or TOML is the `usual` game's if it can."""
        glass = self._glass
        if glass is None:
            return self._game_of_list(listed_pays(self._typed) or [], usual)
        if glass.is_literal and glass.variant is None and usual and best_fit(glass, usual):
            return usual
        with blaming_file(self._typed):
            fits = fits_of_glass(self._variants, glass)
            tied = [fit for fit in fits if fit.distance == fits[0].distance]
            fit = next((fit for fit in tied if fit.variant is usual), fits[0])
            if len(tied) > 1 and fit.variant is not usual:
                games = listed(_with_telling_rows(each, tied) for each in tied)
                raise InputError(f"it fits {games}; say which game it is")
        if glass.labels and not fit.shipped and glass.variant is None:
            fits = all_fits(glass, self._variants)  # Rows alone do not tell one joker from two.
        if others := [
            _with_telling_rows(other, [fit]) for other in fits if not other.plays_like(fit)
        ]:
            self.warnings.append(
                f"It was read as {fit.variant.title}, but also fits {listed(others)}."
            )
        self.warnings += guess_warnings(glass, fit)
        return fit.variant

    def _game_of_list(self, words: Sequence[str], usual: DrawVariant | None) -> DrawVariant | None:
        if not words or (usual and len(words) == len(usual.rows)):
            return usual
        fits = fits_of_shorthand(self._variants, words)
        ours = shorthand_fits(usual, words) if usual else []
        if not ours:
            is_clear = len({fit.variant.name for fit in fits}) == 1
            return fits[0].variant if is_clear else usual
        if not ours[0].shipped and (known := [Candidate(fit) for fit in fits if fit.shipped]):
            self.warnings.append(
                f"No game was named, so this is {machine_name(ours[0])}, which is no known "
                f"table. {self._pointer_to(known)}"
            )
        return usual

    def check_title(self, game: DrawVariant) -> None:
        """Warn of a title that names another game with the same rows."""
        glass = self._glass
        if glass and game not in (named := mentioned(glass.titles, self._variants)):
            self.warnings += [
                f"Its title says {other.title}, but it was read as {game.title}."
                for other in named
                if best_fit(glass, other)
            ]

    def other_games(self, tried: DrawVariant | None) -> list[Candidate]:
        """List the machines that it fits, if the game that was tried cannot read it."""
        with suppress(InputError):
            if tried and read_table(tried, self._typed):
                return []
        with suppress(InputError):
            return identify(self._variants, self._typed)
        return []

    def misreading(
        self, game: DrawVariant, pays: Sequence[Pay], *, is_named: bool
    ) -> Candidate | None:
        """Find the machine that pays which were taken literally look much more like.

        If the player named the game, another is offered only when that one is out of the question.
        """
        if self._glass and not self._glass.is_literal:
            return None
        bare, literal = Glass(tuple(pay.per_coin for pay in pays)), _literal_fit(game, pays)
        fit = best_fit(bare, game) or literal
        if self._glass is None and fit.distance > (PLAUSIBLE if is_named else CLOSE):
            fit = next(iter(all_fits(bare, self._variants)), fit)
        is_likely = fit.shipped or fit.distance <= max(PLAUSIBLE, literal.distance / 2)
        is_nearer = fit.distance + _CLEARLY_NEARER <= literal.distance
        if fit.plays_like(literal) or not (is_likely and is_nearer):
            return None
        warning = (
            "These pays were taken as per coin and in row order, but they look like "
            f"{machine_name(fit)}: {how_read(fit)}."
        )
        return Candidate(fit, (warning,))


def _literal_fit(game: DrawVariant, pays: Sequence[Pay]) -> Fit:
    names, given = [pay.row for pay in pays], [pay.per_coin for pay in pays]
    tables = [it for it in known_tables(game) if [row.name for row in game.rows_of(it)] == names]
    return min((fit_of(game, table, given) for table in tables), key=lambda fit: fit.distance)


def _with_telling_rows(fit: Fit, fits: Sequence[Fit]) -> str:
    places = telling_rows(fit, [other for other in fits if other is not fit])
    rows = listed(f"{fit.rows[place].label} pays {fit.whole_pays[place]:,}" for place in places)
    return f"{fit.variant.name} (if {rows})" if rows else fit.variant.name
