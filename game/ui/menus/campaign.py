"""The campaign's level picker: a page for each world."""

from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface
from pygame.event import Event

from game.language import level_text, term, tr, tr_count
from game.modes.campaign import World, tally
from game.race.medals import MEDALS
from game.ui.app import App
from game.ui.art.palette import BAD, DIM, GOLD, TEXT
from game.ui.art.sprites import enlarged_prop, prop
from game.ui.art.tileset import Tileset
from game.ui.draw.hud import draw_caption
from game.ui.draw.small_maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.input.events import is_click, pointed_at
from game.ui.layout import PADDING, TOP_BAR
from game.ui.loading_jobs import Progress
from game.ui.menus.campaign_run import CampaignRun, read_campaign
from game.ui.screen import Screen
from game.ui.screens.loading import load_then
from game.ui.screens.watch import start_watching
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.list_cursor import ListCursor
from game.ui.widgets.text import draw_panel, draw_top_bar, place, time_text, write

_TAB = Rect(6, 29, 70, 71)
_CARD = Rect(82, 29, 135, 71)
_COLUMNS = 4
_GAP = 4
_THUMBNAIL = Rect(5, 4, 81, 52)
"""Within a card."""


class _LevelProgress(NamedTuple):
    locked: bool
    medals: tuple[str, ...]
    best_ticks: int | None
    focused: bool


def open_campaign(app: App) -> None:
    def read(progress: Progress) -> None:
        progress.begin(tr("Reading {name}", name=tr("Campaign")))
        read_campaign()

    load_then(app, read, lambda _: app.push(CampaignScreen(app)))


class CampaignScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor = ListCursor(app.audio, lambda: len(self._held))
        self._run = CampaignRun(app, self.cursor.put_at)
        self._campaign, self._held = self._run.campaign, self._run.held
        self._tabs = [_TAB.move(0, row * (_TAB.height + _GAP)) for row in range(len(self._campaign.worlds))]
        self.cursor.index = self._campaign.to_resume(self._held)

    @property
    def _world(self) -> World:
        return self._campaign.world_of(self.cursor.index)

    @property
    def _cards(self) -> list[Rect]:
        places = (divmod(number, _COLUMNS) for number in range(len(self._world.levels)))
        return [_CARD.move(col * (_CARD.width + _GAP), row * (_CARD.height + _GAP)) for row, col in places]

    def actions(self) -> list[Action]:
        moves = {Button.UP: -_COLUMNS, Button.LEFT: -1, Button.DOWN: _COLUMNS, Button.RIGHT: 1}
        play, watch = partial(self._if_open, self._play), partial(self._if_open, self._watch)
        return [
            self.cursor.action(moves),
            Action(tr("Race"), {Button.CONFIRM: play}),
            Action(tr("Watch the robot"), {Button.CALL: watch}),
            self.back(),
        ]

    def on_shown(self) -> None:
        """After a first win, go on to the next level that is yet to be won."""
        before, self._held = self._held, self._run.held
        if self._held[self.cursor.index] and not before[self.cursor.index]:
            self.cursor.index = self._campaign.to_resume(self._held, self.cursor.index)

    def on_event(self, event: Event) -> bool:
        if self.cursor.follow_mouse(event, self._cards, self._world.levels[0]):
            if is_click(event):
                self._if_open(self._play)
        elif is_click(event) and (under := pointed_at(event, self._tabs)) is not None:
            self.cursor.move(self._campaign.worlds[under].levels[0] - self.cursor.index)
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset(self._world.theme).backdrop, (0, 0))
        draw_top_bar(
            canvas,
            tr(
                "Campaign · {index}. {title}",
                index=self.cursor.index + 1,
                title=level_text(self._campaign.levels[self.cursor.index].title),
            ),
        )
        medals = f"{tally(self._held)}/{len(MEDALS) * len(self._held)}"
        x = write(canvas, medals, (TOP_BAR.right - PADDING, TOP_BAR.centery), anchor="midright").left
        place(canvas, prop("medal-win"), (x - 4, TOP_BAR.centery), "midright")
        for world, tab in zip(self._campaign.worlds, self._tabs, strict=True):
            self._draw_tab(canvas, world, tab)
        for index, card in zip(self._world.levels, self._cards, strict=True):
            locked, best = bool(self._campaign.lock(index, self._held)), self._run.best(index)
            standing = _LevelProgress(
                locked, tuple(self._held[index]), best.ticks if best else None, focused=index == self.cursor.index
            )
            tileset = self.app.tileset(theme_of(self._campaign.levels[index]))
            _draw_card(canvas, card, index, tileset, standing)
        if caption := self._caption():
            draw_caption(canvas, caption, GOLD if self._campaign.lock(self.cursor.index, self._held) else TEXT)

    def _caption(self) -> str:
        lock = self._campaign.lock(self.cursor.index, self._held)
        if lock.medals:
            return tr_count(
                "Earn {count} more medal to open this world.",
                "Earn {count} more medals to open this world.",
                lock.medals,
            )
        if lock.wins:
            return tr_count(
                "Win {count} more level of this world to meet its boss.",
                "Win {count} more levels of this world to meet its boss.",
                lock.wins,
            )
        teaser = (
            ""
            if self._held[self.cursor.index]
            else tr("There is an idea to find here. Lose twice, and you get a hint.")
        )
        return self._run.hint(self.cursor.index) or teaser

    def _draw_tab(self, canvas: Surface, world: World, tab: Rect) -> None:
        draw_panel(canvas, tab, "button-focus" if world == self._world else "button")
        write(canvas, term(world.theme).title(), (tab.centerx, tab.y + 16), anchor="center")
        if tally(self._held) < world.medals_to_open:
            icon, words = "lock", tr("{medals_to_open} medals", medals_to_open=world.medals_to_open)
        else:
            held = [self._held[index] for index in world.levels]
            icon, words = "flag" if held[-1] else "medal-win", f"{tally(held)}/{len(MEDALS) * len(held)}"
        place(canvas, prop(icon), tab.center)
        write(canvas, words, (tab.centerx, tab.bottom - 16), DIM, anchor="center")

    def _if_open(self, act: Callback) -> None:
        if self._campaign.lock(self.cursor.index, self._held):
            self.app.audio.play("error")
        else:
            self.app.audio.play("menu-select")
            act()

    def _watch(self) -> None:
        start_watching(self.app, lambda _: self._campaign.levels[self.cursor.index], endless=False)

    def _play(self) -> None:
        self._run.play(self.cursor.index)


@kept(32)
def _draw_card(canvas: Surface, card: Rect, index: int, tileset: Tileset, standing: _LevelProgress) -> None:
    level, boss = read_campaign().levels[index], read_campaign().is_boss(index)
    locked, medals, best, focused = standing
    draw_panel(canvas, card, "button-focus" if focused else "button")
    middle = _THUMBNAIL.move(card.topleft).center
    if locked:
        place(canvas, enlarged_prop("lock"), middle)
    else:
        place(canvas, Overview(level.maze, tileset, _THUMBNAIL.size, hidden=bool(level.fog)).picture, middle)
    if level.fog and not locked:
        write(canvas, tr("Fog"), middle, DIM, anchor="center")
    if boss:
        place(canvas, prop("boss-icon"), (card.x + 6, card.y + 6), "topleft")
    title, color = level_text(level.title), GOLD if focused else DIM if locked else TEXT
    write(canvas, title, (card.centerx, card.bottom - 9), color, anchor="center", width=card.width - 8)
    x = card.right - 26
    words = time_text(best) if best else tr("Boss") if boss else tr("No. {index}", index=index + 1)
    write(canvas, words, (x, card.y + 13), TEXT if best else BAD if boss else DIM, anchor="center")
    for number, medal in enumerate(MEDALS):
        place(
            canvas, prop(f"medal-{medal}" if medal in medals else "medal-empty"), (x + 12 * (number - 1), card.y + 29)
        )
    for number in range(level.blocks):
        place(canvas, prop("block-icon"), (x + 6 * (2 * number + 1 - level.blocks), card.y + 45))
