"""The one step function. Window, headless run, bot, replay and environment all move a race on with `advance`."""

from game.kernels.kernel import Buffer, kernel
from game.maze.tiles import EXIT
from game.race.rules.clock import NEVER
from game.race.rules.lifting import release_blocks
from game.race.rules.player_moves import arrive
from game.race.rules.robot_moves import reach_target, set_off_robot
from game.race.rules.state import NO_CALL, OUTRUN, PLAYER_ESCAPED, Arena, Happening, announce, map_of


@kernel
def advance(arena: Arena, number: int, end: int) -> None:
    """Jump to the next tick on which anyone arrives anywhere, or to `end` if that is sooner."""
    race, cells = arena.races[number], map_of(arena, number)
    first_player, first_robot = number * arena.players_each, number * arena.robots_each
    for who in range(arena.players_each):
        player = arena.players[first_player + who]
        if player.cell != player.target:
            end = min(end, player.arrives)
    for who in range(arena.robots_each):
        robot = arena.robots[first_robot + who]
        end = min(end, robot.arrives, robot.due if robot.stranded else NEVER)
    race.tick = end

    for who in range(arena.players_each):
        player = arena.players[first_player + who]
        if player.arrives == end and not player.out:
            arrive(arena, number, who, cells)
    for who in range(arena.robots_each):
        robot = arena.robots[first_robot + who]
        while robot.arrives == end:
            _robot_arrives(arena, number, who, cells)
        if robot.stranded and robot.due == end:
            race.ending = NO_CALL if race.dead else OUTRUN
    if race.winners:  # A tie goes to the player.
        race.ending = PLAYER_ESCAPED


@kernel
def _robot_arrives(arena: Arena, number: int, who: int, cells: Buffer) -> None:
    race, index = arena.races[number], number * arena.robots_each + who
    robot = arena.robots[index]
    reach_target(arena, index)
    announce(arena, number, Happening.ROBOT_STEP, who, robot.cell)
    if cells[robot.cell] == EXIT:
        race.ending, robot.arrives = OUTRUN, NEVER
        return
    if race.lifts_waiting:
        release_blocks(arena, number)
    set_off_robot(arena, number, index, cells, race.tick)
