"""The panel that weighs a plan: the time that the blocks buy, against the time that the exit and the gems take."""

from typing import Final, NamedTuple

from pygame import Rect, Surface

from game.language import tr
from game.maze.tiles import GEM, WALL
from game.maze.walkers.held_wall import outer_walls
from game.modes.arcade.scoring import island_multiple
from game.modes.arcade.traps import islands_on_offer
from game.race.course.course import Course
from game.race.course.par import best_run
from game.race.plan.where_blocks_may_stand import Prospect, deadline_of
from game.race.rules.perks import BURROW, FALSE_START, FALSE_START_TICKS
from game.race.rules.robot_moves import marooned_ticks
from game.ui.art.palette import BAD, DIM, GOLD, GOOD, INK, ROBOT_COLOR
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.text import draw_panel, time_text, write, write_facts

_BAR_PITCH: Final = 21
BARGAIN_HEIGHT: Final = 3 * _BAR_PITCH + 30


class Bargain(NamedTuple):
    robot: int
    marooned: int
    """The ticks that a lift on the island would add. 0 if the blocks join no island."""
    multiple: int
    way_out: int
    with_gems: int
    gems: int


def bargain_of(course: Course, outlook: Prospect) -> Bargain:
    """It takes a few searches, so it is found beside the frames."""
    maze, blocks = course.maze if course.perks & BURROW else outlook.maze, set(outlook.blocks)
    joined = outer_walls(outlook.maze) & ~outer_walls(course.maze) & (course.maze.tiles == WALL)
    can_maroon = joined.any() and any(rival.kind.hand for rival in course.rivals)
    laps = [island.lap for island, tiles in islands_on_offer(course) if can_maroon and blocks.intersection(tiles)]
    direct, rich = best_run(maze), best_run(maze, with_gems=True)
    return Bargain(
        deadline_of(course, outlook) + FALSE_START_TICKS * bool(course.perks & FALSE_START),
        marooned_ticks(course.perks) if can_maroon else 0,
        island_multiple(min(laps, default=0), course.perks),
        direct.ticks if direct else 0,
        rich.ticks if rich else 0,
        maze.cells.count(GEM),
    )


@kept(1)
def draw_bargain(canvas: Surface, panel: Rect, bargain: Bargain) -> None:
    room, allowed = draw_panel(canvas, panel), bargain.robot + bargain.marooned
    pays = tr("Tight island ×{multiple}", multiple=bargain.multiple)
    plain = tr("Island joined") if bargain.marooned else tr("No island joined")
    tight = bargain.multiple > 1
    write(canvas, pays if tight else plain, room.midtop, GOLD if tight else DIM, anchor="midtop")
    longest = max(allowed, bargain.with_gems, bargain.way_out, 1)
    rows = [
        (tr("Marooned") if bargain.marooned else tr("Robot"), allowed, GOLD if bargain.marooned else ROBOT_COLOR),
        (tr("Exit, at best"), bargain.way_out, GOOD if bargain.way_out <= allowed else BAD),
        (
            tr("Gems ×{multiple}", multiple=bargain.gems + 1),
            bargain.with_gems,
            GOOD if bargain.with_gems <= allowed else BAD,
        ),
    ]
    for number, (label, ticks, color) in enumerate(rows[: 2 + bool(bargain.gems)]):
        row = Rect(room.x, room.y + 15 + number * _BAR_PITCH, room.width, 0)
        write_facts(canvas, [(label, time_text(ticks) if ticks else "–")], row)
        canvas.fill(INK, (row.x, row.y + 12, row.width, 5))
        canvas.fill(color, (row.x, row.y + 12, row.width * ticks // longest, 5))
    canvas.fill(ROBOT_COLOR, (room.x, room.y + 27, room.width * bargain.robot // longest, 5))
