from copy import deepcopy
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.kernels.engines import adaptive
from game.maze.grid import EAST
from game.maze.level import Level
from game.maze.tiles import BLOCK, FLOOR, MIRROR, MUD, WALL
from game.maze.walkers.held_wall import held_wall
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import walk
from game.modes.arcade.scoring import award_for
from game.race.bots import BotPlan, raced
from game.race.human_model import Dice
from game.race.make_course import make_course
from game.race.plan.block_cursor import BlockCursors
from game.race.plan.where_blocks_may_stand import prospect
from game.race.race import Race
from game.race.replay import Replay, ReplayOutcome
from game.race.rules import perks
from game.race.rules.command import LIFT, NOTHING, Command, Tape
from game.race.rules.state import PLAYER_ESCAPED, Happening
from game.race.solver.detours_by_tile import ranked_tiles
from game.race.solver.lift_windows import lift_windows
from game.race.streams.maze_filter import race_mazes
from game.storage.saves.replay_files import load_replay, save_replay
from game.user_code.python_walker import as_walker
from tests.race.test_live_map import explorer
from tests.race.tracks import furnished, level, played

# A block at 3,4 joins the island to the wall that the robot holds.
YARD = "#########", "#.......#", "#...#...#", "S.......E", "#########"
JOIN = 3, 4
BARE, DETOUR = 8 * 15, 12 * 15


def yard(header="", blocks=(JOIN,), perk=0, rows=YARD):
    race = Race(replace(make_course(level(*rows, header=f"speed: 8\nblocks: 1\n{header}")), perks=perk))
    race.set_blocks([blocks])
    return race


def some_blocks(course, chance):
    course, blocks = replace(course, engine=adaptive), []
    for _ in range(chance.randint(1, 3)):
        if tiles := sorted(tile for tile, _ in ranked_tiles(course, blocks)):
            blocks.append(chance.choice(tiles))
    return blocks


@given(st.integers(0, 10**6), st.sampled_from([*list(WALKERS)[:4], "shortest", as_walker(explorer)]))
def test_with_blocks_the_robot_walks_exactly_as_on_a_maze_with_those_walls(seed, walker):
    course = make_course(replace(furnished(seed), speed=9.0, blocks=3), walker=walker)
    blocks, race = some_blocks(course, Random(seed)), Race(course)
    race.set_blocks([blocks])
    due, walled = race.deadline, course.maze.with_tile(WALL, blocks)
    assert race.run([]).tick == due == make_course(replace(course.level, maze=walled), walker=walker).deadline
    assert race.robot_paths[0] == walled.cells_along(walk(walled, walker).route)[1:].tolist()


@given(st.integers(0, 10**6), st.sampled_from(["twins", *list(WALKERS)[:4]]), st.sampled_from([0, perks.RIDDLE]))
def test_each_lift_that_is_foreseen_has_its_effect_from_the_first_tick_to_the_last(seed, rival, perk):
    chance, plain = Random(seed), furnished(seed)
    floor = [tuple(tile) for tile in np.argwhere(plain.maze.tiles[1:-1, 1:-1] == FLOOR) + 1]
    maze = plain.maze.with_tile(MIRROR, chance.sample(floor, chance.randint(0, 4)))
    course = replace(make_course(replace(plain, maze=maze, speed=9.0, blocks=3, rival=rival)), perks=perk)
    race = Race(course)
    race.set_blocks([some_blocks(course, chance)])
    for lift in lift_windows(deepcopy(race)):
        for tick in (lift.tick, lift.tick + lift.length - 1):
            tried = deepcopy(race)
            tried.step([NOTHING], tick)
            tried.step([LIFT], 0)
            assert tried.deadline == lift.deadline


@pytest.mark.parametrize("seed", range(6))
def test_a_robot_that_is_on_a_mirror_when_a_wall_moves_is_marooned_only_if_it_never_gets_out(seed):
    plain = furnished(seed)
    route = plain.maze.cells_along(walk(plain.maze).route)[1:-1].tolist()
    for tile in sorted({plain.maze.position(cell) for cell in route}):
        race = Race(make_course(replace(plain, maze=plain.maze.with_tile(MIRROR, [tile]), speed=9.0)))
        due = race.deadline
        while not race.arena.walkers[0].on_mirror and not race.result:
            race.step([NOTHING], 5)
        race.set_tile((11, 0), FLOOR)  # A corner that nobody can reach.
        assert (race.deadline, race.robots[0].marooned) == (due, 0)


def test_a_lift_that_is_still_held_at_the_finish_is_scored_as_a_trap_in_hand():
    scored = []
    for tick in range(DETOUR):
        race = yard()
        race.step([NOTHING], tick)
        if Happening.LIFT_HELD in [event.happening for event in race.step([LIFT], 0)]:
            waited = deepcopy(race)
            waited.run([])
            race.state.ending, race.state.winners = PLAYER_ESCAPED, 1
            scored.append("Island" in dict(award_for(race, 1).points_for))
            assert scored[-1] == bool(waited.robots[0].marooned)
    assert any(scored)


headings = st.lists(st.integers(0, 3), unique=True, max_size=2).map(tuple)
commands = st.builds(Command, headings, headings, st.just(False), st.booleans())


@given(
    st.integers(0, 10**6),
    st.sampled_from(["twins", *WALKERS, as_walker(explorer)]),
    st.lists(st.tuples(commands, st.integers(1, 60)), max_size=25),
)
def test_races_with_lifts_replay_to_the_tick(tmp_path_factory, seed, walker, script):
    twins = walker == "twins"
    course = make_course(
        replace(furnished(seed), blocks=3, rival="twins" if twins else None), walker=None if twins else walker
    )
    race, tape = Race(course), Tape()
    race.set_blocks([some_blocks(course, Random(seed))])
    for command, ticks in [*script, (NOTHING, 3000)]:
        for tick in range(ticks):
            if not race.result:
                tape.add(command.sustained() if tick else command)
                race.step([command.sustained() if tick else command])
    save_replay(path := tmp_path_factory.mktemp("lift") / "race", Replay.of(race, tape))
    rerun = load_replay(path).rerun()
    assert (ReplayOutcome.of(rerun), rerun.robot_paths, bytes(rerun.cells)) == (
        ReplayOutcome.of(race),
        race.robot_paths,
        bytes(race.cells),
    )


@pytest.mark.parametrize(
    ("lift_at", "ends", "marooned"),
    [(None, DETOUR, False), (0, BARE, False), (60, DETOUR + 240, True), (170, DETOUR, False)],
)
def test_too_early_cancels_the_detour_and_on_the_island_maroons(lift_at, ends, marooned):
    race = yard()
    assert race.run([] if lift_at is None else [(NOTHING, lift_at), (LIFT, 1)]).tick == ends
    assert bool(race.robots[0].marooned) == marooned
    assert (race.robots[0].turn_sum > 4) == marooned


def test_a_lift_waits_for_the_hand_and_the_cue_says_when_it_would_maroon():
    waits = 0
    for tick in range(0, DETOUR, 3):
        race = yard()
        race.step([NOTHING], tick)
        held, cue = race.is_held(race.course.maze.cell(JOIN)), race.lift_would_maroon(0)
        events = [event.happening for event in race.step([LIFT], 0)]
        assert (Happening.LIFT_HELD in events, race.tiles[JOIN] == BLOCK) == (held, held)
        assert (Happening.MAROONED in events) == cue
        race.run([])
        waits += held
        assert race.tiles[JOIN] == FLOOR
    assert waits


def test_a_block_stops_the_player_until_it_is_lifted_and_leaves_its_mud_behind():
    race = yard(rows=(*YARD[:3], "S...~...E", YARD[4]))
    race.step([Command((EAST,))], 70)
    assert race.players[0].steps == 3
    assert race.run([(Command((EAST,), lift=True), 200)]).winners
    assert race.tiles[JOIN] == MUD


@pytest.mark.parametrize(
    ("tile", "reason"),
    [
        ("0,0", "wall"),
        ("1,0", "door"),
        ("1,6", "door"),
        ("1,2", "pick up"),
        ("1,5", "seal the exit"),
        ("2,3", "key"),
        ("9,9", "outside"),
    ],
)
def test_an_illegal_block_is_bad_input(mazerace, tmp_path, tile, reason):
    (tmp_path / "l.txt").write_text("#######\nS.*...E\n###.###\n###k###\n#######")
    ran = mazerace("play", tmp_path / "l.txt", "--headless", "--block", tile)
    assert (ran.status, reason in ran.err) == (2, True)


def test_the_command_line_sets_and_lifts(mazerace, tmp_path):
    (tmp_path / "l.txt").write_text("\n".join(YARD))
    (tmp_path / "keys").write_text("0.5 down lift\n0.6 up lift")
    race = "play", tmp_path / "l.txt", "--headless", "--json", "--speed", 8, "--keys", tmp_path / "keys"
    lifted = mazerace(*race, "--block", "3,4", "--record", tmp_path / "r").json
    assert (lifted["marooned"], lifted["blocks"], lifted["ticks"], lifted["rival_steps"]) == (True, [[3, 4]], 420, 28)
    assert mazerace("replay", tmp_path / "r", "--verify", "--json").json == lifted
    plain = mazerace(*race).json
    assert (plain["marooned"], plain["blocks"], plain["ending"], plain["rival_steps"]) == (False, [], "outrun", 8)


def test_a_dead_maze_comes_with_no_blocks():
    assert make_course(level("#####", "S.#.E", "#####", header="blocks: 2")).blocks == 0


def test_perfect_wins_whatever_one_block_can_win():
    def can_be_won(course, tile):
        """By brute force: every moment to lift, and both ways to run."""
        routes = {
            course.best.route,
            make_course(replace(course.level, maze=course.maze.with_tile(WALL, [tile]))).best.route,
        }
        for left in range(0, 600, 10):
            for route in routes:
                if raced(course, BotPlan(route, [tile], [left]), Dice(Random(0))).result.winners:
                    return True
        return False

    courses = (make_course(Level(maze, speed=45.0, blocks=1), engine=adaptive) for _, maze in islice(race_mazes(3), 6))
    found = [
        (any(can_be_won(each, tile) for tile, _ in ranked_tiles(each)), bool(played(each, "perfect").result.winners))
        for each in courses
    ]
    assert all(won for winnable, won in found if winnable)
    assert any(winnable for winnable, _ in found)


def test_the_wall_that_is_lit_is_the_one_that_the_robot_holds():
    maze = level(*YARD).maze
    plain, joined = (held_wall(each, walk(each).route, 1) for each in (maze, maze.with_tile(BLOCK, [JOIN])))
    assert (plain[4].all(), plain[:4].any()) == (True, False)
    assert (joined[2, 4], joined[:2].any()) == (True, False)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_the_arrows_soon_reach_any_good_tile_and_the_cursor_starts_on_none(seed):
    course = make_course(replace(furnished(seed), blocks=1))
    cursors, good = (
        BlockCursors(course),
        [tile for tile, outlook in ranked_tiles(course)[:3] if outlook.steps > len(course.rivals[0].route)],
    )
    presses = {cursors.players[0].cursor: 0}
    for tile in (queue := list(presses)):
        for heading in range(4):
            cursors.point_at(0, tile)
            cursors.move(0, heading)
            if (reached := cursors.players[0].cursor) not in presses:
                presses[reached] = presses[tile] + 1
                queue.append(reached)
    assert all(0 < presses[tile] <= 8 for tile in good)
    assert not any(prospect(course, (), tile).refusal for tile in presses)


RUN = [(Command((EAST,)), 1000)]
GEMS = (*YARD[:3], "S*......E", YARD[4])


@pytest.mark.parametrize(
    ("perk", "setup", "script", "measure", "gain"),
    [
        (perks.BURROW, {}, RUN, lambda race: len(race.result.winners), 1),
        (perks.RIDDLE, {}, [], lambda race: race.tick, 84),
        (perks.FALSE_START, {}, [], lambda race: race.tick, 60),
        (perks.FALSE_START, {"blocks": ()}, [], lambda race: race.deadline, 60),
        (perks.SUGAR_RUSH, {"rows": GEMS, "blocks": ()}, RUN, lambda race: race.tick, -7 * 4),
        (perks.HANDRAIL, {"blocks": ()}, RUN, lambda race: race.tick, -8 * 6),
        (perks.HANDRAIL, {"rows": (*YARD[:4], "#.......#", YARD[4]), "blocks": ()}, RUN, lambda race: race.tick, -6),
        (perks.DAZZLE, {"rows": GEMS}, RUN, lambda race: race.tick, 36),
        (perks.WHIRLPOOL, {}, [(NOTHING, 60), (LIFT, 1)], lambda race: race.tick, 120),
        (perks.MAGNET, {"rows": (*YARD[:2], "#*..#...#", *YARD[3:])}, RUN, lambda race: race.players[0].gems, 1),
        (
            perks.WADERS,
            {"rows": (*YARD[:3], "S.~~....E", YARD[4]), "blocks": ()},
            RUN,
            lambda race: race.tick,
            -30 - 2 * 4,
        ),
        (perks.MOMENTUM, {"blocks": ()}, RUN, lambda race: race.tick, -7 * 4),
        (perks.SECOND_WIND, {}, [(Command((EAST,), lift=True), 999)], lambda race: race.tick, -8 * 4),
    ],
)
def test_each_perk_changes_the_race(perk, setup, script, measure, gain):
    plain, bent = yard(**setup), yard(perk=perk, **setup)
    plain.run(script), bent.run(script)
    assert measure(bent) - measure(plain) == gain


LONG_WAY_ROUND = (
    "#############",
    "S.....#.....#",
    "#####.#.###.#",
    "E...#.#.#...#",
    "###.#.#.#.###",
    "#...#...#...#",
    "#############",
)


@pytest.mark.parametrize("walker", WALKERS)
def test_a_dead_level_leaves_time_to_judge_it_and_its_robot_looks_like_any_other(walker):
    course = make_course(level(*LONG_WAY_ROUND), "easy", walker)
    assert course.dead
    assert 6 * 120 < course.deadline < 20 * 120
    assert course.pace.head_start == 0
    assert 2 <= course.pace.tiles_a_second <= 16


def test_a_block_may_not_seal_off_even_one_of_two_keys():
    course = make_course(level("#######", "#k#k..#", "#.#...#", "S.....E", "#######", header="blocks: 1"))
    assert prospect(course, (), (2, 1)).refusal == "it would seal off a key"


def test_a_latch_lifts_at_the_moment_that_maroons():
    plain, latched = yard(), yard(perk=perks.LATCH)
    plain.run([]), latched.run([])
    assert (plain.robots[0].marooned, latched.robots[0].marooned) == (0, 1)
