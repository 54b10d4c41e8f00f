import subprocess
import sys
import threading

import pytest

from game.background import Background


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
from game.background import Background
background = Background()
background.start(threading.Event().wait)
background.save(lambda: time.sleep(0.2) or print("saved"))
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"saved"
