"""`mazerace edit`: the level editor."""

import os
from pathlib import Path

import click

from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, maze_options
from game.cli.paths import LEVEL
from game.formats import AmbiguousError, ReadOptions
from game.storage.level_files import begin_file, open_file
from game.storage.saves.drafts import EditableLevel
from game.ui.editor.document import blank_level
from game.ui.editor.opening import open_then
from game.ui.editor.screen import EditorScreen
from game.ui.launch import opened, run_screen
from game.ui.seeds import generated_level


@click.command("edit")
@click.argument("file", type=LEVEL, required=False)
@maze_options
@level_options
def command(file: str | None, generated: MazeChoice, reading: ReadOptions) -> None:
    """Edit FILE, a generated maze, or a blank level. A FILE that does not exist yet is made when you save."""
    work = None
    if not file:
        refuse_without_files(reading)
    if file:
        generated.refuse_beside_files()
        if (work := _work_on(file, reading)) is None:
            with opened() as app:
                open_then(app, Path(file), lambda work: app.push(EditorScreen(app, work)), reading)
                app.run()
            return
    elif generated.given:
        work = EditableLevel(generated_level(generated.recipe, generated.seed_or_new(), generated.index or 0))
    run_screen(lambda app: EditorScreen(app, work))


def _work_on(file: str, reading: ReadOptions) -> EditableLevel | None:
    """The level to edit, or None if the window must open it, to use a saved answer or to ask how to read it.

    A bad file raises here, before any window opens.
    """
    if Path(file).is_file():
        try:
            work = open_file(Path(file), reading)
        except AmbiguousError:
            return None
        return work if work.origin and work.origin.native and not work.level.notes else None
    if file == "-" or os.path.lexists(file):
        return EditableLevel(read_level(file, reading))  # A pipe can be read, but is no place to save.
    return begin_file(Path(file), blank_level())
