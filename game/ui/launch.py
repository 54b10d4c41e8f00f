"""Opening and closing the game, for the commands that draw."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

import pygame

from game.storage.files.zips import is_zip
from game.storage.level_files import is_folder
from game.storage.saves.profile import Profile, profile_folder
from game.storage.saves.replay_files import holds_replay
from game.system.background import Background
from game.ui.app import App
from game.ui.art.sprite_sheets import load_sheets
from game.ui.playlist import file_entry, play_pack
from game.ui.screen import Screen

# Python's thread switch interval, in seconds. A frame waits this long several times while a save or a search runs.
_LONGEST_WAIT_FOR_A_THREAD = 0.0002
_LATE_IMPORTS = (
    "numpy.ma",  # NumPy would import this in the middle of a frame, at the first call of `unique`.
    "filelock",
    *(f"game.ui.menus.{name}" for name in ("custom", "how_to_play", "replays")),
)


def start_app(*, headless: bool = False) -> App:
    sys.setswitchinterval(_LONGEST_WAIT_FOR_A_THREAD)
    profile = Profile(None if headless else profile_folder(), Background(inline=headless))
    app = App(profile, _open_dropped, headless=headless)
    if not headless:
        app.after_first_frame.append(partial(app.background.start, _warm_up))
    return app


@contextmanager
def opened(*, headless: bool = False) -> Iterator[App]:
    try:
        with closing(start_app(headless=headless)) as app:
            yield app
    finally:
        pygame.quit()


def run_screen(make_screen: Callable[[App], Screen]) -> None:
    with opened() as app:
        app.push(make_screen(app))
        app.run()


def _warm_up() -> None:
    """Load the sprites and modules that start-up skipped, so that no later frame waits for them."""
    load_sheets()
    for module in _LATE_IMPORTS:
        import_module(module)


def _open_dropped(app: App, paths: list[Path]) -> None:
    """A folder or a zip opens in the browser. Levels that are dropped together play as a pack."""
    from game.ui.menus.custom import CustomScreen
    from game.ui.menus.replays import offer_replay

    app.top.on_interrupted()
    if is_folder(paths[0]) or is_zip(paths[0]):
        app.push(CustomScreen(app, paths[0]))
    elif holds_replay(paths[0]):
        offer_replay(app, paths[0])
    else:
        play_pack(app, list(map(file_entry, paths)))
