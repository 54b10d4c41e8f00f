"""Levels played one after another, with retry, records, ghosts, and reloading when a file is saved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.formats import AmbiguousError, ReadOptions
from game.language import joined, level_text, term, tr
from game.maze.generate.recipes import Recipe
from game.maze.grid import Position
from game.maze.level import Level
from game.maze.walkers.walking import Walker
from game.modes.rounds import is_learned, level_round
from game.race.course.course import Course
from game.race.course.rivals import Recording
from game.race.make_course import could_be_paced
from game.race.medals import medals
from game.race.plan.where_blocks_may_stand import check_blocks
from game.race.race import RULES_VERSION
from game.race.replay import Replay, ReplayOutcome
from game.race.rules.pace import Pace
from game.race.streams.maze_filter import CLASSIC
from game.storage.files.zips import load_level
from game.storage.level_files import Stamp, file_stamp
from game.storage.saves.file_answers import LevelSource, Readings
from game.storage.saves.records import LevelRecord, Records, fingerprint
from game.storage.saves.stored_commands import restore_script, store_script
from game.ui.app import App
from game.ui.directors.level import LevelDirector
from game.ui.draw.cards import Facts
from game.ui.editor.opening import open_then
from game.ui.input.actions import Callback
from game.ui.loading_jobs import Progress, plan_course
from game.ui.pack_progress import Pack
from game.ui.play.heat import Heat
from game.ui.play.pilots import HumanPilot, Pilot
from game.ui.screen import Screen
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.loading import load_then
from game.ui.screens.navigation import Navigation
from game.ui.screens.reading import ReadingScreen
from game.ui.screens.result import ResultScreen, ghost_time
from game.ui.seeds import next_race_level
from game.ui.widgets.text import time_text

_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Entry:
    name: str
    """Shown as the title if the level has none."""
    load: Callable[[], Level]
    """Reads or makes the level. It is called on another thread."""
    path: Path | None = None
    """A file to watch for changes."""
    remembered: bool = True
    """Whether the player's records on this level are saved."""
    may_be_dead: bool = True
    source: LevelSource | None = None
    """The level's file, in case the player must be asked how to read it."""
    ghost: Replay | None = None
    """A recorded race to run against, in place of the player's best."""

    def stamp(self) -> Stamp | None:
        return file_stamp(self.path) if self.path else None


@dataclass(frozen=True)
class RaceSetup:
    """Options for racing the levels. A field that is None is left to the settings, the level or the player."""

    difficulty: str | None = None
    walker: Walker | None = None
    pilot: Pilot | None = None
    seed: int = 0
    speed: float | None = None
    blocks: int | None = None
    placed: Sequence[Position] | None = None
    """Blocks that are set beforehand, in place of a plan."""
    scripted: bool = False
    """Whether a script is playing. If so there are no lessons, and no key press is ignored or forgiven."""


def file_entry(path: Path, reading: ReadOptions | None = None) -> Entry:
    reading = reading or ReadOptions()
    name = tr("{name}, maze {maze}", name=path.name, maze=reading.maze) if reading.maze else path.name
    return Entry(name, partial(load_level, path, reading), path, source=LevelSource(path, reading))


def ghost_entry(name: str, replay: Replay) -> Entry:
    return Entry(name, lambda: replay.course.level, remembered=False, ghost=replay)


def level_entry(name: str, level: Level, *, remembered: bool = True) -> Entry:
    return Entry(name, lambda: level, remembered=remembered)


def random_entries(seed: int, recipe: Recipe = CLASSIC, first: int = 0, *, remembered: bool = False) -> Iterator[Entry]:
    """An endless series of generated mazes. No maze is made until its entry is loaded."""
    search_from = {0: first}

    def load_number(number: int) -> Level:
        index, level = next_race_level(recipe, seed, search_from.setdefault(number, max(search_from.values())))
        search_from[number + 1] = index + 1
        return level

    return (Entry("", partial(load_number, number), remembered=remembered, may_be_dead=False) for number in count())


class _Loaded(NamedTuple):
    course: Course
    difficulty: str
    fingerprint: str


def _ghost(course: Course, best: LevelRecord) -> Replay | None:
    course = replace(course, pace=Pace(*best.pace)) if best.pace and best.pace[0] else course
    try:
        check_blocks(course, best.blocks)
    except InputError:
        return None  # The blocks are not legal here, because the ghost was raced against another walker.
    ghost = Replay(course, restore_script(best.ghost), ReplayOutcome(None, best.ticks, 0, 0), best.blocks)
    return ghost if not best.pace or could_be_paced(course) else None


def _recorded_course(ghost: Replay | None, setup: RaceSetup) -> Course | None:
    """The course on which the ghost was recorded, with the same robot and pace.

    None if `setup` asks for other rules, or if the robot is only a recorded route, which cannot react to blocks.
    """
    if not ghost or setup.difficulty or setup.walker or setup.speed or setup.blocks is not None:
        return None
    only_routes = any(isinstance(rival.walker, Recording) for rival in ghost.course.rivals)
    return None if only_routes and (ghost.course.blocks or setup.placed) else ghost.course


def play_pack(app: App, entries: Sequence[Entry], setup: RaceSetup | None = None, first: int = 0) -> "Playlist":
    """Play files in order, showing the player's place in the pack."""
    playlist = Playlist(app, entries[first:], setup)
    playlist.pack = Pack(app.profile, [entry.source for entry in entries if entry.source])
    playlist.play_next()
    return playlist


class Playlist:
    def __init__(self, app: App, entries: Iterable[Entry], setup: RaceSetup | None = None) -> None:
        self._app, self._setup = app, setup or RaceSetup()
        self._entries = iter(entries)
        self._upcoming = next(self._entries, None)
        self._passing_records = Records()
        self._until_poll = _POLL_SECONDS
        self._entry: Entry
        self._stamp: Stamp | None = None
        self._loaded: _Loaded | None = None
        self.pack: Pack | None = None
        self.screen: Screen | None = None
        self.heat: Heat | None = None
        """The latest finished race or, if none has finished, the race in progress."""

    def play_next(self) -> None:
        """A large level is still loading when this returns, and the player may yet cancel it."""
        if self._upcoming:
            self._load(self._upcoming, is_next=True)

    def showing_result(self) -> bool:
        return isinstance(self.screen, ResultScreen)

    def showing_guess(self) -> bool:
        return isinstance(self.screen, ReadingScreen) and not self.screen.question

    def tuned(self, level: Level, difficulty: str) -> Level:
        """Adjust a level before it is raced. A mode with rules of its own overrides this and the next five methods."""
        return level

    def hint(self, level: Level) -> str:
        return level.hint

    def previews(self, level: Level) -> bool:
        return True

    def solution_to_watch(self) -> Callback | None:
        return None

    def onward(self) -> Callback | None:
        return self.play_next if self._upcoming else None

    def finished(self, level: str, heat: Heat) -> None:
        self.heat = heat
        if is_learned(heat.round.lesson, heat.race):
            self._app.profile.change_records(partial(Records.add_lessons, lessons={heat.round.lesson}))
        if self._setup.pilot or not (earned := medals(heat.race)):
            return
        run = heat.recording()
        pace = heat.course.pace if run.blocks else None
        win = LevelRecord(heat.race.tick, set(earned), store_script(run.script), blocks=list(run.blocks), pace=pace)
        change = partial(Records.add_win, level=level, win=win)
        if self._is_remembered():
            self._app.profile.change_records(change)
        else:
            change(self._passing_records)

    def _retry(self) -> None:
        if self._loaded and self._loaded.difficulty == self._difficulty():
            self._start(self._loaded, again=True)
        else:
            self._load(self._entry, again=self._loaded is not None)

    def _load(self, entry: Entry, *, is_next: bool = False, again: bool = False) -> None:
        difficulty, setup, stamp = self._difficulty(), self._setup, entry.stamp()
        source = None if setup.scripted else entry.source

        def job(progress: Progress) -> _Loaded | None:
            """None for a guess that the player is to see first."""
            progress.begin(tr("Reading {name}", name=entry.name) if entry.name else tr("Making the maze"))
            level = source.load(self._app.profile.readings) if source else entry.load()
            if source and source.awaits_confirmation and not setup.pilot:
                return None
            if source and source.options.accept_guess:
                level = replace(level, notes=())  # The player has seen the guesses that they describe.
            level = self.tuned(level, difficulty).with_rules(setup.speed, setup.blocks)
            course = _recorded_course(entry.ghost, setup) or plan_course(
                level, difficulty, progress, setup.walker, setup.seed
            )
            check_blocks(course, setup.placed or ())
            return _Loaded(course, difficulty, fingerprint(level))

        def arrive(outcome: _Loaded | InputError | None) -> None:
            self._entry, self._stamp, self._loaded = entry, stamp, None
            if is_next:
                if source and (siblings := source.siblings()):
                    self._entries = chain([file_entry(source.path, each) for each in siblings], self._entries)
                self._upcoming = next(self._entries, None)
            if source and (outcome is None or isinstance(outcome, AmbiguousError)):
                self._ask(source, self._show, outcome)
            elif isinstance(outcome, InputError):
                self._show(LoadErrorScreen(self._app, outcome, self._navigation()))
            elif outcome:
                self._loaded = outcome
                if self.pack and source:
                    self.pack.arrive(source, outcome.fingerprint)
                self._start(outcome, again=again)

        load_then(self._app, job, arrive, failed=arrive)

    def _ask(
        self, source: LevelSource, show: Callable[[Screen], object], question: AmbiguousError | None = None
    ) -> None:
        def play(options: ReadOptions) -> None:
            self._app.profile.change_readings(partial(Readings.remember, key=source.key, options=options))
            source.given = source.given.unanswered
            self._load(self._entry)

        def mend(options: ReadOptions) -> None:
            """A reading that needs mending is not remembered, or it would be raced next time."""
            from game.ui.editor.screen import EditorScreen  # The first frame must not wait for the editor's imports.

            given = replace(options, accept_guess=True)
            open_then(self._app, source.path, lambda work: self._app.push(EditorScreen(self._app, work)), given)

        choices = {tr("Mend in the editor"): mend, tr("Play"): play}
        show(screen := ReadingScreen(self._app, source, self._navigation(), choices, question))
        screen.begin()

    def _start(self, loaded: _Loaded, *, again: bool) -> None:
        setup, best = self._setup, self._records().levels.get(loaded.fingerprint)
        level = loaded.course.level
        round_ = level_round(
            replace(loaded.course, level=replace(level, hint=self.hint(level))),
            self._entry.name,
            loaded.difficulty,
            again=again,
            may_be_dead=self._entry.may_be_dead or setup.scripted,
            taught=None if setup.scripted or setup.pilot else self._app.profile.records.taught,
            blocks=setup.placed or (() if setup.scripted else None),
        )._replace(previews=self.previews(level))
        if self.pack and self.pack.place:
            round_ = round_._replace(title=joined(" · ", (self.pack.place, round_.title)))
        screen = LevelDirector(
            self._app,
            round_,
            setup.pilot or HumanPilot(self._app.controls),
            self._navigation(),
            facts=self._facts(loaded, best),
            finished=partial(self.finished, loaded.fingerprint),
            afterwards=partial(self._show_result, best),
            ghost=self._entry.ghost or (_ghost(loaded.course, best) if best and best.rules == RULES_VERSION else None),
            again=again,
        ).screen
        if not (self.heat and self.heat.race.result):
            self.heat = screen.heat
        self._show(screen)

    def _facts(self, loaded: _Loaded, best: LevelRecord | None) -> Facts:
        ghost = self._entry.ghost
        facts = {
            tr("Difficulty"): None if _recorded_course(ghost, self._setup) else term(loaded.difficulty).title(),
            tr("Ghost"): ghost_time(ghost) if ghost else None,
            tr("Your best"): time_text(best.ticks) if best else "–",
        }
        return tuple((label, value) for label, value in facts.items() if value)

    def _difficulty(self) -> str:
        return self._setup.difficulty or self._app.settings.difficulty

    def _show_result(self, before: LevelRecord | None, heat: Heat) -> None:
        ticks, owned = (before.ticks, before.medals) if before else (None, set())
        self._show(
            ResultScreen(
                self._app,
                heat,
                self._navigation(),
                best_before=ticks,
                owned=owned,
                is_saved=self._is_remembered() and not self._setup.pilot,
                pack=self.pack,
                ghost=self._entry.ghost,
                title=level_text(heat.course.level.title) or self._entry.name,
            )
        )

    def _is_remembered(self) -> bool:
        """Whether a win is saved as the level's record. A win under rules other than the level's own is not."""
        setup = self._setup
        if not (self._loaded and self._entry.remembered) or setup.speed is not None or setup.blocks is not None:
            return False
        level = self._loaded.course.level
        # A pace gives any walker the same time, but at a fixed speed another walker makes another race.
        other_robot = level.speed and setup.walker and (setup.walker,) != level.rivals
        return len(setup.placed or ()) <= level.blocks and not other_robot

    def _show(self, screen: Screen) -> None:
        self._app.replace(self.screen, screen)
        self.screen = screen

    def _records(self) -> Records:
        return self._app.profile.records if self._is_remembered() else self._passing_records

    def _navigation(self) -> Navigation:
        source = self._entry.source
        reread = partial(self._ask, source, self._app.push) if source and source.can_be_reread else None
        return Navigation(self._retry, self.onward(), self._poll, reread, self.solution_to_watch())

    def _poll(self, seconds: float) -> None:
        self._until_poll -= seconds
        if self._until_poll <= 0:
            self._until_poll = _POLL_SECONDS
            # A missing file is ignored, since editors that save by renaming remove it for a moment.
            if (stamp := self._entry.stamp()) not in (None, self._stamp):
                self._stamp, self._loaded = stamp, None  # If this load is cancelled, Retry tries it again.
                self._load(self._entry)
