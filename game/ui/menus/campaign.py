"""The campaign's level picker: a row for each world."""

from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby

from pygame import Rect, Surface
from pygame.event import Event

from game.formats import level_files, load
from game.maze.search import shortest_path
from game.race.medals import MEDALS
from game.storage.bundled import CAMPAIGN
from game.storage.records import LevelRecord, fingerprint
from game.ui.actions import Action
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, TEXT
from game.ui.art.sprites import prop
from game.ui.buttons import Button
from game.ui.draw.hud import draw_caption
from game.ui.draw.maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.layout import PADDING, TOP_BAR
from game.ui.mouse import is_click, pointed_at
from game.ui.playlist import Playlist, file_entry
from game.ui.screen import Screen
from game.ui.screens.watch import start_watching
from game.ui.widgets.text import draw_panel, draw_top_bar, place, time_text, write

_CARD = Rect(72, 29, 90, 71)
_GAP = 4
_THUMBNAIL = 78, 45


class CampaignScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._paths = level_files(CAMPAIGN)
        self._levels = [load(path) for path in self._paths]
        # Until a level has taught the call, the key could only lose the race.
        taught = accumulate((shortest_path(level.maze) is None for level in self._levels), max)
        self._entries = [
            replace(file_entry(path), may_be_dead=calls) for path, calls in zip(self._paths, taught, strict=True)
        ]
        self._fingerprints = [fingerprint(level) for level in self._levels]
        self._thumbnails = [
            Overview(level.maze, app.tileset(theme_of(level)), _THUMBNAIL, hidden=bool(level.fog)).picture
            for level in self._levels
        ]
        worlds = [(theme, len(list(levels))) for theme, levels in groupby(self._levels, theme_of)]
        self._worlds, self._row_length = [theme for theme, _ in worlds], worlds[0][1]
        self._cards = [
            _CARD.move(col * (_CARD.width + _GAP), row * (_CARD.height + _GAP))
            for row, (_, length) in enumerate(worlds)
            for col in range(length)
        ]
        self.index = 0
        self._won: list[bool] = []

    def actions(self) -> list[Action]:
        moves = {Button.UP: -self._row_length, Button.LEFT: -1, Button.DOWN: self._row_length, Button.RIGHT: 1}
        return [
            Action("Move", {button: partial(self._move, by) for button, by in moves.items()}),
            Action("Race", {Button.CONFIRM: self._play}),
            Action("Watch the robot", {Button.RETRY: self._watch}),
            self.back(),
            Action("", {Button.CALL: self._play}),
        ]

    def on_shown(self) -> None:
        """At first, and after a new win, go on to the next level that is yet to be won."""
        won = [bool(self._best(index)) for index in range(len(self._levels))]
        if won != self._won and False in won[self.index :]:
            self.index = won.index(False, self.index)
        self._won = won

    def on_event(self, event: Event) -> bool:
        if (under := pointed_at(event, self._cards)) is not None:
            self._move(under - self.index)
            if is_click(event):
                self._play()
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        level = self._levels[self.index]
        canvas.blit(self.app.tileset(theme_of(level)).backdrop, (0, 0))
        draw_top_bar(canvas, f"Campaign · {self.index + 1}. {level.title}")
        held = sum(len(best.medals) for best in map(self._best, range(len(self._levels))) if best)
        tally = f"{held}/{len(MEDALS) * len(self._levels)}"
        x = write(canvas, tally, (TOP_BAR.right - PADDING, TOP_BAR.centery), anchor="midright").left
        place(canvas, prop("medal-win"), (x - 4, TOP_BAR.centery), "midright")
        for row, theme in enumerate(self._worlds):
            x, y = _CARD.x // 2, _CARD.centery + row * (_CARD.height + _GAP)
            write(canvas, f"World {row + 1}", (x, y), DIM, anchor="midbottom", outlined=True)
            write(canvas, theme.title(), (x, y), self.app.tileset(theme).accent, anchor="midtop", outlined=True)
        for index, card in enumerate(self._cards):
            self._draw_card(canvas, index, card)
        draw_caption(canvas, level.hint)

    def _draw_card(self, canvas: Surface, index: int, card: Rect) -> None:
        focused, best = index == self.index, self._best(index)
        draw_panel(canvas, card, "button-focus" if focused else "button")
        place(canvas, self._thumbnails[index], (card.centerx, card.y + 6 + _THUMBNAIL[1] // 2))
        if self._levels[index].fog:
            write(canvas, "Fog", (card.centerx, card.y + 28), DIM, anchor="center")
        y = card.bottom - 11
        for number, medal in enumerate(MEDALS):
            held = best and medal in best.medals
            place(canvas, prop(f"medal-{medal}" if held else "medal-empty"), (card.x + 11 + 12 * number, y))
        words = time_text(best.ticks) if best else f"No. {index + 1}"
        write(canvas, words, (card.right - 6, y), GOLD if focused else TEXT if best else DIM, anchor="midright")

    def _best(self, index: int) -> LevelRecord | None:
        return self.app.profile.records.levels.get(self._fingerprints[index])

    def _move(self, by: int) -> None:
        if by:
            self.index = (self.index + by) % len(self._levels)
            self.app.audio.play("menu-move")

    def _watch(self) -> None:
        start_watching(self.app, lambda _: self._levels[self.index], endless=False)

    def _play(self) -> None:
        self.app.audio.play("menu-select")
        Playlist(self.app, self._entries[self.index :]).play_next()
