import pytest

from vp_engine import api as vp
from vp_example import vp_variants
from vp_example.caribbean import CaribbeanStud
from vp_example.comeback import COMEBACK


@pytest.mark.parametrize("variant", vp_variants(), ids=lambda variant: variant.name)
def test_it_passes_the_checks_for_every_variant(variant):
    vp.check_variant(variant)


def test_it_passes_the_checks_for_every_feature():
    vp.check_feature(COMEBACK)


@pytest.mark.parametrize(
    ("player", "dealer", "result", "payout"),
    [
        ("7c 5d 4h 3s 2c", "Ac Qd Jh 9s 8c", "no_qualifier", 40),
        ("7c 5d 4h 3s 2c", "Ad Kd 4c 3c 2d", "dealer", 0),
        ("Ac Kc 9h 8s 7c", "Ad Kd 9c 8c 7d", "tie", 30),
        ("2c 2d 9h 8s 7c", "Ad Kd 9c 8c 7d", "pair_or_less", 60),
        ("Ah Kh Qh Jh Th", "Ad Kd 9c 8c 7d", "royal_flush", 2040),
    ],
)
def test_a_raised_ante_of_ten(player, dealer, result, payout):
    cards = {"player": vp.parse_cards(player), "dealer": vp.parse_cards(dealer)}
    hand = vp.Hand(number=1, balance=0, stake=30, actions=("raise",), **cards)
    assert CaribbeanStud().step(hand) == vp.Settle(result, payout)
