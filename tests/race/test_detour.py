import json
from itertools import combinations, count
from random import Random

import numpy as np
import pytest

import game
from game.cli.root import run
from game.kernels.engines import fastest
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, GEM, ICE, KEY, MIRROR, MUD, WALL
from game.maze.walkers.kinds import HANDS
from game.modes.detour_puzzles import deal_puzzle, greedy_steps
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import check_blocks, prospect
from game.race.solver.longest_detour import longest_detour
from game.race.streams.maze_filter import race_mazes
from tests.race.tracks import level

FURNITURE = [GEM, KEY, MUD, MIRROR, MIRROR, MIRROR]


def brute_force(course, most):
    """The longest route, and the fewest blocks that give it, from every set of tiles."""
    tiles = [tile for tile in np.ndindex(course.maze.tiles.shape) if prospect(course, (), tile).rivals]
    placings = (blocks for number in range(most + 1) for blocks in combinations(tiles, number))
    outlooks = ((blocks, prospect(course, blocks)) for blocks in placings)
    steps, fewest = max((outlook.steps, -len(blocks)) for blocks, outlook in outlooks if not outlook.refusal)
    return steps, -fewest


def odd_course(seed, floor=FLOOR):
    """Doors anywhere, islands, and things on the floor."""
    chance = Random(seed)
    while True:
        tiles = np.array(chance.choices([floor, WALL], [3, 1], k=30), np.uint8).reshape(5, 6)
        start, *others = chance.sample(list(np.ndindex(5, 6)), 5)
        for tile, kind in zip(others, [EXIT, *chance.choices([EXIT, FLOOR, *FURNITURE], k=3)], strict=True):
            tiles[tile] = kind
        tiles[start] = FLOOR
        try:
            course = make_course(Level(Maze(tiles, start), rival=chance.choice(list(HANDS))))
        except game.InputError:
            continue
        if not course.dead and course.rivals[0].escapes:
            return course


def assert_exact(course, most):
    found = longest_detour(course, most)
    assert (found.best_steps, len(found.blocks), found.proven) == (*brute_force(course, most), True)
    outlook = prospect(course, found.blocks)
    assert (outlook.steps, outlook.refusal) == (found.best_steps, "")
    return found


@pytest.mark.parametrize("seed", range(40))
def test_it_equals_brute_force_wherever_the_doors_are(seed):
    assert_exact(odd_course(seed), 3 - (seed % 4 == 0))


@pytest.mark.parametrize("seed", range(12))
def test_it_equals_brute_force_on_ice(seed):
    assert_exact(odd_course(seed, ICE), 2)


@pytest.mark.parametrize(("side", "most", "seed"), [(12, 1, 0), (12, 2, 1), (12, 2, 2), (8, 3, 3), (8, 3, 4)])
def test_it_equals_brute_force_on_classic_mazes(side, most, seed):
    course = make_course(Level(next(race_mazes(seed, game.Recipe(side, side)))[1]))
    check_blocks(course, assert_exact(course, most).blocks)


def test_compiled_it_finds_the_same():
    maze = Level(next(race_mazes(5))[1])
    assert longest_detour(make_course(maze, engine=fastest()), 3) == longest_detour(make_course(maze), 3)


def test_out_of_time_it_gives_a_legal_best_so_far():
    course, looks = make_course(game.generate(1, recipe=game.Recipe(41, 41, kind="braid"))), count()
    found = longest_detour(course, 3, lambda: next(looks) / 60)
    check_blocks(course, found.blocks)
    assert not found.proven
    assert found.steps < found.best_steps == prospect(course, found.blocks).steps


@pytest.mark.parametrize("seed", [1, 2, 3, 20270102])
def test_a_puzzle_defeats_the_greedy_choice_and_only_the_optimum_takes_every_medal(seed):
    puzzle = deal_puzzle(seed)
    assert puzzle.medals_for(greedy_steps(puzzle.course)) < 3
    best = puzzle.solution
    check_blocks(puzzle.course, best.blocks)
    assert [puzzle.medals_for(steps) for steps in (best.steps, *puzzle.targets)] == [0, 1, 2, 3]
    assert puzzle.targets[-1] == best.best_steps


def test_the_command_and_the_api_agree_and_play_takes_their_blocks(capsys):
    assert run(["detour", "--seed", "7", "--blocks", "2", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    found = game.detour(game.generate(7, printed["index"]), 2)
    assert printed["blocks"] == [list(block) for block in found.blocks]
    assert (printed["steps"], printed["best_steps"], printed["proven"]) == (found.steps, found.best_steps, True)
    blocks = [f"--block={row},{col}" for row, col in found.blocks]
    assert run(["play", "--headless", "--seed", "7", "--bot", "idle", "--json", *blocks]) == 0
    assert json.loads(capsys.readouterr().out)["rival_steps"] == found.best_steps > found.steps


@pytest.mark.parametrize(
    ("rows", "arguments", "cause"),
    [
        (("#####", "S.#.E", "#####"), {}, "no way out"),
        (("#######", "S.....#", "#.....#", "#..E..#", "#.....#", "#.....#", "#######"), {}, "never gets out"),
        (("###", "S.E", "###"), {"blocks": 4}, "blocks"),
        (("###", "S.E", "###"), {"walker": "random"}, "walker"),
        (("###", "S.E", "###"), {"seconds": float("nan")}, "seconds"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(rows, arguments, cause):
    with pytest.raises(game.InputError, match=cause):
        game.detour(level(*rows), **arguments)
