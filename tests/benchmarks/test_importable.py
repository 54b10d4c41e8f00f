import sys
from importlib import import_module
from pathlib import Path

import pytest

BENCHMARKS = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"__main__", Path(__file__).stem})


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks take CPU time from `resource`, which Windows lacks")
@pytest.mark.parametrize("name", BENCHMARKS)
def test_each_benchmark_still_finds_the_names_that_it_uses(name):
    assert import_module(f"tests.benchmarks.{name}").__doc__
