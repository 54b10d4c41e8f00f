from itertools import islice, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.maze.generate.recipes import Recipe
from game.maze.grid import EAST, SOUTH, Maze
from game.maze.level import Level
from game.maze.tiles import FLOOR, KEY, MUD
from game.race.course.difficulty import DIFFICULTIES
from game.race.course.par import best_run
from game.race.human_model import run_route
from game.race.make_course import make_course
from game.race.medals import medals, offered
from game.race.rules.command import CALL, NOTHING, Command
from game.race.rules.state import Ending
from game.race.streams.maze_filter import race_mazes
from game.ui.level_analysis import analyse
from tests.race.tracks import level, played, race_on, where

STRAIGHT = "######", "S....E", "######"
DEAD = "#######", "S..#..E", "#..#..#", "#######"
ISLAND = "#######", "S.....#", "#.###.#", "#.#E#.#", "#.....#", "#######"
RUN_EAST = Command((EAST,))


def test_a_tie_goes_to_the_player():
    race = race_on(*STRAIGHT, header="pace: 1", difficulty="expert")
    assert race.run([(RUN_EAST, 1000)]).winners
    assert race.tick == race.course.deadline == 75


def test_one_tick_late_loses():
    race = race_on(*STRAIGHT, header="pace: 1", difficulty="normal")
    assert race.run([(NOTHING, 1), (RUN_EAST, 1000)]).ending is Ending.OUTRUN


def test_pace_replaces_the_multiple_at_normal_and_the_others_scale():
    deadlines = [make_course(level(*STRAIGHT, header="pace: 4"), difficulty).deadline for difficulty in DIFFICULTIES]
    assert deadlines[1] == 4 * 75
    assert deadlines == sorted(set(deadlines), reverse=True)


def test_mud_halves_the_speed_of_player_and_walker():
    race = race_on("########", "S..~~..E", "########", header="pace: 1", difficulty="normal")
    while not race.result:
        race.step([RUN_EAST], 7)
        assert race.players[0].cell == race.robots[0].cell
    assert race.tick == 9 * 15


def test_par_goes_round_mud_when_that_is_quicker():
    assert best_run(level("#######", "S.~~~.E", "#.....#", "#######").maze).ticks == 8 * 15


def test_the_exit_is_shut_until_the_key_is_taken():
    race = race_on("#####", "S...E", "###k#", "#####", header="pace: 9")
    race.step([RUN_EAST], 100)
    assert (where(race), race.result) == ((1, 3), None)
    assert race.run([(Command(pressed=(SOUTH, 3, EAST)), 100)]).winners


def test_a_key_out_of_reach_is_refused():
    with pytest.raises(InputError, match="key at 1,4 is out of reach"):
        race_on("######", "S.E.k#", "######")


@given(st.integers(0, 10**6), st.sampled_from(DIFFICULTIES))
def test_perfect_makes_par_and_no_order_of_keys_is_quicker(seed, difficulty):
    chance, (_, plain) = Random(seed), next(race_mazes(seed, Recipe(9, 14, 0.15)))
    tiles, spots = plain.tiles.copy(), [spot for spot in plain.find(FLOOR) if spot != plain.start]
    for spot, tile in zip(chance.sample(spots, 18), [KEY] * 3 + [MUD] * 15, strict=True):
        tiles[spot] = tile
    maze = Maze(tiles, plain.start)
    if any(ticks_between(maze, maze.start, key) is None for key in maze.find(KEY)):
        with pytest.raises(InputError):
            make_course(Level(maze))
        return
    race = played(make_course(Level(maze), difficulty), "perfect")
    assert race.result.winners
    tours = [(maze.start, *keys, *maze.exits) for keys in permutations(maze.find(KEY))]
    assert race.tick == min(sum(map(ticks_between, [maze] * 4, tour, tour[1:])) for tour in tours)


def ticks_between(maze, source, target):
    """Plain relaxation, to check the real search against."""
    ticks, changed = {source: 0}, [source]
    for row, col in changed:
        for spot in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            tile = maze.cells[maze.cell(spot)]
            total = ticks[row, col] + (30 if tile == MUD else 15)
            if tile != 1 and total < ticks.get(spot, total + 1):
                ticks[spot] = total
                changed += [spot] * (spot not in maze.exits)
    return ticks.get(target)


@pytest.mark.parametrize(
    ("rows", "script", "ending"),
    [
        (DEAD, [(NOTHING, 100), (CALL, 1)], Ending.RIGHT_CALL),
        (DEAD, [(NOTHING, 3 * 120), (CALL, 1)], Ending.NO_CALL),
        (STRAIGHT, [(CALL, 1)], Ending.WRONG_CALL),
    ],
)
def test_calls(rows, script, ending):
    result = race_on(*rows).run(script)
    assert (result.ending, bool(result.winners)) == (ending, ending is Ending.RIGHT_CALL)


def test_a_short_walk_in_a_dead_maze_is_paced_as_if_its_cheapest_wall_were_open():
    dead, mended = (race_on(DEAD[0], row, *DEAD[2:], header="pace: 5").course for row in (DEAD[1], "S.....E"))
    assert (dead.breach, dead.deadline) == ([(1, 3)], mended.deadline)


def test_a_walker_that_never_escapes_is_replaced_and_the_player_told():
    course = race_on(*ISLAND).course
    assert course.rivals[0].name == "tremaux"
    assert "never gets out" in course.notice


def test_a_level_that_names_its_trapped_rival_keeps_it_circling():
    race = race_on(*ISLAND, header="rival: right-hand\npace: 40")
    assert race.course.rivals[0].name == "right-hand"
    assert race.run([]).ending is Ending.OUTRUN
    assert len(set(race.robot_paths[0][-30:])) == 15


def test_a_walker_too_fast_to_follow_gets_a_head_start():
    race = race_on("#" * 4, "S..E", *["#.##"] * 30, "#" * 4)
    assert race.robots[0].steps > 0
    race.run([])
    assert len(race.robot_paths[0]) == 16 * race.tick // 120


def test_a_gem_that_is_walled_in_fails_the_check_and_offers_no_medal(mazerace, tmp_path):
    rows = "######", "S....E", "######", "#*####"
    (tmp_path / "gem.txt").write_text("\n".join(rows))
    ran = mazerace("check", tmp_path / "gem.txt")
    assert (ran.status, "gem at 3,1 is out of reach" in ran.err) == (1, True)
    assert analyse(level(*rows)).assessment.headline == "Gem out of reach"
    assert offered(race_on(*rows).course) == ("win", "par")


def test_random_races_need_no_head_start_and_the_walker_wastes_a_quarter():
    for _, maze in islice(race_mazes(7), 300):
        course = make_course(Level(maze), "expert")
        assert not course.pace.head_start
        assert len(course.rivals[0].route) >= 1.25 * len(course.best.route)


def test_two_players_can_dead_heat_and_a_wrong_call_puts_only_the_caller_out():
    race = race_on(*STRAIGHT, players=2)
    race.step([RUN_EAST, RUN_EAST], 1000)
    assert race.result.winners == (0, 1)
    race = race_on(*STRAIGHT, players=2)
    race.step([RUN_EAST, NOTHING], 20)
    race.step([CALL, NOTHING])
    race.step([RUN_EAST, RUN_EAST], 1000)
    assert race.result.winners == (1,)


def test_medals():
    rows = "#######", "S.....E", *["#.#####"] * 3, "#*#####", "#######"
    for with_gems, earned in ((False, {"win", "par"}), (True, {"win", "gems"})):
        race = race_on(*rows)
        race.run(run_route(race, best_run(race.course.maze, with_gems=with_gems).route))
        assert medals(race) == earned


@pytest.mark.parametrize(
    ("bot", "difficulty", "least", "most"),
    [
        ("perfect", "expert", 1000, 1000),
        ("idle", "easy", 0, 0),
        ("human", "easy", 950, 1000),
        ("human", "normal", 850, 950),
        ("human", "hard", 500, 600),
        ("human", "expert", 100, 200),
    ],
)
def test_the_ladder(mazerace, bot, difficulty, least, most):
    tally = mazerace("race", "-n", 1000, "--bot", bot, "--difficulty", difficulty, "--json").json
    assert least <= tally["player_wins"] <= most
    assert tally["player_wins"] + tally["walker_wins"] == tally["races"] == 1000
