"""The campaign is complete, fair and rising, and what its hints say is true."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from game.formats import level_files, load
from game.kernels.engines import adaptive
from game.maze.breadth_first import distances, shortest_path
from game.maze.grid import DELTAS, EAST, Maze, unspell
from game.maze.level import THEMES
from game.maze.tiles import EXIT, FLOOR, GEM, ICE, KEY, MIRROR, MUD, PLATE, WALL
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import trace, walk
from game.modes.campaign import at_difficulty, is_puzzle
from game.modes.puzzle_solutions import HINTED_BLOCKS
from game.race.bots import BotPlan, raced
from game.race.course.difficulty import DIFFICULTIES
from game.race.course.par import MOST_KEYS, best_run
from game.race.human_model import Dice
from game.race.make_course import make_course
from game.race.medals import MEDALS, medals, offered
from game.race.plan.block_cursor import BlockCursors
from game.race.plan.where_blocks_may_stand import check_blocks, deadline_of
from game.race.race import Race
from game.race.rules.clock import NEVER, TILE_TICKS
from game.race.rules.command import Command
from game.race.solver.detours_by_tile import ranked_tiles
from game.storage.bundled import CAMPAIGN
from game.storage.saves.records import fingerprint
from tests.race.tracks import played

FIXTURES = Path(__file__).parents[1] / "fixtures" / "campaign"
SOLUTIONS = json.loads((FIXTURES / "solutions.json").read_text())
"""For each level and difficulty, a quick run and one with every gem, each as the fields of a `BotPlan`."""
FILES = {path.stem.partition("-")[2]: path for path in level_files(CAMPAIGN)}
LEVELS = {name: load(path) for name, path in FILES.items()}
PUZZLES = [name for name, level in LEVELS.items() if is_puzzle(level)]
LEVELS_A_WORLD = 16
RACES = 20
LEAST_DETOUR = 2 * TILE_TICKS
SLOWEST_RIVAL = 3.5  # Tiles a second, where a player runs 8.

every_level = pytest.mark.parametrize("name", LEVELS)


def altered(maze, tile, positions):
    tiles = maze.tiles.copy()
    for position in positions:
        tiles[position] = tile
    return Maze(tiles, maze.start)


def with_only_exit(maze, way_out):
    return altered(altered(maze, WALL, maze.exits), EXIT, [way_out])


def visited(maze, route):
    return [maze.position(cell) for cell in maze.cells_along(route).tolist()]


def ways_from(maze, position):
    row, col = position
    return [(row + down, col + across) for down, across in DELTAS if maze.tiles[row + down, col + across] != WALL]


def dead_ends(maze):
    return {
        spot for spot in maze.find(FLOOR) + maze.find(GEM) if spot != maze.start and len(ways_from(maze, spot)) == 1
    }


def rival_route(name):
    return make_course(LEVELS[name], "normal").rivals[0].route


def course_of(name, difficulty="normal"):
    return make_course(at_difficulty(LEVELS[name], difficulty), difficulty)


def replayed(course, route, blocks=(), lifts=()):
    blocks = [tuple(block) for block in blocks]
    check_blocks(course, blocks)
    assert len(blocks) <= course.blocks
    return raced(course, BotPlan(unspell(route), blocks, lifts), Dice(Random(0)))


def needs_a_block(name):
    """Without a plate, nothing else moves the deadline, and par is exact."""
    course = course_of(name)
    return PLATE not in course.maze.cells and course.best.ticks > course.deadline


def needs_a_lift_or_a_mechanism(name):
    """No placing wins if it is never lifted, if plates and mirrors are mere floor, and if ice takes no block."""
    level = LEVELS[name]
    maze = level.maze.with_tile(FLOOR, level.maze.find(PLATE) + level.maze.find(MIRROR))
    course = make_course(replace(level, maze=maze), "normal")
    outlooks = [outlook for tile, outlook in ranked_tiles(course) if maze.tiles[tile] != ICE] if level.blocks else []
    return course.best.ticks > course.deadline and all(
        best_run(outlook.maze).ticks > deadline_of(course, outlook) for outlook in outlooks
    )


def test_there_are_four_worlds_of_sixteen_levels():
    assert [level.theme for level in LEVELS.values()] == [theme for theme in THEMES for _ in range(LEVELS_A_WORLD)]
    assert len({level.maze for level in LEVELS.values()}) == len({level.title for level in LEVELS.values()}) == 64
    assert len(PUZZLES) == 40


def test_the_levels_of_the_first_release_keep_their_records():
    assert set((FIXTURES / "fingerprints.txt").read_text().split()) == {
        fingerprint(level) for level in LEVELS.values() if not is_puzzle(level)
    }


def test_sixteen_levels_cannot_be_won_without_a_block():
    assert sum(map(needs_a_block, PUZZLES)) >= 16


def test_eight_levels_need_a_lift_or_a_mechanism():
    assert sum(needs_a_lift_or_a_mechanism(name) for name in PUZZLES if LEVELS[name].blocks <= 1) >= 8


def test_each_world_ends_in_twins():
    assert [level.rival for level in LEVELS.values()][LEVELS_A_WORLD - 1 :: LEVELS_A_WORLD] == ["twins"] * len(THEMES)


def test_every_walker_is_a_rival_somewhere():
    assert {make_course(level).rivals[0].name for level in LEVELS.values()} == set(WALKERS)


def test_every_level_reads_without_a_guess(mazerace):
    ran = mazerace("check", CAMPAIGN, "--json", "--seconds", 0.001)
    assert ran.status == 0
    assert len(ran.rows) == len(LEVELS)
    assert [level.notes for level in LEVELS.values()] == [()] * len(LEVELS)


@every_level
def test_a_level_has_words_that_fit_a_pace_and_gems(name):
    level = LEVELS[name]
    assert 0 < len(level.title) <= 26
    assert 0 < len(level.hint) <= 95
    assert level.pace or (level.speed and level.medal)
    assert GEM in level.maze.cells
    assert len(level.maze.find(GEM) + level.maze.find(KEY)) <= MOST_KEYS


@every_level
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_recorded_solutions_earn_every_medal(name, difficulty):
    course = course_of(name, difficulty)
    quick, gathering = (replayed(course, **solution) for solution in SOLUTIONS[name][difficulty])
    assert offered(course) == MEDALS
    assert medals(quick) == {"win", "par"}
    assert "gems" in medals(gathering)
    assert gathering.tick >= quick.tick + LEAST_DETOUR


@pytest.mark.parametrize("name", [name for name in PUZZLES if LEVELS[name].blocks])
def test_the_arrows_reach_the_blocks_of_a_solution(name):
    cursors = BlockCursors(course_of(name))
    cursors.return_to_start()
    waiting = list(HINTED_BLOCKS[LEVELS[name].title])
    while waiting:
        reached = [cursors.players[0].cursor]
        for tile in reached:
            for heading in range(4):
                cursors.point_at(0, tile)
                if cursors.move(0, heading) and cursors.players[0].cursor not in reached:
                    reached.append(cursors.players[0].cursor)
        block = next(block for block in waiting if block in reached)
        cursors.point_at(0, block)
        assert not cursors.set_block(0)
        waiting.remove(block)


@every_level
def test_holding_one_key_never_earns_every_medal(name):
    for heading in range(4):
        race = Race(course_of(name, "easy"))
        race.run([(Command((heading,)), NEVER)])
        assert len(medals(race)) < len(MEDALS)


@every_level
def test_the_rival_neither_crawls_nor_starts_ahead_unannounced(name):
    course = make_course(LEVELS[name], "normal")
    assert tuple(rival.name for rival in course.rivals) == course.level.rivals
    assert bool(course.pace.head_start) == (name == "the-early-shift")
    assert course.pace.tiles_a_second >= SLOWEST_RIVAL


def test_the_trapper_wins_less_in_each_world_than_in_the_last():
    """The clever levels, whose numbers end in a letter, are made to beat it in every world."""
    wins = {theme: [] for theme in THEMES}
    for name, level in LEVELS.items():
        if FILES[name].name[2] == "-":
            course = replace(course_of(name), engine=adaptive)
            wins[level.theme] += [bool(played(course, "trapper", seed).state.winners) for seed in range(RACES)]
    rates = [sum(each) / len(each) for each in wins.values()]
    assert all(earlier > later for earlier, later in pairwise(rates)), rates
    assert rates[0] >= 0.95
    assert rates[-1] >= 0.4


def test_the_long_way_round_is_three_times_the_short_way():
    name = "the-long-way-round"
    assert len(rival_route(name)) == 3 * len(shortest_path(LEVELS[name].maze))


@pytest.mark.parametrize(("name", "count"), [("the-rake", 7), ("the-early-shift", 12)])
def test_the_robot_visits_every_dead_end_of_a_comb(name, count):
    maze = LEVELS[name].maze
    assert len(dead_ends(maze)) == count
    assert dead_ends(maze) <= set(visited(maze, rival_route(name)))


@pytest.mark.parametrize("name", ["the-duck-pond", "short-circuit"])
def test_the_short_way_is_not_the_quick_way(name):
    maze = LEVELS[name].maze
    quick = best_run(maze).route
    assert len(quick) > len(shortest_path(maze))
    assert not set(maze.find(MUD)) & set(visited(maze, quick))


def test_the_robot_with_the_map_wades_through_the_sludge():
    maze, route = LEVELS["short-circuit"].maze, rival_route("short-circuit")
    assert sum(maze.tiles[spot] == MUD for spot in visited(maze, route)) > len(route) / 2


def test_the_snail_winds_the_turn_sum_up_and_back():
    maze = LEVELS["snails-pace"].maze
    sums = [decision.turn_sum for decision in trace(maze)]
    assert max(sums) - sums[0] > 4
    assert abs(walk(maze).turn_sum - sums[0]) <= 1


def test_the_mainspring_winds_four_notches_a_lap():
    maze = LEVELS["mainspring"].maze
    laps = [step.turn_sum for step in trace(maze) if step.heading == EAST and step.position[1] == maze.cols // 2]
    assert laps == [0, -4, -8, -12]
    assert walk(maze).turn_sum <= -12


def test_the_robot_takes_the_best_route_round_the_stopped_clock():
    name = "even-a-stopped-clock"
    assert rival_route(name) == best_run(LEVELS[name].maze).route


def test_the_nearest_key_of_the_pyramid_is_best_left_till_last():
    maze = LEVELS["pyramid-scheme"].maze
    keys = maze.find(KEY)
    order = [spot for spot in visited(maze, best_run(maze).route) if spot in keys]
    assert order[-1] == min(keys, key=distances(maze, maze.start).__getitem__) != order[0]


def test_the_left_hand_walks_the_right_hands_route_in_a_mirror():
    maze = LEVELS["the-sinister-scarab"].maze

    def reflect(position):
        return position[0], maze.cols - 1 - position[1]

    mirror = Maze(maze.tiles[:, ::-1].copy(), reflect(maze.start))
    right_handed = visited(mirror, walk(mirror).route)
    assert visited(maze, rival_route("the-sinister-scarab")) == list(map(reflect, right_handed))


@pytest.mark.parametrize(
    ("name", "circling"),
    [("the-eye-of-horus", True), ("marooned", True), ("chalk-and-bones", False), ("off-the-hook", False)],
)
def test_an_island_traps_the_right_hand_but_not_tremaux_or_pledge(mazerace, name, circling):
    assert mazerace("solve", FILES[name], "--json").json["verdict"] == "trapped"
    assert make_course(LEVELS[name]).rivals[0].escapes != circling


def test_pledge_lets_go_of_a_wall_only_when_its_turns_cancel_out():
    decisions = trace(LEVELS["off-the-hook"].maze, "pledge")
    free = decisions[0].name
    releases = [after.turn_sum for before, after in pairwise(decisions) if before.name != after.name == free]
    assert releases == [0, 0]


def test_only_the_architect_lies():
    assert [name for name, level in LEVELS.items() if make_course(level).dead] == ["the-architects-promise"]


def test_the_robot_takes_the_first_icicle_and_the_farthest_is_quickest():
    maze = LEVELS["three-icicles"].maze
    first, middle, farthest = sorted(maze.exits, key=lambda position: position[1])
    ticks = [best_run(with_only_exit(maze, way_out)).ticks for way_out in (first, middle, farthest)]
    assert ticks[0] > ticks[1] > ticks[2]
    assert visited(maze, rival_route("three-icicles"))[-1] == first


def test_slush_marks_the_way_at_every_fork_in_the_fog():
    maze = LEVELS["polar-night"].maze
    route = visited(maze, best_run(maze).route)
    assert {onward for spot, onward in pairwise(route[1:]) if len(ways_from(maze, spot)) > 2} == set(maze.find(MUD))


def test_the_cogs_exit_is_next_door_to_its_start():
    maze = LEVELS["cog-in-the-machine"].maze
    assert len(best_run(maze).route) > 10 * len(shortest_path(maze))


def test_the_robot_misses_the_spanners_better_exit():
    maze = LEVELS["spanner-in-the-works"].maze
    better = visited(maze, best_run(maze).route)[-1]
    assert visited(maze, rival_route("spanner-in-the-works"))[-1] != better
    assert walk(with_only_exit(maze, better)).verdict == "trapped"
