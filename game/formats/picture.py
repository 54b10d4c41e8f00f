"""PNG pictures with dark walls. A green tile is the start, and a red one an exit."""

import io
import struct
import zlib
from typing import Final

import numpy as np
from PIL import Image, PngImagePlugin

from game.formats.lattice import Shades, find_tiles
from game.formats.source import Draft, LevelError, Reading, check_size
from game.maze.grid import Maze
from game.maze.tiles import EXIT, WALL

MAX_PIXELS: Final = 64_000_000
_LONGEST_SIDE: Final = 50_000
_EXACT: Final = "Maze Race"
"""A text chunk of this name says that each pixel is a tile, so nothing is cropped or scaled."""

# A shade is a brightness up to white, or one of two colours.
_WHITE, _GREEN, _RED = 253, 254, 255
_LEAST_CONTRAST: Final = 32
_MOST_EXITS: Final = 4
_STRIP_PIXELS: Final = 2**18


def write_picture(maze: Maze) -> bytes:
    palette = {"floor": (255, 255, 255), "wall": (0, 0, 0), "exit": (255, 0, 0), "start": (0, 255, 0)}
    pixels = np.where(maze.tiles <= EXIT, maze.tiles, 0).astype(np.uint8)
    pixels[maze.start] = list(palette).index("start")
    image = Image.fromarray(pixels)
    image.putpalette([level for colour in palette.values() for level in colour])
    info = PngImagePlugin.PngInfo()
    info.add_text(_EXACT, f"{maze.rows}x{maze.cols}")
    stream = io.BytesIO()
    image.save(stream, "PNG", pnginfo=info)
    return stream.getvalue()


def read_picture(data: bytes, reading: Reading) -> Draft:
    image = _open(data)
    exact = image.info.get(_EXACT) == f"{image.height}x{image.width}"
    shades = _shades(image)
    darkest, lightest = (0, _WHITE) if exact else _extremes(shades)
    if lightest - darkest < _LEAST_CONTRAST:
        shades = np.minimum(np.asarray(_on_white(image).convert("L")), _WHITE)  # Vivid walls: blue on white, say.
        darkest, lightest = _extremes(shades)
    image.close()
    if lightest - darkest < _LEAST_CONTRAST:
        raise LevelError("the picture is all of one shade", "Draw dark walls on a light floor.")
    middle = (darkest + lightest) // 2
    if reading.options.wall not in (None, "dark", "light"):
        raise LevelError("a picture has no symbols for --wall to name", "Use --wall dark or --wall light.")
    walls = (shades > middle) & (shades <= _WHITE) if reading.options.wall == "light" else shades <= middle
    if not exact:
        walls, shades = find_tiles(walls, shades, reading)
    check_size(*walls.shape)
    draft = Draft(walls.astype(np.uint8))
    rim = np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]])
    if not exact and not reading.options.wall and rim.mean() < 0.25:
        reading.note("Took the dark parts as wall, though the border is light. If they are floor, use --wall light.")
    if shades.max() > _WHITE:
        _find_doors(draft, shades, exact, reading)
    return draft


def _open(data: bytes) -> Image.Image:
    try:
        # Not `Image.open`, whose own size limit warns on standard error.
        image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        if image.width * image.height <= MAX_PIXELS and max(image.size) <= _LONGEST_SIDE:
            image.load()
            return image
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error) as error:
        raise LevelError(f"the PNG is damaged ({error})", "Save or download it again.") from None
    remedy = f"Scale it down to {MAX_PIXELS // 10**6} million pixels and {_LONGEST_SIDE} a side at most."
    raise LevelError(f"the picture is too large, at {image.width}x{image.height} pixels", remedy)


def _shades(image: Image.Image) -> Shades:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))  # Converting would clip, not scale.
    if image.mode in ("1", "L", "P"):
        # Judge each of the 256 possible values once, not each pixel.
        image = image.convert("L") if image.mode == "1" else image
        swatch = image.crop((0, 0, 256, 1))
        swatch.frombytes(bytes(range(256)))
        pixels = image.tobytes().translate(_judge(swatch).tobytes())
        return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width)
    shades = np.empty((image.height, image.width), np.uint8)
    step = _STRIP_PIXELS // image.width + 1
    for top in range(0, image.height, step):
        shades[top : top + step] = _judge(image.crop((0, top, image.width, min(top + step, image.height))))
    return shades


def _on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    if np.asarray(image.getchannel("A")).min() == 255:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)


def _judge(image: Image.Image) -> Shades:
    """The brightest channel, so that a route drawn in colour is no wall."""
    red, green, blue = (np.asarray(band) for band in _on_white(image).split()[:3])
    shades: Shades = np.maximum(np.maximum(red, green), blue).clip(np.uint8(0), np.uint8(_WHITE))
    if (red != green).any():
        shades[(red >= 160) & (np.maximum(green, blue) <= red // 3)] = _RED
        shades[(green >= 120) & (np.maximum(red, blue) <= green // 2)] = _GREEN
    return shades


def _extremes(shades: Shades) -> tuple[int, int]:
    """The darkest and lightest shades that cover more than a speck."""
    some = np.minimum(shades.ravel()[:: shades.size // 50_021 | 1], _WHITE)
    common = np.flatnonzero(np.bincount(some) > len(some) // 200)
    if len(common) and common[-1] - common[0] >= _LEAST_CONTRAST:
        return int(common[0]), int(common[-1])
    return min(int(shades.min()), _WHITE), min(int(shades.max()), _WHITE)


def _find_doors(draft: Draft, shades: Shades, exact: bool, reading: Reading) -> None:
    green, red = ((shades == colour) & (draft.tiles != WALL) for colour in (_GREEN, _RED))
    taken = []
    if np.count_nonzero(green) == 1:
        draft.start = divmod(int(green.argmax()), green.shape[1])
        taken.append("the green tile as the start")
    if exact or 0 < np.count_nonzero(red) <= _MOST_EXITS:  # More red than that is a route.
        draft.tiles[red] = EXIT
        taken.append("red as the exit")
    if taken and not exact:
        reading.note(f"Took {' and '.join(taken)}. Use --start R,C and --exit R,C to choose.")
