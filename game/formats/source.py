"""What every reader shares: the limits, its result, and the error that points into a file."""

from dataclasses import dataclass, field, replace
from typing import BinaryIO, Final, NamedTuple, TypeVar
from unicodedata import east_asian_width

from game.errors import InputError, printable
from game.formats.options import Corners, ReadOptions, Span
from game.formats.symbol_grid import SymbolGrid
from game.language import joined, tr
from game.maze.grid import MAX_SIDE, Position, Tiles

_SMALL_FILE_BYTES: Final = 1 << 16
MAX_BYTES: Final = 128 * 2**20
_EXCERPT_REACH: Final = 36

_Maze = TypeVar("_Maze")


class Frame(NamedTuple):
    """Where a maze lies in a picture, and how it is divided."""

    corners: Corners
    rows: int
    cols: int
    thin: bool
    """Whether the walls are lines. `rows` and `cols` then count the cells between them, and otherwise tiles."""

    @classmethod
    def upright(
        cls, left: float, top: float, right: float, bottom: float, counts: tuple[int, ...], *, thin: bool
    ) -> "Frame":
        x0, y0, x1, y1 = (round(edge) for edge in (left, top, right, bottom))
        return cls(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), counts[0], counts[1], thin)

    @property
    def shape(self) -> tuple[int, int]:
        """In tiles. Each cell, each line between two cells and each post is one."""
        return (2 * self.rows + 1, 2 * self.cols + 1) if self.thin else (self.rows, self.cols)

    @property
    def is_tilted(self) -> bool:
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = self.corners
        return abs(y1 - y0) + abs(x2 - x1) + abs(y3 - y2) + abs(x0 - x3) > 2

    def as_options(self, others: ReadOptions) -> ReadOptions:
        counts = self.rows, self.cols
        cells, tiles = (counts, None) if self.thin else (None, counts)
        return replace(others, corners=self.corners, cells=cells, tiles=tiles)


class SymbolRead(NamedTuple):
    name: str
    """A character, a cell's text, a Tiled tile's number, or a colour as `#rrggbb`."""
    tiles: int
    meaning: str
    is_colour: bool


@dataclass
class Draft:
    """What a file says, which may leave out the start or the exits."""

    tiles: Tiles
    start: Position | None = None
    native: bool = False
    """Whether saving the level as native text would keep the file's own format."""
    micromouse: bool = False


@dataclass
class Reading:
    """One file being read: the overrides, and the guesses made so far."""

    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    symbols: list[SymbolRead] = field(default_factory=list)
    mazes: int = 1
    """How many the file holds."""
    dropped_text: bool = False
    """Whether the file holds something that the level will not."""
    guessed_walls: bool = False
    """Whether the walls were worked out, and not given by the options or by the rules of a format."""
    guessed_doors: bool = False
    unexplained: list[str] = field(default_factory=list)
    """The symbols that were taken as floor only because nothing is known about them."""
    dropped_indent: bool = False
    """Whether blanks at the left of every row were left out."""
    names_its_format: bool = False
    """Whether a heading says what kind of file it is."""
    grid: SymbolGrid | None = None
    """The symbol of each tile, if the tiles came from symbols."""
    frame: Frame | None = None
    """Where in a picture the tiles were found."""
    is_straightened: bool = False
    """Whether the picture was read by that frame. Otherwise the frame only describes what was read."""
    grid_indices: tuple[int, int] | None = None
    """For a text, the indices at which the grid's first and last rows begin."""
    lines: Span | None = None
    """The same two rows, as line numbers."""

    def pick(self, mazes: list[_Maze]) -> _Maze:
        """The one that was asked for, or else the first."""
        self.mazes = count = len(mazes)
        if count > 1 and not self.options.maze:
            self.note(tr("Read the first of the file's {count} mazes. Use --maze N to choose.", count=count))
        self.check_maze_number()
        return mazes[(self.options.maze or 1) - 1]

    def check_maze_number(self) -> None:
        number, count = self.options.maze, self.mazes
        if number is not None and not 1 <= number <= count:
            raise LevelError(
                tr("there is no maze {number} in this file", number=number),
                tr("Give --maze a number from 1 to {count}.", count=count),
            )

    def ignore(self, note: str) -> None:
        """Note a part of the file that the level will not hold."""
        self.dropped_text = True
        self.note(note)

    def note(self, guess: str) -> None:
        self.notes.append(printable(guess))


class LevelError(InputError):
    """A level that cannot be read.

    `line` and `column` count from 1, and are None where no one place is at fault. `excerpt` is the line around the
    fault, safe to show, and `mark` the index in it of the faulty character.
    """

    def __init__(self, cause: str, remedy: str, at: int | None = None) -> None:
        super().__init__(cause, remedy)
        self.cause = printable(cause)
        self.remedy = printable(remedy)
        self.at = at
        self.file = ""
        self.line: int | None = None
        self.column: int | None = None
        self.excerpt = ""
        self.mark = 0

    def point_into(self, text: str) -> "LevelError":
        """Turn `at`, an index into the file's text, into a line, a column and an excerpt."""
        if (at := self.at) is not None:
            line_start = text.rfind("\n", 0, at) + 1
            self.line, self.column = text.count("\n", 0, at) + 1, at - line_start + 1
            before = text[max(line_start, at - _EXCERPT_REACH - 1) : at]
            after = text[at : at + _EXCERPT_REACH + 1].partition("\n")[0]
            before = printable("..." + before[1:] if len(before) > _EXCERPT_REACH else before)
            after = printable(after[:-1] + "..." if len(after) > _EXCERPT_REACH else after)
            self.excerpt, self.mark = (before + after).replace("\t", " "), len(before)
        return self

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (printable(self.file), self.line, self.column) if part)

    def __str__(self) -> str:
        lines = [tr("{place}: {cause}", place=self.place, cause=self.cause)]
        if self.excerpt:
            indent = sum(2 if east_asian_width(char) in "WF" else 1 for char in self.excerpt[: self.mark])
            lines += [f"    {self.excerpt}", f"    {' ' * indent}^"]
        return joined("\n", [*lines, self.remedy])


class AmbiguousError(LevelError):
    """A level that can be read in several ways, or in none that is convincing. The likeliest candidate is first."""

    def __init__(self, cause: str, candidates: list[ReadOptions], at: int | None = None, advice: str = "") -> None:
        """`advice` says how the file itself could be corrected."""
        super().__init__(cause, "", at)
        self.candidates, self.advice = candidates, advice
        self.offer([candidate.as_flags() for candidate in candidates])

    def offer(self, choices: list[str]) -> None:
        """Word the remedy, given each candidate as the user would type it."""
        lead = (
            tr("Correct the file, or say which reading is right by adding one of:")
            if len(choices) > 1
            else tr("Correct the file, or have it read as it is by adding:")
        )
        self.remedy = printable(joined("\n", filter(None, [self.advice, joined("\n    ", [lead, *choices])])))


def quoted(text: str) -> str:
    """A short piece of the user's text, for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def too_large(what: str) -> LevelError:
    return LevelError(
        what, tr("A maze may have up to {max_side} tiles a side. Crop it, or split it into several.", max_side=MAX_SIDE)
    )


def check_size(rows: int, cols: int) -> None:
    """Refuse a maze past the limit. Readers call this before they spend memory on it."""
    if max(rows, cols) > MAX_SIDE:
        raise too_large(
            tr("the maze has more than {max_side} rows", max_side=MAX_SIDE)
            if rows > MAX_SIDE
            else tr("the maze has more than {max_side} columns", max_side=MAX_SIDE)
        )


def read_limited(stream: BinaryIO, limit: int = MAX_BYTES, expected: int = 0) -> bytes:
    """Read one byte past the limit at most, so that endless input ends. A right `expected` size saves a copy."""
    # `read` sets aside all the room that it is asked for, which a small file should not pay for.
    head = stream.read(asked := min(max(expected, _SMALL_FILE_BYTES), limit) + 1)
    return head if len(head) < asked else head + stream.read(limit + 1 - asked)


def note_ignored(captions: list[str], reading: Reading) -> None:
    if captions:
        lines = ", ".join([*map(quoted, captions[:3]), *["..."] * (len(captions) > 3)])
        reading.ignore(tr("Ignored {lines}: not part of the grid.", lines=lines))
