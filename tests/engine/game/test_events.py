from fractions import Fraction

import pytest
from attrs import evolve

from tests.support import select
from vp_engine.game.events import Pay
from vp_engine.game.validators import fault_in_record

UNEVEN = Pay("straight_flush", "Straight Flush", Fraction(239, 5))


def test_a_five_coin_pay_is_exact_and_other_bets_get_whole_coins():
    assert Pay("straight_flush", "Straight Flush", five_coins=239) == UNEVEN
    assert [UNEVEN.payout(bet) for bet in (1, 2, 4, 5, 6, 50)] == [47, 95, 191, 239, 286, 2390]
    assert [UNEVEN.at(bet) for bet in (1, 2, 5)] == [47, Fraction(95, 2), UNEVEN.per_coin]


def test_a_short_coin_pay_serves_bets_of_one_to_four():
    pay = evolve(UNEVEN, short_coin=50)
    assert [pay.payout(bet) for bet in range(1, 6)] == [50, 100, 150, 200, 239]


def test_a_whole_pay_stays_an_integer():
    pay = evolve(UNEVEN, per_coin=Fraction(50))
    assert [type(each) for each in (pay.per_coin, pay.five_coins, pay.at(3))] == [int] * 3


@pytest.mark.parametrize("per_coin", [Fraction(1, 3), 1.2, "9", -1, None])
def test_a_pay_that_is_no_whole_number_for_five_coins_is_refused(per_coin):
    assert "whole" in fault_in_record(evolve(select().record, pays=(Pay("a", "A", per_coin),)))
