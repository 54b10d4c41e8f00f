"""The real loop with no window and no waiting, driven by a script of key presses."""

from collections import deque
from io import BytesIO
from math import inf
from pathlib import Path

import pygame

from game.race.rules.clock import to_ticks
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import with_signature
from game.storage.keys_file import KeyStroke
from game.ui.app import FRAME_SECONDS, App
from game.ui.playlist import Playlist
from game.ui.screens.race import RaceScreen


def drive(app: App, playlist: Playlist, strokes: list[KeyStroke], limit: float | None) -> None:
    """Play from the signal until the result is showing, `limit` seconds have passed, or nothing more can happen."""
    assert playlist.heat
    has_blocks = any(playlist.heat.race.placing)
    strokes = [stroke for stroke in strokes if has_blocks or not stroke.lifts]
    waiting, last_tick, frame_ticks = deque(strokes), inf if limit is None else to_ticks(limit), to_ticks(FRAME_SECONDS)

    def post_until(seconds: float) -> None:
        while waiting and waiting[0].seconds <= seconds:
            _, down, scancode, _ = waiting.popleft()
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode))

    post_until(-1e-9)
    app.frame(0)
    playlist.heat.skip_to_signal()
    tick = 0
    while app.screens and tick < last_tick and _is_live(app, playlist, bool(waiting)):
        if app.top is not playlist.screen:  # Paused: go straight to the next key, which may be hours away.
            tick = max(tick, int(waiting[0].seconds / FRAME_SECONDS) * frame_ticks)
            if tick >= last_tick:
                return
        post_until(tick / frame_ticks * FRAME_SECONDS + 1e-9)
        app.frame()
        tick += frame_ticks


def save_screenshot(app: App, path: Path, maker: str) -> None:
    picture = BytesIO()
    pygame.image.save(app.window.surface, picture, "screenshot.png")
    write_bytes(path, with_signature(picture.getvalue(), maker), rescue=True)


def _is_live(app: App, playlist: Playlist, keys_to_come: bool) -> bool:
    paused = app.top is not playlist.screen
    return isinstance(playlist.screen, RaceScreen) and (keys_to_come or not paused)
