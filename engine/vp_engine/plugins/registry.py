"""The installed variants and features. Each plugin loads alone, so a bad one harms no other."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain

from attrs import evolve

from vp_engine.draw.feature import Feature
from vp_engine.draw.game import machine_of
from vp_engine.errors import InputError, PluginError, RulesUnavailableError, VpError
from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Selection, Variant
from vp_engine.plugins.loading import allowed_plugins, cause_of, installed_plugins, offers_of
from vp_engine.plugins.machines import (
    COLUMN,
    FEATURE,
    LINES,
    NO_FEATURE,
    choose_machine,
    find_feature,
    on_machine,
)
from vp_engine.text import letters_of, unknown

DISTRIBUTION = "vp-poker"
DEFAULT_VARIANT = "jacks"
_THIS_PROGRAM = "this program"


class Registry:
    """Variants and features by name, who provides each, and what went wrong in loading them."""

    def __init__(self, variants: Iterable[Variant] = (), features: Iterable[Feature] = ()) -> None:
        self._variants = {variant.name: variant for variant in variants}
        self.features = {feature.name: feature for feature in features}
        self.providers = dict.fromkeys(self._variants, _THIS_PROGRAM)
        self.feature_providers = dict.fromkeys(self.features, _THIS_PROGRAM)
        self.replaced: dict[str, str] = {}
        """The provider of each game or feature that has taken a built-in one's place."""
        self.failures: list[str] = []

    @classmethod
    def installed(cls) -> "Registry":
        """Load the built-in plugin, then those others that `VP_PLUGINS` allows."""
        registry = cls()
        for provider, load in installed_plugins(DISTRIBUTION):
            registry.add_plugin(provider, load)
        return registry

    def add_plugin(self, provider: str, load: Callable[[], object]) -> None:
        """Take what a plugin offers, and turn any failure into an entry in `failures`."""
        try:
            offers = offers_of(load())
        except (Exception, SystemExit) as error:
            self.failures.append(f"the plugin {provider} was not loaded: {cause_of(error)}")
            return
        for offer in offers:
            kind = "variant" if isinstance(offer, Variant) else "feature"
            providers = self.providers if kind == "variant" else self.feature_providers
            owner = providers.get(offer.name)
            if owner == DISTRIBUTION != provider:
                self.replaced[offer.name] = provider
            elif owner or (kind, offer.name) == ("feature", NO_FEATURE):
                self.failures.append(
                    f"the plugin {provider} offers the {kind} {offer.name}, but "
                    f"{owner or DISTRIBUTION} already has that name; it was left out"
                )
                continue
            providers[offer.name] = provider
            if isinstance(offer, Variant):
                self._variants[offer.name] = offer
            else:
                self.features[offer.name] = offer

    def __iter__(self) -> Iterator[Variant]:
        return iter(self._variants.values())

    def __contains__(self, name: str) -> bool:
        return name in self._variants

    def __getitem__(self, name: str) -> Variant:
        if variant := self.find(name):
            return variant
        raise unknown("variant", name, self._variants)

    def find(self, typed: str) -> Variant | None:
        """Return the variant with this name, or else the first with this title or nickname."""
        wanted = letters_of(typed)
        by_name = (each for each in self if letters_of(each.name) == wanted)
        by_title = (it for it in self if wanted in map(letters_of, (it.title, *it.nicknames)))
        return self._variants.get(typed.strip().lower()) or next(chain(by_name, by_title), None)

    def feature(self, typed: str) -> Feature:
        """Return the feature with this name or title."""
        return find_feature(self.features, typed)

    @property
    def machine_options(self) -> list[str]:
        """The names that say more of a machine, unless a variant has its own use for one."""
        theirs = (option.name for each in self.features.values() for option in each.options)
        return list(dict.fromkeys((COLUMN, LINES, FEATURE, *theirs)))

    def select(
        self,
        variant: str | None = None,
        options: Mapping[str, str] | None = None,
        current: GameChosen | None = None,
        single_line: Selection | None = None,
    ) -> Selection:
        """Make a game by its names. What is not asked for stays as in `current`, or is default.

        `options` has the variant's own, and any of `machine_options`. A table of the player's own
        comes as its `single_line` game, from `GameRequest`.
        """
        chosen = self[variant or (current.variant if current else DEFAULT_VARIANT)]
        if current and current.variant != chosen.name:
            current = None
        own = dict(options or {})
        names = set(self.machine_options) - {option.name for option in chosen.options}
        asked = {name: own.pop(name) for name in list(own) if name in names}
        if COLUMN in asked:
            raise InputError("a column goes with the pays of a pay table, and none were given")
        if own or not single_line:
            single_line = _select_game(chosen, own, current)
        return choose_machine(single_line, self.features, asked, current)

    def restore(self, record: GameChosen) -> Selection:
        """Make the game that a log recorded, or raise `RulesUnavailableError`.

        A feature needs no plugin for this, since the record holds its rules.
        """
        if record.variant not in self:
            raise RulesUnavailableError(f"the plugin for {record.variant} is {_why_missing()}")
        try:
            selection = self[record.variant].restore(record.base)
        except PluginError as error:
            raise RulesUnavailableError(str(error)) from error
        if not record.is_plain and machine_of(selection.game) is None:
            raise RulesUnavailableError(f"the variant {record.variant} is no longer draw poker")
        return on_machine(selection, record)

    def remarks_on(self, record: GameChosen) -> Iterator[str]:
        """Say how a restored game differs from the one that its options would give today."""
        if remark := self[record.variant].remark_on(record.base):
            yield remark
        if (recorded := record.feature) is None:
            return
        cause = f"the plugin for {recorded.name} is {_why_missing()}"
        if feature := self.features.get(recorded.name):
            cause = f"the feature {recorded.name} has changed its rules"
            with suppress(VpError):
                game = self[record.variant].restore(record.base).game
                bare = evolve(record.base, lines=record.lines)
                if feature.apply(bare, game, recorded.options) == record:
                    return
        yield (
            f"{cause}, so the recorded rules could not be checked against it; "
            "hands follow the recorded rules"
        )


def _select_game(variant: Variant, own: dict[str, str], current: GameChosen | None) -> Selection:
    """Make the single-line game."""
    if current is None:
        return variant.select(own)
    if not own:
        with suppress(RulesUnavailableError):
            return variant.restore(current.base)
    kept = {
        option.name: current.options[option.name]
        for option in variant.options
        if current.options.get(option.name) in option.choices
    }
    return variant.select(kept | own)


def _why_missing() -> str:
    return "not installed" if allowed_plugins() is None else "not installed, or not in VP_PLUGINS"
