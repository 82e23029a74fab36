import numpy as np
import pytest

from vp_app.cues import Cue, Win
from vp_cli.sound.effects import effect
from vp_cli.sound.mixer import CEILING, MAX_VOICES, Mixer
from vp_cli.sound.synthesis import RATE


@pytest.fixture
def mixer():
    return Mixer()


def steady(level):
    return np.full(2 * RATE, level, np.float32)


def settled(mixer):
    return mixer.read(RATE // 4)[-1]


def test_an_effect_comes_out_unchanged_whatever_the_block_size(mixer):
    sound = effect(Cue.DEAL)
    mixer.play(sound)
    heard = np.concatenate([mixer.read(frames) for frames in (1, 777, 4096, RATE, 10)])
    assert heard.dtype == np.float32
    assert np.array_equal(heard[: len(sound)], sound)
    assert not heard[len(sound) :].any()


def test_effects_and_music_add_up(mixer):
    mixer.start_music(steady(0.01))
    mixer.play(steady(0.1))
    mixer.play(steady(0.2))
    assert settled(mixer) == pytest.approx(0.31)


def test_a_burst_of_one_effect_sounds_once(mixer):
    sound = steady(0.1)
    for _ in range(100):
        mixer.play(sound)
    assert settled(mixer) == pytest.approx(0.1)
    mixer.play(sound)
    assert settled(mixer) == pytest.approx(0.2)


def test_voices_are_bounded_and_a_solo_outlasts_fast_keys(mixer):
    mixer.play(steady(0.3), solo=True)
    for _ in range(100):
        mixer.play(steady(0.01))
        mixer.read(100)
    assert settled(mixer) == pytest.approx(0.3 + (MAX_VOICES - 1) * 0.01)


def test_a_solo_replaces_the_last_and_lowers_the_music_while_it_lasts(mixer):
    mixer.start_music(steady(0.1))
    mixer.play(steady(0.3), solo=True)
    assert settled(mixer) == pytest.approx(0.34)
    mixer.play(steady(0.2), solo=True)
    assert settled(mixer) == pytest.approx(0.24)
    mixer.read(2 * RATE)
    assert settled(mixer) == pytest.approx(0.1)


def test_everything_at_once_does_not_clip(mixer):
    for name in (*Cue, *Win):
        mixer.play(effect(name) * 4)
    assert 0.8 < np.abs(mixer.read(RATE)).max() <= CEILING + 1e-6


def test_hushing_fades_without_a_click(mixer):
    mixer.play(steady(0.3))
    mixer.start_music(steady(0.1))
    before = mixer.read(RATE)
    mixer.hush_effects()
    mixer.stop_music()
    heard = np.concatenate([before, *(mixer.read(500) for _ in range(20))])
    assert np.abs(np.diff(heard)).max() < 0.001
    assert heard[-1] == 0


def test_music_goes_round_without_losing_a_sample(mixer):
    loop = np.float32([0.1, 0.2, 0.3])
    mixer.start_music(loop)
    mixer.read(3 * RATE)
    assert np.array_equal(np.concatenate([mixer.read(4), mixer.read(5)]), np.tile(loop, 3))


def test_music_carries_on_from_where_it_stopped(mixer):
    loop = np.linspace(0, 0.5, 5 * RATE, dtype=np.float32)
    mixer.start_music(loop)
    mixer.read(RATE)
    mixer.stop_music()
    mixer.read(RATE)
    assert not mixer.read(RATE).any()
    mixer.start_music(loop)
    assert mixer.read(RATE)[-1] == loop[3 * RATE - 1]
