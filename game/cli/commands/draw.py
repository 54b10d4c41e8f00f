"""`mazerace draw`: printable pictures, animations and worksheets."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import click

from game.cli.exit_status import BAD_INPUT
from game.cli.level_options import level_options, read_level, refuse_without_files, subject_of
from game.cli.maze_options import MazeChoice, advise, maze_options, walker_option
from game.cli.output import tell
from game.cli.paths import LEVEL, force_option, paths_argument, refuse_overlap
from game.errors import InputError
from game.formats import ReadOptions
from game.formats.source import quoted
from game.kernels.engines import adaptive, engine_for
from game.language import tr
from game.maze.generate.recipes import Recipe
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_generate, seconds_to_solve
from game.maze.walkers.kinds import HANDS
from game.maze.walkers.walking import Walker, describe_fault, walk, walk_to_fault, walker_name
from game.printing.figure import Figure
from game.storage.files.atomic_write import KeptElsewhereError, write_bytes
from game.storage.files.overwrite_rule import UNFINISHED, check_replaceable, signature, signed
from game.user_code.finding import files_of

PICTURE_SUFFIXES: Final = (".svg", ".pdf", ".png", ".gif")
MOST_WORKSHEETS: Final = 1000
MOST_DRAWN_TILES: Final = 1_100_000
"""The limit for every format but PNG."""


@click.command("draw", short_help="Draw a maze, a walk or a set of worksheets.")
@paths_argument("paths", metavar="[LEVEL] OUT", type=LEVEL, required=True)
@walker_option
@maze_options
@click.option(
    "--count", type=click.IntRange(1, MOST_WORKSHEETS), metavar="N", help="A PDF of N worksheets, and then their keys."
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="For a PDF.")
@force_option
@level_options
def command(
    paths: tuple[str, ...],
    walker: Walker | None,
    generated: MazeChoice,
    count: int | None,
    paper: str,
    force: bool,
    reading: ReadOptions,
) -> int:
    """Draw LEVEL, or a generated maze, to OUT: .svg, .pdf, .png, or an animated .gif.

    With --walker its route is drawn too.
    """
    if len(paths) > 2:
        raise InputError(tr("Name one level at most, and then the picture to write."))
    file, out = paths[0] if len(paths) == 2 else None, Path(paths[-1])
    if (suffix := out.suffix.lower()) not in PICTURE_SUFFIXES:
        raise InputError(
            tr(
                "Cannot draw to {out}. End the command with a name in one of {names}.",
                out=out,
                names=", ".join(PICTURE_SUFFIXES),
            )
        )
    if count and (file or suffix != ".pdf"):
        raise InputError(tr("--count makes a PDF of generated mazes. Name no level, and end the name in .pdf."))
    if not file:
        refuse_without_files(reading)
        _check_size((count or 1) * generated.recipe.rows * generated.recipe.cols, suffix)
    refuse_overlap([out], [file, *files_of([walker])])
    seed, recipe, index = generated.seed_beside(file), generated.recipe, generated.index or 0
    level = read_level(file, reading) if file else None
    mazes = subject_of(file, reading, level.maze) if file and level else (recipe, seed, index, count)
    maker = signature("draw", mazes, walker and walker_name(walker))
    check_replaceable(out, signed(maker), tr("a picture of this maze and walker"), force=force)
    if count:
        write_bytes(out, _worksheets(recipe, seed, index, count, walker or "shortest", paper, maker), rescue=True)
        return 0
    if level:
        _check_size(level.maze.tiles.size, suffix)
        for note in level.notes:
            tell(tr("Note: {note}", note=note))
    else:
        level = Level(recipe.maze(seed, index, engine_for(seconds_to_generate(recipe), advise)))
    maze, walked = level.maze, None
    if walker := walker or (level.rivals[0] if suffix == ".gif" else None):
        walked = walk_to_fault(maze, walker, seed, engine_for(seconds_to_solve(maze.tiles.size, [walker]), advise))
    figure = Figure(maze, walked.route if walked else None, level.title, keeps_left=HANDS.get(str(walker)) == -1)
    picture = _picture(figure, suffix, paper, maker)
    if not (walked and walked.fault):
        write_bytes(out, picture, rescue=True)
        return 0
    try:
        write_bytes(out, picture, rescue=True, objection=UNFINISHED)
    except KeptElsewhereError as error:
        out = error.kept
    tell(tr("Error: {fault}\n{out} shows the walk up to there.", fault=describe_fault(maze, walked), out=out))
    return BAD_INPUT


def _check_size(tiles: int, suffix: str) -> None:
    if tiles > MOST_DRAWN_TILES and suffix != ".png":
        raise InputError(
            tr(
                "A {suffix} file may show {most_tiles} tiles, and this is {tiles}. Draw less, or a .png.",
                suffix=suffix,
                most_tiles=f"{MOST_DRAWN_TILES:,}",
                tiles=f"{tiles:,}",
            )
        )


def _picture(figure: Figure, suffix: str, paper: str, maker: str) -> bytes:
    if suffix == ".svg":
        from game.printing.svg import to_svg

        return to_svg(figure, maker)
    if suffix == ".pdf":
        from game.printing.pdf import Page, to_pdf
        from game.printing.pdf_fonts import unprintable_letters

        if letters := unprintable_letters(figure.title):
            note = tr("Note: the title is left out, as no font here can set {letters} in a PDF. An SVG can hold it.")
            tell(note.format(letters=quoted(letters)))
        return to_pdf([Page(figure)], maker, paper)
    from game.printing.raster import to_gif, to_png

    return to_png(figure, maker) if suffix == ".png" else to_gif(figure, maker)


def _worksheets(recipe: Recipe, seed: int, first: int, count: int, walker: Walker, paper: str, maker: str) -> bytes:
    from game.printing.pdf import Page, to_pdf
    from game.race.streams.maze_filter import sifted

    indexes = list(islice(sifted(recipe, seed, first, adaptive), count))
    mazes = [recipe.maze(seed, index, adaptive) for index in indexes]

    def pages() -> Iterator[Page]:
        for number, maze in enumerate(mazes, 1):
            yield Page(
                Figure(maze, None, f"Maze {number}"), "Name: " + "_" * 30, "Find a way from the dot to the star."
            )
        for number, (index, maze) in enumerate(zip(indexes, mazes, strict=True), 1):
            route = walk(maze, walker, seed, adaptive).route
            origin = f"--kind {recipe.kind} --size {recipe.rows}x{recipe.cols} --seed {seed} --index {index}"
            walls = f" --walls {recipe.walls}" if recipe.kind == "classic" else ""
            figure = Figure(maze, route, f"Key to maze {number}")
            yield Page(figure, footnote=origin + walls)

    return to_pdf(pages(), maker, paper)
