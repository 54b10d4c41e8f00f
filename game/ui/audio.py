"""Sound effects and two-layer music. With no audio device, every call does nothing."""

import io
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Literal, NamedTuple, get_args

import numpy as np
import pygame

from game.storage.bundled import ASSETS
from game.system.background import Background

Effect = Literal[
    "step", "mud", "bump", "gem", "gem2", "gem3", "key", "unlock", "count", "go", "win", "lose", "photo-finish",
    "call", "wrong-call", "blast", "slide", "life-lost", "game-over", "medal", "high-score", "scrape",
    "menu-move", "menu-select", "menu-back", "error", "pause", "paint", "save", "tick",
    "cursor", "block-set", "block-back", "lift", "lift-held", "lift-now", "lift-tick", "lift-missed",
    "puzzled", "marooned", "stalled", "hurry", "boss", "perk", "plate", "skid", "mirror",
]  # fmt: skip
EFFECTS: tuple[Effect, ...] = get_args(Effect)
TRACKS = ("title", "garden", "tomb", "glacier", "foundry")
LAYERS = ("theme", "tension")
SOUNDS = ASSETS / "sounds"
SAMPLE_RATE = 44_100

# Shares of full scale. Together they stay under 1, so no mix can clip.
MUSIC_PEAK = 0.48
EFFECTS_PEAK = 0.5

_BUFFER_SAMPLES = 512
_FADE_OUT_MS = 300
_TIGHTEN_SECONDS = 0.6
_RELAX_SECONDS = 2.0
_LINK_START = b"OggS\x00\x02"

# Each layer and each effect has its own channel, so that no sound cuts off another or plays over itself.
_WITNESS_CHANNEL = len(LAYERS)
_FIRST_EFFECT_CHANNEL = _WITNESS_CHANNEL + 1


class _Voice(NamedTuple):
    sound: pygame.mixer.Sound
    channel: pygame.mixer.Channel
    peak: float


class Audio:
    """The game's one source of sound. Nothing is opened or decoded before the first `update`."""

    def __init__(self, background: Background, *, enabled: bool = True) -> None:
        self._background = background
        self._may_open = enabled
        self._effects_loaded: Future[None] | None = None  # None exactly while the mixer is closed.
        self._voices: dict[Effect, _Voice] = {}
        self._due: SimpleQueue[_Voice] = SimpleQueue()
        self._layers: list[pygame.mixer.Sound] = []
        self._track: str | None = None
        self._playing: str | None = None
        self._decoding: tuple[str, Future[list[pygame.mixer.Sound]]] | None = None
        self._tension = self._wanted_tension = 0.0
        self._music_volume = self._effects_volume = 1.0

    def update(self, seconds: float) -> None:
        """Call once a frame, after drawing, with the time since the last call."""
        if self._may_open:
            self._open()
        if self._effects_loaded is None:
            return
        gap = self._wanted_tension - self._tension
        self._tension += min(max(gap, -seconds / _RELAX_SECONDS), seconds / _TIGHTEN_SECONDS)
        self._level_music()
        if not self._is_decoding:
            self._play_due()
        if self._playing is None and self._effects_loaded.done():  # One decoder runs at a time.
            self._cue()

    def play(self, effect: Effect) -> None:
        """Sound an effect, from its start if it is sounding already."""
        if voice := self._voices.get(effect):
            self._due.put(voice)
            if not self._is_decoding:
                self._play_due()

    def music(self, track: str | None) -> None:
        """Fade out whatever else is playing, then loop one of `TRACKS`, or nothing."""
        if track is not None and track not in TRACKS:
            raise ValueError(f"no music is called {track!r}")
        self._track = track
        if self._playing not in (None, track):
            self._playing = None
            for layer in self._layers:
                layer.fadeout(_FADE_OUT_MS)

    def tension(self, amount: float) -> None:
        """Ease the music's driving layer towards a level from 0 to 1."""
        self._wanted_tension = _clamp(amount)

    def set_volumes(self, music: float, effects: float) -> None:
        """Set both volumes, from 0 to 1, at once and for what is already sounding."""
        self._music_volume, self._effects_volume = _clamp(music), _clamp(effects)
        self._level_music()
        self._level_effects()

    def close(self) -> None:
        """Release the device for good. Later calls do nothing."""
        self._may_open = False
        if self._effects_loaded is not None:
            wait([self._effects_loaded])  # Closing the mixer under a running decoder would crash.
            if self._decoding:
                wait([self._decoding[1]])
            self._effects_loaded = self._decoding = self._playing = None
            self._voices, self._layers = {}, []
            pygame.mixer.quit()

    @property
    def _is_decoding(self) -> bool:
        return bool(self._decoding and not self._decoding[1].done())

    def _play_due(self) -> None:
        """Play the queued effects.

        While music is decoding, its thread calls this, so that no frame waits for the device.
        """
        with suppress(Empty):
            while True:
                voice = self._due.get_nowait()
                self._level_effects(starting=voice)
                voice.channel.play(voice.sound)

    def _open(self) -> None:
        self._may_open = False
        try:
            pygame.mixer.init(SAMPLE_RATE, size=-16, channels=2, buffer=_BUFFER_SAMPLES, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(_FIRST_EFFECT_CHANNEL + len(EFFECTS))
        self._effects_loaded = self._background.start(self._load_effects)

    def _load_effects(self) -> None:
        voices = {}
        for number, effect in enumerate(EFFECTS, _FIRST_EFFECT_CHANNEL):
            sound = decode_sound(f"effects/{effect}")
            peak = np.abs(np.frombuffer(sound.get_raw(), np.int16) / 2**15).max()
            voices[effect] = _Voice(sound, pygame.mixer.Channel(number), float(peak))
        self._voices = voices

    def _cue(self) -> None:
        """Take the next step towards playing the wanted track. One track is in memory at a time."""
        if any(layer.get_num_channels() for layer in self._layers):
            return
        self._layers = []
        if self._decoding is not None:
            track, layers = self._decoding
            if not layers.done():
                return
            self._decoding = None
            if track == self._track:
                self._playing, self._layers = track, layers.result()
                self._level_music()
                _loop_in_step(self._layers)
        elif self._track is not None:
            self._decoding = self._track, self._background.start(partial(self._decode_layers, self._track))

    def _decode_layers(self, track: str) -> list[pygame.mixer.Sound]:
        return [decode_sound(f"music/{track}-{layer}", self._play_due) for layer in LAYERS]

    def _level_music(self) -> None:
        for layer, level in zip(self._layers, (1.0, self._tension), strict=False):
            layer.set_volume(self._music_volume * level)

    def _level_effects(self, starting: _Voice | None = None) -> None:
        """Turn the sounding effects down together, as far as it takes for their peaks to fit."""
        sounding = [voice for voice in self._voices.values() if voice is starting or voice.channel.get_busy()]
        fit = EFFECTS_PEAK / max(EFFECTS_PEAK, sum(voice.peak for voice in sounding))
        for voice in sounding:
            voice.sound.set_volume(self._effects_volume * fit)


def decode_sound(name: str, between_links: Callable[[], object] = lambda: None) -> pygame.mixer.Sound:
    """Decode a shipped sound.

    pygame lets other threads run meanwhile, but SDL_mixer locks the device for as long as one stream takes, which
    silences it and blocks `play`. So a long sound is a chained Ogg file, and is decoded one short link at a time.
    """
    samples = bytearray()
    for link in (SOUNDS / f"{name}.ogg").read_bytes().split(_LINK_START)[1:]:
        samples += pygame.mixer.Sound(file=io.BytesIO(_LINK_START + link)).get_raw()
        between_links()
    return pygame.mixer.Sound(buffer=samples)


def _loop_in_step(layers: list[pygame.mixer.Sound]) -> None:
    """Start the layers on the same sample.

    If the device takes a buffer between the two starts, the layers end up out of step. A moment of silence is started
    first to detect that: if it has already been played, the layers are started again.
    """
    witness = pygame.mixer.Channel(_WITNESS_CHANNEL)
    moment = pygame.mixer.Sound(buffer=bytes(16))
    while True:
        witness.play(moment)
        for number, layer in enumerate(layers):
            pygame.mixer.Channel(number).play(layer, loops=-1)
        if witness.get_busy():
            return


def _clamp(level: float) -> float:
    return max(0.0, min(level, 1.0))
