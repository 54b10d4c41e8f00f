"""Sound is measured: the shipped files as pygame decodes them, and the mixer's output as SDL writes it to disk."""

import sys
import time
from threading import Event

import numpy as np
import pygame
import pytest

from assets.scripts.sound import arrange, effects
from assets.scripts.sound.notation import pitch, pitch_class, sounded
from assets.scripts.sound.scores import SCORES
from assets.scripts.sound.synth import loudness, samples
from game.system.background import Background
from game.ui.audio import EFFECTS, EFFECTS_PEAK, LAYERS, MUSIC_PEAK, SAMPLE_RATE, SOUNDS, TRACKS, Audio, decode_sound


def stereo(raw):
    return np.frombuffer(raw, np.int16, count=len(raw) // 4 * 2).reshape(-1, 2).T / 2**15


def load(name):
    return stereo(decode_sound(name).get_raw())


def load_layers(track):
    return [load(f"music/{track}-{layer}") for layer in LAYERS]


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.fixture
def mixer():
    pygame.mixer.init(SAMPLE_RATE, size=-16, channels=2, allowedchanges=0)


class Studio:
    """An `Audio` whose device is a file."""

    def __init__(self, tape):
        self.audio = Audio(Background())
        self._tape = tape

    def heard(self):
        return stereo(self._tape.read_bytes())

    def run_until(self, condition):
        deadline = time.monotonic() + 30
        while True:
            self.audio.update(0.02)
            if condition():
                return
            assert time.monotonic() < deadline
            time.sleep(0.002)

    def record(self, seconds):
        self.audio.update(0)
        start = self.heard().shape[1]
        self.run_until(lambda: self.heard().shape[1] >= start + samples(seconds))
        return self.heard()[:, start:]

    def start(self, track):
        self.audio.music(track)
        self.run_until(lambda: self.heard().any())


@pytest.fixture
def studio(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("There, SDL lets no one read a file while it is writing it.")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "tape.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "4")
    studio = Studio(tmp_path / "tape.raw")
    yield studio
    studio.audio.close()


def is_excerpt(heard, music):
    """Whether the last tenth of a second heard is, sample for sample, a piece of the music."""
    tail = heard[:, -samples(0.1) :]
    loudest = np.abs(tail[0]).argmax()  # A quiet sample would match in thousands of places.
    starts = np.flatnonzero((music[0, loudest:] == tail[0, loudest]) & (music[1, loudest:] == tail[1, loudest]))
    return any(np.array_equal(music[:, start : start + tail.shape[1]], tail) for start in starts)


def use_every_method(audio):
    audio.music("title")
    audio.tension(1)
    audio.set_volumes(0.5, 0.5)
    audio.update(0.25)
    for effect in EFFECTS:
        audio.play(effect)
    audio.music(None)
    audio.update(0.25)


def test_with_no_device_every_method_is_harmless(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    audio = Audio(Background())
    use_every_method(audio)
    assert pygame.mixer.get_init() is None
    audio.close()


def test_disabled_audio_never_touches_the_mixer(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pygame, "mixer", None)
        audio = Audio(Background(), enabled=False)
        use_every_method(audio)
        audio.close()
    assert pygame.mixer.get_init() is None


def test_the_mixer_is_open_from_the_first_update_until_closed_in_mid_decode():
    audio = Audio(Background())
    audio.music("tomb")
    audio.play("go")
    assert pygame.mixer.get_init() is None
    audio.update(0)
    assert pygame.mixer.get_init() == (SAMPLE_RATE, -16, 2)
    audio.close()
    use_every_method(audio)
    assert pygame.mixer.get_init() is None


def test_an_unknown_track_is_refused_even_when_silent():
    with pytest.raises(ValueError, match="moon"):
        Audio(Background(), enabled=False).music("moon")


def test_tension_adds_its_layer_in_step_and_takes_it_away(studio):
    studio.start("garden")
    theme, tension = load_layers("garden")
    assert is_excerpt(studio.record(0.2), theme)
    studio.audio.tension(1)
    studio.run_until(lambda: is_excerpt(studio.heard(), theme + tension))
    studio.audio.tension(0)
    studio.run_until(lambda: is_excerpt(studio.heard(), theme))


def test_layers_stay_in_step_when_the_device_runs_between_their_starts(studio, monkeypatch):
    channel, stalls = pygame.mixer.Channel, [0.1]

    def slow_channel(number):
        if number == 1 and stalls:
            time.sleep(stalls.pop())
        return channel(number)

    monkeypatch.setattr(pygame.mixer, "Channel", slow_channel)
    studio.audio.tension(1)
    studio.audio.update(1)
    studio.start("title")
    assert not stalls
    assert is_excerpt(studio.record(0.5), sum(load_layers("title")))


def test_asking_again_for_the_playing_track_changes_nothing(studio):
    studio.start("title")
    studio.audio.music("title")
    studio.record(1)
    theme, _ = load_layers("title")
    heard = studio.heard()
    heard = heard[:, heard.any(axis=0).argmax() :]
    assert np.array_equal(heard[:, samples(0.8) : samples(1)], theme[:, samples(0.8) : samples(1)])


def test_the_last_track_asked_for_takes_over_and_none_brings_silence(studio):
    studio.start("title")
    theme, _ = load_layers("tomb")
    for track in ("garden", None, "title", "tomb"):
        studio.audio.music(track)
        studio.audio.update(0.02)
    studio.run_until(lambda: is_excerpt(studio.heard(), theme))
    studio.audio.music(None)
    studio.run_until(lambda: not studio.heard()[:, -samples(0.5) :].any())


def test_a_burst_of_every_effect_neither_clips_nor_stops_the_music(studio):
    studio.audio.tension(1)
    studio.start("foundry")
    for _ in range(5):
        for effect in EFFECTS:
            studio.audio.play(effect)
        studio.record(0.15)
    assert np.abs(studio.heard()).max() < MUSIC_PEAK + EFFECTS_PEAK < 1
    music = sum(load_layers("foundry"))
    studio.run_until(lambda: is_excerpt(studio.heard(), music))


@pytest.mark.parametrize("volume", [0, 0.5, 1])
def test_effects_follow_their_own_volume(studio, volume):
    studio.start("title")
    studio.audio.set_volumes(music=0, effects=volume)
    studio.record(0.2)
    start = studio.heard().shape[1]
    studio.audio.play("gem")
    studio.record(0.5)
    peak = np.abs(studio.heard()[:, start:]).max()
    assert peak == pytest.approx(volume * np.abs(load("effects/gem")).max(), abs=0.001)


@pytest.mark.parametrize(("name", "decibels"), [(name, db) for db, sounds in effects.CLASSES for name in sounds])
def test_an_effect_is_level_with_its_class_and_clean_at_both_ends(mixer, name, decibels):
    sound = load(f"effects/{name}")
    assert loudness(sound, effects.WINDOW) == pytest.approx(decibels, abs=0.5)
    assert np.abs(sound).max() <= EFFECTS_PEAK
    assert np.abs(sound[:, [0, -1]]).max() < 0.003
    assert abs(sound.mean()) < 0.001


def in_the_bells_band(sound):
    """Decibels, of the loudest twentieth of a second in the third of an octave round the bell's note."""
    span = samples(0.05)
    length = 1 << (sound.shape[1] + span).bit_length()
    near = abs(np.log2(np.fft.rfftfreq(length, 1 / SAMPLE_RATE).clip(1) / effects.BELL_HZ)) < 1 / 6
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(sound.mean(axis=0), length) * near) ** 2)
    return 10 * np.log10((energy[span:] - energy[:-span]).max() / span)


@pytest.mark.parametrize("track", TRACKS)
def test_the_lifts_bell_and_tick_stand_clear_of_the_music_at_its_loudest(mixer, track):
    music = in_the_bells_band(sum(load_layers(track)))
    assert in_the_bells_band(load("effects/lift-now")) > music + 12
    assert in_the_bells_band(load("effects/lift-tick")) > music + 4


def test_the_lifts_bell_strikes_at_once_and_no_other_effect_rings_like_it(mixer):
    bell = load("effects/lift-now")
    assert np.abs(bell[:, : samples(0.01)]).max() > 0.9 * np.abs(bell).max()
    others = [load(f"effects/{name}") for name in EFFECTS if name not in ("lift-now", "lift-tick")]
    assert in_the_bells_band(bell) > max(map(in_the_bells_band, others)) + 12


@pytest.mark.parametrize("track", TRACKS)
def test_a_track_is_level_and_loops_without_a_click(mixer, track):
    score = SCORES[track]
    theme, tension = layers = load_layers(track)
    assert theme.shape == tension.shape == (2, samples(score.seconds(len(score.bars()) * score.bar_steps)))
    assert max(np.abs(theme).max(), np.abs(theme + tension).max()) <= MUSIC_PEAK
    for layer, decibels in zip(layers, (arrange.THEME_DECIBELS, arrange.TENSION_DECIBELS), strict=True):
        assert loudness(layer) == pytest.approx(decibels, abs=0.5)
        assert np.abs(layer.mean(axis=1)).max() < 0.001
        assert np.abs(layer[:, 0] - layer[:, -1]).max() < 0.02
        # A click is a kink sharper than the music around it. The loop's seam and the links' joins are on bar lines.
        kink = np.abs(np.roll(layer, 1, axis=1) - 2 * layer + np.roll(layer, -1, axis=1)).max(axis=0)
        for line in (samples(score.seconds(bar.start)) for bar in score.bars()):
            assert kink[[line - 1, line]].max() < kink[line + 2 : line + samples(0.005)].max()


@pytest.mark.parametrize("track", TRACKS)
def test_a_melody_keeps_to_its_key_and_rests_on_its_chords(track):
    score = SCORES[track]
    scale = {pitch_class(name) for name in score.scale.split()}
    for bar in score.bars():
        for name, start, steps in sounded(bar.melody):
            stressed = start == 0 or steps >= 4
            assert pitch(name) % 12 in {*bar.chord_at(start), *(() if stressed else scale)}, (bar.melody, name)


@pytest.mark.parametrize("track", TRACKS)
def test_the_shipped_theme_plays_the_written_melody(mixer, track):
    score = SCORES[track]
    theme = load(f"music/{track}-theme").mean(axis=0)
    lowest = 380  # Hz; the bass is below this, and every melody above.
    for bar in score.bars():
        name, start, steps = max(sounded(bar.melody), key=lambda note: note.steps)
        held = theme[samples(score.seconds(bar.start + start)) : samples(score.seconds(bar.start + start + steps))]
        strongest = (
            lowest + np.abs(np.fft.rfft(held * np.hanning(len(held)), SAMPLE_RATE * 2))[2 * lowest :].argmax() / 2
        )
        assert 69 + 12 * np.log2(strongest / 440) == pytest.approx(pitch(name), abs=0.4), bar.melody


def test_exactly_the_sounds_the_game_uses_are_shipped_and_they_are_small():
    files = list(SOUNDS.rglob("*.ogg"))
    assert {file.stem for file in files} == {*EFFECTS, *(f"{track}-{layer}" for track in TRACKS for layer in LAYERS)}
    assert sum(file.stat().st_size for file in files) < 4 * 2**20


def test_while_music_is_decoded_an_effect_is_started_by_the_decoder_and_not_by_the_frame(monkeypatch):
    in_a_link, link_done, heard = Event(), Event(), []

    def is_sounding():
        return any(pygame.mixer.Channel(number).get_busy() for number in range(pygame.mixer.get_num_channels()))

    def slow_decode(name, between_links=None):
        if between_links:
            in_a_link.set()
            link_done.wait()
            between_links()
            heard.append(is_sounding())
        return decode_sound(name)

    monkeypatch.setattr("game.ui.audio.decode_sound", slow_decode)
    audio = Audio(Background())
    audio.music("tomb")
    while not in_a_link.wait(0.01):
        audio.update(0)
    audio.play("game-over")
    heard.append(is_sounding())
    link_done.set()
    audio.close()
    assert heard[:2] == [False, True]
