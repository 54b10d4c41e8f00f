"""Each difficulty's top ten. Any of those runs can be played again, and so can a friend's, by typing its seed."""

from functools import partial
from string import digits

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.modes.arcade.tiers import TOP_TIER
from game.race.course.difficulty import DIFFICULTIES
from game.storage.saves.records import EARLIER, Score
from game.ui.app import App
from game.ui.directors.arcade import arcade_screen
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.input.events import is_click
from game.ui.menus.starting_a_run import start_run
from game.ui.screen import Screen
from game.ui.seeds import LONGEST_TYPED_SEED
from game.ui.widgets.dials import Dials
from game.ui.widgets.list_cursor import ListCursor
from game.ui.widgets.score_table import draw_score_table, row_area
from game.ui.widgets.text import draw_panel, write

_TABLE = Rect(120, 32, 400, 276)
_SEED = Rect(140, 124, 360, 92)


class ScoresScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        earlier = sorted({score.table for score in app.profile.records.scores if score.table.startswith(EARLIER)})
        tables = self._tables = [*DIFFICULTIES, *reversed(earlier)]
        self._page = ListCursor(app.audio, lambda: len(tables), tables.index(app.settings.difficulty))
        self.cursor = ListCursor(app.audio, lambda: len(self._scores))
        self._seed: Dials | None = None

    @property
    def typing(self) -> bool:
        return self._seed is not None

    @property
    def _table(self) -> str:
        return self._tables[self._page.index]

    @property
    def _scores(self) -> list[Score]:
        return self.app.profile.records.table(self._table)

    def actions(self) -> list[Action]:
        if self._seed:
            play = Action(tr("Play"), {Button.CONFIRM: partial(self._play_typed, self._seed)})
            return [*self._seed.actions(), play, Action(tr("Back"), {Button.BACK: self._stop_typing})]
        turn = Action(tr("Table"), {Button.LEFT: partial(self._turn, -1), Button.RIGHT: partial(self._turn, 1)})
        always = [Action(tr("Type a seed"), {Button.OTHER: self._start_typing}), self.back()]
        if not self._scores:
            return [turn, *always]
        verb = tr("Play this seed") if self._table.startswith(EARLIER) else tr("Play these mazes")
        return [turn, self.cursor.action(), Action(verb, {Button.CONFIRM: self._play}), *always]

    def on_event(self, event: Event) -> bool:
        rows = [row_area(_TABLE, rank) for rank in range(len(self._scores))]
        if self._seed:
            self._seed.on_event(event)
        elif self.cursor.follow_mouse(event, rows) and is_click(event):
            self._play()
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("tomb").backdrop, (0, 0))
        draw_score_table(canvas, _TABLE, self._table, self._scores, self.cursor.index if self._scores else None)
        if self._seed:
            room = draw_panel(canvas, _SEED, "button-focus")
            words = tr("One seed gives everyone the same mazes, at one difficulty.")
            write(canvas, words, (room.centerx, room.y + 4), anchor="midtop")
            self._seed.draw(canvas)

    def _start_typing(self) -> None:
        self._seed = Dials(self.app.audio, digits, LONGEST_TYPED_SEED, (_SEED.centerx, _SEED.centery + 10))

    def _stop_typing(self) -> None:
        self._seed = None

    def _play_typed(self, seed: Dials) -> None:
        if not seed.text:
            self.app.audio.play("error")
            return
        self._stop_typing()
        difficulty = self._table if self._table in DIFFICULTIES else None
        start_run(self, partial(arcade_screen, self.app, int(seed.text), difficulty))

    def _turn(self, by: int) -> None:
        self._page.move(by)
        self.cursor.put_at(0)

    def _play(self) -> None:
        score = self._scores[self.cursor.index]
        difficulty = score.difficulty if score.difficulty in DIFFICULTIES else None
        start_run(self, partial(arcade_screen, self.app, score.seed, difficulty, tier=min(score.tier, TOP_TIER)))
