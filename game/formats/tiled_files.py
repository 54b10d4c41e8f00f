"""Tiled's XML and JSON as one plain structure, within bounds.

pytiled-parser is not used: it refuses older maps, opens any path that a map names, and inflates
layers without limit.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any, Final
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from game.formats.source import LevelError, quoted, read_limited
from game.formats.text import decode

Node = dict[str, Any]
"""A map, layer, tileset, tile or object, shaped as in Tiled's JSON."""

_MAX_NODES: Final = 1_000_000
_TILE_ID: Final = 0x0FFFFFFF  # The top four bits flip and rotate.
_SAVE_AGAIN: Final = "In Tiled's Map Properties, set the tile layer format to CSV or zlib, and save it again."
_LISTS: Final = {
    **dict.fromkeys(("layer", "group", "objectgroup"), "layers"),
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
}


def parse_document(text: str) -> Node:
    text = text.lstrip()
    is_xml = text.startswith("<")
    if sum(map(text.count, "<" if is_xml else '[{"')) > _MAX_NODES:
        raise LevelError("the map has more than a million elements", _SAVE_AGAIN)
    if not is_xml:
        return dict(json.loads(text))
    if "<!ENTITY" in text:
        raise LevelError("the XML defines entities, which a Tiled map never does", "Save the map from Tiled.")
    return _node(ElementTree.fromstring(text))


def _node(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            node["properties"] = [each.attrib for each in child]
        elif child.tag == "data":
            node |= child.attrib
            node["data"] = (child.text or "") if "encoding" in node else [int(tile.get("gid", 0)) for tile in child]
        elif child.tag in _LISTS:
            node.setdefault(_LISTS[child.tag], []).append(_node(child))
    return node


def all_layers(parent: Node) -> Iterator[Node]:
    for layer in parent.get("layers", []):
        yield layer
        yield from all_layers(layer)


def labels(node: Node) -> list[str]:
    """What the map's maker called this thing: its name, its class, and its properties that are switched on."""
    properties = node.get("properties", [])
    if isinstance(properties, list):
        properties = {each["name"]: each.get("value") for each in properties}
    on = [name for name, value in properties.items() if str(value).lower() not in ("false", "0", "no")]
    return [str(label) for label in (node.get("name"), node.get("class"), node.get("type"), *on) if label]


def tile_labels(tileset: Node, folder: Path | None) -> dict[int, list[str]]:
    """The labels of a tileset's tiles, by the ids that layers use."""
    first = int(tileset["firstgid"])
    if "source" in tileset:
        tileset = _external(tileset["source"], folder)
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, dict):  # Before Tiled 1.2.
        tiles = [{"id": number, **tile} for number, tile in tiles.items()]
    older = [{"id": number, "properties": each} for number, each in tileset.get("tileproperties", {}).items()]
    return {first + int(tile["id"]): names for tile in tiles + older if (names := labels(tile))}


def _external(source: str, folder: Path | None) -> Node:
    # A map from a stranger may name only a tileset file, and only by a path from its own folder.
    if folder and not PureWindowsPath(source).anchor and source.lower().endswith((".tsx", ".tsj", ".json")):
        try:
            if (folder / source).is_file():
                with (folder / source).open("rb") as stream:
                    return parse_document(decode(read_limited(stream), None))
        except (OSError, ValueError, ElementTree.ParseError):
            pass
    raise LevelError(
        f"cannot read the tileset {quoted(source)}",
        "Put it beside the map, or draw the walls on a layer named `walls`.",
    )


def tile_ids(layer: Node, rows: int, cols: int) -> NDArray[np.uint32]:
    data, size = layer["data"], 4 * rows * cols
    if isinstance(data, list):
        ids = np.array(data, np.uint32)
    elif layer.get("encoding") == "csv":
        if data.count(",") > rows * cols:
            raise _wrong_size(layer, rows, cols)
        lines = [row for line in data.splitlines() if (row := line.strip(" \t,"))]
        ids = np.loadtxt(lines or ["0"], np.uint32, comments=None, delimiter=",")
    else:
        packed, compression = base64.b64decode(data), layer.get("compression")
        if compression in ("zlib", "gzip"):
            packed = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(packed, size + 4)
        elif compression:
            raise LevelError(f"the map is compressed with {quoted(compression)}", _SAVE_AGAIN)
        ids = np.frombuffer(packed, "<u4")
    if ids.size != rows * cols:
        raise _wrong_size(layer, rows, cols)
    return (ids & np.uint32(_TILE_ID)).reshape(rows, cols)


def _wrong_size(layer: Node, rows: int, cols: int) -> LevelError:
    return LevelError(f"the layer {quoted(layer.get('name', ''))} does not hold {rows}x{cols} tiles", _SAVE_AGAIN)
