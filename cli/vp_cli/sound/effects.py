"""The sound effects. They keep to C major, the key of the tune, so the two never clash.

The more often an effect is heard, the shorter and softer it is.
"""

import io
import wave
from collections.abc import Iterable, Iterator
from functools import cache

from vp_app.cues import Cue, Win
from vp_cli.sound.synthesis import (
    CHIME,
    HORN,
    KEYS,
    RATE,
    WOOD,
    Placed,
    Samples,
    arrange,
    run,
    swish,
)

_LOUDEST = 2**15 - 1
_THINNING = 2
"""No effect is high enough to need every sample, and a phone has half as much to fetch."""


@cache
def effect(name: Cue | Win) -> Samples:
    """Render an effect."""
    return arrange(_cue(name)) if isinstance(name, Cue) else arrange(*_win(name))


def as_wav(name: Cue | Win) -> bytes:
    """Render an effect for the page."""
    samples = effect(name)[::_THINNING].clip(-1, 1) * _LOUDEST
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE // _THINNING, 0, "NONE", ""))
        sound.writeframes(samples.astype("int16").tobytes())
    return file.getvalue()


def _cue(cue: Cue) -> Iterable[Placed]:
    match cue:
        case Cue.DEAL:
            return _cards(1500, 1750, 1600, 1850, 1700)
        case Cue.DRAW:
            return _cards(1900, 2100, 2350)
        case Cue.HOLD:
            return run(WOOD, "G5", step=0, ring=0.14, level=0.16)
        case Cue.RELEASE:
            return run(WOOD, "D5", step=0, ring=0.12, level=0.12)
        case Cue.BET:
            return run(CHIME, "A5 E6", step=0.035, ring=0.09, level=0.06)
        case Cue.LOSS:
            return run(KEYS, "E4 C4", step=0.11, ring=0.22, level=0.06)
        case Cue.EVEN:
            return run(CHIME, "E5 E5", step=0.14, ring=0.14, level=0.09)
        case Cue.REFUSE:
            return run(WOOD, "A3 A3", step=0.09, ring=0.08, level=0.18)
        case Cue.DICE:
            return [
                *run(WOOD, "C6 G5 D6 A5 E6 G5", step=0.04, ring=0.04, level=0.13),
                *run(WOOD, "C6 G5", step=0.06, ring=0.07, level=0.16, at=0.25),
            ]
        case Cue.MULTIPLIER:
            return run(CHIME, "G5 A5 C6 D6 G6", step=0.04, ring=0.22, level=0.07)


def _cards(*centres: float) -> Iterator[Placed]:
    for index, centre in enumerate(centres):
        yield index * 0.05, swish(centre, seconds=0.06, level=0.14)


def _win(win: Win) -> list[Iterable[Placed]]:
    match win:
        case Win.SMALL:
            return [run(CHIME, "E5 G5 C6", step=0.08, ring=0.4, level=0.1)]
        case Win.FAIR:
            return [run(CHIME, "C5 E5 G5 C6 E6", step=0.075, ring=0.55, level=0.105)]
        case Win.GOOD:
            return [
                run(CHIME, "C5 E5 G5 A5 G5 C6 E6", step=0.08, ring=0.7, level=0.105),
                run(KEYS, "C4 G4", step=0, ring=0.85, level=0.06, at=0.4),
            ]
        case Win.BIG:
            return [
                run(CHIME, "C5 F5 A5 C6 D5 G5 B5 D6", step=0.085, ring=0.5, level=0.11),
                run(KEYS, "F3 G3", step=0.34, ring=0.45, level=0.09),
                run(CHIME, "G5 C6 E6", step=0.03, ring=1.2, level=0.09, at=0.68),
                run(KEYS, "C4 E4 G4", step=0, ring=1.3, level=0.06, at=0.68),
            ]
        case Win.HUGE:
            return [
                run(CHIME, "C5 E5 G5 C6 C5 F5 A5 C6 D5 G5 B5 D6", step=0.09, ring=0.5, level=0.11),
                run(HORN, "E4 F4 G4", step=0.36, ring=0.42, level=0.11),
                run(HORN, "C4 E4 G4 C5", step=0, ring=1.7, level=0.085, at=1.08),
                run(CHIME, "E6 C6 G5 C6 E6 G6", step=0.09, ring=1.2, level=0.08, at=1.08),
            ]
        case Win.ROYAL:
            return _fanfare()


def _fanfare() -> list[Iterable[Placed]]:
    """Make three rising horn calls, each answered by a chord, and end in a shower of chimes."""
    calls = (
        ("G4 C5 D5", "C4 G4 C5 E5", 0.6),
        ("A4 C5 E5", "F3 A4 C5 F5", 0.6),
        ("B4 D5 F5", "C3 C4 G4 E5 G5", 3.0),
    )
    parts: list[Iterable[Placed]] = []
    for index, (call, chord, ring) in enumerate(calls):
        at = index * 0.98
        parts.append(run(HORN, call, step=0.14, ring=0.17, level=0.22, at=at))
        parts.append(run(HORN, chord, step=0, ring=ring, level=0.105, at=at + 0.42))
    shower = "C6 E6 G6 E6 A6 G6 E6 D6 E6 G6 A6 C7"
    return [*parts, run(CHIME, shower, step=0.12, ring=1.2, level=0.07, at=2.6)]
