import pickle
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from pypdf import PdfReader

import game
from game.maze.tiles import WALL
from game.printing.figure import FILLS, PAPER, ROUTE, Figure

SUFFIXES = ["svg", "pdf", "png", "gif"]
LEVEL = "######\nS....#\n#.##.#\n#.##.E\n######\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("level.txt").write_text(LEVEL)


def colored(image, color):
    return (np.asarray(image.convert("RGB")) == ImageColor.getrgb(color)).all(axis=2)


def centres(image, color, maze):
    """For each tile, whether its middle has that colour."""
    figure = Figure(maze)
    xs, ys = (((edges[1:] + edges[:-1]) / 2 * image.width / figure.size[0]).astype(int) for edges in figure.edges)
    return colored(image, color)[np.ix_(ys, xs)]


@pytest.mark.parametrize(("kind", "rows", "cols"), [("classic", 12, 12), ("prim", 21, 31), ("prim", 20, 30)])
def test_a_png_is_large_and_has_every_wall(mazerace, kind, rows, cols):
    assert mazerace("draw", "--seed", 1, "--kind", kind, "--size", f"{rows}x{cols}", "a.png").status == 0
    image, maze = Image.open("a.png"), game.generate(1, 0, game.Recipe(rows, cols, kind=kind)).maze
    assert image.width > 1000
    assert not (centres(image, PAPER, maze) & (maze.tiles == WALL)).any()
    assert not (centres(image, FILLS[WALL], maze) & (maze.tiles != WALL)).any()
    assert not colored(image, ROUTE).any()


def test_the_route_lies_on_the_tiles_that_were_walked(mazerace):
    mazerace("draw", "level.txt", "a.png", "--walker", "shortest")
    walked = np.argwhere(centres(Image.open("a.png"), ROUTE, game.load("level.txt").maze)).tolist()
    assert walked == [[1, 1], [1, 2], [1, 3], [1, 4], [2, 4], [3, 4]]


def test_a_gif_has_a_frame_for_each_step(mazerace):
    mazerace("draw", "level.txt", "a.gif")
    inked = [colored(frame, ROUTE).sum() for frame in ImageSequence.Iterator(Image.open("a.gif"))]
    assert len(inked) == game.solve(game.load("level.txt")).steps + 1
    assert inked[0] < inked[4] < inked[8]


def test_an_svg_keeps_a_title_as_text(mazerace):
    Path("level.txt").write_text("title: <script>&迷\n\n" + LEVEL, encoding="utf-8")
    mazerace("draw", "level.txt", "a.svg", "--walker", "shortest")
    svg = ElementTree.parse("a.svg")
    assert svg.find("{*}title").text == "<script>&迷"
    assert svg.find("{*}polyline").get("points") == "1.25,2.25 5.25,2.25 5.25,4.25 6.25,4.25"


def test_worksheets_have_a_way_out_and_only_their_keys_show_it(mazerace):
    assert mazerace("draw", "--seed", 0, "--count", 3, "sheets.pdf").status == 0
    pages = PdfReader("sheets.pdf").pages
    headings = [page.extract_text().split("Name")[0].split("\n")[0].strip() for page in pages]
    assert headings == [f"{words} {number}" for words in ("Maze", "Key to maze") for number in (1, 2, 3)]
    operations = [page.get_contents().operations for page in pages]
    assert [any(name == b"S" for _, name in page) for page in operations] == [False] * 3 + [True] * 3
    walls = [[box for box, name in page if name == b"re"] for page in operations]
    assert walls[:3] == walls[3:] and walls[0] != walls[1]
    for key in pages[3:]:
        assert mazerace("solve", *key.extract_text().splitlines()[-1].split(), "--json").json["shortest"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_it_replaces_its_own_picture_and_no_other(mazerace, suffix):
    out = Path(f"a.{suffix}")
    assert [mazerace("draw", "--seed", seed, out).status for seed in (1, 1, 2)] == [0, 0, 2]
    out.write_text("mine")
    assert (mazerace("draw", "level.txt", out).status, out.read_text()) == (2, "mine")
    assert mazerace("draw", "level.txt", out, "--force").status == 0


def test_a_faulty_walker_is_drawn_up_to_its_fault(mazerace):
    Path("w.py").write_text("def move(senses): return 'forward'")
    ran = mazerace("draw", "level.txt", "a.gif", "--walker", "w.py")
    assert (ran.status, "into a wall" in ran.err, Image.open("a.gif").n_frames) == (2, True, 5)


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("level.txt", ".svg, .pdf"),
        ("--count 2 a.png", "PDF"),
        ("--size 2001 a.svg", "may show"),
        ("a.png a.png --force", "already uses"),
    ],
)
def test_a_slip_is_explained(mazerace, line, report):
    ran = mazerace("draw", *line.split())
    assert (ran.status, report in ran.err) == (2, True)


def test_a_notebook_shows_pictures_and_tables():
    def walker(senses):
        return "stop"

    walker.__name__ = "<b>"
    level = game.load("level.txt")
    solution, summaries = game.solve(level), game.simulate(10, walkers=["tremaux", walker])
    assert (
        centres(Image.open(BytesIO(level._repr_png_())), FILLS[WALL], level.maze) == (level.maze.tiles == WALL)
    ).all()
    assert colored(Image.open(BytesIO(solution._repr_png_())), ROUTE).any()
    assert "<img" in solution._repr_html_() and "<td>escaped</td>" in solution._repr_html_()
    assert [row[0].text for row in ElementTree.fromstring(summaries._repr_html_()).iter("tr")] == [
        "walker",
        "tremaux",
        "<b>",
    ]
    assert "<td>tremaux</td>" in summaries[0]._repr_html_()
    assert vars(solution) == asdict(solution) and pickle.loads(pickle.dumps(solution)) == solution


@pytest.mark.parametrize("title", ["Façade", "Łódź", "迷宫一 Łódź"])
def test_a_pdf_has_its_title_or_a_note_says_why_not(mazerace, title):
    Path("level.txt").write_text(f"title: {title}\n\n{LEVEL}", encoding="utf-8")
    ran = mazerace("draw", "level.txt", "out.pdf")
    assert (title in PdfReader("out.pdf").pages[0].extract_text()) != ("title is left out" in ran.err)


def test_a_title_that_would_be_garbled_is_left_out_with_a_note(mazerace):
    Path("level.txt").write_text(f"title: מבוך\n\n{LEVEL}", encoding="utf-8")
    assert "'מבוך'" in mazerace("draw", "level.txt", "out.pdf").err
    assert not PdfReader("out.pdf").pages[0].extract_text().strip()
