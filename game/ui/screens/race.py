"""The one screen with a race on it. A `Director` says what the race is for, and what comes after."""

from dataclasses import dataclass
from functools import partial
from typing import Final

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.maze.grid import EAST
from game.race.course.course import Course
from game.race.rules.clock import to_ticks
from game.storage.saves.records import Records
from game.ui.app import App
from game.ui.art.palette import BAD, DIM, GOLD
from game.ui.art.tileset import TILE
from game.ui.draw.cards import draw_card
from game.ui.draw.hud import draw_caption, draw_countdown, draw_plan_bar, draw_race_bar
from game.ui.draw.plan_view import PlanView
from game.ui.draw.racers import RacerSprite
from game.ui.draw.small_maps import Minimap
from game.ui.draw.stage import Stage, theme_of
from game.ui.input.actions import Action
from game.ui.input.buttons import HEADINGS, Button, Press
from game.ui.layout import CANVAS, LEFT_PANEL, MIDDLE_VIEW, RIGHT_PANEL, WIDE_VIEW
from game.ui.play.commentary import Announcement
from game.ui.play.heat import Heat
from game.ui.play.lessons import FORGIVEN_CALL, caption_for, with_keys
from game.ui.play.pilots import HumanPilot
from game.ui.play.race_sounds import RaceSounds
from game.ui.screen import Screen
from game.ui.screens.director import Director
from game.ui.screens.pause import PauseScreen
from game.ui.screens.plan_controls import PlanControls
from game.ui.widgets.text import draw_banner

SLIDE_SECONDS: Final = 0.45

_PAINTING_SECONDS = 0.1  # At the start of a slide nothing moves for this long, while the next maze is painted.
_RESUME_SECONDS = 0.7
# Keys are ignored for this long, so that presses meant for the last race do not set a block in the next.
_DEAF_TICKS = to_ticks(0.2)
_BANNER_AREA = Rect(0, 0, CANVAS.width, 54)
_BANNER_INSET = 30
_MINIMAP_AREA = Rect(CANVAS.right - 150, 0, 150, 140)
_CAPTION_AREA = Rect(0, WIDE_VIEW.bottom - TILE, CANVAS.width, TILE)


def view_for(course: Course) -> Rect:
    """A maze that fits between the racers' cards goes there. Any other gets the whole width."""
    fits = course.maze.cols * TILE <= MIDDLE_VIEW.width and course.maze.rows * TILE <= MIDDLE_VIEW.height
    return MIDDLE_VIEW if fits else WIDE_VIEW


@dataclass
class _Slide:
    heat: Heat
    stage: Stage
    seconds: float = 0.0

    @property
    def share(self) -> float:
        """How far the slide has moved, from 0 to 1."""
        return max(0.0, (self.seconds - _PAINTING_SECONDS) / (SLIDE_SECONDS - _PAINTING_SECONDS))


class RaceScreen(Screen):
    animating = True

    def __init__(self, app: App, director: Director, heat: Heat) -> None:
        super().__init__(app)
        self.director = director
        self.heat: Heat
        self.stage: Stage
        self.announcement: Announcement | None
        self._sounds: RaceSounds
        self._plan: PlanControls | None
        self._minimap: Minimap | None
        self._slide: _Slide | None = None
        self._resuming = 0.0
        self._notice = ""
        self.begin(heat)

    def begin(self, heat: Heat, stage: Stage | None = None) -> None:
        self.heat, self.stage = heat, (stage := stage or self._stage_for(heat))
        self.announcement, self._slide, self._notice = None, None, ""
        self.music, self.repeats = theme_of(heat.course.level), bool(heat.cursors)
        self._sounds = RaceSounds(self.app.audio, heat)
        self._plan = PlanControls(self.app.audio, heat.cursors, stage) if heat.cursors and self._humans else None
        seen = stage.fog.sight.seen if stage.fog else None
        self._minimap = None if stage.camera.sees_all else Minimap(stage.board, seen)
        if heat.cursors:
            round_ = heat.round
            stage.plan = PlanView(
                heat.cursors,
                shows_route=round_.shows_route,
                previews=round_.previews,
                marks_islands=round_.marks_islands,
            )
        self.app.controls.stop_repeating()

    def slide_to(self, heat: Heat) -> None:
        """Bring the next maze in so that its entrance meets this one's exit."""
        self._slide = _Slide(heat, self._stage_for(heat))

    @property
    def sliding(self) -> bool:
        return self._slide is not None

    def actions(self) -> list[Action]:
        heat = self.heat
        pausing = [Action(tr("Pause"), {Button.BACK: self.pause}), Action("", {Button.PAUSE: self.pause})]
        if self._plan and len(heat.pilots) == 1:
            return self.director.actions(heat, [*self._plan.actions(), *pausing])
        call = tr("No way out!") if heat.round.takes_calls else ""
        verb = tr("Lift") if any(map(heat.race.blocks_of, range(len(heat.pilots)))) else call
        playing = [
            Action(tr("Aim") if self._plan else tr("Run"), dict.fromkeys(HEADINGS)),
            Action(tr("Set block, then go") if self._plan else verb, {Button.CALL: None}),
        ]
        skip = Action("", {Button.CONFIRM: self._hurry})
        return self.director.actions(heat, [*(playing if self._humans else ()), *pausing, skip])

    def pause(self) -> None:
        self.app.audio.play("pause")
        leave, meanwhile = partial(self.app.dismiss, self), partial(self.director.update, paused=True)
        items, standing = self.director.pause_items(), self.director.standing()
        self.app.push(PauseScreen(self.app, self.stage.board.tileset, self.music, standing, items, leave, meanwhile))

    def on_interrupted(self) -> None:
        if self._humans and (self.director.goes_on_unasked or not self.announcement):
            self.pause()

    def on_shown(self) -> None:
        self._resuming = _RESUME_SECONDS if self._humans and self.heat.running and self.heat.race.tick else 0.0

    def on_event(self, event: Event) -> bool:
        return bool(self._plan and self._plan.on_event(event)) or super().on_event(event)

    def on_press(self, press: Press) -> None:
        heat = self.heat
        if self._plan and heat.timeline.age < _DEAF_TICKS and (press.button in HEADINGS or press.button is Button.CALL):
            return
        for who, pilot in enumerate(heat.pilots):
            if isinstance(pilot, HumanPilot) and pilot.side in (None, press.side):
                if self._plan and len(heat.pilots) > 1:
                    self._plan.on_press(who, press)
                elif heat.running and self._resuming <= 0 and self._is_taken(press):
                    pilot.take(press)
        super().on_press(press)

    def update(self, seconds: float) -> None:
        if self._resuming > 0:
            self._resuming -= seconds
            return
        heat, ticks = self.heat, to_ticks(seconds)
        if self._humans and not self.app.focused and heat.timeline.clock < 0 <= heat.timeline.clock + ticks:
            self.pause()  # A level that was saved from another window is shown, but waits for its player.
            return
        placed = sum(map(len, heat.race.placing)), heat.race.state.edition
        events = heat.advance(ticks)
        if not heat.race.tick and heat.race.state.edition != placed[1]:
            self.app.audio.play("block-back" if sum(map(len, heat.race.placing)) < placed[0] else "block-set")
        if not heat.cursors:
            self._plan, self.stage.plan, self.repeats = None, None, False
        self.stage.cues = heat.cues
        if any(heat.cues) and self._humans and len(heat.pilots) == 1:
            self.stage.reactions.lift_key = self.app.controls.label(Button.CALL)
        self.stage.update(seconds, events)
        self._sounds.update(events)
        if heat.race.state.ending and not self.announcement:
            self.announcement = self.director.finish(heat)
            self.app.audio.play(self.announcement.sound)
        if self._slide:
            self._slide_on(self._slide, seconds)
        self.director.update(seconds, paused=False)

    def draw(self, canvas: Surface) -> None:
        heat, stage, hidden = self.heat, self.stage, self._resuming > 0
        slide = self._slide if self._slide and self._slide.share else None
        canvas.blit(stage.board.tileset.backdrop, (0, 0))
        if hidden:
            stage.draw_racers_alone(canvas)  # The clock is still stopped, so the maze is still hidden.
        elif slide and not self.app.settings.reduced_motion:
            self._draw_slide(canvas, slide)
        else:
            stage.draw(canvas)
        if stage.camera.view is MIDDLE_VIEW:
            for card, panel in zip(self.director.cards(heat, stage), (LEFT_PANEL, RIGHT_PANEL), strict=True):
                draw_card(canvas, card, panel.topleft)
        if self._minimap and not hidden:
            corner = "topleft" if self._player_in(_MINIMAP_AREA) else "topright"
            self._minimap.draw(canvas, WIDE_VIEW.inflate(-16, -16), corner, stage.landmarks())
        if heat.cursors:
            draw_plan_bar(canvas, heat, stage)
        else:
            draw_race_bar(canvas, stage, heat.round.title)
        if hidden:
            draw_caption(canvas, tr("Get ready…"), GOLD)
            return
        draw_countdown(canvas, stage)
        self._draw_caption(canvas)
        if self.announcement and not slide:
            self._draw_announcement(canvas, self.announcement)
        self.director.draw(canvas, heat, stage)

    @property
    def _humans(self) -> bool:
        return any(isinstance(pilot, HumanPilot) for pilot in self.heat.pilots)

    def _stage_for(self, heat: Heat) -> Stage:
        view, round_ = view_for(heat.course), heat.round
        return Stage(self.app.settings, heat.race, heat.timeline, view, heat.ghost, round_.runner, round_.boss)

    def _hurry(self) -> None:
        """Skip the look before the race. In a two-player plan, mark both players as ready."""
        for player in self.heat.cursors.players if self.heat.cursors and self._plan else ():
            player.ready = True
        self.heat.timeline.skip_look()

    def _is_taken(self, press: Press) -> bool:
        """Whether a press goes on to the player's pilot.

        A beginner's first wrong call is explained instead, and a lift is ignored until the race has started.
        """
        heat, records = self.heat, self.app.profile.records
        if press.button is not Button.CALL:
            return press.button in HEADINGS and not heat.awaits_lift
        if heat.course.blocks or any(heat.race.placing):
            return not heat.timeline.waiting
        if heat.round.takes_calls and heat.round.forgives_a_call and not heat.course.dead and not self._notice:
            self._notice = with_keys(FORGIVEN_CALL, self.app.controls)
            self.app.audio.play("error")
            if "wrong-call" not in records.taught:
                self.app.profile.change_records(partial(Records.add_lessons, lessons={"wrong-call"}))
            return False
        return heat.round.takes_calls and not self._notice

    def _slide_on(self, slide: _Slide, seconds: float) -> None:
        moving = slide.share > 0
        slide.seconds += seconds
        if not slide.share:
            slide.stage.board.paint_one_more()
        elif not moving:
            self.app.audio.play("slide")
        if slide.seconds >= SLIDE_SECONDS:
            if theme_of(slide.heat.course.level) != self.music:
                self.app.fade()
            self.begin(slide.heat, slide.stage)

    def _draw_slide(self, canvas: Surface, slide: _Slide) -> None:
        share = slide.share
        eased = share * share * (3 - 2 * share)
        (exit_x, exit_y), (start_x, start_y) = self.stage.goal, slide.stage.start
        across, down = exit_x + TILE - start_x, exit_y - start_y
        x, y = -round(across * eased), -round(down * eased)
        self.stage.draw(canvas, (x, y), with_players=False)
        slide.stage.draw(canvas, (x + across, y + down), with_players=False)
        for kind in (sprite.kind for sprite in self.stage.players):
            crossing = RacerSprite(kind, "run", EAST, (x + exit_x + round(TILE * share), y + exit_y))
            crossing.draw(canvas, self.stage.camera.origin, slide.seconds)

    def _draw_caption(self, canvas: Surface) -> None:
        heat, stage = self.heat, self.stage
        complaint = self._notice or (self._plan.complaint if self._plan else "")
        urgent = complaint or (caption_for(heat, self.app.controls) if self._humans else "")
        words, before = urgent or self.director.caption(heat), not heat.race.tick
        if words and (urgent or before or stage.clear_of_caption):
            doors = map(stage.on_canvas, (stage.start, stage.goal))
            at_top = not stage.clear_of_caption and any(map(_CAPTION_AREA.collidepoint, doors))
            draw_caption(canvas, words, BAD if complaint else GOLD if urgent or before else DIM, at_top=at_top)

    def _draw_announcement(self, canvas: Surface, announcement: Announcement) -> None:
        """The banner goes over the top wall, where it hides nothing, or at the bottom if the player is up there."""
        view = self.stage.camera.view
        y = view.bottom - _BANNER_INSET if self._player_in(_BANNER_AREA) else _BANNER_AREA.centery
        draw_banner(canvas, announcement.headline, announcement.detail, announcement.color, view, y)

    def _player_in(self, area: Rect) -> bool:
        return area.collidepoint(self.stage.on_canvas(self.stage.players[0].point))
