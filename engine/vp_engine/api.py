"""Everything that a plugin may import. These names keep working in every later release."""

from vp_engine.draw.feature import Feature, FeatureOption, Setup
from vp_engine.draw.patterns import (
    Pattern,
    flush,
    full_house,
    of_a_kind,
    ranks_where,
    royal_flush,
    straight,
    straight_flush,
    two_pair,
)
from vp_engine.draw.paytable import PayTable, Row
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import Pay, Seat
from vp_engine.game.feature_rules import LineState, Roll, WiderRow
from vp_engine.game.protocol import (
    Action,
    AskAction,
    AskBet,
    AskHold,
    Deal,
    Game,
    Odds,
    Score,
    Settle,
    Step,
    Verdict,
)
from vp_engine.game.state import Hand
from vp_engine.game.variant import CustomVariant, Option, Variant
from vp_engine.plugins.loading import API_VERSION, hookimpl, require_api
from vp_engine.poker.cards import JOKER, STANDARD_DECK, Card, Cards, parse_cards
from vp_engine.poker.ranking import Category, Ranking, rank_hand

__all__ = [
    "API_VERSION",
    "JOKER",
    "STANDARD_DECK",
    "Action",
    "AskAction",
    "AskBet",
    "AskHold",
    "Card",
    "Cards",
    "Category",
    "CustomVariant",
    "Deal",
    "DrawVariant",
    "Feature",
    "FeatureOption",
    "Game",
    "Hand",
    "InputError",
    "LineState",
    "Odds",
    "Option",
    "Pattern",
    "Pay",
    "PayTable",
    "Ranking",
    "Roll",
    "Row",
    "Score",
    "Seat",
    "Settle",
    "Setup",
    "Step",
    "Variant",
    "Verdict",
    "WiderRow",
    "check_feature",
    "check_variant",
    "flush",
    "full_house",
    "hookimpl",
    "of_a_kind",
    "parse_cards",
    "rank_hand",
    "ranks_where",
    "require_api",
    "royal_flush",
    "straight",
    "straight_flush",
    "two_pair",
]


def check_variant(variant: Variant) -> None:
    """Run the checks of `vp plugin check`; raise `AssertionError` with what to fix."""
    _check(variant)


def check_feature(feature: Feature) -> None:
    """Do the same for a feature, on the installed draw games."""
    _check(feature)


def _check(offer: Variant | Feature) -> None:
    from vp_engine.conformance import require_pass  # Every start of vp imports this module.

    require_pass(offer)
