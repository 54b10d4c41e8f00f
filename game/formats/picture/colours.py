"""A picture's pixels as a few colours, and what those usually mean in a maze."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from game.formats.symbol_grid import Codes, Prior, Symbol, SymbolGrid, count_codes
from game.printing.figure import DOOR_AND_WALL_COLORS

Shades = NDArray[np.uint8]
Colours = NDArray[np.int32]
"""Rows of red, green and blue."""

LEAST_CONTRAST: Final = 32
DARK_PAPER: Final = 0.7
"""The share of a picture from which dark is its ground, and not its walls."""
_DARK: Final = 80
_SAME_COLOUR: Final = 48
_VIVID: Final = 64
_BLURRED: Final = 110
_MOST_COLOURS: Final = 12
_STRIP_PIXELS: Final = 2**18
_FIVE_BITS: Final = np.arange(32, dtype=np.int32) * 255 // 31


class Pixels(NamedTuple):
    keys: Codes
    """For each pixel, a row of `colours`."""
    colours: Colours


def look_up(keys: Codes, table: NDArray[np.generic]) -> Shades:
    """`table[keys]`, by way of `bytes.translate` where that is faster."""
    if keys.dtype != np.uint8:
        return np.take(table.astype(np.uint8), keys)
    return np.frombuffer(keys.tobytes().translate(table.astype(np.uint8).tobytes()), np.uint8).reshape(keys.shape)


def brightest(colours: Colours) -> NDArray[np.int32]:
    """The brightest channel. By this measure a route drawn in colour is light, and so is not taken for wall."""
    return np.asarray(colours.max(axis=-1))


def _unblended(colours: Colours) -> NDArray[np.int32]:
    """As `brightest`, but the blur between two vivid colours, which has half of each, is no dark line."""
    low, middle, high = np.sort(colours, axis=-1).T
    return np.asarray(np.where((middle > _DARK) & (low < LEAST_CONTRAST), np.minimum(middle + high, 255), high))


def luminance(colours: Colours) -> NDArray[np.int32]:
    return np.asarray(colours @ np.array([299, 587, 114], np.int32) // 1000)


def shadings(pixels: Pixels) -> list[NDArray[np.int32]]:
    """The ways worth trying of turning each colour into a shade, best first.

    The first keeps a route that is drawn in colour out of the walls. The second finds walls of a vivid colour.
    """
    vivid, some = brightest(pixels.colours), pixels.keys.ravel()[:: pixels.keys.size // 5003 | 1]
    on_dark_paper = np.mean(vivid[some] < _DARK) > DARK_PAPER
    first, last = (
        (pixels.colours.min(axis=-1), vivid)
        if on_dark_paper
        else (_unblended(pixels.colours), luminance(pixels.colours))
    )
    # Where the walls are vivid, all that the first sees is the blur around them.
    first_range, last_range = (np.ptp(np.percentile(shades[some], [0.7, 99.3])) for shades in (first, last))
    sees_only_blur = first_range < last_range / 2 or (
        not on_dark_paper and np.percentile(first[some], 0.7) > np.percentile(last[some], 25) + LEAST_CONTRAST
    )
    return [last] if sees_only_blur or np.array_equal(first, last) else [first, last]


def on_paper(image: Image.Image) -> Image.Image:
    """The picture in plain RGB, as the reader sees it."""
    image = _in_eight_bits(image)
    return _laid_on(image, _paper(image)).convert("RGB")


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        deep = np.asarray(image)
        clear = image.info.get("transparency")
        image = Image.fromarray((deep >> 8).astype(np.uint8))  # Converting would clip, not scale.
        if clear is not None:
            image.putalpha(Image.fromarray(deep != clear))
    return image


def read_pixels(image: Image.Image) -> Pixels:
    image = _in_eight_bits(image)
    paper = _paper(image)
    if image.mode in ("1", "L", "P"):
        image = image.convert("L") if image.mode == "1" else image
        swatch = image.crop((0, 0, 256, 1))
        swatch.frombytes(bytes(range(256)))
        return Pixels(np.asarray(image), np.asarray(_laid_on(swatch, paper), np.int32)[0, :, :3])
    keys = np.empty((image.height, image.width), np.uint16)
    step = _STRIP_PIXELS // image.width + 1
    for top in range(0, image.height, step):
        strip = _laid_on(image.crop((0, top, image.width, min(top + step, image.height))), paper)
        red, green, blue = ((np.asarray(band) >> 3).astype(np.uint16) for band in strip.split()[:3])
        keys[top : top + step] = red * 1024 + green * 32 + blue
    return Pixels(keys, _FIVE_BITS[np.indices((32, 32, 32), np.uint8).reshape(3, -1).T])


def _paper(image: Image.Image) -> str:
    """What shows through clear pixels: white, unless the drawing is itself all light."""
    if not image.has_transparency_data:
        return "white"
    some = np.asarray(image.resize((199, 199), Image.Resampling.NEAREST).convert("RGBA"), np.int32)
    drawn = luminance(some[some[..., 3] > 127][:, :3])
    return "black" if len(drawn) and np.percentile(drawn, 2) > 255 - 2 * LEAST_CONTRAST else "white"


def _laid_on(image: Image.Image, paper: str) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    if np.asarray(image.getchannel("A")).min() == 255:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, paper), image)


def colour_grid(tiles: Pixels, contrast: int) -> SymbolGrid:
    """Each tile as the commonest colour that is near its own."""
    counts = count_codes(tiles.keys)
    keys = np.array([key for key, _ in counts.most_common()])
    distances: list[NDArray[np.int32]] = []
    chosen: list[int] = []
    far = np.ones(len(keys), bool)
    while far.any() and len(chosen) < _MOST_COLOURS:
        chosen.append(int(keys[far.argmax()]))
        distances.append(np.abs(tiles.colours[keys] - tiles.colours[chosen[-1]]).max(axis=1))
        far &= distances[-1] > min(_SAME_COLOUR, contrast // 2)
    nearest = np.argmin(distances, axis=0)
    table = np.zeros(len(tiles.colours), np.uint8)
    table[keys] = nearest
    covered = np.bincount(nearest, [counts[key] for key in keys.tolist()]).astype(int).tolist()
    order = sorted(range(len(chosen)), key=lambda code: -covered[code])
    palette = tiles.colours[chosen]
    priors = {code: _prior(palette, code, order[:2], is_blurred=len(counts) > _MOST_COLOURS) for code in order}
    symbols = {code: Symbol("#" + bytes(palette[code].tolist()).hex(), covered[code], priors[code]) for code in order}
    return SymbolGrid(look_up(tiles.keys, table), symbols, pictured=True)


def _prior(palette: Colours, code: int, main: list[int], *, is_blurred: bool) -> Prior:
    """The darker of the two main colours is wall, and so is any other that is near it. Green starts; red ends."""
    shade = luminance if code in main else brightest
    middle = luminance(palette[main]).mean()
    wall = 1.0 if shade(palette[code]) < middle else -1.0
    is_vivid = bool(np.ptp(palette[code]) > _VIVID)
    if code in main:
        return Prior(wall=wall, mark=is_vivid)
    door, darker = _as_door(palette[code]), palette[main[luminance(palette[main]).argmin()]]
    is_near = np.abs(palette[code] - darker).max() < _BLURRED and door in (None, _as_door(darker))
    if is_blurred and is_near and np.ptp(darker) > _VIVID:
        return Prior(wall=2.5, mark=False)  # JPEG smears a vivid wall into several colours.
    return door or Prior(wall=1.5 * wall, mark=is_vivid)


def _as_door(colour: Colours) -> Prior | None:
    red, green, blue = colour.tolist()
    if red >= 160 and max(green, blue) <= red // 3:
        return Prior(wall=-1, exit=2, trail=True, item=True)
    if green >= 120 and max(red, blue) <= green // 2:
        return Prior(wall=-1, start=2, exit=0.8, item=True)
    if np.abs(colour - ImageColor.getrgb(DOOR_AND_WALL_COLORS[0])).max() < _SAME_COLOUR:
        return Prior(wall=-1, start=1.8, item=True)  # The game prints an orange start and a green exit.
    return None
