"""Detour's picker: a page for each chapter, and then the numbered puzzles, which have no end."""

from itertools import count

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.maze.level import THEMES, Level
from game.modes.detour_chapters import CHAPTERS
from game.modes.detour_puzzles import MEDAL_SHARES
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, TEXT
from game.ui.art.sprites import prop
from game.ui.art.tileset import Tileset
from game.ui.draw.hud import draw_caption
from game.ui.draw.small_maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.input.events import is_click, pointed_at
from game.ui.layout import PADDING, TOP_BAR
from game.ui.menus.detour_puzzles import PuzzleShelf
from game.ui.screen import Screen
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.list_cursor import ListCursor
from game.ui.widgets.text import draw_panel, draw_top_bar, place, write

_TAB = Rect(6, 29, 130, 38)
_CARD = Rect(142, 29, 120, 94)
_COLUMNS = 4
_PAGE = 12
_GAP = 4
_THUMBNAIL = 108, 60
_NUMBERED = len(CHAPTERS)
"""The tab of the numbered puzzles, which comes after the chapters."""
_TABS = [_TAB.move(0, row * (_TAB.height + _GAP)) for row in range(_NUMBERED + 1)]
_CARDS = [
    _CARD.move(number % _COLUMNS * (_CARD.width + _GAP), number // _COLUMNS * (_CARD.height + _GAP))
    for number in range(_PAGE)
]


def open_detour(app: App) -> None:
    app.push(DetourChaptersScreen(app))


class DetourChaptersScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        # There is always a further page of numbered puzzles to move on to.
        self.cursor = ListCursor(app.audio, lambda: max(self.cursor.index, self._firsts[-1]) + 2 * _PAGE, wraps=False)
        self._shelf = PuzzleShelf(app, self._put_at)
        self._firsts = self._shelf.firsts
        self._put_at(self._first_unwon(0))

    @property
    def _tab(self) -> int:
        return self._shelf.locate(self.cursor.index)[0]

    @property
    def _page(self) -> range:
        """The places of the puzzles that are shown."""
        tab, number = self._shelf.locate(self.cursor.index)
        if tab < _NUMBERED:
            return range(self._firsts[tab], self._firsts[tab + 1])
        first = self.cursor.index - (number - 1) % _PAGE
        return range(first, first + _PAGE)

    def actions(self) -> list[Action]:
        moves = {Button.UP: -_COLUMNS, Button.LEFT: -1, Button.DOWN: _COLUMNS, Button.RIGHT: 1}
        return [
            self.cursor.action(moves),
            Action(tr("Play"), {Button.CONFIRM: self._play}),
            Action(tr("Next page"), {Button.NEXT: lambda: self.cursor.move(self._page.stop - self.cursor.index)}),
            Action(tr("Chapter"), {Button.OTHER: lambda: self._turn_to((self._tab + 1) % len(_TABS))}),
            self.back(),
        ]

    def on_event(self, event: Event) -> bool:
        if self.cursor.follow_mouse(event, _CARDS[: len(self._page)], self._page.start):
            if is_click(event):
                self._play()
        elif is_click(event) and (tab := pointed_at(event, _TABS)) is not None:
            self._turn_to(tab)
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        shelf, tab = self._shelf, self._tab
        canvas.blit(self.app.tileset(THEMES[tab % len(THEMES)]).backdrop, (0, 0))
        draw_top_bar(canvas, shelf.title(self.cursor.index))
        tally = self._tally(range(self._firsts[-1]))
        x = write(canvas, tally, (TOP_BAR.right - PADDING, TOP_BAR.centery), anchor="midright").left
        place(canvas, prop("medal-win"), (x - 4, TOP_BAR.centery), "midright")
        for number, chapter in enumerate(CHAPTERS):
            tally = self._tally(range(self._firsts[number], self._firsts[number + 1]))
            _draw_tab(canvas, _TABS[number], chapter.name, tally, number == tab)
        held = sum(self.app.profile.records.detours.values())
        _draw_tab(canvas, _TABS[_NUMBERED], tr("Numbered"), str(held), tab == _NUMBERED)
        for index, card in zip(self._page, _CARDS, strict=False):
            level = shelf.levels[index] if tab < _NUMBERED else None
            picture = (level, self.app.tileset(theme_of(level))) if level else None
            _draw_card(canvas, card, shelf.locate(index)[1], picture, shelf.medals(index), index == self.cursor.index)
        about = CHAPTERS[tab].about if tab < _NUMBERED else tr("Three blocks each, in no order and with no end.")
        draw_caption(canvas, about)

    def _tally(self, places: range) -> str:
        return f"{sum(map(self._shelf.medals, places))}/{len(MEDAL_SHARES) * len(places)}"

    def _first_unwon(self, start: int) -> int:
        return next(index for index in count(start) if not self._shelf.medals(index))

    def _put_at(self, index: int) -> None:
        self.cursor.index = index

    def _turn_to(self, tab: int) -> None:
        """Go to its first puzzle with no medal, or to its first if each has one."""
        index = self._first_unwon(self._firsts[tab])
        self._put_at(index if self._shelf.locate(index)[0] == tab else self._firsts[tab])
        self.app.audio.play("menu-move")

    def _play(self) -> None:
        self.app.audio.play("menu-select")
        self._shelf.play(self.cursor.index)


@kept(16)
def _draw_tab(canvas: Surface, tab: Rect, name: str, tally: str, focused: bool) -> None:
    draw_panel(canvas, tab, "button-focus" if focused else "button")
    write(canvas, name, (tab.x + PADDING, tab.y + 12), GOLD if focused else TEXT, anchor="midleft")
    medal = place(canvas, prop("medal-win"), (tab.x + PADDING, tab.bottom - 12), "midleft")
    write(canvas, tally, (medal.right + 4, medal.centery), DIM, anchor="midleft")


@kept(32)
def _draw_card(
    canvas: Surface, card: Rect, number: int, picture: tuple[Level, Tileset] | None, medals: int, focused: bool
) -> None:
    """A numbered puzzle has no `picture`, since its maze is not known until it is dealt."""
    draw_panel(canvas, card, "button-focus" if focused else "button")
    middle, y, color = (card.centerx, card.y + 8 + _THUMBNAIL[1] // 2), card.bottom - 14, GOLD if focused else TEXT
    if picture:
        level, tileset = picture
        place(canvas, Overview(level.maze, tileset, _THUMBNAIL).picture, middle)
        write(canvas, tr("No. {index}", index=number), (card.right - PADDING, y), color, anchor="midright")
        for block in range(level.blocks):
            place(canvas, prop("block-icon"), (card.right - 14, card.y + 14 + 13 * block))
    else:
        write(canvas, str(number), middle, color, anchor="center", scale=3)
    for medal in range(len(MEDAL_SHARES)):
        place(canvas, prop("medal-win" if medal < medals else "medal-empty"), (card.x + 14 + 13 * medal, y))
