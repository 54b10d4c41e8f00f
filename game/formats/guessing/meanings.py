"""From a grid of symbols to tiles: obey the options, weigh the rest, and say what was guessed or ask."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from game.formats.guessing.doors import door_order
from game.formats.guessing.usual_symbols import KNOWN_SYMBOLS
from game.formats.guessing.wall_or_floor import CLEAR, ProposedLegend, is_a_list, is_mostly_unknown, weigh
from game.formats.options import ReadOptions
from game.formats.rows_of_text import as_word
from game.formats.source import AmbiguousError, Draft, LevelError, Reading, SymbolRead, quoted
from game.formats.symbol_grid import BOTH_DOORS, MEANING_NAMES, MEANINGS, START, Legend, Prior, SymbolGrid
from game.language import tr
from game.maze.grid import Position
from game.maze.tiles import EXIT, FLOOR, WALL

Locate = Callable[[Position], int | None]
"""The index in the file's text of a tile."""

_MOST_LISTED: Final = 8
_MOST_CANDIDATES: Final = 4


def choose_legend(grid: SymbolGrid, reading: Reading, locate: Locate = lambda place: None) -> ProposedLegend:
    """The clear winner. Raises `AmbiguousError` if there is none."""
    options = reading.options
    told = told_legend(grid, options)
    walls_told = bool(options.wall or options.meanings)
    outcome = weigh(grid, told, walls_told=walls_told, doors_told=bool(options.start and options.exits))
    best = outcome.best
    if not walls_told and (is_mostly_unknown(grid, best) or is_a_list(grid, best)):
        raise ask(tr("this does not look like a maze"), grid, [best.legend], options)
    if outcome.rivals:
        disputed = [code for code in grid.symbols if any(rival[code] != best.legend[code] for rival in outcome.rivals)]
        symbols = _listed(grid, disputed)
        at = locate(grid.places(disputed, 1)[0]) if len(disputed) == 1 else None
        is_strange = len(disputed) == 1 and grid.symbols[disputed[0]].name not in KNOWN_SYMBOLS
        cause = (
            tr("unknown symbol {symbols}", symbols=symbols)
            if is_strange
            else tr("the meaning of {symbols} is not clear", symbols=symbols)
        )
        raise ask(cause, grid, [best.legend, *outcome.rivals], options, at)
    _note_floors(grid, best.legend, told, reading)
    reading.guessed_walls = True
    return best


def told_legend(grid: SymbolGrid, options: ReadOptions) -> Legend:
    """What the options settle."""
    by_name = {symbol.name: code for code, symbol in grid.symbols.items()}
    meant = {by_name[name]: MEANINGS[meaning] for name, meaning in options.meanings if name in by_name}
    legend: Legend = {}
    for option, text, meaning in (
        ("--wall", options.wall, WALL),
        ("--floor", options.floor, FLOOR),
        ("--start-symbol", options.start_symbol, START),
        ("--exit-symbol", options.exit_symbol, EXIT),
    ):
        if not text:
            continue
        if not (codes := [by_name[name] for name in _names_in(text, list(by_name))]):
            if meant:
                continue
            symbols = _listed(grid, list(grid.symbols))
            raise LevelError(
                tr("{option} {text} is not in the grid", option=option, text=quoted(text)),
                tr("Choose among {symbols}.", symbols=symbols),
            )
        if clash := [code for code in codes if legend.get(code, meaning) != meaning]:
            symbols = _listed(grid, clash)
            raise LevelError(
                tr("the options give {symbols} two meanings", symbols=symbols),
                tr("Name each symbol in one option only."),
            )
        legend |= dict.fromkeys(codes, meaning)
    return legend | meant


def _names_in(text: str, names: list[str]) -> list[str]:
    """The symbols that an option names: one name, several with commas between them, or one for each character."""
    words = {word: name for name in names if (word := as_word(name))}
    for parts in ([text], text.split(",")):
        named = [part if part in names else words.get(as_word(part) or "", "") for part in parts]
        if all(named):
            return named
    return [name for name in names if len(name) == 1 and name in text]


def spelled(names: list[str], all_names: list[str]) -> str | None:
    """Some of a grid's symbols, as an option such as --wall takes them."""
    packed = "".join(names)
    return (packed if set(_names_in(packed, all_names)) == set(names) else ",".join(names)) or None


def ask(
    cause: str, grid: SymbolGrid, legends: list[Legend], options: ReadOptions, at: int | None = None
) -> AmbiguousError:
    def names(legend: Legend, meaning: int) -> str | None:
        found = [symbol.name for code, symbol in grid.symbols.items() if legend[code] == meaning]
        return spelled(found, [symbol.name for symbol in grid.symbols.values()])

    candidates = [
        replace(options, wall=names(legend, WALL), start_symbol=names(legend, START), exit_symbol=names(legend, EXIT))
        if WALL in legend.values()
        else replace(options, floor=names(legend, FLOOR))
        for legend in legends[:_MOST_CANDIDATES]
    ]
    return AmbiguousError(cause, list(dict.fromkeys(candidates)), at)


def draw_up(grid: SymbolGrid, legend: Legend, reading: Reading, locate: Locate = lambda place: None) -> Draft:
    """The tiles and the start that a legend gives."""
    reading.grid = grid
    reading.symbols = [
        SymbolRead(symbol.name, symbol.tiles, MEANING_NAMES[legend[code]], grid.pictured)
        for code, symbol in grid.symbols.items()
    ]
    draft = Draft(grid.paint(legend))
    starts = grid.places([code for code in legend if legend[code] == START], _MOST_CANDIDATES)
    if len(starts) > 1 and not reading.options.start:
        candidates = [replace(reading.options, start=start) for start in starts]
        raise AmbiguousError(tr("there is a second start"), candidates, locate(starts[1]))
    if both := grid.places([code for code in legend if legend[code] == BOTH_DOORS], 2):
        starts = [min(both, key=door_order)]
        draft.tiles[starts[0]] = FLOOR
    draft.start = starts[0] if starts else None
    return draft


def _note_floors(grid: SymbolGrid, legend: Legend, told: Legend, reading: Reading) -> None:
    """Name each symbol that was taken as floor without being a usual one."""
    floors = [code for code in grid.symbols if legend[code] == FLOOR]
    # A second light colour could as well be a second kind of wall.
    tints = floors[1:] if grid.pictured else []
    guessed = [
        code for code in floors if code not in told and (code in tints or not _is_usual_floor(grid.symbols[code].prior))
    ]
    if guessed:
        reading.note(tr("Took {symbols} as floor.", symbols=_listed(grid, guessed)))
    reading.unexplained = [
        name for name, _, prior in (grid.symbols[code] for code in guessed if code != floors[0]) if _is_strange(prior)
    ]


def _is_usual_floor(prior: Prior) -> bool:
    return prior.wall <= -CLEAR and prior.tile == FLOOR and not (prior.item and prior.wall < -CLEAR)


def _is_strange(prior: Prior) -> bool:
    """Whether a symbol is none of the things that are known to lie on a floor: an item, a trail or a spare door."""
    return prior.wall > -CLEAR and not (prior.item or prior.trail or prior.start or prior.exit)


def _listed(grid: SymbolGrid, codes: list[int]) -> str:
    names = [quoted(grid.symbols[code].name) for code in codes[:_MOST_LISTED]]
    return ", ".join(names + ["..."] * (len(codes) > _MOST_LISTED))
