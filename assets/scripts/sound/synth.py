"""Band-limited chip voices, noise, and the measure of loudness that levels them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.ui.audio import SAMPLE_RATE

Signal = NDArray[np.float64]

_TABLE_SIZE = 4096
_HIGHEST_PARTIAL_HZ = 16_000
_VIBRATO_HZ = 5.6

# A timbre is the strength of each harmonic.
_HARMONIC = np.arange(1.0, 97.0)
SINE: Signal = np.array([1.0])
SAW: Signal = 1 / _HARMONIC
SQUARE: Signal = np.sin(np.pi * _HARMONIC / 2) / _HARMONIC
PULSE: Signal = np.sin(np.pi * _HARMONIC / 4) / _HARMONIC
THIN_PULSE: Signal = np.sin(np.pi * _HARMONIC / 8) / _HARMONIC
TRIANGLE: Signal = SQUARE / _HARMONIC
GLASS: Signal = np.array([1, 0.18, 0.05, 0.3, 0, 0.04, 0.08])
# A bare triangle this low is lost on a laptop's speakers.
ROUND_BASS: Signal = TRIANGLE + 0.7 * PULSE / np.sqrt(_HARMONIC)


def samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def _clock(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / SAMPLE_RATE


def _ramp(progress: Signal) -> Signal:
    return np.sin(np.clip(progress, 0, 1) * np.pi / 2) ** 2


def fade(signal: Signal, rise: float, fall: float) -> Signal:
    """Bring both ends smoothly to zero, over so many seconds each."""
    time = _clock(len(signal) / SAMPLE_RATE)
    return signal * _ramp(time / rise) * _ramp(time[::-1] / fall)


@dataclass(frozen=True, eq=False)
class Voice:
    timbre: Signal
    cutoff: float = 4500  # Hz; harmonics above it are rolled off, which is what keeps a pulse from grating.
    attack: float = 0.004
    decay: float = 0.2
    sustain: float = 0.6
    release: float = 0.04
    vibrato: float = 0.0  # Semitones; it creeps in on long notes only.
    scoop: float = 0.0  # Semitones from which each note slides home.

    def note(self, hertz: float, seconds: float, glide: float = 0.0) -> Signal:
        """One note and its release, gliding by so many semitones on the way."""
        time = _clock(seconds + self.release)
        wobble = self.vibrato * np.sin(2 * np.pi * _VIBRATO_HZ * time) * _ramp((time - 0.12) / 0.25)
        frequency = hertz * 2 ** ((wobble + self.scoop * np.exp(-time / 0.02) + glide * time / time[-1]) / 12)
        phase = np.cumsum(frequency) / SAMPLE_RATE % 1
        wave = np.interp(phase, np.linspace(0, 1, _TABLE_SIZE + 1), self._cycle(frequency.max()))
        envelope = self.sustain + (1 - self.sustain) * np.exp(-time / self.decay)
        return fade(wave * envelope, self.attack, self.release)

    def _cycle(self, hertz: float) -> Signal:
        """One period, holding no harmonic that could alias at this pitch."""
        partials = hertz * _HARMONIC[: len(self.timbre)]
        strengths = self.timbre * (partials < _HIGHEST_PARTIAL_HZ) / np.sqrt(1 + (partials / self.cutoff) ** 4)
        cycle = np.fft.irfft(np.append(0, -1j * strengths), _TABLE_SIZE)
        return np.append(cycle, cycle[0]) / (2 * float(cycle.std()))


def noise(low: float, high: float, seconds: float, attack: float = 0.002) -> Signal:
    """A burst of noise between two frequencies, dying away."""
    time = _clock(seconds)
    hertz = np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE)
    band = (hertz / low) ** 2 / np.sqrt((1 + (hertz / low) ** 4) * (1 + (hertz / high) ** 8))
    # One strength at every frequency, so that only the phases are left to chance.
    phases = np.random.default_rng(round(low + high)).uniform(0, 2 * np.pi, len(hertz))
    hiss = np.fft.irfft(band * np.exp(1j * phases), len(time))
    return fade(np.tanh(hiss / (2 * hiss.std())) * np.exp(-4 * time / seconds), attack, seconds / 4)


def thump(hertz: float, seconds: float, drop: float = 18) -> Signal:
    """A drum skin: a tone that falls by `drop` semitones as it is struck."""
    skin = Voice(TRIANGLE, attack=0.002, decay=seconds / 3, sustain=0, release=seconds / 2, scoop=drop)
    return skin.note(hertz, seconds / 2)


def clang(hertz: float, seconds: float) -> Signal:
    """Struck metal: the partials of a free bar, the higher ones dying sooner."""
    time = _clock(seconds)
    ratios = np.array([[1], [2.76], [5.4]])
    ring = np.sin(2 * np.pi * hertz * ratios * time) * np.exp(-4 * np.sqrt(ratios) * time / seconds) / ratios**0.6
    return fade(ring.sum(axis=0) / 2, 0.002, seconds / 4)


def mix(*parts: Signal) -> Signal:
    total = np.zeros(max(map(len, parts)))
    for part in parts:
        total[: len(part)] += part
    return total


def after(seconds: float, signal: Signal) -> Signal:
    return np.pad(signal, (samples(seconds), 0))


def loudness(signal: Signal, window: float | None = None) -> float:
    """Decibels below full scale, of the whole or of the loudest `window` seconds; stereo is a row a channel.

    Like a broadcast meter, it discounts the deep bass and counts the treble 4 dB up.
    """
    span = samples(window) if window else 0
    length = 1 << (signal.shape[-1] + span).bit_length()  # Powers of two transform fastest.
    hertz = np.fft.rfftfreq(length, 1 / SAMPLE_RATE)
    weight = hertz**2 / (hertz**2 + 50**2) * (1 + 0.585 * hertz**2 / (hertz**2 + 1500**2))
    heard = np.fft.irfft(np.fft.rfft(np.atleast_2d(signal), length) * weight, length)
    energy = np.cumsum((heard**2).mean(axis=0))
    power = (energy[span:] - energy[:-span]).max() / span if span else energy[-1] / signal.shape[-1]
    return float(10 * np.log10(power))


def levelled(signal: Signal, decibels: float, window: float | None = None) -> Signal:
    return signal * float(10 ** ((decibels - loudness(signal, window)) / 20))
