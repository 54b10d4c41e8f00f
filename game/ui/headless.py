"""The real loop with no window and no waiting, driven by a script of key presses."""

import re
from collections import deque
from io import BytesIO
from math import inf
from pathlib import Path
from typing import NamedTuple

import pygame
import webencodings

from game.errors import InputError
from game.race.clock import to_ticks
from game.storage.atomic import write_bytes
from game.storage.limited import read_at_most
from game.ui.app import FRAME_SECONDS, App
from game.ui.buttons import scancodes
from game.ui.playlist import Playlist
from game.ui.screens.level import LevelScreen

_MOST_MEGABYTES = 16
_STROKE = re.compile(r"([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+)(?:e-\d+)?)\s+(down|up)\s+(\w+)", re.IGNORECASE)
_ALIASES = {"ENTER": "RETURN", "ESC": "ESCAPE", "CALL": "SPACE"}


class Stroke(NamedTuple):
    seconds: float
    down: bool
    scancode: int


def read_keys(path: Path) -> list[Stroke]:
    data = read_at_most(path, _MOST_MEGABYTES, "a keys file")
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeError as error:
        raise InputError(f"{path}: not UTF-8 or UTF-16 text; save it as one of those") from error
    strokes = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (words := line.partition("#")[0].strip()):
            continue
        if not (found := _STROKE.fullmatch(words)):
            raise InputError(f"{path}, line {number}: {words[:60]!r} is not like '0.25 down right' or '0.30 up right'")
        name = found[3].upper()
        if not (scancode := scancodes().get(_ALIASES.get(name, name))):
            raise InputError(f"{path}, line {number}: no key is called {found[3][:60]!r}; try up, left, w or space")
        strokes.append(Stroke(float(found[1]), found[2].lower() == "down", scancode))
    return sorted(strokes, key=lambda stroke: stroke.seconds)


def drive(app: App, playlist: Playlist, strokes: list[Stroke], limit: float | None) -> None:
    """From the signal until the result is showing, `limit` seconds have passed, or nothing more can happen."""
    assert playlist.heat
    waiting, last_tick, frame_ticks = deque(strokes), inf if limit is None else to_ticks(limit), to_ticks(FRAME_SECONDS)

    def post_until(seconds: float) -> None:
        while waiting and waiting[0].seconds <= seconds:
            _, down, scancode = waiting.popleft()
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode))

    post_until(-1e-9)
    app.frame(0)
    playlist.heat.clock = tick = 0
    while app.screens and tick < last_tick and _is_live(app, playlist, bool(waiting)):
        if app.top is not playlist.screen:  # Paused: go straight to the next key, which may be hours away.
            tick = max(tick, int(waiting[0].seconds / FRAME_SECONDS) * frame_ticks)
            if tick >= last_tick:
                return
        post_until(tick / frame_ticks * FRAME_SECONDS + 1e-9)
        app.frame()
        tick += frame_ticks


def save_screenshot(app: App, path: Path) -> None:
    picture = BytesIO()
    pygame.image.save(app.window.surface, picture, "screenshot.png")
    write_bytes(path, picture.getvalue())


def _is_live(app: App, playlist: Playlist, keys_to_come: bool) -> bool:
    paused = app.top is not playlist.screen
    return isinstance(playlist.screen, LevelScreen) and (keys_to_come or not paused)
