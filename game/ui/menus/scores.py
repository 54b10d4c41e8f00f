"""The top ten, from which any run's mazes can be played again."""

from functools import partial

from pygame import Rect, Surface
from pygame.event import Event

from game.ui.actions import Action
from game.ui.app import App
from game.ui.buttons import Button
from game.ui.menus.seed import SeedScreen
from game.ui.mouse import is_click, pointed_at
from game.ui.screen import Screen
from game.ui.screens.arcade import ArcadeScreen
from game.ui.widgets.score_table import draw_score_table, row_area

_TABLE = Rect(120, 32, 400, 276)


class ScoresScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rank = 0

    def actions(self) -> list[Action]:
        always = [Action("Type a seed", {Button.NEXT: lambda: self.app.push(SeedScreen(self.app))}), self.back()]
        if not self.app.profile.records.scores:
            return always
        move = Action("Move", {Button.UP: partial(self._move, -1), Button.DOWN: partial(self._move, 1)})
        return [move, Action("Play these mazes", {Button.CONFIRM: self._play}), *always]

    def on_event(self, event: Event) -> bool:
        rows = [row_area(_TABLE, rank) for rank in range(len(self.app.profile.records.scores))]
        if (under := pointed_at(event, rows)) is not None:
            self._rank = under
            if is_click(event):
                self._play()
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("tomb").backdrop, (0, 0))
        scores = self.app.profile.records.scores
        draw_score_table(canvas, _TABLE, scores, self._rank if scores else None)

    def _move(self, by: int) -> None:
        self._rank = (self._rank + by) % len(self.app.profile.records.scores)
        self.app.audio.play("menu-move")

    def _play(self) -> None:
        self.app.push(ArcadeScreen(self.app, self.app.profile.records.scores[self._rank].seed))
