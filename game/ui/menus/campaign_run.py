"""Playing the campaign: its levels with the player's records, and the way from each to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from game.formats import level_files, load
from game.maze.level import Level
from game.modes.campaign import Campaign, Held, at_difficulty, hint_after, is_puzzle
from game.storage.bundled import CAMPAIGN
from game.storage.saves.records import LevelRecord, Records, fingerprint
from game.ui.app import App
from game.ui.directors.solution import watch_solution
from game.ui.input.actions import Callback
from game.ui.play.heat import Heat
from game.ui.playlist import Playlist, level_entry
from game.ui.screen import Screen
from game.ui.screens.ending import EndingScreen


@cache
def read_campaign() -> Campaign:
    return Campaign([load(path) for path in level_files(CAMPAIGN)])


class CampaignRun:
    def __init__(self, app: App, arrived: Callable[[int], object]) -> None:
        """`arrived` is called with the index of each level that the player moves on to, even if it is locked."""
        self.app, self.campaign, self._arrived = app, read_campaign(), arrived
        self.fingerprints = [fingerprint(level) for level in self.campaign.levels]

    @property
    def held(self) -> Held:
        return [best.medals if best else () for best in map(self.best, range(len(self.fingerprints)))]

    def best(self, index: int) -> LevelRecord | None:
        return self.app.profile.records.levels.get(self.fingerprints[index])

    def hint(self, index: int) -> str:
        losses = self.app.profile.records.losses.get(self.fingerprints[index], 0)
        return hint_after(losses, self.campaign.levels[index])

    def play(self, index: int, instead_of: Screen | None = None) -> None:
        playlist = _OneLevel(self, index)
        playlist.screen = instead_of
        playlist.play_next()

    def go_on(self, index: int, screen: Screen) -> None:
        """Move on from level `index`: to the ending, to the next level, or back to the picker if that is locked."""
        if self.campaign.is_finale(index):
            self.app.replace(screen, EndingScreen(self.app, self.held))
            return
        self._arrived(index + 1)
        if self.campaign.lock(index + 1, self.held):
            self.app.dismiss(screen)
        else:
            self.play(index + 1, screen)


class _OneLevel(Playlist):
    def __init__(self, run: CampaignRun, index: int) -> None:
        entry = level_entry("", run.campaign.levels[index])
        super().__init__(run.app, [replace(entry, may_be_dead=run.campaign.takes_calls(index, run.held))])
        self._run, self._index = run, index

    def tuned(self, level: Level, difficulty: str) -> Level:
        return at_difficulty(level, difficulty)

    def hint(self, level: Level) -> str:
        return self._run.hint(self._index)

    def previews(self, level: Level) -> bool:
        return not is_puzzle(level)

    def solution_to_watch(self) -> Callback | None:
        level = self._run.campaign.levels[self._index]
        has_hint = is_puzzle(level) and self._run.hint(self._index)
        return partial(watch_solution, self._run.app, level) if has_hint else None

    def finished(self, level: str, heat: Heat) -> None:
        super().finished(level, heat)
        if not heat.race.state.winners:
            self._run.app.profile.change_records(partial(Records.add_loss, level=level))

    def onward(self) -> Callback | None:
        if self._run.campaign.is_finale(self._index) and not self._run.best(self._index):
            return None
        return self._go_on

    def _go_on(self) -> None:
        assert self.screen
        self._run.go_on(self._index, self.screen)
