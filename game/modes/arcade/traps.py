"""The traps that a heat offers: its longest detours, and its tight islands."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from game.maze.grid import Maze, Position
from game.maze.walkers.islands import Island, small_islands
from game.modes.arcade.scoring import island_multiple, shortest_lap, steps_added
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import prospect
from game.race.race import Race
from game.race.rules.clock import NEVER
from game.race.rules.command import LIFT, NOTHING
from game.race.rules.perks import LATCH
from game.race.solver.good_plays import longest_detours
from game.race.solver.lift_windows import lift_windows
from game.race.solver.plays import Play, PlayFinder

_MOST_TILES_AN_ISLAND: Final = 2


class Trap(NamedTuple):
    play: Play
    steps_added: int
    marooned: bool
    lap: int
    """0 unless it maroons a robot on a small island."""
    window: int
    """For how many ticks its first lift may be late. With no lift, `NEVER`."""

    def multiple(self, perks: int = 0) -> int:
        return island_multiple(self.lap, perks)


def paying_islands(maze: Maze, routes: list[bytes], perks: int = 0) -> list[tuple[Island, list[Position]]]:
    """The islands that multiply a heat's points, each with the tiles on the robots' routes that would join it up."""
    walked = dict.fromkeys(cell for route in routes for cell in maze.cells_along(route).tolist())
    islands = [island for island in small_islands(maze) if island_multiple(island.lap, perks) > 1]
    joins = [(island, [maze.position(cell) for cell in walked if cell in island.shore]) for island in islands]
    return [(island, tiles) for island, tiles in joins if tiles]


def islands_on_offer(course: Course) -> list[tuple[Island, list[Position]]]:
    """Only a robot that keeps its hand on the wall can be marooned."""
    return paying_islands(course.maze, [rival.route for rival in course.rivals if rival.kind.hand], course.perks)


def traps_in(
    course: Course, slowness: float, detours: list[tuple[Position, ...]], *, with_islands: bool = True
) -> Iterator[Trap]:
    """Those placings, and then the tight islands, each as a player of that slowness plays it best."""
    finder, placings = PlayFinder(course, slowness), list(detours)
    for _, tiles in islands_on_offer(course) if with_islands else ():
        outlooks = [(tile, outlook) for tile in tiles if not (outlook := prospect(course, (), tile)).refusal]
        for tile, _ in sorted(outlooks, key=lambda each: each[1].rank, reverse=True)[:_MOST_TILES_AN_ISLAND]:
            # Further blocks lengthen the route beyond the island, and stay when the island's block is lifted.
            more = longest_detours(course, [tile], most=1)
            placings += [(tile,), *((*(each for each in blocks if each != tile), tile) for blocks in more)]
    for play in filter(None, (finder.roomiest(blocks, most_swings=1) for blocks in dict.fromkeys(placings))):
        yield _tried(course, play)


def _tried(course: Course, play: Play) -> Trap:
    race, window = Race(replace(course, perks=course.perks & ~LATCH)), NEVER
    race.set_blocks([play.blocks])
    added = steps_added(race)
    if play.lifts:
        windows = [each for each in lift_windows(race) if each.tick + each.length > play.lifts[0].tick]
        window = windows[0].tick + windows[0].length - play.lifts[0].tick if windows else 0
        race.set_blocks([play.blocks])
    for lift in play.lifts:
        race.step([NOTHING], lift.tick - race.tick)
        race.step([LIFT], 0)
    while race.state.lifts_waiting and not race.state.ending:
        race.step([NOTHING], max(1, min(robot.arrives for robot in race.robots) - race.tick))
    return Trap(play, added, any(robot.marooned for robot in race.robots), shortest_lap(race), window)
