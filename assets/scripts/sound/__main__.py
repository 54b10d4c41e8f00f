"""Write the effects and tracks named on the command line, or all of them."""

import io
import sys

import numpy as np
import soundfile  # type: ignore[import-untyped]

from game.ui.audio import EFFECTS, LAYERS, SAMPLE_RATE, SOUNDS

from . import arrange, effects
from .scores import SCORES
from .synth import Signal, samples

# Music is a chain of short Ogg streams (see `game.ui.audio.decode`), joined where a downbeat covers the join.
_BARS_A_LINK = 2
_MUSIC_COMPRESSION = 0.8
_EFFECT_COMPRESSION = 0.3
# The codec smears an attack backwards a little, and this gives the smear room to start from nothing.
_EFFECT_MARGIN = samples(0.004)


def _write(name: str, links: list[Signal], compression: float) -> None:
    path = SOUNDS / f"{name}.ogg"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for link in links:
            stream = io.BytesIO()
            soundfile.write(stream, link.T, SAMPLE_RATE, format="OGG", compression_level=compression)
            file.write(stream.getvalue())


def main(names: list[str]) -> None:
    if unknown := set(names) - {*EFFECTS, *SCORES}:
        sys.exit(f"no effect or track is called {', '.join(sorted(unknown))}")
    wanted = names or [*EFFECTS, *SCORES]
    for effect, sound in effects.render().items():
        if effect in wanted:
            _write(f"effects/{effect}", [np.pad(sound, _EFFECT_MARGIN)], _EFFECT_COMPRESSION)
    for track, score in SCORES.items():
        if track not in wanted:
            continue
        joins = [samples(score.seconds(bar.start)) for bar in score.bars()[_BARS_A_LINK::_BARS_A_LINK]]
        for name, layer in zip(LAYERS, arrange.render(score), strict=True):
            _write(f"music/{track}-{name}", np.split(layer, joins, axis=1), _MUSIC_COMPRESSION)


if __name__ == "__main__":
    main(sys.argv[1:])
