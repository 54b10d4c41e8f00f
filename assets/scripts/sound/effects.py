"""The sound effects, in classes that share a loudness."""

import numpy as np

from game.ui.audio import Effect

from .notation import hertz, pitch, sounded
from .synth import GLASS, PULSE, ROUND_BASS, SAW, SINE, SQUARE, Signal, Voice, after, clang, levelled, mix, noise, thump

# An effect is as loud as its loudest tenth of a second.
WINDOW = 0.1

_BLIP = Voice(SQUARE, cutoff=3500, attack=0.002, decay=0.06, sustain=0.4, release=0.025)
_CHIME = Voice(GLASS, cutoff=7000, attack=0.002, decay=0.12, sustain=0.1, release=0.1)
_HORN = Voice(PULSE, decay=0.25, sustain=0.55, release=0.09, vibrato=0.25)
_SIGH = Voice(SQUARE, cutoff=1800, attack=0.015, decay=0.4, sustain=0.4, release=0.1, vibrato=0.5, scoop=1)
_BUZZER = Voice(SAW, cutoff=1600, sustain=0.8, release=0.02)
_BASS = Voice(ROUND_BASS, cutoff=1000, release=0.09)
_BUBBLE = Voice(SINE, decay=0.04, sustain=0.1, release=0.02)
_ROBOT = Voice(PULSE, cutoff=2600, attack=0.008, sustain=0.9, release=0.03)
_SOFT = Voice(GLASS, cutoff=1500, attack=0.02, decay=0.2, sustain=0.3, release=0.12)
_BELL = Voice(SINE, attack=0.001, decay=0.22, sustain=0, release=0.3)

# The lift's bell and its tick ring where the music and the other effects have only faint overtones.
BELL_HZ = hertz(pitch("A7"))


def _tune(voice: Voice, step: float, phrase: str) -> Signal:
    """A phrase, at `step` seconds a step."""
    played = sounded(phrase)
    return mix(*(after(n.start * step, voice.note(hertz(pitch(n.name)), 0.85 * n.steps * step)) for n in played))


def _echoed(signal: Signal, delay: float = 0.08) -> Signal:
    return mix(signal, after(delay, 0.25 * signal), after(2 * delay, 0.06 * signal))


def _band(lead: Voice, step: float, melody: str, second: str, bass: str) -> Signal:
    parts = _tune(lead, step, melody), 0.5 * _tune(lead, step, second), 0.8 * _tune(_BASS, step, bass)
    return _echoed(mix(*parts), 0.11)


def _gem(phrase: str) -> Signal:
    return _echoed(mix(_tune(_CHIME, 0.045, phrase), 0.3 * _tune(_BLIP, 0.045, phrase)))


def _driven(signal: Signal) -> Signal:
    """Its peaks rounded off, so that a deep sound can be loud and still leave headroom."""
    return np.tanh(signal * float(1.5 / np.abs(signal).max()))


def _wobble() -> Signal:
    """A voice that reels up and down as it sinks."""
    swoops = [(880 * 0.93**number, 5 if number % 2 else -5) for number in range(6)]
    return mix(
        *(
            after(0.07 * n, _ROBOT.note(tone * 2 ** (-glide / 24), 0.05, glide))
            for n, (tone, glide) in enumerate(swoops)
        )
    )


def _grind() -> Signal:
    """A ratchet that runs down over a rumble, and lands."""
    teeth = (after(0.04 * n, mix(noise(250, 1400, 0.07), 0.4 * clang(300 - 12 * n, 0.05))) for n in range(9))
    return mix(*teeth, 0.4 * _BUZZER.note(82, 0.36, glide=-4), after(0.38, thump(80, 0.16)))


# Heard many times a second, so they sit well under the music.
_TEXTURES: dict[Effect, Signal] = {
    "step": mix(thump(190, 0.06, drop=7), 0.5 * noise(500, 2400, 0.05)),
    "scrape": mix(noise(2600, 5500, 0.14, attack=0.025), after(0.02, 0.2 * clang(1900, 0.1))),
    "paint": mix(_BUBBLE.note(480, 0.035, glide=6), 0.3 * noise(1000, 3500, 0.04)),
    "tick": _tune(_BLIP, 0.015, "E6"),
    "cursor": mix(_BUBBLE.note(990, 0.012), 0.3 * noise(1500, 4000, 0.02)),
}

_TOUCHES: dict[Effect, Signal] = {
    "mud": mix(noise(180, 900, 0.17, 0.015), _BUBBLE.note(150, 0.07, 12), after(0.07, _BUBBLE.note(230, 0.05, 10) / 2)),
    "bump": mix(thump(110, 0.14, drop=14), 0.5 * _BLIP.note(160, 0.05, glide=-7), 0.4 * noise(200, 1200, 0.06)),
    "slide": mix(noise(2200, 6000, 0.36, attack=0.09), 0.2 * _CHIME.note(1100, 0.2, glide=7)),
    "skid": mix(noise(1200, 3000, 0.3, attack=0.02), 0.25 * _BUBBLE.note(1500, 0.2, glide=-5)),
    "menu-move": _tune(_BLIP, 0.035, "A5"),
    "menu-select": _tune(_BLIP, 0.05, "A5 D6:2"),
    "menu-back": _tune(_BLIP, 0.05, "A5 D5:2"),
    "error": _tune(_BUZZER, 0.045, "Eb3:2 - Eb3:3"),
    "pause": _tune(_CHIME, 0.06, "D6 A5 D5:2"),
    "save": _echoed(_tune(_CHIME, 0.055, "D5 A5 F#5 D6:2")),
    "block-back": mix(_BUBBLE.note(520, 0.07, glide=-9), 0.4 * noise(400, 1800, 0.09, attack=0.02)),
    "lift-held": mix(
        *(after(0.045 * n, mix(clang((560, 470)[n % 2], 0.05), noise(700, 2200, 0.03) / 2)) for n in range(4))
    ),
    "lift-tick": clang(BELL_HZ, 0.07),
    "lift-missed": _SOFT.note(660, 0.26, glide=-7),
    "hurry": mix(clang(760, 0.07), 0.6 * thump(380, 0.05, drop=5), 0.3 * noise(900, 2500, 0.02)),
}

_EVENTS: dict[Effect, Signal] = {
    "gem": _gem("A5 D6:3"),
    "gem2": _gem("D6 F#6:3"),
    "gem3": _gem("D6 F#6 A6:4"),
    "key": _echoed(mix(0.6 * clang(1760, 0.14), after(0.04, _tune(_CHIME, 0.05, "E5 B5 A5 E6:4")))),
    "unlock": mix(clang(420, 0.08), after(0.08, thump(130, 0.16)), after(0.17, _tune(_BLIP, 0.06, "D5 G5 B5:3"))),
    "count": _tune(_HORN, 0.12, "A4"),
    "go": mix(_tune(_HORN, 0.4, "A5"), 0.5 * _tune(_HORN, 0.4, "E5"), 0.5 * noise(1500, 6000, 0.25)),
    "call": _echoed(_tune(_HORN, 0.06, "G4 D5 - G5 B5:4")),
    "wrong-call": mix(_tune(_BUZZER, 0.07, "Bb3:2 - E3:5"), 0.6 * _tune(_BUZZER, 0.07, "B3:2 - F3:5")),
    "blast": mix(
        thump(60, 0.45, drop=26),
        noise(70, 700, 0.75),
        0.7 * noise(700, 4500, 0.25),
        after(0.2, noise(300, 2000, 0.4) / 4),
    ),
    "photo-finish": mix(
        noise(1500, 7000, 0.04), after(0.07, noise(900, 5000, 0.07)), after(0.12, 0.5 * _CHIME.note(880, 0.4, glide=12))
    ),
    "block-set": _driven(
        mix(thump(105, 0.28, drop=16), 0.5 * _BASS.note(130, 0.07, glide=-7), 0.5 * noise(200, 1500, 0.2))
    ),
    "lift": mix(
        _BUBBLE.note(330, 0.07, glide=19), 0.3 * noise(600, 2500, 0.03), after(0.06, 0.4 * _BLIP.note(1175, 0.06))
    ),
    "puzzled": mix(_ROBOT.note(294, 0.06, glide=-2), after(0.11, _ROBOT.note(277, 0.17, glide=11))),
    "stalled": mix(
        _BUZZER.note(1500, 0.13, glide=-30),
        0.5 * noise(900, 2800, 0.1),
        after(0.13, 0.6 * _tune(_BUZZER, 0.03, "A2 - A2 - G2:2")),
    ),
    "plate": _driven(mix(thump(120, 0.14, drop=12), 0.6 * clang(340, 0.09), after(0.14, 0.6 * _grind()))),
    "mirror": _echoed(
        mix(
            _SOFT.note(587, 0.24, glide=12),
            _SOFT.note(1175, 0.24, glide=-12),
            0.5 * _tune(_CHIME, 0.04, "D6 A6 D7 A6 D6:2"),
        )
    ),
    "perk": _echoed(mix(_tune(_CHIME, 0.07, "E5 G#5 B5 F#6:5"), 0.5 * _tune(_SOFT, 0.07, "E4:3 B4:5"))),
}

_JINGLES: dict[Effect, Signal] = {
    "win": _band(
        _HORN, 0.075, "D5 F#5 A5 D6:3 B5:2 C#6:2 D6:8", "A4 D5 F#5 A5:3 G5:2 E5:2 F#5:8", "D3:6 G2:2 A2:2 D3:8"
    ),
    "lose": _band(_SIGH, 0.09, "A4:2 F4:2 E4:2 D4:6", "F4:2 D4:2 C#4:2 A3:6", "D3:2 Bb2:2 A2:2 D2:6"),
    "life-lost": mix(_echoed(_tune(_BLIP, 0.055, "A5 Eb5 F5 B4 D5 Ab4 F4:3")), after(0.4, thump(75, 0.3))),
    "game-over": _band(
        _SIGH,
        0.1,
        "D5:3 A4:3 F4:2 G4:3 Bb4 A4:2 E4:2 D4:9",
        "F4:3 F4:3 D4:2 D4:4 C#4:4 A3:9",
        "D3:8 G2:4 A2:4 D2:9",
    ),
    "medal": _echoed(mix(_tune(_CHIME, 0.06, "G5 B5 D6 G6:2 D6 G6:6"), 0.5 * _tune(_HORN, 0.06, "G4:3 B4:3 D5:6"))),
    "high-score": _band(
        _HORN,
        0.07,
        "Bb4 D5 F5 Bb5:3 C5 E5 G5 C6:3 D6:2 A5 D6:9",
        "F4 Bb4 D5 F5:3 G4 C5 E5 G5:3 F#5:2 F#5 A5:9",
        "Bb2:6 C3:6 D3:2 A2 D3:9",
    ),
    "marooned": mix(0.8 * _wobble(), after(0.45, _band(_HORN, 0.065, "G5 G5 G5 C6:7", "E5 E5 E5 G5:7", "G2:3 C3:7"))),
    "boss": _driven(
        mix(
            _band(_HORN, 0.085, "D4:2 D4 D4 F4:2 Ab4:2 A4:7", "A3:2 A3 A3 D4:2 Eb4:2 E4:7", "D2:4 D2:2 Bb2:2 A2:7"),
            0.5 * thump(70, 0.3),
            after(0.68, mix(0.5 * thump(70, 0.4), 0.3 * noise(1200, 6000, 0.6))),
        )
    ),
}

# To be acted on at once, by a player who is looking elsewhere.
_SIGNALS: dict[Effect, Signal] = {
    "lift-now": mix(_BELL.note(BELL_HZ, 0.3), 0.3 * _BELL.note(1.5 * BELL_HZ, 0.1), 0.4 * clang(0.75 * BELL_HZ, 0.2)),
}

# Each class with its loudness in decibels.
CLASSES = ((-31.0, _TEXTURES), (-23.0, _TOUCHES), (-18.0, _EVENTS), (-17.5, _JINGLES), (-13.0, _SIGNALS))


def render() -> dict[Effect, Signal]:
    return {name: levelled(sound, decibels, WINDOW) for decibels, sounds in CLASSES for name, sound in sounds.items()}
