"""Putting a run down, winning one, and what a win opens."""

import json
import shutil
from pathlib import Path

import pytest

from game.modes.arcade.heats import LAST_STEP
from game.modes.arcade.run import Run
from game.race.course.difficulty import DIFFICULTIES
from game.race.rules.perks import PERK_BITS
from game.race.solver.detours_by_tile import ranked_tiles
from game.storage.saves.profile import Profile
from game.storage.saves.records import SCORING, Records, Score
from game.ui.directors.arcade import ArcadeDirector
from game.ui.draw.board import center_of
from game.ui.screens.game_over import GameOverScreen
from game.ui.screens.perks import PerkScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.victory import VictoryScreen

SAVES = Path(__file__).parents[1] / "fixtures" / "saves"
LESSONS = {"block", "lift", "call", "twins", "left-hand", "tremaux", "mud", "key", "fog", "plate", "ice", "island"}


def after_one_win(launch):
    game = launch()
    game.choose("Arcade")
    game.win()
    game.next_heat()
    return game, game.screen.director.run


def take_up(game):
    game.choose("Arcade")
    game.choose("Go on")
    game.wait_for(RaceScreen)
    return game.screen.director.run


def test_a_run_that_is_put_down_between_heats_is_taken_up_as_it_was(launch):
    game, run = after_one_win(launch)
    maze = game.screen.heat.course.maze
    game = launch()
    assert take_up(game) == run
    assert game.screen.heat.course.maze == maze
    game.win()
    game.next_heat()
    assert len(launch().app.profile.records.scores) == 1, "it is still the same run in the top ten"


def test_leaving_in_the_middle_of_a_heat_loses_it(launch):
    game, _ = after_one_win(launch)
    game.set_blocks([])
    game.tap("left")
    game.wait(0.2)
    run = take_up(launch())
    assert (run.step, run.lives) == (3, 2)


def test_a_new_run_asks_before_it_takes_the_place_of_one_that_is_waiting(launch):
    after_one_win(launch)
    game = launch()
    game.choose("Arcade")
    game.choose("New run")
    game.choose("Keep it")
    assert "Go on" in game.labels


@pytest.mark.parametrize(("difficulty", "tiers_open"), [("easy", 0), ("normal", 1)])
def test_beating_the_warden_wins_the_run_and_opens_a_tier_and_a_runner(launch, difficulty, tiers_open):
    game = launch()
    run = Run(1, difficulty, set(LESSONS), step=LAST_STEP, buys_perks=False, tally={"wins": 19})
    game.app.push(ArcadeDirector(game.app, run).screen)
    game.win()
    game.wait_for(VictoryScreen)
    game.wait(1.1)
    game.tap("return")
    assert isinstance(game.screen, GameOverScreen)
    profile = launch().app.profile
    assert (profile.records.tiers_open, profile.records.runners) == (tiers_open, {"tortoise"})
    assert profile.records.scores[0].won
    assert not profile.saved_run.in_hand


@pytest.mark.parametrize(("step", "then"), [(1, PerkScreen), (LAST_STEP, VictoryScreen)])
def test_a_win_is_counted_up_before_a_perk_or_the_victory_covers_it(game, step, then):
    run = Run(1, "easy", set(LESSONS), step=step, streak=12, meter=899, buys_perks=then is PerkScreen)
    game.app.push(screen := ArcadeDirector(game.app, run).screen)
    game.win()
    game.wait_until(lambda: isinstance(game.screen, then))
    assert screen.director.cards(screen.heat, screen.stage)[0].big == f"{run.score:,}"


def test_a_win_that_fills_the_meter_twice_offers_two_perks(game):
    run = Run(1, "easy", set(LESSONS), meter=900 + 2500 - 1)
    game.app.push(ArcadeDirector(game.app, run).screen)
    game.win()
    game.next_heat()
    assert (run.step, len(set(run.perks))) == (2, 2)


@pytest.mark.parametrize("left", [0, 1, 2])
def test_a_long_run_is_offered_the_perks_that_are_left(game, left):
    run = Run(1, "easy", set(LESSONS), meter=899, perks=list(PERK_BITS)[left:])
    game.app.push(ArcadeDirector(game.app, run).screen)
    game.win()
    game.next_heat()
    assert (run.step, len(PERK_BITS) - len(run.perks)) == (2, max(0, left - 1))


def test_a_run_of_thousands_of_heats_is_still_kept(launch):
    game, run = launch(), Run(1, "easy", set(LESSONS), step=5003, score=2 * 10**9, buys_perks=False)
    game.app.push(ArcadeDirector(game.app, run).screen)
    game.win()
    game.next_heat()
    assert (take_up(launch()), run.step) == (run, 5004)


@pytest.mark.parametrize(("left", "label"), [(1, "Next perk"), (0, "Every perk")])
def test_the_meter_promises_a_perk_only_while_one_is_left(game, drawn, left, label):
    game.app.push(ArcadeDirector(game.app, Run(1, "easy", set(LESSONS), perks=list(PERK_BITS)[left:])).screen)
    game.tap("left")
    game.wait(1)
    assert {label, "0%" if left else "100%"} <= set(drawn)


def test_moving_a_block_costs_planning_time_above_easy(game):
    for difficulty, cost in ("easy", 0), ("normal", 2):
        game.app.push(ArcadeDirector(game.app, Run(1, difficulty, set(LESSONS), step=2)).screen)
        heat, stage = game.screen.heat, game.screen.stage
        game.wait(0.25)
        for tile, _ in ranked_tiles(heat.course, most=2):
            before = heat.plan_seconds_left
            game.click(stage.on_canvas(center_of(tile)))
            game.wait()
        assert before - heat.plan_seconds_left == pytest.approx(cost, abs=0.1)


def test_a_saved_run_of_format_1_opens(tmp_path):
    shutil.copy(SAVES / "run-format-1.json", tmp_path / "run.json")
    run = Profile(tmp_path).saved_run.in_hand.run
    assert (run.step, run.lives, run.perks, run.runner, run.tier, run.score) == (9, 1, ["latch"], "mole", 2, 4210)


@pytest.mark.parametrize(
    "damage",
    [
        {"perks": ["wings"]},
        {"runner": "cat"},
        {"step": 0},
        {"step": 10**12},
        {"tier": 99},
        {"difficulty": ""},
        {"seed": -1},
        {"lost": 9},
    ],
)
def test_a_saved_run_that_could_not_have_been_played_is_set_aside(tmp_path, damage):
    saved = json.loads((SAVES / "run-format-1.json").read_text())
    saved["in_hand"]["run"] |= damage
    (tmp_path / "run.json").write_text(json.dumps(saved))
    profile = Profile(tmp_path)
    assert not profile.saved_run.in_hand
    assert "damaged" in profile.notices[0]


def test_every_top_ten_of_the_last_scoring_is_kept_beside_the_new_ones():
    records = Records()
    for scoring in 2, SCORING:
        for difficulty in DIFFICULTIES:
            for rank in range(10):
                records.add_score(Score(f"{scoring}{difficulty}{rank}", "", rank, 1, difficulty, 0, "", scoring))
    assert len(records.scores) == 80
