"""A level that will not load: what is wrong, where, and what to do."""

from pygame import Rect, Surface

from game.errors import InputError
from game.formats import LevelError
from game.language import tr
from game.ui.app import App
from game.ui.art.font import LINE_HEIGHT
from game.ui.art.palette import BAD, DIM, GOLD, TEXT
from game.ui.art.sprites import portrait
from game.ui.input.actions import Action
from game.ui.screen import Screen
from game.ui.screens.navigation import Navigation
from game.ui.widgets.text import draw_panel, place, write, write_paragraph

_PANEL = Rect(60, 56, 520, 236)
_LETTER_WIDTH = 6


class LoadErrorScreen(Screen):
    def __init__(self, app: App, error: InputError, navigation: Navigation | None = None) -> None:
        super().__init__(app)
        self.error, self._navigation = error, navigation
        app.audio.play("error")

    def actions(self) -> list[Action]:
        return [*(self._navigation.actions() if self._navigation else ()), self.back()]

    def update(self, seconds: float) -> None:
        if self._navigation:
            self._navigation.poll(seconds)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("foundry").backdrop, (0, 0))
        room = draw_panel(canvas, _PANEL).inflate(-8, -8)
        face = place(canvas, portrait("right-hand", "sad"), room.topleft, "topleft")
        write(canvas, tr("That level will not open"), (face.right + 12, room.y + 4), BAD, scale=2)
        body = Rect(room.x, face.bottom + 10, room.width, 5 * LINE_HEIGHT)
        if not isinstance(error := self.error, LevelError):
            write_paragraph(canvas, str(error), body.union(body.move(0, 100)))
            return
        write_paragraph(canvas, error.place, Rect(face.right + 12, room.y + 28, room.right - face.right - 12, 22), DIM)
        body.y = write_paragraph(canvas, error.cause, body) + 8
        if error.excerpt:
            body.y = _draw_excerpt(canvas, error, body) + 8
        write_paragraph(canvas, error.remedy, body, GOLD)
        if self._navigation:
            write(
                canvas, tr("Save the file and it will open here by itself."), room.bottomleft, DIM, anchor="bottomleft"
            )


def _draw_excerpt(canvas: Surface, error: LevelError, room: Rect) -> int:
    """Draw the faulty line in evenly spaced columns, as an editor would, with an arrow under the fault."""
    box = Rect(room.x, room.y, room.width, 30)
    draw_panel(canvas, box, "inset")
    columns = (box.width - 16) // _LETTER_WIDTH
    first = max(0, error.mark - columns + 1)
    for column, letter in enumerate(error.excerpt.ljust(error.mark + 1)[first : first + columns]):
        x, faulty = box.x + 10 + column * _LETTER_WIDTH, first + column == error.mark
        write(canvas, letter, (x, box.y + 4), BAD if faulty else TEXT, anchor="midtop")
        if faulty:
            write(canvas, "↑", (x, box.y + 15), BAD, anchor="midtop")
    return box.bottom
