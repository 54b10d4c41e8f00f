"""The end of an Arcade run: initials if it made the top ten, and one key for another go."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits

from msgspec.structs import replace
from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.storage.saves.records import Records, Score
from game.ui.app import App
from game.ui.art.palette import BAD, DIM, GOLD, GOOD
from game.ui.art.sprites import portrait
from game.ui.draw.cards import Facts
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.screen import Screen
from game.ui.widgets.dials import Dials
from game.ui.widgets.score_table import draw_score_table
from game.ui.widgets.text import draw_panel, place, write, write_facts

_SUMMARY = Rect(16, 36, 200, 276)
_TABLE = Rect(224, 36, 400, 276)
_DEAF_SECONDS = 0.3  # Keys are ignored for this long, so that presses meant for the race do not type initials.


class GameOverScreen(Screen):
    def __init__(
        self,
        app: App,
        score: Score,
        facts: Facts,
        same: Callable[[], Screen],
        another: Callable[[], Screen] | None,
        runner: str = "player",
    ) -> None:
        """`same` starts a run on the same mazes, and `another` a run on new mazes. The Daily passes no `another`."""
        super().__init__(app)
        self._score, self._facts, self._same, self._another = score, facts, same, another
        self._runner, self._age = runner, 0.0
        self._dials: Dials | None = None
        if self._rank is not None:
            center = _SUMMARY.centerx, _SUMMARY.bottom - 44
            self._dials = Dials(app.audio, ascii_uppercase + digits, 3, center, score.initials)
            app.audio.play("high-score")

    @property
    def _rank(self) -> int | None:
        scores = self.app.profile.records.table(self._score.table)
        return next((rank for rank, score in enumerate(scores) if score.run == self._score.run), None)

    @property
    def typing(self) -> bool:
        return self._dials is not None

    def actions(self) -> list[Action]:
        if self._dials:
            return [
                *self._dials.actions(),
                Action(tr("Done"), {Button.CONFIRM: self._sign}),
                Action("", {Button.BACK: self._sign}),
            ]
        same = partial(self._play, self._same)
        if not self._another:
            done = Action(tr("Back to the Daily"), {Button.CONFIRM: self.app.pop})
            return [done, Action(tr("Practise these mazes"), {Button.RETRY: same}), self.back("")]
        another = partial(self._play, self._another)
        return [
            Action(tr("One more, on new mazes"), {Button.CONFIRM: another, Button.NEXT: another}),
            Action(tr("Same mazes"), {Button.RETRY: same}),
            self.back(tr("Leave")),
        ]

    def on_closed(self) -> None:
        self._sign()

    def on_event(self, event: Event) -> bool:
        if self._dials:
            if self._age < _DEAF_SECONDS:
                return True
            self._dials.on_event(event)
        return super().on_event(event)

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("tomb").backdrop, (0, 0))
        room, score, rank = draw_panel(canvas, _SUMMARY), self._score, self._rank
        x = room.centerx
        heading, color = (tr("RUN WON"), GOOD) if score.won else (tr("GAME OVER"), BAD)
        write(canvas, heading, (x, room.y + 2), color, anchor="midtop", scale=3)
        mood = "sad" if rank is None and not score.won else "happy"
        place(canvas, portrait(self._runner, mood), (x, room.y + 34), "midtop")
        write(canvas, f"{score.points:,}", (x, room.y + 88), GOLD, anchor="midtop", scale=3)
        facts = (tr("Heats won"), str(score.heats)), *self._facts
        y = write_facts(canvas, facts, Rect(room.x + 8, room.y + 120, room.width - 16, 0))
        if rank is not None:
            news = tr("A new record!") if rank == 0 else tr("Number {rank} in the table!", rank=rank + 1)
            write(canvas, news + (tr(" Your initials:") if self._dials else ""), (x, y + 8), GOOD, anchor="midtop")
        if self._dials:
            self._dials.draw(canvas)
        elif self._another:
            write(canvas, tr("ONE MORE?"), (x, room.bottom - 42), anchor="midtop", scale=2)
            write(
                canvas,
                tr("Press {label}", label=self.app.controls.label(Button.CONFIRM)),
                (x, room.bottom - 18),
                DIM,
                anchor="midtop",
            )
        draw_score_table(canvas, _TABLE, score.table, self.app.profile.records.table(self._score.table), rank)

    def _sign(self) -> None:
        if self._dials:
            self._score = replace(self._score, initials=self._dials.text)
            self._dials = None
            self.app.change_settings(initials=self._score.initials)
            self.app.profile.change_records(partial(Records.add_score, score=self._score))
            self.app.audio.play("save")

    def _play(self, run: Callable[[], Screen]) -> None:
        self.app.replace(self, run())
