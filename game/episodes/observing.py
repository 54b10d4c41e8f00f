"""Kernels that tell a player how things stand: its observation, its action mask, and how far it is from the goal."""

from game.episodes.state import CALL_ACTION, FIRST_BLOCK_ACTION, LIFT_ACTION, PLANES, Episodes
from game.kernels.kernel import copy, fill, kernel
from game.maze.breadth_first import flood
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import EXIT, KEY, SOLID, UNSEEN, WALL
from game.race.rules.fog import look_around
from game.race.rules.player_moves import can_step
from game.race.rules.state import Arena, map_of


@kernel
def observe(episodes: Episodes, number: int) -> None:
    _draw_planes(episodes, number)
    if episodes.views.radius:
        _cut_window(episodes, number)
    if episodes.views.masked:
        _mask_actions(episodes, number)
    if episodes.shaping.reward:
        _measure_distances(episodes, number)


@kernel
def can_lift(arena: Arena, number: int) -> bool:
    found = False
    for slot in range(number * MOST_BLOCKS, (number + 1) * MOST_BLOCKS):
        found |= arena.blocks[slot].cell != 0 and not arena.blocks[slot].lifting
    return found


@kernel
def _draw_planes(episodes: Episodes, number: int) -> None:
    arena, shape, views = episodes.arena, episodes.arena.shape, episodes.views
    race, episode, area = arena.races[number], episodes.episodes[number], shape.rows * shape.cols
    planes, seen = views.planes[number * PLANES * area :], views.seen[number * area :]
    marked = views.marked[number * (1 + arena.robots_each) :]
    here = views.spots[arena.players[number].cell]
    if race.fog:
        look_around(seen, shape, here // shape.cols, here % shape.cols, race.fog)
    if race.fog or episode.edition_shown != race.edition:
        episode.edition_shown = race.edition
        for row in range(shape.rows):
            copy(planes[row * shape.cols :], map_of(arena, number)[(row + 1) * shape.stride + 1 :], shape.cols)
    if race.fog:
        for spot in range(area):
            if not seen[spot] and planes[spot] != EXIT and planes[spot] != KEY:
                planes[spot] = UNSEEN

    for racer in range(1 + arena.robots_each):
        planes[area + marked[racer]] = 0
    marked[0], planes[area + here] = here, 1
    for who in range(arena.robots_each):
        spot = views.spots[arena.robots[number * arena.robots_each + who].cell]
        marked[1 + who], planes[2 * area + spot] = area + spot, not race.fog or seen[spot] != 0


@kernel
def _cut_window(episodes: Episodes, number: int) -> None:
    """The part of the planes that has the player in its middle. Beyond the maze there is wall."""
    shape, views = episodes.arena.shape, episodes.views
    side, here = 2 * views.radius + 1, views.spots[episodes.arena.players[number].cell]
    top, left = here // shape.cols - views.radius, here % shape.cols - views.radius
    first_col, end_col = max(left, 0), min(left + side, shape.cols)
    for plane in range(PLANES):
        window = views.windows[(number * PLANES + plane) * side * side :]
        whole = views.planes[(number * PLANES + plane) * shape.rows * shape.cols :]
        fill(window, 0 if plane else WALL, side * side)
        for row in range(max(top, 0), min(top + side, shape.rows)):
            line = window[(row - top) * side + first_col - left :]
            copy(line, whole[row * shape.cols + first_col :], end_col - first_col)


@kernel
def _mask_actions(episodes: Episodes, number: int) -> None:
    """This leaves every block's action at 0. Before the signal, `offer_blocks` then sets those that are allowed."""
    arena, known = episodes.arena, episodes.actions_known
    mask = episodes.views.masks[number * known :]
    for heading in range(4):
        mask[heading] = can_step(arena, number, arena.players[number].cell, heading)
    if known > CALL_ACTION:
        mask[CALL_ACTION] = episodes.sources.levels > 0
    if known > LIFT_ACTION:
        mask[LIFT_ACTION] = can_lift(arena, number)
        fill(mask[FIRST_BLOCK_ACTION:], 0, known - FIRST_BLOCK_ACTION)


@kernel
def _measure_distances(episodes: Episodes, number: int) -> None:
    """The goal is the nearest key while any is left, and then the nearest exit."""
    arena, shaping, episode = episodes.arena, episodes.shaping, episodes.episodes[number]
    race, cells, size = arena.races[number], map_of(arena, number), arena.shape.size
    if episode.edition_measured == race.edition:
        return
    episode.edition_measured = race.edition
    distances, goal, goals = shaping.distances[number * size :], KEY if race.keys_left else EXIT, 0
    for cell in range(size):
        distances[cell], shaping.unseen[cell] = 0, not SOLID[cells[cell]] and cells[cell] != goal
        shaping.queue[goals] = cell
        goals += cells[cell] == goal
    flood(cells, arena.shape.stride, shaping.unseen, shaping.queue, goals, -1, distances)
