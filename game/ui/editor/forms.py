"""The dialogs that change a level's header and size, and that choose a new level."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import Any

from game.errors import InputError
from game.maze.generators import KINDS, MIN_SIDE, Recipe
from game.maze.grid import MAX_SIDE
from game.maze.level import MOST_BLOCKS, THEMES, TWINS, Level
from game.maze.walkers import WALKERS
from game.ui.editor.document import Document, blank_level
from game.ui.progress import Progress
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog, Prompt
from game.ui.screens.loading import load_then
from game.ui.seeds import fresh_seed, generated_level, next_race_level
from game.ui.widgets.menu import Item
from game.ui.widgets.text_field import TextField

_TEXTS = {
    "title": "Shown above the race and in lists.",
    "author": "Who made it.",
    "hint": "One line, shown under the maze.",
}
_PACES = (1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0, 4.0, 5.0, 10.0)
# The values, what it means to have none, how one is written, and what it does.
_CHOICES: dict[str, tuple[Sequence[Any], str, str, str]] = {
    "rival": ((*WALKERS, TWINS), "usual", "{}", "The robot to race. The usual one follows its right hand."),
    "pace": (_PACES, "usual", "{:g} × par", "The rival's time on Normal. Lower is harder."),
    "speed": (
        [float(speed) for speed in range(2, 21)],
        "by pace",
        "{:g} tiles/s",
        "A fixed speed, in place of a pace.",
    ),
    "blocks": (range(1, MOST_BLOCKS + 1), "none", "{}", "How many the player may set before the signal."),
    "fog": (range(1, 13), "none", "see {} away", "How many tiles away the player can see."),
    "theme": (THEMES, "any", "{}", "The scenery and the music."),
}
_LARGEST_SEARCHED = 40  # Larger classic mazes are slow to sift for one with a way out.


def details_dialog(editor: Screen, document: Document) -> Dialog:
    def shown(key: str, unset: str, form: str = "{}") -> str:
        return form.format(document.header[key]) if document.header[key] else unset

    def change(key: str, value: object) -> None:
        document.set_header(**{key: value})

    def type_in(key: str) -> None:
        editor.app.push(Prompt(editor, key.title(), _TEXTS[key], TextField(document.header[key]), partial(change, key)))

    def turn(key: str, by: int) -> None:
        values, now = [getattr(Level, key), *_CHOICES[key][0]], document.header[key]
        if now not in values:
            values[1:] = sorted([*_CHOICES[key][0], now])
        change(key, values[(values.index(now) + by) % len(values)])

    texts = [
        Item(key.title(), partial(type_in, key), partial(shown, key, "–"), about=about) for key, about in _TEXTS.items()
    ]
    choices = [
        Item(key.title(), value=partial(shown, key, unset, form), adjust=partial(turn, key), about=about)
        for key, (_, unset, form, about) in _CHOICES.items()
    ]
    return Dialog(editor, "Details", "", [*texts, *choices, Item("Done")])


def size_dialog(editor: Screen, document: Document) -> Dialog:
    size = list(document.tiles.shape)
    words = "The right and bottom edges move, with their doors."
    return Dialog(editor, "Size", words, [*_size_items(editor, size), Item("Resize", lambda: document.resize(*size))])


def new_dialog(editor: Screen, begin: Callable[[Level], object]) -> Dialog:
    size, kinds = [12, 12], ["blank", *KINDS]
    chosen = 0

    def turn(by: int) -> None:
        nonlocal chosen
        chosen = (chosen + by) % len(kinds)

    def make(progress: Progress) -> Level:
        progress.begin("Making the maze")
        rows, cols = size
        return _random_level(Recipe(rows, cols, kind=kinds[chosen])) if chosen else blank_level(rows, cols)

    def create() -> None:
        load_then(editor.app, make, begin, lambda error: editor.app.toasts.show(str(error)))

    kind = Item("Start from", value=lambda: kinds[chosen], adjust=turn, about="A blank room, or a kind of random maze.")
    return Dialog(editor, "New level", "", [kind, *_size_items(editor, size), Item("Create", create)])


def _random_level(recipe: Recipe) -> Level:
    if max(recipe.rows, recipe.cols) <= _LARGEST_SEARCHED:
        return next_race_level(recipe, fresh_seed())[1]
    return generated_level(recipe, fresh_seed(), 0)


def _size_items(editor: Screen, size: list[int]) -> list[Item]:
    limits = f"From {MIN_SIDE} to {MAX_SIDE}."

    def turn(axis: int, by: int) -> None:
        size[axis] = max(MIN_SIDE, min(size[axis] + by, MAX_SIDE))

    def accept(axis: int, typed: str) -> None:
        if not (typed and MIN_SIDE <= int(typed) <= MAX_SIDE):
            raise InputError(f"Type a number from {MIN_SIDE} to {MAX_SIDE}.")
        size[axis] = int(typed)

    def item(axis: int, label: str) -> Item:
        def type_in() -> None:
            editor.app.push(Prompt(editor, label, limits, TextField(str(size[axis]), digits), partial(accept, axis)))

        return Item(label, type_in, lambda: str(size[axis]), partial(turn, axis), f"{limits} Choose it to type one.")

    return [item(0, "Rows"), item(1, "Columns")]
