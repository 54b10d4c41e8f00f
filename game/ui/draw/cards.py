"""The racers' cards, on either side of a small maze."""

from typing import NamedTuple

from pygame import Rect, Surface

from game.language import as_sentence, term, tr
from game.ui.art.font import LINE_HEIGHT
from game.ui.art.frames import frame
from game.ui.art.palette import DIM, GOLD, PANEL_LIGHT, PLAYER_COLORS, Color
from game.ui.art.sprites import portrait, prop
from game.ui.draw.racers import robot_color
from game.ui.draw.stage import Stage
from game.ui.layout import LEFT_PANEL, PADDING, Point
from game.ui.play.commentary import habit_of
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.text import ROW_HEIGHT, draw_panel, place, wrapped, write, write_facts, write_paragraph

_PORTRAIT = Rect(0, 0, 56, 56)
_ICON_ROW = 28

Facts = tuple[tuple[str, str], ...]


class Card(NamedTuple):
    faces: tuple[tuple[str, str], ...]
    """The sprite kind and the mood of each portrait."""
    name: str
    color: Color
    facts: Facts = ()
    note: str = ""
    big: str = ""
    """Text in large type, such as a score."""
    hearts: tuple[bool, ...] = ()
    icons: tuple[str, ...] = ()


def player_card(stage: Stage, who: int = 0) -> Card:
    result = stage.race.result
    mood = ("happy" if who in result.winners else "sad") if result else "calm"
    return Card(((stage.players[who].kind, mood),), tr("You"), PLAYER_COLORS[who])


def rival_card(stage: Stage) -> Card:
    race, name = stage.race, stage.race.course.rivals[0].name
    usual = ("sad" if race.result.winners else "happy") if race.result else "calm"
    faces = tuple((sprite.kind, stage.robot_mood(who) or usual) for who, sprite in enumerate(stage.robots))
    facts = ((tr("Speed"), tr("{tiles_a_second} tiles/s", tiles_a_second=f"{race.course.pace.tiles_a_second:.1f}")),)
    if len(faces) > 1:
        return Card(faces, tr("The twins"), robot_color(name), facts, tr("One right hand, one left."))
    return Card(faces, tr("{name} robot", name=as_sentence(term(name))), robot_color(name), facts, habit_of(name))


def draw_card(canvas: Surface, card: Card, corner: Point) -> Rect:
    note_height = len(wrapped(card.note, LEFT_PANEL.width - 2 * PADDING)) * LINE_HEIGHT + 4 if card.note else 0
    body = 26 * bool(card.big) + 16 * bool(card.hearts) + _ICON_ROW * bool(card.icons) + len(card.facts) * ROW_HEIGHT
    height = min(LEFT_PANEL.height, 2 * PADDING + _PORTRAIT.height + 22 + body + note_height)
    area = Rect(corner, (LEFT_PANEL.width, height))
    _draw(canvas, area, card)
    return area


@kept(8)
def _draw(canvas: Surface, area: Rect, card: Card) -> None:
    room = draw_panel(canvas, area)
    for (kind, mood), x in zip(card.faces, _spread(room.centerx, len(card.faces), _PORTRAIT.width), strict=True):
        face = place(canvas, frame("inset", _PORTRAIT.size), (x, room.top), "midtop")
        place(canvas, portrait(kind, mood), face.center)
    y = write(canvas, card.name, (room.centerx, face.bottom + 4), card.color, anchor="midtop", width=room.width).bottom
    canvas.fill(PANEL_LIGHT, (room.x, y + 2, room.width, 1))
    y += 7
    if card.big:
        y = write(canvas, card.big, (room.centerx, y), GOLD, anchor="midtop", scale=2).bottom + 4
    for full, x in zip(card.hearts, _spread(room.centerx, len(card.hearts), 16), strict=True):
        place(canvas, prop("heart" if full else "heart-empty"), (x, y - 2), "midtop")
    y += 16 * bool(card.hearts)
    for icon, x in zip(card.icons, _spread(room.centerx, len(card.icons), _ICON_ROW), strict=True):
        place(canvas, prop(icon), (x, y), "midtop")
    y = write_facts(canvas, card.facts, Rect(room.x, y + _ICON_ROW * bool(card.icons), room.width, 0))
    write_paragraph(canvas, card.note, Rect(room.x, y + 4, room.width, room.bottom - y - 4), DIM)


def _spread(middle: int, count: int, pitch: int) -> list[int]:
    return [middle + (2 * number + 1 - count) * pitch // 2 for number in range(count)]
