"""Drawing an SVG file as a picture, from what is in the file alone."""

from typing import Final
from xml.etree import ElementTree

from PIL import Image
from resvg_py import svg_to_bytes

from game.formats.picture.decoding import damaged_picture, decode_picture
from game.printing.figure import LAYOUT_KEY, Layout

_NAMESPACE: Final = "http://www.w3.org/2000/svg"
_USUAL_PIXELS: Final = 2000
_MOST_PIXELS: Final = 8000
_PIXELS_A_TILE: Final = 8
_CSS_DPI: Final = 96


def draw_svg(text: str) -> Image.Image:
    """Text is left out, since no font is loaded, and so is any picture that is linked and not embedded."""
    try:
        root = ElementTree.fromstring(text.lstrip())
        for element in root.iter():
            _drop_outside_links(element)
        if root.tag == "svg":  # One that was cut from a web page has no namespace.
            root.set("xmlns", _NAMESPACE)
        label = root.get(f"data-{LAYOUT_KEY}", "")
        tiles = max(layout.rows, layout.cols) if (layout := Layout.from_label(label)) else 0
        side = min(max(_USUAL_PIXELS, _PIXELS_A_TILE * tiles), _MOST_PIXELS)
        png = svg_to_bytes(
            ElementTree.tostring(root, "unicode"),
            width=side,
            height=side,
            dpi=_CSS_DPI,
            skip_system_fonts=True,
            shape_rendering="crisp_edges",  # Smoothing would leave a pale seam between wall tiles.
        )
    except (ElementTree.ParseError, ValueError, RecursionError) as error:
        raise damaged_picture(error) from None
    image = decode_picture(png)
    image.info[LAYOUT_KEY] = label
    return image


def _drop_outside_links(element: ElementTree.Element) -> None:
    """resvg opens as a file any picture's link that is not a data URL."""
    is_picture = element.tag.rpartition("}")[2] in ("image", "feImage")
    for name, link in element.items():
        is_embedded = link.startswith("data:image/") and ";base64," in link[:40] and "#" not in link[:40]
        if is_picture and name.rpartition("}")[2] == "href" and not is_embedded:
            del element.attrib[name]
