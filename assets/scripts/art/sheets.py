"""Packs strips of frames into the sheets that `game.ui.art.sprite_sheets` reads."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

from assets.scripts.art.pixels import Picture, Strips, blank

SHEET_WIDTH = 768


def save_picture(folder: Path, name: str, picture: Picture) -> None:
    """Saved with a palette, which loads several times faster than full colour."""
    packed, indices = np.unique(np.ascontiguousarray(picture).view("<u4")[..., 0], return_inverse=True)
    if len(packed) > 256:
        raise ValueError(f"{name} has {len(packed)} colours, and a palette holds 256")
    image = Image.fromarray(indices.reshape(picture.shape[:2]).astype(np.uint8))
    image.putpalette(packed.tobytes(), "RGBA")
    path = folder / f"{name}.png"
    # Each release of Pillow compresses differently, so a picture that has not changed is left alone.
    if not path.exists() or not np.array_equal(np.asarray(Image.open(path).convert("RGBA")), picture):
        image.save(path, bits=8)


def save_sheet(folder: Path, name: str, strips: Strips) -> None:
    index: dict[str, list[int]] = {}
    places: dict[bytes, list[int]] = {}
    x = y = bottom = 0
    for label, frames in strips.items():
        height, width = frames[0].shape[:2]
        content = np.hstack(frames).tobytes() + repr((width, height)).encode()
        if content not in places:
            if x + width * len(frames) > SHEET_WIDTH:
                x, y = 0, bottom
            places[content] = [x, y, width, height, len(frames)]
            x, bottom = x + width * len(frames), max(bottom, y + height)
        index[label] = places[content]
    sheet = blank(max(x + width * count for x, _, width, _, count in index.values()), bottom)
    for label, (x, y, width, height, count) in index.items():
        sheet[y : y + height, x : x + width * count] = np.hstack(strips[label])
    save_picture(folder, name, sheet)
    entries = ",\n".join(f"{json.dumps(label)}: {place}" for label, place in index.items())
    (folder / f"{name}.json").write_text(f"{{\n{entries}\n}}\n", encoding="ascii", newline="\n")
