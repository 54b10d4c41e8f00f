"""The panels to the right of the level: its verdict, the solver's answers, its figures and its odds."""

from itertools import chain, repeat
from typing import Final

from pygame import Rect, Surface

from game.lab.level_solutions import SOLVED_AT
from game.language import term, tr
from game.race.course.difficulty import DIFFICULTIES
from game.ui.art.font import LINE_HEIGHT
from game.ui.art.palette import DIM, GOLD, PANEL_LIGHT, ROBOT_COLOR, TEXT, TWIN_COLOR, Color
from game.ui.art.sprites import portrait
from game.ui.draw.racers import robot_kind
from game.ui.editor.answers import answers, assessment_after
from game.ui.editor.odds import RACES, Odds, bots_for
from game.ui.editor.workspace import Workspace
from game.ui.level_analysis import Analysis, Assessment
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.text import draw_panel, time_text, wrapped, write, write_paragraph

_COLUMN: Final = Rect(480, 27, 156, 241)
_ROW: Final = 12
_ODDS_HEADING: Final = 17
_ODDS_COLUMNS: Final = 555, 590, 631
"""The right edge of each column in the table of odds."""
_BUTTON_PITCH: Final = 17
_MOST_DETAIL_LINES: Final = 3
_THINKING: Final = Assessment(tr("Thinking…"), tr("A level this large takes a moment. Keep painting."), DIM)

_Row = tuple[str, str, Color]
"""A label, a value and its colour."""


def difficulties_shown(workspace: Workspace) -> tuple[str, ...]:
    expected = (SOLVED_AT,) if workspace.document.header["speed"] else DIFFICULTIES
    return tuple(workspace.study.findings.odds or expected)


def difficulty_areas(rows: int) -> list[Rect]:
    top = _odds_area(rows).y + _ODDS_HEADING
    return [Rect(_COLUMN.x + 3, top + _ROW * row, _COLUMN.width - 6, _ROW) for row in range(rows)]


def solution_button_areas(workspace: Workspace) -> list[Rect]:
    """A wide one, and two beneath it."""
    panel = _verdict_area(workspace)
    left, top = panel.x + 4, panel.bottom - 2 * _BUTTON_PITCH - 3
    lower = top + _BUTTON_PITCH
    return [Rect(left, top, 148, 16), Rect(left, lower, 62, 16), Rect(left + 63, lower, 85, 16)]


def draw_odds(canvas: Surface, workspace: Workspace, chosen: str) -> None:
    rows = tuple((each, workspace.study.findings.odds.get(each)) for each in difficulties_shown(workspace))
    _draw_odds(canvas, _odds_area(len(rows)), rows, bots_for(workspace.document.header["blocks"]), chosen)


def draw_level_verdict(canvas: Surface, workspace: Workspace, difficulty: str) -> None:
    """It is filled from the bottom up, and the robot's portrait is left out if no room remains."""
    panel, analysis, findings = _verdict_area(workspace), workspace.analysis, workspace.study.findings
    room = draw_panel(canvas, panel)
    if workspace.thinking or not analysis:
        if workspace.thinking:
            _draw_assessment(canvas, room, _THINKING, analysis.rival if analysis else "right-hand", "calm")
        return
    assessment = analysis.assessment
    bottom = solution_button_areas(workspace)[0].y - 1 if workspace.shows_answers else panel.bottom - 4
    bottom = _draw_figures(canvas, room, bottom, workspace, analysis, difficulty)
    if workspace.shows_answers:
        assessment = assessment_after(findings, assessment)
        bottom = _draw_rows(canvas, room, bottom, answers(findings))
    escapes = any(walked and walked.verdict == "escaped" for walked in (analysis.walked, analysis.twin))
    room = Rect(room.x, panel.y + 4, room.width, bottom - panel.y - 4)
    _draw_assessment(canvas, room, assessment, analysis.rival, "happy" if analysis.raceable and escapes else "sad")


def _odds_area(rows: int) -> Rect:
    height = _ODDS_HEADING + rows * _ROW + 4
    return Rect(_COLUMN.x, _COLUMN.bottom - height, _COLUMN.width, height)


def _verdict_area(workspace: Workspace) -> Rect:
    return Rect(_COLUMN.topleft, (_COLUMN.width, _odds_area(len(difficulties_shown(workspace))).y - 2 - _COLUMN.y))


@kept(2)
def _draw_odds(
    canvas: Surface, panel: Rect, rows: tuple[tuple[str, Odds | None], ...], bots: tuple[str, str], chosen: str
) -> None:
    draw_panel(canvas, panel)
    for right, heading in zip(_ODDS_COLUMNS, ("robot", *bots), strict=True):
        write(canvas, term(heading), (right, panel.y + 5), DIM, anchor="topright")
    for (difficulty, odds), area in zip(rows, difficulty_areas(len(rows)), strict=True):
        label, color = term(difficulty).title() if len(rows) > 1 else tr("Any"), TEXT
        if len(rows) > 1 and difficulty == chosen:
            canvas.fill(PANEL_LIGHT, area)
            color = GOLD
        write(canvas, label, (area.x + 2, area.y + 1), color)
        cells = [time_text(odds.deadline), *(f"{wins / RACES:.0%}" for wins in odds.wins)] if odds else []
        for right, cell in zip(_ODDS_COLUMNS, chain(cells, repeat("–")), strict=False):
            write(canvas, cell, (right, area.y + 1), color, anchor="topright")


def _draw_assessment(canvas: Surface, room: Rect, assessment: Assessment, rival: str, mood: str) -> None:
    words = (1 + min(len(wrapped(assessment.detail, room.width)), _MOST_DETAIL_LINES)) * LINE_HEIGHT
    face = portrait(robot_kind(rival), mood)
    mount = face.get_rect(midtop=(room.centerx, room.y + 3))
    y = max(room.y, room.centery - words // 2)
    if mount.bottom + 4 + words <= room.bottom:
        draw_panel(canvas, mount.inflate(6, 6), "inset")
        canvas.blit(face, mount)
        y = mount.bottom + 4
    write(canvas, assessment.headline, (room.centerx, y), assessment.color, anchor="midtop")
    detail = Rect(room.x, y + LINE_HEIGHT, room.width, words - LINE_HEIGHT)
    write_paragraph(canvas, assessment.detail, detail, DIM, centered=True)


def _draw_figures(
    canvas: Surface, room: Rect, bottom: int, workspace: Workspace, analysis: Analysis, difficulty: str
) -> int:
    """The routes' lengths, each beside the colour that it is drawn in, and then par. Returns the y above them."""
    findings, par = workspace.study.findings, analysis.best
    odds = findings.odds.get(difficulty) or findings.odds.get(SOLVED_AT)
    robot, colors = f"{analysis.walked.steps:,}", [ROBOT_COLOR]
    best = f"{len(par.route):,}" if par else "–"
    if analysis.twin:
        robot, colors = f"{robot} · {analysis.twin.steps:,}", [ROBOT_COLOR, TWIN_COLOR]
    elif par and analysis.walked.verdict == "escaped":
        robot += f" ({analysis.walked.steps / len(par.route):.1f} ×)"
    if par and (play := findings.solution.quickest):
        best = tr("{steps} in {time}", steps=f"{len(play.route):,}", time=time_text(play.finish))
    rows = [
        (tr("Robots") if analysis.twin else tr("Robot"), robot, TEXT),
        (tr("Best"), best, TEXT),
        (tr("Par"), time_text(par.ticks) if par else "–", TEXT),
        (tr("Par medal"), time_text(odds.par_medal) if odds else "–", TEXT),
    ]
    top = _draw_rows(canvas, room, bottom, rows, indented=2)
    for row, swatches in enumerate((colors, [TEXT])):
        for number, color in enumerate(swatches):
            canvas.fill(color, (room.x, top + 9 - 2 * len(swatches) + 4 * number + row * _ROW, 8, 2))
    return top


def _draw_rows(canvas: Surface, room: Rect, bottom: int, rows: list[_Row], indented: int = 0) -> int:
    """Under a rule, whose y is returned. The first `indented` rows leave room for a swatch."""
    top = bottom - len(rows) * _ROW
    canvas.fill(PANEL_LIGHT, (room.x, top - 2, room.width, 1))
    for number, (label, value, color) in enumerate(rows):
        y = top + number * _ROW
        taken = write(canvas, label, (room.x + 12 * (number < indented), y), DIM).right
        write(canvas, value, (room.right, y), color, anchor="topright", width=room.right - taken - 4)
    return top - 2
