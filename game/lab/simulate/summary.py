"""The figures of a finished run, for one walker on one kind of maze."""

from dataclasses import dataclass, field
from typing import Self

from game.lab.notebook_tables import html_table
from game.lab.simulate.csv_rows import Label
from game.lab.simulate.tally import RATIO_BINS, Tally, interval, percentiles
from game.maze.walkers.walking import VERDICTS

_IN_A_NOTEBOOK = (
    "walker", "kind", "rows", "cols", "walls", "mazes", "escaped", "dead", "trapped", "gave_up",
    "mean_steps", "mean_shortest", "mean_ratio", "worst_steps", "worst_index",
)  # fmt: skip


@dataclass(frozen=True)
class Summary:
    """One walker's statistics.

    Means, percentiles and the worst maze count only escapes, and are None or empty if there were none.
    """

    walker: str
    walls: float | None
    """None unless the mazes are classic."""
    rows: int | None
    cols: int | None
    kind: str | None
    """`rows`, `cols` and `kind` are None for level files."""
    seed: int
    mazes: int
    escaped: int
    dead: int
    trapped: int
    gave_up: int
    intervals: dict[str, tuple[float, float]]
    """The 95% confidence interval for the share of each verdict."""
    mean_steps: float | None
    mean_shortest: float | None
    mean_ratio: float | None
    """The mean ratio of steps to the shortest path."""
    steps_percentiles: dict[int, int]
    ratio_percentiles: dict[int, float]
    worst_steps: int | None
    worst_index: int | None
    """The first maze that took the most steps."""
    worst_file: str | None
    histogram: dict[int, int] = field(repr=False)
    """How many escapes took each number of steps."""

    @classmethod
    def of(cls, tally: Tally, label: Label, files: list[str]) -> Self:
        mazes = tally.verdicts.total()
        counts = {verdict.replace("-", "_"): tally.verdicts[verdict] for verdict in VERDICTS}
        worst_steps, worst_index = tally.worst or (None, None)
        return cls(
            walker=label.walker,
            walls=label.walls,
            rows=label.rows,
            cols=label.cols,
            kind=label.kind,
            seed=label.seed,
            mazes=mazes,
            **counts,
            intervals={verdict: interval(count, mazes) for verdict, count in counts.items()},
            mean_steps=tally.mean_steps(),
            mean_shortest=tally.mean_shortest(),
            mean_ratio=tally.mean_ratio(),
            steps_percentiles=percentiles(tally.steps),
            ratio_percentiles={percent: bin / RATIO_BINS for percent, bin in percentiles(tally.ratios).items()},
            worst_steps=worst_steps,
            worst_index=worst_index,
            worst_file=files[worst_index] if files and worst_index is not None else None,
            histogram=dict(sorted(tally.steps.items())),
        )

    def _repr_html_(self) -> str:
        return Summaries([self])._repr_html_()


class Summaries(list[Summary]):
    """A list that a notebook shows as one table."""

    def _repr_html_(self) -> str:
        return html_table([{name: getattr(summary, name) for name in _IN_A_NOTEBOOK} for summary in self])
