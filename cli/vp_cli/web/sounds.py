"""The terminal table's sound effects, as files for the page."""

import io
import wave

from vp_cli.sound.effects import effect
from vp_cli.sound.messages import Cue, Win
from vp_cli.sound.synthesis import RATE

EFFECTS: dict[str, Cue | Win] = {name.value: name for name in (*Cue, *Win)}

_LOUDEST = 2**15 - 1


def sound_file(name: Cue | Win) -> bytes:
    """Render an effect as WAV."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes((effect(name).clip(-1, 1) * _LOUDEST).astype("int16").tobytes())
    return file.getvalue()
