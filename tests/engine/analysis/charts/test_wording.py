"""Reads the lines about draws as a player would, with the notes, and compares their rules."""

import re
from itertools import combinations

import pytest

from tests.engine.analysis.charts.games import CASINO_TABLES, chart_of, game_named
from vp_engine.analysis.hold_kinds import high_ranks

NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4}
RANKS = {str(rank): rank for rank in range(2, 11)} | {
    "jack": 11,
    "queen": 12,
    "king": 13,
    "ace": 14,
}
RUNS = [{14 if rank == 1 else rank for rank in range(low, low + 5)} for low in range(1, 11)]
DRAW = re.compile(
    r"(\w+) to an? (open |inside )?(royal flush|straight flush|flush|straight)(?: with (.*))?"
)


def goal_of(ranks, suited):
    connected = any(run >= set(ranks) for run in RUNS)
    if not suited:
        return "straight" if connected else None
    return "royal flush" if min(ranks) >= 10 else "straight flush" if connected else "flush"


def meets(words, ranks, high):
    line = sorted(1 if rank == 14 and RUNS[0] >= set(ranks) else rank for rank in ranks)
    counts = {"gap": line[-1] - line[0] + 1 - len(line), "high card": len(high & set(ranks))}
    if found := re.fullmatch(r"(at most )?(\w+)( or more)? (gap|high card)s?", words):
        count, number = counts[found[4]], NUMBERS[found[2]]
        return count <= number if found[1] else count >= number if found[3] else count == number
    if found := re.fullmatch(r"nothing (below|above) an? (\w+)", words):
        return line[0] >= RANKS[found[2]] if found[1] == "below" else line[-1] <= RANKS[found[2]]
    if found := re.fullmatch(r"(an?|no) (\w+)", words):
        return (RANKS[found[2]] in ranks) == (found[1] != "no")
    return {
        "no low ace": line[0] != 1,
        "no more gaps than high cards": counts["gap"] <= counts["high card"],
        "one more gap than high cards": counts["gap"] == counts["high card"] + 1,
    }[words]


def ranks_meant(draw, wilds, game):
    size, ends, goal, details = draw.groups()
    natural = sorted({card.rank for card in game.deck if card not in game.wild})
    for ranks in combinations(natural, NUMBERS[size] - wilds):
        fillers = sum(set(ranks) < run <= set(natural) for run in RUNS)
        if (
            goal_of(ranks, "flush" in goal) == goal
            and ends in (None, "open " if fillers == 2 else "inside ")
            and all(
                meets(words, ranks, high_ranks(game))
                for words in (re.split(", | and ", details) if details else ())
            )
        ):
            yield ranks


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            name, marks=() if name in ("jacks 9-6", "deuces full-pay") else pytest.mark.slow
        )
        for name in CASINO_TABLES
    ],
)
def test_a_line_about_a_draw_says_exactly_what_its_rule_does(name):
    lines = [line for level in ("simple", "basic") for line in chart_of(name, level).lines]
    draws = [(line, draw) for line in lines if (draw := DRAW.fullmatch(line.text.lower()))]
    assert len(draws) >= 10
    for line, draw in draws:
        (keep,) = line.rule.keep
        assert (keep.cards, keep.wilds) == (NUMBERS[draw[1]], line.wilds)
        assert keep.suits == ("cdhs" if "flush" in draw[3] else "mixed")
        assert set(keep.ranks) == set(ranks_meant(draw, line.wilds, game_named(name))), line.text
