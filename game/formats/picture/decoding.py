"""From a file's bytes to a picture, the way up that a viewer shows it."""

import io
import struct
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    PpmImagePlugin,
    WebPImagePlugin,
)

from game.formats.source import LevelError
from game.language import tr

MAX_PIXELS: Final = 64_000_000
_LONGEST_SIDE: Final = 50_000
_DECODERS: Final[dict[bytes, Callable[[io.BytesIO], Image.Image]]] = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"BM": BmpImagePlugin.BmpImageFile,
    b"GI": GifImagePlugin.GifImageFile,
    b"RI": WebPImagePlugin.WebPImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    **dict.fromkeys((b"P4", b"P5", b"P6"), PpmImagePlugin.PpmImageFile),
}
_DAMAGE: Final = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, zlib.error)


def decode_picture(data: bytes) -> Image.Image:
    # Pillow warns on standard error of damage that it reads past, and of sizes that are refused below.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            # `Image.open` would also try dozens of formats that a level never has.
            image = _DECODERS[data[:2]](io.BytesIO(data))
            if image.width * image.height <= MAX_PIXELS and max(image.size) <= _LONGEST_SIDE:
                image.load()
                return _upright(image)
        except (*_DAMAGE, Image.DecompressionBombError) as error:
            raise damaged_picture(error) from None
    remedy = tr(
        "Scale it down to {max_pixels} million pixels and {longest_side} a side at most.",
        max_pixels=MAX_PIXELS // 10**6,
        longest_side=_LONGEST_SIDE,
    )
    raise LevelError(
        tr("the picture is too large, at {width}x{height} pixels", width=image.width, height=image.height), remedy
    )


def _upright(image: Image.Image) -> Image.Image:
    """A camera stores its pixels as the sensor lay, and notes in EXIF how they are to be turned."""
    # Pillow writes the EXIF block again after turning, which fails on odd tags that have no bearing on the pixels.
    with suppress(TypeError, AttributeError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def damaged_picture(error: Exception) -> LevelError:
    return LevelError(tr("the picture is damaged ({error})", error=error), tr("Save or download it again."))
