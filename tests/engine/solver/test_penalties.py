import pytest

from tests.support import select
from vp_engine.coaching.coach import judge_hold
from vp_engine.draw.game import HoldProblem
from vp_engine.poker.cards import parse_cards


def penalties(cards, positions=None, variant="jacks", paytable="9-6", **options):
    machine = select(variant, paytable=paytable, **options).game.machine
    choice = judge_hold(HoldProblem(machine, 5, parse_cards(cards)), positions)
    found = choice.penalties(choice.chosen if positions else choice.runner_up)
    return {penalty.card: penalty.row.name for penalty in found}


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("Ks Jh Th 6s 5h", {"5h": "flush"}),
        ("Ks Jh Th 7s 5c", {}),
        ("As Qh Th 6s 5h", {"5h": "flush"}),
        # The king alone wins only if both a nine and a heart are gone.
        ("Kh Th 9c 4h 2s", {"9c": "straight", "4h": "flush"}),
        ("Kh Th 8c 4h 2s", {}),
        ("Jc Jd 4c 7h 9s", {}),
        ("Ah Kh Qh Jh Th", {}),
    ],
)
def test_a_penalty_card_is_one_that_decides(cards, expected):
    assert penalties(cards) == expected


def test_a_mistake_has_a_penalty_only_if_one_made_it_wrong():
    assert penalties("Ks Jh Th 6s 5h", (2, 3)) == {"5h": "flush"}
    assert penalties("Ks Jh Th 6s 5h", (2, 3, 5)) == {}


def test_lines_change_no_penalty():
    assert penalties("Ks Jh Th 6s 5h", lines="3", feature="super-times-pay") == {"5h": "flush"}


def test_a_penalty_can_send_all_five_cards_back():
    full_pay = {"variant": "deuces", "paytable": "full-pay"}
    assert penalties("Kh Qh 7c 5d 3s", **full_pay) == {}
    assert penalties("Kh Qh 6h 5c 8d", **full_pay) == {"6h": "flush"}
