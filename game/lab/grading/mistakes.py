"""The usual mistakes, and how to tell them from a submission's routes.

One maze seldom settles it: a left-hand walker also misses corners. So each wrong maze gives all the mistakes that would
explain it, and a *habit* is named only if it explains most of them.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from game.lab.grading.contestants import Trial, looks_endless
from game.lab.grading.trails import Trail, positions_along, trail_of
from game.language import tr
from game.maze.grid import Maze, Position, shape_of
from game.maze.tiles import EXIT, SOLID
from game.maze.walkers.kinds import HANDS
from game.maze.walkers.state import first_heading
from game.maze.walkers.walking import walk
from game.user_code.mms_protocol import SpoiledCommandError
from game.user_code.python_walker import IntoWallError

_SHARE_THAT_MAKES_A_HABIT: Final = 0.75
_BACK: Final = 2
_FLAWED_RULES: Final = (
    ("missed-corner", (0, 1, -1, _BACK), False),
    ("missed-corner", (0, -1, 1, _BACK), False),
    ("missed-corner", (0, -1, _BACK), False),
    ("turns-back", (1, 0, _BACK), False),
    ("avoids-trail", (1, 0, -1), True),
)
"""A trail does not show the order of its steps, so it is compared with the trails that these would leave.

Each is a habit, the right turns that it tries in order, and whether it takes a marked tile for a wall.
"""


class Mistake(NamedTuple):
    title: str
    advice: str


# fmt: off
MISTAKES: Final = {
    "left-hand": Mistake(
        tr("It follows the left wall"),
        tr("Its route is the mirror image of the rule's. Try right first, then ahead, then left. Rows count downward, "
           "so the right of east is south.")),
    "right-hand": Mistake(
        tr("It follows the right wall"),
        tr("Its route is the mirror image of the rule's. Try left first, then ahead, then right.")),
    "shortest-path": Mistake(
        tr("It takes a shortest path"),
        tr("The rule cannot see the map. Keep to the wall, even where that is the long way round.")),
    "unmarked-corner": Mistake(
        tr("It leaves a tile unmarked at a corner"),
        tr("Going round a corner takes two steps. Mark the tile after each of them.")),
    "erased-dead-ends": Mistake(
        tr("It rubs out its dead ends"),
        tr("Every tile that the walker has stood on stays marked, even after it has backed out.")),
    "missed-corner": Mistake(
        tr("It misses a corner"),
        tr("When the wall under its hand ends, it must turn that way, even if the way ahead is open. Look to that "
           "side first, after every step.")),
    "dead-end": Mistake(
        tr("It cannot get out of a dead end"),
        tr("With walls ahead and on both sides, it must turn round and walk back.")),
    "avoids-trail": Mistake(
        tr("It will not walk on its own trail"),
        tr("A tile that has been walked stays open. The rule often goes back over its trail.")),
    "turns-back": Mistake(
        tr("It turns back too soon"),
        tr("It turned round while one side was still open. Turn round only when all three other ways are wall.")),
    "never-stops": Mistake(
        tr("It never notices a dead maze"),
        tr("A walker that is back in the entrance has been along the whole wall, so there is no way out. Stop there.")),
    "spoiled-command": Mistake(
        tr("A command was spoiled"),
        tr("It waited for the reply to a line that was no command. Standard output is for commands alone.")),
    "into-wall": Mistake(tr("It walks into a wall"), tr("Check that a way is open before taking it.")),
    "too-slow": Mistake(
        tr("It runs out of time"),
        tr("Look for a loop that never ends, or for a command that is printed but not flushed.")),
    "crash": Mistake(tr("It crashes"), tr("The error below says where.")),
    "no-grid": Mistake(
        tr("It does not print the maze"),
        tr("Print the whole maze with its trail, a row to a line, even when there is no way out.")),
    "no-trail": Mistake(
        tr("It marks no trail"),
        tr("The last maze that it prints is the one that counts. Mark the trail there, with the symbol that was set.")),
    "stops-early": Mistake(
        tr("It stops too soon"),
        tr("Go on until the exit, or until the walker is back in the entrance. Crossing its trail proves nothing.")),
    "wrong-step": Mistake(tr("It leaves the rule's route"), tr("Compare the two routes at the step that differs.")),
    "compile-error": Mistake(tr("It does not compile"), tr("Mend the first error, and compile it again.")),
    "not-run": Mistake(tr("It could not be run"), tr("The reason is below.")),
}
"""By the key that the CSV gives. Of two habits that explain as many mazes, the earlier is named."""
# fmt: on


class Clues(NamedTuple):
    """What one wrong maze suggests."""

    habits: frozenset[str]
    symptom: str
    """What to call it if no habit is named."""
    is_dead: bool


def steps_alike(trial: Trial) -> int:
    """How many steps it took with the rule before the first that differs."""
    pairs = enumerate(zip(trial.route, trial.exercise.expected or b"", strict=False))
    shorter = min(len(trial.route), len(trial.exercise.expected or b""))
    return next((steps for steps, (own, expected) in pairs if own != expected), shorter)


def facing_after(trial: Trial, steps: int) -> int:
    maze = trial.exercise.maze
    return trial.route[steps - 1] if steps else first_heading(shape_of(maze.rows, maze.cols), maze.cell(maze.start))


def clues_in(trial: Trial, rule: str) -> Clues:
    symptom = _symptom(trial)
    shows_a_route = trial.trail if trial.output is not None else symptom not in ("never-stops", "spoiled-command")
    habits = _habits(trial, HANDS[rule]) if shows_a_route and rule in HANDS else ()
    return Clues(frozenset(habits), symptom, not trial.exercise.shortest)


def diagnose(wrong_mazes: Counter[Clues]) -> dict[Clues, str]:
    """The mistake to blame for each kind of wrong maze."""
    blamed = {clues: clues.symptom for clues in wrong_mazes if clues.symptom in ("never-stops", "spoiled-command")}
    if not any(clues.symptom in ("too-slow", "crash") and not clues.is_dead for clues in wrong_mazes):
        # It finishes every maze that has a way out. In the dead ones it must be looping, or recursing without end.
        endless = (each for each in wrong_mazes if each.is_dead and each.symptom == "too-slow")
        blamed |= dict.fromkeys(endless, "never-stops")
    rest = {clues: mazes for clues, mazes in wrong_mazes.items() if clues not in blamed}
    explained = {key: sum(mazes for clues, mazes in rest.items() if key in clues.habits) for key in MISTAKES}
    habit = max(explained, key=explained.__getitem__)
    # A program that ran out of time may have shown no route, and then is no evidence either way.
    with_routes = sum(mazes for clues, mazes in rest.items() if clues.habits or clues.symptom != "too-slow")
    if explained[habit] >= _SHARE_THAT_MAKES_A_HABIT * with_routes:
        blamed |= {clues: habit for clues in rest if habit in clues.habits}
    return {clues: blamed.get(clues, clues.symptom) for clues in wrong_mazes}


def _symptom(trial: Trial) -> str:
    fault, expected, alike = trial.fault, trial.exercise.expected or b"", steps_alike(trial)
    if isinstance(fault, SpoiledCommandError):
        return "spoiled-command"
    if trial.output is None and alike == len(expected):
        # It took all the rule's steps, and then went on, or tried to leave by the entrance.
        if len(trial.route) > alike or isinstance(fault, IntoWallError):
            return "never-stops"
    elif trial.output is None and alike < len(trial.route):
        return "wrong-step"
    if fault:
        is_slow = looks_endless(fault, is_dead=not trial.exercise.shortest)
        return "into-wall" if isinstance(fault, IntoWallError) else "too-slow" if is_slow else "crash"
    if trial.output is None:
        return "stops-early"
    if not trial.trail:
        return "no-grid" if trial.trail is None else "no-trail"
    return "stops-early" if trial.trail == trail_of(trial.exercise.maze, trial.route[:alike]) else "wrong-step"


def _habits(trial: Trial, hand: int) -> Iterator[str]:
    """`hand` is the rule's: 1 for the right, and -1 for the left."""
    exercise, other_hand = trial.exercise, "left-hand" if hand > 0 else "right-hand"
    mirrored = walk(exercise.maze, other_hand, engine=exercise.engine).route
    if trial.trail is None:
        compared = min(len(mirrored), len(trial.route))
        if compared > steps_alike(trial) and trial.route[:compared] == mirrored[:compared]:
            yield other_hand
        if trial.escaped and len(trial.route) == exercise.shortest:
            yield "shortest-path"
    else:
        if trial.trail == trail_of(exercise.maze, mirrored):
            yield other_hand
        yield from _habits_of_marking(trial, hand)
    yield from _habits_at_first_difference(trial, hand)


def _habits_of_marking(trial: Trial, hand: int) -> Iterator[str]:
    maze, expected, trail = trial.exercise.maze, trial.exercise.expected or b"", trial.trail or frozenset()
    walked, whole = positions_along(maze, expected), trail_of(maze, expected)
    if trial.escaped and len(trail) == trial.exercise.shortest - 1:
        yield "shortest-path"
    for habit, turns, avoids_trail in _FLAWED_RULES:
        if trail == _trail_by(maze, [hand * turn for turn in turns], avoids_trail):
            yield habit
    if trail < whole:
        corners = {
            walked[step] for step in range(1, len(expected)) if expected[step] == (expected[step - 1] + hand) & 3
        }
        if whole - trail <= corners:
            yield "unmarked-corner"
        if trial.escaped and whole - trail <= _on_loops(walked):
            yield "erased-dead-ends"


def _trail_by(maze: Maze, turns: list[int], avoids_trail: bool) -> Trail:
    """The marks of a walker that takes the first open way of `turns`, until it is at a door, stuck, or in a loop."""
    start = cell = maze.cell(maze.start)
    heading, route = first_heading(shape_of(maze.rows, maze.cols), start), bytearray()
    walked, states = {start}, set[tuple[int, int]]()
    while (cell, heading) not in states and maze.cells[cell] != EXIT and not (route and cell == start):
        states.add((cell, heading))
        for way in ((heading + turn) & 3 for turn in turns):
            onto = cell + maze.offsets[way]
            if not SOLID[maze.cells[onto]] and not (avoids_trail and onto in walked):
                cell, heading = onto, way
                walked.add(cell)
                route.append(way)
                break
    return trail_of(maze, bytes(route))


def _on_loops(walked: list[Position]) -> set[Position]:
    """The positions that a walk passes between two visits to one tile."""
    last_visit = {position: step for step, position in enumerate(walked)}
    step, direct = 0, set()
    while step < len(walked):
        direct.add(walked[step])
        step = last_visit[walked[step]] + 1
    return set(walked) - direct


def _habits_at_first_difference(trial: Trial, hand: int) -> Iterator[str]:
    expected, alike = trial.exercise.expected or b"", steps_alike(trial)
    if alike == len(expected):
        return
    facing = facing_after(trial, alike)
    rules_turn = (expected[alike] - facing) & 3
    own_turn = (trial.route[alike] - facing) & 3 if alike < len(trial.route) else None
    *walked, next_tile = positions_along(trial.exercise.maze, expected[: alike + 1])
    if rules_turn == hand & 3 and own_turn is not None:
        yield "missed-corner"
    if rules_turn == _BACK:
        yield "dead-end"
    if next_tile in walked:
        yield "avoids-trail"
    if own_turn == _BACK:
        yield "turns-back"
