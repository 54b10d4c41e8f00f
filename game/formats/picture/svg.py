"""Drawing an SVG file as a picture, from what is in the file alone."""

import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Final
from xml.etree import ElementTree

from PIL import Image

from game.formats.picture.decoding import damaged_picture, decode_picture
from game.formats.source import LevelError
from game.language import tr
from game.printing.figure import LAYOUT_KEY, Layout
from game.system.installation import python_command

_NAMESPACE: Final = "http://www.w3.org/2000/svg"
_USUAL_PIXELS: Final = 2000
_MOST_PIXELS: Final = 8000
_PIXELS_A_TILE: Final = 8
_MOST_SECONDS: Final = 60
_PROGRAM: Final = Path(__file__).with_name("resvg_program.py")


def draw_svg(text: str) -> Image.Image:
    """Text is left out, since no font is loaded. So are filters, and any picture that is linked and not embedded."""
    try:
        root = ElementTree.fromstring(text.lstrip())
        for element in root.iter():
            _drop_outside_links(element)
        if root.tag == "svg":  # One that was cut from a web page has no namespace.
            root.set("xmlns", _NAMESPACE)
        label = root.get(f"data-{LAYOUT_KEY}", "")
        tiles = max(layout.rows, layout.cols) if (layout := Layout.from_label(label)) else 0
        side = min(max(_USUAL_PIXELS, _PIXELS_A_TILE * tiles), _MOST_PIXELS)
        svg = ElementTree.tostring(root, "unicode").encode()
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise damaged_picture(error) from None
    image = decode_picture(_drawn_apart(svg, side))
    image.info[LAYOUT_KEY] = label
    return image


def _drawn_apart(svg: bytes, side: int) -> bytes:
    """As a PNG. Deep groups or a huge pattern end the process that resvg runs in, so it is given one of its own."""
    command = [*python_command(str(_PROGRAM), among_strangers=True), str(side)]
    advice = tr("Save it as PNG, BMP, GIF or JPEG.")
    with suppress(subprocess.TimeoutExpired):
        ran = subprocess.run(command, input=svg, capture_output=True, timeout=_MOST_SECONDS)
        if not ran.returncode:
            return ran.stdout
        if ran.returncode == 1 and ran.stdout:
            raise damaged_picture(ValueError(ran.stdout.decode(errors="replace")))
        if b"ImportError" in ran.stderr or b"ModuleNotFoundError" in ran.stderr:
            raise LevelError(tr("the library that draws SVG will not load"), advice)
    raise LevelError(tr("the SVG is too intricate to draw"), advice)


def _drop_outside_links(element: ElementTree.Element) -> None:
    """resvg opens as a file any picture's link that is not a data URL."""
    is_picture = element.tag.rpartition("}")[2] in ("image", "feImage")
    for name, link in element.items():
        is_embedded = link.startswith("data:image/") and ";base64," in link[:40] and "#" not in link[:40]
        if is_picture and name.rpartition("}")[2] == "href" and not is_embedded:
            del element.attrib[name]
