"""After a race: the margin, the medals, and both routes over the best one."""

from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from pygame import Rect, Surface

from game.language import tr, tr_count
from game.maze.tiles import BLOCK
from game.race.medals import Medal, medals, near_par, offered
from game.race.replay import Replay
from game.storage.saves.replay_files import keep_replay
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, PANEL_LIGHT, PLAYER_COLORS, ROBOT_COLOR, TEXT
from game.ui.art.sprites import portrait, prop
from game.ui.draw.small_maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.pack_progress import Pack
from game.ui.play.commentary import announcement_for
from game.ui.play.heat import Heat
from game.ui.screen import Screen
from game.ui.screens.loading import save_then
from game.ui.screens.navigation import Navigation
from game.ui.widgets.text import (
    draw_panel,
    draw_top_bar,
    place,
    time_text,
    write,
    write_facts,
    write_paragraph,
)

_MAP = Rect(8, 27, 408, 312)
_ROOM_FOR_TWO = 4  # The fewest pixels a tile at which the robot's route does not hide the best route.
_TITLE_BESIDE_A_PACK = 200
_PANEL = Rect(424, 39, 208, 288)


def ghost_time(ghost: Replay) -> str:
    result = ghost.outcome.result
    return time_text(ghost.outcome.tick) if result and result.winners else tr("no win")


class ResultScreen(Screen):
    def __init__(
        self,
        app: App,
        heat: Heat,
        navigation: Navigation,
        *,
        best_before: int | None,
        owned: set[Medal],
        is_saved: bool,
        title: str,
        pack: Pack | None = None,
        ghost: Replay | None = None,
    ) -> None:
        """Only a race that `is_saved` can be called a record, or win a new medal."""
        super().__init__(app)
        self.heat, self._navigation, self._title = heat, navigation, title
        self._best_before, self._owned, self._earned = best_before, owned, medals(heat.race)
        self._sets_records = is_saved
        self._new_medals = self._earned - owned if is_saved else frozenset()
        self._pack, self._ghost, self._saved = pack if pack and pack.place else None, ghost, False
        self._announcement = announcement_for(heat.race)
        self.music = theme_of(heat.course.level)
        self._tileset = app.tileset(self.music)
        course, race = heat.course, heat.race
        self._overview = overview = Overview(
            course.maze.with_tile(BLOCK, chain(*race.placing)), self._tileset, _MAP.size
        )
        best = course.maze.cells_along(course.best.route if course.best else b"")
        overview.draw_route(best, TEXT, width=10)
        for rival, robot, path in zip(course.rivals, race.robots, race.robot_paths, strict=True):
            usual = course.maze.cells_along(rival.route)
            # The robot's whole route without blocks is thin, and the part that it really walked is thick.
            overview.draw_route(usual, ROBOT_COLOR, width=1, nudge=3)
            walked = np.concatenate([usual[: robot.steps - len(path) + 1], path]) if path else usual[:1]
            overview.draw_route(walked, ROBOT_COLOR, width=3, nudge=3)
        if overview.scale < _ROOM_FOR_TWO:
            overview.draw_route(best, TEXT, width=10)
        overview.draw_route(race.paths[0], PLAYER_COLORS[0], width=3, nudge=-2)
        if self._new_medals:
            app.audio.play("medal")

    def actions(self) -> list[Action]:
        # Enter does what the player most likely wants: the next level after a win, and a retry after a loss.
        onward = self._navigation.next if self._earned and self._navigation.next else self._navigation.retry
        solution = self._navigation.watch_solution
        return [
            *self._navigation.actions(),
            *([Action(tr("Watch the solution"), {Button.CALL: solution})] if solution else []),
            *([] if self._saved else [Action(tr("Save replay"), {Button.OTHER: self._save_replay})]),
            self.back(tr("Leave")),
            Action("", {Button.CONFIRM: onward}),
        ]

    def update(self, seconds: float) -> None:
        self._navigation.poll(seconds)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self._tileset.backdrop, (0, 0))
        if self._pack:
            draw_top_bar(canvas, self._title, _TITLE_BESIDE_A_PACK)
            self._pack.draw(canvas)
        else:
            draw_top_bar(canvas, self._title)
        place(canvas, self._overview.picture, _MAP.center)
        room, announcement = draw_panel(canvas, _PANEL), self._announcement
        place(canvas, portrait("player", "happy" if self._earned else "sad"), room.midtop, "midtop")
        write(canvas, announcement.headline, (room.centerx, room.y + 52), announcement.color, anchor="midtop", scale=2)
        write_paragraph(canvas, announcement.detail, Rect(room.x, room.y + 75, room.width, 22), centered=True)
        y = room.y + 100
        for section in (self._draw_times, self._draw_legend, self._draw_medals):
            canvas.fill(PANEL_LIGHT, (room.x, y, room.width, 1))
            y = section(canvas, Rect(room.x, y + 7, room.width, 0)) + 4

    def _save_replay(self) -> None:
        def saved(path: Path) -> None:
            self._saved = True
            self.app.audio.play("save")
            self.app.toasts.show(tr("Saved {path}", path=path))

        job = partial(keep_replay, self.app.profile.replays_folder, self._title, self.heat.recording())
        save_then(self.app, tr("Writing the replay"), job, saved)

    def _draw_times(self, canvas: Surface, room: Rect) -> int:
        race, best, before = self.heat.race, self.heat.course.best, self._best_before
        record = self._sets_records and bool(self._earned) and (before is None or race.tick < before)
        facts = [
            (tr("Time"), time_text(race.tick) if self._earned else "–"),
            (tr("Par"), time_text(best.ticks) if best else "–"),
            (tr("Your best"), tr("New record!") if record else "–" if before is None else time_text(before)),
        ]
        if ghost := self._ghost:
            result = ghost.outcome.result
            beaten = self._earned and not (result and result.winners and ghost.outcome.tick <= race.tick)
            facts.append((tr("Ghost, beaten!") if beaten else tr("Ghost"), ghost_time(ghost)))
        return write_facts(canvas, facts, room)

    def _draw_legend(self, canvas: Surface, room: Rect) -> int:
        course, robot = self.heat.course, min(self.heat.race.robots, key=lambda robot: robot.due)
        routes = [
            (PLAYER_COLORS[0], tr("You"), tr_count("{count} step", "{count} steps", self.heat.race.players[0].steps)),
            (
                ROBOT_COLOR,
                tr("Robot"),
                (tr("marooned") if robot.marooned else tr("circles"))
                if robot.stranded and not course.dead
                else tr_count("{count} step", "{count} steps", robot.whole_steps or len(course.rivals[0].route)),
            ),
            (
                TEXT,
                tr("Best route"),
                tr_count("{count} step", "{count} steps", len(course.best.route)) if course.best else tr("none"),
            ),
        ]
        y = room.y
        for color, label, steps in routes:
            canvas.fill(color, (room.x, y + 4, 12, 3))
            y = write_facts(canvas, [(label, steps)], Rect(room.x + 17, y, room.width - 17, 0))
        return y

    def _draw_medals(self, canvas: Surface, room: Rect) -> int:
        goals = tr("Win"), tr("Win within {time}", time=time_text(near_par(self.heat.course))), tr("Win with every gem")
        y = room.y
        for medal, goal in zip(offered(self.heat.course), goals, strict=False):
            held = medal in self._earned | self._owned
            place(canvas, prop(f"medal-{medal}" if held else "medal-empty"), (room.x + 6, y + 5))
            write(canvas, goal, (room.x + 17, y), TEXT if held else DIM)
            if medal in self._new_medals:
                write(canvas, tr("New!"), (room.right, y), GOLD, anchor="topright")
            y += 15
        return y
