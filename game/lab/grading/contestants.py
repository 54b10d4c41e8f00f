"""Getting a submission ready to run, and trying it on one maze at a time."""

import os
import tempfile
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Final, Literal

from game.errors import InputError
from game.kernels.engines import adaptive
from game.lab.grading.exercises import Exercise
from game.lab.grading.submissions import Submission
from game.lab.grading.trails import Trail, TrailFormat, likely_route, trail_of
from game.maze.grid import DELTAS
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.prints_and_marks import LONGEST_LINE, Listener
from game.maze.walkers.user_walker import OwnWalker, WalkerError, WalkerTimeoutError
from game.maze.walkers.walking import Walker, describe_fault, walk_to_fault
from game.user_code.batch_programs import run_to_end
from game.user_code.building import build
from game.user_code.finding import RUN, file_and_name
from game.user_code.mms_program import Program
from game.user_code.processes import Processes
from game.user_code.python_in_a_process import WalkerInProcess
from game.user_code.source_files import COMPILED_SUFFIXES
from game.user_code.supervision import ExitStatusError, TooMuchOutputError
from game.user_code.time_limit import TooSlowError, seconds_for_a_move

_MAZES_TO_LOAD: Final = 3
"""Loading a Python file may take as long as this many mazes."""
_LINES_A_STEP: Final = 12
_LINES_A_MAZE: Final = 2000
_LINES_BESIDE_A_GRID: Final = 12
_SPARE_STEPS: Final = 20
"""A walker that has left the rule's route may walk twice its length and this much more, to show what it is doing."""

LineKind = Literal["answered", "printed", "ignored"]


class Transcript(Listener):
    """The last few things that a walker asked and printed before each of its steps."""

    def __init__(self) -> None:
        self.before_step = defaultdict[int, deque[tuple[LineKind, str]]](partial(deque, maxlen=_LINES_A_STEP))

    def printed(self, steps: int, line: str) -> None:
        self.before_step[steps].append(("printed", line[:LONGEST_LINE]))

    def answered(self, steps: int, command: str, reply: str) -> None:
        self.before_step[steps].append(("answered", f"{command[:LONGEST_LINE]} → {reply}"))

    def ignored(self, steps: int, line: str) -> None:
        self.before_step[steps].append(("ignored", line[:LONGEST_LINE]))


@dataclass(frozen=True)
class Trial:
    """What one submission did in one maze."""

    exercise: Exercise
    route: bytes
    """For a program that prints a trail, it is inferred from the marks."""
    escaped: bool
    matched: bool
    fault: WalkerError | None
    cause: str
    """The fault, and where it happened."""
    transcript: Transcript = field(default_factory=Transcript)
    output: str | None = None
    """The last lines from a program that prints a trail. None for any other."""
    trail: Trail | None = None


def looks_endless(fault: WalkerError | None, *, is_dead: bool) -> bool:
    """Whether it looped until it was stopped, or recursed until its stack was full."""
    overflows = "RecursionError", "StackOverflowError", *(["SIGSEGV"] if is_dead else [])
    was_stopped = isinstance(fault, WalkerTimeoutError | TooMuchOutputError)
    return was_stopped or bool(fault and any(word in str(fault) for word in overflows))


@dataclass(frozen=True)
class GradingTerms:
    """What is the same for every submission."""

    seed: int
    seconds: float
    """Of processor time, for each maze."""
    trails: TrailFormat | None = None
    keeps_transcripts: bool = False


class Contestant(ABC):
    def __init__(self, submission: Submission, terms: GradingTerms) -> None:
        self._submission, self._terms, self._processes = submission, terms, Processes()

    @abstractmethod
    def load(self) -> None:
        """Compile or load it, or raise `InputError`."""

    @abstractmethod
    def attempt(self, exercise: Exercise) -> Trial: ...

    @abstractmethod
    def close(self) -> None:
        """End whatever it has running. Any thread may call this."""

    def _typed(self) -> str:
        if self._submission.walker is None:
            raise InputError(self._submission.why_nothing_runs())
        return self._submission.walker

    def _built(self) -> tuple[str, ...] | None:
        """The words that run it, if it is a source file."""
        main, typed = self._submission.main, self._typed()
        if main and typed == main.as_posix() and main.suffix.lower() in COMPILED_SUFFIXES:
            return build(main, self._submission.helpers, self._processes)
        return None


def contestant_for(submission: Submission, terms: GradingTerms) -> Contestant:
    prints_trails = terms.trails and submission.walker not in WALKERS
    return (_TrailPrinter if prints_trails else _Stepper)(submission, terms)


class _Stepper(Contestant):
    """A built-in walker, a Python function or an mms program, whose every step is seen."""

    _walker: Walker = ""

    def load(self) -> None:
        name, typed, terms = self._submission.name, self._typed(), self._terms
        if typed in WALKERS:
            self._walker = typed
        elif words := self._built():
            self._walker = Program(name, words)
        elif typed.startswith(RUN):
            self._walker = replace(Program.of(typed, typed.removeprefix(RUN)), name=name)
        else:
            limits = min(seconds_for_a_move(), terms.seconds), _MAZES_TO_LOAD * terms.seconds
            most_lines = _LINES_A_MAZE if terms.keeps_transcripts else 0
            self._walker = WalkerInProcess.quiet(name, *file_and_name(typed), *limits, most_lines)
            self._walker.load()

    def attempt(self, exercise: Exercise) -> Trial:
        maze, expected, terms, transcript = exercise.maze, exercise.expected, self._terms, Transcript()
        most_steps = None if expected is None else 2 * len(expected) + _SPARE_STEPS
        listener = transcript if terms.keeps_transcripts else Listener()
        walked = walk_to_fault(maze, self._walker, terms.seed, adaptive, listener, terms.seconds, most_steps)
        fault = walked.fault
        if walked.route == expected and isinstance(fault, ExitStatusError):
            fault = None
        if isinstance(fault, TooSlowError) and terms.seconds <= seconds_for_a_move():
            fault.setting = "--seconds"
        matched, cause = walked.route == expected and not fault, describe_fault(maze, walked) if fault else ""
        return Trial(exercise, walked.route, walked.verdict == "escaped", matched, fault, cause, transcript)

    def close(self) -> None:
        self._processes.end_running()
        if isinstance(self._walker, OwnWalker):
            self._walker.close()


class _TrailPrinter(Contestant):
    """A whole program that reads a maze and prints it with its trail."""

    _words: tuple[str, ...] = ()

    def load(self) -> None:
        typed = self._typed()
        self._words = self._built() or tuple(
            os.path.abspath(word) if os.path.exists(word) else word  # noqa: PTH100, PTH110 (a word may be no path)
            for word in Program.of(typed, typed.removeprefix(RUN)).words
        )

    def attempt(self, exercise: Exercise) -> Trial:
        maze, expected, trails = exercise.maze, exercise.expected, self._terms.trails
        assert trails and expected is not None
        given = trails.text(maze).encode()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            Path(scratch, "maze.txt").write_bytes(given)
            try:
                output, errors, fault = run_to_end(
                    self._submission.name, self._words, given, Path(scratch), self._terms.seconds, self._processes
                )
            except WalkerError as error:
                output, errors, fault = "", "", error
        trail = trails.trail_in(output, maze)
        matched = trail == trail_of(maze, expected) and not looks_endless(fault, is_dead=not exercise.shortest)
        if matched or (trail is not None and isinstance(fault, ExitStatusError)):
            fault = None  # The work is done, even if the program then fails, as on "Press Enter" with no input left.
        route = expected if matched else likely_route(maze, expected, trail or frozenset())
        beside_exits = {(row + down, col + across) for row, col in maze.exits for down, across in DELTAS}
        escaped = bool(exercise.shortest and not fault and (matched or beside_exits & (trail or set())))
        lines = output.splitlines()[-maze.rows - _LINES_BESIDE_A_GRID :] + errors.splitlines()[-_LINES_BESIDE_A_GRID:]
        ending = "\n".join(line[: LONGEST_LINE + 2 * maze.cols] for line in lines)
        return Trial(exercise, route, escaped, matched, fault, str(fault or ""), output=ending, trail=trail)

    def close(self) -> None:
        self._processes.close()
