"""The five tunes. `arrange.Section` explains the notation."""

from .arrange import Score, Section
from .synth import GLASS, PULSE, ROUND_BASS, SAW, SQUARE, THIN_PULSE, TRIANGLE, Voice

_BRASS = Voice(PULSE, vibrato=0.2, scoop=-0.5)
_CLARINET = Voice(SQUARE, cutoff=3500, attack=0.012, sustain=0.75, vibrato=0.22)
_WHISTLE = Voice(TRIANGLE, attack=0.025, sustain=0.7, release=0.08, vibrato=0.25, scoop=-0.8)
_PLUCK = Voice(SQUARE, cutoff=3500, decay=0.14, sustain=0.4, vibrato=0.12)
_REED = Voice(THIN_PULSE, cutoff=3000, attack=0.015, sustain=0.7, vibrato=0.3, scoop=-1)
_BELL = Voice(GLASS, cutoff=6000, attack=0.003, decay=0.4, sustain=0.15, release=0.22)
_BUZZ = Voice(SAW, cutoff=3600, decay=0.12, vibrato=0.25, scoop=-1)

# D major. A fanfare in three-three-two, which climbs home through two borrowed chords.
_TITLE = Score(
    scale="D E F# G A B C#",
    tempo=132,
    bass=Voice(ROUND_BASS, cutoff=1200),
    harmony=Voice(THIN_PULSE, cutoff=2500, decay=0.1, sustain=0.35),
    chase_arpeggio="0 1 2 3 0 1 2 3 0 1 2 3 4 3 2 1",
    chase_drums="h h o s h h o h h s o h h h s s",
    sections=(
        Section(
            lead=_BRASS,
            bass="1:3 1:3 8:2 1:2 1:2 5:2 8:2",
            harmony="012:2 - 012:2 - 012:2 -:2 012:2 -:2 012:2",
            drums="Kh:2 h:2 S:2 K:2 h:2 K:2 S:2 h:2",
            fill="Kh:2 h:2 S:2 K:2 S s S:2 T T t t",
            bars=(
                "D     | D5:3 A4:3 D5:2 F#5:3 E5 D5:2 F#5:2",
                "A     | E5:3 A4:3 E5:2 A5:6 -:2",
                "Bm    | B5:3 A5:3 F#5:2 D5:3 E5 F#5:2 A5:2",
                "G     | G5:3 F#5:3 E5:2 D5:4 B4:2 C#5:2",
                "D     | D5:3 A4:3 D5:2 F#5:3 E5 D5:2 F#5:2",
                "A     | E5:3 A4:3 E5:2 A5:4 B5:2 C#6:2",
                "G A   | D6:3 B5:3 G5:2 A5:3 G5:3 E5:2",
                "D     | D5:10 -:2 F#5:2 A5:2",
            ),
        ),
        Section(
            lead=_CLARINET,
            bass="1:2 8:2 1:2 8:2 1:2 8:2 5:2 8:2",
            harmony="0:2 1:2 2:2 3:2 4:2 3:2 2:2 1:2",
            drums="Kh:2 o:2 KS:2 o:2 K:2 o:2 KS:2 o:2",
            fill="Kh:2 o:2 KS:2 o:2 s s S s S S T t",
            bars=(
                "G     | B5:6 A5:2 G5:4 D5:4",
                "A     | C#5:4 E5:4 A5:6 G5:2",
                "F#m   | A5:6 G5:2 F#5:4 C#5:4",
                "Bm    | B4:4 D5:4 F#5:6 -:2",
                "Em    | G5:3 F#5:3 E5:2 B5:4 G5:4",
                "G     | G5:3 A5:3 B5:2 D6:6 -:2",
                "Bb C  | D6:3 Bb5:3 F5:2 E5:3 G5:3 C6:2",
                "A     | A5:8 E5:2 -:2 A4:2 C#5:2",
            ),
        ),
    ),
)

# F major, swung. A stroll with a cuckoo's falling third.
_GARDEN = Score(
    scale="F G A Bb C D E",
    tempo=120,
    swing=0.55,
    echo=0.2,
    drum_decibels=-8,
    bass=Voice(ROUND_BASS, cutoff=900, sustain=0.4),
    harmony=Voice(PULSE, cutoff=2200, decay=0.09, sustain=0.25),
    chase_arpeggio="0 1 2 3 2 1 2 3 0 1 2 3 4 3 2 1",
    chase_drums="t:2 sh:2 h:2 so:2 t:2 sh:2 T:2 So:2",
    sections=(
        Section(
            lead=_PLUCK,
            bass="1:3 - 5:3 - 8:3 - 5:2 3:2",
            harmony="-:4 012:2 -:4 012:2 012:2 -:2",
            drums="Kh:4 sw:2 h:2 K:4 sw:2 h:2",
            fill="Kh:4 sw:2 K:4 w:2 w:2 T:2",
            bars=(
                "F     | A5:2 C6:2 A5:2 F5:2 C5:4 F5:2 G5:2",
                "Bb    | F5:2 D5:2 -:2 D5:2 F5:4 -:4",
                "F     | A5:2 C6:2 A5:2 F5:2 C5:4 F5:2 A5:2",
                "C     | G5:2 E5:2 -:2 E5:2 G5:4 -:2 G5:2",
                "Dm    | A5:2 D6:2 A5:2 F5:2 D5:4 E5:2 F5:2",
                "Bb    | F5:2 G5:2 A5:2 Bb5:2 D6:4 Bb5:4",
                "Gm C7 | Bb5:2 A5:2 G5:2 D5:2 E5:2 G5:2 C5:2 E5:2",
                "F     | F5:4 C5:2 F5:4 -:6",
            ),
        ),
        Section(
            lead=_WHISTLE,
            bass="1:4 3:4 5:4 3:2 5:2",
            harmony="0:2 2:2 13:2 2:2 0:2 2:2 13:2 2:2",
            drums="Kh:2 h:2 S:2 h:2 K:2 K:2 S:2 h:2",
            fill="Kh:2 h:2 S:2 K:4 T:2 t:2 S:2",
            bars=(
                "Bb    | D5:6 F5:2 Bb5:6 A5:2",
                "Am    | A5:4 E5:4 C5:6 -:2",
                "Gm    | Bb4:6 D5:2 G5:6 F5:2",
                "F     | F5:4 C5:4 A4:6 -:2",
                "Bb    | D5:6 F5:2 Bb5:4 D6:4",
                "A7    | C#6:4 A5:4 E5:4 G5:4",
                "Dm G7 | F5:2 A5:2 D6:4 B5:2 A5:2 G5:2 F5:2",
                "C7    | E5:4 G5:2 C6:2 -:4 C5:2 G5:2",
            ),
        ),
    ),
)

# E Phrygian dominant. A reed winding over hand drums.
_TOMB = Score(
    scale="E F G# A B C D",
    tempo=106,
    echo=0.38,
    bass=Voice(ROUND_BASS, cutoff=800),
    harmony=Voice(SAW, cutoff=1800, decay=0.12, sustain=0.1, release=0.08),
    chase_arpeggio="3 0 0 2 0 0 1 0 3 0 0 2 0 0 4 2",
    chase_drums="th h s Th h s Th h th h s Th s s So s",
    sections=(
        Section(
            lead=_REED,
            bass="1:6 1:2 5:4 1:4",
            harmony="0:2 2:2 -:2 1:2 0:2 2:2 3:2 2:2",
            drums="Kh:2 w:4 w:2 t:4 w:2 h:2",
            fill="Kh:2 w:4 w:2 T T w T t:2 t:2",
            bars=(
                "E     | E5:3 F5 G#5:2 F5:2 E5:4 B4:4",
                "F     | C5:2 D5 C5 A4:2 C5:2 F5:6 -:2",
                "E     | E5:3 F5 G#5:2 F5:2 E5:4 B5:4",
                "Dm E  | A5:2 G#5 A5 F5:2 D5:2 E5:6 -:2",
                "E     | E5:3 F5 G#5:2 F5:2 E5:4 B4:4",
                "F     | C5:2 D5 C5 A4:2 C5:2 F5:4 A5:4",
                "Dm    | D5:2 F5:2 A5:2 G#5:2 A5:2 F5:2 E5 F5 D5:2",
                "E     | E5:12 -:4",
            ),
        ),
        Section(
            lead=_CLARINET,
            bass="1:3 1:3 5:2 8:3 5:3 1:2",
            harmony="02:2 1 2 3:2 2:2 02:2 1 2 3:2 4:2",
            drums="Kh:2 K:2 h w s:2 K:2 h w s:2 w w",
            fill="Kh:2 K:2 h w s:2 T T T w t t t w",
            bars=(
                "Am    | A4:6 B4:2 C5:4 B4 C5 B4:2",
                "Dm    | A4:4 D5:4 F5:6 -:2",
                "Am    | E5:6 A5:2 C6:4 B5 C6 A5:2",
                "E     | B5:4 G#5:4 E5:6 -:2",
                "F     | C6:3 B5 A5:2 G#5:2 A5:4 F5:4",
                "Dm    | A5:3 G#5 F5:2 E5:2 F5:4 D5:4",
                "F Dm  | C5:2 D5:2 E5:2 F5:2 A5:2 G#5 F5 E5:2 D5:2",
                "E     | E5:8 -:4 B4:2 D5:2",
            ),
        ),
    ),
)

# A Lydian. A skater's waltz for bells.
_GLACIER = Score(
    scale="A B C# D# E F# G#",
    tempo=138,
    bar_steps=12,
    echo=0.45,
    drum_decibels=-11,
    bass=Voice(ROUND_BASS, cutoff=700, attack=0.01, decay=0.5, sustain=0.4, release=0.08),
    harmony=Voice(PULSE, cutoff=1600, attack=0.015, decay=0.25, sustain=0.3, release=0.12),
    chase_arpeggio="0 1 2 3 4 3 2 3 4 3 2 1",
    chase_drums="th h s h Th h s h Sh h s s",
    sections=(
        Section(
            lead=_BELL,
            bass="1:10 5:2",
            harmony="-:4 012:3 - 012:3 -",
            drums="Kh:4 h:4 h:2 h:2",
            fill="Kh:4 h:2 h:2 s:2 o:2",
            bars=(
                "A     | E5:4 A5:2 B5:2 C#6:4",
                "B     | D#6:6 B5:2 F#5:4",
                "A     | E5:4 A5:2 B5:2 C#6:4",
                "B     | B5:8 -:4",
                "C#m   | G#5:4 C#6:2 D#6:2 E6:4",
                "G#m   | D#6:6 B5:2 G#5:4",
                "F#m   | A5:4 G#5:2 F#5:2 C#5:4",
                "B     | D#5:4 F#5:4 -:4",
                "A     | E5:4 A5:2 B5:2 C#6:4",
                "B     | D#6:6 B5:2 F#5:4",
                "E     | G#5:4 B5:2 A5:2 G#5:4",
                "A     | A5:8 -:4",
            ),
        ),
        Section(
            lead=_WHISTLE,
            bass="1:4 5:4 8:4",
            harmony="0:2 1:2 2:2 3:2 2:2 1:2",
            drums="Kh:2 h:2 s:2 h:2 s:2 h:2",
            fill="Kh:2 h:2 s:2 s:2 T:2 t:2",
            bars=(
                "F#m   | C#5:8 F#5:4",
                "C#m   | E5:6 D#5:2 C#5:4",
                "G#m   | D#5:8 G#5:4",
                "B     | F#5:6 E5:2 D#5:4",
                "Amaj7 | E5:8 G#5:4",
                "F#m   | A5:6 B5:2 C#6:4",
                "E     | B5:6 A5:2 G#5:4",
                "B     | F#5:10 -:2",
                "F#m   | A5:4 F#5:4 C#5:4",
                "G#m   | B5:4 G#5:4 D#5:4",
                "A     | C#6:4 A5:4 E5:4",
                "B     | F#5:6 -:2 B4:2 D#5:2",
            ),
        ),
    ),
)

# C minor. A piston of a riff, a long line above the machines, and a break for the anvil.
_FOUNDRY = Score(
    scale="C D Eb F G Ab Bb",
    tempo=150,
    echo=0.24,
    drum_decibels=-4.5,
    bass=Voice(SAW, cutoff=800, decay=0.08, sustain=0.5, release=0.015),
    harmony=Voice(SQUARE, cutoff=2000, decay=0.08, sustain=0.35),
    chase_arpeggio="0 3 2 0 3 2 0 3 1 4 3 1 4 3 2 1",
    chase_drums="h h to s h s to h h h to s h s To s",
    sections=(
        Section(
            lead=_BUZZ,
            bass="1:2 1 1 8:2 1:2 1:2 1 1 8:2 5:2",
            harmony="-:2 012 -:3 012 -:3 012 -:2 012:2 -",
            drums="Kh:2 h:2 S:2 h K K:2 h:2 S:2 a:2",
            fill="Kh:2 h:2 S:2 h K S S a:2 T T t t",
            bars=(
                "Cm    | C5:2 C5 - Eb5:2 C5:2 G5:3 F5:3 Eb5:2",
                "Cm    | C5:2 C5 - Bb4:2 G4:2 C5:4 -:4",
                "Ab    | C5:2 C5 - Eb5:2 C5:2 Ab5:3 G5:3 Eb5:2",
                "Bb    | F5:3 Eb5:3 D5:2 Bb4:4 -:4",
                "Cm    | C5:2 C5 - Eb5:2 C5:2 G5:3 F5:3 Eb5:2",
                "Cm    | G5:2 G5 - Bb5:2 G5:2 C6:4 -:2 Bb5:2",
                "Ab Bb | Ab5:3 G5:3 Eb5:2 F5:3 D5:3 Bb4:2",
                "Cm    | C5:10 -:2 Eb5:2 G5:2",
            ),
        ),
        Section(
            lead=_BRASS,
            bass="1:2 8:2 1:2 8:2 1:2 8:2 5:2 8:2",
            harmony="0:2 2:2 1:2 3:2 0:2 2:2 1:2 3:2",
            drums="Kh:2 o:2 KS:2 o:2 K:2 o:2 KS:2 a:2",
            fill="Kh:2 o:2 KS:2 o:2 s s S s S S S S",
            bars=(
                "Fm    | Ab5:6 G5:2 F5:4 C5:4",
                "Bb    | D5:6 F5:2 Bb5:6 Ab5:2",
                "Eb    | G5:6 F5:2 Eb5:4 Bb4:4",
                "Ab    | C5:6 Eb5:2 Ab5:6 G5:2",
                "Fm    | F5:6 Ab5:2 C6:8",
                "Db    | Db6:6 C6:2 Ab5:4 F5:4",
                "G     | G5:6 B5:2 D6:8",
                "G7    | B5:3 G5:3 F5:2 D5:4 B4:4",
            ),
        ),
        Section(
            lead=_BUZZ,
            bass="1 1 - 1 1:2 -:2 1 1 - 1 8:2 5:2",
            harmony="012:3 012:3 -:10",
            drums="Kh:3 K:3 a:2 S:2 a a K:2 a:2",
            fill="Kh:3 K:3 a:2 S S T T t t S S",
            bars=(
                "Cm    | C5:3 C5:3 -:6 G4:2 Bb4:2",
                "Db    | Db5:3 Db5:3 -:6 F5:2 Db5:2",
                "Cm    | C5:3 C5:3 -:6 G5:2 Eb5:2",
                "G     | D5:3 D5:3 -:2 G4:2 B4:2 D5:2 B4:2",
            ),
        ),
    ),
)

SCORES = {"title": _TITLE, "garden": _GARDEN, "tomb": _TOMB, "glacier": _GLACIER, "foundry": _FOUNDRY}
