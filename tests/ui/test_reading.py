"""The window asks how an unclear file is to be read, and keeps the answer."""

import pytest

from game.maze.tiles import FLOOR, WALL
from game.ui.playlist import Playlist, file_entry
from game.ui.screens.race import RaceScreen
from game.ui.screens.reading import ReadingScreen

UNCLEAR = "#########\nS...X...#\n###.X.#.#\n#...X...E\n#########\n"


@pytest.fixture
def play(launch, tmp_path):
    def start(text):
        (path := tmp_path / "maze.txt").write_text(text)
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
    row = [symbol.name for symbol in game.screen.findings.symbols].index("X")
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
    game = play("1111111\n0000101\n1010001\n1011100\n1111111\n")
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
