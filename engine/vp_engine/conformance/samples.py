"""The games and machines to try a variant or a feature on."""

from collections.abc import Iterator

from attrs import frozen

from vp_engine.draw.feature import Feature
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError, MissingOptionError, PluginError
from vp_engine.game.variant import Selection, Variant
from vp_engine.plugins.machines import FEATURE, LINES
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import draw_variants

_SEVERAL_LINES = 3
_MADE_UP_NUMBER = 2


@frozen
class Sample:
    """A game to try, as a player would ask for it."""

    variant: str
    options: dict[str, str]

    def select(self, registry: Registry) -> Selection:
        return registry.select(self.variant, self.options)

    def blame(self, fault: str) -> str:
        """Say which game a fault was found in."""
        flags = "".join(f" --{name} {value}" for name, value in self.options.items())
        return f"in {self.variant}{flags}: {fault}" if flags else fault


def choices_of(variant: Variant) -> list[Sample]:
    """Take each choice of each option, and a draw game on several lines too."""
    choices = [{option.name: choice} for option in variant.options for choice in option.choices]
    if isinstance(variant, DrawVariant):
        choices.append({LINES: str(_SEVERAL_LINES)})
    return [Sample(variant.name, options) for options in choices or [{}]]


def rule_faults(feature: Feature, registry: Registry) -> Iterator[str]:
    """Ask for the feature on every draw game, and say where that goes wrong."""
    for variant in draw_variants(registry):
        try:
            _samples_on(variant, feature, registry)
        except PluginError as error:
            yield f"on {variant.name}: {error}"
    if not samples_of(feature, registry):
        yield "it refuses every installed game"


def samples_of(feature: Feature, registry: Registry) -> list[Sample]:
    """Choose the first game that takes the feature, and the first such with wild cards."""
    by_wildness: dict[bool, list[Sample]] = {False: [], True: []}
    for variant in draw_variants(registry):
        samples = by_wildness[bool(variant.wild or variant.jokers)]
        samples += [] if samples else _samples_on(variant, feature, registry)
    return [*by_wildness[False], *by_wildness[True][:1]]


def _samples_on(variant: DrawVariant, feature: Feature, registry: Registry) -> list[Sample]:
    """Put the feature on a game's fewest lines, and on several, unless it refuses the game."""
    table = {PAYTABLE: variant.casino_table.name}
    known = feature.known_lines(variant.select(table).record) or range(1, feature.most_lines + 1)
    several = next((lines for lines in known if lines >= _SEVERAL_LINES), known[-1])
    try:
        return [
            _answered(variant, {**table, LINES: str(lines), FEATURE: feature.name}, registry)
            for lines in sorted({known[0], several})
        ]
    except InputError:
        return []


def _answered(variant: DrawVariant, options: dict[str, str], registry: Registry) -> Sample:
    """Make up any numbers that a player would be asked to read from the glass."""
    try:
        registry.select(variant.name, options)
    except MissingOptionError as error:
        declared = registry.features[options[FEATURE]].options
        option = next((each for each in declared if each.name == error.option), None)
        if option is None:
            raise PluginError(f"list the option {error.option} in Feature.options") from error
        number = min(max(_MADE_UP_NUMBER, option.least), option.most)
        typed = ("/" if option.longest > 1 else "-").join(str(number) for _ in error.labels)
        return _answered(variant, {**options, option.name: typed}, registry)
    return Sample(variant.name, options)
