from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.kernels.engines import adaptive
from game.maze.breadth_first import distances
from game.maze.grid import EAST, NORTH, SOUTH
from game.maze.tiles import GEM, ICE, KEY, MIRROR, MUD, PLATE, SOLID
from game.modes.arcade.heat_generator import deal_heat
from game.modes.arcade.heats import Kind, brief_for, speed_at
from game.modes.arcade.run import FULL_BANK, LEAST_BANK, Run
from game.modes.arcade.scoring import award_for
from game.race.bots import BOTS, script_for
from game.race.course.difficulty import DIFFICULTIES
from game.race.make_course import make_course
from game.race.race import Race
from game.race.route_running import Dice
from game.race.rules.command import CALL, NOTHING, Command
from game.race.rules.perks import MASON, PERKS
from tests.race.tracks import level, played

EVERY_LESSON = {"block", "lift", "call", "twins", "left-hand", "tremaux", "mud", "key", "fog", "plate", "ice", "mirror"}
SAMPLE = [(seed, heat) for seed in range(2) for heat in range(1, 21)]


@cache
def dealt(seed, heat):
    return deal_heat(seed, brief_for(seed, heat, "normal"), adaptive)


def play_heat(run, bot, course=None, planned=0.0):
    round_ = run.round_on(course or dealt(run.seed, run.heat))
    race = played(round_.course, bot)
    run.settle(round_, race, planned, award := run.award_for(race))
    return award


def corridor(row):
    return make_course(level("#" * len(row), row, "#" * len(row), header="speed: 1"))


def test_three_lost_heats_end_a_run():
    run = Run(1, "normal")
    for lives in (2, 1, 0):
        play_heat(run, "idle")
        assert (run.lives, run.score) == (lives, 0)


def test_a_streak_multiplies_up_to_five_and_a_loss_ends_it():
    run, course = Run(1, "easy"), corridor("S..E")
    assert [play_heat(run, "perfect", course).multiplier for _ in range(19)] == sorted([1, 2, 3, 4] * 3) + [5] * 7
    play_heat(run, "idle", course)
    assert run.multiplier == 1


def test_what_a_win_a_gem_and_a_call_are_worth():
    plain, gem, call = (dict(award_for(played(corridor(row), "perfect"), 1).lines) for row in ("S.E", "S*E", "S..#E"))
    assert plain == {"Win": 100, "Time to spare": 175}
    assert gem == plain | {"Gems": 100}
    assert call == {"Right call": 200, "Time to spare": 400}


def test_a_detour_and_a_marooning_score():
    lines = dict(award_for(played(dealt(0, 3), "perfect"), 1).lines)
    assert lines["Marooned"] == 200
    assert lines["Detour"] >= 20


@settings(max_examples=40)
@given(st.sampled_from(SAMPLE[:12]), st.integers(0, 400), st.integers(1, 200))
def test_waiting_by_the_exit_or_to_call_never_pays(heat, wait, longer):
    course = dealt(*heat)

    def points(ticks):
        race, chosen = Race(course), BOTS["perfect"](course, Random(0), ())
        race.set_blocks([chosen.blocks])
        if course.dead:
            race.run([(NOTHING, ticks), (CALL, 1)])
            return award_for(race, 1).points
        # The lifts come at their usual moments, for a player who is still in the race to make them.
        for command, span in script_for(race, chosen._replace(route=chosen.route[:-1]), Dice(Random(0))):
            arrived = race.players[0].steps == len(chosen.route) - 1
            span = min(span, ticks) if arrived else span
            race.step([command], span)
            if race.result or (not (ticks := ticks - span * arrived) and arrived):
                break
        race.run([(Command(pressed=(chosen.route[-1],)), 30)])
        return award_for(race, 1).points

    assert points(wait) >= points(wait + longer)


def test_the_robots_speed_depends_on_heat_and_difficulty_alone():
    for seed, heat in SAMPLE:
        assert dealt(seed, heat).pace.tiles_a_second == pytest.approx(speed_at(heat, "normal"))
        assert not dealt(seed, heat).pace.head_start
    speeds = [speed_at(9, difficulty) for difficulty in DIFFICULTIES]
    assert speeds == sorted(set(speeds))


def test_every_heat_can_be_won():
    late = [
        deal_heat(5, brief_for(5, heat, difficulty), adaptive)
        for heat in (61, 64, 200)
        for difficulty in ("easy", "expert")
    ]
    for course in [dealt(*heat) for heat in SAMPLE] + late:
        assert played(course, "perfect").result.winners


def test_heats_are_of_three_kinds_and_bring_things_in_by_stages():
    def first_heat(has):
        return min(heat for seed, heat in SAMPLE if has(dealt(seed, heat)))

    assert first_heat(lambda course: course.blocks) == 2
    assert first_heat(lambda course: MUD in course.maze.cells) == 6
    assert first_heat(lambda course: KEY in course.maze.cells) == 11
    for world, tile in enumerate((PLATE, ICE, MIRROR), 1):
        assert {(heat - 1) // 5 for seed, heat in SAMPLE if tile in dealt(seed, heat).maze.cells} == {world}
    assert first_heat(lambda course: course.level.fog) == 19
    assert sum(GEM in dealt(*heat).maze.cells for heat in SAMPLE) > 0.9 * len(SAMPLE)
    for seed, heat in SAMPLE:
        course, kind = dealt(seed, heat), brief_for(seed, heat, "normal").kind
        assert (kind is Kind.BOSS) == (heat % 5 == 0) == bool(course.level.rival)
        assert (kind is Kind.SPRINT) == (not course.level.blocks)
    assert len(dealt(0, 5).rivals) == 2


def test_only_a_clear_sprint_is_ever_dead_and_its_clock_does_not_tell():
    briefs = [(seed, brief_for(seed, heat, "normal")) for seed in range(60) for heat in range(1, 30)]
    dead = [(seed, brief) for seed, brief in briefs if brief.dead]
    assert any(brief.foggy for _, brief in briefs)
    assert all(brief.kind is Kind.SPRINT and not brief.foggy and brief.number >= 4 for _, brief in dead)
    for seed, brief in dead[:8]:
        course, twin = deal_heat(seed, brief), deal_heat(seed, brief._replace(dead=False))
        assert course.dead
        assert course.deadline == pytest.approx(twin.deadline, rel=0.25)
        assert min((distances(course.maze, door) >= 0).sum() for door in (course.maze.start, *course.maze.exits)) >= 10


def test_from_heat_10_one_trap_in_three_cannot_be_won_by_running_alone():
    traps = [dealt(*heat) for heat in SAMPLE if heat[1] >= 10 and brief_for(*heat, "normal").kind is Kind.TRAP]
    assert sum(course.deadline < course.best.ticks for course in traps) >= len(traps) / 3


def slides_to_a_win(course):
    """Hold right, and with it up or down: towards the exit at first, and the other way whenever stuck."""
    race, maze = Race(course), course.maze
    player, way = race.players[0], SOUTH if maze.exits[0][0] > maze.start[0] else NORTH
    while not race.result:
        if all(SOLID[race.cells[player.target + maze.offsets[each]]] for each in (EAST, way)):
            way ^= 2
        race.step([Command((EAST, way))])
    return bool(race.result.winners)


def test_from_heat_6_holding_right_and_sliding_wins_nothing():
    assert any(slides_to_a_win(dealt(seed, 1)) for seed in range(40))
    assert not any(slides_to_a_win(dealt(seed, heat)) for seed, heat in SAMPLE if heat >= 6)


def test_planning_draws_on_a_bank_that_spare_seconds_refill():
    run, course = Run(1, "normal", EVERY_LESSON), corridor("S.E")
    run.heat, before = 2, run.bank
    play_heat(run, "perfect", course, planned=5.0)
    assert run.bank == before - 5 + 1.75 == run.round_on(dealt(1, 3)).plan_seconds
    play_heat(run, "idle", course, planned=run.bank)
    assert run.bank == LEAST_BANK
    for _ in range(20):
        play_heat(run, "perfect", course)
    assert run.bank == FULL_BANK


def test_each_boss_offers_three_perks_and_the_oldest_makes_room():
    run, course, taken = Run(1, "normal"), corridor("S.E"), []
    for heat in range(1, 26):
        play_heat(run, "perfect", course)
        assert len(set(run.offer) - set(run.perks)) == (3 if heat % 5 == 0 else 0)
        if run.offer:
            taken.append(run.offer[0])
            run.choose(taken[-1])
    assert run.perks == taken[-3:]
    assert len(PERKS) >= 8


def test_the_mason_has_one_more_block_but_none_in_a_sprint():
    run = Run(0, "normal")
    run.perks = [MASON]
    assert [run.round_on(dealt(0, heat)).course.blocks for heat in (1, 2, 5)] == [0, 2, 3]


def test_a_heat_that_teaches_waits_and_a_lesson_lasts_until_it_is_learned():
    run = Run(0, "normal")
    lessons = []
    for bot in ("perfect", "human", "perfect", "perfect", "perfect", "perfect"):
        round_ = run.round_on(dealt(0, run.heat))
        lessons.append(round_.lesson)
        assert (round_.look_seconds, round_.plan_seconds) == (None, None)
        play_heat(run, bot)
    assert lessons == ["run", "block", "block", "call", "twins", "lift"]


def test_whole_runs_by_a_bot(mazerace):
    runs = {bot: mazerace("race", "--arcade", "-n", 1, "--bot", bot, "--json").json for bot in ("idle", "human")}
    assert (runs["idle"]["runs"], runs["idle"]["median_score"], runs["idle"]["median_heats"]) == (1, 0, 3)
    assert runs["human"]["median_score"] > 0
    assert runs["human"]["median_seconds"] > runs["idle"]["median_seconds"]
    assert mazerace("race", "--arcade", "--size", "9x9").status == 2


def test_the_trapper_wins_the_traps_that_the_others_lose():
    traps = [dealt(seed, heat) for seed, heat in SAMPLE if heat >= 10 and dealt(seed, heat).blocks]
    wins = {bot: sum(bool(played(each, bot).result.winners) for each in traps) for bot in BOTS}
    assert wins["trapper"] > 0.8 * len(traps)
    assert max(wins["human"], wins["careless"]) < 0.3 * len(traps)
