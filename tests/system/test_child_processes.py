"""Children run only the code that was named, and none outlives or hangs the command."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from game.system.installation import without_bundled_libraries
from game.user_code.finding import find_walker
from tests.lab.test_tournament import RIGHT, by_name
from tests.system.test_signals import STOPS, started, wait_for

ROOT = Path(__file__).parents[2]
STRAY = "open('ran', 'w').close()\nraise SystemExit(9)\n"
SLEEPER = "import os, subprocess, sys, time\nSLEEP = [sys.executable, '-S', '-c', 'import time; time.sleep(90)']\n"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="forks, and sends signals")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=80, check=False)


def running_here():
    return [each for each in psutil.process_iter() if each.pid != os.getpid() and _is_sleeper(each)]


def _is_sleeper(process):
    try:
        return process.cwd() == str(Path.cwd()) and "resource_tracker" not in " ".join(process.cmdline())
    except (psutil.Error, OSError):  # It has just ended, or is another user's.
        return False


@pytest.mark.parametrize(
    "code",
    [
        "run('tournament class -n 2'.split())",
        "simulation._WORTH_PROCESSES = 0; run('simulate -n 9 --jobs 2 --walker class/ada.py'.split())",
        "assert second_core.call(os.getpid) != os.getpid(); print('escaped')",
    ],
    ids=["tournament", "simulate", "window"],
)
def test_no_child_imports_from_the_current_folder(code):
    for module in "math", "pickle", "signal", "threading", "random":
        Path(f"{module}.py").write_text(STRAY)
    Path("class/ada.py").write_text(RIGHT)
    imports = (
        "import os; from game.cli.root import run; "
        "from game.system import second_core; from game.lab.simulate import simulation"
    )
    Path("bin").mkdir()
    Path("bin/launch.py").write_text(f"{imports}\nif __name__ == '__main__': {code}")
    ran = python("bin/launch.py")
    assert (Path("ran").exists(), ran.returncode, "escaped" in ran.stdout) == (False, 0, True), ran.stderr


def test_a_classmates_file_does_not_pose_as_a_standard_module(mazerace):
    mazerace("starter", "class/ada.py")
    Path("class/ada.py").write_text(f"import random, helper\nrandom.seed(0)\n{Path('class/ada.py').read_text()}")
    Path("class/helper.py").touch()
    Path("class/random.py").write_text(RIGHT)
    assert by_name(mazerace("tournament", "class", "-n", 2, "--json"))["ada"]["escaped"] == 2


def test_a_script_that_a_walker_starts_still_finds_the_modules_beside_it(mazerace):
    Path("helper.py").touch()
    Path("script.py").write_text("import helper")
    Path("w.py").write_text(f"import subprocess, sys\nsubprocess.check_call([sys.executable, 'script.py'])\n{RIGHT}")
    assert mazerace("solve", "--seed", 1, "--walker", "w.py").status == 0


@posix_only
@pytest.mark.parametrize("folder", [".", "WindowsApps"])
def test_run_python_takes_neither_a_file_in_the_current_folder_nor_the_stores_stub(monkeypatch, folder):
    Path(folder).mkdir(exist_ok=True)
    shutil.copy(shutil.which("true"), Path(folder, "python"))
    monkeypatch.setenv("PATH", f".:{Path('WindowsApps').absolute()}")
    assert find_walker("run:python mouse.py").words == (sys.executable, "mouse.py")


def test_a_bundle_on_windows_starts_programs_without_its_dll_folder(monkeypatch):
    folders = []
    with monkeypatch.context() as patch:
        kernel = SimpleNamespace(kernel32=SimpleNamespace(SetDllDirectoryW=folders.append))
        patch.setattr(ctypes, "windll", kernel, raising=False)
        for name, value in {"platform": "win32", "frozen": True, "_MEIPASS": "bundle"}.items():
            patch.setattr(sys, name, value, raising=False)
        with without_bundled_libraries():
            assert folders == [None]
    assert folders == [None, "bundle"]


@posix_only
def test_nothing_that_a_submission_starts_hangs_the_tournament_or_outlives_it():
    detach = "subprocess.Popen(SLEEP, start_new_session=True, close_fds=False)"
    submissions = {
        "detaches": f"{detach}\nprint('moveForward')\nif __name__ == '__main__': pass",
        "loops": f"{detach}\nprint('moveForward')\nwhile True: pass",
        "quits": "def move(senses):\n    subprocess.Popen(SLEEP); os._exit(1)",
        "forks": "def move(senses):\n    if not os.fork(): os.setsid(); time.sleep(90)\n    os._exit(1)",
    }
    for name, code in submissions.items():
        Path(f"class/{name}.py").write_text(SLEEPER + code)
    Path("class/ada.py").write_text(RIGHT)
    ran = python(ROOT / "main.py", *["tournament", "class", "-n", "2", "--seconds", "2"])
    assert (ran.returncode, ran.stdout.count("0/2"), ran.stdout.count("2/2")) == (0, 4, 1), ran.stderr
    assert ran.stdout.count("ended its own process") == 2
    assert psutil.wait_procs(running_here(), timeout=20)[1] == []


@posix_only
def test_a_hidden_child_that_holds_the_pipes_does_not_hang_a_walk(mazerace):
    Path("p.py").write_text(SLEEPER + "subprocess.Popen(SLEEP, start_new_session=True, env={})")
    try:
        assert mazerace("solve", "--seed", 1, "--walker", f"run:{sys.executable} p.py", "--json").json["steps"] == 0
        assert len(running_here()) == 1
    finally:
        for process in running_here():
            process.kill()


@posix_only
@pytest.mark.parametrize("stop", STOPS)
def test_a_simulation_stops_while_its_walker_is_in_one_long_call(stop):
    Path("w.py").write_text("def move(senses):\n    open('stuck', 'w').close()\n    sum(range(10**15))\n")
    with started("simulate -n 5 --walker w.py") as process:
        wait_for(process, Path("stuck").exists)
        time.sleep(0.1)
        process.send_signal(getattr(signal, stop))
        process.communicate(timeout=30)
    assert process.returncode == 130


def test_a_file_that_fails_to_load_shows_only_its_own_error_however_slow_the_parent():
    Path("w.py").write_text("1 / 0")
    dawdling = (
        "import time; from game.user_code.python_in_a_process import _Child; "
        "_Child.kill = lambda child, kill=_Child.kill: (time.sleep(1), kill(child))"
    )
    ran = python("-c", f"{dawdling}; import game.cli; game.cli.main()", "solve", "--seed", "1", "--walker", "w.py")
    assert ran.stderr.startswith("Error: w.py could not be run: ZeroDivisionError")
