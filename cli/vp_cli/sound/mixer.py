"""Mixing effects and music into one stream, with no clicks and no clipping."""

from threading import Lock

import numpy as np
from attrs import define

from vp_cli.sound.synthesis import Samples, frames_in

MAX_VOICES = 6
CEILING = 0.9
_REPEAT_GAP = frames_in(0.03)
_EFFECT_FADE = frames_in(0.04)
_MUSIC_FADE = frames_in(0.15)
_MUSIC_UNDER_SOLO = 0.4


@define(eq=False)
class _Voice:
    """A sound in progress, whose gain glides to its target."""

    sound: Samples
    fade: int
    solo: bool = False
    position: int = 0
    gain: float = 1
    target: float = 1

    @property
    def silent(self) -> bool:
        return self.gain == self.target == 0

    @property
    def left(self) -> int:
        return len(self.sound) - self.position

    def read(self, frames: int) -> Samples:
        """Give the next samples, going round to the start if the sound runs out."""
        steps = np.arange(frames)
        reach = (steps + 1) / self.fade
        gains = np.clip(self.target, self.gain - reach, self.gain + reach)
        block: Samples = self.sound[(self.position + steps) % len(self.sound)]
        block *= gains
        self.position += frames
        self.gain = float(gains[-1])
        return block


class Mixer:
    """The sum of all that is playing. One thread may read while another plays."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._effects: list[_Voice] = []
        self._music: _Voice | None = None
        self._music_on = False

    def play(self, sound: Samples, *, solo: bool = False) -> None:
        """Start an effect, fading the oldest if too many are sounding.

        A solo takes over from the solo before it, and the music drops while it lasts.
        """
        with self._lock:
            live = [voice for voice in self._effects if voice.target]
            # Copies that start together would only be one sound, louder.
            if any(voice.sound is sound and voice.position < _REPEAT_GAP for voice in live):
                return
            displaced = [voice for voice in live if solo and voice.solo]
            if not displaced and len(live) >= MAX_VOICES:
                displaced = [next(voice for voice in live if not voice.solo)]
            self._fade_out(displaced)
            self._effects.append(_Voice(sound, _EFFECT_FADE, solo))

    def hush_effects(self) -> None:
        with self._lock:
            self._fade_out(self._effects)

    def start_music(self, loop: Samples) -> None:
        """Fade a loop in, from where it stopped if it has played before."""
        with self._lock:
            if not self._music or self._music.sound is not loop:
                self._music = _Voice(loop, _MUSIC_FADE, gain=0)
            self._music_on = True

    def stop_music(self) -> None:
        with self._lock:
            self._music_on = False

    def read(self, frames: int) -> Samples:
        """Give the next samples of the mix, which never pass `CEILING`."""
        mix = np.zeros(frames, np.float32)
        with self._lock:
            if self._music:
                self._music.target = self._music_level()
                if not self._music.silent:
                    mix += self._music.read(frames)
            for voice in self._effects:
                block = voice.read(min(frames, voice.left))
                mix[: len(block)] += block
            self._effects = [voice for voice in self._effects if voice.left and not voice.silent]
        return _limited(mix)

    def _music_level(self) -> float:
        if not self._music_on:
            return 0
        return _MUSIC_UNDER_SOLO if any(voice.solo for voice in self._effects) else 1

    def _fade_out(self, voices: list[_Voice]) -> None:
        for voice in voices:
            voice.target = 0
        # One that has not been heard yet needs no fade.
        self._effects = [voice for voice in self._effects if voice.target or voice.position]


def _limited(mix: Samples) -> Samples:
    """Round off peaks above two thirds of the ceiling, and leave the rest untouched."""
    room = CEILING / 3
    clean = mix.clip(room - CEILING, CEILING - room)
    limited: Samples = clean + room * np.tanh((mix - clean) / room)
    return limited
