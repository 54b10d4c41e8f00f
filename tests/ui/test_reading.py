"""The window asks how an unclear file is to be read, and keeps the answer."""

import pygame
import pytest

from game.maze.tiles import FLOOR, WALL
from game.ui.app import App
from game.ui.editor.screen import EditorScreen
from game.ui.editor.view import View
from game.ui.menus.custom import CustomScreen
from game.ui.playlist import Playlist, file_entry
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.reading import ReadingScreen
from tests.formats.test_scans import MAZE, page, photograph, saved
from tests.ui.test_custom import preview

DIGITS = "1111111\n0000101\n1010001\n1011100\n1111111\n"
UNCLEAR = "#########\nS...X...#\n###.X.#.#\n#...X...E\n#########\n"


@pytest.fixture
def play(launch, tmp_path):
    def start(text):
        (path := tmp_path / "maze.txt").write_bytes(text.encode() if isinstance(text, str) else text)
        game = launch()
        Playlist(game.app, [file_entry(path)]).play_next()
        game.wait()
        return game

    return start


def raced(game):
    assert isinstance(game.screen, RaceScreen)
    return game.screen.heat.course.maze


def test_an_unclear_file_is_asked_about_once(play):
    game = play(UNCLEAR)
    assert isinstance(game.screen, ReadingScreen)
    row = [symbol.name for symbol in game.screen.findings.reading.symbols].index("X")
    game.click(game.screen.menu.areas[row].move(80, 0).center)
    game.click(game.screen.point_of((3, 5)))
    game.click(game.screen.point_of((1, 7)))
    game.choose("Play")
    for maze in (raced(game), raced(play(UNCLEAR))):
        assert (maze.tiles[1, 4], maze.start, maze.exits) == (WALL, (3, 5), [(1, 7)])
    assert isinstance(play(UNCLEAR + "\n").screen, ReadingScreen)


def test_the_keys_alone_choose_a_reading_and_place_a_door(play):
    game = play(UNCLEAR)
    game.choose("Reading")
    game.choose("Place the exit")
    game.tap("left", "up", "left", "return")
    assert game.screen.findings.level.maze.exits == [(3, 8)]  # That tile is wall.
    game.tap("right", "return")
    game.choose("Play")
    assert (raced(game).tiles[1, 4], raced(game).exits) == (WALL, [(2, 7)])


def test_a_file_that_was_guessed_at_can_be_read_another_way(play):
    game = play(DIGITS)
    game.tap("return")
    assert raced(game).tiles[1, 1] == FLOOR
    game.tap("p")
    game.choose("Read it another way")
    game.click(game.screen.menu.areas[1].move(80, 0).center)
    game.choose("Play")
    assert raced(game).tiles[1, 1] == WALL
    assert len(game.app.screens) == 2


def test_a_native_file_is_not_offered_another_reading(play):
    game = play("#####\nS...E\n#####\n")
    game.tap("p")
    assert "Read it another way" not in [item.label for item in game.screen.menu.items]


def test_a_file_of_several_mazes_plays_as_a_pack(play):
    game = play("#####\nS...E\n#####\n\n######\nS....E\n######\n\n#######\nS.....E\n#######\n")
    widths = []
    for _ in range(4):
        widths.append(raced(game).cols)
        game.tap("n")
    assert widths == [5, 6, 7, 7]


def test_f2_asks_again_and_going_back_changes_nothing(play):
    game = play(DIGITS)
    game.tap("return")
    before = raced(game)
    game.tap("f2")
    assert isinstance(game.screen, ReadingScreen)
    game.click(game.screen.menu.areas[1].move(80, 0).center)
    game.tap("escape")
    assert raced(game) == before
    game.tap("f2")
    game.click(game.screen.point_of((2, 3)))
    game.choose("Play")
    assert raced(game).start == (2, 3)


def browse_to_the_level(game, folder):
    game.app.push(CustomScreen(game.app, folder))
    game.wait()
    while not game.screen.level_path:
        game.tap("down")
    game.wait()


def edited(game):
    assert isinstance(game.screen, EditorScreen)
    return game.screen.workspace.document.level().maze


def test_the_editor_asks_and_the_race_keeps_its_answer(launch, play, tmp_path):
    (tmp_path / "maze.txt").write_text(UNCLEAR)
    game = launch()
    browse_to_the_level(game, tmp_path)
    game.tap("e")
    game.choose("Reading")
    game.choose("Edit")
    assert edited(game).tiles[1, 4] == WALL
    assert not game.screen.workspace.origin.native  # So saving asks before it replaces the file.
    assert not any(isinstance(screen, ReadingScreen) for screen in game.app.screens)
    assert raced(play(UNCLEAR)).tiles[1, 4] == WALL


def test_the_preview_and_the_editor_use_the_answer_given_for_a_race(play, tmp_path):
    game = play(UNCLEAR)
    game.choose("Reading")
    game.choose("Play")
    answer = raced(game)
    browse_to_the_level(game, tmp_path)
    assert preview(game).size == "5 × 9"
    game.tap("e")
    assert edited(game) == answer


def test_the_edit_command_asks_in_the_window(mazerace, tmp_path, monkeypatch):
    (path := tmp_path / "maze.txt").write_text(UNCLEAR)
    shown = []
    monkeypatch.setattr(App, "run", lambda app: shown.append(app.screens[0]))
    monkeypatch.setattr("game.ui.app.App.is_soon_done", lambda app, future: not future.exception())
    assert mazerace("edit", path).status == 0
    assert isinstance(shown[0], ReadingScreen)


def drag(game, first, last):
    game.post(pygame.MOUSEBUTTONDOWN, pos=game.on_window(first), button=pygame.BUTTON_LEFT)
    game.post(pygame.MOUSEBUTTONUP, pos=game.on_window(last), button=pygame.BUTTON_LEFT)
    game.wait()


def test_a_guess_is_shown_before_its_first_race_only(play):
    game = play(DIGITS)
    assert isinstance(game.screen, ReadingScreen)
    game.tap("return")
    assert raced(game) == raced(play(DIGITS))


def test_walls_and_doors_can_be_swapped(play):
    game = play(DIGITS)
    game.choose("Swap wall and floor")
    assert game.screen.findings.level.maze.tiles[0, 1] == FLOOR
    game.choose("Swap wall and floor")
    game.choose("Swap the doors")
    game.choose("Play")
    for maze in (raced(game), raced(play(DIGITS))):
        assert (maze.start, maze.exits, maze.tiles[0, 1]) == ((3, 6), [(1, 0)], WALL)


def test_a_box_chooses_the_part_of_a_text_that_is_the_maze(play):
    text = "".join(f"{row}10\n" for row in ["0110100", *DIGITS.split()])
    game = play(text)
    drag(game, game.screen.tools.point_of(2, 1), game.screen.tools.point_of(6, 7))
    game.choose("Play")
    assert raced(game).tiles.shape == raced(play(text)).tiles.shape == (5, 7)


def test_a_file_that_will_not_open_can_have_its_short_rows_filled(play):
    game = play("#####\nS...E\n#...#\n###\n")
    assert isinstance(game.screen, LoadErrorScreen)
    game.tap("f2")
    game.choose("Lines and columns…")
    game.choose("Short rows")
    game.tap("escape", "return")
    assert raced(game).tiles[3].tolist() == [WALL] * 5


def test_dragging_the_corners_reads_a_photograph(play):
    data, corners = photograph()
    game = play(data)
    for corner in corners:
        drag(game, *[game.screen.tools.point_of(corner)] * 2)
    game.choose("Play")
    assert raced(game).find(WALL) == raced(play(data)).find(WALL) == MAZE.find(WALL)


def test_the_cells_of_a_picture_can_be_counted_by_the_player(play):
    game = play(saved(page(MAZE, 2)))
    game.choose("Corners and size…")
    game.choose("Rows")
    assert game.screen.findings.level.maze.tiles.shape == (13, 21)


@pytest.mark.parametrize("data", [DIGITS, saved(page(MAZE, 2))], ids=["text", "picture"])
def test_the_editor_shows_the_original_under_a_maze_that_is_being_mended(play, data):
    game = play(data)
    game.choose("Mend in the editor")
    view, tileset = game.screen.view, game.app.tileset("garden")
    pictures = []
    for each in (view, View(view.area, game.screen.workspace.document)):
        each.draw(canvas := pygame.Surface((640, 360)), tileset, (0, 0), None)
        pictures.append(pygame.image.tobytes(canvas, "RGB"))
    assert pictures[0] != pictures[1]
    assert isinstance(play(data).screen, ReadingScreen)


@pytest.mark.parametrize(("text", "is_an_error"), [(DIGITS, False), (UNCLEAR, True)], ids=["guess", "question"])
def test_closing_the_window_is_an_error_only_on_a_file_that_does_not_read(
    mazerace, tmp_path, monkeypatch, text, is_an_error
):
    shown, run = [], App.run
    monkeypatch.setattr(App, "run", lambda app, until=None: run(app, until) if until else shown.append(app.top))
    (path := tmp_path / "maze.txt").write_text(text)
    assert bool(mazerace("play", path).status) == is_an_error
    assert [type(screen) for screen in shown] == [ReadingScreen]
