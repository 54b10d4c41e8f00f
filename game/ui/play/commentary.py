"""What the game says about a race."""

from typing import NamedTuple

from game.language import tr, tr_count
from game.maze.breadth_first import shortest_path
from game.maze.grid import Maze
from game.maze.walkers.kinds import WALKERS
from game.modes.arcade.scoring import is_narrow_win
from game.race.race import Race
from game.race.rules.state import Ending
from game.ui.art.palette import BAD, GOLD, GOOD, Color
from game.ui.audio import Effect
from game.ui.widgets.text import time_text

_MOST_TILES_TO_SEARCH = 10_000  # A larger maze cannot be searched between two frames.


class Announcement(NamedTuple):
    headline: str
    detail: str
    color: Color
    sound: Effect


def habit_of(walker_name: str) -> str:
    """A line that describes a built-in walker's rule. A user's walker has none."""
    return WALKERS[walker_name].habit if walker_name in WALKERS else ""


def announcement_for(race: Race) -> Announcement:
    assert race.result
    spare = time_text(race.deadline - race.tick)
    match race.result.ending:
        case Ending.ESCAPED if is_narrow_win(race):
            return Announcement(tr("PHOTO FINISH!"), tr("You win by {spare}", spare=spare), GOLD, "photo-finish")
        case Ending.ESCAPED if any(robot.marooned for robot in race.robots):
            return Announcement(tr("OUTWITTED!"), tr("With {spare} to spare", spare=spare), GOOD, "win")
        case Ending.ESCAPED:
            return Announcement(tr("YOU WIN!"), tr("With {spare} to spare", spare=spare), GOOD, "win")
        case Ending.RIGHT_CALL:
            return Announcement(tr("NO WAY OUT!"), tr("Right call, with {spare} to spare", spare=spare), GOOD, "blast")
        case Ending.WRONG_CALL:
            return Announcement(tr("WRONG CALL"), tr("There was a way out"), BAD, "lose")
        case Ending.NO_CALL:
            return Announcement(tr("TOO LATE"), tr("There was no way out, and you did not call it"), BAD, "lose")
        case Ending.OUTRUN:
            headline = tr("OUT OF TIME") if all(robot.stranded for robot in race.robots) else tr("ROBOT WINS")
            return Announcement(headline, _shortfall(race), BAD, "lose")


def _shortfall(race: Race) -> str:
    maze = race.course.maze
    if race.state.keys_left:
        return tr_count(
            "The exit was shut, with {count} key to find",
            "The exit was shut, with {count} keys to find",
            race.state.keys_left,
        )
    if maze.tiles.size > _MOST_TILES_TO_SEARCH:
        return tr_count("You had gone {count} step", "You had gone {count} steps", race.players[0].steps)
    left = min(len(shortest_path(Maze(maze.tiles, maze.position(runner.cell))) or b"") for runner in race.players)
    if left <= 3:
        return tr_count("Only {count} step from the exit", "Only {count} steps from the exit", left)
    return tr_count("{count} step from the exit", "{count} steps from the exit", left)
