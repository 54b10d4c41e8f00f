"""What the reading screen needs of a file's original, whether that is a text or a picture."""

from collections.abc import Callable
from typing import Protocol

from pygame import Rect, Surface
from pygame.event import Event

from game.formats import ReadOptions
from game.formats.reader import ReaderFindings
from game.ui.input.actions import Action
from game.ui.widgets.menu import Item

Reread = Callable[[ReadOptions], object]
"""Reads the file again with these options."""


class OriginalTools(Protocol):
    """Shows the file as it is, and lets the player say which part of it is the maze."""

    area: Rect
    label: str
    """Of the menu item that leads to `items`."""
    advice: str

    @property
    def size(self) -> tuple[int, int]:
        """Of the whole original, in any unit. The screen is laid out to suit its shape."""

    def follow(self, options: ReadOptions, findings: ReaderFindings) -> None:
        """Take up a reading that has succeeded."""

    def items(self) -> list[Item]: ...

    def actions(self) -> list[Action]:
        """Empty unless the tools have taken the keys from the menu."""

    def on_event(self, event: Event) -> bool: ...

    def draw(self, canvas: Surface) -> None: ...
