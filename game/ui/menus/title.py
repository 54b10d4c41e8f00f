"""The title screen. Its backdrop is the real game, with a bot playing."""

from pygame import Rect, Surface

from game.language import tr, tr_count
from game.maze.level import MOST_BLOCKS
from game.race.streams.maze_filter import CLASSIC, race_mazes
from game.ui.app import App
from game.ui.art.sprites import prop
from game.ui.directors.match import start_match
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.menus.arcade import open_arcade
from game.ui.menus.campaign import open_campaign
from game.ui.menus.daily import DailyScreen
from game.ui.menus.demo import Demo
from game.ui.menus.detour_chapters import open_detour
from game.ui.playlist import Playlist, RaceSetup, random_entries
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.watch import start_watching
from game.ui.seeds import fresh_seed, generated_level
from game.ui.widgets.menu import Item, Menu
from game.ui.widgets.text import place

_VIEW = Rect(328, 24, 300, 300)
_FIRST_ITEM = Rect(72, 98, 184, 20)


class TitleScreen(MenuScreen):
    """The four main modes are on the menu's front page, and the others are on a second page."""

    def __init__(self, app: App) -> None:
        front = [
            Item(
                tr("Arcade"),
                lambda: open_arcade(app),
                about=tr("Twenty heats, three lives, and a choice in every trap."),
                big=True,
            ),
            Item(
                tr("Campaign"),
                lambda: open_campaign(app),
                about=tr("Four worlds of levels, three medals each."),
                big=True,
            ),
            Item(tr("Detour"), lambda: open_detour(app), about=tr("Puzzles with blocks, and no clock."), big=True),
            Item(tr("Daily"), lambda: app.push(DailyScreen(app)), about=tr("One run and one Detour a day."), big=True),
            Item(tr("Custom levels"), self._browse, about=tr("Or drop a maze file on this window.")),
            Item(tr("More…"), self._turn_page, about=tr("How to play, quick races, two players and the editor.")),
            Item(
                tr("Settings"), lambda: app.push(SettingsScreen(app)), about=tr("Difficulty, sound, picture and keys.")
            ),
            Item(tr("Quit"), app.quit),
        ]
        more = [
            Item(tr("How to play"), self._explain, about=tr("The rule, the block and the lift.")),
            Item(
                tr("Quick race"),
                self._quick_race,
                self._quick_blocks,
                self._turn_blocks,
                tr("One random maze, as many tries as you like."),
            ),
            Item(tr("Two players"), lambda: start_match(app), about=tr("On one keyboard, or on gamepads.")),
            Item(tr("Watch the robot"), self._watch, about=tr("See how it decides, step by step.")),
            Item(tr("Level editor"), self._edit, about=tr("Paint a maze, and race it.")),
            Item(tr("Replays"), self._replays, about=tr("Watch a saved race, or race its ghost.")),
        ]
        super().__init__(app, front, _FIRST_ITEM)
        self.front, self.more = self.menu, Menu(app.audio, more, _FIRST_ITEM)
        self._demo = Demo(app, _VIEW)

    def actions(self) -> list[Action]:
        return self.menu.actions() if self.menu is self.front else super().actions()

    def back(self, label: str = tr("Back")) -> Action:
        def leave() -> None:
            self.app.audio.play("menu-back")
            self._turn_page()

        return Action(label, {Button.BACK: leave})

    def update(self, seconds: float) -> None:
        self.animating = self.app.focused
        if self.animating:
            self._demo.update(seconds)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        self._demo.stage.draw(canvas)
        place(canvas, prop("logo"), (_FIRST_ITEM.centerx, _FIRST_ITEM.top // 2))

    def _turn_page(self) -> None:
        self.menu = self.more if self.menu is self.front else self.front
        self.app.fade()

    def _quick_blocks(self) -> str:
        return tr_count("{count} block", "{count} blocks", self.app.settings.quick_race_blocks)

    def _turn_blocks(self, by: int) -> None:
        self.app.change_settings(quick_race_blocks=(self.app.settings.quick_race_blocks + by) % (MOST_BLOCKS + 1))

    def _quick_race(self) -> None:
        Playlist(
            self.app, random_entries(fresh_seed()), RaceSetup(blocks=self.app.settings.quick_race_blocks)
        ).play_next()

    def _watch(self) -> None:
        """Watch unfiltered mazes, dead ones included, starting from a maze that shows the robot's rule at work."""
        first, _ = next(race_mazes(seed := fresh_seed()))
        start_watching(self.app, lambda number: generated_level(CLASSIC, seed, first + number), endless=True)

    # These screens are imported on demand, so that the first frame does not wait for them.

    def _explain(self) -> None:
        from game.ui.menus.how_to_play import HowToPlayScreen

        self.app.push(HowToPlayScreen(self.app))

    def _browse(self) -> None:
        from game.ui.menus.custom import CustomScreen

        self.app.push(CustomScreen(self.app))

    def _replays(self) -> None:
        from game.ui.menus.replays import ReplaysScreen

        self.app.push(ReplaysScreen(self.app))

    def _edit(self) -> None:
        from game.ui.editor.screen import EditorScreen

        self.app.push(EditorScreen(self.app))
