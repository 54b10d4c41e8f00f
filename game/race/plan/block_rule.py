"""The rule for where a block may stand, as kernels. Each answers 0 if it may, or else the number of a refusal."""

from typing import Final, NamedTuple

from game.kernels.kernel import Buffer, Cells, buffer, copy, kernel
from game.language import tr
from game.maze.breadth_first import EVERY_EXIT, Search, new_search, search_from
from game.maze.grid import Shape
from game.maze.tiles import BLOCK, EXIT, KEY, PICKUP, SOLID, TILE_KINDS
from game.race.plan.way_out import WayOutSearch, can_get_out, new_way_out_search

REFUSALS: Final = (
    "",
    tr("that is a door"),
    tr("there is a block there"),
    tr("that is a wall"),
    tr("there is something to pick up there"),
    tr("there is machinery there"),
    tr("you could not get out"),
    tr("it would seal the exit"),
    tr("it would seal off a key"),
    tr("the robot would never get out"),
)
_DOOR, _TAKEN, _WALL, _PICKUP, _MACHINERY, _NO_WAY_OUT, _EXIT_SEALED, _KEY_SEALED, _ROBOT_TRAPPED = range(
    1, len(REFUSALS)
)

_TAKES_BLOCK: Final = bytes(kind.takes_block for kind in TILE_KINDS)


class Proposal(NamedTuple):
    """Some blocks in a maze."""

    layout: Cells
    """The maze with no block."""
    start: int
    keys: int
    machinery: int
    """Whether the maze has any, as `has_machinery` says."""
    blocks: Buffer
    """Their cells as `int32`, oldest first."""
    many: int


class RuleRoom(NamedTuple):
    """The room that `cut_off` needs."""

    shape: Shape
    cells: Buffer
    paths: Search
    way_out: WayOutSearch


def new_rule_room(shape: Shape, keys_among_machinery: int) -> RuleRoom:
    return RuleRoom(shape, buffer(shape.size), new_search(shape), new_way_out_search(shape, keys_among_machinery))


@kernel
def occupied(tile: int, is_start: bool) -> int:
    """Whether something on the tile itself keeps a block off."""
    if tile == EXIT or is_start:
        return _DOOR
    if SOLID[tile]:
        return _TAKEN if tile == BLOCK else _WALL
    if PICKUP[tile]:
        return _PICKUP
    return 0 if _TAKES_BLOCK[tile] else _MACHINERY


@kernel
def cut_off(room: RuleRoom, proposal: Proposal, way_known: int, robot_out: int, robot_trapped: int) -> int:
    """Whether blocks on free tiles keep the player or a robot from getting out.

    The caller walks the robots, since a user's walker is no kernel. `robot_out` says that one gets out with these
    blocks, and `robot_trapped` that one does so only without them. `way_known` spares a search, if the caller knows of
    a way out for the player that the blocks leave open.
    """
    refusal = 0
    if not way_known:
        if proposal.machinery:
            refusal = _NO_WAY_OUT if _takes_the_way_out(room, proposal) else 0
        elif proposal.keys or not robot_out:  # A robot that gets out shows that the player can.
            refusal = _sealed(room, proposal)
    return _ROBOT_TRAPPED if robot_trapped and not refusal else refusal


@kernel
def _takes_the_way_out(room: RuleRoom, proposal: Proposal) -> bool:
    """A level's only way out may need a block as a brake, so blocks are at fault only if there was a way before."""
    for count in range(proposal.many, -1, -1):
        _stand(room, proposal, count)
        if can_get_out(room.way_out, room.cells, room.shape, proposal.start):
            return count < proposal.many
    return False


@kernel
def _sealed(room: RuleRoom, proposal: Proposal) -> int:
    cells, unseen = room.cells, room.paths.unseen
    _stand(room, proposal, proposal.many)
    search_from(room.paths, cells, room.shape, proposal.start, EVERY_EXIT)
    exit_reached = key_missed = False
    for cell in range(room.shape.size):
        exit_reached |= cells[cell] == EXIT and not unseen[cell]
        key_missed |= cells[cell] == KEY and unseen[cell] != 0
    return _EXIT_SEALED if not exit_reached else _KEY_SEALED if key_missed else 0


@kernel
def _stand(room: RuleRoom, proposal: Proposal, count: int) -> None:
    """Make the room's map that of the maze with its first `count` blocks."""
    copy(room.cells, proposal.layout, room.shape.size)
    for slot in range(count):
        room.cells[proposal.blocks[slot]] = BLOCK
