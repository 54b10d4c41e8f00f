"""What each symbol of a grid means, judged by the company it keeps."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from game.formats.source import Reading, quoted
from game.formats.text import Row
from game.maze.tiles import EXIT, FLOOR, KEY, SYMBOLS, WALL

START: Final = -1
"""A meaning beside the kinds of tile."""

NATIVE: Final = {symbol: tile for tile, symbol in SYMBOLS.items()} | {"S": START, " ": FLOOR}
NATIVE_SYMBOLS: Final = "".join(NATIVE)

WALLS: Final = "#■█▓⬛%@*Xx1"
FLOORS: Final = ".□·░⬜0Oo"
_TRAILS: Final = "Xx+"
_STARTS: Final = "SsAaPp2"
_EXITS: Final = "EeBbGgFf3"
_STAND_INS: Final = {START: "@*", EXIT: "$9%"}
KNOWN_SYMBOLS: Final = frozenset(NATIVE_SYMBOLS + WALLS + FLOORS + _TRAILS + _STARTS + _EXITS)

_USUAL: Final = {
    **NATIVE,
    **dict.fromkeys(FLOORS + _TRAILS, FLOOR),
    **dict.fromkeys(_STARTS, START),
    **dict.fromkeys(_EXITS, EXIT),
    "K": KEY,
}

Legend = dict[str, int]


@dataclass
class Symbols:
    """A grid cut into tiles: `lines` has one character for each, and `rows` is the text that they came from."""

    rows: list[Row]
    lines: list[str]
    words: dict[str, str] = field(default_factory=dict)
    """The cells of several characters, by the character that stands for each."""
    packed: bool = False
    split: bool = False

    def name(self, symbol: str) -> str:
        return self.words.get(symbol, symbol)

    def locate(self, row: int, col: int) -> int:
        """The index in the file's text of a tile that is not blank."""
        symbol = self.lines[row][col]
        at, text = self.rows[row]
        index = -1
        for _ in range(self.lines[row].count(symbol, 0, col + 1)):
            index = text.find(self.name(symbol), index + 1)
        return at + max(index, 0)


def work_out(grid: Symbols, counts: Counter[str], border: Counter[str], reading: Reading) -> Legend:
    """The meaning of each symbol in `counts`. One that is left out is unknown."""

    def listed(symbols: list[str]) -> str:
        return " and ".join(quoted(grid.name(symbol)) for symbol in symbols[:6])

    present = [symbol for symbol, _ in counts.most_common()]
    told = reading.options.wall
    walls = _named_walls(grid, present, told) if told else _usual_walls(present)
    if not walls and not told and (walls := _bordering(grid, counts, border)):
        reading.note(f"Took {listed(walls)} as wall, as it lines the border. Use --wall to choose another.")
    legend = {symbol: _USUAL[symbol] for symbol in present if symbol in _USUAL and symbol != "#"}
    legend |= dict.fromkeys(walls, WALL)

    if floor := _unusual_floor(counts, legend, walls):
        legend[floor] = FLOOR
        if floor not in _TRAILS:
            reading.note(f"Took {listed([floor])} as floor.")
    if walls[:1] == ["%"] and " " in counts and "." in counts:
        _read_as_pacman(legend, counts, reading)
    elif not told:
        _find_stand_ins(legend, counts, walls, reading)

    walls = [symbol for symbol in walls if legend[symbol] == WALL]
    if len(walls) > 1 and not told:
        reading.note(f"Took {listed(walls)} all as wall. Use --wall to choose.")
    if len({symbol.upper() for symbol in legend if legend[symbol] == EXIT}) > 1:
        reading.note(f"Took {listed([symbol for symbol in present if legend.get(symbol) == EXIT])} all as exits.")
    if walls == ["1"] and not told and border["0"] > 3 * border["1"]:
        reading.note("Took '1' as wall, though the border is mostly '0'. If '0' is wall, use --wall 0.")
    if told and walls and (others := [symbol for symbol in present if symbol not in legend]):
        legend |= dict.fromkeys(others, FLOOR)
        reading.note(f"Took {listed(others)} as floor.")
    return legend


def _named_walls(grid: Symbols, present: list[str], told: str) -> list[str]:
    return [symbol for symbol in present if grid.name(symbol) == told] or [
        symbol for symbol in present if symbol in told
    ]


def _usual_walls(present: list[str]) -> list[str]:
    walls = [symbol for symbol in present if symbol in WALLS and not ("#" in present and symbol in "*Xx")]
    return [min(walls, key=WALLS.index)] if len(walls) == len(present) == 2 else walls


def _bordering(grid: Symbols, counts: Counter[str], border: Counter[str]) -> list[str]:
    """In a grid of two symbols, marks aside, the one with more of the border."""
    pair = [symbol for symbol in counts if _USUAL.get(symbol, FLOOR) == FLOOR or counts[symbol] > 4]
    if len(pair) != 2 or len(grid.lines) < 3:
        return []
    return [max(pair, key=lambda symbol: (symbol not in " .", border[symbol]))]


def _unusual_floor(counts: Counter[str], legend: Legend, walls: list[str]) -> str | None:
    """Where no usual symbol is floor, the commonest that is not wall."""
    others = [symbol for symbol, _ in counts.most_common() if symbol not in walls]
    if not walls or not others or any(symbol in FLOORS or symbol == " " for symbol in others):
        return None
    commonest = others[0]
    if len(counts) == 2 or commonest not in legend or (commonest not in NATIVE and counts[commonest] > 4):
        return commonest
    return None


def _read_as_pacman(legend: Legend, counts: Counter[str], reading: Reading) -> None:
    legend["."] = EXIT
    if counts["."] > 1:
        reading.note(f"Read as a Pacman layout: each of the {counts['.']} dots is an exit.")
    if ghosts := [symbol for symbol in "G1234" if symbol in counts and "P" in counts]:
        legend |= dict.fromkeys(ghosts, FLOOR)
        reading.note("Took the ghosts as floor.")


def _find_stand_ins(legend: Legend, counts: Counter[str], walls: list[str], reading: Reading) -> None:
    """Where the start or exit is unmarked, a symbol that appears just once may be meant for it."""
    lone = [symbol for symbol, count in counts.items() if count == 1 and symbol not in walls[:1]]
    lone = [symbol for symbol in lone if legend.get(symbol, WALL) == WALL]
    begin = next((symbol for symbol in "Bb" if counts[symbol] == 1 and legend[symbol] == EXIT), None)
    other_exit = any(meaning == EXIT and symbol != begin for symbol, meaning in legend.items())
    if begin and START not in legend.values() and (other_exit or not set(lone).isdisjoint(_STAND_INS[EXIT])):
        legend[begin] = START
        reading.note(f"Took {begin!r} as the start.")
    for meaning, name in ((START, "start"), (EXIT, "exit")):
        symbol = next((symbol for symbol in _STAND_INS[meaning] if symbol in lone), None)
        if symbol and meaning not in legend.values():
            legend[symbol] = meaning
            reading.note(f"Took the only {symbol!r} as the {name}.")
