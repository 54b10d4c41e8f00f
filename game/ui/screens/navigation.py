"""The ways on from a level: again, or to the next."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.language import tr
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button


class Navigation(NamedTuple):
    """Where a race, its result or a level that will not load can lead."""

    retry: Callback
    next: Callback | None = None
    poll: Callable[[float], object] = lambda seconds: None
    """Called on each frame, to notice that the level's file has been saved."""
    reread: Callback | None = None
    """Asks how the level's file is to be read. None unless it was guessed at."""

    def actions(self) -> list[Action]:
        onward = [Action(tr("Next"), {Button.NEXT: self.next})] if self.next else []
        reread = [Action(tr("Reread"), {pygame.KSCAN_F2: self.reread})] if self.reread else []
        return [Action(tr("Retry"), {Button.RETRY: self.retry}), *onward, *reread]
