import math
from itertools import pairwise

import numpy as np
import pytest

from vp_app.cues import Cue, Win
from vp_cli.sound.effects import effect
from vp_cli.sound.speaker import MESSAGES, Switch
from vp_cli.sound.synthesis import CHIME, HORN, RATE, WOOD, arrange, looped, note
from vp_cli.sound.tune import tune


def pitch_of(sound):
    """A transform one second long has a bin for each hertz."""
    return np.abs(np.fft.rfft(sound, RATE)).argmax()


def loudness(sound):
    return np.sqrt(np.mean(sound**2))


def largest_jump(sound):
    """A click is a jump. Repeated differences flatten tones, and magnify a jump by a binomial."""
    return np.abs(np.diff(sound, 12)).max() / math.comb(11, 5)


@pytest.mark.parametrize("instrument", [WOOD, CHIME, HORN])
@pytest.mark.parametrize(("pitch", "expected"), [("A4", 440), ("C4", 261.6), ("G5", 784)])
def test_a_note_has_its_length_pitch_and_level(instrument, pitch, expected):
    sound = note(instrument, pitch, 0.5, level=0.25)
    assert len(sound) == RATE // 2
    assert pitch_of(sound) == pytest.approx(expected, abs=1)
    assert np.abs(sound).max() == pytest.approx(0.25)


def test_a_note_cut_short_counts_as_a_click():
    sound = note(CHIME, "A4", 0.5, level=0.1)
    sound[sound.argmax() + 1 :] = 0
    assert largest_jump(sound) == pytest.approx(0.1, rel=0.05)


def test_arranged_sounds_add_up_at_their_times():
    sound = np.ones(3, np.float32)
    assert list(arrange([(0, sound)], [(2 / RATE, sound)])) == [1, 1, 2, 1, 1]


def test_a_loop_carries_its_tail_over_its_start():
    assert list(looped(np.float32([1, 2, 3, 10]), 3 / RATE)) == [11, 2, 3]


@pytest.mark.parametrize("name", [*Cue, *Win])
def test_an_effect_is_audible_modest_and_eased_at_both_ends(name):
    sound = effect(name)
    assert sound.dtype == np.float32
    assert 0.05 < np.abs(sound).max() < 0.5
    assert sound[0] == sound[-1] == 0
    assert np.abs(sound[:10]).max() < 0.002
    assert np.abs(sound[-10:]).max() < 0.002


@pytest.mark.parametrize("name", sorted({*Cue, *Win} - {Cue.DEAL, Cue.DRAW}))
def test_a_tuned_effect_has_no_click_inside(name):
    assert largest_jump(effect(name)) < 0.001


@pytest.mark.parametrize("cue", Cue)
def test_an_everyday_cue_is_short(cue):
    assert 0.1 < len(effect(cue)) / RATE < 0.4


def test_a_release_is_a_fourth_below_a_hold():
    assert pitch_of(effect(Cue.HOLD)) == pytest.approx(784, abs=1)
    assert pitch_of(effect(Cue.RELEASE)) == pytest.approx(587, abs=1)


def test_a_loss_falls_and_a_win_rises():
    def change(sound):
        return pitch_of(sound[-RATE // 10 :]) - pitch_of(sound[: RATE // 20])

    assert change(effect(Cue.LOSS)) < -50
    assert change(effect(Win.SMALL)) > 50


def test_wins_grow_with_the_prize():
    sounds = [effect(Win.paying(multiple)) for multiple in (2, 4, 9, 25, 50, 800)]
    for lesser, greater in pairwise(sounds):
        assert len(lesser) < len(greater)
        assert np.sum(lesser**2) < np.sum(greater**2)


@pytest.mark.parametrize(
    ("multiple", "win"),
    [(249.9, Win.HUGE), (250, Win.ROYAL), (math.inf, Win.ROYAL), (math.nan, Win.SMALL)],
)
def test_the_fanfare_starts_at_250_times(multiple, win):
    assert Win.paying(multiple) is win


def test_every_message_has_its_own_word():
    assert len(MESSAGES) == len(Cue) + len(Win) + len(Switch)


def test_the_tune_is_long_and_sits_under_every_effect():
    assert len(tune()) == 96 * RATE
    assert 0.005 < loudness(tune()) < min(loudness(effect(name)) for name in (*Cue, *Win)) / 2


def test_the_tune_has_no_click_or_gap_even_at_the_seam():
    seam_inside = np.roll(tune(), RATE)
    assert largest_jump(seam_inside) < 0.0001
    assert np.abs(seam_inside).reshape(-1, RATE // 4).max(axis=1).min() > 0.001
