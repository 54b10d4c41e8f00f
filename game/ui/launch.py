"""Opening and closing the game, for the commands that draw."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pygame

from game.storage.documents import home
from game.storage.profile import Profile
from game.ui.app import App
from game.ui.screen import Screen


@contextmanager
def opened(*, headless: bool = False) -> Iterator[App]:
    try:
        with closing(App(Profile(None if headless else home()), headless=headless)) as app:
            yield app
    finally:
        pygame.quit()


def run_screen(make_screen: Callable[[App], Screen]) -> None:
    with opened() as app:
        app.push(make_screen(app))
        app.run()
