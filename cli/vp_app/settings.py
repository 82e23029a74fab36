"""The player's folder: the default log, and the preferences that outlast a visit."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
import platformdirs
from attrs import asdict, define

from vp_engine.errors import LogError
from vp_engine.log.files import make_folder

CoachMode = Literal["off", "after", "warn"]
COACH_MODES: tuple[CoachMode, ...] = get_args(CoachMode)
_LONGEST_FILE = 64 * 1024


def home() -> Path:
    """Return the folder for the default log and the settings."""
    if chosen := os.environ.get("VP_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's version raises for ~nobody)
    # The XDG specification says to ignore a relative path.
    if not Path(os.environ.get("XDG_DATA_HOME", "")).is_absolute():
        os.environ.pop("XDG_DATA_HOME", None)
    with suppress(RuntimeError):
        if (folder := platformdirs.user_data_path("vp", appauthor=False)).is_absolute():
            return folder
    raise LogError("there is no home folder to keep your game in; set VP_HOME, or name a log")


def default_log(*, create: bool = False) -> Path:
    """Return the log that is used when none is named. With `create`, make its folder first."""
    folder = home()
    try:
        if create:
            make_folder(folder)
    except OSError as error:
        raise LogError(
            f"the folder {folder} cannot be made ({error.strerror}); set VP_HOME, or name a log"
        ) from error
    return folder / "vp.log"


@define
class Settings:
    """Preferences. They are no part of a game, so a bad or unwritable file is never fatal."""

    coach: CoachMode = "off"
    sound: bool = True
    music: bool = False
    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    animations: bool = True
    silence: str = ""
    """Why there was no sound when the player was last told, so that they are told only once."""

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings, keeping each one that makes sense."""
        settings = cls()
        with suppress(LogError, OSError, ValueError, RecursionError):
            with _path().open(encoding="utf-8-sig") as file:
                text = file.read(_LONGEST_FILE)
            for name, value in msgspec.json.decode(text, type=dict[str, Any]).items():
                with suppress(msgspec.ValidationError):
                    settings = msgspec.convert(asdict(settings) | {name: value}, cls)
        return settings

    def change(self, **values: object) -> None:
        """Set and remember these, but not any that a flag has set for this visit alone."""
        saved = self.load()
        for name, value in values.items():
            setattr(self, name, value)
            setattr(saved, name, value)
        with suppress(LogError, OSError):
            make_folder(home())
            draft = _path().with_suffix(f".{os.getpid()}.tmp")
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(saved)) + b"\n")
            draft.replace(_path())


def _path() -> Path:
    return home() / "settings.json"
