"""Maps from the Tiled editor: layers, tiles and objects that are named for what they are, or else weighed tiles."""

import json
import re
import zlib
from pathlib import Path
from typing import Any, Final
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

import numpy as np

from game.formats.guessing.meanings import choose_legend, draw_up
from game.formats.header import KEYS
from game.formats.listed_doors import EXIT_WORDS, START_WORDS
from game.formats.source import Draft, LevelError, Reading, check_size, quoted
from game.formats.symbol_grid import START, Mask, Prior, Symbol, SymbolGrid, among, count_codes
from game.formats.tiled.documents import (
    Companions,
    Node,
    Placed,
    all_layers,
    parse_document,
    properties,
    tile_labels,
)
from game.formats.tiled.layer_data import tile_ids
from game.formats.tiled.objects import Thing, things_in
from game.language import tr
from game.maze.grid import MAX_SIDE
from game.maze.tiles import EXIT, GEM, KEY, MUD, WALL

# A collision layer says exactly what blocks the way; a wall layer may be only the artwork.
_WALL_NAMES: Final = (r"(?<!no)(?<!no[n _-])(?<!non[ _-])colli[dsz]", r"wall(?!paper)|^(solid|obstacle|blocked)s?$")
_NAMES: Final = {
    MUD: r"^mud$",
    GEM: r"^(gem|coin)s?$",
    KEY: r"^keys?$",
    EXIT: rf"^({EXIT_WORDS})([ _-]?point)?s?$",
    START: rf"^(player[ _-]?)?({START_WORDS})([ _-]?point)?$|^player$",
}
_MOST_NAMED: Final = 6
_SEVERAL_STARTS: Final = tr("The map marks several starts, so took the first. Use --start R,C to choose.")
_MAX_TILES: Final = 4 * MAX_SIDE**2
_MAX_TILESETS: Final = 64


def read_tiled(text: str, folder: Path | None, reading: Reading) -> tuple[Draft, dict[str, Any]]:
    """The maze, and the header that the map's properties make."""
    remedy = tr("Open the map in Tiled, and save it again.")
    other_xml = LevelError(tr("this is XML, but not a Tiled map"), tr("If it is a drawing, save it as PNG."))
    if (is_xml := re.match(r"\s*+<", text)) and "<map" not in text:
        raise other_xml
    try:
        document = parse_document(text)
        if is_xml and "width" not in document and "layers" not in document:
            raise other_xml
        return _read(document, Companions(folder, reading), reading), _header(document, reading)
    except LevelError:
        raise
    except json.JSONDecodeError as error:
        raise LevelError(
            tr("the JSON is broken ({cause})", cause=error.msg), remedy, len(text) - len(error.doc) + error.pos
        ) from None
    except ElementTree.ParseError as error:
        cause = tr("the XML is broken ({error})", error=ErrorString(error.code))
        raise LevelError(cause, remedy, _index_of(text, *error.position)) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, zlib.error) as error:
        # Any field of the document may be missing or of the wrong type.
        raise LevelError(tr("this is not a whole Tiled map ({error})", error=quoted(str(error))), remedy) from None


def _index_of(text: str, line: int, column: int) -> int:
    """The XML parser counts lines from 1 and columns from 0, and is not given the blanks that lead the text."""
    return len(text) - len(text.lstrip().split("\n", line - 1)[-1]) + column


def _read(document: Node, companions: Companions, reading: Reading) -> Draft:
    rows, cols = int(document["height"]), int(document["width"])
    check_size(rows, cols)
    if str(document.get("infinite")) in ("1", "True"):
        raise LevelError(
            tr("the map is infinite"), tr("In Tiled's Map Properties, untick Infinite, and save it again.")
        )
    if document.get("orientation") in ("hexagonal", "staggered") or min(rows, cols) < 1:
        raise LevelError(tr("the map's tiles are not in rows and columns"), tr("Make an orthogonal map."))
    layers = [placed for placed in all_layers(document) if "data" in placed.layer]
    if len(layers) * rows * cols > _MAX_TILES or len(document.get("tilesets", [])) > _MAX_TILESETS:
        raise LevelError(tr("the map has too many layers or tilesets"), tr("Keep only those that hold the walls."))
    tilesets = [companions.tileset(reference) for reference in document.get("tilesets", [])]
    painting = _Painting(layers, tilesets, (rows, cols))
    things = list(things_in(document, tilesets, companions))
    draft = _named_walls(painting, reading) or _weighed_walls(painting, reading)
    for meaning, pattern in _NAMES.items():
        (on_layers, layer_names), (of_tiles, tile_names) = painting.on_layers(pattern), painting.of_tiles(pattern)
        if layer_names or tile_names:
            _mark(draft, (on_layers | of_tiles) & (draft.tiles != WALL), meaning, reading)
    _place_things(things, draft, reading)
    return draft


class _Painting:
    """A map's tile layers."""

    def __init__(self, layers: list[Placed], tilesets: list[Node], shape: tuple[int, int]) -> None:
        self.layers, self._nowhere = layers, np.zeros(shape, bool)
        self.ids = [tile_ids(placed.layer, *shape) for placed in layers]
        self._labels = {tile: names for tileset in tilesets for tile, names in tile_labels(tileset).items()}

    def on_layers(self, pattern: str) -> tuple[Mask, list[str]]:
        """Every tile of the layers with such a name, and their names."""
        covered, names = self._nowhere, []
        for placed, ids in zip(self.layers, self.ids, strict=True):
            if name := _name_like(placed.names, pattern):
                covered = covered | (ids > 0)
                names.append(name)
        return covered, names

    def of_tiles(self, pattern: str) -> tuple[Mask, list[str]]:
        """Every tile whose class or property has such a name, and those names."""
        named = {tile: name for tile, names in self._labels.items() if (name := _name_like(names, pattern))}
        covered = self._nowhere
        for ids in self.ids if named else ():
            covered = covered | among(ids, list(named))
        return covered, list(named.values())


def _name_like(names: list[str], pattern: str) -> str | None:
    return next((name for name in names if re.search(pattern, name, re.IGNORECASE)), None)


def _listed(names: list[str]) -> str:
    different = list(dict.fromkeys(names))
    return ", ".join([*map(quoted, different[:_MOST_NAMED]), *["..."] * (len(different) > _MOST_NAMED)])


def _named_walls(painting: _Painting, reading: Reading) -> Draft | None:
    told = reading.options.wall
    patterns = [f"^{re.escape(told)}$"] if told else _WALL_NAMES
    sources = [
        *((painting.on_layers, pattern, tr("Took the walls from the layer {names}.")) for pattern in patterns),
        (painting.of_tiles, "|".join(patterns), tr("Took the walls from the tile property {names}.")),
    ]
    for find, pattern, note in sources:
        walls, names = find(pattern)
        if names:
            reading.note(note.format(names=_listed(names)))
            used = "|".join([pattern, *_NAMES.values()])
            others = [each.layer.get("name", "") for each in painting.layers if not _name_like(each.names, used)]
            if others and find == painting.on_layers:
                reading.ignore(tr("Ignored the layer {names}.", names=_listed(others)))
            return Draft(walls.astype(np.uint8))
    return None


def _weighed_walls(painting: _Painting, reading: Reading) -> Draft:
    """Each place's topmost tile is its symbol, known by its number in the map."""
    marks = "|".join(_NAMES.values())
    stack = [
        (placed.layer, ids)
        for placed, ids in zip(painting.layers, painting.ids, strict=True)
        if not _name_like(placed.names, marks)
    ]
    if not stack:
        raise LevelError(tr("the map has no tile layer for its walls"), tr("Draw them on a tile layer named `walls`."))
    if len(stack) > 1:
        names = _listed([layer.get("name", "") for layer, _ in stack])
        reading.note(tr("Took the topmost tile at each place of the layers {names}.", names=names))
    top = stack[0][1]
    for _, ids in stack[1:]:
        top = np.where(ids > 0, ids, top)
    symbols = {
        tile: Symbol(str(tile), count, Prior(mark=False, wall=0 if tile else -2))
        for tile, count in count_codes(top).most_common()
    }
    grid = SymbolGrid(top, symbols)
    return draw_up(grid, choose_legend(grid, reading).legend, reading)


def _mark(draft: Draft, where: Mask, meaning: int, reading: Reading) -> None:
    if not (count := np.count_nonzero(where)):
        return
    if meaning != START:
        draft.tiles[where] = meaning
        return
    if draft.start or count > 1:
        reading.note(_SEVERAL_STARTS)
    draft.start = draft.start or divmod(int(where.argmax()), where.shape[1])


def _place_things(things: list[Thing], draft: Draft, reading: Reading) -> None:
    rows, cols = draft.tiles.shape
    unused, starts = [], []
    for names, (row, col) in things:
        meaning = next((meaning for name in names for meaning in _NAMES if _name_like([name], _NAMES[meaning])), None)
        is_open = 0 <= row < rows and 0 <= col < cols and draft.tiles[row, col] != WALL
        if meaning in (START, EXIT) and not is_open:
            raise LevelError(
                tr("the object {names} is not on an open tile", names=quoted(names[0])),
                tr("Move it in Tiled, or rename it."),
            )
        if meaning is None or not is_open:
            unused.append(names[0] if names else "")
        elif meaning == START:
            starts.append((row, col))
        else:
            draft.tiles[row, col] = meaning
    if len({*starts, draft.start} - {None}) > 1:
        reading.note(_SEVERAL_STARTS)
    draft.start = draft.start or next(iter(starts), None)
    if unused:
        reading.ignore(tr("Ignored the objects {names}.", names=_listed(unused)))


def _header(document: Node, reading: Reading) -> dict[str, Any]:
    header, unused = {}, []
    for name, value in properties(document).items():
        key = name.lower()
        if key not in KEYS or key == "format":
            unused.append(name)
        elif text := str(value).strip():
            try:
                header[key] = KEYS[key](text)
            except ValueError as error:
                reading.ignore(
                    tr(
                        "Ignored the map's `{key}`, which cannot be {text}. {error}",
                        key=key,
                        text=quoted(text),
                        error=error,
                    )
                )
    if unused:
        reading.ignore(tr("Ignored the map's properties {names}.", names=_listed(unused)))
    return header
