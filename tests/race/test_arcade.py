from random import Random
from statistics import median

from game.maze.search import distances
from game.maze.tiles import GEM, KEY, MUD
from game.race.arcade import INTERLUDE_SECONDS, Run
from game.race.arcade_levels import heat_level
from game.race.bots import follow, human, idle, perfect
from game.race.clock import to_seconds
from game.race.command import NOTHING
from game.race.course import plan
from game.race.difficulty import DIFFICULTIES
from game.race.legs import Dice
from game.race.race import Race
from tests.race.tracks import level


def play_heat(run, bot):
    race = Race(run.course())
    race.run(bot(race, Dice(Random(run.seed * 1000 + run.heat))))
    return race, run.settle(race)


def test_three_lost_heats_end_a_run():
    run = Run(1, "easy")
    for lives in (2, 1, 0):
        play_heat(run, idle)
        assert (run.lives, run.score) == (lives, 0)


def test_a_streak_multiplies_and_a_loss_ends_it():
    run = Run(1, "easy")
    assert [play_heat(run, perfect)[1].multiplier for _ in range(7)] == [1, 1, 1, 2, 2, 2, 3]
    play_heat(run, idle)
    assert run.multiplier == 1


def test_a_narrow_win_doubles():
    def dawdler(race, _):
        yield NOTHING, race.course.deadline - race.course.best.ticks - 20
        yield from follow(race, race.course.best.route)

    assert play_heat(Run(1, "easy"), dawdler)[1].points == 2 * play_heat(Run(1, "easy"), perfect)[1].points


def test_the_walker_starts_at_easy_and_tightens_sooner_on_a_higher_difficulty():
    runs = [Run(5, difficulty) for difficulty in DIFFICULTIES]
    assert {run.course().level.pace for run in runs} == {3.0}
    for run in runs:
        run.heat = 9
    for figures in ([run.course().level.pace for run in runs], [run.look_seconds for run in runs]):
        assert figures == sorted(set(figures), reverse=True)
    assert len({run.course().maze for run in runs}) == 1


def test_heats_bring_things_in_by_stages_and_can_all_be_won():
    courses = {(seed, heat): plan(heat_level(seed, heat)) for seed in range(25) for heat in range(1, 21)}

    def first_heat(has):
        return min(heat for (_, heat), course in courses.items() if has(course))

    assert first_heat(lambda course: course.dead) == 4
    assert 4 < first_heat(lambda course: MUD in course.maze.cells) < first_heat(lambda course: KEY in course.maze.cells)
    assert first_heat(lambda course: course.level.fog) == 16
    dead = [course for course in courses.values() if course.dead]
    assert 0.13 < len(dead) / (25 * 17) < 0.25
    for course in dead:
        doors = course.maze.start, *course.maze.exits
        assert min((distances(course.maze, door) >= 0).sum() for door in doors) >= 10
    for (_, heat), course in courses.items():
        race = Race(course)
        assert race.run(perfect(race, None)).winners
        if heat < 7:
            assert race.players[0].gems == 0, "gems lie off the best route"
    assert sum(GEM in course.maze.cells for course in courses.values()) > 0.95 * len(courses)


def test_the_human_bots_median_run_at_normal_lasts_two_to_four_minutes():
    def seconds(run):
        total = 0
        while run.lives:
            total += run.look_seconds + to_seconds(play_heat(run, human)[0].tick) + INTERLUDE_SECONDS
        return total

    assert 120 < median(seconds(Run(seed, "normal")) for seed in range(41)) < 240


def points_for(row):
    """What a perfect first heat scores in a corridor."""
    run, race = Run(1, "easy"), Race(plan(level("#" * len(row), row, "#" * len(row))))
    race.run(perfect(race, None))
    run.settle(race)
    return run.score


def test_a_gem_scores_fifty():
    assert [points_for(row) for row in ("S....E", "S.*..E", "S.**.E")] == [100, 150, 200]


def test_a_right_call_scores_two_hundred():
    assert points_for("S......#......E") == 200


def test_the_multiplier_stops_at_five():
    run = Run(1, "easy")
    assert [play_heat(run, perfect)[1].multiplier for _ in range(19)][11:] == [4] + [5] * 7


def test_a_foggy_heat_always_has_a_way_out():
    """In fog, the call would be a guess."""
    heats = (heat_level(seed, heat) for seed in range(30) for heat in (16, 17, 40))
    foggy = [heat for heat in heats if heat.fog]
    assert len(foggy) > 30
    assert not any(plan(heat).dead for heat in foggy)
