"""A user's policy as the player. It sees what the environment would show it, and answers with its actions."""

import operator
import reprlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Self

import numpy as np

from game.episodes.batch import RaceBatch
from game.episodes.options import Options
from game.episodes.state import CALL_ACTION, LIFT_ACTION
from game.errors import InputError
from game.maze.grid import Position
from game.race.course.course import Course
from game.race.course.rivals import STAND_IN_NUMBER, Recording
from game.race.rules.command import CALL, LIFT, NOTHING, Command, Script
from game.user_code.python_files import load_walker
from game.user_code.python_walker import describe_failure
from game.user_code.time_limit import LIMIT_VARIABLE, OutOfTime, call_within, seconds_for_a_move

_COMMANDS: Final = {heading: Command(pressed=(heading,)) for heading in range(4)} | {
    CALL_ACTION: CALL,
    LIFT_ACTION: LIFT,
}


@dataclass(frozen=True)
class Policy:
    """A function of an observation and an info, or a class with such a method `move`, made anew for each race."""

    name: str
    source: Callable[..., Any]
    running: Callable[[], AbstractContextManager[object]] = nullcontext
    """A context that is entered whenever the policy's code runs."""
    path: Path | None = None

    @classmethod
    def of(cls, source: Callable[..., Any]) -> Self:
        return cls(getattr(source, "__name__", type(source).__name__), source)

    @classmethod
    def load(cls, path: Path, name: str) -> Self:
        """Load it as a walker is loaded: it can import the modules beside it, and its prints stay out of results."""
        found = load_walker(path, name)
        return cls(name, found.source, found.neighbours.at_hand, path)

    def batch_for(self, blocks: int | None, **options: Any) -> RaceBatch:
        view = getattr(self.source, "view", None)
        return RaceBatch(1, Options(**options, blocks=blocks, view=view, action_mask=True))

    def play(self, batch: RaceBatch) -> list[tuple[int, int]]:
        """Run the race that the batch has loaded. Returns each action, with the ticks that it took."""
        with self.running():
            return list(self._actions(batch))

    def _actions(self, batch: RaceBatch) -> Iterator[tuple[int, int]]:
        state, seconds = batch.arena.races[0], seconds_for_a_move()
        choose = self._ask(seconds, lambda: self.source().move) if isinstance(self.source, type) else self.source
        while not state.ending:
            answer = self._ask(
                seconds, lambda: choose(batch.observations[0].copy(), {"action_mask": batch.masks[0].copy()})
            )
            action, began = self._checked(answer, batch.actions_known), state.tick
            batch.step_one(0, action)  # Never compiled: the policy takes longer than the step.
            yield action, state.tick - began

    def _ask(self, seconds: float, question: Callable[[], Any]) -> Any:
        try:
            return call_within(seconds, operator.call, question)
        except OutOfTime:
            raise InputError(
                f"The policy {self.name} was stopped at the time limit of {seconds:g} s. "
                f"If it is slow and not stuck in a loop, set {LIMIT_VARIABLE} to allow more."
            ) from None
        except (Exception, SystemExit) as error:
            raise InputError(f"The policy {self.name} raised {describe_failure(error, self._file)}") from error

    def _checked(self, answer: Any, known: int) -> int:
        """The action that was answered. A call is accepted even on a recipe, since the game always allows one."""
        last = max(known - 1, CALL_ACTION)
        if hasattr(answer, "__index__") and np.ndim(answer) == 0 and answer in range(last + 1):
            return int(answer)
        raise InputError(f"The policy {self.name} answered {reprlib.repr(answer)}. An action is from 0 to {last}.")

    @property
    def _file(self) -> str | None:
        code = getattr(getattr(self.source, "move", self.source), "__code__", None)
        return code.co_filename if code else None


def rehearse(policy: Policy, course: Course, given: list[Position] | None) -> tuple[list[Position], Script]:
    """Let the policy race. Returns its blocks (or those `given`), and commands that repeat the race tick for tick."""
    first, *twin = (rival.walker for rival in course.rivals)
    assert not isinstance(first, Recording)
    blocks = course.blocks if given is None else len(given)
    batch = policy.batch_for(level=course.level, walker=None if twin else first, blocks=blocks)
    batch.start_on(0, course, given or [])
    actions = policy.play(batch)
    script = [
        (_COMMANDS.get(action, NOTHING), max(ticks, 1)) for action, ticks in actions if ticks or action == CALL_ACTION
    ]
    return list(batch.race(0).placing[0]), script


def wins_of(policy: Policy, races: int, seed: int, **options: Any) -> tuple[int, set[str]]:
    """How many it wins of the races that a bot would get, and the notices that those races carry."""
    batch, wins, notices = policy.batch_for(**options), 0, set()
    for number in range(races):
        batch.reset(0, None if number else seed, np.random.default_rng)
        if not number or batch.arena.walkers[0].kind == STAND_IN_NUMBER:  # A stand-in brings a notice.
            notices.add(batch.race(0).course.notice)
        policy.play(batch)
        wins += batch.arena.races[0].winners
    return wins, notices
