"""What a grid's symbols mean: propose a few readings, score each, and take a clear winner or ask.

A reading's points are its symbols' priors plus its `likeness` to a maze. Only the main wall and floor are settled that
way. A lesser symbol is judged by where it stands, and never by whether it opens a way out, so a dead maze stays dead.
Where well-known symbols can be taken in their usual sense, points alone do not overturn that.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Final

import numpy as np

from game.formats.guessing.door_symbols import USUAL, door_legends, is_usual_door
from game.formats.guessing.maze_likeness import (
    Likeness,
    has_whole_border,
    is_corner_route,
    is_scattered,
    is_trail,
    is_walled_maze,
    likeness,
    rim,
    window,
)
from game.formats.guessing.usual_symbols import WALLS, WELL_KNOWN
from game.formats.guessing.wall_pieces import leaves_no_doubt, pieces_legend
from game.formats.symbol_grid import BOTH_DOORS, START, Legend, Symbol, SymbolGrid
from game.maze.tiles import EXIT, FLOOR, WALL

CLEAR: Final = 1.0
"""The lead, in points, that makes a winner."""

_MAIN_SHARE: Final = 0.12
_MOST_MAIN: Final = 3
_MOST_JUDGED: Final = 40
_EMPTY_ROOM: Final = 3.0
_BETTER_BORDER: Final = 0.6
_SOME_BORDER: Final = 0.3
_ONE_FLOOR: Final = 0.9
_MOSTLY_ONE_FLOOR: Final = 0.3
_MOST_DOORS: Final = 4
_MOST_ITEMS: Final = 0.3
_LIST_COLUMNS: Final = 6
_LIST_SHAPE: Final = 12


@dataclass
class ProposedLegend:
    legend: Legend
    floor: int | None
    """The main floor's code."""
    looks: Likeness
    points: float
    variations: list[Legend]
    """Legends that are about as likely, and differ only in one lesser symbol or in the doors."""


@dataclass
class Weighed:
    best: ProposedLegend
    rivals: list[Legend]
    """Empty if the best is a clear winner."""


def weigh(grid: SymbolGrid, told: Legend, *, walls_told: bool, doors_told: bool) -> Weighed:
    """`told` is what the user has settled. With `walls_told`, nothing else is wall."""
    scales = _Scales(grid, told, walls_told, doors_told)
    if walls_told or not (legend := pieces_legend(grid, told)):
        return _weigh_floors(grid, scales)
    looks, walls = scales.looks(legend), _walls(legend)
    in_pieces = ProposedLegend(legend, next((code for code in legend if legend[code] == FLOOR), None), looks, 0, [])
    if FLOOR in told.values() or leaves_no_doubt(grid, walls, looks):
        return Weighed(in_pieces, [])
    outcome = _weigh_floors(grid, scales)
    if looks.closed < _SOME_BORDER or set(walls) == set(_walls(outcome.best.legend)):
        return outcome
    return Weighed(in_pieces, [outcome.best.legend, *outcome.rivals])


def _weigh_floors(grid: SymbolGrid, scales: "_Scales") -> Weighed:
    proposals: dict[frozenset[int], ProposedLegend] = {}
    for floor in scales.floors():
        proposal = scales.propose(floor)
        proposals.setdefault(frozenset(_walls(proposal.legend)), proposal)
    ranked = sorted(proposals.values(), key=lambda proposal: -proposal.points)
    if usual := next((proposal for proposal in ranked if _is_usual(grid, proposal)), None):
        strong = [other for other in ranked if other is usual or _may_displace(grid, other, usual)]
        if strong == [usual]:
            return Weighed(usual, usual.variations)
        ranked = strong
    best, *others = ranked
    rivals = [other for other in others if _is_rival(grid, other, best) or (other is usual and _is_roomy(grid, best))]
    return Weighed(best, [other.legend for other in rivals] + best.variations)


def is_black_and_white(grid: SymbolGrid) -> bool:
    return sorted(symbol.name for symbol in grid.symbols.values()) == ["#000000", "#ffffff"]


def _is_usual(grid: SymbolGrid, proposal: ProposedLegend) -> bool:
    """Whether well-known symbols have their usual sense; or, of two that are no known wall, the wall is the border."""
    if proposal.floor is None or not (walls := _walls(proposal.legend)):
        return False
    weakest = min(grid.symbols[code].prior.wall for code in walls)
    if grid.pictured:
        return is_black_and_white(grid) and weakest > 0
    names = {symbol.name for symbol in grid.symbols.values()}
    if len(names) == 2 and names.isdisjoint(WALLS):
        return weakest >= -CLEAR and has_whole_border(grid.where(walls))
    return names <= WELL_KNOWN and grid.symbols[proposal.floor].prior.wall <= -CLEAR and weakest >= CLEAR


def _may_displace(grid: SymbolGrid, other: ProposedLegend, usual: ProposedLegend) -> bool:
    """Whether `other` is so clearly a maze that it may beat the usual meanings. Swapped walls can score by chance."""
    if grid.pictured:  # Its border may lie within a margin.
        return other.looks.closed > _SOME_BORDER and other.looks.connected > _MOSTLY_ONE_FLOOR
    walls = grid.where(_walls(other.legend))
    if is_walled_maze(walls):
        return True
    if usual.looks.joined:
        return False
    if any(meaning in (START, EXIT, BOTH_DOORS) for meaning in usual.legend.values()):
        return other.looks.closed == 1 and other.looks.joined
    return is_corner_route(walls)


def _is_roomy(grid: SymbolGrid, proposal: ProposedLegend) -> bool:
    """Whether it has no border and more floor than wall. A route through such a grid may well be chance."""
    walls = grid.where(_walls(proposal.legend))
    return not (grid.pictured or has_whole_border(walls)) and bool(walls.mean() < 0.5)


def _is_rival(grid: SymbolGrid, other: ProposedLegend, best: ProposedLegend) -> bool:
    if other.points > best.points - CLEAR:
        return True
    # A reading with no border never clearly beats one that is walled all round, however usual its symbols are.
    if other.looks.closed > best.looks.closed + _BETTER_BORDER:
        return True
    if not grid.pictured and all(symbol.name not in WALLS for symbol in grid.symbols.values()):
        # When no symbol is a usual wall, a reading whose walls cover more of the border stays a rival.
        theirs, ours = (np.count_nonzero(rim(grid.where(_walls(each.legend)))) for each in (other, best))
        if theirs >= ours and all(grid.symbols[code].prior.wall >= -CLEAR for code in _walls(other.legend)):
            return True
    # A connected floor alone is not enough to overturn the usual meanings.
    is_more_usual = other.points - other.looks.points > best.points - best.looks.points + CLEAR
    may_be_margin = grid.pictured and best.looks.connected < _ONE_FLOOR  # A picture's margin passes for a border.
    return is_more_usual and not best.looks.joined and (best.looks.closed < _SOME_BORDER or may_be_margin)


def is_mostly_unknown(grid: SymbolGrid, proposal: ProposedLegend) -> bool:
    """Whether much of the floor is unknown symbols, as when prose or a table of figures is cut into a grid."""
    strange = [
        symbol.tiles
        for code, symbol in grid.symbols.items()
        if proposal.legend[code] == FLOOR and code != proposal.floor and symbol.prior.wall > -CLEAR
    ]
    return len(strange) > 3 and sum(strange) > _MOST_ITEMS * grid.codes.size


def is_a_list(grid: SymbolGrid, proposal: ProposedLegend) -> bool:
    """A long table of a few columns, with no border, more likely has a line for each cell of a maze."""
    rows, cols = grid.codes.shape
    is_long = cols <= _LIST_COLUMNS and rows > _LIST_SHAPE * cols and not grid.pictured
    has_start = any(symbol.prior.start > USUAL for symbol in grid.symbols.values())
    return is_long and (cols < 3 or proposal.looks.closed < _SOME_BORDER) and not has_start


def _walls(legend: Legend) -> list[int]:
    return [code for code, meaning in legend.items() if meaning == WALL]


class _Scales:
    def __init__(self, grid: SymbolGrid, told: Legend, walls_told: bool, doors_told: bool) -> None:
        self._grid, self._told, self._walls_told, self._doors_told = grid, told, walls_told, doors_told
        self._free = {code: symbol for code, symbol in grid.symbols.items() if code not in told}
        self._border = Counter(rim(grid.codes).tolist())
        self._sample = window(grid.codes)
        self._odds = {
            code: self._wall_odds(code, symbol) if rank < _MOST_JUDGED else symbol.prior.wall or -CLEAR
            for rank, (code, symbol) in enumerate(self._free.items())
        }

    def floors(self) -> list[int | None]:
        """The symbols that could be the main floor."""
        common = [code for code, symbol in self._free.items() if not is_usual_door(symbol)]
        if FLOOR in self._told.values() or not common:
            return [None]
        if self._walls_told:
            return [common[0]] if not self._is_lone(common[0]) or self._odds[common[0]] <= -3 else [None]
        least = _MAIN_SHARE * self._grid.codes.size
        main: list[int | None] = [
            code
            for rank, code in enumerate(common[:_MOST_MAIN])
            if (self._free[code].tiles >= least or rank < 2) and (not self._is_lone(code) or self._odds[code] <= -CLEAR)
        ]
        # Doors may be all the open tiles that there are.
        return main if len(main) > 1 else [*main, None]

    def propose(self, floor: int | None) -> ProposedLegend:
        lesser = {code: symbol for code, symbol in self._free.items() if code != floor}
        legend = dict(self._told)
        if floor is not None:
            legend[floor] = EXIT if self._free[floor].prior.tile == EXIT else FLOOR
        if not self._walls_told and (wall := self._main_wall(lesser)) is not None:
            legend[wall] = WALL
            del lesser[wall]
        marks = {code: symbol for code, symbol in lesser.items() if self._is_mark(code)}
        fixed = legend | {code: EXIT for code, symbol in lesser.items() if symbol.prior.tile == EXIT}
        doors, *other_doors = door_legends(marks, set(self._border), fixed)
        if not self._walls_told and not {START, EXIT} <= {*doors.values(), *fixed.values()}:
            # A usual floor symbol counts as a door only when the other door is marked too.
            marks = {code: symbol for code, symbol in marks.items() if FLOOR not in symbol.prior.senses}
            doors, *other_doors = door_legends(marks, set(self._border), fixed)
        for code, symbol in lesser.items():
            legend[code] = WALL if self._odds[code] > 0 and not self._walls_told else symbol.prior.tile
        variations = [] if self._walls_told or self._doors_told else [legend | other for other in other_doors]
        legend |= doors
        looks = self.looks(legend)
        variations += [
            legend | {code: symbol.prior.tile if legend[code] == WALL else WALL}
            for code, symbol in lesser.items()
            if not self._walls_told and self._is_undecided(code, code in doors, looks)
        ]
        if not self._walls_told and (usual := self._usual_senses(lesser, legend)):
            variations.append(legend | usual)
        return ProposedLegend(legend, floor, looks, self._points(legend, looks), variations)

    def _usual_senses(self, lesser: dict[int, Symbol], legend: Legend) -> Legend:
        """For the well-known symbols that `legend` takes in another sense."""
        known = {code: senses for code, symbol in self._free.items() if (senses := symbol.prior.senses)}
        if WALL not in legend.values():  # The only wall is not a door.
            known = {code: senses[:1] if senses[0] == WALL else senses for code, senses in known.items()}
        kept = {senses[0] for code, senses in known.items() if legend[code] == senses[0]}
        # The main wall and floor may swap meanings, unless another symbol already has that meaning as usual.
        usual = {
            code: senses[0]
            for code, senses in known.items()
            if legend[code] not in senses and (code in lesser or legend[code] in kept)
        }
        spare_exits = [code for code in usual if usual[code] == EXIT]
        are_items = len(spare_exits) > 1 or self._doors_told or EXIT in self._told.values()  # Gold and a boss, say.
        return {code: usual[code] for code in usual if not (are_items and code in spare_exits)}

    def _is_undecided(self, code: int, is_door: bool, looks: Likeness) -> bool:
        symbol = self._free[code]
        if is_door and symbol.tiles <= _MOST_DOORS:
            return False
        if symbol.tiles == 1 and self._border[code] and symbol.prior.item:
            return looks.closed > _SOME_BORDER  # It could be a door only if there is a border.
        return abs(self._odds[code]) < CLEAR

    def _main_wall(self, symbols: dict[int, Symbol]) -> int | None:
        """The commonest symbol that could be wall. One that looks like a second floor is the last resort."""
        common = [
            code
            for code, (_name, tiles, prior) in symbols.items()
            if tiles > 1 or self._odds[code] > 0 or (prior.wall >= CLEAR and not prior.start)
        ]
        common = [code for code in common if not is_usual_door(symbols[code])]
        enough = [code for code in common if 4 * symbols[code].tiles >= symbols[common[0]].tiles]
        return next((code for code in enough if self._odds[code] > -3), common[0] if common else None)

    def _is_lone(self, code: int) -> bool:
        return self._free[code].tiles == 1

    def _has_many_marks(self) -> bool:
        """Whether # is there for the walls, and many other symbols stand once."""
        has_hashes = any(symbol.name == "#" for symbol in self._grid.symbols.values())
        return has_hashes and sum(map(self._is_lone, self._free)) > _MOST_DOORS

    def _is_mark(self, code: int) -> bool:
        symbol = self._free[code]
        if symbol.tiles == 1:
            return symbol.prior.wall > -3
        return self._odds[code] < CLEAR or self._walls_told

    def _wall_odds(self, code: int, symbol: Symbol) -> float:
        """How much likelier a lesser symbol is to be wall than open."""
        prior, on_border = symbol.prior, self._border[code]
        corners = self._grid.codes[[0, 0, -1, -1], [0, -1, 0, -1]].tolist()
        if corners.count(code) == symbol.tiles > 1 and not prior.item:
            return 3  # A frame's corners are often drawn in a symbol of their own.
        lines_border = on_border > 2 and (2 * on_border >= symbol.tiles or 5 * on_border >= self._border.total())
        if lines_border and not (prior.exit > 2 and is_scattered(self._sample, code)):
            return prior.wall + 3
        if symbol.tiles == 1 and not on_border and prior.wall >= CLEAR and self._has_many_marks():
            return -CLEAR  # Here a lone 1 or w is one of a series of marks, and not a wall.
        doors = [code for code, other in self._grid.symbols.items() if is_usual_door(other)]
        if prior.trail and is_trail(self._sample, code, doors):
            return prior.wall - 2
        if is_usual_door(symbol) or prior.tile != FLOOR:
            return prior.wall - 2
        if prior.item and not (symbol.tiles == 1 and on_border) and is_scattered(self._sample, code):
            return prior.wall - 2
        return prior.wall - 2 * (prior.exit > 2 or (prior.exit == 2 and symbol.tiles <= _MOST_DOORS))

    def looks(self, legend: Legend) -> Likeness:
        doors = [
            place
            for meaning, most in ((START, 1), (EXIT, 1), (BOTH_DOORS, 2))
            for place in self._grid.places([code for code in legend if legend[code] == meaning], most)
        ]
        return likeness(self._grid, _walls(legend), doors[:2])

    def _points(self, legend: Legend, looks: Likeness) -> float:
        prior = sum(
            symbol.prior.wall / (2 if legend[code] == WALL else -2)
            for code, symbol in self._free.items()
            if symbol.tiles > 1
        )
        is_empty = not _walls(legend) or (not looks.inner_wall and min(self._grid.codes.shape) > 4)
        return prior + looks.points - _EMPTY_ROOM * is_empty
