"""A run's summaries as tables for the terminal."""

from collections.abc import Sequence

from game.lab.simulate.summary import Summary
from game.lab.simulate.tally import PERCENTILES


def tables(summaries: Sequence[Summary]) -> str:
    verdicts = ["escaped", "dead", "trapped", *(["gave_up"] if any(each.gave_up for each in summaries) else [])]
    shares = [[_share(each, verdict) for verdict in verdicts] for each in summaries]
    ranks = [f"p{percent}" for percent in PERCENTILES]
    worst = "worst file" if any(each.worst_file for each in summaries) else "worst index"
    return "\n\n".join(
        [
            _table(summaries, [f"{verdict.replace('_', ' ')} % (95% CI)" for verdict in verdicts], shares),
            _table(summaries, ["mean steps", *ranks, "most", worst], [_steps(each) for each in summaries]),
            _table(summaries, ["mean shortest", "steps/shortest", *ranks], [_waste(each) for each in summaries]),
        ]
    )


def settings_of(summaries: Sequence[Summary]) -> list[dict[str, str]]:
    """For each summary, what sets its mazes apart: the kind and the size if they vary, and any wall probability."""
    columns = {
        "kind": [each.kind or "" for each in summaries],
        "size": [f"{each.rows}x{each.cols}" for each in summaries],
        "walls": ["" if each.walls is None else str(each.walls) for each in summaries],
    }
    shown = [name for name, values in columns.items() if (any(values) if name == "walls" else len(set(values)) > 1)]
    return [{name: columns[name][line] for name in shown} for line in range(len(summaries))]


def _share(summary: Summary, verdict: str) -> str:
    share, (low, high) = getattr(summary, verdict) / summary.mazes, summary.intervals[verdict]
    return f"{100 * share:.2f} ({100 * low:.2f}-{100 * high:.2f})"


def _steps(summary: Summary) -> list[str]:
    if not summary.escaped:
        return []
    figures = *summary.steps_percentiles.values(), summary.worst_steps, summary.worst_file or summary.worst_index
    return [f"{summary.mean_steps:.2f}", *map(str, figures)]


def _waste(summary: Summary) -> list[str]:
    figures = summary.mean_shortest, summary.mean_ratio, *summary.ratio_percentiles.values()
    return [f"{figure:.2f}" for figure in figures if figure is not None]


def _table(summaries: Sequence[Summary], headings: list[str], figures: list[list[str]]) -> str:
    settings = settings_of(summaries)
    lines = [["walker", *settings[0], *headings]]
    for summary, setting, row in zip(summaries, settings, figures, strict=True):
        lines.append([summary.walker, *(value or "-" for value in setting.values()), *(row or ["-"] * len(headings))])
    names, *columns = zip(*lines, strict=True)
    padded = [[name.ljust(max(map(len, names))) for name in names]]
    padded += [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(line) for line in zip(*padded, strict=True))
