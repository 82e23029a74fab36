import errno
import json

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import ROOT, forge, named, play_hands, read_state, registry
from vp_engine.coaching.review import review
from vp_engine.errors import DamagedLogError, LogError, NewerLogError
from vp_engine.game import events as ev
from vp_engine.history import History
from vp_engine.log import files, writer
from vp_engine.log.storage import MemoryStorage
from vp_engine.log.writer import LogWriter
from vp_engine.salvage import salvage
from vp_engine.session import Session


@pytest.fixture(autouse=True)
def many_checkpoints(monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 20)


def played(*names, hands=20):
    """Return the lines of a log. On a plain machine, a checkpoint follows every fourth hand."""
    storage = MemoryStorage()
    session = Session.start(LogWriter(storage), registry(), named(names[0]), seed=1)
    for name in names:
        session.switch(named(name))
        play_hands(session, hands)
    return bytes(storage.data).splitlines(keepends=True)


def history_of(data):
    return History(MemoryStorage(data=data), registry())


def hands_in(data):
    return {
        each.hand.number: (each.hand, each.record, each.time) for each in history_of(data).hands()
    }


def saved_from(data):
    """Salvage a log, and check all that must be true of any copy."""
    copy = MemoryStorage()
    saved = salvage(history_of(data), copy)
    history = history_of(copy.data)
    assert (history.verify(), history.state) == (None, saved.state)
    assert len(hands_in(copy.data)) == saved.hands
    if saved.state and saved.state.game:
        session = Session.resume(LogWriter(longer := MemoryStorage(data=copy.data)), registry())
        session.recover()
        play_hands(session, 5)
        assert history_of(longer.data).verify() is None
    return saved, bytes(copy.data)


def spoilt(rows, *numbers):
    return b"".join(
        row.replace(b"time", b"tame") if n in numbers else row for n, row in enumerate(rows, 1)
    )


@pytest.mark.parametrize("line", [1, 2, 4])
def test_early_damage_costs_only_the_hands_before_the_next_checkpoint(line):
    rows = played("jacks")
    whole = hands_in(b"".join(rows))
    saved, copy = saved_from(spoilt(rows, line))
    (gap,) = saved.gaps
    assert (gap.first_line, gap.last_line, gap.first_hand, gap.last_hand) == (line, 22, 1, 4)
    assert gap.coins == whole[4][0].balance - 1000
    assert f"line {line} cost hands 1 to 4, over which the balance changed by" in str(gap)
    assert hands_in(copy) == {number: whole[number] for number in range(5, 21)}


def test_each_damaged_place_has_its_gap_and_the_copy_can_be_reviewed():
    rows = played("jacks")
    saved, copy = saved_from(spoilt(rows, 10, 60, len(rows) - 5))
    assert [(gap.first_hand, gap.last_hand) for gap in saved.gaps] == [(2, 4), (12, 12), (19, None)]
    assert list(hands_in(copy)) == [1, *range(5, 12), *range(13, 19)]
    assert [each.hand.number for each in history_of(copy).hands(3)][:2] == [5, 6]
    findings = review(history_of(copy))
    assert (findings.games[0].hands, findings.state) == (14, saved.state)
    assert "lacks 4 hands" in findings.remarks[0]


def test_a_salvaged_log_can_be_salvaged_again():
    _, once = saved_from(spoilt(played("jacks"), 30))
    assert saved_from(once)[1] == once
    for line in (10, 30, 31, 40):
        saved, _ = saved_from(spoilt(once.splitlines(keepends=True), line))
        assert saved.state.hands == 20
        assert saved.state.lost > 2


@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: [b"junk\n", *rows],
        lambda rows: [*rows[:9], b"x" * 600_000 + b"\n", b"\xff\n", *rows[9:]],
        lambda rows: rows[:50] + rows[10:],
    ],
)
def test_junk_and_repeated_lines_cost_no_hand(edit):
    rows = played("jacks")
    saved, copy = saved_from(b"".join(edit(rows)))
    assert hands_in(copy) == hands_in(b"".join(rows))
    assert str(*saved.gaps).endswith("cost no hand.")


@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: rows[:21] + rows[22:],
        lambda rows: [*rows[:21], rows[21].rstrip(), *rows[22:]],
        lambda rows: [*rows[:21], rows[21].replace(b'"vp":3', b'"vp":7'), *rows[22:]],
        lambda rows: [
            json.dumps(json.loads(row)).encode() + b"\r\n" for row in rows[:21] + rows[22:]
        ],
    ],
)
def test_a_checkpoint_right_after_the_damage_is_used(edit):
    saved, _ = saved_from(b"".join(edit(played("jacks"))))
    assert (saved.hands, saved.gaps[0].first_hand, saved.gaps[0].last_hand) == (19, 4, 4)


def test_another_game_is_never_joined_on():
    other = MemoryStorage()
    play_hands(Session.start(LogWriter(other), registry(), named("jacks"), player="Bo"), 20)
    saved, _ = saved_from(b"".join(played("jacks", hands=2)) + other.data)
    assert (saved.hands, saved.state.start.player, saved.gaps[0].last_hand) == (2, "Player", None)


def test_any_damage_leaves_only_true_hands_and_accounts_for_the_rest():
    data = b"".join(played("stud", "ultimate-x", "multi-strike", "ultimate-x", hands=6))
    whole = hands_in(data)

    @settings(max_examples=40)
    @given(
        st.lists(st.tuples(st.integers(9, len(data)), st.integers(1, 2000)), min_size=1, max_size=3)
    )
    def check(holes):
        damaged = bytearray(data)
        for start, size in holes:
            damaged[start : start + size] = b"?" * size
        saved, copy = saved_from(damaged)
        kept = hands_in(copy)
        ends = (
            (gap.first_hand, len(whole) if gap.last_hand is None else gap.last_hand)
            for gap in saved.gaps
        )
        lost = {number for first, last in ends for number in range(first, last + 1)}
        assert kept == {number: hand for number, hand in whole.items() if number not in lost}

    check()


@pytest.mark.parametrize("name", ["format-1/every-event", "format-2/many-machines"])
def test_earlier_formats_are_salvaged_too(name):
    path = ROOT / "tests" / "golden" / f"{name}.log"
    saved, _ = saved_from(spoilt(path.read_bytes().splitlines(keepends=True), 4))
    assert saved.state.lost
    assert saved.state.hand == read_state(path).hand


def test_a_later_format_is_not_taken_for_damage(log_path):
    rows = played("jacks")
    data = b"".join(rows[:30]) + b"".join(rows[30:]).replace(b'"vp":3', b'"vp":4')
    with pytest.raises(NewerLogError, match="line 31"), files.new_log(log_path) as copy:
        salvage(history_of(data), copy)
    assert not log_path.exists()


def test_a_copy_that_cannot_be_finished_is_emptied():
    class Full(MemoryStorage):
        def sync(self):
            raise OSError(errno.ENOSPC, "No space")

    with pytest.raises(LogError, match="could not be saved: No space"):
        salvage(history_of(b"".join(played("jacks"))), copy := Full())
    assert not copy.data


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lost": 0}, "miscounts"),
        ({"balance": -1}, "below zero"),
        ({"start": ev.Started("Bo", 5)}, "not a later state"),
    ],
)
def test_a_gap_is_checked(log_path, change, cause):
    _, copy = saved_from(spoilt(played("jacks"), 3))
    start, game, gap, *_ = history_of(copy).events()
    forge(log_path, [start, game, evolve(gap, state=evolve(gap.state, **change))])
    with pytest.raises(DamagedLogError, match=cause):
        read_state(log_path)
