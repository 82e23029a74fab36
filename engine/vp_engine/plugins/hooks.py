"""The hooks that a plugin may implement."""

from collections.abc import Iterable

import pluggy

from vp_engine.draw.feature import Feature
from vp_engine.errors import PluginError
from vp_engine.game.variant import Variant

PROJECT = "vp"
API_VERSION = 3

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def vp_variants() -> Iterable[Variant]:  # type: ignore[empty-body]
    """Return the variants that this plugin offers."""


@hookspec
def vp_features() -> Iterable[Feature]:  # type: ignore[empty-body]
    """Return the features that this plugin offers."""


def require_api(version: int) -> None:
    """Stop a plugin from loading, with a clear message, in a vp that is too old for it."""
    if version > API_VERSION:
        raise PluginError(
            f"it needs plugin API {version}, and this vp has {API_VERSION}; upgrade vp"
        )
