"""The title screen. Its backdrop is the real game, with a bot playing."""

from pygame import Rect, Surface

from game.maze.level import Level
from game.race.clock import to_ticks
from game.race.course import plan
from game.race.race import Race
from game.race.selection import CLASSIC, race_mazes
from game.ui.actions import Action
from game.ui.app import App
from game.ui.art.sprites import prop
from game.ui.draw.stage import Stage
from game.ui.heat import Heat, bot_pilot
from game.ui.menus.campaign import CampaignScreen
from game.ui.menus.scores import ScoresScreen
from game.ui.playlist import Playlist, random_entries
from game.ui.screens.arcade import ArcadeScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen, difficulty_item
from game.ui.screens.versus import VersusScreen
from game.ui.screens.watch import start_watching
from game.ui.seeds import daily_seed, fresh_seed, generated_level
from game.ui.widgets.menu import Item
from game.ui.widgets.text import place

_VIEW = Rect(328, 24, 300, 300)
_FIRST_ITEM = Rect(72, 98, 184, 17)
_LOOK_SECONDS = 0.8
_LINGER_TICKS = to_ticks(1.5)


class TitleScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        items = [
            Item("Arcade", lambda: app.push(ArcadeScreen(app)), about="Endless mazes, three lives, one robot."),
            Item("Campaign", lambda: app.push(CampaignScreen(app)), about="Four worlds of levels, three medals each."),
            Item(
                "Daily run", lambda: app.push(ArcadeScreen(app, daily_seed())), about="The same mazes for all, today."
            ),
            Item("Quick race", self._quick_race, about="One random maze, as many tries as you like."),
            Item("Two players", lambda: app.push(VersusScreen(app)), about="On one keyboard, or on gamepads."),
            Item("Watch the robot", self._watch, about="See how it decides, step by step."),
            Item("Custom levels", self._browse, about="Or drop a maze file on this window."),
            Item("Level editor", self._edit, about="Paint a maze, and race it."),
            Item("Scores and seeds", lambda: app.push(ScoresScreen(app)), about="The top ten. Play a friend's seed."),
            difficulty_item(app),
            Item("Settings", lambda: app.push(SettingsScreen(app))),
            Item("Quit", app.quit),
        ]
        super().__init__(app, items, _FIRST_ITEM)
        self._mazes = race_mazes(fresh_seed())
        self._next_race()

    def actions(self) -> list[Action]:
        return self.menu.actions()

    def on_shown(self) -> None:
        if self._stage.board.tileset is not self.app.tileset("garden"):
            self._next_race()

    def update(self, seconds: float) -> None:
        self.animating = self.app.focused
        if self.animating:
            self._stage.update(seconds, self._heat.advance(to_ticks(seconds)))
            if self._heat.since_finish > _LINGER_TICKS:
                self.app.fade()
                self._next_race()

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        self._stage.draw(canvas)
        place(canvas, prop("logo"), (_FIRST_ITEM.centerx, _FIRST_ITEM.top // 2))

    def _next_race(self) -> None:
        index, maze = next(self._mazes)
        heat = self._heat = Heat(
            Race(plan(Level(maze, theme="garden"), "hard")), [bot_pilot("human", index)], _LOOK_SECONDS
        )
        self._stage = Stage(self.app.settings, heat.race, heat.timeline, _VIEW)

    def _quick_race(self) -> None:
        Playlist(self.app, random_entries(fresh_seed())).play_next()

    def _watch(self) -> None:
        """The raw stream, dead mazes and all, but from one that shows the rule at work."""
        first, _ = next(race_mazes(seed := fresh_seed()))
        start_watching(self.app, lambda number: generated_level(CLASSIC, seed, first + number), endless=True)

    # The first frame does not wait for these two screens' imports.

    def _browse(self) -> None:
        from game.ui.menus.custom import CustomScreen

        self.app.push(CustomScreen(self.app))

    def _edit(self) -> None:
        from game.ui.editor.screen import EditorScreen

        self.app.push(EditorScreen(self.app))
