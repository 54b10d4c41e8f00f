import re
import shutil
from datetime import date, timedelta
from pathlib import Path

import pygame
import pytest

from game.lab.arcade_runs import BotRun, after_another_heat
from game.modes.arcade.run import Run
from game.modes.detour_chapters import CHAPTERS
from game.modes.detour_puzzles import Puzzle, deal_puzzle
from game.race.solver.good_plays import good_plays
from game.race.solver.longest_detour import Detour
from game.storage.detour_book import read_book
from game.storage.saves.daily_results import DailyDetour, DailyRun, Day, streak
from game.storage.saves.profile import Profile
from game.storage.saves.records import fingerprint
from game.ui import sdl
from game.ui.draw.board import center_of
from game.ui.menus import daily
from game.ui.menus.daily import DailyScreen, share_line
from game.ui.menus.scores import ScoresScreen
from game.ui.play.lessons import caption_for
from game.ui.screens.detour import DetourScreen
from game.ui.screens.game_over import GameOverScreen
from game.ui.screens.pause import PauseScreen
from game.ui.seeds import daily_seed

DAY = date(2027, 1, 2)
NUMBERED = len(CHAPTERS)


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    days = [DAY]
    monkeypatch.setattr(daily, "today", lambda: days[-1])
    return days


def try_blocks(game, blocks):
    game.set_blocks(blocks)
    game.tap("return")
    game.wait_until(lambda: game.screen.heat.race.result)


def open_tab(game, tab):
    game.choose("Detour")
    game.tap(*["tab"] * tab, "return")
    game.wait_for(DetourScreen)


def end_run(game):
    game.tap("escape")
    game.choose("End this run")
    game.wait(0.4)
    if game.screen.typing:
        game.tap("return")
    assert isinstance(game.screen, GameOverScreen)


def test_the_optimum_is_walked_and_its_medals_are_kept(launch):
    game = launch()
    open_tab(game, NUMBERED)
    first = game.screen.puzzle
    try_blocks(game, first.solution.blocks)
    assert game.screen.heat.race.robots[0].steps == first.solution.best_steps
    game.tap("r", "r")
    try_blocks(game, first.solution.blocks[:1])
    game = launch()
    assert game.app.profile.records.detours == {1: 3}
    open_tab(game, NUMBERED)
    assert game.screen.puzzle != first, "it opens on the first with no medal"
    game.tap("tab")
    assert (game.screen.puzzle, len(game.app.screens)) == (first, 3)


@pytest.mark.parametrize("chapter", range(len(CHAPTERS)))
def test_a_chapters_medals_are_kept_and_the_picker_goes_on_from_them(launch, chapter):
    game, (first, second, *_) = launch(), read_book().chapters[chapter]
    open_tab(game, chapter)
    try_blocks(game, first.blocks)
    assert min(robot.steps for robot in game.screen.heat.race.robots) >= first.puzzle.solution.best_steps - 1
    game.tap("return")
    assert game.screen.puzzle == second.puzzle
    game.tap("escape", "return")
    assert game.screen.puzzle == second.puzzle, "the picker's cursor has followed"
    game = launch()
    records = game.app.profile.records
    assert (records.chapter_detours, records.detours) == ({fingerprint(first.level): 3}, {})
    open_tab(game, chapter)
    assert game.screen.puzzle == second.puzzle


def test_any_numbered_puzzle_can_be_paged_to(game):
    game.choose("Detour")
    game.tap(*["tab"] * NUMBERED, "n", "n", "down", "right", "return")
    game.wait_for(DetourScreen)
    assert game.screen.puzzle == deal_puzzle(30)


def test_records_of_format_3_open_with_both_kinds_of_medal(launch, home):
    home.mkdir(exist_ok=True)
    shutil.copy(
        Path(__file__).parents[1] / "fixtures" / "saves" / "format-3" / "detour-records.json", home / "records.json"
    )
    game = launch()
    open_tab(game, 0)
    assert game.screen.puzzle == read_book().chapters[0][1].puzzle
    assert game.app.profile.records.detours == {1: 2}


def test_the_daily_says_how_hard_the_day_is_and_keeps_up_at_midnight(game, calendar):
    calendar.append(date(2027, 1, 10))
    game.point_at("Daily Detour")
    assert "Sunday has twins and mirrors" in game.screen.menu.item.about
    calendar.append(date(2027, 1, 11))
    game.wait()
    assert "Monday has two blocks" in game.screen.menu.item.about
    game.tap("return")
    assert game.screen.puzzle == read_book().week[0][1].puzzle


def test_the_last_block_can_be_taken_back_and_a_retry_keeps_the_others(game):
    open_tab(game, 2)
    blocks = game.screen.puzzle.solution.blocks
    for block in (*blocks, blocks[-1]):
        game.click(game.screen.stage.on_canvas(center_of(block)))
    try_blocks(game, [])
    game.tap("r")
    assert game.screen.heat.cursors.placing == [list(blocks[:-1])]


def test_the_answer_wins_no_medal(game):
    open_tab(game, NUMBERED)
    game.tap("space")
    try_blocks(game, [])
    game.tap("tab")
    game.wait_until(lambda: game.screen.heat.race.result)
    game.tap("r")
    try_blocks(game, [])
    assert game.screen.steps == game.screen.puzzle.solution.best_steps
    assert game.app.profile.records.detours == {1: 0}


def test_the_daily_run_is_one_for_all_and_only_its_first_try_counts(launch):
    game = launch()
    game.app.change_settings(difficulty="expert")
    game.choose("Daily run")
    maze = Run(1020270102, "normal").deal(1).maze
    assert (game.screen.heat.course.maze, game.screen.heat.round.title) == (maze, "Daily · Heat 1")
    game.lose()
    game.next_heat()
    game.win()
    points = game.screen.director.run.score
    game.tap("escape")
    assert {("Score", f"{points:,}"), ("This try", "Counts")} <= set(game.screen.standing)
    game.tap("escape")
    end_run(game)
    game.tap("n", "r")
    assert game.screen.heat.course.maze == maze
    assert ("This try", "Practice") in game.screen.director.standing()
    game.win()
    game.next_heat()
    game.win()
    assert game.screen.director.run.score != points
    end_run(game)
    game.tap("return")
    assert isinstance(game.screen, DailyScreen), "no other seed begins"
    line = share_line(launch().app.profile.records, DAY)
    assert re.fullmatch(
        rf"Maze Race Daily 2027-01-02 · Run {points:,} \(1 heat\) · \d+% of Gambler's .* · Streak 1", line
    )


def test_a_newcomers_daily_has_the_words_of_the_lessons_and_everyones_clock(game):
    game.choose("Daily run")
    for lesson in "block", "lift":
        game.win()
        game.next_heat()
        heat = game.screen.heat
        assert (heat.round.lesson, heat.round.plan_seconds) == (lesson, game.screen.director.run.bank)
        assert caption_for(heat, game.app.controls)
    game.set_blocks(good_plays(heat.course, 1)[0].blocks)
    game.wait_until(lambda: heat.cues[0])
    game.wait_until(lambda: heat.race.result)
    assert not game.app.profile.records.taught, "Arcade has yet to teach them"


def test_the_gambler_plays_the_days_run_while_the_player_does(game):
    expected = after_another_heat(after_another_heat(BotRun(Run(daily_seed(DAY), "normal"), "gambler"))).run.score
    game.choose("Daily run")
    game.wait_until(lambda: game.app.compute(int).result() or game.app.profile.records.gambler)
    assert game.app.profile.records.gambler == {DAY: expected}
    game.win()
    game.next_heat()
    share = game.screen.director.run.score / expected
    assert f"{share:.0%} of Gambler's {expected:,}" in share_line(game.app.profile.records, DAY)


def test_the_daily_detour_counts_its_first_go_and_midnight_brings_another(game, calendar, monkeypatch):
    game.choose("Daily Detour")
    puzzle, records = game.screen.puzzle, game.app.profile.records
    assert puzzle == deal_puzzle(1020270102), "a day before the graded ones keeps its puzzle"
    game.tap("return")
    assert not records.days, "a stray Enter does not spend the day's try"
    try_blocks(game, puzzle.solution.blocks[:1])
    steps = game.screen.steps
    game.tap("r", "r")
    try_blocks(game, puzzle.solution.blocks)
    assert records.days[DAY].detour.steps == steps < game.screen.steps
    calendar.append(DAY + timedelta(1))
    game.tap("escape")
    game.choose("Daily Detour")
    assert game.screen.puzzle != puzzle
    best = game.screen.puzzle.solution
    try_blocks(game, best.blocks)
    game.tap("escape")
    game.choose("Copy my result")
    steps = best.best_steps
    assert sdl.copied_text() == f"Maze Race Daily 2027-01-03 · Detour {steps}/{steps} · Streak 2"


@pytest.mark.parametrize(
    ("days_ago", "length"), [([], 0), ([0], 1), ([1, 2], 2), ([2, 3], 0), ([0, 1, 2, 4], 3), ([-1, 0], 1)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, length):
    assert streak({DAY - timedelta(ago): Day() for ago in days_ago}, DAY) == length


def test_the_history_stops_at_the_calendars_first_day(game, calendar, monkeypatch):
    calendar.append(date.min + timedelta(15))
    game.app.profile.records.days[date.min] = Day()
    game.app.push(DailyScreen(game.app))
    shown = []
    monkeypatch.setattr(daily, "_draw_row", lambda canvas, row, cells, colour: shown.append(cells[0]))
    game.tap("left")
    assert shown[-2:] == ["0001-01-02", "0001-01-01"]


def test_how_to_play_shows_a_walk_a_longer_one_and_a_marooning(game):
    game.choose("How to play")
    rule, block, lift = races = [scene.heat.race for scene in game.screen.scenes]
    game.wait_until(lambda: all(race.result for race in races))
    assert rule.robots[0].steps < block.robots[0].steps
    assert lift.robots[0].marooned
    assert lift.result.winner == "player"
    game.wait(2)
    assert not {scene.heat.race for scene in game.screen.scenes} & set(races), "each begins again"


def test_losing_focus_between_two_heats_pauses(game):
    game.choose("Daily run")
    race = game.screen
    game.win()
    game.wait()
    game.post(pygame.WINDOWFOCUSLOST)
    game.wait(3)
    assert isinstance(game.screen, PauseScreen)
    assert race.heat.race.result


def test_a_second_open_copy_gets_no_second_counted_try(game, home):
    other = Profile(home)
    other.change_records(lambda records: records.add_daily_detour(DAY, DailyDetour(31, 99, 0)))
    game.choose("Daily Detour")
    other.change_records(lambda records: records.add_daily_run(DAY, DailyRun("other", 5, 1)))
    other.finish_saving()
    game.wait_for(DetourScreen)
    try_blocks(game, game.screen.puzzle.solution.blocks)
    assert "Run 5 (1 heat) · Detour 31/99" in share_line(game.app.profile.records, DAY)


def test_no_seed_that_can_be_typed_rehearses_the_daily(game):
    game.choose("Daily run")
    daily_run = game.screen.director.run
    game.app.push(ScoresScreen(game.app))
    game.tap("tab")
    game.type(str(daily_run.seed))
    game.tap("return")
    assert daily_run.seed not in (game.screen.director.run.seed, 20270102)


def test_the_medals_come_at_half_at_four_fifths_and_at_all_of_the_gain():
    assert Puzzle(None, Detour("right-hand", 20, 120, (), proven=True)).targets == [70, 100, 120]
