import json
import shutil
from copy import deepcopy
from functools import partial
from pathlib import Path

from game.formats import level_files, load
from game.storage.bundled import CAMPAIGN
from game.storage.saves.records import LevelRecord, Records, fingerprint
from game.ui.menus.campaign import CampaignScreen
from game.ui.menus.campaign_run import CampaignRun
from game.ui.screens.ending import EndingScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.watch import WatchScreen

LEVELS = [load(path) for path in level_files(CAMPAIGN)]
BEFORE = Path(__file__).parents[1] / "fixtures" / "campaign" / "before-the-clever-levels"
"""The records that a campaign of 48 levels saved, and what its picker made of them."""


def play(game, title):
    game.choose("Campaign")
    game.screen.cursor.index = [level.title for level in LEVELS].index(title)
    game.tap("return")


def open_with_wins(game, levels):
    for level in levels:
        win = LevelRecord(9999, {"win", "par"}, [])
        game.app.profile.change_records(partial(Records.add_win, level=fingerprint(level), win=win))
    game.choose("Campaign")


def test_a_hint_comes_after_two_losses_and_stays(launch):
    game, hints = launch(), []
    open_with_wins(game, LEVELS[:2])
    game.tap("return")
    for _ in range(2):
        hints.append(game.screen.heat.course.level.hint)
        game.lose()
        game.tap("r")
    assert [*hints, game.screen.heat.course.level.hint] == ["", "", LEVELS[2].hint]
    game = launch()
    game.choose("Campaign")
    game.tap("return")
    assert game.screen.heat.course.level.hint == LEVELS[2].hint


def test_a_puzzles_robot_is_slower_at_easy(game):
    game.app.change_settings(difficulty="easy")
    open_with_wins(game, LEVELS[:2])
    game.tap("return")
    assert game.screen.heat.course.pace.tiles_a_second < LEVELS[2].speed


def test_a_locked_level_can_be_neither_raced_nor_reached_by_next(game):
    open_with_wins(game, LEVELS[:1])
    game.tap("down", "down", "down", "right", "return", "n")
    assert isinstance(game.screen, CampaignScreen)
    assert game.screen.cursor.index == 15
    game.tap("return", "space")
    assert isinstance(game.screen, CampaignScreen)


def test_next_goes_on_and_the_picker_follows(game):
    game.choose("Campaign")
    game.tap("return", "n")
    assert game.screen.heat.course.maze == LEVELS[1].maze
    game.tap("escape")
    game.choose("Leave")
    assert game.screen.cursor.index == 1


def test_space_watches_and_retry_does_nothing_in_the_picker(game):
    game.choose("Campaign")
    game.tap("r", "n")
    assert isinstance(game.screen, CampaignScreen)
    game.tap("space")
    assert isinstance(game.screen, WatchScreen)


def test_only_a_win_against_the_last_boss_leads_to_the_ending(game):
    game.app.change_settings(difficulty="easy")
    game.app.profile.change_records(partial(Records.add_lessons, lessons={"block", "lift", "plate", "ice", "mirror"}))
    open_with_wins(game, LEVELS[:-1])
    game.tap("return")
    game.lose()
    game.wait_for(ResultScreen)
    game.tap("n")
    assert isinstance(game.screen, ResultScreen)
    game.tap("r")
    game.win()
    game.wait_for(ResultScreen)
    game.tap("return")
    assert isinstance(game.screen, EndingScreen)
    game.tap(*["return"] * 4)
    assert isinstance(game.screen, CampaignScreen)


def test_a_profile_from_before_the_clever_levels_keeps_its_medals_ghosts_and_open_levels(launch, home):
    home.mkdir(exist_ok=True)
    shutil.copy(BEFORE / "records.json", home)
    game = launch()
    run, names = CampaignRun(game.app, print), [path.name for path in level_files(CAMPAIGN)]
    for name, then in json.loads((BEFORE / "levels.json").read_text()).items():
        index = names.index(name)
        assert run.fingerprints[index] == then["fingerprint"]
        assert sorted(run.held[index]) == then["medals"]
        assert not (then["open"] and run.campaign.lock(index, run.held))
    play(game, "The Toadstool")
    ghost = game.screen.heat.ghost
    game.lose()
    assert ghost.players[0].steps


def test_a_puzzle_shows_what_a_block_does_only_once_it_is_set(game):
    play(game, "The Toadstool")
    heat, plan = game.screen.heat, game.screen.stage.plan
    game.wait(0.25)
    heat.cursors.point_at(0, (11, 6))
    game.wait()
    assert plan.deadline == heat.course.deadline
    game.tap("space")
    game.wait()
    assert plan.deadline > heat.course.deadline


def test_the_cursor_of_a_puzzle_opens_where_no_block_may_stand(game):
    open_with_wins(game, LEVELS)
    for index, level in enumerate(LEVELS):
        if level.blocks:
            game.screen.cursor.index = index
            game.tap("return")
            assert game.screen.heat.cursors.set_block(0), level.title
            game.app.pop()


def test_the_solution_can_be_watched_after_the_hint_and_earns_nothing(game):
    play(game, "The Apple Pips")
    offered = []
    for _ in range(2):
        game.tap("r")
        game.lose()
        game.wait_for(ResultScreen)
        offered.append(any(action.label == "Watch the solution" for action in game.screen.actions()))
    assert offered == [False, True]
    before = deepcopy(game.app.profile.records)
    game.tap("space")
    game.wait_for(RaceScreen)
    race = game.screen.heat.race
    game.wait_for(ResultScreen)
    assert race.result.winners
    assert game.app.profile.records == before
    game.tap("r", "escape")
    assert "Watch the solution" in game.labels
