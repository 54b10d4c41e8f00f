import pytest

from game.formats import LevelError, parse
from game.maze.tiles import FLOOR


@pytest.fixture(scope="session")
def level_or_error():
    """Check that some bytes give a playable level or an error that explains itself."""

    def check(data):
        try:
            maze = parse(data, "damaged").maze
        except LevelError as error:
            assert str(error).startswith("damaged")
            assert error.cause
            assert error.remedy
        else:
            assert maze.tiles[maze.start] == FLOOR
            assert maze.exits

    return check
