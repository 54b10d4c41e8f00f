from dataclasses import replace
from functools import cache
from itertools import count, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.kernels.engines import adaptive
from game.lab.arcade_runs import BotRun
from game.maze.breadth_first import distances
from game.maze.grid import EAST, NORTH, SOUTH
from game.maze.tiles import GEM, ICE, KEY, MIRROR, MUD, PLATE, SOLID
from game.maze.walkers.islands import small_islands
from game.modes.arcade.heat_generator import deal_heat
from game.modes.arcade.heats import LAST_STEP, Kind, brief_for, speed_at
from game.modes.arcade.run import FULL_BANK, LEAST_BANK, Run
from game.modes.arcade.scoring import Performance, award_for, award_of
from game.modes.arcade.tiers import TOP_TIER
from game.modes.arcade.traps import traps_in
from game.modes.bot_names import BOTS
from game.race.bots import raced, script_for
from game.race.course.difficulty import DIFFICULTIES
from game.race.human_model import Dice
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import deadline_of
from game.race.race import Race
from game.race.rules.clock import to_ticks
from game.race.rules.command import CALL, LIFT, NOTHING, Command
from game.race.rules.perks import ATOLL, BURROW, CASTAWAY, FULL_SET, LATCH, LONG_WAY, PERKS
from game.race.solver.detours_by_tile import ranked_tiles
from game.race.solver.good_plays import longest_detours
from game.race.solver.plays import PlayFinder
from tests.race.tracks import level, played

EVERY_LESSON = {
    "block",
    "lift",
    "call",
    "twins",
    "left-hand",
    "tremaux",
    "mud",
    "key",
    "fog",
    "plate",
    "ice",
    "mirror",
    "island",
}
SAMPLE = [(seed, heat) for seed in range(2) for heat in range(1, LAST_STEP + 1)]


@cache
def dealt(seed, heat):
    return deal_heat(seed, brief_for(seed, heat, "normal"), adaptive)


def play_heat(run, bot, course=None, planned=0.0):
    round_ = run.round_on(course or dealt(run.seed, run.step))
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


@pytest.mark.parametrize(("perks", "wins_each"), [([], 3), (["hot-streak"], 2)])
def test_a_streak_multiplies_up_to_five_and_a_loss_ends_it(perks, wins_each):
    run, course = Run(1, "easy", perks=perks), corridor("S..E")
    streaks = [dict(play_heat(run, "perfect", course).multiples).get("Win streak", 1) for _ in range(18)]
    assert streaks == [*sorted([1, 2, 3, 4] * wins_each), *[5] * 18][:18]
    play_heat(run, "idle", course)
    assert run.multiplier == 1


def test_gems_multiply_a_win_and_a_dead_maze_pays_less_than_any():
    plain, gems, call = (award_for(played(corridor(row), "perfect")).points for row in ("S...E", "S*.*E", "S..#E"))
    assert (plain, gems, call) == (150, 450, 60)


@pytest.mark.parametrize(
    ("island", "perk", "lap", "multiple"),
    [
        ("#....", 0, 8, 3),
        ("##...", 0, 10, 2),
        ("###..", 0, 12, 2),
        ("####.", 0, 14, 1),
        ("###..", ATOLL, 12, 3),
        ("####.", ATOLL, 14, 2),
    ],
)
def test_a_tight_island_multiplies_the_points(island, perk, lap, multiple):
    rows = "###########", "#.........#", f"#..{island}..#", "S.........E", "###########"
    race = Race(replace(make_course(level(*rows, header="speed: 4\nblocks: 1")), perks=perk))
    race.set_blocks([[(3, 3)]])
    assert [each.lap for each in small_islands(race.course.maze)] == [lap]
    while not race.lift_would_maroon(0):
        race.step([NOTHING])
    race.run([(LIFT, 1), (Command(held=(EAST,)), 1000)])
    assert race.lap_of(0) == lap
    assert dict(award_for(race).multiples).get("Tight island", 1) == multiple


@pytest.mark.parametrize(
    ("perk", "done", "times"),
    [
        (CASTAWAY, Performance(0, 1, marooned=True), 3 / 2),
        (FULL_SET, Performance(0, 2), 5 / 3),
        (LATCH, Performance(0, 0, marooned=True), 220 / 180),
        (LATCH, Performance(0, 0), 1),
        (FULL_SET, Performance(0, 1), 1),
        (LONG_WAY, Performance(0, 0, steps_added=20), 2),
        (LONG_WAY, Performance(0, 0, steps_added=10), 1),
    ],
)
def test_the_perks_that_pay(perk, done, times):
    course = corridor("S**E")
    assert award_of(replace(course, perks=perk), done).points == round(award_of(course, done).points * times)


def test_from_heat_6_most_traps_offer_a_tight_island_that_leaves_less_time_than_a_long_detour():
    courses = [dealt(*heat) for heat in SAMPLE if heat[1] >= 6 and brief_for(*heat, "normal").kind is Kind.TRAP]

    def offers_both(course):
        traps = list(traps_in(course, 2.5, longest_detours(course)))
        safest = max(traps, key=lambda trap: trap.play.margin)
        return any(trap.multiple() > safest.multiple() for trap in traps)

    assert sum(map(offers_both, courses)) > len(courses) / 2


@settings(max_examples=40)
@given(st.sampled_from(SAMPLE[:12]), st.integers(0, 400), st.integers(1, 200))
def test_waiting_by_the_exit_or_to_call_never_pays(heat, wait, longer):
    course = dealt(*heat)

    def points(ticks):
        race, chosen = Race(course), BOTS["trapper"](course, Random(0), ())._replace(human=False)
        race.set_blocks([chosen.blocks])
        if course.dead:
            race.run([(NOTHING, ticks), (CALL, 1)])
            return award_for(race, 1).points
        # The lifts come at their usual moments, for a player who is still in the race to make them.
        for command, span in script_for(race, chosen._replace(route=chosen.route[:-1], script=()), Dice(Random(0))):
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
        assert heat >= 20 or dealt(seed, heat).pace.tiles_a_second == pytest.approx(speed_at(heat, "normal"))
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
        assert (kind is Kind.BOSS) == (heat % 5 == 0 or heat > 20) == bool(course.level.rival)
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


def test_planning_draws_on_a_bank_that_wins_refill():
    run, course = Run(1, "normal", set(EVERY_LESSON), step=2), corridor("S.E")
    before = run.bank
    play_heat(run, "perfect", course, planned=5.0)
    assert run.bank == before - 5 + 4 == run.round_on(dealt(1, 3)).plan_seconds
    play_heat(run, "idle", course, planned=run.bank)
    assert run.bank == LEAST_BANK
    for _ in range(10):
        play_heat(run, "perfect", course)
    assert run.bank == FULL_BANK


def test_points_fill_a_meter_that_offers_three_perks_or_a_skip_and_every_perk_is_kept():
    run, taken = Run(1, "normal"), []
    run.meter = run.price - 1
    assert not run.offer
    for _ in range(6):
        run.meter = run.price
        assert len({PERKS[perk].key for perk in run.offer} - set(run.perks)) == 3
        taken.append(PERKS[run.offer[0]].key)
        run.choose(run.offer[0])
    run.meter = price = run.price
    run.choose(None)
    assert (run.perks, run.meter, run.offer) == (taken, price // 2, [])
    assert len(PERKS) >= 20


def test_a_run_is_won_after_three_stages_of_the_final_boss_and_a_lost_stage_comes_again():
    run, course = Run(1, "normal", step=20), corridor("S.E")
    stages = []
    for bot in "perfect", "idle", "perfect", "perfect":
        assert not run.won
        stages.append((run.brief.number, run.brief.stage))
        play_heat(run, bot, course)
    assert stages == [(20, 1), (20, 2), (20, 2), (20, 3)]
    assert (run.won, run.lives, run.brief.number, run.wins) == (True, 2, 21, 1)
    assert all(dealt(seed, LAST_STEP).deadline < dealt(seed, LAST_STEP).best.ticks for seed in range(2))


def test_each_tier_adds_a_twist_that_makes_a_run_harder():
    def ease(tier):
        runs = [Run(0, "normal", tier=tier, step=step) for step in (1, 2, 5)]
        courses = [run.round_on(dealt(0, run.step)).course for run in runs]
        play_heat(runs[0], "perfect", corridor("S*E"))
        return [*(each.deadline / each.best.ticks for each in courses), runs[0].lives, runs[0].meter]

    assert TOP_TIER >= 8
    for lower, higher in pairwise(map(ease, range(TOP_TIER + 1))):
        assert lower != higher
        assert sum(higher[:3]) <= sum(lower[:3])
        assert higher[3:] <= lower[3:]


def test_locked_doors_make_a_trap_longer_for_the_player_and_no_longer_for_the_robot():
    locked = 0
    for step in range(1, 10):
        below, above = (Run(0, "normal", tier=tier, step=step).round_on(dealt(0, step)).course for tier in (1, 2))
        assert above.deadline == below.deadline
        if above.maze.cells != below.maze.cells:
            locked += 1
            assert Run(0, "normal", step=step).brief.kind is Kind.TRAP
            assert above.maze.cells.count(KEY) == 1
            assert above.best.ticks > below.best.ticks
    assert locked >= 3


@pytest.mark.parametrize(("row", "share"), [("S.E", 0), ("S*E", 1 / 2), ("S**E", 2 / 3)])
def test_at_the_toll_only_what_daring_adds_will_buy_perks(row, share):
    run = Run(0, "normal", tier=4, streak=4)
    play_heat(run, "perfect", corridor(row))
    assert run.score > 0
    assert run.meter == round(share * run.score)


def test_from_heat_10_the_biggest_number_is_sometimes_a_poor_choice():
    briefs = [(seed, brief_for(seed, heat, "normal")) for seed in range(4) for heat in range(1, LAST_STEP)]
    decoys = [(seed, brief.number) for seed, brief in briefs if brief.decoy]
    assert min(heat for _, heat in decoys) >= 10

    def loss(course):
        times = [deadline_of(course, outlook) for _, outlook in ranked_tiles(course)]
        return max(times) - times[0]

    assert sum(loss(dealt(*heat)) >= to_ticks(0.4) for heat in decoys) >= len(decoys) / 3


def test_a_bot_with_the_latch_still_makes_the_lifts_that_maroon_no_robot():
    for seed in range(4):
        course = replace(dealt(seed, LAST_STEP - 1), perks=LATCH)
        plan = BOTS["trapper"](course, Random(0), ())
        assert raced(course, plan._replace(human=False), Dice(Random(0))).result.winners


def test_a_bot_does_not_repeat_a_lift_that_the_latch_has_made():
    course = Run(0, "normal", perks=["mason", "latch"], step=6).round_on(dealt(0, 6)).course
    plan = BOTS["gambler"](course, Random(0), ())
    assert (len(plan.blocks), len(plan.lifts)) == (2, 1)
    assert len(raced(course, plan._replace(route=None), Dice(Random(0))).blocks_of(0)) == 1


def test_a_bot_with_three_blocks_and_a_plate_settles_for_a_short_search():
    run = Run(0, "normal", perks=["mason"], runner="mole", step=7)
    course, looks = run.round_on(dealt(0, 7)).course, count()
    assert PLATE in course.maze.cells
    assert PlayFinder(course, 2.1, out_of_time=lambda: next(looks) > 30).roomiest(longest_detours(course)[0])


def test_each_runner_has_its_own_rule():
    tortoise, raccoon, mole = (Run(0, "normal", runner=key, streak=9) for key in ("tortoise", "raccoon", "mole"))
    assert (tortoise.lives, tortoise.multiplier) == (5, 1)
    assert [play_heat(raccoon, "perfect", corridor(row)).points > 0 for row in ("S.E", "S*E")] == [False, True]
    mole.step = 2
    course = mole.round_on(dealt(0, 2)).course
    assert (mole.lives, course.blocks, course.perks) == (2, 2, BURROW)


@pytest.mark.parametrize(("perk", "tile"), [("prospector", GEM), ("quicksand", MUD)])
def test_the_perks_that_furnish_a_maze_leave_the_best_way_as_quick(perk, tile):
    plain, furnished = dealt(0, 2), Run(0, "normal", perks=[perk], step=2).round_on(dealt(0, 2)).course
    assert furnished.maze.cells.count(tile) > plain.maze.cells.count(tile)
    assert furnished.best.ticks == plain.best.ticks


def test_the_mason_has_one_more_block_but_none_in_a_sprint():
    run = Run(0, "normal")
    run.perks = ["mason"]
    assert [run.round_on(dealt(0, heat)).course.blocks for heat in (1, 2, 5)] == [0, 2, 3]


def test_a_heat_that_teaches_waits_and_a_lesson_lasts_until_it_is_learned():
    run = Run(0, "normal")
    lessons = []
    for bot in ("perfect", "human", "trapper", "perfect", "perfect"):
        round_ = run.round_on(dealt(0, run.step))
        lessons.append(round_.lesson)
        assert (round_.look_seconds, round_.plan_seconds) == (None, None)
        play_heat(run, bot)
    assert lessons == ["run", "block", "block", "call", "twins"]


def test_whole_runs_by_a_bot(mazerace):
    runs = {bot: mazerace("race", "--arcade", "-n", 1, "--bot", bot, "--json").json for bot in ("idle", "human")}
    assert (runs["idle"]["runs"], runs["idle"]["median_score"], runs["idle"]["median_heats"]) == (1, 0, 3)
    assert runs["human"]["median_score"] > 0
    assert runs["human"]["median_seconds"] > runs["idle"]["median_seconds"]
    for options in "--size 9x9", "--tier 9", "--tier high", "--perks wings":
        assert mazerace("race", "--arcade", *options.split()).status == 2
    assert mazerace("race", "--tier", 1).status == 2


def test_the_gambler_outscores_the_trapper():
    scores = {}
    for bot in "trapper", "gambler":
        playing = BotRun(Run(0, "normal"), bot)
        while playing.heats < 14 and not playing.is_over:
            playing.play_heat(dealt(0, playing.run.step))
        scores[bot] = playing.run.score
    assert scores["gambler"] > 1.5 * scores["trapper"]


def test_the_trapper_wins_the_traps_that_the_others_lose():
    traps = [dealt(seed, heat) for seed, heat in SAMPLE if heat >= 10 and dealt(seed, heat).blocks]
    wins = {bot: sum(bool(played(each, bot).result.winners) for each in traps) for bot in BOTS}
    assert wins["trapper"] > 0.8 * len(traps)
    assert max(wins["human"], wins["careless"]) < 0.3 * len(traps)
