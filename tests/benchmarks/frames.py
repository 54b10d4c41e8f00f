"""The game beside a bare pygame program: `xvfb-run -s "-screen 0 1920x1080x24" python -m tests.benchmarks.frames`.

Name any of `PARTS` to run only those. Needs Linux, for the memory figures. Times are on the wall clock.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

from game.maze.generate.recipes import Recipe
from game.maze.level import Level
from game.ui.app import FRAME_SECONDS
from game.ui.directors.arcade import arcade_screen
from game.ui.play.pilots import BotPilot
from game.ui.playlist import Playlist, RaceSetup, level_entry
from game.ui.screens.loading import LoadingScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.victory import VictoryScreen
from tests.ui.driver import Driver
from tests.ui.tour import tour

ROOT = Path(__file__).parents[2]
STOP_AT_FIRST_FRAME = """
import os
def stop_at_first_frame():
    import pygame
    flip = pygame.display.flip
    pygame.display.flip = pygame.display.update = lambda *areas: (flip(), os._exit(0))
"""
BARE = """
import pygame, statistics, time
{prelude}
pygame.init()
window = pygame.display.set_mode((1280, 720), pygame.RESIZABLE)
def frame():
    began = time.perf_counter()
    pygame.event.get()
    window.fill((20, 16, 34))
    pygame.display.flip()
    return time.perf_counter() - began
print(1000 * statistics.median(frame() for _ in range(600)))
"""
GAME = """
import game.ui
stop_at_first_frame()
from game.cli import main
main()
"""
# The game asks X11 for its quickest kind of window surface. The bare program is timed without and with that hint.
BARE_KINDS = {"bare, SDL's defaults": {}, "bare, the game's hint": {"SDL_FRAMEBUFFER_ACCELERATION": "0"}}


def python(program, environment=None):
    began = time.perf_counter()
    command = [sys.executable, "-c", STOP_AT_FIRST_FRAME + program]
    usual = {name: value for name, value in os.environ.items() if name != "SDL_FRAMEBUFFER_ACCELERATION"}
    ran = subprocess.run(command, cwd=ROOT, env=usual | (environment or {}), capture_output=True, check=True)
    return 1000 * (time.perf_counter() - began), ran.stdout


def first_frame():
    compileall.compile_dir(ROOT / "game", quiet=1)  # As an install does.
    print("First frame, from the start of the process (the least of 15)")
    programs = {name: (BARE.format(prelude="stop_at_first_frame()"), hint) for name, hint in BARE_KINDS.items()}
    rounds = [[python(*program)[0] for program in (*programs.values(), (GAME,))] for _ in range(15)]
    *bare, ours = np.min(rounds, axis=0)
    for name, taken in zip(programs, bare, strict=True):
        print(f"  {name:<24}{taken:7.0f} ms; the game {ours:.0f} ms, {ours / taken:.2f}x")


def timed_frames(game, play, paced=False):
    times, frame = [], game.app.frame

    def timed(frames=1):
        began = time.perf_counter()
        frame(frames)
        times.append(1000 * (time.perf_counter() - began))
        if paced:
            time.sleep(max(0, FRAME_SECONDS - times[-1] / 1000))

    game.app.frame = timed
    play()
    game.app.frame = frame
    game.go_home()
    return times


def report(name, times):
    median, slow, worst = np.percentile(times, (50, 99, 100))
    print(f"  {name:<24}{median:7.2f}{slow:7.2f}{worst:7.2f}{len(times):9,}")
    return median


def win_a_heat(game):
    game.win()
    game.next_heat()
    if isinstance(game.screen, VictoryScreen):
        game.wait(3)
        game.tap("n")
        game.next_heat()


def arcade(game, heats):
    game.app.push(arcade_screen(game.app, seed=1))
    for _ in range(heats):
        win_a_heat(game)


def level_frames(game, recipe, paced):
    level = Level(recipe.maze(1), theme="garden", pace=3)
    Playlist(game.app, [level_entry("", level)], RaceSetup(pilot=BotPilot("perfect", 0))).play_next()
    game.wait_until(lambda: isinstance(game.screen, RaceScreen), seconds=3600)
    heat = game.screen.heat
    return timed_frames(game, lambda: game.wait_until(lambda: heat.race.result or heat.timeline.clock > 3000), paced)


def frames(game, paced=False):
    """Frames that are `paced` start with cold caches, as in play. The others leave no time for background jobs."""
    print(f"\n{'At 60 a second' if paced else 'Back to back':<26}median   99th  worst   frames")
    median = report("Arcade, 25 heats", timed_frames(game, lambda: arcade(game, 25), paced))
    for label in ("Campaign", "Two players", "Watch the robot", "Custom levels", "Level editor", "Settings", "Detour"):
        report(label, timed_frames(game, lambda label=label: (game.choose(label), game.tap(*["right"] * 300)), paced))
    small, large = (report(f"{n}x{n} level", level_frames(game, Recipe(n, n, kind="prim"), paced)) for n in (12, 2001))
    print(f"  2001x2001 is {large / small:.2f}x 12x12")
    for name, hint in {} if paced else BARE_KINDS.items():
        taken = float(python(BARE.format(prelude=""), hint)[1])
        print(f"  {name:<24}{taken:7.2f}; Arcade is {median / taken:.2f}x")


def screens(game):
    """The tour of every screen. A still one is made to redraw, as it would under a moving mouse."""
    times, frame = defaultdict(list), game.app.frame

    def timed(frames=1):
        before = game.screen
        while True:  # The tour expects whatever it opens to be there after one frame.
            began = time.perf_counter()
            frame(frames)
            taken, top = 1000 * (time.perf_counter() - began), game.screen
            times["The plan" if isinstance(top, RaceScreen) and top.heat.cursors else type(top).__name__].append(taken)
            if top is before or not isinstance(top, LoadingScreen):
                return
            time.sleep(FRAME_SECONDS)

    game.app.frame = timed
    with tempfile.TemporaryDirectory() as scratch:
        for _ in tour(game, Path(scratch)):
            for _ in range(0 if game.screen.animating else 300):
                game.app.redraw()
                game.wait()
    game.app.frame = frame
    print("\nEach screen of the tour   median   99th  worst   frames")
    for name in sorted(times):
        report(name, times[name])


def play_for(game, seconds):
    end = time.perf_counter() + seconds
    game.app.run(until=lambda: time.perf_counter() > end)


def idle(game):
    print("\nShare of one core, in real time")
    for name, keys in (("title, with its race", ()), ("Arcade", ["return"]), ("paused", ["escape"])):
        game.tap(*keys)
        game.wait(0.5)
        used = time.process_time()
        play_for(game, 4)
        print(f"  {name:<24}{(time.process_time() - used) / 4:7.1%}")
    game.go_home()


def memory(game):
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    print("\nResident memory in an Arcade run")
    game.app.push(screen := arcade_screen(game.app, seed=2))
    for heats in range(1, 501):
        screen.director.run.lost = 0
        win_a_heat(game)
        if heats in (25, 100, 500):
            print(f"  after {heats:<18}{megabytes():7.0f} MB")
    game.go_home()


PARTS = {
    "first": None,
    "idle": idle,
    "memory": memory,  # Before the large level, which would be counted in it.
    "screens": screens,
    "frames": frames,
    "paced": partial(frames, paced=True),
}


def main(*names):
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(MAZERACE_HOME=home, SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
            if not (part := PARTS[name]):
                first_frame()
                continue
            game = Driver(patient=False)
            assert game.app.window.surface.get_size() == (1280, 720), "the desktop should be 1920x1080"
            play_for(game, 1)  # As a person would, before choosing anything.
            part(game)
            game.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
