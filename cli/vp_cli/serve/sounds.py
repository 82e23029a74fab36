"""The terminal table's sound effects, as files for the page."""

import io
import wave

from vp_cli.sound.effects import effect
from vp_cli.sound.messages import Cue, Win
from vp_cli.sound.synthesis import RATE

EFFECTS: dict[str, Cue | Win] = {name.value: name for name in (*Cue, *Win)}

_LOUDEST = 2**15 - 1
_THINNING = 2
"""No effect is high enough to need every sample, and a phone has half as much to fetch."""


def sound_file(name: Cue | Win) -> bytes:
    """Render an effect as WAV."""
    samples = effect(name)[::_THINNING].clip(-1, 1) * _LOUDEST
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE // _THINNING, 0, "NONE", ""))
        sound.writeframes(samples.astype("int16").tobytes())
    return file.getvalue()
