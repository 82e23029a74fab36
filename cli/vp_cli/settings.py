"""The player's folder: the default log, and the preferences that outlast a sitting."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from vp_engine.errors import LogError

CoachMode = Literal["off", "after", "warn"]
COACH_MODES: tuple[CoachMode, ...] = get_args(CoachMode)


def home() -> Path:
    """Return the folder for the default log and the settings."""
    if chosen := os.environ.get("VP_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's version raises for ~nobody)
    import platformdirs

    return platformdirs.user_data_path("vp", appauthor=False)


def default_log() -> Path:
    """Return the log that is used when none is named, after making its folder."""
    try:
        home().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LogError(
            f"the folder {home()} cannot be made ({error.strerror}); set VP_HOME, or use --log"
        ) from error
    return home() / "vp.log"


class Settings(msgspec.Struct):
    """Preferences. They are no part of a game, so a bad or unwritable file is never fatal."""

    coach: CoachMode = "off"
    sound: bool = True
    music: bool = False
    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    animations: bool = True

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings, keeping each one that makes sense."""
        settings = cls()
        with suppress(OSError, ValueError, RecursionError):
            text = _path().read_text(encoding="utf-8-sig")
            for name, value in msgspec.json.decode(text, type=dict[str, Any]).items():
                with suppress(msgspec.ValidationError):
                    settings = msgspec.convert(msgspec.to_builtins(settings) | {name: value}, cls)
        return settings

    def change(self, **values: object) -> None:
        """Set and remember these, but not any that a flag has set for this sitting alone."""
        saved = self.load()
        for name, value in values.items():
            setattr(self, name, value)
            setattr(saved, name, value)
        draft = _path().with_suffix(f".{os.getpid()}.tmp")
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(saved)) + b"\n")
            draft.replace(_path())


def _path() -> Path:
    return home() / "settings.json"
