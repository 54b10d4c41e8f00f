"""Replay files. One holds the level and the rival's route, so it needs no other file and runs no code."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from game.errors import InputError
from game.formats import parse, to_text
from game.maze.grid import EXIT, WALL, Maze, spell, unspell
from game.maze.walkers import Walk
from game.race.course import Course
from game.race.par import best_run
from game.race.replay import Outcome, Replay
from game.race.rules import Ending, Result
from game.storage.atomic import write_bytes
from game.storage.json_file import Versioned, decode_json
from game.storage.limited import read_at_most
from game.storage.scripts import Count, Headings, StoredScript, restore_script, store_script

FORMAT = 1
_MOST_MEGABYTES = 128


class _Race(Struct):
    rules: int
    level: str
    multiple: Annotated[float, Meta(ge=1, le=1000)]
    rival: str
    rival_route: Headings
    rival_verdict: str
    rival_turn_sum: int
    commands: StoredScript
    ending: Ending | None
    won: bool
    tick: Count
    steps: Count
    gems: Count


class _File(Versioned):
    sha256: str
    race: _Race


def save_replay(path: Path, replay: Replay) -> None:
    course, outcome = replay.course, replay.outcome
    race = _Race(
        rules=replay.rules,
        level=to_text(course.level),
        multiple=course.multiple,
        rival=course.rival.name,
        rival_route=spell(course.rival.walk.route),
        rival_verdict=course.rival.walk.verdict,
        rival_turn_sum=course.rival.walk.turn_sum,
        commands=store_script(replay.script),
        ending=outcome.result.ending if outcome.result else None,
        won=bool(outcome.result and outcome.result.winners),
        tick=outcome.tick,
        steps=outcome.steps,
        gems=outcome.gems,
    )
    write_bytes(path, msgspec.json.encode(_File(_checksum(race), race, format=FORMAT)) + b"\n", rescue=True)


def load_replay(path: Path) -> Replay:
    race = _read(path)
    level = parse(race.level.encode(), f"the level in {path}")
    route = unspell(race.rival_route)
    if not _is_walkable(level.maze, route, to_exit=race.rival_verdict == "escaped"):
        raise InputError(f"{path}: the rival's route does not fit the level, so the replay is damaged")
    rival_walk = Walk(race.rival_verdict, route, race.rival_turn_sum)
    course = Course(level, best_run(level.maze), race.multiple, race.rival, rival_walk)
    result = Result(race.ending, race.tick, (0,) if race.won else ()) if race.ending else None
    return Replay(course, restore_script(race.commands), Outcome(result, race.tick, race.steps, race.gems), race.rules)


def _read(path: Path) -> _Race:
    data = read_at_most(path, _MOST_MEGABYTES, "a replay")
    try:
        if (found := decode_json(data, Versioned).format) > FORMAT:
            raise InputError(f"{path}: a replay of format {found}, from a newer Maze Race; upgrade to open it")
        file = decode_json(data, _File)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: not a whole replay ({error}); `play --record FILE` makes one") from error
    if file.sha256 != _checksum(file.race):
        raise InputError(f"{path}: the replay has been edited or damaged since it was recorded; use the original")
    return file.race


def _checksum(race: _Race) -> str:
    """Of the values, not the file's bytes, so that new line ends or indentation do no harm."""
    return sha256(json.dumps(msgspec.structs.astuple(race)).encode()).hexdigest()


def _is_walkable(maze: Maze, route: bytes, *, to_exit: bool) -> bool:
    tiles = np.frombuffer(maze.cells, np.uint8).take(maze.cells_along(route), mode="clip")
    return WALL not in tiles and (tiles[-1] == EXIT) == to_exit
