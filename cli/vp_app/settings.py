"""The preferences that outlast a visit."""

from contextlib import suppress
from typing import Any, Literal, Self, get_args

import msgspec
from msgspec import Struct, structs

from vp_app.host import Stash
from vp_engine.poker.cards import Card

SETTINGS = "settings.json"
CoachMode = Literal["off", "after", "warn"]
COACH_MODES: tuple[CoachMode, ...] = get_args(CoachMode)
Level = Literal["simple", "basic", "perfect"]


class Saved(Struct, dict=True):
    """Fields that are kept in a stash. They are no part of a game, so no failure is fatal."""

    def __post_init__(self) -> None:
        self.stash: Stash | None = None
        self.failure = ""
        """Why they could not be saved, if they once could not."""

    @classmethod
    def load(cls, stash: Stash, *, afresh: bool = False) -> Self:
        """Read the fields, keeping each one that makes sense, or with `afresh` none."""
        saved = cls()
        with suppress(OSError, ValueError, RecursionError):
            text = "{}" if afresh else stash.read_bytes().decode("utf-8-sig")
            for name, value in msgspec.json.decode(text, type=dict[str, Any]).items():
                with suppress(ValueError, KeyError):
                    one = msgspec.convert({name: value}, cls, dec_hook=lambda _, card: Card(card))
                    setattr(saved, name, structs.asdict(one)[name])
        saved.stash = stash
        return saved

    def save(self) -> None:
        try:
            if self.stash:
                text = msgspec.json.format(msgspec.json.encode(self, enc_hook=str))
                self.stash.write_bytes(text + b"\n")
        except OSError as error:
            self.failure = error.strerror or "it was refused"


class Settings(Saved):
    """The player's preferences, which all their logs share."""

    coach: CoachMode = "off"
    sound: bool = True
    music: bool = False
    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    animations: bool = True
    silence: str = ""
    """Why there was no sound when the player was last told, so that they are told only once."""
    chart: Level = "simple"
    """The chart that the page shows first."""
    judge: Level = "simple"
    """What the page's drills are judged by, with a `tolerance` in coins."""
    tolerance: float = 0
    figures: dict[str, dict[str, str]] = {}
    """What was typed from each machine's glass for its feature."""

    def change(self, **values: object) -> None:
        """Set and remember these, but not any that a flag has set for this visit alone."""
        saved = self.load(self.stash) if self.stash else Settings()
        for name, value in values.items():
            setattr(self, name, value)
            setattr(saved, name, value)
        saved.save()
        self.failure = self.failure or saved.failure
