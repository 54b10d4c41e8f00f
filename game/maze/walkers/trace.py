"""Reading a walker's log: its route, its turn sum, and each of its decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, overload

import numpy as np

from game.maze.grid import DELTAS, Position
from game.maze.walkers.moves import ENTRIES, STEPS

_NO_STEP: Final = b"\xff"
_ROUTES: Final = [bytes(move.route(heading)) for move, heading in ENTRIES]
_STEP_PAIRS: Final = np.frombuffer(b"".join(route.ljust(2, _NO_STEP) for route in _ROUTES), np.uint16)
_TURNS: Final = np.array([move.turn for move, _ in ENTRIES], np.int8)
# What each entry adds to a walker's row, column, turn sum and steps.
_CHANGES: Final = np.array(
    [
        (sum(DELTAS[step][0] for step in route), sum(DELTAS[step][1] for step in route), turn, steps)
        for route, turn, steps in zip(_ROUTES, _TURNS, STEPS, strict=True)
    ],
    np.int8,
)
_CHECKPOINT_EVERY: Final = 64


@dataclass(frozen=True)
class Decision:
    """A walker's state just before it decides."""

    name: str
    position: Position
    heading: int
    turn_sum: int
    steps: int
    sensed: tuple[Position, ...]
    """The tiles that the walker looks at, which may be off the grid."""


def route_of(log: bytes) -> bytes:
    return _STEP_PAIRS[np.frombuffer(log, np.uint8)].tobytes().translate(None, _NO_STEP)


def turn_sum_of(log: bytes, first_heading: int) -> int:
    return first_heading + int(np.frombuffer(log.translate(_TURNS.tobytes().ljust(256)), np.int8).sum())


class Trace(Sequence[Decision]):
    """A walk's decisions, built on demand from the log and the nearest checkpoint, at little over a byte each."""

    def __init__(self, start: Position, first_heading: int, log: bytes) -> None:
        self._entries = np.frombuffer(log, np.uint8)
        whole = self._entries[: len(log) - len(log) % _CHECKPOINT_EVERY].reshape(-1, _CHECKPOINT_EVERY)
        changes = np.column_stack([change[whole].sum(axis=1) for change in _CHANGES.T])
        self._checkpoints = np.vstack([(*start, first_heading, 0), changes]).cumsum(axis=0)

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Decision]:
        for first in range(0, len(self), _CHECKPOINT_EVERY):
            entries = self._entries[first : first + _CHECKPOINT_EVERY]
            states = np.vstack([self._checkpoints[first // _CHECKPOINT_EVERY], _CHANGES[entries[:-1]]]).cumsum(axis=0)
            for entry, state in zip(entries.tolist(), states.tolist(), strict=True):
                yield _decision(entry, *state)

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> list[Decision]: ...
    def __getitem__(self, index: int | slice) -> Decision | list[Decision]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        checkpoint, since = divmod(index, _CHECKPOINT_EVERY)
        state = self._checkpoints[checkpoint] + _CHANGES.take(self._entries[index - since : index], axis=0).sum(axis=0)
        return _decision(int(self._entries[index]), *state.tolist())


def _decision(entry: int, row: int, col: int, turn_sum: int, steps: int) -> Decision:
    move, heading = ENTRIES[entry]
    down, across = DELTAS[heading]
    sensed = [
        (row + ahead * down + right * across, col + ahead * across - right * down) for ahead, right in move.senses
    ]
    return Decision(move.name, (row, col), heading, turn_sum, steps, tuple(sensed))
