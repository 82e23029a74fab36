"""The installed variants. Each plugin loads on its own, so that a bad one harms no other."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain

import pluggy

from vp_engine.errors import InputError, PluginError, RulesUnavailableError
from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Selection, Variant
from vp_engine.plugins import hooks
from vp_engine.plugins.discovery import entry_points, normal
from vp_engine.text import unknown

DISTRIBUTION = "vp-poker"
DEFAULT_VARIANT = "jacks"


class Registry:
    """Variants by name, who provides each, and what went wrong while loading them."""

    def __init__(self, variants: Iterable[Variant] = ()) -> None:
        self._variants = {variant.name: variant for variant in variants}
        self.providers = dict.fromkeys(self._variants, "this program")
        self.problems: list[str] = []

    @classmethod
    def installed(cls) -> "Registry":
        """Load the built-in plugin, then those others that `VP_PLUGINS` allows."""
        registry = cls()
        allowed = _allowed()
        for entry in sorted(entry_points(), key=lambda each: (each.provider != DISTRIBUTION, each)):
            names = {normal(entry.provider), normal(entry.name)}
            if entry.provider == DISTRIBUTION or allowed is None or allowed & names:
                registry.add_plugin(entry.provider, entry.load)
        return registry

    def add_plugin(self, provider: str, load: Callable[[], object]) -> None:
        """Take a plugin's variants, and turn any failure into an entry in `problems`."""
        try:
            variants = _variants_of(load())
        except (Exception, SystemExit) as error:
            self.problems.append(f"the plugin {provider} was not loaded: {_cause(error)}")
            return
        for variant in variants:
            if owner := self.providers.get(variant.name):
                self.problems.append(
                    f"the plugin {provider} offers the variant {variant.name}, but {owner} "
                    "already has that name; it was left out"
                )
            else:
                self._variants[variant.name] = variant
                self.providers[variant.name] = provider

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
        wanted = _letters(typed)
        by_name = (each for each in self if _letters(each.name) == wanted)
        by_title = (each for each in self if wanted in map(_letters, (each.title, *each.nicknames)))
        return self._variants.get(typed.strip().lower()) or next(chain(by_name, by_title), None)

    def select(
        self,
        variant: str | None = None,
        options: Mapping[str, str] | None = None,
        current: GameChosen | None = None,
    ) -> Selection:
        """Make the game asked for. What is not asked for stays as in `current`, or is default."""
        chosen = self[variant or (current.variant if current else DEFAULT_VARIANT)]
        if current is None or current.variant != chosen.name:
            return chosen.select(options)
        if not options:
            with suppress(RulesUnavailableError):
                return chosen.restore(current)
        kept = {
            option.name: current.options[option.name]
            for option in chosen.options
            if current.options.get(option.name) in option.choices
        }
        return chosen.select(kept | dict(options or {}))

    def restore(self, record: GameChosen) -> Selection:
        """Make the game that a log recorded, or raise `RulesUnavailableError`."""
        if record.variant not in self:
            why = "not installed" if _allowed() is None else "not installed, or not in VP_PLUGINS"
            raise RulesUnavailableError(f"the plugin for {record.variant} is {why}")
        try:
            return self[record.variant].restore(record)
        except PluginError as error:
            raise RulesUnavailableError(str(error)) from error


def _letters(name: str) -> str:
    """Spell a name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold().replace("&", "and"))) or name


def _allowed() -> set[str] | None:
    setting = os.environ.get("VP_PLUGINS")
    return None if setting is None else set(map(normal, setting.replace(",", " ").split()))


def _variants_of(plugin: object) -> list[Variant]:
    # A manager for each plugin, because one hook that raises would lose every result.
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(plugin, name="plugin")
    for name in vars(manager.hook):
        if not hasattr(hooks, name):
            raise unknown("hook", name, ["vp_variants"])
    if not manager.hook.vp_variants.get_hookimpls():
        raise PluginError("it has no function vp_variants marked with @hookimpl")
    results = manager.hook.vp_variants()
    variants = [variant for result in results for variant in result]
    if not variants or not all(isinstance(variant, Variant) for variant in variants):
        raise PluginError("vp_variants must return a list of DrawVariant or CustomVariant")
    return variants


def _cause(error: BaseException) -> str:
    if isinstance(error, PluginError | InputError):
        return str(error)
    if isinstance(error, ImportError) and error.name == "vp_engine.api":
        return f"{error.msg.partition(' (')[0]}; it may need a newer vp"
    return f"{type(error).__name__}: {error}"
