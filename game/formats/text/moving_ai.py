"""The `.map` files of the Moving AI pathfinding benchmarks."""

from typing import Final

from game.formats.rows_of_text import LOOKED_AT, TextRow, trimmed
from game.formats.source import Draft, Reading, check_size
from game.formats.text.char_grid import no_maze, read_symbols
from game.formats.text.tokens import Tokens
from game.language import tr
from game.maze.tiles import FLOOR, WALL

_WALLS: Final = "@OTW"
_FLOORS: Final = ".GS"


def read_map(rows: list[TextRow], reading: Reading) -> Draft | None:
    """None unless the rows begin with `type`, `height`, `width` and `map`."""
    head = [row.text[:LOOKED_AT].lower().split() for row in rows[:12]]
    if ["map"] not in head:
        return None
    length = head.index(["map"])
    claims = {words[0]: words[1] for words in head[:length] if len(words) == 2}
    if not all(claims.get(side, "").isdecimal() for side in ("height", "width")):
        return None
    reading.names_its_format = True
    height, width = int(claims["height"][:18]), int(claims["width"][:18])
    check_size(height, width)
    if not (grid := [row for row in trimmed(rows[length + 1 :]) if row.text]):
        raise no_maze()
    legend = dict.fromkeys(_WALLS + _FLOORS, FLOOR) | dict.fromkeys(reading.options.wall or _WALLS, WALL)
    draft = read_symbols(Tokens(grid, [row.text.strip() for row in grid]), reading, legend)
    if draft.tiles.shape != (height, width):
        claimed, found = f"{height}x{width}", "{}x{}".format(*draft.tiles.shape)
        reading.note(tr("The header says {claimed}, but the grid is {found}.", claimed=claimed, found=found))
    return draft
