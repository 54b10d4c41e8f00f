"""Previews of a folder's levels, made in the background and only for the rows in view."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from game.errors import InputError
from game.formats import AmbiguousError, LevelError, ReadOptions
from game.language import tr
from game.maze.level import Level
from game.race.make_course import inspect_level
from game.storage.files.zips import on_disk
from game.storage.level_files import file_stamp
from game.storage.saves.file_answers import LevelSource, Readings
from game.storage.saves.records import fingerprint
from game.ui.app import App
from game.ui.art.font import MAX_LINE
from game.ui.art.palette import BAD, DIM
from game.ui.draw.small_maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.layout import Point
from game.ui.level_analysis import Assessment, sentence

_MOST_BYTES = 5 * 2**20
_MOST_JUDGED_TILES = 100_000
_KEPT = 64
_NO_FAULT = Assessment("", "", DIM)
"""This is blank, so that a preview does not give away whether the maze has a way out."""


@dataclass(frozen=True)
class Preview:
    """What the browser shows of a level. It does not hold the maze, so that many can be cached."""

    assessment: Assessment
    title: str = ""
    author: str = ""
    size: str = ""
    fingerprint: str = ""
    icon: Surface | None = None
    picture: Surface | None = None


class Examined(NamedTuple):
    preview: Preview
    level: Level | None = None


class Previews:
    def __init__(self, app: App, icon_size: Point, picture_size: Point, examine: Callable[[Path], Examined]) -> None:
        self._examine = examine
        self._app, self._sizes = app, (icon_size, picture_size)
        self.known: dict[Path, Preview] = {}
        self._asked: set[Path] = set()
        self._reading: tuple[Path, Future[Examined]] | None = None

    def refresh(self) -> None:
        """Mark every file to be read again. The old previews stay on show until then."""
        self._asked.clear()

    def update(self, wanted: Iterable[Path]) -> bool:
        """Preview the `wanted` files, one at a time. Returns whether a new preview has arrived."""
        arrived = False
        if self._reading and self._reading[1].done():
            self._take_in(self._reading[0], *self._reading[1].result())
            self._reading, arrived = None, True
        if not self._reading and (unasked := next((path for path in wanted if path not in self._asked), None)):
            self._asked.add(unasked)
            self._reading = unasked, self._app.background.start(partial(_with_care, self._examine, unasked))
        return arrived

    def _take_in(self, path: Path, preview: Preview, level: Level | None) -> None:
        if level:
            tileset = self._app.tileset(theme_of(level))
            icon, picture = (
                Overview(level.maze, tileset, size, hidden=bool(level.fog)).picture for size in self._sizes
            )
            preview = replace(preview, icon=icon, picture=picture)
        self.known.pop(path, None)
        self.known[path] = preview
        if len(self.known) > _KEPT:
            oldest = next(iter(self.known))
            del self.known[oldest]
            self._asked.discard(oldest)


def _with_care(examine: Callable[[Path], Examined], path: Path) -> Examined:
    try:
        if not (stamp := file_stamp(on_disk(path))):
            raise InputError(tr("It is no longer there."))
        if stamp.size > _MOST_BYTES:
            words = tr("At {size} MB, it is read only when you open it.", size=f"{stamp.size / 2**20:,.0f}")
            return Examined(Preview(Assessment(tr("A large file"), words, DIM)))
        return examine(path)
    except AmbiguousError:
        return Examined(
            Preview(Assessment(tr("Reads in several ways"), tr("Race it, and say how it is to be read."), DIM))
        )
    except (InputError, OSError) as error:
        return Examined(Preview(Assessment(tr("Will not open"), _reason(error), BAD)))


def examine_level(path: Path, readings: Readings) -> Examined:
    level = LevelSource(path, ReadOptions()).load(readings)
    maze = level.maze
    fault = inspect_level(level).fault if maze.tiles.size <= _MOST_JUDGED_TILES else None
    return examined(level, Assessment(fault.headline, sentence(fault.cause), BAD) if fault else _NO_FAULT)


def examined(level: Level, assessment: Assessment) -> Examined:
    maze = level.maze
    title, author = level.title[:MAX_LINE], level.author[:MAX_LINE]
    return Examined(Preview(assessment, title, author, f"{maze.rows} × {maze.cols}", fingerprint(level)), level)


def _reason(error: Exception) -> str:
    if not isinstance(error, LevelError):
        return str(error)
    cause = (
        tr("line {line}, column {column}: {cause}", line=error.line, column=error.column, cause=error.cause)
        if error.line
        else error.cause
    )
    return sentence(cause) + "\n\n" + error.remedy
