"""The table's end of the sound: it starts the sound process, and sends it timed words."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum, StrEnum, auto
from queue import SimpleQueue
from threading import Thread
from time import time
from typing import IO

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

# -P keeps a stray numpy.py in the player's folder from being imported.
_COMMAND = (sys.executable, "-P", "-m", "vp_cli.sound.process")
_REASONS: dict[int | None, str] = {
    Failure.NO_LIBRARY: "No sound: the audio library would not load.",
    Failure.NO_DEVICE: "No sound: no audio device was found.",
}
_OTHER_REASON = "No sound: the audio stopped working."


class Speaker:
    """Plays effects and music. Every call returns at once, and none raises.

    Nothing starts until effects or music are on. If sound then proves impossible, `on_silence` gets
    one sentence that says why: once, and on a background thread.
    """

    def __init__(self, on_silence: Callable[[str], None]) -> None:
        self._on_silence = on_silence
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        self.effects = self.music = self._started = self._closed = False

    def switch(self, *, effects: bool, music: bool) -> None:
        """Whatever is turned off fades out. The tune fades in again from where it was."""
        if effects or music:
            self._start()
        if self.effects and not effects:
            self._send(Switch.HUSH_EFFECTS)
        if music != self.music:
            self._send(Switch.MUSIC_ON if music else Switch.MUSIC_OFF)
        self.effects, self.music = effects, music

    def play(self, effect: Cue | Win) -> None:
        if self.effects:
            self._send(effect)

    def close(self) -> None:
        """Fade out for good. The sound process also ends by itself when this one does."""
        self._closed = True
        self._outbox.put(None)

    def _send(self, message: Message) -> None:
        if not self._closed:
            self._outbox.put(message)

    def _start(self) -> None:
        if not (self._started or self._closed):
            self._started = True
            Thread(target=self._supervise, name="sound", daemon=True).start()

    def _supervise(self) -> None:
        status = None
        with suppress(OSError):
            status = self._run_process()
        if not self._closed:
            self.close()
            # The table may be closing just now, and a traceback would land on its screen.
            with suppress(Exception):
                self._on_silence(_REASONS.get(status, _OTHER_REASON))

    def _run_process(self) -> int:
        process = subprocess.Popen(
            _COMMAND,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        Thread(target=self._forward, args=[process.stdin], name="sound pipe", daemon=True).start()
        return process.wait()

    def _forward(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while message := self._outbox.get():
                pipe.write(f"{message} {time()}\n".encode())
