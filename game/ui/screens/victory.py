"""The final boss is beaten: the Warden circles a pillar for ever, and the runner lifts the cup."""

from collections.abc import Sequence
from random import Random

import numpy as np
from pygame import Rect, Surface

from game.language import joined, tr
from game.maze.grid import SOUTH, Maze
from game.maze.tiles import EXIT, FLOOR, WALL
from game.modes.arcade.run import Run
from game.modes.arcade.runners import RUNNERS
from game.ui.app import App
from game.ui.art.palette import GOLD, GOOD, PLAYER_COLORS, TEXT
from game.ui.art.sprites import portrait, prop
from game.ui.draw.board import Board, center_of
from game.ui.draw.racers import LappingRobot, RacerSprite
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.layout import CANVAS
from game.ui.screen import Screen
from game.ui.widgets.text import draw_panel, place, write, write_paragraph

_ROBOTS = ("right-hand", (1, 3)), ("left-hand", (3, 15))
_TILES_A_SECOND = 5
_PANEL = Rect(60, 222, 520, 112)
_CONFETTI = 90
_DEAF_SECONDS = 1.0  # Keys are ignored for this long, so that presses meant for the race do not skip the screen.


class VictoryScreen(Screen):
    animating = True

    def __init__(self, app: App, run: Run, opened: Sequence[str], finish: Callback, *, may_go_on: bool) -> None:
        """`opened` says what the run has earned."""
        super().__init__(app)
        self._run, self._opened, self._finish, self._may_go_on, self._seconds = run, opened, finish, may_go_on, 0.0
        maze = _hall()
        self._board = Board(maze, app.tileset("foundry"))
        self._laps = [LappingRobot(kind, Maze(maze.tiles, start)) for kind, start in _ROBOTS]
        app.audio.play("high-score")

    def actions(self) -> list[Action]:
        if self._seconds < _DEAF_SECONDS:
            return []
        finish = Action(tr("Finish the run"), {Button.CONFIRM: self._finish})
        return (
            [finish, Action(tr("Go on, for the score"), {Button.NEXT: self.app.pop})] if self._may_go_on else [finish]
        )

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(self, canvas: Surface) -> None:
        board, seconds = self._board, 0.0 if self.app.settings.reduced_motion else self._seconds
        origin, sprite = (CANVAS.centerx - board.area.centerx, 68), RUNNERS[self._run.runner].sprite
        canvas.blit(board.tileset.backdrop, (0, 0))
        board.draw(canvas, origin, seconds)
        for robot, kind in zip(self._laps, ("warden", "left-hand"), strict=True):
            robot.after(seconds * _TILES_A_SECOND, "dizzy")._replace(kind=kind).draw(canvas, origin, seconds)
        x, y = center_of((4, 9))
        RacerSprite(sprite, "win", SOUTH, (x, y - 6)).draw(canvas, origin, seconds)
        place(canvas, prop("trophy"), (origin[0] + x, origin[1] + y - 24), "midbottom")
        if seconds:
            _draw_confetti(canvas, seconds)
        write(canvas, tr("VICTORY!"), (CANVAS.centerx, 12), GOLD, anchor="midtop", scale=4, outlined=True)
        self._draw_summary(canvas, draw_panel(canvas, _PANEL), sprite)

    def _draw_summary(self, canvas: Surface, room: Rect, sprite: str) -> None:
        run = self._run
        place(canvas, portrait(sprite, "happy"), room.topleft, "topleft")
        write(canvas, f"{run.score:,}", (room.right, room.y), GOLD, anchor="topright", scale=3)
        write(canvas, tr("The Warden will be some time."), (room.x + 58, room.y + 2), scale=2)
        usual = tr("Win at Normal or above to open the tiers.") if run.difficulty == "easy" else ""
        words = joined(" · ", self._opened) if self._opened else usual
        write_paragraph(canvas, words, Rect(room.x + 58, room.y + 34, room.width - 58, 28), GOOD)
        for number, key in enumerate(run.perks):
            place(canvas, prop(f"perk-{key}"), (room.x + 25 * number, room.bottom), "bottomleft")


def _hall() -> Maze:
    """An empty hall, with a pillar for each robot to circle."""
    tiles = np.pad(np.full((4, 17), FLOOR, np.uint8), 1, constant_values=WALL)
    tiles[1, 0], tiles[1, -1] = FLOOR, EXIT
    tiles[2, [col for _, (_, col) in _ROBOTS]] = WALL
    return Maze(tiles, (1, 0))


def _draw_confetti(canvas: Surface, seconds: float) -> None:
    chance = Random(0)
    for _ in range(_CONFETTI):
        x, fall, late = chance.randrange(CANVAS.width), chance.uniform(40, 110), chance.uniform(0, CANVAS.height)
        y = (seconds * fall - late) % CANVAS.height if seconds * fall > late else -9
        canvas.fill(chance.choice((GOLD, GOOD, TEXT, *PLAYER_COLORS)), (x, round(y), 3, 2 + int(seconds * 9 + x) % 3))
