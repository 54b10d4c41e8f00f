"""The solver against a plain brute force, which knows only `Race.step`."""

import json
from collections import defaultdict
from functools import cache
from itertools import permutations, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

import game
from game.errors import InputError
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, ICE, KEY, MIRROR, MUD, OPEN_GATE, PLATE, SHUT_GATE, WALL
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import check_blocks, free_tiles
from game.race.race import Race
from game.race.rules.command import LIFT, NOTHING, Command
from game.race.solver.level_grades import solve_course
from game.race.solver.plays import PlayFinder

FURNITURE = [[], [MUD, MUD], [KEY], [ICE] * 5, [MIRROR], [PLATE, OPEN_GATE], [PLATE, SHUT_GATE], [ICE, ICE, KEY]]
GRAIN = 15
"""The brute force gives a command whenever anyone arrives anywhere, and on every tick that is a multiple of this."""


def small_course(seed):
    chance = Random(seed)
    while True:
        tiles = np.full((5, 6), WALL, np.uint8)
        inside = [(row, col) for row in range(1, 4) for col in range(1, 5)]
        chance.shuffle(inside)
        furniture = [WALL] * chance.randint(1, 3) + FURNITURE[seed % len(FURNITURE)]
        for spot, tile in zip(inside, furniture + [FLOOR] * len(inside), strict=False):
            tiles[spot] = tile
        start = chance.randint(1, 3), 0
        tiles[start], tiles[chance.randint(1, 3), 5] = FLOOR, EXIT
        rival = chance.choice(["right-hand", "right-hand", "left-hand", "twins", "pledge", "tremaux", "shortest"])
        level = Level(Maze(tiles, start), rival=rival, speed=chance.choice([8, 10, 12, 24]), blocks=1 + (seed >= 1000))
        try:
            course = make_course(level)
        except InputError:
            continue
        # Most such mazes are won by running, which would test little.
        if not course.dead and (0.7 < course.deadline / course.best.ticks < 1 or chance.random() < 0.02):
            return course


def allowed(course, blocks):
    try:
        check_blocks(course, blocks)
    except InputError:
        return False
    return True


class Rewinder:
    """Saves and restores a race, which is many times quicker than copying it."""

    def __init__(self, race):
        self.race = race
        parts = [getattr(part, "words", part) for part in (*race.arena, *race.steering[:2])]
        self.views = [memoryview(part).cast("B") for part in parts if isinstance(part, memoryview | np.ndarray)]

    def save(self):
        return [bytes(view) for view in self.views], dict(vars(self.race))

    def restore(self, saved):
        for view, content in zip(self.views, saved[0], strict=True):
            view[:] = content
        lists = {name: [list(each) for each in saved[1][name]] for name in ("routes", "_pasts")}
        vars(self.race).update(saved[1] | lists)


def brute_force(course, blocks, before, *, may_lift=True):
    """The soonest win, by trying every command at every moment. Races that are alike in every way are merged."""
    race = Race(course)
    race.set_blocks([blocks])
    rewinder, player, soonest = Rewinder(race), race.players[0], None
    waiting = defaultdict(dict, {0: {None: rewinder.save()}})
    while waiting and (tick := min(waiting)) < (soonest or before):
        for saved in waiting.pop(tick).values():
            rewinder.restore(saved)
            ways = [way for way in range(4) if race.cells[player.cell + course.maze.offsets[way]] != WALL]
            taps = [(), *((way,) for way in ways if player.cell == player.target)]
            for lifts, tap in product(range(1 + may_lift * sum(not each.lifting for each in race.blocks_of(0))), taps):
                rewinder.restore(saved)
                for _ in range(lifts):
                    race.step([LIFT], 0)
                race.step([Command(pressed=tap)], 1)
                arrivals = [each.arrives for each in (player, *race.robots) if each.arrives >= race.tick]
                if not any(each.arrives == race.tick for each in (player, *race.robots)):
                    race.step([NOTHING], min([-race.tick % GRAIN, *(each - race.tick for each in arrivals)]))
                if not race.result:
                    waiting[race.tick].setdefault(essence(race), rewinder.save())
                elif race.result.winners:
                    soonest = min(race.tick, soonest or before)
    return soonest


def essence(race):
    player = race.players[0]
    moving = (player.target, player.arrives) if player.cell != player.target else ()
    robots = [(r.cell, r.target, r.arrives, r.due, r.stranded, r.cornering, r.touching) for r in race.robots]
    walkers = [(w.cell, w.heading, w.hand, w.swaps, w.on_mirror, w.wound) for w in race.arena.walkers[:-1]]
    lifting = [block.lifting for block in race.blocks_of(0)]
    memory = bytes(race.arena.memory[: race.arena.memory_each * len(robots)])
    return str((player.cell, moving, robots, walkers, lifting)), bytes(race.cells), memory


def compare(seed):
    course = small_course(seed)
    solution = solve_course(course)
    tiles = [(row, col) for row, col in np.argwhere(free_tiles(course.maze)).tolist()]
    placings = [each for n in range(course.blocks + 1) for each in permutations(tiles, n) if allowed(course, each)]
    soonest = cache(lambda blocks, may_lift=True: brute_force(course, blocks, 400, may_lift=may_lift))
    wins = [blocks for blocks in placings if soonest(blocks)]
    assert solution.proven
    assert (solution.grade == "none", solution.grade == "run") == (not wins, () in wins)
    if wins:
        assert solution.quickest.finish == min(map(soonest, wins))
        assert set(solution.winning_tiles) == {tile for each in wins if len(each) == len(wins[0]) for tile in each}
        assert solution.needs_lift == (not any(soonest(blocks, False) for blocks in wins))
        for play in solution.quickest, solution.cheapest:
            race = Race(course)
            race.set_blocks([play.blocks])
            assert race.run(play.script())[1:] == (play.finish, (0,))
    return solution


@pytest.mark.parametrize("seed", range(2 * len(FURNITURE)))
def test_the_solver_equals_a_brute_force(seed):
    compare(seed)


def level_file(folder, header, grid):
    path = folder / "level.txt"
    path.write_text("format: 2\n" + header + "\n\n" + "\n".join(grid.split()) + "\n")
    return path


RINK = "######### S.______# #####.### #####..E# #########"


def test_a_level_whose_only_way_out_needs_a_brake_is_sound_and_can_be_raced(mazerace, tmp_path):
    level = level_file(tmp_path, "speed: 3\nblocks: 1", RINK)
    report = mazerace("check", level, "--json").json
    assert (report["ok"], report["grade"], report["winning_tiles"]) == (True, "clever", [[1, 6]])
    assert report["solution"] == {"blocks": [[1, 6]], "lifts": [], "seconds": report["par"]}
    assert mazerace("race", level, "-n", 1, "--bot", "perfect", "--json").json["player_wins"] == 1
    assert mazerace("check", level_file(tmp_path, "speed: 3", RINK), "--json").status == 1


@pytest.mark.parametrize(("speed", "grade", "status"), [(8, "run", 0), (8.2, "none", 1)])
def test_a_level_fails_when_the_robot_is_too_fast_for_anyone(mazerace, tmp_path, speed, grade, status):
    ran = mazerace("check", level_file(tmp_path, f"speed: {speed}", "######## S......E ########"), "--json")
    report = json.loads(ran.out)
    assert (report["grade"], report["proven"], ran.status) == (grade, True, status)


def test_a_search_that_runs_out_of_time_says_so_and_fails_nothing(mazerace, tmp_path):
    hall = "########## " + "#........# " * 6 + "S........E ##########"
    ran = mazerace("check", level_file(tmp_path, "speed: 60\nblocks: 3", hall), "--json", "--seconds", 1e-9)
    assert (ran.json["grade"], ran.json["proven"], ran.json["solution"], ran.status) == (None, False, None, 0)


@pytest.mark.parametrize("seed", range(2000, 2024))
def test_perfect_wins_exactly_the_levels_that_can_be_won(seed):
    level = small_course(seed).level
    won = game.run_races(1, level, bot="perfect").player_wins
    assert won == (game.grade(level).grade != "none")


def test_a_placing_that_leaves_one_twin_free_is_dismissed_without_a_long_search():
    course = make_course(game.load(Path(__file__).parents[2] / "levels/campaign/48-the-prime-mover.txt"))
    assert PlayFinder(course, out_of_time=lambda: True).any_win([(4, 11), (8, 1)]) is None


def test_a_level_too_large_to_search_says_so_and_fails_nothing(mazerace, tmp_path, monkeypatch):
    monkeypatch.setattr("game.race.solver.plays._MOST_STATES_KEPT", 10)
    ran = mazerace("check", level_file(tmp_path, "speed: 60", "######## S......E ########"))
    assert ran.status == 0 and "too large to search" in ran.out
