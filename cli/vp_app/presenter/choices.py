"""What a player has chosen at one log, but has not yet played."""

from secrets import token_hex

from attrs import field, frozen

from vp_app.presenter.intents import DrillIntent, DrillOptions
from vp_app.presenter.updates import Accuracy, DrillUpdate
from vp_app.settings import Saved
from vp_app.text import Text
from vp_app.words.figures import Pace
from vp_engine.game.events import Drilled, Examined, GameChosen
from vp_engine.game.state import State
from vp_engine.poker.cards import Cards

CHOICES = "choices"
PROGRESS = "progress"
"""The stash that keeps what a log's player has learnt."""


def new_token() -> str:
    """Name a state. It is random, so that none outlives a restart by chance."""
    return token_hex(8)


@frozen
class Deal:
    """A drill's cards, and all else that its answer depends on but the machine."""

    bet: int
    cards: Cards
    carried: tuple[int, ...]
    roll: str | None


@frozen
class Run:
    """A run of drills, or a test: enough for any interpreter to carry on with it."""

    record: GameChosen
    options: DrillOptions
    turn: str = field(factory=new_token)
    deal: Deal | None = None
    held: tuple[int, ...] = ()
    is_answered: bool = False
    score: Accuracy = field(factory=Accuracy)
    cost: float = 0
    learnt: int = 0
    misses: tuple[Text, ...] = ()

    @property
    def progress(self) -> str:
        number, test = self.score.decisions + (not self.is_answered), self.options.test
        return f"Hand {number:,} of {test:,}" if test else f"Drill {number:,}"

    @property
    def can_wait(self) -> bool:
        """Whether it is an unfinished test. One with a seed starts again, to be repeatable."""
        return self.score.decisions < (self.options.test or 0) and self.options.seed is None

    def is_like(self, other: "Run") -> bool:
        return (self.record, self.options) == (other.record, other.options)


class Choices(Saved):
    """Kept beside the log. `held` and `bet` name the hand that they are for, and lapse with it."""

    name: str | None = None
    """The player of a log that has no game yet."""
    held: tuple[int, Cards, tuple[int, ...]] = 0, (), ()
    bet: tuple[int, str, int] = 0, "", 0
    without_fee: bool = False
    """Whether the player has left out the fee, on the machine in play."""
    next_game: GameChosen | None = None
    setup: dict[str, str] = {}
    lines: int = 1
    """The lines to go back to, after a feature that allows fewer."""
    machines: tuple[GameChosen, ...] = ()
    """Those played lately, and those on which something waits; the latest first."""
    tests: tuple[Run, ...] = ()


@frozen
class Attempt:
    """An intent in a run. With `catches_up`, any hands that it began without are read first."""

    run_so_far: Run
    intent: DrillIntent
    state: State
    pace: Pace
    catches_up: bool


@frozen
class Moved:
    """What comes of an attempt, once its `events` are saved."""

    run: Run
    update: DrillUpdate
    events: tuple[Drilled | Examined, ...]
    is_partial: bool
