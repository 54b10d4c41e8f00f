"""The base of screens that are a heading over a menu."""

from collections.abc import Sequence

from pygame import Rect, Surface
from pygame.event import Event

from game.ui.app import App
from game.ui.art.palette import GOLD
from game.ui.draw.hud import draw_caption
from game.ui.input.actions import Action
from game.ui.layout import CANVAS
from game.ui.screen import Screen
from game.ui.widgets.menu import Item, Menu
from game.ui.widgets.text import write


class MenuScreen(Screen):
    heading = ""

    def __init__(self, app: App, items: Sequence[Item], first: Rect) -> None:
        super().__init__(app)
        self.menu = Menu(app.audio, items, first)

    def backdrop(self) -> Surface:
        return self.app.tileset("garden").backdrop

    def actions(self) -> list[Action]:
        return [*self.menu.actions(), self.back()]

    def on_event(self, event: Event) -> bool:
        return self.menu.on_event(event) or super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.backdrop(), (0, 0))
        above = CANVAS.centerx, self.menu.areas[0].top - 8
        write(canvas, self.heading, above, GOLD, anchor="midbottom", scale=3, outlined=True)
        self.menu.draw(canvas)
        if self.menu.item.about:
            draw_caption(canvas, self.menu.item.about)
