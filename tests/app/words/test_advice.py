import re
from fractions import Fraction
from random import Random

import pytest

from tests.support import select
from vp_app.text import spell
from vp_app.words.advice import tell_best_hold, tell_mistake
from vp_engine.coaching.coach import judge_hold
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.problems import pose


def judged(cards, positions=None, multipliers=(), stage=None, **options):
    machine = select(**{"paytable": "9-6", **options}).game.machine
    return judge_hold(pose(machine, 5, parse_cards(cards), multipliers, stage), positions)


def words(advice):
    return " ".join(map(spell, advice.details))


def test_a_hint_mentions_a_tie_and_carries_its_cards_as_cards():
    advice = tell_best_hold(judged("9c 9d 9h 9s Kc"))
    assert ("Holding ", parse_cards("9c 9d 9h 9s"), " is just as good.") in advice.details


def test_hint_and_coach_name_a_penalty_card():
    why = "The 5h is a penalty card: it takes a flush card away from Jh Th."
    assert why in words(tell_best_hold(judged("Ks Jh Th 6s 5h")))
    assert why in words(tell_mistake(judged("Ks Jh Th 6s 5h", (2, 3))))
    assert "penalty" not in words(tell_best_hold(judged("Ks Jh Th 7s 5c")))


def test_amounts_are_for_all_the_lines():
    advice = tell_best_hold(judged("Ah Kh Qh Jh Th", lines="3"))
    assert "returns 12,000.00 coins for a stake of 15." in words(advice)


def test_advice_counts_what_a_hold_earns_for_later_hands():
    ten_lines = {"variant": "ddb", "lines": "10", "feature": "ultimate-x"}
    hint = words(tell_best_hold(judged("4c 9c Tc Jc Jd", **ten_lines)))
    assert "pays 59.57 coins now, and earns multipliers that are worth 86.95 coins more" in hint
    assert "Holding Jc Jd pays 12.73 coins more on this hand, but earns less" in hint
    mistake = words(tell_mistake(judged("4c 9c Tc Jc Jd", (4, 5), **ten_lines)))
    assert "multipliers for the next hand +13.49" in mistake
    stage = words(tell_best_hold(judged("Kh Qd 4c 4s 9h", stage=2, feature="multi-strike")))
    assert "Holding 4c 4s pays 3.33 coins more on this hand, but moves up" in stage


@pytest.mark.parametrize("options", [{}, {"feature": "multi-strike"}])
def test_the_figures_of_a_mistake_add_up_and_its_headline_fits(options):
    random, machine = Random(1), select("deuces", paytable="full-pay", **options).game.machine
    for _ in range(75):
        problem = pose(machine, 5, tuple(random.sample(machine.game.deck, 5)))
        choice = judge_hold(problem, random.choice(judge_hold(problem).ranked[4:]).positions)
        advice = tell_mistake(choice)
        headline, first, *sources = map(spell, (advice.headline, *advice.details))
        cost = re.search(r"gives up ([\d,.]+) coins", first)[1]
        parts = re.findall(r" ([+-][\d,]+\.\d+)", " ".join(sources))
        assert sum(Fraction(part.replace(",", "")) for part in parts) == Fraction(cost)
        assert len(headline) <= 76 or "coins" not in headline
