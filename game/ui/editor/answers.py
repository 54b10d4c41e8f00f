"""What the solver has found, in words for a designer."""

from typing import Final

from game.language import tr, tr_count
from game.race.course.level_faults import TOO_FAST
from game.race.solver.level_grades import LevelSolution
from game.ui.art.palette import BAD, DIM, GOLD, GOOD, TEXT, Color
from game.ui.editor.study import Findings
from game.ui.level_analysis import READY, Assessment

_HOPELESS: Final = Assessment(TOO_FAST.headline, tr("The robot is always out first. Lower its speed."), BAD)
_CUT_SHORT: Final = {
    "time": tr("The search ran out of time."),
    "size": tr("It is too large to search."),
    "swings": tr("The search stopped at its limit of gate swings."),
}


def assessment_after(findings: Findings, before: Assessment) -> Assessment:
    """A level is ready to race only once a win is known. A warning about the level is kept unless there is none."""
    solution = findings.solution
    if solution.grade == "none":
        return _HOPELESS
    if findings.searching:
        return before._replace(detail=tr("Searching…")) if before == READY else before
    if solution.cut_short_by:
        return before._replace(
            detail=_CUT_SHORT[solution.cut_short_by], color=GOLD if before == READY else before.color
        )
    return before


def answers(findings: Findings) -> list[tuple[str, str, Color]]:
    """Each question, its answer and the answer's colour."""
    solution, questions = findings.solution, (tr("Can be won"), tr("Needs"), tr("Obvious move"))
    if solution.grade is None:
        replies = [("…" if findings.searching else tr("unknown"), DIM)] * len(questions)
    elif solution.grade == "none":
        replies = [(tr("no"), BAD), ("–", DIM), ("–", DIM)]
    else:
        obvious = {"run": tr("not needed"), "obvious": tr("wins"), "clever": tr("loses")}[solution.grade]
        replies = [(tr("yes"), GOOD), (_needs(solution), TEXT), (obvious, TEXT)]
    return [(question, *reply) for question, reply in zip(questions, replies, strict=True)]


def _needs(solution: LevelSolution) -> str:
    if solution.grade == "run":
        return tr("no block")
    if solution.needs_lift is None or not solution.cheapest:
        return tr("a block, maybe a lift")
    fewest = len(solution.cheapest.blocks)
    if solution.needs_lift:
        return tr_count("{count} block and a lift", "{count} blocks and a lift", fewest)
    if solution.cheapest.lifts:
        return tr("a lift or more blocks")
    return tr_count("{count} block, no lift", "{count} blocks, no lift", fewest)
