"""The sound process: it plays the messages on its standard input, and ends when that does."""

import os
import sys
import traceback
from queue import Empty, SimpleQueue
from threading import Thread
from time import sleep, time
from typing import NoReturn, TextIO

from vp_app.cues import Cue, Win
from vp_cli.sound.effects import effect
from vp_cli.sound.mixer import Mixer
from vp_cli.sound.speaker import MESSAGES, Failure, Message, Switch
from vp_cli.sound.tune import tune

_STALE_SECONDS = 0.3
"""An effect that has waited this long, as it may at start-up, no longer matches the screen."""
_FADE_OUT_SECONDS = 0.25
_DEVICE_CHECK_SECONDS = 0.5

Inbox = SimpleQueue[tuple[Message, float]]


def main() -> NoReturn:
    """Play until standard input ends, or exit with a `Failure`."""
    inbox: Inbox = SimpleQueue()
    Thread(target=_listen, args=[_take_input(), inbox], daemon=True).start()
    # Here and in _listen, os._exit skips the clean-up on which a stuck driver could hang.
    try:
        os._exit(_play(inbox))
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _take_input() -> TextIO:
    """Move standard input to a descriptor that no library knows of.

    On Windows a library that is loading looks at standard input, and so hangs for as long as
    another thread waits to read it.
    """
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return pipe


def _listen(pipe: TextIO, inbox: Inbox) -> NoReturn:
    for word, sent in map(str.split, pipe):
        inbox.put((MESSAGES[word], float(sent)))
    for switch in (Switch.HUSH_EFFECTS, Switch.MUSIC_OFF):
        inbox.put((switch, time()))
    sleep(_FADE_OUT_SECONDS)
    os._exit(0)


def _play(inbox: Inbox) -> Failure:
    try:
        from vp_cli.sound.device import start_device  # The audio library may fail to load.
    except (ImportError, OSError):
        return Failure.NO_LIBRARY

    mixer = Mixer()
    device = start_device(mixer.read)
    while device and device.running:
        try:
            message, sent = inbox.get(timeout=_DEVICE_CHECK_SECONDS)
        except Empty:
            continue
        if isinstance(message, Switch) or time() - sent < _STALE_SECONDS:
            _obey(message, mixer)
    return Failure.NO_DEVICE


def _obey(message: Message, mixer: Mixer) -> None:
    match message:
        case Cue():
            mixer.play(effect(message))
        case Win():
            mixer.play(effect(message), solo=True)
        case Switch.MUSIC_ON:
            mixer.start_music(tune())
        case Switch.MUSIC_OFF:
            mixer.stop_music()
        case Switch.HUSH_EFFECTS:
            mixer.hush_effects()


if __name__ == "__main__":
    main()
