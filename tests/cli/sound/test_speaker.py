"""The speaker with a real sound process, which is never let near a real device."""

import subprocess
import sys
import threading
from queue import SimpleQueue
from time import monotonic, sleep

import numpy as np
import pytest

from vp_app.cues import Cue, Win
from vp_cli.sound import speaker
from vp_cli.sound.effects import effect
from vp_cli.sound.speaker import Speaker

PATIENCE = 60

NULL_BACKEND_ON_TAPE = """
import miniaudio
from vp_cli.sound import device, effects, mixer, tune
device._BACKENDS = [miniaudio.Backend.NULL]
process._STALE_SECONDS = float("inf")
tape, read = open("tape", "wb", buffering=0), mixer.Mixer.read
def record(self, frames):
    block = read(self, frames)
    tape.write(block.tobytes())
    return block
mixer.Mixer.read = record
"""
NOISY_AND_NO_DEVICE = """
import miniaudio
def refuse(self, backends, **_):
    os.write(1, b"noise"), os.write(2, b"ALSA lib: noise")
    assert backends and miniaudio.Backend.NULL not in backends
    raise miniaudio.MiniaudioError
miniaudio.PlaybackDevice.__init__ = refuse
"""
UNPLUGGED = """
import types
from vp_cli.sound import device
device.start_device = lambda read: types.SimpleNamespace(running=False)
"""
STUCK_DRIVER = """
import time
from vp_cli.sound import device
device.start_device = lambda read: time.sleep(600)
"""


def command_after(setup):
    script = f"import os, sys\nfrom vp_cli.sound import process\n{setup}\nprocess.main()"
    return (sys.executable, "-c", script)


def wait_until(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline
        sleep(0.02)


def all_stopped():
    return not any(thread.name.startswith("sound") for thread in threading.enumerate())


@pytest.fixture
def said():
    return SimpleQueue()


@pytest.fixture
def start(monkeypatch, tmp_path, said):
    """Build a speaker whose process runs `setup` first, and see that it ends cleanly."""
    monkeypatch.chdir(tmp_path)
    speakers = []

    def build(setup, *, effects=True):
        monkeypatch.setattr(speaker, "_COMMAND", command_after(setup))
        speakers.append(Speaker(said.put))
        speakers[-1].switch(effects=effects, music=False)
        return speakers[-1]

    yield build
    for built in speakers:
        built.close()
    wait_until(all_stopped)
    assert said.empty()


@pytest.fixture
def tape(tmp_path):
    path = tmp_path / "tape"
    path.touch()
    return lambda: np.fromfile(path, np.float32)


def holds(tape, sound):
    # Adding zero turns -0.0 into 0.0, as mixing does.
    return (sound + 0).tobytes() in tape.tobytes()


def test_effects_reach_the_null_backend_sample_for_sample(start, tape):
    sound = start(NULL_BACKEND_ON_TAPE)
    sound.play(Cue.HOLD)
    wait_until(lambda: holds(tape(), effect(Cue.HOLD)))
    sound.play(Win.FAIR)
    wait_until(lambda: holds(tape(), effect(Win.FAIR)))


def test_effects_that_are_off_are_not_played(start, tape):
    sound = start(NULL_BACKEND_ON_TAPE)
    sound.switch(effects=False, music=False)
    sound.play(Cue.DEAL)
    sound.play(Win.ROYAL)
    sound.switch(effects=True, music=False)
    sound.play(Cue.BET)
    wait_until(lambda: holds(tape(), effect(Cue.BET)))
    assert np.count_nonzero(tape()) == np.count_nonzero(effect(Cue.BET))


def test_music_starts_and_stops(start, tape):
    sound = start(NULL_BACKEND_ON_TAPE, effects=False)
    sound.switch(effects=sound.effects, music=True)
    wait_until(lambda: tape().any())
    sound.switch(effects=False, music=False)
    wait_until(lambda: not tape()[-2000:].any())
    assert (sound.effects, sound.music) == (False, False)


def test_an_effect_that_waited_too_long_is_dropped(start, tape):
    sound = start(NULL_BACKEND_ON_TAPE + "process._STALE_SECONDS = 0")
    sound.play(Win.ROYAL)
    sound.switch(effects=sound.effects, music=True)
    wait_until(lambda: np.count_nonzero(tape()) > 10_000)
    assert np.abs(tape()).max() < 0.1


def test_nothing_starts_while_both_are_off_or_after_closing(start):
    sound = start(STUCK_DRIVER, effects=False)
    sound.play(Cue.DEAL)
    sound.close()
    sound.switch(effects=sound.effects, music=True)
    assert all_stopped()


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (NOISY_AND_NO_DEVICE, "no audio device was found"),
        (UNPLUGGED, "no audio device was found"),
        ("sys.modules['miniaudio'] = None", "the audio library would not load"),
        ("raise RuntimeError", "the audio stopped working"),
    ],
    ids=["no device", "unplugged", "no library", "crash"],
)
def test_silence_is_explained_once_and_leaves_the_screen_clean(start, said, capfd, setup, reason):
    sound = start(setup)
    assert said.get(timeout=PATIENCE) == f"No sound: {reason}."
    sound.play(Cue.DEAL)
    sound.switch(effects=sound.effects, music=True)
    wait_until(all_stopped)
    assert capfd.readouterr() == ("", "")


def test_a_process_that_cannot_start_is_explained(monkeypatch, tmp_path, said):
    monkeypatch.setattr(speaker, "_COMMAND", (tmp_path / "no-python",))
    Speaker(said.put).switch(effects=True, music=True)
    assert said.get(timeout=PATIENCE).startswith("No sound")


def test_a_stuck_driver_holds_up_neither_keys_nor_closing(start):
    sound = start(STUCK_DRIVER)
    for _ in range(30_000):  # more than a pipe holds
        sound.play(Cue.DEAL)
    sound.close()
    wait_until(all_stopped)


def test_the_table_imports_nothing_heavy_and_may_exit_without_closing():
    script = f"""
import sys
from vp_app.cues import Cue
from vp_cli.sound import speaker
speaker._COMMAND = {command_after(STUCK_DRIVER)!r}
sound = speaker.Speaker(print)
sound.switch(effects=True, music=True)
sound.play(Cue.DEAL)
print({{"numpy", "miniaudio"}} & sys.modules.keys())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=PATIENCE, check=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"set()", b"")
