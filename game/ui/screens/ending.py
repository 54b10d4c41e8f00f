"""The end of the campaign: three robots, each marooned on a letter, and the fox going home."""

from pygame import Rect, Surface

from game.formats import parse
from game.language import tr
from game.maze.grid import SOUTH, Maze
from game.maze.level import THEMES
from game.modes.campaign import Held, tally
from game.race.medals import MEDALS
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, TEXT
from game.ui.art.sprites import portrait, prop
from game.ui.draw.board import Board, center_of
from game.ui.draw.racers import LappingRobot, RacerSprite
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.layout import CANVAS
from game.ui.screen import Screen
from game.ui.widgets.text import draw_panel, place, write, write_paragraph

_LETTERS = b"""\
####################
S..................E
#.###..#...#..###..#
#.#....##..#..#.##.#
#.###..###.#..#..#.#
#.#....#.###..#.##.#
#.###..#..##..###..#
#..................#
####################
"""
_ROBOTS = ("right-hand", (1, 2)), ("left-hand", (7, 7)), ("right-hand", (1, 14))
_FOX = 4, 12
_TILES_A_SECOND = 4
_PAGE_SECONDS = 5.0
_STORY = (
    tr("The Foundry falls quiet. No more robots will be made, and the last three have each found a wall to hold."),
    tr("They are sure that the way out is just round the next corner. They have never been happier."),
    tr("A hand on the wall gets you out of most things. For the rest, you have to let go."),
    tr("The fox takes the short way home, and is in the Garden by teatime. Thank you for playing."),
)
_PANEL = Rect(80, 238, 480, 96)


class EndingScreen(Screen):
    """Each page of the story is set in a different world, from the last back to the first."""

    animating = True

    def __init__(self, app: App, held: Held) -> None:
        super().__init__(app)
        self._held, self._seconds, self._page_seconds, self.page = held, 0.0, 0.0, 0
        maze = parse(_LETTERS, "ending").maze
        self._boards = [Board(maze, app.tileset(theme)) for theme in reversed(THEMES)]
        self._laps = [LappingRobot(kind, Maze(maze.tiles, start)) for kind, start in _ROBOTS]
        app.audio.play("high-score")

    def actions(self) -> list[Action]:
        if self._on_last_page:
            return [Action(tr("Back to the campaign"), dict.fromkeys((Button.CONFIRM, Button.BACK), self.app.pop))]
        return [Action(tr("Go on"), {Button.CONFIRM: self._turn_page}), self.back(tr("Leave"))]

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._page_seconds += seconds
        if self._page_seconds >= _PAGE_SECONDS and not self._on_last_page:
            self._turn_page()

    def draw(self, canvas: Surface) -> None:
        board, seconds = self._boards[self.page], 0.0 if self.app.settings.reduced_motion else self._seconds
        origin = CANVAS.centerx - board.area.centerx, 14
        canvas.blit(board.tileset.backdrop, (0, 0))
        board.draw(canvas, origin, seconds)
        for robot in self._laps:
            robot.after(seconds * _TILES_A_SECOND).draw(canvas, origin, seconds)
        RacerSprite("player", "win", SOUTH, center_of(_FOX)).draw(canvas, origin, seconds)
        room = draw_panel(canvas, _PANEL)
        place(canvas, portrait("player", "happy"), room.topleft, "topleft")
        write(canvas, tr("YOU LET GO OF THE WALL"), (room.x + 58, room.y + 2), GOLD, scale=2)
        write_paragraph(canvas, _STORY[self.page], Rect(room.x + 58, room.y + 28, room.width - 58, 30))
        self._draw_medals(canvas, room)

    def _draw_medals(self, canvas: Surface, room: Rect) -> None:
        levels, y = len(self._held), room.bottom - 8
        for number, medal in enumerate(MEDALS):
            x, count = room.x + 64 + 62 * number, sum(medal in each for each in self._held)
            place(canvas, prop(f"medal-{medal}"), (x, y))
            write(canvas, f"{count}/{levels}", (x + 10, y), GOLD if count == levels else TEXT, anchor="midleft")
        left = len(MEDALS) * levels - tally(self._held)
        words = tr("Medals still out there: {left}", left=left) if left else tr("Every medal is yours.")
        write(canvas, words, (room.right, y), DIM if left else GOLD, anchor="midright")

    @property
    def _on_last_page(self) -> bool:
        return self.page == len(_STORY) - 1

    def _turn_page(self) -> None:
        self.page, self._page_seconds = self.page + 1, 0.0
        self.app.fade()
