"""Replay files. Each holds its level and any user's walker's routes, so it needs no other file and runs no code."""

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Generic, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from game.errors import InputError
from game.formats import parse, to_text
from game.kernels.kernel import Engine, interpreted
from game.language import tr
from game.maze.grid import Maze, spell, unspell
from game.maze.level import Level
from game.maze.tiles import EXIT, WALL
from game.race.course.course import Course
from game.race.course.level_faults import Inspection
from game.race.course.rivals import Recording, Rival
from game.race.live_race import Result
from game.race.make_course import could_be_paced, inspect_level, pace_of, par_through_breach
from game.race.plan.where_blocks_may_stand import check_blocks
from game.race.replay import Replay, ReplayOutcome
from game.race.rules.clock import route_ticks
from game.race.rules.pace import Pace, finishing_at, time_allowed
from game.race.rules.state import Ending
from game.storage.files.atomic_write import write_bytes
from game.storage.files.capped_read import read_at_most
from game.storage.files.safe_names import free_name
from game.storage.files.versioned_json import Versioned, decode_json
from game.storage.saves.stored_commands import (
    Count,
    Headings,
    StoredBlocks,
    StoredPace,
    StoredSpan,
    restore_script,
    store_script,
)

FORMAT = 2
SUFFIX = ".replay"
_MOST_MEGABYTES = 128


class _Rival(Struct):
    name: str
    routes: Annotated[list[Headings], Meta(min_length=1)] | None
    """None for a built-in walker."""


class _Race(Struct):
    rules: int
    level: str
    seed: Annotated[int, Meta(ge=0)]
    pace: StoredPace
    rivals: Annotated[list[_Rival], Meta(min_length=1, max_length=2)]
    blocks: StoredBlocks
    commands: list[StoredSpan]
    ending: Ending | None
    won: bool
    tick: Count
    steps: Count
    gems: Count


class _RaceOfFormat1(Struct):
    rules: int
    level: str
    multiple: Annotated[float, Meta(ge=1, le=1000)]
    rival: str
    rival_route: Headings
    rival_verdict: str
    rival_turn_sum: int
    commands: list[tuple[int, str, str, bool]]
    ending: Ending | None
    won: bool
    tick: Count
    steps: Count
    gems: Count


_Body = TypeVar("_Body", _Race, _RaceOfFormat1)


class _File(Versioned, Generic[_Body]):
    sha256: str
    race: _Body


def save_replay(path: Path, replay: Replay, objection: str = "") -> None:
    course, (result, tick, steps, gems) = replay.course, replay.outcome
    race = _Race(
        rules=replay.rules,
        level=to_text(course.level),
        seed=course.seed,
        pace=course.pace,
        rivals=[
            _Rival(name, list(map(spell, walker.routes)) if isinstance(walker, Recording) else None)
            for name, walker, _, _ in course.rivals
        ],
        blocks=list(replay.blocks),
        commands=store_script(replay.script),
        ending=result.ending if result else None,
        won=bool(result and result.winners),
        tick=tick,
        steps=steps,
        gems=gems,
    )
    data = msgspec.json.encode(_File(_checksum(race), race, format=FORMAT)) + b"\n"
    write_bytes(path, data, rescue=True, objection=objection)


def keep_replay(folder: Path, title: str, replay: Replay) -> Path:
    """Save a replay in `folder` under an unused name made from `title`, which may be a file's name."""
    folder.mkdir(parents=True, exist_ok=True)
    save_replay(path := folder / free_name(folder, re.sub(r"\.[a-z]+$", "", title.lower()), SUFFIX), replay)
    return path


def holds_replay(path: Path) -> bool:
    """Whether a file is a replay, by its suffix or else by its first bytes, since `--record` takes any name."""
    with suppress(OSError):
        if path.suffix.lower() != SUFFIX and path.is_file():
            with path.open("rb") as stream:
                return b'"sha256"' in (head := stream.read(300)) and b'"race"' in head
    return path.suffix.lower() == SUFFIX


def load_replay(path: Path, engine: Engine = interpreted) -> Replay:
    data = read_at_most(path, _MOST_MEGABYTES, tr("a replay"))
    try:
        if (found := decode_json(data, Versioned).format) > FORMAT:
            raise InputError(
                tr(
                    "{path}: a replay of format {found}, from a newer Maze Race; upgrade to open it",
                    path=path,
                    found=found,
                )
            )
        stored: _Race | _RaceOfFormat1
        stored = _checked(path, data, _File[_Race]) if found == FORMAT else _checked(path, data, _File[_RaceOfFormat1])
        level = parse(stored.level.encode(), tr("the level in {path}", path=path))
        inspection = inspect_level(level, engine)
        race = stored if isinstance(stored, _Race) else _migrated(stored, level, inspection, engine)
    except msgspec.DecodeError as error:
        raise InputError(
            tr("{path}: not a whole replay ({error}); `play --record FILE` makes one", path=path, error=error)
        ) from error
    try:
        course = _course(race, level, inspection, engine)
        check_blocks(course, race.blocks)
    except InputError as error:
        raise InputError(tr("{path}: the replay is damaged: {error}", path=path, error=error)) from None
    result = Result(race.ending, race.tick, (0,) if race.won else ()) if race.ending else None
    outcome = ReplayOutcome(result, race.tick, race.steps, race.gems)
    return Replay(course, restore_script(race.commands), outcome, race.blocks, race.rules)


def _checked(path: Path, data: bytes, kind: type[_File[_Body]]) -> _Body:
    file = decode_json(data, kind)
    if file.sha256 != _checksum(file.race):
        raise InputError(
            tr("{path}: the replay has been edited or damaged since it was recorded; use the original", path=path)
        )
    return file.race


def _checksum(race: _Race | _RaceOfFormat1) -> str:
    """A hash of the values rather than the file's bytes, so that new line ends or indentation do no harm."""
    return sha256(
        json.dumps(msgspec.to_builtins(list(msgspec.structs.astuple(race)), enc_hook=list)).encode()
    ).hexdigest()


def _course(race: _Race, level: Level, inspection: Inspection, engine: Engine) -> Course:
    if inspection.fault and inspection.fault.fatal:
        raise InputError(inspection.fault.cause)
    rivals = [
        _recorded(level.maze, rival.name, rival.routes)
        if rival.routes
        else Rival.of(level.maze, rival.name, race.seed, engine)
        for rival in race.rivals
    ]
    course = Course(level, inspection.best, inspection.every_gem, rivals, Pace(*race.pace), race.seed, engine=engine)
    if not could_be_paced(course):
        raise InputError(tr("no robot has that pace"))
    return course


def _recorded(maze: Maze, name: str, spelled: list[str]) -> Rival:
    routes = list(map(unspell, spelled))
    tiles = np.frombuffer(maze.cells, np.uint8).take(maze.cells_along(routes[0]), mode="clip")
    if WALL in tiles:
        raise InputError(tr("the rival's route does not fit the level"))
    return Rival(name, Recording(routes), routes[0], bool(tiles[-1] == EXIT))


def _migrated(old: _RaceOfFormat1, level: Level, inspection: Inspection, engine: Engine) -> _Race:
    """Convert a race of format 1, which stored every rival's route, and its time as a multiple of par."""
    maze, best, rival = level.maze, inspection.best, _recorded(level.maze, old.rival, [old.rival_route])
    deadline = time_allowed(best.ticks if best else par_through_breach(maze, engine), old.multiple)
    pace = pace_of(level, [rival], deadline) if best else finishing_at(deadline, route_ticks(maze, rival.route))
    # Format 1 stored only one lap of a rival that circles, so the level's own walker is run in place of the route.
    circles = best and not rival.escapes and old.rival == level.rival and old.rival != "random"
    rivals = [_Rival(old.rival, None if circles else [old.rival_route])]
    commands = msgspec.convert(old.commands, list[StoredSpan])
    return _Race(
        old.rules, old.level, 0, pace, rivals, [], commands, old.ending, old.won, old.tick, old.steps, old.gems
    )
