"""A walk decision by decision, rebuilt on demand from its log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, overload

import numpy as np

from game.maze.grid import DELTAS, Position
from game.maze.moves import MOVES, SEEK, TURN_AWAY

_BLOCK: Final = 256
_NO_STEP: Final = 255


def _headings(entry: int) -> list[int]:
    move, heading = MOVES[entry >> 2], entry & 3
    return [heading] * move.steps_before + [heading + move.turn & 3] * move.steps_after


_ENTRIES: Final = range(4 * len(MOVES))
_STEP_PAIRS: Final = np.array([[*_headings(entry), _NO_STEP, _NO_STEP][:2] for entry in _ENTRIES], np.uint8)
_ROWS: Final = tuple(sum(DELTAS[heading][0] for heading in _headings(entry)) for entry in _ENTRIES)
_COLS: Final = tuple(sum(DELTAS[heading][1] for heading in _headings(entry)) for entry in _ENTRIES)
_STEPS: Final = tuple(len(_headings(entry)) for entry in _ENTRIES)


@dataclass(frozen=True)
class Decision:
    """A walker's state just before it decides."""

    name: str
    position: Position
    heading: int
    turn_sum: int
    steps: int
    sensed: tuple[Position, ...]
    """The tiles it looks at, which may be off the grid."""


def route_of(log: bytes) -> bytes:
    pairs = _STEP_PAIRS.view(np.uint16).ravel()[np.frombuffer(log, np.uint8)]
    return pairs.tobytes().translate(None, bytes([_NO_STEP]))


class Trace(Sequence[Decision]):
    def __init__(self, start: Position, log: bytes, turn_sum: int) -> None:
        self._log = log
        self._first = turn_sum
        entries = np.frombuffer(log, np.uint8)
        turns = [MOVES[entry >> 2].turn for entry in _ENTRIES]
        self._marks = []
        for first, changes in zip((*start, turn_sum, 0), (_ROWS, _COLS, turns, _STEPS), strict=True):
            change = np.array(changes, np.int8)[entries]
            self._marks.append(np.concatenate(([first], change), dtype=np.int32).cumsum(dtype=np.int32))

    def __len__(self) -> int:
        return len(self._log)

    def __iter__(self) -> Iterator[Decision]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> list[Decision]: ...
    def __getitem__(self, index: int | slice) -> Decision | list[Decision]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        row, col, turn_sum, steps = (int(marks[index]) for marks in self._marks)
        move, heading = divmod(self._log[index], 4)
        turn_sum += (heading - turn_sum + 2) % 4 - 2
        ahead = row + DELTAS[heading][0], col + DELTAS[heading][1]
        if move < TURN_AWAY:
            sensed = tuple((row + down, col + across) for down, across in DELTAS)
        elif move == SEEK:
            sensed = (ahead,)
        else:
            down, across = DELTAS[heading + (-1 if move & 1 else 1) & 3]
            sensed = ahead, (ahead[0] + down, ahead[1] + across)
        return Decision(MOVES[move].name, (row, col), heading, turn_sum, steps, sensed)
