"""A class of 20 sound Python walkers on 1,000 mazes: `python -m tests.benchmarks.tournament`."""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.commands import MAIN, seconds

CHOICES = (
    "next(way for way in ('right', 'forward', 'left', 'back') if senses.open[way])",
    "min((way for way in senses.open if senses.open[way]), key=senses.visits.get)",
)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number in range(20):
            Path(folder, f"{number}.py").write_text(f"def move(senses):\n    return {CHOICES[number % 2]}\n")
        print(f"{seconds([MAIN, 'tournament', '.', '-n', '1000'], folder, 1, time.perf_counter):.1f} s")


if __name__ == "__main__":
    main()
