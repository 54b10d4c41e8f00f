"""A heat, drawn: the board, the racers, and an answer to everything that happens."""

from collections.abc import Iterator
from math import dist

from pygame import Rect, Surface

from game.maze.grid import DELTAS, EXIT, FLOOR, GEM, KEY, SOUTH, Maze
from game.maze.level import THEMES, Level
from game.maze.search import shortest_path
from game.race.clock import to_seconds
from game.race.course import opened
from game.race.rules import Ending, Event, Happening, Race
from game.storage.settings import Settings
from game.ui.art.palette import BAD, GOLD, GOOD, PLAYER_COLORS, ROBOT_COLOR, TEXT, Color
from game.ui.art.tileset import TILE, tileset
from game.ui.draw.board import Board, center_of
from game.ui.draw.camera import Camera
from game.ui.draw.effects import Effects
from game.ui.draw.figures import PLAYERS, Figure, point_along, robot_kind
from game.ui.draw.fog import Fog
from game.ui.heat import Heat
from game.ui.layout import WIDE_VIEW, Point

_DASH_SECONDS = 0.25, 0.95  # After a right call: when the winner sets off through the breach, and is out.
_LONGEST_DASH = 2500  # Tiles in the maze.
_LONGEST_SHOWN_WAY = 80  # Steps.
_ELBOW_ROOM = 5  # Pixels that racers stand apart at the start, so that each is seen.
_SHOULDER = 3  # Pixels that two players each keep to one side, since they often take the same route.


def theme_of(level: Level) -> str:
    """A level that names no world always gets the same one."""
    return level.theme or THEMES[(sum(level.maze.start) + level.maze.cols) % len(THEMES)]


class Stage:
    def __init__(self, settings: Settings, heat: Heat, view: Rect) -> None:
        self.heat, self.maze = heat, heat.course.maze
        self.board = Board(self.maze, tileset(theme_of(heat.course.level), settings.high_contrast))
        self.effects = Effects(settings.reduced_motion)
        radius = heat.course.level.fog
        self.fog = Fog(self.board, self.maze, radius) if radius else None
        self.start = center_of(self.maze.start)
        self.gems = self.maze.cells.count(GEM)
        self.goal = center_of(min(self.maze.exits, key=lambda way_out: dist(way_out, self.maze.start)))
        """The exit that is nearest as the crow flies, which says nothing about the walls."""
        self._tours = not (settings.reduced_motion or self.fog)
        self._marked = 0
        self._finished = False
        self._dash = b""
        self._pose()
        self.camera = Camera(view, self.board.area, self._focus())

    def update(self, seconds: float, events: list[Event]) -> None:
        for event in events:
            self._answer(*event)
        if self.heat.race.result and not self._finished:
            self._finished = True
            self._celebrate()
        self._pose()
        self.camera.follow(self._focus(), seconds)
        self.robot.throw_sparks(self.effects)
        self.effects.update(seconds)

    def draw(self, canvas: Surface, shift: Point = (0, 0), *, with_players: bool = True) -> None:
        x, y = self.effects.shaken(self.camera.origin)
        origin, seconds = (x + shift[0], y + shift[1]), to_seconds(self.heat.clock + self.heat.look)
        canvas.set_clip(WIDE_VIEW)
        self.board.draw(canvas, origin, seconds)
        if self.heat.ghost and self.heat.running:
            self._runner_figure("ghost", self.heat.ghost, 0).draw(canvas, origin, seconds)
        for figure in (self.robot, *(reversed(self.players) if with_players else ())):
            figure.draw(canvas, origin, seconds)
        self.effects.draw(canvas, origin)
        if self.fog and not self._finished:
            self.fog.draw(canvas, origin)
            self.board.draw_props(canvas, origin, seconds, (EXIT, KEY))  # They glow through it.
        canvas.set_clip(None)

    def draw_racers_alone(self, canvas: Surface) -> None:
        canvas.set_clip(WIDE_VIEW)
        for figure in self.players if self.fog else (self.robot, *self.players):
            figure.draw(canvas, self.camera.origin, 0)
        canvas.set_clip(None)

    def on_canvas(self, point: Point) -> Point:
        x, y = self.camera.origin
        return x + point[0], y + point[1]

    @property
    def clear_of_caption(self) -> bool:
        return self.camera.origin[1] + self.board.area.height <= self.camera.view.bottom - TILE // 2

    def landmarks(self) -> list[tuple[Point, Color]]:
        """For a minimap; the player comes last."""
        return [(self.goal, BAD), (self.robot.point, ROBOT_COLOR), (self.players[0].point, PLAYER_COLORS[0])]

    def progress(self, figure: Figure) -> float:
        """From 0 at the start to 1 at the goal, by straight lines."""
        return max(0.0, 1 - dist(figure.point, self.goal) / dist(self.start, self.goal))

    def _pose(self) -> None:
        heat, rival = self.heat, self.heat.course.rival
        result = heat.race.result
        place = rival.place(-heat.look_left if heat.clock < 0 else heat.race.tick)
        if place.step > self._marked:
            self.board.mark(rival.cells[self._marked : place.step])
            self._marked = place.step
        heading, point = place.heading, point_along(self.maze, place.cell, place.heading, place.fraction)
        if result:
            pose, heading = "lose" if result.winners else "win", SOUTH
        else:
            pose = "run" if heat.running or (rival.has_head_start and heat.look_left) else "idle"
        self.robot = Figure(robot_kind(rival.name), pose, heading, point)
        self.players = list(self._player_figures())
        if heat.clock < 0 and not place.step:
            self.robot = self.robot._replace(point=(point[0] + _ELBOW_ROOM, point[1] - _ELBOW_ROOM))
        self.board.exits_shut = heat.race.keys_left > 0
        if self.fog:
            for figure in self.players:
                self.fog.clear_around(figure.point)

    def _player_figures(self) -> Iterator[Figure]:
        race = self.heat.race
        for player, runner in enumerate(race.runners):
            figure = self._runner_figure(PLAYERS[player], race, player)
            if race.result and player in race.result.winners:
                yield self._dashing(figure) if self._dash else figure._replace(pose="win", heading=SOUTH)
            elif race.result or runner.out:
                yield figure._replace(pose="lose", heading=SOUTH)
            elif not runner.steps and not runner.moving:
                x, y = figure.point
                yield figure._replace(point=(x - _ELBOW_ROOM, y + (-_ELBOW_ROOM if player else _ELBOW_ROOM // 2)))
            elif len(race.runners) > 1:
                x, y = figure.point
                aside = -_SHOULDER if player else _SHOULDER
                yield figure._replace(point=(x - aside, y + aside))
            else:
                yield figure

    def _runner_figure(self, kind: str, race: Race, player: int) -> Figure:
        runner = race.runners[player]
        point = point_along(self.maze, runner.cell, runner.heading, runner.fraction(race.tick))
        # On the very tick that a step ends, the next has not begun, but the legs should not stop.
        striding = runner.moving or (runner.arrives == race.tick and bool(runner.held))
        return Figure(kind, "run" if striding else "idle", runner.heading, point)

    def _dashing(self, figure: Figure) -> Figure:
        begins, ends = _DASH_SECONDS
        share = (to_seconds(self.heat.since_finish) - begins) / (ends - begins)
        if share < 0:
            return figure._replace(pose="win", heading=SOUTH)
        if share >= 1:
            return Figure(figure.kind, "win", SOUTH, center_of(self.maze.position(self._dash_cells[-1])))
        step, fraction = divmod(share * len(self._dash), 1)
        heading = self._dash[int(step)]
        return Figure(
            figure.kind, "run", heading, point_along(self.maze, self._dash_cells[int(step)], heading, fraction)
        )

    def _focus(self) -> Point:
        """The player; but the look begins at the exit, so that a large maze is seen to have one."""
        (x, y), (goal_x, goal_y) = self.players[0].point, self.goal
        if not self._tours or self.heat.clock >= 0:
            return x, y
        share = min(1.0, 1.5 * self.heat.look_left)
        if dist((x, y), self.goal) > 60 * TILE:
            share = round(share)  # Too far to sweep across, so cut.
        return round(x + (goal_x - x) * share), round(y + (goal_y - y) * share)

    def _answer(self, happening: Happening, player: int, cell: int) -> None:
        position = self.maze.position(cell)
        point = x, y = center_of(position)
        down, right = DELTAS[self.heat.race.runners[player].heading]
        match happening:
            case Happening.STEP:
                self.effects.puff("dust", (x - right * TILE // 2, y - down * TILE // 2 + 6))
            case Happening.WADE:
                self.effects.spray((x, y + 6), count=6, speed=50, seconds=0.35, colors=((96, 62, 40), (140, 98, 60)))
            case Happening.BUMP:
                self.effects.puff("bump", (x + right * TILE // 2, y + down * TILE // 2))
            case Happening.GEM | Happening.KEY | Happening.UNLOCK:
                self.board.set_tile(position, FLOOR)
                self.effects.puff("pop", point)
                self.effects.spray(point, count=10, speed=80, seconds=0.4)
                if happening is Happening.UNLOCK:
                    self.effects.say("Exit open!", point, GOOD)
                    self.effects.puff("pop", self.goal)
            case Happening.WRONG_CALL:
                self.effects.say("Wrong!", point, BAD)
                self.effects.shake(4)

    def _celebrate(self) -> None:
        result, breach = self.heat.race.result, self.heat.course.breach
        assert result
        if result.ending is Ending.RIGHT_CALL:
            for position in breach:
                self.board.set_tile(position, FLOOR)
                self.effects.puff("blast", center_of(position))
            self.effects.shake(6)
            if self.maze.tiles.size <= _LONGEST_DASH:
                caller = self.maze.position(self.heat.race.runners[result.winners[0]].path[-1])
                onward = Maze(opened(self.maze, breach).tiles, caller)
                self._dash = shortest_path(onward) or b""
                self._dash_cells: list[int] = onward.cells_along(self._dash).tolist()
        elif result.winners:
            confetti = GOLD, GOOD, TEXT, *PLAYER_COLORS
            self.effects.spray(self.players[result.winners[0]].point, count=40, speed=150, seconds=0.9, colors=confetti)
        else:
            self.effects.shake(3)
            if best := self.heat.course.best:
                cells = self.maze.cells_along(best.route[:_LONGEST_SHOWN_WAY])[1:-1].tolist()
                self.effects.trace([center_of(self.maze.position(cell)) for cell in cells])
