"""Every benchmark in turn: `python -m tests.benchmarks [BASELINE.c]`. The frames need a display."""

import subprocess
import sys

benchmarks = [
    ["commands"],
    ["reading"],
    ["mazes"],
    ["environment"],
    ["frames"],
    ["editing"],
    ["solver"],
    ["tournament"],
    ["endless_walkers"],
]
if sys.argv[1:]:
    benchmarks.append(["simulation", *sys.argv[1:]])
failures = 0
for name, *arguments in benchmarks:
    print(f"\n== {name} ==", flush=True)
    failures += subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *arguments]).returncode != 0
sys.exit(failures)
