"""Statistics that add up batch by batch. They are whole numbers, so the way a run is split cannot change them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from game.lab.simulate.outcomes import Outcomes
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.walking import VERDICTS

PERCENTILES: Final = (50, 90, 99)
RATIO_BINS: Final = 100
"""The ratio of steps to the shortest path is counted in hundredths."""

_RATIO_UNIT: Final = 10**6
_Z_95: Final = 1.959964


@dataclass(frozen=True)
class Tally:
    """One walker's running totals. Every field but `verdicts` counts only the walks that escaped."""

    verdicts: Counter[str] = field(default_factory=Counter)
    steps: Counter[int] = field(default_factory=Counter)
    ratios: Counter[int] = field(default_factory=Counter)
    ratio_sum: int = 0
    shortest_sum: int = 0
    worst: tuple[int, int] | None = None
    """The most steps, and the first index that took them."""

    @classmethod
    def of(cls, outcomes: Outcomes, first: int) -> Self:
        verdicts = Counter(
            {name: int(np.count_nonzero(outcomes.verdicts == code)) for code, name in enumerate(VERDICTS)}
        )
        escaped = np.flatnonzero(outcomes.verdicts == ESCAPED)
        if not len(escaped):
            return cls(verdicts)
        steps, shortest = outcomes.steps.take(escaped), outcomes.shortest.take(escaped)
        ratios = steps / shortest
        longest = steps.argmax()
        return cls(
            verdicts,
            _histogram(steps),
            _histogram((ratios * RATIO_BINS + 0.5).astype(np.int64)),
            int((ratios * _RATIO_UNIT + 0.5).astype(np.int64).sum()),
            int(shortest.sum(dtype=np.int64)),
            (int(steps[longest]), first + int(escaped[longest])),
        )

    def __add__(self, later: "Tally") -> "Tally":
        return Tally(
            self.verdicts + later.verdicts,
            self.steps + later.steps,
            self.ratios + later.ratios,
            self.ratio_sum + later.ratio_sum,
            self.shortest_sum + later.shortest_sum,
            max(filter(None, (self.worst, later.worst)), key=lambda worst: worst[0], default=None),
        )

    def mean_steps(self) -> float | None:
        return self._mean(sum(steps * count for steps, count in self.steps.items()))

    def mean_shortest(self) -> float | None:
        return self._mean(self.shortest_sum)

    def mean_ratio(self) -> float | None:
        return self._mean(self.ratio_sum / _RATIO_UNIT)

    def _mean(self, total: float) -> float | None:
        return total / self.verdicts["escaped"] if self.verdicts["escaped"] else None


def _histogram(values: NDArray[np.integer]) -> Counter[int]:
    if values.max() < 4 * len(values):
        counts = np.bincount(values)
        seen = np.flatnonzero(counts)
        return Counter(dict(zip(seen.tolist(), counts[seen].tolist(), strict=True)))
    return Counter(values.tolist())


def percentiles(histogram: Counter[int], percents: tuple[int, ...] = PERCENTILES) -> dict[int, int]:
    """For each percentage, the smallest value that at least that share of the counted values do not exceed."""
    values = sorted(histogram)
    reached = list(zip(values, accumulate(histogram[value] for value in values), strict=True))
    return {
        percent: next(value for value, count in reached if 100 * count >= percent * reached[-1][1])
        for percent in percents
        if reached
    }


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays sound near 0 and 1."""
    if not total:
        return 0.0, 1.0
    centre = count + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return (centre - reach) / scale if count else 0.0, (centre + reach) / scale if count < total else 1.0
