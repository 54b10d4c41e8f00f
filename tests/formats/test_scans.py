"""Mazes that were printed, scanned or photographed, and the game's own pictures."""

import base64
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from game.formats import AmbiguousError, LevelError, ReadOptions, parse
from game.formats.picture.straightening import project
from game.maze.generate.recipes import Recipe
from game.printing.figure import Figure
from game.printing.raster import to_png
from game.printing.svg import to_svg
from tests.formats.spellings import PICTURES, has_walls_of

MAZE = Recipe(11, 21, kind="backtracker").maze(3, 0)


def saved(image, kind="PNG", **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def page(maze, degrees=0.0, pixels=500, title="Maze of the week"):
    """A grey scan of a printed maze, which has lost the label that `draw` gave it."""
    printed = Image.open(io.BytesIO(to_png(Figure(maze), "test", pixels))).convert("RGB")
    sheet = Image.new("RGB", (printed.width + 120, printed.height + 200), "white")
    sheet.paste(printed, (60, 120))
    ImageDraw.Draw(sheet).text((80, 50), title, "black", ImageFont.load_default(28))
    return sheet.rotate(degrees, Image.Resampling.BICUBIC, fillcolor="white")


def shadowed(image):
    light = np.linspace(1, 0.6, image.width)[None, :, None]
    return Image.fromarray((np.asarray(image.filter(ImageFilter.GaussianBlur(0.7))) * light).astype(np.uint8))


sides = st.integers(4, 14).map(lambda cells: 2 * cells + 1)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(sides, sides, st.sampled_from(["backtracker", "wilson"]), st.integers(0, 999), st.floats(-5, 5))
def test_a_printed_maze_reads_back_when_tilted(rows, cols, kind, seed, degrees):
    maze = Recipe(rows, cols, kind=kind).maze(seed, 0)
    assert has_walls_of(parse(saved(page(maze, degrees)), "scan"), maze)


def test_a_shadow_and_jpeg_do_not_hide_a_tilted_maze():
    assert has_walls_of(parse(saved(shadowed(page(MAZE, 2)), "JPEG"), "scan"), MAZE)


def test_light_lines_on_black_are_walls():
    assert has_walls_of(parse(saved(ImageOps.invert(page(MAZE))), "scan"), MAZE)


def test_a_tilted_maze_of_tiles_reads_back():
    maze = Recipe().maze(1, 0)
    assert has_walls_of(parse(saved(page(maze, -3)), "scan"), maze)


def photograph():
    """A page seen from an angle, and where the corners of its maze fall."""
    flat = page(MAZE)
    seen = ((-60, -20), (flat.width + 10, -70), (flat.width + 90, flat.height + 30), (-10, flat.height - 10))
    across, down = np.meshgrid(np.linspace(0, 1, 700), np.linspace(0, 1, 520))
    x, y = project(seen, across, down)
    pixels = np.asarray(flat)[y.astype(int).clip(0, flat.height - 1), x.astype(int).clip(0, flat.width - 1)]
    left, top, right, bottom = ImageOps.invert(page(MAZE, title="")).getbbox()
    corners = [
        np.unravel_index(np.hypot(x - at_x, y - at_y).argmin(), x.shape)[::-1]
        for at_x, at_y in ((left + 9, top), (right - 9, top), (right - 9, bottom), (left + 9, bottom))
    ]
    return saved(Image.fromarray(pixels)), np.array(corners)


@pytest.mark.parametrize("cells", [[], ["--cells", "5x10"]])
def test_rough_corners_read_a_photograph(mazerace, tmp_path, cells):
    data, corners = photograph()
    (path := tmp_path / "photo.png").write_bytes(data)
    rough = ",".join(map(str, (corners + np.array([(4, -3), (-2, 4), (3, 3), (-4, 2)])).ravel()))
    assert mazerace("convert", path, tmp_path / "maze.txt", "--corners", rough, *cells).status == 0
    assert has_walls_of(parse((tmp_path / "maze.txt").read_bytes(), "maze"), MAZE)


@pytest.mark.parametrize(
    "corners", [((0, 0), (9, 9), (9, 0), (0, 9)), ((5, 5),) * 4, ((0, 0), (9999, 0), (9, 9), (0, 9))]
)
def test_corners_that_enclose_no_part_of_the_picture_are_refused(corners):
    with pytest.raises(LevelError, match="clockwise"):
        parse(saved(page(MAZE)), "scan", ReadOptions(corners=corners))


def test_a_page_that_is_not_clear_is_offered_its_corners_and_not_a_tile_for_each_pixel():
    scribbled = page(MAZE, 2)
    for y in range(150, 380, 9):
        ImageDraw.Draw(scribbled).line((90, y, 520, y + 25), "#aaaaaa", 2)
    with pytest.raises(AmbiguousError) as raised:
        parse(saved(scribbled), "scan")
    assert all(candidate.corners for candidate in raised.value.candidates)


def test_a_jpeg_is_read_the_way_up_that_its_camera_noted():
    (exif := Image.Exif())[0x0112] = 6
    on_its_side = page(MAZE).transpose(Image.Transpose.ROTATE_90)
    assert has_walls_of(parse(saved(on_its_side, "JPEG", exif=exif, quality=95), "photo"), MAZE)


def test_webp_is_read():
    assert has_walls_of(parse(saved(page(MAZE), "WEBP"), "picture"), MAZE)


@pytest.mark.parametrize("draw", [to_png, to_svg])
@pytest.mark.parametrize("recipe", [Recipe(), Recipe(5, 7, kind="wilson"), Recipe(61, 41, kind="backtracker")])
def test_a_picture_from_draw_reads_back_with_its_doors(draw, recipe):
    maze = recipe.maze(4, 0)
    level = parse(draw(Figure(maze), "mazerace draw"), "picture")
    assert (level.maze, level.notes) == (maze, ())


def svg_showing(link):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image width="9" height="9" href="{link}"/></svg>'
    )


def test_an_svg_shows_an_embedded_picture_but_never_opens_another_file(tmp_path):
    (path := tmp_path / "other.png").write_bytes(saved(page(MAZE)))
    embedded = "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()
    assert has_walls_of(parse(svg_showing(embedded).encode(), "maze.svg"), MAZE)
    with pytest.raises(LevelError, match="one shade"):
        parse(svg_showing(path).encode(), "maze.svg")


@pytest.mark.parametrize(
    "body",
    [
        "<g>" * 600 + '<rect width="5" height="5"/>' + "</g>" * 600,
        '<pattern id="p" width="1e5" height="1e5" patternUnits="userSpaceOnUse"><rect width="5" height="5"/></pattern>'
        '<rect width="9" height="9" fill="url(#p)"/>',
    ],
    ids=["deep groups", "huge pattern"],
)
def test_an_svg_that_ends_its_renderer_is_refused(body):
    with pytest.raises(LevelError):
        parse(f'<svg viewBox="0 0 9 9">{body}</svg>'.encode(), "maze.svg")


def test_an_svg_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("game.formats.picture.svg._MOST_SECONDS", 0)
    with pytest.raises(LevelError, match="too intricate"):
        parse(to_svg(Figure(MAZE), "maze"), "maze.svg")


def test_an_svg_is_not_blamed_when_its_library_will_not_load(monkeypatch, tmp_path):
    (tmp_path / "resvg_py.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(LevelError, match="will not load"):
        parse(to_svg(Figure(MAZE), "maze"), "maze.svg")


def test_an_svgs_filters_are_left_out():
    flood = b'<filter id="f"><feFlood/></filter><rect width="100%" height="100%" fill="none" filter="url(#f)"/></svg>'
    assert parse(to_svg(Figure(MAZE), "maze").replace(b"</svg>", flood), "maze.svg").maze == MAZE


def test_an_svg_of_no_size_is_refused_with_the_reason():
    with pytest.raises(LevelError, match="invalid size"):
        parse(b'<svg width="0" height="0"></svg>', "maze.svg")


def test_corners_round_solid_ink_give_no_warning(recwarn):
    solid = ImageOps.expand(Image.new("L", (4, 60), "black"), 9, "white")
    for width in range(4, 12):
        corners = (9, 9), (9 + width, 9), (9 + width, 69), (9, 69)
        with suppress(LevelError):
            parse(saved(solid), "scan", ReadOptions(corners=corners, cells=(7, 1)))
    assert not recwarn


def test_a_broken_svg_is_refused():
    with pytest.raises(LevelError, match="damaged"):
        parse(b"<svg><rect></svg>", "maze.svg")


@pytest.mark.parametrize("spelling", ["two pixels", "seven pixels, margin", "thin walls"])
def test_a_clean_upright_picture_is_spared_the_slow_search_for_corners(monkeypatch, spelling):
    monkeypatch.delattr("game.formats.picture.reading.read_framed")
    maze = Recipe(61, 61, kind="backtracker").maze(3, 0)
    assert has_walls_of(parse(saved(PICTURES[spelling](maze)), "clean"), maze)


def test_a_straight_border_round_the_page_does_not_hide_a_tilted_maze():
    tilted = page(MAZE, title="").rotate(0.3, fillcolor="white")
    assert has_walls_of(parse(saved(ImageOps.expand(tilted, 3, "black")), "scan"), MAZE)


def test_a_black_margin_is_not_taken_for_the_outer_wall():
    picture = ImageOps.invert(ImageOps.expand(PICTURES["ruled"](MAZE).convert("RGB"), 30, "white"))
    assert has_walls_of(parse(saved(picture), "scan"), MAZE)
