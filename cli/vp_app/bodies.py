"""The bodies of the page's requests and replies, as `api.App` takes and gives them."""

from typing import Literal

from attrs import field, frozen

from vp_app.presenter.display import Display
from vp_app.presenter.intents import (
    DrillIntent,
    DrillOptions,
    Intent,
    Refresh,
)
from vp_app.presenter.updates import DrillUpdate, Offer, Update
from vp_app.questions.parameters import Parameter
from vp_app.settings import CoachMode, Level


@frozen
class Failure:
    """Why a request did nothing. After `stopped`, none will."""

    kind: Literal["refused", "stale", "stopped"]
    message: str
    parameter: str = ""
    """The field of a question's form that is at fault, if one is."""


@frozen
class Working:
    """The reply needs a job. Ask the route `job` until it comes, or `cancel`."""

    job: str
    progress: float | None = None


@frozen
class Nothing:
    """The body of a request, or the reply, that has nothing to say."""


@frozen
class Poll:
    """Ask for the state of play, unless its `number` is the one `seen`."""

    seen: str = ""


@frozen
class Move:
    """An intent, and the `turn` that was on show when the player made it."""

    turn: str
    intent: Intent


@frozen
class Preferences:
    """The settings that the page has a use for."""

    sound: bool
    four_colour: bool
    animations: bool
    coach: CoachMode
    chart: Level
    judge: Level
    tolerance: float


@frozen
class ChangePreferences:
    """Those to change."""

    sound: bool | None = None
    four_colour: bool | None = None
    animations: bool | None = None
    coach: CoachMode | None = None
    chart: Level | None = None
    judge: Level | None = None
    tolerance: float | None = None


@frozen
class WaitingTest:
    """An unfinished test. Opening drills with its machine and options carries on with it."""

    machine: str
    title: str
    options: DrillOptions
    progress: str


@frozen
class PlayReply:
    """`number` changes whenever anything here does, and `turn` only when something else is due."""

    number: str
    turn: str
    update: Update
    """Its view is in `display`."""
    display: Display | None
    preferences: Preferences
    tests: tuple[WaitingTest, ...]


@frozen
class OfGame:
    """Names a game."""

    variant: str


@frozen
class OfMachines:
    """Names some machines."""

    machines: tuple[str, ...]


@frozen
class ChangeSetup:
    """Start again from a machine, if one is named, and then set some groups and fields."""

    machine: str = ""
    change: dict[str, str] = field(factory=dict)


@frozen
class DrillRequest:
    """A machine, by default the one in play, and options name a run. `Refresh` opens it."""

    machine: str = ""
    options: DrillOptions = field(factory=DrillOptions)
    turn: str = ""
    intent: DrillIntent = field(factory=Refresh)


@frozen
class DrillReply:
    """The next intent must name this `turn`."""

    turn: str
    update: DrillUpdate
    display: Display


@frozen
class Ask:
    """A question's name and its form, as typed. No machine is the one in play."""

    name: str
    values: dict[str, str] = field(factory=dict)
    machine: str = ""


@frozen
class Listed:
    """A question, as the page's menu lists it."""

    name: str
    heading: str
    title: str
    summary: str
    in_menu: bool
    in_planner: bool


@frozen
class Shown:
    """A machine as a list shows it: by the player's name for it, if it has one."""

    offer: Offer
    terms: str = ""


@frozen
class Kept:
    """One of the player's own machines, and what its form holds."""

    shown: Shown
    machine: str
    values: dict[str, str]


@frozen
class OwnList:
    """The player's own machines, or the `trouble` with their list."""

    machines: list[Kept]
    trouble: str = ""
    is_damaged: bool = False


@frozen
class OfMachine:
    """Names a machine. None is the one in play."""

    machine: str = ""


@frozen
class OwnForm:
    """The fields that keep a machine."""

    machine: str
    parameters: list[Parameter]


@frozen
class Keeping:
    """A machine and its form, to take the place of any that `was` so named."""

    machine: str
    values: dict[str, str] = field(factory=dict)
    was: str = ""


@frozen
class OfName:
    """Names one of the player's own machines."""

    name: str


@frozen
class OfText:
    """A machine's name or pays, as typed."""

    text: str
