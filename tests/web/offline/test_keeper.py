"""Saving and loading the offline app's log, on a folder in memory."""

import asyncio
import errno
import json
from contextlib import suppress
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.support import ROOT, read_state, registry, write_log
from vp_engine.errors import LogError
from vp_engine.log.storage import MemoryStorage
from vp_engine.solver.progress import no_progress
from vp_web.offline import backups
from vp_web.offline.host import OfflineHost
from vp_web.offline.keeper import FIRST_OFFER, Keeper, MemoryFolder

GOLDEN = [sorted(folder.glob("*.log"))[2] for folder in sorted(ROOT.glob("tests/golden/format-*"))]


class TabClosed(BaseException):
    pass


class Tab:
    """One start of the app. Another's folder and stashes are those of the same browser."""

    def __init__(self, other=None, **query):
        self.folder, self.stashes = (other.folder, other.stashes) if other else (MemoryFolder(), {})
        self.host = OfflineHost(registry(), self.stashes, self.folder.log, courier=Mock())
        self.keeper = Keeper(self.host, self.folder)
        self.notices = asyncio.run(self.keeper.open(query))

    def call(self, route, **body):
        return json.loads(self.keeper.handle(route, json.dumps(body).encode()).body)

    def play(self, hands):
        for intent in [{"type": "bet"}, {"type": "hold", "positions": [1]}] * hands:
            assert "turn" in self.call("move", turn=self.call("play")["turn"], intent=intent)

    def load(self, data):
        verdict = examine(data)
        is_damaged = verdict.kind == "damaged"
        asyncio.run(self.keeper.load(file(data), no_progress, needs_salvage=is_damaged))
        return verdict

    def save(self, *, with_stashes=False):
        return b"".join(self.keeper.save(with_stashes=with_stashes))

    def copies(self):
        return [bytes(self.folder.files[name].data) for name in asyncio.run(self.keeper.copies())]


def file(data):
    return MemoryStorage("mine.log", data)


def examine(data):
    return backups.examine(file(data), registry(), no_progress)


def zipped(**files):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"{name}.log", data)
    return packed.getvalue()


@pytest.fixture
def tab():
    made = Tab(name="Bo", machine="jacks:9-6", seed="1")
    made.play(2)
    return made


@pytest.fixture
def alices(log_path):
    write_log(log_path, 250)
    return log_path.read_bytes()


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_log_of_any_format_loads_and_the_one_before_is_kept(tab, path):
    before = tab.save()
    assert tab.load(path.read_bytes()).kind == "sound"
    assert tab.keeper.status().game == backups.standing(read_state(path))
    assert tab.save().startswith(path.read_bytes())
    assert tab.copies() == [before]


def test_a_backup_brings_the_settings_and_machines_and_drops_none_that_it_lacks(tab):
    tab.call("preferences", four_colour=True)
    bare = tab.save(with_stashes=True)
    tab.stashes |= {"machines.json": b"[]", "cache/any": b"large"}
    backup = tab.save(with_stashes=True)
    assert sorted(ZipFile(BytesIO(backup)).namelist()) == [
        "machines.json",
        "settings.json",
        "vp.log",
    ]

    other = Tab()
    other.load(backup)
    assert other.call("play")["preferences"]["four_colour"]
    assert other.save() == tab.save()
    other.load(bare)
    assert other.stashes["machines.json"] == b"[]"


def test_a_damaged_log_is_salvaged(tab, alices, log_path):
    verdict = tab.load(alices[:900] + b"#" + alices[901:])
    assert verdict.kind == "damaged"
    tab.play(1)
    log_path.write_bytes(tab.save())
    assert read_state(log_path).hands == 251


def test_the_app_opens_on_a_damaged_log_of_its_own_and_salvages_it(alices):
    broken = Tab()
    broken.folder.log.append(damaged := alices[:900] + b"#" + alices[901:])
    tab = Tab(broken)
    assert tab.call("play")["kind"] == "stopped"
    assert "damaged" in tab.keeper.status().failure
    tab.load(tab.save())
    assert "250 hands" in tab.keeper.status().game
    assert tab.copies() == [damaged]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no game"),
        (b"Dear diary\n", "not a vp log"),
        (zipped(other=b"text"), "holds no vp.log"),
        (zipped(vp=b"text")[:-9], "cannot be unzipped"),
        (zipped(vp=bytes(1_000_001)), "too large"),
        (bytes(1_000_001), "too large"),
    ],
    ids=range(6),
)
def test_any_other_file_is_refused_with_its_cause(data, cause, monkeypatch):
    monkeypatch.setattr(backups, "LARGEST_MEGABYTES", 1)
    verdict = examine(data)
    assert verdict.kind == "refused"
    assert cause in verdict.words[0]


@pytest.mark.parametrize("mishap", [TabClosed(), OSError(errno.ENOSPC, "full")], ids=repr)
def test_a_load_that_stops_at_any_write_leaves_one_whole_log(alices, mishap, monkeypatch):
    append, is_loaded, attempts = MemoryStorage.append, False, 0
    while not is_loaded:
        tab = Tab(name="Bo", machine="jacks")
        tab.play(2)
        before, writes = tab.save(), iter(range(attempts, -99, -1))

        def failing(storage, data, writes=writes):
            if next(writes) == 0:
                append(storage, data[: len(data) // 2])
                raise mishap
            append(storage, data)

        with monkeypatch.context() as patch, suppress(TabClosed, LogError):
            patch.setattr(MemoryStorage, "append", failing)
            tab.load(alices)
            is_loaded = True
        assert Tab(tab).save() == (alices if is_loaded else before)
        attempts += 1
    assert attempts > 3


def test_a_backup_is_due_between_hands_once_there_is_something_to_lose(tab):
    tab.play(FIRST_OFFER - 3)
    assert not tab.keeper.status().is_backup_due
    tab.play(1)
    assert Tab(tab).keeper.status().is_backup_due
    tab.save()
    tab.play(1)
    assert not Tab(tab).keeper.status().is_backup_due


def test_play_goes_on_when_the_coachs_worker_does_not_last(tab):
    for number in range(1, 9):
        tab.host.end(number, None)
        tab.play(1)
    assert "10 hands" in tab.keeper.status().game


def test_a_link_starts_only_a_new_log_and_a_bad_one_is_named(tab):
    assert "Bo has played 2 hands" in Tab(tab, name="Eve", seed="2").keeper.status().game
    for query in {"machine": "chess"}, {"seed": "x"}, {"bankroll": "-5"}, {"name": "x" * 999}:
        tab = Tab(**{"name": "Bo", "machine": "jacks"} | query)
        assert (query, tab.keeper.status().failure) == (query, "")
        assert "ignored" in tab.notices[0]
