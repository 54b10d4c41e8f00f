"""A race, drawn: the live map, the racers, and a visual effect for each event."""

from collections.abc import Sequence
from itertools import chain
from math import dist

from pygame import Rect, Surface

from game.language import tr
from game.maze.grid import DELTAS, Position
from game.maze.level import THEMES, Level
from game.maze.tiles import EXIT, FLOOR, GEM, KEY
from game.race.live_race import Event, LiveRace
from game.race.rules.clock import to_seconds
from game.race.rules.robot_moves import marooned_ticks
from game.race.rules.state import Ending, Happening
from game.storage.saves.settings import Settings
from game.ui.art.palette import BAD, GOLD, GOOD, PLAYER_COLORS, ROBOT_COLOR, TEXT, Color
from game.ui.art.tileset import TILE, tileset
from game.ui.draw.board import Board, center_of
from game.ui.draw.camera import Camera
from game.ui.draw.effects import Effects
from game.ui.draw.fog import Fog
from game.ui.draw.plan_view import PlanView
from game.ui.draw.poses import Poses, running_sprite
from game.ui.draw.racers import PLAYERS, RacerSprite
from game.ui.draw.reactions import Reactions
from game.ui.layout import WIDE_VIEW, Point
from game.ui.play.countdown import Timeline

_SPARK_SECONDS = 0.015
_LONGEST_SHOWN_WAY = 80  # Steps.
_SHORTEST_TOUR = 2.5  # The camera tours to the exit only in a look of at least this many seconds.
_TOUR_BEGINS = 0.65  # The tour begins with this share of the look left, so that the player can find their racer first.


def theme_of(level: Level) -> str:
    """The level's theme. If it names none, a theme is derived from the maze, so that it is always the same."""
    return level.theme or THEMES[(sum(level.maze.start) + level.maze.cols) % len(THEMES)]


class Stage:
    def __init__(
        self,
        settings: Settings,
        race: LiveRace,
        timeline: Timeline,
        view: Rect,
        ghost: LiveRace | None = None,
        runner: str = PLAYERS[0],
        boss: str = "",
        *,
        robot_alone: bool = False,
    ) -> None:
        """With `robot_alone`, no player is drawn and no finish is celebrated."""
        self._robot_alone = robot_alone
        self.race, self.timeline, self.maze, self._ghost = race, timeline, race.course.maze, ghost
        self.board = Board(self.maze, tileset(theme_of(race.course.level), settings.high_contrast), race.tiles)
        self.effects = Effects(settings.reduced_motion)
        radius = race.course.level.fog
        self.fog = Fog(self.board, self.maze, radius) if radius else None
        self.start = center_of(self.maze.start)
        self.gems = self.maze.cells.count(GEM) if GEM in self.maze.cells else 0
        self.goal = center_of(min(self.maze.exits, key=lambda way_out: dist(way_out, self.maze.start)))
        """The exit that is nearest as the crow flies, which says nothing about the walls."""
        self._poses = Poses(race, timeline, runner, boss)
        self._view = view
        self._tours = not (settings.reduced_motion or self.fog) and to_seconds(timeline.look) >= _SHORTEST_TOUR
        self._edition = race.state.edition
        self._head_start_marked = [0] * len(race.robots)
        self._finished = False
        self._until_sparks = 0.0
        self.reactions = Reactions(race)
        self._blocks_seen: set[Position] = set(chain(*race.placing))
        self.plan: PlanView | None = None
        self.cues: Sequence[bool] = ()
        """For each player, whether it is the moment to lift."""
        self.robots: list[RacerSprite] = []
        self.players: list[RacerSprite] = []
        self._pose()
        self.camera = Camera(view, self.board.area, self._focus())

    def update(self, seconds: float, events: Sequence[Event]) -> None:
        for event in events:
            self._answer(*event)
        if self.race.state.ending and not self._finished and not self._robot_alone:
            self._finished = True
            self._celebrate()
        if self._edition != self.race.state.edition:
            self._edition = self.race.state.edition
            self.board.refresh()
            for block in set(chain(*self.race.placing)) - self._blocks_seen:
                self.effects.puff("block-set", center_of(block))
            self._blocks_seen = set(chain(*self.race.placing))
        if self.plan:
            self.plan.update()
        self._pose()
        self.camera.follow(self._focus(), seconds)
        self._until_sparks -= seconds
        if self._until_sparks <= 0:
            self._until_sparks = _SPARK_SECONDS
            for robot in self.robots:
                robot.throw_sparks(self.effects)
        self.effects.update(seconds)

    def draw(self, canvas: Surface, shift: Point = (0, 0), *, with_players: bool = True) -> None:
        x, y = self.effects.shaken(self.camera.origin)
        origin, seconds = (x + shift[0], y + shift[1]), self.timeline.seconds
        canvas.set_clip(WIDE_VIEW)
        self.board.draw(canvas, origin, seconds)
        if self.plan and not self.fog:
            self.plan.draw_under(canvas, origin, seconds)
        self.reactions.draw_blocks(canvas, origin, seconds)
        self.effects.draw_markers(canvas, origin)
        if self._ghost and self.race.tick and not self._finished:
            running_sprite("ghost", self._ghost, self._ghost.players[0]).draw(canvas, origin, seconds)
        for sprite in (*self.robots, *(reversed(self.players) if with_players and not self._robot_alone else ())):
            sprite.draw(canvas, origin, seconds)
        self.effects.draw_particles(canvas, origin)
        if self.fog and not self._finished:
            self.fog.draw(canvas, origin)
            self.board.draw_props(canvas, origin, seconds, (EXIT, KEY))  # Exits and keys glow through the fog.
        cued = [sprite for sprite, cue in zip(self.players, self.cues, strict=False) if cue]
        self.reactions.draw_over(canvas, origin, seconds, () if self.fog else self.robots, cued)
        self.effects.draw_words(canvas, origin, self.camera.view)
        if self.plan:
            self.plan.draw_over(canvas, origin, seconds)
        canvas.set_clip(None)

    def draw_racers_alone(self, canvas: Surface) -> None:
        canvas.set_clip(WIDE_VIEW)
        for sprite in self.players if self.fog else (*self.robots, *self.players):
            sprite.draw(canvas, self.camera.origin, 0)
        canvas.set_clip(None)

    def on_canvas(self, point: Point) -> Point:
        x, y = self.camera.origin
        return x + point[0], y + point[1]

    def tile_at(self, point: Point) -> Position | None:
        """The tile under a point of the canvas, if there is any."""
        x, y = point[0] - self.camera.origin[0], point[1] - self.camera.origin[1]
        inside = self.board.area.collidepoint(x, y) and self.camera.view.collidepoint(point)
        return (y // TILE, x // TILE) if inside else None

    def robot_mood(self, who: int) -> str | None:
        return self.reactions.mood(who, self.timeline.seconds)

    @property
    def clear_of_caption(self) -> bool:
        return self.camera.origin[1] + self.board.area.height <= self.camera.view.bottom - TILE // 2

    def landmarks(self) -> list[tuple[Point, Color]]:
        """The minimap's dots: the exit, the robots and, last, the player."""
        robots = [(robot.point, ROBOT_COLOR) for robot in self.robots]
        return [(self.goal, BAD), *robots, (self.players[0].point, PLAYER_COLORS[0])]

    def _pose(self) -> None:
        self.robots, self.players = list(self._poses.robots()), list(self._poses.players())
        for who, marked in enumerate(self._head_start_marked if self.race.state.head_start else ()):
            if len(trail := self._poses.head_start_trail(who)) > marked:
                self.board.mark(trail[marked:])
                self._head_start_marked[who] = len(trail)
        self.board.exits_shut = self.race.state.keys_left > 0
        if self.fog:
            for sprite in self.players:
                self.fog.clear_around(sprite.point)

    def _focus(self) -> Point:
        """The point for the camera to follow.

        It is usually the player, but the look also visits the exit, so that a large maze is seen to have one.
        """
        (x, y), (goal_x, goal_y) = self.players[0].point, self.goal
        if self.plan:
            return self.plan.focus
        if not self._tours or self.timeline.waiting or not 0 < self.timeline.look_left < _TOUR_BEGINS:
            return x, y
        share = min(1.0, 1.5 * self.timeline.look_left)
        room = self._view.inflate(-3 * TILE, -3 * TILE)
        if abs(goal_x - x) <= room.width and abs(goal_y - y) <= room.height:
            share /= 2  # From halfway, both the player and the exit are in view.
        if dist((x, y), self.goal) > 60 * TILE:
            share = round(share)  # The exit is too far to pan to, so the camera jumps.
        return round(x + (goal_x - x) * share), round(y + (goal_y - y) * share)

    def _answer(self, happening: Happening, who: int, cell: int) -> None:
        point = x, y = center_of(self.maze.position(cell))
        match happening:
            case Happening.ROBOT_STEP:
                if self.race.cells[cell] != EXIT:
                    self.board.mark(cell)
            case Happening.STEP:
                down, right = DELTAS[self.race.players[who].heading]
                self.effects.puff("dust", (x - right * TILE // 2, y - down * TILE // 2 + 6))
            case Happening.WADE:
                self.effects.spray((x, y + 6), count=6, speed=50, seconds=0.35, colors=((96, 62, 40), (140, 98, 60)))
            case Happening.BUMP:
                down, right = DELTAS[self.race.players[who].heading]
                self.effects.puff("bump", (x + right * TILE // 2, y + down * TILE // 2))
            case Happening.GEM | Happening.KEY | Happening.UNLOCK:
                self.effects.puff("pop", point)
                self.effects.spray(point, count=10, speed=80, seconds=0.4)
                if happening is Happening.UNLOCK:
                    self.effects.say(tr("Exit open!"), point, GOOD)
                    self.effects.puff("pop", self.goal)
            case Happening.PLATE:
                self.effects.puff("pop", point)
                self.effects.shake(2)
            case Happening.SKID:
                self.effects.spray((x, y + 6), count=6, speed=60, seconds=0.3, colors=(TEXT,))
            case Happening.MIRRORED:
                self.effects.spray(point, count=14, speed=80, seconds=0.4, colors=(TEXT, ROBOT_COLOR))
            case Happening.LIFT:
                self.effects.puff("block-lift", point)
            case Happening.LIFT_HELD:
                self.effects.say(tr("Held…"), point, TEXT)
            case Happening.PUZZLED:
                self.reactions.puzzle(who, self.timeline.seconds)
            case Happening.STALLED:
                self.effects.spray(self.robots[who].point, count=12, speed=90, seconds=0.4)
            case Happening.MAROONED:
                gained = to_seconds(marooned_ticks(self.race.state.perks))
                words = tr("MAROONED! +{seconds} s", seconds=f"{gained:g}")
                (left, top), view = self.camera.origin, self.camera.view
                # At the top of the view it covers neither the robot nor the player's way.
                self.effects.say(words, (view.centerx - left, view.top + 2 * TILE - top), GOLD, scale=2)
                self.effects.shake(3)
            case Happening.WRONG_CALL:
                self.effects.say(tr("Wrong!"), point, BAD)
                self.effects.shake(4)

    def _celebrate(self) -> None:
        result, course = self.race.result, self.race.course
        assert result
        if result.ending is Ending.RIGHT_CALL:
            for position in course.breach:
                self.race.set_tile(position, FLOOR)
                self.effects.puff("blast", center_of(position))
            self.effects.shake(6)
            self._poses.dash_out(result.winners[0])
        elif result.winners:
            confetti = GOLD, GOOD, TEXT, *PLAYER_COLORS
            self.effects.spray(self.players[result.winners[0]].point, count=40, speed=150, seconds=0.9, colors=confetti)
        else:
            self.effects.shake(3)
            if course.best:
                cells = self.maze.cells_along(course.best.route[:_LONGEST_SHOWN_WAY]).tolist()
                self.effects.trace([center_of(self.maze.position(cell)) for cell in cells])
