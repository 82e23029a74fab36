from itertools import islice
from random import Random

import pytest

from tests.engine.analysis.games import ONE_EYED_JACKS, ROWS, SPADE_ROYAL, make_game
from tests.engine.analysis.stacked import FLUSH_DRAW, NINE_SIX, logged, play
from tests.support import registry, select
from vp_engine.analysis.drills import schedule as scheduling
from vp_engine.analysis.drills.deals import CLOSE, disguised, essence, practice_deals
from vp_engine.analysis.drills.schedule import GAPS, Drill, Schedule
from vp_engine.analysis.hold_kinds import name_hold
from vp_engine.analysis.solver import solver_for
from vp_engine.game.events import Drilled
from vp_engine.history import open_history
from vp_engine.poker.cards import parse_cards

JACKS = NINE_SIX.game


def read_schedule(path, *, other_games=True):
    schedule = Schedule(NINE_SIX.record, JACKS, 5)
    with open_history(path, registry()) as history:
        schedule.read(history, other_games=other_games)
    return schedule


def values(game, cards):
    return [hold.value for hold in solver_for(game).holds(cards)]


def test_practice_deals_are_varied_and_never_obvious():
    kinds = set()
    for cards in islice(practice_deals(JACKS, 5, Random(1)), 150):
        best, *others = solver_for(JACKS).holds(cards)
        is_close = any(CLOSE * best.value <= hold.value < best.value for hold in others)
        assert is_close or set(JACKS.score(cards, (), 5).verdict.winning) - set(best.cards)
        kinds.add(name_hold(JACKS, cards, best.mask))
    assert len(kinds) >= 10
    assert "four to a royal flush" in kinds
    assert not kinds & {"four of a kind", "a made full house", "two pair"}


def test_a_table_that_pays_nothing_still_has_drills():
    game = make_game(pays=[0] * len(ROWS))
    assert len(next(practice_deals(game, 5, Random(1)))) == 5


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (JACKS, FLUSH_DRAW),
        (make_game(jokers=2), "Jk Jk Ah Kh 3c"),
        (ONE_EYED_JACKS, "Jh Jc Qc Kc 3s"),
        (SPADE_ROYAL, "Ts Js Qs Qh 3c"),
    ],
)
def test_a_disguise_changes_the_look_and_never_the_answer(game, text):
    cards, random = parse_cards(text), Random(1)
    for _ in range(20):
        twin = disguised(game, cards, random)
        assert set(twin) != set(cards)
        assert values(game, twin) == values(game, cards)
        assert essence(game, twin) == essence(game, cards)


def test_a_deal_with_no_twin_is_still_reordered():
    cards = parse_cards("Ts Js Qs 4s 3s")
    twin = disguised(SPADE_ROYAL, cards, Random(1))
    assert twin != cards
    assert set(twin) == set(cards)


def test_new_mistakes_come_costliest_first_under_their_own_tables(log_path):
    deuces = select("deuces", paytable="full-pay")
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2), bet=50)
        play(session, FLUSH_DRAW, (1, 3, 4, 5))
        session.switch(deuces)
        play(session, "2c 2d 2h 9s Kd", (), bet=1)
    drills = [lesson.drill for lesson in read_schedule(log_path).waiting()]
    assert [(drill.origin, drill.record, drill.bet) for drill in drills] == [
        (3, deuces.record, 1),
        (1, NINE_SIX.record, 50),
    ]
    assert len(read_schedule(log_path, other_games=False).waiting()) == 1


def test_a_lesson_returns_at_growing_gaps_and_starts_over_when_missed():
    schedule = Schedule(NINE_SIX.record, JACKS, 5)
    drill = Drill(NINE_SIX.record, JACKS, 5, parse_cards(FLUSH_DRAW))
    other = Drill(NINE_SIX.record, JACKS, 5, parse_cards("2c 4d 7h 9s Jc"))

    def gap_after(*, right):
        schedule.note(drill.answered((), right=right))
        for gap in range(100):
            if schedule.waiting():
                return gap
            schedule.note(other.answered((5,), right=True))
        return None

    answers = (False, True, True, False, True, True, True, True)
    assert [gap_after(right=right) for right in answers] == [*GAPS[:3], *GAPS, None]


def test_drills_that_do_not_fit_the_game_are_only_counted():
    schedule = Schedule(NINE_SIX.record, JACKS, 5)
    for table, cards in [("8-5", FLUSH_DRAW), ("9-6", "As As As As As"), ("9-6", "Jk 2c")]:
        schedule.note(Drilled("jacks", table, parse_cards(cards), (), right=False))
    assert (schedule.answered, schedule.lessons) == (3, [])


def test_only_the_end_of_a_long_log_is_searched(log_path, monkeypatch):
    monkeypatch.setattr(scheduling, "RECENT_HANDS", 10)
    with logged(log_path, bankroll=10_000, seed=1) as session:
        for _ in range(1200):
            session.bet(1)
            session.hold(())
    origins = [lesson.drill.origin for lesson in read_schedule(log_path).lessons]
    assert min(origins) > 100
    assert max(origins) > 1190
