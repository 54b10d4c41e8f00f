"""The panel that shows what a walker sees and what it decides."""

from pygame import Rect, Surface

from game.language import term, tr
from game.maze.grid import DELTAS, Position
from game.maze.walkers.trace import Decision
from game.ui.art.palette import BAD, DIM, GOLD, GOOD, PANEL_LIGHT, TEXT
from game.ui.widgets.text import ROW_HEIGHT, draw_panel, write, write_paragraph

_RULES = {
    "right-hand": {
        "left": tr("Wall ahead: turn left."),
        "forward": tr("The wall goes on: take one step."),
        "corner": tr("The wall ends: step, turn right, step."),
    },
    "left-hand": {
        "right": tr("Wall ahead: turn right."),
        "forward": tr("The wall goes on: take one step."),
        "corner": tr("The wall ends: step, turn left, step."),
    },
}
_MIRROR = {"mirror": tr("Swap hands. With no wall there, turn back.")}
# Keyed by the offset from the walker: tiles forward, and tiles to the right.
_BEARINGS = {
    (1, 0): tr("Ahead"),
    (1, 1): tr("Ahead right"),
    (1, -1): tr("Ahead left"),
    (0, 1): tr("Right"),
    (0, -1): tr("Left"),
    (-1, 0): tr("Behind"),
}
_VERDICTS = {
    "escaped": tr("It found an exit."),
    "dead": tr("There is no way out."),
    "trapped": tr("There is a way out, but this rule never finds it."),
    "gave-up": tr("It was still wandering when its time ran out."),
}
_RULE_HEIGHT = 46


def draw_reasoning(
    canvas: Surface, area: Rect, walker: str, decision: Decision, sensed: list[tuple[Position, bool]]
) -> None:
    """`sensed` holds each tile that the walker looks at, and whether that tile is wall."""
    room = draw_panel(canvas, area)
    write(canvas, tr("It senses"), room.topleft, GOLD)
    y = room.y + ROW_HEIGHT + 2
    for position, is_wall in sensed:
        write(canvas, _bearing(decision, position), (room.x, y), DIM)
        write(
            canvas, tr("wall") if is_wall else tr("open"), (room.right, y), BAD if is_wall else GOOD, anchor="topright"
        )
        y += ROW_HEIGHT
    y = room.y + 5 * ROW_HEIGHT + 6
    canvas.fill(PANEL_LIGHT, (room.x, y, room.width, 1))
    write(canvas, tr("It decides"), (room.x, y + 8), GOLD)
    y += 10 + ROW_HEIGHT
    rules = _MIRROR if decision.name == "mirror" else _RULES.get(walker, {decision.name: ""})
    for name, rule in rules.items():
        chosen = decision.name == name
        box = Rect(room.x - 2, y, room.width + 4, _RULE_HEIGHT if rule else 20)
        draw_panel(canvas, box, "button-focus" if chosen else "inset")
        write(canvas, term(name), (box.x + 6, box.y + 4), GOLD if chosen else DIM)
        write_paragraph(canvas, rule, Rect(box.x + 6, box.y + 17, box.width - 10, 22), TEXT if chosen else DIM)
        y = box.bottom + 4


def draw_verdict(canvas: Surface, area: Rect, verdict: str, fault: str = "") -> None:
    room = draw_panel(canvas, area if fault else Rect(area.topleft, (area.width, 96)))
    write(canvas, tr("Verdict"), room.midtop, DIM, anchor="midtop")
    color = GOOD if verdict == "escaped" else BAD
    write(canvas, term(verdict).upper(), (room.centerx, room.y + ROW_HEIGHT), color, anchor="midtop", scale=2)
    below = Rect(room.x, room.y + 42, room.width, room.height - 42)
    write_paragraph(canvas, fault or _VERDICTS[verdict], below, centered=not fault)


def _bearing(decision: Decision, position: Position) -> str:
    down, across = position[0] - decision.position[0], position[1] - decision.position[1]
    forward, right = (
        down * row + across * col for row, col in (DELTAS[decision.heading], DELTAS[decision.heading - 3])
    )
    return _BEARINGS.get((forward, right), tr("Nearby"))
