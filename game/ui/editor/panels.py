"""What surrounds the level in the editor: the palette, the verdict and the buttons."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.maze.grid import Maze, Position
from game.maze.tiles import EXIT, FLOOR, GEM, KEY, MUD, WALL
from game.ui.actions import Callback
from game.ui.analysis import Analysis, Assessment
from game.ui.art.font import LINE_HEIGHT
from game.ui.art.palette import DIM, GOLD, PANEL_LIGHT, ROBOT_COLOR, TEXT
from game.ui.art.sprites import portrait
from game.ui.art.tileset import TILE, Tileset
from game.ui.draw.board import Board
from game.ui.draw.figures import robot_kind
from game.ui.editor.document import START
from game.ui.editor.workspace import Workspace
from game.ui.layout import PADDING, TOP_BAR
from game.ui.widgets.hints import keycap
from game.ui.widgets.text import (
    ROW_HEIGHT,
    draw_panel,
    draw_top_bar,
    place,
    time_text,
    write,
    write_facts,
    write_paragraph,
)

BRUSHES: Final = {WALL: "Wall", FLOOR: "Floor", START: "Start", EXIT: "Exit", GEM: "Gem", MUD: "Mud", KEY: "Key"}
BRUSH_AREAS: Final = [Rect(4, 27 + 32 * number, 92, 31) for number in range(len(BRUSHES))]
VIEW: Final = Rect(102, 27, 396, 312)
LEFT_BUTTONS: Final = Rect(4, 255, 92, 16)
RIGHT_BUTTONS: Final = Rect(504, 221, 132, 16)
_ASSESSMENT = Rect(504, 27, 132, 190)
_DISABLED = (116, 112, 152)
_THINKING = Assessment("Thinking…", "A level this large takes a moment. Keep painting.", DIM)


class Tool(NamedTuple):
    """A button beside the level."""

    label: str
    key: int
    callback: Callback
    enabled: bool = True


def stacked(first: Rect, count: int) -> list[Rect]:
    return [first.move(0, number * (first.height + 1)) for number in range(count)]


def draw_button(canvas: Surface, area: Rect, label: str, key: str, *, lit: bool, enabled: bool = True) -> None:
    draw_panel(canvas, area, "button-focus" if lit and enabled else "button")
    color = _DISABLED if not enabled else GOLD if lit else TEXT
    write(canvas, label, (area.x + 7, area.centery), color, anchor="midleft")
    write(canvas, key, (area.right - 7, area.centery), DIM if enabled else color, anchor="midright")


def draw_heading(canvas: Surface, workspace: Workspace, cursor: Position) -> None:
    (rows, cols), y = workspace.document.tiles.shape, TOP_BAR.centery
    draw_top_bar(canvas, f"Editor · {workspace.name}", 270)
    write(canvas, f"{cursor[0]},{cursor[1]} of {rows} × {cols}", (TOP_BAR.right - PADDING, y), DIM, anchor="midright")
    x = VIEW.right - PADDING
    if workspace.document.modified:
        x = write(canvas, "unsaved", (x, y), GOLD, anchor="midright").left - PADDING
    if workspace.origin and workspace.origin.path.name != workspace.name:
        write(canvas, workspace.origin.path.name, (x, y), DIM, anchor="midright", width=150)


def draw_palette(canvas: Surface, tileset: Tileset, chosen: int) -> None:
    for number, ((brush, name), area) in enumerate(zip(BRUSHES.items(), BRUSH_AREAS, strict=True), 1):
        draw_panel(canvas, area, "button-focus" if brush == chosen else "button")
        icon = place(canvas, _icon(brush, tileset), (area.x + 4, area.centery), "midleft")
        write(canvas, name, (icon.right + 5, area.centery), GOLD if brush == chosen else TEXT, anchor="midleft")
        place(canvas, keycap(str(number)), (area.right - 5, area.centery), "midright")


def draw_assessment(canvas: Surface, analysis: Analysis | None, *, thinking: bool) -> None:
    room = draw_panel(canvas, _ASSESSMENT)
    if not analysis and not thinking:
        return
    known = None if thinking else analysis
    assessment = known.assessment if known else _THINKING
    mood = "calm" if not known else "happy" if known.raceable and known.walked.verdict == "escaped" else "sad"
    face = portrait(robot_kind(analysis.rival if analysis else "right-hand"), mood)
    mount = face.get_rect(midtop=(room.centerx, room.y + 2))
    draw_panel(canvas, mount.inflate(6, 6), "inset")
    canvas.blit(face, mount)
    y = (
        write(canvas, assessment.headline, (room.centerx, mount.bottom + 7), assessment.color, anchor="midtop").bottom
        + 3
    )
    write_paragraph(canvas, assessment.detail, Rect(room.x, y, room.width, 3 * LINE_HEIGHT), DIM, centered=True)
    if not known:
        return
    best, steps = known.best, known.walked.steps
    facts = Rect(room.x, room.bottom - 4 * ROW_HEIGHT + 2, room.width, 0)
    canvas.fill(PANEL_LIGHT, (room.x, facts.y - 5, room.width, 1))
    for number, color in enumerate((ROBOT_COLOR, TEXT)):
        canvas.fill(color, (room.x, facts.y + 5 + number * ROW_HEIGHT, 8, 2))
    routes = ("Robot", f"{steps:,}"), ("Best", f"{len(best.route):,}" if best else "–")
    facts.y = write_facts(canvas, routes, Rect(room.x + 12, facts.y, room.width - 12, 0))
    detour = f"{steps / len(best.route):.1f} ×" if best and known.walked.verdict == "escaped" else "–"
    write_facts(canvas, (("Detour", detour), ("Par", time_text(best.ticks) if best else "–")), facts)


@lru_cache(maxsize=len(BRUSHES))
def _icon(brush: int, tileset: Tileset) -> Surface:
    tiles = np.array([[FLOOR if brush == START else brush, FLOOR]], np.uint8)
    icon = Surface((TILE, TILE))
    Board(Maze(tiles, (0, int(brush != START))), tileset).draw(icon, (0, 0), 0)
    return icon
