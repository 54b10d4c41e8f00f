"""The built-in walkers' rules. Each fills a log (see `moves`) and returns the number of its decisions."""

from game.maze.chance import below, draw
from game.maze.grid import EAST, EXIT, WALL
from game.maze.kernel import Buffer, Cells, kernel
from game.maze.moves import (
    CAME_BACK,
    CORNER,
    ESCAPED,
    FORWARD,
    GAVE_UP,
    HALF_CORNER,
    SEEK,
    TURN_AWAY,
    budget,
    inward,
    offset,
)


@kernel
def follow_wall(cells: Cells, rows: int, stride: int, cell: int, hand: int, log: Buffer) -> int:
    count = 0
    mirror = int(hand < 0)
    heading = inward(cell, rows, stride)
    home_heading = -1
    if heading >= 0:
        if cells[cell + offset(heading + hand, stride)] != WALL:
            heading = heading + hand & 3
        elif cells[cell + offset(heading - hand, stride)] == WALL:
            home_heading = heading ^ 2
    while heading < 0:
        for facing in (3, 2, 1, 0):
            if cells[cell + offset(facing + hand, stride)] == WALL:
                heading = facing
        if heading < 0:
            log[count] = SEEK << 2 | EAST
            count += 1
            cell += 1
            if cells[cell] == EXIT:
                log[count] = ESCAPED
                return count
    home = cell
    if home_heading < 0:
        home_heading = heading
    while True:
        ahead = cell + offset(heading, stride)
        beside = ahead + offset(heading + hand, stride)
        if cells[ahead] == WALL:
            log[count] = (TURN_AWAY + mirror) << 2 | heading
            heading = heading - hand & 3
        elif cells[beside] == WALL or cells[ahead] == EXIT:
            log[count] = ((FORWARD if cells[beside] == WALL else HALF_CORNER) + mirror) << 2 | heading
            cell = ahead
        else:
            log[count] = (CORNER + mirror) << 2 | heading
            cell = beside
            heading = heading + hand & 3
        count += 1
        if cells[cell] == EXIT or (cell == home and heading == home_heading):
            log[count] = ESCAPED if cells[cell] == EXIT else CAME_BACK
            return count


@kernel
def pledge(cells: Cells, rows: int, stride: int, cell: int, log: Buffer) -> int:
    heading = max(inward(cell, rows, stride), EAST)
    wound = 0
    home = home_heading = -1
    for count in range(budget(rows, stride)):
        ahead = cell + offset(heading, stride)
        beside = ahead + offset(heading + 1, stride)
        free = wound == 0
        if cells[ahead] == WALL:
            log[count] = TURN_AWAY << 2 | heading
            heading = heading - 1 & 3
            wound -= 1
        elif free or cells[beside] == WALL or cells[ahead] == EXIT:
            log[count] = (SEEK if free else FORWARD if cells[beside] == WALL else HALF_CORNER) << 2 | heading
            cell = ahead
        else:
            log[count] = CORNER << 2 | heading
            cell = beside
            heading = heading + 1 & 3
            wound += 1
        if free:
            home, home_heading = cell, heading
        if cells[cell] == EXIT or (not free and wound != 0 and cell == home and heading == home_heading):
            log[count + 1] = ESCAPED if cells[cell] == EXIT else CAME_BACK
            return count + 1
    log[count + 1] = GAVE_UP
    return count + 1


@kernel
def tremaux(cells: Cells, rows: int, stride: int, start: int, chalk: Buffer, log: Buffer) -> int:
    cell, heading, count = start, max(inward(start, rows, stride), EAST), 0
    chalk[start] = 4
    while cells[cell] != EXIT:
        for turn in (1, 0, 3, 2):
            beside = cell + offset(heading + turn, stride)
            if cells[beside] != WALL and not chalk[beside]:
                chalk[beside] = 4 | (heading + turn + 2 & 3)
                break
        else:
            if cell == start:
                break
            turn = chalk[cell] - heading & 3
        log[count] = turn << 2 | heading
        count += 1
        heading = heading + turn & 3
        cell += offset(heading, stride)
    log[count] = ESCAPED if cells[cell] == EXIT else CAME_BACK
    return count


@kernel
def wander(cells: Cells, rows: int, stride: int, cell: int, key: int, log: Buffer) -> int:
    heading = max(inward(cell, rows, stride), EAST)
    for count in range(budget(rows, stride)):
        right = cells[cell + offset(heading + 1, stride)] != WALL
        ahead = cells[cell + offset(heading, stride)] != WALL
        left = cells[cell + offset(heading - 1, stride)] != WALL
        pick = below(draw(key, count), right + ahead + left)
        turn = 1 if pick < right else 0 if pick < right + ahead else 3 if left else 2
        log[count] = turn << 2 | heading
        heading = heading + turn & 3
        cell += offset(heading, stride)
        if cells[cell] == WALL:
            log[count] = CAME_BACK
            return count
        if cells[cell] == EXIT:
            log[count + 1] = ESCAPED
            return count + 1
    log[count + 1] = GAVE_UP
    return count + 1
