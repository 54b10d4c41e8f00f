"""Which of a grid's rare symbols are its start and its exit."""

from itertools import product
from typing import Final, NamedTuple

from game.formats.guessing.usual_symbols import pair_points
from game.formats.symbol_grid import BOTH_DOORS, START, Legend, Symbol
from game.maze.tiles import EXIT, FLOOR

USUAL: Final = 2.0
"""The prior from which a symbol is a usual mark for a door."""

_ANY_LONE_MARK: Final = 0.5
_ON_BORDER: Final = 0.3
_ALONE_INSIDE: Final = 0.05  # The one mark within the walls is more often the player than the goal.
_CLOSE: Final = 0.15
_MOST_TRIED: Final = 12
_MOST_COLOURED_EXITS: Final = 4


class _Pair(NamedTuple):
    points: float
    start: int | None
    way_out: int | None


def door_legends(marks: dict[int, Symbol], on_border: set[int], told: Legend) -> list[Legend]:
    """The likeliest doors among `marks`, then any other choice of symbols that is about as likely.

    Two unknown marks cannot say which of them is the start. The earlier in the alphabet is, and a note says so.
    """
    starts = {} if START in told.values() else {code: _as_start(mark) for code, mark in marks.items()}
    exits = {} if EXIT in told.values() else {code: _as_exit(mark) for code, mark in marks.items()}
    if BOTH_DOORS in told.values():
        return [{}]
    pairs = []
    for start, way_out in product(_best(starts), _best(exits)):
        if start is None or start != way_out:
            points = sum(
                table[code] + _ON_BORDER * (code in on_border)
                for table, code in ((starts, start), (exits, way_out))
                if code is not None
            )
            if start is not None and way_out is not None:
                points += pair_points(marks[start].name, marks[way_out].name)
            elif start is not None and start not in on_border:
                points += _ALONE_INSIDE
            pairs.append(_Pair(points, start, way_out))
    pairs.sort(key=lambda pair: -pair.points)
    best = pairs[0]
    twice = [code for code, mark in marks.items() if mark.tiles == 2 and _may_be_both(mark)]
    if starts and exits and best.start is None and len(twice) == 1 and best.way_out in (None, twice[0]):
        return [{twice[0]: BOTH_DOORS}]
    close = {frozenset(pair[1:]): pair for pair in reversed(pairs) if pair.points > best.points - _CLOSE}
    return [_legend(pair, marks) for pair in sorted(close.values(), key=lambda pair: -pair.points)]


def is_usual_door(symbol: Symbol) -> bool:
    return symbol.tiles <= 2 and max(symbol.prior.start, symbol.prior.exit) >= USUAL


def _best(points: dict[int, float]) -> list[int | None]:
    return [*sorted((code for code in points if points[code]), key=lambda code: -points[code])[:_MOST_TRIED], None]


def _lone(mark: Symbol) -> float:
    return _ANY_LONE_MARK if mark.tiles == 1 and mark.prior.tile == FLOOR and mark.prior.mark else 0


def _as_start(mark: Symbol) -> float:
    if mark.tiles > 1:
        return mark.prior.start if mark.prior.start > USUAL else 0  # A second S is for the user to settle.
    return max(mark.prior.start, _lone(mark))


def _as_exit(mark: Symbol) -> float:
    if mark.tiles == 1:
        return max(mark.prior.exit, _lone(mark) + 0.02 * bool(_lone(mark)))
    is_route = mark.prior.trail and mark.tiles > _MOST_COLOURED_EXITS
    return mark.prior.exit - 1.2 if mark.prior.exit >= USUAL and not is_route else 0


def _may_be_both(mark: Symbol) -> bool:
    prior = mark.prior
    return prior.mark and prior.tile == FLOOR and (prior.exit < USUAL or prior.trail) and prior.wall > -2


def _legend(pair: _Pair, marks: dict[int, Symbol]) -> Legend:
    """The meanings of a pair of doors. A usual exit's letter counts in both upper and lower case."""
    legend: Legend = {}
    for door, meaning in ((pair.way_out, EXIT), (pair.start, START)):
        if door is not None:
            usual = meaning == EXIT and marks[door].prior.exit >= USUAL
            name = marks[door].name.upper()
            legend |= {code: meaning for code in marks if code == door or (usual and marks[code].name.upper() == name)}
    return legend
