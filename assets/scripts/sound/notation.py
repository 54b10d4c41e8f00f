"""Notes and chords as the scores write them.

A phrase is notes with lengths in steps, such as `C#5:2 -:2 Bb4:4`; `-` is a rest, and a bare note lasts one step.
"""

from collections.abc import Iterator
from typing import NamedTuple

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10), "maj7": (0, 4, 7, 11)}


class Note(NamedTuple):
    name: str
    start: int
    steps: int


def notes(phrase: str) -> Iterator[Note]:
    """Every note and rest of a phrase."""
    start = 0
    for word in phrase.split():
        name, _, length = word.partition(":")
        note = Note(name, start, int(length or 1))
        yield note
        start += note.steps


def sounded(phrase: str) -> list[Note]:
    return [note for note in notes(phrase) if note.name != "-"]


def pitch_class(name: str) -> int:
    return (_LETTERS[name[0]] + _ACCIDENTALS[name[1:]]) % 12


def pitch(name: str) -> int:
    """The MIDI number of a note such as `F#4`."""
    return pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def chord(name: str) -> list[int]:
    """The pitch classes of a chord such as `Bbm7`, root first."""
    quality = name[1:].lstrip("#b")
    root = pitch_class(name.removesuffix(quality))
    return [(root + interval) % 12 for interval in _QUALITIES[quality]]


def hertz(midi: float) -> float:
    return float(440 * 2 ** ((midi - 69) / 12))
