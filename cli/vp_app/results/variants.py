"""The installed games, for `vp variants` and the menus. Their returns are in `tables`."""

from vp_engine.draw.variant import DrawVariant
from vp_engine.game.variant import Variant
from vp_engine.plugins.registry import Registry

OTHER_GAMES = "Other games"


def families(registry: Registry) -> dict[str, list[Variant]]:
    """Group the games under their families' names."""
    grouped: dict[str, list[Variant]] = {}
    for variant in registry:
        grouped.setdefault(variant.family or OTHER_GAMES, []).append(variant)
    return grouped


def variants_result(registry: Registry) -> list[dict[str, object]]:
    """Describe each game, family by family."""
    return [
        {
            "name": variant.name,
            "title": variant.title,
            "summary": variant.summary,
            "provider": registry.providers[variant.name],
            "options": {option.name: list(option.choices) for option in variant.options},
            "family": family,
            "nicknames": list(variant.nicknames),
            "draw": isinstance(variant, DrawVariant),
        }
        for family, variants in families(registry).items()
        for variant in variants
    ]
