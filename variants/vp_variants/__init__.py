"""The built-in games, written and registered as any third party's would be."""

from vp_engine.api import Feature, Variant, hookimpl
from vp_variants import bonus, deuces, features, jacks, jokers, kickers, stud


@hookimpl
def vp_variants() -> list[Variant]:
    """Offer the games in the order that menus show them."""
    return [*jacks.GAMES, *deuces.GAMES, *stud.GAMES, *bonus.GAMES, *kickers.GAMES, *jokers.GAMES]


@hookimpl
def vp_features() -> list[Feature]:
    """Offer the features likewise."""
    return list(features.FEATURES)
