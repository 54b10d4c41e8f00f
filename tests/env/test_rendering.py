"""Rendering beside other users of pygame's display, each in a process of its own."""

import os
import subprocess
import sys

RENDERED = """
import gymnasium, pygame
env = gymnasium.make("game.env:MazeRace-v0", render_mode="rgb_array")
env.reset(seed=7)
picture = env.render()
"""


def run_after_rendering(code, driver):
    environment = os.environ | {"SDL_VIDEODRIVER": driver}
    ran = subprocess.run([sys.executable, "-c", RENDERED + code], env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_pictures_need_no_display():
    run_after_rendering("assert picture.any() and not pygame.display.get_init()", driver="absent")


def test_human_rendering_shows_the_race_on_the_users_own_video_driver():
    driver = "windows" if sys.platform == "win32" else "offscreen"
    code = f"""
shown = gymnasium.wrappers.HumanRendering(env)
shown.reset(seed=7)
assert pygame.display.get_driver() == "{driver}", pygame.display.get_driver()
assert (pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1) == picture).all()
shown.close()
env.reset(seed=7)
assert (env.render() == picture).all(), "pictures outlive the wrapper's pygame.quit()"
"""
    run_after_rendering(code, driver)
