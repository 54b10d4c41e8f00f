"""Tiled's XML and JSON as one plain structure, within bounds.

pytiled-parser is not used: it refuses older maps, opens any path that a map names, and inflates
layers without limit.
"""

import json
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any, Final, NamedTuple
from xml.etree import ElementTree

from game.formats.rows_of_text import decode
from game.formats.source import LevelError, Reading, quoted, read_limited
from game.formats.tiled.layer_data import SAVE_AGAIN, with_tiles_as_csv
from game.language import tr

Node = dict[str, Any]
"""A map, layer, tileset, tile or object, shaped as in Tiled's JSON."""

_MAX_NODES: Final = 1_000_000
_MAX_FILES: Final = 128
_COMPANION_SUFFIXES: Final = (".tsx", ".tsj", ".tx", ".tj", ".json")
_LISTS: Final = {
    **dict.fromkeys(("layer", "group", "objectgroup"), "layers"),
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
}


def parse_document(text: str) -> Node:
    text = text.lstrip()
    if is_xml := text.startswith("<"):
        text = with_tiles_as_csv(text)
    if sum(map(text.count, "<" if is_xml else '[{"')) > _MAX_NODES:
        raise LevelError(tr("the map has more than a million elements"), SAVE_AGAIN)
    if not is_xml:
        return dict(json.loads(text))
    if "<!ENTITY" in text:
        raise LevelError(tr("the XML defines entities, which a Tiled map never does"), tr("Save the map from Tiled."))
    return _node(ElementTree.fromstring(text))


def _node(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            node["properties"] = [{"value": each.text or "", **each.attrib} for each in child]
        elif child.tag == "tileoffset":
            node["tileoffset"] = child.attrib
        elif child.tag == "data":
            node |= child.attrib
            node["data"] = (child.text or "") if "encoding" in node else [int(tile.get("gid", 0)) for tile in child]
        elif child.tag in ("polygon", "polyline"):
            corners = (corner.split(",") for corner in child.get("points", "").split())
            node[child.tag] = [{"x": x, "y": y} for x, y in corners]
        elif child.tag in _LISTS:
            node.setdefault(_LISTS[child.tag], []).append(_node(child))
    return node


class Placed(NamedTuple):
    """A layer, with what it inherits from the groups that hold it."""

    layer: Node
    names: list[str]
    """Its own labels, then its groups'."""
    x: float
    y: float


def all_layers(parent: Node, names: Sequence[str] = (), x: float = 0, y: float = 0) -> Iterator[Placed]:
    for layer in parent.get("layers", []):
        placed = Placed(
            layer, [*labels(layer), *names], x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0))
        )
        yield placed
        yield from all_layers(*placed)


def properties(node: Node) -> dict[str, Any]:
    listed = node.get("properties", [])
    return {each["name"]: each.get("value") for each in listed} if isinstance(listed, list) else dict(listed)


def labels(node: Node) -> list[str]:
    """What the map's maker called this thing: its name, its class, and its properties that are switched on."""
    on = [name for name, value in properties(node).items() if str(value).lower() not in ("false", "0", "no")]
    return [str(label) for label in (node.get("name"), node.get("class"), node.get("type"), *on) if label]


def tile_labels(tileset: Node) -> dict[int, list[str]]:
    """The labels of a tileset's tiles, by the ids that layers use."""
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, dict):  # Before Tiled 1.2.
        tiles = [{"id": number, **tile} for number, tile in tiles.items()]
    older = [{"id": number, "properties": each} for number, each in tileset.get("tileproperties", {}).items()]
    return {int(tileset["firstgid"]) + int(tile["id"]): names for tile in tiles + older if (names := labels(tile))}


class Companions:
    """The tilesets and templates that a map names. Each is read once; one that cannot be is noted, and is empty."""

    def __init__(self, folder: Path | None, reading: Reading) -> None:
        self._folder, self._reading = folder, reading
        self._read: dict[str, Node] = {}

    def tileset(self, reference: Node, beside: str = "") -> Node:
        """`beside` is the template that makes the reference, if the map does not."""
        if "source" not in reference:
            return reference
        source = posixpath.normpath(posixpath.join(posixpath.dirname(beside), reference["source"]))
        return self._file(source) | {"firstgid": reference["firstgid"]}

    def template(self, source: str) -> tuple[Node, list[Node]]:
        """Its object, and the tileset that the object's tile is from."""
        document = self._file(source)
        thing = document.get("object") or document.get("objects", [{}])[0]
        references = [document["tileset"]] if "tileset" in document else document.get("tilesets", [])
        return thing, [self.tileset(reference, source) for reference in references[:1]]

    def _file(self, source: str) -> Node:
        if source not in self._read:
            if len(self._read) == _MAX_FILES:
                raise LevelError(
                    tr("the map names too many other files"), tr("Detach its templates, and embed its tilesets.")
                )
            self._read[source] = self._open(source)
        return self._read[source]

    def _open(self, source: str) -> Node:
        # A map from a stranger may name only Tiled's own files, and only by a path from its own folder.
        if self._folder and not PureWindowsPath(source).anchor and source.lower().endswith(_COMPANION_SUFFIXES):
            with suppress(OSError, ValueError, ElementTree.ParseError):
                if (self._folder / source).is_file():
                    with (self._folder / source).open("rb") as stream:
                        return parse_document(decode(read_limited(stream), None))
        self._reading.ignore(
            tr("Could not read {source}, so whatever it says of walls and doors is left out.", source=quoted(source))
        )
        return {}
