"""What Arcade draws beside a race: the perks and their meter, the plan's bargain, and the last heat's points."""

from concurrent.futures import Future
from functools import partial

from pygame import Rect, Surface

from game.language import tr
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import Award
from game.race.plan.where_blocks_may_stand import Prospect
from game.race.rules.perks import PERKS
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, GOOD, INK, PLAYER_COLORS, TEXT
from game.ui.art.sprites import prop
from game.ui.draw.bargain import BARGAIN_HEIGHT, Bargain, bargain_of, draw_bargain
from game.ui.draw.hud import draw_key_cluster
from game.ui.draw.stage import Stage
from game.ui.input.buttons import HEADINGS
from game.ui.layout import LEFT_PANEL, RIGHT_PANEL
from game.ui.play.heat import Heat
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.text import ROW_HEIGHT, draw_panel, place, write, write_facts

_PERKS = Rect(LEFT_PANEL.x, 208, LEFT_PANEL.width, LEFT_PANEL.bottom - 208)
_KEYS_LESSON = Rect(LEFT_PANEL.x, 250, LEFT_PANEL.width, 64)
_BARGAIN = Rect(RIGHT_PANEL.x, RIGHT_PANEL.bottom - BARGAIN_HEIGHT, RIGHT_PANEL.width, BARGAIN_HEIGHT)
_ICONS_A_ROW = 5


class ArcadePanels:
    def __init__(self, app: App) -> None:
        self._app = app
        self._weighed: Prospect | None = None
        self._weighing: Future[Bargain] | None = None
        self._bargain: Bargain | None = None

    def draw(self, canvas: Surface, run: Run, heat: Heat, stage: Stage, award: Award) -> None:
        if heat.round.lesson != "run" or heat.race.tick:
            _draw_perks(canvas, _PERKS, tuple(run.perks), min(100, 100 * run.meter // run.price))
        # The bargain is for a player who has met the lift, and the last heat's points stay up until there is one.
        weighs = stage.plan and stage.plan.outlook.blocks and heat.round.marks_islands and heat.round.shows_route
        if stage.plan and weighs and (weighed := self._bargain_of(heat, stage.plan.outlook)):
            draw_bargain(canvas, _BARGAIN, weighed)
        elif award.points:
            self._bargain = None
            height = (len(award.points_for) + len(award.multiples) + 2) * ROW_HEIGHT + 18
            _draw_award(canvas, Rect(RIGHT_PANEL.x, RIGHT_PANEL.bottom - height, RIGHT_PANEL.width, height), award)

    def draw_first_lesson(self, canvas: Surface, stage: Stage) -> None:
        (x, y), (goal_x, goal_y) = stage.on_canvas(stage.start), stage.on_canvas(stage.goal)
        write(canvas, tr("YOU"), (x - 15, y + 16), PLAYER_COLORS[0], anchor="topright", outlined=True)
        write(canvas, tr("EXIT"), (goal_x + 14, goal_y), GOOD, anchor="midleft", outlined=True)
        if self._app.controls.using_pad:
            return
        lesson = draw_panel(canvas, _KEYS_LESSON)
        write(canvas, tr("Run with"), lesson.midtop, GOLD, anchor="midtop")
        for side, across in enumerate((-30, 30)):
            keys = [self._app.controls.label(button, side) for button in HEADINGS]
            draw_key_cluster(canvas, keys, (lesson.centerx + across, lesson.y + 32))
        write(canvas, tr("or"), (lesson.centerx, lesson.y + 20), DIM, anchor="midtop")

    def _bargain_of(self, heat: Heat, outlook: Prospect) -> Bargain | None:
        """The latest that has been worked out."""
        if not self._weighing and outlook is not self._weighed:
            self._weighed, self._weighing = (
                outlook,
                self._app.background.start(partial(bargain_of, heat.course, outlook)),
            )
        if self._weighing and self._weighing.done():
            self._bargain, self._weighing = self._weighing.result(), None
        return self._bargain


@kept(1)
def _draw_perks(canvas: Surface, panel: Rect, keys: tuple[str, ...], percent: int) -> None:
    room = draw_panel(canvas, panel)
    label, percent = (tr("Next perk"), percent) if len(keys) < len(PERKS) else (tr("Every perk"), 100)
    write(canvas, label, room.topleft, DIM)
    write(canvas, f"{percent}%", room.topright, GOLD if percent == 100 else TEXT, anchor="topright")
    canvas.fill(INK, (room.x, room.y + 13, room.width, 5))
    canvas.fill(GOLD, (room.x, room.y + 13, room.width * percent // 100, 5))
    for number, key in enumerate(keys):
        row, col = divmod(number, _ICONS_A_ROW)
        place(canvas, prop(f"perk-{key}"), (room.x + 10 + 23 * col, room.y + 33 + 21 * row))


@kept(1)
def _draw_award(canvas: Surface, panel: Rect, award: Award) -> None:
    room = draw_panel(canvas, panel)
    write(canvas, tr("Last heat"), room.midtop, GOLD, anchor="midtop")
    lines = [(label, f"{points:,}") for label, points in award.points_for]
    lines += [(label, f"×{times}") for label, times in award.multiples]
    y = write_facts(canvas, lines, room.move(0, ROW_HEIGHT)) + 2
    write(canvas, f"+{award.points:,}", (room.right, y), GOOD, anchor="topright")
