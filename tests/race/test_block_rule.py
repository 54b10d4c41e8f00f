from dataclasses import replace
from random import Random

import pytest

from game.maze.grid import shape_of
from game.maze.tiles import KEY, WALL
from game.race.course.par import best_run
from game.race.make_course import make_course
from game.race.plan.way_out import can_get_out, new_way_out_search
from game.race.plan.where_blocks_may_stand import prospect
from tests.race.furnished import furnished_maze
from tests.race.tracks import level

# The player slides past the shaft unless a block at 1,5 stops the slide.
SHAFT = level("########", "S._____#", "#.##.###", "#.##..E#", "########", header="format: 2")


def test_the_search_for_any_way_out_agrees_with_par():
    answers = []
    for seed in range(300):
        maze = furnished_maze(Random(seed))
        shape = shape_of(maze.rows, maze.cols)
        search = new_way_out_search(shape, maze.cells.count(KEY))
        answers.append(can_get_out(search, maze.cells, shape, maze.cell(maze.start)))
        assert answers[-1] == (best_run(maze) is not None)
    assert 30 < answers.count(False) < 270


def test_a_block_is_blamed_only_if_the_player_could_get_out_before_it():
    braked = make_course(replace(SHAFT, maze=SHAFT.maze.with_tile(WALL, [(1, 5)])))
    course = replace(braked, level=SHAFT, best=None)
    assert best_run(SHAFT.maze) is None
    assert not prospect(course, (), (3, 1)).refusal, "it is no help, and no harm"
    assert not prospect(course, [(3, 1)], (1, 5)).refusal
    assert prospect(course, [(1, 5)], (2, 4)).refusal == "you could not get out"


@pytest.mark.parametrize("blocks", [[(2, 4), (3, 1)], [(3, 1), (2, 4)]])
def test_a_block_that_takes_the_way_out_is_not_excused_by_a_later_one(blocks):
    course = make_course(replace(SHAFT, maze=SHAFT.maze.with_tile(WALL, [(1, 5)])))
    assert prospect(course, blocks).refusal == "you could not get out"


def test_a_way_out_by_another_brake_than_pars_is_guarded_too():
    rows = "##########", "S._______#", "#.##.#.###", "#.##E#.###", "#.####..E#", "##########"
    course = make_course(level(*rows, header="format: 2\nspeed: 3\nblocks: 2"))
    assert course.best.brakes == ((1, 5),)
    assert prospect(course, [(1, 7)], (3, 6)).refusal == "you could not get out"
