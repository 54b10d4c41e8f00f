"""A column of choices, for keyboard, gamepad and mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.ui.art.frames import frame
from game.ui.art.palette import GOLD, TEXT
from game.ui.audio import Audio
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.input.events import is_click
from game.ui.layout import PADDING
from game.ui.widgets.list_cursor import ListCursor
from game.ui.widgets.text import write


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callback | None = None
    value: Callable[[], str] | None = None
    adjust: Callable[[int], object] | None = None
    """Called with -1 or 1 to change the value."""
    about: str = ""
    big: bool = False
    """Whether this is a main choice, which is half as tall again and has letters twice the size."""


class Menu:
    def __init__(self, audio: Audio, items: Sequence[Item], first: Rect, gap: int = 2) -> None:
        """`first` is where the first item goes."""
        self._audio, self.items = audio, items
        heights = [first.height * 3 // 2 if item.big else first.height for item in items]
        tops = accumulate((height + gap for height in heights), initial=first.top)
        self.areas = [Rect(first.x, top, first.width, height) for top, height in zip(tops, heights, strict=False)]
        self.cursor = ListCursor(audio, lambda: len(items))

    @property
    def item(self) -> Item:
        return self.items[self.cursor.index]

    def actions(self) -> list[Action]:
        change = {Button.LEFT: partial(self._adjust, -1), Button.RIGHT: partial(self._adjust, 1)}
        return [
            self.cursor.action(),
            Action(tr("Change") if self.item.adjust else "", dict(change.items())),
            Action("" if self.item.adjust and not self.item.choose else tr("Choose"), {Button.CONFIRM: self._choose}),
            Action("", {Button.CALL: self._choose}),
        ]

    def on_event(self, event: Event) -> bool:
        if not self.cursor.follow_mouse(event, self.areas):
            return False
        clicked = is_click(event)
        if clicked and self.item.adjust and self._value_area().collidepoint(event.pos):
            self._adjust(-1 if event.pos[0] < self._value_area().centerx else 1)
        elif clicked:
            self._choose()
        return True

    def draw(self, canvas: Surface) -> None:
        for item, area in zip(self.items, self.areas, strict=True):
            focused = item is self.item
            canvas.blit(frame("button-focus" if focused else "button", area.size), area)
            color, y = GOLD if focused else TEXT, area.centery
            if not item.value:
                scale = 2 if item.big else 1
                write(canvas, item.label, area.center, color, anchor="center", scale=scale, width=area.width - PADDING)
                continue
            write(canvas, item.label, (area.x + PADDING, y), color, anchor="midleft")
            value = self._value_area(area)
            write(canvas, item.value(), value.center, color, anchor="center", width=value.width - 2 * PADDING)
            if focused and item.adjust:
                write(canvas, "◀", value.midleft, color, anchor="midleft")
                write(canvas, "▶", value.midright, color, anchor="midright")

    def _value_area(self, area: Rect | None = None) -> Rect:
        area = area or self.areas[self.cursor.index]
        return Rect(area.centerx, area.y, area.width // 2 - PADDING, area.height)

    def _adjust(self, by: int) -> None:
        if self.item.adjust:
            self.item.adjust(by)
            self._audio.play("menu-move")

    def _choose(self) -> None:
        if self.item.choose:
            self._audio.play("menu-select")
            self.item.choose()
        else:
            self._adjust(1)
