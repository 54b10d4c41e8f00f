"""PyInstaller's recipe for the bundle. It is run by `python -m assets.scripts.bundle`."""

import sys
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from game.storage.bundled import ASSETS

# Players' own walkers may import any of the standard library, except for these.
UNUSED_STANDARD_MODULES = """
    antigravity this idlelib tkinter _tkinter turtle turtledemo ensurepip venv lib2to3 distutils pydoc_data
    ssl _ssl _hashlib sqlite3 _sqlite3 dbm _dbm _gdbm curses _curses _curses_panel readline nis
""".split()
UNUSED_MODULES = """
    setuptools pkg_resources pygments numpy.f2py PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk
""".split()
# Every Linux desktop has these libraries, and its drivers may need newer ones than the builder's. The fonts are unused.
UNUSED_FILES = "libstdc++.so*", "libgcc_s.so*", "libX11.so*", "pygame/*.ttf", "reportlab/fonts/*"


def trimmed(files):
    # On Windows, PyInstaller also copies pygame's libraries to the top folder.
    copies = {Path(name).name for name, *_ in files if fnmatch(name, "pygame/*.dll")}
    return [file for file in files if not any(fnmatch(file[0], pattern) for pattern in (*UNUSED_FILES, *copies))]


standard_library = [
    name
    for name in sorted(sys.stdlib_module_names.difference(UNUSED_STANDARD_MODULES))
    if not name.startswith("_") and find_spec(name)
]
found = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    hiddenimports=[*collect_submodules("game", lambda name: name != "game.env"), *standard_library],
    datas=collect_data_files("game", include_py_files=True) + copy_metadata("mazerace", recursive=True),
    excludes=UNUSED_STANDARD_MODULES + UNUSED_MODULES,
    noarchive=True,  # Or each program would carry its own copy of every module.
)
modules = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else str(ASSETS / "images" / "icon.png")
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [program("mazerace", console=True)]
if sys.platform == "win32":  # There, a program either always has a console or never has one.
    programs.append(program("Maze Race", console=False))
COLLECT(*programs, trimmed(found.binaries), trimmed(found.datas), name="maze-race", upx=False)
