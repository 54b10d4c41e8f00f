"""The logo and the window's icon."""

from random import Random

import numpy as np

from assets.scripts.art import portraits
from assets.scripts.art.animals import animal
from assets.scripts.art.pixels import (
    SIDES,
    Mask,
    Picture,
    Ramp,
    Stencil,
    dither,
    draw,
    edge,
    fill,
    flat,
    grow,
    ramp,
    shaded,
    shift,
    shrink,
    stamp,
)
from assets.scripts.art.props import props
from assets.scripts.art.robots import robot
from assets.scripts.art.species import FOX
from game.maze.grid import EAST
from game.ui.art.palette import INK

WIDTH, HEIGHT = 284, 88
CUT = Stencil(WIDTH, HEIGHT)
LETTER_TOP, LETTER_HEIGHT, DEPTH = 26, 38, 5

# Each letter is an outline, then the holes cut from it.
LETTERS: dict[str, list[list[tuple[int, int]]]] = {
    "M": [
        [(0, 0), (10, 0), (17, 12), (24, 0), (34, 0), (34, 37), (25, 37), (25, 16), (17, 28), (9, 16), (9, 37), (0, 37)]
    ],
    "A": [
        [(0, 7), (7, 0), (20, 0), (27, 7), (27, 37), (18, 37), (18, 27), (9, 27), (9, 37), (0, 37)],
        [(10, 11), (12, 9), (15, 9), (17, 11), (17, 18), (10, 18)],
    ],
    "Z": [[(0, 0), (26, 0), (26, 9), (12, 28), (26, 28), (26, 37), (0, 37), (0, 28), (14, 9), (0, 9)]],
    "E": [
        [(0, 0), (23, 0), (23, 8), (9, 8), (9, 14), (20, 14), (20, 22), (9, 22), (9, 29), (23, 29), (23, 37), (0, 37)]
    ],
    "R": [
        [(0, 0), (20, 0), (26, 6), (26, 17), (21, 22), (27, 37), (17, 37), (12, 25), (9, 25), (9, 37), (0, 37)],
        [(10, 9), (15, 9), (17, 11), (17, 14), (15, 16), (10, 16)],
    ],
    "C": [
        [(0, 7), (7, 0), (24, 0), (24, 9), (12, 9), (9, 12), (9, 25), (12, 28), (24, 28), (24, 37), (7, 37), (0, 30)]
    ],
}
ICE = ramp("1c3868 286888 48a8c4 78e4e8 c0fff4 ffffff")
FIRE = ramp("581c38 a83030 f06830 ffa038 ffdc58 fffce0")


def _word(text: str, left: int, slant: float) -> Mask:
    word: Mask = CUT.x < 0
    for letter in text:
        paths = [
            [(left + x + (LETTER_HEIGHT - y) * slant, LETTER_TOP + y) for x, y in path] for path in LETTERS[letter]
        ]
        body, *holes = (CUT.polygon(*path) for path in paths)
        word |= body & ~np.any(holes, axis=0)
        left += max(x for x, _ in LETTERS[letter][0]) + 4
    return word


def _lettering(word: Mask, shades: Ramp) -> Picture:
    """Raised like the maze's walls: a lit top over a darker face."""
    block = np.any([shift(word, 0, step) for step in range(DEPTH + 1)], axis=0)
    picture = fill(flat(grow(block, 2), INK), block, shades[0])
    fill(picture, block & (shift(word, 0, 2) | shift(word, 0, 3) | shift(word, 0, 1)), shades[1])
    height = (CUT.y - LETTER_TOP) / LETTER_HEIGHT + (dither(WIDTH, HEIGHT) - 0.5) * 0.12
    for paint, start in ((shades[4], -1), (shades[3], 0.33), (shades[2], 0.7)):
        fill(picture, word & (height > start), paint)
    fill(picture, edge(word, 1, 0), shades[2])
    return fill(picture, edge(word, 0, -1) | edge(word, -1, 0), shades[5])


def _engraving() -> Mask:
    """The walls of a real maze, with passages two pixels wide."""
    walls: Mask = (CUT.x % 3 == 0) | (CUT.y % 3 == 0)
    chance = Random(4).random
    path, seen = [(1, 1)], {(1, 1)}
    while path:
        x, y = path[-1]
        ahead = [(x + 3 * right, y + 3 * down) for right, down in SIDES]
        ahead = [(a, b) for a, b in ahead if 0 < a < WIDTH // 2 and 0 < b < HEIGHT and (a, b) not in seen]
        if not ahead:
            path.pop()
            continue
        a, b = ahead[int(chance() * len(ahead))]
        walls[min(y, b) : max(y, b) + 2, min(x, a) : max(x, a) + 2] = False
        path.append((a, b))
        seen.add((a, b))
    return walls


def _banner() -> Picture:
    """A chequered streamer with a swallow's tail at each end."""
    down = CUT.y - 71 - np.rint(2 * np.sin(CUT.x / 11)).astype(int)
    cloth = (down >= 0) & (down < 12) & (abs(CUT.x - WIDTH / 2) < WIDTH / 2 - 10 + abs(down - 5.5))
    dark, fold = (CUT.x // 4 + down // 4) % 2 == 0, np.cos(CUT.x / 11) > 0.45
    picture = flat(grow(cloth, 2), INK)
    for part, paint in zip((~dark, ~dark & fold, dark, dark & fold), ramp("faf4e4 b8b4d4 484470 302c50"), strict=True):
        fill(picture, cloth & part, paint)
    return picture


def logo() -> Picture:
    maze, race = _word("MAZE", 6, 0), _word("RACE", 154, 0.25)
    picture = _banner()
    for y, start in ((30, 140), (37, 135), (44, 142), (51, 134), (58, 139)):
        streak = CUT.box(start, y, 166 - start, 3) & (CUT.x - CUT.y % 7 > start - 3) & (CUT.x != start + 5)
        fill(fill(picture, grow(streak), INK), streak, FIRE[4 - (y - 26) // 13])
    stamp(picture, _lettering(maze, ICE), 0, 0)
    stamp(picture, flat(_engraving() & shrink(maze), (*ICE[1], 84)), 0, 0)
    stamp(picture, _lettering(race, FIRE), 0, 0)
    effects = props()
    for x in (30, 50, 70):
        stamp(picture, effects["trail"][0], x - 6, 6)
    stamp(picture, robot("right-hand", "run", EAST)[0], 96, 0)
    for x, y in ((95, 22), (91, 18), (88, 22), (96, 16)):
        stamp(picture, draw(".#. #W# .#." if x % 2 else "W", {"#": FIRE[3], "W": FIRE[5]}), x, y)
    stamp(picture, effects["dust"][3], 206, 4)
    stamp(picture, effects["dust"][1], 222, 3)
    stamp(picture, animal(FOX, "run", EAST)[0], 238, 1)
    glint = draw("...W... ...W... ..WWW.. WWWWWWW ..WWW.. ...W... ...W...", {"W": FIRE[5]})
    return stamp(stamp(picture, glint, 3, 23), glint, 180, 24)


def window_icon() -> Picture:
    cut = Stencil(64, 64)
    tile = cut.box(2, 2, 60, 60, 11)
    picture = stamp(flat(grow(tile, 2), INK), shaded(tile, ramp("88302c c8522c f78030 ffdc58")), 0, 0)
    board = cut.box(6, 6, 52, 52, 8)
    fill(
        fill(picture, board, ramp("262240")[0]),
        board & (((cut.x + 2) // 8 + (cut.y + 2) // 8) % 2 == 0),
        ramp("484470")[0],
    )
    return stamp(picture, portraits.robot("right-hand", "calm"), 8, 10)
