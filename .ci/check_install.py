"""Check an installed Maze Race against the checkout named on the command line. Run with the install's Python."""

import json
import subprocess
import sys
from pathlib import Path

from game.storage.bundled import ASSETS, CAMPAIGN

checkout, data = Path(sys.argv[1]), ASSETS.parent
assert data.is_relative_to(sys.prefix), f"{data} is not in the install"
for folder in ("assets/images", "assets/sounds", "assets/starters", "levels"):
    for file in (checkout / folder).rglob("*.*"):
        assert (data / file.relative_to(checkout)).read_bytes() == file.read_bytes(), file


def mazerace(*arguments):
    output = subprocess.check_output([Path(sys.executable).with_name("mazerace"), *arguments, "--json"])
    return json.loads(output)


assert mazerace("play", "--headless")["winner"] == "player"
assert mazerace("play", min(CAMPAIGN.iterdir()), "--headless", "--bot", "idle")["winner"] == "walker"
assert mazerace("simulate", "-n", "1000")["mazes"] == 1000
print("The install races.")
