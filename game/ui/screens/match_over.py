"""The end of a two-player match."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.language import tr
from game.modes.two_player_match import ROBOT, Match
from game.ui.app import App
from game.ui.art.palette import PLAYER_COLORS, ROBOT_COLOR
from game.ui.art.sprites import portrait
from game.ui.layout import CANVAS
from game.ui.screen import Screen
from game.ui.screens.menu import MenuScreen
from game.ui.widgets.menu import Item
from game.ui.widgets.text import draw_panel, place, write

NAMES = tr("Player 1"), tr("Player 2"), tr("Robot")
_KINDS = "player", "player2", "right-hand"
_COLORS = *PLAYER_COLORS, ROBOT_COLOR


class MatchOverScreen(MenuScreen):
    def __init__(self, app: App, match: Match, rematch: Callable[[Screen], object]) -> None:
        items = [Item(tr("Rematch"), lambda: rematch(self)), Item(tr("Leave"), app.pop)]
        super().__init__(app, items, Rect(240, 250, 160, 22))
        self._points, self._champion = match.points, match.champion or 0
        app.audio.play("game-over" if self._champion == ROBOT else "high-score")

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        headline, color = tr("{name} WINS!", name=NAMES[self._champion].upper()), _COLORS[self._champion]
        write(canvas, headline, (CANVAS.centerx, 48), color, anchor="midtop", scale=4, outlined=True)
        for racer, points in enumerate(self._points):
            room = draw_panel(canvas, Rect(164 + racer * 108, 112, 96, 116))
            mood = "happy" if racer == self._champion else "sad"
            place(canvas, portrait(_KINDS[racer], mood), room.midtop, "midtop")
            write(canvas, NAMES[racer], (room.centerx, room.y + 54), _COLORS[racer], anchor="midtop")
            write(canvas, str(points), (room.centerx, room.y + 68), anchor="midtop", scale=3)
