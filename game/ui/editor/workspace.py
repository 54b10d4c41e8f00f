"""The level that is open in the editor: its document, the file it belongs to, its draft and its analysis."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from game.errors import explain
from game.kernels.engines import engine_for
from game.lab.level_solutions import needs_solving
from game.language import tr
from game.maze.level import Level
from game.maze.tiles import SLIPPERY, has_any
from game.maze.time_estimates import seconds_to_make_course
from game.storage.saves.drafts import DraftFile, EditableLevel, Origin
from game.storage.saves.profile import Profile
from game.ui.draw.stage import theme_of
from game.ui.editor.document import Document
from game.ui.editor.flat_diagram import Links, at_each_stride
from game.ui.editor.study import Study
from game.ui.level_analysis import Analysis, analyse, route_links
from game.ui.loading_jobs import Progress

_DRAFT_SECONDS = 0.4
_PATIENCE_SECONDS = 0.25
_TOO_SHORT_TO_QUEUE = 0.001  # Seconds.


def name_of(work: EditableLevel) -> str:
    return work.level.title or (work.origin.path.name if work.origin else tr("Untitled"))


class Workspace:
    def __init__(self, profile: Profile, work: EditableLevel, restored: DraftFile | None = None) -> None:
        self._profile, self.origin = profile, work.origin
        self.document = Document(work.level, saved=not restored)
        self._usual_theme = theme_of(replace(work.level, theme=None))
        folder = profile.drafts_folder
        self._draft = restored or (folder and DraftFile.new(folder))
        self._drafted_revision, self._draft_due, self._drafting = 0, _DRAFT_SECONDS, False
        self._drafted = False
        self.analysis: Analysis | None = None
        self._links: Links | None = None
        self._analysing: Future[tuple[Analysis, Links]] | None = None
        self._progress = Progress()
        self.study = Study(profile.background)
        self._analysed_revision, self._waited = -1, 0.0
        self._is_puzzle = False

    @property
    def theme(self) -> str:
        return self.document.header["theme"] or self._usual_theme

    @property
    def name(self) -> str:
        return self.document.header["title"] or (self.origin.path.name if self.origin else tr("Untitled"))

    @property
    def analysed(self) -> bool:
        """Whether the analysis is of the level as it is now."""
        return not self._analysing and self._analysed_revision == self.document.revision

    @property
    def thinking(self) -> bool:
        """Whether the analysis is so far behind that it should not be believed."""
        return self._waited > _PATIENCE_SECONDS

    @property
    def links(self) -> Links | None:
        solved = self.study.findings.solved
        return (solved and solved.links) or self._links

    @property
    def shows_answers(self) -> bool:
        """Whether the level is one that the solver is asked about."""
        has_way_out = bool(self.analysis and self.analysis.raceable and self.analysis.best)
        return has_way_out and not self.thinking and self._is_puzzle

    def themed_level(self) -> Level:
        """The level with the theme that the editor shows, even if its header names none."""
        return replace(self.document.level(), theme=self.theme)

    def update(self, seconds: float) -> bool:
        """Keep the draft, the analysis and the study up to date. Returns whether there is anything new to show."""
        before = self.analysis, self.thinking
        self._draft_due -= seconds
        if self._draft_due <= 0 and not self._drafting:
            self.keep_draft()
        self._waited += seconds
        if self._analysing and self._analysing.done():
            (self.analysis, self._links), self._analysing = self._analysing.result(), None
            # After a slow analysis, "Thinking…" stays up until an analysis matches the current level.
            if not self.thinking:
                self._waited = 0.0
        if self.analysed:
            self._waited = 0.0
        elif not self._analysing:
            level = self.document.level()
            self._analysed_revision, self._is_puzzle = self.document.revision, needs_solving(level)
            self._analysing = self._profile.background.start(partial(_analysed, level, self._progress))
        raceable = self.analysed and self.analysis and self.analysis.raceable
        found_more = self.study.update(self.document.level() if raceable else None, self.analysis, seconds)
        return found_more or self.analysis is not before[0] or self.thinking != before[1]

    def keep_draft(self) -> None:
        if self._drafted_revision != self.document.revision:
            self._renew_draft()

    def write_draft(self) -> Future[bool]:
        """Write the draft now. The future says whether the editor can close without losing work."""
        self._renew_draft()
        modified = self.document.modified
        return self._profile.background.save(lambda: self._drafted or not modified)

    def mark_saved(self, origin: Origin) -> None:
        self.origin = origin
        self.give_up_changes()

    def give_up_changes(self) -> None:
        self.document.mark_saved()
        self._renew_draft()

    def close(self) -> None:
        """Stop the background work, and leave any unsaved changes behind as a draft."""
        self._progress.cancel()
        self.study.stop()
        self.keep_draft()
        if self._draft:
            self._profile.background.save(self._draft.release)

    def _renew_draft(self) -> None:
        self._drafted_revision, self._draft_due = self.document.revision, _DRAFT_SECONDS
        if not (draft := self._draft):
            return
        if not self.document.modified:
            self._profile.background.save(draft.discard)
            return
        work, self._drafting = EditableLevel(self.document.level(), self.origin), True

        def write() -> None:
            try:
                draft.write(work)
                self._drafted = True
            except OSError as error:
                self._drafted = False
                self._profile.notify(
                    tr("No draft can be kept, so save your work yourself. {error}.", error=explain(error))
                )
            self._drafting = False

        self._profile.background.save(write)


def _analysed(level: Level, progress: Progress) -> tuple[Analysis, Links]:
    seconds = seconds_to_make_course(level.maze, level.rivals)
    may_search_for_a_brake = level.blocks and has_any(level.maze.cells, SLIPPERY)
    if seconds < _TOO_SHORT_TO_QUEUE and not may_search_for_a_brake:
        return _routes_in(level, seconds)
    return progress.on_second_core(_routes_in, level, seconds)


def _routes_in(level: Level, seconds: float) -> tuple[Analysis, Links]:
    analysis = analyse(level, engine_for(seconds))
    return analysis, at_each_stride(route_links(level.maze, analysis))
