"""The sounds of play, by name. Each front end has its own way to make them."""

from enum import StrEnum, auto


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
    DICE = auto()
    MULTIPLIER = auto()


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
