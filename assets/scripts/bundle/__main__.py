"""Builds `dist/maze-race` for the system that it runs on, and packs it. Needs only Python and the package index.

The game is first installed in a scratch environment, so the bundle holds what the wheel holds, with no extras.
"""

import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[2]
DIST = CHECKOUT / "dist"
FOLDER = "maze-race"
MOST_MEGABYTES = 40
MOST_SECONDS_TO_RACE = 120


def freeze(scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    python = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    for command in (
        ["pip", "install", "--quiet", "--no-compile", str(CHECKOUT), "pyinstaller>=6.10"],
        ["PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", str(HERE / "mazerace.spec")],
    ):
        subprocess.run([python, "-I", "-m", *command], cwd=scratch, check=True)


def strip_python() -> None:
    """Python's own libraries may be mostly debugging symbols. Wheels' libraries are left, as `strip` can break them."""
    libraries = DIST / FOLDER / "_internal"
    subprocess.run(["strip", *libraries.glob("libpython*"), *libraries.glob("**/lib-dynload/*.so")], check=True)


def try_out(home: Path) -> None:
    """One race in an unseen window loads SDL, the art and the rules, so a bundle that lacks any is never packed."""
    race = [str(DIST / FOLDER / "mazerace"), "play", "--headless", "--seed", "1"]
    subprocess.run(race, env=os.environ | {"MAZERACE_HOME": str(home)}, check=True, timeout=MOST_SECONDS_TO_RACE)


def pack() -> Path:
    name = f"{FOLDER}-{platform.system()}-{platform.machine()}".lower()
    return Path(shutil.make_archive(str(DIST / name), "zip" if os.name == "nt" else "xztar", DIST, FOLDER))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        freeze(Path(folder))
        if sys.platform == "linux":
            strip_python()
        try_out(Path(folder, "home"))
    archive = pack()
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {megabytes:.1f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_MEGABYTES} MB. Leave more out in mazerace.spec.")
