"""A script that `svg.py` starts: SVG on standard input, the longer side as its argument, and PNG on standard output."""

import sys
from typing import Final

from resvg_py import svg_to_bytes

_CSS_DPI: Final = 96
_NO_FILTERS: Final = "* { filter: none !important }"
"""A shadow or a texture is no part of a maze, and can take minutes to draw."""


def main(side: int) -> None:
    try:
        png = svg_to_bytes(
            sys.stdin.buffer.read().decode(),
            width=side,
            height=side,
            dpi=_CSS_DPI,
            style_sheet=_NO_FILTERS,
            skip_system_fonts=True,
            shape_rendering="crisp_edges",  # Smoothing would leave a pale seam between wall tiles.
        )
    except ValueError as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(1)
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main(int(sys.argv[1]))
