"""Maps from the Tiled editor: walls from a layer or a tile property that is named for them."""

import json
import re
import zlib
from pathlib import Path
from typing import Final
from xml.etree import ElementTree

import numpy as np

from game.formats.source import Draft, LevelError, Reading, check_size, quoted
from game.formats.tiled_files import Node, all_layers, labels, parse_document, tile_ids, tile_labels
from game.maze.grid import MAX_SIDE, Position
from game.maze.tiles import EXIT, WALL

# A collision layer says exactly what blocks the way; a wall layer may be only the artwork.
_WALL_NAMES: Final = (r"(?<!no)(?<!no[n _-])(?<!non[ _-])colli[dsz]", r"wall(?!paper)|^(solid|obstacle|blocked)s?$")
_START_NAME: Final = r"^(player[ _-]?)?(start|spawn|entrance|entry)([ _-]?point)?$|^player$"
_EXIT_NAME: Final = r"^(exit|goal|finish|end)([ _-]?point)?$"
_MAX_TILES: Final = 4 * MAX_SIDE**2
_MAX_TILESETS: Final = 64


def read_tiled(text: str, folder: Path | None, reading: Reading) -> Draft:
    remedy = "Open the map in Tiled, and save it again."
    if "<map" not in text and '"layers"' not in text:
        raise LevelError("this is XML, but not a Tiled map", "If it is a drawing, save it as PNG.")
    try:
        return _read(parse_document(text), folder, reading)
    except LevelError:
        raise
    except json.JSONDecodeError as error:
        raise LevelError(f"the JSON is broken ({error.msg})", remedy, len(text) - len(error.doc) + error.pos) from None
    except ElementTree.ParseError as error:
        raise LevelError(f"the XML is broken ({error})", remedy) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, zlib.error) as error:
        # Any field of the document may be missing or of the wrong type.
        raise LevelError(f"this is not a whole Tiled map ({quoted(str(error))})", remedy) from None


def _read(document: Node, folder: Path | None, reading: Reading) -> Draft:
    rows, cols = int(document["height"]), int(document["width"])
    check_size(rows, cols)
    if str(document.get("infinite")) in ("1", "True"):
        raise LevelError("the map is infinite", "In Tiled's Map Properties, untick Infinite, and save it again.")
    if document.get("orientation") in ("hexagonal", "staggered") or min(rows, cols) < 1:
        raise LevelError("the map's tiles are not in rows and columns", "Make an orthogonal map.")
    layers = [layer for layer in all_layers(document) if "data" in layer]
    if len(layers) * rows * cols > _MAX_TILES or len(document.get("tilesets", [])) > _MAX_TILESETS:
        raise LevelError("the map has too many layers or tilesets", "Keep only those that hold the walls.")
    told = reading.options.wall
    draft = Draft(np.zeros((rows, cols), np.uint8))
    patterns = [f"^{re.escape(told)}$"] if told else _WALL_NAMES
    for pattern in patterns:
        if walls := [layer for layer in layers if _is_named(labels(layer), pattern)]:
            for layer in walls:
                draft.tiles[tile_ids(layer, rows, cols) > 0] = WALL
            reading.note(f"Took the walls from the layer {', '.join(quoted(labels(each)[0]) for each in walls[:4])}.")
            break
    else:
        _read_tile_properties(document, layers, "|".join(patterns), folder, draft, reading)
    _read_objects(document, draft)
    return draft


def _is_named(names: list[str], pattern: str) -> bool:
    return any(re.search(pattern, name, re.IGNORECASE) for name in names)


def _read_tile_properties(
    document: Node, layers: list[Node], wall_name: str, folder: Path | None, draft: Draft, reading: Reading
) -> None:
    named = {tile: names for each in document.get("tilesets", []) for tile, names in tile_labels(each, folder).items()}
    walls, starts, exits = (
        [tile for tile, names in named.items() if _is_named(names, pattern)]
        for pattern in (wall_name, _START_NAME, _EXIT_NAME)
    )
    if not walls:
        names = ", ".join(quoted(layer.get("name", "")) for layer in layers[:8]) or "none"
        remedy = f"Name one `walls` or `collision`, or choose with --wall NAME. The tile layers are: {names}."
        raise LevelError("no tile layer or tile property is named for walls", remedy)
    rows, cols = draft.tiles.shape
    at_start = np.zeros((rows, cols), bool)
    for layer in layers:
        ids = tile_ids(layer, rows, cols)
        draft.tiles[np.isin(ids, exits, kind="sort") & (draft.tiles != WALL)] = EXIT
        draft.tiles[np.isin(ids, walls, kind="sort")] = WALL
        at_start |= np.isin(ids, starts, kind="sort")
    at_start &= draft.tiles != WALL
    if np.count_nonzero(at_start) == 1:
        draft.start = divmod(int(at_start.argmax()), cols)
    label = next(name for name in named[walls[0]] if _is_named([name], wall_name))
    reading.note(f"Took the walls from the tile property {quoted(label)}.")


def _read_objects(document: Node, draft: Draft) -> None:
    for layer in all_layers(document):
        for thing in layer.get("objects", []):
            is_start, is_exit = (_is_named(labels(thing), pattern) for pattern in (_START_NAME, _EXIT_NAME))
            if not (is_start or is_exit):
                continue
            row, col = position = _tile_under(thing, document)
            rows, cols = draft.tiles.shape
            if not (0 <= row < rows and 0 <= col < cols) or draft.tiles[position] == WALL:
                cause = f"the object {quoted(labels(thing)[0])} is not on an open tile"
                raise LevelError(cause, "Move it in Tiled, or rename it.")
            if is_exit:
                draft.tiles[position] = EXIT
            else:
                draft.start = draft.start or position


def _tile_under(thing: Node, document: Node) -> Position:
    x, y, width, height = (float(thing.get(key, 0)) for key in ("x", "y", "width", "height"))
    tile_height = float(document["tileheight"])
    # An isometric map measures both axes in tile heights, and a tile object hangs from its bottom edge.
    tile_width = tile_height if document.get("orientation") == "isometric" else float(document["tilewidth"])
    y += -(height or tile_height) / 2 if "gid" in thing else height / 2
    return int(y // tile_height), int((x + width / 2) // tile_width)
