"""What a bundle does differently. Building one takes minutes, so its entry script is run unfrozen."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.kernels import engines
from game.system.installation import python_command

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def frozen(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)


def test_a_bundle_sends_no_one_to_pip(mazerace, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "game.kernels.compiler", None)
    monkeypatch.setattr(engines, "_compiler", engines._compiler.__wrapped__)
    messages = [mazerace("simulate", "--plot", tmp_path / "plot.png").err]
    engines.engine_for(60, messages.append)
    assert ["Python version" in message and "pip" not in message for message in messages] == [True, True]


def test_a_bundle_stands_in_for_python_and_hands_on_the_players_own_library_path(tmp_path):
    (tmp_path / "helper.py").write_text("ANSWER = 42")
    script = tmp_path / "mouse.py"
    script.write_text("import helper, os; print(__name__, helper.ANSWER, os.environ['LD_LIBRARY_PATH'])")
    program, *arguments = python_command(str(script))
    environment = {"PYTHONPATH": str(CHECKOUT), "LD_LIBRARY_PATH": "ours", "LD_LIBRARY_PATH_ORIG": "theirs"}
    entry = CHECKOUT / "assets" / "scripts" / "bundle" / "entry.py"
    output = subprocess.check_output([program, entry, *arguments], env=os.environ | environment, text=True)
    assert output.split() == ["__main__", "42", "theirs" if sys.platform == "linux" else "ours"]
