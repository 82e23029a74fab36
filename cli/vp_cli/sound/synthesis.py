"""Instruments, and the means to arrange their notes. Every sound starts and ends at zero."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

RATE = 44_100
"""Samples a second, in one channel."""

Samples = NDArray[np.float32]
Placed = tuple[float, Samples]
"""A sound, after the second at which it starts."""

_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


@frozen
class Instrument:
    """A sum of sine waves. Times are in seconds."""

    partials: tuple[tuple[float, float], ...]
    """The multiple of the pitch, and the strength, of each wave."""
    attack: float
    decay: float
    """How long the fundamental takes to fall to 1/e. Higher partials die sooner."""


WOOD = Instrument(((1, 1), (2, 0.12), (4, 0.12)), attack=0.004, decay=0.06)
CHIME = Instrument(((1, 1), (2, 0.25), (3, 0.06), (4, 0.08)), attack=0.006, decay=0.35)
KEYS = Instrument(((1, 1), (2, 0.3), (3, 0.1), (4, 0.03)), attack=0.015, decay=0.9)
BASS = Instrument(((1, 1), (2, 0.45), (3, 0.15)), attack=0.02, decay=0.8)
HORN = Instrument(
    ((1, 1), (2, 0.6), (3, 0.4), (4, 0.22), (5, 0.12), (6, 0.06)), attack=0.03, decay=1.8
)


def frames_in(seconds: float) -> int:
    """Count the samples in a span of time."""
    return round(seconds * RATE)


def hertz(pitch: str) -> float:
    """Give the frequency of a natural note such as "A4"."""
    letter, octave = pitch[0], pitch[1:]
    return 440 * 2 ** (int(octave) - 4 + _SEMITONES_FROM_A[letter] / 12)


def note(instrument: Instrument, pitch: str, seconds: float, level: float) -> Samples:
    """Play one note, whose peak is `level`."""
    return _full_note(instrument, pitch, seconds) * np.float32(level)


def run(
    instrument: Instrument, pitches: str, *, step: float, ring: float, level: float, at: float = 0
) -> Iterator[Placed]:
    """Play notes `step` seconds apart, each lasting `ring`. A step of 0 makes a chord."""
    for index, pitch in enumerate(pitches.split()):
        yield at + index * step, note(instrument, pitch, ring, level)


def swish(centre: float, seconds: float, level: float) -> Samples:
    """Make a puff of noise around `centre` hertz, like a card sliding on felt."""
    frames = frames_in(seconds)
    octaves_off = np.log2(np.fft.rfftfreq(frames, 1 / RATE).clip(min=1) / centre)
    phases = np.random.default_rng(round(centre)).uniform(0, 2 * np.pi, len(octaves_off))
    noise = np.fft.irfft(np.exp(-(octaves_off**2) + 1j * phases), frames).astype(np.float32)
    return _shaped(noise, attack=seconds / 6, release=seconds * 5 / 6) * np.float32(level)


def arrange(*parts: Iterable[Placed]) -> Samples:
    """Add sounds together, each at its own time."""
    sounds = [(frames_in(at), sound) for part in parts for at, sound in part]
    mix = np.zeros(max(start + len(sound) for start, sound in sounds), np.float32)
    for start, sound in sounds:
        mix[start : start + len(sound)] += sound
    return mix


def looped(sound: Samples, seconds: float) -> Samples:
    """Make a seamless loop: whatever rings on past `seconds` is heard over the beginning."""
    frames = frames_in(seconds)
    loop = np.zeros(frames, np.float32)
    for start in range(0, len(sound), frames):
        lap = sound[start : start + frames]
        loop[: len(lap)] += lap
    return loop


@cache
def _full_note(instrument: Instrument, pitch: str, seconds: float) -> Samples:
    time = np.arange(frames_in(seconds), dtype=np.float32) / RATE
    wave = np.zeros(len(time), np.float32)
    for multiple, strength in instrument.partials:
        fading = np.exp(time * -(multiple**0.7 / instrument.decay))
        wave += strength * fading * np.sin(time * (2 * np.pi * multiple * hertz(pitch)))
    return _shaped(wave, instrument.attack, release=seconds / 3)


def _shaped(wave: Samples, attack: float, release: float) -> Samples:
    """Ease a wave in and out, and bring its peak to 1."""
    rise, fall = _ease(attack), _ease(release)[::-1]
    wave[: len(rise)] *= rise
    wave[-len(fall) :] *= fall
    wave /= np.abs(wave).max()
    return wave


def _ease(seconds: float) -> Samples:
    return np.sin(np.linspace(0, np.pi / 2, frames_in(seconds), dtype=np.float32)) ** 2
