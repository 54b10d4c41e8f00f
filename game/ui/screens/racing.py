"""What every screen with a race on it shares: steering, sound, the view, and pausing."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect, Surface

from game.race.clock import to_ticks
from game.race.command import Script
from game.race.course import Course
from game.race.race import Race
from game.ui.actions import Action
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, PLAYER_COLORS, ROBOT_COLOR
from game.ui.art.tileset import TILE
from game.ui.buttons import HEADINGS, Button, Press
from game.ui.commentary import HABITS, Announcement, announcement_for, sound_of
from game.ui.draw.hud import Card, draw_caption, draw_card, draw_countdown, draw_race_bar
from game.ui.draw.maps import Minimap
from game.ui.draw.stage import Stage, theme_of
from game.ui.heat import Heat, HumanPilot, Pilot
from game.ui.layout import CANVAS, LEFT_PANEL, MIDDLE_VIEW, RIGHT_PANEL, WIDE_VIEW
from game.ui.screen import Screen
from game.ui.screens.pause import PauseScreen
from game.ui.timeline import COUNT_FROM
from game.ui.widgets.menu import Item
from game.ui.widgets.text import draw_banner

_RESUME_SECONDS = 0.7
_BANNER_AREA = Rect(0, 4, CANVAS.width, 56)
_BANNER_INSET = 30
_MINIMAP_AREA = Rect(CANVAS.right - 150, 0, 150, 140)
_CAPTION_AREA = Rect(0, WIDE_VIEW.bottom - TILE, CANVAS.width, TILE)
_TENSE_FROM = 0.5  # The rival's progress.


def view_for(course: Course) -> Rect:
    """A maze that fits between the racers' cards goes there. Any other gets the whole width."""
    fits = course.maze.cols * TILE <= MIDDLE_VIEW.width and course.maze.rows * TILE <= MIDDLE_VIEW.height
    return MIDDLE_VIEW if fits else WIDE_VIEW


class RacingScreen(Screen):
    animating = True
    repeats = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.title = self.caption = ""
        self.takes_calls = True
        """False while no maze can be dead, when the key could only lose the race."""
        self._resuming = 0.0

    def prepare(
        self, course: Course, pilots: Sequence[Pilot], look: float, ghost: Script | None = None
    ) -> tuple[Heat, Stage]:
        self._humans = [pilot for pilot in pilots if isinstance(pilot, HumanPilot)]
        heat = Heat(Race(course, len(pilots)), pilots, look, ghost)
        return heat, Stage(self.app.settings, heat.race, heat.timeline, view_for(course), heat.ghost)

    def begin(self, prepared: tuple[Heat, Stage]) -> None:
        heat, stage = prepared
        self.heat, self.stage = heat, stage
        self.announcement: Announcement | None = None
        self.music = theme_of(self.heat.course.level)
        self._count = COUNT_FROM + 1
        self._minimap = (
            None if stage.camera.sees_all else Minimap(stage.board, stage.fog.sight.seen if stage.fog else None)
        )

    def on_finish(self) -> None:
        """The race has just ended."""

    def judge(self) -> Announcement:
        return announcement_for(self.heat.race)

    def pause_items(self) -> list[Item]:
        """What the pause menu offers besides going on and leaving."""
        return []

    def while_paused(self, seconds: float) -> None:
        """Called on each frame in place of `update`."""

    def cards(self) -> tuple[Card, Card]:
        return self.player_card(), self.rival_card()

    def player_card(self, player: int = 0) -> Card:
        result = self.heat.race.result
        mood = ("happy" if player in result.winners else "sad") if result else "calm"
        return Card(self.stage.players[player].kind, "You", PLAYER_COLORS[player], mood)

    def rival_card(self) -> Card:
        result, name = self.heat.race.result, self.heat.course.rivals[0].name
        mood = ("sad" if result.winners else "happy") if result else "calm"
        return Card(
            self.stage.robots[0].kind,
            f"{name[:1].upper()}{name[1:]} robot",
            ROBOT_COLOR,
            mood,
            note=HABITS.get(name, ""),
        )

    def actions(self) -> list[Action]:
        return [
            Action("Run" if self._humans else "", dict.fromkeys(HEADINGS)),
            Action("No way out!" if self._humans and self.takes_calls else "", {Button.CALL: None}),
            Action("Pause", {Button.BACK: self.pause}),
            Action("", {Button.PAUSE: self.pause, Button.CONFIRM: self.heat.timeline.skip_look}),
        ]

    def pause(self) -> None:
        self.app.audio.play("pause")
        leave, tileset = partial(self.app.dismiss, self), self.stage.board.tileset
        self.app.push(PauseScreen(self.app, tileset, self.music, self.pause_items(), leave, self.while_paused))

    def on_interrupted(self) -> None:
        if self._humans:
            self.pause()

    def on_shown(self) -> None:
        self._resuming = _RESUME_SECONDS if self._humans and self.heat.running and self.heat.timeline.clock > 0 else 0.0

    def on_press(self, press: Press) -> None:
        if self.heat.running and self._resuming <= 0 and (self.takes_calls or press.button is not Button.CALL):
            for human in self._humans:
                human.take(press)
        super().on_press(press)

    def update(self, seconds: float) -> None:
        if self._resuming > 0:
            self._resuming -= seconds
            return
        heat, audio = self.heat, self.app.audio
        if self._humans and not self.app.focused and heat.timeline.clock < 0 <= heat.timeline.clock + to_ticks(seconds):
            self.pause()  # A level that was saved from another window is shown, but waits for its player.
            return
        events = heat.advance(to_ticks(seconds))
        heading_before = self.stage.robots[0].heading
        self.stage.update(seconds, events)
        for event in events:
            if sound := sound_of(event, heat.race):
                audio.play(sound)
        if heat.running and self.stage.robots[0].heading != heading_before:
            audio.play("scrape")
        if heat.timeline.count < self._count:
            self._count = heat.timeline.count
            audio.play("count" if heat.timeline.count else "go")
        closeness = (self.stage.progress(self.stage.robots[0]) - _TENSE_FROM) / (1 - _TENSE_FROM)
        audio.tension(2 * closeness if heat.running else 0)
        if heat.race.result and not self.announcement:
            self.announcement = self.judge()
            audio.play(self.announcement.sound)
            self.on_finish()

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.stage.board.tileset.backdrop, (0, 0))
        if self._resuming > 0:
            self.stage.draw_racers_alone(canvas)  # The clock is still stopped, so the maze is still hidden.
        else:
            self.draw_maze(canvas)
        if self.stage.camera.view is MIDDLE_VIEW:
            for card, panel in zip(self.cards(), (LEFT_PANEL, RIGHT_PANEL), strict=True):
                draw_card(canvas, card, panel.topleft)
        if self._minimap and self._resuming <= 0:
            corner = "topleft" if self._player_in(_MINIMAP_AREA) else "topright"
            self._minimap.draw(canvas, WIDE_VIEW.inflate(-16, -16), corner, self.stage.landmarks())
        draw_race_bar(canvas, self.stage, self.title)
        if self._resuming > 0:
            draw_caption(canvas, "Get ready…", GOLD)
            return
        draw_countdown(canvas, self.stage)
        if self.caption and (self.heat.timeline.clock < 0 or self.stage.clear_of_caption):
            doors = map(self.stage.on_canvas, (self.stage.start, self.stage.goal))
            at_top = not self.stage.clear_of_caption and any(map(_CAPTION_AREA.collidepoint, doors))
            draw_caption(canvas, self.caption, GOLD if self.heat.timeline.clock < 0 else DIM, at_top=at_top)

    def draw_maze(self, canvas: Surface) -> None:
        self.stage.draw(canvas)

    def draw_announcement(self, canvas: Surface, detail: str | None = None) -> None:
        """Over the top wall, where it hides nothing; or at the bottom, if the player is up there."""
        if self.announcement:
            view = self.stage.camera.view
            y = view.bottom - _BANNER_INSET if self._player_in(_BANNER_AREA) else _BANNER_AREA.centery
            draw_banner(
                canvas, self.announcement.headline, detail or self.announcement.detail, self.announcement.color, view, y
            )

    def _player_in(self, area: Rect) -> bool:
        return area.collidepoint(self.stage.on_canvas(self.stage.players[0].point))
