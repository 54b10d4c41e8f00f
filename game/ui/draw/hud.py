"""What surrounds a race: the top bar, the countdown and the caption."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.language import cache_per_language, tr
from game.race.rules.clock import to_ticks
from game.ui.art.font import render
from game.ui.art.frames import frame
from game.ui.art.palette import BAD, GOLD, GOOD, INK, ROBOT_COLOR, TEXT, Color
from game.ui.art.sprites import prop
from game.ui.draw.stage import Stage
from game.ui.layout import CANVAS, HINT_BAR, PADDING, TOP_BAR, Point
from game.ui.play.countdown import COUNT_FROM
from game.ui.play.heat import Heat
from game.ui.widgets.hints import keycap
from game.ui.widgets.text import (
    draw_top_bar,
    fitted,
    place,
    time_text,
    write,
)

_TRACK = Rect(262, 6, 180, 12)
_GO_TICKS = 50
_HURRY_TICKS = to_ticks(1)
_HURRY_PLAN_SECONDS = 3


def draw_race_bar(canvas: Surface, stage: Stage, title: str) -> None:
    """Draw the top bar with the time left. A dead maze looks no different: time runs out as the robot returns."""
    race = stage.race
    left, marooned = race.deadline - race.tick, any(robot.marooned for robot in race.robots)
    color = BAD if left < _HURRY_TICKS else GOOD if marooned else ROBOT_COLOR
    _draw_gauge(canvas, title, "robot-icon", left / race.deadline, time_text(left), color)
    counters = [("clock", time_text(race.tick), TEXT)]
    if stage.gems:
        counters.append(("gem-icon", f"{sum(player.gems for player in race.players)}/{stage.gems}", TEXT))
    if race.state.keys_left:
        counters.append(("key-icon", f"×{race.state.keys_left}", GOLD))
    if standing := sum(len(race.blocks_of(who)) for who in range(len(race.players))):
        counters.append(("block-icon", f"×{standing}", TEXT))
    _draw_counters(canvas, counters)


def draw_plan_bar(canvas: Surface, heat: Heat, stage: Stage) -> None:
    """Draw the top bar during the plan: the time left to plan, and the time that the robot will take.

    The robot's time allows for the blocks only in a round that shows its route.
    """
    assert heat.cursors and stage.plan
    left, allowed, course = heat.plan_seconds_left, heat.round.plan_seconds, heat.course
    if left is None or not allowed:
        _draw_gauge(canvas, heat.round.title, "bank-icon", 1.0, tr("PLAN"), GOLD)
    else:
        color = BAD if left < _HURRY_PLAN_SECONDS else GOLD
        _draw_gauge(canvas, heat.round.title, "bank-icon", left / allowed, tr("{left} s", left=f"{left:.1f}"), color)
    due = stage.plan.deadline if heat.round.shows_route else course.deadline
    blocks = sum(map(heat.cursors.blocks_left, range(len(heat.pilots))))
    color = GOOD if due > course.deadline else BAD if due < course.deadline else TEXT
    _draw_counters(canvas, [("robot-icon", time_text(due), color), ("block-icon", f"×{blocks}", TEXT)])


def draw_countdown(canvas: Surface, stage: Stage) -> None:
    """Draw the countdown beside the start, where the player is already looking."""
    timeline = stage.timeline
    if timeline.count > COUNT_FROM or timeline.clock > _GO_TICKS or stage.race.result:
        return
    x, y = stage.on_canvas(stage.start)
    picture = render(
        str(timeline.count) if timeline.count else tr("GO!"),
        GOLD if timeline.count else GOOD,
        3 if timeline.count else 2,
        INK,
    )
    beside = picture.get_rect(midright=(x - 16, y + 2))
    outside = stage.maze.start[1] == 0 and stage.camera.view.contains(beside.inflate(-8, 0))
    above = picture.get_rect(midbottom=(x, y - 10)).clamp(stage.camera.view)
    place(canvas, picture, (beside if outside else above).center)


def draw_caption(canvas: Surface, text: str, color: Color = TEXT, *, at_top: bool = False) -> None:
    """Draw a line of text under the maze, or above it if `at_top`."""
    line = render(fitted(text, CANVAS.width - 2 * PADDING), color)
    area = line.get_rect(midbottom=(CANVAS.centerx, HINT_BAR.top - 1))
    if at_top:
        area.top = TOP_BAR.bottom + 2
    pygame.draw.rect(canvas, INK, area.inflate(10, 2), border_radius=3)
    place(canvas, line, area.center)


def draw_key_cluster(canvas: Surface, names: Sequence[str], center: Point) -> None:
    """The keys for up, left, down and right, laid out as on a keyboard."""
    up, left, down, right = map(keycap, names)
    middle = place(canvas, down, center, "midtop")
    place(canvas, up, (middle.centerx, middle.top - 1), "midbottom")
    place(canvas, left, (middle.left - 1, middle.top), "topright")
    place(canvas, right, (middle.right + 1, middle.top), "topleft")


def _draw_gauge(canvas: Surface, title: str, icon: str, share: float, words: str, color: Color) -> None:
    place(canvas, _empty_bar(title), TOP_BAR.center)
    full = _TRACK.inflate(-4, -4)
    full.width = round(full.width * share)
    canvas.fill(color, full)
    place(canvas, prop(icon), (full.right, TOP_BAR.centery))
    write(canvas, words, (_TRACK.left - 10, TOP_BAR.centery + 1), color, anchor="midright", scale=2)


@cache_per_language(1)
def _empty_bar(title: str) -> Surface:
    bar = Surface(TOP_BAR.size)
    draw_top_bar(bar, title, _TRACK.left - 106)
    bar.blit(frame("inset", _TRACK.size), _TRACK)
    return bar


def _draw_counters(canvas: Surface, counters: Sequence[tuple[str, str, Color]]) -> None:
    x = CANVAS.right - PADDING
    for icon, text, color in counters:
        x = write(canvas, text, (x, TOP_BAR.centery), color, anchor="midright").left - 3
        x = place(canvas, prop(icon), (x, TOP_BAR.centery), "midright").left - 8
