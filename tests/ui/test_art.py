import string
from itertools import combinations, product

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from assets.scripts.art.__main__ import draw_all
from game.maze.grid import DELTAS
from game.maze.level import THEMES
from game.maze.tiles import EXIT, FLOOR, GEM, KEY, MUD, TILE_KINDS, WALL
from game.race.rules import perks
from game.ui.art import font, frames, sprites, system_font
from game.ui.art.palette import GOLD, INK, PLAYER_COLORS, ROBOT_COLOR, TEXT, TWIN_COLOR
from game.ui.art.sprite_sheets import IMAGES, index
from game.ui.art.tileset import TILE, tileset

EVERY_LOOK = pytest.mark.parametrize(("theme", "high_contrast"), list(product(THEMES, (False, True))))
PERKS = [name for name in index("props") if name.startswith("perk-")]
ANY_TEXT = st.text(st.characters() | st.characters(categories=["Cs"]) | st.sampled_from("ab \n\0迷😀\u0301"))


@pytest.fixture(autouse=True, scope="module")
def window():
    pygame.display.init()
    pygame.display.set_mode((640, 360))


def pixels(surface):
    width, height = surface.get_size()
    return np.frombuffer(pygame.image.tobytes(surface.convert_alpha(), "RGBA"), np.uint8).reshape(height, width, 4)


def grey(surface):
    return pixels(surface)[..., :3] @ (0.299, 0.587, 0.114)


def painted(look, tiles, *window):
    tiles = np.array(tiles, np.uint8)
    top, left, rows, cols = window or (0, 0, *tiles.shape)
    surface = pygame.Surface((cols * TILE, rows * TILE), pygame.SRCALPHA)
    look.paint(surface, tiles, top, left, rows, cols)
    return surface


def test_the_shipped_pictures_are_what_the_scripts_draw(tmp_path):
    def contents(path):
        if path.suffix == ".json":
            return path.read_text()
        with Image.open(path) as image:
            return image.convert("RGBA").tobytes()

    draw_all(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in IMAGES.iterdir()}
    assert [path.name for path in tmp_path.iterdir() if contents(path) != contents(IMAGES / path.name)] == []


@EVERY_LOOK
def test_walls_floors_exit_and_racers_differ_in_greyscale(theme, high_contrast):
    look = tileset(theme, high_contrast)
    views = {"wall": grey(painted(look, [[WALL]])), "floor": grey(painted(look, [[FLOOR]]))}
    assert abs(views["wall"].mean() - views["floor"].mean()) > (130 if high_contrast else 60)
    kinds = ("player", "player2", "mole", "raccoon", "tortoise", "right-hand")
    things = {kind: sprites.racer(kind, "idle", 1, 0) for kind in kinds}
    for name, picture in (things | {"exit": sprites.prop("exit")}).items():
        tile = painted(look, [[FLOOR]])
        tile.blit(picture, picture.get_rect(center=tile.get_rect().center))
        views[name] = grey(tile)
    for first, second in combinations(views, 2):
        assert (abs(views[first] - views[second]) > 40).mean() > 0.2, (first, second)


def main_colours(picture):
    colours, counts = np.unique(pixels(picture)[..., :3].reshape(-1, 3), axis=0, return_counts=True)
    return colours[counts > 0.05 * counts.sum()].astype(float)


def test_no_colour_is_wall_in_one_world_and_floor_in_another():
    looks = [tileset(theme, high_contrast) for theme, high_contrast in product(THEMES, (False, True))]
    walls = np.vstack([main_colours(painted(look, [[WALL] * 12])) for look in looks])
    walls = walls[walls.max(axis=1) > 75]  # Not the outlines.
    floors = np.vstack([main_colours(painted(look, [[FLOOR] * 12])) for look in looks])
    assert np.linalg.norm(walls[:, None] - floors, axis=2).min() > 45


def test_every_wall_is_lighter_than_all_ground_in_every_world():
    looks = [tileset(theme, high_contrast) for theme, high_contrast in product(THEMES, (False, True))]
    walls = [grey(painted(look, [[WALL] * 12])).mean() for look in looks]
    ground = [grey(painted(look, [[tile] * 12])).mean() for look in looks for tile in (FLOOR, MUD)]
    assert min(walls) > max(ground) + 35


@EVERY_LOOK
def test_a_block_fills_its_tile_and_looks_like_nothing_else(theme, high_contrast):
    blocks = [sprites.prop("block"), sprites.prop("block2")]
    for block, colour in zip(blocks, PLAYER_COLORS, strict=True):
        assert (pixels(block)[..., 3] == 255).mean() > 0.98
        assert (pixels(block)[..., :3] == colour).all(axis=2).mean() > 0.2
        for tile in (WALL, FLOOR):
            other = pixels(painted(tileset(theme, high_contrast), [[tile]]))
            assert (np.linalg.norm(pixels(block) - other.astype(float), axis=2) > 60).mean() > 0.6


def test_the_two_blocks_and_the_two_cursors_differ_in_shape():
    emblems = [(pixels(sprites.prop(name))[..., :3] == TEXT).all(axis=2) for name in ("block", "block2")]
    brackets = [pixels(sprites.prop(name))[..., 3] > 0 for name in ("cursor", "cursor2")]
    for first, second in (emblems, brackets):
        assert (first != second).sum() > 40


@given(st.sampled_from(THEMES), st.integers(0, 99), *[st.integers(-4, 10)] * 2, *[st.integers(1, 6)] * 2)
def test_any_window_matches_the_whole(theme, seed, top, left, rows, cols):
    tiles = np.random.default_rng(seed).choice([FLOOR, WALL, MUD], (9, 8))
    whole = painted(tileset(theme), tiles, -4, -4, 20, 20)
    part = pixels(painted(tileset(theme), tiles, top, left, rows, cols))
    assert np.array_equal(part, pixels(whole.subsurface((left + 4) * TILE, (top + 4) * TILE, cols * TILE, rows * TILE)))
    assert part[..., 3].min() == 255


@EVERY_LOOK
def test_every_arrangement_of_neighbours_can_be_painted(theme, high_contrast):
    look = tileset(theme, high_contrast)
    for kind in (WALL, MUD):
        blocks = [np.insert(around, 4, kind).reshape(3, 3) for around in product((FLOOR, kind), repeat=8)]
        assert len({pixels(painted(look, block, 1, 1, 1, 1)).tobytes() for block in blocks}) == 47


def test_pickups_and_exits_lie_on_plain_floor():
    look = tileset("tomb")
    assert np.array_equal(pixels(painted(look, [[GEM, KEY, EXIT]])), pixels(painted(look, [[FLOOR] * 3])))


@pytest.mark.parametrize("theme", THEMES)
def test_scenery_is_dark_and_opaque(theme):
    look = tileset(theme)
    for picture, size in ((look.backdrop, (640, 360)), (look.fog, (TILE, TILE))):
        assert picture.get_size() == size
        assert pixels(picture)[..., 3].min() == 255
        assert grey(picture).mean() < 50
    assert len({look.wall_color, look.floor_color, look.accent}) == 3


@pytest.mark.parametrize("kind", sprites.RACERS)
def test_every_racer_moves_in_every_pose_and_has_three_moods(kind):
    for pose, heading in product(sprites.POSES, range(4)):
        cycle = [sprites.racer(kind, pose, heading, frame) for frame in range(5)]
        assert {frame.get_size() for frame in cycle} == {(32, 32)}
        assert len({pixels(frame).tobytes() for frame in cycle}) >= (4 if pose == "run" else 2)
        assert cycle[4] is cycle[0]
    portraits = [sprites.portrait(kind, mood) for mood in sprites.MOODS]
    assert {picture.get_size() for picture in portraits} == {(48, 48)}
    assert len({pixels(picture).tobytes() for picture in portraits}) == 3


@pytest.mark.parametrize("kind", sprites.ROBOTS)
def test_every_robot_reacts_in_every_heading_and_in_its_portrait(kind):
    for heading in range(4):
        poses = (*sprites.REACTIONS, "run")
        cycles = [sprites.racer(kind, pose, heading, frame) for pose, frame in product(poses, range(4))]
        assert len({pixels(frame).tobytes() for frame in cycles}) == len(cycles)
    assert len({pixels(sprites.portrait(kind, mood)).tobytes() for mood in sprites.MOODS + sprites.REACTIONS}) == 5


@pytest.mark.parametrize("pose", sprites.POSES + sprites.REACTIONS)
def test_each_twin_wears_only_its_own_colour(pose):
    twins = {"right-hand": ROBOT_COLOR, "left-hand": TWIN_COLOR}
    for kind, owner, heading in product(twins, twins, range(4)):
        worn = (pixels(sprites.racer(kind, pose, heading, 0))[..., :3] == twins[owner]).all(axis=2).sum()
        assert worn > 20 if kind == owner else worn == 0


def test_racers_differ_in_shape():
    kinds = [kind for kind in sprites.RACERS if kind != "ghost"]
    shapes = {(pixels(sprites.racer(kind, "idle", 1, 0))[..., 3] == 255).tobytes() for kind in kinds}
    assert len(shapes) == len(kinds)
    assert pixels(sprites.racer("ghost", "idle", 1, 0))[..., 3].max() < 255


@pytest.mark.parametrize(("kind", "turn"), [("right-hand", 1), ("pledge", 1), ("left-hand", -1)])
@pytest.mark.parametrize("heading", range(4))
def test_the_hand_is_on_the_wall_it_follows(kind, turn, heading):
    down, right = DELTAS[(heading + turn) % 4]
    x, y = sprites.hand_offset(kind, heading)
    assert 12 <= x * right + y * down <= 15
    for pose, frame in product(("idle", "run", *sprites.REACTIONS), range(4)):
        around = pixels(sprites.racer(kind, pose, heading, frame))[max(y + 11, 0) : y + 21, max(x + 11, 0) : x + 21]
        assert (around[..., :3] == GOLD).all(axis=2).sum() >= 12


def test_only_wall_followers_hold_out_a_hand():
    handed = {kind for kind in sprites.RACERS if sprites.hand_offset(kind, 0)}
    assert handed == {"right-hand", "left-hand", "pledge", "warden"}


def test_props_and_icons_keep_to_their_sizes():
    on_tiles = {"gem", "key", "exit", "exit-shut", "start", "trail", "rubble", "dust", "pop", "bump", "blast"}
    on_tiles |= {"block", "block2", "cursor-no", "puzzled", "dizzy", "lift-cue", *PERKS}
    on_tiles |= {kind.name for kind in TILE_KINDS if kind.format > 1}
    larger = {"logo", "trophy", "cursor", "cursor2", "block-set", "block-lift"}
    assert {sprites.prop(name, 1000).get_size() for name in on_tiles} == {(TILE, TILE)}
    assert max(max(sprites.prop(name).get_size()) for name in index("props").keys() - on_tiles - larger) <= 12
    assert sprites.prop("pop", sprites.frame_count("pop")) is sprites.prop("pop")
    assert sprites.window_icon().get_size() == (64, 64)


def test_markers_and_emotes_move_and_every_perk_has_its_own_icon():
    moving = ["cursor", "cursor2", "block-set", "block-lift", "puzzled", "dizzy", "lift-cue"]
    assert min(map(sprites.frame_count, moving)) > 1
    assert {f"perk-{perk.key}" for perk in perks.PERKS.values()} <= set(PERKS)
    pictures = [sprites.prop(name, frame) for name in moving + PERKS for frame in range(sprites.frame_count(name))]
    assert len({pixels(picture).tobytes() for picture in pictures}) == len(pictures)


@given(st.sampled_from(frames.STYLES), st.tuples(st.integers(0, 90), st.integers(0, 90)))
def test_frames_fill_any_size(style, size):
    picture = frames.frame(style, size)
    assert picture.get_size() == size
    assert min(size) < 5 or pixels(picture)[2:-2, 2:-2, 3].min() == 255


def test_the_font_draws_its_own_characters_each_differently():
    own = string.ascii_letters + string.digits + string.punctuation + "←→↑↓×·…–—−★♥✓▶◀éÉñüÅçßøæ"
    assert set(own) <= index("font-1").keys()
    assert len({pixels(font.render(char, TEXT)).tobytes() for char in own}) == len(own)
    assert len({font.text_width(digit) for digit in string.digits}) == 1
    assert font.render("H", TEXT).get_bounding_rect().height == 7
    assert font.text_width("e\u0301") == font.text_width("é")


def test_text_has_the_colours_asked_for():
    drawn = pixels(font.render("Go!", GOLD, 3, INK))
    assert {tuple(pixel) for pixel in drawn[drawn[..., 3] > 0]} == {(*GOLD, 255), (*INK, 255)}
    assert drawn.shape[:2] == (font.LINE_HEIGHT * 3 + 6, font.text_width("Go!", 3) + 6)


@given(ANY_TEXT, st.integers(1, 6), st.integers(0, 120))
def test_any_text_renders_and_fits(text, scale, width):
    assert font.render(text, TEXT, scale).get_size() == (font.text_width(text, scale), font.LINE_HEIGHT * scale)
    assert font.text_width(font.fit(text, width, scale), scale) <= width
    assert font.fit(text, font.text_width(text, scale), scale) == text


@given(st.text("ab W迷\n"), st.integers(12, 80))
def test_wrapping_loses_nothing_and_keeps_to_the_width(text, width):
    lines = font.wrap(text, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(font.text_width(line) <= width for line in lines)


def test_wrapping_prefers_spaces_and_keeps_blank_lines():
    assert font.wrap("one two three\n\nfour", font.text_width("one two th")) == ["one two", "three", "", "four"]


def test_a_huge_title_is_cut_short():
    title = "maze " * 200_000
    assert font.render(title, TEXT).get_width() < 4000
    assert font.fit(title, 100).endswith("…")
    assert font.wrap(title, 100)[-1].endswith("…")


def test_other_scripts_are_borrowed_from_the_system():
    if not pygame.font.match_font("notosanscjkjp"):
        pytest.skip("Noto Sans CJK is not installed")
    assert len({pixels(font.render(char, TEXT)).tobytes() for char in "迷路" + font.MISSING}) == 3


def test_with_no_system_font_a_box_stands_in(monkeypatch):
    monkeypatch.setattr(system_font, "SYSTEM_FAMILIES", ("no such family",))
    assert np.array_equal(pixels(font.render("Ж", TEXT, 7)), pixels(font.render(font.MISSING, TEXT, 7)))
