"""Making a pack from the Custom screen: adding levels, ordering them, and zipping it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.language import tr
from game.storage.files.safe_names import file_name
from game.storage.files.zips import zip_holding
from game.storage.level_files import is_bundled
from game.storage.packs import ORDER_FILE, add_level, move_level, write_zip
from game.ui.browser.screen import BrowserScreen
from game.ui.screens.dialog import Dialog, Prompt
from game.ui.screens.loading import save_then
from game.ui.widgets.menu import Item
from game.ui.widgets.text_field import TextField

_Result = TypeVar("_Result")


class Packing:
    def __init__(self, browser: BrowserScreen) -> None:
        self._browser, self._app = browser, browser.app
        self._own_folder = browser.app.profile.levels_folder
        self._latest: Path | None = None

    def items(self) -> list[Item]:
        browser, items = self._browser, []
        if path := browser.level_path:
            items.append(Item(tr("Add it to a pack…"), partial(self._choose_pack, path)))
            if self._can_order:
                items.append(Item(tr("Its place in this pack"), value=self._place, adjust=self._move))
        if browser.files:
            items.append(Item(tr("Zip these levels, to send"), self._zip))
        return items

    @property
    def _can_order(self) -> bool:
        return not (is_bundled(self._browser.folder) or zip_holding(self._browser.folder))

    def _move(self, by: int) -> None:
        if path := self._browser.level_path:
            self._save(partial(move_level, path, by), lambda _: self._browser.refresh())

    def _place(self) -> str:
        path, files = self._browser.level_path, self._browser.files
        return (
            tr("{index} of {count}", index=f"{files.index(path) + 1:,}", count=f"{len(files):,}")
            if path in files
            else ""
        )

    def _choose_pack(self, level: Path) -> None:
        packs = sorted(order.parent for order in self._own_folder.glob(f"*/{ORDER_FILE}"))
        chosen = packs.index(self._latest) if self._latest in packs else 0

        def turn(by: int) -> None:
            nonlocal chosen
            chosen = (chosen + by) % len(packs)

        def add() -> None:
            self._app.dismiss(dialog)
            self._add(level, packs[chosen])

        def name_one() -> None:
            words = tr("Name it. It is a folder among your levels.")
            self._app.push(Prompt(self._browser, tr("New pack"), words, TextField("my-pack"), create))

        def create(name: str) -> None:
            self._add(level, self._own_folder / file_name(name or "pack", ""))

        if not packs:
            name_one()
            return
        items = [Item(tr("Add it to"), add, lambda: packs[chosen].name, turn), Item(tr("A new pack…"), name_one)]
        dialog = Dialog(
            self._browser, tr("Add to a pack"), tr("The pack gets a copy of {name}.", name=level.name), items
        )
        self._app.push(dialog)

    def _add(self, level: Path, pack: Path) -> None:
        self._latest = pack
        self._save(
            partial(add_level, level, pack, self._app.profile.readings),
            lambda _: self._tell(tr("Added {name} to {pack}.", name=level.name, pack=pack.name)),
        )

    def _zip(self) -> None:
        job = partial(write_zip, self._browser.folder, self._own_folder, self._app.profile.readings)
        self._save(job, lambda path: self._tell(tr("Saved {path}", path=path)))

    def _tell(self, news: str) -> None:
        self._app.audio.play("save")
        self._app.toasts.show(news)
        self._browser.refresh()

    def _save(self, job: Callable[[], _Result], then: Callable[[_Result], object]) -> None:
        save_then(self._app, tr("Writing the pack"), job, then)
