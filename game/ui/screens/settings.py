"""Settings. Each takes effect, and is saved, at once."""

from pygame import Rect

from game.race.difficulty import DIFFICULTIES
from game.storage.settings import MAX_VOLUME
from game.ui import languages
from game.ui.app import App
from game.ui.screens.keys import KeysScreen
from game.ui.screens.menu import MenuScreen
from game.ui.widgets.menu import Item


def difficulty_item(app: App) -> Item:
    def adjust(by: int) -> None:
        place = DIFFICULTIES.index(app.settings.difficulty)
        app.change_settings(difficulty=DIFFICULTIES[(place + by) % len(DIFFICULTIES)])

    about = "How fast the robot goes. A change applies from the next race or run."
    return Item("Difficulty", value=lambda: app.settings.difficulty.title(), adjust=adjust, about=about)


class SettingsScreen(MenuScreen):
    heading = "SETTINGS"

    def __init__(self, app: App, music: str | None = "title") -> None:
        items = [
            difficulty_item(app),
            _volume(app, "Music", "music_volume"),
            _volume(app, "Sound effects", "effects_volume"),
            _switch(app, "Fullscreen", "fullscreen", "F11 does this on any screen."),
            _switch(app, "Reduced motion", "reduced_motion", "No shake, sparks, slides or fades."),
            _switch(app, "High contrast", "high_contrast", "Plainer, bolder walls, from the next maze."),
            _language(app),
            Item("Keys…", lambda: app.push(KeysScreen(app, music)), about="Choose which key does what."),
        ]
        super().__init__(app, items, Rect(190, 92, 260, 22))
        self.music = music


def _language(app: App) -> Item:
    def adjust(by: int) -> None:
        place = languages.CHOICES.index(app.settings.language)
        app.change_settings(language=languages.CHOICES[(place + by) % len(languages.CHOICES)])

    about = "The Chinese translation was made by a language model."
    return Item("Language", value=lambda: languages.name_of(app.settings.language), adjust=adjust, about=about)


def _volume(app: App, label: str, setting: str) -> Item:
    def adjust(by: int) -> None:
        app.change_settings(**{setting: max(0, min(getattr(app.settings, setting) + by, MAX_VOLUME))})

    return Item(label, value=lambda: str(getattr(app.settings, setting) or "Off"), adjust=adjust)


def _switch(app: App, label: str, setting: str, about: str) -> Item:
    def flip(_: int) -> None:
        app.change_settings(**{setting: not getattr(app.settings, setting)})

    return Item(label, value=lambda: "On" if getattr(app.settings, setting) else "Off", adjust=flip, about=about)
