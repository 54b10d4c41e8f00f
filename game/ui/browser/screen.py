"""Walking through folders of levels."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface
from pygame.event import Event

from game.errors import InputError, explain
from game.language import term, tr, tr_count
from game.storage.bundled import EXAMPLES
from game.storage.level_files import folders_in, home_folder, normalized
from game.storage.packs import pack_levels
from game.ui.app import App
from game.ui.browser import drawing
from game.ui.browser.drawing import ROWS, BrowserRow
from game.ui.browser.previews import Examined, Previews, examine_level
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.input.events import is_click, pointed_at
from game.ui.screen import Screen
from game.ui.widgets.list_cursor import ListCursor
from game.ui.widgets.text import draw_top_bar

_WHEEL_ROWS = 3


class BrowserScreen(Screen):
    heading = ""
    verb = ""
    """The label of the action that chooses a level."""
    tally = staticmethod(lambda count: tr_count("{count} level", "{count} levels", count))
    first_words = tr("There are no levels here yet.")
    """Shown while the player's own folder is empty."""

    def __init__(self, app: App, folder: Path | None) -> None:
        super().__init__(app)
        self._places = self.places()
        self._own_folder = next(iter(self._places.values()))
        self._place = self._first = 0
        self.cursor = ListCursor(app.audio, lambda: len(self.rows), wraps=False)
        self.previews = Previews(app, drawing.ICON, drawing.PICTURE, self.examine)
        self._go(folder or self._own_folder)

    @property
    def row(self) -> BrowserRow | None:
        return self.rows[self.cursor.index] if self.rows else None

    @property
    def level_path(self) -> Path | None:
        return self.row.path if self.row and self.row.kind == "file" else None

    def choose(self, path: Path) -> None:
        raise NotImplementedError

    def places(self) -> dict[str, Path]:
        """The folders to offer as tabs, by name. The player's own folder must come first."""
        own = self.app.profile.levels_folder
        return {
            tr("My levels"): own,
            tr("Examples"): EXAMPLES,
            tr("Home"): home_folder(),
            tr("Current folder"): normalized(Path()),
        }

    def files_in(self, folder: Path) -> list[Path]:
        """The files to list. Like `examine`, this is called on another thread."""
        return pack_levels(folder)

    def examine(self, path: Path) -> Examined:
        return examine_level(path, self.app.profile.readings)

    def welcome(self) -> tuple[str, str, str]:
        """The mood, headline and text to show while no file is selected."""
        if self.files:
            return "happy", tr("Pick a level"), tr("Text, CSV, PNG and Tiled mazes all play as they are.")
        if self.folder == self._own_folder:
            return "happy", tr("Your levels go here"), self.first_words
        return "calm", tr("No levels in this folder"), tr("Open another folder, or drop a maze file on this window.")

    def extra_actions(self) -> list[Action]:
        return []

    def offers(self) -> list[BrowserRow]:
        """What to list in the player's own folder while it has no levels."""
        return [BrowserRow("folder", EXAMPLES, tr("Look through the examples"))]

    def actions(self) -> list[Action]:
        leaps = {pygame.KSCAN_PAGEUP: -ROWS, pygame.KSCAN_PAGEDOWN: ROWS}
        leaps |= {pygame.KSCAN_HOME: -len(self.rows), pygame.KSCAN_END: len(self.rows)}
        return [
            Action(tr("Move"), {Button.UP: partial(self._move, -1), Button.DOWN: partial(self._move, 1)}),
            Action(
                term("place").capitalize(),
                {Button.LEFT: partial(self._switch, -1), Button.RIGHT: partial(self._switch, 1)},
            ),
            Action(self.verb if self.level_path else tr("Open"), {Button.CONFIRM: self._enter}),
            *self.extra_actions(),
            self.back(),
            Action("", {key: partial(self._move, by) for key, by in leaps.items()}),
            Action("", {pygame.KSCAN_BACKSPACE: lambda: self._go(self.folder.parent, self.folder)}),
        ]

    def on_shown(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._list(self.row and self.row.path)

    def on_event(self, event: Event) -> bool:
        if event.type == pygame.WINDOWFOCUSGAINED:
            self.on_shown()  # The player may have been away to copy files in.
        elif event.type == pygame.MOUSEWHEEL:
            self._first = max(0, min(self._first - _WHEEL_ROWS * event.y, len(self.rows) - ROWS))
            self._select(max(self._first, min(self.cursor.index, self._first + ROWS - 1)))
        elif is_click(event):
            self._click(event)
        return super().on_event(event)

    def update(self, seconds: float) -> None:
        if self.listing and self.listing.done():
            self._take_listing(self.listing)
            self.app.redraw()
        in_view = [*filter(None, [self.row]), *self.rows[self._first : self._first + ROWS]]
        if self.previews.update(row.path for row in in_view if row.kind == "file"):
            self.app.redraw()

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("glacier").backdrop, (0, 0))
        draw_top_bar(canvas, self.heading)
        here = self._place if self.folder == list(self._places.values())[self._place] else None
        drawing.draw_places(canvas, list(self._places), here)
        drawing.draw_path(canvas, self.folder, "" if self.listing else self.tally(len(self.files)))
        records, known = self.app.profile.records, self.previews.known
        drawing.draw_rows(canvas, self.rows, self._first, self.cursor.index, known, records)
        if path := self.level_path:
            drawing.draw_level(canvas, path, known.get(path), records)
        else:
            drawing.draw_notice(canvas, *self._notice())

    def _notice(self) -> tuple[str, str, str]:
        """A mood, a headline and some words."""
        if self.error:
            return "sad", tr("This folder will not open"), self.error
        if self.listing and not self.rows:
            return "calm", tr("Looking…"), ""
        return self.welcome()

    def _click(self, event: Event) -> None:
        if (place := pointed_at(event, drawing.place_areas(list(self._places)))) is not None:
            self._switch(place - self._place)
        elif (slot := pointed_at(event, drawing.ROW_AREAS[: len(self.rows)])) is not None:
            # A level opens on the second click, so that the first can select it for another action.
            again = self._first + slot == self.cursor.index
            self._move(self._first + slot - self.cursor.index)
            if again or not self.level_path:
                self._enter()
        elif drawing.SCROLL_BAR.inflate(6, 0).collidepoint(event.pos):
            self._select(len(self.rows) * (event.pos[1] - drawing.SCROLL_BAR.y) // drawing.SCROLL_BAR.height)

    def _go(self, folder: Path, point_at: Path | None = None) -> None:
        self.folder, self.error = normalized(folder), ""
        self.rows: list[BrowserRow] = []
        self.files: list[Path] = []
        self.cursor.index = self._first = 0
        places = list(self._places.values())
        if self.folder in places and self.folder != places[self._place]:
            self._place = places.index(self.folder)
        self._list(point_at)

    def _list(self, point_at: Path | None) -> None:
        self._point_at = point_at
        self.previews.refresh()
        self.listing: Future[list[BrowserRow]] | None = self.app.background.start(partial(self._rows_in, self.folder))

    def _rows_in(self, folder: Path) -> list[BrowserRow]:
        return [
            *(BrowserRow("folder", path) for path in folders_in(folder)),
            *(BrowserRow("file", path) for path in self.files_in(folder)),
        ]

    def _take_listing(self, listing: Future[list[BrowserRow]]) -> None:
        self.listing, self.error, rows = None, "", []
        try:
            rows = listing.result()
        except InputError as error:
            self.error = str(error)
        except OSError as error:
            # The player's own folder does not exist until the first save, which is not an error.
            if not (isinstance(error, FileNotFoundError) and self.folder == self._own_folder):
                self.error = tr("{cause}.", cause=explain(error))
        wanted, before = self.row.path if self.row else self._point_at, {row.path for row in self.rows}
        if before:  # Go to a level that has just been saved or copied in.
            wanted = next((row.path for row in rows if row.kind == "file" and row.path not in before), wanted)
        self.files, above = [row.path for row in rows if row.kind == "file"], self.folder.parent
        offers = self.offers() if self.folder == self._own_folder and not self.files else []
        up = [BrowserRow("up", above, tr("↑ Up to {name}", name=above.name or above))] if above != self.folder else []
        self.rows = offers + up + rows
        paths = [row.path for row in self.rows]
        first_level = len(paths) - len(self.files) if self.files else 0
        self._select(paths.index(wanted) if wanted and wanted in paths else first_level)

    def _select(self, index: int) -> None:
        self.cursor.put_at(index)
        self._scroll_to_cursor()

    def _scroll_to_cursor(self) -> None:
        index = self.cursor.index
        self._first = max(0, index - ROWS + 1, min(self._first, index, len(self.rows) - ROWS))

    def _move(self, by: int) -> None:
        self.cursor.move(by)
        self._scroll_to_cursor()

    def _switch(self, by: int) -> None:
        self._place = (self._place + by) % len(self._places)
        self._go(list(self._places.values())[self._place])
        self.app.audio.play("menu-move")

    def _enter(self) -> None:
        if not (row := self.row):
            return
        self.app.audio.play("menu-select")
        if row.kind == "file":
            self.choose(row.path)
        elif row.callback:
            row.callback()
        else:
            self._go(row.path, self.folder if row.kind == "up" else None)


class OpenScreen(BrowserScreen):
    heading = tr("Open a level")
    verb = tr("Edit")

    def __init__(self, app: App, folder: Path | None, open_file: Callable[[Path], object]) -> None:
        super().__init__(app, folder)
        self._open_file, self.music = open_file, app.top.music

    def on_event(self, event: Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.choose(Path(event.file))
            return True
        return super().on_event(event)

    def choose(self, path: Path) -> None:
        self.app.dismiss(self)
        self._open_file(path)
