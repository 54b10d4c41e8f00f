"""What the player can do next from a level: retry it, go to the next, or read its file another way."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.language import tr
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button


class Navigation(NamedTuple):
    """The callbacks shared by a level's race screen, result screen and error screen."""

    retry: Callback
    next: Callback | None = None
    poll: Callable[[float], object] = lambda seconds: None
    """Called on each frame, to notice that the level's file has been saved."""
    reread: Callback | None = None
    """Asks the player how to read the level's file. None unless its meaning was guessed."""
    watch_solution: Callback | None = None
    """None until the player has earned a puzzle's hint."""

    def actions(self) -> list[Action]:
        onward = [Action(tr("Next"), {Button.NEXT: self.next})] if self.next else []
        reread = [Action(tr("Reread"), {pygame.KSCAN_F2: self.reread})] if self.reread else []
        return [Action(tr("Retry"), {Button.RETRY: self.retry}), *onward, *reread]
