import errno
import itertools
import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import (
    MACHINES,
    VP,
    answer,
    named,
    play_hands,
    read_state,
    registry,
    resumed,
    run_json,
    run_process,
    select,
    write_log,
)
from vp_engine.errors import LogChangedError, LogError
from vp_engine.history import History
from vp_engine.log import files, writer
from vp_engine.log.storage import MemoryStorage
from vp_engine.log.writer import LogWriter
from vp_engine.session import Session

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")


def failing_at(number, real, code):
    calls = itertools.count()

    def call(*arguments):
        if next(calls) != number:
            return real(*arguments)
        if code == errno.ENOSPC:
            descriptor, data = arguments
            real(descriptor, data[: len(data) // 2])
        raise OSError(code, os.strerror(code))

    return call


@pytest.mark.parametrize("variant", ["jacks", "stud", *MACHINES])
@pytest.mark.parametrize(
    ("module", "name", "code"), [(os, "write", errno.ENOSPC), (files, "sync", errno.EIO)]
)
def test_the_nth_write_or_sync_fails(tmp_path, monkeypatch, variant, module, name, code):
    for number in range(1 + 2 * 3):
        path, session = tmp_path / f"{number}.log", None
        with monkeypatch.context() as patch, LogWriter(files.new_log(path)) as log:
            patch.setattr(module, name, failing_at(number, getattr(module, name), code))
            with pytest.raises(LogError, match=os.strerror(code)):  # noqa: PT012
                session = Session.start(log, registry(), named(variant), seed=1)
                play_hands(session, 3)
            if session:
                with pytest.raises(LogError, match="The game has stopped"):
                    answer(session)
        assert (read_state(path) if path.exists() else None) == (session and session.state)


@posix_only
def test_an_action_is_synced_before_it_returns(log_path, monkeypatch):
    synced = []
    monkeypatch.setattr(files, "sync", lambda _: synced.append(log_path.stat().st_size))
    monkeypatch.setattr(files, "sync_folder", synced.append)
    with LogWriter(files.new_log(log_path)) as log:
        session = Session.start(log, registry(), select())
        assert synced == [log_path.stat().st_size, log_path]
        for _ in range(4):
            answer(session)
            assert synced[-1] == log_path.stat().st_size


@posix_only
@pytest.mark.parametrize(
    ("meddle", "message"),
    [
        (lambda path: path.unlink(), "moved or deleted .* no longer holds hands 1 to 3"),
        (lambda path: path.write_text(""), "changed .* no longer holds hands 1 to 3"),
        (lambda path: keep_lines(path, 7), "no longer holds hands 2 to 3"),
        (lambda path: keep_lines(path, 14), "no longer holds hand 3"),
        (lambda path: path.write_bytes(path.read_bytes() + b"junk"), "still holds every hand"),
        (lambda path: (path.unlink(), write_log(path, 5, seed=2)), "no longer holds hands 1 to 3"),
        (
            lambda path: (path.unlink(), write_log(path, 5, hold=lambda _: ())),
            "no longer holds the game just as you played it",
        ),
    ],
)
def test_play_stops_if_another_program_takes_the_file(log_path, meddle, message):
    write_log(log_path)
    with resumed(log_path) as session:
        meddle(log_path)
        assert re.search(message, session.unsaved())
        with pytest.raises(LogError, match=message):
            answer(session)


def overwrite(path, text=b'"payout"', *, keep_time=False):
    """Change one byte in place, where a text first comes."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(file.read().index(text) + 1)
        file.write(b"X")
    if keep_time:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace_by_copy(path, change=lambda _: None):
    copy = shutil.copy2(path, path.with_name("copy"))
    change(copy)
    copy.replace(path)


@posix_only
@pytest.mark.parametrize(
    "meddle",
    [
        overwrite,
        lambda path: overwrite(path, keep_time=True),
        lambda path: replace_by_copy(path, lambda copy: overwrite(copy, keep_time=True)),
    ],
)
def test_a_change_of_one_byte_stops_the_next_move_until_it_is_undone(log_path, meddle, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 10)
    write_log(log_path, 5)
    with resumed(log_path) as session:
        play_hands(session, 1)
        sound, state = log_path.read_bytes(), session.state
        meddle(log_path)
        changed = log_path.read_bytes()
        for _ in range(2):
            with pytest.raises(
                LogChangedError, match=r"no longer holds hands 1 to 2\. .* salvaged"
            ):
                answer(session)
        assert (session.state, log_path.read_bytes()) == (state, changed)
        log_path.write_bytes(sound)
        play_hands(session, 1)
    assert read_state(log_path) == session.state


@pytest.mark.parametrize("tick", [1, 2])
def test_a_coarse_clock_hides_no_change(log_path, monkeypatch, tick):
    monkeypatch.setattr(writer, "BLOCK", 100)
    monkeypatch.setattr(files.FileStorage, "stamp", lambda log: log.path.stat().st_mtime // tick)
    write_log(log_path)
    with resumed(log_path) as session:
        answer(session)
        overwrite(log_path)
        with pytest.raises(LogChangedError):
            answer(session)


def test_a_change_that_leaves_no_trace_is_found_by_reading_a_block_a_move(monkeypatch):
    monkeypatch.setattr(writer, "BLOCK", 3000)
    storage, sizes = MemoryStorage(), []
    session = Session.start(LogWriter(storage), registry(), select(), seed=1)
    read = storage.read
    storage.read = lambda offset, size: sizes.append(size) or read(offset, size)
    play_hands(session, 20)
    assert (len(sizes), max(sizes)) == (40, 3000)
    storage.data[5000] ^= 1
    assert "was changed" in session.unsaved()
    with pytest.raises(LogChangedError):
        play_hands(session, 1)


def test_rot_is_found_within_a_round_of_the_log(monkeypatch):
    monkeypatch.setattr(writer, "BLOCK", 3000)
    storage = MemoryStorage()
    session = Session.start(LogWriter(storage), registry(), select(), seed=1)
    play_hands(session, 20)
    storage.data[5000] ^= 1
    with pytest.raises(LogChangedError):
        play_hands(session, 8)


@posix_only
@pytest.mark.parametrize(
    "touch",
    [
        lambda path: path.touch(),
        lambda path: path.chmod(0o600),
        lambda path: os.link(path, path.with_name(f"backup-{path.stat().st_size}")),
        lambda path: path.write_bytes(path.read_bytes()),
        lambda path: path.rename(path.with_name("away")).rename(path),
        replace_by_copy,
    ],
)
def test_play_goes_on_if_the_bytes_are_the_same(log_path, touch):
    write_log(log_path)
    with resumed(log_path) as session:
        for _ in range(3):
            touch(log_path)
            answer(session)
        assert session.unsaved() is None
        with pytest.raises(LogError, match="in use"):
            LogWriter(files.open_log(log_path))
    assert read_state(log_path) == session.state


def test_a_game_lives_in_any_storage():
    storage = MemoryStorage()
    first = Session.start(LogWriter(storage), registry(), select(), seed=1)
    play_hands(first, 2)
    storage.append(b'{"vp":3,"se')
    log = LogWriter(storage)
    second = Session.resume(log, registry())
    assert (second.state, log.repair(), storage.aside) == (
        first.state,
        "vp.log.torn",
        b'{"vp":3,"se',
    )
    play_hands(second, 1)
    history = History(storage, registry())
    assert (history.verify(), history.state) == (None, second.state)


def keep_lines(path, count):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:count]))


@posix_only
@pytest.mark.parametrize(("code", "is_left"), [(errno.ENOLCK, False), (errno.EWOULDBLOCK, True)])
def test_a_new_log_that_cannot_be_locked_is_left_only_to_a_rival(
    log_path, monkeypatch, code, is_left
):
    monkeypatch.setattr(files.fcntl, "flock", failing_at(0, None, code))
    with pytest.raises(LogError, match="in use" if is_left else "cannot be locked"):
        LogWriter(files.new_log(log_path))
    assert log_path.exists() == is_left


def test_each_new_folder_is_synced(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(files, "sync_folder", synced.append)
    for _ in range(2):
        files.make_folder(tmp_path / "a" / "b")
    assert synced == [tmp_path / "a", tmp_path / "a" / "b"]


def test_a_read_only_log_is_refused_for_play_and_still_read(log_path, monkeypatch):
    state = write_log(log_path)
    real = files.FileIO

    def read_only(path, mode):  # File modes do not bind the root user.
        if mode != "r":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, mode)

    monkeypatch.setattr(files, "FileIO", read_only)
    with pytest.raises(LogError, match="cannot be written to: Permission denied"):
        LogWriter(files.open_log(log_path))
    assert read_state(log_path) == state


@posix_only
def test_a_real_full_disk_stops_the_game_cleanly(log_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    arguments = ("play", "--log", log_path, "--name", "A")
    env = {"PYTHONDONTWRITEBYTECODE": "1"}  # Python would keep bytecode that the limit cut short.
    result = run_process(*arguments, stdin="1\n\n" * 50, env=env, preexec_fn=small_disk)
    assert result.returncode == 1
    assert "could not be saved: File too large" in result.stderr
    assert read_state(log_path).hands == result.stdout.count("You keep them all") > 0


def start_game(path, *flags, stdin=subprocess.PIPE):
    command = [VP, "play", "--log", str(path), "--name", "A", *flags]
    return subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


@pytest.mark.parametrize(
    ("kills", "machine"),
    [
        (4, ""),
        pytest.param(12, "", marks=pytest.mark.slow),
        pytest.param(6, "--lines 3 --feature ultimate-x", marks=pytest.mark.slow),
        pytest.param(6, "--feature multi-strike", marks=pytest.mark.slow),
    ],
)
def test_a_killed_game_keeps_every_hand_that_it_showed(log_path, tmp_path, kills, machine):
    flags = f"--paytable acme --bankroll 100000 {machine}".split()
    answers = tmp_path / "answers"
    answers.write_text("\n" * 100_000)
    moments = random.Random(0)
    for _ in range(kills):
        with (
            answers.open() as stdin,
            start_game(log_path, *flags, stdin=stdin) as game,
        ):
            shown = game.stdout.read(moments.randrange(1000, 9000))
            game.kill()
            shown += game.stdout.read()
        dealt = max(
            int(number.replace(b",", b"")) for number in re.findall(rb"Hand ([\d,]+), ", shown)
        )
        state = read_state(log_path)
        assert state.hands + state.is_open >= dealt


@posix_only
def test_a_second_player_is_refused_and_readers_are_not(log_path, tmp_path):
    write_log(log_path, 2, player="A")
    link = tmp_path / "link.log"
    link.symlink_to(log_path)
    before = log_path.read_bytes()
    with start_game(log_path) as first:
        assert first.stdout.readline().startswith(b"Welcome back")
        for spelling in (log_path, link, tmp_path / ".." / tmp_path.name / log_path.name):
            second = run_process("play", "--log", spelling, stdin="5\n")
            assert (second.returncode, "in use by another vp" in second.stderr) == (1, True)
        assert run_json("verify", log_path)[0]["hands"] == len(run_json("replay", log_path)) == 2
        assert log_path.read_bytes() == before
        first.kill()
    assert run_process("resume", link, stdin="5\n\n").returncode == 0
    assert read_state(log_path).hands == 3
