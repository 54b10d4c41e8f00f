"""What the game says about a race."""

from typing import Final, NamedTuple

from game.maze.grid import Maze
from game.maze.search import shortest_path
from game.modes.scoring import is_narrow_win
from game.race.race import Race
from game.race.state import Ending
from game.ui.art.palette import BAD, GOLD, GOOD, Color
from game.ui.audio import Effect
from game.ui.widgets.text import counted, time_text

HABITS: Final = {
    "right-hand": "Keeps its right hand on the wall.",
    "left-hand": "Keeps its left hand on the wall.",
    "pledge": "Lets go of the wall when its turns cancel out.",
    "tremaux": "Marks its way, and walks no passage more than twice.",
    "random": "Has no plan at all.",
    "shortest": "Has seen the map.",
}

_MOST_TILES_TO_SEARCH = 10_000  # Between two frames.


class Announcement(NamedTuple):
    headline: str
    detail: str
    color: Color
    sound: Effect


def announcement_for(race: Race) -> Announcement:
    assert race.result
    spare = time_text(race.deadline - race.tick)
    match race.result.ending:
        case Ending.ESCAPED if is_narrow_win(race):
            return Announcement("PHOTO FINISH!", f"You win by {spare}", GOLD, "photo-finish")
        case Ending.ESCAPED if any(robot.marooned for robot in race.robots):
            return Announcement("OUTWITTED!", f"With {spare} to spare", GOOD, "win")
        case Ending.ESCAPED:
            return Announcement("YOU WIN!", f"With {spare} to spare", GOOD, "win")
        case Ending.RIGHT_CALL:
            return Announcement("NO WAY OUT!", f"Right call, with {spare} to spare", GOOD, "blast")
        case Ending.WRONG_CALL:
            return Announcement("WRONG CALL", "There was a way out", BAD, "lose")
        case Ending.NO_CALL:
            return Announcement("TOO LATE", "There was no way out, and you did not call it", BAD, "lose")
        case Ending.OUTRUN:
            headline = "OUT OF TIME" if all(robot.stranded for robot in race.robots) else "ROBOT WINS"
            return Announcement(headline, _shortfall(race), BAD, "lose")


def _shortfall(race: Race) -> str:
    maze = race.course.maze
    if race.state.keys_left:
        return f"The exit was shut, with {counted(race.state.keys_left, 'key')} to find"
    if maze.tiles.size > _MOST_TILES_TO_SEARCH:
        return f"You had gone {counted(race.players[0].steps, 'step')}"
    left = min(len(shortest_path(Maze(maze.tiles, maze.position(runner.cell))) or b"") for runner in race.players)
    return f"{'Only ' if left <= 3 else ''}{counted(left, 'step')} from the exit"
