"""Where the player is in a pack, and the medals held for each of its levels."""

from collections.abc import Sequence
from contextlib import suppress

from pygame import Surface

from game.errors import InputError
from game.language import tr, tr_count
from game.race.medals import MEDALS
from game.storage.files.zips import on_disk
from game.storage.packs import mazes_of
from game.storage.saves.file_answers import LevelSource
from game.storage.saves.profile import Profile
from game.storage.saves.records import fingerprint
from game.ui.art.palette import GOLD, PANEL_LIGHT
from game.ui.art.sprites import prop
from game.ui.layout import PADDING, TOP_BAR
from game.ui.widgets.text import place, write

_MOST_SURVEYED_BYTES = 5 * 2**20
_LEVELS_SHOWN = 7
_MEDAL_PITCH = 9
_LEVEL_PITCH = 38


class Pack:
    def __init__(self, profile: Profile, files: Sequence[LevelSource]) -> None:
        self._profile = profile
        self._files = [LevelSource(file.path, file.given) for file in files]
        self._numbers = {file.path: number for number, file in enumerate(files)}
        self._fingerprints: list[list[str]] = [[""] for _ in files]
        """For each file, the fingerprint of each of its mazes. A maze that has not been read has an empty string."""
        self._at = 0, 0
        self._surveyed = False

    def arrive(self, source: LevelSource, level: str) -> None:
        """Record that the player has reached the maze of `source`, whose fingerprint is `level`."""
        number = self._numbers[source.path]
        whole = not self._files[number].given.maze
        maze, known = (source.given.maze or 1) - 1 if whole else 0, self._fingerprints[number]
        known += [""] * ((source.mazes if whole else 1) - len(known))
        known[maze], self._at = level, (number, maze)
        if self.place and not self._surveyed:
            self._surveyed = True
            self._profile.background.start(self._survey)

    def _survey(self) -> None:
        """Read the files ahead of play, to show their medals and count their mazes. A huge pack is only partly read."""
        allowance = _MOST_SURVEYED_BYTES
        for number, file in enumerate(self._files):
            with suppress(InputError, OSError):  # The error is reported when the file is played.
                size, found = on_disk(file.path).stat().st_size, []
                if size > allowance:
                    continue
                for level in mazes_of(file, self._profile.readings):
                    found.append(fingerprint(level))
                    if (allowance := allowance - size) < 0:
                        return
                self._fingerprints[number] = found

    @property
    def levels(self) -> list[str]:
        return [level for file in self._fingerprints for level in file]

    @property
    def index(self) -> int:
        return sum(map(len, self._fingerprints[: self._at[0]])) + self._at[1]

    @property
    def place(self) -> str:
        """The player's place in the pack, such as "3 of 12". It is empty if the pack has only one level."""
        return (
            tr("{index} of {count}", index=f"{self.index + 1:,}", count=f"{count:,}")
            if (count := len(self.levels)) > 1
            else ""
        )

    @property
    def medals(self) -> list[set[str]]:
        records = self._profile.records.levels
        return [set(records[level].medals) if level in records else set() for level in self.levels]

    def draw(self, canvas: Surface) -> None:
        """Draw the medals of the nearby levels, and the pack's total, at the right of the top bar."""
        medals, index, y = self.medals, self.index, TOP_BAR.centery
        total = tr_count("{count} medal", "{count} medals", sum(map(len, medals)))
        right = write(canvas, total, (TOP_BAR.right - PADDING, y), anchor="midright").left - PADDING
        first = max(0, min(index - _LEVELS_SHOWN // 2, len(medals) - _LEVELS_SHOWN))
        shown = medals[first : first + _LEVELS_SHOWN]
        left = right - _LEVEL_PITCH * len(shown)
        for slot, held in enumerate(shown):
            x = left + slot * _LEVEL_PITCH
            if first + slot == index:
                canvas.fill(PANEL_LIGHT, (x, TOP_BAR.y + 2, _LEVEL_PITCH - 2, TOP_BAR.height - 5))
            for number, medal in enumerate(MEDALS):
                picture = prop(f"medal-{medal}" if medal in held else "medal-empty")
                place(canvas, picture, (x + _MEDAL_PITCH * (number + 1), y))
        write(canvas, self.place, (left - PADDING, y), GOLD, anchor="midright")
