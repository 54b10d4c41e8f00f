from functools import partial

from game.formats import level_files, load
from game.storage.bundled import CAMPAIGN
from game.storage.saves.records import LevelRecord, Records, fingerprint
from game.ui.menus.campaign import CampaignScreen
from game.ui.screens.ending import EndingScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.watch import WatchScreen

LEVELS = [load(path) for path in level_files(CAMPAIGN)]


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
    game.tap("down", "down", "right", "return", "n")
    assert isinstance(game.screen, CampaignScreen)
    assert game.screen.cursor.index == 11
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
