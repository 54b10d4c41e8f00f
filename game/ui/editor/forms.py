"""The dialogs that change a level's header and size, and that choose a new level."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import Any

from game.errors import InputError
from game.language import term, tr, untranslated
from game.maze.generate.recipes import MAZE_KINDS, MIN_SIDE, Recipe
from game.maze.grid import MAX_SIDE
from game.maze.level import MOST_BLOCKS, THEMES, TWINS, Level
from game.maze.walkers.kinds import WALKERS
from game.ui.editor.document import Document, blank_level
from game.ui.loading_jobs import Progress
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog, Prompt
from game.ui.screens.loading import load_then
from game.ui.seeds import fresh_seed, generated_level, next_race_level
from game.ui.widgets.menu import Item
from game.ui.widgets.text_field import TextField

_TEXTS = {
    "title": tr("Shown above the race and in lists."),
    "author": tr("Who made it."),
    "hint": tr("One line, shown under the maze."),
}
_BARE = untranslated("{value}")
_PACES = (1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0, 4.0, 5.0, 10.0)
# For each header key: its values, the label for no value, the format of a value, and a line of help.
_CHOICES: dict[str, tuple[Sequence[Any], str, str, str]] = {
    "rival": ((*WALKERS, TWINS), tr("usual"), _BARE, tr("The robot to race. The usual one follows its right hand.")),
    "pace": (_PACES, tr("usual"), tr("{value} × par"), tr("The rival's time on Normal. Lower is harder.")),
    "speed": (
        [float(speed) for speed in range(2, 21)],
        tr("by pace"),
        tr("{value} tiles/s"),
        tr("A fixed speed, in place of a pace."),
    ),
    "blocks": (range(1, MOST_BLOCKS + 1), tr("none"), _BARE, tr("How many the player may set before the signal.")),
    "fog": (range(1, 13), tr("none"), tr("see {value} away"), tr("How many tiles away the player can see.")),
    "theme": (THEMES, tr("any"), _BARE, tr("The scenery and the music.")),
}
_LARGEST_SEARCHED = 40  # Above this side, searching classic mazes for one with a way out is too slow.


def details_dialog(editor: Screen, document: Document) -> Dialog:
    def shown(key: str, unset: str, form: str = _BARE) -> str:
        if not (value := document.header[key]):
            return unset
        if key in _TEXTS:
            return str(value)
        return form.format(value=f"{value:g}" if isinstance(value, float) else term(str(value)))

    def change(key: str, value: object) -> None:
        document.set_header(**{key: value})

    def type_in(key: str) -> None:
        editor.app.push(
            Prompt(editor, term(key).title(), _TEXTS[key], TextField(document.header[key]), partial(change, key))
        )

    def turn(key: str, by: int) -> None:
        values, now = [getattr(Level, key), *_CHOICES[key][0]], document.header[key]
        if now not in values:
            values[1:] = sorted([*_CHOICES[key][0], now])
        change(key, values[(values.index(now) + by) % len(values)])

    texts = [
        Item(term(key).title(), partial(type_in, key), partial(shown, key, "–"), about=about)
        for key, about in _TEXTS.items()
    ]
    choices = [
        Item(term(key).title(), value=partial(shown, key, unset, form), adjust=partial(turn, key), about=about)
        for key, (_, unset, form, about) in _CHOICES.items()
    ]
    return Dialog(editor, tr("Details"), "", [*texts, *choices, Item(tr("Done"))])


def size_dialog(editor: Screen, document: Document) -> Dialog:
    size = list(document.tiles.shape)
    words = tr("The right and bottom edges move, with their doors.")
    return Dialog(
        editor, tr("Size"), words, [*_size_items(editor, size), Item(tr("Resize"), lambda: document.resize(*size))]
    )


def new_dialog(editor: Screen, begin: Callable[[Level], object]) -> Dialog:
    size, kinds = [12, 12], [tr("blank"), *MAZE_KINDS]
    chosen = 0

    def turn(by: int) -> None:
        nonlocal chosen
        chosen = (chosen + by) % len(kinds)

    def make(progress: Progress) -> Level:
        progress.begin(tr("Making the maze"))
        rows, cols = size
        return _random_level(Recipe(rows, cols, kind=kinds[chosen])) if chosen else blank_level(rows, cols)

    def create() -> None:
        load_then(editor.app, make, begin, lambda error: editor.app.toasts.show(str(error)))

    kind = Item(
        tr("Start from"), value=lambda: kinds[chosen], adjust=turn, about=tr("A blank room, or a kind of random maze.")
    )
    return Dialog(editor, tr("New level"), "", [kind, *_size_items(editor, size), Item(tr("Create"), create)])


def _random_level(recipe: Recipe) -> Level:
    if max(recipe.rows, recipe.cols) <= _LARGEST_SEARCHED:
        return next_race_level(recipe, fresh_seed())[1]
    return generated_level(recipe, fresh_seed(), 0)


def _size_items(editor: Screen, size: list[int]) -> list[Item]:
    limits = tr("From {min_side} to {max_side}.", min_side=MIN_SIDE, max_side=MAX_SIDE)

    def turn(axis: int, by: int) -> None:
        size[axis] = max(MIN_SIDE, min(size[axis] + by, MAX_SIDE))

    def accept(axis: int, typed: str) -> None:
        if not (typed and MIN_SIDE <= int(typed) <= MAX_SIDE):
            raise InputError(tr("Type a number from {min_side} to {max_side}.", min_side=MIN_SIDE, max_side=MAX_SIDE))
        size[axis] = int(typed)

    def item(axis: int, label: str) -> Item:
        def type_in() -> None:
            editor.app.push(Prompt(editor, label, limits, TextField(str(size[axis]), digits), partial(accept, axis)))

        return Item(
            label,
            type_in,
            lambda: str(size[axis]),
            partial(turn, axis),
            tr("{limits} Choose it to type one.", limits=limits),
        )

    return [item(0, tr("Rows")), item(1, tr("Columns"))]
