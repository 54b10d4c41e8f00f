"""Saved races, the player's own or a friend's: to watch, or to race as a ghost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.errors import InputError, explain
from game.kernels.engines import adaptive
from game.language import joined, level_text, tr, tr_count
from game.race.replay import Replay
from game.storage.files.zips import on_disk
from game.storage.level_files import home_folder, normalized
from game.storage.saves.replay_files import SUFFIX, load_replay
from game.ui.app import App
from game.ui.art.palette import DIM, GOOD
from game.ui.browser.drawing import BrowserRow
from game.ui.browser.previews import Examined, examined
from game.ui.browser.screen import BrowserScreen
from game.ui.directors.replay import ReplayDirector
from game.ui.draw.small_maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.level_analysis import Assessment, sentence
from game.ui.loading_jobs import Progress
from game.ui.playlist import Playlist, ghost_entry
from game.ui.screen import top_screen
from game.ui.screens.dialog import Dialog
from game.ui.screens.loading import load_then
from game.ui.widgets.menu import Item
from game.ui.widgets.text import time_text

_PICTURE = 240, 120


class ReplaysScreen(BrowserScreen):
    heading = tr("Replays")
    verb = tr("Race its ghost")
    tally = staticmethod(lambda count: tr_count("{count} replay", "{count} replays", count))

    def __init__(self, app: App) -> None:
        super().__init__(app, None)

    def places(self) -> dict[str, Path]:
        own = self.app.profile.replays_folder
        return {tr("My replays"): own, tr("Home"): home_folder(), tr("Current folder"): normalized(Path())}

    def files_in(self, folder: Path) -> list[Path]:
        """The folder's replays, newest first."""
        files = [path for path in on_disk(folder).iterdir() if path.suffix.lower() == SUFFIX and path.is_file()]
        return [folder / path.name for path in sorted(files, key=lambda path: -path.stat().st_mtime_ns)]

    def examine(self, path: Path) -> Examined:
        replay = load_replay(on_disk(path))
        return examined(replay.course.level, _assessment(replay))

    def offers(self) -> list[BrowserRow]:
        return []

    def welcome(self) -> tuple[str, str, str]:
        words = tr(
            "Save a race from its result screen, and send the file to a friend.\n\nDrop a friend's on this window."
        )
        return "happy", tr("Pick a replay") if self.files else tr("No replays here"), words

    def choose(self, path: Path) -> None:
        _open(self.app, path, partial(_race, self.app, path))

    def extra_actions(self) -> list[Action]:
        if not (path := self.level_path):
            return []
        return [Action(tr("Watch"), {Button.CALL: partial(_open, self.app, path, partial(_watch, self.app, path))})]


def offer_replay(app: App, path: Path) -> None:
    def ask(replay: Replay) -> None:
        level = replay.course.level
        items = [
            Item(tr("Race its ghost"), partial(_race, app, path, replay)),
            Item(tr("Watch it"), partial(_watch, app, path, replay)),
        ]
        picture = Overview(level.maze, app.tileset(theme_of(level)), _PICTURE, hidden=bool(level.fog)).picture
        words = joined("\n", (level_text((level.title or path.name)[:80]), _assessment(replay).headline))
        app.push(Dialog(top_screen(app), tr("Replay"), words, items, picture))

    _open(app, path, ask)


def _open(app: App, path: Path, then: Callable[[Replay], object]) -> None:
    def read(progress: Progress) -> tuple[Replay, str | None]:
        progress.begin(tr("Reading {name}", name=path.name))
        try:
            replay = load_replay(on_disk(path), adaptive)
        except OSError as error:
            raise InputError(tr("{error}. Choose a replay that you may read.", error=explain(error))) from None
        return replay, replay.drift(replay.rerun())

    def arrive(found: tuple[Replay, str | None]) -> None:
        if found[1]:
            app.toasts.show(sentence(found[1]))
        then(found[0])

    load_then(app, read, arrive)


def _race(app: App, path: Path, replay: Replay) -> None:
    Playlist(app, [ghost_entry(path.name, replay)]).play_next()


def _watch(app: App, path: Path, replay: Replay) -> None:
    app.push(ReplayDirector(app, replay, path.name).screen)


def _assessment(replay: Replay) -> Assessment:
    result, time = replay.outcome.result, time_text(replay.outcome.tick)
    if result and result.winners:
        return Assessment(tr("Won in {time}", time=time), "", GOOD)
    return Assessment(
        tr("Lost after {time}", time=time) if result else tr("Cut short after {time}", time=time), "", DIM
    )
