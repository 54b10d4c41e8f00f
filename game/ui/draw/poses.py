"""Where each racer is drawn, and in what pose."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.maze.breadth_first import shortest_path
from game.maze.grid import SOUTH, Maze
from game.race.live_race import LiveRace
from game.race.rules.clock import NEVER, to_seconds
from game.race.rules.state import Player, Robot
from game.ui.draw.board import center_of
from game.ui.draw.racers import PLAYERS, RacerSprite, point_along, robot_kind
from game.ui.layout import Point
from game.ui.play.countdown import Timeline

# Seconds after a right call at which the winner sets off through the breach, and reaches the exit.
_DASH_SECONDS: Final = 0.15, 0.6
_LONGEST_DASH: Final = 2500  # A maze with more tiles than this gets no dash, which needs a search.
# Pixel offsets at the start for two players, and then for two robots, so that none hides another.
_ELBOW_ROOM: Final = ((-15, 1), (-15, -18)), ((9, -7), (9, 10))
# The offset for a lone player or robot is small, since the start may have wall on either side.
_SIDE_BY_SIDE: Final = 10
_SPREAD_TICKS: Final = 15
_SHOULDER: Final = 3  # Pixels that two players each keep to one side, since they often take the same route.


class Poses:
    def __init__(self, race: LiveRace, timeline: Timeline, runner: str, boss: str) -> None:
        self._kinds, self._boss = (runner, *PLAYERS[1:]), boss
        self._race, self._timeline, self._maze = race, timeline, race.course.maze
        self._dash: tuple[bytes, list[int]] | None = None
        self._head_starts = [
            self._maze.cells_along(rival.route[: robot.steps]) if robot.steps and not race.tick else None
            for rival, robot in zip(race.course.rivals, race.robots, strict=True)
        ]

    def robots(self) -> Iterator[RacerSprite]:
        race, result = self._race, self._race.result
        for who, robot in enumerate(race.robots):
            kind = self._boss or robot_kind(race.follows_as(who))
            cell, heading, fraction = self._place_of(who, robot)
            sprite = RacerSprite(
                kind, self._pose_of(who, robot), heading, point_along(self._maze, cell, heading, fraction)
            )
            if result and not robot.marooned:
                sprite = sprite._replace(pose="lose" if result.winners else "win", heading=SOUTH)
            if race.tick < _SPREAD_TICKS and not race.state.head_start:
                yield self._spread_out(sprite, _ELBOW_ROOM[1][who % 2] if len(race.robots) > 1 else (_SIDE_BY_SIDE, 0))
            else:
                yield sprite

    def head_start_trail(self, who: int) -> NDArray[np.int32]:
        """The cells that a robot has been seen to cover before the signal."""
        cells = self._head_starts[who]
        return np.empty(0, np.int32) if cells is None else cells[: int(self._head_start_shown * len(cells))]

    def players(self) -> Iterator[RacerSprite]:
        race, result = self._race, self._race.result
        for who, player in enumerate(race.players):
            sprite = running_sprite(self._kinds[who], race, player)
            if result and who in result.winners:
                yield self._dashing(sprite) if self._dash else sprite._replace(pose="win", heading=SOUTH)
                continue
            if result or player.out:
                sprite = sprite._replace(pose="lose", heading=SOUTH)
            if race.tick < _SPREAD_TICKS:
                yield self._spread_out(sprite, _ELBOW_ROOM[0][who] if len(race.players) > 1 else (-_SIDE_BY_SIDE, 0))
            elif len(race.players) > 1:
                yield sprite.moved(*((_SHOULDER, -_SHOULDER) if who else (-_SHOULDER, _SHOULDER)))
            else:
                yield sprite

    def dash_out(self, who: int) -> None:
        """Send the winner of a right call running to the exit. Call this once the breach is open."""
        if self._maze.tiles.size <= _LONGEST_DASH:
            onward = Maze(self._race.tiles.copy(), self._maze.position(self._race.players[who].reached))
            if route := shortest_path(onward):
                self._dash = route, onward.cells_along(route).tolist()

    @property
    def _head_start_shown(self) -> float:
        return 1 - self._timeline.look_left if self._timeline.clock < 0 else 1.0

    def _spread_out(self, sprite: RacerSprite, apart: Point) -> RacerSprite:
        share = 1 - self._race.tick / _SPREAD_TICKS
        return sprite.moved(round(apart[0] * share), round(apart[1] * share))

    def _place_of(self, who: int, robot: Robot) -> tuple[int, int, float]:
        state, cells = self._race.state, self._head_starts[who]
        if cells is not None and self._head_start_shown < 1 and not any(self._race.placing):
            step, fraction = divmod(self._head_start_shown * (len(cells) - 1), 1)
            return cells.item(int(step)), self._race.course.rivals[who].route[int(step)], fraction
        if robot.cell == robot.target:
            return robot.cell, robot.heading, 0.0
        ticks_left = robot.arrives - max(state.tick, robot.stalled_until)
        left = (ticks_left * state.distance - robot.early) / (robot.length * state.ticks)
        return robot.cell, robot.heading, min(1.0, max(0.0, 1 - left))

    def _pose_of(self, who: int, robot: Robot) -> str:
        if self._timeline.clock < 0:
            return "run" if self._head_starts[who] is not None and 0 < self._head_start_shown < 1 else "idle"
        if robot.arrives == NEVER or not self._race.tick:
            return "idle"
        return "puzzled" if robot.stalled_until > self._race.tick else "dizzy" if robot.marooned else "run"

    def _dashing(self, sprite: RacerSprite) -> RacerSprite:
        assert self._dash
        (route, cells), (begins, ends) = self._dash, _DASH_SECONDS
        share = (to_seconds(self._timeline.clock - self._race.tick) - begins) / (ends - begins)
        if share < 0:
            return sprite._replace(pose="win", heading=SOUTH)
        if share >= 1:
            return RacerSprite(sprite.kind, "win", SOUTH, center_of(self._maze.position(cells[-1])))
        step, fraction = divmod(share * len(route), 1)
        heading = route[int(step)]
        return RacerSprite(sprite.kind, "run", heading, point_along(self._maze, cells[int(step)], heading, fraction))


def running_sprite(kind: str, race: LiveRace, player: Player) -> RacerSprite:
    moving = player.cell != player.target
    fraction = (race.tick - player.departed) / (player.arrives - player.departed) if moving else 0.0
    # On the very tick that a step ends, the next has not begun, but the legs should not stop.
    pose = "run" if (moving or player.arrives == race.tick) and not player.sliding else "idle"
    return RacerSprite(kind, pose, player.heading, point_along(race.course.maze, player.cell, player.heading, fraction))
