"""The selected item of a list, moved by keyboard, gamepad or mouse."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect
from pygame.event import Event

from game.language import tr
from game.ui.audio import Audio
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.input.events import pointed_at

UP_AND_DOWN = {Button.UP: -1, Button.DOWN: 1}
LEFT_AND_RIGHT = {Button.LEFT: -1, Button.RIGHT: 1}


class ListCursor:
    def __init__(self, audio: Audio, length: Callable[[], int], index: int = 0, *, wraps: bool = True) -> None:
        """`length` is called at each move, since the list may change.

        Unless it `wraps`, the cursor stops at the ends.
        """
        self._audio, self._length, self._wraps = audio, length, wraps
        self.index = index

    def action(self, steps: Mapping[Button, int] = UP_AND_DOWN, label: str = tr("Move")) -> Action:
        return Action(label, {button: partial(self.move, by) for button, by in steps.items()})

    def move(self, by: int) -> None:
        if by:
            self.put_at(self.index + by)
            self._audio.play("menu-move")

    def put_at(self, index: int) -> None:
        """Move without a sound."""
        length = max(self._length(), 1)
        self.index = index % length if self._wraps else max(0, min(index, length - 1))

    def follow_mouse(self, event: Event, areas: Sequence[Rect], first: int = 0) -> bool:
        """Move to the item under the mouse, and return whether there is one. `areas[0]` belongs to item `first`."""
        if (under := pointed_at(event, areas)) is not None:
            self.move(first + under - self.index)
        return under is not None
