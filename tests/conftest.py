import json
import os
import signal
from dataclasses import dataclass

import pytest
from hypothesis import settings

from game.cli.root import run
from game.language import ENGLISH, set_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"  # It outranks the developer's locale, here and in child processes.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real per-user folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MAZERACE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    """Set for each test, as some releases of Gymnasium choose another driver when they are imported."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language(ENGLISH)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        assert self.status == 0, self.err
        (row,) = self.rows
        return row


@pytest.fixture
def mazerace(capsys):
    """Run a command line in this process."""

    def run_command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run_command


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
