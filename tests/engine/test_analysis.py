"""The public Python API."""

import subprocess
import sys

import pytest

from vp_engine import analysis
from vp_engine.api import InputError, Odds


def test_a_game_loads_by_name_or_from_a_list_of_pays():
    named = analysis.load_game("jacks", paytable="9/6")
    typed = analysis.load_game(paytable="800-50-25-9-6-4-3-2-1")
    assert analysis.analyze(named) == analysis.analyze(typed)
    assert analysis.hint(named, "ksjh10h7s5c")[0].cards == ("Jh", "Th")


def test_stud_odds():
    stud = analysis.load_game("stud", scoring="smart")
    assert analysis.odds(stud, "8c 8d Kh 5s 3c") == Odds(1_078_030, 27, 455_882)


@pytest.mark.parametrize(
    ("variant", "question", "message"),
    [
        ("stud", analysis.analyze, "draw poker only"),
        ("stud", lambda game: analysis.odds(game, "2c 3c 4c 5c 6c", seen="2c"), "2 times"),
        ("stud7", lambda game: analysis.odds(game, "2c 3c 4c 5c 6c"), "has 7 cards"),
        ("jacks", lambda game: analysis.odds(game, "2c 3c 4c 5c 6c"), "does not work out"),
        ("jacks", lambda game: analysis.analyze(game, bet=51), "from 1 to 50"),
        ("jacks", lambda game: analysis.simulate(game, 0), "at least one hand"),
    ],
)
def test_wrong_questions_are_refused(variant, question, message):
    with pytest.raises(InputError, match=message):
        question(analysis.load_game(variant))


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(analysis, "Registry")


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("vp_engine.coaching.coach", {"numpy"}),
        ("vp_engine.coaching.entries", {"numpy"}),
        ("vp_engine.solver.holds", {"vp_engine.session", "vp_engine.charts"}),
    ],
)
def test_imports_stay_light(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert unwanted.isdisjoint(loaded)
