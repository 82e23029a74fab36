"""The table's end of the sound: it starts the sound process and passes messages to it."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import time
from typing import IO

from vp_app.cues import Cue, Win
from vp_cli.sound.messages import Failure, Message, Switch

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

    def __init__(self, effects: bool, music: bool, on_silence: Callable[[str], None]) -> None:
        self._on_silence = on_silence
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        self._effects = self._music = self._started = self._closed = False
        self.effects = effects
        self.music = music

    @property
    def effects(self) -> bool:
        """Whether effects play. Turning them off also fades those that are sounding."""
        return self._effects

    @effects.setter
    def effects(self, on: bool) -> None:
        if on:
            self._start()
        elif self._effects:
            self._send(Switch.HUSH_EFFECTS)
        self._effects = on

    @property
    def music(self) -> bool:
        """Whether the tune plays. It fades in and out, and carries on from where it was."""
        return self._music

    @music.setter
    def music(self, on: bool) -> None:
        if on:
            self._start()
        if on != self._music:
            self._send(Switch.MUSIC_ON if on else Switch.MUSIC_OFF)
        self._music = on

    def play(self, effect: Cue | Win) -> None:
        if self._effects:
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
