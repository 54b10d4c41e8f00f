"""What surrounds a race: the top bar, the racers' cards and the countdown."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.ui.art.font import LINE_HEIGHT, render
from game.ui.art.frames import frame
from game.ui.art.palette import BAD, DIM, GOLD, GOOD, INK, PANEL_LIGHT, PLAYER_COLORS, ROBOT_COLOR, TEXT, Color
from game.ui.art.sprites import portrait, prop
from game.ui.draw.stage import Stage
from game.ui.layout import CANVAS, HINT_BAR, LEFT_PANEL, PADDING, TOP_BAR, Point
from game.ui.timeline import COUNT_FROM
from game.ui.widgets.hints import keycap
from game.ui.widgets.text import (
    ROW_HEIGHT,
    draw_panel,
    draw_top_bar,
    fitted,
    place,
    time_text,
    wrapped,
    write,
    write_facts,
    write_paragraph,
)

_TRACK = Rect(216, 6, 200, 12)
_CUT_OUT = (255, 0, 255)  # A colour key is many times quicker to blit than alpha.
_GO_TICKS = 50
_PORTRAIT = Rect(0, 0, 56, 56)


class Card(NamedTuple):
    kind: str
    name: str
    color: Color
    mood: str = "calm"
    facts: tuple[tuple[str, str], ...] = ()
    note: str = ""
    big: str = ""
    """A score."""
    hearts: tuple[bool, ...] = ()


def draw_race_bar(canvas: Surface, stage: Stage, title: str) -> None:
    canvas.blit(_empty_bar(title), TOP_BAR)
    lanes = [(robot, "robot-icon", ROBOT_COLOR) for robot in stage.robots]
    lanes += [
        (figure, f"{figure.kind}-icon", color) for figure, color in zip(stage.players, PLAYER_COLORS, strict=False)
    ]
    height = (_TRACK.height - 4) // len(lanes)
    lengths = [round(stage.progress(figure) * (_TRACK.width - 4)) for figure, _, _ in lanes]
    for lane, (_, _, color) in enumerate(lanes):
        canvas.fill(color, (_TRACK.x + 2, _TRACK.y + 2 + lane * height, lengths[lane], height))
    for lane, (_, icon, _) in enumerate(lanes):
        place(canvas, prop(icon), (_TRACK.x + 2 + lengths[lane], TOP_BAR.centery + (2 * lane + 1 - len(lanes)) * 3))
    _draw_counters(canvas, stage)


def draw_card(canvas: Surface, card: Card, corner: Point) -> Rect:
    return place(canvas, _card_picture(card), corner, "topleft")


def draw_countdown(canvas: Surface, stage: Stage) -> None:
    """Beside the player, where the eye already is."""
    timeline = stage.timeline
    if timeline.count > COUNT_FROM or timeline.clock > _GO_TICKS or stage.race.result:
        return
    x, y = stage.on_canvas(stage.start)
    picture = render(
        str(timeline.count) if timeline.count else "GO!",
        GOLD if timeline.count else GOOD,
        3 if timeline.count else 2,
        INK,
    )
    beside = picture.get_rect(midright=(x - 16, y + 2))
    outside = stage.maze.start[1] == 0 and stage.camera.view.contains(beside.inflate(-8, 0))
    canvas.blit(picture, beside if outside else picture.get_rect(midbottom=(x, y - 10)).clamp(stage.camera.view))


def draw_caption(canvas: Surface, text: str, color: Color = TEXT, *, at_top: bool = False) -> None:
    """One line under the maze, or over it."""
    line = render(fitted(text, CANVAS.width - 2 * PADDING), color)
    area = line.get_rect(midbottom=(CANVAS.centerx, HINT_BAR.top - 1))
    if at_top:
        area.top = TOP_BAR.bottom + 2
    pygame.draw.rect(canvas, INK, area.inflate(10, 2), border_radius=3)
    canvas.blit(line, area)


def draw_key_cluster(canvas: Surface, names: Sequence[str], center: Point) -> None:
    """The keys for up, left, down and right, laid out as on a keyboard."""
    up, left, down, right = map(keycap, names)
    middle = place(canvas, down, center, "midtop")
    place(canvas, up, (middle.centerx, middle.top - 1), "midbottom")
    place(canvas, left, (middle.left - 1, middle.top), "topright")
    place(canvas, right, (middle.right + 1, middle.top), "topleft")


@lru_cache(maxsize=1)
def _empty_bar(title: str) -> Surface:
    bar = Surface(TOP_BAR.size)
    draw_top_bar(bar, title, _TRACK.left - 3 * PADDING)
    bar.blit(frame("inset", _TRACK.size), _TRACK)
    place(bar, prop("flag"), (_TRACK.right + 10, TOP_BAR.centery))
    return bar


def _draw_counters(canvas: Surface, stage: Stage) -> None:
    race, course = stage.race, stage.race.course
    left = course.deadline - race.tick
    shown, color = (
        (left, BAD if left < course.deadline / 4 else GOLD)
        if race.robots[0].stranded and not course.dead
        else (race.tick, TEXT)
    )
    counters = [("clock", time_text(shown), color)]
    if stage.gems:
        counters.append(("gem-icon", f"{sum(runner.gems for runner in race.players)}/{stage.gems}", TEXT))
    if race.state.keys_left:
        counters.append(("key-icon", f"×{race.state.keys_left}", GOLD))
    x = CANVAS.right - PADDING
    for icon, text, color in counters:
        x = write(canvas, text, (x, TOP_BAR.centery), color, anchor="midright").left - 3
        x = place(canvas, prop(icon), (x, TOP_BAR.centery), "midright").left - 10


@lru_cache(maxsize=8)
def _card_picture(card: Card) -> Surface:
    note_height = len(wrapped(card.note, LEFT_PANEL.width - 2 * PADDING)) * LINE_HEIGHT + 4 if card.note else 0
    body = 26 * bool(card.big) + 16 * bool(card.hearts) + len(card.facts) * ROW_HEIGHT + note_height
    height = min(LEFT_PANEL.height, 2 * PADDING + _PORTRAIT.height + 22 + body)
    picture = Surface((LEFT_PANEL.width, height))
    picture.fill(_CUT_OUT)
    room = draw_panel(picture, picture.get_rect())
    face = place(picture, frame("inset", _PORTRAIT.size), room.midtop, "midtop")
    place(picture, portrait(card.kind, card.mood), face.center)
    y = write(picture, card.name, (room.centerx, face.bottom + 4), card.color, anchor="midtop", width=room.width).bottom
    picture.fill(PANEL_LIGHT, (room.x, y + 2, room.width, 1))
    y += 7
    if card.big:
        y = write(picture, card.big, (room.centerx, y), GOLD, anchor="midtop", scale=2).bottom + 4
    for number, full in enumerate(card.hearts):
        x = room.centerx + (2 * number - len(card.hearts) + 1) * 8
        place(picture, prop("heart" if full else "heart-empty"), (x, y - 2), "midtop")
    y = write_facts(picture, card.facts, Rect(room.x, y + 16 * bool(card.hearts), room.width, 0))
    write_paragraph(picture, card.note, Rect(room.x, y + 4, room.width, room.bottom - y - 4), DIM)
    picture.set_colorkey(_CUT_OUT, pygame.RLEACCEL)
    return picture
