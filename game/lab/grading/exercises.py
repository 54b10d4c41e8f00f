"""The mazes that a class is graded on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import Final

from game.errors import InputError
from game.kernels.engines import adaptive
from game.kernels.kernel import Engine
from game.language import tr
from game.maze.breadth_first import shortest_path
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.walkers.walking import Walker, walk
from game.race.streams.maze_filter import CLASSIC, sifted

_ONE_DEAD_IN: Final = 4
_LEAST_WALLS_FOR_DEAD: Final = 0.1
_TRIES_FOR_A_DEAD_MAZE: Final = 2000


@dataclass(frozen=True)
class Exercise:
    maze: Maze
    arguments: Sequence[str]
    """What names the maze on a command line."""
    engine: Engine = adaptive
    expected: bytes | None = None
    """The rule's route, when grading is by a rule."""

    @cached_property
    def shortest(self) -> int:
        """The steps of a shortest path, or 0 in a dead maze."""
        return len(shortest_path(self.maze, self.engine) or b"")

    def solved_by(self, rule: Walker, seed: int) -> "Exercise":
        return replace(self, expected=walk(self.maze, rule, seed, self.engine).route)


def generated(recipe: Recipe, seed: int, many: int, engine: Engine, *, some_dead: bool) -> Iterator[Exercise]:
    """With `some_dead`, every fourth has no way out."""
    live = (_exercise(recipe, seed, index, engine) for index in sifted(recipe, seed, 0, engine))
    dead = _dead(recipe, seed, engine)
    return (next(dead if some_dead and number % _ONE_DEAD_IN == 0 else live) for number in range(1, many + 1))


def _dead(recipe: Recipe, seed: int, engine: Engine) -> Iterator[Exercise]:
    """A maze whose entrance is walled up is passed over, because it gives a walker nothing to do."""
    if recipe.kind != CLASSIC.kind or recipe.walls < _LEAST_WALLS_FOR_DEAD:  # These are seldom or never dead.
        recipe = Recipe(recipe.rows, recipe.cols)
    indexes = count()
    while True:
        for index in islice(indexes, _TRIES_FOR_A_DEAD_MAZE):
            exercise = _exercise(recipe, seed, index, engine)
            walked = walk(exercise.maze, engine=engine)
            if walked.verdict == "dead" and walked.steps:
                yield exercise
                break
        else:
            raise InputError(tr("These mazes leave no room for a dead one. Raise --size, or lower --walls."))


def _exercise(recipe: Recipe, seed: int, index: int, engine: Engine) -> Exercise:
    return Exercise(recipe.maze(seed, index, engine), [*recipe_options(recipe), "--index", str(index)], engine)


def recipe_options(recipe: Recipe) -> list[str]:
    """The options that give this recipe on a command line."""
    is_usual_size = (recipe.rows, recipe.cols) == (CLASSIC.rows, CLASSIC.cols)
    return [
        *([] if is_usual_size else ["--size", f"{recipe.rows}x{recipe.cols}"]),
        *([] if recipe.walls == CLASSIC.walls else ["--walls", str(recipe.walls)]),
        *([] if recipe.kind == CLASSIC.kind else ["--kind", recipe.kind]),
    ]
