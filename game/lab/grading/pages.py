"""What the feedback pages say: one for each student, and one for the class."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final
from urllib.parse import quote

from game.lab.grading.contestants import Trial
from game.lab.grading.html_text import Html, document, table, tag
from game.lab.grading.marks import as_command, forfeit_note
from game.lab.grading.mistakes import MISTAKES, facing_after, steps_alike
from game.lab.grading.route_pictures import RIGHT_INK, WRONG_INK, RoutePicture
from game.lab.grading.submissions import Submission
from game.lab.grading.tournament import Standing
from game.lab.grading.trails import TrailFormat, positions_along, trail_of
from game.language import tr, tr_count, translated
from game.maze.tiles import SOLID

_MOST_TILES_DRAWN: Final = 100_000
_MOST_TILES_QUOTED: Final = 2500
_COMPASS: Final = tr("east"), tr("south"), tr("west"), tr("north")
_SIDES: Final = tr("In front of it"), tr("To its right"), tr("Behind it"), tr("To its left")
_MOVES: Final = tr("goes straight on"), tr("turns right"), tr("turns back"), tr("turns left")


@dataclass(frozen=True)
class Pages:
    rule: str | None
    trails: TrailFormat | None
    check_options: Sequence[str]
    """The options with which a student can run the same check."""

    def for_student(self, standing: Standing) -> str:
        submission = standing.submission
        parts = [tag("p", self._score(standing), class_="score"), *self._findings(standing)]
        if trial := standing.smallest_failure:
            parts += self._failure(standing, trial)
        elif standing.cause:
            parts.append(tag("pre", submission.without_teachers_paths(translated(standing.cause))))
        return document(submission.student, [*parts, *self._how_to_check(submission)])

    def for_class(self, standings: Sequence[Standing], files: dict[str, str]) -> str:
        """`files` has the name of each submission's page."""
        summary = tr(
            "Students: {students}. Mazes: {mazes}. Median score: {median}.",
            students=len(standings),
            mazes=standings[0].mazes,
            median=f"{statistics.median(each.score for each in standings):.2f}",
        )
        parts = [tag("p", summary, class_="score")]
        if mistakes := Counter(each.diagnosis for each in standings if each.diagnosis).most_common():
            rows = ([MISTAKES[key].title, str(students)] for key, students in mistakes)
            parts += [tag("h2", tr("What went wrong")), table([tr("Main mistake"), tr("Students")], rows)]
        rows = (
            [
                tag("a", each.submission.student, href=quote(files[each.submission.name])),
                f"{each.score:.2f}",
                f"{each.matched if self.rule else each.escaped}/{each.mazes}",
                MISTAKES[each.diagnosis].title if each.diagnosis else "",
            ]
            for each in sorted(standings, key=lambda each: each.submission.student.casefold())
        )
        header = [tr("Student"), tr("Score"), tr("Matched") if self.rule else tr("Escaped"), tr("Main mistake")]
        return document(tr("The class"), [*parts, tag("h2", tr("Students")), table(header, rows)])

    def _score(self, standing: Standing) -> str:
        if not self.rule:
            words = tr("Score {score}: it escaped from {escaped} of {mazes} mazes.")
            return words.format(score=f"{standing.score:.2f}", escaped=standing.escaped, mazes=standing.mazes)
        return tr(
            "Score {score}: it matched the rule in {live_matched} of {live} mazes with a way out, and in "
            "{dead_matched} of {dead} dead ones.",
            score=f"{standing.score:.2f}",
            live_matched=standing.live_matched,
            live=standing.live,
            dead_matched=standing.matched - standing.live_matched,
            dead=standing.mazes - standing.live,
        )

    def _findings(self, standing: Standing) -> Iterator[Html]:
        if not standing.first_failure:
            yield tag("p", tr("Nothing went wrong. Well done."), class_="success")
        for key, mazes in standing.mistakes.items():
            cost = tr_count("{title} ({count} maze)", "{title} ({count} mazes)", mazes, title=MISTAKES[key].title)
            yield tag("div", tag("h3", cost), tag("p", MISTAKES[key].advice), class_="mistake")
        if standing.forfeited:
            yield tag("p", forfeit_note(standing))

    def _failure(self, standing: Standing, trial: Trial) -> Iterator[Html]:
        maze, hide = trial.exercise.maze, standing.submission.without_teachers_paths
        steps = steps_alike(trial) if self.rule else len(trial.route)
        has_route = trial.output is None or bool(trial.trail)
        yield tag("h2", tr("The smallest maze on which it went wrong"))
        if not trial.exercise.shortest:
            yield tag("p", tr("This maze has no way out."))
        if len(standing.mistakes) > 1 and standing.shown_mistake:
            yield tag("p", tr("The mistake here: {title}.", title=MISTAKES[standing.shown_mistake].title))
        if maze.tiles.size <= _MOST_TILES_DRAWN:
            yield tag("div", *self._pictures(trial, steps), class_="pair")
        if has_route and self.rule:
            yield from _first_difference(trial, steps)
        if has_route:
            yield from _surroundings(trial, steps)
        if heard := trial.transcript.before_step.get(steps):
            labels = {"answered": tr("It asked"), "printed": tr("It printed"), "ignored": tr("Ignored, as no command")}
            yield tag("h3", tr("What it asked and printed there"))
            yield tag("pre", *(part for kind, line in heard for part in (labels[kind], f": {hide(line)}\n")))
        if trial.cause:
            yield from (tag("h3", tr("How it ended")), tag("pre", hide(translated(trial.cause))))
        if trial.output:
            yield from (tag("h3", tr("The last lines that it printed")), tag("pre", hide(trial.output)))
        if self.trails and maze.tiles.size <= _MOST_TILES_QUOTED:
            yield from (tag("h3", tr("What it was given, as maze.txt")), tag("pre", self.trails.text(maze)))

    def _pictures(self, trial: Trial, steps: int) -> Iterator[Html]:
        maze, expected = trial.exercise.maze, trial.exercise.expected
        here = positions_along(maze, trial.route[:steps])[-1]
        if expected is not None:
            rules = RoutePicture(maze, expected, keeps_left=self.rule == "left-hand")
            if trial.output is None or trial.trail:
                rules.point_out(here, _heading_at(expected, steps), RIGHT_INK)
            yield tag("figure", Html(rules.as_html()), tag("figcaption", tr("The rule's route")))
        if trial.output is None:
            own = RoutePicture(maze, trial.route)
            own.point_out(here, _heading_at(trial.route, steps), WRONG_INK)
            yield tag("figure", Html(own.as_html()), tag("figcaption", tr("Your route")))
        elif trial.trail is not None:
            own, wanted = RoutePicture(maze), trail_of(maze, expected or b"")
            own.cross(trial.trail & wanted)
            own.cross(trial.trail - wanted, WRONG_INK)
            own.box(trial.trail ^ wanted, WRONG_INK)
            yield tag("figure", Html(own.as_html()), tag("figcaption", tr("Your trail, with the wrong tiles boxed")))

    def _how_to_check(self, submission: Submission) -> Iterator[Html]:
        file = Path(submission.own_file).name or ("" if submission.hand_in else _without_folders(submission.name))
        file = f"./{file}" if file.startswith("-") else file
        words = ["mazerace", "tournament", file or "YOUR_FILE", *self.check_options, "--feedback", "feedback"]
        yield tag("h2", tr("Check it yourself"))
        yield tag(
            "p", tr("Run this in the folder of your file. It writes a page like this one in the folder feedback.")
        )
        yield tag("pre", as_command(words))


def _without_folders(walker: str) -> str:
    return "" if walker.startswith("run:") else Path(walker).name


def _heading_at(route: bytes, steps: int) -> int | None:
    return route[steps] if steps < len(route) else None


def _first_difference(trial: Trial, steps: int) -> Iterator[Html]:
    row, col = positions_along(trial.exercise.maze, trial.route[:steps])[-1]
    facing, expected = facing_after(trial, steps), trial.exercise.expected or b""

    def deed(route: bytes, otherwise: str) -> str:
        return _MOVES[(route[steps] - facing) & 3] if steps < len(route) else otherwise

    halt = tr("has no mark for that step") if trial.trail else tr("fails") if trial.fault else tr("stops")
    place = tr(
        "It is in the ring, at row {row} and column {col}, facing {facing}. Both count from 0 at the top left.",
        row=row,
        col=col,
        facing=_COMPASS[facing],
    )
    yield tag("h3", tr("The first step that differs is step {step}", step=steps + 1))
    if trial.trail and steps == len(expected):
        yield tag("p", tr("The rule's walk ends here. The boxed marks are on tiles that it never reaches."))
    else:
        contrast = tr(
            "The rule {rule}, but yours {own}.", rule=deed(expected, tr("stops")), own=deed(trial.route, halt)
        )
        yield tag("p", tag("strong", contrast), place)


def _surroundings(trial: Trial, steps: int) -> Iterator[Html]:
    maze, facing = trial.exercise.maze, facing_after(trial, steps)
    cell = int(maze.cells_along(trial.route[:steps])[-1])
    tiles = (maze.cells[cell + maze.offsets[(facing + turns) & 3]] for turns in range(4))
    yield tag("h3", tr("What it could sense there"))
    yield table(_SIDES, [[tr("a wall") if SOLID[tile] else tr("an open tile") for tile in tiles]])
