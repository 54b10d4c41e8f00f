"""Copying, pasting and mirroring: of a piece that the pen holds, or of the whole level."""

from functools import partial

import numpy as np

from game.errors import InputError
from game.formats import LevelError, parse, to_text
from game.language import tr
from game.maze.grid import Tiles
from game.maze.level import Level
from game.ui.app import App
from game.ui.editor.document import Document
from game.ui.editor.pen import Mode, Pen
from game.ui.editor.shapes import made_symmetric, piece_from
from game.ui.level_analysis import sentence
from game.ui.loading_jobs import Progress
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog
from game.ui.screens.loading import load_then
from game.ui.sdl import copied_text, copy_text
from game.ui.widgets.menu import Item


def copy_level(app: App, document: Document) -> None:
    if copy_text(to_text(document.level())):
        app.toasts.show(tr("The whole level is on the clipboard, as text."))
    else:
        app.toasts.show(tr("The clipboard cannot be reached."))


def paste(app: App, document: Document, pen: Pen) -> None:
    """Give a pasted piece to the pen if it fits. Any other text is read as a maze, and replaces the level."""
    text, (rows, cols) = copied_text(), document.tiles.shape

    def read(progress: Progress) -> Tiles | Level:
        progress.begin(tr("Reading the clipboard"))
        if not text.strip():
            raise InputError(tr("There is no text on the clipboard. Copy a maze, or a piece of this level."))
        piece = piece_from(text)
        if piece is not None and piece.shape[0] <= rows and piece.shape[1] <= cols:
            return piece
        return parse(text.encode(), tr("the clipboard"))

    def take(found: Tiles | Level) -> None:
        if not isinstance(found, Level):
            pen.hold(found)
            return
        document.take_level(found)
        app.toasts.show(tr("The pasted maze has replaced the level. Undo brings it back."))
        for note in found.notes:
            app.toasts.show(note)

    def refuse(error: InputError) -> None:
        app.audio.play("error")
        cause = sentence(error.cause) if isinstance(error, LevelError) else str(error)
        app.toasts.show(tr("Nothing was pasted. {cause}", cause=cause))

    load_then(app, read, take, refuse)


def mirror_dialog(editor: Screen, document: Document, pen: Pen) -> Dialog:
    holding = pen.mode is Mode.STAMP

    def flip(axis: int) -> None:
        if holding:
            pen.hold(np.flip(pen.piece, axis))
            return
        start = list(document.start)
        start[axis] = document.tiles.shape[axis] - 1 - start[axis]
        document.set_tiles(np.flip(document.tiles, axis).copy(), (start[0], start[1]))

    def reflect(axis: int) -> None:
        if holding:
            pen.hold(made_symmetric(pen.piece, axis))
        else:
            document.set_tiles(made_symmetric(document.tiles, axis))

    items = [
        Item(tr("Flip left and right"), partial(flip, 1)),
        Item(tr("Flip top and bottom"), partial(flip, 0)),
        Item(tr("Reflect the left half onto the right"), partial(reflect, 1)),
        Item(tr("Reflect the top half onto the bottom"), partial(reflect, 0)),
    ]
    return Dialog(editor, tr("Mirroring"), tr("The piece that you hold.") if holding else tr("The whole level."), items)
