"""What the table and the sound process tell each other: timed words, and an exit status."""

from enum import IntEnum, StrEnum, auto


class Cue(StrEnum):
    """A moment of play that has a sound."""

    DEAL = auto()
    HOLD = auto()
    RELEASE = auto()
    DRAW = auto()
    BET = auto()
    LOSS = auto()
    EVEN = auto()
    REFUSE = auto()


class Win(StrEnum):
    """A size of prize that has a sound, smallest first."""

    SMALL = auto()
    FAIR = auto()
    GOOD = auto()
    BIG = auto()
    HUGE = auto()
    ROYAL = auto()

    @classmethod
    def paying(cls, multiple: float) -> "Win":
        """Size up a payout of `multiple` times the stake."""
        return next((win for win, least in _LEAST_MULTIPLES if multiple >= least), cls.SMALL)


_LEAST_MULTIPLES = ((Win.ROYAL, 250), (Win.HUGE, 50), (Win.BIG, 15), (Win.GOOD, 6), (Win.FAIR, 3))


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
