import time

import pygame
import pytest

from game import load
from game.storage.packs import pack_levels
from game.storage.saves.records import LevelRecord, fingerprint
from game.storage.saves.replay_files import load_replay
from game.ui.editor.screen import EditorScreen
from game.ui.menus.custom import CustomScreen
from game.ui.menus.replays import ReplaysScreen
from game.ui.play.pilots import BotPilot
from game.ui.playlist import Playlist, RaceSetup, file_entry, ghost_entry
from game.ui.screens import result
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.result import ResultScreen
from tests.storage.test_replays import ISLAND
from tests.ui.test_custom import settle


def maze(width):
    return f"{'#' * (width + 2)}\nS{'.' * width}E\n#{'.' * width}#\n{'#' * (width + 2)}\n"


@pytest.fixture
def levels(tmp_path):
    (folder := tmp_path / "loose").mkdir()
    for width, name in enumerate("abc", 5):
        (folder / f"{name}.txt").write_text(maze(width))
    return folder


def drop(game, path):
    game.post(pygame.DROPFILE, file=str(path))
    game.wait()


def facts(game):
    screen = game.screen
    return dict(screen.director.cards(screen.heat, screen.stage)[0].facts)


def win(game):
    game.win()
    game.wait_for(ResultScreen)


def test_a_pack_is_made_ordered_zipped_dropped_and_played(launch, levels, home):
    game = settle(launch(lambda app: CustomScreen(app, levels)))
    for _ in range(3):
        game.tap("tab")
        game.choose("Add it to a pack…")
        game.tap("return")
        settle(game).tap("down")
    drop(game, pack := home / "levels" / "my-pack")
    settle(game).tap("tab")
    game.point_at("Its place in this pack")
    game.tap("right", "right")
    game.choose("Zip these levels, to send")
    assert [path.stem for path in pack_levels(pack)] == ["b", "c", "a"]
    drop(game, pack.with_suffix(".zip"))
    settle(game).tap("down", "return")
    assert (game.screen.heat.round.title, game.screen.heat.course.maze.cols) == ("2 of 3 · 2-c.txt", 9)
    win(game)
    game.tap("escape")
    settle(game).tap("p")
    win(game)
    shown = game.screen._pack
    game.wait_until(lambda: time.sleep(0.002) or all(shown.levels))
    assert (shown.place, ["win" in held for held in shown.medals]) == ("1 of 3", [True, True, False])
    game.tap("escape")
    settle(game).tap("e")
    assert isinstance(game.screen, EditorScreen) and game.screen.workspace.origin is None


def test_the_mazes_of_one_file_are_a_pack_too(game, tmp_path):
    (path := tmp_path / "both.txt").write_text(f"{maze(5)}\n{maze(6)}")
    drop(game, path)
    assert game.screen.heat.round.title.startswith("1 of 2")
    game.tap("n")
    assert game.screen.heat.round.title.startswith("2 of 2")


def test_retry_and_next_do_nothing_in_the_browser(launch, levels):
    game = settle(launch(lambda app: CustomScreen(app, levels)))
    game.tap("r", "n")
    assert isinstance(game.screen, CustomScreen)


def test_a_saved_replay_is_raced_at_its_own_pace_and_watched(game, levels, home):
    drop(game, levels / "a.txt")
    win(game)
    game.tap("tab", "tab")
    [path] = (home / "replays").iterdir()
    recorded = load_replay(path)
    assert recorded.outcome.tick == game.screen.heat.race.tick
    game.go_home()
    game.app.change_settings(difficulty="expert")
    drop(game, path.rename(levels / "from a friend"))
    game.choose("Race its ghost")
    heat = game.screen.heat
    assert heat.course.pace == recorded.course.pace and "Ghost" in facts(game)
    game.lose()
    assert heat.ghost.result == recorded.outcome.result
    (levels / "from a friend").rename(path)
    game.app.push(ReplaysScreen(game.app))
    settle(game).tap("space")
    game.wait_until(lambda: game.screen.heat.race.result)
    assert game.screen.heat.race.result == recorded.outcome.result


@pytest.mark.parametrize("content", [None, "", '{"format": 2}'])
def test_a_bad_replay_is_explained(game, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.replay").write_text(content)
    drop(game, tmp_path / "bad.replay")
    assert isinstance(game.screen, LoadErrorScreen) and "bad.replay" in str(game.screen.error)


def test_a_replay_that_cannot_be_saved_says_so(game, levels, home):
    drop(game, levels / "a.txt")
    win(game)
    game.app.profile.finish_saving()
    (home / "replays").write_text("not a folder")
    game.tap("tab")
    game.wait_until(lambda: "Not saved" in game.app.toasts.showing)


def test_play_races_a_replay_on_its_own_terms_unless_told_otherwise(mazerace, levels):
    def play(*arguments):
        return mazerace("play", "--headless", "--json", "--bot", "idle", *arguments).out

    hard = play(levels / "a.txt", "--difficulty", "hard", "--record", path := levels / "run.json")
    assert play(path) == hard != play(path, "--difficulty", "easy") == play(levels / "a.txt")


@pytest.mark.parametrize("by_bot", [False, True])
def test_only_the_players_own_win_is_called_a_record(game, levels, monkeypatch, by_bot):
    said = []
    monkeypatch.setattr(result, "write", lambda canvas, text, *where, **style: said.append(text))
    monkeypatch.setattr(result, "write_facts", lambda canvas, facts, room: said.extend(dict(facts).values()) or room.y)
    setup = RaceSetup(pilot=BotPilot("perfect", 0) if by_bot else None)
    Playlist(game.app, [file_entry(levels / "a.txt")], setup).play_next()
    game.wait_for(ResultScreen) if by_bot else win(game)
    assert game.screen.heat.race.result.winners
    assert {"New record!", "New!"} & set(said) == (set() if by_bot else {"New record!", "New!"})


@pytest.mark.parametrize(("pace", "haunted"), [((3, 4, 0, 200), True), ((1, 1, 1 << 50, 200), False)])
def test_a_best_run_with_an_impossible_pace_keeps_its_time_but_has_no_ghost(game, tmp_path, pace, haunted):
    (path := tmp_path / "island.txt").write_text("rival: right-hand\n\n" + "\n".join(ISLAND))
    game.app.profile.records.levels[fingerprint(load(path))] = LevelRecord(120, {"win"}, [], pace=pace)
    drop(game, path)
    assert (bool(game.screen.heat.ghost), facts(game)["Your best"]) == (haunted, "1.00 s")


def test_beating_a_ghost_is_not_called_a_record(mazerace, launch, levels, monkeypatch):
    mazerace("play", "--headless", levels / "a.txt", "--bot", "human", "--record", levels / "a.replay")
    game, shown = launch(), []
    monkeypatch.setattr(result, "write_facts", lambda canvas, facts, room: shown.extend(facts) or 0)
    Playlist(game.app, [ghost_entry("a", load_replay(levels / "a.replay"))]).play_next()
    win(game)
    game.wait()
    assert "Ghost, beaten!" in dict(shown)
    assert "New record!" not in dict(shown).values()


@pytest.mark.parametrize(
    ("header", "setup", "saved"),
    [
        ("", RaceSetup(placed=[(2, 3)]), False),
        ("blocks: 1", RaceSetup(placed=[(2, 3)]), True),
        ("speed: 2", RaceSetup(walker="random"), False),
    ],
)
def test_a_win_under_other_rules_than_the_levels_saves_no_medal(game, tmp_path, header, setup, saved):
    (path := tmp_path / "a.txt").write_text(f"{header}\n\n{maze(5)}")
    Playlist(game.app, [file_entry(path)], setup).play_next()
    win(game)
    assert bool(game.app.profile.records.levels) == saved
