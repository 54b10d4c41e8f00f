"""Where the feedback pages go. A page is replaced only if it is as this command wrote it."""

import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from typing import Final
from urllib.parse import unquote

from game.lab.grading.pages import Pages
from game.lab.grading.submissions import Submission
from game.lab.grading.tournament import Standing
from game.language import tr
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import check_replaceable
from game.storage.files.safe_names import file_name

CLASS_PAGE: Final = "index.html"
_SEAL: Final = b"<!-- mazerace feedback "


class FeedbackFolder:
    def __init__(self, folder: Path, submissions: Sequence[Submission], *, force: bool) -> None:
        """Makes the folder, and refuses now any file that could not be written later."""
        self._folder, self._files = folder, dict[str, str]()
        taken = {CLASS_PAGE}
        for submission in submissions:
            stem = file_name(submission.student, ".html").removesuffix(".html")
            names = chain([f"{stem}.html"], (f"{stem}-{number}.html" for number in count(2)))
            # Many file systems do not tell capitals from small letters.
            self._files[submission.name] = name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
        folder.mkdir(parents=True, exist_ok=True)
        for name in *self._files.values(), CLASS_PAGE:
            check_replaceable(folder / name, self._is_own, tr("an unedited page for these students"), force=force)

    def write(self, pages: Pages, standings: Sequence[Standing]) -> Path:
        """Returns the class's page."""
        for standing in standings:
            page = pages.for_student(standing).encode()
            write_bytes(self._folder / self._files[standing.submission.name], _sealed(page), rescue=True)
        write_bytes(self._folder / CLASS_PAGE, _sealed(pages.for_class(standings, self._files).encode()), rescue=True)
        return self._folder / CLASS_PAGE

    def _is_own(self, path: Path) -> bool:
        data = path.read_bytes()
        linked = {unquote(name.decode(errors="replace")) for name in re.findall(rb'<a href="([^"]*)"', data)}
        return data == _sealed(data.rpartition(_SEAL)[0]) and linked <= set(self._files.values())


def _sealed(page: bytes) -> bytes:
    """With a checksum at the end, which shows whether the teacher has added to the page since."""
    return page + _SEAL + sha256(page).hexdigest()[:12].encode() + b" -->\n"
