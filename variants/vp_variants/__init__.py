"""The built-in games, written and registered as any third party's would be."""

from vp_engine.api import Variant, hookimpl
from vp_variants import bonus, jacks, stud, wild


@hookimpl
def vp_variants() -> list[Variant]:
    """Offer the games in the order that menus show them."""
    return [
        jacks.JACKS,
        wild.DEUCES,
        stud.STUD,
        stud.STUD7,
        jacks.TENS,
        bonus.BONUS,
        bonus.BONUS_DELUXE,
        bonus.DOUBLE_BONUS,
        bonus.DOUBLE_DOUBLE_BONUS,
        bonus.TRIPLE_DOUBLE_BONUS,
        bonus.ACES_AND_FACES,
        bonus.ACES_AND_EIGHTS,
        jacks.ALL_AMERICAN,
        wild.BONUS_DEUCES,
        wild.JOKER_POKER,
        wild.DOUBLE_JOKER,
    ]
