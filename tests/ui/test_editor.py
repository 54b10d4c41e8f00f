import errno
import os
import subprocess
import sys
import time
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game.formats import is_native, load, parse, to_text
from game.maze.breadth_first import shortest_path
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, GEM, KEY, MUD, SYMBOLS, WALL
from game.storage.bundled import EXAMPLES
from game.storage.files.safe_names import file_name
from game.storage.level_files import open_file
from game.storage.saves.drafts import DraftFile, EditableLevel, Origin, abandoned_drafts
from game.ui.editor.document import START_BRUSH, Document, blank_level, line
from game.ui.editor.panels import BRUSH_AREAS, BRUSHES, VIEW
from game.ui.editor.screen import EditorScreen
from game.ui.input.buttons import scancodes
from game.ui.level_analysis import analyse
from game.ui.screens.dialog import Dialog, Prompt
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.reading import ReadingScreen
from tests.ui.driver import Driver
from tests.ui.monkey import monkey

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT
SMALL = "title: Small\n\n#####\nS...E\n#...#\n#####\n"


@pytest.fixture
def edit(launch):
    return lambda work=None: launch(lambda app: EditorScreen(app, work))


@pytest.fixture
def small(tmp_path):
    (path := tmp_path / "small.txt").write_text(SMALL)
    return path


def editor(game):
    return game.app.screens[0]


def tiles(game):
    return editor(game).workspace.document.tiles


def drag(game, *positions, button=pygame.BUTTON_LEFT):
    points = [game.on_window(editor(game).view.tile_area(position).center) for position in positions]
    game.post(pygame.MOUSEBUTTONDOWN, pos=points[0], button=button)
    for point in points[1:]:
        game.post(pygame.MOUSEMOTION, pos=point)
    game.post(pygame.MOUSEBUTTONUP, pos=points[-1], button=button)
    game.wait()


def press(game, place, symbol):
    """The key that is at `place` on a US keyboard, and writes `symbol`."""
    game.post(pygame.KEYDOWN, scancode=scancodes()[place.upper()], key=ord(symbol), unicode=symbol, mod=0)
    game.up(place)
    game.wait()


def answer(game, text):
    game.type(text)
    game.tap("return")


def settled(game):
    game.wait_until(lambda: time.sleep(0.002) or editor(game).workspace.analysed)
    return editor(game).workspace.analysis


def drafts(game, home):
    game.app.profile.finish_saving()
    return sorted((home / "drafts").glob("*.json"))


positions = st.tuples(st.integers(-1, 8), st.integers(-1, 8))
edits = st.one_of(
    st.tuples(st.just("paint"), st.lists(positions, max_size=8), st.sampled_from(list(BRUSHES))),
    st.tuples(st.just("resize"), st.integers(3, 8), st.integers(3, 8)),
    st.tuples(st.just("title"), st.text(max_size=6), st.none()),
)


def history(changes):
    document = Document(blank_level(5, 6))
    levels = [document.level()]
    for kind, first, second in changes:
        revision = document.revision
        if kind == "title":
            document.set_header(title=first)
        else:
            getattr(document, kind)(first, second)
        document.end_step()
        if document.revision != revision:
            levels.append(document.level())
    return document, levels


@given(st.lists(edits, max_size=10))
def test_undo_and_redo_retrace_every_step(changes):
    document, levels = history(changes)
    for level in levels[-2::-1]:
        document.undo()
        assert document.level() == level
    assert not document.modified
    for level in levels[1:]:
        document.redo()
        assert document.level() == level
        assert level.maze.tiles[level.maze.start] == FLOOR


@given(st.lists(edits, max_size=10))
def test_whatever_is_painted_reads_back_and_may_be_saved_over(changes):
    level = history(changes)[1][-1]
    if level.maze.exits:
        data = to_text(level).encode()
        assert parse(data, "saved") == level
        assert is_native(data)


@given(positions, positions)
def test_a_line_can_be_walked(first, last):
    steps = list(line(first, last))
    assert (steps[0], steps[-1]) == (first, last)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(steps))


@given(st.text() | st.sampled_from(["../../x", "CON", "readme", ".hidden", "a/b\\c:d", "迷" * 300, "x.png"]))
def test_any_title_makes_one_safe_file_name(title):
    name = file_name(title)
    assert name.endswith(".txt") and name[0] not in ".-" and len(name.encode()) < 255
    assert not set(name) & set('/\\:*?"<>|\0') and name.lower() not in ("con.txt", "readme.txt")
    assert file_name(name) == name


@pytest.mark.parametrize(
    ("grid", "headline"),
    [
        ("#####\nS...E\n#####", "The robot escapes"),
        ("#####\nS.#.E\n#####", "No way out"),
        ("#####\nS...E\n#####\n#k..#\n#####", "Key out of reach"),
        ("#############\nSkkkkkkkkkkkE\n#############", "Too many keys"),
        ("#######\nS.....#\n#.....#\n#..E..#\n#.....#\n#.....#\n#######", "The robot is trapped"),
    ],
)
def test_verdicts(grid, headline):
    assert analyse(parse(grid.encode(), "grid")).assessment.headline == headline


def test_a_drag_leaves_no_gap_and_is_one_step(edit):
    game = edit()
    drag(game, (0, 5), (11, 6))
    assert settled(game).assessment.headline == "No way out"
    drag(game, (3, 3), (3, 9), button=pygame.BUTTON_RIGHT)
    assert settled(game).best
    game.tap("z", "z", mod=CTRL)
    assert editor(game).workspace.document.level() == blank_level()
    game.tap("z", mod=CTRL | SHIFT)
    assert not settled(game).best


def test_the_palette_paints_every_tile(edit):
    game = edit()
    for col, area in enumerate(BRUSH_AREAS):
        game.click(area.center)
        drag(game, (5, col))
    assert tiles(game)[5, :].tolist()[: len(BRUSHES)] == [WALL, FLOOR, FLOOR, *list(SYMBOLS)[2:]]
    assert editor(game).workspace.document.start == (5, 2)


def test_the_keyboard_and_a_gamepad_paint_while_held(edit):
    game = edit()
    game.tap("6", "right")
    game.down("space")
    game.tap("right", "right")
    game.up("space")
    game.tap("down")
    for kind, name in (
        ("DOWN", "LEFTSHOULDER"),
        ("DOWN", "A"),
        ("DOWN", "DPAD_DOWN"),
        ("UP", "A"),
        ("DOWN", "DPAD_LEFT"),
    ):
        button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        game.post(getattr(pygame, f"CONTROLLERBUTTON{kind}"), instance_id=0, button=button)
    game.wait()
    maze = editor(game).workspace.document.level().maze
    assert (maze.find(MUD), maze.find(KEY)) == ([(1, 1), (1, 2), (1, 3)], [(2, 3), (3, 3)])


def test_a_dragged_start_leaves_walls_standing():
    document = Document(blank_level())
    document.paint(line((0, 0), (0, 5)), START_BRUSH)
    assert document.tiles[0, :7].tolist() == [WALL] * 5 + [FLOOR, WALL]


def test_the_picture_follows_painting_and_undo_at_every_zoom(edit):
    game = edit(EditableLevel(Level(Recipe(101, 101, kind="prim").maze(1, 0), theme="tomb")))
    game.tap("v", "5", "right")
    game.wait(0.3)

    def picture():
        return pygame.image.tobytes(game.app.window.canvas.subsurface(VIEW.inflate(0, -30)), "RGB")

    for _ in range(6):
        before = picture()
        game.tap("space")
        assert picture() != before
        game.tap("z")
        assert picture() == before
        press(game, "equals", "=")


def test_resizing_moves_the_far_walls_and_their_doors(edit):
    game = edit()
    game.tap("f5", "return")
    answer(game, "2")
    assert "from 3" in game.screen.complaint
    game.tap("backspace")
    answer(game, "x20")
    game.tap("down", "left")
    game.choose("Resize")
    maze = editor(game).workspace.document.level().maze
    assert (maze.tiles.shape, maze.exits) == ((20, 11), [(10, 10)])
    assert np.count_nonzero(maze.tiles == WALL) == 2 * (20 + 11) - 4 - 2


def test_the_header_is_edited_saved_and_reopened(edit, home):
    game = edit()
    game.tap("f4", "return", "w", "a", "s", "d", "space")
    answer(game, "../Größe: 迷路?")
    for label in ("Rival", "Pace", "Fog", "Theme"):
        game.point_at(label)
        game.tap("right")
    game.choose("Done")
    game.tap("s", mod=CTRL)
    game.tap("return")
    header = {"title": "../Größe: 迷路?", "rival": "right-hand", "pace": 1.0, "fog": 1, "theme": "tomb"}
    assert load(home / "levels" / "größe-迷路.txt") == replace(blank_level(), **header)
    assert not editor(game).workspace.document.modified and not drafts(game, home)


@pytest.mark.parametrize("number", range(len(MAZE_KINDS)))
def test_a_new_level_may_be_any_kind_of_random_maze(edit, number):
    game = edit()
    game.tap("f6", *["right"] * (number + 1))
    game.choose("Create")
    maze = editor(game).workspace.document.level().maze
    assert maze != blank_level().maze and shortest_path(maze)


def test_a_test_race_returns_and_saves_no_record(edit, home):
    game = edit()
    game.tap("p")
    assert isinstance(game.screen, RaceScreen)
    game.win()
    game.wait_for(EditorScreen)
    game.tap("p", "p")
    assert isinstance(game.screen, EditorScreen) and not game.app.profile.records.levels


def test_a_level_with_no_exit_is_not_raced_or_saved_but_survives_a_quit(edit, home):
    game = edit()
    drag(game, (10, 11))
    assert settled(game).assessment.headline == "No exit"
    game.tap("p", "f2")
    assert game.screen.heading == "No exit yet" and not (home / "levels").exists()
    painted = tiles(game).copy()
    game.post(pygame.QUIT)
    game.wait()
    game = edit()
    game.choose("Carry on with it")
    assert np.array_equal(tiles(game), painted) and editor(game).workspace.document.modified


def test_a_draft_is_hidden_while_its_editor_lives_and_offered_once_it_is_killed(edit, home, small):
    script = f"""
from pathlib import Path
from game.storage.level_files import open_file
from game.ui.editor.screen import EditorScreen
from tests.ui.driver import Driver
game = Driver(lambda app: EditorScreen(app, open_file(Path({str(small)!r}))))
game.tap("right", "5", "space")
game.wait(1)
game.app.profile.finish_saving()
print("drafted", flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert b"drafted" in map(bytes.strip, other.stdout)
        assert isinstance(edit().screen, EditorScreen)
        other.kill()
    game = edit(open_file(small))
    game.choose("Carry on with it")
    game.tap("f2")
    assert load(small).maze.find(GEM) == [(1, 1)] and not drafts(game, home)


def test_opening_another_file_keeps_the_draft(edit, home, small):
    game = edit()
    drag(game, (5, 5))
    game.post(pygame.DROPFILE, file=str(small))
    game.wait()
    drag(game, (2, 2))
    game.tap("f8")
    game.choose("Carry on with it")
    assert tiles(game)[5, 5] == WALL and len(drafts(game, home)) == 2


def test_leaving_asks_and_only_throwing_away_loses_the_draft(edit, home):
    for choice, kept in (("Throw the changes away", 0), ("Keep it as a draft", 1)):
        game = edit()
        drag(game, (5, 5))
        game.wait(1)
        game.tap("escape")
        game.choose("Leave the editor")
        game.choose(choice)
        assert not game.app.screens and len(drafts(game, home)) == kept


def test_a_draft_holds_any_text_and_a_damaged_one_is_left_alone(edit, home):
    work = EditableLevel(replace(blank_level(), title=' "\udcff\n', pace=1.5), Origin(home / "\udcfe.txt", "digest"))
    (draft := DraftFile.new(home / "drafts")).write(work)
    draft.release()
    assert [found.read() for found in abandoned_drafts(home / "drafts")] == [work]
    draft.path.write_bytes(draft.path.read_bytes()[:-20])
    game = edit()
    assert "cannot be read" in game.app.toasts.showing and draft.path.exists()


def test_a_folder_that_cannot_be_written_is_reported_and_editing_goes_on(edit, home):
    home.write_text("not a folder")
    game = edit()
    drag(game, (5, 5))
    game.wait_until(lambda: "No draft can be kept" in game.app.toasts.showing)
    game.tap("f2", "return")
    assert game.screen.heading == "Not saved"
    game.choose("Keep editing")
    drag(game, (6, 6))
    game.post(pygame.DROPFILE, file=str(EXAMPLES / "island.txt"))
    game.wait()
    assert game.screen.words == "No draft of it can be kept." and tiles(game)[6, 6] == WALL


@pytest.mark.parametrize("over_it", [(), ("f4",), ("p",)], ids=["alone", "under a dialog", "under a test race"])
def test_closing_the_window_asks_when_no_draft_can_be_written(edit, home, small, over_it):
    home.write_text("not a folder")
    game = edit(open_file(small))
    drag(game, (2, 2))
    game.tap(*over_it)
    for choice in ("Keep editing", "Save"):
        assert load(small).maze.tiles[2, 2] == FLOOR
        game.post(pygame.QUIT)
        game.wait()
        assert game.screen.words == "No draft of it can be kept."
        game.choose(choice)
    assert not game.app.screens and load(small).maze.tiles[2, 2] == WALL


def test_a_disk_that_fills_after_the_first_draft_is_noticed_on_closing(edit, home, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = edit()
    drag(game, (5, 5))
    game.wait(1)
    assert drafts(game, home)
    monkeypatch.setattr("game.storage.saves.drafts.write_bytes", full)
    drag(game, (6, 6))
    game.post(pygame.QUIT)
    game.wait()
    game.choose("Throw the changes away")
    assert not game.app.screens


@pytest.mark.parametrize("name", ["line_drawn.txt", "spreadsheet.csv", "picture.png"])
def test_a_file_of_another_format_is_left_as_it_is(edit, tmp_path, name):
    (path := tmp_path / name).write_bytes(original := (EXAMPLES / name).read_bytes())
    game = edit(open_file(path))
    game.tap("f2")
    assert "another format" in game.screen.words
    copy = tmp_path / game.screen.field.text
    game.tap("return")
    assert path.read_bytes() == original and load(copy).maze == load(path).maze


def test_an_example_is_saved_among_the_players_levels(edit, home):
    game = edit(open_file(EXAMPLES / "first_steps.txt"))
    game.tap("f2", "return")
    assert load(home / "levels" / "first_steps.txt") == load(EXAMPLES / "first_steps.txt")


def test_a_file_that_changed_on_disk_is_replaced_only_when_asked(edit, small):
    game = edit(open_file(small))
    drag(game, (2, 2))
    small.write_text(theirs := SMALL.replace("Small", "Other"))
    game.tap("f2")
    assert "changed on disk" in game.screen.words and small.read_text() == theirs
    game.choose("Replace it")
    assert load(small).maze.tiles[2, 2] == WALL


def test_another_file_is_not_replaced_by_pressing_enter(edit, small):
    (other := small.with_name("other.txt")).write_text("notes")
    game = edit(open_file(small))
    game.tap("f3")
    answer(game, "other")
    assert "already exists" in game.screen.words
    game.tap("return", "return")
    assert other.read_text() == "notes" and load(small.with_name("small-2.txt")) == load(small)


def test_what_cannot_be_opened_leaves_the_level_alone(edit, tmp_path):
    game = edit()
    drag(game, (5, 5))
    (tmp_path / "bad.txt").write_text("###\nS..E\n###\n")
    (tmp_path / "unclear.txt").write_text("#?#\nS.E\n")
    for name in ("bad.txt", "unclear.txt", "missing", "x" * 999):
        game.tap("f4", "return")
        game.post(pygame.DROPFILE, file=str(tmp_path / name))
        game.wait()
        assert isinstance(game.screen, ReadingScreen if name == "unclear.txt" else LoadErrorScreen)
        assert not any(isinstance(screen, Dialog | Prompt) for screen in game.app.screens)
        game.tap("escape")
    assert tiles(game)[5, 5] == WALL


def test_a_still_editor_draws_nothing(edit, monkeypatch):
    game = edit()
    game.wait_until(lambda: time.sleep(0.002) or editor(game).workspace.study.complete)
    game.wait(1)
    monkeypatch.setattr(game.screen, "draw", lambda canvas: pytest.fail("drawn again"))
    game.wait(2)


@pytest.fixture
def command(mazerace, monkeypatch):
    """Run `mazerace edit`, press Save, and return the level that was in the editor."""

    def run(*arguments):
        opened = []

        def visit(make_screen):
            game = Driver(make_screen)
            game.tap("f2")
            opened.append(editor(game).workspace.document.level())
            game.close()

        monkeypatch.setattr("game.cli.commands.edit.run_screen", visit)
        ran = mazerace("edit", *arguments)
        assert ran.status == 0, ran.err
        return opened[0]

    return run


def test_the_command_opens_files_new_files_and_generated_mazes(command, small):
    assert command(small, "--start", "2,1").maze.start == (2, 1)
    assert command("--seed", 3, "--size", "9x15", "--kind", "prim").maze == Recipe(9, 15, kind="prim").maze(3, 0)
    assert command(new := small.with_name("new.txt")) == blank_level() == load(new)


@pytest.mark.parametrize(
    "arguments", [["new.png"], ["."], ["small.txt", "--size", "9"], ["small.txt", "--start", "0,0"]]
)
def test_the_command_refuses_bad_input(mazerace, small, monkeypatch, arguments):
    monkeypatch.chdir(small.parent)
    ran = mazerace("edit", *arguments)
    assert ran.status == 2 and ran.err.startswith("Error: ")


@pytest.mark.presents
def test_random_input_raises_nothing(edit, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", os.fspath(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert sum(monkey(edit(), 200, seed, tmp_path)["EditorScreen"] for seed in range(12)) > 500


@given(st.integers(3, 14), st.integers(3, 14), *[st.tuples(st.integers(0, 11), st.integers(0, 11))] * 2)
def test_resizing_keeps_both_doors(rows, cols, start, way_out):
    assume(start != way_out)
    document = Document(Level(Maze(np.zeros((12, 12), np.uint8), start).with_tile(EXIT, [way_out])))
    document.resize(rows, cols)
    assert len(document.level().maze.exits) == 1


def test_shrinking_leaves_the_exit_in_the_wall_where_it_can_be_reached():
    document = Document(blank_level())
    document.resize(6, 7)
    assert document.level().maze.exits == [(4, 6)]
