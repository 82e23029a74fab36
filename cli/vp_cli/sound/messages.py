"""What full screen and the sound process tell each other: timed words, and an exit status."""

from enum import IntEnum, StrEnum, auto

from vp_app.cues import Cue, Win


class Switch(StrEnum):
    """A change to what is playing."""

    MUSIC_ON = auto()
    MUSIC_OFF = auto()
    HUSH_EFFECTS = auto()


class Failure(IntEnum):
    """Why the sound process gave up. Python itself exits with 1 and 2."""

    NO_LIBRARY = 3
    NO_DEVICE = 4


Message = Cue | Win | Switch
MESSAGES: dict[str, Message] = {message.value: message for message in (*Cue, *Win, *Switch)}
