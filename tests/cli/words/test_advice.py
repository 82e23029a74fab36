import re
from fractions import Fraction
from random import Random

from tests.support import select
from vp_cli.words.advice import tell_best_hold, tell_mistake
from vp_cli.words.text import spell
from vp_engine.analysis.coach import judge_hold
from vp_engine.poker.cards import parse_cards


def test_a_hint_mentions_a_tie_and_carries_its_cards_as_cards():
    advice = tell_best_hold(judge_hold(select().game, 5, parse_cards("9c 9d 9h 9s Kc")))
    assert ("Holding ", parse_cards("9c 9d 9h 9s"), " is just as good.") in advice.details


def test_the_figures_of_a_mistake_add_up_and_its_headline_fits():
    random, game = Random(1), select("deuces", paytable="full-pay").game
    for _ in range(150):
        cards = tuple(random.sample(game.deck, 5))
        ranked = judge_hold(game, 5, cards).ranked
        choice = judge_hold(game, 5, cards, random.choice(ranked[4:]).positions)
        advice = tell_mistake(choice)
        headline, first, *sources = map(spell, (advice.headline, *advice.details))
        cost = re.search(r"gives up ([\d,.]+) coins", first)[1]
        parts = re.findall(r" ([+-][\d,]+\.\d+)", " ".join(sources))
        assert sum(Fraction(part.replace(",", "")) for part in parts) == Fraction(cost)
        assert len(headline) <= 76 or "coins" not in headline
