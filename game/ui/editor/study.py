"""The slow work on a level, done in the background once it has been left alone: its solution and its odds."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

from game.lab.level_solutions import SOLVED_AT, needs_solving, solve_at_length, solve_briefly
from game.maze.level import Level
from game.race.course.difficulty import DIFFICULTIES
from game.race.course.par import BestRun
from game.race.solver.level_grades import LevelSolution
from game.system.background import Background
from game.ui.editor.flat_diagram import Links, at_each_stride
from game.ui.editor.odds import Odds, bots_for, course_and_times, races_won
from game.ui.level_analysis import Analysis, route_links
from game.ui.loading_jobs import Progress

_REST_SECONDS: Final = 0.3


class Solved(NamedTuple):
    solution: LevelSolution
    links: Links | None
    """The routes, with the quickest win as the best. None if no win is known."""


@dataclass(frozen=True)
class Findings:
    odds: dict[str, Odds] = field(default_factory=dict)
    """By difficulty. There is only `SOLVED_AT` if the level's own speed makes them all alike."""
    solved: Solved | None = None
    searching: bool = True
    """Whether the solver may yet have more to say."""

    @property
    def solution(self) -> LevelSolution:
        return self.solved.solution if self.solved else LevelSolution()


class Study:
    def __init__(self, background: Background) -> None:
        self._background = background
        self.findings = Findings()
        self._reports = [self.findings]
        """The job's thread adds to it."""
        self._level: Level | None = None
        self._job: Future[None] | None = None
        self._progress, self._rested = Progress(), 0.0

    @property
    def complete(self) -> bool:
        return bool(self._job and self._job.done()) and self.findings is self._reports[-1]

    def update(self, level: Level | None, analysis: Analysis | None, seconds: float) -> bool:
        """`level` is None while it cannot be raced. Returns whether there is anything new to show."""
        if level is not self._level:
            self.stop()
            self._level, self._reports, self._rested = level, [Findings()], 0.0
        self._rested += seconds
        if level and analysis and not self._job and self._rested >= _REST_SECONDS:
            self._progress, self._reports = Progress(), self._reports[-1:]
            reports, stages = self._reports, _stages(level, analysis, self._reports[0], self._progress)
            self._job = self._background.start(lambda: reports.extend(stages))
        elif self._job and self._job.done():
            self._job.result()
        before, self.findings = self.findings, self._reports[-1]
        return self.findings is not before

    def stop(self) -> None:
        """Cancel the background job. It is taken up again at the next `update`."""
        self._progress.cancel()
        self._job = None


def _stages(level: Level, analysis: Analysis, found: Findings, progress: Progress) -> Iterator[Findings]:
    """Add to what has been `found`, the quickest work first: the times, then the solution, and then the bots' wins."""
    timed = {each: progress.on_second_core(course_and_times, level, each) for each in DIFFICULTIES}
    if level.speed and len({odds for _, odds in timed.values()}) == 1:
        timed = {SOLVED_AT: timed[SOLVED_AT]}
    yield (found := replace(found, odds={difficulty: odds for difficulty, (_, odds) in timed.items()}))
    if needs_solving(level) and not found.solved:
        solved = progress.on_second_core(_solved, solve_briefly, level, analysis)
        yield (found := replace(found, solved=solved, searching=solved.solution.cut_short_by == "time"))
    if needs_solving(level) and found.searching:
        solved = progress.on_second_core(_solved, solve_at_length, level, analysis)
        yield (found := replace(found, solved=solved, searching=False))
    for bot in bots_for(level.blocks):
        for difficulty, (course, _) in timed.items():
            if course:
                odds = found.odds[difficulty]
                odds = odds._replace(wins=(*odds.wins, races_won(bot, course, progress)))
                yield (found := replace(found, odds=found.odds | {difficulty: odds}))


def _solved(solve: Callable[[Level], LevelSolution], level: Level, analysis: Analysis) -> Solved:
    solution = solve(level)
    if not (play := solution.quickest):
        return Solved(solution, None)
    links = route_links(level.maze, replace(analysis, best=BestRun(play.finish, play.route)))
    return Solved(solution, at_each_stride(links))
