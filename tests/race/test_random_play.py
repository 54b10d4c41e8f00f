"""Any legal play, with any mix of machinery, rivals, perks and players, keeps the race's promises."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import InputError
from game.maze.level import MOST_BLOCKS, TWINS, Level
from game.maze.tiles import EXIT, GEM, KEY, MUD
from game.maze.walkers.kinds import WALKERS
from game.modes.arcade.scoring import award_for
from game.race.make_course import make_course
from game.race.plan.block_cursor import BlockCursors
from game.race.race import Race
from game.race.replay import Replay
from game.race.rules.clock import NEVER, to_ticks
from game.race.rules.command import LIFT, NOTHING, Command
from game.race.rules.perks import PERKS
from game.storage.saves.replay_files import load_replay, save_replay
from tests.race.test_machinery import MACHINERY, scattered

seeds = st.integers(0, 10**6)


def any_course(chance):
    while True:
        kinds = chance.choices([*MACHINERY, GEM, KEY, MUD], k=chance.randrange(9))
        maze = scattered(chance.randrange(10**6), kinds, (7, 8))
        rival = chance.choice([TWINS, TWINS, "right-hand", *WALKERS])
        with suppress(InputError):
            return make_course(Level(maze, rival=rival, speed=chance.choice([None, 3.0, 8.0]), blocks=MOST_BLOCKS))


def after_any_plan(course, players, chance):
    race, cursors = Race(course, players), BlockCursors(course, players)
    for _ in range(6 if course.blocks else 0):
        who = chance.randrange(players)
        cursors.move(who, chance.randrange(4))
        cursors.set_block(who)
    race.set_blocks(cursors.placing)
    return race


def any_play(race, chance):
    """Yields each command of the first player, once it is carried out. That one mostly makes for the exit."""
    route = iter(race.course.best.route if race.course.best else b"")
    while not race.result:
        headings = [next(route, chance.randrange(4)), chance.randrange(4)]
        commands = [Command(pressed=(way,), lift=chance.random() < 0.15) for way in headings[: len(race.players)]]
        race.step(commands, ticks := chance.choice([1, 15, 40]))
        yield commands[0], ticks


def left_to_the_robots(race):
    alone = deepcopy(race)
    for player in alone.players:
        player.out, player.target = True, player.cell
    return alone


@settings(max_examples=40)
@given(seeds, st.sets(st.sampled_from(list(PERKS))), st.integers(1, 2))
def test_the_clock_and_the_bell_tell_the_truth_and_a_stranded_robot_stays_in(seed, perks, players):
    chance, idle, edition = Random(seed), [NOTHING] * players, None
    race = after_any_plan(replace(any_course(chance), perks=sum(perks)), players, chance)
    for _ in any_play(race, chance):
        if race.result or race.state.lifts_waiting:
            continue
        if race.lift_would_maroon(0):
            (lifted := deepcopy(race)).step([LIFT, *idle[1:]], 0)
            assert any(robot.marooned for robot in lifted.robots)
        if edition == (edition := race.state.edition):
            continue
        (timed := left_to_the_robots(race)).step(idle, NEVER)
        assert timed.result.tick == race.deadline
        unhurried = left_to_the_robots(race)
        if stranded := [robot for robot in unhurried.robots if robot.stranded]:
            for robot in stranded:
                robot.due += to_ticks(20)
            unhurried.step(idle, NEVER)
            assert EXIT not in [unhurried.cells[robot.cell] for robot in stranded]


@settings(max_examples=40)
@given(seeds)
def test_any_race_is_scored_and_replays_to_the_same_end(tmp_path_factory, seed):
    chance, path = Random(seed), tmp_path_factory.getbasetemp() / "any.replay"
    race = after_any_plan(any_course(chance), 1, chance)
    script = list(any_play(race, chance))
    save_replay(path, Replay.of(race, script))
    rerun = load_replay(path).rerun()
    assert (rerun.result, rerun.paths, rerun.robot_paths) == (race.result, race.paths, race.robot_paths)
    award = award_for(race, 1)
    assert bool(award.points) == bool(race.result.winners)
