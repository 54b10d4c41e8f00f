"""A Detour puzzle: set the blocks at leisure, and then watch the robot go."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr, tr_count
from game.maze.grid import Position
from game.maze.tiles import MIRROR
from game.modes.detour_puzzles import Puzzle
from game.modes.rounds import Round
from game.race.course.course import Course
from game.race.plan.block_cursor import BlockCursors
from game.race.rules.clock import to_ticks
from game.ui.app import App
from game.ui.art.palette import BAD, DIM, GOLD, GOOD, ROBOT_COLOR, TEXT
from game.ui.art.sprites import prop
from game.ui.draw.cards import Card, draw_card
from game.ui.draw.hud import draw_caption
from game.ui.draw.plan_view import PlanView
from game.ui.draw.stage import Stage, theme_of
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.layout import LEFT_PANEL, MIDDLE_VIEW, RIGHT_PANEL
from game.ui.play.heat import Heat
from game.ui.play.pilots import RecordedPilot
from game.ui.screen import Screen
from game.ui.screens.plan_controls import PlanControls
from game.ui.widgets.text import draw_banner, draw_panel, draw_top_bar, place, write, write_paragraph

_MEDALS = Rect(RIGHT_PANEL.topleft, (RIGHT_PANEL.width, 150))
_MEDAL_ROW = 22
_BANNER_Y = 34
_HURRY = 8
_HEADLINES = tr("NO MEDAL"), tr("ONE MEDAL"), tr("TWO MEDALS"), tr("PERFECT!")


class Occasion(NamedTuple):
    """The context in which a puzzle is played: its title, where tries are recorded, and the neighbouring puzzles."""

    title: str
    note: Callable[[], str]
    """Gives the line under the medals that says what is at stake."""
    record: Callable[[int], object]
    """Called with the robot's step count as each try begins."""
    next: Callback | None = None
    previous: Callback | None = None


def _task_of(course: Course) -> str:
    if len(course.rivals) > 1:
        return tr("Make both twins' walks as long as you can. Only the shorter one counts.")
    if MIRROR in course.maze.cells:
        return tr("Make the robot's walk as long as you can. A mirror swaps its hand.")
    if course.blocks == 1:
        return tr("Make the robot's walk as long as you can. It keeps its right hand on the wall.")
    return tr("Make the robot's walk as long as you can. The block that gains most is not always the one to set.")


class DetourScreen(Screen):
    animating = True

    def __init__(self, app: App, puzzle: Puzzle, occasion: Occasion) -> None:
        super().__init__(app)
        self.puzzle, self._occasion = puzzle, occasion
        self.music = theme_of(puzzle.course.level)
        self._answer_seen, self._haste = False, 1
        self._begin(())

    @property
    def steps(self) -> int:
        """The length of the robot's route with the blocks that are set."""
        return self.cursors.settled.steps

    def actions(self) -> list[Action]:
        occasion = self._occasion
        onward = [Action(tr("Next"), {Button.NEXT: occasion.next})] if occasion.next else []
        if self.heat.cursors:
            earlier = [Action(tr("Previous"), {Button.OTHER: occasion.previous})] if occasion.previous else []
            afresh = Action(tr("Afresh"), {Button.RETRY: lambda: self._begin(())})
            return [*self._controls.actions(), afresh, *onward, *earlier, self.back(tr("Leave"))]
        again = Action(tr("Retry"), {Button.RETRY: self._retry})
        if not self.heat.race.result:
            return [Action(tr("Hurry"), {Button.CONFIRM: self._hurry}), again, self.back(tr("Leave"))]
        perfect = self.steps == self.puzzle.solution.best_steps
        answer = [] if perfect else [Action(tr("Show the best"), {Button.OTHER: self._show_answer})]
        usual = Action("", {Button.CONFIRM: (occasion.next or self.app.pop) if perfect else self._retry})
        return [again, *onward, *answer, usual, self.back(tr("Leave"))]

    def on_event(self, event: Event) -> bool:
        return bool(self.heat.cursors and self._controls.on_event(event)) or super().on_event(event)

    def update(self, seconds: float) -> None:
        heat, race, play = self.heat, self.heat.race, self.app.audio.play
        planning, over, heading, standing = heat.cursors, race.result, race.robots[0].heading, len(race.blocks_of(0))
        edition = race.state.edition
        self.stage.update(seconds, heat.advance(to_ticks(seconds) * self._haste))
        if race.state.edition != edition:
            play("block-back" if len(race.blocks_of(0)) < standing else "block-set")
        if planning and not heat.cursors:
            play("go")
            if not self._answer_seen:
                self._occasion.record(self.steps)
        if race.robots[0].heading != heading:
            play("scrape")
        if race.result and not over:
            self._haste = 1
            self._celebrate(self.puzzle.medals_for(self.steps))

    def draw(self, canvas: Surface) -> None:
        race = self.heat.race
        canvas.blit(self.stage.board.tileset.backdrop, (0, 0))
        self.stage.draw(canvas)
        draw_top_bar(canvas, self._occasion.title)
        steps = self.steps if self.heat.cursors or race.result else min(robot.steps for robot in race.robots)
        facts = (
            (tr("With no block"), str(self.puzzle.solution.steps)),
            (tr("Blocks left"), str(self.cursors.blocks_left(0))),
        )
        mood = "dizzy" if race.result and self.puzzle.medals_for(steps) else "calm"
        faces = tuple((rival.name, mood) for rival in race.course.rivals)
        name = tr("The first one out") if len(faces) > 1 else tr("Its walk")
        draw_card(
            canvas,
            Card(faces, name, ROBOT_COLOR, facts, big=tr_count("{count} step", "{count} steps", steps)),
            LEFT_PANEL.topleft,
        )
        self._draw_medals(canvas, steps)
        if race.result:
            self._draw_result(canvas, steps)
        elif self._controls.complaint:
            draw_caption(canvas, self._controls.complaint, BAD)
        elif self.heat.cursors:
            draw_caption(canvas, _task_of(self.puzzle.course))

    def _begin(self, blocks: Sequence[Position]) -> None:
        self.heat = Heat(Round(self.puzzle.course, "", look_seconds=0.0), [RecordedPilot(())])
        assert self.heat.cursors
        self.cursors: BlockCursors = self.heat.cursors
        for block in blocks:
            self.cursors.point_at(0, block)
            self.cursors.set_block(0)
        self.stage = Stage(self.app.settings, self.heat.race, self.heat.timeline, MIDDLE_VIEW, robot_alone=True)
        self.stage.plan = PlanView(self.cursors)
        self._controls = PlanControls(self.app.audio, self.cursors, self.stage, hurried=False)
        self._haste = 1
        self.app.fade()

    def _retry(self) -> None:
        self._begin(self.cursors.players[0].blocks)

    def _hurry(self) -> None:
        self._haste = _HURRY

    def _show_answer(self) -> None:
        self._answer_seen = True
        self._begin(self.puzzle.solution.blocks)
        self.cursors.players[0].ready = True

    def _celebrate(self, medals: int) -> None:
        if self._answer_seen:
            return
        self.app.audio.play("high-score" if medals == len(self.puzzle.targets) else "medal" if medals else "lose")
        self.stage.effects.spray(self.stage.goal, count=15 * medals, speed=150, seconds=0.9, colors=(GOLD, GOOD, TEXT))

    def _draw_medals(self, canvas: Surface, steps: int) -> None:
        room = draw_panel(canvas, _MEDALS)
        y = write(canvas, tr("Medals"), room.midtop, GOLD, anchor="midtop").bottom + 14
        for number, target in enumerate(self.puzzle.targets, 1):
            reached = steps >= target
            for x in range(room.x + 6, room.x + 6 + 13 * number, 13):
                place(canvas, prop("medal-win" if reached else "medal-empty"), (x, y))
            write(
                canvas,
                tr_count("{count} step", "{count} steps", target),
                (room.right, y),
                GOOD if reached else TEXT,
                anchor="midright",
            )
            y += _MEDAL_ROW
        note = tr("You have seen the answer, so no try counts now.") if self._answer_seen else self._occasion.note()
        write_paragraph(canvas, note, Rect(room.x, y - 4, room.width, room.bottom - y + 4), DIM)

    def _draw_result(self, canvas: Surface, steps: int) -> None:
        medals, best = self.puzzle.medals_for(steps), self.puzzle.solution.best_steps
        headline = tr("THE BEST") if self._answer_seen and steps == best else _HEADLINES[medals]
        detail = (
            tr("No walk is longer than these {best} steps", best=best)
            if steps == best
            else tr("{steps} steps, of a possible {best}", steps=steps, best=best)
        )
        draw_banner(canvas, headline, detail, GOLD if medals else BAD, MIDDLE_VIEW, _BANNER_Y)
