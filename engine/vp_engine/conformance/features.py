"""The rules that a feature must keep, and the machines to try it on."""

from collections.abc import Iterator

from vp_engine.conformance.checks import (
    NO_CARD_TWICE,
    RANDOM_PLAY,
    REPLAY,
    Check,
    unpaid_wider_hands,
)
from vp_engine.conformance.trial import SEVERAL_LINES, Sample, Trial
from vp_engine.draw.feature import Feature
from vp_engine.draw.game import machine_of
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError, MissingOptionError, PluginError
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.plugins.machines import FEATURE, LINES
from vp_engine.plugins.registry import Registry

SOUND_RULES = "sound rules, or a refusal, for every draw game"
_MADE_UP_NUMBER = 2


def rule_faults(feature: Feature, registry: Registry) -> Iterator[str]:
    """Ask for the feature on every draw game, and say where that goes wrong."""
    for variant in _draw_variants(registry):
        try:
            _samples_on(variant, feature, registry)
        except PluginError as error:
            yield f"on {variant.name}: {error}"
    if not samples_of(feature, registry):
        yield "it refuses every installed game"


def samples_of(feature: Feature, registry: Registry) -> list[Sample]:
    """Choose the first game that takes the feature, and the first such with wild cards."""
    by_wildness: dict[bool, list[Sample]] = {False: [], True: []}
    for variant in _draw_variants(registry):
        samples = by_wildness[bool(variant.wild or variant.jokers)]
        samples += [] if samples else _samples_on(variant, feature, registry)
    return [*by_wildness[False], *by_wildness[True][:1]]


def _draw_variants(registry: Registry) -> list[DrawVariant]:
    return [variant for variant in registry if isinstance(variant, DrawVariant)]


def _samples_on(variant: DrawVariant, feature: Feature, registry: Registry) -> list[Sample]:
    """Put the feature on a game's fewest lines, and on several, unless it refuses the game."""
    table = {PAYTABLE: next((it for it in variant.tables if it.casino), variant.tables[0]).name}
    known = feature.known_lines(variant.select(table).record) or range(1, feature.most_lines + 1)
    several = next((lines for lines in known if lines >= SEVERAL_LINES), known[-1])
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


def _rules_of(trial: Trial) -> FeatureRules:
    assert trial.selection.record.feature is not None
    return trial.selection.record.feature


def _reached_from(value: int, rules: FeatureRules) -> set[int]:
    reached, waiting = {value}, [value]
    while waiting:
        following = {each for roll in rules.state(waiting.pop()).rolls for each in roll.carries}
        waiting += following - reached
        reached |= following
    return reached


def _states_can_be_reached(trial: Trial) -> Iterator[str]:
    rules = _rules_of(trial)
    reached = _reached_from(rules.start, rules)
    for state in rules.states:
        if state.value not in reached:
            yield f"no hand leads to the state {state.value}; name it in some Roll's carries"


def _free_play_ends(trial: Trial) -> Iterator[str]:
    rules = _rules_of(trial)
    for state in rules.states:
        if not any(rules.state(value).stake for value in _reached_from(state.value, rules)):
            yield f"from the state {state.value}, no hand ever costs a coin again; add a way back"


def _wider_hands_are_paid(trial: Trial) -> Iterator[str]:
    machine = machine_of(trial.selection.game)
    assert machine is not None
    return unpaid_wider_hands(machine.game)


FEATURE_CHECKS = (
    Check("every state can be reached", _states_can_be_reached),
    Check("free play comes to an end", _free_play_ends),
    Check("every hand of a wider row can be paid", _wider_hands_are_paid),
    RANDOM_PLAY,
    REPLAY,
    NO_CARD_TWICE,
)
