"""The Daily: today's run and Detour, the days before, and a line to share."""

from datetime import date

from pygame import Rect, Surface

from game.language import joined, tr, tr_count, translated
from game.modes.detour_puzzles import MEDAL_SHARES
from game.storage.saves.daily_results import Day, streak
from game.storage.saves.records import Records
from game.ui import sdl
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, GOOD, PANEL_LIGHT, TEXT, Color
from game.ui.art.sprites import prop
from game.ui.directors.daily import DailyDirector, DailyGambler
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.menus.detour_puzzles import about_daily_detour, open_daily_detour
from game.ui.screens.menu import MenuScreen
from game.ui.widgets.menu import Item
from game.ui.widgets.text import draw_panel, place, write

_FIRST_ITEM = Rect(28, 112, 196, 22)
_HISTORY = Rect(248, 24, 368, 252)
_SHARE = Rect(28, 284, 588, 30)
_DAYS_SHOWN = 14
_ROW = 15


def today() -> date:
    return date.today()


def share_line(records: Records, day: date) -> str:
    played = records.day(day)
    parts = [tr("Maze Race Daily {day}", day=day.isoformat())]
    if played.run:
        parts.append(
            tr_count(
                "Run {points} ({count} heat)",
                "Run {points} ({count} heats)",
                played.run.heats,
                points=f"{played.run.points:,}",
            )
        )
    if played.run and (gambler := records.gambler.get(day)) is not None:
        share = f"{played.run.points / max(1, gambler):.0%}"
        parts.append(tr("{share} of Gambler's {points}", share=share, points=f"{gambler:,}"))
    if played.detour:
        parts.append(tr("Detour {steps}/{best_steps}", steps=played.detour.steps, best_steps=played.detour.best_steps))
    return joined(" · ", [*parts, tr("Streak {streak}", streak=streak(records.days, day))])


class DailyScreen(MenuScreen):
    def __init__(self, app: App) -> None:
        self.day = today()
        self._pages_back = 0
        self._gambler = DailyGambler(app, self.day)
        super().__init__(app, self._items(app), _FIRST_ITEM)

    def _items(self, app: App) -> list[Item]:
        return [
            Item(
                tr("Daily run"),
                lambda: app.push(DailyDirector(app, self._gambler).screen),
                about=tr("Arcade at Normal, on the same mazes for all. Your first run counts, and more are practice."),
                big=True,
            ),
            Item(
                tr("Daily Detour"),
                lambda: open_daily_detour(app, self.day),
                about=about_daily_detour(self.day),
                big=True,
            ),
            Item(tr("Copy my result"), self._copy, about=tr("Puts the line above on the clipboard.")),
        ]

    def actions(self) -> list[Action]:
        if not self._most_pages_back:
            return super().actions()
        turn = Action(tr("History"), {Button.LEFT: lambda: self._turn(1), Button.RIGHT: lambda: self._turn(-1)})
        return [turn, *super().actions()]

    def on_shown(self) -> None:
        self.app.profile.played_on(self.day)

    def update(self, seconds: float) -> None:
        if self.day != today():
            self.day = today()
            self._gambler = DailyGambler(self.app, self.day)
            self.menu.items = self._items(self.app)
            self.app.redraw()
        self._gambler.play_on()

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        records, x = self.app.profile.records, _FIRST_ITEM.centerx
        write(canvas, tr("DAILY"), (x, 28), GOLD, anchor="midtop", scale=4, outlined=True)
        write(canvas, self.day.isoformat(), (x, 78), anchor="midtop", scale=2, outlined=True)
        room, days = draw_panel(canvas, Rect(_FIRST_ITEM.x, 220, _FIRST_ITEM.width, 56)), streak(records.days, self.day)
        gambler = records.gambler.get(self.day)
        for across, label, value, color in (
            (-46, tr("Streak"), tr_count("{count} day", "{count} days", days), GOOD if days else DIM),
            (46, tr("Gambler's run"), "…" if gambler is None else f"{gambler:,}", GOLD),
        ):
            write(canvas, label, (room.centerx + across, room.top), DIM, anchor="midtop")
            write(canvas, value, (room.centerx + across, room.bottom), color, anchor="midbottom", scale=2, width=90)
        self._draw_history(canvas, records)
        played = self.day in records.days
        line = share_line(records, self.day) if played else tr("Play either one, and you have a line to share.")
        write(canvas, line, draw_panel(canvas, _SHARE).center, TEXT if played else DIM, anchor="center")

    @property
    def _most_pages_back(self) -> int:
        return max(0, (self.day - min(self.app.profile.records.days, default=self.day)).days // _DAYS_SHOWN)

    def _turn(self, by: int) -> None:
        self._pages_back = max(0, min(self._pages_back + by, self._most_pages_back))
        self.app.audio.play("menu-move")

    def _draw_history(self, canvas: Surface, records: Records) -> None:
        room = draw_panel(canvas, _HISTORY)
        _draw_row(canvas, room, (tr("Day"), tr("Score"), tr("Heats"), tr("Detour")), GOLD)
        canvas.fill(PANEL_LIGHT, (room.x, room.y + _ROW, room.width, 1))
        newest = self.day.toordinal() - self._pages_back * _DAYS_SHOWN
        for number, day in enumerate(map(date.fromordinal, range(newest, 0, -1)[:_DAYS_SHOWN])):
            played, row = records.day(day), room.move(0, 22 + number * _ROW)
            name = tr("Today") if day == self.day else day.isoformat()
            _draw_row(canvas, row, (name, *_results(played)), TEXT if day in records.days else DIM)
            for medal in range(len(MEDAL_SHARES)) if played.detour else ():
                held = played.detour and medal < played.detour.medals
                place(canvas, prop("medal-win" if held else "medal-empty"), (row.right - 34 + 13 * medal, row.y + 5))

    def _copy(self) -> None:
        if self.day not in self.app.profile.records.days:
            self.app.toasts.show(tr("Play today's run or Detour first."))
        elif sdl.copy_text(translated(share_line(self.app.profile.records, self.day))):
            self.app.toasts.show(tr("Your result is on the clipboard, ready to be pasted."))
        else:
            self.app.toasts.show(tr("The clipboard cannot be reached."))


def _results(day: Day) -> tuple[str, str, str]:
    run = (f"{day.run.points:,}", str(day.run.heats)) if day.run else ("-", "-")
    return *run, f"{day.detour.steps}/{day.detour.best_steps}" if day.detour else "-"


def _draw_row(canvas: Surface, row: Rect, cells: tuple[str, ...], color: Color) -> None:
    write(canvas, cells[0], row.topleft, color)
    for cell, right in zip(cells[1:], (160, 220, 300), strict=True):
        write(canvas, cell, (row.x + right, row.y), color, anchor="topright")
