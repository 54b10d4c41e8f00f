"""The screen for watching a walker solve a maze alone, one decision at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.language import level_text, term, tr
from game.maze.grid import HEADING_NAMES, SOUTH, Position
from game.maze.level import Level
from game.maze.tiles import EXIT, KEY, SOLID
from game.maze.time_estimates import seconds_to_solve
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.prints_and_marks import Journal
from game.maze.walkers.trace import Decision
from game.maze.walkers.walking import Walk, Walker, describe_fault, traced_walk, walker_name
from game.ui.app import App
from game.ui.art.palette import BAD, GOOD, INK, ROBOT_COLOR
from game.ui.art.tileset import TILE
from game.ui.draw.board import Board, center_of
from game.ui.draw.camera import Camera
from game.ui.draw.cards import Card, draw_card
from game.ui.draw.effects import Effects
from game.ui.draw.fog import Fog
from game.ui.draw.prints_and_marks import VIEW_ABOVE_PRINTED, draw_marks, draw_printed
from game.ui.draw.racers import RacerSprite, point_along, robot_kind
from game.ui.draw.reasoning import draw_reasoning, draw_verdict
from game.ui.draw.stage import theme_of
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.layout import LEFT_PANEL, MIDDLE_VIEW, RIGHT_PANEL
from game.ui.loading_jobs import Progress
from game.ui.play.commentary import habit_of
from game.ui.screen import Screen
from game.ui.screens.loading import load_then
from game.ui.widgets.text import draw_top_bar
from game.user_code.supervision import Echo

_SPEEDS = 1, 2, 4, 8, 16, 64, 512, 8192, 131072  # Decisions a second.
_THINKING = 0.4  # The share of a decision spent looking before moving.
_STEP_SPEED = 5
# The fog is cleared along at most this many steps a frame, so that the highest speeds drop no frame.
_MOST_CLEARED_AT_ONCE = 200


class _Walked(NamedTuple):
    level: Level
    walker: Walker
    walk: Walk
    trace: Sequence[Decision]
    cells: NDArray[np.int32]
    journal: Journal


def start_watching(
    app: App, level_at: Callable[[int], Level], *, endless: bool, walker: Walker | None = None, seed: int = 0
) -> None:
    """Open the Watch screen.

    `level_at(0)` gives the first level and, if `endless`, higher numbers give the rest. It runs on another thread.
    """
    load_then(
        app,
        partial(_walk_through, partial(level_at, 0), walker, seed),
        lambda first: app.push(WatchScreen(app, first, level_at if endless else None, seed)),
    )


def _walk_through(get_level: Callable[[], Level], walker: Walker | None, seed: int, progress: Progress) -> _Walked:
    progress.begin(tr("Getting the maze"))
    level = get_level()
    progress.begin(tr("Following the robot"))
    walker = walker or level.rivals[0]
    engine = progress.engine(seconds_to_solve(level.maze.tiles.size, [walker]))
    terminal = Echo()
    journal = Journal(terminal)
    walk, trace = traced_walk(level.maze, walker, seed, engine, journal)
    if walk.fault:
        terminal.printed(walk.steps, describe_fault(level.maze, walk))
    return _Walked(level, walker, walk, trace, level.maze.cells_along(walk.route), journal)


class WatchScreen(Screen):
    def __init__(self, app: App, first: _Walked, level_at: Callable[[int], Level] | None, seed: int) -> None:
        super().__init__(app)
        self._level_at, self._seed = level_at, seed
        self._number, self._speed = 0, _SPEEDS.index(4)
        self._playing, self._until = True, 0
        for note in first.level.notes:
            app.toasts.show(note)
        self._walkers = list(dict.fromkeys((*WALKERS, first.walker)))
        self._begin(first)

    @property
    def decision(self) -> Decision | None:
        """The decision that the walker is making, or None once the walk is over."""
        return self._trace[int(self._at)] if self._at < len(self._trace) else None

    def actions(self) -> list[Action]:
        return [
            Action(tr("Pause") if self._playing else tr("Play"), {Button.CALL: self._toggle}),
            Action(tr("Step"), {Button.LEFT: partial(self._step, -1), Button.RIGHT: partial(self._step, 1)}),
            Action(tr("Speed"), {Button.DOWN: partial(self._hasten, -1), Button.UP: partial(self._hasten, 1)}),
            Action(tr("Walker"), {Button.CONFIRM: self._next_walker}),
            Action(tr("Restart"), {Button.RETRY: self._rewind}),
            *([Action(tr("Next maze"), {Button.NEXT: self._next_maze})] if self._level_at else []),
            self.back(tr("Leave")),
            Action("", {Button.PAUSE: self._toggle}),
        ]

    def update(self, seconds: float) -> None:
        if self._at < self._until:
            self._go_to(min(self._until, self._at + seconds * (_SPEEDS[self._speed] if self._playing else _STEP_SPEED)))
            self._robot.throw_sparks(self._effects)
            self._restless = 1.0
            if not self.decision:
                self._playing = False
                self.app.audio.play("win" if self._walk.verdict == "escaped" else "lose")
        self._seconds += seconds
        self._restless -= seconds
        self.animating = self._restless > 0
        self._effects.update(seconds)
        self._camera.follow(self._robot.point, seconds)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self._board.tileset.backdrop, (0, 0))
        origin, decision = self._camera.origin, self.decision
        steps = decision.steps if decision else self._walk.steps
        canvas.set_clip(self._camera.view)
        self._board.draw(canvas, origin, self._seconds)
        draw_marks(canvas, origin, self._level.maze, self._journal, steps)
        if self._fog:
            self._fog.draw(canvas, origin)
            self._board.draw_props(canvas, origin, self._seconds, (EXIT, KEY))  # Exits and keys glow through the fog.
        sensed = [(position, self._is_wall(position)) for position in decision.sensed] if decision else []
        for position, is_wall in sensed:
            tile = Rect(center_of(position), (0, 0)).inflate(TILE, TILE).move(origin)
            pygame.draw.rect(canvas, INK, tile, 4, border_radius=4)
            pygame.draw.rect(canvas, BAD if is_wall else GOOD, tile.inflate(-2, -2), 2, border_radius=3)
        self._robot.draw(canvas, origin, self._seconds)
        self._effects.draw_particles(canvas, origin)
        canvas.set_clip(None)
        if self._journal.has_lines:
            draw_printed(canvas, self._journal, steps)
        draw_top_bar(canvas, tr("Watch: {title}", title=level_text(self._level.title)))
        draw_card(canvas, self._card(), LEFT_PANEL.topleft)
        if decision:
            draw_reasoning(canvas, RIGHT_PANEL, walker_name(self._walker), decision, sensed)
        else:
            draw_verdict(canvas, RIGHT_PANEL, self._walk.verdict, str(self._walk.fault or ""))

    def _card(self) -> Card:
        name, decision, walked = walker_name(self._walker), self.decision, self._walk
        turn_sum = decision.turn_sum if decision else walked.turn_sum
        facts = (
            (tr("Turn sum"), f"{turn_sum:+}" if turn_sum else "0"),
            (tr("Heading"), term(HEADING_NAMES[decision.heading if decision else turn_sum % 4])),
            (tr("Steps"), f"{decision.steps if decision else walked.steps:,}"),
            (tr("Speed"), tr("{steps}/s", steps=f"{_SPEEDS[self._speed]:,}")),
        )
        mood = "calm" if decision else "happy" if walked.verdict == "escaped" else "sad"
        return Card(((robot_kind(name), mood),), term(name), ROBOT_COLOR, facts, habit_of(name))

    def _begin(self, walked: _Walked) -> None:
        self._level, self._walker, self._walk, self._trace, self._cells, self._journal = walked
        maze = self._level.maze
        self.music = theme_of(self._level)
        self._board = Board(maze, self.app.tileset(self.music))
        view = VIEW_ABOVE_PRINTED if self._journal.has_lines else MIDDLE_VIEW
        self._camera = Camera(view, self._board.area, center_of(maze.start))
        self._effects = Effects(self.app.settings.reduced_motion)
        self._marked = 0
        self._seconds = 0.0
        self._rewind()

    def _rewind(self) -> None:
        self._fog = Fog(self._board, self._level.maze, self._level.fog) if self._level.fog else None
        self._go_to(0)
        self._playing, self._until, self._restless = bool(self._trace), len(self._trace), 1.0

    def _go_to(self, at: float) -> None:
        """Show the walk at decision number `at`, whose fraction says how far that decision has got."""
        self._at = at
        decision, kind, maze = self.decision, robot_kind(walker_name(self._walker)), self._level.maze
        if decision:
            following = int(at) + 1
            last_step = self._trace[following].steps if following < len(self._trace) else self._walk.steps
            moved = (last_step - decision.steps) * max(0.0, at % 1 - _THINKING) / (1 - _THINKING)
            step = decision.steps + int(moved)
            heading = self._walk.route[step] if moved else decision.heading
            point = point_along(maze, self._cells.item(step), heading, moved % 1)
            self._robot = RacerSprite(kind, "run" if moved else "idle", heading, point)
        else:
            step, pose = self._walk.steps, "win" if self._walk.verdict == "escaped" else "lose"
            point = center_of(maze.position(self._cells.item(-1)))
            facing = ("idle", self._walk.turn_sum % 4) if self._walk.fault else (pose, SOUTH)
            self._robot = RacerSprite(kind, *facing, point)
        if step < self._marked:
            self._board.clear_marks()
            self._marked = 0
        if self._fog:
            self._clear_fog(self._fog, step)
        if step > self._marked:
            self._board.mark(self._cells[self._marked : step])
            self._marked = step

    def _clear_fog(self, fog: Fog, step: int) -> None:
        """Clear the fog along the walk as far as `step`. Stepping back does not bring the fog back."""
        for cell in self._cells[max(self._marked, step - _MOST_CLEARED_AT_ONCE) : step].tolist():
            fog.clear_around(center_of(self._level.maze.position(cell)))
        fog.clear_around(self._robot.point)

    def _is_wall(self, position: Position) -> bool:
        maze = self._level.maze
        return bool(SOLID[maze.cells[maze.cell(position)]])

    def _toggle(self) -> None:
        if not self.decision:
            self._rewind()
            return
        self._playing = not self._playing
        if not self._playing:
            self._go_to(int(self._at))
        self._until = len(self._trace) if self._playing else int(self._at)

    def _step(self, by: int) -> None:
        self._go_to(int(self._at) if self._playing else self._until)
        self._playing, self._restless = False, 1.0
        self._until = max(0, min(int(self._at) + by, len(self._trace)))
        if by < 0:
            self._go_to(self._until)
        self.app.audio.play("step")

    def _hasten(self, by: int) -> None:
        self._speed = max(0, min(self._speed + by, len(_SPEEDS) - 1))

    def _next_walker(self) -> None:
        following = self._walkers[(self._walkers.index(self._walker) + 1) % len(self._walkers)]
        self._switch(lambda: self._level, self._number, following)

    def _next_maze(self) -> None:
        if self._level_at:
            self._switch(partial(self._level_at, self._number + 1), self._number + 1, self._walker)

    def _switch(self, get_level: Callable[[], Level], number: int, walker: Walker) -> None:
        def show(walked: _Walked) -> None:
            self._number = number
            self.app.fade()
            self._begin(walked)

        load_then(self.app, partial(_walk_through, get_level, walker, self._seed), show)
