"""A thousand races that release 1.0.0 recorded, with dead mazes, head starts, mud, keys, fog and circling rivals."""

import json
import lzma
import zlib
from pathlib import Path

import msgspec

from game.env import MazeRaceEnv
from game.formats import parse
from game.race.make_course import make_course
from game.race.race import Race
from game.race.replay import ReplayOutcome
from game.storage.saves.replay_files import load_replay, save_replay
from game.storage.saves.stored_commands import StoredSpan, restore_script

FIXTURE = Path(__file__).parents[1] / "fixtures" / "saves" / "races-of-rules-1.json.xz"
RECORDED = json.loads(lzma.decompress(FIXTURE.read_bytes()))


def has_more_time_to_judge(race, recorded):
    """The one change of rules: outside a replay, a dead level is now paced from the robot's walk."""
    ending, tick, *_ = recorded["end"]
    return ending == "no-call" and race.course.deadline > tick


def test_replays_end_as_they_did_and_again_once_saved_in_the_new_format(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    for recorded in RECORDED["replays"]:
        (tmp_path / "race").write_text(json.dumps(recorded))
        for _ in range(2):
            replay = load_replay(tmp_path / "race")
            result, *figures = ReplayOutcome.of(replay.rerun())
            assert [result.ending, *figures] == [recorded["race"][key] for key in ("ending", "tick", "steps", "gems")]
            save_replay(tmp_path / "race", replay)


def test_ghosts_end_as_they_did():
    for recorded in RECORDED["ghosts"]:
        race = Race(make_course(parse(recorded["level"].encode(), "ghost"), recorded["difficulty"]))
        race.run(restore_script(msgspec.convert(recorded["ghost"], list[StoredSpan])))
        result, *figures = ReplayOutcome.of(race)
        assert [result.ending, *figures] == recorded["end"] or has_more_time_to_judge(race, recorded)


def test_episodes_give_the_observations_and_rewards_that_they_did():
    for recorded in RECORDED["episodes"]:
        level = [parse(recorded["level"].encode(), "episode")] if recorded["level"] else []
        env = MazeRaceEnv(*level, difficulty=recorded["difficulty"], walker=recorded["walker"])
        first, _ = [env.reset(seed=recorded["seed"]), *(env.reset() for _ in range(recorded["resets"]))][-1]
        observations, rewards, _, _, infos = zip(*map(env.step, map(int, recorded["actions"])), strict=True)
        if env.race.course.dead:
            assert infos[-1].get("ending") == recorded["end"][0] or has_more_time_to_judge(env.race, recorded)
            continue
        assert [infos[-1]["ending"], env.race.tick, round(sum(rewards), 6)] == recorded["end"]
        assert zlib.crc32(b"".join(map(bytes, (first, *observations)))) == recorded["observations"], recorded
