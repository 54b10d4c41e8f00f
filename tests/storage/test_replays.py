import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.maze.grid import WEST
from game.modes.rounds import Round
from game.race.make_course import make_course
from game.race.race import Race
from game.race.replay import Replay
from game.race.rules.command import NOTHING, Command
from game.race.rules.pace import Pace, finishing_at
from game.storage.saves.replay_files import load_replay, save_replay
from game.ui.play.heat import Heat
from game.ui.play.pilots import BotPilot
from tests.race.tracks import furnished, level

FIXTURE = Path(__file__).parents[1] / "fixtures" / "saves" / "format-1.replay"


def test_a_thousand_recorded_races_replay_to_the_same_tick(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    winners = set()
    for seed in range(1000):
        heat = Heat(Round(make_course(furnished(seed, keys=seed % 2), "hard"), "", 0), [BotPilot("human", seed)])
        heat.advance(heat.course.deadline)
        save_replay(tmp_path / "race", heat.recording())
        rerun = load_replay(tmp_path / "race").rerun()
        assert (rerun.result, rerun.paths) == (heat.race.result, heat.race.paths)
        winners.add(rerun.result.winner)
    assert winners == {"player", "walker"}


@pytest.mark.parametrize("cut_short", [(), ("--seconds", 0.5)])
def test_verify_prints_what_play_did(mazerace, tmp_path, cut_short):
    played = mazerace("play", "--headless", "--bot", "human", "--record", tmp_path / "r", "--json", *cut_short).json
    assert mazerace("replay", tmp_path / "r", "--verify", "--json").json == played


def test_a_replay_of_format_1_opens(mazerace):
    result = mazerace("replay", FIXTURE, "--verify", "--json").json
    assert (result["winner"], result["ticks"], result["player_steps"]) == ("player", 803, 28)


def test_reindenting_does_no_harm(mazerace, tmp_path):
    text = json.dumps(json.loads(FIXTURE.read_bytes()), indent=2)
    (tmp_path / "r").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert mazerace("replay", tmp_path / "r", "--verify").status == 0


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: data[: len(data) // 2], "not a whole replay"),
        (lambda data: b"", "not a whole replay"),
        (lambda data: b'{"x":' + b"[" * 100_000, "not a whole replay"),
        (lambda data: data.replace(b'"gems":', b'"gems":1'), "edited"),
        (lambda data: data.replace(b'"format":1', b'"format":3'), "newer"),
    ],
)
def test_a_damaged_replay_is_refused(mazerace, tmp_path, damage, complaint):
    (tmp_path / "r").write_bytes(damage(FIXTURE.read_bytes()))
    ran = mazerace("replay", tmp_path / "r", "--verify")
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


def test_drift_is_reported_with_status_1(mazerace, tmp_path):
    replay = load_replay(FIXTURE)
    save_replay(tmp_path / "r", replace(replay, outcome=replay.outcome._replace(tick=1), rules=0))
    ran = mazerace("replay", tmp_path / "r", "--verify")
    assert ran.status == 1
    assert "drifted" in ran.err


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 2000), st.binary(max_size=3), st.integers(0, 3))
def test_any_edit_is_harmless_or_refused(mazerace, tmp_path, at, added, removed):
    data = FIXTURE.read_bytes()
    (tmp_path / "r").write_bytes(data[:at] + added + data[at + removed :])
    ran = mazerace("replay", tmp_path / "r", "--verify")
    assert ran.status == 2 or ran.out == mazerace("replay", FIXTURE, "--verify").out


def test_leaning_on_a_wall_for_years_reruns_at_once():
    course = make_course(furnished(1))
    course = replace(course, pace=finishing_at(1 << 40, course.pace.distance))
    west = Command(held=(WEST,), pressed=(WEST,))
    race = replace(load_replay(FIXTURE), course=course, script=[(west, 1 << 40)]).rerun()
    assert (race.result.ending, race.tick, race.players[0].steps) == ("outrun", 1 << 40, 0)


ISLAND = "#######", "S.....#", "#..#..#", "#.#E..#", "#.....#", "#######"


@pytest.mark.parametrize("header", ["speed: 60\npace: 100", "speed: 0.1\npace: 100", "pace: 1"])
@pytest.mark.parametrize("rows", [ISLAND, ("SE",), ("S#E",), ("S..~E",)])
def test_any_pace_that_a_level_can_ask_for_is_replayed(tmp_path, header, rows):
    course = make_course(level(*rows, header=f"rival: right-hand\n{header}"), "easy")
    save_replay(tmp_path / "r", Replay.of(Race(course), []))
    assert load_replay(tmp_path / "r").course.pace == course.pace


@pytest.mark.parametrize("pace", [Pace(1, 1, 0, 1 << 40), Pace(1, 1, 1 << 40, 1), Pace(1 << 40, 1, 0, 1)])
def test_a_pace_at_which_a_robot_would_circle_for_years_is_refused(mazerace, tmp_path, pace):
    race = Race(make_course(level(*ISLAND, header="rival: right-hand")))
    replay = Replay.of(race, [(NOTHING, 1 << 40)])
    save_replay(tmp_path / "r", replace(replay, course=replace(replay.course, pace=pace)))
    ran = mazerace("replay", tmp_path / "r", "--verify")
    assert (ran.status, "no robot has that pace" in ran.err) == (2, True)
