"""What is in a folder and what each level looks like, found out beside the frames and only when it is in view."""

import os
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame import Surface

from game.errors import InputError
from game.formats import LevelError, level_files, load
from game.maze.level import Level
from game.storage.records import fingerprint
from game.ui.app import App
from game.ui.art.palette import BAD, DIM
from game.ui.art.tileset import TILE
from game.ui.draw.board import Board
from game.ui.draw.maps import Overview, _flat_picture
from game.ui.draw.stage import theme_of
from game.ui.editor.analysis import Verdict, analyse
from game.ui.editor.errand import errand
from game.ui.editor.files import is_folder
from game.ui.layout import Point

_MOST_BYTES = 5 * 2**20
_MOST_JUDGED_TILES = 100_000
_MOST_ART_TILES = 1000
_KEPT = 64
_UNJUDGED = Verdict("A large maze", "Race it or edit it to learn its verdict.", DIM)


@dataclass(frozen=True)
class Preview:
    """Small enough to keep: it does not hold the maze."""

    verdict: Verdict
    title: str = ""
    author: str = ""
    size: str = ""
    fingerprint: str = ""
    icon: Surface | None = None
    picture: Surface | None = None


def contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """The folders and the level files in `folder`."""
    with os.scandir(folder) as entries:
        inner = [folder / entry.name for entry in entries if not entry.name.startswith(".") and is_folder(entry)]
    return sorted(inner, key=lambda path: path.name.casefold()), level_files(folder)


def miniature(app: App, level: Level, size: Point) -> Surface:
    """In its real tiles if it is small, and otherwise in flat colours."""
    maze, tileset = level.maze, app.tileset(theme_of(level))
    room = min(size[0] / maze.cols, size[1] / maze.rows, TILE)
    if room >= 5 and maze.tiles.size <= _MOST_ART_TILES:
        board = Board(maze, tileset)
        picture = Surface(board.area.size, depth=32)
        board.draw(picture, (0, 0), 0)
        return pygame.transform.smoothscale(picture, (maze.cols * int(room), maze.rows * int(room)))
    stride = 1 if room >= 1 else int(1 / room) + 1 | 1
    return _flat_picture(maze.tiles[::stride, ::stride], tileset, max(1, int(room)))


class Previews:
    def __init__(self, app: App, icon_size: Point, picture_size: Point) -> None:
        self._app, self._sizes = app, (icon_size, picture_size)
        self.known: dict[Path, Preview] = {}
        self._fresh: set[Path] = set()
        self._reading: tuple[Path, Future[tuple[Verdict, Level | None, str]]] | None = None

    def refresh(self) -> None:
        """Read each file again. Until then, what was known of it still shows."""
        self._fresh.clear()
        self._reading = None

    def update(self, wanted: Iterable[Path]) -> bool:
        """Work towards `wanted`, one file at a time. Returns whether one more has become known."""
        if arrived := bool(self._reading and self._reading[1].done()):
            self._take_in()
        if not self._reading and (path := next((path for path in wanted if path not in self._fresh), None)):
            self._reading = path, errand(lambda: _examine(path))
        return arrived

    def _take_in(self) -> None:
        assert self._reading
        (path, reading), self._reading = self._reading, None
        verdict, level, mark = reading.result()
        self.known.pop(path, None)
        self.known[path] = self._pictured(verdict, level, mark) if level else Preview(verdict)
        self._fresh.add(path)
        if len(self.known) > _KEPT:
            oldest = next(iter(self.known))
            del self.known[oldest]
            self._fresh.discard(oldest)

    def _pictured(self, verdict: Verdict, level: Level, mark: str) -> Preview:
        maze, tileset = level.maze, self._app.tileset(theme_of(level))
        icon, picture = (
            Overview(maze, tileset, size, hidden=True).picture if level.fog else miniature(self._app, level, size)
            for size in self._sizes
        )
        return Preview(
            verdict, level.title[:200], level.author[:200], f"{maze.rows} × {maze.cols}", mark, icon, picture
        )


def _examine(path: Path) -> tuple[Verdict, Level | None, str]:
    try:
        if not path.is_file():
            raise InputError("It is no longer there.")
        if (size := path.stat().st_size) > _MOST_BYTES:
            return (
                Verdict("A large file", f"At {size / 2**20:,.0f} MB, it is read only when you open it.", DIM),
                None,
                "",
            )
        level = load(path)
    except LevelError as error:
        where = f"Line {error.line}, column {error.column}: " if error.line else ""
        cause = where + error.cause
        return Verdict("Will not open", f"{cause[:1].upper()}{cause[1:]}.\n{error.remedy}", BAD), None, ""
    except (InputError, OSError) as error:
        return Verdict("Will not open", str(error), BAD), None, ""
    return (
        analyse(level).verdict if level.maze.tiles.size <= _MOST_JUDGED_TILES else _UNJUDGED,
        level,
        fingerprint(level),
    )
