"""One race of an arena, as Python sees it: the live map, the racers, and what has happened."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.language import tr
from game.maze.grid import Maze, Position, Tiles, shape_of
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import KEY, SOLID
from game.maze.walkers.islands import lap_round
from game.maze.walkers.kinds import HANDS, WALKER_NUMBERS
from game.maze.walkers.state import budget
from game.maze.walkers.user_walker import Leg
from game.maze.walkers.wall_following import hand_of, under_hand
from game.race.course.course import Course
from game.race.course.rivals import Recording
from game.race.head_starts import line_up_unblocked
from game.race.rules.lifting import change_tile, if_lifted, is_held, stand_block
from game.race.rules.robot_moves import deadline_in, reconsider
from game.race.rules.setting_up import Terms, enter_robot, lay_out, line_up, load_race
from game.race.rules.state import ENDINGS, Arena, Block, Ending, Happening, Player, RaceState, Robot

Placing = Sequence[Sequence[Position]]
"""Each player's blocks, oldest first."""


class Event(NamedTuple):
    happening: Happening
    who: int
    """The number of a player or of a robot."""
    cell: int


class Result(NamedTuple):
    ending: Ending
    tick: int
    winners: tuple[int, ...] = ()
    """The players who won: none if a robot did, two in a dead heat."""

    @property
    def winner(self) -> str:
        return "player" if self.winners else "walker"


def memory_for(course: Course) -> int:
    """The bytes of memory that each of the course's robots needs."""
    shape = shape_of(course.maze.rows, course.maze.cols)
    needs = [0]
    for rival in course.rivals:
        if isinstance(rival.walker, Recording):
            needs += map(len, rival.walker.routes)
        else:
            needs.append(budget(shape) if rival.kind.goes_by_route else shape.size * rival.kind.needs_memory)
    return max(needs)


class LiveRace:
    def __init__(self, course: Course, arena: Arena, number: int) -> None:
        """A view of a race that is under way. To begin one, `load` it."""
        self.course, self.arena, self.number = course, arena, number
        self.placing: Placing = ()
        self.routes = [[rival.route] for rival in course.rivals]
        """For each robot that goes by a route, every route that it has been given."""
        self._pasts: list[list[Leg]] = [[] for _ in course.rivals]
        self._map_walked = course.maze
        self._events_told = self.state.events

    @property
    def state(self) -> RaceState:
        return self.arena.races[self.number]

    @property
    def players(self) -> list[Player]:
        return self.arena.players[self._share(self.arena.players_each)]

    @property
    def robots(self) -> list[Robot]:
        return self.arena.robots[self._share(self.arena.robots_each)]

    @property
    def cells(self) -> memoryview:
        return self.arena.cells[self._share(self.arena.shape.size)]

    @property
    def tiles(self) -> Tiles:
        """A view of the live map."""
        return np.asarray(self.cells).reshape(-1, self.arena.shape.stride)[1:-1, 1:-1]

    @property
    def tick(self) -> int:
        return self.state.tick

    @property
    def deadline(self) -> int:
        """When the race will be lost, if the map stays as it is."""
        return deadline_in(self.arena, self.number)

    @property
    def result(self) -> Result | None:
        state = self.state
        if not (ending := ENDINGS[state.ending]):
            return None
        winners = tuple(who for who in range(self.arena.players_each) if state.winners >> who & 1)
        return Result(ending, state.tick, winners)

    def maze_now(self) -> Maze:
        return Maze(self.tiles.copy(), self.course.maze.start, self.course.maze.micromouse)

    def blocks_of(self, who: int) -> list[Block]:
        """The player's blocks that still stand, oldest first."""
        first = (self.number * self.arena.players_each + who) * MOST_BLOCKS
        return [block for block in self.arena.blocks[first : first + MOST_BLOCKS] if block.cell]

    def is_held(self, cell: int) -> bool:
        return is_held(self.arena, self.number, cell)

    def lift_would_maroon(self, who: int) -> bool:
        """Whether lifting now would maroon a robot without bringing the deadline closer."""
        deadline, marooned = self.course.engine(if_lifted)(self.arena, self.number, who)
        return marooned > 0 and deadline >= self.deadline

    def follows_as(self, who: int) -> str:
        """The robot's name, except that a wall follower which has swapped hands takes the other hand's name."""
        walker, name = self.arena.walkers[self.number * self.arena.robots_each + who], self.course.rivals[who].name
        swapped = walker.first_hand and hand_of(walker) != walker.first_hand
        return next(other for other, hand in HANDS.items() if hand == hand_of(walker)) if swapped else name

    def under_hand(self, who: int) -> int:
        """The cell that a robot touches, or 0."""
        return under_hand(self.arena.walkers[self.number * self.arena.robots_each + who], self.arena.shape)

    def lap_of(self, who: int) -> int:
        """The steps in which a marooned robot goes round its island. 0 if it is not marooned, or the lap is long."""
        walker = self.arena.walkers[self.number * self.arena.robots_each + who]
        if not (self.robots[who].marooned and walker.hand):
            return 0
        return lap_round(self.cells, self.arena.shape.offsets, walker.cell, walker.heading, walker.hand)[0]

    def load(self) -> None:
        course, maze = self.course, self.course.maze
        fog = min(course.level.fog or 0, maze.rows + maze.cols)
        terms = Terms(maze.cell(maze.start), maze.cells.count(KEY), course.dead, fog, course.perks, course.pace)
        self.state.seed = course.seed
        load_race(self.arena, self.number, maze.cells, terms)
        for who, rival in enumerate(course.rivals):
            enter_robot(self.arena, self.number, who, WALKER_NUMBERS[rival.kind.name], not rival.escapes)
        self.set_blocks(())

    def set_blocks(self, placing: Placing) -> None:
        """Go back to before the signal, with these blocks. The caller must check that they are allowed."""
        arena, course = self.arena, self.course
        self.placing, blocked = [list(blocks) for blocks in placing], any(placing)
        lay_out(arena, self.number)
        for who, blocks in enumerate(placing):
            for slot, position in enumerate(blocks):
                stand_block(arena, self.number, who, slot, course.maze.cell(position))
        self._map_walked = self.maze_now() if blocked else course.maze
        for who, rival in enumerate(course.rivals):
            self._pasts[who], self.routes[who] = [], [rival.route]
            if rival.kind.goes_by_route:
                self._give_route(who, self._route_now(who) if blocked else rival.route)
        if blocked:
            course.engine(line_up)(arena, self.number, True)
        else:
            line_up_unblocked(course, arena, self.number)
        self._events_told = self.state.events

    def set_tile(self, position: Position, tile: int) -> None:
        """Change a tile in mid-race. Nothing solid may go where a racer is, or is going."""
        cell = self.course.maze.cell(position)
        racers: list[Player | Robot] = [*self.players, *self.robots]
        if SOLID[tile] and any(cell in (racer.cell, racer.target) for racer in racers):
            raise ValueError(tr("a racer is on {position}", position=position))
        change_tile(self.arena, self.number, cell, tile)
        self.settle()

    def settle(self) -> None:
        """Let the robots take in any walls that have moved."""
        if not self.state.walls_moved or self.state.ending:
            return
        if routed := [who for who, rival in enumerate(self.course.rivals) if rival.kind.goes_by_route]:
            before, self._map_walked = self._map_walked, self.maze_now()
            for who in routed:
                robot, past = self.robots[who], self._pasts[who]
                walked, decided = sum(len(leg.route) for leg in past), robot.steps + (robot.cell != robot.target)
                past.append(Leg(before, self.routes[who][-1][walked:decided]))
                self._give_route(who, self._route_now(who))
        self.course.engine(reconsider)(self.arena, self.number)

    def news(self) -> list[Event]:
        """The events since the last call, as far back as the arena keeps them."""
        total, kept = self.state.events, self.arena.events_each
        first, self._events_told = max(self._events_told, total - kept), total
        records = (self.arena.events[self.number * kept + count % kept] for count in range(first, total))
        return [Event(Happening(event.happening), event.who, event.cell) for event in records]

    def _route_now(self, who: int) -> bytes:
        course, routes = self.course, self.routes[who]
        routes.append(
            course.rivals[who].route_on(self._map_walked, self._pasts[who], len(routes), course.seed, course.engine)
        )
        return routes[-1]

    def _give_route(self, who: int, route: bytes) -> None:
        first = (self.number * self.arena.robots_each + who) * self.arena.memory_each
        self.arena.memory[first : first + len(route)] = route
        self.robots[who].route_length = len(route)

    def _share(self, each: int) -> slice:
        return slice(self.number * each, (self.number + 1) * each)
