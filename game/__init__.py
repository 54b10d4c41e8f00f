"""Maze Race. Its names are those of `game.api`, which is loaded on first use so that commands start quickly."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from game import cli` tries this hook first, and must be refused without the cost of importing the API.
        if (name.startswith("__") and name != "__all__") or find_spec(f"game.{name}"):
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        return getattr(import_module("game.api"), name)

    def __dir__() -> list[str]:
        return sorted({*(name for name in globals() if name.startswith("__")), *import_module("game.api").__all__})
