"""Pictures for an environment. pygame is not imported until the first is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.race.live_race import LiveRace
from game.race.rules.clock import TICKS_PER_SECOND, TILE_TICKS

if TYPE_CHECKING:
    from game.ui.environment_viewer import Viewer

METADATA: Final[dict[str, Any]] = {"render_modes": ["human", "rgb_array"], "render_fps": TICKS_PER_SECOND // TILE_TICKS}


class Renderer:
    def __init__(self, mode: str | None) -> None:
        if mode not in (None, *METADATA["render_modes"]):
            raise InputError(f"there is no render mode called {mode!r}; choose human or rgb_array")
        self._mode = mode
        self._viewer: Viewer | None = None

    def __reduce__(self) -> tuple[type[Renderer], tuple[str | None]]:
        """A copy opens a viewer of its own, if it ever draws."""
        return Renderer, (self._mode,)

    def render(self, race: LiveRace) -> NDArray[np.uint8] | None:
        if not self._viewer:
            from game.ui.environment_viewer import Viewer

            self._viewer = Viewer(windowed=self._mode == "human")
        self._viewer.draw(race)
        return self._viewer.pixels() if self._mode == "rgb_array" else None

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
            self._viewer = None
