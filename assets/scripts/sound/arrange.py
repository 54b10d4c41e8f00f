"""Turns a score into its two looping stereo layers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from .notation import chord, hertz, notes, pitch, sounded
from .synth import PULSE, Signal, Voice, clang, levelled, mix, noise, samples, thump

THEME_DECIBELS = -22.0
TENSION_DECIBELS = -27.0

_BASS_LOWEST = pitch("A1")
_HARMONY_LOWEST = pitch("G3")
_ARPEGGIO_LOWEST = pitch("E4")
_ARPEGGIO = Voice(PULSE, cutoff=3200, decay=0.05, sustain=0.2, release=0.02)
_KIT = {
    "K": thump(55, 0.2, drop=22),
    "S": 0.7 * mix(noise(900, 6500, 0.17), 0.7 * thump(185, 0.1, drop=7)),
    "s": 0.35 * noise(1200, 6000, 0.08),
    "h": 0.17 * noise(6000, 10_000, 0.045),
    "o": 0.17 * noise(5000, 10_000, 0.2),
    "T": 0.7 * thump(150, 0.16, drop=8),
    "t": 0.7 * thump(105, 0.2, drop=8),
    "w": 0.4 * thump(780, 0.05, drop=3),
    "a": 0.4 * clang(1047, 0.22),
}

# Where a sound starts, in steps from the top of the loop, and the sound.
Hit = tuple[int, Signal]


@dataclass(frozen=True)
class Section:
    """A run of bars and their accompaniment. A step is a sixteenth note.

    A bar is `chords | melody`, and two chords take half of it each. The other parts are one-bar phrases that follow
    the chords. The bass counts 1, 3, 5 and 8 from the root. The harmony counts the chord's notes upwards from 0, and
    strikes `012` together. Drums are letters of the kit, and `fill` stands in for them in the last bar.
    """

    bars: tuple[str, ...]
    lead: Voice
    bass: str
    harmony: str
    drums: str
    fill: str


@dataclass(frozen=True)
class Score:
    scale: str
    tempo: int
    sections: tuple[Section, ...]
    bass: Voice
    harmony: Voice
    chase_arpeggio: str
    chase_drums: str
    bar_steps: int = 16
    swing: float = 0.0  # How many steps late each off-beat eighth falls.
    echo: float = 0.3
    drum_decibels: float = -6.0

    def seconds(self, step: int) -> float:
        return (step + self.swing * (0, 0.5, 1, 0.5)[step % 4]) * 15 / self.tempo

    def bars(self) -> list["Bar"]:
        bars: list[Bar] = []
        for section in self.sections:
            for number, line in enumerate(section.bars, 1):
                chords, melody = line.split("|")
                drums = section.fill if number == len(section.bars) else section.drums
                bars.append(Bar(len(bars) * self.bar_steps, self.bar_steps, chords.split(), melody, drums, section))
        return bars


@dataclass(frozen=True)
class Bar:
    start: int
    steps: int
    chords: list[str]
    melody: str
    drums: str
    section: Section

    def chord_at(self, step: int) -> list[int]:
        return chord(self.chords[step * len(self.chords) // self.steps])


def render(score: Score) -> tuple[Signal, Signal]:
    """The theme, and the layer that joins it when the walker is close."""
    bars = score.bars()
    for bar in bars:
        parts = bar.melody, bar.drums, bar.section.bass, bar.section.harmony, score.chase_arpeggio, score.chase_drums
        for phrase in parts:
            if sum(note.steps for note in notes(phrase)) != bar.steps:
                raise ValueError(f"{phrase!r} does not fill a bar of {bar.steps} steps")

    def part(hits: Iterable[Iterable[Hit]], decibels: float, pan: float = 0.0, echo: float = 0.0) -> Signal:
        loop = np.zeros(samples(score.seconds(len(bars) * score.bar_steps)))
        for bar, bar_hits in zip(bars, hits, strict=True):
            for step, sound in bar_hits:
                # What rings past the end comes round to the start, so the loop has no seam.
                loop[(samples(score.seconds(bar.start + step)) + np.arange(len(sound))) % len(loop)] += sound
        return levelled(_spread(loop, pan, echo, delay=samples(45 / score.tempo)), decibels)

    harmony = (_broken_chords(score, bar, bar.section.harmony, score.harmony, _HARMONY_LOWEST) for bar in bars)
    arpeggio = (_broken_chords(score, bar, score.chase_arpeggio, _ARPEGGIO, _ARPEGGIO_LOWEST) for bar in bars)
    theme = (
        part((_melody(score, bar) for bar in bars), 0, echo=score.echo)
        + part((_bass(score, bar) for bar in bars), -2.5)
        + part(harmony, -6.5, pan=-0.3, echo=score.echo)
        + part((_drums(bar.drums) for bar in bars), score.drum_decibels)
    )
    tension = part(arpeggio, 0, pan=0.3) + part((_drums(score.chase_drums) for _ in bars), -2)
    return _master(theme, THEME_DECIBELS, ceiling=0.28), _master(tension, TENSION_DECIBELS, ceiling=0.18)


def _held(score: Score, start: int, steps: int) -> float:
    """A note lets go a little early, so that a repeated one is heard twice."""
    return 0.88 * (score.seconds(start + steps) - score.seconds(start))


def _melody(score: Score, bar: Bar) -> Iterator[Hit]:
    for name, start, steps in sounded(bar.melody):
        yield start, bar.section.lead.note(hertz(pitch(name)), _held(score, start, steps))


def _bass(score: Score, bar: Bar) -> Iterator[Hit]:
    for degree, start, steps in sounded(bar.section.bass):
        root, third, *_ = bar.chord_at(start)
        interval = {"1": 0, "3": (third - root) % 12, "5": 7, "8": 12}[degree]
        yield start, score.bass.note(hertz(_from(_BASS_LOWEST, root) + interval), _held(score, start, steps))


def _broken_chords(score: Score, bar: Bar, phrase: str, voice: Voice, lowest: int) -> Iterator[Hit]:
    for places, start, steps in sounded(phrase):
        # Keeping every chord within one octave makes the voices move by small steps.
        voicing = sorted(_from(lowest, tone) for tone in bar.chord_at(start)[-3:])
        for place in places:
            octave, index = divmod(int(place), len(voicing))
            yield start, voice.note(hertz(voicing[index] + 12 * octave), _held(score, start, steps))


def _drums(phrase: str) -> Iterator[Hit]:
    for letters, start, _ in sounded(phrase):
        for letter in letters:
            yield start, _KIT[letter]


def _from(lowest: int, pitch_class: int) -> int:
    return lowest + (pitch_class - lowest) % 12


def _spread(loop: Signal, pan: float, echo: float, delay: int) -> Signal:
    """Place a part between the speakers, with a duller echo bouncing from side to side."""
    stereo = np.outer([1 - pan, 1 + pan], loop)
    for repeat in range(4):
        loop = echo * sum((np.roll(loop, delay + tap) for tap in range(1, 6)), np.roll(loop, delay)) / 6
        stereo[repeat % 2] += loop
    return stereo


def _master(layer: Signal, decibels: float, ceiling: float) -> Signal:
    """Level a layer and round off the few peaks that come near its ceiling."""
    layer = levelled(layer, decibels)
    layer = layer / (1 + (layer / ceiling) ** 4) ** 0.25
    return levelled(layer - layer.mean(axis=1, keepdims=True), decibels)
