"""`simulate` with users' wall followers that never stop: `python -m tests.benchmarks.endless_walkers`. Needs `c++`.

In a dead maze each goes round until its budget of steps is spent. The targets are for the wait, on two idle cores.
"""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.commands import MAIN, seconds, spent

FOLLOWER = """
def move(senses):
    for way in ("right", "forward", "left", "back"):
        if senses.open[way]:
            return way
"""
MOUSE = """
#include <iostream>
#include <string>

std::string ask(const char* command) {
    std::string reply;
    std::cout << command << std::endl;
    std::cin >> reply;
    return reply;
}

int main() {
    while (std::cin) {
        if (ask("wallRight") == "false") ask("turnRight");
        while (ask("wallFront") == "true") ask("turnLeft");
        ask("moveForward");
    }
}
"""
ROWS = (("mouse.cpp", MOUSE, 300, 25), ("follower.py", FOLLOWER, 20_000, 10))
"""The file's name, its text, the mazes, and the target in seconds."""


def main():
    for name, text, mazes, target in ROWS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(text)
            words, before = [MAIN, "simulate", "-n", str(mazes), "--walker", name], spent()
            waited = seconds(words, folder, 1, time.perf_counter)
            print(f"{name}, {mazes} mazes: {waited:.0f} s (target {target}), with {spent() - before:.0f} s of CPU time")


if __name__ == "__main__":
    main()
