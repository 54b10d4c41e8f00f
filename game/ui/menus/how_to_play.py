"""The rule, the block and the lift, each played by the real game on one small maze."""

from collections.abc import Iterator
from itertools import repeat
from typing import Final, NamedTuple

from pygame import Rect, Surface

from game.formats import parse
from game.language import tr
from game.maze.grid import EAST, Position
from game.modes.rounds import Round
from game.race.make_course import make_course
from game.race.plan.block_cursor import BlockCursors
from game.race.race import Race
from game.race.rules.clock import to_ticks
from game.race.rules.command import LIFT, NOTHING, Command
from game.ui.app import App
from game.ui.art.palette import GOLD
from game.ui.draw.plan_view import PlanView
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.layout import CANVAS
from game.ui.menus.arcade import open_arcade
from game.ui.play.heat import Heat
from game.ui.play.lessons import with_keys
from game.ui.play.pilots import Pilot
from game.ui.screen import Screen
from game.ui.widgets.text import draw_panel, write, write_paragraph

_LEVEL: Final = b"""\
theme: garden
speed: 4
blocks: 1

########
S......E
#......#
#..##..#
#..##..#
#......#
########
"""
_AIMED_AT: Final = (5, 1), (5, 2), (5, 3)
_AIM_TICKS: Final = to_ticks(0.5)
_CUE_TICKS: Final = to_ticks(0.9)
_CIRCLING_TICKS: Final = to_ticks(2.5)
_LINGER_TICKS: Final = to_ticks(1.5)
_FIRST_PANEL: Final = Rect(4, 52, 208, 282)


class _Teacher(Pilot):
    """A scripted player that acts slowly enough for a viewer to follow."""

    def __init__(self, aimed_at: tuple[Position, ...], *, lifts: bool) -> None:
        self._aimed_at, self.lifts = aimed_at, lifts

    def plan(self, cursors: BlockCursors, who: int, tick: int) -> None:
        player, beat = cursors.players[who], tick // _AIM_TICKS
        if beat < len(self._aimed_at):
            cursors.point_at(who, self._aimed_at[beat])
        elif self._aimed_at and not player.blocks:
            cursors.set_block(who)
        player.ready = beat > len(self._aimed_at) or not self._aimed_at

    def commands(self, race: Race) -> Iterator[Command]:
        while not (self.lifts and race.lift_would_maroon(0)):
            yield NOTHING
        yield from repeat(NOTHING, _CUE_TICKS)
        yield LIFT
        yield from repeat(NOTHING, _CIRCLING_TICKS)
        yield from repeat(Command(held=(EAST,)))


class _Topic(NamedTuple):
    heading: str
    words: str
    teacher: _Teacher


_TOPICS: Final = (
    _Topic(
        tr("1. The rule"),
        tr("Beat the robot to the exit. It keeps its right hand on the lit wall, so it never finds a sandy island."),
        _Teacher((), lifts=False),
    ),
    _Topic(
        tr("2. The block"),
        tr(
            "Before the start, aim and set a block with {act}. Join an island to the wall, and the robot must go round."
        ),
        _Teacher(_AIMED_AT, lifts=False),
    ),
    _Topic(
        tr("3. The lift"),
        tr(
            "While it is out on the island, press {act} to lift the block. It is marooned there, and you run for "
            "the exit."
        ),
        _Teacher(_AIMED_AT[-1:], lifts=True),
    ),
)


class _Scene:
    def __init__(self, app: App, topic: _Topic, panel: Rect) -> None:
        self._app, self._topic, self._panel = app, topic, panel
        self._course = make_course(parse(_LEVEL, tr("How to play")))
        self._begin()

    def update(self, seconds: float) -> None:
        heat = self.heat
        events = heat.advance(to_ticks(seconds))
        if self._topic.teacher.lifts:
            self._stage.plan, self._stage.cues = self._stage.plan if heat.cursors else None, heat.cues
        self._stage.update(seconds, events)
        if heat.since_finish > _LINGER_TICKS:
            self._begin()

    def draw(self, canvas: Surface) -> None:
        room = draw_panel(canvas, self._panel)
        write(canvas, self._topic.heading, room.midtop, GOLD, anchor="midtop", scale=2)
        self._stage.draw(canvas)
        top = self._stage.camera.view.bottom + 8
        words = with_keys(self._topic.words, self._app.controls)
        write_paragraph(canvas, words, Rect(room.x, top, room.width, room.bottom - top))

    def _begin(self) -> None:
        teacher, view = self._topic.teacher, Rect(self._panel.x, self._panel.y + 36, self._panel.width, 168)
        heat = self.heat = Heat(Round(self._course, "", look_seconds=1.0), [teacher])
        assert heat.cursors
        self._stage = Stage(self._app.settings, heat.race, heat.timeline, view, robot_alone=not teacher.lifts)
        self._stage.plan = PlanView(heat.cursors)


class HowToPlayScreen(Screen):
    animating = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        panels = (_FIRST_PANEL.move(number * (_FIRST_PANEL.width + 4), 0) for number in range(len(_TOPICS)))
        self.scenes = [_Scene(app, topic, panel) for topic, panel in zip(_TOPICS, panels, strict=True)]

    def actions(self) -> list[Action]:
        play = Action(tr("Play Arcade"), {Button.CONFIRM: self._play_arcade})
        return [play, self.back()]

    def update(self, seconds: float) -> None:
        for scene in self.scenes:
            scene.update(seconds)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("garden").backdrop, (0, 0))
        write(canvas, tr("HOW TO PLAY"), (CANVAS.centerx, 28), GOLD, anchor="center", scale=3, outlined=True)
        for scene in self.scenes:
            scene.draw(canvas)

    def _play_arcade(self) -> None:
        self.app.pop()
        open_arcade(self.app)
