"""What each kind of tile is. A new one is a row here, and a picture."""

from typing import Final, NamedTuple


class TileKind(NamedTuple):
    name: str
    symbol: str | None
    """In a level file. None for a kind that no level holds."""
    solid: bool = False
    cost: int = 1
    """The time to cross it, where plain floor takes 1."""
    pickup: bool = False
    format: int = 1
    """The first that has its symbol."""


KINDS: Final[list[TileKind]] = []
"""By number. Users' arrays and drafts hold these numbers, so a new row goes last."""


def _row(kind: TileKind) -> int:
    KINDS.append(kind)
    return len(KINDS) - 1


# Plain integers rather than an enum, so that hot loops can use them at no cost.
FLOOR: Final = _row(TileKind("floor", "."))
WALL: Final = _row(TileKind("wall", "#", solid=True))
EXIT: Final = _row(TileKind("exit", "E"))
GEM: Final = _row(TileKind("gem", "*", pickup=True))
MUD: Final = _row(TileKind("mud", "~", cost=2))
KEY: Final = _row(TileKind("key", "k", pickup=True))
UNSEEN: Final = _row(TileKind("unseen", None))
BLOCK: Final = _row(TileKind("block", None, solid=True))
PLATE: Final = _row(TileKind("plate", "p", format=2))
SHUT_GATE: Final = _row(TileKind("gate-shut", "=", solid=True, format=2))
OPEN_GATE: Final = _row(TileKind("gate-open", "-", format=2))
ICE: Final = _row(TileKind("ice", "_", format=2))
MIRROR: Final = _row(TileKind("mirror", "m", format=2))

# The columns, as kernels read them.
SOLID: Final = bytes(kind.solid for kind in KINDS)
COST: Final = bytes(kind.cost for kind in KINDS)
PICKUP: Final = bytes(kind.pickup for kind in KINDS)

SYMBOLS: Final = {tile: kind.symbol for tile, kind in enumerate(KINDS) if kind.symbol}
FORMAT_1_SYMBOLS: Final = {tile: symbol for tile, symbol in SYMBOLS.items() if KINDS[tile].format == 1}
