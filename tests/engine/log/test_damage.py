import json
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import (
    MACHINES,
    named,
    open_history,
    play_hands,
    read_events,
    read_state,
    registry,
    resumed,
    write_log,
)
from vp_engine.errors import DamagedLogError, LogError, LogLineError, NewerLogError, NotALogError
from vp_engine.log import codec, files, reader, writer
from vp_engine.log.storage import MemoryStorage

# One game for each kind of deck and of hand; the rest differ from these only in their pays.
QUICK = ["stud", "three-lines"]
SLOW = ["deuces", "ultimate-x", "super-times-pay", "multi-strike"]
EVERY_KIND = [*QUICK, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)]


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(files.os, "fsync", lambda _: None)


@pytest.fixture
def checkpointed(log_path, monkeypatch):
    """A log with many checkpoints, read in blocks that split its lines."""
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 10)
    monkeypatch.setattr(reader, "BLOCK", 3001)
    return write_log(log_path, 12)


def refused(path, error=DamagedLogError):
    """Return the error that both play and verify give, having checked that nothing was written."""
    before = path.read_bytes()
    with pytest.raises(error) as in_play, resumed(path):
        pass
    with pytest.raises(error) as in_verify:
        read_state(path)
    assert str(in_play.value) == str(in_verify.value)
    assert path.read_bytes() == before
    assert not list(path.parent.glob("*.torn*"))
    return in_play.value


def ends_and_middles(data):
    """List the offsets at each line's ends and middle: to a game, all the others are alike."""
    start, offsets = 0, []
    for line in data.splitlines(keepends=True):
        end = start + len(line)
        offsets += [start, start + 1, (start + end) // 2, end - 2, end - 1]
        start = end
    return offsets


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :]


def in_memory(data):
    return reader.LogReader(MemoryStorage(data=data))


@pytest.mark.parametrize("variant", EVERY_KIND)
def test_a_cut_at_any_byte_keeps_every_whole_event(variant, log_path):
    write_log(log_path, 2, named(variant))
    data, events = log_path.read_bytes(), read_events(log_path)
    for size in range(len(data) + 1):
        whole = data[: size + 1].rpartition(b"\n")[0]
        cut = in_memory(data[:size])
        assert list(cut.events()) == events[: len(whole.splitlines())]
        assert cut.torn == len(data[len(whole) + bool(whole) : size])


@pytest.mark.parametrize("variant", [*QUICK, *SLOW])
def test_a_cut_game_plays_on_and_sets_the_torn_part_aside(variant, log_path):
    write_log(log_path, 2, named(variant))
    data = log_path.read_bytes()
    aside = log_path.with_name("game.log.torn")
    for size in [*ends_and_middles(data), len(data)]:
        log_path.write_bytes(data[:size])
        kept = data[: size + 1].rpartition(b"\n")[0]
        with resumed(log_path) as session:
            assert (session is not None) == bool(kept)
            if session and session.state.game:
                assert session.state.hands >= kept.count(b'"payout"')
                play_hands(session, 1)
        assert log_path.read_bytes().startswith(kept)
        assert read_state(log_path) == (session and session.state)
        torn = data[len(kept) + bool(kept) : size]
        assert (aside.read_bytes() if aside.exists() else b"") == torn
        aside.unlink(missing_ok=True)


@pytest.mark.parametrize("variant", EVERY_KIND)
def test_a_change_to_any_byte_is_refused_with_its_line(variant, log_path):
    write_log(log_path, 2, named(variant))
    data = log_path.read_bytes()
    for place in range(len(data)):
        with pytest.raises(LogLineError) as raised:
            list(in_memory(flipped(data, place)).events())
        assert raised.value.line == data.count(b"\n", 0, place) + 1


@pytest.mark.parametrize("variant", [*QUICK, *SLOW])
def test_play_and_verify_refuse_a_changed_byte_alike(variant, log_path):
    write_log(log_path, 2, named(variant))
    data = log_path.read_bytes()
    for place in ends_and_middles(data):
        log_path.write_bytes(flipped(data, place))
        assert refused(log_path, LogLineError).line == data.count(b"\n", 0, place) + 1


@pytest.mark.usefixtures("checkpointed")
def test_a_checkpoint_hides_no_earlier_damage(log_path):
    data = log_path.read_bytes()
    assert data.count(b'"checkpoint"') > 3
    for place in range(0, len(data), 37):
        log_path.write_bytes(data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :])
        assert refused(log_path, LogLineError).line == data.count(b"\n", 0, place) + 1


@pytest.mark.parametrize("name", MACHINES)
def test_a_checkpoint_on_any_machine_hides_none_either(name, log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 10)
    write_log(log_path, 5, named(name))
    data = log_path.read_bytes()
    assert data.count(b'"checkpoint"') == 2
    for place in range(0, len(data), 211):
        log_path.write_bytes(data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :])
        assert refused(log_path, LogLineError).line == data.count(b"\n", 0, place) + 1


def test_a_checkpoint_too_long_for_a_line_is_left_out(log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 10)
    write_log(log_path, 0)
    monkeypatch.setattr(codec, "LONGEST_LINE", log_path.stat().st_size)
    with resumed(log_path) as session:
        play_hands(session, 5)
    assert read_state(log_path) == session.state
    assert b"checkpoint" not in log_path.read_bytes()


def test_checkpoints_shorten_reading_and_change_nothing(checkpointed, log_path):
    with open_history(log_path, registry()) as history:
        everything = list(history.hands())
        assert history.skip_to_end().seq > 50
        assert history.state == checkpointed
        for count in range(1, 15):
            recent = [played.hand for played in history.recent(count)]
            assert recent == [played.hand for played in everything[-count:]]


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (lambda rows: rows[1:], 1),
        (lambda rows: rows[:4] + rows[5:], 5),
        (lambda rows: rows[:5] + rows[4:], 6),
        (lambda rows: [*rows[:3], rows[4], rows[3], *rows[5:]], 4),
        (lambda rows: rows + rows, 13),
        (lambda rows: [*rows, b"junk\n"], 13),
        (lambda rows: [*rows, b"junk"], 13),
        (lambda rows: [*rows, b"{}"], 13),
        (lambda rows: [*rows[:-1], rows[-1].rstrip() + b"{"], 12),
        (lambda rows: [*rows[:-1], rows[-1].rstrip() + b"\x0b"], 12),
        (lambda rows: [*rows[:-1], rows[-1][:50] + b"\n"], 12),
        (lambda rows: [*rows[:-1], rows[-1].replace(b'"amount":', b'"amount":9').rstrip()], 12),
        (lambda rows: [*rows[:5], b"\0" * 99, *rows[5:]], 6),
    ],
)
def test_damage_to_whole_lines(log_path, edit, line):
    write_log(log_path, 2)
    log_path.write_bytes(b"".join(edit(log_path.read_bytes().splitlines(keepends=True))))
    assert refused(log_path).line == line


@pytest.mark.parametrize("tail", [b"\0" * 700_000, b'{"vp":1,"seq":13,"ti' + b"\0" * 9], ids=len)
def test_a_tail_of_zeros_is_set_aside(log_path, tail):
    state = write_log(log_path, 2)
    whole = log_path.read_bytes()
    for aside in ("game.log.torn", "game.log.torn-2"):
        log_path.write_bytes(whole + tail)
        assert read_state(log_path) == state
        assert log_path.read_bytes() == whole + tail
        with resumed(log_path) as session:
            assert session.state == state
        assert (log_path.read_bytes(), log_path.with_name(aside).read_bytes()) == (whole, tail)


def rewritten(data, **style):
    rows = (json.dumps(json.loads(row), **style) for row in data.splitlines())
    return "\n".join(rows).encode() + b"\n"


def reversed_keys(data):
    rows = (json.loads(row, object_pairs_hook=lambda p: dict(p[::-1])) for row in data.splitlines())
    return "\n".join(map(json.dumps, rows)).encode()


@pytest.mark.parametrize(
    "reform",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n" + data.replace(b"\n", b"\n \n"),
        lambda data: data.replace(b"\n", b" \t\n") + b"  ",
        lambda data: data.rstrip(),
        lambda data: data.rstrip() + b"\r",
        rewritten,
        lambda data: rewritten(data, sort_keys=True, separators=(",", ":")),
        reversed_keys,
        lambda data: unicodedata.normalize("NFD", data.decode()).encode(),
    ],
)
@pytest.mark.parametrize("name", ["jacks", "ultimate-x"])
def test_a_reformed_log_opens_the_same_and_plays_on(log_path, reform, name, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 10)
    state = write_log(log_path, 6, named(name), player='Zoë "李" 🂡 \\ {[')
    log_path.write_bytes(reform(log_path.read_bytes()))
    assert read_state(log_path) == state
    with resumed(log_path) as session:
        assert session.state == state
        play_hands(session, 2)
    assert read_state(log_path) == session.state
    with open_history(log_path, registry()) as history:
        assert history.skip_to_end().seq > 30, "a new checkpoint makes it quick again"


@pytest.mark.parametrize(
    ("reform", "cause"),
    [
        (lambda data: data.decode().encode("utf-16"), "UTF-16"),
        (lambda data: data.replace(b"\n", b"\r"), "carriage return"),
        (lambda data: rewritten(data, indent=2), "spread over lines"),
        (lambda data: b"[" + b",\n".join(data.splitlines()) + b"]", "JSON array"),
        (lambda data: b"\x1f\x8b\x08", "gzip"),
        (lambda data: b"Dear diary", "not a vp log"),
        (lambda data: b'{"name": "cut sh', "not a vp log"),
        (lambda data: b'{"seq":1}\n', "not a vp log"),
        (lambda data: b"\0" * 100, "not a vp log"),
    ],
)
def test_any_other_form_names_its_cause(log_path, reform, cause):
    write_log(log_path)
    log_path.write_bytes(reform(log_path.read_bytes()))
    assert cause in str(refused(log_path, NotALogError))


@pytest.mark.parametrize(
    ("tail", "cause"),
    [
        (b'{"vp":1,"x":"' + b"x" * 2_000_000, "longer than the limit"),
        (b" " * 2_000_000, "longer than the limit"),
        (b'{"vp":' + b"[" * 30_000 + b"\n", "nested deeper"),
        (b'{"vp":"\xff"}\n', "not UTF-8"),
    ],
    ids=["long", "blank", "deep", "bytes"],
)
def test_limits(log_path, tail, cause):
    write_log(log_path, 1)
    log_path.write_bytes(log_path.read_bytes() + tail)
    assert f"line 8: it is {cause}" in str(refused(log_path))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b'Z"', b'+00:00"', "time has been rewritten"), (b'"vp":3', b'"vp":3.0', "whole numbers")],
)
def test_a_rewritten_value_names_its_cause(log_path, old, new, cause):
    write_log(log_path)
    log_path.write_bytes(log_path.read_bytes().replace(old, new))
    assert cause in str(refused(log_path))


def resealed(rows):
    """Join lines, giving each the checksum of its very bytes."""
    checksum, data = 0, b""
    for row in rows:
        body = row.rpartition(b',"sum"')[0]
        checksum = codec.crc32(body, checksum)
        data += b'%s,"sum":"%08x"}\n' % (body, checksum)
    return data


@pytest.mark.parametrize("join", [b"\n".join, resealed])
@pytest.mark.parametrize(
    ("line", "key"), [(3, b'"amount"'), (3, b'"seq"'), (2, b'"five_coins"'), (3, b'"sum"')]
)
def test_a_repeated_key_is_damage(log_path, join, line, key):
    write_log(log_path, 1)
    rows = log_path.read_bytes().splitlines()
    rows[line - 1] = rows[line - 1].replace(key, key + b":9," + key, 1)
    log_path.write_bytes(join(rows))
    assert f"line {line}: it has the key '{key.decode()[1:-1]}' twice" in str(refused(log_path))


@pytest.mark.parametrize(
    ("line", "cause"), [(2, "goes back from format 3 to 1"), (4, "goes back from format 3 to 1")]
)
def test_a_line_must_state_the_format_that_the_log_has_reached(log_path, line, cause):
    write_log(log_path, 1, named("three-lines"))
    rows = log_path.read_bytes().splitlines()
    rows[line - 1] = rows[line - 1].replace(b'{"vp":3', b'{"vp":1')
    log_path.write_bytes(resealed(rows))
    assert f"line {line}: it {cause}" in str(refused(log_path))


def test_a_newer_format_says_upgrade(log_path):
    write_log(log_path)
    log_path.write_bytes(log_path.read_bytes().replace(b'{"vp":3', b'{"vp":4'))
    assert "upgrade vp" in str(refused(log_path, NewerLogError))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


@given(st.binary(max_size=80) | JSON.map(lambda value: json.dumps(value).encode()))
def test_no_line_but_an_event_is_accepted(line):
    with pytest.raises(codec.BadLineError):
        codec.decode(line, 1, 0)


@pytest.mark.parametrize("name", ["jacks", "super-times-pay"])
def test_any_field_under_a_right_checksum_is_read_or_refused(log_path, name):
    write_log(log_path, 1, named(name), seed=None)
    original = log_path.read_text().splitlines()

    @given(st.integers(0, len(original) - 1), st.data(), JSON)
    def check(place, data, value):
        rows = [json.loads(row) for row in original]
        rows[place][data.draw(st.sampled_from(sorted(rows[place])))] = value
        log_path.write_bytes(resealed(json.dumps(row, separators=",:").encode() for row in rows))
        with suppress(LogError):
            assert read_state(log_path).balance >= 0

    check()
