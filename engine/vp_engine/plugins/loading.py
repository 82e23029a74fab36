"""The hooks that a plugin may implement; finding the installed plugins, and calling their hooks."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.metadata import Distribution, EntryPoint, distributions

import pluggy

from vp_engine.draw.feature import Feature
from vp_engine.errors import InputError, PluginError
from vp_engine.game.variant import Variant, place_of
from vp_engine.text import unknown

GROUP = "vp.plugins"
API_VERSION = 3

_PROJECT = "vp"
_hookspec = pluggy.HookspecMarker(_PROJECT)
hookimpl = pluggy.HookimplMarker(_PROJECT)

_HOOKS: dict[str, tuple[type, str]] = {
    "vp_variants": (Variant, "DrawVariant or CustomVariant"),
    "vp_features": (Feature, "Feature"),
}


class _Hooks:
    @_hookspec
    def vp_variants(self) -> Iterable[Variant]:  # type: ignore[empty-body]
        """Return the variants that this plugin offers."""

    @_hookspec
    def vp_features(self) -> Iterable[Feature]:  # type: ignore[empty-body]
        """Return the features that this plugin offers."""


def require_api(version: int) -> None:
    """Stop a plugin from loading, with a clear message, in a vp that is too old for it."""
    if version > API_VERSION:
        raise PluginError(
            f"it needs plugin API {version}, and this vp has {API_VERSION}; upgrade vp"
        )


def allowed_plugins() -> set[str] | None:
    """Return the names that `VP_PLUGINS` limits third parties to, if it is set."""
    setting = os.environ.get("VP_PLUGINS")
    return None if setting is None else set(map(_normal, setting.replace(",", " ").split()))


def installed_plugins(own: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield each allowed plugin's provider and its loader: `own` first, then the rest by name."""
    # Asking a package for its name parses all its metadata, so vp's own is looked up instead.
    built_in = next(map(_entries, distributions(name=own)), [])
    yield from ((own, entry.load) for entry in built_in)
    others: dict[str, tuple[str, list[EntryPoint]]] = {}
    for package in distributions():
        # One package's unreadable metadata would make `entry_points()` lose every plugin.
        with suppress(OSError, TypeError, ValueError):
            if (entries := _entries(package)) and entries != built_in:
                name = package.name
                others.setdefault(_normal(name), (name, entries))
    others.pop(own, None)
    allowed = allowed_plugins()
    for provider, entries in sorted(others.values(), key=lambda other: other[0]):
        for entry in entries:
            if allowed is None or allowed & {_normal(provider), _normal(entry.name)}:
                yield provider, entry.load


def _entries(package: Distribution) -> list[EntryPoint]:
    return sorted(package.entry_points.select(group=GROUP), key=lambda entry: entry.name)


def offers_of(plugin: object) -> list[Variant | Feature]:
    """Call a plugin's hooks."""
    # A manager for each plugin, because one hook that raises would lose every result.
    manager = pluggy.PluginManager(_PROJECT)
    manager.add_hookspecs(_Hooks)
    manager.register(plugin, name="plugin")
    for name, hook in vars(manager.hook).items():
        if name not in _HOOKS and not all(each.optionalhook for each in hook.get_hookimpls()):
            raise unknown("hook", name, _HOOKS)
    if not any(getattr(manager.hook, name).get_hookimpls() for name in _HOOKS):
        raise PluginError("it has no function vp_variants or vp_features marked with @hookimpl")
    offers = []
    for name, (kind, words) in _HOOKS.items():
        hook = getattr(manager.hook, name)
        found = [offer for result in hook() for offer in result]
        if hook.get_hookimpls() and not (found and all(isinstance(it, kind) for it in found)):
            raise PluginError(f"{name} must return a list of {words}")
        offers += found
    return offers


def cause_of(error: BaseException) -> str:
    """Say why a plugin did not load, and where in its code."""
    if isinstance(error, PluginError | InputError):
        cause = str(error)
    elif isinstance(error, ImportError) and error.name == "vp_engine.api":
        cause = f"{error.msg.partition(' (')[0]}; it may need a newer vp"
    else:
        cause = f"{type(error).__name__}: {error}"
    place = place_of(error)
    return f"{cause} (at {place})" if place else cause


def _normal(name: str) -> str:
    """Spell a package's name as installers compare it."""
    return re.sub(r"[-_.]+", "-", name).lower()
