"""Night scenery for behind the maze and the menus: dark, so that whatever stands in front of it reads."""

from random import Random

import numpy as np

from assets.scripts.art.pixels import (
    Mask,
    Paint,
    Picture,
    Ramp,
    Stencil,
    blank,
    dither,
    draw_frames,
    edge,
    fill,
    grow,
    mix,
    ramp,
    shift,
    stamp,
)

WIDTH, HEIGHT = 640, 360
CUT = Stencil(WIDTH, HEIGHT)
# Squeezed towards a half, so that bands of flat colour are dithered only where they meet.
THRESHOLD = 0.5 + (dither(WIDTH, HEIGHT) - 0.5) * 0.5
SIGNS = """
    .###. ..... #.#.# ..##.
    .#.#. .###. .#.#. ..###
    ..#.. #.#.# ..... .##..
    ##### .###. #.#.# ####.
    ..#.. ..#.. .#.#. .#.#.
    ..#.. .#.## ..... .#.#.
"""


def _sky(codes: str, horizon: int) -> Picture:
    high, middle, low = ramp(codes)
    bands = [mix(high, middle, step / 4) for step in range(4)] + [mix(middle, low, step / 4) for step in range(5)]
    picture = blank(WIDTH, HEIGHT, high)
    for number, paint in enumerate(bands):
        fill(picture, CUT.y / horizon * len(bands) - number + 0.5 > THRESHOLD, paint)
    return picture


def _scatter(seed: int, count: int, top: int, bottom: int) -> list[tuple[int, int]]:
    chance = Random(seed).random
    return [(int(chance() * WIDTH), top + int(chance() * (bottom - top))) for _ in range(count)]


def _specks(picture: Picture, shades: Ramp, places: list[tuple[int, int]]) -> None:
    """Stars, fireflies or sparks: mostly dim, with every seventh one bright and haloed."""
    dim, bright = shades
    for number, (x, y) in enumerate(places):
        speck = CUT.box(x, y, 1, 1)
        fill(picture, speck if number % 7 else grow(speck), dim)
        fill(picture, speck, dim if number % 7 else bright)


def _tint(picture: Picture, mask: Mask, paint: Paint, share: float) -> None:
    picture[mask, :3] = picture[mask, :3] * (1 - share) + np.array(paint) * share


def _moon(picture: Picture, x: int, y: int, radius: int, codes: str) -> Mask:
    dark, light = ramp(codes)
    for halo in (26, 11):
        _tint(picture, CUT.oval(x, y, radius + halo, radius + halo), light, 0.09)
    disc = CUT.oval(x, y, radius, radius)
    fill(picture, disc, light)
    craters = CUT.oval(x - 5, y - 4, 4, 3) | CUT.oval(x + 4, y + 6, 3, 2) | CUT.oval(x + 5, y - 7, 2, 2)
    fill(picture, edge(disc, 3, 3) | craters, dark)
    return disc


def _hills(level: int, height: int, length: int, phase: float) -> Mask:
    wave = np.sin(CUT.x / length + phase) + 0.4 * np.sin(CUT.x / length * 2.3 + phase * 3)
    return np.asarray(CUT.y > level + height * wave)


def _layer(picture: Picture, mask: Mask, codes: str) -> None:
    """A silhouette with light along its upper edge."""
    body, rim = ramp(codes)
    fill(fill(picture, mask, body), edge(mask, 0, -1), rim)


def _tree(picture: Picture, seed: int, x: int, y: int, spread: int) -> None:
    wood = (abs(CUT.x - x - 4 * np.sin(CUT.y / 37)) < spread / 11 + (CUT.y / HEIGHT) ** 12 * 14) & (CUT.y > y)
    for side in (-1, 1):
        wood |= grow(
            CUT.line((x, y + spread), (x + side * spread // 3, y + spread // 2), (x + side * spread // 2, y)), 2
        )
    _layer(picture, wood, "0b1822 0b1822")
    chance = Random(seed).random
    boughs = [(chance() ** 0.5, chance() * np.pi * 2) for _ in range(70)]
    for down, across in sorted((reach * np.sin(turn), reach * np.cos(turn)) for reach, turn in boughs)[::-1]:
        centre_x, centre_y = x + across * spread, y + down * spread * 0.6
        frill = 1.4 * np.sin(9 * np.arctan2(CUT.y - centre_y, CUT.x - centre_x))
        clump = np.hypot(CUT.x - centre_x, (CUT.y - centre_y) * 1.3) < spread / 4 + frill
        dark, light = ramp("0c1e28 102a30" if down > 0 else "102a30 183c3a")
        fill(fill(picture, clump, dark), edge(clump, 1, -3), light)


def _peak(picture: Picture, x: int, y: int, half_width: int, codes: str, crags: int = 0) -> tuple[Mask, Mask]:
    """A pyramid or, with crags, a mountain. Returns its shape, and the part of it in shade."""
    dark, light = ramp(codes)
    fall = (CUT.y - y) / (300 - y)
    rough = crags * np.minimum(fall * 5, 1) * (abs((CUT.y + x) % 34 - 17) / 9 + abs(CUT.y % 14 - 7) / 9 - 1.3)
    whole = (abs(CUT.x - x) < fall * half_width + rough) & (fall > 0) & (fall < 1)
    shade = whole & (CUT.x - x > fall * half_width / 4 - 2 * rough)
    fill(fill(picture, whole, light), shade, dark)
    return whole, shade


def garden() -> Picture:
    picture = _sky("0e1026 152640 24504c", 270)
    _specks(picture, ramp("34486c 98b0c8"), _scatter(1, 130, 0, 200))
    _moon(picture, 528, 188, 17, "4c6c74 648884")
    far = _hills(232, 12, 70, 1)
    for x, y in _scatter(2, 26, 222, 240):
        far |= CUT.oval(x, y, 5, 22)
    _layer(picture, far, "183a40 21484a")
    hedge = CUT.y > 276
    for x in range(0, WIDTH + 1, 128):
        hedge |= CUT.oval(x, 278, 27, 36) | CUT.oval(x + 64, 262, 11, 10) | CUT.oval(x + 64, 247, 7, 7)
        hedge |= CUT.box(x + 62, 250, 4, 30)
        hedge &= ~(CUT.oval(x, 280, 13, 22) | CUT.box(x - 13, 280, 26, 80))
    _layer(picture, hedge, "112c34 1c443e")
    _layer(picture, _hills(306, 4, 50, 4), "0f242c 173634")
    _tree(picture, 3, 26, 132, 72)
    _tree(picture, 4, 618, 178, 58)
    grass = _hills(342, 5, 40, 2)
    for x, y in _scatter(6, 150, 322, 340):
        grass |= CUT.polygon((x + y % 7 - 3, y), (x + 1, 350), (x - 1, 350))
    fill(picture, grass, ramp("09141e")[0])
    _specks(picture, ramp("486c38 c8e070"), _scatter(7, 60, 200, 345))
    return picture


def tomb() -> Picture:
    picture = _sky("140e28 2a1840 603048", 270)
    _specks(picture, ramp("4c386c c8a8c0"), _scatter(11, 150, 0, 190))
    _moon(picture, 62, 188, 19, "74505c 94706c")
    for x, y, half_width in ((330, 190, 100), (520, 112, 190), (112, 168, 130)):
        whole, _ = _peak(picture, x, y, half_width, "281836 432844")
        joints = (CUT.y % 8 == 0) | ((CUT.x + CUT.y // 8 * 7) % 19 == 0)
        _tint(picture, whole & joints, (20, 10, 36), 0.2)
        _tint(picture, whole & (CUT.y < y + 16), (220, 160, 80), 0.3)
    _layer(picture, _hills(278, 8, 80, 0), "2e1a36 4c2c44")
    ruins = _hills(308, 10, 66, 2.5)
    for x, y in ((26, 176), (70, 254), (576, 268), (616, 196)):
        ruins |= CUT.polygon((x, y - 10), (x + 7, y), (x + 10, 330), (x - 10, 330), (x - 7, y))
    _layer(picture, ruins, "20122c 3c2238")
    signs = draw_frames(SIGNS, {"#": ramp("28505c")[0]})
    for x, top in ((26, 176), (616, 196)):
        for y in range(top + 10, 290, 11):
            stamp(picture, signs[y % len(signs)], x - 2, y)
    _layer(picture, _hills(340, 8, 90, 5), "160e22 281830")
    return picture


def glacier() -> Picture:
    picture = _sky("0a0e26 101e44 1c3c64", 260)
    _specks(picture, ramp("304478 a8c0e8"), _scatter(21, 160, 0, 220))
    for level, phase, paint in ((64, 0.4, (60, 220, 170)), (112, 2.6, (120, 120, 240))):
        hem = level + 22 * np.sin(CUT.x / 74 + phase) + 7 * np.sin(CUT.x / 27 + phase)
        reach = 44 + 9 * np.sin(CUT.x // 3 * 1.7) + 12 * np.sin(CUT.x / 41)
        for share in (1, 0.55, 0.2):
            _tint(picture, (CUT.y < hem) & ((hem - CUT.y) / reach < share * (0.6 + THRESHOLD * 0.8)), paint, 0.07)
    for x, y, half_width in ((210, 196, 120), (420, 184, 130), (318, 214, 100), (60, 140, 160), (580, 152, 150)):
        whole, shade = _peak(picture, x, y, half_width, "14244c 1c3460", crags=3)
        snow = whole & (CUT.y < y + 30 + abs(CUT.x % 22 - 11) + abs(CUT.x % 9 - 4))
        fill(fill(picture, snow, ramp("446494")[0]), snow & shade, ramp("2c4478")[0])
    _layer(picture, _hills(290, 5, 60, 1), "182c54 2c4874")
    for seed, level, size, codes in ((22, 296, 5, "101e40 203860"), (23, 340, 10, "0b142e 1c3054")):
        wood = _hills(level + 6, 4, 50, seed)
        for x, y in _scatter(seed, 44, level - 4, level + 12):
            for tier in range(4 if abs(x - WIDTH // 2) > 15 * size else 0):
                foot, half = y - tier * size, size * (5 - tier) // 3
                wood |= CUT.polygon((x, foot - 2 * size), (x + half, foot), (x - half, foot)) | CUT.box(x, y, 2, 20)
        _layer(picture, wood, codes)
    return picture


def _gear(x: int, y: int, radius: int, teeth: int) -> Mask:
    distance, angle = np.hypot(CUT.x - x, CUT.y - y), np.arctan2(CUT.y - y, CUT.x - x)
    wheel = distance < radius + np.clip(np.sin(angle * teeth) * 12, -5, 5)
    gaps = (distance > radius * 0.3) & (distance < radius * 0.68) & (np.sin(angle * 5) > -0.6)
    gear: Mask = wheel & ~gaps & (distance > radius * 0.12)
    return gear


def foundry() -> Picture:
    picture = _sky("120e1c 261626 642c24", 290)
    works = CUT.y > 280
    for x, y in _scatter(31, 30, 222, 268):
        works |= CUT.box(x - 20, y, 44, 90) | CUT.polygon((x - 20, y), (x, y - 9), (x, y), (x + 20, y - 9), (x + 20, y))
    for x, y in ((58, 150), (104, 184), (250, 176), (400, 190), (528, 164), (590, 190)):
        puffs = [CUT.oval(x + n * n * 1.3, y - 6 - n * 11, 6 + n * 3, 6 + n * 1.5) for n in range(8)]
        _tint(picture, np.any(puffs, axis=0), (130, 90, 100), 0.09)
        works |= CUT.polygon((x - 5, y), (x + 5, y), (x + 9, 290), (x - 9, 290)) | CUT.box(x - 7, y, 15, 4)
    _layer(picture, works, "22141f 40222a")
    for x, y in _scatter(32, 90, 250, 296):
        fill(picture, CUT.box(x // 6 * 6, y // 9 * 9, 3, 4) & shift(works, 0, 4), ramp("74381e 9c5824")[x % 3 // 2])
    for level, code in ((322, "4c1c18"), (328, "6c2818"), (336, "88401c")):
        fill(picture, _hills(level, 1, 9, level), ramp(code)[0])
    iron = CUT.box(0, 304, WIDTH, 11) | (CUT.y > 342) | _gear(10, 30, 66, 14) | _gear(108, -6, 38, 9)
    iron |= _gear(634, 44, 54, 12) | _gear(600, 330, 44, 10) | _gear(30, 338, 36, 9)
    for x in range(32, WIDTH, 96):
        iron |= CUT.box(x, 301, 7, 17) | CUT.box(x + 44, 310, 9, 40)
    for x, length in ((180, 40), (476, 70), (548, 30)):
        iron |= CUT.box(x, 0, 1, length) | (CUT.box(x - 1, 0, 3, length) & (CUT.y % 6 < 4))
    _layer(picture, iron, "1e1a2a 38324c")
    fill(picture, edge(iron, 0, 1), ramp("4c2424")[0])
    _specks(picture, ramp("74341e f09840"), _scatter(33, 70, 120, 330))
    return picture


BACKDROPS = {"garden": garden, "tomb": tomb, "glacier": glacier, "foundry": foundry}
