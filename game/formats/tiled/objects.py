"""Which tile each object of a Tiled map stands on, by the rules of the TMX format reference."""

from cmath import rect
from collections.abc import Iterator
from math import floor, radians
from typing import NamedTuple

from game.formats.tiled.documents import Companions, Node, all_layers, labels, properties, tile_labels
from game.formats.tiled.layer_data import TILE_ID
from game.maze.grid import Position


class Thing(NamedTuple):
    names: list[str]
    """Its own labels, then its tile's, its layer's and its groups'."""
    place: Position


def things_in(document: Node, tilesets: list[Node], companions: Companions) -> Iterator[Thing]:
    known: dict[int, dict[int, list[str]]] = {}
    for layer, layer_names, x, y in all_layers(document):
        for own in layer.get("objects", []):
            template, its_tilesets = companions.template(own["template"]) if "template" in own else ({}, [])
            thing = template | own | {"properties": properties(template) | properties(own)}
            tileset: Node = {}
            inherited: list[str] = []
            if tile := int(thing.get("gid", 0)) & TILE_ID:
                sets = tilesets if "gid" in own else its_tilesets
                earlier = [each for each in sets if int(each["firstgid"]) <= tile]
                if tileset := max(earlier, key=lambda each: int(each["firstgid"]), default={}):
                    if "gid" in own and id(tileset) not in known:
                        known[id(tileset)] = tile_labels(tileset)
                    inherited = (known[id(tileset)] if "gid" in own else tile_labels(tileset)).get(tile, [])
            place = _tile_under(thing, tileset, complex(x, y), document)
            yield Thing([*labels(thing), *inherited, *layer_names], place)


def _tile_under(thing: Node, tileset: Node, offset: complex, document: Node) -> Position:
    """The tile under the object's middle. Points are complex numbers, x + iy, in pixels."""
    tile_width, tile_height = float(document["tilewidth"]), float(document["tileheight"])
    isometric = document.get("orientation") == "isometric"
    turn = rect(1, radians(float(thing.get("rotation", 0))))
    width, height = float(thing.get("width", 0)), float(thing.get("height", 0))

    def to_screen(point: complex) -> complex:
        """An isometric map measures both of its axes in tile heights."""
        if not isometric:
            return point
        return complex((point.real - point.imag) * tile_width / tile_height, point.real + point.imag) / 2

    if "gid" in thing:
        width = width or float(tileset.get("tilewidth", tile_width))
        height = height or float(tileset.get("tileheight", tile_height))
        alignment = tileset.get("objectalignment", "unspecified")
        if alignment == "unspecified":
            alignment = "bottom" if isometric else "bottomleft"
        shift = tileset.get("tileoffset", {})
        to_middle = complex(
            float(shift.get("x", 0)) + width / 2 * (alignment.endswith("left") - alignment.endswith("right")),
            float(shift.get("y", 0)) + height / 2 * (alignment.startswith("top") - alignment.startswith("bottom")),
        )
    elif corners := thing.get("polygon") or thing.get("polyline"):
        to_middle = to_screen(sum(complex(float(each["x"]), float(each["y"])) for each in corners) / len(corners))
    else:
        to_middle = to_screen(complex(width, height) / 2)
    middle = to_screen(complex(float(thing.get("x", 0)), float(thing.get("y", 0)))) + to_middle * turn + offset
    down, across = middle.imag / tile_height, middle.real / tile_width
    row, col = (down - across, down + across) if isometric else (down, across)
    return floor(round(row, 6)), floor(round(col, 6))
