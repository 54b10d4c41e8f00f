import copy
from heapq import heappop, heappush
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.errors import InputError
from game.formats import parse, to_text
from game.maze.generate.recipes import Recipe
from game.maze.grid import EAST, NORTH, WEST
from game.maze.level import Level
from game.maze.tiles import FLOOR, ICE, KEY, MIRROR, MUD, OPEN_GATE, PLATE, SHUT_GATE, SOLID
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import trace, walk
from game.race.course.level_faults import inspect_maze
from game.race.make_course import make_course
from game.race.race import Race
from game.race.rules.command import NOTHING, Command
from tests.race.tracks import level, played, where

MACHINERY = PLATE, SHUT_GATE, OPEN_GATE, ICE, MIRROR


def machine(*rows, header="speed: 1"):
    return Race(make_course(level(*rows, header=f"format: 2\n{header}")))


def scattered(seed, kinds, size=(6, 7)):
    maze, chance = Recipe(*size, 0.15).maze(seed), Random(seed)
    spots = [spot for spot in maze.find(FLOOR) if spot != maze.start]
    for spot, kind in zip(chance.sample(spots, len(spots)), kinds, strict=False):
        maze = maze.with_tile(kind, [spot])
    return maze


def test_each_step_onto_a_plate_swings_every_gate():
    race = machine("########", "S.p.=..E", "###-####")
    race.step([Command(pressed=(EAST, EAST))], 40)
    assert (race.tiles[1, 4], race.tiles[2, 3]) == (OPEN_GATE, SHUT_GATE)
    race.step([Command(pressed=(EAST,))], 5)
    race.step([Command(pressed=(WEST,))], 40)
    assert race.tiles[1, 4] == OPEN_GATE, "half a step off and back is no step"
    race.step([Command(pressed=(EAST, WEST))], 40)
    assert race.tiles[1, 4] == SHUT_GATE


def test_a_gate_that_shuts_the_robot_out_maroons_it_and_one_that_opens_frees_it():
    race = machine("#########", "Sp......E", "#########", header="speed: 1")
    race.set_tile((1, 6), OPEN_GATE)
    due = race.deadline
    race.step([Command(pressed=(EAST,))], 20)
    assert (race.robots[0].marooned, race.deadline) == (True, due + 240)
    race.step([Command(pressed=(EAST, WEST))], 40)
    assert (race.robots[0].marooned, race.run([]).tick) == (False, due)


def test_a_player_slides_until_stopped_and_a_block_makes_a_stop():
    rows = "########", "S_____.#", "#.#.##.#", "###E##.#", "###....#", "########"
    race = machine(*rows)
    race.step([Command(pressed=(EAST,))], 30)
    race.step([Command(pressed=(NORTH,))], 35)
    assert (where(race), race.players[0].arrives) == ((1, 6), 15 + 5 * 10)
    stopped = machine(*rows, header="speed: 1\nblocks: 1")
    stopped.set_blocks([[(1, 4)]])
    assert stopped.run([(Command(pressed=(EAST, 1, 1)), 200)]).tick == 35 + 30 < race.course.best.ticks


def test_a_slide_cannot_be_turned_back():
    race = machine("########", "S_____.E", "########")
    race.step([Command(pressed=(EAST,))], 30)
    race.step([Command(pressed=(WEST,))], 35)
    assert where(race) == (1, 6)


def test_a_mirror_swaps_the_hand_in_a_corridor_and_turns_the_robot_back_in_the_open():
    corridor = level("#######", "###...#", "S.m...E", "###...#", "#######", header="format: 2").maze
    assert (1, 4) in [decision.position for decision in trace(corridor)]
    assert (3, 4) in [decision.position for decision in trace(corridor.with_tile(FLOOR, [(2, 2)]))]
    room = level("######", "#....#", "S.m..E", "######", header="format: 2").maze
    assert walk(room).route[:4] == bytes([EAST, EAST, WEST, WEST])
    assert walk(room).verdict == "escaped"


@given(st.integers(0, 10**6), st.sampled_from(list(WALKERS)[:2]), st.integers(1, 8))
def test_among_mirrors_a_follower_always_reaches_a_verdict_and_a_robot_walks_the_same(seed, walker, mirrors):
    maze = scattered(seed, [MIRROR] * mirrors, (8, 9))
    walked = walk(maze, walker)
    assert walked.verdict != "gave-up"
    assert not any(SOLID[maze.cells[cell]] for cell in maze.cells_along(walked.route))
    if walked.verdict == "escaped":
        race = Race(make_course(Level(maze, speed=8.0), walker=walker))
        assert race.run([]).tick == race.course.deadline
        assert race.robot_paths[0] == maze.cells_along(walked.route)[1:].tolist()


def quickest_by_playing(course):
    """Dijkstra's search over copies of a real race."""
    frontier, seen, made = [(0, 0, Race(course))], set(), 0
    while frontier:
        tick, _, race = heappop(frontier)
        if race.result:
            return tick
        if (state := (race.players[0].cell, bytes(race.cells))) in seen:
            continue
        seen.add(state)
        for heading in range(4):
            after = copy.deepcopy(race)
            after.step([Command(pressed=(heading,))], 1)
            while not after.result and (player := after.players[0]).cell != player.target:
                after.step([NOTHING], player.arrives - after.tick)
            heappush(frontier, (after.tick, made := made + 1, after))
    return None


@settings(max_examples=30)
@given(st.integers(0, 10**6))
def test_par_is_exact_and_the_perfect_bot_makes_it(seed):
    maze = scattered(seed, [PLATE, SHUT_GATE, OPEN_GATE, KEY, MUD, *[ICE] * 6])
    assume(inspect_maze(maze).best)
    course = make_course(Level(maze, speed=0.1, pace=100.0))
    assert course.best.ticks == quickest_by_playing(course) == played(course, "perfect").tick
    assert played(make_course(Level(maze), "expert"), "perfect").result.winners


@given(st.integers(0, 10**6), st.sampled_from(list(WALKERS)), st.lists(st.integers(0, 3), max_size=30))
def test_whatever_the_gates_do_the_race_ends_when_it_last_said_it_would(seed, walker, taps):
    maze = scattered(seed, [PLATE] * 5 + [SHUT_GATE, OPEN_GATE, OPEN_GATE, MIRROR], (7, 8))
    assume(inspect_maze(maze).best)
    race = Race(make_course(Level(maze, speed=2.0), walker=walker))
    race.step([Command(pressed=tuple(taps))], 15 * len(taps) + 1)
    due = race.deadline
    assert race.result or race.run([]).tick == due


def test_a_level_whose_ice_lets_nobody_stop_at_the_exit_is_refused():
    with pytest.raises(InputError, match="cannot be won"):
        machine("######", "S____#", "##E###")


@pytest.mark.parametrize("kind", MACHINERY)
def test_machinery_is_written_as_format_2_and_read_only_there(kind):
    made = Level(level("######", "S....E", "#....#", "######").maze.with_tile(kind, [(2, 2)]))
    text = to_text(made)
    assert text.startswith("format: 2\n")
    assert parse(text.encode(), "made") == made
    assert "format" not in to_text(Level(made.maze.with_tile(FLOOR, [(2, 2)])))
    try:
        undeclared = parse(text.removeprefix("format: 2\n").encode(), "undeclared")
    except InputError:
        return
    assert kind not in undeclared.maze.cells


def test_a_robot_keeps_its_swapped_hand_when_its_wall_goes():
    race = machine("###########", "#.........E", "S.m.......#", "###########", header="speed: 8")
    while race.follows_as(0) == "right-hand" or race.robots[0].steps < 3:
        race.step([NOTHING])
    race.set_tile(race.course.maze.position(race.under_hand(0)), FLOOR)
    race.step([NOTHING], 30)
    assert (race.follows_as(0), race.arena.walkers[0].hand) == ("left-hand", -1)


def test_par_looks_at_each_tile_of_a_long_icy_lane_only_a_few_times(monkeypatch):
    class Counted(bytes):
        looks = 0

        def __getitem__(self, tile):
            Counted.looks += 1
            return super().__getitem__(tile)

    rows = "#" * 402, "S" + "_" * 400 + "#", "." * 401 + "E", "#" * 402
    monkeypatch.setattr("game.race.rules.player_moves.SOLID", Counted(SOLID))
    assert inspect_maze(level(*rows, header="format: 2").maze).best
    assert 400 < Counted.looks < 20 * 400
