from math import comb

import pytest
from attrs import evolve

from tests.engine.stacked import FLUSH_DRAW, NINE_SIX, logged, play
from tests.support import open_history, play_hands, registry, resumed, select
from vp_engine.coaching.drills import cache
from vp_engine.coaching.drills.learning import GAPS, Lesson
from vp_engine.coaching.drills.readiness import frequencies, readiness
from vp_engine.coaching.drills.syllabus import Syllabus
from vp_engine.coaching.review import review
from vp_engine.errors import DamagedLogError
from vp_engine.game.events import Drilled
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import parse_cards

PERFECT = Syllabus(NINE_SIX.record, NINE_SIX.game.machine, 5)
MISS = Drilled("jacks", "9-6", parse_cards(FLUSH_DRAW), (1, 2), right=False)
HIT = Drilled("jacks", "9-6", parse_cards("Qd 3d 3c 8d 6d"), (1, 2, 4, 5), right=True)
OTHER = Drilled("jacks", "9-6", parse_cards("2c 4d 7h 9s Jc"), (5,), right=True)


def learnt_from(path, variants=None):
    with open_history(path, variants or registry()) as history:
        return cache.read_learning(history, path.with_suffix(".cache"))


def without_cache(path):
    with open_history(path, registry()) as history:
        return review(history).learning


def lessons_after(path, *events):
    with resumed(path) as session:
        for event in events:
            session.note_training(event)
    return learnt_from(path).subject(NINE_SIX.record).unlearnt()


@pytest.fixture
def new_log(log_path):
    with logged(log_path):
        return log_path


@pytest.fixture
def long_log(log_path):
    """One mistake, and then enough hands of another game for several checkpoints."""
    with logged(log_path, bankroll=10_000) as session:
        play(session, FLUSH_DRAW, (1, 2))
        session.switch(select())
        play_hands(session, 250)
    return log_path


def test_mistakes_in_play_and_in_drills_are_kept_by_rule(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
        play(session, FLUSH_DRAW, (1, 3, 4, 5))
        session.switch(select(paytable="9-6", lines="3"))
        play(session, "Qd 3d 3c 8d 6d", (2, 3))
    (lesson,) = lessons_after(log_path, MISS)
    assert (lesson.best, lesson.chosen, lesson.misses) == ("four to a flush", "a low pair", 3)


def test_a_lesson_returns_at_growing_gaps_and_starts_over_when_missed(new_log):
    gaps, gap = [], 0
    for answer in (MISS, HIT, HIT, MISS, HIT, HIT, HIT):
        (lesson,) = lessons_after(new_log, *[OTHER] * gap, answer)
        gaps.append(gap := lesson.due - learnt_from(new_log).answered)
    assert gaps == [*GAPS[:3], *GAPS]
    assert lessons_after(new_log, *[OTHER] * gap, HIT) == []


def test_a_right_answer_counts_only_when_it_is_due_and_poses_the_rule(new_log):
    no_pair = evolve(HIT, cards=parse_cards("Qd 3d 2c 8d 6d"))
    (lesson,) = lessons_after(new_log, MISS, HIT, OTHER, no_pair)
    assert lesson.streak == 0


@pytest.mark.parametrize(
    "changes",
    [
        {"table": "no-such-table"},
        {"variant": "stud"},
        {"variant": "gone"},
        {"cards": parse_cards("As As As As As")},
        {"cards": parse_cards("Jk 2c")},
        {"bet": 51},
        {"carried": (7,)},
        {"game": select(lines="3", feature="ultimate-x").record, "carried": (1, 1, 99)},
        {"game": select(feature="multi-strike").record, "carried": (1,), "roll": "no"},
    ],
)
def test_a_drill_that_fits_no_machine_is_only_counted(new_log, changes):
    lessons_after(new_log, evolve(MISS, **changes))
    learning = learnt_from(new_log)
    assert (learning.answered, learning.subjects) == (1, {})


def test_the_cache_spares_old_hands_and_changes_nothing(long_log, monkeypatch):
    assert learnt_from(long_log) == without_cache(long_log)
    with resumed(long_log) as session:
        session.note_training(MISS)
        play_hands(session, 120)
    expected = without_cache(long_log)
    assert learnt_from(long_log) == expected
    read = []
    monkeypatch.setattr(cache, "graded", lambda entries, _: read.extend(entries) or ())
    (lesson,) = learnt_from(long_log).subject(NINE_SIX.record).unlearnt()
    assert lesson.misses == 2
    assert len(read) <= 100


def test_a_cache_is_dropped_when_it_or_the_variants_change(long_log):
    expected, kept = without_cache(long_log), long_log.with_suffix(".cache")
    assert learnt_from(long_log, Registry()).subjects == {}
    assert learnt_from(long_log) == expected
    whole = kept.read_bytes()
    for damaged in (b"", whole[:-9], whole[:50] + bytes([whole[50] ^ 1]) + whole[51:]):
        kept.write_bytes(damaged)
        assert learnt_from(long_log) == expected


def test_a_cache_is_dropped_when_the_log_is_rolled_back_or_damaged(long_log):
    learnt_from(long_log)
    whole = long_log.read_bytes()
    long_log.write_bytes(whole.replace(b'"amount":5', b'"amount":6', 1))
    with pytest.raises(DamagedLogError):
        learnt_from(long_log)
    long_log.write_bytes(b"".join(whole.splitlines(keepends=True)[:700]))
    assert learnt_from(long_log) == without_cache(long_log)


def test_a_cache_that_cannot_be_saved_is_done_without(long_log):
    long_log.with_suffix(".cache").mkdir()
    assert learnt_from(long_log) == without_cache(long_log)


def test_frequencies_match_counts_of_the_deck():
    rules = [("two pair", "a high pair"), ("a made full house", "three of a kind"), ("no", "no")]
    found = frequencies(PERFECT.machine, 5, [Lesson(*rule, None) for rule in rules])
    with_a_high_pair = (comb(13, 2) - comb(9, 2)) * 6 * 6 * 44
    assert found == pytest.approx([with_a_high_pair / comb(52, 5), 3744 / comb(52, 5), 0], rel=0.02)


@pytest.mark.slow
def test_a_mistake_costs_less_as_it_is_got_right_and_nothing_once_learnt(new_log):
    costs = []
    for gap, answer in zip((0, *GAPS), (MISS, HIT, HIT, HIT, HIT), strict=True):
        lessons_after(new_log, *[OTHER] * gap, answer)
        costs.append(readiness(learnt_from(new_log), PERFECT).cost)
    assert costs[0] > 0
    assert costs == pytest.approx([costs[0], costs[0] / 2, costs[0] / 3, costs[0] / 4, 0])


def test_the_cost_of_mistakes_made_in_play_is_near_what_they_did_cost(long_log):
    with open_history(long_log, registry()) as history:
        found = review(history)
    syllabus = Syllabus(select().record, select().game.machine, 5)
    assert readiness(found.learning, syllabus).cost * 250 == pytest.approx(found.draw.cost, rel=0.2)
