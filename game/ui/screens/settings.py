"""The settings screen. Each change takes effect, and is saved, at once."""

from pygame import Rect

from game.language import term, tr
from game.race.course.difficulty import DIFFICULTIES
from game.storage.saves.settings import MAX_VOLUME
from game.ui import languages
from game.ui.app import App
from game.ui.screens.keys import KeysScreen
from game.ui.screens.menu import MenuScreen
from game.ui.widgets.menu import Item


def difficulty_item(app: App) -> Item:
    def adjust(by: int) -> None:
        place = DIFFICULTIES.index(app.settings.difficulty)
        app.change_settings(difficulty=DIFFICULTIES[(place + by) % len(DIFFICULTIES)])

    about = tr("How fast the robot goes. A change applies from the next race or run.")
    return Item(tr("Difficulty"), value=lambda: term(app.settings.difficulty).title(), adjust=adjust, about=about)


class SettingsScreen(MenuScreen):
    heading = tr("SETTINGS")

    def __init__(self, app: App, music: str | None = "title") -> None:
        items = [
            difficulty_item(app),
            _volume(app, tr("Music"), "music_volume"),
            _volume(app, tr("Sound effects"), "effects_volume"),
            _switch(app, tr("Fullscreen"), "fullscreen", tr("F11 does this on any screen.")),
            _switch(app, tr("Reduced motion"), "reduced_motion", tr("No shake, sparks, slides or fades.")),
            _switch(app, tr("High contrast"), "high_contrast", tr("Plainer, bolder walls, from the next maze.")),
            _language(app),
            Item(tr("Keys…"), lambda: app.push(KeysScreen(app, music)), about=tr("Choose which key does what.")),
        ]
        super().__init__(app, items, Rect(190, 92, 260, 22))
        self.music = music


def _language(app: App) -> Item:
    def adjust(by: int) -> None:
        place = languages.CHOICES.index(app.settings.language)
        app.change_settings(language=languages.CHOICES[(place + by) % len(languages.CHOICES)])

    about = tr("The Chinese translation was made by a language model.")
    return Item(
        tr("Language"), value=lambda: languages.language_name(app.settings.language), adjust=adjust, about=about
    )


def _volume(app: App, label: str, setting: str) -> Item:
    def adjust(by: int) -> None:
        app.change_settings(**{setting: max(0, min(getattr(app.settings, setting) + by, MAX_VOLUME))})

    return Item(label, value=lambda: str(getattr(app.settings, setting) or tr("Off")), adjust=adjust)


def _switch(app: App, label: str, setting: str, about: str) -> Item:
    def flip(_: int) -> None:
        app.change_settings(**{setting: not getattr(app.settings, setting)})

    return Item(
        label, value=lambda: tr("On") if getattr(app.settings, setting) else tr("Off"), adjust=flip, about=about
    )
