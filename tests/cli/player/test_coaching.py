import subprocess
import sys

import pytest

from tests.engine.analysis.stacked import (
    FLUSH_DRAW,
    HIGH_CARD,
    STRONG_STUD,
    WEAK_STUD,
    WITH_HIGH_CARD,
    deal,
    play,
    start,
)
from tests.support import select
from vp_cli.player.coaching import Coach
from vp_cli.settings import Settings
from vp_cli.words.text import spell
from vp_engine.game.events import Coached

BEST, PAIR = (1, 3, 4, 5), (1, 2)


def coached(mode, cards=FLUSH_DRAW, *, stud=False):
    session = start(select("stud")) if stud else start()
    deal(session, cards, None if stud else 5)
    return session, Coach(session, Settings(coach=mode))


def aid(session):
    return [event.aid for event in session.state.hand.events if isinstance(event, Coached)]


def test_a_hint_names_the_best_hold_and_is_recorded_once():
    session, coach = coached("off")
    coach.hint()
    advice = coach.hint()
    assert (spell(advice.headline), advice.positions) == (
        "Hold 5s 7s 9s Ks: four to a flush.",
        BEST,
    )
    assert aid(session) == ["hint"]


def test_a_warning_stops_each_wrong_hold_once():
    session, coach = coached("warn")
    assert coach.warning(BEST) is None
    assert coach.warning((9,)) is None
    assert aid(session) == []
    assert spell(coach.warning(PAIR).headline).startswith(
        "Four to a flush beats a low pair, by 1.9"
    )
    assert aid(session) == ["warning"]
    assert coach.warning(()) is not None
    assert coach.warning(()) is None
    session.hold(())
    deal(session, FLUSH_DRAW)
    assert coach.warning(()) is not None


@pytest.mark.parametrize("mode", ["off", "after", "warn"])
def test_each_mode_speaks_when_it_should(mode):
    session, coach = coached(mode)
    assert coach.comment() is coach.odds_note() is coach.bet_warning(50) is None
    assert bool(coach.warning(PAIR)) == (mode == "warn")
    session.hold(PAIR)
    assert bool(coach.comment()) == (mode != "off")


def test_the_mode_is_read_at_each_call():
    session, settings = start(), Settings()
    coach = Coach(session, settings)
    play(session, FLUSH_DRAW, BEST)
    settings.coach = "after"
    assert spell(coach.comment().headline) == "Right: four to a flush, the best hold."


@pytest.mark.parametrize(
    ("cards", "verdict"), [(WEAK_STUD, "bet the least"), (STRONG_STUD, "favour a large bet")]
)
def test_stud_odds_before_the_bet_are_aid(cards, verdict):
    session, coach = coached("after", cards, stud=True)
    assert verdict in spell(coach.odds_note().headline)
    assert aid(session) == ["hint"]


def test_a_large_bet_against_the_odds_is_stopped_once():
    session, coach = coached("warn", WEAK_STUD, stud=True)
    assert coach.bet_warning(1) is None
    assert "Betting 100 coins rather than 1 gives up" in spell(coach.bet_warning(100).details[0])
    assert coach.bet_warning(100) is None
    assert aid(session) == ["warning"]
    session.bet(1)
    assert coach.comment().details == (("Betting the least was right.",),)


def test_where_there_is_no_advice_a_hint_says_so_and_records_nothing():
    session = start(HIGH_CARD.select(), variants=WITH_HIGH_CARD)
    coach = Coach(session, Settings(coach="warn"))
    assert "until the cards are dealt" in spell(coach.hint().headline)
    session.proceed()
    assert "no advice" in spell(coach.hint().headline)
    assert coach.odds_note() is coach.bet_warning(500) is coach.warning(()) is None
    assert aid(session) == []
    session.bet(5)
    assert coach.comment() is None


def test_a_coach_that_is_off_leaves_numpy_alone():
    code = (
        "import sys; from vp_cli.main import vp\n"
        "vp(['play', '--name', 'A'], standalone_mode=False)\n"
        "sys.exit('vp_cli.player.coaching' not in sys.modules or 'numpy' in sys.modules)"
    )
    answers = b"5\n1 2\ngame stud\ny\n50\n"
    done = subprocess.run(
        [sys.executable, "-c", code], input=answers, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr
