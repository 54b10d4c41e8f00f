import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import pytest

from game.system import second_core
from game.system.background import Background


def test_saves_keep_their_order_and_outlive_a_failed_one():
    background, gate, written = Background(), threading.Event(), []

    def fail():
        raise OSError("full")

    background.save(lambda: gate.wait() and written.append(0))
    failed = background.save(fail)
    for number in range(1, 9):
        background.save(lambda number=number: written.append(number))
    assert background.start(lambda: "beside them").result() == "beside them"
    gate.set()
    background.finish_saving()
    assert written == list(range(9))
    with pytest.raises(OSError, match="full"):
        failed.result()


def test_inline_jobs_are_done_on_the_callers_thread():
    background = Background(inline=True)
    for run in (background.start, background.save):
        assert run(threading.current_thread).result(timeout=0) is threading.current_thread()


def test_exiting_waits_for_a_save_but_not_for_a_search():
    script = """
import threading, time
from game.system.background import Background
background = Background()
background.start(threading.Event().wait)
background.save(lambda: time.sleep(0.2) or print("saved"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"saved"


def test_a_bug_in_a_save_is_shown_but_a_full_disk_is_left_to_its_owner(monkeypatch):
    shown, background = [], Background(inline=True)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: shown.append(kind))
    background.save(partial(open, ""))
    background.save(partial(int, ""))
    assert shown == [ValueError]


def test_searches_go_to_one_other_process_and_outlive_its_death():
    child = second_core.call(os.getpid)
    assert os.getpid() != child == second_core.call(os.getpid)
    os.kill(child, signal.SIGTERM)
    assert second_core.call(partial(divmod, 7, 2)) == (3, 1)
    assert second_core.call(os.getpid) not in (child, os.getpid())
    with pytest.raises(ZeroDivisionError):
        second_core.call(partial(divmod, 7, 0))


def test_a_search_that_is_called_off_makes_way_for_the_next():
    answers = iter([False, True])
    with pytest.raises(CancelledError):
        second_core.call(partial(time.sleep, 600), lambda: next(answers))
    assert second_core.call(partial(divmod, 7, 2)) == (3, 1)


def test_the_other_process_ends_with_the_game_even_in_mid_search():
    script = """
import functools, os, threading, time
from game.system import second_core
second_core.call(int)
threading.Thread(target=second_core.call, args=[functools.partial(time.sleep, 600)]).start()
time.sleep(0.2)
os._exit(0)
"""
    # This returns only when every process that shares the pipe has gone.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).stderr == b""
