"""The table of tiles. A row holds all that the rules, the files, the editor and the pictures ask about one kind."""

from typing import Final, NamedTuple

from game.language import tr


class Sign(NamedTuple):
    """How a tile is printed. Each has a shape of its own, for printers with no colour."""

    color: str
    outline: str = ""
    """A polygon, as `x,y` points from -5 to 5 about the tile's middle. With none, the colour fills the tile."""


class TileKind(NamedTuple):
    name: str
    """Also the name of the tile's picture in the `props` sheet."""
    label: str
    """The tile's name in the editor."""
    symbol: str | None
    """The tile's character in a level file. None for a kind that no level holds."""
    map_color: tuple[int, int, int]
    """The colour on thumbnails and the minimap. Floor and wall take their world's colours instead."""
    sign: Sign | None
    """None for a kind that is printed as bare paper."""
    lesson: str = ""
    """The line that teaches the tile to a player who meets it for the first time."""
    format: int = 1
    """The first level format that has this symbol. A new kind takes a number above the last release's."""
    solid: bool = False
    """Whether the tile stops both players and robots."""
    cost: int = 1
    """The time to cross the tile, where floor takes 1."""
    pickup: bool = False
    takes_block: bool = False
    """Whether a player may set a block on the tile."""
    slippery: bool = False
    """Whether a player who steps onto the tile slides on in the same direction."""
    swings_gates: bool = False
    swings_to: str = ""
    """The name of the kind that this tile becomes when the gates swing."""
    swaps_hands: bool = False
    """Whether a wall follower that steps onto the tile changes hands."""
    plain: bool = False
    """Whether `solid` and `cost` fully describe crossing the tile. Par's quick searches need every tile to be plain."""


TILE_KINDS: Final[list[TileKind]] = []
"""By tile number. Users' arrays and drafts hold these numbers, so a new row goes last."""


def _add(kind: TileKind) -> int:
    """Returns the kind's number: a plain integer, which unlike an enum costs a hot loop nothing."""
    TILE_KINDS.append(kind)
    return len(TILE_KINDS) - 1


_TREASURE_INK: Final = "#8a4fd0"
_GATE_INK: Final = "#0c7c6c"

# fmt: off
FLOOR: Final = _add(TileKind("floor", tr("Floor"), ".", (20, 16, 34), None, takes_block=True, plain=True))
WALL: Final = _add(TileKind("wall", tr("Wall"), "#", (164, 160, 196), Sign("#23202f"), solid=True, plain=True))
EXIT: Final = _add(TileKind(
    "exit", tr("Exit"), "E", (255, 98, 110),
    Sign("#1c8a45", "0,-4.8 1.2,-1.6 4.6,-1.5 1.9,.6 2.8,3.9 0,2 -2.8,3.9 -1.9,.6 -4.6,-1.5 -1.2,-1.6"),
    plain=True,
))
GEM: Final = _add(TileKind(
    "gem", tr("Gem"), "*", (255, 110, 200), Sign(_TREASURE_INK, "0,-3.2 2.2,0 0,3.2 -2.2,0"),
    pickup=True, plain=True,
))
MUD: Final = _add(TileKind(
    "mud", tr("Mud"), "~", (112, 76, 48), Sign("#dccbb0"),
    lesson=tr("Mud halves your speed, and the robot's."),
    cost=2, takes_block=True, plain=True,
))
KEY: Final = _add(TileKind(
    "key", tr("Key"), "k", (255, 208, 72),
    Sign(_TREASURE_INK, "-4,-2 -1,-2 -1,-.6 4,-.6 4,2 2.6,2 2.6,.6 -1,.6 -1,2 -4,2"),
    lesson=tr("The exit is shut until you have the key. The robot needs none."),
    pickup=True, plain=True,
))
UNSEEN: Final = _add(TileKind("unseen", tr("Fog"), None, (20, 16, 34), None, plain=True))
BLOCK: Final = _add(TileKind(
    "block", tr("Block"), None, (247, 128, 48), Sign("#f07d20", "-4,-4 4,-4 4,4 -4,4"),
    solid=True, plain=True,
))
PLATE: Final = _add(TileKind(
    "plate", tr("Plate"), "p", (214, 170, 60), Sign(_GATE_INK, "-2,-2 2,-2 2,.5 4,.5 4,2.5 -4,2.5 -4,.5 -2,.5"),
    lesson=tr("Step on the plate, and the gate shuts in the robot's way."),
    format=2, swings_gates=True,
))
SHUT_GATE: Final = _add(TileKind(
    "gate-shut", tr("Gate shut"), "=", (240, 200, 90),
    Sign(_GATE_INK, "-5,-5 5,-5 5,5 3,5 3,-2 1,-2 1,5 -1,5 -1,-2 -3,-2 -3,5 -5,5"),
    format=2, solid=True, swings_to="gate-open", plain=True,
))
OPEN_GATE: Final = _add(TileKind(
    "gate-open", tr("Gate open"), "-", (120, 96, 48),
    Sign(_GATE_INK, "-5,-5 5,-5 5,-2 3,-2 3,-4 1,-4 1,-2 -1,-2 -1,-4 -3,-4 -3,-2 -5,-2"),
    format=2, swings_to="gate-shut", plain=True,
))
ICE: Final = _add(TileKind(
    "ice", tr("Ice"), "_", (110, 170, 220), Sign("#cdeaf8"),
    lesson=tr("You slide on ice until something stops you. A block will. The robot does not slide."),
    format=2, slippery=True, takes_block=True,
))
MIRROR: Final = _add(TileKind(
    "mirror", tr("Mirror"), "m", (230, 230, 255),
    Sign("#5840a8", "-4.5,0 -1.5,-3 -1.5,-1 1.5,-1 1.5,-3 4.5,0 1.5,3 1.5,1 -1.5,1 -1.5,3"),
    lesson=tr("A mirror swaps the robot's hand. Let it pass over, or keep it off."),
    format=2, swaps_hands=True, plain=True,
))
# fmt: on

# The columns of the table, by tile number, as kernels read them.
SOLID: Final = bytes(kind.solid for kind in TILE_KINDS)
COST: Final = bytes(kind.cost for kind in TILE_KINDS)
PICKUP: Final = bytes(kind.pickup for kind in TILE_KINDS)
SLIPPERY: Final = bytes(kind.slippery for kind in TILE_KINDS)
SWINGS_GATES: Final = bytes(kind.swings_gates for kind in TILE_KINDS)
SWAPS_HANDS: Final = bytes(kind.swaps_hands for kind in TILE_KINDS)
PLAIN: Final = bytes(kind.plain for kind in TILE_KINDS)

TILE_NUMBERS: Final = {kind.name: tile for tile, kind in enumerate(TILE_KINDS)}
SWUNG: Final = bytes(TILE_NUMBERS[kind.swings_to or kind.name] for kind in TILE_KINDS)
"""What each kind of tile becomes when the gates swing."""
SYMBOLS: Final = {tile: kind.symbol for tile, kind in enumerate(TILE_KINDS) if kind.symbol}
TO_SYMBOLS: Final = bytes.maketrans(bytes(SYMBOLS), "".join(SYMBOLS.values()).encode())
"""For `bytes.translate`, from tile numbers to their symbols."""


def has_any(cells: bytes, column: bytes) -> bool:
    """Whether any of the cells is of a kind that has a flag in this column, such as `SLIPPERY`."""
    return any(flag and tile in cells for tile, flag in enumerate(column))
