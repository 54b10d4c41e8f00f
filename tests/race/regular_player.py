"""A model of a regular player, who knows a solution but has ordinary hands."""

from game.maze.grid import DELTAS
from game.maze.tiles import FLOOR, MUD, PLATE
from game.race.race import Race
from game.race.rules.clock import to_ticks
from game.race.rules.command import Command

REACTION_SECONDS = 0.25, 0.4
SLIP_CHANCE = 0.08


class RegularPlayer:
    """Runs 8 tiles a second, is late by a reaction at the signal and at each lift, and slips at 8% of turns."""

    def __init__(self, course, play, chance):
        self.race, self._play, self._chance = Race(course), play, chance
        self.race.set_blocks([play.blocks])
        self._player, self._moves_made = self.race.players[0], 0
        self._lanes = list(_lanes(course.maze.start, play.moves))
        self._lifts = [
            (lift.tick + self._reaction(), self._moves_before(lift, block))
            for lift, block in zip(play.lifts, reversed(play.blocks), strict=False)
        ]

    def race_to_the_end(self):
        late, heading = self._reaction(), None
        for move, lane in zip(self._play.moves, self._lanes, strict=True):
            self._wait(move.tick + late - self.race.tick)
            if heading not in (None, move.heading) and self._chance.random() < SLIP_CHANCE:
                self._slip(heading)
            while self._is_blocked(lane[:-1]) and not self.race.result:
                self._wait(1)
            self._take(heading := move.heading)
            self._moves_made += 1
        self.race.run([])
        return self.race

    def _moves_before(self, lift, block):
        """How many moves a lift waits for: those that the block brakes, and those that swing the gates."""
        plates, needed = self.race.course.maze.find(PLATE), 0
        for count, (move, (*_, stop, ahead)) in enumerate(zip(self._play.moves, self._lanes, strict=True), 1):
            if move.tick < lift.tick and (stop in plates or (move.tiles > 1 and ahead == block)):
                needed = count
        return needed

    def _is_blocked(self, tiles):
        return any(self.race.course.maze.position(block.cell) in tiles for block in self.race.blocks_of(0))

    def _slip(self, heading):
        """Miss the turn, notice, and step back. Where the player cannot run on, only the noticing costs time."""
        here, cells = self._player.cell, self.race.cells
        runs_on = {cells[here], cells[here + self.race.arena.shape.offsets[heading]]} <= {FLOOR, MUD}
        if runs_on:
            self._take(heading)
        self._wait(self._reaction())
        if runs_on:
            self._take(heading ^ 2)

    def _take(self, heading):
        self._tick(heading)
        while self._player.cell != self._player.target and not self.race.result:
            self._tick()

    def _wait(self, ticks):
        for _ in range(ticks):
            self._tick()

    def _tick(self, *pressed):
        lifts = any(self.race.tick >= tick and self._moves_made >= moves for tick, moves in self._lifts[:1])
        del self._lifts[:lifts]
        self.race.step([Command(pressed=pressed, lift=lifts)])

    def _reaction(self):
        return to_ticks(self._chance.uniform(*REACTION_SECONDS))


def _lanes(start, moves):
    """For each move, the tiles that it enters, and then the one that it stops short of."""
    row, col = start
    for move in moves:
        down, across = DELTAS[move.heading]
        lane = [(row + down * count, col + across * count) for count in range(1, move.tiles + 2)]
        row, col = lane[-2]
        yield lane
