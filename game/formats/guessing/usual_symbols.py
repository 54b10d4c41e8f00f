"""What characters usually mean in a maze: the prior that `wall_or_floor.py` starts from."""

from collections.abc import Set
from itertools import takewhile
from typing import Final

from game.formats.listed_doors import EXIT_WORDS, START_WORDS
from game.formats.native import NATIVE_SYMBOLS
from game.formats.symbol_grid import START, Prior
from game.maze.tiles import EXIT, FLOOR, GEM, KEY, MUD, WALL

WALLS: Final = "#■█▓⬛%@*Xx1"
FLOORS: Final = ".□·░⬜0Oo"
_EXITS: Final = "EeBbGgFf3"
KNOWN_SYMBOLS: Final = frozenset(NATIVE_SYMBOLS + WALLS + FLOORS + "+SsAaPp2" + _EXITS)
WELL_KNOWN: Final = KNOWN_SYMBOLS | {"$", "9"}


def _each(points: dict[str, float]) -> dict[str, float]:
    return {symbol: value for symbols, value in points.items() for symbol in symbols}


_WALL: Final = _each({"#■█▓⬛": 4, "%@|": 2, "*Xx1Ww": 1, "0Oo": -1, ".·": -3, " □░⬜": -4})
_START: Final = _each({"Ss": 3.5, "AaPp2": 2, "@Bb": 1.5, "DdIiMmRr*": 1, "Oo": 0.7})
_EXIT: Final = _each({"Ee": 3.5, "GgFf": 2.5, "Bb3": 2, "$9%Xx": 1.5, "CcTtZz": 0.7})
_TILES: Final = {"~": MUD, "k": KEY, "K": KEY}

_WORDS: Final = {
    word: symbol
    for words, symbol in (("wall", "#"), ("floor|path|open|empty", "."), (START_WORDS, "S"), (EXIT_WORDS, "E"))
    for word in words.split("|")
}
"""The symbol whose usual sense a cell that is a word shares."""

_SERIES: Final = ("abcdefghij", "ABCDEFGHIJ", "23456789")
_PAIRS: Final = {("B", "E"): 1.0, ("D", "A"): 3.0, ("D", "S"): 4.0}


def pair_points(start: str, way_out: str) -> float:
    """For doors that go together: A and B, 3 and 4, begin and end, or départ and arrivée or sortie."""
    pair = start, way_out = start.upper(), way_out.upper()
    in_turn = len(start) == len(way_out) == 1 and ord(way_out) - ord(start) == 1
    return _PAIRS.get(pair, 2.0 * in_turn) + 0.01 * (start < way_out)


def prior_of(symbol: str, company: Set[str]) -> Prior:
    """What a symbol usually means.

    `company` is all the grid's symbols, since some change their meaning beside others.
    """
    symbol = _WORDS.get(symbol.casefold(), symbol)
    if "%" in company and " " in company and "." in company and "#" not in company:  # A Pacman layout.
        if symbol == ".":
            return Prior(wall=-3, tile=EXIT)
        if symbol in ("G", "1", "2", "3", "4") and "P" in company:
            return Prior(wall=-2, item=True)
    if symbol in ("-", "+", "_", "=") and "|" in company:
        return Prior(wall=2)
    if "#" in company and symbol == "*":
        return Prior(wall=-2, tile=GEM)
    if symbol in _counted_off(company):
        return Prior(wall=-0.5, item=True, mark=False)
    start, way_out = _START.get(symbol, 0), _EXIT.get(symbol, 0)
    usual_mark = max(start, way_out) >= 2 or symbol in _TILES
    beside_hashes = "#" in company and symbol in ("X", "x")
    return Prior(
        wall=0 if beside_hashes else _WALL.get(symbol, -0.5 * usual_mark),
        start=start,
        exit=way_out,
        tile=_TILES.get(symbol, FLOOR),
        item=usual_mark or (symbol not in WALLS and (symbol.isalnum() or symbol in "$&+!^<>" or not symbol.isascii())),
        mark=symbol.isprintable() and " " not in symbol,
        trail=symbol in ("X", "x", "+", "*"),
        senses=_senses(symbol, beside_hashes) if company <= WELL_KNOWN else (),
    )


def _counted_off(company: Set[str]) -> set[str]:
    """Symbols in a series such as a, b, c or 2, 3, 4.

    Where the start has its own mark, they are items and not doors.
    """
    runs = [list(takewhile(company.__contains__, series)) for series in _SERIES]
    has_start = not company.isdisjoint("SP") or {"#", "@"} <= company
    return {symbol for run in runs if len(run) > 2 and has_start for symbol in run} - {"E"}


def _senses(symbol: str, beside_hashes: bool) -> tuple[int, ...]:
    if symbol in FLOORS + " +" or beside_hashes:
        return FLOOR, START, EXIT
    if symbol in WALLS:
        return {"@": (WALL, START), "*": (WALL, START), "%": (WALL, EXIT)}.get(symbol, (WALL,))
    return (EXIT, START) if symbol in _EXITS else ()
