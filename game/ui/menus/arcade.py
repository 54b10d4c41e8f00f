"""Arcade's own screen: take up a run or start one, and see what has been won and what comes next."""

from copy import deepcopy
from functools import partial

import pygame
from pygame import Rect, Surface

from game.language import tr
from game.modes.arcade.runners import RUNNERS
from game.modes.arcade.tiers import TOP_TIER, TWISTS
from game.race.course.course import Course
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, TEXT
from game.ui.art.sprites import portrait, prop
from game.ui.directors.arcade import ArcadeDirector, arcade_screen
from game.ui.menus.scores import ScoresScreen
from game.ui.menus.starting_a_run import start_run
from game.ui.screens.loading import load_then
from game.ui.screens.menu import MenuScreen
from game.ui.screens.perks import PerkScreen
from game.ui.screens.settings import difficulty_item
from game.ui.widgets.menu import Item, Menu
from game.ui.widgets.text import draw_panel, place, write, write_paragraph

_FIRST_ITEM = Rect(16, 76, 196, 22)
_RUNNERS = Rect(224, 12, 400, 150)
_TIERS = Rect(224, 168, 400, 152)
_TIER_PITCH = 15


def open_arcade(app: App) -> None:
    """A newcomer has nothing to choose yet, and goes straight to the first heat."""
    is_new = not app.profile.records.scores and not app.profile.saved_run.in_hand
    app.push(arcade_screen(app) if is_new else ArcadeScreen(app))


class ArcadeScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        self._runner, self._tier = "fox", 0
        super().__init__(app, [], _FIRST_ITEM)
        self.on_shown()

    def on_shown(self) -> None:
        app, in_hand = self.app, self.app.profile.saved_run.in_hand
        items = [
            Item(tr("New run"), self._start, about=tr("Twenty heats, and then the Warden."), big=True),
            Item(tr("Runner"), None, lambda: RUNNERS[self._runner].name, self._turn_runner),
            Item(tr("Tier"), None, lambda: str(self._tier) if self._tier else tr("none"), self._turn_tier),
            difficulty_item(app),
            Item(
                tr("Scores and seeds"),
                lambda: app.push(ScoresScreen(app)),
                about=tr("The top ten. Play a friend's seed."),
            ),
        ]
        if in_hand:
            about = tr(
                "Heat {heat}, with {points} points.", heat=in_hand.run.brief.number, points=f"{in_hand.run.score:,}"
            )
            items.insert(0, Item(tr("Go on"), self._take_up, about=about, big=True))
        self.menu = Menu(app.audio, items, _FIRST_ITEM)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        write(canvas, tr("ARCADE"), (_FIRST_ITEM.centerx, 22), GOLD, anchor="midtop", scale=4, outlined=True)
        self._draw_runners(canvas, draw_panel(canvas, _RUNNERS))
        self._draw_tiers(canvas, draw_panel(canvas, _TIERS))

    def _draw_runners(self, canvas: Surface, room: Rect) -> None:
        records, width = self.app.profile.records, room.width // len(RUNNERS)
        for number, (key, runner) in enumerate(RUNNERS.items()):
            column, earned = Rect(room.x + number * width, room.y, width, room.height), key in self._earned
            mount = Rect(column.centerx - 27, column.y - 2, 54, 54)
            draw_panel(canvas, mount, "button-focus" if key == self._runner else "inset")
            face = portrait(runner.sprite, "calm").copy()
            face.fill((255, 255, 255) if earned else (50, 46, 76), special_flags=pygame.BLEND_RGB_MULT)
            place(canvas, face, mount.center)
            color = GOLD if key == self._runner else TEXT if earned else DIM
            y = write(canvas, runner.name, (column.centerx, mount.bottom + 2), color, anchor="midtop").bottom + 2
            words = Rect(column.x + 2, y, width - 4, room.bottom - y + 6)
            write_paragraph(canvas, runner.rule if earned else runner.feat, words, DIM, centered=True)
            if not earned:
                best = f"{records.best_tally.get(runner.tally, 0)}/{runner.needed}"
                write(canvas, best, mount.center, anchor="center", outlined=True)

    def _draw_tiers(self, canvas: Surface, room: Rect) -> None:
        tiers_open = self.app.profile.records.tiers_open
        write(canvas, tr("Tiers"), room.topleft, GOLD)
        next_step = tr("Each adds its twist to those below.") if tiers_open else tr("Win a run at Normal or above.")
        write(canvas, next_step, room.topright, DIM, anchor="topright")
        for tier, twist in enumerate(TWISTS, 1):
            y = room.y + 6 + tier * _TIER_PITCH
            color = GOLD if tier <= self._tier else TEXT if tier <= tiers_open else DIM
            if tier != tiers_open:
                place(canvas, prop("medal-win" if tier < tiers_open else "lock"), (room.x + 6, y + 3))
            write(canvas, f"{tier}", (room.x + 18, y + 3), color, anchor="midleft")
            write(canvas, twist.name, (room.x + 32, y + 3), color, anchor="midleft")
            if tier <= tiers_open + 1:
                write(canvas, twist.about, (room.x + 112, y + 3), color, anchor="midleft", width=room.width - 112)

    @property
    def _earned(self) -> list[str]:
        return [key for key, runner in RUNNERS.items() if not runner.feat or key in self.app.profile.records.runners]

    def _turn_runner(self, by: int) -> None:
        self._runner = self._earned[(self._earned.index(self._runner) + by) % len(self._earned)]

    def _turn_tier(self, by: int) -> None:
        self._tier = (self._tier + by) % (min(self.app.profile.records.tiers_open, TOP_TIER) + 1)

    def _start(self) -> None:
        start_run(self, partial(arcade_screen, self.app, tier=self._tier, runner=self._runner))

    def _take_up(self) -> None:
        app, in_hand = self.app, self.app.profile.saved_run.in_hand
        assert in_hand
        run = deepcopy(in_hand.run)
        run.taught |= app.profile.records.taught

        def race(dealt: Course) -> None:
            if run.offer:
                app.push(PerkScreen(app, run, app.tileset(run.brief.theme), self.music, partial(race, dealt)))
            else:
                app.profile.keep_run(in_hand.id, run)
                app.push(ArcadeDirector(app, run, run_id=in_hand.id, dealt=dealt).screen)

        load_then(app, lambda progress: progress.on_second_core(run.deal, run.step), race)
