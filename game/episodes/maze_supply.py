"""The mazes of an environment: a recipe's random races, or some levels, made up to one size."""

from dataclasses import replace
from typing import Final

import numpy as np

from game.arguments import whole, wrong
from game.episodes.options import Options, levels_of
from game.episodes.starting import drawn_level
from game.episodes.state import BankPlace, Episode, Sources
from game.errors import InputError
from game.kernels.structs import Table
from game.maze import tiles
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze, shape_of
from game.maze.level import Level
from game.maze.walkers.kinds import KERNEL_WALKERS, WALKERS
from game.maze.walkers.state import budget
from game.maze.walkers.walking import check_walker
from game.race.course.course import Course
from game.race.course.difficulty import par_multiple
from game.race.live_race import LiveRace
from game.race.rules.state import new_arena
from game.race.streams.compiled_loading import RaceRecipe, race_recipe_for, sieve_for_races
from game.race.streams.courses import Courses
from game.race.streams.maze_filter import CLASSIC
from game.user_code.finding import find_walker

_MOST_BANKED_BY_CHANCE: Final = 4
"""Each level with the random walker is planned for each seed. With more of them than this, a reset would take long."""


class Supply:
    def __init__(self, options: Options, episodes: int) -> None:
        self._options, self._multiple = options, par_multiple(options.difficulty)
        self._walker = walker = None if options.walker is None else find_walker(options.walker)
        if walker:
            check_walker(walker)
        self.recipe = options.level if isinstance(options.level, Recipe) else None
        levels = [] if self.recipe else levels_of(options.level)
        sizes = [self.recipe] if self.recipe else [level.maze for level in levels]
        self.shape = shape_of(max(size.rows for size in sizes), max(size.cols for size in sizes))
        self._levels = [self._padded(level) for level in levels]

        fields = [(walker,)] if walker else [level.rivals for level in levels] or [("right-hand",)]
        walkers = [each for field in fields for each in field]
        self.robots = max(map(len, fields))
        self.has_routes = any(each not in KERNEL_WALKERS for each in walkers)
        """Whether any robot goes by a route, which only Python can give it."""
        self.memory = budget(self.shape) if self.has_routes else self.shape.size
        self.has_blocks = any(level.blocks for level in levels) if options.blocks is None else options.blocks > 0
        chancy = [any(each in WALKERS and WALKERS[str(each)].uses_chance for each in field) for field in fields]
        self._by_chance = np.resize(np.array(chancy, np.uint8), len(levels))
        """Marks the levels whose robot's route, and so its pace, depends on the seed."""
        can_bank = all(each in WALKERS for each in walkers) and self._by_chance.sum() <= _MOST_BANKED_BY_CHANCE
        self.needs_python = not can_bank if levels else self.has_routes
        """Whether Python must load each new race."""

        shares = np.where(self._by_chance, episodes, 1) * (not self.needs_python)
        self._place_of = np.cumsum(shares, dtype=np.int64) - shares
        self._bank = new_arena(self.shape, int(shares.sum()) or 1, 1, self.robots, memory=self.memory)
        self._places, self._stamps = Table.of(BankPlace, len(self._bank.races)), 0
        self._banked: dict[int, Course] = {}
        """The courses of the levels that are the same for every seed, by their places in the list."""
        for index in () if self.needs_python else np.flatnonzero(self._by_chance == 0).tolist():
            self._banked[index] = self._plan(self._levels[index], 0)
            self._put_in_bank(self._banked[index], self._place_of[index])

    @property
    def highest_tile(self) -> int:
        """The highest tile number that can be observed. With machinery it is the last, since tiles then change."""
        if any(level.maze.tiles.max() > tiles.BLOCK for level in self._levels):
            return len(tiles.TILE_KINDS) - 1
        return tiles.BLOCK if self.has_blocks else tiles.UNSEEN

    def sources(self) -> Sources:
        banked = self._bank, self._places, self._place_of.data, self._by_chance.data
        dealt = sieve_for_races(self.recipe or CLASSIC), self._multiple, self._options.blocks or 0
        return Sources(len(self._levels), *banked, *dealt)

    def reseed(self, number: int, seed: int) -> None:
        """Bank episode `number`'s own races on the levels that depend on the seed."""
        for index in () if self.needs_python else np.flatnonzero(self._by_chance).tolist():
            self._put_in_bank(self._plan(self._levels[index], seed), self._place_of[index] + number)

    def dealer(self) -> RaceRecipe | None:
        """What `deal_where_over` needs. None if `restart` finds the next race by itself, or if Python must."""
        return race_recipe_for(self.recipe, self._walker, self._options.speed) if self.recipe else None

    def move_on(self, episode: Episode) -> None:
        """Choose the episode's next maze, as the kernels would."""
        if self.recipe:
            episode.index = self._courses(self.recipe, episode.seed).index_from(episode.next_index)
            episode.next_index = episode.index + 1
        else:
            episode.index = drawn_level(episode.seed, episode.next_index, len(self._levels))
            episode.next_index += 1

    def course(self, seed: int, index: int) -> Course:
        if self.recipe:
            return self._courses(self.recipe, seed).at(index)
        banked = self._banked.get(index)
        return replace(banked, seed=seed) if banked else self._plan(self._levels[index], seed)

    def chosen(self, seed: int, maze: object) -> Course:
        """`maze` is an index in the stream, a place in the list, or any level that the observations can hold."""
        if isinstance(maze, int | float | np.number):
            index = whole("maze", maze)
            if not self.recipe and not 0 <= index < len(self._levels):
                raise wrong("maze", maze, f"a place in the list of levels, from 0 to {len(self._levels) - 1}")
            course = self.course(seed, index)
        else:
            level, *others = levels_of(maze)
            if others:
                raise wrong("maze", maze, "one level")
            self._check_fits(level)
            course = self._plan(self._padded(level), seed)
        if course.dead and self.recipe:
            raise InputError("The chosen maze has no way out, and a recipe's races always have one. Choose another.")
        return course

    def _check_fits(self, level: Level) -> None:
        maze, shape, rivals = level.maze, self.shape, () if self._walker else level.rivals
        if maze.rows > shape.rows or maze.cols > shape.cols:
            size, most = f"{maze.rows}x{maze.cols}", f"{shape.rows}x{shape.cols}"
            raise InputError(f"The chosen maze is {size}, and this environment holds at most {most}.")
        unforeseen_route = not self.has_routes and any(rival not in KERNEL_WALKERS for rival in rivals)
        if maze.tiles.max() > self.highest_tile or len(rivals) > self.robots or unforeseen_route:
            raise InputError("The chosen maze has a tile or a rival that this environment lacks. Put it in `level`.")

    def _put_in_bank(self, course: Course, place: int) -> None:
        LiveRace(course, self._bank, int(place)).load()
        self._stamps += 1
        self._places[place].stamp, self._places[place].blocks_allowed = self._stamps, course.blocks

    def _plan(self, level: Level, seed: int) -> Course:
        """All races need as many robots, so if any level has twins, a lone rival is doubled. That changes nothing."""
        course = next(self._courses(level, seed))
        return replace(course, rivals=[*course.rivals] * (self.robots // len(course.rivals)))

    def _courses(self, source: Level | Recipe, seed: int) -> Courses:
        options = self._options
        return Courses(source, options.difficulty, self._walker, seed, options.speed, options.blocks)

    def _padded(self, level: Level) -> Level:
        """Add wall below and to the right. A start on such an edge stays on it, since walkers go by the border."""
        maze, (row, col) = level.maze, level.maze.start
        rows, cols = self.shape.rows - maze.rows, self.shape.cols - maze.cols
        if not rows and not cols:
            return level
        above, before = rows * (0 < row == maze.rows - 1), cols * (0 < col == maze.cols - 1)
        grid = np.pad(maze.tiles, ((above, rows - above), (before, cols - before)), constant_values=tiles.WALL)
        return replace(level, maze=Maze(grid, (row + above, col + before)))
