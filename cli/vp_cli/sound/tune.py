"""The tune: 32 slow bars in C for chimes, keys and bass, written for vp."""

from collections.abc import Iterator
from functools import cache

from vp_cli.sound.synthesis import BASS, CHIME, KEYS, Placed, Samples, arrange, looped, note, run

_EIGHTH = 0.375
_BAR = 8 * _EIGHTH
_SWING = 0.07
"""How many seconds late the off-beats fall."""

# Two bass notes, and what the keys play over them.
_CHORDS = {
    "C": ("C3 G2", "G3 B3 E4"),
    "Dm": ("D3 A2", "A3 C4 F4"),
    "Em": ("E3 B2", "G3 B3 D4"),
    "F": ("F2 C3", "A3 C4 E4"),
    "G": ("G2 D3", "A3 B3 F4"),
    "Am": ("A2 E3", "G3 C4 E4"),
}

# Each bar's chord, and its melody in eighth notes with a dot for a rest.
_BARS = (
    # The theme
    ("C", "E5 .  .  G5 .  D5 E5 . "),
    ("Am", "C5 .  .  .  .  .  A4 C5"),
    ("Dm", "D5 .  .  F5 .  C5 D5 . "),
    ("G", "B4 .  .  .  .  .  .  . "),
    ("Em", "G4 .  B4 D5 .  .  E5 . "),
    ("Am", "G5 .  .  E5 .  .  C5 . "),
    ("Dm", "A4 .  .  E5 .  .  D5 . "),
    ("G", ".  .  .  .  .  G4 A4 D5"),
    # Its answer
    ("C", "E5 .  .  G5 .  D5 E5 . "),
    ("Am", "A5 .  .  .  .  .  G5 E5"),
    ("Dm", "F5 .  .  A5 .  E5 F5 . "),
    ("G", "D5 .  .  .  .  .  .  . "),
    ("F", "A4 .  C5 E5 .  .  G5 . "),
    ("G", "D5 .  .  A4 .  .  B4 . "),
    ("C", "C5 .  .  .  .  .  .  . "),
    ("C", ".  .  .  .  .  .  .  . "),
    # The bridge
    ("F", ".  .  A5 .  E5 G5 .  . "),
    ("Em", ".  .  G5 .  D5 E5 .  . "),
    ("Dm", ".  .  F5 .  C5 E5 .  D5"),
    ("C", ".  .  G4 .  .  .  .  . "),
    ("F", ".  .  A4 C5 E5 .  A5 . "),
    ("Em", "G5 .  .  D5 .  .  B4 . "),
    ("Dm", "C5 .  .  A4 .  .  E5 . "),
    ("G", "D5 .  .  .  .  .  .  . "),
    # Room to breathe
    ("Am", ".  .  .  .  .  .  .  . "),
    ("Em", ".  .  .  .  B4 .  G4 . "),
    ("F", "A4 .  .  .  .  .  .  . "),
    ("C", ".  .  .  .  .  .  .  . "),
    ("Dm", ".  .  .  .  F5 .  C5 . "),
    ("Am", "E5 .  .  .  .  .  .  . "),
    ("Dm", ".  .  .  .  .  .  .  . "),
    ("G", ".  .  .  .  .  .  A4 D5"),
)


@cache
def tune() -> Samples:
    """Render one turn of the loop."""
    notes = (
        (index * _BAR + at, sound)
        for index, (chord, melody) in enumerate(_BARS)
        for at, sound in (*_accompaniment(chord), *_melody(melody))
    )
    return looped(arrange(notes), len(_BARS) * _BAR)


def _accompaniment(chord: str) -> Iterator[Placed]:
    bass, keys = _CHORDS[chord]
    yield from run(BASS, bass, step=_BAR / 2, ring=1.7, level=0.023)
    yield from run(KEYS, keys, step=0.025, ring=2.2, level=0.012)
    yield from run(KEYS, keys, step=0.015, ring=1.9, level=0.008, at=_time_of(3))


def _melody(melody: str) -> Iterator[Placed]:
    for eighth, pitch in enumerate(melody.split()):
        if pitch != ".":
            yield _time_of(eighth), note(CHIME, pitch, 1.5, level=0.028)
            # A faint echo stands in for a room.
            yield _time_of(eighth + 2), note(KEYS, pitch, 1.0, level=0.004)


def _time_of(eighth: int) -> float:
    return eighth * _EIGHTH + eighth % 2 * _SWING
