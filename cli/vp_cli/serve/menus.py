"""What the page's menus and help offer."""

from vp_app.presenter.visit import Visit
from vp_app.words import manual
from vp_engine.draw.feature import Feature
from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Variant
from vp_engine.plugins.registry import Registry


def game_menu(visit: Visit, name: str) -> dict[str, object]:
    """Describe all that can be chosen for one game, and how it was last played."""
    registry = visit.request.registry
    variant = registry[name]
    default = variant.select()
    own = {option.name for option in variant.options}
    # A variant that has its own use for one of these names keeps it.
    is_machine = default.game.machine is not None and own.isdisjoint(registry.machine_options)
    record = visit.last_played(variant.name) or default.record
    features = registry.features.values()
    return {
        "options": variant.options,
        "chosen": record.choices,
        "features": [_feature(each, variant) for each in features] if is_machine else None,
    }


def help_page(registry: Registry, record: GameChosen | None) -> dict[str, object]:
    """Give the rules of the game in play, and the ranks of hands."""
    rules = manual.game_help(registry, record) if record else manual.DRAW_HELP
    return {
        "rules": [*rules.split("\n\n"), manual.MONEY_HELP],
        "hands": [(name, cards.split()) for name, cards, _ in manual.HAND_RANKS],
        "aces": manual.ACES_HELP,
    }


def _feature(feature: Feature, variant: Variant) -> dict[str, object]:
    # A feature may know only a game's casino tables, which come after its default.
    record = variant.select({each.name: each.choices[-1] for each in variant.options}).record
    return {
        "name": feature.name,
        "title": feature.title,
        "summary": feature.summary,
        "options": feature.options,
        "most_lines": feature.most_lines,
        "known_lines": feature.known_lines(record),
    }
