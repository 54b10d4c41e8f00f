"""Classes of 100 on 100 mazes, with feedback: `python -m tests.benchmarks.tournament [CLASS...]`."""

import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.commands import MAIN, seconds, spent
from tests.lab.classroom import CLASS, function, moodle_export, starter


def starters(*names):
    return [("Student", {name: starter(name)}) for name in names]


CLASSES = {
    "functions": ([("Student", {"walker.py": function()})], "--rule=right-hand"),
    "mixed": (CLASS, "--rule=right-hand"),
    "mice": (starters("mouse.py", "mouse.cpp", "mouse.java"), "--rule=right-hand"),
    "trails": (starters("trail.py", "trail.cpp", "trail.java"), "--exercise=trail"),
}


def main():
    for name in sys.argv[1:] or CLASSES:
        students, option = CLASSES[name]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "class.zip").write_bytes(moodle_export(list(islice(cycle(students), 100))))
            words, before = [MAIN, "tournament", "class.zip", option, "--feedback", "pages"], spent()
            waited = seconds(words, folder, 1, time.perf_counter)
            print(f"{name}: {waited:.0f} s, with {spent() - before:.0f} s of CPU time", flush=True)


if __name__ == "__main__":
    main()
