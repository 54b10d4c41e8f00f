"""The ways that people write a maze down, as functions of the maze."""

import base64
import gzip
import json
import zlib

import numpy as np
from PIL import Image

from game.maze.tiles import WALL


def has_walls_of(level, maze):
    return np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)


def cells(maze, symbols):
    """Rows of symbols, given those for floor and wall, then perhaps for exit and start."""
    floor, wall, way_out, start = [*symbols, symbols[0], symbols[0]][:4]
    rows = [[(floor, wall, way_out)[tile] for tile in row] for row in maze.tiles]
    rows[maze.start[0]][maze.start[1]] = start
    return rows


def grid(symbols, between="", row="{}", page="{}", newline="\n"):
    def write(maze):
        lines = newline.join(row.format(between.join(line)) for line in cells(maze, symbols))
        return page.format(lines, rows=maze.rows, cols=maze.cols)

    return write


def stripped(write):
    return lambda maze: "\n".join(line.rstrip() for line in write(maze).split("\n"))


def drawing(post, width, dash="-", bar="|", height=1):
    def write(maze):
        lines = []
        for number, row in enumerate(maze.tiles == WALL):
            if number % 2:
                lines += height * ["".join(" " * width if n % 2 else bar if w else " " for n, w in enumerate(row))]
            else:
                lines += ["".join((dash if w else " ") * width if n % 2 else post for n, w in enumerate(row))]
        return "\n".join(lines)

    return write


def underscores(maze):
    walls = maze.tiles == WALL
    lines = ["".join(" _" if wall else "  " for wall in walls[0, 1::2])]
    for row in range(1, maze.rows, 2):
        marks = (
            " |"[int(wall)] if col % 2 == 0 else " _"[int(below)]
            for col, (wall, below) in enumerate(zip(*walls[row : row + 2], strict=True))
        )
        lines.append("".join(marks))
    return "\n".join(lines)


def sides(maze):
    walls = (maze.tiles == WALL).astype(int)
    return walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2]


def hex_digits(maze):
    north, east, south, west = sides(maze)
    return "".join("".join(f"{cell:X}" for cell in row) + "\n" for row in north + 2 * east + 4 * south + 8 * west)


def cell_table(maze):
    north, east, south, west = (1 - side for side in sides(maze))
    return "  cell  ,E,W,N,S\n" + "".join(
        f'"({r + 1}, {c + 1})",{east[r, c]},{west[r, c]},{north[r, c]},{south[r, c]}\n'
        for r, c in np.ndindex(north.shape)
    )


def micromouse_list(maze):
    by_xy = np.stack([side[::-1].T for side in sides(maze)], axis=-1)
    return "".join(f"{x} {y} {' '.join(map(str, by_xy[x, y]))}\n" for x, y in np.ndindex(by_xy.shape[:2]))


def lettered_sides(maze):
    letters = np.array(
        ["".join(side for bit, side in enumerate("NESW") if not walls >> bit & 1) for walls in range(16)]
    )
    return json.dumps(letters[sum(side << bit for bit, side in enumerate(sides(maze)))].tolist())


def numbered(maze):
    rows = [["", *range(maze.cols)], *([number, *row] for number, row in enumerate(cells(maze, "01")))]
    return "\n".join(",".join(map(str, row)) for row in rows)


def ids(maze, wall=1, floor=0):
    return np.where(maze.tiles == WALL, wall, floor).astype("<u4")


def tmx(pack, attributes, flip=0):
    return lambda maze: (
        f'<map width="{maze.cols}" height="{maze.rows}"><group><layer name="Walls">'
        f"<data {attributes}>{pack(ids(maze, 7 | flip))}</data></layer></group></map>"
    )


def packed(compress):
    return lambda tiles: base64.b64encode(compress(tiles.tobytes())).decode()


def tmj(maze):
    tiles = [{"id": n, "properties": [{"name": "collides", "type": "bool", "value": n == 2}]} for n in range(3)]
    layer = {"name": "Ground", "type": "tilelayer", "data": ids(maze, 3 | 1 << 31, 2).ravel().tolist()}
    tilesets = [{"firstgid": 1, "tiles": tiles}]
    return json.dumps({"width": maze.cols, "height": maze.rows, "layers": [layer], "tilesets": tilesets})


TEXTS = {
    "native": grid(".#ES"),
    "unmarked": grid(".#"),
    "space floor": grid(" #"),
    "space floor, stripped": stripped(grid(" #")),
    "lower case": grid(".#es"),
    "A to B": grid(" #BA"),
    "begin and end": grid(".#EB"),
    "pacman": grid(" %.P"),
    "digits": grid("0132"),
    "squares": grid("□■"),
    "emoji": grid(["⬜\ufe0f", "⬛\ufe0f"]),
    "bricks": grid("⬜🧱"),
    "full width": grid("．＃ＥＳ"),
    "full width spaces": grid("\u3000＃"),
    "stars": grid(" *"),
    "crosses": grid("OXFS"),
    "at signs": grid(".@GP"),
    "unknown pair": grid("cw"),
    "zero walls": grid(" 0"),
    "spaced": grid(".#", " "),
    "spaced digits": grid("01", " ", row="{} "),
    "spaced, blank floor": stripped(grid(" #", " ")),
    "spaced widely": grid(".X", "    "),
    "spaced squares": grid("□■", " "),
    "signed": grid([" 0", "-1"], " "),
    "commas": grid("01", ","),
    "commas and spaces": grid(".#ES", ", "),
    "trailing comma": grid("0132", ",", row="{},"),
    "semicolons": grid("01", ";"),
    "tabs": grid("01", "\t"),
    "empty cells": grid(["", "#"], ","),
    "empty cells, tabs": grid(["", "1"], "\t"),
    "quoted cells": grid(['"0"', '"1"'], ","),
    "quoted words, doubled ends": grid(['"path"', '"wall"'], ",", newline="\r\r\n"),
    "full-width commas": grid("01", "，"),
    "decimal commas": grid(["0,0", "1,0"], ";"),
    "savetxt": grid([f"{0:.18e}", f"{1:.18e}"], " "),
    "savetxt, signed": grid([f"{0:.18e}", f"{-1:.18e}"], " "),
    "booleans": grid(["FALSE", "TRUE"], ","),
    "numbered rows and columns": numbered,
    "spreadsheet margins": grid("01", ",", row=",{},,", page=",,,\n{}\n,,,\n,,,"),
    "doubled": grid(["  ", "##", "E ", " S"]),
    "doubled blocks": stripped(grid(["  ", "██"])),
    "doubled dots": grid(["..", "##"]),
    "doubled brackets": grid(["  ", "[]"]),
    "wide wall": grid(["  ", "█"]),
    "wide wall, marked": stripped(grid(["  ", "■", "E ", "S "])),
    "C chars": grid(["'.'", "'#'"], ",", "  {{{}}},", "char maze[{rows}][{cols}] = {{\n{}\n}};"),
    "C blank floor": grid(["' '", "'#'"], ", ", "  {{{}}}, // row", "/* [a, b] */ char m[R][C] = {{\n{}\n}};"),
    "C flat": grid("01", ",", "  {},", "int maze[] = {{\n{}\n}};"),
    "C strings": grid(" #", "", '  "{}",', "const char *maze[] = {{\n{}\n}};"),
    "Java": grid("01", ", ", "new int[] {{{}}},", "int[][] maze = new int[][] {{\n{}\n}};"),
    "Java strings": grid(".#", "", '"{}".toCharArray(),', "char[][] maze = {{\n{}\n}};"),
    "Python": grid("01", ", ", "    [{}],  # row", "# The maze\nmaze = [\n{}\n]\nstart = (0, 0)"),
    "Python tuples": grid("01", ",", "({}),", "MAZE = ({})"),
    "Python strings": grid(" #ES", "", "'{}',", "maze = [{}]", newline=" "),
    "Python long string": grid(" #ES", page='maze = """\n{}\n"""'),
    "JSON": lambda maze: json.dumps(ids(maze).tolist()),
    "JSON, indented": lambda maze: json.dumps({"name": "One", "grid": ids(maze).tolist()}, indent=2),
    "JSON booleans": lambda maze: json.dumps(ids(maze).astype(bool).tolist()),
    "JSON characters, indented": lambda maze: json.dumps(cells(maze, ".#ES"), indent=2),
    "NumPy": lambda maze: np.array2string(ids(maze), threshold=maze.tiles.size),
    "NumPy characters": grid(["' '", "'#'"], " ", row=" [{}]", page="[{}]"),
    "spaced quoted blanks": grid(['" "', '"#"', '"E"', '"S"'], " "),
    "title": grid(".#", page="My first maze\n\n{}"),
    "Chinese title": grid("01", " ", page="迷宫\n{}"),
    "title in a table": grid("01", ",", page="Maze 1,,,,\n{}"),
    "remarks": grid(" #", page="# A maze\n{}\n\nS = start, E = exit"),
    "size": grid("01", " ", page="{rows} {cols}\n{}"),
    "size, packed": grid("01", page="{rows}\n{cols}\n{}"),
    "wrong size": grid(".#", page="1000000000x3\n{}"),
    "indented": grid(" #", row="\t  {}"),
    "comment": grid(".#", " ", row=" * {}", page="/*\n{}\n */"),
    "commas, CRLF": grid("01", ",", newline="\r\n"),
    "old Mac": grid(".#", newline="\r"),
    "doubled line ends": grid(".#", newline="\r\r\n"),
    "+-+": drawing("+", 1),
    "+--+": stripped(drawing("+", 2)),
    "+---+": drawing("+", 3),
    "tall cells": drawing("+", 4, height=2),
    "o---o": drawing("o", 3),
    "box drawing": drawing("┼", 3, "─", "│"),
    "underscores": underscores,
    "line ends": grid(" *", row="{}$"),
    "hex": hex_digits,
    "XML rows": grid("01", " ", row="  <row>{}</row>", page="<map><width>{cols}</width>\n{}\n</map>"),
    "cell table": cell_table,
    "cell table, CRLF": lambda maze: cell_table(maze).replace("\n", "\r\n"),
    "Moving AI": grid("GT", page="type octile\nheight {rows}\nwidth {cols}\nmap\n{}"),
    "tmx csv": tmx(lambda tiles: ",\n".join(",".join(map(str, row)) for row in tiles), 'encoding="csv"'),
    "tmx xml": tmx(lambda tiles: "".join(f'<tile gid="{tile}"/>' for tile in tiles.ravel()), ""),
    "tmx base64": tmx(packed(bytes), 'encoding="base64"'),
    "tmx zlib, flipped": tmx(packed(zlib.compress), 'encoding="base64" compression="zlib"', flip=5 << 29),
    "tmx gzip": tmx(packed(gzip.compress), 'encoding="base64" compression="gzip"'),
    "tmj": tmj,
}


def scaled(maze, size, margin=0):
    light = np.kron(maze.tiles != WALL, np.ones((size, size), bool))
    return np.pad(light, ((margin, margin + 1), (2 * margin, margin)) if margin else 0, constant_values=True)


def specked(maze):
    light = scaled(maze, 8, margin=5)
    return Image.fromarray(light ^ (np.random.default_rng(0).random(light.shape) < 0.004))


def thin_walls(maze):
    rows, cols = (np.resize([2, 14], side) for side in maze.tiles.shape)
    return Image.fromarray(np.pad((maze.tiles != WALL).repeat(rows, 0).repeat(cols, 1), 3, constant_values=True))


def ruled(maze):
    light = scaled(maze, 12)
    light[::12], light[:, ::12] = False, False
    return Image.fromarray(np.pad(light, (0, 1)))


def coloured(floor, wall):
    return lambda maze: Image.fromarray(np.where(scaled(maze, 3)[..., None], floor, wall).astype(np.uint8))


PICTURES = {
    "one pixel": lambda maze: Image.fromarray(scaled(maze, 1)),
    "one pixel, margin": lambda maze: Image.fromarray(scaled(maze, 1, margin=2)).convert("L"),
    "two pixels": lambda maze: Image.fromarray(scaled(maze, 2)).convert("P"),
    "seven pixels, margin": lambda maze: Image.fromarray(scaled(maze, 7, margin=10)).convert("RGB"),
    "sixteen bits": lambda maze: Image.fromarray(scaled(maze, 4) * np.uint16(50000) + np.uint16(5000)),
    "specks": specked,
    "thin walls": thin_walls,
    "ruled": ruled,
    "resized": lambda maze: (
        Image.fromarray(scaled(maze, 10)).convert("L").resize((round(maze.cols * 13.4), round(maze.rows * 13.4)))
    ),
    "clear floor": coloured((0, 0, 0, 0), (0, 0, 0, 255)),
    "greys": coloured((230, 230, 230), (150, 150, 150)),
    "blue walls": coloured((255, 255, 255), (0, 0, 255)),
    "green walls": coloured((255, 255, 255), (0, 140, 0)),
}
